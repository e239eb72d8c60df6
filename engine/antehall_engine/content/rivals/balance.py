"""Changes to the base game's items, so that a duel depends less on one lucky find."""

from collections.abc import Sequence
from typing import ClassVar

from antehall_engine.modding import (
    RANKS,
    Consumable,
    Joker,
    Message,
    Mod,
    PlayingCard,
    Rarity,
    Run,
    ScoringHand,
    Suit,
    Trait,
    change_cards,
    destroy_cards,
    in_duel,
)

mod = Mod("balance")
mod.remove("justice")


@mod.replace("glass_card")
class GlassCard(Trait):
    factor = 1.5


@mod.replace("hanging_chad")
class HangingChad(Joker):
    text = "The first two scoring cards each score one more time"

    def retriggers(self, hand: ScoringHand, card: PlayingCard) -> int:
        return int(any(card is first for first in hand.scoring[:2]))


@mod.replace("golden_ticket")
class GoldenTicket(Joker):
    rarity = Rarity.UNCOMMON
    cost = 6
    needs_in_deck = None


@mod.replace("seltzer")
class Seltzer(Joker):
    start = 8


@mod.replace("turtle_bean")
class TurtleBean(Joker):
    start = 4


@mod.replace("ouija")
class Ouija(Consumable):
    text = "Destroys {count} random cards in your hand, and turns the rest into one random rank"
    count = 3

    def obstacle(self, run: Run, cards: Sequence[PlayingCard]) -> str | None:
        is_short = len(run.round.hand) < self.count
        return (
            Message("needs at least {count} cards in your hand", count=self.count)
            if is_short
            else None
        )

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        destroy_cards(run, run.random.shuffle_cards(f"{self.key}:destroy", run.hand)[: self.count])
        change_cards(run, run.hand, rank=run.random.choice(self.key, RANKS))


@mod.replace("bloodstone")
class Bloodstone(Joker):
    text = (
        "Each scoring Heart has 1 chance in {odds} of giving x{factor} Mult. In a duel, all "
        "players have the same luck with it"
    )
    odds: ClassVar[int]
    factor: ClassVar[float]

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        run = hand.run
        stream = f"{self.key}:{run.ante}:{run.blind}"
        if not in_duel(run):
            super().on_card(hand, card)
        elif hand.modifiers.has_suit(card, Suit.HEARTS) and hand.one_in_from_start(
            self.odds, stream
        ):
            hand.times_mult(self.factor)
