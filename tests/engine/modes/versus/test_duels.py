import sys
from itertools import permutations

import pytest

from antehall_engine import moves
from antehall_engine.testing import Group
from tests.engine.support.solo import RefusedError


def before_duel(seats=2, boss=None, **options):
    return Group("versus", seats, firstDuelAnte=1, **options).at_boss(boss)


def in_duel(seats=2, **options):
    return before_duel(seats, **options).all_do(moves.SelectBlind())


def after_duel(scores, **options):
    game = in_duel(len(scores), **options)
    for player, score in zip(game, scores, strict=True):
        player.set_round(total_score=score - 7, plays_left=1)
    for player in game:
        if player["phase"] == "playing":
            player.play("2C")
    return game


def test_bosses_are_duels_from_ante_2():
    ada, _ = Group("versus").at_boss("the_club")
    assert (ada["duel"], ada["targetScore"], ada.ready()["phase"]) == (False, 600, "playing")
    ada.win().win().win().leave()
    assert (ada["ante"], ada["duel"], ada["targetScore"]) == (2, True, 0)
    assert ada["blinds"]["boss"] == {"duel": True, "target": 0, "reward": 5}
    with pytest.raises(RefusedError, match="NOT_ALLOWED"):
        ada.skip()


def test_a_duel_starts_when_all_are_ready_and_has_no_boss_effect():
    ada, bob, cy = game = before_duel(3, boss="the_needle")
    ada.ready(), bob.ready()
    assert game.each("phase") == ["waiting", "waiting", "blind_select"]
    assert (ada.turn, ada.legal) == (None, ["withdraw", "resign"])
    with pytest.raises(RefusedError, match="WRONG_PHASE"):
        ada.ready()
    cy.ready()
    assert (game.each("phase"), game.each("playsLeft")) == (["playing"] * 3, [4] * 3)
    assert ada["hand"] == bob["hand"] == cy["hand"]
    assert game.events == [{"type": "duelStarted", "ante": 1, "players": ["ada", "bob", "cy"]}]


def test_one_may_withdraw_once_for_each_duel():
    ada, bob = game = before_duel()
    ada.ready().do(moves.Withdraw())
    assert ada["phase"] == "blind_select"
    with pytest.raises(RefusedError, match="NOT_ALLOWED: You have withdrawn once"):
        ada.ready().do(moves.Withdraw())
    bob.ready()
    with pytest.raises(RefusedError, match="NOT_ALLOWED"):
        bob.do(moves.Withdraw())
    ada.finish_on(10), bob.finish_on(10)
    game.all_do(moves.LeaveShop()).at_boss()
    assert "withdraw" in ada.ready().legal


def test_being_ahead_does_not_end_your_round():
    ada, _ = game = in_duel()
    ada.reach(10**6)
    assert (game.each("phase"), len(ada["hand"])) == (["playing", "playing"], 8)


def test_one_who_is_out_of_hands_and_behind_loses_at_once():
    ada, bob = game = in_duel()
    ada.reach(101), bob.finish_on(100)
    assert (game.each("lives"), game.each("phase")) == ([4, 3], ["shop", "shop"])
    assert game.events_of("duelEnded") == [
        {"type": "duelEnded", "ante": 1, "scores": {"ada": 101, "bob": 100}, "losers": ["bob"]}
    ]
    assert ada.paid == {"blind": 5}  # Nothing for her three unused hands.
    assert bob.paid == {"blind": 5, "comeback": 4}


def test_one_who_is_out_of_hands_and_ahead_or_level_waits():
    ada, bob = game = in_duel()
    ada.finish_on(100), bob.reach(100)
    assert (game.each("phase"), ada.turn) == (["waiting", "playing"], None)
    with pytest.raises(RefusedError, match="NO_PLAYS_LEFT"):
        ada.select("discard", ["2C"])
    bob.play("2C")
    assert game.each("lives") == [3, 4]


def test_a_duel_pays_5_also_in_a_finishers_ante():
    ada, bob = in_duel(boss="amber_acorn")
    ada.finish_on(10), bob.finish_on(10)
    assert ada.paid == bob.paid == {"blind": 5}


@pytest.mark.parametrize(
    ("scores", "losing"),
    [
        pytest.param([0, 0], [], id="0 to 0"),
        pytest.param([50, 50], [], id="equal"),
        pytest.param([10, 20, 30], [10], id="one of three"),
        pytest.param([10, 10, 30], [10], id="a tie for last"),
        pytest.param([10, 10, 10, 40], [10], id="three tie for last"),
        pytest.param([10, 30, 30], [10], id="a tie above it"),
        pytest.param([10, 10, 30, 40], [10], id="a tie below it"),
        pytest.param([10, 20, 20, 40], [10], id="only the tied are spared"),
        pytest.param([10, 20, 30, 40, 50], [10, 20], id="two of five"),
        pytest.param([1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4], id="four of eight"),
        pytest.param([2**53, 1e300], [2**53], id="huge"),
        pytest.param([sys.float_info.max] * 2, [], id="capped"),
    ],
)
def test_the_lower_half_loses_a_life_in_any_seat_order(scores, losing):
    orders = set(permutations(scores)) if len(scores) < 5 else [scores, scores[::-1]]
    for order in orders:
        game = after_duel(order)
        assert game.each("lives") == [3 if score in losing else 4 for score in order]
        assert {(player["phase"], player["ante"]) for player in game} == {("shop", 2)}


def test_a_big_duel_goes_on_only_while_a_hand_could_change_who_loses():
    ada, bob, cy, di = game = in_duel(4)
    ada.finish_on(10), bob.finish_on(20), cy.reach(500), di.reach(20)
    assert game.each("phase") == ["waiting", "waiting", "playing", "playing"]
    di.reach(21)
    assert game.each("lives") == [3, 3, 4, 4]


def test_running_out_of_cards_without_playing_costs_a_life_even_in_a_tie():
    ada, bob = game = in_duel()
    assert ada.run_out_of_cards()["playsLeft"] == 0
    bob.finish_on(0)
    assert game.each("lives") == [3, 4]


def test_last_lives_lost_in_one_duel_draw():
    game = in_duel(lives=1)
    for player in game:
        player.run_out_of_cards()
    assert game.outcomes == ["DRAW", "DRAW"]


def test_the_eliminated_watch_and_the_rest_duel_on():
    game = after_duel([20, 10, 40, 30], lives=1)
    _, _, cy, di = game
    assert game.each("phase") == ["finished", "finished", "shop", "shop"]
    game.all_do(moves.LeaveShop()).at_boss().all_do(moves.SelectBlind())
    cy.finish_on(5), di.finish_on(6)
    assert game.outcomes == ["LOSE", "LOSE", "LOSE", "WIN"]
    assert game.ranking == ["di", "cy", "ada", "bob"]


def test_being_ready_for_one_duel_does_nothing_in_the_next():
    ada, bob = game = after_duel([10, 20]).all_do(moves.LeaveShop()).at_boss()
    assert game.mode.catch_up_seconds(game.game, ada.index, [0, 1]) is None
    bob.ready()
    assert game.each("phase") == ["blind_select", "waiting"]


@pytest.mark.parametrize("seats", [3, 5, 8])
def test_when_the_one_they_wait_for_leaves_all_the_rest_duel(seats):
    *rest, leaver = game = before_duel(seats)
    for player in rest:
        player.ready()
    leaver.resign()
    assert game.each("phase") == ["playing"] * (seats - 1) + ["finished"]


@pytest.mark.parametrize(
    ("seats", "lives"), [(3, [3, 4]), (5, [3, 3, 4, 4]), (8, [3, 3, 3, 4, 4, 4, 4])]
)
def test_when_one_leaves_a_duel_it_is_judged_among_the_rest(seats, lives):
    *rest, leaver = game = in_duel(seats)
    for player in rest:
        player.finish_on(10 + player.index)
    leaver.resign()
    assert game.each("lives") == [*lives, 0]


def test_a_loser_who_rearranges_keeps_the_same_clock_and_is_played_out():
    ada, bob = game = in_duel(lives=1)
    ada.finish_on(10**6)
    turn = bob.turn
    bob.do(moves.ArrangeHand(bob["hand"][::-1]))
    assert bob.turn == turn
    for _ in range(4):
        bob.time_out()
    assert game.outcomes == ["WIN", "LOSE"]
