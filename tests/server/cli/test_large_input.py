"""Huge files get one line and status 2, also in a process with little memory."""

import json
import resource
import sys

import pytest

from tests.support.processes import antehall

MIB = 2**20
HEADER = '{"kind":"antehall-export","format":1}\n'
OBJECTS = "[" + "{}," * 8_000_000 + "{}]"  # Over 500 MB as Python's objects.
COMMANDS = {"verify": ["verify"], "import": ["import"], "score": ["score", "--jsonl"]}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="RLIMIT_AS binds only on Linux")


def refusal(command, file, *flags):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (500 * MIB, 500 * MIB))

    result = antehall(*COMMANDS[command], file, *flags, cwd=file.parent, preexec_fn=limit_memory)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1), result.stderr
    return result.stdout + result.stderr


@pytest.mark.parametrize(
    ("command", "start", "cause"),
    [
        ("verify", "", "larger than 256 MiB"),
        ("import", "", "not an Antehall export"),
        ("import", HEADER, "more memory"),
        ("score", "", "longer than 1 MiB"),
    ],
)
def test_a_file_larger_than_the_memory(tmp_path, command, start, cause):
    with (tmp_path / "huge").open("w") as file:
        file.write(start or "[   ")
        file.truncate(600 * MIB)  # A hole, which takes no disk.
    assert cause in refusal(command, tmp_path / "huge")


@pytest.mark.parametrize(
    ("command", "shape", "cause"),
    [
        ("verify", "%s", "Expected `object`"),
        ("verify", '{"format":1,"options":{"seats":%s}}', "more memory"),
        ("import", HEADER + "%s", "Line 2 of the export is damaged"),
    ],
)
def test_json_that_would_fill_the_memory(tmp_path, command, shape, cause):
    (tmp_path / "dense").write_text(shape % OBJECTS)
    assert cause in refusal(command, tmp_path / "dense")


async def test_an_imports_limit_is_on_the_line_and_not_on_the_file(operator_of, tmp_path):
    def player(number, padding):
        profile = json.dumps({"name": "Ada"}) + " " * padding
        line = {"kind": "player", "playerId": f"p_{number}", "ttl": 60, "profile": profile}
        return json.dumps(line) + "\n"

    def export(*paddings):
        return "".join([HEADER, *map(player, range(9), paddings), '{"kind":"end"}'])

    operator, command = operator_of("--data-dir", tmp_path), ("import", "-", "--max-line-mib", 1)
    assert "3 players" in await operator(*command, input=export(*[MIB - 200] * 3))
    refused = await operator.refusal(*command, input=export(0, MIB))
    assert "Line 3 of the export is longer than 1 MiB" in refused
