"""Plays the games, on as many processes as there are cores."""

import random
import signal
import sys
import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import redirect_stdout
from typing import Any

from msgspec import Struct

from antehall_engine import Game, IllegalMove
from antehall_engine.rejection import quote
from antehall_server.arena.bots import load_bot

# Rearranging is always legal, so a bot could go on for ever.
MOST_MOVES = 20_000


class Plan(Struct, frozen=True):
    bots: Sequence[str]
    seeds: range
    mode: str
    options: dict[str, Any]
    others: str  # The bot in every seat but the first.

    def new_game(self, seed: int) -> Game:
        return Game(self.mode, seed=seed, **self.options)


class Outcome(Struct, frozen=True):
    bot: int  # Its place in the plan.
    seed: int
    won: bool
    ante: int
    error: str | None = None


def play_all(plan: Plan, processes: int) -> Iterator[Outcome]:
    """In the order in which they end."""
    pool = ProcessPoolExecutor(processes, initializer=_leave_interrupts_to_the_parent)
    try:
        games = [
            pool.submit(play, plan, bot, seed)
            for seed in plan.seeds
            for bot in range(len(plan.bots))
        ]
        for game in as_completed(games):
            yield game.result()
        pool.shutdown()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def play(plan: Plan, bot: int, seed: int) -> Outcome:
    game, error = plan.new_game(seed), None
    random.seed(seed)  # So that a bot that draws on `random` plays a seed the same way again.
    with redirect_stdout(sys.stderr):  # What a bot prints must not end up in the report.
        for _ in range(MOST_MOVES):
            if game.over:
                break
            seat = game.to_move[0]
            if fault := _take_turn(game, seat, plan.others if seat else plan.bots[bot]):
                if seat == 0:
                    error = fault
                    break
                raise ValueError(f"{plan.others}, in another seat, failed on seed {seed}. {fault}")
        else:
            error = f"The game had not ended after {MOST_MOVES:,} moves."
    player = game.view()["players"]["p0"]
    won = not error and player["settlement"]["result"] == "WIN"
    return Outcome(bot, seed, won, player.get("ante", 1), error)


def _take_turn(game: Game, seat: int, bot: str) -> str | None:
    """What went wrong, if anything."""
    try:
        command = load_bot(bot)(game, seat)
    except (Exception, SystemExit) as error:
        return f"It raised {_describe(error)}"
    try:
        game.step(command, seat)
    except IllegalMove as refusal:
        return f"Its move {quote(command)} was illegal. {refusal}"
    except Exception as error:  # In a mod's hook.
        return f"Its move {quote(command)} raised {_describe(error)}"
    return None


def _describe(error: BaseException) -> str:
    """With the last place outside Python's own library."""
    frames = traceback.extract_tb(error.__traceback__)
    *_, where = (frame for frame in frames if not _is_pythons_own(frame.filename))
    return f"{type(error).__name__}: {error} ({where.filename}:{where.lineno})"


def _is_pythons_own(file: str) -> bool:
    return file.startswith(sysconfig.get_path("stdlib")) and "-packages" not in file


def _leave_interrupts_to_the_parent() -> None:
    """On Ctrl-C a worker ends at once, with no traceback."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
