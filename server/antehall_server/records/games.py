"""Reads recorded games, and deletes those that are past their time."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from sqlalchemy import Connection, select, tuple_

from antehall_server.records.accounts import usernames
from antehall_server.records.game_tables import game_players, games, replays
from antehall_server.records.ratings import ratings_after
from antehall_server.records.stored_replay import with_names


class RecordedPlayer(Struct, frozen=True, rename="camel", omit_defaults=True):
    player_id: str
    name: str
    seat: int
    bot: bool
    result: str
    final_score: float
    best_hand: float
    jokers: Sequence[str]
    username: str | None = None  # Only if they played under it.
    reason: str | None = None
    ante: int | None = None
    rating: int | None = None  # After the game, if it was rated.
    rating_change: int | None = None


class RecordedGame(Struct, frozen=True, rename="camel"):
    game_id: str
    room: str
    mode: str
    options: Mapping[str, Any]
    finished_at: int
    rated: bool
    players: Sequence[RecordedPlayer]  # In ranking order.
    secret_until: int | UnsetType = UNSET


Position = tuple[int, str]  # A game's place in a history: when it finished, and its id.


def find_games(connection: Connection, ids: Sequence[str]) -> list[RecordedGame]:
    """Those that exist, in the order given."""
    players = defaultdict[str, list[RecordedPlayer]](list)
    query = select(game_players).where(game_players.c.game_id.in_(ids)).order_by("place")
    ratings = ratings_after(connection, ids)
    rows = connection.execute(query).mappings().all()
    accounts = usernames(connection, {row["player_id"] for row in rows})
    for row in rows:
        fields = {name: plain_number(row.get(name)) for name in RecordedPlayer.__struct_fields__}
        if accounts.get(row["player_id"]) == row["name"]:
            fields["username"] = row["name"]
        if rated := ratings.get((row["game_id"], row["player_id"])):
            fields["rating"], fields["rating_change"] = rated
        players[row["game_id"]].append(RecordedPlayer(**fields))
    found = {
        g.id: RecordedGame(g.id, g.room, g.mode, g.options, g.finished_at, g.rated, players[g.id])
        for g in connection.execute(select(games).where(games.c.id.in_(ids)))
    }
    return [found[id] for id in ids if id in found]


def recorded_among(connection: Connection, ids: Collection[str]) -> set[str]:
    return set(connection.scalars(select(games.c.id).where(games.c.id.in_(ids))))


def read_replay(connection: Connection, game: RecordedGame) -> bytes | None:
    """As JSON."""
    gzipped = connection.scalar(select(replays.c.gzipped).where(replays.c.game_id == game.game_id))
    return with_names(gzipped, {p.seat: p.name for p in game.players}) if gzipped else None


def history(
    connection: Connection, player_id: str, limit: int, before: Position | None, *, private: bool
) -> tuple[list[RecordedGame], Position | None]:
    """A page of a player's games, newest first, and the `before` of the next if there is one."""
    position = game_players.c.finished_at, game_players.c.game_id
    query = select(*position).where(game_players.c.player_id == player_id)
    query = query.order_by(*(column.desc() for column in position)).limit(limit + 1)
    if before:
        query = query.where(tuple_(*position) < before)
    # One query for each stretch of the index, so that neither reads more than a page.
    found: list[Position] = [
        (at, id)
        for listed in ((True, False) if private else (True,))
        for at, id in connection.execute(query.where(game_players.c.listed == listed))
    ]
    page = sorted(found, reverse=True)[:limit]
    return find_games(connection, [id for _, id in page]), page[-1] if len(found) > limit else None


def delete_games_before(connection: Connection, time: int, at_most: int) -> int:
    oldest = select(games.c.id).where(games.c.finished_at < time).order_by(games.c.finished_at)
    ids = connection.scalars(oldest.limit(at_most)).all()
    connection.execute(games.delete().where(games.c.id.in_(ids)))
    return len(ids)


def plain_number(value: Any) -> Any:
    """A whole score is written as it is in a view, with no decimal point."""
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if is_whole else value
