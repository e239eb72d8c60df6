"""The room's clocks: the move clock, the catch-up clock, and the grace for a player who is away.

Deadlines are part of the stored room, so they survive a crash. They stand still while no node has
the room and, except at a tournament's table, while everyone is away.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from antehall_engine.moves import Command
from antehall_engine.rejection import Rejected
from antehall_server.rooms import lobby, play, sequence, tables
from antehall_server.rooms.options import Matched
from antehall_server.rooms.seat import Away, MoveReason, PersonSeat, Seat
from antehall_server.rooms.state import (
    Deadlines,
    FinishedRoom,
    PlayingRoom,
    Room,
    Transition,
    WaitingRoom,
    changed,
)

# Time for matched players to see each other, and to add their entropy.
_MATCH_STARTS_IN_MS = 2000
_MATCH_FILLS_IN_MS = 5000
_RETRY_IN_MS = 30_000


class ClocksResumed(Command, frozen=True):
    """The room was out of reach for a while, and its deadlines were put off by as much."""


class Due(NamedTuple):
    at: int
    seat: int


def update_deadlines(before: Room, transition: Transition, now: int) -> Room:
    """The transition's room, with the clocks started and stopped that it calls for."""
    room = transition.room
    if not isinstance(room, PlayingRoom):
        return _start_when_full(before, room, now) if isinstance(room, WaitingRoom) else room
    if not transition.only_game:
        room = _pause_or_resume(before, room, now)
    if room.meta.options.move_seconds:
        room = _update_move_clocks(before, room, room.paused_at or now, transition.only_game)
    if room.mode.has_catch_up_clock:
        room = _update_catch_up_clocks(room, room.paused_at or now)
    return room


def next_deadline(room: Room) -> Due | None:
    """When the server must next act unasked, and for which seat."""
    if isinstance(room, WaitingRoom):
        return _next_in_lobby(room)
    if isinstance(room, FinishedRoom) or room.paused_at:
        return None
    first = (room.table.round_deadline, 0) if room.table else None
    for index, running in enumerate(room.deadlines):
        away = None if room.seats[index].connected else room.away_deadline(index)
        for at in (running.move, running.catch_up, away):
            if at and (first is None or at < first[0]):
                first = at, index
    return first and Due(*first)


def expire(room: Room, now: int) -> Transition | None:
    """Acts on the earliest deadline, if it has passed."""
    due = next_deadline(room)
    if due is None or now < due.at:
        return None
    if isinstance(room, PlayingRoom):
        if room.table and due.at == room.table.round_deadline:
            return tables.resign_last(room, room.table)
        return sequence.made_by_server(_expire_in_play(room, due.seat, now), due.seat)
    return replace(_expire_in_lobby(room), forced=True) if isinstance(room, WaitingRoom) else None


def give_back_time(room: Room, now: int, served_until: int = 0) -> Transition | None:
    """For the time since a node last served the room or, if that is unknown, last changed it."""
    if next_deadline(room) is None:
        return None
    lost = max(0, now - max(room.updated_at, served_until))
    room = tables.put_off(room, lost)
    if not isinstance(room, PlayingRoom):
        return Transition(room, ClocksResumed()) if room.table else None
    seats = tuple(_away_later(seat, lambda since: since + lost) for seat in room.seats)
    return Transition(replace(room, seats=seats, deadlines=_put_off(room, lost)), ClocksResumed())


def postpone(room: PlayingRoom, due: Due, now: int) -> Transition:
    """For a deadline that could not be acted on. It would hold up all those after it."""
    later, seat, running = now + _RETRY_IN_MS, room.seats[due.seat], room.deadlines[due.seat]
    if room.table and due.at == room.table.round_deadline:
        room = tables.put_off(room, later - due.at)
    if due.at == room.away_deadline(due.seat):
        room = room.with_seat(due.seat, _away_later(seat, lambda since: since + later - due.at))
    move, catch_up = (later if at == due.at else at for at in (running.move, running.catch_up))
    return Transition(room.with_deadlines(due.seat, Deadlines(move, catch_up)), ClocksResumed())


def _expire_in_play(room: PlayingRoom, index: int, now: int) -> Transition:
    running = room.deadlines[index]
    if (away := room.away_deadline(index)) and now >= away:
        return play.give_up(room, index, MoveReason.AWAY)
    if running.catch_up and now >= running.catch_up:
        return play.miss_catch_up(room.with_deadlines(index, Deadlines(move=running.move)), index)
    room = room.with_deadlines(index, Deadlines(catch_up=running.catch_up))
    return play.force_move(room, index, room.mode.timeout_move(room.game, index), MoveReason.CLOCK)


def _next_in_lobby(room: WaitingRoom) -> Due | None:
    if room.table:
        return Due(at, 0) if (at := tables.end_of_wait(room, room.table)) else None
    if room.starts_at:
        return Due(room.starts_at, 0)
    if isinstance(room.meta.origin, Matched):
        return Due(room.updated_at + _MATCH_FILLS_IN_MS, 0) if room.seats else None
    if room.kept_seats():  # The host's grace began later, so it cannot end sooner.
        return Due(room.kept_until, 0)
    host = room.seat_of(room.meta.host or "")
    if host is None or not room.has_someone_connected():
        return None
    away = room.away_deadline(host)
    return Due(away, host) if away else None


def _expire_in_lobby(room: WaitingRoom) -> Transition:
    if room.table:
        return tables.start_or_cancel(room, room.table)
    if room.starts_at:
        started = lobby.start(room)
        assert not isinstance(started, Rejected), "Only a full room is given a time to start"
        return started
    if isinstance(room.meta.origin, Matched):
        return lobby.cancel_match(room)
    return lobby.free_kept_seats(room) if room.kept_seats() else lobby.pass_host(room)


def _pause_or_resume(before: Room, room: PlayingRoom, now: int) -> PlayingRoom:
    # Bots do not wait for people whose game is over, and a tournament waits for nobody.
    if not (room.has_someone_connected() or room.table) and room.has_person_in_play():
        return room if room.paused_at else replace(room, paused_at=now)
    if not room.paused_at and isinstance(before, PlayingRoom):
        return room
    # Play begins or resumes, and with it everybody's grace.
    pause = max(0, now - (room.paused_at or now))
    seats = tuple(_away_later(seat, lambda since: now) for seat in room.seats)
    return replace(room, seats=seats, deadlines=_put_off(room, pause), paused_at=None)


def _start_when_full(before: Room, room: WaitingRoom, now: int) -> WaitingRoom:
    if room.table:
        return tables.start_when_all_came(room, room.table, now)
    filled = len(before.seats) < len(room.seats) == room.meta.options.seats
    if filled and isinstance(room.meta.origin, Matched):
        return replace(room, starts_at=now + _MATCH_STARTS_IN_MS)
    return room


def _update_move_clocks(before: Room, room: PlayingRoom, now: int, only_game: bool) -> PlayingRoom:
    """A seat's clock runs while the game waits for a person there, and restarts with its turn."""
    mode, states = room.mode, room.game.seats
    old = before.game.seats if isinstance(before, PlayingRoom) else states
    for index in changed(old, states) if only_game else range(len(states)):
        running, state, move = room.deadlines[index], states[index], None
        turn = None if room.seats[index].bot_level or mode.settlement(state) else mode.turn(state)
        if turn is not None:
            same_turn = running.move and turn == mode.turn(old[index])
            move = running.move if same_turn else now + (room.meta.options.move_seconds or 0) * 1000
        if move != running.move:
            room = room.with_deadlines(index, Deadlines(move, running.catch_up))
    return room


def _update_catch_up_clocks(room: PlayingRoom, now: int) -> PlayingRoom:
    # Nobody is hurried for a bot, or for a rival who is not there.
    rivals = [n for n, seat in enumerate(room.seats) if seat.connected and not seat.bot_level]
    for index, running in enumerate(room.deadlines):
        seconds = room.mode.catch_up_seconds(room.game, index, rivals) if rivals else None
        catch_up = (running.catch_up or now + seconds * 1000) if seconds else None
        if catch_up != running.catch_up:
            room = room.with_deadlines(index, Deadlines(running.move, catch_up))
    return room


def _put_off(room: PlayingRoom, delay: int) -> tuple[Deadlines, ...]:
    return tuple(
        Deadlines(
            running.move and running.move + delay, running.catch_up and running.catch_up + delay
        )
        for running in room.deadlines
    )


def _away_later(seat: Seat, later: Callable[[int], int]) -> Seat:
    if isinstance(seat, PersonSeat) and isinstance(seat.presence, Away):
        return replace(seat, presence=Away(later(seat.presence.since)))
    return seat
