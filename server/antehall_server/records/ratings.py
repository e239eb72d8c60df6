"""Accounts' ratings and how they came about. These rows outlive the games, but not the account."""

from collections.abc import Collection, Sequence

from msgspec.structs import asdict
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    func,
    select,
)

from antehall_server.records import rating_rules
from antehall_server.records.accounts import accounts
from antehall_server.records.finished_game import FinishedGame, PlayerResult
from antehall_server.records.game_tables import mark_rated
from antehall_server.records.rating_rules import DAY_MS, GAMES_PER_PAIR, Rating, Standing
from antehall_server.records.sql import metadata, upsert


def _account_key() -> Column[str]:
    account = ForeignKey("accounts.player_id", ondelete="CASCADE")
    return Column("player_id", Text, account, primary_key=True)


ratings = Table(
    "ratings",
    metadata,
    _account_key(),
    Column("mode", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("provisional", Boolean, nullable=False),
    Index("leaderboard", "mode", "provisional", "rating", "player_id"),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    _account_key(),
    Column("mode", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),  # Of their games, from 1.
    Column("game_id", Text, nullable=False),
    Column("opponent", Text, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("before", Double, nullable=False),
    Column("after", Double, nullable=False),
    Index("rating_changes_by_game", "game_id", "player_id", unique=True),
    Index("rating_changes_by_age", "player_id", "finished_at"),
)

# When a player left a rated game before their first move, in the day up to the last time.
early_leaves = Table(
    "early_leaves",
    metadata,
    _account_key(),
    Column("left_at", BigInteger, primary_key=True),
)


def is_void(game: FinishedGame) -> bool:
    return game.room.rated and any(map(_left_early, game.players))


def rate_games(connection: Connection, games: Sequence[FinishedGame]) -> None:
    if not (rated := [game for game in games if game.room.rated]):
        return
    locked = _lock_accounts(connection, {p.player_id for game in rated for p in game.players})
    for game in rated:
        if is_void(game):
            for player in filter(_left_early, game.players):
                note_early_leave(connection, player.player_id, game.finished_at)
        elif any(player.player_id in locked for player in game.players):
            _rate(connection, game, locked)


def note_early_leave(connection: Connection, player_id: str, at: int) -> None:
    if _lock_accounts(connection, [player_id]):
        old = early_leaves.c.left_at <= at - DAY_MS
        connection.execute(early_leaves.delete().filter_by(player_id=player_id).where(old))
        insert = upsert(connection, early_leaves).on_conflict_do_nothing()
        connection.execute(insert, {"player_id": player_id, "left_at": at})


def rating_of(connection: Connection, player_id: str, mode: str) -> Rating:
    query = select(*ratings.c["rating", "deviation", "games"])
    row = connection.execute(query.filter_by(player_id=player_id, mode=mode)).first()
    return Rating(*row) if row else Rating()


def ratings_after(
    connection: Connection, game_ids: Collection[str]
) -> dict[tuple[str, str], tuple[int, int]]:
    """By game and player, as `rounded` gives them."""
    rows = connection.execute(select(rating_changes).where(rating_changes.c.game_id.in_(game_ids)))
    return {(row.game_id, row.player_id): rounded(row.before, row.after) for row in rows}


def rounded(before: float, after: float) -> tuple[int, int]:
    """A new rating and its change as they are shown, so that the changes add up."""
    return round(after), round(after) - round(before)


def standing_of(connection: Connection, player_id: str, mode: str, now: int) -> Standing:
    left_at = select(early_leaves.c.left_at).filter_by(player_id=player_id)
    return Standing(
        account=True,
        rating=rating_of(connection, player_id, mode).rating,
        capped=_capped_opponents(connection, player_id, now),
        wait_until=rating_rules.wait_until(connection.scalars(left_at).all()),
    )


def _rate(connection: Connection, game: FinishedGame, existing: Collection[str]) -> None:
    """An account that has been deleted counts as a new player, so deleting undoes no result."""
    first, second = game.players
    ids = first.player_id, second.player_id
    one, other = ids if first.player_id in existing else reversed(ids)
    if other in _capped_opponents(connection, one, game.finished_at):
        return
    before = [rating_of(connection, player_id, game.room.mode.name) for player_id in ids]
    after = rating_rules.rate(*before, draw=first.result == second.result)
    for change in zip(ids, reversed(ids), before, after, strict=True):
        if change[0] in existing:
            _store_change(connection, game, *change)
    mark_rated(connection, game.id)


def _left_early(player: PlayerResult) -> bool:
    return player.moves == 0 and player.result != "WIN"


def _lock_accounts(connection: Connection, ids: Collection[str]) -> set[str]:
    """Those that still exist. Another game of theirs, or their deletion, now waits."""
    query = select(accounts.c.player_id).where(accounts.c.player_id.in_(ids))
    return set(connection.scalars(query.order_by(accounts.c.player_id).with_for_update()))


def _capped_opponents(connection: Connection, player_id: str, now: int) -> tuple[str, ...]:
    changes = rating_changes.c
    query = (
        select(changes.opponent)
        .where(changes.player_id == player_id, changes.finished_at > now - DAY_MS)
        .group_by(changes.opponent)
        .having(func.count() >= GAMES_PER_PAIR)
    )
    return tuple(connection.scalars(query))


def _store_change(
    connection: Connection,
    game: FinishedGame,
    player_id: str,
    opponent: str,
    before: Rating,
    after: Rating,
) -> None:
    key = {"player_id": player_id, "mode": game.room.mode.name}
    values = asdict(after) | {"provisional": after.provisional}
    replaced = upsert(connection, ratings).on_conflict_do_update(index_elements=key, set_=values)
    connection.execute(replaced, key | values)
    change = {
        "number": after.games,
        "game_id": game.id,
        "opponent": opponent,
        "finished_at": game.finished_at,
        "before": before.rating,
        "after": after.rating,
    }
    connection.execute(rating_changes.insert(), key | change)
