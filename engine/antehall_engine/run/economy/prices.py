"""What items cost and fetch. Prices are never stored, so a discount reaches everything at once."""

from functools import lru_cache

from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.run.core.definitions import Content
from antehall_engine.run.core.state import Item, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.items import Consumable, Pack, Trait
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Voucher

_CARD_COST = 1
_RENTAL_PRICE = 1


# All that a price follows from, besides the item: the content, a discount and what is free.
PriceTerms = tuple[Content, int, Kind | None]


def terms_of(run: Run) -> PriceTerms:
    return run.content, run.modifiers.discount_percent, run.modifiers.free_kind


def price(run: Run, item: Item) -> int:
    return price_under(terms_of(run), item)


def sell_value(run: Run, item: Item) -> int:
    return sell_value_under(terms_of(run), item)


@lru_cache(maxsize=4096)
def price_under(terms: PriceTerms, item: Item) -> int:
    return 0 if item.free else _usual_price(*terms, item)


@lru_cache(maxsize=4096)
def sell_value_under(terms: PriceTerms, item: Item) -> int:
    return max(1, _usual_price(*terms, item) // 2) + item.sell_bonus


def check_funds(run: Run, cost: int) -> Rejected | None:
    available = run.money + run.modifiers.debt_limit
    if cost and cost > available:
        return Rejected(
            Reason.NOT_ENOUGH_MONEY,
            Message(
                "That costs ${cost}, and you can spend ${available}. Sell something, or come "
                "back with more.",
                cost=cost,
                available=max(0, available),
            ),
        )
    return None


def _usual_price(
    content: Content, discount_percent: int, free_kind: Kind | None, item: Item
) -> int:
    if item.rental:
        return _RENTAL_PRICE
    if free_kind is (content.get(Pack, item.key).holds if item.kind is Kind.PACK else item.kind):
        return 0
    edition = item.card.edition if item.card else item.edition
    cost = _base_cost(content, item) + (content.get(Trait, edition).surcharge if edition else 0)
    return max(1, int((cost + 0.5) * (100 - discount_percent) / 100))


def _base_cost(content: Content, item: Item) -> int:
    match item.kind:
        case Kind.JOKER:
            return content.get(Joker, item.key).cost
        case Kind.CARD:
            return _CARD_COST
        case Kind.VOUCHER:
            return content.get(Voucher, item.key).cost
        case Kind.PACK:
            return content.get(Pack, item.key).cost
        case _:
            return content.get(Consumable, item.key).cost
