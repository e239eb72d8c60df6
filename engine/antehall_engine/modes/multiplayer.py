"""What `versus` and `coop` have in common: a player may have to wait for the others."""

from collections.abc import Hashable

from antehall_engine import moves
from antehall_engine.modes.base import OptionsT, Settlement, SharedT
from antehall_engine.modes.run_based import RunBased
from antehall_engine.modes.seat_group import SeatT
from antehall_engine.moves import Move
from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.views import (
    PublicView,
)

_WHEN_OUT_OF_HANDS = ("arrangeJokers", "arrangeHand", "resign")
_WHEN_READY = ("use", "sell", *_WHEN_OUT_OF_HANDS)


class Multiplayer(RunBased[OptionsT, SharedT, SeatT]):
    def settlement(self, seat: SeatT) -> Settlement | None:
        return seat.settlement

    def legal(self, shared: SharedT, seat: SeatT) -> list[str]:
        alone = super().legal(shared, seat)
        if not seat.is_waiting:
            return alone
        return [command for command in self._while_waiting(seat) if command in alone]

    def turn(self, seat: SeatT) -> Hashable | None:
        if seat.is_waiting:
            return None
        return seat.meetings, seat.phase, len(seat.notes.hands), seat.notes.discards_used

    def public_view(self, shared: SharedT, seat: SeatT) -> PublicView:
        view = super().public_view(shared, seat)
        if seat.is_waiting:
            view["phase"] = "waiting"
        if seat.is_out_of_hands:
            view["playsLeft"] = 0  # Also when it is the cards that ran out.
        return view

    def _while_waiting(self, seat: SeatT) -> tuple[str, ...]:
        """The commands that waiting does not bar."""
        return _WHEN_READY if seat.vote else _WHEN_OUT_OF_HANDS

    def _check_waiting(self, seat: SeatT, move: Move) -> Rejected | None:
        if not seat.is_waiting or move.__struct_config__.tag in self._while_waiting(seat):
            return None
        wants_to_play = seat.is_out_of_hands and isinstance(move, moves.SelectCards)
        code = Reason.NO_PLAYS_LEFT if wants_to_play else Reason.WRONG_PHASE
        return Rejected(code, self._why_waiting(seat))

    def _why_waiting(self, seat: SeatT) -> Message:
        if seat.vote:
            return Message("You are ready for the blind. Wait for the others.")
        return Message("You are out of hands. Wait for the others to finish the round.")
