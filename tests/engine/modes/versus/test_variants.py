"""`showdown`, `survival`, and the options that change what a loss costs and who knows what."""

import pytest

from antehall_engine import Game, moves
from antehall_engine.options import parse_options
from antehall_engine.testing import Group
from tests.engine.support.bot_game import BotGame
from tests.engine.support.solo import RefusedError

SELECT = moves.SelectBlind()


def showdown(seats=2, **options):
    return Group("versus", seats, variant="showdown", **{"firstDuelAnte": 1} | options)


def survival(seats=2, **options):
    return Group("versus", seats, variant="survival", **options)


def lose_duel(game, loser, winner):
    game.all_do(SELECT)
    loser.finish_on(10)
    winner.reach(20)


@pytest.mark.parametrize(
    ("variant", "shown"),
    [
        (None, {"lives": 4, "firstDuelAnte": 2, "catchUpSeconds": 150}),
        (" Showdown", {"variant": "showdown", "lives": 4, "firstDuelAnte": 3}),
        ("survival", {"lives": 1, "firstDuelAnte": None, "catchUpSeconds": 0}),
    ],
)
def test_each_variant_has_its_own_defaults(variant, shown):
    options = Game("versus", variant=variant).view()["options"]
    assert {name: options.get(name) for name in shown} == shown
    assert ("variant" in options) == bool(variant)


@pytest.mark.parametrize(
    ("options", "rules", "words"),
    [
        ({"variant": "shodown"}, 2, "Did you mean showdown?"),
        ({"variant": "survival", "failedBlindCostsLife": False}, 2, "never end"),
        ({"hiddenScores": "yes"}, 2, "hiddenScores"),
        ({"variant": "survival"}, 1, "rules version 1"),
        ({"comebackMoney": False}, 1, "rules version 1"),
    ],
)
def test_bad_options_are_named(options, rules, words):
    refusal = parse_options("versus", options, rules)
    assert (refusal.code, words in refusal.message) == ("BAD_OPTION", True), refusal


def test_a_showdown_is_ordinary_until_its_first_duel_ante():
    ada, _ = showdown(firstDuelAnte=2)
    assert [blind.get("duel") for blind in ada["blinds"].values()] == [None] * 3
    ada.win().win().win()
    assert [*ada["blinds"].values()] == [{"duel": True, "target": 0, "reward": 5}] * 3


def test_every_blind_of_a_showdown_is_a_duel_and_only_the_third_ends_the_ante():
    ada, bob = game = showdown()
    assert "skipBlind" not in ada.legal
    with pytest.raises(RefusedError, match="NOT_ALLOWED: A duel cannot be skipped"):
        ada.skip()
    for position in [(1, "big"), (1, "boss"), (2, "small")]:
        lose_duel(game, ada, bob)
        assert (bob.paid["blind"], "hands" in bob.paid, ada.paid["comeback"]) == (5, False, 4)
        assert (ada["ante"], ada["blind"]) == position
        game.all_do(moves.LeaveShop())
    lose_duel(game, ada, bob)
    assert game.outcomes == ["LOSE", "WIN"]


@pytest.mark.parametrize(("lives", "outcomes"), [(4, ["DRAW"] * 2), (5, ["LOSE", "WIN"])])
def test_players_who_tie_every_duel_stop_after_ante_100(lives, outcomes):
    game = Game("versus", start={"ante": 100, "blind": "boss"}, handicaps={1: {"lives": lives - 4}})
    for seat in (0, 1):
        game.step({"type": "selectBlind"}, seat)
    while not game.over:
        game.step(game.actions(game.to_move[0])[0], game.to_move[0])
    results = [player["settlement"]["result"] for player in game.view()["players"].values()]
    assert results == outcomes


def test_survival_has_bosses_and_no_bans():
    ada, _ = survival(start={"ante": 9})
    assert (ada["blinds"]["boss"]["target"] > 0, ada.seat.setup.bans) == (True, ())


def test_survival_goes_by_the_blind_and_then_by_the_score():
    ada, bob, cy, di = game = survival(4)
    ada.skip().finish_on(100)
    bob.finish_on(200)
    assert game.outcomes == [None, "LOSE", None, None]
    cy.win().finish_on(50)
    di.win().finish_on(100)
    assert game.outcomes == ["DRAW", "LOSE", "LOSE", "DRAW"]
    assert game.ranking == ["ada", "di", "cy", "bob"]


def test_mr_bones_saves_a_survivor_without_the_reward():
    ada, _ = game = survival()
    ada.give("mr_bones").finish_on(100)
    assert (ada["lives"], ada["phase"], ada["jokers"], ada.paid) == (1, "shop", [], {})
    ada.give("mr_bones").finish_on(100)  # Under a quarter of 450.
    assert (ada["lives"], game.outcomes) == (0, [None, None])


def test_going_back_an_ante_keeps_how_far_a_survivor_came():
    ada, bob = game = survival(startingMoney=50, start={"ante": 2})
    ada.win().win().offer("hieroglyph").buy("hieroglyph")
    assert (ada["ante"], ada["furthest"]) == (1, {"ante": 2, "blind": "boss"})
    ada.finish_on(10)
    bob.win().finish_on(1000)
    assert game.outcomes == ["WIN", "LOSE"]


def test_spare_lives_do_not_settle_a_survival_ahead_of_time():
    ada, bob = game = survival(lives=2)
    ada.finish_on(10).finish_on(20)
    bob.finish_on(10)
    assert game.outcomes == [None, None]
    bob.reach(30)
    assert (game.outcomes, bob.seat.settlement.final_score) == (["LOSE", "WIN"], 30)


def test_a_survivors_clock_gives_time_for_each_blind_to_go():
    ada, bob = game = survival(catchUpSeconds=100)
    ada.skip().skip()
    assert game.mode.catch_up_seconds(game.game, 1, [0]) is None
    ada.finish_on(10)
    assert game.mode.catch_up_seconds(game.game, 1, [0]) == 300
    game.take(game.mode.miss_catch_up(game.game, bob.index))
    assert game.outcomes == ["WIN", "LOSE"]


@pytest.mark.parametrize(
    ("options", "lives", "paid"),
    [
        ({}, 3, {"blind": 3, "comeback": 4}),
        ({"failedBlindCostsLife": False}, 4, {"blind": 3}),
        ({"comebackMoney": False}, 3, {"blind": 3}),
        ({"rewardAfterLoss": False}, 3, {"comeback": 4}),
    ],
)
def test_what_a_failed_blind_costs(options, lives, paid):
    ada, _ = Group("versus", **options)
    ada.finish_on(10)
    assert (ada["lives"], ada.paid, ada["blind"]) == (lives, paid, "big")


def test_a_duel_still_costs_a_life_and_only_its_loser_goes_unpaid():
    ada, bob = game = showdown(failedBlindCostsLife=False, rewardAfterLoss=False)
    lose_duel(game, ada, bob)
    assert (game.each("lives"), ada.paid, bob.paid) == ([3, 4], {"comeback": 4}, {"blind": 5})


@pytest.mark.parametrize("different", [False, True])
def test_different_seeds(different):
    ada, bob = Group("versus", differentSeeds=different).all_do(SELECT)
    assert (ada["hand"] != bob["hand"]) == different


def test_scores_are_hidden_until_everyone_has_played_a_hand():
    ada, bob, cy = game = showdown(3, hiddenScores=True).all_do(SELECT)
    ada.reach(100)
    bob.reach(200)
    assert [(p["totalScore"], p["currentActionScore"]) for p in game] == [(0, 0)] * 3
    assert [p.public.get("scoreHidden") for p in game] == [True, True, None]
    assert ada["hiddenScore"] == {"totalScore": 100, "currentActionScore": 7}
    for viewer, told in [("ada", ["ada"]), ("cy", []), (None, [])]:
        events = game.mode.events_for(viewer, game.events_of("handScored"))
        assert [event["playerId"] for event in events] == told
    cy.reach(50)
    assert game.each("totalScore") == [100, 200, 50]
    assert not {"scoreHidden", "hiddenScore"} & ada.view.keys()
    assert game.mode.events_for(None, [cy.scored])


def test_one_who_cannot_play_a_hand_does_not_keep_the_scores_hidden():
    ada, bob, cy, di = game = showdown(4, hiddenScores=True).all_do(SELECT)
    ada.reach(100)
    bob.reach(200).resign()
    assert (bob["totalScore"], bob.seat.settlement.final_score, ada["totalScore"]) == (0, 0, 0)
    cy.resign()
    di.run_out_of_cards()
    assert game.events_of("duelEnded")[0]["scores"] == {"ada": 100, "di": 0}


def test_scores_against_an_ordinary_blind_are_never_hidden():
    ada, bob = game = Group("versus", hiddenScores=True, firstDuelAnte=1)
    ada.skip().skip().ready()
    game.take(game.mode.miss_catch_up(game.game, bob.index))
    assert bob["duel"]
    assert len(game.mode.events_for(None, game.events_of("handScored"))) >= 2


@pytest.mark.parametrize(
    ("levels", "options"),
    [
        (["easy", "hard"], {"variant": "showdown", "first_duel_ante": 1, "hidden_scores": True}),
        (["easy"] * 8, {"variant": "showdown", "first_duel_ante": 1, "lives": 1}),
        (["easy", "hard"], {"variant": "survival", "target_multiplier": 1.5}),
        (["easy"] * 8, {"variant": "survival", "target_multiplier": 1.5}),
    ],
)
def test_bots_play_the_variants_to_the_end(levels, options):
    results = BotGame("versus", levels, **options).play_out()
    assert results.count("WIN") == 1 or results.count("DRAW") > 1
