"""Rolls jokers, consumables and vouchers: what is in each pool, and with what odds."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from antehall_engine.poker.card import Edition, Enhancement, Seal
from antehall_engine.poker.values import HandType
from antehall_engine.run.core.definitions import Content
from antehall_engine.run.core.owned_joker import OwnedJoker, Rarity, grow
from antehall_engine.run.core.randomness import by_weight, or_nothing
from antehall_engine.run.core.state import Item, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy.bans import banned_pools, is_banned
from antehall_engine.run.hooks.items import Consumable
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Voucher

TraitT = TypeVar("TraitT", Enhancement, Edition, Seal)

PERISHABLE_ROUNDS = 5

_RARITY_PERCENT = {Rarity.COMMON: 70, Rarity.UNCOMMON: 25, Rarity.RARE: 5}
_CERTAIN_EDITION_PERCENT = {Edition.FOIL: 50, Edition.HOLOGRAPHIC: 35, Edition.POLYCHROME: 15}


def gain_item(run: Run, item: Item) -> None:
    """A joker or a consumable, whether or not there is a free slot. Past a limit, it is lost."""
    if run.is_at_limit(item.kind):
        return
    if item.kind is not Kind.JOKER:
        run.consumables = (*run.consumables, item)
        return
    if run.arriving is not None:
        run.arriving.append(item)
        return
    joker = run.content.get(Joker, item.key).with_item(item)
    run.row.append(joker)
    run.refresh()
    if joker.is_active:
        joker.on_gained(run)


def create_consumables(run: Run, kind: Kind, count: int = 1) -> None:
    """Random consumables, as many of `count` as fit."""
    for _ in range(min(count, run.room_for(kind))):
        _gain_drawn(run, roll_consumable(run, kind))


def create_named_consumable(run: Run, key: str) -> None:
    """This very consumable, if it fits."""
    if run.room_for(kind := run.content.get(Consumable, key).category):
        gain_item(run, run.new_item(kind, key))


def create_jokers(run: Run, rarity: Rarity, count: int = 1) -> None:
    """Random jokers, as many of `count` as fit."""
    for _ in range(min(count, run.room_for(Kind.JOKER))):
        _gain_drawn(run, roll_joker(run, rarity))


def duplicate_joker(run: Run, original: OwnedJoker, *, with_counter: bool = True) -> None:
    """With its stickers, and any edition but negative."""
    item = replace(original.item, id=run.new_id(), serial=run.items_made, debuffed=False)
    if item.edition is Edition.NEGATIVE:
        item = replace(item, edition=None)
    if not with_counter:
        item = replace(item, counter=run.content.get(Joker, item.key).start or 0)
    gain_item(run, item)


def excluded_keys(run: Run) -> Collection[str]:
    """The keys that are banned or removed, or that the duplicates rule keeps out of the pools."""
    if run.modifiers.allows_duplicates:
        return {*run.setup.bans, *run.content.removed}
    items = [
        *(joker.item for joker in run.row),
        *(run.arriving or ()),
        *run.consumables,
        *(run.shop.items if run.shop else ()),
        *(run.pack.items if run.pack else ()),
        *([run.in_use] if run.in_use else ()),
    ]
    return {*run.setup.bans, *run.content.removed, *(item.key for item in items)}


def roll_consumable(run: Run, kind: Kind, *, in_pack: bool = False) -> Item:
    pool, out = _consumable_pool(run.content, kind), excluded_keys(run)
    drawn = run.random.from_pool(
        f"{kind}:pack" if in_pack else kind.value,
        pool,
        lambda each: each.key not in out and each.in_pool(run),
    )
    return run.new_item(kind, (drawn or next(each for each in pool if each.is_fallback)).key)


def roll_rarity(run: Run, stream: str = "rarity") -> Rarity:
    banned = banned_pools(run.content, run.setup.bans)
    left = {rarity: percent for rarity, percent in _RARITY_PERCENT.items() if rarity not in banned}
    return run.random.weighted(stream, left or _RARITY_PERCENT)


def roll_joker(run: Run, rarity: Rarity, *, with_stickers: bool = False) -> Item:
    eternal, perishable, rental = _roll_stickers(run, rarity) if with_stickers else [False] * 3
    queue = f"joker:{rarity}:stickered" if eternal or perishable or rental else f"joker:{rarity}"
    out = excluded_keys(run)
    joker = run.random.from_pool(
        queue,
        joker_pool(run.content, rarity),
        lambda each: each.key not in out and each.in_pool(run),
    ) or next(each for each in run.content.all(Joker).values() if each.is_fallback)
    editions = trait_odds(run, _joker_editions(run.modifiers.edition_rate))
    return new_joker(
        run,
        joker.key,
        edition=by_weight(run.random.in_step(f"edition:{queue}", queue), editions),
        eternal=eternal and joker.can_be_eternal,
        rounds_left=PERISHABLE_ROUNDS if perishable and joker.can_perish else None,
        rental=rental,
    )


def new_joker(run: Run, key: str, **fields: Any) -> Item:
    joker = run.content.get(Joker, key)
    joker = joker.with_item(run.new_item(Kind.JOKER, key, counter=joker.start or 0, **fields))
    grow(joker, joker.grow_on_created(run))
    return joker.item


def roll_certain_edition(run: Run, stream: str) -> Edition | None:
    """None only if mods have removed all three."""
    left = _kept(run, _CERTAIN_EDITION_PERCENT)
    return run.random.weighted(stream, left) if left else None


def roll_trait(run: Run, stream: str, traits: Sequence[TraitT]) -> TraitT | None:
    """Any one of these, unless mods have removed them all."""
    return run.random.from_pool(stream, traits, lambda trait: trait not in run.content.removed)


def trait_odds(run: Run, percents: Mapping[TraitT, float]) -> dict[TraitT | None, float]:
    """Weights in which None has what is left of 100%, and the share of each removed trait."""
    return or_nothing(_kept(run, percents))


def roll_voucher(run: Run) -> str:
    """Draws a pair of a voucher and its upgrade, and yields the one that the player can take."""
    on_shelf = [item.key for item in run.shop.items] if run.shop else []

    def next_of(pair: Sequence[Voucher]) -> str | None:
        key = next((voucher.key for voucher in pair if voucher.key not in run.vouchers), None)
        return None if key in on_shelf or key in run.setup.bans else key

    pair = run.random.from_pool(
        "voucher", _voucher_pairs(run.content), lambda pair: bool(next_of(pair))
    )
    vouchers = run.content.all(Voucher).values()
    return next_of(pair or ()) or next(each.key for each in vouchers if each.is_fallback)


def planet_of(run: Run, hand_type: HandType) -> str:
    return _planets(run.content)[hand_type]


def _gain_drawn(run: Run, item: Item) -> None:
    if not is_banned(run, item):
        gain_item(run, item)


def _roll_stickers(run: Run, rarity: Rarity) -> Sequence[bool]:
    """Whether a joker would be eternal, perishable and rental."""
    modifiers = run.modifiers
    if not (modifiers.eternal_percent or modifiers.perishable_percent or modifiers.rental_percent):
        return False, False, False
    lifespan = 100 * run.random.fraction(f"stickers:{rarity}")
    return (
        lifespan < modifiers.eternal_percent,
        lifespan >= 100 - modifiers.perishable_percent,
        run.random.percent(f"rental:{rarity}", modifiers.rental_percent),
    )


def _kept(run: Run, percents: Mapping[TraitT, float]) -> dict[TraitT, float]:
    return {trait: share for trait, share in percents.items() if trait not in run.content.removed}


@lru_cache
def _joker_editions(rate: int) -> Mapping[Edition, float]:
    return {
        Edition.NEGATIVE: 0.3,
        Edition.POLYCHROME: 0.6 * rate - 0.3,
        Edition.HOLOGRAPHIC: 1.4 * rate,
        Edition.FOIL: 2 * rate,
    }


# Pools are in the order of their keys, so that moving a definition between files changes no game.


@lru_cache
def joker_pool(content: Content, rarity: Rarity) -> Sequence[Joker]:
    return [joker for _, joker in sorted(content.all(Joker).items()) if joker.rarity is rarity]


@lru_cache
def _consumable_pool(content: Content, kind: Kind) -> Sequence[Consumable]:
    return [each for _, each in sorted(content.all(Consumable).items()) if each.category is kind]


@lru_cache
def _planets(content: Content) -> Mapping[HandType | None, str]:
    removed = [each for each in content.removed.values() if isinstance(each, Consumable)]
    planets = *removed, *_consumable_pool(content, Kind.PLANET)
    return {planet.hand_type: planet.key for planet in planets}


@lru_cache
def _voucher_pairs(content: Content) -> Sequence[Sequence[Voucher]]:
    vouchers = [voucher for _, voucher in sorted(content.all(Voucher).items())]
    return [
        [base, *(upgrade for upgrade in vouchers if upgrade.requires == base.key)]
        for base in vouchers
        if base.requires is None
    ]
