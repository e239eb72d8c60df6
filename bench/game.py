"""Measures what `Game` costs on top of the rules.

python -m bench.game [--games 3] [--repeats 7]
"""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from statistics import median
from time import thread_time
from typing import Any, NamedTuple

import msgspec

from antehall_engine import Game
from antehall_engine.chance import game_key
from antehall_engine.moves import Move
from antehall_engine.options import ParsedOptions, parse_options
from antehall_engine.rejection import Rejected
from antehall_server.arena.bots import load_bot


class Recording(NamedTuple):
    mode: str
    seed: str
    players: int
    moves: list[tuple[int, dict[str, Any]]]  # Each with its seat.


def record(mode: str, seed: str) -> Recording:
    game, bot, moves = Game(mode, seed=seed), load_bot("hard"), []
    while not game.over:
        seat = game.to_move[0]
        moves.append((seat, bot(game, seat)))
        game.step(moves[-1][1], seat)
    return Recording(mode, seed, game.players, moves)


def bare_apply(recording: Recording) -> float:
    parsed = parse_options(recording.mode, {})
    assert isinstance(parsed, ParsedOptions)
    players = [f"p{seat}" for seat in range(recording.players)]
    state = parsed.mode.start(parsed.options, players, game_key(recording.seed))
    moves = [(seat, msgspec.convert(command, Move)) for seat, command in recording.moves]
    apply, start = parsed.mode.apply, thread_time()
    for seat, move in moves:
        outcome = apply(state, seat, move)
        assert not isinstance(outcome, Rejected)
        state = outcome[0]
    return thread_time() - start


def whole_step(recording: Recording) -> float:
    game, start = Game(recording.mode, seed=recording.seed), thread_time()
    for seat, command in recording.moves:
        game.view(seat)
        actions = game.actions(seat)
        actions[len(actions) // 2]
        game.step(command, seat)
    return thread_time() - start


def halfway(recording: Recording) -> Game:
    game = Game(recording.mode, seed=recording.seed)
    for seat, command in recording.moves[: len(recording.moves) // 2]:
        game.step(command, seat)
    return game


def each_call(calls: Sequence[Callable[[], object]], times: int) -> float:
    start = thread_time()
    for call in calls:
        for _ in range(times):
            call()
    return (thread_time() - start) / times / len(calls)


def measure(mode: str, games: int, repeats: int) -> str:
    recordings = [record(mode, str(seed)) for seed in range(games)]
    moves, positions = sum(len(each.moves) for each in recordings), list(map(halfway, recordings))
    rounds = [
        (
            sum(map(bare_apply, recordings)) / moves,
            sum(map(whole_step, recordings)) / moves,
            each_call([game.copy for game in positions], 1000),
            each_call([game.resample for game in positions], 3),
        )
        for _ in range(repeats)
    ]
    bare, whole, copy, resample = (median(column) * 1e6 for column in zip(*rounds, strict=True))
    figures = f"{bare:.0f} µs | {whole:.0f} µs | {whole / bare:.2f} | {copy:.2f} µs"
    return f"| `{mode}` | {moves:,} | {figures} | {resample:,.0f} µs |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--repeats", type=int, default=7)
    flags = parser.parse_args()
    print("| Mode | Moves | Bare `apply` | Whole step | Ratio | `copy()` | `resample()` |")
    print("|---" * 7 + "|")
    for mode in ("run", "versus", "coop", "classic"):
        print(measure(mode, flags.games, flags.repeats), flush=True)


if __name__ == "__main__":
    main()
