"""Why a player cannot buy, use, pick or sell each item, so that a client need hold no rules."""

from collections.abc import Iterator, Sequence
from typing import Literal

from antehall_engine.rejection import Rejected
from antehall_engine.run.core.state import CONSUMABLE_KINDS, Item, Phase
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import items
from antehall_engine.views import ItemObstacles

_Command = Literal["buy", "use", "pick", "sell"]


def obstacles(run: Run, selected: Sequence[str]) -> dict[str, ItemObstacles]:
    """By item id and then by command, the refusal that it would get with these cards selected."""
    found: dict[str, ItemObstacles] = {}
    for item, command, refusal in _refusals(run, selected):
        if refusal:
            found.setdefault(item.id, {})[command] = {
                "code": refusal.code,
                "message": refusal.message,
            }
    return found


def _refusals(
    run: Run, selected: Sequence[str]
) -> Iterator[tuple[Item, _Command, Rejected | None]]:
    for joker in run.row:
        yield joker.item, "sell", items.check_sell(run, joker.item)
    one_of_each = {item.key: item for item in run.consumables}
    refusals = {key: items.check_use(run, item, selected) for key, item in one_of_each.items()}
    for item in run.consumables:
        yield item, "use", refusals[item.key]
    for item in run.pack.items if run.pack else ():
        yield item, "pick", items.check_pick(run, item, selected)
    for item in run.shop.items if run.shop and run.phase is Phase.SHOP else ():
        yield item, "buy", items.check_buy(run, item, selected, use=False)
        if item.kind in CONSUMABLE_KINDS:
            yield item, "use", items.check_buy(run, item, selected, use=True)
