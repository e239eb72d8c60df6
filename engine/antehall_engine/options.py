"""Turns a mode's name and options, as somebody gave them, into what a game is started from."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from antehall_engine.installed import in_load_order, installed
from antehall_engine.modes.base import AnyMode
from antehall_engine.rejection import Message, Reason, Rejected, did_you_mean, quote, sentences
from antehall_engine.rulesets import (
    LATEST_RULES_VERSION,
    Ruleset,
    UnknownRuleset,
    load_ruleset,
    ruleset_name,
)
from antehall_engine.typed_names import as_key
from antehall_engine.validation import at, explain

StructT = TypeVar("StructT", bound=Struct)

MAX_MODS = 32
_MAX_NAME_LENGTH = 100


class ParsedOptions(NamedTuple):
    mode: AnyMode  # Bound to the ruleset of the rules version and the mods.
    options: Struct  # Of the mode's `options_type`.


def parse_options(
    mode_name: str,
    given: Mapping[str, Any],
    rules_version: int = LATEST_RULES_VERSION,
    *,
    others: Collection[str] = (),
) -> ParsedOptions | Rejected:
    """`given` has the protocol's names. `others` are those of them that the caller reads itself."""
    modes = load_ruleset(ruleset_name(rules_version)).modes
    mode = modes.get(mode_name.strip().lower())
    if mode is None:
        return _bad(
            Message(
                "There is no mode {mode_name}. Use one of: {known}.",
                mode_name=quote(mode_name),
                known=", ".join(modes),
            )
        )
    known = (*mode.options_type.__struct_encode_fields__, *others)
    for name in given:
        if name not in known:
            unknown = Message("{mode} has no option {name}.", mode=mode.name, name=quote(name))
            offered = Message("It has: {known}.", known=", ".join(known))
            return _bad(sentences(unknown, _suggest(name, known), offered))
    ruleset = ruleset_with_mods(given.get("mods"), rules_version)
    if isinstance(ruleset, Rejected):
        return ruleset
    mode = ruleset.modes[mode.name]
    options = convert_options({**given, "mods": None}, mode.options_type)
    return options if isinstance(options, Rejected) else ParsedOptions(mode, options)


def has_house_rules(options: Mapping[str, Any]) -> bool:
    """Whether bans, a start, a challenge or mods make it another game than the usual one.

    It takes the `options` of a view or a replay. `endless` does not count, since it changes
    nothing until the game is won, and then not its result.
    """
    return any(options.get(name) for name in ("bans", "start", "challenge", "mods"))


def ruleset_with_mods(
    typed: object, rules_version: int = LATEST_RULES_VERSION
) -> Ruleset | Rejected:
    """For the value of the option `mods`, with each mod at the version that is installed."""
    if typed is None:
        return load_ruleset(ruleset_name(rules_version))
    if not (isinstance(typed, list | tuple) and all(isinstance(name, str) for name in typed)):
        return bad_option(
            Message('mods is a list of names, such as ["rivals"], not {typed}.', typed=quote(typed))
        )
    if len(typed) > MAX_MODS:
        return bad_option(
            Message(
                "A game has at most {max_mods} mods, not {count}.",
                max_mods=MAX_MODS,
                count=len(typed),
            )
        )
    names = []
    for each in typed:
        if isinstance(name := _find_mod(each), Rejected):
            return name
        names.append(name)
    mods = in_load_order(names, installed().mods)
    try:
        return load_ruleset(ruleset_name(rules_version, {mod.name: mod.version for mod in mods}))
    except UnknownRuleset as error:
        return bad_option(error.message)


def convert_options(given: Mapping[str, Any], options_type: type[StructT]) -> StructT | Rejected:
    """A null stands for the default, and names that the type does not have are passed over."""
    chosen = {name: _whole(value) for name, value in given.items() if value is not None}
    try:
        return msgspec.convert(chosen, options_type)
    except msgspec.ValidationError as error:
        return bad_option(explain(error, options_type, chosen))


def bad_option(cause: Message) -> Rejected:
    return _bad(sentences(Message("Bad option."), cause))


def check_seats(mode: AnyMode, seats: int, option: str = "seats") -> Rejected | None:
    if seats in (allowed := mode.seat_range):
        return None
    span = (
        Message("{least} to {most}", least=allowed[0], most=allowed[-1])
        if len(allowed) > 1
        else allowed[0]
    )
    return bad_option(
        at(
            option,
            Message(
                "{mode} has {span}, not {seats}.", mode=mode.name, span=span, seats=quote(seats)
            ),
        )
    )


def _find_mod(typed: str) -> str | Rejected:
    found, key = installed(), as_key(typed[:_MAX_NAME_LENGTH])
    if name := next((name for name in found.mods if as_key(name) == key), None):
        return name
    if any(as_key(broken.name) == key for broken in found.broken):
        # Its error may hold paths of the server, so it is for the operator alone.
        return _bad(
            Message(
                "The mod {typed} failed to load. Run antehall mods to see why.", typed=quote(typed)
            )
        )
    offered = (
        Message("Use one of: {known}.", known=", ".join(found.mods))
        if found.mods
        else Message("None is installed.")
    )
    unknown = Message("There is no mod {typed}.", typed=quote(typed))
    return _bad(sentences(unknown, _suggest(key, found.mods), offered))


def _suggest(typed: str, known: Collection[str]) -> Message | None:
    nearest = get_close_matches(typed[:_MAX_NAME_LENGTH], known, n=1)
    return did_you_mean(nearest[0]) if nearest else None


def _whole(value: object) -> object:
    """Many languages write 1e9 or 5.0 for a whole number."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        return int(value)
    return value


def _bad(message: Message) -> Rejected:
    return Rejected(Reason.BAD_OPTION, message)
