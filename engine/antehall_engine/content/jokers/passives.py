"""Jokers that change the rules for as long as they are owned."""

from msgspec.structs import replace

from antehall_engine.modding import Joker, Kind, Mod, Modifiers, Rarity, Run, disable_boss

mod = Mod("passives")


class _Passive(Joker):
    copyable = False


@mod.joker("four_fingers", "Four Fingers", Rarity.UNCOMMON, cost=7)
class FourFingers(_Passive):
    short_name = "4 Fingers"
    text = "{cards} cards are enough for a straight or a flush"
    cards = 4

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.straight_and_flush_size = self.cards


@mod.joker("shortcut", "Shortcut", Rarity.UNCOMMON, cost=7)
class Shortcut(_Passive):
    text = "A straight may have gaps of one rank, as in 2, 4, 5, 7, 9"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.straights_skip_ranks = True


@mod.joker("smeared_joker", "Smeared Joker", Rarity.UNCOMMON, cost=7)
class SmearedJoker(_Passive):
    text = "Hearts and Diamonds count as the same suit, and so do Spades and Clubs"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.colours_are_suits = True


@mod.joker("splash", "Splash", Rarity.COMMON, cost=3)
class Splash(_Passive):
    text = "Every card you play scores, even if it is not part of the hand type"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.every_card_scores = True


@mod.joker("pareidolia", "Pareidolia", Rarity.UNCOMMON, cost=5)
class Pareidolia(_Passive):
    text = "Every card counts as a face card"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.every_card_is_a_face = True


@mod.joker("juggler", "Juggler", Rarity.COMMON, cost=4)
class Juggler(_Passive):
    text = "You hold {cards} more card"
    cards = 1

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hand_size += self.cards


@mod.joker("drunkard", "Drunkard", Rarity.COMMON, cost=4)
class Drunkard(_Passive):
    text = "{discards} more discard in every round"
    discards = 1

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.discards += self.discards


@mod.joker("troubadour", "Troubadour", Rarity.UNCOMMON, cost=6)
class Troubadour(_Passive):
    text = "You hold {cards} more cards, but have {hands} hand fewer to play in every round"
    cards = 2
    hands = 1

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hand_size += self.cards
        modifiers.hands -= self.hands


@mod.joker("merry_andy", "Merry Andy", Rarity.UNCOMMON, cost=7)
class MerryAndy(_Passive):
    short_name = "Andy"
    text = "{discards} more discards in every round, but you hold {cards} card fewer"
    discards = 3
    cards = 1

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.discards += self.discards
        modifiers.hand_size -= self.cards


@mod.joker("oops_all_6s", "Oops! All 6s", Rarity.UNCOMMON, cost=4)
class OopsAll6s(_Passive):
    short_name = "All 6s"
    text = "Every '1 chance in N', good or bad, is {factor} times as likely"
    factor = 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.odds_factor *= self.factor


@mod.joker("credit_card", "Credit Card", Rarity.COMMON, cost=1)
class CreditCard(_Passive):
    short_name = "Credit"
    text = "You may go up to ${money} into debt"
    money = 20

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.debt_limit += self.money


@mod.joker("chaos_the_clown", "Chaos the Clown", Rarity.COMMON, cost=4)
class ChaosTheClown(_Passive):
    short_name = "Chaos"
    text = "One reroll in each shop is free"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.free_rerolls += 1

    def on_gained(self, run: Run) -> None:
        # It brings its reroll even if one that has since been sold had its own spent.
        if run.shop and run.shop.free_rerolls_used >= run.modifiers.free_rerolls:
            run.shop = replace(run.shop, free_rerolls_used=run.modifiers.free_rerolls - 1)


@mod.joker("to_the_moon", "To the Moon", Rarity.UNCOMMON, cost=5)
class ToTheMoon(_Passive):
    text = "Interest pays ${money} more for every $5 that earns it"
    money = 1

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.interest_per_step += self.money


@mod.joker("showman", "Showman", Rarity.UNCOMMON, cost=5)
class Showman(_Passive):
    text = "Shops and packs may offer jokers and consumables that you already have"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.allows_duplicates = True


@mod.joker("astronomer", "Astronomer", Rarity.UNCOMMON, cost=8)
class Astronomer(_Passive):
    text = "Planets and celestial packs are free"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.free_kind = Kind.PLANET


@mod.joker("chicot", "Chicot", Rarity.LEGENDARY, cost=20)
class Chicot(_Passive):
    text = "Turns off the rule of every boss"

    def on_blind_selected(self, run: Run) -> None:
        disable_boss(run)

    def on_gained(self, run: Run) -> None:
        disable_boss(run)


@mod.joker("burglar", "Burglar", Rarity.UNCOMMON, cost=6)
class Burglar(Joker):
    text = "As a round starts, you lose all your discards and get {hands} more hands to play"
    hands = 3

    def on_blind_selected(self, run: Run) -> None:
        run.change_round(plays_left=run.round.plays_left + self.hands, discards_left=0)
