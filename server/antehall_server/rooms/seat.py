"""A seat in a room: a person's, or a bot's. Immutable, like the room."""

from enum import Enum, StrEnum, auto
from typing import ClassVar

from msgspec import Struct, field

from antehall_engine.modes.base import Settlement


class SubscriptionId(Struct, frozen=True):
    """Names one socket's stay in one room. A process never gives out a number twice."""

    process: str
    number: int = field(name="viewer")


class MoveReason(StrEnum):
    """Why something was done to a seat's game, other than by playing it."""

    RESIGNED = "resigned"
    LEFT = "left"
    AWAY = "away"
    CLOCK = "clock"
    STOPPED = "stopped"  # By a tournament.


class Presence(Enum):
    CONNECTED = auto()
    LEFT = auto()  # On purpose, after the start. Before it, leaving frees the seat.


CONNECTED, LEFT = Presence.CONNECTED, Presence.LEFT


class Away(Struct, frozen=True):
    since: int


class StandIn(Struct, frozen=True):
    """A bot that plays a person's seat in a team game."""

    level: str
    conceded: Settlement | None = None  # If the person resigned. They cannot return to play.


class _Seat(Struct, frozen=True, kw_only=True):
    player_id: str
    name: str
    seq: int = 0
    recent: tuple[int, ...] = ()  # Checksums of the commands up to `seq`.
    logged: int = 1  # Its entries in the log that did not bring the game nearer to its end.


class PersonSeat(_Seat, frozen=True, kw_only=True):
    holder: SubscriptionId  # The last subscription to take the seat, connected or not.
    held_since: int  # Rises with each new holder, so that two claimants can be ordered.
    last_request: int = 0  # The holder's last request that changed the room.
    presence: Presence | Away = CONNECTED
    entropy: str = ""
    stand_in: StandIn | None = None
    end_reason: MoveReason | None = None
    username: str | None = None  # Of an account.

    @property
    def connected(self) -> bool:
        return self.presence is CONNECTED

    @property
    def bot_level(self) -> str | None:
        return self.stand_in.level if self.stand_in else None

    @property
    def conceded(self) -> Settlement | None:
        return self.stand_in.conceded if self.stand_in else None


class BotSeat(_Seat, frozen=True, kw_only=True):
    bot_level: str

    connected: ClassVar[bool] = False
    entropy: ClassVar[str] = ""
    conceded: ClassVar[None] = None
    end_reason: ClassVar[None] = None
    username: ClassVar[None] = None


Seat = PersonSeat | BotSeat


class FormerSeat(Struct, frozen=True):
    """What someone who left the lobby gets back on returning."""

    seq: int
    recent: tuple[int, ...]
    logged: int
    kicked: bool = False
