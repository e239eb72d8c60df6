"""A room's part in a tournament: it seats only its players, and starts and ends by itself.

The room keeps its own deadlines, so it comes to a result even if nobody drives the tournament.
"""

from collections.abc import Collection

from msgspec.structs import replace

from antehall_engine.moves import Command
from antehall_engine.rejection import Message, Rejected
from antehall_server.protocol.errors import Code
from antehall_server.rooms import lobby, play, sequence
from antehall_server.rooms.moderation import resign_for
from antehall_server.rooms.options import TableOf
from antehall_server.rooms.seat import MoveReason
from antehall_server.rooms.secret_seeds import refuse_a_seat
from antehall_server.rooms.state import PlayingRoom, Room, RoomT, Transition, WaitingRoom

_STARTS_IN_MS = 2000
_TIME_TO_CHOOSE_A_DECK_MS = 15_000


class TableChanged(Command, frozen=True):
    """The tournament took a player off this table, or needs its game no more."""


class TableCancelled(Command, frozen=True):
    """The game will never start."""


def closed_to(room: WaitingRoom, player_id: str) -> Rejected | None:
    if not room.table or player_id in room.table.players:
        return None
    why = Message(
        "Room {code} is a tournament's table, and seats only its players.", code=room.code
    )
    return refuse_a_seat(Code.ROOM_FULL, why, room.meta.secret)


# Deadlines


def start_when_all_came(room: WaitingRoom, table: TableOf, now: int) -> WaitingRoom:
    if room.starts_at or table.cancelled or len(room.seats) < max(len(table.players), 2):
        return room
    own_decks = getattr(room.mode_options, "own_decks", False)
    wait = _TIME_TO_CHOOSE_A_DECK_MS if own_decks else _STARTS_IN_MS
    return replace(room, starts_at=min(now + wait, table.no_show_deadline))


def end_of_wait(room: WaitingRoom, table: TableOf) -> int | None:
    if table.cancelled:
        return None
    return room.updated_at if len(table.players) < 2 else room.starts_at or table.no_show_deadline


def start_or_cancel(room: WaitingRoom, table: TableOf) -> Transition:
    if len(room.seats) > 1 and not isinstance(started := lobby.start(room), Rejected):
        return started
    # Whoever has no opponent left need not come.
    left = table.players if len(table.players) < 2 else [seat.player_id for seat in room.seats]
    return _cancel(room, replace(table, walkover=next(iter(left), "")))


def resign_last(room: PlayingRoom, table: TableOf) -> Transition:
    """When time is up, one player after another, so that whoever is ahead wins the game itself."""
    in_play = [index for index in range(len(room.seats)) if not room.settlement(index)]
    last = min(reversed(in_play), key=lambda index: room.mode.lead(room.game, index))
    stopped = _with_table(room, replace(table, timed_out=True))
    return sequence.made_by_server(play.give_up(stopped, last, MoveReason.STOPPED), last)


def put_off(room: RoomT, delay: int) -> RoomT:
    if not (table := room.table):
        return room
    no_show = table.no_show_deadline + delay * isinstance(room, WaitingRoom)
    later = replace(table, no_show_deadline=no_show, round_deadline=table.round_deadline + delay)
    return _with_table(room, later)


# The tournament's orders. Each makes one change, or none if there is nothing left to do.


def take_out(players: Collection[str], room: Room, now: int) -> Transition | None:
    if not (table := room.table) or table.cancelled:
        return None
    for player in (each for each in table.players if each in players):
        others = tuple(other for other in table.players if other != player)
        without = _with_table(room, replace(table, players=others))
        if isinstance(without, WaitingRoom):
            without = replace(without, starts_at=None)
            return resign_for(player, without, now) or Transition(without, TableChanged())
        # A game that they have finished stands.
        if resigned := resign_for(player, without, now, MoveReason.STOPPED):
            return resigned
    return None


def call_off(room: Room, now: int) -> Transition | None:
    if not (table := room.table) or table.cancelled:
        return None
    if isinstance(room, WaitingRoom):
        return _cancel(room, table)
    if isinstance(room, PlayingRoom) and now < table.round_deadline:
        return Transition(_with_table(room, replace(table, round_deadline=now)), TableChanged())
    return None


def _cancel(room: WaitingRoom, table: TableOf) -> Transition:
    cancelled = _with_table(room, replace(table, cancelled=True))
    return Transition(replace(cancelled, starts_at=None), TableCancelled())


def _with_table(room: RoomT, table: TableOf) -> RoomT:
    return replace(room, meta=replace(room.meta, origin=table))
