"""Finds the commands in the manual, and runs them as a reader would."""

import os
import pty
import re
import shlex
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from tests.support.processes import PATIENCE

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("bench/*.md")])

_BLOCK = re.compile(r"^ *```(\w*).*\n((?:.*\n)*?) *```$", re.MULTILINE)
_SHELLS = ("sh", "bash", "shell", "zsh", "console")
# What marks a command where no language does: in running text, or in a block without a label.
_PROGRAM = r"(?:antehall|curl|docker|jq|kubectl|make|pip|python3?|redis-cli|sqlite3|systemctl) "


@dataclass(frozen=True)
class Command:
    text: str
    block: str = ""  # The first command of its block. Empty in running text.
    output: str = ""  # What the page says that it prints.


def commands_of(page):
    """In the order of the page."""
    text, found = page.read_text(), []
    parts = _BLOCK.split(text)
    for prose, language, block in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        found += _in_prose(prose)
        block = textwrap.dedent(block)
        if language in _SHELLS or (not language and re.match(rf"(\$ )?{_PROGRAM}", block)):
            found += _in_block(block)
    return found + _in_prose(parts[-1])


def page_with(words):
    (page,) = [page for page in PAGES if any(words in c.text for c in commands_of(page))]
    return page


def _in_prose(prose):
    spans = re.findall(rf"`({_PROGRAM}[^`]+)`", prose)
    return [Command(" ".join(span.split())) for span in spans]


def _in_block(block):
    block = re.sub(r"\\\n", "", block)
    if block.startswith("$ "):
        shown = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
        return [Command(text, shown[0][0], output) for text, output in shown]
    # An indented line continues the one before it.
    lines = re.findall(r"^[^#\s].*(?:\n .*)*", block, re.MULTILINE)
    texts = [re.sub(r"\s+# .*", "", line) for line in lines]
    return [Command(text, texts[0]) for text in texts]


class Shell:
    """Bash in a scratch folder, with the test's own Redis in place of the reader's."""

    def __init__(self, directory, redis):
        self.directory, self.redis = directory, redis
        self.placeholders = {r"\b(localhost|127\.0\.0\.1|HOST):6379": f"127.0.0.1:{redis.port}"}

    def fill_in(self, text):
        for pattern, value in self.placeholders.items():
            text = re.sub(pattern, value, text)
        ours = set(self.placeholders.values())
        others = set(re.findall(r"://(?:[^/@\s]*@)?([^/\s'\"]+)", text)) - ours
        assert not others, f"{text} names a server that is not the test's"
        assert not re.search(r"redis-cli.* -[hpu] ", text), f"{text} names another Redis"
        return text

    def run(self, text, status=0):
        """What it prints. It is at a terminal, where any question is answered with yes."""
        aliases = f"""
            antehall() {{ {shlex.quote(sys.executable)} -m antehall_server "$@"; }}
            redis-cli() {{ command redis-cli -e -p {self.redis.port} "$@"; }}
            curl() {{ command curl --noproxy '*' --fail "$@"; }}
        """
        keyboard, terminal = pty.openpty()
        try:
            os.write(keyboard, b"y\n")
            result = subprocess.run(
                ["bash", "-euo", "pipefail", "-c", aliases + self.fill_in(text)],
                cwd=self.directory,
                env={k: v for k, v in os.environ.items() if not k.startswith("ANTEHALL_")},
                stdin=terminal,
                capture_output=True,
                text=True,
                timeout=PATIENCE * 2,
                umask=0o022,
            )
        finally:
            os.close(keyboard)
            os.close(terminal)
        assert result.returncode == status, f"{text}\n{result.stdout}{result.stderr}"
        return result.stdout
