"""Two runs that differ only in which cards or jokers lie face down must look the same."""

import json

import pytest

from antehall_engine import moves
from antehall_engine.run.core.deck_edits import change_card, turn_down
from tests.engine.support.solo import MODE, RefusedError, Solo


def house(hidden, consumable=""):
    """A hand of 5S face up, and these cards face down."""
    solo = Solo("", consumable, boss="the_wall").add_to_deck("AD:foil:steel").start(f"5S {hidden}")
    with solo.edit() as run:
        for card in run.hand[1:]:
            turn_down(run, card)
    return solo


def seen(solo, move=None):
    try:
        if move:
            solo.do(move)
    except RefusedError as refusal:
        return str(refusal)
    return json.dumps([solo.view, solo.legal, solo.events])


def test_the_view_counts_them_as_undrawn():
    solo = house("KH 2C")
    assert (solo["hand"], solo["drawn"]) == (("5S", "?1", "?2"), ["5S"])
    assert seen(solo) == seen(house("9D AS"))


def test_a_preview_says_only_unknown():
    assert MODE.preview(house("5H").seat, ["5S", "?1"]) == {"cardType": "unknown"}


def test_guessing_the_code_tells_nothing():
    guess = moves.SelectCards("play", ("KH",))
    assert seen(house("KH"), guess) == seen(house("2C"), guess)
    assert MODE.preview(house("KH").seat, ["KH"]) == MODE.preview(house("2C").seat, ["KH"])


@pytest.mark.parametrize(
    ("consumable", "cards"),
    [
        ("justice", "?1"),
        ("strength", "?1 5S"),
        ("the_sun", "?1 ?2"),
        ("the_hanged_man", "?1"),
        ("death", "5S ?1"),
        ("cryptid", "?1"),
        ("aura", "?1"),
        ("sigil", ""),
        ("ouija", ""),
    ],
)
def test_a_consumable_does_not_give_them_away(consumable, cards):
    move = moves.Use("i1", tuple(cards.split()))
    first, second = house("4S 2C", consumable), house("KH 9D", consumable)
    with second.edit() as run:
        change_card(run, run.hand[1], edition="foil")
    assert seen(first, move) == seen(second, move)
    assert first["consumables"] == []


def test_a_changed_card_shows_as_what_it_now_is_when_played():
    solo = house("KH", "strength").use("strength", "?1").select("play", ["?1"])
    assert (solo.scored["cards"], "KH" in solo["deck"]) == (["AH#2"], False)


def test_a_discarded_one_stays_unknown():
    solo = house("KH").select("discard", ["?1"])
    assert ("KH" in solo["deck"], "KH" in solo["drawn"]) == (True, False)


def test_the_step_of_a_held_one_names_neither_card_nor_cause():
    solo = house("2C KH:steel").select("play", ["5S"])
    assert solo.scored["steps"][-1] == {"source": "hidden", "xMult": 1.5}


def test_disabling_the_boss_turns_them_up():
    solo = Solo("luchador", boss="the_house").start().sell("luchador")
    assert solo["hand"] == Solo(boss="the_wall").start()["hand"]


def test_face_down_jokers_are_named_by_no_step():
    solo = Solo([("joker", {"edition": "foil"}), "lusty_joker"], boss="amber_acorn").play("2H")
    assert solo.result == (57, 8)
    assert {step["source"] for step in solo.scored["steps"][2:]} == {"hidden"}
    assert not any({"key", "item", "edition"} & set(step) for step in solo.scored["steps"][2:])


def test_selling_does_not_point_out_an_eternal_one():
    solo = Solo([("joker", {"eternal": True}), "egg"], boss="amber_acorn").start()
    first, second = (seen(solo, moves.Sell(joker["item"])) for joker in solo["jokers"])
    assert first == second
    assert first.startswith("NOT_ALLOWED")
