"""Puts the catalog's names and texts, and refusals, into other languages.

A message is a text before its numbers are filled in, so changing a number needs no new translation.
What has no translation stays English.
"""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from itertools import takewhile

import polib

from antehall_engine.mod import Mod
from antehall_engine.mod_files import files_of, language_tag
from antehall_engine.run.core.definitions import Translate


def closest_language(mod: Mod, wanted: str) -> str | None:
    """Of those that this mod has: `zh` will do for `zh-Hans`, and `pt-br` for `pt`."""
    parts = language_tag(wanted).split("-")

    def closeness(tag: str) -> tuple[int, int]:
        same = map(str.__eq__, parts, tag.split("-"))
        return sum(takewhile(bool, same)), -len(tag)

    closest = max(files_of(mod).translations, key=closeness, default=None)
    return closest if closest and closeness(closest)[0] else None


def translator(mods: Sequence[Mod], language: str) -> Translate:
    """Where two of the mods translate the same message, the later one has its way."""
    files = [
        dict(files_of(mod).translations[tag])
        for mod in reversed(mods)
        if (tag := closest_language(mod, language))
    ]
    messages = ChainMap(*files)
    return lambda message: messages.get(message, message)


def message_template(project: str, messages: Iterable[str]) -> str:
    """A `.pot` file, from which a translator starts."""
    template = polib.POFile(wrapwidth=100)
    template.metadata = {
        "Project-Id-Version": project,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    for message in messages:
        flags = ["python-brace-format"] * ("{" in message)
        template.append(polib.POEntry(msgid=message, flags=flags))
    return str(template)
