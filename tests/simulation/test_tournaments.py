from itertools import count, islice

import pytest

from antehall_server.competition.tournaments import table_rooms
from antehall_server.competition.tournaments.driver import Driver
from tests.simulation.tournaments import simulate

SEEDS = range(12)


def test_a_tournament_finishes_with_each_table_made_and_counted_once():
    assert sum(simulate(seed)[0] for seed in SEEDS) >= 4 * len(SEEDS)


def test_the_simulation_catches_room_codes_that_differ_between_attempts(monkeypatch):
    codes_for, attempts = table_rooms.codes_for, count()
    monkeypatch.setattr(
        table_rooms, "codes_for", lambda *table: islice(codes_for(*table), next(attempts), None)
    )
    with pytest.raises(AssertionError, match="made twice"):  # noqa: PT012
        for seed in range(100):
            simulate(seed)


def test_the_simulation_catches_a_driver_that_forgets_tournaments_with_no_room(monkeypatch):
    async def sweep(self):
        pass

    monkeypatch.setattr(Driver, "sweep", sweep)
    with pytest.raises(AssertionError, match="never finished"):  # noqa: PT012
        for seed in range(100):
            simulate(seed)
