"""What hooks are given at a discard, at the end of a round, and in the shop."""

from collections.abc import Sequence

from msgspec.structs import replace

from antehall_engine.events import CashOutLine, PayoutSource
from antehall_engine.poker.card import PlayingCard
from antehall_engine.run.core.owned_joker import grow
from antehall_engine.run.core.state import Blind, Item
from antehall_engine.run.core.working_run import Run


class Discard:
    def __init__(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        self.run = run
        self.cards = cards
        self.is_first = not run.notes.discards_used
        self.destroyed: set[PlayingCard] = set()


class RoundEnd:
    def __init__(self, run: Run, beaten: bool) -> None:
        self.run = run
        self.was_boss = run.blind is Blind.BOSS
        self.survived = beaten  # A joker may yet save the run.
        self.rented: list[Item] = []  # The jokers whose rent it took.

    def raise_sell_values(self, money: int) -> None:
        """Of all jokers and consumables. No hook that is copied gets a `RoundEnd`."""

        def raised(item: Item) -> Item:
            return replace(item, sell_bonus=item.sell_bonus + money)

        for joker in self.run.row:
            grow(joker, raised(joker.item))
        self.run.consumables = tuple(map(raised, self.run.consumables))


class CashOut:
    def __init__(self, run: Run) -> None:
        self.was_boss = run.blind is Blind.BOSS
        self.lines: list[CashOutLine] = []
        self.total = 0

    def add(self, source: PayoutSource, money: int, *, key: str = "", item: str = "") -> None:
        if money:
            line: CashOutLine = {"source": source, "money": money}
            if key:
                line["key"] = key
            if item:
                line["item"] = item
            self.lines.append(line)
            self.total += money


class ShopSlot:
    """A place on the shelf of cards, which tags may fill or improve."""

    item: Item | None = None
