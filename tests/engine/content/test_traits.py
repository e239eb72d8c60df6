import pytest

from antehall_engine.testing import Solo, rolling


@pytest.mark.parametrize(
    ("key", "played", "held", "chips", "mult"),
    [
        ("bonus_card", "KS:bonus KH", "2C:bonus", 30 + 30, 2),
        ("mult_card", "KS:mult KH 2C:mult", "", 30, 2 + 4),
        ("wild_card", "2H 3H 4H 5H 7S:wild", "", 56, 4),
        ("glass_card", "KS:glass KH:mult", "", 30, 2 * 2 + 4),
        ("steel_card", "KS:steel KH", "2C:steel", 30, 2 * 1.5),
        ("stone_card", "KS KH KD:stone", "", 30 + 50, 2),
        ("foil", "KS:foil KH", "2C:foil", 30 + 50, 2),
        ("holographic", "KS:glass:holographic KH", "", 30, 2 * 2 + 10),
        ("polychrome", "KS:mult:polychrome KH", "", 30, (2 + 4) * 1.5),
        ("red_seal", "KS:mult:red KH", "2C:steel:red", 30 + 10, (2 + 4 + 4) * 1.5 * 1.5),
    ],
)
def test_traits_that_score(key, played, held, chips, mult):
    assert Solo().play(played, held).result == (chips, mult)


@pytest.mark.parametrize(
    ("key", "chips", "mult", "price"),
    [
        ("foil", 30 + 50, 2 * 2, 8 + 2),
        ("holographic", 30, (2 + 10) * 2, 8 + 3),
        ("polychrome", 30, 2 * 2 * 1.5, 8 + 5),
        ("negative", 30, 2 * 2, 8 + 5),
    ],
)
def test_editions_on_a_joker(key, chips, mult, price):
    solo = Solo([("the_duo", {"edition": key})]).play("KS KH")
    assert (solo.result, solo["jokers"][0]["price"]) == ((chips, mult), price)


def test_negative_brings_its_own_slot():
    solo = Solo("egg " * 5, money=20).offer(("joker", {"edition": "negative"})).buy("joker")
    assert (solo["jokerSlots"], solo.sell("joker")["jokerSlots"]) == (6, 5)


@pytest.mark.parametrize(("roll", "kept"), [(0.24, False), (0.25, True)])
def test_glass_card_shatters_1_in_4_and_only_if_it_scored(roll, kept):
    with rolling(roll):
        deck = Solo().play("KS:glass 2C:glass")["deck"]
    assert ("KS" in deck, "2C" in deck) == (kept, True)


@pytest.mark.parametrize(
    ("roll", "mult", "money"), [(0.066, 21, 20), (0.067, 21, 0), (0.199, 21, 0), (0.2, 1, 0)]
)
def test_lucky_card_rolls_for_mult_and_for_money(roll, mult, money):
    with rolling(roll):
        solo = Solo(money=0).play("2C:lucky")
    assert (solo.result, solo["money"]) == ((7, mult), money)


def test_gold_card_pays_when_held_at_the_end_in_time_for_interest():
    solo = Solo("mime", money=1).win("2C:gold", held="3C:gold:red")
    assert (solo.paid["interest"], solo["money"]) == (2, 1 + 3 * 3 + 3 + 3 + 2)


def test_gold_seal_pays_when_it_scores():
    assert Solo(money=0).play("KS:gold_seal 2C:gold_seal", "3C:gold_seal")["money"] == 3


def test_blue_seal_creates_the_planet_of_the_last_hand():
    assert Solo().play("2C").win("KS KH", held="3C:blue").keys("consumables") == ["mercury"]


def test_purple_seal_creates_a_tarot_when_discarded():
    assert Solo().play("2C:purple").discard("3C:purple").kinds("consumables") == ["tarot"]


def test_a_debuffed_card_forms_the_hand_and_does_nothing_else():
    with rolling(0):
        solo = Solo("lusty_joker", boss="the_head", money=0)
        solo.play("KS KH:glass:foil:gold_seal", "2H:steel")
    assert (solo.result, solo["money"], "KH" in solo["deck"]) == ((20, 2), 0, True)
