"""What a real server sends is what its schema declares, no more and no less."""

import runpy
from pathlib import Path
from random import Random

import jsonschema
import msgspec
import pytest

from antehall_engine.rulesets import load_ruleset, ruleset_name
from antehall_server.protocol.schema import protocol_schema
from antehall_server.rooms.options import RoomOptions
from tests.replays.collector import Collector
from tests.support.players import in_step
from tests.support.views import merge_patch
from tests.surface.strict_schema import strict_validator, validator

DEFINITIONS = protocol_schema()["$defs"]
EASY = {"targetMultiplier": 0.02, "startingMoney": 200, "moveSeconds": 600}
GAMES = {
    "classic": ({"targetScore": 500}, {"handScored", "discarded", "settlement", "gameOver"}),
    "run": (EASY | {"finalAnte": 3, "stake": "gold_stake"}, {"cashOut", "tagUsed"}),
    "versus": (EASY | {"lives": 2, "firstDuelAnte": 1}, {"duelStarted", "duelEnded", "lifeLost"}),
    "coop": (EASY | {"finalAnte": 1, "deck": "ghost_deck"}, {"blindStarted", "blindEnded"}),
}


def check(*viewers):
    """Checks each frame, and the view that it leaves. Returns the types of their events."""
    checks = [
        (make(DEFINITIONS, "serverFrame"), make(DEFINITIONS, "View"))
        for make in (validator, strict_validator)
    ]
    for viewer in viewers:
        view = None
        for frame in viewer.frames:
            view = (
                merge_patch(view, frame["patch"]) if "patch" in frame else frame.get("state", view)
            )
            for frames, views in checks:
                frames.validate(frame)
                if "patch" in frame:
                    views.validate(view)
    return {event["type"] for viewer in viewers for event in viewer.events}


@pytest.mark.parametrize("mode", GAMES)
async def test_every_frame_of_a_random_game_is_declared(server, players, mode):
    options, expected_events = GAMES[mode]
    random = Random(mode)
    collector = Collector({"standard_tag", "economy_tag", "charm_tag", "coupon_tag"}, random)
    nodes = [server] * (1 if mode == "run" else 2)
    seated = await players.lobby(*nodes, mode=mode, seed="schema", **options)
    watcher = await players.spectator(server, seated[0].room, binary=True)
    await seated[0].do("addEntropy", entropy="salt")
    await seated[0].do("startGame")
    await in_step(watcher, *seated)
    while watcher.view["gameStatus"] != "finished":
        player = random.choice(seated)
        if not player.me["gameOver"]:
            cards = random.sample(player.hand, min(len(player.hand), random.randint(1, 5)))
            await player.ask(random.choice(["previewHand", "previewItems"]), selectedCards=cards)
        if not player.me["gameOver"] and player.me.get("phase") != "waiting":
            for command in collector.moves(player.me | player.you):
                if (await player.ask(**command))["type"] != "error":
                    break
        await in_step(watcher, *seated)
    assert check(watcher, *seated) >= expected_events


async def test_every_frame_around_a_game_is_declared(server, players):
    options = {"seats": 4, "graceSeconds": 1, "moveSeconds": 2, "public": True}
    ada, bo, cy, di = await players.lobby(*[server] * 4, mode="coop", **options)
    await ada.do("kick", playerId=di.id)
    await ada.do("startGame")
    for _ in range(2):
        await ada.ask("chat", text="Hello", seq=3)
    await ada.do("ping")
    await cy.close()
    await ada.until(lambda: {"botTookSeat", "forcedMove"} <= {e["type"] for e in ada.events})
    await bo.do("resign")
    await ada.do("resign")
    deal_code = ada.view["dealCode"]
    for player in (ada, ada, bo):
        await player.do("rematch")
    await di.do("createRoom", mode="coop", options={"dealCode": deal_code})
    eve = await players.resume(server, di)
    assert check(ada, bo, cy, di, eve) >= {"kicked", "chat", "rematch"}


async def test_every_frame_of_a_quick_match_is_declared(start_server, players):
    node = start_server()
    ada, bo = [await players.guest(node) for _ in range(2)]
    for player in (ada, bo):
        await player.do("quickMatch", mode="versus")
    await bo.until(lambda: bo.view and "startsAt" in bo.view)
    await bo.do("leaveRoom")
    await ada.until(lambda: ada.events)
    assert check(ada, bo) == {"matchCancelled"}


@pytest.mark.parametrize(
    ("event", "is_allowed", "is_declared"),
    [
        ({"type": "discarded", "playerId": "p", "count": 2}, True, True),
        ({"type": "discarded", "playerId": "p", "count": 2, "later": 1}, True, False),
        ({"type": "ofALaterRelease"}, True, False),
        ({"type": "discarded", "playerId": "p", "count": "2"}, False, False),
        ({"type": "discarded", "playerId": "p"}, False, False),
    ],
)
def test_the_schema_allows_additions_but_no_wrong_field(event, is_allowed, is_declared):
    frame = {"type": "update", "version": 2, "patch": {}, "events": [event]}
    assert jsonschema.Draft202012Validator(protocol_schema()).is_valid(frame) == is_allowed
    assert strict_validator(DEFINITIONS, "serverFrame").is_valid(frame) == is_declared


def test_the_served_schema_is_this_one_and_is_valid(server):
    assert server.get_json("/api/schema") == msgspec.json.decode(
        msgspec.json.encode(protocol_schema())
    )
    jsonschema.Draft202012Validator.check_schema(server.get_json("/api/schema"))


def test_the_view_declares_the_options_of_every_mode():
    modes = load_ruleset(ruleset_name()).modes.values()
    kinds = [RoomOptions, *(mode.options_type for mode in modes)]
    options = {name for kind in kinds for name in kind.__struct_encode_fields__}
    # The server reads `daily` itself, and chooses the mode's options from it.
    assert DEFINITIONS["Options"]["properties"].keys() == options | {"daily"}


def test_the_generated_files_are_up_to_date():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/generate_types.py"))
    stale = [path.name for path, text in script["generate"]().items() if path.read_text() != text]
    assert stale == [], "Run: .venv/bin/python scripts/generate_types.py"
