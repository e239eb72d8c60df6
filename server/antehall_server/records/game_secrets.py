"""Which recorded games had a secret seed when they ended. It may have been published since."""

from collections.abc import Collection, Sequence

from sqlalchemy import BigInteger, Column, Connection, Table, Text, select

from antehall_server.records.finished_game import FinishedGame
from antehall_server.records.game_tables import game_key
from antehall_server.records.sql import metadata
from antehall_server.rooms.secret_seeds import Secret

game_secrets = Table(
    "game_secrets",
    metadata,
    game_key(),
    Column("seed_hash", Text, nullable=False),
    Column("until", BigInteger, nullable=False),
    Column("sooner", Text, nullable=False),
)


def note_secrets(connection: Connection, games: Sequence[FinishedGame]) -> None:
    rows = [
        (game.id, game.room.meta.seed_hash, secret.until, secret.sooner)
        for game in games
        if (secret := game.room.meta.secret)
    ]
    if rows:
        connection.execute(game_secrets.insert().values(rows))


def secrets_of(
    connection: Connection, ids: Collection[str], now: int
) -> dict[str, tuple[str, Secret]]:
    """By game id, the seed's hash and its secret, unless the time for that has passed."""
    query = select(game_secrets).where(game_secrets.c.until > now, game_secrets.c.game_id.in_(ids))
    return {
        row.game_id: (row.seed_hash, Secret(row.until, row.sooner))
        for row in connection.execute(query)
    }
