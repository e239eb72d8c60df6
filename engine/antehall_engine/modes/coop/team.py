"""The course of a co-op game: the team votes on each blind, and plays it for one pooled score."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from antehall_engine import moves
from antehall_engine.events import BlindEnded
from antehall_engine.modes.base import Result, Settlement
from antehall_engine.modes.seat_group import GroupSeat, SeatGroup, Vote
from antehall_engine.moves import Move
from antehall_engine.poker.values import Number, number
from antehall_engine.rejection import Rejected
from antehall_engine.run import blinds
from antehall_engine.run.core.state import Blind, Phase
from antehall_engine.run.hooks.contexts import RoundEnd
from antehall_engine.run.round_end import cash_out, end_round, is_last_blind, wins_and_goes_on


class TeamScore(NamedTuple):
    total: Number
    target: Number

    @classmethod
    def of(cls, seats: Sequence[GroupSeat]) -> "TeamScore":
        # A sum, not a product: one who disables a boss lowers only their own share of its target.
        return cls(
            number(sum(seat.round.total_score for seat in seats)),
            number(sum(seat.round.target_score for seat in seats)),
        )


class Team(SeatGroup[GroupSeat]):
    def play(self, index: int, move: Move) -> Rejected | None:
        seat = self.seats[index]
        choosing = seat.phase is Phase.BLIND_SELECT
        match move:
            case moves.Resign():
                self._finish(Result.LOSE)
            case moves.SelectBlind() if choosing:
                self._vote(index, Vote.PLAY)
            case moves.SkipBlind() if choosing and seat.blind is not Blind.BOSS:
                self._vote(index, Vote.SKIP)
            case _:
                if refusal := self.perform(index, move):
                    return refusal
        if self.seats[index].phase is Phase.PLAYING:
            self._end_blind_if_over()
        self.share_blinds(drawn_by=index if isinstance(move, moves.RerollBoss) else 0)
        return None

    def share_blinds(self, drawn_by: int = 0) -> None:
        """Each run has streams of its own, so one of them draws the boss and the tags for all."""
        model = self.seats[drawn_by]
        shared = model.boss_key, model.bosses_drawn, model.skip_tags
        for index, seat in self.remaining.items():
            if (seat.boss_key, seat.bosses_drawn, seat.skip_tags) != shared:
                with self.run_of(index) as run:
                    run.boss_key, run.bosses_drawn, run.skip_tags = shared
                    blinds.prepare_round(run)

    def _vote(self, index: int, vote: Vote) -> None:
        self.change(index, vote=vote)
        if not self.all_ready:
            return
        skipped = all(seat.vote is Vote.SKIP for seat in self.seats)
        seat = self.seats[index]
        ante, blind = seat.ante, seat.blind
        if skipped:
            self.events.append({"type": "blindSkipped", "ante": ante, "blind": blind.value})
        else:
            self.events.append({"type": "blindStarted", "ante": ante, "blind": blind.value})
        for run in self.enter_blind():
            if skipped:
                blinds.skip_blind(run)
                blinds.prepare_round(run)
            else:
                blinds.start_round(run, stops_at_target=False)

    def _end_blind_if_over(self) -> None:
        score, anyone = TeamScore.of(self.seats), self.seats[0]
        beaten = score.total >= score.target
        if not (beaten or all(seat.is_out_of_hands for seat in self.seats)):
            return
        ended: BlindEnded = {
            "type": "blindEnded",
            "ante": anyone.ante,
            "blind": anyone.blind.value,
            "totalScore": score.total,
            "targetScore": score.target,
        }
        self.events.append(ended)
        ends = self._end_rounds(score, beaten)
        if not any(end.survived for end in ends.values()):
            self._finish(Result.LOSE)
        elif is_last_blind(anyone):
            self._finish(Result.WIN)
        else:
            if wins_and_goes_on(anyone):
                self.seats = [replace(seat, victory=tuple(score)) for seat in self.seats]
                self.events.append({"type": "runWon", "ante": anyone.ante})
            for index in self.remaining:
                with self.run_of(index) as run:
                    cash_out(run, ends[index], pay_reward=beaten)

    def _end_rounds(self, score: TeamScore, beaten: bool) -> dict[int, RoundEnd]:
        """Jokers judge by the team's score, and one that saves, saves all."""
        ends, survived = {}, beaten
        for index in self.remaining:
            with self.run_of(index) as run:
                own = run.round
                run.change_round(total_score=score.total, target_score=score.target)
                ends[index] = end_round(run, beaten=survived)
                survived = ends[index].survived
                run.change_round(total_score=own.total_score, target_score=own.target_score)
        return ends

    def _finish(self, result: Result) -> None:
        score, victory = TeamScore.of(self.seats), self.seats[0].victory
        settlement = Settlement(*victory, Result.WIN) if victory else Settlement(*score, result)
        for index in self.remaining:
            self.settle(index, settlement)
