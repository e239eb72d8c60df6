"""What bans do to whole pools. Draws pass over a pool that has nothing left in it."""

from collections.abc import Collection
from functools import lru_cache

from antehall_engine.run.core.definitions import Content
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.run.core.state import CONSUMABLE_KINDS, Item, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.items import Consumable, Pack
from antehall_engine.run.hooks.joker import Joker

_ON_SALE = Rarity.COMMON, Rarity.UNCOMMON, Rarity.RARE


def is_banned(run: Run, item: Item) -> bool:
    """A draw that finds nothing falls back on one item, and even that may be banned."""
    return item.key in run.setup.bans


def is_pack_allowed(content: Content, bans: tuple[str, ...], key: str) -> bool:
    return key not in bans and content.get(Pack, key).holds not in banned_pools(content, bans)


@lru_cache(maxsize=256)
def banned_pools(content: Content, bans: tuple[str, ...]) -> Collection[Kind | Rarity]:
    """The kinds of items, and the rarities of jokers, of which every one is banned."""
    pools: dict[Kind | Rarity, set[str]] = {
        pool: set() for pool in (*Rarity, Kind.JOKER, *CONSUMABLE_KINDS)
    }
    for key, joker in content.all(Joker).items():
        pools[joker.rarity].add(key)
        if joker.rarity in _ON_SALE:
            pools[Kind.JOKER].add(key)
    for key, consumable in content.all(Consumable).items():
        pools[consumable.category].add(key)
    return frozenset(pool for pool, keys in pools.items() if keys and keys.issubset(bans))
