"""The shop: stocking its shelves, and rerolling them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from antehall_engine.poker.card import Enhancement
from antehall_engine.run.core.definitions import Content
from antehall_engine.run.core.state import Item, Kind, Phase, Shop
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.run.economy.bans import banned_pools, is_banned, is_pack_allowed
from antehall_engine.run.hooks.contexts import ShopSlot
from antehall_engine.run.hooks.items import Pack
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.rule import rules_of
from antehall_engine.run.tags import fire_tags
from antehall_engine.views import CashOutLine

_PACKS_ON_SALE = 2
_SHELF = {Kind.PACK: 1, Kind.VOUCHER: 2}  # All else is on the shelf of cards, which comes first.


def current_shop(run: Run) -> Shop:
    assert run.shop is not None
    return run.shop


def open_shop(run: Run, receipt: Iterable[CashOutLine] = ()) -> None:
    run.phase, run.shop = Phase.SHOP, Shop(run.modifiers.reroll_price, receipt=tuple(receipt))
    fill_shop_slots(run)
    firsts = [not (place or run.shops_visited) for place in range(_PACKS_ON_SALE)]
    put_on_sale(run, *[_roll_pack(run, is_first=is_first) for is_first in firsts])
    if run.voucher_on_offer:
        put_on_sale(run, run.new_item(Kind.VOUCHER, run.voucher_on_offer))
    run.shops_visited += 1
    fire_tags(run, lambda tag: tag.on_shop_opened(run))


def leave_shop(run: Run) -> None:
    run.phase, run.shop = Phase.BLIND_SELECT, None
    run.fire(Joker.on_shop_left, run)


def pay(run: Run, money: int) -> None:
    run.money -= money
    for rule in rules_of(run):
        rule.on_spent(run, money)


def stock_shop(run: Run, items: Iterable[Item]) -> None:
    ordered = sorted(items, key=lambda item: _SHELF.get(item.kind, 0))
    run.shop = replace(current_shop(run), items=tuple(ordered))


def put_on_sale(run: Run, *items: Item | None) -> None:
    allowed = [item for item in items if item and not is_banned(run, item)]
    stock_shop(run, [*current_shop(run).items, *allowed])


def fill_shop_slots(run: Run) -> None:
    on_sale = sum(item.kind not in _SHELF for item in current_shop(run).items)
    for _ in range(run.modifiers.shop_slots - on_sale):
        put_on_sale(run, _fill_slot(run))


def reroll_price(run: Run) -> int:
    """Of the next reroll: in this shop, or else in the next."""
    shop = run.shop or Shop(run.modifiers.reroll_price)
    return 0 if shop.free_rerolls_used < run.modifiers.free_rerolls else shop.reroll_price


def reroll(run: Run) -> None:
    shop = current_shop(run)
    if shop.free_rerolls_used < run.modifiers.free_rerolls:
        run.shop = replace(shop, free_rerolls_used=shop.free_rerolls_used + 1)
    else:
        pay(run, shop.reroll_price)
        run.shop = replace(shop, reroll_price=shop.reroll_price + 1)
    stock_shop(run, [item for item in shop.items if item.kind in _SHELF])
    fill_shop_slots(run)
    run.fire(Joker.grow_on_reroll)


def _fill_slot(run: Run) -> Item | None:
    slot = ShopSlot()
    fire_tags(run, lambda tag: slot.item is None and tag.on_empty_slot(run, slot))
    slot.item = slot.item or _roll_card(run)
    if slot.item is None or is_banned(run, slot.item):
        return None
    fire_tags(run, lambda tag: tag.on_filled_slot(slot))
    return slot.item


def _roll_card(run: Run) -> Item | None:
    modifiers = run.modifiers
    weights = {
        Kind.JOKER: modifiers.joker_weight,
        Kind.TAROT: modifiers.tarot_weight,
        Kind.PLANET: modifiers.planet_weight,
        Kind.SPECTRAL: modifiers.spectral_weight,
        Kind.CARD: modifiers.card_weight,
    }
    if banned := banned_pools(run.content, run.setup.bans):
        weights = {kind: weight for kind, weight in weights.items() if kind not in banned}
        if not any(weights.values()):
            return None
    match run.random.weighted("shop:kind", weights):
        case Kind.JOKER:
            return pools.roll_joker(run, pools.roll_rarity(run), with_stickers=True)
        case Kind.CARD:
            return _roll_playing_card(run)
        case kind:
            return pools.roll_consumable(run, kind)


def _roll_playing_card(run: Run) -> Item:
    card = run.random.card("shop:card")
    if run.random.percent("shop:enhanced", run.modifiers.shop_card_enhancement_percent):
        enhancement = pools.roll_trait(run, "shop:enhancement", tuple(Enhancement))
        card = replace(card, enhancement=enhancement)
    if run.random.percent("shop:has_edition", run.modifiers.shop_card_edition_percent):
        card = replace(card, edition=pools.roll_certain_edition(run, "shop:edition"))
    return run.new_item(Kind.CARD, card.code, card=card)


def _roll_pack(run: Run, *, is_first: bool) -> Item | None:
    weights = _pack_weights(run.content, run.setup.bans, is_first)
    return run.new_item(Kind.PACK, run.random.weighted("shop:pack", weights)) if weights else None


@lru_cache
def _pack_weights(content: Content, bans: tuple[str, ...], is_first: bool) -> Mapping[str, float]:
    packs = sorted(content.all(Pack).items())
    allowed = [pack for key, pack in packs if pack.weight and is_pack_allowed(content, bans, key)]
    preferred = [pack for pack in allowed if is_first and pack.in_first_shop]
    return {pack.key: pack.weight for pack in preferred or allowed}
