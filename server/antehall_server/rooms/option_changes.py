"""`setOptions`: the host changes a room's options before the start."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from antehall_engine.modes.run_based import StartOptions
from antehall_engine.moves import Command
from antehall_engine.options import bad_option
from antehall_engine.rejection import Message, Rejected
from antehall_server.rooms.options import parse_setup
from antehall_server.rooms.seat_choices import without_stale_decks
from antehall_server.rooms.state import Transition, WaitingRoom

# The room has committed itself to its deal.
_FIXED = ("seed", "dealCode", "daily")


class OptionsChanged(Command, frozen=True, tag="setOptions"):
    """The log keeps only the names, since values can be large. A replay has the last of them."""

    changed: tuple[str, ...]


def set_options(room: WaitingRoom, changes: Mapping[str, Any]) -> Transition | Rejected:
    chosen = _chosen(room)
    for name in _FIXED:
        if name in changes and changes[name] != chosen.get(name):
            return bad_option(Message("{name} cannot be changed. Create another room.", name=name))
    setup = parse_setup(room.mode.name, {**chosen, **changes}, room.mode.ruleset.version)
    if isinstance(setup, Rejected):
        return setup
    if setup.options.seats < (taken := len(room.seats)):
        return bad_option(
            Message(
                "seats: {taken} are taken, so {seats} would be too few.",
                taken=taken,
                seats=setup.options.seats,
            )
        )
    default_clock = room.meta.default_clock and "moveSeconds" not in changes
    meta = replace(room.meta, options=setup.options, default_clock=default_clock)
    room = replace(room, mode=setup.mode, mode_options=setup.mode_options, meta=meta)
    return Transition(without_stale_decks(room), OptionsChanged(tuple(changes)))


def _chosen(room: WaitingRoom) -> dict[str, Any]:
    options = room.mode_options
    chosen: dict[str, Any] = msgspec.to_builtins(options) | msgspec.to_builtins(room.meta.options)
    # So that another deck or variant brings its own.
    usual = options.usual() if isinstance(options, StartOptions) else {}
    return {name: value for name, value in chosen.items() if (name, value) not in usual.items()}
