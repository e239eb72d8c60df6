"""`antehall arena`."""

import os
import shlex
import sys
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout
from typing import Annotated, Any

from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from antehall_server.arena.bots import load_bot
from antehall_server.arena.games import Plan, play_all
from antehall_server.arena.report import Estimate, make_report
from antehall_server.cli.errors import fail
from antehall_server.cli.flags import parse_room_option
from antehall_server.cli.output import print_json, printable

_FAILURES_SHOWN = 5


def arena(
    bots: Annotated[list[str], Argument(help="easy, hard, or module:function.")],
    games: Annotated[int, Option(min=1, max=100_000, help="Games for each bot.")] = 100,
    seed: Annotated[int, Option(help="The first game's seed. The others count up.")] = 0,
    mode: Annotated[str, Option(help="The game they play.")] = "run",
    option: Annotated[list[str] | None, Option(help="As deck=blue_deck. Repeatable.")] = None,
    others: Annotated[str, Option(help="The bot in the other seats, if any.")] = "easy",
    processes: Annotated[
        int | None, Option(min=1, max=256, help="By default, one per core.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play bots on the same seeds, and compare their win rates and the antes that they reach."""
    options = dict(map(parse_room_option, option or ()))
    if not options.keys().isdisjoint(("seed", "mode")):
        fail("Give the seed with --seed and the mode with --mode, not as options.")
    plan = Plan(bots, range(seed, seed + games), mode, options, others)
    count = games * len(bots)
    try:
        plan.new_game(seed)
        with redirect_stdout(sys.stderr):
            for name in (*bots, others):
                load_bot(name)
        playing = play_all(plan, min(count, processes or os.cpu_count() or 1))
        # Without its own thread, since the workers may be forked while it is shown.
        bar = track(playing, "Playing", count, auto_refresh=False, console=Console(stderr=True))
        report = make_report(plan, list(bar))
    except ValueError as error:
        fail(str(error))
    except BrokenExecutor:
        fail("A process that was playing died. Did a bot end it, or run out of memory?")
    if as_json:
        print_json(report)
        return
    _print_table(report)
    flags = ["--mode", mode, "--others", others] * (mode != "run")
    flags += [word for text in option or () for word in ("--option", text)]
    for bot in report["bots"]:
        _print_failures(bot, flags)


def _print_table(report: dict[str, Any]) -> None:
    table = Table("Bot", "Win rate", "Mean ante", box=None, pad_edge=False)
    for row in (*report["bots"], *report["differences"]):
        name, sign = row["bot"], ""
        if "against" in row:
            name, sign = f"{name} minus {row['against']}", "+"
        win_rate, ante = _show(row["winRate"], f"{sign}.1%"), _show(row["meanAnte"], f"{sign}.2f")
        table.add_row(Text(printable(name)), win_rate, ante)
    print(f"{report['games']:,} games each, with 95% confidence intervals.")
    Console(width=200).print(table)


def _show(estimate: Estimate, style: str) -> str:
    value = f"{estimate['value']:{style}}"
    if estimate["low"] is None:
        return value
    return f"{value} ({estimate['low']:{style}} to {estimate['high']:{style}})"


def _print_failures(bot: dict[str, Any], flags: list[str]) -> None:
    if not (failures := bot["failures"]):
        return
    print(printable(f"{bot['bot']} failed in {len(failures):,} of its games, and lost those:"))
    for failure in failures[:_FAILURES_SHOWN]:
        print(printable(f"  Seed {failure['seed']}: {failure['error']}"))
    again = ["antehall", "arena", bot["bot"], "--games", "1", "--seed", str(failures[0]["seed"])]
    print(printable(f"To play the first again: {shlex.join(again + flags)}"))
