"""Large seeded samples of what chance offers, for tests of odds."""

from collections import Counter

from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import packs, shop
from tests.engine.support.content import RULESET


def shop_cards(solo, rerolls=1000):
    run = Run.of(solo.seat, RULESET)
    shop.open_shop(run)
    for _ in range(rerolls):
        shop.reroll(run)
        yield from run.shop.items[: run.modifiers.shop_slots]


def pack_contents(solo, key, count=400):
    run = Run.of(solo.seat, RULESET)
    for _ in range(count):
        packs.open_pack(run, key)
        yield from run.pack.items


def shares(values):
    """The percentage of each value."""
    counts = Counter(values)
    return {value: 100 * count / counts.total() for value, count in counts.items()}
