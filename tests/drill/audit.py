"""The moves that players were told are stored, held against the rooms' logs in Redis."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.support.histories import room_key

# In the log under a player's name, but not sent as their moves.
_NOT_MOVES = ("createRoom", "joined", "addEntropy")


@dataclass
class Audit:
    logged: int = 0
    lost: int = 0
    doubled: int = 0  # In the log more often than it was acknowledged, which may be never.
    mismatches: list[str] = field(default_factory=list)


class AcknowledgedMoves:
    def __init__(self):
        self.moves = 0
        self.rooms = defaultdict(lambda: defaultdict(list))

    def add(self, room, player, command):
        self.moves += 1
        self.rooms[room][player].append(_canonical(command))

    def audit(self, redis, read_archive=dict):
        """`read_archive` gives the logs that have left Redis, by digest."""
        audit = Audit()
        # Redis first, since a room may be archived meanwhile.
        stored = {room: _read_room(redis, room) for room in self.rooms}
        archive = read_archive()
        for room, acknowledged in self.rooms.items():
            (version, digest), log = stored[room]
            logged = _read_moves(room, int(version or 0), archive.get(digest, []), log, audit)
            for player in {**acknowledged, **logged}:
                _compare(f"{player} in {room}", acknowledged[player], logged[player], audit)
        return audit


def _read_room(redis, room):
    key = room_key(room)
    return redis.pipeline().hmget(key, "version", "archived").xrange(f"{key}:log").execute()


def _read_moves(room, version, archived, log, audit):
    if [id for id, _ in log] != [f"{n + 1}-0" for n in range(len(archived), version)]:
        audit.mismatches.append(f"The log of {room} does not have one entry for each version.")
    moves = defaultdict(list)
    for entry in map(json.loads, [*archived, *(fields["entry"] for _, fields in log)]):
        if "player" in entry and entry["command"]["type"] not in _NOT_MOVES:
            moves[entry["player"]].append(_canonical(entry["command"]))
    return moves


def _compare(whose, acknowledged, logged, audit):
    audit.logged += len(logged)
    if acknowledged != logged:
        audit.lost += (Counter(acknowledged) - Counter(logged)).total()
        audit.doubled += (Counter(logged) - Counter(acknowledged)).total()
        audit.mismatches.append(f"The moves of {whose} are not the log's, or not in its order.")


def _canonical(command):
    # The log leaves out a field that has its default, and every default is empty or false.
    return json.dumps({name: value for name, value in command.items() if value}, sort_keys=True)
