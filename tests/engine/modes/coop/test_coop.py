import sys

import pytest

from antehall_engine import moves
from antehall_engine.modes.base import Settlement
from antehall_engine.run.economy import items
from antehall_engine.testing import Group
from tests.engine.support.content import BOSSES
from tests.engine.support.solo import RefusedError


def in_round(seats=2, **options):
    return Group("coop", seats, **options).all_do(moves.SelectBlind())


def against(boss, **options):
    return Group("coop", **options).at_boss(boss).all_do(moves.SelectBlind())


def team(game):
    pool = game.mode.shared_view(game.game)["team"]
    return pool["totalScore"], pool["targetScore"]


def votes(game):
    return [player.public.get("vote") for player in game]


# Votes.


def test_all_enter_a_blind_together_with_their_own_deal():
    ada, bob, cy = game = Group("coop", 3)
    ada.ready(), bob.ready()
    assert game.each("phase") == ["waiting", "waiting", "blind_select"]
    assert (votes(game), ada.turn) == (["play", "play", None], None)
    cy.ready()
    assert (game.each("phase"), votes(game)) == (["playing"] * 3, [None] * 3)
    assert len(set(game.each("hand"))) == 3


def test_a_blind_is_skipped_if_all_agree_and_no_vote_is_left_over():
    ada, bob = game = Group("coop")
    turn = bob.turn
    ada.skip_for("speed_tag"), bob.skip_for("speed_tag")
    assert (game.each("blind"), game.each("money"), team(game)) == (["big"] * 2, [9, 9], (0, 900))
    assert (votes(game), bob.turn != turn) == ([None, None], True)
    assert bob.skip()["blind"] == "big"


def test_a_split_vote_plays_the_blind():
    ada, bob, cy = game = Group("coop", 3)
    ada.skip(), bob.skip(), cy.time_out()
    assert {(player["phase"], player["blind"]) for player in game} == {("playing", "small")}


def test_a_vote_can_be_changed_until_all_have_voted():
    ada, bob = game = Group("coop")
    assert ada.ready().legal == ["skipBlind", "resign"]
    assert (ada.skip().legal, ada.turn) == (["selectBlind", "resign"], None)
    bob.skip()
    assert game.each("blind") == ["big", "big"]


def test_nobody_can_vote_to_skip_a_boss():
    ada, _ = Group("coop").at_boss()
    assert ada.ready().legal == ["resign"]
    with pytest.raises(RefusedError, match="NOT_ALLOWED"):
        ada.skip()


# The pool.


@pytest.mark.parametrize(("seats", "target"), [(2, 600), (3, 900), (4, 1200)])
def test_the_target_is_the_blinds_times_the_players(seats, target):
    assert team(Group("coop", seats)) == (0, target)


def test_the_round_ends_for_all_when_the_pool_meets_the_target():
    ada, bob = game = in_round()
    ada.reach(500), bob.reach(93)
    assert (team(game), game.each("phase"), len(ada["hand"])) == ((593, 600), ["playing"] * 2, 8)
    bob.play("2C")
    assert (team(game), game.each("phase")) == ((0, 900), ["shop"] * 2)
    assert (ada.paid, bob.paid) == ({"blind": 3, "hands": 3}, {"blind": 3, "hands": 2})
    assert game.events_of("blindEnded") == [
        {"type": "blindEnded", "ante": 1, "blind": "small", "totalScore": 600, "targetScore": 600}
    ]


def test_each_has_their_own_shop_money_and_jokers():
    ada, bob = in_round()
    ada.reach(600)
    before = bob.view
    assert ada.keys("shop") != bob.keys("shop")
    assert ada.offer("joker").buy("joker").keys("jokers") == ["joker"]
    assert bob.view == before


def test_all_lose_when_the_last_runs_out_of_hands_or_cards():
    ada, bob, cy = game = in_round(3)
    ada.finish_on(899), bob.run_out_of_cards()
    assert game.each("phase") == ["waiting", "waiting", "playing"]
    cy.finish_on(0)
    assert {player.seat.settlement for player in game} == {Settlement(899, 900, "LOSE")}


def test_one_with_a_hand_size_of_0_waits_for_the_team():
    ada, bob = game = Group("coop")
    with ada.edit() as run:
        run.hand_size_lost = 8
    game.all_do(moves.SelectBlind())
    assert game.each("phase") == ["waiting", "playing"]
    bob.reach(600)
    assert game.each("phase") == ["shop", "shop"]


def test_all_win_by_beating_the_last_boss():
    ada, _ = game = against("the_club", finalAnte=1)
    ada.set_round(total_score=1193).play("2H")
    assert {player.seat.settlement for player in game} == {Settlement(1200, 1200, "WIN")}


def test_a_resignation_ends_the_game_for_all():
    ada, bob = game = Group("coop")
    ada.ready(), bob.resign()
    assert (game.outcomes, votes(game)) == (["LOSE", "LOSE"], [None, None])


@pytest.mark.parametrize(
    ("each", "pooled"),
    [(2**52, 2**53), (2**53, 2.0**54), (sys.float_info.max, sys.float_info.max)],
)
def test_pooled_numbers_turn_float_above_2_53_and_stop_at_the_largest(each, pooled):
    game = in_round()
    for player in game:
        player.set_round(total_score=each, target_score=each)
    assert list(map(repr, team(game))) == [repr(pooled)] * 2


# Mr. Bones and the bosses.


def test_one_mr_bones_saves_all_by_the_pool_and_nobody_gets_the_reward():
    ada, bob, cy = game = in_round(3)
    bob.give("mr_bones").finish_on(0), cy.give("mr_bones").finish_on(0), ada.finish_on(225)
    assert game.each("phase") == ["shop"] * 3
    assert (bob.keys("jokers"), cy.keys("jokers"), ada.paid) == ([], ["mr_bones"], {})


def test_mr_bones_does_not_go_by_his_owners_score():
    ada, bob = game = in_round()
    ada.give("mr_bones").finish_on(149), bob.finish_on(0)
    assert game.outcomes == ["LOSE", "LOSE"]


@pytest.mark.parametrize("boss", BOSSES)
def test_every_boss_acts_on_each_player_alone(boss):
    ada, bob = game = against(boss, targetMultiplier=100)
    before = bob.view
    while ada.turn:
        ada.time_out()
    assert bob.view == before
    while bob.turn and not bob.outcome:
        bob.time_out()
    assert (game.outcomes, team(game)[1]) == (["LOSE"] * 2, 2 * 30_000 * BOSSES[boss].multiple)


def test_disabling_a_boss_lowers_only_your_share_and_can_end_the_round():
    ada, bob = game = against("the_wall")
    bob.reach(1800)
    assert team(game) == (1800, 2400)
    ada.give("luchador").sell("luchador")
    assert game.events_of("blindEnded")[0]["targetScore"] == 600 + 1200


def test_the_team_always_faces_the_same_boss_and_tags():
    ada, bob = game = Group("coop", startingMoney=99)
    bosses = [ada["blinds"]["boss"]["key"]]

    def check():
        hers, his = game.each("blinds")
        assert (hers["small"], hers["big"]) == (his["small"], his["big"])
        assert hers["boss"]["key"] == his["boss"]["key"]
        bosses.append(ada["blinds"]["boss"]["key"])

    with bob.edit() as run:
        items.redeem_voucher(run, "directors_cut")
    bob.do(moves.RerollBoss()), check()
    ada.skip_for("boss_tag"), bob.skip_for("boss_tag"), check()
    game.at_boss().all_do(moves.SelectBlind())
    bob.reach(9999), check()
    assert len(set(bosses)) == 4
