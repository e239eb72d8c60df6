"""The games that players saw end, held against the records in PostgreSQL."""

import gzip
from collections import Counter
from dataclasses import dataclass, field

import msgspec
import psycopg

from antehall_engine.game.replay import decode_replay, first_difference
from antehall_server.records.stored_replay import with_names


@dataclass
class RecordsAudit:
    games: int = 0
    missing: int = 0
    doubled: int = 0  # Rows for one room beyond the first, and games too many in players' totals.
    rated: int = 0
    rated_twice: int = 0  # Games too many in players' ratings.
    mismatches: list[str] = field(default_factory=list)


def _rows(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchall()


def recorded_ids(url):
    return {id for (id,) in _rows(url, "SELECT id FROM games")}


def archived_logs(url):
    """By the digest that a room's stub names."""
    rows = _rows(url, "SELECT digest, gzipped FROM archived_rooms")
    return {digest: msgspec.msgpack.decode(gzip.decompress(data))["log"] for digest, data in rows}


def audit_records(url, finished):
    """`finished` has a player's last view of each game, by its id."""
    audit = RecordsAudit(games=len(finished), missing=len(finished.keys() - recorded_ids(url)))
    rooms, played, rated = Counter(), Counter(), Counter()
    query = "SELECT id, room, rated, gzipped FROM games JOIN replays ON game_id = id"
    for id, room, is_rated, gzipped in _rows(url, query):
        rooms[room] += 1
        if not (view := finished.get(id)):
            audit.mismatches.append(f"Nobody saw game {id} of room {room} end.")
            continue
        names = {player["seat"]: player["name"] for player in view["players"].values()}
        replay = decode_replay(with_names(gzipped, names))
        if first_difference(replay) or list(replay.ranking) != view["ranking"]:
            audit.mismatches.append(f"The replay of room {room} is not its game.")
        played.update(view["ranking"])
        rated.update(view["ranking"] if is_rated else ())
        audit.rated += is_rated
    totals = Counter(dict(_rows(url, "SELECT player_id, games FROM player_totals")))
    ratings = Counter(dict(_rows(url, "SELECT player_id, games FROM ratings")))
    audit.doubled = rooms.total() - len(rooms) + (totals - played).total()
    audit.rated_twice = (ratings - rated).total()
    if audit.missing or audit.doubled or (totals, ratings) != (played, rated):
        audit.mismatches.append("The games, totals and ratings are not those that were played.")
    return audit
