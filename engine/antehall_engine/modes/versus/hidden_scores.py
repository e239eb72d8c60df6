"""The option `hiddenScores`: a duel's scores are secret until all its players have played a hand.

All get one public view, so nobody sees a score that somebody else may not.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from antehall_engine.events import GameEvent
from antehall_engine.modes.versus.match import VersusSeat, VersusShared
from antehall_engine.run.blind_values import in_duel


def updated(shared: VersusShared, seats: Iterable[VersusSeat]) -> VersusShared:
    """With `scores_hidden` as these seats call for."""
    is_due = shared.hides_scores and any(map(_has_yet_to_play, seats))
    return shared if is_due == shared.scores_hidden else replace(shared, scores_hidden=is_due)


def is_hidden(shared: VersusShared, seat: VersusSeat) -> bool:
    return shared.scores_hidden and bool(seat.notes.hands) and not seat.settlement


def marked(events: Iterable[GameEvent]) -> list[GameEvent]:
    return [{**e, "hidden": True} if e["type"] == "handScored" else e for e in events]


def _has_yet_to_play(seat: VersusSeat) -> bool:
    return in_duel(seat) and not (seat.notes.hands or seat.round.is_spent or seat.settlement)
