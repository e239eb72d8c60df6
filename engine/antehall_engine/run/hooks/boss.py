"""The base of every boss."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import ClassVar

from antehall_engine.poker.card import PlayingCard
from antehall_engine.run.core.working_run import ActiveBoss, Run
from antehall_engine.run.hooks.scoring_hand import ScoringHand


class DrawCause(Enum):
    """Why cards are drawn."""

    OPENING = auto()
    AFTER_PLAY = auto()
    AFTER_DISCARD = auto()
    HAND_EMPTIED = auto()
    HAND_GREW = auto()


class Boss(ActiveBoss):
    """No hook runs once the boss is disabled."""

    min_ante: ClassVar[int] = 1
    is_finisher: ClassVar[bool] = False
    multiple: ClassVar[int] = 2
    uses_marked_hand: ClassVar[bool] = False  # Clients then show which hand type is marked.

    def set_up(self, run: Run) -> None: ...

    def on_disabled(self, run: Run) -> None: ...

    def cards_to_draw(self, cause: DrawCause, usual: int) -> int:
        return usual

    def hides(self, run: Run, card: PlayingCard, cause: DrawCause) -> bool:
        return False

    def after_draw(self, run: Run, cause: DrawCause) -> None: ...

    def on_play(self, run: Run, played: Sequence[PlayingCard]) -> None:
        """The cards have left the hand, and are not yet read."""

    def blocks(self, hand: ScoringHand) -> bool:
        return False

    def before_hand(self, hand: ScoringHand) -> None: ...

    def on_base(self, hand: ScoringHand) -> None:
        """The type's chips and mult have just been counted."""

    def on_joker_sold(self, run: Run) -> None: ...


class _NoBoss(Boss):
    key = "none"


_NO_BOSS = _NoBoss()


def boss_of_ante(run: Run) -> Boss:
    """Whether or not it is in force yet."""
    return run.content.get(Boss, run.boss_key) if run.boss_key else _NO_BOSS


def boss_of(run: Run) -> Boss:
    """The boss in force, or else one whose hooks do nothing."""
    return run.active_boss or _NO_BOSS  # type: ignore[return-value]
