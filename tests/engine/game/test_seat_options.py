"""Handicaps, own decks and the variants in a `Game`."""

import random

import pytest

from antehall_engine import Game
from antehall_engine.bots import think
from antehall_engine.bots.work import finish
from tests.engine.game.positions import wander, with_seat
from tests.engine.game.test_resampling import SELECT, assert_same_copies, check, hand, select


def counts(game, seat):
    view = game.view(seat)
    player = view["players"][f"p{seat}"]
    return (
        player.get("lives"),
        view["you"].get("money"),
        player["playsLeft"],
        player["discardsLeft"],
    )


def test_a_handicap_is_added_for_its_seat_and_holds_in_every_round():
    handicap = {"lives": -1, "money": -10, "hands": 2, "discards": -4}
    game = Game("versus", target_multiplier=0.001, handicaps={1: handicap})
    assert (counts(game, 0), counts(game, 1)) == ((4, 4, 4, 4), (3, -6, 6, 0))
    assert [p.get("handicap") for p in game.view(None)["players"].values()] == [None, handicap]
    game.step(SELECT, 1)
    select(game, "play", hand(game, 1)[:1], 1).step({"type": "leaveShop"}, 1)
    game.step(SELECT, 1)
    assert counts(game, 1) == (3, -6 + 3 + 5, 6, 0)


@pytest.mark.parametrize(("mode", "hands"), [("classic", 6), ("run", 5), ("coop", 5)])
def test_the_other_modes_take_hands_but_no_lives(mode, hands):
    assert counts(Game(mode, handicaps={0: {"hands": 1}}), 0)[2] == hands
    with pytest.raises(ValueError, match="no handicap 'lives'"):
        Game(mode, handicaps={0: {"lives": 1}})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"handicaps": {0: {"lives": -4}}}, "from -3 to 16. The nearest is -3"),
        ({"handicaps": {0: {"hands": 10**30}}}, "from -3 to 50. The nearest is 50"),
        ({"handicaps": {0: {"discards": 1.4}}}, "from -4 to 50. The nearest is 1"),
        ({"handicaps": {0: {"money": float("nan")}}}, "-1,000,000 to 1,000,000"),
        ({"handicaps": {2: {"lives": 1}}}, "no seat 2"),
        ({"handicaps": [{"lives": 1}]}, "go by seat"),
        ({"decks": {0: "blue"}}, "ownDecks"),
        ({"decks": {0: "bleu"}, "own_decks": True}, "Did you mean blue_deck"),
    ],
)
def test_bad_ones_are_named(options, words):
    with pytest.raises(ValueError, match=words):
        Game("versus", **options)


@pytest.mark.parametrize(("money", "expected"), [(None, [4, 14, 4]), (30, [30, 30, 30])])
def test_an_own_deck_brings_its_money_unless_the_room_sets_another(money, expected):
    game = Game("versus", 3, own_decks=True, decks={1: "yellow", 2: "Blue"}, starting_money=money)
    assert [counts(game, seat)[1] for seat in range(3)] == expected
    assert [counts(game, seat)[2:] for seat in range(3)] == [(4, 4), (4, 3), (5, 3)]
    assert game.view()["players"]["p2"]["startingDeck"] == "blue_deck"


def test_a_hidden_score_leaves_no_trace_in_a_view_or_a_copy():
    def after_playing(places):
        game = Game("versus", variant="showdown", first_duel_ante=1, hidden_scores=True)
        game.step(SELECT, 0)
        game.step(SELECT, 1)
        return select(game, "play", hand(game, 1)[places], 1)

    one, other = after_playing(slice(0, 1)), after_playing(slice(7, 8))
    assert one.view(1)["you"]["hiddenScore"] != other.view(1)["you"]["hiddenScore"]
    assert one.view(None) == other.view(None)
    assert_same_copies(one, other)
    copy = one.resample(0)
    assert select(copy, "play", hand(copy)[:1]).view()["players"]["p1"]["totalScore"] > 0


def test_copies_keep_how_far_a_survivor_had_come():
    game = with_seat(Game("versus", variant="survival"), 1, furthest=7)
    assert game.view()["players"]["p1"]["furthest"] == {"ante": 2, "blind": "big"}
    for seat in (0, 1):
        check(game, seat, random.Random(0))


def random_game(chance):
    players, variant = (
        chance.choice([2, 2, 3, 8]),
        chance.choice(["attrition", "showdown", "survival"]),
    )
    switches = ["comebackMoney", "rewardAfterLoss", "differentSeeds", "hiddenScores"]
    switches += ["failedBlindCostsLife"] * (variant != "survival")
    decks = ["plasma", "abandoned", "painted", "black", "erratic", "anaglyph"]
    return Game(
        "versus",
        players,
        chance.random(),
        variant=variant,
        lives=chance.choice([1, 2]),
        firstDuelAnte=1,
        startingMoney=60,
        targetMultiplier=chance.choice([0.02, 0.5]),
        mods=chance.choice([None, ["rivals"]]),
        ownDecks=True,
        decks={1: chance.choice(decks)},
        handicaps={
            chance.randrange(2): {"hands": chance.randint(-2, 2), "discards": -2, "lives": 1}
        },
        **{name: chance.random() < 0.6 for name in switches},
    )


def play_random_game(seed, moves):
    chance = random.Random(seed)
    for game in wander(random_game(chance), chance, moves):
        if not game.over and chance.random() < 0.15:
            seat = chance.choice(game.to_move)
            check(game, chance.randrange(game.players), chance)
            assert Game.loads(game.dumps()).view(seat) == game.view(seat)
            move = finish(think(game.view(seat), "hard", game.ruleset))
            assert move.__struct_config__.tag in game.view(seat)["you"]["legal"]
    return game


@pytest.mark.parametrize("seed", range(6))
def test_games_with_any_of_the_options_copy_save_and_take_every_listed_move(seed):
    play_random_game(seed, 50)
