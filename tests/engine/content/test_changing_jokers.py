import pytest

from antehall_engine import moves
from antehall_engine.poker.card import Edition
from antehall_engine.testing import Solo, rolling
from tests.engine.support.samples import shop_cards

PAIR = "KS KH"


@pytest.mark.parametrize(
    ("key", "hands", "values", "last"),
    [
        ("runner", ["2S 3H 4D 5C 6S", "2C"], [15, 15], (7 + 15, 1)),
        ("square_joker", ["2S 3H 4D KC", "2C"], [4, 4], (7 + 4, 1)),
        ("wee_joker", ["2S:red 2H", "3C 2C"], [24, 24], (8 + 24, 1)),
        ("ride_the_bus", ["2C", "KS", "AS KS"], [1, 0, 1], (16, 1 + 1)),
        ("green_joker", ["2C", "2C"], [1, 2], (7, 1 + 2)),
        ("spare_trousers", ["2S 2H 2D 3C 3S", "2C"], [2, 2], (7, 1 + 2)),
        ("obelisk", [PAIR, PAIR, "2C", "2C"], [1, 1, 1.2, 1.4], (7, 1.4)),
        ("obelisk", [PAIR, "2C", "2C"], [1, 1.2, 1], (7, 1)),
        ("vampire", ["KS:bonus KH:mult:foil 2C:gold"], [1.2], (30 + 50, 2 * 1.2)),
        ("ice_cream", ["2C", "2C"], [95, 90], (7 + 95, 1)),
        ("seltzer", ["2C", PAIR], [9, 8], (30 + 20, 2)),
    ],
)
def test_counters_that_move_with_hands(key, hands, values, last):
    solo = Solo(key)
    assert [solo.play(cards).value for cards in hands] == values
    assert solo.result == last


def test_a_copy_reads_the_counter_and_does_not_move_it():
    solo = Solo("blueprint green_joker").play("2C")
    assert (solo.result, solo.value) == ((7, 1 + 1 + 1), 1)


def test_green_joker_loses_1_per_discard_down_to_0():
    solo = Solo("green_joker").play("2C").play("2C")
    assert [solo.discard(PAIR).value for _ in range(3)] == [1, 0, 0]


def test_castle_grows_for_each_discard_of_its_suit():
    solo = Solo("castle")
    suit = solo["jokers"][0]["suit"]
    assert solo.discard("2S 2H 2D 2C 3C:wild").play(f"5{suit}").result == (10 + 2 * 3, 1)


def test_hit_the_road_grows_with_jacks_until_the_round_ends():
    solo = Solo("hit_the_road").discard("JS JH QS")
    assert (solo.win().result, solo.value) == ((7, 2), 1)


def test_yorick_grows_on_every_23rd_card():
    solo = Solo("yorick").start().set_round(discards_left=9)
    for _ in range(4):
        solo.discard("2C 3C 4C 5C 6C")
    assert solo.discard(PAIR).value == 1
    assert solo.discard(PAIR).play("2C").result == (7, 2)
    assert solo["jokers"][0]["cardsToGo"] == 22


def test_ramen_shrinks_per_card_and_goes_at_1():
    assert Solo("ramen").discard(PAIR).play("2C").result == (7, 1.98)
    assert Solo([("ramen", {"counter": 1.02})]).discard("2C 3C 4C")["jokers"] == []


@pytest.mark.parametrize(("key", "counter"), [("ice_cream", 5), ("seltzer", 1)])
def test_a_blocked_hand_wears_out_the_last_of_a_joker(key, counter):
    assert Solo([(key, {"counter": counter})], boss="the_psychic").play("2C")["jokers"] == []


def test_popcorn_lasts_five_rounds():
    solo = Solo("popcorn")
    assert [solo.win().result[1] - 1 for _ in range(5)] == [20, 16, 12, 8, 4]
    assert solo["jokers"] == []


def test_turtle_bean_shrinks_each_round():
    solo = Solo("turtle_bean")
    assert len(solo.start()["hand"]) == 13
    assert [solo.win()["handSize"] for _ in range(5)] == [12, 11, 10, 9, 8]
    assert solo["jokers"] == []


@pytest.mark.parametrize(
    ("key", "mult", "odds"), [("gros_michel", 1 + 15, 6), ("cavendish", 1 * 3, 1000)]
)
def test_bananas_may_go_after_a_round(key, mult, odds):
    with rolling(1.01 / odds):
        solo = Solo(key).win()
    assert (solo.result, solo.keys("jokers")) == ((7, mult), [key])
    with rolling(0.99 / odds):
        assert solo.win()["jokers"] == []


def test_cavendish_replaces_an_extinct_gros_michel_in_the_pool():
    def bananas(solo):
        return {item.key for item in shop_cards(solo, 400)} & {"gros_michel", "cavendish"}

    assert bananas(Solo()) == {"gros_michel"}
    with rolling(0):
        solo = Solo("gros_michel").win()
    assert bananas(solo) == {"cavendish"}


def test_red_card_grows_when_a_pack_is_skipped_even_after_a_pick():
    solo = Solo("red_card").open("celestial_pack").pick()
    solo.open("mega_celestial_pack").pick().do(moves.SkipPack())
    assert solo.value == 3


def test_flash_card_grows_on_paid_and_free_rerolls():
    solo = Solo("flash_card chaos_the_clown", money=20).win().reroll().reroll()
    assert solo.play("2C").result == (7, 1 + 4)


def test_constellation_grows_on_planets_only():
    solo = Solo("constellation", "mars black_hole").use("mars").use("black_hole")
    assert solo.play("2C").result == (15 + 2, 2 * 1.1)


def test_campfire_grows_on_sales_until_a_boss_ends():
    solo = Solo("campfire egg", "mars").sell("egg").sell("mars")
    assert [solo.win().value for _ in range(3)] == [1.5, 1.5, 1]


def test_hologram_grows_for_each_new_card():
    solo = Solo("hologram", "cryptid").start("2C").use("cryptid", "2C")
    assert solo.play("3C").result == (8, 1.5)


@pytest.mark.parametrize(("roll", "value"), [(0, 1.25), (0.19, 1.25), (0.2, 1)])
def test_lucky_cat_grows_once_per_winning_trigger(roll, value):
    with rolling(roll):
        assert Solo("lucky_cat").play("KS:lucky KH").value == value


def test_glass_joker_grows_from_the_next_hand():
    with rolling(0):
        solo = Solo("glass_joker", "the_hanged_man").play("KS:glass KH")
    assert (solo.result, solo.value) == ((30, 4), 1.75)
    assert solo.hold("2C:glass 3C").use("the_hanged_man", "2C 3C").value == 2.5


def test_canio_grows_for_each_face_destroyed():
    solo = Solo("canio", "the_hanged_man").start("KS 2C").use("the_hanged_man", "KS 2C")
    assert solo.play("3C").result == (8, 2)


def test_ceremonial_dagger_eats_its_right_hand_neighbour():
    solo = Solo("egg ceremonial_dagger cartomancer splash").play("2C")
    assert solo.keys("jokers") == ["egg", "ceremonial_dagger", "splash"]
    assert (solo.result, solo["consumables"]) == ((7, 1 + 2 * 3), [])
    assert Solo(["ceremonial_dagger", ("egg", {"eternal": True})]).start().value == 0


def test_madness_grows_and_destroys_except_at_a_boss():
    solo = Solo(["madness", ("splash", {"eternal": True}), "egg"])
    assert [solo.win().value for _ in range(3)] == [1.5, 2, 2]
    assert solo.keys("jokers") == ["madness", "splash"]


def test_a_doomed_joker_is_not_eaten_again():
    solo = Solo(["madness", ("ceremonial_dagger", {"eternal": True}), "egg"]).start()
    assert [joker["value"] for joker in solo["jokers"]] == [1.5, 0]


@pytest.mark.parametrize(("target", "phase"), [(28, "shop"), (29, "finished")])
def test_mr_bones_saves_a_quarter_of_the_target(target, phase):
    solo = Solo("mr_bones mr_bones").start(target=target).set_round(plays_left=1).play("2C")
    assert solo["phase"] == phase
    if phase == "shop":
        assert (solo.paid, solo.keys("jokers")) == ({}, ["mr_bones"])


def test_invisible_joker_duplicates_another_after_two_rounds():
    jokers = ["invisible_joker", ("runner", {"counter": 30, "edition": Edition.NEGATIVE})]
    assert len(Solo(jokers).win().sell("invisible_joker")["jokers"]) == 1
    original, duplicate = Solo(jokers).win().win().sell("invisible_joker")["jokers"]
    assert (duplicate["key"], duplicate["value"]) == ("runner", 30)
    assert "edition" not in duplicate
    assert duplicate["item"] != original["item"]


def test_invisible_joker_starts_afresh_as_a_duplicate():
    solo = Solo([("invisible_joker", {"counter": 2})] * 2).sell("invisible_joker")
    assert [joker["value"] for joker in solo["jokers"]] == [2, 0]


def test_luchador_disables_the_boss_when_it_or_its_copy_is_sold():
    for sold in ("luchador", "blueprint"):
        solo = Solo("blueprint luchador", boss="the_wall").start(target=None)
        assert (solo["targetScore"], solo.sell(sold)["targetScore"]) == (1200, 600)
    solo = Solo("luchador", boss="the_wall").sell("luchador").start(target=None)
    assert solo["targetScore"] == 1200


def test_diet_cola_sells_for_a_double_tag():
    assert Solo("diet_cola").sell("diet_cola").keys("tags") == ["double_tag"]
