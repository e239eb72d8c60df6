"""The variant `survival`: no duels and no bans, so items can save a player or take them back."""

from antehall_engine.modes.base import Result
from antehall_engine.modes.versus.match import Match, VersusSeat
from antehall_engine.moves import Move
from antehall_engine.rejection import Rejected
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.round_end import cash_out, end_round


class SurvivalMatch(Match):
    @staticmethod
    def standing(seat: VersusSeat) -> tuple[int, float]:
        # Spare lives promise nothing here, since a voucher may take their owner back an ante.
        if seat.furthest > seat.progress:
            return seat.furthest, 0
        return seat.progress, seat.round.total_score

    @staticmethod
    def rank(seat: VersusSeat) -> tuple[float, ...]:
        assert seat.settlement is not None
        return seat.settlement.result is not Result.LOSE, *SurvivalMatch.standing(seat)

    def _make(self, index: int, move: Move) -> Rejected | None:
        before = self.seats[index]
        refusal = super()._make(index, move)
        if self.seats[index].progress < before.progress:
            self.change(index, furthest=max(before.furthest, before.progress))
        return refusal

    def _fail_blind(self, index: int) -> None:
        trial = Run.of(self.seats[index], self.ruleset)
        cannot_draw = trial.round.plays_left and trial.modifiers.hand_size <= 0
        if cannot_draw or not end_round(trial, beaten=False).survived:
            super()._fail_blind(index)
            return
        with self.run_of(index) as run:
            cash_out(run, end_round(run, beaten=False), pay_reward=False)
