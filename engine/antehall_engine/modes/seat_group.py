"""Runs that play blinds together: what each seat keeps about that, and a working copy of all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, Generic, Self, TypeVar

from msgspec.structs import astuple, replace

from antehall_engine.events import GameEvent
from antehall_engine.modes.base import Result, Ruleset, Settlement
from antehall_engine.moves import Move
from antehall_engine.rejection import Rejected
from antehall_engine.run import commands
from antehall_engine.run.core.state import Phase, RunSeat
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.round_end import finish


class Vote(StrEnum):
    PLAY = "play"
    SKIP = "skip"


class GroupSeat(RunSeat, frozen=True):  # type: ignore[misc]
    vote: Vote | None = None  # On the blind that all enter together next. To vote is to be ready.
    meetings: int = 0  # Blinds entered or skipped together.
    settlement: Settlement | None = None

    @classmethod
    def of(cls, run: Run, **fields: Any) -> Self:
        return cls(*astuple(run.freeze()), **fields)

    def with_run(self, run: Run) -> Self:
        run_fields = astuple(run.freeze())
        return type(self)(*run_fields, *astuple(self)[len(run_fields) :])

    @property
    def is_out_of_hands(self) -> bool:
        return self.phase is Phase.PLAYING and self.round.is_spent

    @property
    def is_waiting(self) -> bool:
        return self.vote is not None or self.is_out_of_hands


SeatT = TypeVar("SeatT", bound=GroupSeat)


class SeatGroup(Generic[SeatT]):
    """The seats while one command edits them. After a refusal, drop it."""

    def __init__(self, seats: Sequence[SeatT], ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.seats = list(seats)
        self.events: list[GameEvent] = []

    @property
    def remaining(self) -> dict[int, SeatT]:
        return {index: seat for index, seat in enumerate(self.seats) if not seat.settlement}

    @property
    def all_ready(self) -> bool:
        return {seat.vote is not None for seat in self.seats if not seat.settlement} == {True}

    @contextmanager
    def run_of(self, index: int) -> Iterator[Run]:
        run = Run.of(self.seats[index], self.ruleset)
        yield run
        self.seats[index] = self.seats[index].with_run(run)
        self.events += run.events

    def change(self, index: int, **fields: object) -> None:
        self.seats[index] = replace(self.seats[index], **fields)

    def perform(self, index: int, move: Move) -> Rejected | None:
        """A move that concerns only the player's own run."""
        with self.run_of(index) as run:
            return commands.perform(run, move)

    def enter_blind(self) -> Iterator[Run]:
        """Spends the votes, so that none acts on a later blind, and yields each remaining run."""
        for index, seat in self.remaining.items():
            self.change(index, vote=None, meetings=seat.meetings + 1)
            with self.run_of(index) as run:
                yield run

    def settle(self, index: int, settlement: Settlement) -> None:
        with self.run_of(index) as run:
            finish(run, won=settlement.result is Result.WIN)
        self.change(index, vote=None, settlement=settlement)
