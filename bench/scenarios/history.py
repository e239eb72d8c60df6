import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from typing import Annotated

from typer import Option

from antehall_server.records.engines import file_url, make_engine
from antehall_server.records.migrations import migrate
from bench import output
from bench.flags import Repeats
from bench.processes import CACHE, BenchError, ProcessGroup, ServerProcess
from bench.testbed import Figures

_FEW = 10_000
_GAMES_PER_ACCOUNT = 50
_REQUESTS = 200

# Rated games of two, between accounts that each have the same number of them. Ids are scattered,
# as real ones are. Replays are left out, since neither page reads their table.
_FILL = """
CREATE TEMP TABLE n AS
    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT {games})
    SELECT i, printf('%024d', i * 2654435761 % 4294967296) AS id, 1.7e12 + i * 1000 AS at FROM n;
INSERT INTO games (id, room, mode, options, finished_at, rated)
    SELECT id, 'K7QX2M', 'versus', '{{"seats":2,"public":false,"lives":4}}', at, 1 FROM n;
CREATE TEMP VIEW seats AS SELECT *, 'p_' || ((2 * i + place) % {accounts}) AS player
    FROM n, (SELECT 0 AS place UNION SELECT 1);
INSERT INTO game_players (game_id, place, player_id, name, seat, bot, result, final_score,
        best_hand, ante, jokers, finished_at, listed)
    SELECT id, place, player, player, place, 0, iif(place, 'LOSE', 'WIN'), 900, 400, 4,
        '["joker","banner"]', at, 1 FROM seats;
CREATE TEMP VIEW people AS SELECT i, 'p_' || i AS player FROM n WHERE i < {accounts};
INSERT INTO accounts (player_id, username, username_key, password_hash, recovery_hash, created_at)
    SELECT player, player, player, '', '', 0 FROM people;
INSERT INTO ratings (player_id, mode, rating, deviation, games, provisional)
    SELECT player, 'versus', 1000 + i * 7919 % 100000 / 100.0, 60, {each}, 0 FROM people;
INSERT INTO rating_changes (player_id, mode, number, game_id, opponent, finished_at, before, after)
    SELECT player, 'versus', i, id, '', at, 1500, 1510 FROM seats;
"""


def history(
    repeats: Repeats = 5,
    games: Annotated[int, Option(min=_FEW + 1, help="Games in the large database.")] = 1_000_000,
) -> None:
    """A history page and the leaderboard over HTTP, on a small and a large SQLite database."""
    results: dict[str, list[Figures]] = defaultdict(list)
    with ProcessGroup() as processes:
        servers = {
            size: processes.antehall(
                processes.redis(), more_flags=["--database-url", f"sqlite:///{filled(size)}"]
            )
            for size in (_FEW, games)
        }
        for repeat in range(repeats):
            for size, server in servers.items():
                results[f"{size:,} games"].append(_measure(server, size, Random(repeat)))
    columns = {"history_ms": "A history page, ms", "leaderboard_ms": "The leaderboard, ms"}
    output.print_figures("The median request, one at a time", results, columns)
    few, many = results.values()
    output.print_targets(
        output.Target(
            f"{name.removesuffix(', ms')}, large / small", output.ratio(many, few, key), 2
        )
        for key, name in columns.items()
    )


def filled(games: int) -> Path:
    """Made once, and kept."""
    path = CACHE / f"records-{games}.sqlite3"
    if not path.exists():
        output.progress(f"Storing {games:,} games in {path}")
        CACHE.mkdir(exist_ok=True)
        (partial := path.with_suffix(".partial")).unlink(missing_ok=True)
        engine = make_engine(file_url(partial))
        with engine.begin() as connection:
            migrate(connection)
        engine.dispose()
        with closing(sqlite3.connect(partial)) as database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000")
            sizes = {"games": games, "accounts": _accounts(games), "each": _GAMES_PER_ACCOUNT}
            database.executescript(_FILL.format_map(sizes))
        partial.rename(path)
    return path


def _accounts(games: int) -> int:
    return 2 * games // _GAMES_PER_ACCOUNT


def _measure(server: ServerProcess, games: int, random: Random) -> Figures:
    def some_history() -> str:
        return f"/api/players/p_{random.randrange(_accounts(games))}/games"

    return {
        "history_ms": _median_ms(server, some_history, "games"),
        "leaderboard_ms": _median_ms(server, lambda: "/api/leaderboards/versus", "players"),
    }


def _median_ms(server: ServerProcess, route: Callable[[], str], listed: str) -> float:
    times = []
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for _ in range(_REQUESTS):
            started = time.perf_counter()
            connection.request("GET", route())
            body = connection.getresponse().read()
            times.append(time.perf_counter() - started)
            if len(json.loads(body).get(listed, ())) < 20:
                raise BenchError(f"A page was not full: {body[:200]!r}")
    return 1000 * median(times)
