"""Positions in which one move is plainly right."""

import pytest

from antehall_engine.bots import LEVELS
from antehall_engine.moves import LeaveShop, SelectBlind
from tests.engine.support.bot_game import choose, whole_view
from tests.engine.support.solo import MODE, Solo


def move_at(game, level="hard"):
    return choose(whole_view(MODE, MODE.options_type("yellow_deck"), game.game, 0), level)


def let_move(game, times=1):
    for _ in range(times):
        game.do(move_at(game))
    return game


def selection(game, level="hard"):
    move = move_at(game, level)
    return move.action, set(move.selected_cards)


def cards(codes):
    return set(codes.split())


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_plays_the_flush_that_wins(level):
    game = Solo().start("AH KS QH 9H 9C 6H 4D 2H", target=250)
    assert selection(game, level) == ("play", cards("AH QH 9H 6H 2H"))


def test_hard_draws_to_a_flush():
    game = Solo().start("AH KS QH 9C 8H 6H 3D 2S", target=300)
    assert selection(game) == ("discard", cards("KS 9C 3D 2S"))


def test_hard_draws_to_an_open_straight():
    game = Solo().start("QH JS 10D 9C 5H 4S 3D 2C", target=270)
    assert selection(game) == ("discard", cards("5H 4S 3D 2C"))


def test_hard_does_not_draw_to_a_debuffed_suit():
    game = Solo(boss="the_head").start("AH KS QH 9S 8H 6H 3S 2S", target=600)
    action, thrown = selection(game)
    assert (action, thrown) == ("discard", cards("AH QH 8H 6H"))


def test_hard_plays_few_cards_for_half_joker():
    game = Solo("half_joker").start("AH AS QH 9H 9C 6H 4D 2H", target=600)
    assert selection(game) == ("play", cards("AH AS"))


def test_hard_plays_five_cards_for_the_psychic():
    game = Solo("half_joker", boss="the_psychic").start("AH AS AD AC 9C 6H 4D 2H", target=600)
    assert let_move(game)["phase"] == "shop"


def test_hard_throws_face_down_cards_away():
    game = Solo(boss="the_house").start()
    action, thrown = selection(game)
    assert (action, len(thrown)) == ("discard", 5)


def test_hard_uses_no_consumable_that_its_hidden_jokers_may_bar():
    game = Solo("joker sly_joker jolly_joker banner bull", "judgement", boss="amber_acorn").start()
    assert let_move(game).keys("consumables") == ["judgement"]


def test_hard_sells_its_weakest_joker_to_the_verdant_leaf():
    game = Solo("cavendish credit_card joker", boss="verdant_leaf").start()
    assert let_move(game).keys("jokers") == ["cavendish", "joker"]


def test_hard_adds_before_it_multiplies_and_then_leaves_the_row_alone():
    game = let_move(Solo("cavendish joker blueprint"))
    assert game.keys("jokers") == ["joker", "blueprint", "cavendish"]
    assert move_at(game) == SelectBlind()


def test_hard_buys_the_joker_that_scores():
    game = Solo(money=5).offer("credit_card", "gros_michel", "joker")
    assert let_move(game).keys("jokers") == ["gros_michel"]


def test_hard_sells_a_useless_joker_to_make_room():
    game = Solo("joker sly_joker showman jolly_joker banner", money=4).offer("cavendish")
    assert let_move(game, 2).keys("jokers") == [
        *("joker", "sly_joker", "jolly_joker", "banner", "cavendish")
    ]


def test_hard_keeps_its_money_when_nothing_helps():
    assert move_at(Solo(money=8).offer("showman", "pluto", "madness")) == LeaveShop()


def test_hard_levels_the_hand_that_its_jokers_favour():
    game = Solo("the_tribe droll_joker", money=3).offer("mercury", "jupiter", "saturn")
    assert let_move(game).level("flush") == 2


def test_hard_enhances_its_best_cards():
    game = Solo(consumables="the_empress").start("AH KS 7H 6C 5H 4D 3D 2S")
    assert let_move(game)["cards"].keys() == cards("AH KS")
