"""The daily run: each day's seed, who has started it, and the results. Dates are YYYY-MM-DD."""

import datetime
from collections.abc import Sequence
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    Row,
    Select,
    Table,
    Text,
    func,
    select,
    tuple_,
)

from antehall_engine.views import BlindName
from antehall_server.protocol.daily import DailyStanding
from antehall_server.records.accounts import accounts
from antehall_server.records.finished_game import FinishedGame
from antehall_server.records.game_tables import game_key, game_players
from antehall_server.records.games import plain_number
from antehall_server.records.sql import metadata, upsert
from antehall_server.rooms.daily import Attempt, end_of
from antehall_server.rooms.options import Daily

_BLINDS: tuple[BlindName, ...] = get_args(BlindName)

daily_runs = Table(
    "daily_runs",
    metadata,
    Column("date", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("deck", Text, nullable=False),
    Column("stake", Text, nullable=False),
    Column("rules_version", Integer, nullable=False),
)

# Each player's first attempt, from its start until the day is over.
daily_attempts = Table(
    "daily_attempts",
    metadata,
    Column("date", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("game_id", Text, nullable=False),
    Column("room", Text, nullable=False),
)

# A name is read from the game, so deleting a player leaves none here.
daily_results = Table(
    "daily_results",
    metadata,
    game_key(),
    Column("date", Text, nullable=False),
    Column("player_id", Text, nullable=False),
    Column("progress", Integer, nullable=False),  # The blinds behind them, beaten or skipped.
    Column("score", Double, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Index("daily_standings", "date", "progress", "score"),
    Index("daily_results_by_player", "player_id", "date", unique=True),
)


class DailyRun(Struct, frozen=True, rename="camel"):
    date: str
    seed: str
    deck: str
    stake: str
    rules_version: int  # So that a deploy changes nothing in the middle of a day.


class Standings(Struct, frozen=True):
    best: Sequence[DailyStanding] = ()
    players: int = 0
    own: DailyStanding | None = None
    own_room: str | None = None


def find_run(connection: Connection, date: str) -> DailyRun | None:
    row = connection.execute(select(daily_runs).filter_by(date=date)).first()
    return DailyRun(*row) if row else None


def keep_first_run(connection: Connection, run: DailyRun, yesterday: str) -> DailyRun:
    """The day's run, which is this one unless it has one already. Also drops old attempts."""
    connection.execute(upsert(connection, daily_runs).on_conflict_do_nothing(), asdict(run))
    connection.execute(daily_attempts.delete().where(daily_attempts.c.date < yesterday))
    return find_run(connection, run.date) or run


def claim_attempt(connection: Connection, attempt: Attempt) -> bool:
    """Of two at once, the second waits for the first, and then finds its row."""
    insert = upsert(connection, daily_attempts).on_conflict_do_nothing()
    connection.execute(insert, asdict(attempt))
    first = select(daily_attempts.c.game_id).filter_by(
        date=attempt.date, player_id=attempt.player_id
    )
    return bool(connection.scalar(first) == attempt.game_id)


def rank_attempts(connection: Connection, games: Sequence[FinishedGame]) -> None:
    rows = [row for game in games if (row := _result_row(game))]
    if rows:
        connection.execute(upsert(connection, daily_results).on_conflict_do_nothing(), rows)


def _result_row(game: FinishedGame) -> dict[str, Any] | None:
    room, player = game.room, game.players[0]
    origin = room.meta.origin
    if not (isinstance(origin, Daily) and origin.counts):
        return None
    if game.finished_at >= end_of(datetime.date.fromisoformat(origin.date)):
        return None  # It ended before its room noticed midnight.
    shown = room.mode.public_view(room.game.shared, room.game.seats[0])
    behind = (shown["ante"] - 1) * len(_BLINDS) + _BLINDS.index(shown["blind"])
    return {
        "game_id": game.id,
        "date": origin.date,
        "player_id": player.player_id,
        "progress": behind + (player.result == "WIN"),
        "score": player.final_score,
        "finished_at": game.finished_at,
    }


def standings(
    connection: Connection, date: str, asker: str | None, limit: int, *, accounts_only: bool
) -> Standings:
    """With `accounts_only`, guests take no place, and a guest sees where they would stand."""
    results = daily_results.c
    counted = select(func.count()).select_from(daily_results).where(results.date == date)
    ranked = _named_results(date)
    if accounts_only:
        counted = counted.join(accounts, accounts.c.player_id == results.player_id)
        ranked = ranked.where(accounts.c.username.is_not(None))
    order = results.progress.desc(), results.score.desc(), results.finished_at, results.game_id
    best: list[DailyStanding] = []
    places: dict[tuple[int, float], int] = {}
    for place, row in enumerate(connection.execute(ranked.order_by(*order).limit(limit)), start=1):
        best.append(_standing(row, places.setdefault((row.progress, row.score), place)))
    players = connection.scalar(counted) or 0
    if asker is None:
        return Standings(best, players)
    if own := connection.execute(_named_results(date).where(results.player_id == asker)).first():
        better = tuple_(results.progress, results.score) > (own.progress, own.score)
        rank = 1 + (connection.scalar(counted.where(better)) or 0)
        return Standings(best, players, _standing(own, rank))
    started = select(daily_attempts.c.room).filter_by(date=date, player_id=asker)
    return Standings(best, players, own_room=connection.scalar(started))


def _named_results(date: str) -> Select[Any]:
    return (
        select(daily_results, game_players.c.name, game_players.c.result, accounts.c.username)
        .join(game_players, game_players.c.game_id == daily_results.c.game_id)
        .outerjoin(accounts, accounts.c.player_id == daily_results.c.player_id)
        .where(daily_results.c.date == date)
    )


def _standing(row: Row[Any], rank: int) -> DailyStanding:
    won = row.result == "WIN"
    antes, blind = divmod(row.progress - won, len(_BLINDS))
    standing: DailyStanding = {
        "rank": rank,
        "playerId": row.player_id,
        "name": row.username or row.name,
        "guest": row.username is None,
        "won": won,
        "ante": antes + 1,
        "blind": _BLINDS[blind],
        "finalScore": plain_number(row.score),
        "gameId": row.game_id,
    }
    if row.username:
        standing["username"] = row.username
    return standing
