"""Reads cards, jokers and keys as people write them, for `antehall score` and for house rules.

What cannot be read raises a `BadInput` that names the nearest valid word.
"""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from antehall_engine.poker.card import RANKS, Edition, Enhancement, PlayingCard, Seal, Suit
from antehall_engine.poker.deck import parse_card
from antehall_engine.poker.values import LARGEST, HandType, number
from antehall_engine.rejection import BadInput, Message, did_you_mean, quote, sentences
from antehall_engine.run.core.state import CardTarget
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.run.economy.prices import sell_value
from antehall_engine.run.hooks.items import Consumable
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.typed_names import as_key, nearest

T = TypeVar("T")

MAX_COUNT = 10**9
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Level = Annotated[int, Meta(ge=1, le=MAX_COUNT)]

_MAX_NAME_LENGTH = 100
_HAND_TYPES = {hand.value: hand for hand in HandType}
_EDITIONS = {edition.value: edition for edition in Edition}
_SUITS = {name: suit for suit in Suit for name in map(str.lower, (suit, suit.name, suit.name[:-1]))}
_RANKS = {rank.lower(): rank for rank in RANKS} | {"t": "10"}
# A modifier's name, and the field of the card that it sets. A bare `gold` is the enhancement.
_MODIFIERS: dict[str, tuple[str, Seal | Enhancement | Edition]] = {
    name: (attribute, trait)
    for attribute, traits in (("seal", Seal), ("enhancement", Enhancement), ("edition", Edition))
    for trait in traits
    for name in (trait.name.lower(), trait.value)
    if trait is not Edition.NEGATIVE
}
_KINDS_OF_TRAIT = {
    "seal": Message("seal"),
    "enhancement": Message("enhancement"),
    "edition": Message("edition"),
}
_SHORTEST_NAMES = {
    trait: name
    for name, (_, trait) in sorted(_MODIFIERS.items(), key=lambda pair: len(pair[0]), reverse=True)
}


class WrittenJoker(Struct, frozen=True, rename="camel", omit_defaults=True):
    id: str
    edition: str | None = None
    value: Annotated[float, Meta(ge=0, le=LARGEST)] | None = None
    suit: str | None = None
    rank: str | int | None = None
    hands_since: Count = 0
    sell: Count | None = None


class WrittenConsumable(Struct, frozen=True, omit_defaults=True):
    id: str
    edition: str | None = None


def look_up(typed: str, what: Message, known: Mapping[str, T], suffix: str = "") -> T:
    """By key or by name, in any letter case, and with or without "the" and the suffix."""
    if typed in known:
        return known[typed]
    short = typed[:_MAX_NAME_LENGTH]
    key = as_key(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", short))
    for spelling in (as_key(short), key, f"the_{key}", key + suffix):
        if spelling in known:
            return known[spelling]
    name = short.strip().casefold()
    for each in known.values():
        if name and getattr(each, "name", "").casefold() == name:
            return each
    hint = did_you_mean(nearest(key, known)) if key and known else None
    raise BadInput(
        sentences(Message("{typed} is not {what}.", typed=quote(typed), what=what), hint)
    )


def parse_modified_card(text: str) -> PlayingCard:
    """A card such as `KS:glass:red`."""
    code, *names = text.split(":")
    traits: dict[str, str] = {}
    for name in names:
        attribute, trait = look_up(name, Message("a card modifier"), _MODIFIERS)
        if traits.setdefault(attribute, trait) is not trait:
            kind = _KINDS_OF_TRAIT[attribute]
            raise BadInput(
                Message(
                    "{text} has more than one {kind}. Keep one of them.",
                    text=quote(text),
                    kind=kind,
                )
            )
    return replace(parse_card(code), **traits)


def write_card(card: PlayingCard) -> str:
    traits = card.enhancement, card.edition, card.seal
    return ":".join([card.code, *(_SHORTEST_NAMES[trait] for trait in traits if trait)])


def parse_edition(name: str | None) -> Edition | None:
    return look_up(name, Message("an edition"), _EDITIONS) if name else None


def parse_hand_type(name: str) -> HandType:
    return look_up(name, Message("a hand type"), _HAND_TYPES)


def parse_rank(rank: str | int) -> str:
    return look_up(str(rank), Message("a rank"), _RANKS)


def parse_suit(name: str) -> Suit:
    return look_up(name, Message("a suit"), _SUITS)


def add_joker(run: Run, given: WrittenJoker, **stickers: Any) -> None:
    """Call it once the jokers' targets have been picked."""
    joker = look_up(given.id, Message("a joker"), run.content.all(Joker))
    item = pools.new_joker(run, joker.key, edition=parse_edition(given.edition), **stickers)
    item = replace(item, ticks=item.ticks - given.hands_since)
    if given.sell is not None:
        item = replace(item, sell_bonus=given.sell - sell_value(run, item))
    if given.value is not None:
        item = replace(item, counter=number(given.value))
        joker.assume_value(run, item.counter)
    if wanted := run.targets.get(joker.key):
        rank = wanted.rank and parse_rank(given.rank or wanted.rank)
        suit = wanted.suit and parse_suit(given.suit or wanted.suit)
        run.targets = {**run.targets, joker.key: CardTarget(rank, suit)}
    pools.gain_item(run, item)


def add_consumable(run: Run, given: WrittenConsumable) -> None:
    consumable = look_up(given.id, Message("a consumable"), run.content.all(Consumable))
    edition = parse_edition(given.edition)
    pools.gain_item(run, run.new_item(consumable.category, consumable.key, edition=edition))
