"""The options that a room has in every mode, beside those of the mode itself."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from antehall_engine.chance import game_key
from antehall_engine.modes.base import AnyMode
from antehall_engine.modes.seat_options import SeatOptions, parse_handicap
from antehall_engine.options import check_seats, convert_options, parse_options
from antehall_engine.rejection import BadInput, Message, Rejected
from antehall_engine.rulesets import LATEST_RULES_VERSION

DEAL_PREFIX = "deal-"


class RoomOptions(Struct, frozen=True, rename="camel"):
    seats: int
    public: bool = False
    seed: Annotated[str, Meta(min_length=1, max_length=256)] | None = None
    move_seconds: int | None = None  # Unless chosen, settled at the start by who is there.
    grace_seconds: Annotated[int, Meta(ge=1, le=86_400)] = 180
    deal_code: str | None = None  # Of a finished game, to deal it again.

    def __post_init__(self) -> None:
        if self.move_seconds and not 2 <= self.move_seconds <= 600:
            raise BadInput(
                Message(
                    "moveSeconds is 2 to 600, or 0 for none, not {move_seconds}.",
                    move_seconds=self.move_seconds,
                )
            )
        if self.deal_code is None:
            return
        force_setattr(self, "deal_code", self.deal_code.strip().lower())
        if not re.fullmatch(DEAL_PREFIX + "[0-9a-f]{64}", self.deal_code):
            raise BadInput(
                Message(
                    "dealCode is {deal_prefix} and 64 hex digits. Copy all of it.",
                    deal_prefix=DEAL_PREFIX,
                )
            )
        if self.seed:
            raise BadInput(Message("seed and dealCode both choose the deal. Give one of them."))

    def deal_key(self, seed: str, entropy: Iterable[str]) -> str:
        """What all of a game's chance is drawn from, given the room's seed."""
        if self.deal_code:
            return self.deal_code.removeprefix(DEAL_PREFIX)
        return game_key(seed, () if self.seed else entropy)


class AllOptions(NamedTuple):
    mode: AnyMode
    options: RoomOptions
    mode_options: Struct


def parse_all_options(
    mode_name: str, given: Mapping[str, Any], rules_version: int = LATEST_RULES_VERSION
) -> AllOptions | Rejected:
    """For the `mode` and `options` of a `createRoom`."""
    others = RoomOptions.__struct_encode_fields__
    parsed = parse_options(mode_name, given, rules_version, others=others)
    if isinstance(parsed, Rejected):
        return parsed
    mode, seats = parsed.mode, given.get("seats")
    seats = mode.default_seats if seats is None else seats
    options = convert_options({**given, "seats": seats}, RoomOptions)
    if isinstance(options, Rejected):
        return options
    return check_seats(mode, options.seats) or AllOptions(mode, options, parsed.options)


def parse_seat_options(
    mode: AnyMode, mode_options: Struct, handicap: Mapping[str, object], deck: str | None
) -> SeatOptions | Rejected:
    key = None if deck is None else mode.own_deck(mode_options, deck)
    if isinstance(key, Rejected):
        return key
    parsed = parse_handicap(handicap, mode.lobby_view(mode_options, SeatOptions(deck=key)))
    return parsed if isinstance(parsed, Rejected) else SeatOptions(parsed, key)


def options_view(options: RoomOptions, mode_options: Struct) -> dict[str, Any]:
    given = msgspec.to_builtins(mode_options) | msgspec.to_builtins(options)
    return {name: value for name, value in given.items() if value is not None}
