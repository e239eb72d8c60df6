import pytest

from antehall_engine import moves
from antehall_engine.poker.values import HandType
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.testing import Solo, rolling
from tests.engine.support.content import JOKERS, RULESET, TAGS


@pytest.mark.parametrize(
    ("key", "state", "money"),
    [
        ("handy_tag", {"times_played": {HandType.PAIR: 4, HandType.FLUSH: 3}}, 4 + 7),
        ("speed_tag", {"blinds_skipped": 2}, 4 + 3 * 5),
        ("economy_tag", {"money": 7}, 7 + 7),
        ("economy_tag", {"money": 70}, 70 + 40),
    ],
)
def test_tags_that_pay_at_once(key, state, money):
    solo = Solo(**state).skip_for(key)
    assert (solo["money"], solo["tags"]) == (money, [])


def test_garbage_tag_pays_for_the_discards_left_over():
    solo = Solo().discard("2C").win().leave()
    before = solo["money"]
    assert solo.skip_for("garbage_tag")["money"] == before + 2


@pytest.mark.parametrize(
    ("key", "pack"),
    [
        ("standard_tag", "mega_standard_pack"),
        ("charm_tag", "mega_arcana_pack"),
        ("meteor_tag", "mega_celestial_pack"),
        ("buffoon_tag", "mega_buffoon_pack"),
        ("ethereal_tag", "spectral_pack"),
    ],
)
def test_tags_that_open_a_pack(key, pack):
    solo = Solo().skip_for(key)
    assert (solo["phase"], solo["openPack"]["key"]) == ("pack", pack)
    assert solo.do(moves.SkipPack())["phase"] == "blind_select"


@pytest.mark.parametrize(("key", "rarity"), [("uncommon_tag", "uncommon"), ("rare_tag", "rare")])
def test_tags_that_put_a_free_joker_in_the_shop(key, rarity):
    solo = Solo().skip_for(key).win()
    first, second = solo["shop"][:2]
    assert (JOKERS[first["key"]].rarity, first["price"], second["price"] > 0) == (rarity, 0, True)
    assert solo.buy(first["key"])["jokers"][0]["sellValue"] > 1


def test_rare_tag_is_wasted_if_every_rare_is_owned():
    solo = Solo(
        [kind.key for kind in pools.joker_pool(RULESET.content, Rarity.RARE)], tags="rare_tag"
    ).win()
    assert (solo["shop"][0]["price"] > 0, solo["tags"]) == (True, [])


@pytest.mark.parametrize(
    ("key", "edition"),
    [
        ("negative_tag", "negative"),
        ("foil_tag", "foil"),
        ("holographic_tag", "holographic"),
        ("polychrome_tag", "polychrome"),
    ],
)
def test_tags_that_give_an_edition_wait_for_a_joker_and_take_one_each(key, edition):
    with rolling(0.8):  # Tarots only.
        solo = Solo(tags=f"{key} {key} {key}").win()
    with rolling(0):
        solo.reroll()
    assert [(item["edition"], item["price"]) for item in solo["shop"][:2]] == [(edition, 0)] * 2
    assert solo.keys("tags") == [key]


def test_investment_tag_pays_after_the_boss():
    solo = Solo().skip_for("investment_tag")
    assert [solo.win().paid.get("investment_tag") for _ in range(3)] == [None, 25, None]


def test_voucher_tag_adds_a_voucher_to_one_shop():
    solo = Solo().skip_for("voucher_tag").win()
    first, second = solo["shop"][-2:]
    assert (first["kind"], second["kind"], second["price"]) == ("voucher", "voucher", 10)
    assert first["key"] != second["key"]
    assert solo.win().kinds("shop").count("voucher") == 1


def test_boss_tag_draws_another_boss():
    assert Solo().skip_for("boss_tag")["blinds"]["boss"]["key"] != Solo()["blinds"]["boss"]["key"]


def test_coupon_tag_makes_the_opening_cards_and_packs_free():
    solo = Solo(tags="coupon_tag coupon_tag").win()
    assert [item["price"] for item in solo["shop"]] == [0, 0, 0, 0, 10]
    assert solo.reroll()["shop"][0]["price"] > 0
    assert solo.keys("tags") == ["coupon_tag"]


def test_d6_tag_starts_rerolls_at_0():
    solo = Solo(tags="d6_tag d6_tag").win()
    assert [solo["rerollCost"], solo.reroll()["rerollCost"]] == [0, 1]
    assert solo.keys("tags") == ["d6_tag"]


def test_double_tag_copies_the_next_other_tag():
    solo = Solo(tags="double_tag").skip_for("double_tag").skip_for("charm_tag")
    assert solo.keys("tags") == ["charm_tag", "charm_tag"]
    phases = [solo.do(moves.SkipPack())["phase"] for _ in range(3)]
    assert phases == ["pack", "pack", "blind_select"]


def test_juggle_tag_holds_for_one_round():
    solo = Solo().skip_for("juggle_tag").start()
    assert (len(solo["hand"]), solo.win()["handSize"]) == (11, 8)


def test_top_up_tag_creates_two_common_jokers():
    created = Solo().skip_for("top_up_tag").keys("jokers")
    assert [JOKERS[key].rarity for key in created] == ["common", "common"]


def test_orbital_tag_names_a_visible_type_and_gives_it_three_levels():
    assert Solo().skip_for("orbital_tag", hand="flush").level("flush") == 4
    run = Run.of(Solo().seat, RULESET)
    assert {TAGS["orbital_tag"].pick_hand(run) for _ in range(100)} == set(list(HandType)[:9])
