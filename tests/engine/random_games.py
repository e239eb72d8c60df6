"""Plays seeded games of `versus` and `coop` at random, and checks every command.

    python -m tests.engine.random_games GAMES

GAMES is for each mode and table size. Players resign, and clocks run out, at any moment.
"""

import sys
from collections import Counter
from random import Random

import msgspec

from antehall_engine import moves
from antehall_engine.rejection import Rejected
from antehall_engine.testing import Group
from tests.engine.random_play import check_plain, choose
from tests.engine.support.content import DECKS, MODES, STAKES

TABLES = [(name, seats) for name in ("versus", "coop") for seats in MODES[name].seat_range]

_MOST_COMMANDS = 20_000
_PUBLIC_FIELDS = {
    *("playsLeft", "discardsLeft", "remainingDeckCount", "currentActionScore", "totalScore"),
    *("targetScore", "phase", "ante", "blind", "lives", "skips", "duel", "vote"),
    *("scoreHidden", "furthest"),
}
_FIELDS_FOR_RIVALS = {"type", "playerId", "score", "count", "cause", "lives"}


def play_game(mode, seats, seed):
    """Returns how often each command, kind of event and result came up."""
    random = Random(f"{mode}:{seats}:{seed}")
    group = Group(mode, seats, str(seed), **_options(random, mode))
    start, log = group.game, []
    while None in group.outcomes:
        assert len(log) < _MOST_COMMANDS, "the game does not end"
        in_game = [player for player in group if player.outcome is None]
        assert any(player.turn for player in in_game), "everyone waits"
        player, before = random.choice(in_game), group.game
        if done := _act(random, group, player):
            log.append((player.index, done))
            _check_change(group, before, done)
    _check_events(group)
    _check_end(group)
    assert _replay(group.mode, start, log) == group.game
    kinds = [event.get("cause", event["type"]) for event in group.events]
    return Counter([*kinds, *group.outcomes, *(_name(done) for _, done in log)])


def _options(random, mode):
    options = {
        "deck": random.choice(list(DECKS)),
        "stake": random.choice(list(STAKES)),
        "startingMoney": random.choice([4, 50, 1000]),
        "targetMultiplier": random.choice([0.001, 0.02, 0.1, 1]),
    }
    if mode == "coop":
        return options | {"finalAnte": random.randint(1, 3)}
    options |= {"lives": random.randint(1, 3), "firstDuelAnte": random.randint(1, 3)}
    variant = random.choice(["attrition", "attrition", "showdown", "survival"])
    return options | {
        "variant": variant,
        "catchUpSeconds": 150,
        "hiddenScores": random.random() < 0.3,
        "differentSeeds": random.random() < 0.2,
        "failedBlindCostsLife": variant == "survival" or random.random() < 0.8,
    }


def _act(random, group, player):
    """Returns the move that was taken, or "late" for the catch-up clock."""
    mode, game, index, roll = group.mode, group.game, player.index, random.random()
    if roll < 0.03 and mode.catch_up_seconds(game, index, range(len(game.seats))):
        group.take(mode.miss_catch_up(game, index))
        assert player.outcome or player["duel"] or player["lives"] < game.seats[index].lives
        return "late"
    if roll > 0.998:
        move = moves.Resign()
    elif roll > 0.7 and player.turn:
        move = mode.timeout_move(game, index)
    else:
        return _try_anything(random, player)
    assert _name(move) in player.legal
    player.do(move)
    return move


def _try_anything(random, player):
    legal = player.legal
    if legal == ["resign"]:
        return None
    name, move = choose(random, player.view, legal)
    outcome = player.group.mode.apply(player.group.game, player.index, move)
    if isinstance(outcome, Rejected):
        # These name an item or cards, which may be the wrong ones.
        assert name not in legal or name in ("buy", "pick", "use", "sell", "selectCards")
        return None
    assert name in legal
    player.group.take(outcome)
    return move


def _check_change(group, before, done):
    mode, game, is_over = group.mode, group.game, None not in group.outcomes
    assert is_over or game.shared is before.shared or game.shared.hides_scores
    for player, old in zip(group, before.seats, strict=True):
        if player.seat is old:
            continue
        assert mode.settlement(old) is None
        check_plain(player.view)
        assert is_over or player.public.keys() <= _PUBLIC_FIELDS
        was = mode.public_view(before.shared, old)["phase"]
        if player["phase"] == was and _name(done) not in ("selectCards", "skipBlind", "late"):
            assert player.turn == mode.turn(old)
    if mode.is_team_game:
        check_plain(mode.shared_view(game))
        assert len({(seat.ante, seat.blind, seat.boss_key) for seat in game.seats}) == 1


def _check_events(group):
    check_plain(group.events)
    if not group.mode.is_team_game:
        own_events = [event for event in group.events if "playerId" in event]
        for event in group.mode.events_for(None, own_events):
            assert event.keys() <= _FIELDS_FOR_RIVALS


def _check_end(group):
    best, *rest = [group.outcomes[index] for index in group.mode.ranking(group.game)]
    if group.mode.is_team_game:
        assert set(rest) == {best}
    else:
        assert (best, rest[0]) in {("WIN", "LOSE"), ("DRAW", "DRAW")}
        assert all(player.outcome == "WIN" for player in group if player["lives"])
    check_plain(group.each("phase") + [player.view for player in group])


def _replay(mode, game, log):
    """Plays the log again, storing and loading the whole game at every tenth command."""
    decoder = msgspec.json.Decoder(type(game)[mode.shared_type, mode.seat_type])
    for count, (index, done) in enumerate(log):
        if count % 10 == 0:
            game = decoder.decode(msgspec.json.encode(game))
        game, _ = (
            mode.miss_catch_up(game, index) if done == "late" else mode.apply(game, index, done)
        )
    return game


def _name(done):
    return done if done == "late" else done.__struct_config__.tag


def play_games(count):
    met = Counter()
    for mode, seats in TABLES:
        for seed in range(count):
            try:
                met += play_game(mode, seats, seed)
            except Exception as error:
                error.add_note(f"Repeat it with play_game({mode!r}, {seats}, {seed}).")
                raise
    return met


if __name__ == "__main__":
    if not (len(sys.argv) == 2 and sys.argv[1].isdecimal()):
        sys.exit("Usage: python -m tests.engine.random_games GAMES")
    print("No fault. Met:", *(f"{n} {what}" for what, n in play_games(int(sys.argv[1])).items()))
