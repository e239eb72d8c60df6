"""`Game`: any mode, played without a server. docs/game.md is its manual."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from antehall_engine.game import resampling, saving
from antehall_engine.game.actions import list_actions
from antehall_engine.game.offline_room import Json, OfflineRoom, Player
from antehall_engine.game.replay import decode_replay, steps
from antehall_engine.modes.seat_options import USUAL_SEAT, SeatOptions
from antehall_engine.moves import Move
from antehall_engine.options import check_seats
from antehall_engine.rejection import Rejected, quote
from antehall_engine.room_options import AllOptions, parse_all_options, parse_seat_options
from antehall_engine.rulesets import Ruleset

__all__ = ["Game", "IllegalMove"]

_DEFAULT_SEED = "antehall"
_MOVES = [move.__struct_config__.tag for move in Move.__args__]


class IllegalMove(ValueError):
    """The move was refused, and nothing changed. `code` is the protocol's error code."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(str(code), message)
        self.code, self.message = str(code), message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class Game:
    """A game that deals and judges as a room with the same options and chosen seed does.

    Options are those of `createRoom`, in camelCase or snake_case. A bad one is a `ValueError`.
    `handicaps` and `decks` give, by seat, what `setHandicap` and `chooseDeck` would.
    """

    __slots__ = ("_room",)

    def __init__(
        self,
        mode: str = "run",
        players: int | None = None,
        seed: str | int | None = None,
        **options: Any,
    ) -> None:
        handicaps, decks = options.pop("handicaps", None), options.pop("decks", None)
        given = {_camel_case(name): value for name, value in options.items()}
        if seed is not None or not given.get("dealCode"):
            given["seed"] = _DEFAULT_SEED if seed is None else str(seed)
        chosen = parse_all_options(mode, given)
        if isinstance(chosen, Rejected):
            raise ValueError(chosen.message)
        count = given.get("seats") or chosen.mode.seat_range[0] if players is None else players
        if refusal := check_seats(chosen.mode, count, "players"):
            raise ValueError(refusal.message)
        if count > (given.get("seats") or count):
            raise ValueError(f"{count} players do not fit into {chosen.options.seats} seats.")
        if "seats" not in given:
            chosen = chosen._replace(options=replace(chosen.options, seats=int(count)))
        seats = _seat_options(chosen, int(count), handicaps or {}, decks or {})
        seated = [Player(f"p{n}", f"Player {n + 1}", options=seat) for n, seat in enumerate(seats)]
        key = chosen.options.deal_key(given.get("seed", ""), ())
        self._room = OfflineRoom.start(chosen, seated, key)

    @classmethod
    def from_replay(cls, replay: Mapping[str, Any] | str | bytes, moves: int | None = None) -> Self:
        """The game of a replay after its first `moves` moves, or else at its end.

        A replay that departs from its seed and commands before that point is a `ValueError`.
        """
        try:
            text = replay if isinstance(replay, str | bytes) else msgspec.json.encode(replay)
            decoded = decode_replay(text)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(f"That is not a replay: {error}.") from None
        room, made = None, 0
        for made, step in enumerate(steps(decoded)):
            room = step.change.room
            if made == moves:
                break
        if room is None:
            raise ValueError("The game of this replay never starts.")
        if moves not in (None, made):
            raise ValueError(f"This replay has {made} moves, so moves is 0 to {made}, not {moves}.")
        return cls._of(room)

    @classmethod
    def from_view(cls, view: Mapping[str, Any], seed: str | int = 0) -> Self:
        """A game that looks like this view of a live room, with all the rest drawn from `seed`."""
        return cls._of(resampling.from_view(view, str(seed)))

    @classmethod
    def loads(cls, text: str | bytes) -> Self:
        """The game that `dumps` wrote, in this release or an earlier one."""
        return cls._of(saving.loads(text))

    @property
    def players(self) -> int:
        return len(self._room.players)

    @property
    def ruleset(self) -> Ruleset:
        return self._room.mode.ruleset

    @property
    def to_move(self) -> list[int]:
        """The seats that the game waits for. Any of them may move next."""
        return list(filter(self._room.awaits, range(len(self._room.players))))

    @property
    def over(self) -> bool:
        return self._room.is_over

    def view(self, seat: int | None = 0) -> Json:
        """What the seat sees, as in a snapshot's `state`. With None, what a spectator sees."""
        return self._room.view(None if seat is None else self._checked(seat))

    def actions(self, seat: int = 0) -> Sequence[Json]:
        """Every legal move, as a command: one per set of cards, and no arranging or resigning."""
        return list_actions(self._room, self._checked(seat))

    def step(self, command: Mapping[str, Any], seat: int = 0) -> list[Json]:
        """Makes a move, and returns the events that the seat is told. Raises `IllegalMove`."""
        change = self._room.apply(self._checked(seat), _read_move(command))
        if isinstance(change, Rejected):
            raise IllegalMove(change.code, change.message)
        if self.ruleset.mods:  # As in a room, a hook that fails in the view costs only this move.
            change.room.view(seat)
        self._room = change.room
        return change.events_for(seat)

    def copy(self) -> Self:
        """An independent game with the same future."""
        return self._of(self._room)

    def resample(self, seat: int = 0, seed: str | int = 0) -> Self:
        """A copy that looks the same to the seat, with all that it cannot know drawn afresh."""
        return self._of(resampling.resample(self._room, self._checked(seat), str(seed)))

    def dumps(self) -> str:
        """The whole game as JSON text, including all that is hidden."""
        return saving.dumps(self._room)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).loads, (self.dumps(),)

    def __repr__(self) -> str:
        status = "over" if self.over else f"to_move={self.to_move}"
        return f"<Game {self._room.mode.name}, players={self.players}, {status}>"

    @classmethod
    def _of(cls, room: OfflineRoom) -> Self:
        game = cls.__new__(cls)
        game._room = room
        return game

    def _checked(self, seat: int) -> int:
        if seat not in (seats := range(len(self._room.players))):
            raise ValueError(f"There is no seat {quote(seat)}. The seats are 0 to {seats[-1]}.")
        return seat


def _seat_options(
    chosen: AllOptions, count: int, handicaps: Mapping[int, Any], decks: Mapping[int, str]
) -> list[SeatOptions]:
    seats = [USUAL_SEAT] * count
    is_by_seat = isinstance(handicaps, Mapping) and isinstance(decks, Mapping)
    if not (is_by_seat and all(isinstance(each or {}, Mapping) for each in handicaps.values())):
        raise ValueError('handicaps and decks go by seat, as in handicaps={1: {"lives": 2}}.')
    handicaps, decks = _by_seat(handicaps), _by_seat(decks)
    for seat in (*handicaps, *decks):
        if seat not in range(count):
            raise ValueError(f"There is no seat {quote(seat)}. The seats are 0 to {count - 1}.")
        given = handicaps.get(seat) or {}, decks.get(seat)
        parsed = parse_seat_options(chosen.mode, chosen.mode_options, *given)
        if isinstance(parsed, Rejected):
            raise ValueError(parsed.message)
        seats[seat] = parsed
    return seats


def _by_seat(given: Mapping[Any, Any]) -> dict[Any, Any]:
    """In JSON, a seat's number is text."""
    return {int(seat) if str(seat).isdecimal() else seat: each for seat, each in given.items()}


def _as_builtin(value: Any) -> object:
    """Bots often choose cards with numpy, whose strings and arrays no state may hold."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a {type(value).__name__}")


_encode_command = msgspec.json.Encoder(enc_hook=_as_builtin).encode
_decode_move = msgspec.json.Decoder(Move).decode


def _read_move(command: object) -> Move:
    try:
        move: Move = _decode_move(_encode_command(command))
    except (TypeError, msgspec.ValidationError) as error:
        kind = command.get("type") if isinstance(command, Mapping) else None
        if isinstance(kind, str) and kind not in _MOVES:
            message = f"{quote(kind)} is not a move. Use one of: {', '.join(_MOVES)}."
            raise IllegalMove("UNKNOWN_COMMAND", message) from None
        raise IllegalMove("BAD_MESSAGE", f"{quote(command)} is not a command: {error}.") from None
    return move


def _camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)
