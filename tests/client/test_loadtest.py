"""A few seconds of load, for correctness only: no test here depends on how fast anything is."""

import json
import os
import signal
import time
from contextlib import AsyncExitStack

import psutil
import pytest
from typer.testing import CliRunner

from antehall_client.loadtest import Plan, run
from antehall_client.loadtest.context import LoadContext
from antehall_client.loadtest.pace import FixedRate, ThinkTime
from antehall_client.loadtest.plan import form_groups
from antehall_client.loadtest.player import SimulatedPlayer
from antehall_client.loadtest.report import Thresholds, build_report
from antehall_client.loadtest.spectators import CurrentRoom
from antehall_client.loadtest.stats import Histogram, Stats
from antehall_client.loadtest.tournament import SimulatedTournament
from antehall_server.cli.main import app
from tests.support.processes import antehall, free_port


def stored_moves(redis, prefix):
    logs = redis.client.scan_iter(f"{prefix}room:*:log")
    return sum(
        '"selectCards"' in "".join(e.values()) for k in logs for _, e in redis.client.xrange(k)
    )


def test_every_kind_of_player_through_two_nodes(start_server, redis_flags, shared_redis, tmp_path):
    first, second = (start_server(*redis_flags, "--no-rate-limits") for _ in range(2))
    flags = "--players 12 --seconds 4 --ramp-up 0 --think 0.01 --processes 2 --encoding msgpack"
    flags += " --json -"
    flags += " --drop-share 0.2 --watch-share 0.2 --slow-share 0.1 --max-lost 0 --max-errors 0"
    page = tmp_path / "report.html"
    result = antehall(
        "loadtest", "--url", first.url, "--url", second.url, *flags.split(), "--html", page
    )
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    assert (report["errors"], report["lost"], report["doubled"]) == (0, 0, 0)
    assert report["moves"] == stored_moves(shared_redis, redis_flags[-1])
    assert min(report[count] for count in ("games", "spectatorUpdates", "slowReaderFrames")) > 0
    for timing in (report["latencyMs"], report["lastUpdateMs"], report["resumeMs"]):
        assert 0 < timing["p50"] <= timing["p95"] <= timing["p99"] <= timing["max"]
    assert [moment["second"] for moment in report["timeline"]] == [1, 2, 3, 4]
    assert page.read_text().count("<svg") == 4
    assert "src=" not in page.read_text()


def test_rate_limits_are_named_and_a_threshold_sets_the_status(start_server):
    node = start_server("--rooms-per-minute", 2)
    flags = ["--players", "8", "--seconds", "1", "--timeout", "2", "--max-errors", "0"]
    result = antehall("loadtest", "--url", node.url, *flags)
    assert result.returncode == 1
    assert "RATE_LIMITED" in result.stdout
    assert "This measured the server's rate limits" in result.stdout
    assert "--max-errors is 0" in result.stderr


def pausing(find_process, seconds):
    def pause(second, stats):
        if second == 0:
            os.kill(pid := find_process(), signal.SIGSTOP)
            time.sleep(seconds)  # The fault itself, not a wait for anything.
            os.kill(pid, signal.SIGCONT)

    return pause


def test_a_starved_generator_marks_the_run_invalid(server):
    def generator():
        children = psutil.Process().children()
        running = (child for child in children if child.status() != psutil.STATUS_ZOMBIE)
        return next(child.pid for child in running if "spawn_main" in "".join(child.cmdline()))

    report = run(Plan(urls=[server.url], players=4, ramp_up=0, seconds=3), pausing(generator, 0.5))
    assert (report["valid"], report["generator"]["starved"]) == (False, True)
    assert "The generator was starved" in report["warnings"][0]


def test_a_fixed_rate_times_a_stalled_move_from_when_it_was_due():
    pace = FixedRate(period=2, phase=0.5)
    assert pace.next_due(now=100) == 101
    assert [pace.timed_from(pace.next_due(now=110), sent=110) for _ in range(3)] == [103, 105, 107]


def test_turns_still_overdue_at_the_end_are_timed_too():
    pace = FixedRate(period=2, phase=0)
    pace.next_due(now=100)
    assert pace.backlog(now=101) == []
    assert pace.backlog(now=107) == [(5, 1), (3, 1), (1, 1)]
    assert sum(turns for _, turns in pace.backlog(now=102 + 2 * 12_345)) == 12_345


def test_turns_that_fall_in_a_deliberate_drop_are_skipped():
    pace = FixedRate(period=2, phase=0)
    pace.next_due(now=100)
    pace.skip_turns(since=100.5, until=107)
    assert pace.next_due(now=107) == 108


def test_percentiles_hold_across_merged_histograms():
    low, high = Histogram(), Histogram()
    for ms in range(1, 1001):
        (low if ms <= 500 else high).record(ms / 1000)
    low.add(high)
    expected = {"p50": 500, "p95": 950, "p99": 990, "max": 1000, "count": 1000}
    assert low.summary() == pytest.approx(expected, rel=0.01)


def test_a_player_who_cannot_play_alone_watches():
    groups = form_groups(Plan(urls=["ws://localhost/ws"], players=5), 2, can_play_alone=False)
    assert [(group_plan.players, group_plan.watchers) for group_plan in groups] == [(2, 1), (2, 0)]


def test_only_the_thresholds_given_can_fail_a_run():
    second = Stats()
    second.counts.update(moves=10, lost=1, doubled=2)
    second.errors.update(INTERNAL=3)
    second.reply.record(0.004)
    plan = Plan(urls=["ws://localhost/ws"], ramp_up=0, seconds=1)
    report = build_report(plan, [[second, Stats()]], [])
    exact = {"max_p99_ms": 4, "max_errors": 3, "max_lost": 1, "max_doubled": 2}
    assert not [*Thresholds().failures(report)]
    assert not [*Thresholds(**exact, min_moves_per_second=10, require_valid=True).failures(report)]
    tighter = {name: limit - 1 for name, limit in exact.items()}
    assert len([*Thresholds(**tighter, min_moves_per_second=11).failures(report)]) == 5
    cut_short = build_report(plan, [[second]], [])
    assert len([*Thresholds(require_valid=True).failures(cut_short)]) == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "Missing option"),
        ("--url localhost", "not a WebSocket URL"),
        ("--url {dead}", "Cannot connect"),
        ("--url {live} --mode snap", "BAD_OPTION"),
        ("--url {live} --option seats=99", "BAD_OPTION"),
        ("--url {live} --option seats", "NAME=VALUE"),
        ("--url {live} --seconds 0", "--seconds must be above 0"),
        ("--url {live} --rate nan", "--rate must be above 0"),
        ("--url {live} --rate 5 --think 1", "not both"),
        ("--url {live} --watch-share 1", "nobody to play"),
        ("--url {live} --json no/such/report.json", "Cannot write"),
    ],
)
def test_bad_input_is_named(server, flags, cause):
    flags = flags.format(live=server.url, dead=f"ws://127.0.0.1:{free_port()}/ws")
    result = CliRunner().invoke(app, ["loadtest", *flags.split()])
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_tournament_is_ended_with_the_test(server):
    report = run(Plan(urls=[server.url], players=5, seconds=1, ramp_up=0, tournament="swiss"))
    assert (report["errors"], report["tournaments"], report["plan"]["tournament"]) == (
        0,
        0,
        "swiss",
    )


async def test_a_tournament_is_played_through_and_its_rounds_are_timed(server):
    context = LoadContext(Plan(urls=[server.url], seconds=600, tournament="knockout"))
    players = [SimulatedPlayer(context, 0, ThinkTime(0), drops=False) for _ in range(3)]
    async with AsyncExitStack() as stack:
        for player in players:
            await stack.enter_async_context(player.client)
        await SimulatedTournament(context, players, CurrentRoom()).run()
    stats = context.stats
    assert (stats.counts["tournaments"], stats.counts["games"], stats.counts["lost"]) == (1, 2, 0)
    assert (stats.errors, stats.next_round.summary()["count"]) == ({}, 1)
