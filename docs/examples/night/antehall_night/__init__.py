"""A small mod. It adds a joker and a deck, changes one joker and removes another."""

from pathlib import Path

from antehall_engine.modding import (
    Joker,
    Mod,
    Rarity,
    Run,
    ScoringHand,
    StartingDeck,
    gain_item,
    new_joker,
)

mod = Mod(
    "night",
    version=1,
    title="Night",
    text="A joker that works late, and a deck that starts with it",
    folder=Path(__file__).parent,
)


@mod.joker("night_shift", "Night Shift", Rarity.COMMON, cost=5)
class NightShift(Joker):
    text = "+{mult} Mult"
    mult = 7

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(self.mult)


@mod.deck("night_deck", "Night Deck")
class NightDeck(StartingDeck):
    text = "You start with {joker.name}"
    joker = NightShift

    def on_gained(self, run: Run) -> None:
        gain_item(run, new_joker(run, self.joker.key))


@mod.replace("dusk")
class Dusk(Joker):
    cost = 3


mod.remove("photograph")
