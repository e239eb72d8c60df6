"""What the mod counts for every player, since a card may ask about a time before it was owned."""

from antehall_engine.modding import Blind, Item, Mod, Rule, Run

mod = Mod("records")

DUELS = "rivals:duels"  # That have begun.
SOLD = "rivals:sold"


def sold_in(ante: int) -> str:
    return f"rivals:sold:{ante}"


def spent_before(blind_number: int) -> str:
    """In the shop that comes before this blind."""
    return f"rivals:spent:{blind_number}"


def blind_number(run: Run) -> int:
    """Of the blind in play, or else the one to come, counted through all antes."""
    return run.ante * len(Blind) + list(Blind).index(run.blind)


@mod.rule("rivals_records")
class Records(Rule):
    def on_sold(self, run: Run, item: Item) -> None:
        run.add_count(SOLD, 1)
        run.add_count(sold_in(run.ante), 1)

    def on_spent(self, run: Run, money: int) -> None:
        run.add_count(spent_before(blind_number(run)), money)

    def on_duel_start(self, run: Run) -> None:
        run.add_count(DUELS, 1)
