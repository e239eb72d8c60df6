"""The base of a mod's rules, which hold for every player whatever they own."""

from collections.abc import Iterable

from antehall_engine.run.core.state import Item
from antehall_engine.run.core.working_run import ActiveRule, Run


class Rule(ActiveRule):
    """It keeps what it needs with `run.add_count`."""

    def on_sold(self, run: Run, item: Item) -> None:
        """The player is selling a joker or a consumable."""

    def on_spent(self, run: Run, money: int) -> None:
        """The player has paid for an item or a reroll in the shop."""

    def on_duel_start(self, run: Run) -> None:
        """Before any player's jokers act."""


def rules_of(run: Run) -> Iterable[Rule]:
    return run.content.all(Rule).values()
