"""Jokers that score from the hand as a whole."""

from typing import ClassVar

from antehall_engine.modding import HandType, Joker, Mod, Modifiers, Rarity, ScoringHand, Suit

mod = Mod("hand_scorers")


class _MultForHand(Joker):
    text = "+{mult} Mult if the hand you play contains {hand_type}"
    hand_type: ClassVar[HandType]
    mult: ClassVar[int]

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.has(self.hand_type):
            hand.add_mult(self.mult)


class _ChipsForHand(Joker):
    text = "+{chips} chips if the hand you play contains {hand_type}"
    hand_type: ClassVar[HandType]
    chips: ClassVar[int]

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.has(self.hand_type):
            hand.add_chips(self.chips)


class _FactorForHand(Joker):
    text = "x{factor} Mult if the hand you play contains {hand_type}"
    hand_type: ClassVar[HandType]
    factor: ClassVar[int]
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.has(self.hand_type):
            hand.times_mult(self.factor)


@mod.joker("joker", "Joker", Rarity.COMMON, cost=2)
class PlainJoker(Joker):
    text = "+{mult} Mult on every hand"
    mult = 4
    is_fallback = True

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(self.mult)


@mod.joker("jolly_joker", "Jolly Joker", Rarity.COMMON, cost=3)
class JollyJoker(_MultForHand):
    hand_type = HandType.PAIR
    mult = 8


@mod.joker("zany_joker", "Zany Joker", Rarity.COMMON, cost=4)
class ZanyJoker(_MultForHand):
    hand_type = HandType.THREE_OF_A_KIND
    mult = 12


@mod.joker("mad_joker", "Mad Joker", Rarity.COMMON, cost=4)
class MadJoker(_MultForHand):
    hand_type = HandType.TWO_PAIR
    mult = 10


@mod.joker("crazy_joker", "Crazy Joker", Rarity.COMMON, cost=4)
class CrazyJoker(_MultForHand):
    hand_type = HandType.STRAIGHT
    mult = 12


@mod.joker("droll_joker", "Droll Joker", Rarity.COMMON, cost=4)
class DrollJoker(_MultForHand):
    hand_type = HandType.FLUSH
    mult = 10


@mod.joker("sly_joker", "Sly Joker", Rarity.COMMON, cost=3)
class SlyJoker(_ChipsForHand):
    hand_type = HandType.PAIR
    chips = 50


@mod.joker("wily_joker", "Wily Joker", Rarity.COMMON, cost=4)
class WilyJoker(_ChipsForHand):
    hand_type = HandType.THREE_OF_A_KIND
    chips = 100


@mod.joker("clever_joker", "Clever Joker", Rarity.COMMON, cost=4)
class CleverJoker(_ChipsForHand):
    hand_type = HandType.TWO_PAIR
    chips = 80


@mod.joker("devious_joker", "Devious Joker", Rarity.COMMON, cost=4)
class DeviousJoker(_ChipsForHand):
    hand_type = HandType.STRAIGHT
    chips = 100


@mod.joker("crafty_joker", "Crafty Joker", Rarity.COMMON, cost=4)
class CraftyJoker(_ChipsForHand):
    hand_type = HandType.FLUSH
    chips = 80


@mod.joker("the_duo", "The Duo", Rarity.RARE, cost=8)
class TheDuo(_FactorForHand):
    hand_type = HandType.PAIR
    factor = 2


@mod.joker("the_trio", "The Trio", Rarity.RARE, cost=8)
class TheTrio(_FactorForHand):
    hand_type = HandType.THREE_OF_A_KIND
    factor = 3


@mod.joker("the_family", "The Family", Rarity.RARE, cost=8)
class TheFamily(_FactorForHand):
    hand_type = HandType.FOUR_OF_A_KIND
    factor = 4


@mod.joker("the_order", "The Order", Rarity.RARE, cost=8)
class TheOrder(_FactorForHand):
    hand_type = HandType.STRAIGHT
    factor = 3


@mod.joker("the_tribe", "The Tribe", Rarity.RARE, cost=8)
class TheTribe(_FactorForHand):
    hand_type = HandType.FLUSH
    factor = 2


@mod.joker("half_joker", "Half Joker", Rarity.COMMON, cost=5)
class HalfJoker(Joker):
    text = "+{mult} Mult when you play at most {cards} cards"
    mult = 20
    cards = 3

    def on_hand(self, hand: ScoringHand) -> None:
        if len(hand.played) <= self.cards:
            hand.add_mult(self.mult)


@mod.joker("misprint", "Misprint", Rarity.COMMON, cost=4)
class Misprint(Joker):
    text = "Adds a random amount from 0 to {most} to each hand's Mult"
    most = 23

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(hand.run.random.choice(self.key, range(self.most + 1)))


@mod.joker("stuntman", "Stuntman", Rarity.RARE, cost=7)
class Stuntman(Joker):
    text = "+{chips} chips, but you hold {cards} cards fewer"
    chips = 250
    cards = 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hand_size -= self.cards

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_chips(self.chips)


@mod.joker("blackboard", "Blackboard", Rarity.UNCOMMON, cost=6)
class Blackboard(Joker):
    text = "x{factor} Mult if all the cards that stay in your hand are Spades or Clubs"
    factor = 3
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        suits = map(hand.modifiers.flush_suits, hand.held)
        if all(Suit.SPADES in fits or Suit.CLUBS in fits for fits in suits):
            hand.times_mult(self.factor)


@mod.joker("flower_pot", "Flower Pot", Rarity.UNCOMMON, cost=6)
class FlowerPot(Joker):
    text = "x{factor} Mult if the scoring cards include all four suits"
    factor = 3
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        missing = [Suit.HEARTS, Suit.DIAMONDS, Suit.SPADES, Suit.CLUBS]
        for card in hand.scoring:
            fits = [suit for suit in missing if suit in hand.modifiers.flush_suits(card)]
            if fits and not card.is_wild:
                missing.remove(fits[0])
        if len(missing) <= _wild_cards(hand):
            hand.times_mult(self.factor)


@mod.joker("seeing_double", "Seeing Double", Rarity.UNCOMMON, cost=6)
class SeeingDouble(Joker):
    short_name = "Double"
    text = "x{factor} Mult if the scoring cards include a Club and a card of another suit"
    factor = 2
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        plain = [card for card in hand.scoring if not card.is_wild]
        shown = {suit for suit in Suit for card in plain if hand.modifiers.has_suit(card, suit)}
        missing = (Suit.CLUBS not in shown) + (shown <= {Suit.CLUBS})
        if missing <= _wild_cards(hand):
            hand.times_mult(self.factor)


@mod.joker("space_joker", "Space Joker", Rarity.UNCOMMON, cost=5)
class SpaceJoker(Joker):
    text = "1 chance in {odds} that the played hand type gains a level before it scores"
    odds = 4

    def before_hand(self, hand: ScoringHand) -> None:
        if hand.run.one_in(self.odds, self.key):
            hand.level_up(1)


def _wild_cards(hand: ScoringHand) -> int:
    return sum(card.is_wild and not card.debuffed for card in hand.scoring)
