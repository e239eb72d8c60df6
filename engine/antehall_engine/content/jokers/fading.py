"""Jokers that wear out, or are spent in one go."""

from antehall_engine.content.jokers.bases import StoresChips, StoresFactor, StoresMult
from antehall_engine.content.tags import DoubleTag
from antehall_engine.modding import (
    Discard,
    Growth,
    HeldTag,
    Joker,
    Kind,
    Mod,
    Modifiers,
    Number,
    PlayingCard,
    Rarity,
    RoundEnd,
    Run,
    ScoringHand,
    disable_boss,
    duplicate_joker,
    gain_tag,
)

mod = Mod("fading")


class _Fading(Joker):
    can_be_eternal = False

    def _fade(self, run: Run, loss: Number, gone_at: int = 0) -> Growth:
        left = round(self.counter - loss, 9)
        if left <= gone_at:
            run.destroy_joker(self)
        return left


@mod.joker("ice_cream", "Ice Cream", Rarity.COMMON, cost=5)
class IceCream(StoresChips, _Fading):
    text = "+{start} chips at first, and {loss} fewer after each hand"
    start = 100
    loss = 5

    def grow_after_hand(self, hand: ScoringHand) -> Growth:
        return self._fade(hand.run, self.loss)


@mod.joker("popcorn", "Popcorn", Rarity.COMMON, cost=5)
class Popcorn(StoresMult, _Fading):
    text = "+{start} Mult at first, and {loss} less after each round"
    start = 20
    loss = 4

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self._fade(end.run, self.loss)


@mod.joker("ramen", "Ramen", Rarity.UNCOMMON, cost=6)
class Ramen(StoresFactor, _Fading):
    text = "x{start} Mult at first, and x{loss} less for each card you discard"
    start = 2
    loss = 0.01

    def grow_on_card_discarded(self, discard: Discard, card: PlayingCard) -> Growth:
        return self._fade(discard.run, self.loss, gone_at=1)


@mod.joker("seltzer", "Seltzer", Rarity.UNCOMMON, cost=6)
class Seltzer(_Fading):
    text = "Every scoring card scores one more time. Used up after {start} hands"
    value_text = "Hands left: {value}"
    start = 10

    def retriggers(self, hand: ScoringHand, card: PlayingCard) -> int:
        return 1

    def grow_after_hand(self, hand: ScoringHand) -> Growth:
        return self._fade(hand.run, 1)


@mod.joker("turtle_bean", "Turtle Bean", Rarity.UNCOMMON, cost=6)
class TurtleBean(_Fading):
    short_name = "Bean"
    text = "You hold {start} more cards at first, and one fewer after each round"
    value_text = "Extra cards: {value}"
    start = 5
    copyable = False

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hand_size += int(self.counter)

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self._fade(end.run, 1)


@mod.joker("gros_michel", "Gros Michel", Rarity.COMMON, cost=5)
class GrosMichel(_Fading):
    text = "+{mult} Mult. After each round, 1 chance in {odds} that it is destroyed"
    mult = 15
    odds = 6

    def in_pool(self, run: Run) -> bool:
        return self.key not in run.extinct

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(self.mult)

    def on_round_end(self, end: RoundEnd) -> None:
        if end.run.one_in(self.odds, self.key):
            end.run.destroy_joker(self)
            end.run.extinct = (*end.run.extinct, self.key)


@mod.joker("cavendish", "Cavendish", Rarity.COMMON, cost=4)
class Cavendish(_Fading):
    text = "x{factor} Mult. After each round, 1 chance in {odds} that it is destroyed"
    factor = 3
    odds = 1000
    multiplies = True

    def in_pool(self, run: Run) -> bool:
        return GrosMichel.key in run.extinct

    def on_hand(self, hand: ScoringHand) -> None:
        hand.times_mult(self.factor)

    def on_round_end(self, end: RoundEnd) -> None:
        if end.run.one_in(self.odds, self.key):
            end.run.destroy_joker(self)


@mod.joker("mr_bones", "Mr. Bones", Rarity.UNCOMMON, cost=5)
class MrBones(_Fading):
    text = (
        "If you miss a target but reach {percent}% of it, you pass anyway and this joker is "
        "destroyed"
    )
    percent = 25
    copyable = False

    def on_round_end(self, end: RoundEnd) -> None:
        round = end.run.round
        if not end.survived and round.total_score >= round.target_score * (self.percent / 100):
            end.survived = True
            end.run.destroy_joker(self)


@mod.joker("luchador", "Luchador", Rarity.UNCOMMON, cost=5)
class Luchador(_Fading):
    text = "Sell it during a boss round to turn off the boss's rule"

    def on_sold(self, run: Run) -> None:
        disable_boss(run)


@mod.joker("diet_cola", "Diet Cola", Rarity.UNCOMMON, cost=6)
class DietCola(_Fading):
    text = "Sell it to get a Double Tag, which copies the next tag you get"

    def on_sold(self, run: Run) -> None:
        gain_tag(run, HeldTag(DoubleTag.key))


@mod.joker("invisible_joker", "Invisible Joker", Rarity.RARE, cost=8)
class InvisibleJoker(_Fading):
    text = (
        "Keep it for {rounds} rounds, then sell it to get a copy of one of your other jokers at "
        "random"
    )
    value_text = "Rounds kept: {value}"
    start = 0
    rounds = 2
    copyable = False

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self.counter + 1

    def on_sold(self, run: Run) -> None:
        if self.counter >= self.rounds and run.row and run.room_for(Kind.JOKER):
            chosen = run.random.shuffle_jokers(self.key, run.row)[0]
            duplicate_joker(run, chosen, with_counter=chosen.key != self.key)
