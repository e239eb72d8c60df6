"""Plays seeded games under extreme house rules, and checks that nothing banned turns up.

python -m tests.engine.random_house_rules GAMES [FIRST_SEED]
"""

import sys
from random import Random

import msgspec

from antehall_engine import moves
from antehall_engine.catalog import catalog
from antehall_engine.chance import game_key
from antehall_engine.options import parse_options
from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.rejection import Rejected
from antehall_engine.rulesets import load_ruleset, ruleset_name
from tests.engine.random_play import check_plain, choose

CATALOG = catalog(load_ruleset(ruleset_name()))
KEYS = {name: [entry["key"] for entry in entries] for name, entries in CATALOG.items()}
POOLS = ("jokers", "tarots", "planets", "spectrals", "vouchers", "packs", "tags", "bosses")
EVERYTHING = [key for pool in POOLS for key in KEYS[pool]]

_COMMANDS = 150
_TRAITS = ("", "", ":glass", ":stone", ":steel:red", ":lucky:polychrome", ":gold:blue", ":purple")


def random_options(random, mode):
    bans = []
    for pool in POOLS:
        keys = KEYS[pool]
        bans += random.sample(keys, random.choice([0, len(keys) - 1, len(keys), len(keys)]))
    consumables = KEYS["tarots"] + KEYS["planets"] + KEYS["spectrals"]
    start = {
        "ante": random.choice([0, 1, 7, 8, 38, 39, 99, 100]),
        "blind": random.choice(["small", "big", "boss"]),
        "money": random.choice([-(10**9), -5, 0, 500, 10**9]),
        "jokers": [_joker(random) for _ in range(random.choice([0, 3, 8, 25]))],
        "consumables": random.choices(consumables, k=random.choice([0, 4, 100])),
        "vouchers": random.sample(KEYS["vouchers"], random.choice([0, 4, 32])),
        "tags": random.choices(KEYS["tags"], k=random.choice([0, 3, 50])),
        "levels": {"high_card": random.choice([1, 10**9]), "pair": random.choice([1, 10**9])},
        "cards": [
            random.choice(list(STANDARD_DECK)) + random.choice(_TRAITS)
            for _ in range(random.choice([1, 1, 2, 6, 60, 300]))
        ],
        "boss": random.choice(KEYS["bosses"]),
    }
    options = {
        "deck": random.choice(KEYS["decks"]),
        "stake": random.choice(KEYS["stakes"]),
        "targetMultiplier": random.choice([0.001, 0.001, 0.001, 1]),
        "bans": EVERYTHING if random.random() < 0.2 else bans,
        "start": {name: value for name, value in start.items() if random.random() < 0.7},
    }
    if random.random() < 0.5:  # Strong enough to get past the largest targets.
        others = options["start"].get("jokers", [])[:23]
        options["start"]["jokers"] = [*others, *[{"id": "hologram", "value": 1e300}] * 2]
    if mode != "versus":
        options |= {"endless": random.random() < 0.7, "finalAnte": random.choice([1, 8, 38])}
    return options


def _joker(random):
    return {
        "id": random.choice(KEYS["jokers"]),
        "value": random.choice([None, None, 0, 1, 10**9]),
        "edition": random.choice([None, "negative", "polychrome"]),
        "eternal": random.random() < 0.3,
        "rental": random.random() < 0.3,
        "roundsLeft": random.choice([None, None, 0, 1]),
    }


def play_game(seed):
    """Returns the phases that its players reached."""
    random = Random(seed)
    name = ("run", "versus", "coop")[seed % 3]
    mode, options = parse_options(name, random_options(random, name))
    game = mode.start(options, ["ada", "bob"][: mode.default_seats], game_key(str(seed)))
    assert msgspec.json.decode(msgspec.json.encode(options), type=mode.options_type) == options
    phases = set()
    for _ in range(_COMMANDS):
        unsettled = [index for index, seat in enumerate(game.seats) if not mode.settlement(seat)]
        if not unsettled:
            break
        awaited = [index for index in unsettled if mode.turn(game.seats[index])]
        index = random.choice(awaited)
        seat = game.seats[index]
        view = mode.private_view(game.shared, seat) | mode.public_view(game.shared, seat)
        _check_view(view, options)
        phases.add(view["phase"])
        legal = [command for command in mode.legal(game.shared, seat) if command != "resign"]
        outcome = mode.apply(game, index, choose(random, view, legal)[1])
        if isinstance(outcome, Rejected):
            outcome = mode.apply(game, index, mode.timeout_move(game, index))
        game, events = outcome
        check_plain(events)
    for index, seat in enumerate(game.seats):
        assert msgspec.json.decode(msgspec.json.encode(seat), type=mode.seat_type) == seat
        if not mode.settlement(seat):
            assert not isinstance(mode.apply(game, index, moves.Resign()), Rejected)
    return phases


def _check_view(view, options):
    check_plain(view)
    msgspec.msgpack.encode(view)  # It has no room for a whole number above 64 bits.
    blinds, banned = view["blinds"].values(), set(options.bans)
    drawn = [*view.get("shop", ()), *view.get("pack", ()), *blinds]
    drawn += [blind["tag"] for blind in blinds if "tag" in blind]
    assert {each.get("key") for each in drawn} & banned <= {options.start.get("boss")}


def play_games(count, first_seed=0):
    phases = set()
    for seed in range(first_seed, first_seed + count):
        try:
            phases |= play_game(seed)
        except Exception as error:
            error.add_note(f"Repeat it with: python -m tests.engine.random_house_rules 1 {seed}")
            raise
    return phases


if __name__ == "__main__":
    if not (2 <= len(sys.argv) <= 3 and all(map(str.isdecimal, sys.argv[1:]))):
        sys.exit("Usage: python -m tests.engine.random_house_rules GAMES [FIRST_SEED]")
    print("No fault. Phases met:", *sorted(play_games(*map(int, sys.argv[1:]))))
