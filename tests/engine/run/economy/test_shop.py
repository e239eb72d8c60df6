import pytest

from antehall_engine import moves
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.run.core.state import Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from tests.engine.support.content import JOKERS, RULESET, VOUCHERS
from tests.engine.support.samples import shares, shop_cards
from tests.engine.support.solo import RefusedError, Solo


def test_the_first_shop_has_two_cards_a_buffoon_pack_another_pack_and_a_voucher():
    solo = Solo().win()
    assert (solo.kinds("shop")[2:], solo.keys("shop")[2]) == (
        ["pack", "pack", "voucher"],
        "buffoon_pack",
    )


def test_buying_twice_finds_no_such_item():
    solo = Solo(money=99).win()
    click = moves.Buy(solo["shop"][0]["item"])
    money = solo.do(click)["money"]
    with pytest.raises(RefusedError, match="ITEM_NOT_FOUND"):
        solo.do(click)
    with pytest.raises(RefusedError, match="ITEM_NOT_FOUND"):
        solo.reroll().do(click)
    assert solo["money"] == money - 5


def test_a_reroll_replaces_only_the_cards_and_costs_1_more_each_time():
    solo = Solo(money=99).win()
    before, money = solo["shop"], solo["money"]
    after = solo.reroll().reroll()["shop"]
    assert (after[2:], len(after), money - solo["money"]) == (before[2:], 5, 5 + 6)
    assert solo.win()["rerollCost"] == 5


def test_the_voucher_stays_through_the_ante_until_it_is_bought():
    solo = Solo("chicot", money=99).win()
    voucher = solo.keys("shop")[-1]
    assert solo.win().keys("shop")[-1] == voucher
    next_voucher = solo.win().keys("shop")[-1]
    assert "voucher" not in solo.buy(next_voucher).win().kinds("shop")


def test_vouchers_come_once_each_after_what_they_require_and_then_blank():
    run = Run.of(Solo().seat, RULESET)
    for _ in VOUCHERS:
        run.vouchers += (key := pools.roll_voucher(run),)
        assert VOUCHERS[key].requires is None or VOUCHERS[key].requires in run.vouchers
    assert (set(run.vouchers), pools.roll_voucher(run)) == (set(VOUCHERS), "blank")


@pytest.mark.parametrize(
    ("key", "use", "code"),
    [
        ("canio", False, "NOT_ENOUGH_MONEY"),
        ("joker", False, "NO_FREE_SLOT"),
        ("mars", False, "NO_FREE_SLOT"),
        ("joker", True, "NOT_ALLOWED"),
        ("justice", True, "NOT_ALLOWED"),
    ],
)
def test_refusals(key, use, code):
    with pytest.raises(RefusedError, match=code):
        Solo("egg " * 5, "hex hex").offer(key).buy(key, use=use)


def test_a_consumable_can_be_bought_and_used_without_a_slot():
    solo = Solo("", "hex hex").offer("mars").buy("mars", use=True)
    assert (solo.level("four_of_a_kind"), solo["money"]) == (2, 1)


def test_the_odds_of_kinds_and_rarities():
    cards = list(shop_cards(Solo(), 2000))
    kinds = {"joker": 100 * 20 / 28, "tarot": 100 * 4 / 28, "planet": 100 * 4 / 28}
    assert shares(item.kind for item in cards) == pytest.approx(kinds, abs=2)
    rarities = shares(JOKERS[item.key].rarity for item in cards if item.kind == "joker")
    assert rarities == pytest.approx({"common": 70, "uncommon": 25, "rare": 5}, abs=2)


@pytest.mark.parametrize(
    ("kind", "fallback"), [("tarot", "strength"), ("planet", "pluto"), ("spectral", "incantation")]
)
def test_no_duplicate_comes_until_the_pool_is_empty(kind, fallback):
    run = Run.of(Solo().seat, RULESET)
    for _ in range({"tarot": 22, "planet": 9, "spectral": 16}[kind]):
        pools.gain_item(run, pools.roll_consumable(run, Kind(kind)))
    assert len({item.key for item in run.consumables}) == len(run.consumables)
    assert pools.roll_consumable(run, Kind(kind)).key == fallback


def test_an_empty_pool_of_jokers_yields_the_plain_one():
    run = Run.of(Solo("canio triboulet yorick chicot perkeo").seat, RULESET)
    assert pools.roll_joker(run, Rarity.LEGENDARY).key == "joker"
