"""What an operator does with the records: checking, moving and detaching them."""

import json

from tests.server.records.test_recording import finish, recorded
from tests.support.metrics import MetricsPort
from tests.support.processes import antehall


def database_check(*flags):
    findings = json.loads(antehall("doctor", "--json", *flags).stdout)["findings"]
    return next(finding["level"] for finding in findings if finding["check"] == "database")


async def test_records_move_from_sqlite_to_postgres_and_back_and_can_be_detached(
    tmp_path, start_server, redis_flags, shared_postgres, players
):
    file, postgres, metrics = tmp_path / "old.db", shared_postgres.new_database(), MetricsPort()
    node = start_server(*redis_flags, "--database-url", f"sqlite:///{file}", *metrics.flags)
    game = await recorded(node, await finish(*await players.game(node, node)))
    replay = node.get_json(f"/api/games/{game['gameId']}/replay")
    samples = {s.name: s.value for family in metrics.families() for s in family.samples}
    assert (samples["antehall_games_recorded_total"], samples["antehall_database_up"]) == (1, 1)
    assert "Stop every node" in antehall("detach-records", "--yes", *redis_flags).stderr
    node.terminate()

    assert database_check(*redis_flags) == "unchecked"
    assert database_check(*redis_flags, "--database-url", postgres) == "danger"
    assert "with 1 games" in antehall("copy-records", file, postgres).stdout
    assert database_check(*redis_flags, "--database-url", postgres) == "ok"
    assert "is not empty" in antehall("copy-records", file, postgres).stderr
    assert "no file" in antehall("copy-records", tmp_path / "typo.db", postgres).stderr
    assert antehall("copy-records", postgres, tmp_path / "back.db").returncode == 0
    assert (tmp_path / "back.db").stat().st_mode & 0o077 == 0

    node = start_server(*redis_flags, "--database-url", f"sqlite:///{tmp_path}/back.db")
    assert await recorded(node, game["gameId"]) == game
    assert node.get_json(f"/api/games/{game['gameId']}/replay") == replay
    node.terminate()
    left = (*redis_flags, "--database-url", f"sqlite:///{file}")
    assert "records have moved" in antehall("serve", "--port", 0, *left).stderr
    assert database_check(*left) == "danger"
    assert antehall("detach-records", "--yes", *redis_flags).returncode == 0
    assert "Records: none" in start_server(*redis_flags).output
