"""The decks that a run can start with."""

from collections.abc import Sequence

from antehall_engine.content import spectrals, tags, tarots, vouchers
from antehall_engine.modding import (
    FACES,
    RANKS,
    HeldTag,
    Mod,
    Modifiers,
    PlayingCard,
    Run,
    ScoringHand,
    StartingDeck,
    Suit,
    create_named_consumable,
    gain_tag,
    redeem_voucher,
)

mod = Mod("decks")


@mod.deck("red_deck", "Red Deck")
class RedDeck(StartingDeck):
    text = "One more discard in every round"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.discards += 1


@mod.deck("blue_deck", "Blue Deck")
class BlueDeck(StartingDeck):
    text = "One more hand to play in every round"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hands += 1


@mod.deck("yellow_deck", "Yellow Deck")
class YellowDeck(StartingDeck):
    text = "You begin with ${money} more"
    money = 10

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.starting_money += self.money


@mod.deck("green_deck", "Green Deck")
class GreenDeck(StartingDeck):
    text = (
        "After a round, each unused hand pays ${per_hand} and each unused discard ${per_discard}. "
        "You earn no interest"
    )
    per_hand = 2
    per_discard = 1

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.money_per_hand = self.per_hand
        modifiers.money_per_discard = self.per_discard
        modifiers.earns_interest = False


@mod.deck("black_deck", "Black Deck")
class BlackDeck(StartingDeck):
    text = "Room for one more joker, but one hand fewer to play in every round"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.joker_slots += 1
        modifiers.hands -= 1


@mod.deck("magic_deck", "Magic Deck")
class MagicDeck(StartingDeck):
    text = (
        "You begin with two of the tarot The Fool, and with Crystal Ball: room for one more "
        "consumable"
    )

    def on_gained(self, run: Run) -> None:
        redeem_voucher(run, vouchers.CrystalBall.key)
        create_named_consumable(run, tarots.TheFool.key)
        create_named_consumable(run, tarots.TheFool.key)


@mod.deck("nebula_deck", "Nebula Deck")
class NebulaDeck(StartingDeck):
    text = (
        "You begin with Telescope: celestial packs have the planet of your most played hand type. "
        "You have room for one consumable fewer"
    )

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.consumable_slots -= 1

    def on_gained(self, run: Run) -> None:
        redeem_voucher(run, vouchers.Telescope.key)


@mod.deck("ghost_deck", "Ghost Deck")
class GhostDeck(StartingDeck):
    text = "The shop also offers spectrals, and you begin with the spectral Hex"
    weight = 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.spectral_weight = self.weight

    def on_gained(self, run: Run) -> None:
        create_named_consumable(run, spectrals.Hex.key)


@mod.deck("abandoned_deck", "Abandoned Deck")
class AbandonedDeck(StartingDeck):
    text = "40 cards: no Jacks, Queens or Kings"

    def cards(self, run: Run) -> Sequence[PlayingCard]:
        return [card for card in super().cards(run) if card.rank not in FACES]


@mod.deck("checkered_deck", "Checkered Deck")
class CheckeredDeck(StartingDeck):
    text = "Only Spades and Hearts, with two of every card"

    def cards(self, run: Run) -> Sequence[PlayingCard]:
        return [
            PlayingCard(rank, suit) for suit in (Suit.SPADES, Suit.HEARTS) for rank in RANKS
        ] * 2


@mod.deck("zodiac_deck", "Zodiac Deck")
class ZodiacDeck(StartingDeck):
    text = (
        "You begin with Tarot Merchant, Planet Merchant and Overstock: the shop offers one more "
        "card, and more tarots and planets"
    )

    def on_gained(self, run: Run) -> None:
        for voucher in (vouchers.TarotMerchant, vouchers.PlanetMerchant, vouchers.Overstock):
            redeem_voucher(run, voucher.key)


@mod.deck("painted_deck", "Painted Deck")
class PaintedDeck(StartingDeck):
    text = "You hold {extra_cards} more cards, but have room for one joker fewer"
    extra_cards = 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hand_size += self.extra_cards
        modifiers.joker_slots -= 1


@mod.deck("anaglyph_deck", "Anaglyph Deck")
class AnaglyphDeck(StartingDeck):
    text = "Every boss you beat gives you a Double Tag, which copies the next tag you get"

    def on_boss_beaten(self, run: Run) -> None:
        gain_tag(run, HeldTag(tags.DoubleTag.key))


@mod.deck("plasma_deck", "Plasma Deck")
class PlasmaDeck(StartingDeck):
    text = (
        "A hand's chips and Mult are evened out to their average before they are multiplied. "
        "Targets are {factor} times as high"
    )
    factor = 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.target_factor *= self.factor

    def after_jokers(self, hand: ScoringHand) -> None:
        average = (hand.chips + hand.mult) // 2
        hand.set_score(average, average)


@mod.deck("erratic_deck", "Erratic Deck")
class ErraticDeck(StartingDeck):
    text = "Each card has a random rank and suit"

    def cards(self, run: Run) -> Sequence[PlayingCard]:
        return [run.random.card(self.key) for _ in super().cards(run)]
