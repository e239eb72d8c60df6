"""All that is chosen about a room: its options, and where it comes from."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from antehall_engine.modes.base import AnyMode
from antehall_engine.modes.seat_options import SeatOptions
from antehall_engine.rejection import Rejected
from antehall_engine.room_options import RoomOptions as RoomOptions
from antehall_engine.room_options import parse_all_options
from antehall_engine.rulesets import LATEST_RULES_VERSION, load_ruleset, ruleset_name
from antehall_server.rooms.secret_seeds import SharedSeed

DEFAULT_MOVE_SECONDS = 90


class Matched(Struct, frozen=True):
    """Made by a quick match. The room starts by itself once it is full."""

    rated: bool = False


class RematchOf(Struct, frozen=True):
    code: str


class Daily(Struct, frozen=True, rename="camel"):
    """An attempt at the daily run. It is stored as it is."""

    date: str
    player_id: str = ""  # Whoever asked to start it.
    counts: bool = False  # It is their first, and has not outlasted the day.


class TableOf(Struct, frozen=True, rename="camel", omit_defaults=True):
    """A table of a tournament's round. It is stored as it is."""

    tournament_id: str
    round: int
    number: int
    players: tuple[str, ...]  # Who may sit here. Anybody else forfeits.
    no_show_deadline: int
    round_deadline: int
    cancelled: bool = False
    walkover: str = ""  # Who wins a cancelled table.
    timed_out: bool = False


Origin = Matched | RematchOf | Daily | TableOf | None  # None for a room that a player created.


class RoomSetup(Struct, frozen=True):
    """All that is chosen about a room before it exists."""

    mode: AnyMode
    options: RoomOptions
    mode_options: Struct
    origin: Origin = None
    bots: tuple[str, ...] = ()  # Their levels.
    expected: tuple[str, ...] = ()
    default_clock: bool = False
    seat_options: Mapping[str, SeatOptions] = {}  # By player id.
    bot_options: tuple[SeatOptions, ...] = ()  # In the order of `bots`.
    shared_seed: SharedSeed | None = None  # In place of one of its own.


def current_modes() -> Mapping[str, AnyMode]:
    """Under the rules that new rooms get."""
    return load_ruleset(ruleset_name()).modes


def parse_setup(
    mode_name: str, given: dict[str, Any], rules_version: int = LATEST_RULES_VERSION
) -> RoomSetup | Rejected:
    chosen = parse_all_options(mode_name, given, rules_version)
    return chosen if isinstance(chosen, Rejected) else RoomSetup(*chosen)
