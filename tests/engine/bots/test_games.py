"""Whole games. `BotGame` fails on a refused move, on a deadlock and on a game without end."""

import json

import pytest

from antehall_engine.bots import LEVELS, estimates
from antehall_engine.moves import Reroll, SelectBlind, SkipBlind
from antehall_engine.run import blinds
from antehall_engine.run.core.state import Blind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import items, packs, pools
from tests.engine.support.bot_game import BotGame, choose
from tests.engine.support.content import (
    BOSSES,
    CONSUMABLES,
    DECKS,
    JOKERS,
    PACKS,
    RULESET,
    STAKES,
    VOUCHERS,
)

GAMES_TO_MEET_EVERYTHING = 38


def with_gifts(level, seed, **options):
    """A run that starts before a boss. Successive seeds cycle through all the content."""

    def next_of(keys, count):
        return [list(keys)[(seed * count + place) % len(keys)] for place in range(count)]

    [deck], [stake] = next_of(DECKS, 1), next_of(STAKES, 1)
    game = BotGame("run", [level], seed, deck=deck, stake=stake, **options)
    run = Run.of(game.game.seats[0], RULESET)
    for key in next_of(JOKERS, 4):
        pools.gain_item(run, pools.new_joker(run, key))
    for key in next_of(CONSUMABLES, 2):
        pools.gain_item(run, run.new_item(CONSUMABLES[key].category, key))
    items.redeem_voucher(run, *next_of(VOUCHERS, 1))
    run.ante, run.blind, [run.boss_key] = 1, Blind.BOSS, next_of(BOSSES, 1)
    packs.open_pack(run, *next_of(PACKS, 1))
    blinds.prepare_round(run)
    game.game = game.game.with_seat(0, run.freeze())
    return game


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(GAMES_TO_MEET_EVERYTHING))
def test_a_bot_copes_with_every_item_boss_deck_and_stake(level, seed):
    assert len(JOKERS) <= 4 * GAMES_TO_MEET_EVERYTHING
    assert all(with_gifts(level, seed, final_ante=2, starting_money=20).play_out())


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "options",
    [
        {"hand_size": 5, "discards": 0},
        {"hand_size": 16, "plays": 52, "discards": 52, "target_score": 10**9},
        {"plays": 1},
    ],
)
def test_classic_ends_under_any_options(level, options):
    assert all(BotGame("classic", [level] * 2, **options).play_out())


def test_hard_wins_nine_classic_rounds_in_ten():
    results = [BotGame("classic", ["hard"], seed).play_out()[0] for seed in range(40)]
    assert results.count("WIN") >= 36


def test_hard_beats_ante_4_in_half_of_its_runs():
    results = [BotGame("run", ["hard"], seed, final_ante=4).play_out()[0] for seed in range(6)]
    assert results.count("WIN") >= 3


def test_a_bot_with_endless_money_still_leaves_the_shop():
    game = BotGame("run", ["hard"], final_ante=1, starting_money=10**6)
    rerolls = [move for _, move in game.moves() if move == Reroll()]
    assert game.results == ["WIN"]
    assert 0 < len(rerolls) < 30


@pytest.mark.parametrize("seed", range(2))
def test_hard_outlasts_easy_in_versus(seed):
    game = BotGame("versus", ["easy", "hard", "easy"], seed, lives=2)
    assert game.play_out() == ["LOSE", "WIN", "LOSE"]


@pytest.mark.parametrize("levels", [["hard", "hard"], ["easy", "hard", "easy", "easy"]])
def test_bots_alone_play_coop_to_its_end(levels):
    assert set(BotGame("coop", levels, final_ante=2).play_out()) == {"WIN"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("vote", [SelectBlind(), SkipBlind()])
def test_in_coop_a_bot_follows_the_first_person_to_vote(level, vote):
    game = BotGame("coop", [None, None, level])
    assert game.choice(2) is None
    game.do(0, vote)
    assert game.choice(2) == vote
    game.do(2, vote)
    assert game.choice(2) is None


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("mode", ["classic", "versus", "coop"])
def test_a_view_that_came_as_json_gets_the_same_move(level, mode):
    options = {"classic": {}, "versus": {"lives": 1}, "coop": {"final_ante": 2}}[mode]
    game = BotGame(mode, [level, "easy"], **options)
    for index, move in game.moves():
        decoded = json.loads(json.dumps(game.view(index), sort_keys=True))
        assert choose(decoded, game.levels[index]) == move


def test_opinions_name_only_items_that_exist():
    assert {*estimates.GROWTH, *estimates.INCOME, *estimates.FACTOR, *estimates.SHUNNED} <= {
        *JOKERS
    }
    assert {*estimates.VOUCHER_WORTH} <= {*VOUCHERS}
    assert {*estimates.CONSUMABLE_WORTH} <= {*CONSUMABLES}


@pytest.mark.parametrize("level", LEVELS)
def test_bots_of_one_level_do_not_tie_in_versus(level):
    games = [BotGame("versus", [level] * 3, seed, lives=1) for seed in range(3)]
    assert [game.play_out().count("WIN") for game in games] == [1] * 3
