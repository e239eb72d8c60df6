"""`antehall arena`, and the tutorial that uses it."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from antehall_server.arena.report import mean, proportion
from antehall_server.cli.main import app
from tests.support.manual import ROOT

TUTORIAL = (ROOT / "docs/tutorial.md").read_text()

BOTS = """
import random

def first(actions):
    print("thinking")
    return actions[0]

def raises_sometimes(view, actions):
    return actions[0] if random.random() < 0.9 else 1 / 0

def illegal(anything):
    return {"type": "leaveShop"}
"""


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


def arena(folder, flags):
    (folder / "mine.py").write_text(BOTS)
    return python(folder, "-m", "antehall_server", "arena", *shlex.split(flags))


def test_a_bot_that_fails_loses_that_game_and_its_seed_shows_it_again(tmp_path):
    bots = "easy mine:first mine.py:raises_sometimes mine:illegal"
    report = json.loads(arena(tmp_path, f"{bots} --games 6 --option finalAnte=1 --json").stdout)
    easy, first, raises, illegal = report["bots"]
    assert (easy["wins"] > 0, easy["failures"], first["failures"]) == (True, [], [])
    assert [game["seed"] for game in first["results"]] == list(range(6))
    assert report["differences"][0]["winRate"]["value"] == pytest.approx(-easy["wins"] / 6)
    assert (len(illegal["failures"]), "WRONG_PHASE" in illegal["failures"][0]["error"]) == (6, True)
    assert 0 < len(raises["failures"]) < 6
    failure = raises["failures"][-1]
    again = arena(tmp_path, f"mine:raises_sometimes --games 1 --seed {failure['seed']}").stdout
    assert f"Seed {failure['seed']}: It raised ZeroDivisionError" in again


def test_two_versions_of_a_bot_may_have_files_of_the_same_names(tmp_path):
    for folder, choices in (("old", "actions"), ("new", "[]")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text("from helper import choose")
        helper = f"import random\ndef choose(actions): return random.choice({choices})"
        (tmp_path / folder / "helper.py").write_text(helper)
    report = arena(tmp_path, "old/bot.py:choose new/bot.py:choose --games 1 --json").stdout
    old, new = json.loads(report)["bots"]
    assert old["failures"] == []
    assert new["failures"][0]["error"].endswith("new/helper.py:2)")


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("absent:bot", "Cannot import absent"),
        ("json:dump", "has the parameter obj"),
        ("easy --option deck=plaid", "is not a deck"),
    ],
)
def test_bad_input_is_named_before_any_game(flags, complaint, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    result = CliRunner().invoke(app, ["arena", *flags.split()])
    assert (result.exit_code, complaint in result.output) == (2, True), result.output


def test_the_intervals_are_wilsons_and_students():
    assert proportion(5, 10) == pytest.approx({"value": 0.5, "low": 0.2366, "high": 0.7634}, 1e-3)
    assert proportion(0, 10) == pytest.approx({"value": 0, "low": 0, "high": 0.2775}, 1e-3)
    # A standard error of 0.7071, times 2.776 for four degrees of freedom.
    assert mean([1, 2, 3, 4, 5])["high"] == pytest.approx(3 + 0.7071 * 2.776, 2e-3)
    assert mean([4]) == {"value": 4, "low": None, "high": None}


def test_the_tutorial_runs_from_its_first_game_to_a_live_room(tmp_path, server):
    for name, code in re.findall(r"as\s`(\w+\.py)`.*?```python\n(.*?)```", TUTORIAL, re.DOTALL):
        (tmp_path / name).write_text(code)
    assert "finalScore" in python(tmp_path, "first.py").stdout
    commands = re.findall(r"^antehall arena (.*) --games 100$", TUTORIAL, re.MULTILINE)
    assert len(commands) == 2
    for flags in commands:
        table = arena(tmp_path, f"{flags} --games 1").stdout
        assert ("minus" in table, "failed" in table) == (True, False), table
    live = python(tmp_path, "live.py", server.url)
    assert re.fullmatch(r"(WIN|LOSE) \d+\n", live.stdout), live.stderr
