import pytest

from antehall_engine import moves
from antehall_engine.testing import RefusedError, Solo, rolling
from tests.engine.support.samples import pack_contents, shares


@pytest.mark.parametrize(
    ("key", "kind", "price", "shown", "picks", "hand"),
    [
        ("arcana_pack", "tarot", 4, 3, 1, 8),
        ("jumbo_arcana_pack", "tarot", 6, 5, 1, 8),
        ("mega_arcana_pack", "tarot", 8, 5, 2, 8),
        ("celestial_pack", "planet", 4, 3, 1, 0),
        ("jumbo_celestial_pack", "planet", 6, 5, 1, 0),
        ("mega_celestial_pack", "planet", 8, 5, 2, 0),
        ("standard_pack", "card", 4, 3, 1, 0),
        ("jumbo_standard_pack", "card", 6, 5, 1, 0),
        ("mega_standard_pack", "card", 8, 5, 2, 0),
        ("buffoon_pack", "joker", 4, 2, 1, 0),
        ("jumbo_buffoon_pack", "joker", 6, 4, 1, 0),
        ("mega_buffoon_pack", "joker", 8, 4, 2, 0),
        ("spectral_pack", "spectral", 4, 2, 1, 8),
        ("jumbo_spectral_pack", "spectral", 6, 4, 1, 8),
        ("mega_spectral_pack", "spectral", 8, 4, 2, 8),
    ],
)
def test_packs(key, kind, price, shown, picks, hand):
    solo = Solo(money=10).offer(key).buy(key)
    assert (solo["money"], solo.kinds("pack")) == (10 - price, [kind] * shown)
    assert (solo["openPack"]["picksLeft"], len(solo["hand"])) == (picks, hand)
    assert kind == "card" or len(set(solo.keys("pack"))) == shown
    solo.do(moves.SkipPack())
    assert (solo["phase"], solo["hand"], solo["remainingDeckCount"]) == ("shop", (), 52)


def test_a_picked_card_joins_the_deck_and_the_last_pick_closes_the_pack():
    solo = Solo().open("mega_standard_pack")
    assert [solo.pick()["phase"] for _ in range(2)] == ["pack", "shop"]
    assert len(solo["deck"]) == 54


def test_a_picked_consumable_is_used_at_once_without_a_slot():
    solo = Solo("", "hex hex").open("celestial_pack").pick()
    assert sum(solo["levels"].values()) == 13


def test_a_picked_joker_needs_a_slot_which_a_sale_can_free():
    solo = Solo("egg " * 5).open("buffoon_pack")
    with pytest.raises(RefusedError, match="NO_FREE_SLOT"):
        solo.pick()
    assert len(solo.sell("egg").pick()["jokers"]) == 5


def test_a_packs_hand_is_not_refilled():
    solo = Solo("", "immolate immolate").open("arcana_pack")
    assert solo.use("immolate").use("immolate")["hand"] == ()


@pytest.mark.parametrize(
    ("pack", "found"),
    [
        ("arcana_pack", ["the_soul"]),
        ("celestial_pack", ["black_hole"]),
        ("jumbo_spectral_pack", ["black_hole", "the_soul"]),
    ],
)
def test_rare_finds_take_a_roll_of_3_in_1000_and_never_repeat(pack, found):
    for roll, expected in [(0.0029, found), (0.003, [])]:
        with rolling(roll):
            keys = Solo().open(pack).keys("pack")
        assert [key for key in keys if key in ("the_soul", "black_hole")] == expected


def test_the_odds_of_traits_in_standard_packs():
    cards = [item.card for item in pack_contents(Solo(), "mega_standard_pack")]
    enhancements, seals = shares(c.enhancement for c in cards), shares(c.seal for c in cards)
    assert (enhancements[None], len(enhancements)) == (pytest.approx(60, abs=3), 8 + 1)
    assert (seals[None], len(seals)) == (pytest.approx(80, abs=3), 4 + 1)
    assert len({card.code for card in cards}) == 52
