"""What clients send. The moves of the game itself are the engine's."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from antehall_engine.moves import Command, Move

PROTOCOL = 1

CommandId = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | Annotated[str, Meta(max_length=128)]


class Header(Struct, frozen=True):
    """What any command may carry besides its own fields."""

    id: CommandId | None = None
    seq: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    room: str | None = None


class Hello(Command, frozen=True):
    """First on a socket. Without a token it makes a guest."""

    name: str | None = None
    token: str | None = None
    protocol: int | None = None


class Ping(Command, frozen=True):
    """Asks for the server's time."""


class CreateRoom(Command, frozen=True):
    """Makes a room and seats you as its host."""

    mode: str
    options: dict[str, Any] | None = None


class JoinRoom(Command, frozen=True):
    """Takes a free seat or your own seat again, or watches."""

    room: str
    spectate: bool | None = None


class Sync(Command, frozen=True):
    """Asks for a fresh snapshot."""


class LeaveRoom(Command, frozen=True):
    """Frees your seat before the start, and resigns after it."""


class AddEntropy(Command, frozen=True):
    """Sets your contribution to the deal."""

    repeatable: ClassVar[bool] = True
    entropy: Annotated[str, Meta(max_length=64)]


class StartGame(Command, frozen=True):
    """Deals. For the host only."""


class PreviewHand(Command, frozen=True):
    """Asks what these cards would be played as."""

    selected_cards: tuple[str, ...]


class PreviewItems(Command, frozen=True):
    """Asks what you cannot buy, use, pick or sell now with these cards selected, and why."""

    selected_cards: tuple[str, ...] = ()


class AddBot(Command, frozen=True):
    """Seats a bot, `easy` or `hard`. For the host only."""

    repeatable: ClassVar[bool] = True
    level: str | None = None


class Kick(Command, frozen=True):
    """Takes a player's seat away. For the host only."""

    repeatable: ClassVar[bool] = True
    player_id: str


class LeaveSeat(Command, frozen=True):
    """Frees your seat before the start. You watch, and stay the host. For the host only."""

    repeatable: ClassVar[bool] = True


class MutePlayer(Command, frozen=True):
    """Stops a player's chat in this room, or with `muted: false` allows it. For the host only."""

    repeatable: ClassVar[bool] = True
    player_id: str
    muted: bool | None = None


class SetOptions(Command, frozen=True):
    """Changes these options before the start, and leaves the others. For the host only."""

    repeatable: ClassVar[bool] = True
    options: dict[str, Any]


class SetHandicap(Command, frozen=True):
    """Adds whole numbers to a player's own, in place of any earlier ones. For the host only."""

    repeatable: ClassVar[bool] = True
    player_id: str
    lives: float | None = None
    money: float | None = None
    hands: float | None = None
    discards: float | None = None


class ChooseDeck(Command, frozen=True):
    """With `ownDecks`, sets your deck before the start. Without `deck`, you play the room's."""

    repeatable: ClassVar[bool] = True
    deck: str | None = None


class Chat(Command, frozen=True):
    """Says something to the room."""

    repeatable: ClassVar[bool] = True
    text: Annotated[str, Meta(min_length=1, max_length=300)]


class QuickMatch(Command, frozen=True):
    """Looks for an opponent. A snapshot follows once you are seated."""

    mode: str


class CancelMatch(Command, frozen=True):
    """Stops looking."""


class Rematch(Command, frozen=True):
    """After the end, enters a new room with the same options."""


LobbyCommand = (
    AddEntropy | StartGame | AddBot | Kick | SetOptions | LeaveSeat | SetHandicap | ChooseDeck
)
# These change a room from a seat, and are counted by `seq`.
SeatCommand = Move | LobbyCommand | MutePlayer | Chat
RoomCommand = JoinRoom | Sync | LeaveRoom | PreviewHand | PreviewItems | SeatCommand
AnyCommand = Hello | Ping | CreateRoom | QuickMatch | CancelMatch | Rematch | RoomCommand
