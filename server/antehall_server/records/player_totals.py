"""Each player's totals and bests. They outlive the games, and reading them costs one row."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import JSON, Column, Connection, Double, Integer, Table, Text, bindparam, select

from antehall_engine.modes.seat_options import NO_HANDICAP
from antehall_engine.options import has_house_rules
from antehall_server.records.finished_game import FinishedGame, PlayerResult
from antehall_server.records.game_tables import erased_players
from antehall_server.records.ratings import is_void
from antehall_server.records.sql import metadata, upsert

player_totals = Table(
    "player_totals",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("name", Text, nullable=False),  # In the last game to be recorded.
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("best_hand", Double, nullable=False),
    Column("best_ante", Integer, nullable=False),
    Column("jokers", JSON, nullable=False),  # By key, how many games ended with it in the row.
)


class Totals(Struct, frozen=True):
    player_id: str
    name: str
    games: int = 0
    wins: int = 0
    best_hand: float = 0
    best_ante: int = 0
    jokers: dict[str, int] = {}


def totals_of(connection: Connection, player_id: str) -> Totals | None:
    row = connection.execute(select(player_totals).filter_by(player_id=player_id)).first()
    return Totals(*row) if row else None


def count_games(connection: Connection, games: Sequence[FinishedGame]) -> None:
    played = [(player, game) for game in games for player in game.players if not player.bot]
    ids = {player.player_id for player, _ in played}
    erased = select(erased_players).where(erased_players.c.player_id.in_(ids))
    if not (ids := ids - set(connection.scalars(erased))):
        return
    totals = _lock(connection, ids)
    for player, game in played:
        if old := totals.get(player.player_id):
            totals[player.player_id] = _counted(old, player, game)
    rows = [asdict(each) | {"id": player_id} for player_id, each in totals.items()]
    by_id = player_totals.c.player_id == bindparam("id")
    connection.execute(player_totals.update().where(by_id), rows)


def _lock(connection: Connection, ids: Collection[str]) -> dict[str, Totals]:
    """In one order, so that two transactions cannot wait for each other."""
    # An update that changes nothing locks a row and returns it, whether or not it was there.
    unchanged = upsert(connection, player_totals).on_conflict_do_update(
        index_elements=["player_id"], set_={"games": player_totals.c.games}
    )
    empty = [asdict(Totals(player_id, "")) for player_id in sorted(ids)]
    rows = connection.execute(unchanged.returning(player_totals), empty)
    return {row.player_id: Totals(**row._asdict()) for row in rows}


def _counted(old: Totals, player: PlayerResult, game: FinishedGame) -> Totals:
    won = player.result == "WIN" and not is_void(game)
    totals = replace(old, name=player.name, games=old.games + 1, wins=old.wins + won)
    has_handicap = game.room.seat_options(player.player_id).handicap != NO_HANDICAP
    if has_handicap or has_house_rules(game.options):  # They can make any hand easy.
        return totals
    # A profile is public, and would tell what the shops of a secret seed offer.
    jokers = set() if game.room.meta.secret else set(player.jokers)
    return replace(
        totals,
        best_hand=max(old.best_hand, player.best_hand),
        best_ante=max(old.best_ante, player.ante or 0),
        jokers=dict(Counter(old.jokers) + Counter(jokers)),
    )
