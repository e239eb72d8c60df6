"""A resampled game looks the same, and holds nothing that its seat cannot know."""

import random

import pytest
from msgspec.structs import replace

from antehall_engine import Game
from antehall_engine.modding import Boss, Tag
from antehall_engine.round.state import piled
from antehall_engine.run.core.state import CardTarget
from tests.engine.game.positions import RECORDED, arranged, recorded, wander, with_seat

CONTENT = Game().ruleset.content
SELECT = {"type": "selectBlind"}
HIDERS = ["the_house", "the_mark", "the_wheel", "the_fish", "amber_acorn", "cerulean_bell"]


def assert_same_copies(one, other, seat=0):
    assert one.view(seat) == other.view(seat)
    assert one.dumps() != other.dumps()
    assert one.resample(seat, seed=5).dumps() == other.resample(seat, seed=5).dumps()


def check(game, seat, chance):
    view = game.view(seat)
    for copy in (game.resample(seat, seed=1), Game.from_view(view, seed=1)):
        assert (copy.view(seat), copy.to_move) == (view, game.to_move)
        assert len(copy.actions(seat)) == len(game.actions(seat))
        assert list(wander(copy, chance, 2))
    assert_same_copies(game, game.resample(seat, seed=1), seat)


def select(game, action, cards, seat=0):
    game.step({"type": "selectCards", "action": action, "selectedCards": cards}, seat)
    return game


def hand(game, seat=0):
    return game.view(seat)["you"]["hand"]


@pytest.mark.parametrize("name", RECORDED)
def test_copies_of_recorded_games_look_the_same_and_play_on(name):
    chance, games = random.Random(name), recorded(name)[:-1]
    for game in chance.sample(games, min(12, len(games))):
        check(game, chance.randrange(game.players), chance)


@pytest.mark.parametrize("boss", HIDERS)
def test_so_do_those_in_which_face_down_things_are_changed_copied_and_destroyed(boss):
    jokers = "juggler credit_card the_idol ceremonial_dagger joker"
    consumables = "death cryptid the_hanged_man strength aura ectoplasm the_empress"
    game, chance = arranged(jokers, consumables, boss=boss, seed=boss), random.Random(boss)
    game.step(SELECT)
    for later in wander(game, chance, 8):
        if not later.over:
            check(later, 0, chance)


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("run", {"bans": [*CONTENT.all(Tag), *CONTENT.all(Boss)], "start": {"blind": "big"}}),
        ("coop", {"endless": True, "final_ante": 1, "start": {"blind": "boss", "cards": ["AS"]}}),
        ("versus", {"mods": ["rivals"], "start": {"ante": 3, "jokers": ["Yorick", "Castle"]}}),
    ],
)
def test_so_do_those_with_house_rules_and_mods(mode, options):
    chance = random.Random(mode)
    for later in wander(Game(mode, target_multiplier=0.001, **options), chance, 10):
        if not later.over:
            check(later, 0, chance)


def test_two_seeds_that_look_alike_give_the_same_copies():
    by_view = {}
    for seed in range(1000):
        game = Game("versus", seed=seed, first_duel_ante=1)
        if (earlier := by_view.setdefault(repr(game.view()), game)) is not game:
            return assert_same_copies(earlier, game)
    return pytest.fail("No two games looked alike.")


def test_no_hidden_field_of_your_own_run_shows_in_a_copy():
    game = arranged()
    game.step(SELECT)
    seat = game._room.state.seats[0]
    turned = piled(seat.round.draw_pile[::-1], seat.round.hand)
    for field, value in {
        "setup": replace(seat.setup, key="another"),
        "stream_positions": {"rarity": 9},
        "round": replace(seat.round, zones=turned),
        "deck": replace(seat.deck, cards=dict(reversed(seat.deck.cards.items()))),
        "voucher_on_offer": "blank" if seat.voucher_on_offer != "blank" else "grabber",
        "targets": dict.fromkeys(seat.targets, CardTarget("2")),
        "items_made": 40,
    }.items():
        other = with_seat(game, 0, **{field: value})
        assert other.view() == game.view(), field
        assert other.resample().dumps() == game.resample().dumps(), field


@pytest.mark.parametrize("mode", ["classic", "versus", "coop"])
def test_which_cards_another_player_discarded_does_not_show(mode):
    game = Game(mode, players=2)
    for seat in range(2 * (mode != "classic")):
        game.step(SELECT, seat)
    cards = hand(game, 1)
    one = select(game.copy(), "discard", cards[:3], 1)
    assert_same_copies(one, select(game, "discard", cards[3:6], 1))


def test_what_a_rival_bought_does_not_show():
    game = Game("versus", starting_money=100, target_multiplier=0.001)
    game.step(SELECT, 1)
    other = select(game, "play", hand(game, 1)[:1], 1).copy()
    other.step(other.actions(1)[0], 1)
    assert other.view(1)["you"]["money"] < game.view(1)["you"]["money"]
    assert_same_copies(game, other)


def test_which_face_down_joker_was_sold_does_not_show():
    game = arranged("jolly_joker sly_joker", boss="amber_acorn")
    game.step(SELECT)
    other = with_seat(game, 0, jokers=swapped(*game._room.state.seats[0].jokers))
    assert_same_copies(game, other)
    for each in (game, other):
        each.step(each.actions()[-1])
    kept = {game.resample(seed=n)._room.state.seats[0].jokers[0].key for n in range(12)}
    assert kept == {"jolly_joker", "sly_joker"}
    assert_same_copies(game, other)


def swapped(one, other):
    return replace(other, id=one.id), replace(one, id=other.id)


def test_face_down_cards_are_drawn_from_those_that_the_boss_would_hide():
    game = arranged(boss="the_mark")
    game.step(SELECT)
    hidden = hand(game)[-1:]
    plays = (game.resample(seed=n).step(play(hidden))[0]["cards"][0] for n in range(20))
    cards = set(plays)
    assert (hidden[0][0], len(cards) > 4) == ("?", True)
    assert {card[0] for card in cards} <= set("JQK")


def play(cards):
    return {"type": "selectCards", "action": "play", "selectedCards": cards}


@pytest.mark.parametrize("mode", ["classic", "run"])
def test_the_cards_to_come_are_new_but_never_ones_that_were_discarded(mode):
    game = Game(mode)
    if mode == "run":
        game.step(SELECT)
    gone = hand(game)[:5]
    held = hand(select(game, "discard", gone))
    hands = [hand(select(game.resample(seed=n), "discard", held[:5])) for n in range(60)]
    assert len({card for each in hands for card in each} - {*held, *gone}) == 52 - 13
    assert {card for each in hands for card in each}.isdisjoint(gone)


@pytest.mark.parametrize("started", [[], [1], [0, 1]])
def test_rivals_in_a_copy_still_share_the_luck(started):
    game = Game("versus")
    for seat in started:
        game.step(SELECT, seat)
    copy = game.resample(0, seed=3)
    for seat in {0, 1} - {*started}:
        copy.step(SELECT, seat)
    assert hand(copy, 0) == hand(copy, 1)
    for seat in (0, 1):
        select(copy, "discard", hand(copy, seat)[:5], seat)
    assert hand(copy, 0) == hand(copy, 1)


def test_a_pack_that_the_run_began_in_is_not_opened_again():
    game = Game(start={"tags": ["buffoon_tag"]})
    game.step({"type": "skipPack"})
    check(game, 0, random.Random(0))
