"""The tables of finished games. Times are milliseconds since the epoch."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from antehall_server.records.sql import metadata


def game_key() -> Column[str]:
    """For a table whose rows go when their game does."""
    return Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("rated", Boolean, nullable=False),
    Index("games_by_age", "finished_at"),
)

game_players = Table(
    "game_players",
    metadata,
    game_key(),
    Column("place", Integer, primary_key=True, autoincrement=False),  # In the ranking, from 0.
    Column("player_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("bot", Boolean, nullable=False),  # Not a person for whom a bot stood in.
    Column("result", Text, nullable=False),  # WIN, LOSE or DRAW.
    Column("reason", Text),
    Column("final_score", Double, nullable=False),
    Column("best_hand", Double, nullable=False),  # The highest score of one hand.
    Column("ante", Integer),
    Column("jokers", JSON, nullable=False),  # The keys of those held at the end.
    # These two are the game's. They are here so that one index gives a page of a history.
    Column("finished_at", BigInteger, nullable=False),
    Column("listed", Boolean, nullable=False),  # Public or rated, and so shown to others.
    Index("history", "player_id", "listed", "finished_at", "game_id"),
)

replays = Table("replays", metadata, game_key(), Column("gzipped", LargeBinary, nullable=False))

# Those whose names must stay out of games that are recorded later.
erased_players = Table("erased_players", metadata, Column("player_id", Text, primary_key=True))


def mark_rated(connection: Connection, game_id: str) -> None:
    connection.execute(games.update().where(games.c.id == game_id), {"rated": True})
    players = game_players.update().where(game_players.c.game_id == game_id)
    connection.execute(players, {"listed": True})
