"""Stakes, from the lowest. Each includes all those before it."""

from collections.abc import Callable

from antehall_engine.modding import PERISHABLE_ROUNDS, RENT, Mod, Modifiers, Stake

mod = Mod("stakes")


class _HigherStake(Stake):
    @classmethod
    def describe(cls, translate: Callable[[str], str] = str) -> str:
        own = super().describe(translate)
        return translate("{text}. The lower stakes' rules hold too").format(text=own)


@mod.stake("white_stake", "White Stake")
class WhiteStake(Stake):
    text = "The plain rules"


@mod.stake("red_stake", "Red Stake")
class RedStake(Stake):
    text = "Small blinds pay no reward"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.small_blind_reward = 0


@mod.stake("green_stake", "Green Stake")
class GreenStake(_HigherStake):
    text = "Targets rise faster from ante to ante"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.curve = 2


@mod.stake("black_stake", "Black Stake")
class BlackStake(_HigherStake):
    text = "{percent}% of the jokers on offer are eternal: they cannot be sold or destroyed"
    percent = 30

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.eternal_percent = self.percent


@mod.stake("blue_stake", "Blue Stake")
class BlueStake(_HigherStake):
    text = "One discard fewer in every round"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.discards -= 1


@mod.stake("purple_stake", "Purple Stake")
class PurpleStake(_HigherStake):
    text = "Targets rise faster still"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.curve = 3


@mod.stake("orange_stake", "Orange Stake")
class OrangeStake(_HigherStake):
    text = (
        "{percent}% of the jokers on offer are perishable: they stop working after {rounds} rounds"
    )
    percent = 30
    rounds = PERISHABLE_ROUNDS

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.perishable_percent = self.percent


@mod.stake("gold_stake", "Gold Stake")
class GoldStake(_HigherStake):
    text = (
        "{percent}% of the jokers on offer are rentals: they cost $1 to buy, and ${rent} after "
        "each round"
    )
    percent = 30
    rent = RENT

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.rental_percent = self.percent
