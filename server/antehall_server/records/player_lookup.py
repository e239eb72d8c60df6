"""What an operator is shown of a player's games, private ones included."""

from typing import Any

from sqlalchemy import Connection, select

from antehall_server.records.game_tables import game_players, games


def latest_games(connection: Connection, player_id: str, count: int) -> list[dict[str, Any]]:
    played = game_players.c
    columns = {
        "gameId": games.c.id,
        "room": games.c.room,
        "mode": games.c.mode,
        "rated": games.c.rated,
        "finishedAt": played.finished_at,
        "name": played.name,
        "result": played.result,
        "finalScore": played.final_score,
    }
    theirs = select(*columns.values()).where(played.player_id == player_id)
    latest = theirs.join_from(game_players, games).order_by(played.finished_at.desc()).limit(count)
    return [dict(zip(columns, row, strict=True)) for row in connection.execute(latest)]
