"""Scores a play that is only imagined, with the engine's real pipeline."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from antehall_engine.bots.combos import entries
from antehall_engine.bots.work import Work
from antehall_engine.cards.zones import CardZone, CardZoneType
from antehall_engine.poker.card import PlayingCard
from antehall_engine.round.state import DISCARD, DRAW, HAND
from antehall_engine.run.core.randomness import RunRandom
from antehall_engine.run.core.ruleset import RunRuleset
from antehall_engine.run.core.state import RunSeat
from antehall_engine.run.core.working_run import Run, counted
from antehall_engine.run.play import HandPipeline

T = TypeVar("T")

# Above every target that can be met, and low enough for sums and ratios to stay finite.
_CEILING = 1e300


class _EvenRandom(RunRandom):
    """Spreads its rolls evenly, so that no trial is lucky and all are comparable."""

    _roll = 0.83

    def fraction(self, name: str) -> float:
        self._roll = (self._roll + 0.618) % 1
        return self._roll

    def choice(self, name: str, options: Sequence[T]) -> T:
        return options[int(self.fraction(name) * len(options))]


def try_play(
    seat: RunSeat, ruleset: RunRuleset, played: Sequence[PlayingCard], held: Sequence[PlayingCard]
) -> Work[float]:
    """The score of `played` with `held` left in hand. Any cards of the deck will do."""
    yield
    run = Run.of(seat, ruleset)
    run.random = _EvenRandom("", {})
    # Of `play_cards`, only what bears on the score: trials are most of a bot's work.
    zones = {
        DRAW: run.round.zones[DRAW],
        HAND: CardZone(HAND, CardZoneType.HAND, cards=entries(held)),
        DISCARD: CardZone(DISCARD, CardZoneType.DISCARD, cards=entries(played)),
    }
    run.round = replace(run.round, zones=zones, plays_left=run.round.plays_left - 1)
    if run.active_boss:
        played = [run.card(card.id) for card in played]
    hand = HandPipeline(run, played, ())
    run.times_played = counted(run.times_played, hand.type)
    hand.count()
    return min(hand.chips * hand.mult, _CEILING)
