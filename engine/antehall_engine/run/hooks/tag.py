"""The base of every tag."""

from typing import ClassVar

from antehall_engine.poker.values import HandType
from antehall_engine.run.core.definitions import Definition
from antehall_engine.run.core.state import HeldTag
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.contexts import CashOut, ShopSlot


class Tag(Definition):
    """Each `on_` hook returns whether the tag is spent."""

    category = "tag"
    min_ante: ClassVar[int] = 1
    one_at_a_time: ClassVar[bool] = False

    def in_pool(self, run: Run) -> bool:
        return True

    def pick_hand(self, run: Run) -> HandType | None:
        """The hand type named on the tag."""
        return None

    def on_idle(self, run: Run, held: HeldTag) -> bool:
        """At once, or as soon as no pack is open."""
        return False

    def on_tag_gained(self, run: Run, gained: HeldTag) -> bool:
        return False

    def on_round_start(self, run: Run) -> bool:
        return False

    def on_cash_out(self, cash_out: CashOut) -> bool:
        return False

    def on_shop_opened(self, run: Run) -> bool:
        return False

    def on_empty_slot(self, run: Run, slot: ShopSlot) -> bool:
        return False

    def on_filled_slot(self, slot: ShopSlot) -> bool:
        return False
