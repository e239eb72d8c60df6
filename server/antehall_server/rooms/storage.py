"""A room as the store holds it: one JSON field per part, and a log entry per version.

Loading runs no rule, so a release that corrects one cannot break a room in play.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from antehall_engine.game.replay import LogEntry as LogEntry
from antehall_engine.modes.base import AnyMode, AnyState, Checkpoint, ModeState
from antehall_engine.rejection import Message, Rejected
from antehall_engine.rulesets import UnknownRuleset, load_ruleset, ruleset_name
from antehall_server.protocol.errors import Code
from antehall_server.rooms.seat import Seat
from antehall_server.rooms.state import (
    CHAT_LINES_KEPT,
    NO_DEADLINES,
    Change,
    PlayChange,
    PlayingRoom,
    Room,
    Said,
    Status,
    WaitingRoom,
    changed,
)
from antehall_server.rooms.stored_format import StoredSeat, StoredTable
from antehall_server.settings import Settings
from antehall_server.store.rooms import Commit, StoredRoom

# The highest format that this release reads. Format 2 is format 1 for rooms that a reader must
# not run unless it heeds their `ruleset` field, their `dealCode` option, their house rules, their
# handicaps, their mutes, a host who has no seat, a shared seed, and their tournament.
FORMAT = 2

_FIRST_RULESET = ruleset_name(1)
_SAME_IN_EVERY_RULESET = ("classic",)
_HOUSE_RULES = ("bans", "start", "endless", "challenge")

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.decode


class UnreadableRoom(Exception):
    """This node cannot run the room: it needs another release, or it is damaged."""

    def __init__(self, message: Message, code: Code = Code.UNAVAILABLE) -> None:
        super().__init__(message)
        self.refusal = Rejected(code, message)


def find_mode(code: str, format: int, mode: str, ruleset: str) -> AnyMode:
    """The mode that a room with this head is played in. Raises `UnreadableRoom`."""
    if format > FORMAT:
        raise UnreadableRoom(
            Message(
                "Room {code} is stored in format {format}, and this server reads up to format "
                "{highest}. It needs a newer Antehall.",
                code=code,
                format=format,
                highest=FORMAT,
            )
        )
    try:
        modes = load_ruleset(ruleset or _FIRST_RULESET).modes
    except UnknownRuleset:
        raise UnreadableRoom(
            Message(
                "Room {code} is played under the ruleset {ruleset}, which this server does "
                "not have.",
                code=code,
                ruleset=f"{ruleset!r}",
            )
        ) from None
    if mode not in modes:
        raise UnreadableRoom(
            Message(
                "Room {code} is of mode {mode}. It needs a newer Antehall.",
                code=code,
                mode=f"{mode!r}",
            )
        )
    return modes[mode]


def make_commit(change: Change, epoch: str, settings: Settings, *, renew: bool = True) -> Commit:
    """Writes the parts of the room that changed, and the log's next entry.

    Without `renew`, a plain move leaves the room's expiry as it is.
    """
    before, room, transition = change.before, change.room, change.transition
    fields = {"updatedAt": b"%d" % room.updated_at}
    removed: Sequence[str] = ()
    if isinstance(change, PlayChange):
        shown = _write_play(change, fields)
        ttl = settings.playing_ttl if renew else None
    else:
        shown = _write_room(before, room, fields)
        removed = [f"seat:{index}" for index in range(len(room.seats), len(before.seats))]
        ttl = _time_to_live(room, settings)
    if room.chat is not before.chat:  # The new line takes the field of the oldest.
        fields[f"chat:{room.chat[-1].number % CHAT_LINES_KEPT}"] = _encode(room.chat[-1])
    command: Any = transition.command  # Once encoded, it is a plain object.
    rules = room.mode.ruleset.version
    entry = LogEntry(room.updated_at, rules, command, transition.player, transition.forced, shown)
    return Commit(room.code, epoch, room.version - 1, _encode(entry), fields, removed, ttl)


def checkpoints(before: Room, room: Room) -> dict[str, Checkpoint]:
    """For the players whose game differs between the two."""
    if isinstance(room, WaitingRoom):
        return {}
    states = room.game.seats
    touched = (
        range(len(states))
        if isinstance(before, WaitingRoom)
        else changed(before.game.seats, states)
    )
    return {room.seats[index].player_id: room.mode.checkpoint(states[index]) for index in touched}


def load_room(stored: StoredRoom) -> Room:
    fields = stored.fields
    with _reading(stored):
        mode, seats = _stored_mode(stored), _stored_seats(fields)
        table = _decode(fields["table"], type=StoredTable)
        waiting = WaitingRoom(
            code=stored.code,
            mode=mode,
            mode_options=_decode(fields["rules"], type=mode.options_type),
            meta=replace(table.meta(), game_id=fields.get("gameId", b"").decode()),
            seats=tuple(seat.seat() for seat in seats),
            version=stored.version,
            updated_at=int(fields["updatedAt"]),
            chat=_stored_chat(fields),
            former=table.former,
            expected=table.expected,
            starts_at=table.starts_at,
        )
        status = Status(fields["status"].decode())
        if status is Status.WAITING:
            return waiting
        playing = waiting.started(_load_game(mode, fields, len(seats)))
        if status is Status.FINISHED:
            return replace(playing.finished(), rematch=table.rematch)
        deadlines = tuple(seat.deadlines() for seat in seats)
        return replace(playing, deadlines=deadlines, paused_at=table.paused_at)


def load_seats(stored: StoredRoom) -> tuple[Seat, ...]:
    """Much cheaper than the whole room."""
    with _reading(stored):
        _stored_mode(stored)
        return tuple(seat.seat() for seat in _stored_seats(stored.fields))


def _head_fields(room: Room) -> dict[str, bytes]:
    """The format is the lowest that will do, so that older nodes can run the room in a deploy."""
    mode, ruleset = room.mode, room.mode.ruleset.name
    same_rules = ruleset == _FIRST_RULESET or mode.name in _SAME_IN_EVERY_RULESET
    needs_format_2 = room.meta.options.deal_code or room.meta.muted or room.host_watches()
    needs_format_2 = needs_format_2 or room.meta.shared_seed or bool(room.meta.seat_options)
    needs_format_2 = needs_format_2 or bool(room.table)
    house_rules = [getattr(room.mode_options, name, None) for name in _HOUSE_RULES]
    same_rules &= all(value is None for value in house_rules)
    return {
        "format": b"1" if same_rules and not needs_format_2 else b"2",
        "mode": mode.name.encode(),
        "ruleset": ruleset.encode(),
        "rules": _encode(room.mode_options),
        "gameId": room.meta.game_id.encode(),  # The first release would drop it from `table`.
    }


def _write_play(change: PlayChange, fields: dict[str, bytes]) -> dict[str, Checkpoint]:
    room, shown = change.room, {}
    for index in {*change.seats, *change.deadlines}:
        fields[f"seat:{index}"] = _encode(StoredSeat.of(room.seats[index], room.deadlines[index]))
    for index in change.game_seats:
        state = room.game.seats[index]
        _write_game_seat(index, change.before.game.seats[index], state, fields)
        shown[room.seats[index].player_id] = room.mode.checkpoint(state)
    return shown


def _write_room(before: Room, room: Room, fields: dict[str, bytes]) -> dict[str, Checkpoint]:
    if (
        not before.version
        or before.mode_options is not room.mode_options
        or before.meta is not room.meta
    ):
        fields |= _head_fields(room)
    fields |= {"status": room.status.encode(), "table": _encode(StoredTable.of(room))}
    for index, seat in enumerate(room.seats):
        deadlines = room.deadlines[index] if isinstance(room, PlayingRoom) else NO_DEADLINES
        fields[f"seat:{index}"] = _encode(StoredSeat.of(seat, deadlines))
    if not isinstance(room, WaitingRoom):
        fields["game"] = _encode(room.game.shared)
        for index, state in enumerate(room.game.seats):
            old = None if isinstance(before, WaitingRoom) else before.game.seats[index]
            _write_game_seat(index, old, state, fields)
    return checkpoints(before, room)


def _write_game_seat(index: int, old: Struct | None, new: Struct, fields: dict[str, bytes]) -> None:
    parts, names = astuple(new), new.__struct_encode_fields__
    for place in changed(astuple(old), parts) if old else range(len(parts)):
        fields[f"seat:{index}:{names[place]}"] = _encode(parts[place])


def _stored_mode(stored: StoredRoom) -> AnyMode:
    mode, ruleset = (stored.fields.get(name, b"").decode() for name in ("mode", "ruleset"))
    return find_mode(stored.code, int(stored.fields["format"]), mode, ruleset)


def _stored_seats(fields: Mapping[str, bytes]) -> list[StoredSeat]:
    seats: list[StoredSeat] = []
    while seat := fields.get(f"seat:{len(seats)}"):
        seats.append(_decode(seat, type=StoredSeat))
    return seats


def _stored_chat(fields: Mapping[str, bytes]) -> tuple[Said, ...]:
    lines = (_decode(line, type=Said) for name, line in fields.items() if name.startswith("chat:"))
    return tuple(sorted(lines, key=lambda said: said.number))


def _load_game(mode: AnyMode, fields: Mapping[str, bytes], seats: int) -> AnyState:
    def load_seat(index: int) -> Any:
        parts = {
            name: msgspec.Raw(part)
            for name in mode.seat_type.__struct_encode_fields__
            if (part := fields.get(f"seat:{index}:{name}"))
        }
        return _decode(_encode(parts), type=mode.seat_type)

    shared = _decode(fields["game"], type=mode.shared_type)
    return ModeState(shared, tuple(map(load_seat, range(seats))))


@contextmanager
def _reading(stored: StoredRoom) -> Iterator[None]:
    try:
        yield
    except (KeyError, ValueError, msgspec.DecodeError) as error:
        message = Message(
            "Room {code} is damaged in the store ({error}).",
            code=stored.code,
            error=type(error).__name__,
        )
        raise UnreadableRoom(message, Code.INTERNAL) from error


def _time_to_live(room: Room, settings: Settings) -> int:
    if room.status is Status.PLAYING:
        return settings.playing_ttl
    if room.status is Status.WAITING:
        wait_ms = room.table.no_show_deadline - room.updated_at if room.table else 0
        return settings.waiting_ttl + max(wait_ms, 0) // 1000
    # Without records the room has the only replay, which must outlast its secret.
    withheld_ms = room.meta.secret.until - room.updated_at if room.meta.secret else 0
    return settings.finished_ttl + max(withheld_ms, 0) // 1000
