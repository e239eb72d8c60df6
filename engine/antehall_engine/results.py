"""How the end of a game is worked out and told, both in a room and in a `Game`."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from antehall_engine.events import PlayerId
from antehall_engine.modes import base
from antehall_engine.modes.base import AnyMode, AnyState, Result
from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.views import doc

EndReason = Literal["resigned", "left", "away", "clock", "stopped"]

ALREADY_SETTLED = Rejected(
    Reason.GAME_ALREADY_FINISHED, Message("Your game is over. You can still watch.")
)


class Settlement(TypedDict):
    """How a player's game ended."""

    finalScore: Annotated[float, doc("The last or winning round's score. In `coop`, the team's.")]
    targetScore: Annotated[float, doc("The target of that round.")]
    result: Annotated[Literal["WIN", "LOSE", "DRAW"], doc("Only `versus` has draws.")]
    reason: NotRequired[Annotated[EndReason, doc("Why it ended, if not by their own play.")]]


class Settled(Settlement):
    """A player's game ended. It comes once for each player."""

    type: Literal["settlement"]
    playerId: PlayerId


class GameOver(TypedDict):
    """The game ended for everyone. It comes once for each room."""

    type: Literal["gameOver"]
    ranking: Annotated[Sequence[str], doc("The player ids, best first.")]


def newly_settled(mode: AnyMode, before: AnyState, after: AnyState) -> dict[int, base.Settlement]:
    """By seat, for those whose game a change has ended."""
    settled = {}
    for index, seat in enumerate(after.seats):
        old = before.seats[index]
        if seat is not old and (settlement := mode.settlement(seat)) and not mode.settlement(old):
            settled[index] = settlement
    return settled


def concession(mode: AnyMode, state: AnyState, index: int) -> base.Settlement:
    """The result of one who gives up in a team game, which goes on without them."""
    shown = mode.public_view(state.shared, state.seats[index])
    loss = base.Settlement(shown["totalScore"], shown["targetScore"], Result.LOSE)
    return mode.secured_win(state.seats[index]) or loss


def ranking(mode: AnyMode, state: AnyState, conceded: Sequence[bool]) -> list[int]:
    """The seats of a finished game, best first. Those who conceded come last."""
    return sorted(mode.ranking(state), key=conceded.__getitem__)


def settlement_view(settlement: base.Settlement, reason: EndReason | None) -> Settlement:
    view: Settlement = {
        "finalScore": settlement.final_score,
        "targetScore": settlement.target_score,
        "result": settlement.result.value,
    }
    if reason:
        view["reason"] = reason
    return view


def settlement_event(player: str, settlement: Settlement) -> Settled:
    return {"type": "settlement", "playerId": player, **settlement}


def game_over_event(ranked_players: Sequence[str]) -> GameOver:
    return {"type": "gameOver", "ranking": ranked_players}
