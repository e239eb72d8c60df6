"""A room at one version: waiting, playing or finished, each with only the fields that it can have.

Rooms are immutable, and whatever a change leaves alone stays the same object. Storage and views
rely on that to skip it.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import compress, count
from operator import is_not
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from antehall_engine import results
from antehall_engine.events import GameEvent
from antehall_engine.modes.base import AnyMode, AnyState, Settlement
from antehall_engine.modes.seat_options import USUAL_SEAT, SeatOptions
from antehall_engine.moves import Command
from antehall_engine.room_options import RoomOptions
from antehall_server.protocol.events import RoomEvent
from antehall_server.rooms.options import Matched, Origin, TableOf
from antehall_server.rooms.seat import CONNECTED, Away, FormerSeat, PersonSeat, Seat, SubscriptionId
from antehall_server.rooms.secret_seeds import Secret


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class RoomMeta(Struct, frozen=True):
    """What seldom changes, whatever the room's status."""

    options: RoomOptions
    seed: str
    seed_hash: str
    created_at: int
    host: str | None = None
    origin: Origin = None
    default_clock: bool = False  # Nobody chose `moveSeconds`, so each start settles it anew.
    game_id: str = ""  # Empty in a room of the first release. See `game_id.py`.
    muted: tuple[str, ...] = ()
    # The last request of a host without a seat, which would otherwise remember it.
    host_request: tuple[SubscriptionId, int] | None = None
    shared_seed: bool = False  # Other rooms have the same seed, so no entropy may count.
    secret: Secret | None = None  # Until the room's actor learns that a shared seed is published.
    seat_options: Mapping[str, SeatOptions] = {}  # By player id, if they are not the usual ones.


class Deadlines(Struct, frozen=True):
    """When one seat's clocks run out, if they run."""

    move: int | None = None
    catch_up: int | None = None


NO_DEADLINES = Deadlines()


CHAT_LINES_KEPT = 30


class Said(Struct, frozen=True, rename="camel"):
    """A line of chat, as it is stored."""

    number: int  # Counted through all that was said in the room.
    player_id: str
    name: str
    text: str


class _Room(Struct, frozen=True, kw_only=True):
    code: str
    mode: AnyMode  # Bound to the ruleset that the room keeps to its end.
    mode_options: Struct
    meta: RoomMeta
    seats: tuple[Seat, ...] = ()
    version: int = 0
    updated_at: int = 0
    chat: tuple[Said, ...] = ()

    @property
    def rated(self) -> bool:
        return isinstance(self.meta.origin, Matched) and self.meta.origin.rated

    @property
    def table(self) -> TableOf | None:
        return self.meta.origin if isinstance(self.meta.origin, TableOf) else None

    def seat_of(self, player_id: str) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.player_id == player_id:
                return index
        return None

    def seat_options(self, player_id: str) -> SeatOptions:
        return self.meta.seat_options.get(player_id, USUAL_SEAT)

    def host_watches(self) -> bool:
        return self.meta.host is not None and self.seat_of(self.meta.host) is None

    def with_seat(self, index: int, seat: Seat) -> Self:
        seats = [*self.seats]
        seats[index] = seat
        return replace(self, seats=tuple(seats))

    def connected_seats(self) -> Iterator[PersonSeat]:
        for seat in self.seats:
            if isinstance(seat, PersonSeat) and seat.presence is CONNECTED:
                yield seat

    def has_someone_connected(self) -> bool:
        for seat in self.seats:  # noqa: SIM110  # Asked on every move; `any` takes five times as long.
            if seat.connected:
                return True
        return False

    def settlement(self, index: int) -> Settlement | None:
        return None

    def away_deadline(self, index: int) -> int | None:
        """When the grace of a player who is away runs out."""
        seat = self.seats[index]
        if not (isinstance(seat, PersonSeat) and isinstance(seat.presence, Away)):
            return None
        if seat.stand_in or self.settlement(index):
            return None
        return seat.presence.since + self.meta.options.grace_seconds * 1000

    def deal_key(self) -> str:
        """What all of the game's chance is drawn from."""
        entropy = [] if self.meta.shared_seed else [seat.entropy for seat in self.seats]
        return self.meta.options.deal_key(self.meta.seed, entropy)

    def _lasting_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _Room.__struct_fields__}


class WaitingRoom(_Room, frozen=True, kw_only=True):
    status: ClassVar[Status] = Status.WAITING

    former: Mapping[str, FormerSeat] = {}
    expected: tuple[str, ...] = ()  # In a rematch, the last game's players.
    starts_at: int | None = None

    @property
    def kept_until(self) -> int:
        return self.meta.created_at + self.meta.options.grace_seconds * 1000

    def kept_seats(self) -> int:
        """How many of the free seats wait for those who are expected."""
        to_come = {*self.expected} - {*self.former, *(seat.player_id for seat in self.seats)}
        return min(len(to_come), self.meta.options.seats - len(self.seats))

    def started(self, game: AnyState) -> "PlayingRoom":
        deadlines = (NO_DEADLINES,) * len(self.seats)
        return PlayingRoom(**self._lasting_fields(), game=game, deadlines=deadlines)


class _StartedRoom(_Room, frozen=True, kw_only=True):
    game: AnyState

    def settlement(self, index: int) -> Settlement | None:
        return self.seats[index].conceded or self.mode.settlement(self.game.seats[index])


class PlayingRoom(_StartedRoom, frozen=True, kw_only=True):
    status: ClassVar[Status] = Status.PLAYING

    deadlines: tuple[Deadlines, ...]  # By seat.
    paused_at: int | None = None

    def has_person_in_play(self) -> bool:
        return any(not (seat.bot_level or self.settlement(n)) for n, seat in enumerate(self.seats))

    def awaits(self, index: int) -> bool:
        """Whether the game needs a move from this seat."""
        state = self.game.seats[index]
        return not self.mode.settlement(state) and self.mode.turn(state) is not None

    def with_deadlines(self, index: int, deadlines: Deadlines) -> Self:
        by_seat = [*self.deadlines]
        by_seat[index] = deadlines
        return replace(self, deadlines=tuple(by_seat))

    def finished(self) -> "FinishedRoom":
        return FinishedRoom(**self._lasting_fields(), game=self.game)


class FinishedRoom(_StartedRoom, frozen=True, kw_only=True):
    status: ClassVar[Status] = Status.FINISHED

    rematch: str | None = None  # The next room's code.

    def ranking(self) -> list[str]:
        conceded = [bool(seat.conceded) for seat in self.seats]
        return [self.seats[n].player_id for n in results.ranking(self.mode, self.game, conceded)]


StartedRoom = PlayingRoom | FinishedRoom
Room = WaitingRoom | StartedRoom
RoomT = TypeVar("RoomT", bound=Room)


class Transition(Struct, frozen=True):
    """One change of a room: one version, one log entry, one update."""

    room: Room
    command: Command  # What the log records.
    player: str | None = None
    events: list[GameEvent] = []  # The game's. Its mode decides who is told what.
    room_events: list[RoomEvent] = []  # They follow the game's, and everyone gets them.
    forced: bool = False  # The server made this move for the player.
    unseats: str | None = None  # A player who loses their seat unasked, and stays to watch.
    only_game: bool = False  # Nothing changed but the game and the player's `seq`.


class Change(Struct, frozen=True):
    """A transition that has been given its version and its deadlines."""

    before: Room
    room: Room
    transition: Transition


class PlayChange(Change, frozen=True):
    """One that touched only seats' parts of a game in play. It has their indices, by part."""

    before: PlayingRoom
    room: PlayingRoom
    seats: Sequence[int]
    game_seats: Sequence[int]
    deadlines: Sequence[int]


def compare(before: Room, room: Room, transition: Transition) -> Change:
    if (
        isinstance(before, PlayingRoom)
        and isinstance(room, PlayingRoom)
        and before.meta is room.meta
        and before.paused_at == room.paused_at
        and before.game.shared is room.game.shared
    ):
        seats = changed(before.seats, room.seats)
        game_seats = changed(before.game.seats, room.game.seats)
        deadlines = changed(before.deadlines, room.deadlines)
        return PlayChange(before, room, transition, seats, game_seats, deadlines)
    return Change(before, room, transition)


def changed(old: Sequence[object], new: Sequence[object]) -> Sequence[int]:
    """The places that do not hold the same object."""
    return () if old is new else [*compress(count(), map(is_not, old, new))]
