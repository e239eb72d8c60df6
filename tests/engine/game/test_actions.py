"""`actions()` against trying every command."""

import random
from itertools import combinations

import pytest

from antehall_engine import Game, IllegalMove
from antehall_engine.run.core.state import Blind, Item, Kind
from antehall_engine.testing import Solo
from tests.engine.game.positions import RECORDED, arranged, recorded, wander, with_seat, with_state

PLAIN = "selectBlind skipBlind withdraw rerollBoss reroll leaveShop skipPack"
WHATEVER_THE_CARDS = ("WRONG_PHASE", "ITEM_NOT_FOUND", "GAME_ALREADY_FINISHED")
PLUTO = Item("i1", Kind.PLANET, "pluto")
TARGETING = "death aura cryptid the_empress the_star pluto the_fool judgement immolate"


def is_accepted(game, command, seat):
    try:
        game.copy().step(command, seat)
    except IllegalMove:
        return False
    return True


def brute_force(game, seat):
    """Of commands that differ only in cards that are ignored, it keeps the one with none."""
    you = game.view(seat)["you"]
    sets = [list(cards) for size in range(1, 7) for cards in combinations(you["hand"], size)]
    commands = [{"type": kind} for kind in PLAIN.split()]
    commands += [{"type": "selectCards", "action": action} for action in ("play", "discard")]
    for item in (i for f in ("jokers", "consumables", "shop", "pack") for i in you.get(f, ())):
        commands += [{"type": k, "item": item["item"]} for k in ("buy", "use", "pick", "sell")]
        commands.append({"type": "buy", "item": item["item"], "use": True})
    for command in commands:
        if is_accepted(game, command, seat):
            yield command
        elif command["type"] in ("selectCards", "use", "pick") or "use" in command:
            with_cards = ({**command, "selectedCards": cards} for cards in sets)
            if refusal_code(game, command, seat) not in WHATEVER_THE_CARDS:
                yield from (each for each in with_cards if is_accepted(game, each, seat))


def refusal_code(game, command, seat):
    with pytest.raises(IllegalMove) as refusal:
        game.copy().step(command, seat)
    return refusal.value.code


def check(game):
    """Returns all the actions."""
    listed = []
    for seat in range(game.players):
        actions = list(game.actions(seat))
        assert sorted(actions, key=repr) == sorted(brute_force(game, seat), key=repr)
        listed += actions
    return listed


def test_actions_are_exact_in_recorded_positions_of_each_mode():
    kinds, seen = set(), set()
    for game in (game for name in RECORDED for game in recorded(name)):
        legal = {tuple(game._room.legal(seat)) for seat in range(game.players)}
        if not seen.issuperset(legal) and not any("selectCards" in each for each in legal & seen):
            seen |= legal
            kinds |= {action["type"] for action in check(game)}
    assert kinds >= {*PLAIN.split(), "selectCards", "buy", "pick", "sell"} - {
        "rerollBoss",
        "withdraw",
    }


def test_actions_are_exact_in_a_shop_with_full_slots_and_in_its_pack():
    solo = Solo(consumables="death the_fool", money=9)
    solo.offer("pluto", "the_emperor", "the_star", "blueprint", "arcana_pack")
    bought = [
        (a["item"], "use" in a) for a in check(with_state(Game(), solo.game)) if a["type"] == "buy"
    ]
    assert bought == [
        (solo.find("shop", key)["item"], key == "pluto") for key in ("pluto", "arcana_pack")
    ]
    assert "pick" in {a["type"] for a in check(with_state(Game(), solo.buy("arcana_pack").game))}


def test_actions_are_exact_for_a_seat_that_waits_for_a_duel():
    game = with_seat(Game("versus", first_duel_ante=1), 0, blind=Blind.BOSS, consumables=(PLUTO,))
    game.step({"type": "selectBlind"})
    check(game)
    assert (game.to_move, {a["type"] for a in game.actions()}) == ([1], {"withdraw", "use", "sell"})


@pytest.mark.parametrize("boss", ["cerulean_bell", "the_house", "amber_acorn"])
def test_actions_are_exact_with_targets_and_things_that_are_forced_or_face_down(boss):
    jokers = [("joker", {"eternal": True}), ("stuntman", {})]
    game = arranged(jokers, TARGETING, boss=boss, vouchers="directors_cut", money=20)
    assert {"type": "rerollBoss"} in check(game)
    game.step({"type": "selectBlind"})
    assert any(action["type"] == "use" and "selectedCards" in action for action in check(game))
    for later in wander(game, random.Random(boss), 4):
        check(later)


@pytest.mark.parametrize("boss", ["the_hook", "cerulean_bell"])
def test_it_reads_as_a_list_does(boss):
    game = arranged("joker", "death aura pluto", boss=boss)
    game.step({"type": "selectBlind"})
    actions = game.actions()
    listed = list(actions)
    assert [actions[n] for n in range(-len(actions), len(actions))] == listed * 2
    assert (actions == listed, actions[3:40:7]) == (True, listed[3:40:7])
    assert random.Random(1).choice(actions) == random.Random(1).choice(listed)
    hand = game.view()["you"]["hand"]
    odd = ([], hand, hand[:2][::-1], hand[:1] * 2, ["1X"], [[]], None, *([card] for card in hand))
    near = [{**listed[0], "selectedCards": cards} for cards in odd]
    for command in (*listed, *near, {**listed[0], "extra": 1}, {"type": "use"}, "play"):
        assert (command in actions) == (command in listed), command
    with pytest.raises(IndexError):
        actions[len(actions)]


def test_a_huge_hand_is_listed_without_making_its_moves():
    game = arranged(deck_size=80, hand_size_lost=-72)
    game.step({"type": "selectBlind"})
    actions, hand = game.actions(), game.view()["you"]["hand"]
    assert len(actions) == 2 * (80 + 3_160 + 82_160 + 1_581_580 + 24_040_016)
    assert actions[-1] == {"type": "selectCards", "action": "discard", "selectedCards": hand[-5:]}
    for command in random.Random(1).sample(actions, 20):
        assert (command in actions, is_accepted(game, command, 0)) == (True, True)


def test_a_seat_whose_game_is_over_has_none():
    game = Game("classic", players=2)
    game.step({"type": "resign"}, 1)
    assert (game.actions(1), game.to_move) == ([], [0])
