"""Every command in the manual is run here, or is listed with the reason why it is not."""

import re
import shlex
import socket
from importlib.util import find_spec

import pytest
from typer.main import get_command

from antehall_server.cli.main import app
from tests.support.manual import PAGES, ROOT, Shell, commands_of
from tests.support.processes import RedisServer, Server

# By the command's exact text. With " ..." after it, an entry covers the block that it starts.
NOT_RUN = {
    "It builds, checks or rewrites the checkout, which CI does around these tests": [
        "make run",
        "make test",
        "make lint",
        "make format",
    ],
    "It installs into the reader's Python. test_packaging.py installs the same package": [
        "pip install .",
        "pip install 'python-socks[asyncio]'",
    ],
    "It installs into the reader's project. client/test_npm_package.py takes the same steps": [
        "npm ci ...",
        "npm install ./antehall-client-0.2.0.tgz ws ...",
    ],
    "It is a benchmark, which needs minutes and an idle machine": [
        "make bench ...",
        "make bench PYTHON=/usr/bin/python3 ...",
        "python -m bench.bots",
    ],
    "It plays for a minute. cli/test_arena.py runs the tutorial with fewer games": [
        f"antehall arena {bots} --mode classic --option targetScore=800 --games 100"
        for bots in ("easy greedy:choose", "greedy:choose search:choose")
    ],
    "It needs Docker": [
        "cd deploy ...",
        "docker compose build ...",
        "docker build -f deploy/Dockerfile -t antehall . ...",
        "docker compose --profile monitoring up --detach",
        "docker compose up --detach --wait postgres",
        "docker compose config",
    ],
    "It needs root and systemd": ["python3 -m venv /opt/antehall ..."],
    "It needs Kubernetes": [
        "kubectl create secret generic antehall "
        "--from-literal=redis-url=redis://:PASSWORD@HOST:6379 ...",
        "kubectl kustomize",
    ],
    "It needs sentinels, and cluster/test_failovers.py runs it on real ones": [
        'SENTINEL="-h 10.0.0.5 -p 26379" NAME=games REPLICAS=2',
        "master() { redis-cli $SENTINEL SENTINEL MASTER \"$NAME\" | sed -n '4p;6p' | xargs; } ...",
    ],
}
SKIPPED = {command for commands in NOT_RUN.values() for command in commands}
# Any other program might act outside the test's folder, so it fails the test without being run.
RUNNABLE = re.compile(r"(antehall|cp|curl|jq|mkdir|redis-cli|sqlite3|\(umask) ")
# The store has the backup's rooms already, so the import skips them.
EXIT_STATUS = {"antehall import backup.jsonl": 1}


def only_names_a_program(command):
    """As in "`antehall top` shows the load", or a make target in running text."""
    is_bare = re.fullmatch(r"antehall [a-z-]+", command.text)
    return not command.block and (is_bare or command.text.startswith(("make ", "python ")))


def entries_for(command):
    return {command.text, f"{command.block} ..."}


def to_run(page):
    commands = (c for c in commands_of(page) if not only_names_a_program(c))
    return [command for command in commands if not entries_for(command) & SKIPPED]


class Reader:
    """Has a Redis, and a server on SQLite with a finished game. `serve` replaces that server."""

    def __init__(self, directory, running, players):
        redis = running(RedisServer(directory, "--appendonly", "yes"))
        self.shell, self.players, self.room = Shell(directory, redis), players, None
        self.node = running(Server(directory))

    async def follow(self, command):
        assert RUNNABLE.match(command.text), f"Give a reason in NOT_RUN for: {command.text}"
        await self._prepare()
        words = shlex.split(self.shell.fill_in(command.text))
        if words[:2] == ["antehall", "serve"]:
            assert self.node.terminate() == 0
            self.node.flags = words[2:]
            self.node.start()
            (ada,) = await self.players.game(self.node)
            await ada.play()
        else:
            output = self.shell.run(command.text, EXIT_STATUS.get(command.text, 0))
            assert output == (command.output or output), command.text
            if words[:2] == ["antehall", "drain"]:
                assert self.node.process.wait() == 0
                self.node.start()
            if words[:2] == ["antehall", "close"]:
                self.room = None

    async def _prepare(self):
        if self.room is None:
            (ada,) = await self.players.game(self.node, public=True)
            await ada.do("resign")
            self.room = ada.room
        self.shell.placeholders |= {
            r"\b(localhost|127\.0\.0\.1):8000": f"127.0.0.1:{self.node.port}",
            r"\b(K7QX2M|CODE\b(\.\.\.)?)": self.room,
            r"\bNODE\b": f"{socket.gethostname()}:{self.node.port}",
            r"\bNAME\b": "Ada",
            # A load test in miniature.
            r"--players \d+": "--players 4",
            r"--rate \d+": "--rate 20",
            r"--seconds \d+": "--seconds 1",
        }


@pytest.mark.parametrize(
    "page", list(filter(to_run, PAGES)), ids=lambda page: str(page.relative_to(ROOT))
)
async def test_a_pages_commands_work_in_their_order(page, tmp_path, running, players):
    reader = Reader(tmp_path, running, players)
    for command in dict.fromkeys(to_run(page)):
        await reader.follow(command)
    assert reader.node.terminate() == 0  # Unlike a kill, this ends its workers too.
    reader.node.assert_no_bugs_logged()


def test_the_programs_that_are_only_named_exist():
    subcommands = get_command(app).commands
    for text in {command.text for page in PAGES for command in commands_of(page)}:
        if found := re.match(r"antehall ([a-z][a-z-]*)", text):
            assert found[1] in subcommands, text
        elif found := re.match(r"make ([a-z-]+)", text):
            assert re.search(rf"^{found[1]}:", (ROOT / "Makefile").read_text(), re.M), text
        elif found := re.match(r"python -m (\S+)", text):
            assert find_spec(found[1]), text
        elif found := re.match(r"python (\S+/\S+)", text):
            assert (ROOT / found[1]).exists(), text


def test_nothing_is_excused_that_the_manual_no_longer_has():
    assert SKIPPED.difference(*(entries_for(c) for p in PAGES for c in commands_of(p))) == set()
