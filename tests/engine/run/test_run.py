import json
import sys

import msgspec
import pytest

from antehall_engine import moves
from antehall_engine.chance import game_key
from antehall_engine.run import blinds, commands, round_end
from antehall_engine.run.blind_values import ante_base
from antehall_engine.run.core.state import Blind, Setup
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.start import Start, start_run
from tests.engine.support.content import BOSSES, RULESET, TAGS
from tests.engine.support.solo import MODE, RefusedError, Solo, add_up


def stored_and_loaded(solo):
    seat = msgspec.json.decode(msgspec.json.encode(solo.seat), type=MODE.seat_type)
    assert seat == solo.seat
    solo.group.game = solo.game.with_seat(0, seat)
    return solo


def test_a_run_goes_through_three_blinds_in_each_ante_and_is_won_at_the_last_boss():
    solo, path = Solo("chicot", final_ante=2), []
    while MODE.settlement(solo.seat) is None:
        path.append((solo["ante"], solo["blind"]))
        solo.win()
    assert path == [(ante, blind) for ante in (1, 2) for blind in ("small", "big", "boss")]
    assert (solo["phase"], MODE.settlement(solo.seat).result) == ("finished", "WIN")


def test_missing_the_target_loses():
    solo = Solo().start(target=None)
    for _ in range(4):
        solo.play("2C")
    assert msgspec.structs.astuple(MODE.settlement(solo.seat)) == (28, 300, "LOSE")


def test_resigning_loses_and_closes_the_shop():
    solo = Solo().win().do(moves.Resign())
    assert (MODE.settlement(solo.seat).result, "shop" in solo.view) == ("LOSE", False)


def test_running_out_of_cards_ends_the_round_whatever_hands_are_left():
    solo = Solo().start().set_round(discards_left=11)
    while solo["phase"] == "playing":
        solo.select("discard", solo["hand"][:5])
    assert (solo["phase"], solo["playsLeft"], solo["remainingDeckCount"]) == ("finished", 4, 0)


def test_a_hand_size_of_0_loses():
    assert Solo("stuntman " * 4 + "certificate").start(target=None)["phase"] == "finished"


def test_a_hand_that_a_consumable_empties_is_refilled_at_once():
    solo = Solo("", "the_hanged_man the_hanged_man").start("2C 3C 4C")
    assert solo.use("the_hanged_man", "2C 3C")["hand"] == ("4C",)
    assert len(solo.use("the_hanged_man", "4C")["hand"]) == 8


@pytest.mark.parametrize(
    ("curve", "bases"),
    [
        (1, [100, 300, 50_000, 110_000, 560_000, 7_200_000, 300_000_000, 4.7e10]),
        (2, [100, 300, 100_000, 230_000, 1_100_000, 14_000_000, 600_000_000, 9.4e10]),
        (3, [100, 300, 200_000, 460_000, 2_200_000, 29_000_000, 1_200_000_000, 1.8e11]),
    ],
)
def test_the_endless_curve(curve, bases):
    assert [ante_base(curve, ante) for ante in (-1, 1, 8, 9, 10, 11, 12, 13)] == bases


@pytest.mark.parametrize(
    ("ante", "multiplier", "targets"),
    [
        (1, 1, [300, 450, 600]),
        (0, 0.29, [29, 43, 58]),
        (1, 0.001, [1, 1, 1]),
        (39, 100, [sys.float_info.max] * 3),
    ],
)
def test_targets(ante, multiplier, targets):
    solo = Solo(boss="the_hook", ante=ante, target_multiplier=multiplier)
    assert [blind["target"] for blind in solo["blinds"].values()] == targets


@pytest.mark.parametrize(("money", "interest"), [(4, None), (5, 1), (24, 4), (99, 5)])
def test_interest_is_on_the_money_before_the_cash_out(money, interest):
    solo = Solo("golden_joker", money=money).play("2C").win()
    assert solo.paid.get("interest") == interest
    assert solo["money"] - money == solo.event("cashOut")["total"] == 3 + 2 + 4 + (interest or 0)


def test_skipping_moves_on_without_a_shop_and_stops_at_the_boss():
    solo = Solo().skip_for("juggle_tag").skip_for("juggle_tag")
    assert (solo["phase"], solo["blind"], solo["money"]) == ("blind_select", "boss", 4)
    with pytest.raises(RefusedError, match="NOT_ALLOWED"):
        solo.do(moves.SkipBlind())


@pytest.mark.parametrize(("ante", "count"), [(1, 8), (2, 18), (6, 23), (8, 5), (16, 5)])
def test_no_boss_comes_twice_before_all_of_its_ante_have_come(ante, count):
    run = Run.of(Solo(ante=ante, bosses_drawn={}).seat, RULESET)
    for _ in range(2 * count):
        blinds.draw_boss(run)
    assert list(run.bosses_drawn.values()) == [2] * count
    assert {BOSSES[key].is_finisher for key in run.bosses_drawn} == {ante >= 8}


def test_the_first_ante_offers_only_its_15_tags():
    offers = (Solo(seed=str(seed))["blinds"] for seed in range(100))
    keys = {offer[blind]["tag"]["key"] for offer in offers for blind in ("small", "big")}
    assert (len(keys), {TAGS[key].min_ante for key in keys}) == (15, {1})


def test_an_eternal_joker_cannot_be_sold():
    solo = Solo([("joker", {"eternal": True})])
    assert "sell" not in solo.legal
    with pytest.raises(RefusedError, match="NOT_ALLOWED"):
        solo.sell("joker")


def test_a_perishable_joker_expires_before_the_payouts_and_a_rental_goes_on_costing():
    solo = Solo([("golden_joker", {"rounds_left": 2, "rental": True})], money=0)
    assert (solo["jokers"][0]["price"], solo.win().paid["golden_joker"]) == (1, 4)
    assert "golden_joker" not in solo.win().paid
    assert (solo["money"], solo["jokers"][0]["debuffed"]) == (-3 + 10 - 3 + 7, True)


def test_a_debuffed_joker_does_nothing_and_cannot_be_copied():
    expired = ("green_joker", {"rounds_left": 0, "edition": "foil", "counter": 5})
    solo = Solo(["blueprint", expired]).play("2C")
    assert (solo.result, solo.value) == ((7, 1), 5)


def test_the_order_of_jokers_and_of_selected_cards_is_the_players():
    solo = Solo("joker the_duo").start("KS:glass KH:mult")
    solo.do(moves.ArrangeJokers(("i2", "i1"))).select("play", ["kh", "K♠"])
    assert solo.result == (30, (2 + 4) * 2 * 2 + 4)


def test_the_hand_stays_as_arranged_until_the_next_draw():
    solo = Solo().start("2C 3C 4C").do(moves.ArrangeHand(("3c", "2C", "4C")))
    assert solo["hand"] == ("3C", "2C", "4C")
    solo.do(moves.ArrangeHand(("2C", "3C", "4C"))).select("discard", ["4C"])
    assert solo["hand"].index("3C") < solo["hand"].index("2C")


def test_steps_name_each_effect_and_add_up():
    solo = Solo([("the_duo", {"edition": "foil"})]).play("KS:red KH", "2C:steel")
    assert solo.scored["steps"] == [
        {"source": "hand", "key": "pair", "chips": 10, "mult": 2},
        {"source": "card", "card": "KS", "chips": 10},
        {"source": "card", "key": "red_seal", "card": "KS", "again": True},
        {"source": "card", "card": "KS", "chips": 10},
        {"source": "card", "card": "KH", "chips": 10},
        {"source": "card", "key": "steel_card", "held": 2, "xMult": 1.5},
        {"source": "joker", "key": "the_duo", "item": "i1", "edition": "foil", "chips": 50},
        {"source": "joker", "key": "the_duo", "item": "i1", "xMult": 2},
    ]
    assert add_up(solo.scored["steps"]) == solo.result == (90, 6)


def test_a_preview_follows_levels_and_bent_rules():
    solo = Solo("four_fingers", "jupiter").start("2H 4H 6H 8H KS").use("jupiter")
    assert MODE.preview(solo.seat, solo["hand"]) == {
        "cardType": "flush",
        "validCards": ["2H", "4H", "6H", "8H"],
        "chips": 50,
        "mult": 6,
    }


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (moves.SelectBlind(), "WRONG_PHASE"),
        (moves.Buy("i1"), "WRONG_PHASE"),
        (moves.SkipPack(), "WRONG_PHASE"),
        (moves.Use("i1"), "ITEM_NOT_FOUND"),
        (moves.Sell("i99"), "ITEM_NOT_FOUND"),
        (moves.Use("i2", ("3C",)), "CARD_NOT_IN_HAND"),
        (moves.ArrangeJokers(("i1", "i1")), "NOT_ALLOWED"),
        (moves.ArrangeHand(()), "NOT_ALLOWED"),
    ],
)
def test_refusals_in_a_round(move, code):
    with pytest.raises(RefusedError, match=code):
        Solo("joker", "justice").start("2C").do(move)


@pytest.mark.parametrize("typed", ["blue_deck", "Blue Deck", " BLUE "])
def test_options_take_names_as_typed_and_hold_no_null(typed):
    options = msgspec.to_builtins(msgspec.convert({"deck": typed}, MODE.options_type))
    assert (options["deck"], options["startingMoney"]) == ("blue_deck", 4)


def test_an_unknown_stake_is_refused_with_the_known_ones():
    with pytest.raises(msgspec.ValidationError, match=r"'pink' is not a stake.*white_stake"):
        msgspec.convert({"stake": "pink"}, MODE.options_type)


def test_the_lobby_shows_the_first_blind():
    view = MODE.lobby_view(MODE.options_type(deck="plasma_deck"))
    assert view.items() >= {"targetScore": 600, "playsLeft": 4, "phase": "blind_select"}.items()


def test_only_plays_discards_and_new_phases_restart_a_clock():
    solo = Solo("egg", "mars").start()
    turn = MODE.turn(solo.seat)
    assert MODE.turn(solo.sell("egg").use("mars").do(moves.ArrangeHand(solo["hand"])).seat) == turn
    assert MODE.turn(solo.discard("2C").seat) != turn


def test_a_usual_move_leaves_the_deck_and_its_view_alone():
    solo = stored_and_loaded(Solo("joker").start())
    before, deck_view = solo.seat, solo["deck"]
    solo.select("play", solo["hand"][:5])
    changed = [
        f for f in before.__struct_fields__ if getattr(solo.seat, f) is not getattr(before, f)
    ]
    assert changed == ["played_this_ante", "round", "notes", "times_played"]
    assert solo["deck"] is deck_view


@pytest.mark.parametrize(
    ("factor", "score"), [(2**50, 7 * 2**50), (2**51, 7.0 * 2**51), (1e308, sys.float_info.max)]
)
def test_a_huge_score_is_stored_sent_and_compared_and_the_next_round_works(factor, score):
    solo = Solo([("hologram", {"counter": factor})]).start(target=score).play("2C")
    sent = json.loads(json.dumps(solo.scored, allow_nan=False))["score"]
    assert (sent, type(sent), solo["phase"]) == (score, type(score), "shop")
    assert stored_and_loaded(solo).sell("hologram").play("2C")["totalScore"] == 7


def test_a_mult_and_a_total_stop_at_the_largest_float():
    solo = Solo([("hologram", {"counter": 1e308})] * 2)
    with solo.edit() as run:
        blinds.start_round(run, stops_at_target=False)
        for _ in range(2):
            commands.perform(run, moves.SelectCards("play", run.round.hand[:1]))
    assert (
        run.events[-1]["multiplier"] == stored_and_loaded(solo)["totalScore"] == sys.float_info.max
    )


def test_a_bent_rule_ends_with_its_joker_and_never_reaches_another_run():
    bent, other = Solo("four_fingers"), Solo()
    types = [solo.play("2H 4H 6H 8H").scored["cardType"] for solo in (bent, other)]
    assert types == ["flush", "high_card"]
    assert bent.sell("four_fingers").play("2H 4H 6H 8H").scored["cardType"] == "high_card"


def test_a_mode_can_end_a_blind_its_own_way_and_go_on_past_any_ante():
    run = start_run(Setup("ada", game_key("s"), "red_deck", "white_stake"), RULESET, Start(money=0))
    run.ante, run.blind, run.boss_key = 8, Blind.BOSS, "the_needle"
    blinds.start_round(run, with_boss=False, stops_at_target=False)
    run.round = run.round.add_score(10**9)
    commands.perform(run, moves.SelectCards("play", run.round.hand[:5]))
    assert (run.round.plays_left, len(run.round.hand)) == (3, 8)
    end = round_end.end_round(run, beaten=False)
    round_end.cash_out(run, end, pay_hands=False, extras={"comeback": 4})
    assert (run.phase, run.ante, run.money) == ("shop", 9, 5 + 4)
