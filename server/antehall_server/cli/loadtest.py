"""`antehall loadtest`."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from antehall_server.cli.errors import CHECK_FAILED, fail
from antehall_server.cli.files import STANDARD_STREAM
from antehall_server.cli.flags import parse_room_option


def _load(help: str, *names: str) -> Any:
    return Option(*names, help=help, rich_help_panel="Load")


def _output(help: str, name: str) -> Any:
    return Option(name, help=help, metavar="FILE", rich_help_panel="Report")


def _threshold(help: str) -> Any:
    return Option(help=help, min=0, rich_help_panel="Thresholds, which set the exit status")


def loadtest(
    url: Annotated[list[str], _load("The socket or the front page. Repeat it for several nodes.")],
    players: Annotated[int, _load("Simulated players, spectators included.")] = 40,
    mode: Annotated[str, _load("The game they play.")] = "classic",
    option: Annotated[list[str] | None, _load("A room option, as seats=2. Repeatable.")] = None,
    tournament: Annotated[
        Literal["swiss", "knockout"] | None, _load("Play tournaments of up to 256 players each.")
    ] = None,
    seconds: Annotated[int, _load("How long to measure, after the ramp-up.")] = 30,
    ramp_up: Annotated[
        int | None, _load("Seconds to arrive. By default 1 per 200 players.")
    ] = None,
    think: Annotated[float | None, _load("Mean seconds before each move. By default 0.5.")] = None,
    rate: Annotated[float | None, _load("Moves a second in all, instead of --think.")] = None,
    encoding: Annotated[Literal["json", "msgpack"], _load("Of every frame.")] = "json",
    processes: Annotated[int, _load("Generator processes.")] = 1,
    drop_share: Annotated[float, _load("Share of players who drop and resume, 0 to 1.")] = 0,
    watch_share: Annotated[float, _load("Share of players who only watch.")] = 0,
    slow_share: Annotated[float, _load("Share who watch, and read one frame a second.")] = 0,
    timeout: Annotated[float, _load("Seconds before a command is given up.")] = 15,
    ping_seconds: Annotated[float, _load("Between pings, and to wait for a pong.")] = 10,
    max_lag_ms: Annotated[float, _load("The generator's p99 lag that makes a run invalid.")] = 50,
    json_file: Annotated[Path | None, _output("As JSON; - for standard output.", "--json")] = None,
    html_file: Annotated[Path | None, _output("As one page with plots.", "--html")] = None,
    max_p99_ms: Annotated[float | None, _threshold("From move to reply.")] = None,
    min_moves_per_second: Annotated[float | None, _threshold("After the ramp-up.")] = None,
    max_errors: Annotated[int | None, _threshold("Of any code.")] = None,
    max_lost: Annotated[int | None, _threshold("Moves acknowledged and then missing.")] = None,
    max_doubled: Annotated[int | None, _threshold("Moves that took effect twice.")] = None,
    require_valid: Annotated[
        bool, Option("--require-valid", help="Fail an invalid run.", rich_help_panel="Report")
    ] = False,
) -> None:
    """Play whole games against a server with simulated players, and report how it did."""
    # Here, so that the other commands start without loading them.
    from antehall_client import AntehallError
    from antehall_client.loadtest import Plan, run
    from antehall_client.loadtest.html_report import render_html
    from antehall_client.loadtest.report import Thresholds
    from antehall_client.loadtest.terminal import live_progress, print_report

    thresholds = Thresholds(
        max_p99_ms=max_p99_ms,
        min_moves_per_second=min_moves_per_second,
        max_errors=max_errors,
        max_lost=max_lost,
        max_doubled=max_doubled,
        require_valid=require_valid,
    )
    _check_writable(json_file)
    _check_writable(html_file)
    try:
        plan = Plan(
            urls=url,
            players=players,
            mode=mode,
            options=dict(map(parse_room_option, option or ())),
            tournament=tournament,
            seconds=seconds,
            ramp_up=ramp_up,
            think=think,
            rate=rate,
            encoding=encoding,
            processes=processes,
            drop_share=drop_share,
            watch_share=watch_share,
            slow_share=slow_share,
            timeout=timeout,
            ping_seconds=ping_seconds,
            max_lag_ms=max_lag_ms,
        )
        with live_progress(plan) as show:
            report = run(plan, show)
    except (ValueError, AntehallError) as error:
        fail(str(error))
    report["failures"] = list(thresholds.failures(report))
    print_report(report, stderr=STANDARD_STREAM in (json_file, html_file))
    _write(json_file, json.dumps(report, indent=2))
    _write(html_file, render_html(report))
    if report["failures"]:
        fail(" ".join(report["failures"]), CHECK_FAILED)


def _check_writable(path: Path | None) -> None:
    """Before the test, so that its result is not lost to a typing error."""
    if path is None or path == STANDARD_STREAM:
        return
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        fail(f"Cannot write {path}. Name a file in a directory that exists and is writable.")


def _write(path: Path | None, text: str) -> None:
    if path == STANDARD_STREAM:
        sys.stdout.write(text + "\n")
    elif path:
        path.write_text(text + "\n", encoding="utf-8")
