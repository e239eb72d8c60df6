"""What a room needs from a game. A mode is pure: it holds no state and changes none it is given.

A game's state is a shared part and a part for each seat, all frozen structs. Whatever a move leaves
alone must stay the same object: rooms skip it by identity when they store the game and work out
patches. Each field of a seat is stored on its own, so give large, slow-changing things a field.

Views and events are plain JSON values that never hold None, NaN or infinity. Their types are in
`antehall_engine.views` and `antehall_engine.events`.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, Generic, TypedDict, TypeVar

from msgspec import Struct

from antehall_engine.cards.frozen import FrozenDict
from antehall_engine.events import GameEvent
from antehall_engine.modes.seat_options import USUAL_SEAT, SeatOptions
from antehall_engine.moves import Move
from antehall_engine.patch import Patch, diff
from antehall_engine.rejection import Message, Reason, Rejected, quote
from antehall_engine.run.core.ruleset import RunRuleset
from antehall_engine.views import (
    HandPreview,
    ItemObstacles,
    ModeName,
    PrivateView,
    PublicView,
    SharedView,
)

OptionsT = TypeVar("OptionsT", bound=Struct)
SharedT = TypeVar("SharedT", bound=Struct)
SeatT = TypeVar("SeatT", bound=Struct)


class Result(StrEnum):
    WIN = "WIN"
    LOSE = "LOSE"
    DRAW = "DRAW"


class Settlement(Struct, frozen=True, rename="camel"):
    final_score: int | float
    target_score: int | float
    result: Result


class Checkpoint(TypedDict):
    """What a replay records of a seat after each change, as its views showed it."""

    hand: Sequence[str]
    totalScore: float


class ModeState(Struct, Generic[SharedT, SeatT], frozen=True):
    shared: SharedT
    seats: tuple[SeatT, ...]

    def with_seat(self, index: int, seat: SeatT) -> "ModeState[SharedT, SeatT]":
        seats = list(self.seats)
        seats[index] = seat
        return ModeState(self.shared, tuple(seats))


class Mode(ABC, Generic[OptionsT, SharedT, SeatT]):
    name: ClassVar[ModeName]
    seat_range: ClassVar[range]
    default_seats: ClassVar[int]
    # A team's game goes on without one who leaves: the room gives their seat to a bot, and applies
    # `Resign`, which ends the game for all, only for the last person.
    is_team_game: ClassVar[bool] = False
    has_catch_up_clock: ClassVar[bool] = False

    # Bounds on the options are `msgspec.Meta` annotations; a `ValueError` in `__post_init__` is
    # shown to the player.
    options_type: type[OptionsT]
    shared_type: type[SharedT]
    seat_type: type[SeatT]

    def __init__(self, ruleset: "Ruleset") -> None:
        self.ruleset = ruleset

    @abstractmethod
    def start(
        self, options: OptionsT, players: Sequence[str], key: str, seats: Sequence[SeatOptions] = ()
    ) -> ModeState[SharedT, SeatT]:
        """A new game for these player ids, with all its chance drawn from `key`."""

    def own_deck(self, options: OptionsT, typed: str) -> str | Rejected:
        """The key of a deck that a player may choose for their own seat."""
        return Rejected(
            Reason.NOT_ALLOWED, Message("Only versus with ownDecks lets a player choose a deck.")
        )

    def apply(
        self, game: ModeState[SharedT, SeatT], index: int, move: Move
    ) -> tuple[ModeState[SharedT, SeatT], list[GameEvent]] | Rejected:
        """The move of an unsettled seat. The room adds the `settlement` and `gameOver` events."""
        if not isinstance(move, Move):
            raise TypeError(
                f"{quote(move)} is not a move. Give one of the classes in antehall_engine.moves; "
                "msgspec.convert(command, Move) makes one from a command."
            )
        return self._apply(game, index, move)

    @abstractmethod
    def _apply(
        self, game: ModeState[SharedT, SeatT], index: int, move: Move
    ) -> tuple[ModeState[SharedT, SeatT], list[GameEvent]] | Rejected: ...

    @abstractmethod
    def preview(self, seat: SeatT, selected: Sequence[str]) -> HandPreview | Rejected:
        """What these cards of an unsettled seat would be played as."""

    def obstacles(self, seat: SeatT, selected: Sequence[str]) -> Mapping[str, ItemObstacles]:
        """By item, what an unsettled seat would be refused now with these cards selected."""
        return {}

    @abstractmethod
    def settlement(self, seat: SeatT) -> Settlement | None:
        """How this player's game ended. The game is over when every seat is settled."""

    def secured_win(self, seat: SeatT) -> Settlement | None:
        """The win of a player who plays on after it. It stands, however the game then ends."""
        return None

    @abstractmethod
    def legal(self, shared: SharedT, seat: SeatT) -> list[str]:
        """The types of the moves that an unsettled seat can make now."""

    @abstractmethod
    def turn(self, seat: SeatT) -> Hashable | None:
        """None unless the game waits for this unsettled seat. A change restarts its clock."""

    @abstractmethod
    def timeout_move(self, game: ModeState[SharedT, SeatT], index: int) -> Move:
        """A legal move that brings the game on, for a player whose time is up."""

    @abstractmethod
    def lobby_view(self, options: OptionsT, seat: SeatOptions = USUAL_SEAT) -> PublicView:
        """What everyone sees of a player before the start."""

    @abstractmethod
    def public_view(self, shared: SharedT, seat: SeatT) -> PublicView:
        """What everyone sees of this player. The room adds `gameOver` and `settlement`."""

    @abstractmethod
    def private_view(self, shared: SharedT, seat: SeatT) -> PrivateView:
        """What only this player sees."""

    def shared_view(self, game: ModeState[SharedT, SeatT]) -> SharedView:
        """What everyone sees of the game as a whole, beside `players`. Always the same fields."""
        return {}

    def changes(self, shared: SharedT, old: SeatT, new: SeatT) -> tuple[Patch, Patch]:
        """The merge patches of a seat's public view, and of its private view with `legal`.

        A mode that knows what its moves change can say so, which is quicker.
        """
        private = diff(self.private_view(shared, old), self.private_view(shared, new))
        was = [] if self.settlement(old) else self.legal(shared, old)
        legal = [] if self.settlement(new) else self.legal(shared, new)
        if legal != was:
            private["legal"] = legal
        return diff(self.public_view(shared, old), self.public_view(shared, new)), private

    @abstractmethod
    def checkpoint(self, seat: SeatT) -> Checkpoint: ...

    def events_for(self, player: str | None, events: list[GameEvent]) -> list[GameEvent]:
        """What a player, or with None a spectator, is told of these events."""
        return events

    def catch_up_seconds(
        self, game: ModeState[SharedT, SeatT], index: int, people: Collection[int]
    ) -> int | None:
        """How long this seat has to reach those of `people` (the seats without a bot) who wait.

        None if nobody is waiting for it. The room starts the clock when this first gives a number.
        """
        return None

    def miss_catch_up(
        self, game: ModeState[SharedT, SeatT], index: int
    ) -> tuple[ModeState[SharedT, SeatT], list[GameEvent]]:
        """The penalty, and every move that brings the seat to where the others wait."""
        raise NotImplementedError(f"{self.name} has no catch-up clock")

    def ranking(self, game: ModeState[SharedT, SeatT]) -> list[int]:
        """The seats of a finished game, best first: winners, then by score, then by seat."""

        def standing(index: int) -> tuple[bool, float]:
            settlement = self.settlement(game.seats[index])
            assert settlement is not None
            return settlement.result is not Result.WIN, -settlement.final_score

        return sorted(range(len(game.seats)), key=standing)

    def lead(self, game: ModeState[SharedT, SeatT], index: int) -> tuple[float, ...]:
        """Higher for a seat that is further ahead, in a game that has to be stopped."""
        return (self.public_view(game.shared, game.seats[index])["totalScore"],)


AnyMode = Mode[Any, Any, Any]
AnyState = ModeState[Any, Any]


@dataclass(frozen=True, eq=False)
class Ruleset(RunRuleset):
    """All that decides how a game goes: the content, the switches and the modes that use them.

    A game's state does not name its ruleset. Whoever stores the state stores `name` beside it.
    """

    name: str
    version: int
    mode_types: Sequence[type[AnyMode]]

    @cached_property
    def modes(self) -> Mapping[str, AnyMode]:
        return FrozenDict({mode_type.name: mode_type(self) for mode_type in self.mode_types})
