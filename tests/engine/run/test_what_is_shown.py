"""The preview and the receipt say what really happens."""

import pytest

from tests.engine.support.content import MODES
from tests.engine.support.solo import MODE, Solo


@pytest.mark.parametrize(
    ("boss", "expected"),
    [
        ("the_psychic", {"chips": 0, "mult": 0, "blockedBy": "the_psychic"}),
        ("the_eye", {"chips": 0, "mult": 0, "blockedBy": "the_eye"}),
        ("the_mouth", {"chips": 40, "mult": 4}),
        ("the_flint", {"chips": 20, "mult": 2}),
        ("the_arm", {"chips": 25, "mult": 3}),
    ],
)
def test_the_preview_is_what_the_boss_lets_count(boss, expected):
    solo = Solo(boss=boss).play("2S 2H").hold("KS KH")
    with solo.edit() as run:
        run.levels = {"pair": 3}
    before = solo.view
    preview = MODE.preview(solo.seat, ["KS", "KH"])
    assert preview == {"cardType": "pair", "validCards": ["KS", "KH"], **expected}
    assert solo.view == before
    cards = 20 if expected["chips"] else 0
    assert solo.select("play", ["KS", "KH"]).result == (preview["chips"] + cards, preview["mult"])


def test_the_receipt_adds_up_to_the_change_of_money():
    rented = {"rental": True}
    solo = Solo([("mime", rented), ("popcorn", rented | {"counter": 4})], money=20)
    mime, popcorn = (joker["item"] for joker in solo["jokers"])
    receipt = solo.win("2C", held="KH:gold QH:gold").event("cashOut")
    assert receipt["lines"] == [
        {"source": "rent", "key": "mime", "item": mime, "money": -3},
        {"source": "rent", "key": "popcorn", "item": popcorn, "money": -3},
        {"source": "card", "key": "gold_card", "money": 12},
        {"source": "blind", "money": 3},
        {"source": "hands", "money": 3},
        {"source": "interest", "money": 5},
    ]
    assert (receipt["total"], solo["money"]) == (17, 37)


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
@pytest.mark.parametrize("thing", [None, {"type": "selectBlind"}, "resign"])
def test_what_is_not_a_move_is_an_error(mode, thing):
    game = mode.start(mode.options_type(), ["ada", "bob"][: mode.seat_range[0]], "key")
    with pytest.raises(TypeError, match="is not a move"):
        mode.apply(game, 0, thing)


def test_the_shop_keeps_the_receipt_until_it_is_left():
    solo = Solo(money=10).start(target=None).win()
    lines = solo.event("cashOut")["lines"]
    assert [line["source"] for line in lines] == ["blind", "hands", "interest"]
    assert list(solo.reroll()["receipt"]) == lines
    assert "receipt" not in solo.leave().view


def test_a_skipped_blind_is_marked_until_the_next_ante():
    def skipped():
        return [name for name, blind in solo["blinds"].items() if blind.get("skipped")]

    solo = Solo().skip_for("speed_tag").start().win().leave()
    assert skipped() == ["small"]
    solo.start().win()
    assert skipped() == []


def test_a_joker_that_acts_outside_a_hand_is_named():
    solo = Solo().give("joker", "marble_joker", "madness").start()
    acted = [event["item"] for event in solo.events if event["type"] == "jokerActed"]
    assert [solo.find("jokers", "madness")["item"]] == acted[1:]
    assert len(acted) == 2


@pytest.mark.parametrize(("total", "saved_by"), [(300, []), (100, ["mr_bones"])])
def test_a_joker_that_saves_the_round_is_named(total, saved_by):
    solo = Solo().give("mr_bones").start(target=300).finish_on(total)
    assert [event["key"] for event in solo.events if event["type"] == "roundSaved"] == saved_by
