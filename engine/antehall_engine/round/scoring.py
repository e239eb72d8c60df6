"""Scores a played hand: (the type's chips + the scoring cards' chips) x the type's mult.

Every mode counts through `Tally`. A run's `Play` extends each of its stages with effects.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from antehall_engine.poker.card import STONE, PlayingCard
from antehall_engine.poker.deck import parse_card
from antehall_engine.poker.hands import MAX_PLAYED, PokerHand, classify
from antehall_engine.poker.values import LARGEST, RANK_CHIPS, HandType, Number, hand_value, number


class HandScore(Struct, frozen=True):
    hand_type: HandType
    base_score: Number  # All chips, the cards' included.
    multiplier: Number
    score: Number
    valid_cards: tuple[str, ...]


class Tally:
    """The running chips and mult of one hand."""

    def __init__(self, hand: PokerHand) -> None:
        self.type = hand.type
        self.scoring = hand.scoring
        self.chips = self.mult = 0.0

    def count(self) -> None:
        self._count_base()
        for place in range(len(self.scoring)):
            self._count_card(place)

    def result(self) -> HandScore:
        score = number(min(self.chips * self.mult, LARGEST) // 1)
        valid_cards = tuple([card.id for card in self.scoring])
        return HandScore(self.type, number(self.chips), number(self.mult), score, valid_cards)

    def add_chips(self, chips: Number) -> None:
        self.chips += chips

    def _level(self) -> int:
        return 1

    def _count_base(self) -> None:
        chips, mult = hand_value(self.type, self._level())
        self.chips, self.mult = float(chips), float(mult)

    def _count_card(self, place: int) -> None:
        card = self.scoring[place]
        rank_chips = 0 if card.enhancement is STONE else RANK_CHIPS[card.rank]
        self.add_chips(rank_chips + card.extra_chips)


def score_hand(played: Sequence[PlayingCard]) -> HandScore:
    tally = Tally(classify(played))
    tally.count()
    return tally.result()


def calculate_hand_score(cards: Iterable[str]) -> HandScore:
    """Scores one to five cards, given by their codes, with no jokers and at level 1."""
    if isinstance(cards, str):
        raise ValueError('Give the cards as a list, as in ["KH", "KS"], not as one string.')
    played = [parse_card(code) for code in cards]
    if not 1 <= len(played) <= MAX_PLAYED:
        raise ValueError(f"A hand has 1 to {MAX_PLAYED} cards, not {len(played)}.")
    return score_hand(played)
