"""The drill's audit can fail: a real game's log is tampered with, and it must notice."""

import pytest

from tests.drill.audit import AcknowledgedMoves
from tests.support.histories import room_key
from tests.support.players import ENDLESS


@pytest.fixture
async def game(server, players):
    """The start and two plays as acknowledged, and the player who made them."""
    (ada,) = await players.game(server, **ENDLESS)
    acknowledged = AcknowledgedMoves()
    acknowledged.add(ada.room, ada.id, {"type": "startGame"})
    for _ in range(2):
        move = {"action": "play", "selectedCards": ada.hand[:1]}
        await ada.do("selectCards", **move)
        acknowledged.add(ada.room, ada.id, {"type": "selectCards", **move})
    return acknowledged, ada


def verdict(acknowledged, redis):
    audit = acknowledged.audit(redis.client)
    return audit.lost, audit.doubled, bool(audit.mismatches)


async def test_true_counts_pass(game, shared_redis):
    assert verdict(game[0], shared_redis) == (0, 0, False)


async def test_a_move_missing_from_the_log_is_lost(game, shared_redis):
    acknowledged, ada = game
    shared_redis.client.xdel(f"{room_key(ada.room)}:log", f"{ada.version}-0")
    assert verdict(acknowledged, shared_redis) == (1, 0, True)


async def test_a_move_logged_twice_is_doubled(game, shared_redis):
    acknowledged, ada = game
    log = f"{room_key(ada.room)}:log"
    ((_, last),) = shared_redis.client.xrevrange(log, count=1)
    shared_redis.client.xadd(log, last, f"{ada.version + 1}-0")
    shared_redis.client.hincrby(room_key(ada.room), "version")
    assert verdict(acknowledged, shared_redis) == (0, 1, True)


async def test_moves_out_of_order_are_a_mismatch(game, shared_redis):
    acknowledged, ada = game
    acknowledged.rooms[ada.room][ada.id].reverse()
    assert verdict(acknowledged, shared_redis) == (0, 0, True)


async def test_a_room_that_is_gone_loses_all_its_moves(game, shared_redis):
    acknowledged, ada = game
    await ada.do("leaveRoom")
    shared_redis.client.delete(room_key(ada.room), f"{room_key(ada.room)}:log")
    assert verdict(acknowledged, shared_redis) == (3, 0, True)
