"""The whole game, for one player: antes, blinds, the shop and jokers."""

from collections.abc import Hashable, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from antehall_engine.events import GameEvent
from antehall_engine.modes.base import ModeState, Result, Settlement
from antehall_engine.modes.run_based import RunBased, StartOptions
from antehall_engine.modes.seat_options import SeatOptions, seated
from antehall_engine.moves import Move
from antehall_engine.rejection import Message, Rejected
from antehall_engine.run import commands
from antehall_engine.run.core.state import Phase, RunSeat, Setup
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.challenge import Challenge
from antehall_engine.run.house_rules import checked_bans, checked_start
from antehall_engine.run.notation import look_up
from antehall_engine.run.round_end import end_solo_round


class RunOptions(StartOptions, frozen=True):
    final_ante: Annotated[int, Meta(ge=1, le=38)] = 8
    endless: bool | None = None

    def setup(self, player: str, key: str) -> Setup:
        setup = super().setup(player, key)
        return replace(setup, final_ante=self.final_ante, endless=bool(self.endless))


class SoloOptions(RunOptions, frozen=True):
    # The options `bans` and `start` come on top of its own.
    challenge: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.challenge is not None:
            known = self.ruleset.content.all(Challenge)
            force_setattr(
                self, "challenge", look_up(self.challenge, Message("a challenge"), known).key
            )
            self._challenge_start()  # A mod may have removed an item of it.

    def setup(self, player: str, key: str) -> Setup:
        setup = super().setup(player, key)
        bans = checked_bans(self._challenge.bans, self.ruleset.content)
        return replace(setup, bans=(*bans, *setup.bans))

    def position(self) -> dict[str, Any]:
        return super().position() | self._challenge_start() | (self.start or {})

    @property
    def _challenge(self) -> Challenge:
        content = self.ruleset.content
        return content.get(Challenge, self.challenge) if self.challenge else Challenge()

    def _challenge_start(self) -> dict[str, Any]:
        start = self._challenge.start
        return checked_start(dict(start), self.ruleset.content) if start else {}


class NothingShared(Struct, frozen=True):
    """Nothing is kept beside the runs."""


RunState = ModeState[NothingShared, RunSeat]


class RunMode(RunBased[SoloOptions, NothingShared, RunSeat]):
    name = "run"
    seat_range = range(1, 2)
    default_seats = 1
    options_type = SoloOptions
    shared_type = NothingShared
    seat_type = RunSeat

    def start(
        self,
        options: SoloOptions,
        players: Sequence[str],
        key: str,
        seats: Sequence[SeatOptions] = (),
    ) -> RunState:
        runs = [options.new_run(player, key, seat) for player, seat in seated(players, seats)]
        return ModeState(NothingShared(), tuple(run.freeze() for run in runs))

    def _apply(
        self, game: RunState, index: int, move: Move
    ) -> tuple[RunState, list[GameEvent]] | Rejected:
        run = Run.of(game.seats[index], self.ruleset)
        if refusal := commands.perform(run, move):
            return refusal
        end_solo_round(run)
        return game.with_seat(index, run.freeze()), run.events

    def settlement(self, seat: RunSeat) -> Settlement | None:
        if seat.phase is not Phase.FINISHED:
            return None
        result = Result.WIN if seat.won else Result.LOSE
        last_round = Settlement(seat.round.total_score, seat.round.target_score, result)
        return self.secured_win(seat) or last_round

    def turn(self, seat: RunSeat) -> Hashable:
        pack = seat.pack and seat.pack.id
        return seat.phase, seat.blind, len(seat.notes.hands), seat.notes.discards_used, pack
