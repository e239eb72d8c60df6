"""Games to test on: positions from recorded games, and hard ones that are arranged."""

from functools import cache
from itertools import islice

import msgspec
from msgspec.structs import replace

from antehall_engine import Game
from antehall_engine.game.replay import Replay, steps
from antehall_engine.testing import Solo
from tests.replays import games

RECORDED = ["classic-cut-short", "run-01", "versus-of-four", "coop-with-stand-ins", "coop-lost"]


@cache
def recorded(name, version=2):
    """The game after each of its first moves."""
    replay = msgspec.convert(games.load(version, name), Replay)
    return [Game._of(step.change.room) for step in islice(steps(replay), 300)]


def arranged(*arguments, deck_size=52, **fields):
    """A run that is set up as a `Solo` is, with a target out of reach, before its blind."""
    solo = Solo(*arguments, target_multiplier=100, **fields)
    solo.add_to_deck("AS " * (deck_size - 52))
    return with_state(Game("run", deck="yellow_deck", target_multiplier=100), solo.game)


def with_state(game, state):
    return Game._of(replace(game._room, state=state))


def with_seat(game, index, **fields):
    state = game._room.state
    return with_state(game, state.with_seat(index, replace(state.seats[index], **fields)))


def wander(game, random, moves):
    """Yields a copy after each random move. Every type of move is as likely as another."""
    for _ in range(moves):
        if game.over:
            return
        seat = random.choice(game.to_move)
        actions = game.actions(seat)
        kind = random.choice(sorted({command["type"] for command, _ in actions.families}))
        game.step(random.choice([a for a in actions if a["type"] == kind]), seat)
        yield game.copy()
