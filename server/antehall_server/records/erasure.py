"""Takes a player's name out of the recorded games. Their id stays, so replays still verify."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from antehall_server.players.usernames import ANONYMOUS
from antehall_server.records.engines import lock_table
from antehall_server.records.game_tables import erased_players, game_players
from antehall_server.records.player_totals import player_totals
from antehall_server.records.sql import upsert


def erase_player(connection: Connection, player_id: str) -> None:
    """Also from games that are recorded later."""
    # Waits for whoever has read this table, and may be about to write the name.
    lock_table(connection, erased_players)
    insert = upsert(connection, erased_players).on_conflict_do_nothing()
    connection.execute(insert, {"player_id": player_id})
    theirs = game_players.update().where(game_players.c.player_id == player_id)
    connection.execute(theirs, {"name": ANONYMOUS})
    connection.execute(player_totals.delete().filter_by(player_id=player_id))


def erased_among(connection: Connection, player_ids: Collection[str]) -> set[str]:
    query = select(erased_players).where(erased_players.c.player_id.in_(player_ids))
    return set(connection.scalars(query))
