"""A hand that is being scored, as hooks see it.

Every effect changes the running chips or mult at once and leaves a step, so the steps add up to
the score.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TypedDict

from antehall_engine.events import Step
from antehall_engine.poker.card import RANKS, PlayingCard
from antehall_engine.poker.hands import classify
from antehall_engine.poker.values import LARGEST, HandType, Number, number
from antehall_engine.round.scoring import Tally
from antehall_engine.run.core.deck_edits import change_card
from antehall_engine.run.core.randomness import RunRandom
from antehall_engine.run.core.working_run import Run

# Each stage (played cards, held cards, jokers) shows this many steps, and folds the rest into one.
STEPS_PER_STAGE = 250


class Subject(TypedDict, total=False):
    """The fields of a step that name the card which it acts on."""

    card: str
    held: int


class ScoringHand(Tally):
    def __init__(self, run: Run, played: Sequence[PlayingCard]) -> None:
        hand = classify(played, run.modifiers)
        super().__init__(hand)
        self.run = run
        self.modifiers = run.modifiers
        self.played = played
        self.held: Sequence[PlayingCard] = ()  # Known once the cards start to score.
        self.earlier_hands = run.notes.hands  # Of this round.
        self.earned = 0
        self.boss_triggered = False
        self.got_lucky = False  # On this trigger of the card.
        self.steps: list[Step] = []
        self._contains = hand.contains
        self._cause: Step = {"source": "hand"}  # What acts in the steps to come.
        self._subject: Subject = {}
        self._room = STEPS_PER_STAGE  # Falls with each step. Those below 0 are folded.

    def has(self, hand_type: HandType) -> bool:
        return hand_type in self._contains

    @property
    def is_last(self) -> bool:
        return not self.run.round.plays_left

    @cached_property
    def lowest_held(self) -> PlayingCard | None:
        """Of equals, the rightmost. Ask only once the cards have started to score."""
        ranked = [card for card in reversed(self.held) if not card.is_stone]
        return min(ranked, key=lambda card: RANKS.index(card.rank), default=None)

    def one_in_from_start(self, odds: int, stream: str) -> bool:
        """As `run.one_in`, but every hand rolls from the start of the stream."""
        return self._own_random.fraction(stream) * odds < self.modifiers.odds_factor

    @cached_property
    def _own_random(self) -> RunRandom:
        return self.run.random.restarted()

    def add_chips(self, chips: Number) -> None:
        if chips:
            total = self.chips + chips
            self.chips = total if total < LARGEST else LARGEST
            if step := self._new_step():
                step["chips"] = chips

    def add_mult(self, mult: Number) -> None:
        if mult:
            total = self.mult + mult
            self.mult = total if total < LARGEST else LARGEST
            if step := self._new_step():
                step["mult"] = mult

    def times_mult(self, factor: Number) -> None:
        if factor != 1:
            total = self.mult * factor
            self.mult = total if total < LARGEST else LARGEST
            if step := self._new_step():
                step["xMult"] = factor

    def set_score(self, chips: float, mult: float) -> None:
        self._end_stage()
        self.chips, self.mult = float(chips), float(mult)
        self.steps.append(self._with_running_score(self._cause))

    def earn(self, money: int) -> None:
        self.run.money += money
        self.earned += money
        if step := self._new_step():
            step["money"] = money

    def level_up(self, levels: int) -> None:
        self.run.level_up(self.type, levels)
        if step := self._new_step():
            step["levels"] = levels

    def change_card(self, card: PlayingCard, **fields: object) -> None:
        """Changes a scoring card for good. It goes on scoring, as what it now is."""
        place = [scoring.id for scoring in self.scoring].index(card.id)
        self.scoring[place] = change_card(self.run, card, **fields)

    # The steps.

    def _new_step(self) -> Step | None:
        """A step for the caller to write its effect into, or None if it is to be folded."""
        self._room -= 1
        if self._room < 0:
            return None
        step: Step = {**self._cause, **self._subject}
        self.steps.append(step)
        return step

    def _end_stage(self) -> None:
        if self._room < 0:
            self.steps.append(self._with_running_score({"source": "folded", "count": -self._room}))
        self._room = STEPS_PER_STAGE

    def _with_running_score(self, cause: Step) -> Step:
        return {**cause, "setChips": number(self.chips), "setMult": number(self.mult)}
