import msgspec
import pytest

from antehall_engine import moves
from antehall_engine.run import blinds
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.testing import Group
from tests.engine.support.content import MODES, RULESET


@pytest.mark.parametrize(
    "options", [{"lives": 0}, {"lives": 17}, {"firstDuelAnte": 0}, {"catchUpSeconds": -1}]
)
def test_options_have_bounds(options):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(options, MODES["versus"].options_type)


def test_beating_ante_8_wins_nothing():
    assert "finalAnte" not in MODES["versus"].options_type.__struct_encode_fields__
    ada, _ = Group("versus", firstDuelAnte=20).at_boss()
    with ada.edit() as run:
        run.ante = 8
    assert (ada.win()["ante"], ada["targetScore"], ada.outcome) == (9, 110_000, None)


# Lives.


@pytest.mark.parametrize(
    ("stake", "paid"),
    [
        ("white_stake", {"blind": 3, "comeback": 4}),
        ("blue_stake", {"comeback": 4}),
        ("purple_stake", {"comeback": 2}),
    ],
)
def test_a_failed_blind_costs_a_life_and_counts_as_passed(stake, paid):
    ada, _ = game = Group("versus", stake=stake)
    ada.finish_on(299)
    assert (ada["lives"], ada["phase"], ada["blind"]) == (3, "shop", "big")
    assert ada.paid == paid  # With the comeback she passes $5, but it earns no interest yet.
    assert game.events_of("lifeLost") == [
        {"type": "lifeLost", "playerId": "ada", "cause": "blind", "lives": 3}
    ]
    assert "comeback" not in ada.win().paid


def test_a_hand_size_of_0_fails_the_blind_but_not_the_match():
    ada, _ = Group("versus")
    with ada.edit() as run:
        run.hand_size_lost = 8
    assert (ada.ready()["lives"], ada["phase"]) == (3, "shop")


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 1, 2), (2, 0, 1)])
def test_last_lives_that_the_clock_plays_away_in_step_draw(order):
    game = Group("versus", len(order), lives=1, targetMultiplier=100)
    for _ in range(1 + 4):  # Selecting the blind, then each hand.
        for index in order:
            game.players[index].time_out()
    assert (game.outcomes, game.each("lives")) == (["DRAW"] * len(order), [0] * len(order))


def test_a_rival_whose_last_hand_beats_that_blind_wins():
    ada, bob = game = Group("versus", lives=1)
    bob.ready().set_round(plays_left=1), ada.finish_on(299)
    assert (ada["phase"], ada.turn, ada.outcome) == ("waiting", None, None)
    bob.reach(300)
    assert game.outcomes == ["LOSE", "WIN"]


# The catch-up clock.


def with_ada_ready(seats=2, **options):
    game = Group("versus", seats, firstDuelAnte=1, **options)
    game.players[0].win().win().leave().ready()
    return game


def seconds(game, people=None):
    seats = range(len(game.players))
    return [game.mode.catch_up_seconds(game.game, index, people or seats) for index in seats]


def miss(player):
    player.group.take(player.group.mode.miss_catch_up(player.group.game, player.index))


def causes(game):
    return [event["cause"] for event in game.events_of("lifeLost")]


def test_the_clock_runs_for_living_laggards_while_a_person_is_ready():
    ada, _, _, di = game = with_ada_ready(4)
    di.resign()
    assert seconds(game) == [None, 150, 150, None]
    assert seconds(game, people=[1, 2]) == [None] * 4
    ada.do(moves.Withdraw())
    assert seconds(game) == [None] * 4
    assert seconds(with_ada_ready(catchUpSeconds=0)) == [None, None]


def test_each_skip_of_lead_gives_the_laggard_a_minute_more():
    ada, bob, _ = game = Group("versus", 3, firstDuelAnte=1)
    ada.skip_for("speed_tag").skip_for("speed_tag").ready(), bob.skip_for("speed_tag")
    assert seconds(game) == [None, 210, 270]


def test_the_late_lose_one_life_and_are_played_up_to_the_duel():
    _, bob = game = with_ada_ready(targetMultiplier=100)
    turn = bob.ready().turn
    miss(bob)
    assert (game.each("lives"), causes(game)) == ([4, 3], ["clock"])  # Both blinds were failed.
    assert (game.each("phase"), bob["duel"]) == (["playing", "playing"], True)
    assert bob.turn != turn  # The clock of his first hand against the small blind is gone.


def test_the_clock_and_the_duel_can_cost_a_life_each_for_one_comeback():
    ada, bob = game = with_ada_ready()
    miss(bob.win().win())
    ada.finish_on(20), bob.finish_on(10)
    assert (causes(game), bob.paid["comeback"]) == (["clock", "duel"], 4)


@pytest.mark.parametrize(("clock_first", "cause"), [(True, "clock"), (False, "blind")])
def test_a_failing_last_play_that_races_the_clock_costs_one_life(clock_first, cause):
    _, bob = game = with_ada_ready(targetMultiplier=100)
    bob.win().leave().ready().set_round(plays_left=1)
    if not clock_first:
        bob.time_out()
    miss(bob)
    assert (causes(game), bob["phase"], bob["duel"]) == ([cause], "playing", True)


def test_a_life_lost_before_the_last_blind_began_does_not_spare_the_late():
    _, bob = game = with_ada_ready()
    miss(bob.finish_on(10).win())
    assert causes(game) == ["blind", "clock"]


def test_nothing_of_one_duels_clock_is_left_over_for_the_next():
    ada, bob = game = Group("versus", firstDuelAnte=1, lives=9)
    ada.skip_for("speed_tag").skip_for("speed_tag").ready()
    miss(bob.win().win())
    ada.finish_on(10), bob.finish_on(10)
    game.all_do(moves.LeaveShop()).at_boss()
    assert "withdraw" in bob.ready().legal
    bob.do(moves.Withdraw()), ada.ready()
    assert seconds(game) == [None, 150]
    miss(bob)
    assert causes(game) == ["clock", "clock"]


def test_a_clock_that_rings_again_or_too_late_does_nothing():
    _, bob, cy = game = with_ada_ready(3)
    miss(bob), miss(bob)
    assert "withdraw" not in bob.legal
    miss(cy.win().win().leave().ready())
    assert game.each("lives") == [4, 3, 4]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_those_whom_one_clock_puts_out_rank_by_score(order):
    _, bob, cy = game = with_ada_ready(3, lives=1)
    bob.reach(10), cy.reach(20)
    for index in order:
        miss(game.players[index])
    assert game.ranking == ["ada", "cy", "bob"]


def test_nothing_done_in_the_shop_restarts_the_move_clock():
    ada, _ = Group("versus", startingMoney=999)
    turn = ada.win().turn
    assert ada.reroll().offer("joker", "pluto").buy("joker").sell("joker").turn == turn
    assert ada.buy("pluto").use("pluto").turn == turn
    assert ada.time_out().turn != turn


# The same draws, and what rivals see of it.


def test_players_who_buy_and_reroll_differently_meet_the_same_blinds_and_queues():
    thrifty, spender = Group("versus", firstDuelAnte=20, startingMoney=9999)
    seen = {thrifty: [], spender: []}

    def look(player):
        jokers = [item for item in player["shop"] if item["kind"] == "joker"]
        seen[player] += [(item["key"], item.get("edition")) for item in jokers]

    for _ in range(6):
        look(thrifty.win()), look(spender.win())
        for _ in range(3):
            look(spender.reroll())
        spender.open("standard_pack").pick()
        assert thrifty["blinds"] == spender["blinds"]
    assert 5 < len(seen[thrifty]) < len(seen[spender])
    assert seen[thrifty] == seen[spender][: len(seen[thrifty])]


def test_the_banned_never_come():
    def met(mode, seats):
        run, keys = Run.of(Group(mode, seats).game.seats[0], RULESET), set()
        run.vouchers = ("directors_cut", "hieroglyph")
        for count in range(400):
            run.ante, run.blind = count % 8 or 7, "boss"
            blinds.advance(run)
            keys |= {run.boss_key, run.voucher_on_offer, run.skip_tags["small"].key}
            keys |= {pools.roll_joker(run, rarity).key for rarity in Rarity}
            run.vouchers = () if count % 2 else ("directors_cut", "hieroglyph")
        return keys

    assert met("run", 1) - met("versus", 2) == {
        *("mr_bones", "luchador", "chicot", "matador", "hieroglyph", "petroglyph"),
        *("directors_cut", "retcon", "boss_tag", "the_wall", "violet_vessel"),
    }


def test_rivals_get_scores_but_no_cards_money_or_tags():
    ada, _ = game = Group("versus")
    ada.skip_for("speed_tag").discard("3C").finish_on(10)
    assert {"tagUsed", "cashOut"} < {event["type"] for event in game.events}
    assert game.mode.events_for(None, game.events) == [
        {"type": "discarded", "playerId": "ada", "count": 1},
        {"type": "handScored", "playerId": "ada", "score": 7},
        {"type": "lifeLost", "playerId": "ada", "cause": "blind", "lives": 3},
    ]


def test_jokers_and_decks_are_laid_open_only_once_the_match_is_over():
    ada, bob, _ = Group("versus", 3, startingMoney=99).at_boss("amber_acorn")
    ada.give("blueprint").add_to_deck("AS:glass").ready().resign()
    bob.win().reroll()
    assert "jokers" not in ada.public
    bob.resign()
    assert [joker["key"] for joker in ada.public["jokers"]] == ["blueprint"]
    assert ada.public["deck"]["AS#2"] == {"enhancement": "glass_card"}
    assert (ada.public["rerolls"], bob.public["rerolls"]) == (0, 1)
