"""The transaction that records games. Doing it twice changes nothing."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Connection

from antehall_server.players.usernames import ANONYMOUS
from antehall_server.records.daily import rank_attempts
from antehall_server.records.erasure import erased_among
from antehall_server.records.finished_game import FinishedGame
from antehall_server.records.game_secrets import note_secrets
from antehall_server.records.game_tables import game_players, games, replays
from antehall_server.records.player_totals import count_games
from antehall_server.records.ratings import rate_games
from antehall_server.records.sql import upsert

# What else games change. Each step sees a game once, in its transaction and after its rows are in.
# It gets the whole batch, oldest first, so that it can take its locks in one order.
STEPS: tuple[Callable[[Connection, Sequence[FinishedGame]], None], ...] = (
    note_secrets,
    count_games,
    rate_games,
    rank_attempts,
)


def record_games(connection: Connection, finished: Sequence[FinishedGame]) -> int:
    """How many were new. Of two transactions with the same game, the second waits for the first."""
    insert = upsert(connection, games).on_conflict_do_nothing().returning(games.c.id)
    # In one order on every node, so that two batches cannot wait for each other.
    rows = [_game_row(game) for game in sorted(finished, key=lambda game: game.id)]
    inserted = set(connection.scalars(insert, rows))
    if not (new := [game for game in finished if game.id in inserted]):
        return 0
    erased = erased_among(connection, {p.player_id for game in new for p in game.players})
    players = [row for game in new for row in _player_rows(game, erased)]
    connection.execute(game_players.insert(), players)
    stored = [{"game_id": game.id, "gzipped": game.gzipped_replay} for game in new]
    connection.execute(replays.insert(), stored)
    new.sort(key=lambda game: game.finished_at)
    for step in STEPS:
        step(connection, new)
    return len(new)


def _game_row(game: FinishedGame) -> dict[str, Any]:
    return {
        "id": game.id,
        "room": game.room.code,
        "mode": game.room.mode.name,
        "options": game.options,
        "finished_at": game.finished_at,
        "rated": False,
    }


def _player_rows(game: FinishedGame, erased: Container[str]) -> Iterator[dict[str, Any]]:
    for place, player in enumerate(game.players):
        yield asdict(player) | {
            "game_id": game.id,
            "place": place,
            "name": ANONYMOUS if player.player_id in erased else player.name,
            "finished_at": game.finished_at,
            "listed": game.room.meta.options.public,
        }
