"""Judges a duel from its players' rounds. Seat order plays no part."""

from collections.abc import Collection, Mapping

from antehall_engine.run.core.ruleset import Switches
from antehall_engine.run.core.state import RunSeat


def is_decided(seats: Collection[RunSeat]) -> bool:
    """Whether all who can still play are clear of the lower half. Scores only rise."""
    top_of_lower_half = _scores(seats)[len(seats) // 2 - 1]
    return all(seat.round.is_spent or seat.round.total_score > top_of_lower_half for seat in seats)


def losers(seats: Mapping[int, RunSeat], switches: Switches) -> list[int]:
    """The lower half, and any who ran out of cards unplayed.

    A tie across the middle spares those tied, unless they came last and somebody scored more.
    """
    scores = _scores(seats.values())
    safe_from = scores[len(seats) // 2]
    if switches.tied_losers_lose:
        safe_from = next((score for score in scores if score >= safe_from and score > scores[0]), 0)
    return [
        index
        for index, seat in seats.items()
        if seat.round.total_score < safe_from or (seat.round.is_spent and not seat.notes.hands)
    ]


def _scores(seats: Collection[RunSeat]) -> list[float]:
    return sorted(seat.round.total_score for seat in seats)
