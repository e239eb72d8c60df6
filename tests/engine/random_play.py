"""Plays seeded runs at random, over all decks and stakes, and checks every command.

    python -m tests.engine.random_play RUNS [FIRST_SEED]

Blinds are cheap and pockets deep, so that runs get far and own every item.
"""

import math
import sys
from itertools import product
from random import Random

import msgspec

from antehall_engine import GameState, StateValidator, moves
from antehall_engine.chance import game_key
from antehall_engine.rejection import Rejected
from antehall_engine.run import blinds
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import items, packs, pools
from tests.engine.support.content import (
    BOSSES,
    CONSUMABLES,
    DECKS,
    JOKERS,
    PACKS,
    RULESET,
    STAKES,
    TAGS,
    VOUCHERS,
)
from tests.engine.support.solo import MODE, add_up

EVERYTHING = {*JOKERS, *CONSUMABLES, *VOUCHERS, *PACKS, *TAGS, *BOSSES, *DECKS, *STAKES}

_SETTINGS = list(product(STAKES, DECKS))
_MOST_COMMANDS = 5000
_FIELD_DECODERS = {
    field.name: msgspec.json.Decoder(field.type) for field in msgspec.structs.fields(MODE.seat_type)
}
_WEIGHTS = {
    "selectCards": 10,
    "selectBlind": 10,
    "skipBlind": 3,
    "withdraw": 1,
    "rerollBoss": 3,
    "buy": 14,
    "reroll": 2,
    "leaveShop": 3,
    "pick": 10,
    "skipPack": 1,
    "use": 5,
    "sell": 2,
    "arrangeJokers": 0.5,
    "arrangeHand": 0.5,
}


def play_run(seed):
    """Returns the keys of what the run owned, used or faced, and its number of commands."""
    random = Random(seed)
    stake, deck = _SETTINGS[seed * 7 % len(_SETTINGS)]
    final_ante, money = random.choice([2, 2, 3, 8]), random.choice([50, 10**6, 10**6, 10**6])
    options = MODE.options_type(deck, stake, 0.001, money, final_ante)
    start = game = _with_gifts(MODE.start(options, ["ada"], game_key(str(seed))), seed)
    met, log = {deck, stake} | _in_play(game.seats[0], []), []
    view = _checked_view(game)
    while MODE.settlement(game.seats[0]) is None:
        assert len(log) < _MOST_COMMANDS, "the run does not end"
        legal = MODE.legal(game.shared, game.seats[0])
        if game.seats[0].phase == "playing":  # Elsewhere it names nothing that could be wrong.
            assert not isinstance(MODE.apply(game, 0, MODE.timeout_move(game, 0)), Rejected)
        assert MODE.timeout_move(game, 0).__struct_config__.tag in legal
        name, move = choose(random, view, legal)
        outcome = MODE.apply(game, 0, move)
        if isinstance(outcome, Rejected):
            # These name an item or cards, which may be the wrong ones.
            assert name not in legal or name in ("buy", "pick", "use", "sell", "selectCards")
            continue
        assert name in legal
        _check_cards(game.seats[0], outcome[0].seats[0], name)
        _check_storing(game.seats[0], outcome[0].seats[0])
        game, events = outcome
        _check_events(events)
        view = _checked_view(game)
        log.append(move)
        met |= _in_play(game.seats[0], events)
    assert _replay(start, log) == game
    return met, len(log)


def _with_gifts(game, seed):
    """Successive seeds cycle through the content, so that a few dozen runs meet all of it."""

    def next_of(keys, count):
        return [list(keys)[(seed * count + place) % len(keys)] for place in range(count)]

    run = Run.of(game.seats[0], RULESET)
    for key in next_of(JOKERS, 3):
        pools.gain_item(run, pools.new_joker(run, key))
    for key in next_of(CONSUMABLES, 2):
        pools.gain_item(run, run.new_item(CONSUMABLES[key].category, key))
    for key in next_of(VOUCHERS, 1):
        items.redeem_voucher(run, key)
    run.boss_key = next_of(BOSSES, 1)[0]
    packs.open_pack(run, next_of(PACKS, 1)[0])
    blinds.prepare_round(run)
    return game.with_seat(0, run.freeze())


def choose(random, view, legal):
    # Now and then any command at all, to see that `legal` is the whole truth.
    names = [name for name in _WEIGHTS if name in legal or random.random() < 0.03]
    name = random.choices(names, [_WEIGHTS[name] for name in names])[0]
    hand = view["hand"]
    fields = {}
    if name == "selectCards":
        fields["action"] = random.choice(["play", "discard"])
        fields["selectedCards"] = random.sample(
            hand, min(len(hand), random.choice([1, 2, 4, 5, 5]))
        )
    elif name.startswith("arrange"):
        order = list(hand) if name == "arrangeHand" else [item["item"] for item in view["jokers"]]
        fields["order"] = random.sample(order, len(order))
    elif name in ("buy", "pick", "use", "sell"):
        field = {"buy": "shop", "pick": "pack", "use": "consumables", "sell": "jokers"}[name]
        offered = view.get(field, []) + (view["consumables"] if name == "sell" else [])
        item = random.choice(offered or [{"item": "i0"}])
        count = random.randint(item.get("minCards", 0), item.get("maxCards", 0))
        fields = {
            "item": item["item"],
            "selectedCards": random.sample(hand, min(len(hand), count)),
            "use": random.random() < 0.2,
        }
    return name, msgspec.convert({"type": name, **fields}, moves.Move)


def _check_cards(before, after, command):
    zones = after.round.zones
    StateValidator().assert_valid(GameState(after.deck.cards, zones))
    assert sum(len(zone.cards) for zone in zones.values()) == len(after.deck.cards)
    # Only a card in hand can be destroyed. One that changed face down is renamed when turned up.
    gone = before.deck.cards.keys() - after.deck.cards.keys()
    assert gone <= {*before.round.hand, *before.notes.face_down}
    if command in ("skipBlind", "rerollBoss", "reroll", "leaveShop", "skipPack", "arrangeHand"):
        assert after.deck.cards == before.deck.cards
    shelves = [place.items for place in (after.shop, after.pack) if place]
    ids = [item.id for place in (after.jokers, after.consumables, *shelves) for item in place]
    assert len(set(ids)) == len(ids)


def _check_storing(before, after):
    for name, decoder in _FIELD_DECODERS.items():
        if (value := getattr(after, name)) is not getattr(before, name):
            assert decoder.decode(msgspec.json.encode(value)) == value, name


def _check_events(events):
    check_plain(events)
    for event in events:
        if event["type"] == "handScored":
            chips, mult = add_up(event["steps"])
            assert (chips, mult) == (event["baseScore"], event["multiplier"])
            assert event["score"] == math.floor(min(chips * mult, sys.float_info.max))


def _checked_view(game):
    seat = game.seats[0]
    view = MODE.private_view(game.shared, seat) | MODE.public_view(game.shared, seat)
    check_plain(view)
    shown = {*view["hand"], *view["cards"], *view["drawn"]}
    assert not shown & set(seat.notes.face_down) - {key for key in shown if key[0] == "?"}
    return view


def check_plain(value):
    assert b"null" not in msgspec.json.encode(value)  # Also what NaN and infinity would become.


def _in_play(seat, events):
    return {
        *(item.key for item in seat.jokers),
        *seat.times_used,
        *seat.vouchers,
        *(event["key"] for event in events if event["type"] == "tagUsed"),
        *([seat.pack.key] if seat.pack else []),
        *([seat.boss_key] if seat.notes.started and seat.blind == "boss" else []),
    }


def _replay(game, log):
    """Plays the log again, storing and loading the whole seat at every tenth move."""
    for count, move in enumerate(log):
        if count % 10 == 0:
            stored = msgspec.json.encode(game.seats[0], order="sorted")
            game = game.with_seat(0, msgspec.json.decode(stored, type=MODE.seat_type))
        game, _ = MODE.apply(game, 0, move)
    return game


def main(runs, first_seed=0):
    met, commands = set(), 0
    for seed in range(first_seed, first_seed + runs):
        try:
            met_here, commands_here = play_run(seed)
        except Exception as error:
            error.add_note(f"Repeat it with: python -m tests.engine.random_play 1 {seed}")
            raise
        met |= met_here
        commands += commands_here
    print(f"{runs} runs, {commands} commands, no fault.")
    print(f"Never in play: {', '.join(sorted(EVERYTHING - met)) or 'nothing'}.")


if __name__ == "__main__":
    if not (2 <= len(sys.argv) <= 3 and all(map(str.isdecimal, sys.argv[1:]))):
        sys.exit("Usage: python -m tests.engine.random_play RUNS [FIRST_SEED]")
    main(*map(int, sys.argv[1:]))
