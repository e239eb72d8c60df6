"""Checks what an organiser asks for, and fills in the defaults."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from antehall_engine.options import bad_option, convert_options
from antehall_engine.rejection import Message, Rejected, did_you_mean, either, quote, sentences
from antehall_engine.room_options import options_view
from antehall_engine.rulesets import LATEST_RULES_VERSION
from antehall_engine.typed_names import nearest
from antehall_server.competition.tournaments.state import Rules
from antehall_server.protocol.text import parse_name
from antehall_server.protocol.tournaments import TournamentSystem
from antehall_server.rooms.options import RoomSetup, parse_setup
from antehall_server.settings import DAY, HOUR

MAX_PLAYERS = 256
MAX_ROUNDS = 20
_MAX_TABLE_SIZE = 8
_MAX_NAME_LENGTH = 80
_ROUND_SECONDS = {"classic": HOUR // 2, "versus": 2 * HOUR}
_SYSTEMS: tuple[TournamentSystem, ...] = ("swiss", "knockout")

ChoiceT = TypeVar("ChoiceT", bound=str)


class _Asked(Struct, rename="camel"):
    name: str
    mode: str
    system: str
    options: dict[str, Any] = {}
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None = None
    table_size: Annotated[int, Meta(ge=2, le=_MAX_TABLE_SIZE)] = 2
    same_seed: bool = False
    public: bool = False
    max_players: Annotated[int, Meta(ge=2, le=MAX_PLAYERS)] = MAX_PLAYERS
    no_show_seconds: Annotated[int, Meta(ge=1, le=DAY)] | None = None
    round_seconds: Annotated[int, Meta(ge=1, le=DAY)] | None = None
    break_seconds: Annotated[int, Meta(ge=0, le=DAY)] = 0


def parse_rules(given: Mapping[str, Any]) -> Rules | Rejected:
    if isinstance(asked := _parse_fields(given), Rejected):
        return asked
    if isinstance(name := parse_name(asked.name, _MAX_NAME_LENGTH), Rejected):
        return name
    if isinstance(mode := _one_of("mode", asked.mode, ("classic", "versus")), Rejected):
        return mode
    if isinstance(system := _one_of("system", asked.system, _SYSTEMS), Rejected):
        return system
    if isinstance(setup := _parse_options(mode, asked), Rejected):
        return setup
    return Rules(
        name=name,
        mode="classic" if mode == "classic" else "versus",
        options=options_view(setup.options, setup.mode_options) | {"public": False},
        rules_version=LATEST_RULES_VERSION,
        system=system,
        rounds=asked.rounds if system == "swiss" else None,
        table_size=asked.table_size,
        same_seed=asked.same_seed,
        public=asked.public or setup.options.public,
        max_players=asked.max_players,
        no_show_seconds=asked.no_show_seconds or setup.options.grace_seconds,
        round_seconds=asked.round_seconds or _ROUND_SECONDS[mode],
        break_seconds=asked.break_seconds,
    )


def _parse_fields(given: Mapping[str, Any]) -> _Asked | Rejected:
    known = _Asked.__struct_encode_fields__
    if (unknown := next((name for name in given if name not in known), None)) is not None:
        message = Message("A tournament has no setting {name}.", name=quote(unknown))
        return bad_option(sentences(message, did_you_mean(nearest(unknown, known))))
    return convert_options(given, _Asked)


def _parse_options(mode: str, asked: _Asked) -> RoomSetup | Rejected:
    options, size = asked.options, asked.table_size
    if options.get("seats") not in (None, size):
        return bad_option(Message("seats follows from tableSize. Give tableSize alone."))
    if asked.same_seed and (options.get("seed") or options.get("dealCode")):
        return bad_option(Message("sameSeed draws secret seeds, so leave out seed and dealCode."))
    return parse_setup(mode, {**options, "seats": size})


def _one_of(what: str, typed: str, known: tuple[ChoiceT, ...]) -> ChoiceT | Rejected:
    for choice in known:
        if choice == typed.strip().lower():
            return choice
    return bad_option(
        Message(
            "{what} is {known}, not {typed}.", what=what, known=either(known), typed=quote(typed)
        )
    )
