"""Games recorded under each released rules version must come out the same for ever."""

import json

import pytest
from typer.testing import CliRunner

from antehall_server.cli.main import app
from tests.replays import games
from tests.replays.offline import OfflineGame

VERSIONS = games.versions()
GAMES = [(version, name) for version in VERSIONS for name in games.names(version)]


def verify(replay):
    result = CliRunner().invoke(app, ["verify", "-"], input=json.dumps(replay))
    assert isinstance(result.exception, SystemExit | None), result.exception
    return result.exit_code, result.output


@pytest.mark.parametrize(("version", "name"), GAMES)
def test_a_recorded_game_verifies(version, name):
    status, output = verify(games.load(version, name))
    assert status == 0, output


@pytest.mark.parametrize("version", VERSIONS)
def test_the_games_end_with_the_same_holdings_and_use_all_content(version):
    expected = games.load(version, "expected")
    assert sorted(expected["holdings"]) == games.names(version)
    used = set()
    for name, holdings in expected["holdings"].items():
        game = OfflineGame.replayed(games.load(version, name))
        assert game.holdings() == holdings, name
        used |= game.used
    assert len(expected["content"]) > 300
    assert set(expected["content"]) - used == set()


@pytest.mark.parametrize("version", VERSIONS)
def test_the_games_have_every_way_to_move_and_to_stop(version):
    seen = set()
    for name in games.names(version):
        replay = games.load(version, name)
        for entry in replay["commands"]:
            is_bot = entry.get("player", "").startswith("b_")
            by = "bot" if is_bot else "server" if entry.get("forced") else "person"
            seen.add((replay["mode"], by, entry["command"]["type"]))
    moves = {command for _, _, command in seen}
    assert moves >= {"skipBlind", "rerollBoss", "withdraw", "arrangeJokers", "arrangeHand", "sell"}
    assert seen >= {
        *((mode, "person", "resign") for mode in ("classic", "run", "versus")),
        *((mode, "person", "leaveRoom") for mode in ("classic", "versus")),
        *((mode, "server", "selectCards") for mode in ("classic", "run", "coop")),
        *((mode, "bot", "selectCards") for mode in ("classic", "versus", "coop")),
        ("versus", "server", "missedCatchUp"),
        ("versus", "server", "resign"),
        ("coop", "person", "standIn"),
        ("coop", "server", "standIn"),
    }


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", ["classic-played-out", "run-01", "versus-of-four", "coop-won"])
def test_a_tampered_game_fails(version, name):
    replay = games.load(version, name)
    entry = next(e for e in replay["commands"] if e["command"].get("action") == "play")
    entry["shown"][entry["player"]]["totalScore"] += 1
    status, output = verify(replay)
    assert (status, "'totalScore'" in output) == (1, True), output
