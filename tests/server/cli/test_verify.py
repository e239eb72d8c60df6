import copy
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from antehall_server.cli.main import app
from tests.support.players import in_step


@pytest.fixture
async def game(server, players):
    ada, bo, cy = await players.lobby(server, server, server, plays=2, targetScore=10**6)
    await bo.do("addEntropy", entropy="雪")
    await ada.do("chat", text="a secret between friends")
    await ada.do("startGame")
    await in_step(ada, bo, cy)
    dealt = {player.id: set(player.hand) for player in (ada, bo, cy)}
    await ada.discard(2)
    await cy.do("leaveRoom")
    await bo.do("resign")
    await ada.play(5)
    assert server.get(f"/api/rooms/{ada.room}/replay")[0] == 409
    await ada.play(3)
    return server.get_json(f"/api/rooms/{ada.room.lower()}/replay"), dealt


def verify(tmp_path, replay, encoding="utf-8"):
    (tmp_path / "game.json").write_text(json.dumps(replay, ensure_ascii=False), encoding)
    result = CliRunner().invoke(app, ["verify", str(tmp_path / "game.json")])
    assert isinstance(result.exception, SystemExit | None), result.exception
    return result.exit_code, result.output


def entries(replay, type):
    return [entry for entry in replay["commands"] if entry["command"]["type"] == type]


async def test_a_true_replay_passes_however_it_was_saved(game, tmp_path):
    replay, _ = game
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        status, output = verify(tmp_path, replay, encoding)
        assert (status, replay["seedHash"] in output) == (0, True)
    assert "secret between" not in json.dumps(replay)


async def test_each_change_fails_and_is_named(game, tmp_path):
    ada = game[0]["players"][0]["playerId"]
    changes = {
        "seed does not match": lambda r: r.update(seed="0" * 64),
        "entropy of": lambda r: r["players"][1].update(entropy="rain"),
        r"Command 5 \('startGame'.*'hand'": lambda r: entries(r, "startGame")[0]["shown"][ada][
            "hand"
        ].reverse(),
        "'totalScore'.* as 999999,": lambda r: entries(r, "selectCards")[-1]["shown"][ada].update(
            totalScore=999_999
        ),
        "not possible: .*not a card": lambda r: entries(r, "selectCards")[0]["command"].update(
            selectedCards=["\x1b[2J"]
        ),
        "settlement.*'WIN'": lambda r: r["players"][0]["settlement"].update(result="WIN"),
        "ranking": lambda r: r["ranking"].reverse(),
        "end before the game": lambda r: r["commands"].pop(),
        "not in a game": lambda r: r["commands"].append(r["commands"][-1]),
        "'hand'": lambda r: r["options"].update(handSize=9),
    }
    for named, change in changes.items():
        replay = copy.deepcopy(game[0])
        change(replay)
        status, output = verify(tmp_path, replay)
        assert (status, bool(re.search(named, output)), "\x1b" in output) == (1, True, False), (
            output
        )


async def test_other_rules_are_unverifiable_and_not_false(game, tmp_path):
    replay, _ = game
    replay["commands"][-1] |= {"rules": 99, "shown": {}}
    status, output = verify(tmp_path, replay)
    assert (status, "unverifiable" in output, "version 99" in output) == (2, True, True)


@pytest.mark.parametrize("content", [[], {"code": "GAME_NOT_FINISHED"}])
def test_a_file_that_is_no_replay(tmp_path, content):
    status, output = verify(tmp_path, content)
    assert (status, "is not a replay" in output) == (2, True)


def test_an_unknown_room_has_no_replay(server):
    assert server.get("/api/rooms/222222/replay")[0] == 404


async def test_the_standalone_script_in_the_docs_reproduces_the_deal(game, tmp_path):
    replay, dealt = game
    (tmp_path / "game.json").write_text(json.dumps(replay))
    page = (Path(__file__).parents[3] / "docs/fairness.md").read_text()
    (script,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    # -S leaves the installed packages, ours among them, out of reach.
    command = [sys.executable, "-I", "-S", "-c", script, tmp_path / "game.json"]
    lines = [line.split() for line in subprocess.check_output(command, text=True).splitlines()]
    assert {player: set(cards) for player, *cards in lines} == dealt
