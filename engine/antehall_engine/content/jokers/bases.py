"""What jokers of several themes share."""

from typing import ClassVar

from antehall_engine.modding import (
    CardTarget,
    Joker,
    JokerStatus,
    Number,
    PlayingCard,
    Run,
    ScoringHand,
    Suit,
    number,
)


class _Stores(Joker):
    gain: ClassVar[Number]

    def _gain_if(self, condition: bool) -> Number:
        return self.counter + self.gain if condition else self.counter


class StoresChips(_Stores):
    """Its counter is the chips it gives."""

    start: ClassVar[Number] = 0
    value_text = "+{value} chips"
    value_kind = "chips"

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_chips(self.counter)


class StoresMult(_Stores):
    """Its counter is the mult it adds."""

    start: ClassVar[Number] = 0
    value_text = "+{value} Mult"
    value_kind = "mult"

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(self.counter)


class StoresFactor(_Stores):
    """Its counter is what it multiplies the mult by."""

    start: ClassVar[Number] = 1
    value_text = "x{value} Mult"
    value_kind = "factor"
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        hand.times_mult(self.counter)


class Counts(Joker):
    """It stores nothing: its `worth` follows from the run."""

    counts_cards: ClassVar[bool] = False  # By their faces, which a face-down card must not betray.

    def _worth(self, run: Run) -> Number:
        raise NotImplementedError

    def status(self, run: Run) -> JokerStatus:
        if self.counts_cards and run.notes.face_down:
            return {}
        return {"worth": number(round(self._worth(run), 9))}


class CountsChips(Counts):
    value_text = StoresChips.value_text
    value_kind = "chips"

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_chips(self._worth(hand.run))


class CountsMult(Counts):
    value_text = StoresMult.value_text
    value_kind = "mult"

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(self._worth(hand.run))


class CountsFactor(Counts):
    value_text = StoresFactor.value_text
    value_kind = "factor"
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        hand.times_mult(self._worth(hand.run))


class TargetsCard(Joker):
    """Each round it looks for the rank, the suit or both of a random card of the deck."""

    targets_rank: ClassVar[bool] = False
    targets_suit: ClassVar[bool] = False

    def pick_target(self, run: Run) -> CardTarget:
        card = run.random.choice(self.key, run.deck.ranked_cards or [PlayingCard("A", Suit.SPADES)])
        return CardTarget(
            card.rank if self.targets_rank else None, card.suit if self.targets_suit else None
        )

    def status(self, run: Run) -> JokerStatus:
        status, target = super().status(run), run.targets[self.key]
        if target.rank:
            status["rank"] = target.rank
        if target.suit:
            status["suit"] = target.suit
        return status

    def _is_target(self, run: Run, card: PlayingCard) -> bool:
        target = run.targets[self.key]
        return (
            not card.debuffed
            and (target.rank is None or card.has_rank(target.rank))
            and (target.suit is None or run.modifiers.has_suit(card, target.suit))
        )
