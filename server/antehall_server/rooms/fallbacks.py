"""What to try when a move that a clock or a bot made raises an error, as a mod's hook may.

The same move would fail again, and the room would never get past it.
"""

from collections.abc import Callable, Iterator
from functools import partial

from antehall_engine import moves
from antehall_engine.moves import Move
from antehall_engine.rejection import Rejected
from antehall_server.rooms import deadlines, play, sequence
from antehall_server.rooms.seat import MoveReason
from antehall_server.rooms.state import Deadlines, PlayingRoom, Room, Transition

# A change that no request asked for. It is given the room and the time.
RoomTask = Callable[[Room, int], Transition | None]
Fallbacks = Callable[[Room], Iterator[RoomTask]]

_CARDS_TO_TRY = 8


def for_clock(room: Room) -> Iterator[RoomTask]:
    """Another plain move or else more time. A person never loses an item or the game for it."""
    if not (isinstance(room, PlayingRoom) and (due := deadlines.next_deadline(room))):
        return
    running = room.deadlines[due.seat]
    if due.at == running.move:
        stopped = room.with_deadlines(due.seat, Deadlines(catch_up=running.catch_up))
        for move in _plain_moves(room, due.seat):
            yield partial(_make, stopped, due.seat, move, MoveReason.CLOCK)
    yield lambda _, now: deadlines.postpone(room, due, now)


def for_bot(index: int, room: Room) -> Iterator[RoomTask]:
    """Nobody can help a bot, so it also sells its jokers, and at last resigns."""
    if not isinstance(room, PlayingRoom):
        return
    own = room.mode.private_view(room.game.shared, room.game.seats[index])
    sales = [moves.Sell(joker["item"]) for joker in own.get("jokers", ())]
    for move in (*_plain_moves(room, index), *sales, moves.Resign()):
        yield partial(_make, room, index, move, None)


def _plain_moves(room: PlayingRoom, index: int) -> Iterator[Move]:
    yield room.mode.timeout_move(room.game, index)
    yield moves.SkipBlind()
    hand = room.mode.private_view(room.game.shared, room.game.seats[index])["hand"]
    for action in ("play", "discard"):
        yield from (moves.SelectCards(action, (card,)) for card in hand[:_CARDS_TO_TRY])


def _make(
    room: PlayingRoom, index: int, move: Move, reason: MoveReason | None, *_: object
) -> Transition | None:
    result = play.apply_move(room, index, move, reason)
    return None if isinstance(result, Rejected) else sequence.made_by_server(result, index)
