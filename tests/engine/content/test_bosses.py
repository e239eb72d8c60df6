import pytest

from antehall_engine.poker.values import HandType
from antehall_engine.run.core.state import Blind
from antehall_engine.testing import RefusedError, Solo, rolling

PAIR = "KS KH"


def debuffed(solo):
    return [entry for entry, card in solo["cards"].items() if card.get("debuffed")]


def face_down(solo):
    return [entry for entry in solo["hand"] if entry.startswith("?")]


@pytest.mark.parametrize(
    ("key", "hit"),
    [
        ("the_goad", "KS 5S"),
        ("the_head", "2H 5S"),
        ("the_window", "3D 5S"),
        ("the_club", "4C 5S"),
        ("the_plant", "KS"),
        ("verdant_leaf", "KS 2H 3D 4C 5S QC"),
    ],
)
def test_bosses_that_debuff(key, hit):
    assert debuffed(Solo(boss=key).start("KS 2H 3D 4C 5S:wild QC:stone")) == hit.split()


def test_a_debuff_follows_the_card_and_the_rules():
    solo = Solo("smeared_joker", "the_world", boss="the_head").start("2H 3D")
    assert debuffed(solo) == ["2H", "3D"]
    assert debuffed(solo.use("the_world", "2H")) == ["3D"]
    assert debuffed(solo.sell("smeared_joker")) == []


def test_verdant_leaf_is_disabled_by_selling_a_joker():
    solo = Solo("egg", "mars", boss="verdant_leaf").start("KS")
    assert (debuffed(solo.sell("mars")), debuffed(solo.sell("egg"))) == (["KS"], [])


def test_the_pillar_debuffs_what_was_played_earlier_in_the_ante():
    solo = Solo("", "strength", boss_key="the_pillar").discard("3C").win("KS 2C").win("4C")
    solo.leave().start().play("5C").hold("KS 2C 3C 4C 5C").use("strength", "KS")
    assert debuffed(solo) == ["AS#2", "2C", "4C"]
    assert solo.win().seat.played_this_ante == ()


@pytest.mark.parametrize(
    ("key", "target", "disabled", "reward"),
    [
        ("the_wall", 1200, 600, 5),
        ("violet_vessel", 1800, 600, 8),
        ("the_needle", 300, 300, 5),
        ("the_hook", 600, 600, 5),
    ],
)
def test_targets_and_rewards(key, target, disabled, reward):
    assert Solo(boss=key)["targetScore"] == target
    solo = Solo("chicot", boss=key).start(target=None)
    assert (solo["targetScore"], solo.win().paid["blind"]) == (disabled, reward)


@pytest.mark.parametrize(
    ("key", "field", "value", "returned"),
    [
        ("the_water", "discardsLeft", 0, 3),
        ("the_needle", "playsLeft", 1, 4),
        ("the_manacle", "handSize", 7, 8),
    ],
)
def test_bosses_that_take_something_until_disabled(key, field, value, returned):
    solo = Solo("luchador", boss=key).start()
    assert (solo[field], solo.sell("luchador")[field]) == (value, returned)


@pytest.mark.parametrize(
    ("key", "hands", "scores"),
    [
        ("the_psychic", ["KS KH 2C 3C", "KS KH 2C 3C 4C"], [0, 60]),
        ("the_eye", [PAIR, "2C", PAIR], [60, 7, 0]),
        ("the_mouth", [PAIR, "2C", PAIR], [60, 0, 60]),
        ("the_flint", ["AS", "2S 2H 2D"], [(3 + 11) * 1, (15 + 6) * 2]),
    ],
)
def test_bosses_that_cut_the_score(key, hands, scores):
    solo = Solo(boss=key)
    assert [solo.play(cards).scored["score"] for cards in hands] == scores
    assert solo["playsLeft"] == 4 - len(hands)
    assert sum(value["played"] for value in solo["handTypes"].values()) == len(hands)


def test_the_hook_discards_two_held_cards_for_free_before_scoring():
    solo = Solo(boss="the_hook").play("2C", "3C:steel:purple 4C:steel:purple 5C:steel:purple")
    assert (solo.result, solo["discardsLeft"], len(solo["consumables"])) == ((7, 1.5), 3, 2)


def test_the_ox_empties_the_wallet_for_the_type_marked_at_the_last_boss():
    solo = Solo("bull", boss="the_wall").play("2C").win(PAIR)
    with solo.edit() as run:
        run.blind, run.boss_key, run.money = Blind.BOSS, "the_ox", 9
    assert solo["blinds"]["boss"]["markedHand"] == "pair"
    assert solo.play("2C").play("2C")["money"] == 9
    assert (solo.play(PAIR).result, solo["money"]) == ((30, 2), 0)


def test_the_arm_lowers_the_level_for_good_down_to_1():
    solo = Solo(boss="the_arm", levels={HandType.PAIR: 3})
    assert [solo.play(PAIR).result for _ in range(3)] == [(45, 3), (30, 2), (30, 2)]


def test_the_tooth_charges_for_each_card_even_into_debt():
    assert Solo(boss="the_tooth", money=1).play("KS 2C 3C")["money"] == -2


def test_the_serpent_always_draws_three():
    solo = Solo(boss="the_serpent").start()
    assert len(solo.select("discard", solo["hand"][:1])["hand"]) == 8 - 1 + 3
    assert len(solo.select("play", solo["hand"][:5])["hand"]) == 10 - 5 + 3


def test_the_house_deals_face_down_once():
    solo = Solo(boss="the_house").start()
    assert face_down(solo) == [f"?{number}" for number in range(1, 9)]
    assert solo.select("play", ["?1", "?2"])["hand"][2:] == tuple(f"?{n}" for n in range(3, 9))


def test_the_fish_hides_what_is_drawn_after_a_play():
    solo = Solo(boss="the_fish").start()
    assert face_down(solo.select("discard", solo["hand"][:3])) == []
    assert face_down(solo.select("play", solo["hand"][:2])) == ["?1", "?2"]


@pytest.mark.parametrize(("roll", "hidden"), [(0.142, 8), (0.143, 0)])
def test_the_wheel_hides_1_in_7(roll, hidden):
    with rolling(roll):
        assert len(face_down(Solo(boss="the_wheel").start())) == hidden


def test_the_mark_hides_faces():
    plain = Solo(boss="the_wall").start()["hand"]
    others = [entry for entry in plain if entry[0] not in "JQK"]
    solo = Solo(boss="the_mark").start()
    assert 0 < len(others) < 8
    assert list(solo["hand"]) == others + face_down(solo)


def test_amber_acorn_shuffles_and_hides_the_jokers_which_still_work():
    keys = ["joker", "egg", "splash", "showman", "banner"]
    solo = Solo(keys, boss="amber_acorn")
    ids = {joker["item"] for joker in solo["jokers"]}
    assert solo.play(PAIR).result == (30 + 90, 2 + 4)
    assert [set(joker) for joker in solo["jokers"]] == [{"item", "kind", "faceDown"}] * 5
    assert not ids & {joker["item"] for joker in solo["jokers"]}
    assert solo.win().keys("jokers") != keys
    assert sorted(solo.keys("jokers")) == sorted(keys)


def test_crimson_heart_debuffs_another_joker_after_each_play():
    def active(solo):
        return [joker["key"] for joker in solo["jokers"] if not joker.get("debuffed")]

    solo = Solo("joker sly_joker", boss="crimson_heart").start()
    results = {"joker": (30, 6), "sly_joker": (80, 2)}
    for _ in range(3):
        [key] = active(solo)
        assert active(solo.discard("2C")) == [key]
        assert solo.play(PAIR).result == results[key]
        assert key not in active(solo)
    assert len(active(solo.win())) == 2


def test_cerulean_bell_forces_a_card_into_every_selection():
    solo = Solo(boss="cerulean_bell").start()
    for action in ("discard", "play"):
        [forced] = [entry for entry, card in solo["cards"].items() if card["forced"]]
        other = next(entry for entry in solo["hand"] if entry != forced)
        with pytest.raises(RefusedError, match=f"NOT_ALLOWED: The boss forces {forced}"):
            solo.select(action, [other])
        solo.select(action, [other, forced])
