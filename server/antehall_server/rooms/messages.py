"""What routers and rooms tell each other, within a process or through the relay.

Between two processes, messages arrive in order or not at all. Nodes of two releases talk during a
deploy, so keep every tag, and only add fields, at the end and with defaults.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from antehall_engine.moves import Command
from antehall_server.protocol.commands import RoomCommand
from antehall_server.protocol.frames import Frame, JsonObject
from antehall_server.protocol.replies import ChatLine
from antehall_server.rooms.seat import SubscriptionId


class ProposeRematch(Command, frozen=True):
    """Offers a code for the next room. The answer names the first one that anybody offered."""

    room: str


RoomRequest = RoomCommand | ProposeRematch


class _Message(Struct, tag=True, array_like=True):
    pass


class Request(_Message):
    """A command on its way to the actor that has the room under `epoch`."""

    room: str
    epoch: str
    sender: SubscriptionId
    number: int  # The same in every attempt, so that the command has one effect.
    attempt: int
    player_id: str
    name: str
    spectating: bool
    since: int  # When the sender took its seat, or asked to.
    behind: bool  # The sender may have missed something, and wants a `Resync` first.
    seq: int | None
    command: RoomRequest
    over_limit: bool = False  # Refuse it, unless it is a repeat: only the room can tell.
    username: str | None = None


class Snapshot(Struct, array_like=True):
    epoch: str
    version: int
    state: JsonObject
    since: int
    chat: Sequence[ChatLine] = ()


class Resync(_Message, tag="CatchUp"):
    """A snapshot for a sender that is behind, ahead of the reply to its request."""

    room: str
    subscription: int
    number: int
    attempt: int
    snapshot: Snapshot


class Answer(_Message):
    """The reply to a request, unless an `Update` is."""

    room: str
    subscription: int
    number: int
    attempt: int
    reply: Snapshot | Frame


class Update(_Message):
    """One version of a room, for all its subscriptions in one process."""

    room: str
    epoch: str
    version: int
    patch: dict[str, Any]
    events: Sequence[JsonObject]
    own: dict[int, dict[str, Any]] = {}  # The patch of `you`, by subscription with a seat.
    replies_to: tuple[int, int] | None = None  # A subscription, and the number of its request.
    own_events: dict[int, Sequence[JsonObject]] = {}  # In place of `events`.
    unseated: int | None = None  # A subscription that this change turns into a spectator.


class Replaced(_Message):
    """A newer socket has taken this subscription's seat."""

    room: str
    subscription: int


class Moved(_Message):
    """No actor has the room under this epoch."""

    room: str
    epoch: str


class Unsubscribed(_Message, tag="Departed"):
    room: str
    subscription: SubscriptionId


class SubscriptionCheck(_Message, tag="RollCall"):
    """Rooms and their subscriptions. Each that has ended is answered by `Unsubscribed`."""

    asker: str
    subscriptions: list[tuple[str, int]]


class NodeLeft(_Message, tag="Farewell"):
    """This process has stopped its rooms, and others may take them now."""

    process: str


class ClaimRoom(_Message):
    """The sender needs this room and cannot run it. Whoever can should take it."""

    room: str


Message = (
    Request
    | Resync
    | Answer
    | Update
    | Replaced
    | Moved
    | Unsubscribed
    | SubscriptionCheck
    | NodeLeft
    | ClaimRoom
)
