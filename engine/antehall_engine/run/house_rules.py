"""Checks the options `bans` and `start`, and writes them with keys in place of what was typed.

A mistake raises a `BadInput` that says where it is.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.rejection import BadInput, Message, did_you_mean, quote, sentences
from antehall_engine.run import notation
from antehall_engine.run.core.definitions import Content, Definition
from antehall_engine.run.core.state import Blind
from antehall_engine.run.hooks.boss import Boss
from antehall_engine.run.hooks.items import Consumable, Pack
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Voucher
from antehall_engine.run.hooks.tag import Tag
from antehall_engine.run.notation import MAX_COUNT, WrittenConsumable, look_up
from antehall_engine.run.start import Start, StartJoker
from antehall_engine.validation import at, explain

MAX_BANS = 1000
# Of both options as compact JSON, so that they fit into one frame of 16 KiB with all the others.
MAX_BYTES = 14_000

_BLINDS = {name: blind.value for blind in Blind for name in (blind.value, f"{blind}_blind")}


def checked_bans(typed: Sequence[str], content: Content) -> tuple[str, ...]:
    what = Message("a joker, consumable, voucher, pack, tag or boss")
    with _at("bans"):
        return tuple(dict.fromkeys(look_up(name, what, _bannable(content)).key for name in typed))


def checked_start(given: Mapping[str, Any], content: Content) -> dict[str, Any]:
    with _at("start"):
        _check_names(given, Start)
        for name, shape in (("jokers", StartJoker), ("consumables", WrittenConsumable)):
            for each in listed if isinstance(listed := given.get(name), list | tuple) else ():
                _check_names(each, shape)
    start = read_start(given)
    checked = {}
    for name in Start.__struct_fields__:
        if (value := getattr(start, name)) is not None:
            with _at(f"start.{name}"):
                checked[name] = _checked_part(name, value, content)
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(checked))
    return plain


def read_start(given: Mapping[str, Any]) -> Start:
    try:
        return msgspec.convert(given, Start, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(explain(error, Start, given, "start")) from None


def check_size(bans: Sequence[str] | None, start: Mapping[str, Any] | None) -> None:
    if (size := len(msgspec.json.encode([bans, start]))) > MAX_BYTES:
        raise BadInput(
            Message(
                "bans and start may take {max_bytes} bytes of JSON together, not {size}. "
                "Leave some of it out.",
                max_bytes=f"{MAX_BYTES:,}",
                size=f"{size:,}",
            )
        )


def _checked_part(name: str, value: Any, content: Content) -> object:
    match name:
        case "blind":
            return look_up(value, Message("a blind"), _BLINDS)
        case "boss":
            return look_up(value, Message("a boss"), content.all(Boss)).key
        case "jokers":
            return [_checked_joker(each, content) for each in value]
        case "consumables":
            return [_checked_consumable(each, content) for each in value]
        case "vouchers":
            keys = (look_up(each, Message("a voucher"), content.all(Voucher)).key for each in value)
            return list(dict.fromkeys(keys))
        case "tags":
            return [look_up(each, Message("a tag"), content.all(Tag), "_tag").key for each in value]
        case "levels":
            return {notation.parse_hand_type(hand): level for hand, level in value.items()}
        case "cards":
            return [notation.write_card(notation.parse_modified_card(each)) for each in value]
    return value


def _checked_joker(written: str | StartJoker, content: Content) -> str | StartJoker:
    given = StartJoker(written) if isinstance(written, str) else written
    joker = look_up(given.id, Message("a joker"), content.all(Joker))
    checked = replace(
        given,
        id=joker.key,
        edition=notation.parse_edition(given.edition),
        value=None if given.value is None else _checked_value(joker, given.value),
        suit=notation.parse_suit(given.suit) if given.suit else None,
        rank=notation.parse_rank(given.rank) if given.rank else None,
    )
    return joker.key if checked == StartJoker(joker.key) else checked


def _checked_value(joker: Joker, value: float) -> float:
    """Only a factor may be of any size. Other values can become dollars, or cards in hand."""
    is_count = value.is_integer() and value <= MAX_COUNT
    if not (is_count or joker.multiplies):
        raise BadInput(
            Message(
                "The value of {key} is a whole number up to {max_count}.",
                key=joker.key,
                max_count=f"{MAX_COUNT:,}",
            )
        )
    return int(value) if is_count else value


def _checked_consumable(
    written: str | WrittenConsumable, content: Content
) -> str | WrittenConsumable:
    given = WrittenConsumable(written) if isinstance(written, str) else written
    key = look_up(given.id, Message("a consumable"), content.all(Consumable)).key
    edition = notation.parse_edition(given.edition)
    return WrittenConsumable(key, edition) if edition else key


def _check_names(given: object, shape: type[Struct]) -> None:
    known = shape.__struct_encode_fields__
    for name in given if isinstance(given, Mapping) else ():
        if name not in known:
            unknown = Message("There is no field {name}.", name=quote(name))
            close = get_close_matches(str(name)[:100], known, n=1)
            offered = Message("It has: {known}.", known=", ".join(known))
            raise BadInput(sentences(unknown, did_you_mean(close[0]) if close else offered))


@lru_cache(maxsize=64)
def _bannable(content: Content) -> Mapping[str, Definition]:
    """What a mod has removed is as good as banned, so naming it is no mistake."""
    kinds: tuple[type[Definition], ...] = Joker, Consumable, Voucher, Pack, Tag, Boss
    removed = {key: each for key, each in content.removed.items() if isinstance(each, kinds)}
    return {key: each for kind in kinds for key, each in content.all(kind).items()} | removed


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(at(place, error.message)) from None
