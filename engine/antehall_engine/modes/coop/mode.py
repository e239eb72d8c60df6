"""Everyone has a run of their own, and all face each blind together."""

from collections.abc import Sequence

from antehall_engine.events import GameEvent
from antehall_engine.modes.base import ModeState
from antehall_engine.modes.coop.team import Team, TeamScore
from antehall_engine.modes.multiplayer import Multiplayer
from antehall_engine.modes.run import NothingShared, RunOptions
from antehall_engine.modes.seat_group import GroupSeat, Vote
from antehall_engine.modes.seat_options import SeatOptions, seated
from antehall_engine.moves import Move
from antehall_engine.rejection import Rejected
from antehall_engine.views import (
    PublicView,
    SharedView,
)

BANS = ("hieroglyph", "petroglyph")  # They would put the players on different antes.


class CoopOptions(RunOptions, frozen=True):
    def mode_bans(self) -> tuple[str, ...]:
        return BANS


CoopState = ModeState[NothingShared, GroupSeat]


class Coop(Multiplayer[CoopOptions, NothingShared, GroupSeat]):
    name = "coop"
    seat_range = range(2, 5)
    default_seats = 2
    is_team_game = True
    options_type = CoopOptions
    shared_type = NothingShared
    seat_type = GroupSeat

    def start(
        self,
        options: CoopOptions,
        players: Sequence[str],
        key: str,
        seats: Sequence[SeatOptions] = (),
    ) -> CoopState:
        # A key for each seat: with one key, a teammate's plays would show your own draw pile.
        runs = [
            options.new_run(player, f"{key}:{index}", seat)
            for index, (player, seat) in enumerate(seated(players, seats))
        ]
        team = Team([GroupSeat.of(run) for run in runs], self.ruleset)
        team.share_blinds()
        return ModeState(NothingShared(), tuple(team.seats))

    def _apply(
        self, game: CoopState, index: int, move: Move
    ) -> tuple[CoopState, list[GameEvent]] | Rejected:
        team = Team(game.seats, self.ruleset)
        refusal = self._check_waiting(game.seats[index], move) or team.play(index, move)
        return refusal or (ModeState(game.shared, tuple(team.seats)), team.events)

    def public_view(self, shared: NothingShared, seat: GroupSeat) -> PublicView:
        view = super().public_view(shared, seat)
        if seat.vote:
            view["vote"] = seat.vote.value
        return view

    def shared_view(self, game: CoopState) -> SharedView:
        score = TeamScore.of(game.seats)
        return {"team": {"totalScore": score.total, "targetScore": score.target}}

    def _while_waiting(self, seat: GroupSeat) -> tuple[str, ...]:
        allowed = super()._while_waiting(seat)
        if seat.vote is None:
            return allowed
        return ("skipBlind" if seat.vote is Vote.PLAY else "selectBlind", *allowed)
