"""Gives each card or joker a sort key: its own place in the streams that order a shuffle.

A key does not depend on things of other groups, so what two players both own keeps its order.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from antehall_engine.poker.card import STONE, PlayingCard

T = TypeVar("T")


def by_sort_key(things: Iterable[T], group_of: Callable[[T], str]) -> Mapping[bytes, T]:
    """By `group:place`, where a group's things take its places in the order given."""
    places: dict[str, int] = {}
    by_key = {}
    for thing in things:
        group = group_of(thing)
        places[group] = place = places.get(group, -1) + 1
        by_key[_sort_key(group, place)] = thing
    return by_key


def cards_by_sort_key(cards: Iterable[PlayingCard]) -> Mapping[bytes, PlayingCard]:
    return by_sort_key(sorted(cards, key=_most_valuable_first), _card_group)


@lru_cache(maxsize=1024)  # So that all decks share them.
def _sort_key(group: str, place: int) -> bytes:
    return f"{group}:{place}".encode()


def _card_group(card: PlayingCard) -> str:
    return "stone" if card.enhancement is STONE else card.rank + card.suit


def _most_valuable_first(card: PlayingCard) -> tuple[str, str, str, str]:
    # A card with a trait comes before one without: "~" sorts after every key.
    return card.enhancement or "~", card.seal or "~", card.edition or "~", card.id
