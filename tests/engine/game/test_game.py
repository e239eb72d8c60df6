import copy
import doctest
import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from antehall_client import Client
from antehall_engine import Game, IllegalMove
from tests.engine.game.positions import wander
from tests.engine.test_docs import python_blocks
from tests.replays import games

MODES = ["classic", "run", "versus", "coop"]
# Written by the release that made the format. Never write it again.
SAVED = json.loads((Path(__file__).parent / "saved-format-1.json").read_text())


def as_in_a_game(value, clients):
    """What a room sent, with the ids that a `Game` gives its players."""
    text = json.dumps(value)
    for seat, client in enumerate(clients):
        text = text.replace(client.player_id, f"p{seat}")
    return json.loads(text)


@pytest.mark.parametrize("mode", MODES)
async def test_a_seed_gives_the_same_game_as_in_a_room(server, mode):
    options = {"seed": "demo", "moveSeconds": 0}
    options |= {} if mode == "classic" else {"targetMultiplier": 0.05, "startingMoney": 30}
    options |= {"lives": 1, "catchUpSeconds": 0} if mode == "versus" else {}
    game, chance = Game(mode, players=1 + (mode != "run"), **options), random.Random(mode)
    async with Client(server.url, name="Player 1") as a, Client(server.url, name="Player 2") as b:
        clients = [a, b][: game.players]
        code = await a.create_room(mode, seats=game.players, **options)
        for client in clients[1:]:
            await client.join_room(code)
        await a.start_game()
        for number in range(1000):
            seat = chance.choice(game.to_move)
            move = chance.choice(game.actions(seat)) if number < 25 else {"type": "resign"}
            if mode == "coop" and number == 25:
                break  # A room would give the seat to a bot.
            reply = await send(clients[seat], move)
            assert game.step(move, seat) == as_in_a_game(reply.get("events", []), clients)
            theirs, ours = as_in_a_game(await clients[seat].sync(), clients), game.view(seat)
            assert without_the_room(ours) == without_the_room(theirs)
            if game.over:
                break
    schema = {"$defs": server.get_json("/api/schema")["$defs"], "$ref": "#/$defs/View"}
    jsonschema.validate(game.view(), schema)


async def send(client, move):
    return await client.command(move["type"], **{k: v for k, v in move.items() if k != "type"})


def without_the_room(view):
    for name in ("room", "seedHash", "host", "seed", "dealCode", "gameId"):
        view.pop(name, None)
    view["options"].pop("seed", None)
    view["you"].pop("entropy", None)
    view["you"].pop("seq")  # A room also counts the commands of its lobby.
    view["you"]["legal"] = [each for each in view["you"]["legal"] if each != "rematch"]
    return view


@pytest.mark.parametrize("version", games.versions())
def test_a_replay_loads_at_any_move_and_plays_on_to_the_same_end(version):
    replay = games.load(version, "versus-on-one-life")
    changes = [entry for entry in replay["commands"] if entry.get("shown")]
    seats = [player["playerId"] for player in replay["players"]]
    for moves in (0, 1, len(changes) // 2):
        game = Game.from_replay(replay, moves)
        for player, shown in changes[moves]["shown"].items():
            assert game.view(seats.index(player))["you"]["hand"] == shown["hand"]
    for entry in changes[moves + 1 :]:
        game.step(entry["command"], seats.index(entry["player"]))
    assert (game.ruleset.version, game.view(None)["ranking"]) == (version, replay["ranking"])
    assert game.dumps() == Game.from_replay(json.dumps(replay)).dumps()
    with pytest.raises(ValueError, match=f"has {len(changes) - 1} moves"):
        Game.from_replay(replay, len(changes))
    with pytest.raises(ValueError, match="seedHash"):
        Game.from_replay({**replay, "seed": "another"})


@pytest.mark.parametrize("mode", MODES)
def test_copies_and_saved_games_are_independent_and_have_the_same_future(mode):
    *_, game = wander(Game(mode), random.Random(1), 3)
    copies = [game.copy(), copy.deepcopy(game), Game.loads(game.dumps())]
    copies.append(pickle.loads(pickle.dumps(game)))
    future = [later.view() for later in wander(game, random.Random(2), 8)]
    for each in copies:
        assert [later.view() for later in wander(each, random.Random(2), 8)] == future != []


@pytest.mark.parametrize("mode", MODES)
def test_a_game_that_was_saved_in_format_1_opens_and_plays_on(mode):
    game = Game.loads(json.dumps(SAVED[mode]["game"]))
    for seat, command in SAVED[mode]["moves"]:
        game.step(command, seat)
    assert [game.view(n)["you"]["hand"] for n in range(game.players)] == SAVED[mode]["hands"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": 2}, "newer Antehall"),
        ({"ruleset": "base@2+lost@1"}, "needs the mod 'lost'"),
        ({"seats": [{}]}, "not what Game.dumps wrote"),
        ({"players": []}, "number of seats"),
    ],
)
def test_a_game_that_cannot_be_loaded_says_why(change, complaint):
    with pytest.raises(ValueError, match=complaint):
        Game.loads(json.dumps(SAVED["run"]["game"] | change))


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "leaveShop"}, "WRONG_PHASE"),
        ({"type": "startGame"}, "UNKNOWN_COMMAND"),
        ({"type": "buy"}, "BAD_MESSAGE"),
        (None, "BAD_MESSAGE"),
    ],
)
def test_an_illegal_move_has_the_protocols_code_and_changes_nothing(command, code):
    game = Game("run")
    with pytest.raises(IllegalMove) as refusal:
        game.step(command)
    assert (refusal.value.code, game.dumps()) == (code, Game("run").dumps())


def test_options_are_those_of_a_room_in_either_spelling():
    assert Game("run", final_ante=2).dumps() == Game("run", finalAnte=2).dumps() != Game().dumps()
    assert [Game(mode).players for mode in MODES] == [1, 1, 2, 2]
    for mode, options, complaint in [
        ("run", {"final_anti": 2}, "Did you mean finalAnte"),
        ("coop", {"players": 5}, "players: coop has 2 to 4"),
        ("coop", {"players": 3, "seats": 2}, "do not fit"),
        ("chess", {}, "no mode"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            Game(mode, **options)
    with pytest.raises(ValueError, match="no seat -1"):
        Game().view(-1)


@pytest.mark.parametrize("shape", [list, np.array])
def test_cards_may_be_chosen_with_numpy(shape):
    game = Game("classic")
    cards = shape(np.array(game.view()["you"]["hand"][:2]))
    (event,) = game.step({"type": "selectCards", "action": "play", "selectedCards": cards})
    assert event["cards"] == list(cards)
    assert Game.loads(game.dumps()).view() == game.view()


def test_handicaps_go_by_seat_also_in_json():
    assert Game("versus", handicaps={"1": {"lives": 2}}).view()["players"]["p1"]["lives"] == 6
    with pytest.raises(ValueError, match="go by seat"):
        Game("versus", handicaps={1: 2})


def test_changing_a_view_changes_no_game():
    you = Game().view()["you"]
    for part in (you["deck"]["AS"], you["levels"], you["handTypes"]["pair"]):
        part["spoilt"] = 1
    assert "spoilt" not in repr(Game().view())


def test_the_engine_loads_neither_the_server_nor_numpy():
    script = "import sys, antehall_engine; antehall_engine.Game().view(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "antehall_engine.game" in loaded
    assert {"antehall_server", "antehall_client", "numpy", "gymnasium"}.isdisjoint(loaded)


@pytest.mark.parametrize("page", ["game.md", "gym.md"])
def test_the_examples_run_as_shown(page):
    text = "\n".join(python_blocks(page))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, None, None)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)
