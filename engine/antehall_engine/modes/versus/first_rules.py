"""How a match ends under rules version 1: by who is out first, however far each has come."""

from collections.abc import Sequence

from antehall_engine.modes.base import Result
from antehall_engine.modes.versus.match import Match, VersusSeat
from antehall_engine.run.core.state import Phase


class LastStandingMatch(Match):
    @staticmethod
    def rank(seat: VersusSeat) -> tuple[float, ...]:
        return (seat.outlasted,)

    def _fail_blind(self, index: int) -> None:
        if self.seats[index].lives > 1:  # A last life is left to `_take_last_lives`.
            super()._fail_blind(index)

    def _settle_by_lives(self) -> None:
        """These rules have no last duel."""

    def _go_on(self) -> None:
        self._take_last_lives()
        super()._go_on()

    def _take_last_lives(self) -> None:
        """Those who fail a blind neck and neck go out together, whoever's hand came in first."""
        at_stake = {
            index: seat
            for index, seat in self.remaining.items()
            if seat.lives == 1 and seat.phase is Phase.PLAYING and not seat.faces_duel
        }
        undecided = {
            seat.progress
            for seat in at_stake.values()
            if seat.round.plays_left == 1 and not seat.is_out_of_hands
        }
        failed = [
            index
            for index, seat in at_stake.items()
            if seat.is_out_of_hands and seat.progress not in undecided
        ]
        self._take_lives(failed, "blind")

    def _settle_decided(self) -> None:
        out = [index for index, seat in self.remaining.items() if not seat.lives]
        result = Result.DRAW if len(out) == len(self.remaining) else Result.LOSE
        self._put_out(out, result)

    def _put_out(self, indices: Sequence[int], result: Result) -> None:
        gone = [seat for seat in self.seats if seat.settlement]
        for index in indices:
            seat = self.seats[index]
            self.change(index, outlasted=sum(not _missed_the_same_duel(seat, o) for o in gone))
        super()._put_out(indices, result)
        if len(self.remaining) == 1:
            [winner] = self.remaining
            self.change(winner, outlasted=len(self.seats) - 1)
            self._settle_as(winner, Result.WIN)


def _missed_the_same_duel(one: VersusSeat, other: VersusSeat) -> bool:
    """Such players go out together, though their clocks are dealt with in seat order."""
    return one.late and not one.vote and other.late and one.meetings == other.meetings
