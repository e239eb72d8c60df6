"""A player's profile and the leaderboard, as the API gives them. Each reads a bounded few rows."""

from typing import Any

from sqlalchemy import Connection, false, select

from antehall_server.records.access import player_access
from antehall_server.records.accounts import accounts, usernames
from antehall_server.records.games import plain_number
from antehall_server.records.player_totals import Totals, totals_of
from antehall_server.records.ratings import rating_changes, ratings, rounded

LEADERBOARD_SIZE = 100
_HISTORY_SIZE = 200
_FAVOURITE_JOKERS = 5

Json = dict[str, Any]


def profile(connection: Connection, player_id: str, guest_name: str | None) -> Json | None:
    """`guest_name` is what the store calls them, if it knows them."""
    username = usernames(connection, [player_id]).get(player_id)
    totals = totals_of(connection, player_id)
    if not (name := username or guest_name or (totals and totals.name)):
        return None
    totals = totals or Totals(player_id, name)
    rated = connection.execute(select(ratings).filter_by(player_id=player_id)).all()
    return {
        "playerId": player_id,
        "name": name,
        **({"username": username} if username else {}),
        "games": totals.games,
        "wins": totals.wins,
        "bests": _bests(totals),
        "ratings": {
            row.mode: {
                "rating": round(row.rating),
                "games": row.games,
                "provisional": row.provisional,
                "history": _history(connection, player_id, row.mode),
            }
            for row in rated
        },
    }


def leaderboard(connection: Connection, mode: str, now: int) -> list[Json]:
    access = player_access.c.access
    is_not_banned = access["ban"].as_string().is_(None) | (access["ban", "until"].as_float() <= now)
    query = (
        select(*ratings.c["player_id", "rating", "games"], accounts.c.username)
        .join_from(ratings, accounts)
        .outerjoin(player_access, player_access.c.player_id == ratings.c.player_id)
        .where(ratings.c.mode == mode, ratings.c.provisional == false(), is_not_banned)
        .order_by(ratings.c.rating.desc(), ratings.c.player_id.desc())
        .limit(LEADERBOARD_SIZE)
    )
    return [
        {
            "playerId": row.player_id,
            "username": row.username,
            "rating": round(row.rating),
            "games": row.games,
        }
        for row in connection.execute(query)
    ]


def _history(connection: Connection, player_id: str, mode: str) -> list[Json]:
    columns = rating_changes.c["game_id", "finished_at", "before", "after"]
    query = select(*columns).filter_by(player_id=player_id, mode=mode)
    newest = connection.execute(query.order_by(rating_changes.c.number.desc()).limit(_HISTORY_SIZE))
    history = []
    for game_id, at, before, after in reversed(newest.all()):
        rating, change = rounded(before, after)
        history.append(
            {"gameId": game_id, "finishedAt": at, "rating": rating, "ratingChange": change}
        )
    return history


def _bests(totals: Totals) -> Json:
    favourites = sorted(totals.jokers.items(), key=lambda held: (-held[1], held[0]))
    return {
        "hand": plain_number(totals.best_hand),
        "ante": totals.best_ante,
        "jokers": [{"key": key, "games": games} for key, games in favourites[:_FAVOURITE_JOKERS]],
    }
