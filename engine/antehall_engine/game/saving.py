"""The text that `Game.dumps` writes. It is a stored format: every later release must read it.

A new field gets a default. Anything more needs a higher `FORMAT`, a migration and a new fixture.
"""

from typing import Any

import msgspec
from msgspec import Struct

from antehall_engine.game.offline_room import OfflineRoom, Player
from antehall_engine.modes.base import ModeState
from antehall_engine.rejection import quote
from antehall_engine.rulesets import UnknownRuleset, load_ruleset

FORMAT = 1


class _Versioned(Struct):
    format: int


class _Saved(_Versioned):
    ruleset: str
    mode: str
    options: dict[str, Any]
    players: tuple[Player, ...]
    shared: Any
    seats: tuple[Any, ...]


def dumps(room: OfflineRoom) -> str:
    mode, state = room.mode, room.state
    saved = _Saved(
        FORMAT,
        mode.ruleset.name,
        mode.name,
        {**room.options},
        room.players,
        state.shared,
        state.seats,
    )
    # In one order, so that equal games give equal texts.
    return msgspec.json.encode(msgspec.to_builtins(saved, str_keys=True), order="sorted").decode()


def loads(text: str | bytes) -> OfflineRoom:
    try:
        if (format := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
            raise ValueError(
                f"This game was saved in format {format}, and this release reads up to format "
                f"{FORMAT}. It needs a newer Antehall."
            )
        saved = msgspec.json.decode(text, type=_Saved)
        mode = load_ruleset(saved.ruleset).modes.get(saved.mode)
        if mode is None:
            raise ValueError(f"The mode {quote(saved.mode)} needs a newer Antehall.")
        shared = msgspec.convert(saved.shared, mode.shared_type)
        seats = tuple(msgspec.convert(seat, mode.seat_type) for seat in saved.seats)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"That is not what Game.dumps wrote: {error}.") from None
    except UnknownRuleset as error:
        raise ValueError(f"This game cannot be played here. {error}") from None
    if len(seats) != len(saved.players) or len(seats) not in mode.seat_range:
        raise ValueError("That is not what Game.dumps wrote: it has the wrong number of seats.")
    return OfflineRoom(mode, saved.options, saved.players, ModeState(shared, seats))
