"""What a game does to a rating, and what keeps ratings honest. See docs/ratings.md."""

from collections.abc import Sequence

from msgspec import Struct
from openskill.models import BradleyTerryFull

RATED_MODES = ("versus",)
FIRST_RATING = 1500.0
PROVISIONAL_GAMES = 5
GAMES_PER_PAIR = 3  # In a day.
DAY_MS = 24 * 3600 * 1000

_WEIGHT_AGAINST_PROVISIONAL = 0.25
_FREE_EARLY_LEAVES = 2  # In a day.
_FIRST_WAIT_MS = 60_000
_LONGEST_WAIT_MS = 30 * 60_000

# With this beta, a lead of 400 between settled ratings means odds of about 10 to 1, as in chess.
# Gamma damps the fall of sigma, which a game of only two players does not need.
_MODEL = BradleyTerryFull(mu=FIRST_RATING, sigma=300, beta=123, tau=10, gamma=lambda *_: 1)


class Rating(Struct, frozen=True):
    rating: float = _MODEL.mu
    deviation: float = _MODEL.sigma
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Standing(Struct, frozen=True, omit_defaults=True):
    """What quick match needs to know of a player."""

    account: bool = False
    rating: float = FIRST_RATING
    capped: tuple[str, ...] = ()  # Opponents with whom the day's rated games are used up.
    wait_until: int = 0


UNRATED = Standing()


def rate(winner: Rating, loser: Rating, *, draw: bool = False) -> tuple[Rating, Rating]:
    teams = [[_MODEL.rating(each.rating, each.deviation)] for each in (winner, loser)]
    (won,), (lost,) = _MODEL.rate(teams, ranks=[0, 0 if draw else 1])
    return _moved(winner, won.mu, won.sigma, loser), _moved(loser, lost.mu, lost.sigma, winner)


def _moved(old: Rating, rating: float, deviation: float, opponent: Rating) -> Rating:
    weight = _WEIGHT_AGAINST_PROVISIONAL if opponent.provisional else 1
    return Rating(
        old.rating + weight * (rating - old.rating),
        old.deviation + weight * (deviation - old.deviation),
        old.games + 1,
    )


def wait_until(early_leaves: Sequence[int]) -> int:
    """When somebody may queue again, who left games at these times within one day."""
    if (excess := len(early_leaves) - _FREE_EARLY_LEAVES) <= 0:
        return 0
    return max(early_leaves) + min(_FIRST_WAIT_MS << (excess - 1), _LONGEST_WAIT_MS)
