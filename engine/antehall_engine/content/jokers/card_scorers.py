"""Jokers that score from single cards, played or held."""

from collections.abc import Sequence
from typing import ClassVar

from antehall_engine.content.jokers.bases import TargetsCard
from antehall_engine.modding import (
    RANK_CHIPS,
    CardTarget,
    Joker,
    Mod,
    PlayingCard,
    Rarity,
    Run,
    ScoringHand,
    Suit,
)

mod = Mod("card_scorers")


class _SuitMult(Joker):
    text = "+{mult} Mult for each scoring card of {suit}"
    suit: ClassVar[Suit]
    mult = 3

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if hand.modifiers.has_suit(card, self.suit):
            hand.add_mult(self.mult)


class _RankBonus(Joker):
    ranks: ClassVar[Sequence[str]]
    chips = 0
    mult = 0

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if card.has_rank(*self.ranks):
            hand.add_chips(self.chips)
            hand.add_mult(self.mult)


@mod.joker("greedy_joker", "Greedy Joker", Rarity.COMMON, cost=5)
class GreedyJoker(_SuitMult):
    suit = Suit.DIAMONDS


@mod.joker("lusty_joker", "Lusty Joker", Rarity.COMMON, cost=5)
class LustyJoker(_SuitMult):
    suit = Suit.HEARTS


@mod.joker("wrathful_joker", "Wrathful Joker", Rarity.COMMON, cost=5)
class WrathfulJoker(_SuitMult):
    suit = Suit.SPADES


@mod.joker("gluttonous_joker", "Gluttonous Joker", Rarity.COMMON, cost=5)
class GluttonousJoker(_SuitMult):
    suit = Suit.CLUBS


@mod.joker("onyx_agate", "Onyx Agate", Rarity.UNCOMMON, cost=7)
class OnyxAgate(_SuitMult):
    short_name = "Onyx"
    suit = Suit.CLUBS
    mult = 7


@mod.joker("arrowhead", "Arrowhead", Rarity.UNCOMMON, cost=7)
class Arrowhead(Joker):
    text = "+{chips} chips for each scoring Spade"
    chips = 50

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if hand.modifiers.has_suit(card, Suit.SPADES):
            hand.add_chips(self.chips)


@mod.joker("bloodstone", "Bloodstone", Rarity.UNCOMMON, cost=7)
class Bloodstone(Joker):
    text = "Each scoring Heart has 1 chance in {odds} of giving x{factor} Mult"
    odds = 2
    factor = 1.5

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if hand.modifiers.has_suit(card, Suit.HEARTS) and hand.run.one_in(self.odds, self.key):
            hand.times_mult(self.factor)


@mod.joker("fibonacci", "Fibonacci", Rarity.UNCOMMON, cost=8)
class Fibonacci(_RankBonus):
    text = "+{mult} Mult for each scoring Ace, 2, 3, 5 or 8"
    ranks = ("A", "2", "3", "5", "8")
    mult = 8


@mod.joker("even_steven", "Even Steven", Rarity.COMMON, cost=4)
class EvenSteven(_RankBonus):
    short_name = "Even"
    text = "+{mult} Mult for each scoring 2, 4, 6, 8 or 10"
    ranks = ("2", "4", "6", "8", "10")
    mult = 4


@mod.joker("odd_todd", "Odd Todd", Rarity.COMMON, cost=4)
class OddTodd(_RankBonus):
    short_name = "Odd"
    text = "+{chips} chips for each scoring Ace, 3, 5, 7 or 9"
    ranks = ("A", "3", "5", "7", "9")
    chips = 31


@mod.joker("scholar", "Scholar", Rarity.COMMON, cost=4)
class Scholar(_RankBonus):
    text = "+{chips} chips and +{mult} Mult for each scoring Ace"
    ranks = ("A",)
    chips = 20
    mult = 4


@mod.joker("walkie_talkie", "Walkie Talkie", Rarity.COMMON, cost=4)
class WalkieTalkie(_RankBonus):
    short_name = "Walkie"
    text = "+{chips} chips and +{mult} Mult for each scoring 4 or 10"
    ranks = ("4", "10")
    chips = 10
    mult = 4


@mod.joker("scary_face", "Scary Face", Rarity.COMMON, cost=4)
class ScaryFace(Joker):
    short_name = "Scary"
    text = "+{chips} chips for each scoring face card"
    chips = 30

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if hand.modifiers.is_face(card):
            hand.add_chips(self.chips)


@mod.joker("smiley_face", "Smiley Face", Rarity.COMMON, cost=4)
class SmileyFace(Joker):
    short_name = "Smiley"
    text = "+{mult} Mult for each scoring face card"
    mult = 5

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if hand.modifiers.is_face(card):
            hand.add_mult(self.mult)


@mod.joker("photograph", "Photograph", Rarity.COMMON, cost=5)
class Photograph(Joker):
    short_name = "Photo"
    text = "The first scoring face card gives x{factor} Mult each time it scores"
    factor = 2

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if card is next(filter(hand.modifiers.is_face, hand.scoring), None):
            hand.times_mult(self.factor)


@mod.joker("triboulet", "Triboulet", Rarity.LEGENDARY, cost=20)
class Triboulet(Joker):
    text = "x{factor} Mult for each scoring King or Queen"
    factor = 2

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if card.has_rank("K", "Q"):
            hand.times_mult(self.factor)


@mod.joker("the_idol", "The Idol", Rarity.UNCOMMON, cost=6)
class TheIdol(TargetsCard):
    text = (
        "x{factor} Mult for each scoring card of the rank and suit shown, which change every round"
    )
    factor = 2
    targets_rank = True
    targets_suit = True

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if self._is_target(hand.run, card):
            hand.times_mult(self.factor)


@mod.joker("ancient_joker", "Ancient Joker", Rarity.RARE, cost=8)
class AncientJoker(TargetsCard):
    text = "x{factor} Mult for each scoring card of the suit shown, which changes every round"
    factor = 1.5

    def pick_target(self, run: Run) -> CardTarget:
        last = run.targets.get(self.key, CardTarget()).suit
        return CardTarget(
            suit=run.random.choice(self.key, [suit for suit in Suit if suit is not last])
        )

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if self._is_target(hand.run, card):
            hand.times_mult(self.factor)


@mod.joker("hiker", "Hiker", Rarity.UNCOMMON, cost=5)
class Hiker(Joker):
    text = "Each time a card scores, it gains +{chips} chips for the rest of the run"
    chips = 5

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        hand.change_card(card, extra_chips=card.extra_chips + self.chips)


@mod.joker("baron", "Baron", Rarity.RARE, cost=8)
class Baron(Joker):
    text = "x{factor} Mult for each King that stays in your hand when you play"
    factor = 1.5

    def on_held(self, hand: ScoringHand, card: PlayingCard) -> None:
        if card.has_rank("K"):
            hand.times_mult(self.factor)


@mod.joker("shoot_the_moon", "Shoot the Moon", Rarity.COMMON, cost=5)
class ShootTheMoon(Joker):
    short_name = "Moonshot"
    text = "+{mult} Mult for each Queen that stays in your hand when you play"
    mult = 13

    def on_held(self, hand: ScoringHand, card: PlayingCard) -> None:
        if card.has_rank("Q"):
            hand.add_mult(self.mult)


@mod.joker("raised_fist", "Raised Fist", Rarity.COMMON, cost=5)
class RaisedFist(Joker):
    short_name = "Fist"
    text = (
        "The lowest card that stays in your hand adds {times} times its rank to Mult. A face card "
        "counts as 10, and an Ace as 11"
    )
    times = 2

    def on_held(self, hand: ScoringHand, card: PlayingCard) -> None:
        if card is hand.lowest_held:
            hand.add_mult(self.times * RANK_CHIPS[card.rank])
