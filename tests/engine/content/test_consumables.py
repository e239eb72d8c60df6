import pytest

from antehall_engine.testing import RefusedError, Solo, rolling
from tests.engine.support.content import JOKERS
from tests.engine.support.samples import pack_contents

HAND = "AS KH 9D 2C"


def use(key, cards="", jokers="", hand=HAND, **state):
    return Solo(jokers, key, **state).start(hand).use(key, cards)


def codes(solo):
    return [entry.partition("#")[0] for entry in solo["hand"]]


@pytest.mark.parametrize(
    ("key", "most", "trait"),
    [
        ("the_magician", 2, {"enhancement": "lucky_card"}),
        ("the_empress", 2, {"enhancement": "mult_card"}),
        ("the_hierophant", 2, {"enhancement": "bonus_card"}),
        ("the_lovers", 1, {"enhancement": "wild_card"}),
        ("the_chariot", 1, {"enhancement": "steel_card"}),
        ("justice", 1, {"enhancement": "glass_card"}),
        ("the_devil", 1, {"enhancement": "gold_card"}),
        ("the_tower", 1, {"enhancement": "stone_card"}),
        ("talisman", 1, {"seal": "gold_seal"}),
        ("deja_vu", 1, {"seal": "red_seal"}),
        ("trance", 1, {"seal": "blue_seal"}),
        ("medium", 1, {"seal": "purple_seal"}),
    ],
)
def test_consumables_that_give_a_trait(key, most, trait):
    cards = HAND.split()
    assert use(key, " ".join(cards[:most]))["cards"] == dict.fromkeys(cards[:most], trait)
    for count in (0, most + 1):
        with pytest.raises(RefusedError, match=f"NOT_ALLOWED.*not {count}"):
            use(key, " ".join(cards[:count]))


@pytest.mark.parametrize(
    ("key", "cards", "hand"),
    [
        ("the_star", "AS KH 9D", "AD#2 KD#2 9D 2C"),
        ("the_moon", "AS", "AC#2 KH 9D 2C"),
        ("the_sun", "AS 9D 2C", "AH#2 KH 9H#2 2H#2"),
        ("the_world", "KH", "AS KS#2 9D 2C"),
        ("strength", "AS KH", "2S#2 AH#2 9D 2C"),
        ("the_hanged_man", "AS 9D", "KH 2C"),
        ("death", "2C KH", "AS 2C#2 9D 2C"),
        ("cryptid", "KH", "AS KH 9D 2C KH#2 KH#3"),
    ],
)
def test_consumables_that_change_the_cards_in_hand(key, cards, hand):
    solo = use(key, cards)
    assert list(solo["hand"]) == hand.split()
    assert len(solo["deck"]) == 52 - 4 + len(hand.split())


def test_death_copies_every_trait_and_adds_no_card():
    solo = use("death", "AS KH", "hologram", hand="AS:steel KH:foil:red")
    assert (solo["cards"]["KH#2"], solo.value) == ({"edition": "foil", "seal": "red_seal"}, 1)


def test_a_new_enhancement_leaves_all_else_alone():
    card = use("justice", "AS", hand="AS:steel:foil:red")["cards"]["AS"]
    assert card == {"enhancement": "glass_card", "edition": "foil", "seal": "red_seal"}


@pytest.mark.parametrize(
    ("key", "hand_type", "chips", "mult"),
    [
        ("pluto", "high_card", 5 + 10, 1 + 1),
        ("mercury", "pair", 10 + 15, 2 + 1),
        ("uranus", "two_pair", 20 + 20, 2 + 1),
        ("venus", "three_of_a_kind", 30 + 20, 3 + 2),
        ("saturn", "straight", 30 + 30, 4 + 3),
        ("jupiter", "flush", 35 + 15, 4 + 2),
        ("earth", "full_house", 40 + 25, 4 + 2),
        ("mars", "four_of_a_kind", 60 + 30, 7 + 3),
        ("neptune", "straight_flush", 100 + 40, 8 + 4),
        ("planet_x", "five_of_a_kind", 120 + 35, 12 + 3),
        ("ceres", "flush_house", 140 + 40, 14 + 4),
        ("eris", "flush_five", 160 + 50, 16 + 3),
    ],
)
def test_planets(key, hand_type, chips, mult):
    solo = use(key, "ignored")
    value = solo["handTypes"][hand_type]
    assert (solo.level(hand_type), value["chips"], value["mult"]) == (2, chips, mult)


def test_a_secret_planet_is_offered_once_its_hand_has_been_played():
    def secret_planets(solo):
        offered = {item.key for item in pack_contents(solo, "celestial_pack", 30)}
        return offered & {"planet_x", "ceres", "eris"}

    assert secret_planets(use("black_hole")) == set()
    assert secret_planets(Solo().win("2S 2H 2D 2C 2S")) == {"planet_x"}


def test_black_hole_raises_every_level():
    assert list(use("black_hole")["levels"].values()) == [2] * 12


def test_the_fool_repeats_the_last_tarot_or_planet_but_not_itself():
    solo = Solo("", "mars black_hole the_fool the_fool")
    with pytest.raises(RefusedError, match="NOT_ALLOWED"):
        solo.use("the_fool")
    assert solo.use("mars").use("black_hole").use("the_fool").keys("consumables") == [
        "the_fool",
        "mars",
    ]
    with pytest.raises(RefusedError, match="NOT_ALLOWED"):
        solo.use("the_fool")


@pytest.mark.parametrize(
    ("key", "kind"), [("the_high_priestess", "planet"), ("the_emperor", "tarot")]
)
def test_tarots_that_create_as_many_as_fit(key, kind):
    assert use(key).kinds("consumables") == [kind, kind]
    assert Solo("", f"{key} hex").use(key).kinds("consumables") == ["spectral", kind]
    with pytest.raises(RefusedError, match="NO_FREE_SLOT"):
        Solo("", "hex hex").offer(key).buy(key, use=True)


def test_the_emperor_never_creates_itself():
    solos = (Solo("", "the_emperor", seed=str(seed)).use("the_emperor") for seed in range(60))
    assert not any("the_emperor" in solo.keys("consumables") for solo in solos)


@pytest.mark.parametrize(("before", "after"), [(7, 14), (30, 50), (-3, -3)])
def test_the_hermit_doubles_up_to_20(before, after):
    solo = Solo("", "the_hermit")
    with solo.edit() as run:
        run.money = before
    assert solo.use("the_hermit")["money"] == after


def test_temperance_pays_the_jokers_sell_values_up_to_50():
    assert use("temperance", jokers="joker baron", money=0)["money"] == 1 + 4
    assert use("temperance", jokers=[("egg", {"sell_bonus": 60})], money=0)["money"] == 50


@pytest.mark.parametrize(("roll", "edition"), [(0.24, "foil"), (0.25, None)])
def test_the_wheel_of_fortune_is_spent_either_way(roll, edition):
    with rolling(roll):
        solo = use("the_wheel_of_fortune", jokers="joker")
    assert (solo["jokers"][0].get("edition"), solo["consumables"]) == (edition, [])


@pytest.mark.parametrize("key", ["the_wheel_of_fortune", "ectoplasm", "hex"])
def test_some_need_a_joker_without_an_edition(key):
    with pytest.raises(RefusedError, match=r"NOT_ALLOWED.*without an edition"):
        use(key, jokers=[("joker", {"edition": "foil"})])


@pytest.mark.parametrize(
    ("key", "roll", "rarity", "money"),
    [
        ("judgement", 0.69, "common", 4),
        ("judgement", 0.7, "uncommon", 4),
        ("judgement", 0.95, "rare", 4),
        ("wraith", 0, "rare", 0),
        ("the_soul", 0, "legendary", 4),
    ],
)
def test_consumables_that_create_a_joker(key, roll, rarity, money):
    with rolling(roll):
        solo = use(key, stake="gold_stake")
    [created] = solo["jokers"]
    assert (JOKERS[created["key"]].rarity, solo["money"]) == (rarity, money)
    assert not {"eternal", "perishable", "rental"} & set(created)
    with pytest.raises(RefusedError, match="NO_FREE_SLOT"):
        use(key, jokers="egg " * 5)


@pytest.mark.parametrize(
    ("key", "count", "ranks"),
    [("familiar", 3, "J Q K"), ("grim", 2, "A"), ("incantation", 4, "2 3 4 5 6 7 8 9 10")],
)
def test_spectrals_that_trade_a_card_for_enhanced_ones(key, count, ranks):
    solos = [use(key, seed=str(seed)) for seed in range(20)]
    assert {(len(solo["hand"]), len(solo["cards"])) for solo in solos} == {(3 + count, count)}
    assert {code[:-1] for solo in solos for code in codes(solo)[3:]} == set(ranks.split())
    enhancements = {card["enhancement"] for solo in solos for card in solo["cards"].values()}
    assert (len(enhancements), "stone_card" in enhancements) == (7, False)
    with pytest.raises(RefusedError, match=r"NOT_ALLOWED.*two cards"):
        use(key, hand="AS")


@pytest.mark.parametrize(
    ("roll", "edition"),
    [(0.49, "foil"), (0.5, "holographic"), (0.84, "holographic"), (0.85, "polychrome")],
)
def test_aura_gives_an_edition_to_a_card_without_one(roll, edition):
    with rolling(roll):
        assert use("aura", "AS")["cards"] == {"AS": {"edition": edition}}
    with pytest.raises(RefusedError, match="NOT_ALLOWED"):
        use("aura", "AS", hand="AS:foil")


def test_sigil_gives_the_hand_one_suit():
    hand = codes(use("sigil"))
    assert hand == [rank + hand[0][-1] for rank in "AK92"]


def test_ouija_gives_the_hand_one_rank_and_costs_hand_size():
    solo = use("ouija")
    assert codes(solo) == [codes(solo)[0][:-1] + suit for suit in "SHDC"]
    assert solo.win()["handSize"] == 7


def test_ectoplasm_costs_more_hand_size_each_time():
    solo = Solo("joker egg", "ectoplasm ectoplasm")
    assert [solo.use("ectoplasm")["handSize"] for _ in range(2)] == [8 - 1, 8 - 1 - 2]
    assert solo["jokerSlots"] == 7


def test_immolate_destroys_five_cards_for_20():
    solo = use("immolate", hand=None, money=0)
    assert (len(solo["hand"]), len(solo["deck"]), solo["money"]) == (3, 47, 20)


def test_ankh_duplicates_one_joker_and_destroys_the_others_that_it_can():
    jokers = ["joker", "egg", ("splash", {"eternal": True})]
    rows = {
        " ".join(use("ankh", jokers=jokers, seed=str(seed)).keys("jokers")) for seed in range(20)
    }
    assert rows == {"joker splash joker", "egg splash egg", "splash splash"}
    with pytest.raises(RefusedError, match="NO_FREE_SLOT"):
        use("ankh", jokers="egg " * 5)


def test_hex_makes_one_joker_polychrome_and_destroys_the_others():
    [kept] = use("hex", jokers=[("egg", {"edition": "foil"}), "joker"])["jokers"]
    assert (kept["key"], kept["edition"]) == ("joker", "polychrome")
