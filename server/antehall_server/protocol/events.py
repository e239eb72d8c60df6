"""The types of the events that a room adds to those of `antehall_engine.events`."""

from typing import Annotated, Literal, TypedDict

from antehall_engine.events import GameEvent, PlayerId
from antehall_engine.results import EndReason, GameOver, Settled
from antehall_engine.views import ModeName, doc

ForcedBy = Literal["clock", "away"]


class ForcedMove(TypedDict):
    """The server made the move of this update for a person."""

    type: Literal["forcedMove"]
    playerId: PlayerId
    reason: Annotated[ForcedBy, doc("A clock ran out, or they stayed away.")]


class BotTookSeat(TypedDict):
    """In `coop`, a bot plays on for a person."""

    type: Literal["botTookSeat"]
    playerId: PlayerId
    reason: Annotated[EndReason, doc("Why the person stopped playing.")]


class ChatSent(TypedDict):
    """A player said something."""

    type: Literal["chat"]
    playerId: PlayerId
    text: Annotated[str, doc("Exactly what they sent. Show it as text.")]


class Kicked(TypedDict):
    """The host took a player's seat away. They stay as a spectator."""

    type: Literal["kicked"]
    playerId: PlayerId


class RematchOffered(TypedDict):
    """A player was the first to ask for a rematch."""

    type: Literal["rematch"]
    playerId: PlayerId
    room: Annotated[str, doc("The next room's code.")]


class MatchCancelled(TypedDict):
    """A quick match's opponent never came, or left. The player is back in the queue."""

    type: Literal["matchCancelled"]
    playerId: PlayerId
    mode: Annotated[ModeName, doc("The mode of that queue.")]


RoomEvent = (
    Settled
    | GameOver
    | ForcedMove
    | BotTookSeat
    | ChatSent
    | Kicked
    | RematchOffered
    | MatchCancelled
)
Event = GameEvent | RoomEvent
