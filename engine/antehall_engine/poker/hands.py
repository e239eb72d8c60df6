"""Names the hand that some cards form, and picks the cards that form it.

Sets and straights come from the generic detector. This module adds what is poker's own: two sets
in one hand, suits, and the bendings of `HandRules`.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec import Struct

from antehall_engine.cards.card import Card
from antehall_engine.cards.combinations import CombinationDetector, CombinationType
from antehall_engine.cards.query import CardQuery
from antehall_engine.cards.ranks import ACE_HIGH, LowAceRankResolver, sort_by_rank
from antehall_engine.poker.card import RANKS, STONE, PlayingCard
from antehall_engine.poker.hand_rules import HandRules
from antehall_engine.poker.values import HandType

MAX_PLAYED = 5

_PLAIN = HandRules()
_DETECTOR = CombinationDetector(ACE_HIGH)
_CARD_OF_RANK = {rank: Card(id=rank, rank=rank) for rank in RANKS}
_FLUSH_PRECEDENCE = "SHCD"

# A set contains every smaller one.
_SET_TYPES = (HandType.PAIR, HandType.THREE_OF_A_KIND, HandType.FOUR_OF_A_KIND)
_CONTAINED_IN_SET = {
    CombinationType.PAIR: _SET_TYPES[:1],
    CombinationType.TRIPLE: _SET_TYPES[:2],
    CombinationType.FOUR_OF_A_KIND: _SET_TYPES,
    # The detector knows no set of five.
    CombinationType.UNKNOWN: (*_SET_TYPES, HandType.FIVE_OF_A_KIND),
}
_WHEN_SUITED = {
    HandType.STRAIGHT: HandType.STRAIGHT_FLUSH,
    HandType.FULL_HOUSE: HandType.FLUSH_HOUSE,
    HandType.FIVE_OF_A_KIND: HandType.FLUSH_FIVE,
}


class PokerHand(Struct, frozen=True):
    type: HandType
    contains: frozenset[HandType]  # Every type whose condition it meets.
    scoring: list[PlayingCard]  # In the order played.


class _Pattern(NamedTuple):
    type: HandType
    contains: frozenset[HandType]
    scoring_ranks: frozenset[str]
    flush_scores: bool


def classify(played: Sequence[PlayingCard], rules: HandRules = _PLAIN) -> PokerHand:
    size = rules.straight_and_flush_size
    flush = _flush(played, rules) if len(played) >= size else ()
    ranks = tuple(sorted([card.rank for card in played if card.enhancement is not STONE]))
    hand_type, contains, scoring_ranks, flush_scores = _pattern(
        ranks, bool(flush), size, rules.straights_skip_ranks
    )
    if rules.every_card_scores:
        return PokerHand(hand_type, contains, list(played))
    scoring = [
        card
        for card in played
        if card.rank in scoring_ranks
        or card.enhancement is STONE
        or (flush_scores and card in flush)
    ]
    return PokerHand(hand_type, contains, scoring)


def _flush(played: Sequence[PlayingCard], rules: HandRules) -> Sequence[PlayingCard]:
    suits = [rules.flush_suits(card) for card in played]
    letters = "".join(suits)
    for suit in _FLUSH_PRECEDENCE:
        if letters.count(suit) >= rules.straight_and_flush_size:
            return [card for card, fits in zip(played, suits, strict=True) if suit in fits]
    return ()


@cache  # There are 8,568 rank patterns of up to five cards, and few ways to read each.
def _pattern(ranks: tuple[str, ...], suited: bool, size: int, skipping: bool) -> _Pattern:
    cards = CardQuery(tuple(_CARD_OF_RANK[rank] for rank in ranks))
    contains, scoring = _sets(cards)
    if straight := _straight(set(ranks), size, skipping):
        contains.add(HandType.STRAIGHT)
        scoring = straight
    if suited:
        contains |= {HandType.FLUSH} | {_WHEN_SUITED[t] for t in _WHEN_SUITED if t in contains}
    best = next(hand_type for hand_type in reversed(HandType) if hand_type in contains)
    if best is HandType.FLUSH:
        scoring = set()
    flush_scores = best in (HandType.FLUSH, HandType.STRAIGHT_FLUSH)
    return _Pattern(best, _shared(frozenset(contains)), frozenset(scoring), flush_scores)


@cache
def _shared(contains: frozenset[HandType]) -> frozenset[HandType]:
    """One object for all the patterns that contain the same types."""
    return contains


def _sets(cards: CardQuery) -> tuple[set[HandType], set[str]]:
    """The types that equal ranks form, and those ranks; without any, the highest rank."""
    sets = [_DETECTOR.detect(group) for group in cards.group_by_rank().values() if len(group) > 1]
    contains = {HandType.HIGH_CARD}.union(*(_CONTAINED_IN_SET[found.type] for found in sets))
    if len(sets) == 2:
        contains.add(HandType.TWO_PAIR)
        if HandType.THREE_OF_A_KIND in contains:
            contains.add(HandType.FULL_HOUSE)
    return contains, {found.cards[0].id for found in sets} or {*cards.sorted_by_rank().ids()[-1:]}


def _straight(ranks: set[str], size: int, skipping: bool) -> set[str]:
    """The ranks of the longest straight of at least `size`, if there is one."""
    detector = CombinationDetector(min_straight_length=size)
    for length in range(len(ranks), size - 1, -1):
        for resolver in (ACE_HIGH, LowAceRankResolver()):
            ordered = sort_by_rank(map(_CARD_OF_RANK.__getitem__, ranks), resolver)
            gaps = [high - low for low, high in pairwise(map(resolver.resolve_rank, ordered))]
            # With the permitted gaps closed, what is left is an ordinary straight.
            places = accumulate((1 if skipping and gap == 2 else gap for gap in gaps), initial=0.0)
            line = [Card(card.id, rank=place) for card, place in zip(ordered, places, strict=True)]
            for start in range(len(line) - length + 1):
                found = detector.detect(line[start : start + length])
                if found.type is CombinationType.STRAIGHT:
                    return {card.id for card in found.cards}
    return set()
