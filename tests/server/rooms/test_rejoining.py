"""Which of a player's two sockets gets the seat, when their joins arrive out of order."""

import pytest

from antehall_server.protocol.commands import JoinRoom
from antehall_server.rooms import seating
from antehall_server.rooms.decide import ReplyKind, decide
from antehall_server.rooms.messages import Request
from antehall_server.rooms.options import parse_setup
from antehall_server.rooms.seat import PersonSeat, SubscriptionId

HOLDER, OTHER = SubscriptionId("a", 1), SubscriptionId("b", 1)
HELD_SINCE = 60_000


def held_room():
    seat = PersonSeat(player_id="ada", name="Ada", holder=HOLDER, held_since=HELD_SINCE)
    return seating.create("ROOM22", parse_setup("classic", {}), "seed", seat, HELD_SINCE).room


def join(room, *, since, attempt):
    request = Request(
        room=room.code,
        epoch="1",
        sender=OTHER,
        number=1,
        attempt=attempt,
        player_id="ada",
        name="Ada",
        spectating=False,
        since=since,
        behind=False,
        seq=None,
        command=JoinRoom(room.code),
    )
    return decide(room, 0, request, log_share=100)


@pytest.mark.parametrize(("earlier_ms", "attempt"), [(10_000, 1), (1000, 1), (10_000, 2), (1, 2)])
def test_a_join_that_was_held_up_leaves_the_seat_to_the_newer_socket(earlier_ms, attempt):
    decision = join(held_room(), since=HELD_SINCE - earlier_ms, attempt=attempt)
    assert (decision.reply, decision.transition) == (ReplyKind.REPLACED, None)


@pytest.mark.parametrize(
    ("later_ms", "attempt"),
    [(1, 1), (1, 2), pytest.param(-50, 1, id="on a node whose time is a little behind")],
)
def test_a_newer_socket_takes_the_seat(later_ms, attempt):
    decision = join(held_room(), since=HELD_SINCE + later_ms, attempt=attempt)
    assert decision.transition.room.seats[0].holder == OTHER


def test_a_join_that_was_held_up_takes_a_seat_whose_holder_has_gone():
    room = seating.mark_away(held_room(), [HOLDER], HELD_SINCE + 1).room
    decision = join(room, since=HELD_SINCE - 10_000, attempt=1)
    assert decision.transition.room.seats[0].holder == OTHER
