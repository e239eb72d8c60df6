"""A run's draws from its named streams, made so that two runs on one seed get the same draws.

One player's choices must not shift what another would get: pools are never shortened, and cards
are ordered by keys that do not depend on the other cards. docs/engine.md lists the streams.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from antehall_engine.chance import Stream, fraction_at, highest_first, number_at
from antehall_engine.poker.card import RANKS, PlayingCard, Suit
from antehall_engine.run.core.owned_joker import OwnedJoker
from antehall_engine.run.core.sort_keys import by_sort_key, cards_by_sort_key

T = TypeVar("T")

_SUITS = tuple(Suit)


class RunRandom:
    def __init__(self, key: str, positions: Mapping[str, int]) -> None:
        self._key = key
        self._before = positions
        self._moved: dict[str, int] = {}  # Apart, so that a draw copies no mapping.

    @property
    def positions(self) -> Mapping[str, int]:
        return {**self._before, **self._moved} if self._moved else self._before

    def restarted(self) -> "RunRandom":
        """The same streams, each from its first number. Drawing from it moves nothing here."""
        return type(self)(self._key, {})

    def fraction(self, name: str) -> float:
        return fraction_at(self._key, name, self._advance(name))

    def percent(self, name: str, percent: float) -> bool:
        return self.fraction(name) < percent / 100

    def choice(self, name: str, options: Sequence[T]) -> T:
        stream = Stream(self._key, name, self._position(name))
        chosen = options[stream.below(len(options))]
        self._moved[name] = stream.position
        return chosen

    def weighted(self, name: str, weights: Mapping[T, float]) -> T:
        return by_weight(self.fraction(name), weights)

    def from_pool(self, name: str, pool: Sequence[T], available: Callable[[T], bool]) -> T | None:
        """Draws from the whole pool until something available comes up. None if there is none."""
        if not any(map(available, pool)):
            return None
        while not available(drawn := self.choice(name, pool)):
            pass
        return drawn

    def in_step(self, name: str, leader: str) -> float:
        """The fraction that goes with the last draw of the stream `leader`."""
        return fraction_at(self._key, name, max(0, self._position(leader) - 1))

    def card(self, name: str, ranks: Sequence[str] = RANKS) -> PlayingCard:
        index = self.choice(name, range(len(ranks) * len(_SUITS)))
        return PlayingCard(ranks[index % len(ranks)], _SUITS[index // len(ranks)])

    def shuffle(self, name: str, by_key: Mapping[bytes, T]) -> list[T]:
        """A random order. For a random pick, take the first."""
        salt = number_at(self._key, name, self._advance(name))
        return [by_key[sort_key] for sort_key in highest_first(self._key, f"order:{salt}", by_key)]

    def shuffle_cards(self, name: str, cards: Iterable[PlayingCard]) -> list[PlayingCard]:
        return self.shuffle(name, cards_by_sort_key(cards))

    def shuffle_jokers(self, name: str, jokers: Iterable[OwnedJoker]) -> list[OwnedJoker]:
        oldest_first = sorted(jokers, key=lambda joker: joker.item.serial)
        return self.shuffle(name, by_sort_key(oldest_first, lambda joker: joker.key))

    def _position(self, name: str) -> int:
        return self._moved.get(name) or self._before.get(name, 0)

    def _advance(self, name: str) -> int:
        """Takes the stream's next position."""
        position = self._moved.get(name) or self._before.get(name, 0)
        self._moved[name] = position + 1
        return position


def by_weight(fraction: float, weights: Mapping[T, float]) -> T:
    """The option whose share of [0, 1) holds `fraction`."""
    remaining = fraction * sum(weights.values())
    for option, weight in weights.items():
        remaining -= weight
        if remaining < 0:
            return option
    return [option for option, weight in weights.items() if weight][-1]  # Rounding left a rest.


def or_nothing(percents: Mapping[T, float]) -> dict[T | None, float]:
    """Weights in which what is left of 100% goes to None."""
    return dict([*percents.items(), (None, 100 - sum(percents.values()))])
