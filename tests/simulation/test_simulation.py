import inspect
import os
import subprocess
import sys
import textwrap

import pytest

from antehall_server.rooms import decide
from antehall_server.store.sqlite.rooms import SqliteRooms
from tests.simulation.world import simulate

SEEDS = range(240)
AT_A_TIME = 20
BATCHES = [
    pytest.param(first, marks=pytest.mark.slow if first >= 40 else ())
    for first in SEEDS[::AT_A_TIME]
]


@pytest.mark.parametrize("first", BATCHES)
def test_one_history_no_lost_or_doubled_command_and_views_converge(first):
    acknowledged = sum(simulate(seed)[0] for seed in range(first, first + AT_A_TIME))
    assert acknowledged > 20 * AT_A_TIME


def test_a_seed_gives_the_same_run_in_another_process():
    script = "from tests.simulation.world import simulate; print(simulate(1), simulate(5))"
    there = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert there == f"{simulate(1)} {simulate(5)}\n"


@pytest.mark.parametrize(
    ("owner", "function", "check"),
    [
        pytest.param(SqliteRooms, "apply", "epoch != commit.epoch", id="the epoch check"),
        pytest.param(decide, "_act", "request.seq is not None", id="the seq check"),
        pytest.param(decide, "_act", "request.number <= seat.last_request", id="the retry check"),
    ],
)
def test_the_simulation_catches_the_removal_of(monkeypatch, owner, function, check):
    original = getattr(owner, function)
    source = textwrap.dedent(inspect.getsource(original))
    assert source.count(check) == 1
    broken = {}
    exec(source.replace(check, "False"), original.__globals__, broken)
    monkeypatch.setattr(owner, function, broken[function])
    with pytest.raises(AssertionError, match=r"Seed \d+: .*(lost|doubled|never stored)"):  # noqa: PT012
        for seed in SEEDS:
            simulate(seed)
