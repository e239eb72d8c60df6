"""A seasoned player: weighs each move with the engine's own scoring."""

from antehall_engine.bots import consumables, shopping
from antehall_engine.bots.appraisal import in_scoring_order
from antehall_engine.bots.position import View, own_player, run_from_view, score_to_go
from antehall_engine.bots.tactics import Turn
from antehall_engine.bots.work import Work
from antehall_engine.content.bosses import VerdantLeaf
from antehall_engine.moves import ArrangeJokers, Move, SelectBlind, Sell, Use
from antehall_engine.rulesets import Ruleset
from antehall_engine.run.core.state import Kind, Phase
from antehall_engine.run.core.working_run import Run


def choose(view: View, ruleset: Ruleset) -> Work[Move]:
    run, you, seat = run_from_view(view, ruleset), view["you"], own_player(view)["seat"]
    # What a consumable may do depends on the jokers, which a boss can hide.
    knows_jokers = len(run.jokers) == len(you.get("jokers", ()))
    if knows_jokers and (move := (yield from _spend_consumable(run))):
        return move
    match run.phase:
        case Phase.PLAYING:
            move = yield from _sell_to_disable_boss(run, you)
            turn = Turn(run, score_to_go(view), seat, alone="team" not in view)
            return move or (yield from turn.decide())
        case Phase.SHOP:
            return (yield from shopping.shop(run, you, seat))
        case Phase.PACK:
            return (yield from shopping.pick(run, you, seat))
        case _:
            return _arrange_jokers(run) or SelectBlind()


def _spend_consumable(run: Run) -> Work[Move | None]:
    """Each is used at its first good chance, or sold if it will have none."""
    for item in run.consumables:
        yield
        if item.kind is not Kind.PLANET and not consumables.worth(run, item):
            return Sell(item.id)
        if (targets := consumables.choose_targets(run, item)) is not None:
            return Use(item.id, targets)
    return None


def _sell_to_disable_boss(run: Run, you: View) -> Work[Move | None]:
    if not isinstance(run.active_boss, VerdantLeaf):
        return None
    shopper = yield from shopping.Shopper.enter(run, you)
    weakest = yield from shopper.weakest_joker()
    return Sell(weakest.id) if weakest else None


def _arrange_jokers(run: Run) -> Move | None:
    row = in_scoring_order(run.content, run.jokers)
    return None if row == run.jokers else ArrangeJokers(tuple(joker.id for joker in row))
