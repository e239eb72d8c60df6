"""The bases of stakes, decks and vouchers: all that lasts for the rest of a run."""

from collections.abc import Sequence
from typing import ClassVar

from antehall_engine.poker.card import PlayingCard
from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.run.core.definitions import Definition
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.scoring_hand import ScoringHand


class Perk(Definition):
    def on_gained(self, run: Run) -> None: ...

    def after_jokers(self, hand: ScoringHand) -> None: ...

    def on_boss_beaten(self, run: Run) -> None: ...


class Voucher(Perk):
    category = "voucher"
    cost: ClassVar[int] = 10
    requires: ClassVar[str | None] = None  # The key of the voucher that it upgrades.
    is_fallback: ClassVar[bool] = False


class StartingDeck(Perk):
    category = "deck"

    def cards(self, run: Run) -> Sequence[PlayingCard]:
        return list(STANDARD_DECK.values())


class Stake(Perk):
    """Declare them from the lowest: each includes all those before it."""

    category = "stake"


def perks_of(run: Run) -> Sequence[Perk]:
    return run.perks  # type: ignore[return-value]
