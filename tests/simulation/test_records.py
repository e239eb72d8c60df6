import pytest

from antehall_server.records import recorder, recording
from tests.simulation.records import simulate

SEEDS = range(8)


def test_every_finished_game_is_recorded_once_and_its_room_reads_as_before():
    assert sum(simulate(seed)[0] for seed in SEEDS) > len(SEEDS)


def test_the_simulation_catches_steps_that_run_for_a_game_that_was_recorded_before(monkeypatch):
    def record_games(connection, games):
        if not (new := recording.record_games(connection, games)):
            for step in recording.STEPS:
                step(connection, games)
        return new

    monkeypatch.setattr(recorder, "record_games", record_games)
    with pytest.raises(AssertionError, match="doubled"):  # noqa: PT012
        for seed in range(200):  # Which seeds show it depends on every timing in the server.
            simulate(seed)
