"""Enhancements, editions and seals."""

from antehall_engine.modding import (
    Kind,
    Mod,
    Run,
    ScoringHand,
    Trait,
    create_consumables,
    create_named_consumable,
    planet_of,
)

mod = Mod("traits")


@mod.trait("bonus_card", "Bonus Card")
class BonusCard(Trait):
    text = "+{chips} chips when it scores"
    chips = 30

    def on_scored(self, hand: ScoringHand) -> None:
        hand.add_chips(self.chips)


@mod.trait("mult_card", "Mult Card")
class MultCard(Trait):
    text = "+{mult} Mult when it scores"
    mult = 4

    def on_scored(self, hand: ScoringHand) -> None:
        hand.add_mult(self.mult)


# What Wild and Stone do to a card's rank and suit is in `poker`.


@mod.trait("wild_card", "Wild Card")
class WildCard(Trait):
    text = "Counts as every suit"


@mod.trait("stone_card", "Stone Card")
class StoneCard(Trait):
    text = "Has no rank or suit, always scores, and is worth {chips} chips"
    chips = 50
    hides_rank = True

    def on_scored(self, hand: ScoringHand) -> None:
        hand.add_chips(self.chips)


@mod.trait("glass_card", "Glass Card")
class GlassCard(Trait):
    text = "x{factor} Mult when it scores, then 1 chance in {odds} that it is destroyed"
    factor = 2
    odds = 4

    def on_scored(self, hand: ScoringHand) -> None:
        hand.times_mult(self.factor)

    def breaks(self, run: Run) -> bool:
        return run.one_in(self.odds, self.key)


@mod.trait("steel_card", "Steel Card")
class SteelCard(Trait):
    text = "x{factor} Mult if it stays in your hand when you play"
    factor = 1.5

    def on_held(self, hand: ScoringHand) -> None:
        hand.times_mult(self.factor)


@mod.trait("gold_card", "Gold Card")
class GoldCard(Trait):
    text = "Pays ${money} if it is in your hand as the round ends"
    money = 3

    def on_held_at_round_end(self, run: Run) -> None:
        run.money += self.money


@mod.trait("lucky_card", "Lucky Card")
class LuckyCard(Trait):
    text = (
        "When it scores: 1 chance in {mult_odds} of +{mult} Mult, and 1 in {money_odds} of ${money}"
    )
    mult = 20
    mult_odds = 5
    money = 20
    money_odds = 15

    def on_scored(self, hand: ScoringHand) -> None:
        if hand.run.one_in(self.mult_odds, f"{self.key}:mult"):
            hand.add_mult(self.mult)
            hand.got_lucky = True
        if hand.run.one_in(self.money_odds, f"{self.key}:money"):
            hand.earn(self.money)
            hand.got_lucky = True


@mod.trait("foil", "Foil")
class Foil(Trait):
    text = "+{chips} chips"
    chips = 50
    surcharge = 2

    def on_scored(self, hand: ScoringHand) -> None:
        hand.add_chips(self.chips)


@mod.trait("holographic", "Holographic")
class Holographic(Trait):
    text = "+{mult} Mult"
    mult = 10
    surcharge = 3

    def on_scored(self, hand: ScoringHand) -> None:
        hand.add_mult(self.mult)


@mod.trait("polychrome", "Polychrome")
class Polychrome(Trait):
    text = "x{factor} Mult"
    factor = 1.5
    surcharge = 5
    follows_joker = True

    def on_scored(self, hand: ScoringHand) -> None:
        hand.times_mult(self.factor)


@mod.trait("negative", "Negative")
class Negative(Trait):
    text = "Takes up no slot"
    surcharge = 5
    extra_slots = 1


@mod.trait("gold_seal", "Gold Seal")
class GoldSeal(Trait):
    text = "Pays ${money} when the card scores"
    money = 3

    def on_scored(self, hand: ScoringHand) -> None:
        hand.earn(self.money)


@mod.trait("red_seal", "Red Seal")
class RedSeal(Trait):
    text = "The card's effects happen one more time, whether it scores or stays in your hand"
    retriggers = 1


@mod.trait("blue_seal", "Blue Seal")
class BlueSeal(Trait):
    text = (
        "If the card is in your hand as the round ends, creates the planet of the last hand type "
        "you played"
    )

    def on_held_at_round_end(self, run: Run) -> None:
        if run.notes.hands:
            create_named_consumable(run, planet_of(run, run.notes.hands[-1]))


@mod.trait("purple_seal", "Purple Seal")
class PurpleSeal(Trait):
    text = "Discarding the card creates a tarot"

    def on_discarded(self, run: Run) -> None:
        create_consumables(run, Kind.TAROT)
