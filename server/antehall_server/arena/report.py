"""The arena's figures, each with its 95% confidence interval."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Any, TypedDict

from antehall_server.arena.games import Outcome, Plan

_Z = NormalDist().inv_cdf(0.975)
_T_BY_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182}


class Estimate(TypedDict):
    value: float
    low: float | None  # None when one game is all there is to go by.
    high: float | None


def make_report(plan: Plan, outcomes: Iterable[Outcome]) -> dict[str, Any]:
    by_seed = sorted(outcomes, key=lambda outcome: outcome.seed)
    games = [[each for each in by_seed if each.bot == n] for n in range(len(plan.bots))]
    return {
        "mode": plan.mode,
        "options": plan.options,
        "games": len(plan.seeds),
        "firstSeed": plan.seeds[0],
        "confidence": 0.95,
        "bots": [_bot(name, own) for name, own in zip(plan.bots, games, strict=True)],
        "differences": [
            {"bot": name, "against": plan.bots[0], **_difference(own, games[0])}
            for name, own in zip(plan.bots[1:], games[1:], strict=True)
        ],
    }


def proportion(hits: int, count: int) -> Estimate:
    """With Wilson's interval, which stays sound when a bot never wins."""
    centre = (hits + _Z**2 / 2) / (count + _Z**2)
    half = _Z * sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
    low, high = centre - half if hits else 0, centre + half if hits < count else 1
    return {"value": hits / count, "low": low, "high": high}


def mean(values: Sequence[float]) -> Estimate:
    """With Student's interval."""
    value = fmean(values)
    if len(values) < 2:
        return {"value": value, "low": None, "high": None}
    half = _t(len(values) - 1) * stdev(values) / sqrt(len(values))
    return {"value": value, "low": value - half, "high": value + half}


def _t(degrees: int) -> float:
    """The 97.5th percentile. From 4 degrees of freedom on, the series is right to 0.4%."""
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    series = _Z + first / degrees + second / degrees**2 + third / degrees**3
    return _T_BY_DEGREES.get(degrees, series)


def _bot(name: str, games: Sequence[Outcome]) -> dict[str, Any]:
    wins = sum(game.won for game in games)
    return {
        "bot": name,
        "wins": wins,
        "winRate": proportion(wins, len(games)),
        "meanAnte": mean([game.ante for game in games]),
        "failures": [{"seed": game.seed, "error": game.error} for game in games if game.error],
        "results": [{"seed": game.seed, "won": game.won, "ante": game.ante} for game in games],
    }


def _difference(games: Sequence[Outcome], against: Sequence[Outcome]) -> dict[str, Estimate]:
    """Seed by seed, which takes the luck of the deal out of it."""
    pairs = list(zip(games, against, strict=True))
    return {
        "winRate": mean([one.won - other.won for one, other in pairs]),
        "meanAnte": mean([one.ante - other.ante for one, other in pairs]),
    }
