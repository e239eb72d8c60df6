"""Each solo rule that version 2 changed, under both versions."""

import pytest

from antehall_engine import moves
from antehall_engine.rulesets import load_ruleset
from tests.engine.support.solo import RefusedError, Solo

PERISHED = {"rounds_left": 0}


def versions(first, second):
    rows = [(load_ruleset("base@1"), first), (load_ruleset("base@2"), second)]
    return pytest.mark.parametrize(("ruleset", "expected"), rows, ids=["1", "2"])


def debuffed(solo):
    return [entry for entry, card in solo["cards"].items() if card.get("debuffed")]


def against_the_pillar(ruleset, consumables):
    """The king of spades has been played in this ante."""
    solo = Solo("", consumables, boss_key="the_pillar", ruleset=ruleset).win("KS").win("2D 3D")
    return solo.leave().start().hold("KS 5C")


@versions((3, True), (4, False))
def test_riff_raffs_jokers_arrive_after_the_dagger_has_acted(ruleset, expected):
    solo = Solo("riff_raff ceremonial_dagger", ruleset=ruleset).start()
    assert (len(solo["jokers"]), solo.value > 0) == expected


@versions(5, 5)
def test_the_daggers_victim_frees_a_slot_for_riff_raff(ruleset, expected):
    solo = Solo("ceremonial_dagger egg riff_raff egg egg", ruleset=ruleset).start()
    assert (len(solo["jokers"]), solo.keys("jokers").count("egg")) == (expected, 2)


@versions(5, 4)
def test_madnesss_victim_frees_no_slot_for_riff_raff(ruleset, expected):
    solo = Solo(["madness", ("riff_raff", {"eternal": True}), *["egg"] * 3], ruleset=ruleset)
    assert len(solo.start()["jokers"]) == expected


@versions(5, 5)
def test_two_riff_raffs_share_the_free_slots_and_create_no_joker_twice(ruleset, expected):
    for seed in range(40):
        keys = Solo("blueprint riff_raff", seed=str(seed), ruleset=ruleset).start().keys("jokers")
        assert (len(keys), len(set(keys))) == (expected, expected)


@pytest.mark.parametrize("boss", [None, "the_serpent"])
@versions(6, 8)
def test_selling_stuntman_fills_the_hand(ruleset, expected, boss):
    solo = Solo("stuntman", boss=boss, ruleset=ruleset).start().sell("stuntman")
    assert (len(solo["hand"]), solo["handSize"]) == (expected, 8)


@versions(7, 8)
def test_disabling_the_manacle_fills_the_hand(ruleset, expected):
    solo = Solo("luchador", boss="the_manacle", ruleset=ruleset).start().sell("luchador")
    assert len(solo["hand"]) == expected


@versions(9, 10)
def test_a_consumable_that_raises_the_hand_size_fills_the_hand(ruleset, expected):
    assert len(Solo("juggler", "ankh", ruleset=ruleset).start().use("ankh")["hand"]) == expected


@versions(6, 8)
def test_crimson_heart_on_stuntman_fills_the_hand(ruleset, expected):
    assert len(Solo("stuntman", boss="crimson_heart", ruleset=ruleset).start()["hand"]) == expected


@versions(["KS"], [])
def test_a_new_enhancement_frees_a_card_from_the_pillar(ruleset, expected):
    assert debuffed(against_the_pillar(ruleset, "the_chariot").use("the_chariot", "KS")) == expected


@versions(["KH#2"], ["KH#2"])
def test_a_new_suit_does_not(ruleset, expected):
    assert debuffed(against_the_pillar(ruleset, "the_sun").use("the_sun", "KS")) == expected


@versions(["KS"], ["KS"])
def test_nor_does_losing_an_enhancement(ruleset, expected):
    solo = Solo("vampire", boss_key="the_pillar", ruleset=ruleset).win("KS:steel").win("2D")
    assert debuffed(solo.leave().start().hold("KS 5C")) == expected


@versions(["KS"], ["KS", "KS#2", "KS#3"])
def test_cryptid_copies_the_pillars_mark(ruleset, expected):
    assert debuffed(against_the_pillar(ruleset, "cryptid").use("cryptid", "KS")) == expected


@versions((["5C#2"], ["KS"]), ([], ["KS#2", "KS"]))
def test_death_gives_a_card_its_models_mark(ruleset, expected):
    onto_marked = against_the_pillar(ruleset, "death").use("death", "KS 5C")
    from_marked = against_the_pillar(ruleset, "death").hold("5C KS").use("death", "KS 5C")
    assert (debuffed(onto_marked), debuffed(from_marked)) == expected


@versions(False, True)
def test_cerulean_bell_forces_its_card_into_a_consumables_selection(ruleset, expected):
    solo = Solo("", "the_chariot the_empress mars", boss="cerulean_bell", ruleset=ruleset).start()
    [forced] = solo["cards"]
    other = next(entry for entry in solo["hand"] if entry != forced)
    solo.use("mars").use("the_empress", f"{other} {forced}")
    assert bool(solo.mode.obstacles(solo.seat, [other])) == expected
    if expected:
        with pytest.raises(RefusedError, match=f"NOT_ALLOWED: The boss forces {forced}"):
            solo.use("the_chariot", other)
    target = forced if expected else other
    assert solo.use("the_chariot", target)["cards"][target]["enhancement"] == "steel_card"


@versions({True, False}, {True})
def test_crimson_heart_passes_over_a_perished_joker(ruleset, expected):
    found = set()
    for seed in range(40):
        jokers = [("joker", PERISHED), "baron"]
        solo = Solo(jokers, boss="crimson_heart", seed=str(seed), ruleset=ruleset).start()
        found.add("debuffed" in solo.find("jokers", "baron"))
        found.add("debuffed" in solo.play("2C").find("jokers", "baron"))
    assert found == expected


@versions(7, 7)
def test_crimson_heart_with_only_perished_jokers(ruleset, expected):
    solo = Solo([("joker", PERISHED)], boss="crimson_heart", ruleset=ruleset)
    assert solo.play("2C").scored["score"] == expected


@versions(15, 11)
def test_a_joker_that_the_boss_debuffed_pays_nothing(ruleset, expected):
    solo = Solo("golden_joker", boss="crimson_heart", money=0, final_ante=9, ruleset=ruleset).win()
    assert (solo["money"], "debuffed" in solo["jokers"][0]) == (expected, False)


@versions(4, 2)
def test_nor_does_it_add_interest(ruleset, expected):
    solo = Solo("to_the_moon", boss="crimson_heart", money=10, final_ante=9, ruleset=ruleset)
    assert solo.win().paid["interest"] == expected


@versions([2, 0], [2, 2])
def test_ankh_keeps_an_invisible_jokers_count(ruleset, expected):
    solo = Solo([("invisible_joker", {"counter": 2})], "ankh", ruleset=ruleset).use("ankh")
    assert [joker["value"] for joker in solo["jokers"]] == expected


@versions([5, 6], [0, 5])
def test_a_new_chaos_the_clown_brings_its_own_reroll(ruleset, expected):
    solo = Solo("chaos_the_clown", money=50, ruleset=ruleset).win().reroll().sell("chaos_the_clown")
    solo.offer("chaos_the_clown").buy("chaos_the_clown")
    assert [solo["rerollCost"], solo.reroll()["rerollCost"]] == expected


# Accidents of the original game, which no version copies.


@versions(1.75, 1.75)
def test_glass_joker_grows_from_a_spectral(ruleset, expected):
    solo = Solo("glass_joker", "immolate", ruleset=ruleset).start("KS:glass 2C")
    assert solo.use("immolate").value == expected


@versions(90, 90)
def test_a_boss_tag_leaves_directors_cut_its_reroll(ruleset, expected):
    solo = Solo(vouchers="directors_cut", money=100, ruleset=ruleset).skip_for("boss_tag")
    assert solo.do(moves.RerollBoss())["money"] == expected


@versions(True, True)
def test_buying_a_tags_voucher_leaves_the_antes_on_offer(ruleset, expected):
    solo = Solo(tags="voucher_tag", money=100, ruleset=ruleset).win()
    antes, tags = (item["key"] for item in solo["shop"] if item["kind"] == "voucher")
    assert (antes in solo.buy(tags).win().keys("shop")) == expected


@versions([0, 3], [0, 3])
def test_chicot_and_burglar_act_in_the_rows_order(ruleset, expected):
    rows = ("chicot burglar", "burglar chicot")
    solos = [Solo(row, boss="the_water", ruleset=ruleset).start() for row in rows]
    assert [solo["discardsLeft"] for solo in solos] == expected
