"""Spends money and picks from packs: puts a worth in dollars on each offer, and takes the best."""

from collections.abc import Sequence
from math import comb, inf, sqrt
from operator import mul
from typing import NamedTuple

from msgspec.structs import replace

from antehall_engine.bots import consumables
from antehall_engine.bots.appraisal import Appraisal, Appraiser
from antehall_engine.bots.combos import card_chips
from antehall_engine.bots.estimates import SHUNNED, VOUCHER_WORTH
from antehall_engine.bots.position import View, read_item
from antehall_engine.bots.taste import liking
from antehall_engine.bots.work import Work
from antehall_engine.moves import Buy, LeaveShop, Move, Pick, Reroll, Sell, SkipPack
from antehall_engine.poker.values import HandType
from antehall_engine.run.blind_values import target
from antehall_engine.run.core.state import CONSUMABLE_KINDS, Blind, Item, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy.items import check_buy
from antehall_engine.run.economy.prices import check_funds, sell_value
from antehall_engine.run.hooks.items import Consumable, Pack
from antehall_engine.run.round_end import INTEREST_STEP

_DOLLARS_PER_GAIN = 40  # What it pays to multiply its score by e, when neither ahead nor behind.
_MARGIN = 2.5  # By which it likes to be able to beat the coming boss.
_LEVEL_PREMIUM = 1.5  # A level lasts, and takes no slot.
_ROUNDS_OF_INCOME = 4
_PERISHABLE = 0.7  # The share of its worth that a perishable joker keeps.
_LOST_INTEREST = 0.7  # For each dollar spent below the interest cap.
_IDLE_DOLLAR = 0.45  # The worth of one above it.
_GAIN_FROM_A_REROLL = 0.07
_GAIN_FROM_A_JOKER_PACK = 0.12
_DEAREST_REROLL = 12  # However rich it is: others may be waiting for it.
_PRICE_OF_A_JOKER = 5
_PLANETS_ON_OFFER = 9
_LIKING_SHARE = 0.2


class _Deal(NamedTuple):
    profit: float
    move: Move  # Its first, if a joker must be sold to make room.


def shop(run: Run, you: View, seat: int) -> Work[Move]:
    shopper = yield from Shopper.enter(run, you)
    deals = [_Deal(0, LeaveShop()), shopper.reroll(you["rerollCost"])]
    for shown in you["shop"]:
        deal = yield from shopper.buy(read_item(shown), shown["price"])
        deals.append(_to_taste(deal, seat, shown["key"]))
    return _best(deals)


def pick(run: Run, you: View, seat: int) -> Work[Move]:
    shopper = yield from Shopper.enter(run, you)
    deals: list[_Deal | None] = [_Deal(0, SkipPack())]
    for shown in you["pack"]:
        deal = yield from shopper.pick(read_item(shown))
        deals.append(_to_taste(deal, seat, shown["key"]))
    return _best(deals)


def _to_taste(deal: _Deal | None, seat: int, key: str) -> _Deal | None:
    """Changes which good deal it takes first, but never makes a bad one good."""
    return deal and _Deal(deal.profit * (1 + _LIKING_SHARE * liking(seat, key)), deal.move)


def _best(deals: Sequence[_Deal | None]) -> Move:
    return max(filter(None, deals), key=lambda deal: deal.profit).move


class Shopper:
    """The judgements of one move. The costly ones are made when first needed."""

    def __init__(self, run: Run, appraiser: Appraiser, now: Appraisal, boss_target: float) -> None:
        self._run, self._appraiser, self._now = run, appraiser, now
        self._level_gains: dict[HandType, float] | None = None
        self._weakest: Item | None = None
        # Above 1, the jokers are not yet good enough for the coming boss.
        self._danger = min(3, max(0.5, _MARGIN * boss_target / now.round_score))
        self._rounds_to_go = _rounds_to_go(run)

    @classmethod
    def enter(cls, run: Run, you: View) -> Work["Shopper"]:
        yield
        appraiser = Appraiser(run)
        now = yield from appraiser.appraise(run.jokers)
        blinds = you["blinds"]
        # A duel has no target, but is no easier than a boss.
        big_target = target(run, Blind.BIG) if "duel" in blinds["big"] else blinds["big"]["target"]
        boss_target = max(blinds["boss"]["target"], big_target * 4 / 3)
        return cls(run, appraiser, now, boss_target)

    def buy(self, item: Item, price: int) -> Work[_Deal | None]:
        yield
        run = self._run
        if item.kind is Kind.JOKER:
            return (yield from self._joker_deal(item, price, Buy(item.id)))
        use = item.kind in CONSUMABLE_KINDS and not run.content.get(Consumable, item.key).max_cards
        if check_buy(run, replace(item, free=not price), (), use=use):
            return None
        worth = yield from self._worth(item, price)
        return _Deal(worth - self._cost(price), Buy(item.id, use=use))

    def pick(self, item: Item) -> Work[_Deal | None]:
        yield
        if item.kind is Kind.JOKER:
            return (yield from self._joker_deal(item, 0, Pick(item.id)))
        targets = (
            consumables.choose_targets(self._run, item) if item.kind in CONSUMABLE_KINDS else ()
        )
        if targets is None:
            return None
        return _Deal((yield from self._worth(item, 0)), Pick(item.id, targets))

    def reroll(self, price: int) -> _Deal | None:
        if price > _DEAREST_REROLL or (price and check_funds(self._run, price + _PRICE_OF_A_JOKER)):
            return None
        gain = _GAIN_FROM_A_REROLL * self._run.modifiers.shop_slots / 2 * self._want_of_jokers()
        profit = self._dollars(gain) - self._cost(price)
        # It clears the shelf, so anything that is worth buying comes first.
        return _Deal(min(profit, 0.01), Reroll())

    def weakest_joker(self) -> Work[Item | None]:
        """The one to sell, if any can be sold."""
        if self._weakest is None:
            losses = {}
            for joker in self._run.jokers:
                if not (joker.eternal or self._run.extra_slots(joker)):
                    without = yield from self._appraiser.estimate(self._without(joker), self._now)
                    losses[joker] = -self._change_to(without) - sell_value(self._run, joker)
            self._weakest = min(losses, key=losses.__getitem__, default=None)
        return self._weakest

    def _joker_deal(self, item: Item, price: int, take: Move) -> Work[_Deal | None]:
        if item.key in SHUNNED:
            return None
        run, deal = self._run, None
        if has_room := run.room_for(Kind.JOKER) or run.extra_slots(item):
            deal = yield from self._swap(None, item, price, take)
        # Beside a Joker Stencil an empty slot scores, so a swap may beat filling it.
        may_swap = not has_room or any(joker.key == "joker_stencil" for joker in run.jokers)
        if may_swap and not deal and (weakest := (yield from self.weakest_joker())):
            price -= sell_value(run, weakest)
            deal = yield from self._swap(weakest, item, price, Sell(weakest.id))
        return deal

    def _swap(self, sold: Item | None, item: Item, price: int, move: Move) -> Work[_Deal | None]:
        if price > 0 and check_funds(self._run, price):
            return None
        worth = self._change_to((yield from self._appraiser.appraise([*self._without(sold), item])))
        if worth <= 0:
            return None
        if item.rounds_left is not None:
            worth *= _PERISHABLE
        return _Deal(worth - self._cost(price), move)

    def _worth(self, item: Item, price: int) -> Work[float]:
        if item.card:
            return (card_chips(item.card) - 12) / 10
        if item.kind is Kind.VOUCHER:
            return VOUCHER_WORTH.get(item.key, 0)
        if item.kind is Kind.PACK:
            return (yield from self._pack_worth(item.key))
        if hand_type := self._run.content.get(Consumable, item.key).hand_type:
            # Even the least useful level beats none.
            return (yield from self._level_worths()).get(hand_type, 0) + 0.1
        return consumables.worth(self._run, item, price)

    def _pack_worth(self, key: str) -> Work[float]:
        pack = self._run.content.get(Pack, key)
        choice = sqrt(pack.shown / 3 * pack.picks)
        match pack.holds:
            case Kind.PLANET:
                worths = sorted((yield from self._level_worths()).values(), reverse=True)
                return _mean_best(worths, pack.shown) * sqrt(pack.picks)
            case Kind.JOKER:
                return self._dollars(_GAIN_FROM_A_JOKER_PACK * self._want_of_jokers()) * choice
            case Kind.TAROT:
                return 5.5 * choice
            case Kind.SPECTRAL:
                return 4 * choice
            case _:
                return 1.5 * choice

    def _level_worths(self) -> Work[dict[HandType, float]]:
        if self._level_gains is None:
            self._level_gains = yield from self._appraiser.gains_by_level(self._now)
        gains = self._level_gains
        return {hand: self._dollars(gain) * _LEVEL_PREMIUM for hand, gain in gains.items()}

    def _want_of_jokers(self) -> float:
        return 2 if self._run.room_for(Kind.JOKER) else 1

    def _without(self, joker: Item | None) -> list[Item]:
        return [owned for owned in self._run.jokers if owned is not joker]

    def _change_to(self, other: Appraisal) -> float:
        income = (other.income - self._now.income) * min(_ROUNDS_OF_INCOME, self._rounds_to_go - 1)
        return self._dollars(other.gain_over(self._now)) + income

    def _dollars(self, gain: float) -> float:
        return gain * _DOLLARS_PER_GAIN * self._danger

    def _cost(self, price: int) -> float:
        """What spending `price` is felt as: more where it costs interest, less where it is idle."""
        money, rules = self._run.money, self._run.modifiers
        if self._rounds_to_go == 1:  # Money is of no use after the last blind.
            return price / 100
        if not rules.earns_interest:
            return price
        idle = min(price, max(0, money - rules.interest_cap * INTEREST_STEP))
        return idle * _IDLE_DOLLAR + (price - idle) * (1 + _LOST_INTEREST)


def _rounds_to_go(run: Run) -> float:
    if run.setup.final_ante is None:
        return inf
    blinds = list(Blind)
    return (run.setup.final_ante - run.ante + 1) * len(blinds) - blinds.index(run.blind)


def _mean_best(worths: Sequence[float], shown: int) -> float:
    """Of `shown` planets, where `worths` are those of the useful ones, best first."""
    best_in = (comb(_PLANETS_ON_OFFER - 1 - place, shown - 1) for place in range(len(worths)))
    return sum(map(mul, worths, best_in)) / comb(_PLANETS_ON_OFFER, shown)
