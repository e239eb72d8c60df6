"""What content may know of a player's opponent in `versus`, and how it acts on them."""

from collections.abc import Callable
from typing import Generic, TypeVar

from antehall_engine.run.core.state import RunSeat

RunT = TypeVar("RunT")


class Opponent(Generic[RunT]):
    """The next player in seat order who still has a life, as they were when this step began.

    All of it is public at the table but for `count`, which gives only what a mod itself counted.
    """

    def __init__(self, seat: RunSeat, lead_in_lives: int) -> None:
        self.lead_in_lives = lead_in_lives  # Below 0 if they trail.
        self.skips = seat.blinds_skipped
        self.hands_left = 0 if seat.notes.started and seat.round.is_spent else seat.round.plays_left
        self.effects: list[tuple[str, Callable[[RunT], object]]] = []
        self._counts = seat.counts

    def count(self, name: str) -> int:
        return self._counts.get(name, 0)

    def affect(self, key: str, effect: Callable[[RunT], object]) -> None:
        """Calls `effect` with their run after this step, and tells them which item did it."""
        self.effects.append((key, effect))
