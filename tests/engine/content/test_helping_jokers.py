import pytest

from antehall_engine.poker.values import HandType
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.testing import RefusedError, Solo, rolling
from tests.engine.support.content import JOKERS, RULESET
from tests.engine.support.samples import shop_cards

PAIR = "KS KH"


@pytest.mark.parametrize(
    ("key", "played", "held", "money"),
    [
        ("business_card", "KS KH 2S 2H", "", 2 * 2),
        ("golden_ticket", "KS:gold KH 2C:gold", "", 4),
        ("rough_gem", "KD:red KH", "", 2 * 1),
        ("reserved_parking", "2C", "KS QS 3C", 2 * 1),
    ],
)
def test_jokers_that_pay_during_a_hand(key, played, held, money):
    with rolling(0.49):
        assert Solo(key, money=0).play(played, held)["money"] == money


def test_a_held_card_whose_roll_fails_is_not_retriggered():
    solo = Solo("reserved_parking mime", money=0).start()
    with rolling(0.5):
        solo.play("2C", "KS:red")
    assert (solo["money"], len(solo.scored["steps"])) == (0, 2)


def test_bull_sees_what_the_hand_has_earned():
    assert Solo("bull", money=0).play("2C:gold_seal").result == (7 + 2 * 3, 1)


def test_to_do_list_pays_for_its_type_and_then_wants_another():
    solo = Solo([("to_do_list", {"hand": HandType.PAIR})], money=0)
    assert (solo.play("2C")["money"], solo.play(PAIR)["money"]) == (0, 4)
    assert solo.win()["jokers"][0]["hand"] not in ("pair", "five_of_a_kind", "flush_five")


@pytest.mark.parametrize(
    ("boss", "played", "money"),
    [
        ("the_psychic", PAIR, 8),
        ("the_head", PAIR, 8),
        ("the_head", "KS 2H", 0),
        ("the_flint", PAIR, 8),
        ("the_arm", PAIR, 8),
        ("the_arm", "2C", 0),
        ("the_ox", "2C", 8),
        ("the_hook", PAIR, 0),
    ],
)
def test_matador_pays_when_the_boss_is_triggered(boss, played, money):
    solo = Solo("matador", boss=boss, money=0, levels={HandType.PAIR: 2})
    assert solo.play(played)["money"] == money


def test_faceless_joker_pays_once_for_three_faces():
    solo = Solo("faceless_joker", money=0)
    assert (solo.discard("KS KH 2C")["money"], solo.discard("KS KH QS JS")["money"]) == (0, 5)


def test_mail_in_rebate_pays_for_each_card_of_its_rank():
    solo = Solo("mail_in_rebate", money=0)
    rank = solo["jokers"][0]["rank"]
    other = "2" if rank == "A" else "A"
    assert solo.discard(f"{rank}S {rank}H {rank}D:stone {other}C")["money"] == 2 * 5


def test_trading_card_destroys_a_lone_first_discard():
    solo = Solo("trading_card", money=0).discard("2C").discard("3C")
    assert (solo["money"], "2C" in solo["deck"], "3C" in solo["deck"]) == (3, False, True)
    assert Solo("trading_card", money=0).discard(PAIR)["money"] == 0


def test_egg_gains_sell_value_each_round():
    assert Solo("egg").win().win()["jokers"][0]["sellValue"] == 2 + 2 * 3


def test_gift_card_raises_every_sell_value():
    solo = Solo("gift_card joker", "mars").win()
    values = [item["sellValue"] for item in solo["jokers"] + solo["consumables"]]
    assert values == [3 + 1, 1 + 1, 1 + 1]


@pytest.mark.parametrize(
    ("key", "money"),
    [("golden_joker", 4), ("delayed_gratification", 2 * 3), ("cloud_9", 4), ("satellite", 2)],
)
def test_payouts_are_lines_of_the_cash_out_and_are_not_copied(key, money):
    solo = Solo(f"blueprint {key}", times_used={"mars": 2, "pluto": 1, "death": 1})
    assert solo.add_to_deck("9S:stone").win().paid == {"blind": 3, "hands": 3, key: money}


def test_delayed_gratification_pays_nothing_after_a_discard():
    assert "delayed_gratification" not in Solo("delayed_gratification").discard("2C").win().paid


def test_rocket_grows_in_time_for_the_bosses_cash_out():
    solo = Solo("rocket")
    assert [solo.win().paid["rocket"] for _ in range(4)] == [1, 1, 3, 3]


def test_to_the_moon_raises_each_step_of_interest():
    assert Solo("to_the_moon to_the_moon", money=99).win().paid["interest"] == 5 * 3


@pytest.mark.parametrize(
    ("key", "hand_size", "plays", "discards"),
    [
        ("juggler", 9, 4, 3),
        ("drunkard", 8, 4, 4),
        ("troubadour", 10, 3, 3),
        ("merry_andy", 7, 4, 6),
        ("stuntman", 6, 4, 3),
        ("burglar", 8, 7, 0),
    ],
)
def test_jokers_that_shape_the_round(key, hand_size, plays, discards):
    solo = Solo(key).start()
    assert (len(solo["hand"]), solo["playsLeft"], solo["discardsLeft"]) == (
        hand_size,
        plays,
        discards,
    )


def test_merry_andy_takes_its_discards_with_it():
    assert Solo("merry_andy").discard("2C").sell("merry_andy")["discardsLeft"] == 2


def test_burglar_acts_after_the_boss():
    assert Solo("burglar", boss="the_needle").start()["playsLeft"] == 1 + 3


def test_credit_card_allows_20_of_debt():
    solo = Solo("credit_card", money=0).offer("canio", "joker").buy("canio")
    with pytest.raises(RefusedError, match="NOT_ENOUGH_MONEY"):
        solo.buy("joker")
    assert solo.sell("credit_card")["money"] == -19


def test_chaos_the_clown_gives_a_free_reroll_that_leaves_the_price_alone():
    solo = Solo(money=20).offer("chaos_the_clown").buy("chaos_the_clown")
    assert [solo["rerollCost"], solo.reroll()["rerollCost"], solo["money"]] == [0, 5, 16]


def test_astronomer_makes_planets_and_their_packs_free():
    solo = Solo("astronomer").offer("mars", "death", "mega_celestial_pack", "arcana_pack")
    assert [item["price"] for item in solo["shop"]] == [0, 3, 0, 4]


def test_showman_lifts_the_duplicates_rule():
    assert "joker" not in {item.key for item in shop_cards(Solo("joker"), 400)}
    assert "joker" in {item.key for item in shop_cards(Solo("joker showman"), 400)}


def test_chicot_disables_the_boss_even_when_gained_in_the_round():
    assert Solo("chicot", boss="the_water").start()["discardsLeft"] == 3
    solo = Solo(boss="the_needle").start()
    with solo.edit() as run:
        pools.gain_item(run, pools.new_joker(run, "chicot"))
    assert solo["playsLeft"] == 4


@pytest.mark.parametrize(
    ("key", "played", "created", "miss"),
    [
        ("8_ball", "8S 8H 8D", ["tarot", "tarot"], "9S 8H"),
        ("superposition", "AS 2H 3D 4C 5S", ["tarot"], "6S 2H 3D 4C 5S"),
        ("seance", "2H 3H 4H 5H 6H", ["spectral"], "2H 3H 4H 5H 7H"),
        ("sixth_sense", "6S", ["spectral"], "6S 2H"),
    ],
)
def test_jokers_that_create_from_a_hand(key, played, created, miss):
    with rolling(0.24):
        assert Solo(key).play(played).kinds("consumables") == created
        assert Solo(key).play(miss)["consumables"] == []


def test_8_ball_rolls_1_in_4():
    with rolling(0.25):
        assert Solo("8_ball").play("8S")["consumables"] == []


def test_sixth_sense_takes_the_first_hands_6_even_without_room():
    assert "6S" not in Solo("sixth_sense", "mars pluto").play("6S")["deck"]
    assert "6S" in Solo("sixth_sense").play("2C").play("6S")["deck"]


def test_vagabond_ignores_what_the_hand_earns():
    assert Solo("vagabond", money=4).play("2C:gold_seal").kinds("consumables") == ["tarot"]
    assert Solo("vagabond", money=5).play("2C")["consumables"] == []


@pytest.mark.parametrize(("roll", "created"), [(0.49, ["tarot"]), (0.5, [])])
def test_hallucination_rolls_when_a_pack_opens(roll, created):
    with rolling(roll):
        assert Solo("hallucination").open("standard_pack").kinds("consumables") == created


def test_cartomancer_creates_a_tarot_each_round():
    assert Solo("blueprint cartomancer").start().kinds("consumables") == ["tarot", "tarot"]


def test_perkeo_copies_a_consumable_without_needing_room():
    solo = Solo("perkeo", "mars mars").win().leave()
    assert [item.get("edition") for item in solo["consumables"]] == [None, None, "negative"]
    assert (solo.keys("consumables"), solo["consumableSlots"]) == (["mars"] * 3, 3)
    assert Solo("perkeo").win().leave()["consumables"] == []


def test_riff_raff_creates_two_common_jokers_if_they_fit():
    created = Solo("riff_raff").start().keys("jokers")[1:]
    assert [JOKERS[key].rarity for key in created] == ["common", "common"]
    assert len(Solo("riff_raff egg egg egg").start()["jokers"]) == 5


def test_marble_joker_adds_a_stone_card_before_the_shuffle():
    solo = Solo("marble_joker").start()
    assert [card for card in solo["deck"].values() if card] == [{"enhancement": "stone_card"}]
    assert solo["remainingDeckCount"] == 53 - 8


def test_certificate_adds_a_sealed_card_above_hand_size():
    solo = Solo("certificate").start()
    [(entry, card)] = solo["cards"].items()
    assert (len(solo["hand"]), list(card), solo["deck"][entry]) == (9, ["seal"], card)


def test_dna_copies_a_lone_first_card_into_the_hand_where_it_counts_as_held():
    solo = Solo("blueprint dna").play("KS:steel")
    assert solo.result == (15, 1.5 * 1.5)
    assert solo["cards"] == {entry: {"enhancement": "steel_card"} for entry in ("KS#2", "KS#3")}
    assert len(solo.play("2C")["deck"]) == 54


def test_midas_mask_gilds_scoring_faces_before_they_score():
    solo = Solo("midas_mask").play("KS:bonus KH QD")
    gilded = [entry for entry, card in solo["deck"].items() if card == {"enhancement": "gold_card"}]
    assert (gilded, solo.result) == (["KH", "KS"], (30, 2))


def test_burnt_joker_levels_up_the_first_discard_but_not_the_hooks():
    assert Solo("blueprint burnt_joker").discard(PAIR).discard(PAIR).level("pair") == 3
    assert Solo("burnt_joker", boss="the_hook").play("2C", PAIR).level("pair") == 1


@pytest.mark.parametrize(
    ("key", "card"),
    [
        ("steel_joker", "2C:steel"),
        ("stone_joker", "2C:stone"),
        ("lucky_cat", "2C:lucky"),
        ("glass_joker", "2C:glass"),
        ("golden_ticket", "2C:gold"),
    ],
)
def test_jokers_that_are_offered_only_to_a_deck_that_suits_them(key, card):
    assert not JOKERS[key].in_pool(Run.of(Solo().seat, RULESET))
    assert JOKERS[key].in_pool(Run.of(Solo().add_to_deck(card).seat, RULESET))
