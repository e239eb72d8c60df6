"""What is recorded of a finished room."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from antehall_server.rooms.state import FinishedRoom


class PlayerResult(Struct, frozen=True, kw_only=True):
    player_id: str
    name: str
    seat: int
    bot: bool
    result: str  # WIN, LOSE or DRAW.
    reason: str | None  # Why their game ended, if not by their own play.
    final_score: float
    moves: int  # Their own: neither a resignation, nor one that the server made for them.
    best_hand: float
    ante: int | None
    jokers: Sequence[str]


class FinishedGame(Struct, frozen=True, kw_only=True):
    id: str
    room: FinishedRoom
    options: Mapping[str, Any] = {}  # As the view shows them.
    finished_at: int
    players: Sequence[PlayerResult]  # In ranking order.
    gzipped_replay: bytes
