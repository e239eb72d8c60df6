"""Who wins a match: whoever gets furthest, however slowly."""

from random import Random

import pytest

from antehall_engine import moves
from antehall_engine.rulesets import load_ruleset, ruleset_name
from antehall_engine.testing import Group
from tests.engine.support.bot_game import BotGame
from tests.engine.support.solo import RefusedError

FIRST_RULES = load_ruleset(ruleset_name(1))


def with_ada_out(seats=2, score=200, **options):
    game = Group("versus", seats, lives=1, **options)
    game.players[0].finish_on(score)
    return game


def miss(player):
    player.group.take(player.group.mode.miss_catch_up(player.group.game, player.index))


def test_one_who_is_out_waits_for_a_rival_who_has_not_moved():
    ada, _ = game = with_ada_out()
    assert (game.outcomes, ada["lives"], ada["phase"], ada.turn) == ([None] * 2, 0, "waiting", None)
    with pytest.raises(RefusedError, match="NO_PLAYS_LEFT: You are out of lives"):
        ada.select("play", ["2C"])
    ada.hold("2C 3C").do(moves.ArrangeHand(ada["hand"][::-1]))
    assert len(game.events_of("lifeLost")) == 1


@pytest.mark.parametrize(
    ("score", "outcomes"), [(199, ["WIN", "LOSE"]), (200, ["DRAW"] * 2), (201, ["LOSE", "WIN"])]
)
def test_those_who_go_out_at_one_blind_are_ranked_by_their_score_there(score, outcomes):
    _, bob = game = with_ada_out()
    bob.finish_on(score)
    assert game.outcomes == outcomes
    assert [player.seat.settlement.final_score for player in game] == [200, score]


@pytest.mark.parametrize("score", [201, 300])
def test_the_match_ends_as_soon_as_the_rival_has_done_better(score):
    _, bob = game = with_ada_out()
    assert bob.reach(200).outcome is None
    bob.reach(score)
    assert (game.outcomes, bob.seat.settlement.final_score) == (["LOSE", "WIN"], score)


def test_a_later_blind_counts_for_more_than_a_score():
    ada, bob, cy = game = Group("versus", 3, lives=1)
    ada.win().finish_on(10), cy.finish_on(299)
    assert game.outcomes == [None, None, "LOSE"]
    bob.finish_on(20)
    assert (game.outcomes, game.ranking) == (["WIN", "LOSE", "LOSE"], ["ada", "cy", "bob"])


def test_skipping_that_blind_is_getting_past_it():
    _, bob = game = with_ada_out()
    bob.skip_for("speed_tag")
    assert game.outcomes == ["LOSE", "WIN"]


def test_nobody_waits_for_a_rival_who_has_the_lives_to_get_further():
    ada, bob = game = Group("versus", lives=2)
    ada.finish_on(10).finish_on(10)
    assert game.outcomes == [None, None]  # Bob could fail the same two blinds.
    bob.win()
    assert game.outcomes == ["LOSE", "WIN"]


@pytest.mark.parametrize(("quitter", "outcomes"), [(0, ["LOSE", "WIN"]), (1, ["WIN", "LOSE"])])
def test_resigning_loses_also_while_the_result_is_open(quitter, outcomes):
    game = with_ada_out()
    game.players[quitter].resign()
    assert (game.outcomes, game.outcomes[game.mode.ranking(game.game)[0]]) == (outcomes, "WIN")


def test_the_catch_up_clock_takes_a_life_each_time_and_plays_no_blind():
    ada, bob = game = Group("versus", lives=2)
    ada.win().finish_on(10).finish_on(10)
    assert game.mode.catch_up_seconds(game.game, bob.index, [0, 1]) == 150
    assert game.mode.catch_up_seconds(game.game, bob.index, [1]) is None  # Ada is a bot.
    assert game.mode.catch_up_seconds(game.game, ada.index, [0, 1]) is None
    miss(bob)
    assert (bob["lives"], bob["phase"], bob["blind"]) == (1, "blind_select", "small")
    miss(bob)
    assert game.outcomes == ["WIN", "LOSE"]


def test_one_whom_the_clock_puts_out_just_before_a_duel_loses_to_one_who_is_ready():
    ada, bob = game = Group("versus", lives=1, firstDuelAnte=1).at_boss()
    ada.ready(), miss(bob)
    assert game.outcomes == ["WIN", "LOSE"]


@pytest.mark.parametrize("seed", range(6))
def test_the_pace_of_the_players_decides_nothing(seed):
    def result(pace):
        game = BotGame("versus", ["easy"] * 3, seed, lives=1 + seed % 2, first_duel_ante=20)
        random = Random(seed)
        while not all(game.results):
            [index] = random.choices(range(3), pace)
            if not game.results[index] and (move := game.choice(index)):
                game.do(index, move)
        return game.results, game.mode.ranking(game.game)

    assert result([1, 1, 1]) == result([30, 5, 1]) == result([1, 5, 30])


# Rules version 1.


def test_under_the_first_rules_the_first_one_out_loses():
    assert with_ada_out(ruleset=FIRST_RULES).outcomes == ["LOSE", "WIN"]


def test_under_the_first_rules_who_lasted_longer_ranks_above_who_scored_more():
    ada, bob, _ = game = Group("versus", 3, ruleset=FIRST_RULES)
    ada.reach(200).resign(), bob.resign()
    assert game.ranking == ["cy", "bob", "ada"]


def test_under_the_first_rules_a_last_hand_at_the_same_blind_is_waited_for():
    ada, bob = game = Group("versus", lives=1, ruleset=FIRST_RULES)
    bob.ready().set_round(plays_left=1), ada.finish_on(299)
    assert game.outcomes == [None, None]
    bob.finish_on(10)
    assert game.outcomes == ["DRAW", "DRAW"]


def test_under_the_first_rules_a_tie_for_last_spares_both():
    game = Group("versus", 3, firstDuelAnte=1, ruleset=FIRST_RULES).at_boss()
    for player, score in zip(game.all_do(moves.SelectBlind()), [10, 10, 30], strict=True):
        player.finish_on(score)
    assert (game.each("lives"), game.each("ante")) == ([4] * 3, [2] * 3)
