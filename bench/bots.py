"""Measures how well the bots play, and what their thinking costs.

python -m bench.bots [--seeds 500] [--first 0] [--level hard]
"""

import gc
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from time import thread_time

import msgspec

from antehall_engine.bots import LEVELS, think
from antehall_engine.bots.position import View
from antehall_engine.chance import game_key
from antehall_engine.modes.base import AnyMode, AnyState, Result
from antehall_engine.moves import Move
from antehall_engine.rejection import Rejected
from antehall_engine.rulesets import load_ruleset, ruleset_name
from antehall_server.garbage_collector import configure_collector

PLAYER = "bot"
SEATS = 8  # Each has a taste of its own, so the seeds take them in turn.


class Stopwatch:
    """Times thinking in CPU seconds of this thread, which other processes do not add to.

    The garbage collector may pause any code for as long as the whole heap takes, so the longest
    stretch is given both with and without its pauses.
    """

    def __init__(self) -> None:
        self.moves = self.stretches = self.over_1_ms = 0
        self.total = self.longest = self.longest_with_collector = 0.0
        self._collecting = 0.0

    def think(self, view: View, level: str) -> Move | None:
        self.moves += 1
        thinking = think(view, level)
        while True:
            self._collecting, start = 0, thread_time()
            try:
                next(thinking)
            except StopIteration as done:
                move: Move | None = done.value
                return move
            finally:
                self._note(thread_time() - start)

    def on_collection(self, phase: str, _: object) -> None:
        self._collecting += thread_time() if phase == "stop" else -thread_time()

    def _note(self, stretch: float) -> None:
        own = stretch - self._collecting
        self.total += stretch
        self.stretches += 1
        self.over_1_ms += own > 0.001
        self.longest = max(self.longest, own)
        self.longest_with_collector = max(self.longest_with_collector, stretch)

    def __str__(self) -> str:
        return (
            f"{self.total / self.moves * 1e3:.2f} ms a move; longest stretch "
            f"{self.longest * 1e3:.2f} ms, or {self.longest_with_collector * 1e3:.2f} ms with the "
            f"collector's pauses; {self.over_1_ms} of {self.stretches} over 1 ms"
        )


def play(
    mode: AnyMode, options: msgspec.Struct, seed: int, level: str, watch: Stopwatch
) -> AnyState:
    game = mode.start(options, [PLAYER], game_key(str(seed)))
    room = {"mode": mode.name, "options": msgspec.to_builtins(options)}
    while mode.settlement(seat := game.seats[0]) is None:
        you = {"playerId": PLAYER, "legal": mode.legal(game.shared, seat)}
        view = room | {
            "players": {PLAYER: {**mode.public_view(game.shared, seat), "seat": seed % SEATS}},
            "you": {**you, **mode.private_view(game.shared, seat)},
        }
        move = watch.think(view, level)
        outcome = move and mode.apply(game, 0, move)
        if not outcome or isinstance(outcome, Rejected):
            raise SystemExit(f"Seed {seed} of {mode.name}: {level} chose {move}. {outcome}")
        game = outcome[0]
    return game


def measure(name: str, level: str, seeds: Sequence[int], **options: object) -> None:
    mode, watch = load_ruleset(ruleset_name()).modes[name], Stopwatch()
    wins, last_antes = 0, Counter[int]()
    gc.callbacks.append(watch.on_collection)
    for seed in seeds:
        seat = play(mode, mode.options_type(**options), seed, level, watch).seats[0]
        settlement = mode.settlement(seat)
        wins += settlement is not None and settlement.result is Result.WIN
        if name == "run":
            last_antes[seat.ante] += 1
    gc.callbacks.remove(watch.on_collection)
    print(f"{level}, {name} {options or ''}".rstrip())
    print(f"  won {share(wins, seeds)}")
    if last_antes:
        beyond = sum(runs for ante, runs in last_antes.items() if ante > 4)
        print(f"  beat ante 4 in {share(beyond, seeds)}")
        print(f"  last ante: {dict(sorted(last_antes.items()))}")
    print(f"  {watch}", flush=True)


def share(count: int, seeds: Sequence[int]) -> str:
    return f"{count} of {len(seeds)} ({count / len(seeds):.1%})"


def main() -> None:
    parser = ArgumentParser(description="Measures how well the bots play.")
    parser.add_argument("--seeds", type=int, default=500, help="how many games of each kind")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--level", choices=LEVELS, help="only this level")
    flags = parser.parse_args()
    if flags.seeds < 1:
        parser.error("--seeds must be at least 1")
    configure_collector()
    seeds = range(flags.first, flags.first + flags.seeds)
    for level in [flags.level] if flags.level else LEVELS:
        measure("classic", level, seeds)
        measure("run", level, seeds)
        # The largest hand, in a round that goes on to the last card.
        measure("classic", level, seeds[:20], hand_size=16, plays=20, target_score=10**9)
        # Full rows, many vouchers and large hands.
        measure("run", level, seeds[:10], deck="painted_deck", starting_money=1000)


if __name__ == "__main__":
    main()
