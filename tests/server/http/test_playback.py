"""A recorded game, as the replay viewer gets it."""

import json

import msgspec

from antehall_server.http.playback import make_playback
from antehall_server.throttle import Throttle
from tests.support.players import in_step
from tests.support.views import merge_patch


async def test_a_playback_gives_each_seat_the_views_that_it_had(server, players):
    ada, bo = await players.game(server, server, mode="versus", startingMoney=20)
    seen = []
    for player, command in [(bo, "selectBlind"), (ada, "selectBlind"), (bo, None), (ada, "resign")]:
        await (player.do(command) if command else player.play(3))
        await in_step(ada, bo)
        seen.append({**bo.you, "legal": []})
    route = f"/api/games/{ada.view['gameId']}"
    playback = server.get_json(f"{route}/playback?seat=1")
    view, shown = playback["state"], []
    for move in playback["moves"]:
        view = merge_patch(view, move["patch"])
        shown.append({**view["you"], "legal": []})
    assert (playback["verified"], shown, view["ranking"]) == (True, seen, [bo.id, ada.id])
    assert playback["moves"][2]["events"][0] in bo.events
    for seat in ("2", "-1", "x"):
        assert server.get(f"{route}/playback?seat={seat}")[0] == 400

    replay = server.get_json(f"{route}/replay")
    replay["commands"][-2]["shown"][bo.id]["totalScore"] += 1
    false = await make_playback(Throttle(), json.dumps(replay).encode(), 1)
    assert (false.verified, "totalScore" in false.difference) == (False, True)
    assert msgspec.json.decode(msgspec.json.encode(false))["moves"] == playback["moves"][:2]
