"""A room without sockets, clocks or a store. It is immutable: each change gives a new one."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from antehall_engine import results
from antehall_engine.events import GameEvent
from antehall_engine.modes.base import AnyMode, AnyState, Settlement
from antehall_engine.modes.seat_options import USUAL_SEAT, SeatOptions
from antehall_engine.moves import Move, Resign
from antehall_engine.rejection import Rejected
from antehall_engine.results import EndReason, GameOver, Settled
from antehall_engine.room_options import AllOptions, options_view
from antehall_engine.run.core.state import Item

# A JSON object, such as a view, an event or a command.
Json = dict[str, Any]

_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode


class Player(Struct, frozen=True, omit_defaults=True, rename="camel"):
    """What is kept of a seat beside the mode's own state."""

    id: str
    name: str
    seq: int = 0
    bot: bool = False
    end_reason: EndReason | None = None
    conceded: Settlement | None = None
    # While their jokers lie face down, the row as it was before. A resampling starts from that.
    jokers_last_seen: tuple[Item, ...] = ()
    options: SeatOptions = USUAL_SEAT


class Change(NamedTuple):
    room: "OfflineRoom"
    game_events: list[GameEvent]
    room_events: Sequence[Settled | GameOver] = ()

    def events_for(self, index: int | None) -> list[Json]:
        """What a seat, or with None a spectator, is told."""
        player = None if index is None else self.room.players[index].id
        events = [*self.room.mode.events_for(player, self.game_events), *self.room_events]
        return plain(events) if events else []


class OfflineRoom(Struct, frozen=True):
    mode: AnyMode
    options: Mapping[str, Any]  # As views show them.
    players: tuple[Player, ...]
    state: AnyState

    @classmethod
    def start(cls, chosen: AllOptions, players: Sequence[Player], key: str) -> Self:
        # Whoever knows the seed knows every card, so nothing keeps it.
        options = replace(chosen.options, seed=None, deal_code=None, move_seconds=0)
        shown = plain(options_view(options, chosen.mode_options))
        ids, seats = [player.id for player in players], [player.options for player in players]
        state = chosen.mode.start(chosen.mode_options, ids, key, seats)
        return cls(chosen.mode, shown, tuple(players), state)

    @property
    def is_over(self) -> bool:
        return all(map(self.mode.settlement, self.state.seats))

    def seat_of(self, player_id: object) -> int | None:
        return next((n for n, player in enumerate(self.players) if player.id == player_id), None)

    def can_move(self, index: int) -> bool:
        """True also for the seat of one who conceded, since somebody must play on for the team."""
        return self.mode.settlement(self.state.seats[index]) is None

    def awaits(self, index: int) -> bool:
        return self.can_move(index) and self.mode.turn(self.state.seats[index]) is not None

    def legal(self, index: int) -> Sequence[str]:
        if not self.can_move(index):
            return ()
        return self.mode.legal(self.state.shared, self.state.seats[index])

    def settlement(self, index: int) -> Settlement | None:
        return self.players[index].conceded or self.mode.settlement(self.state.seats[index])

    def ranking(self) -> list[str]:
        conceded = [player.conceded is not None for player in self.players]
        return [self.players[n].id for n in results.ranking(self.mode, self.state, conceded)]

    def view(self, index: int | None) -> Json:
        """A seat's, or with None a spectator's. It shares nothing with the game."""
        mode, state, is_over = self.mode, self.state, self.is_over
        view: Json = {
            "room": "",
            "mode": mode.name,
            "gameStatus": "finished" if is_over else "playing",
            "seedHash": "",
            "options": self.options,
            **mode.shared_view(state),
            "players": {player.id: self._public_view(n) for n, player in enumerate(self.players)},
        }
        if is_over:
            view["ranking"] = self.ranking()
        if index is not None:
            view["you"] = {
                "playerId": self.players[index].id,
                "seq": self.players[index].seq,
                "legal": self.legal(index),
                **mode.private_view(state.shared, state.seats[index]),
            }
        return cast(Json, plain(view))

    def apply(self, index: int, move: Move) -> Change | Rejected:
        if not self.can_move(index):
            return results.ALREADY_SETTLED
        outcome = self.mode.apply(self.state, index, move)
        if isinstance(outcome, Rejected):
            return outcome
        return self._advance(index, *outcome, "resigned" if type(move) is Resign else None)

    def miss_catch_up(self, index: int) -> Change:
        return self._advance(index, *self.mode.miss_catch_up(self.state, index), "clock")

    def hand_to_bot(self, index: int, *, conceded: bool) -> Change:
        if not conceded:
            return Change(self._with_player(index, bot=True), [])
        settlement = results.concession(self.mode, self.state, index)
        room = self._with_player(index, bot=True, conceded=settlement, end_reason="resigned")
        return Change(room, [], [room._settlement_event(index, settlement)])

    def _advance(
        self, index: int, state: AnyState, events: list[GameEvent], reason: EndReason | None
    ) -> Change:
        players = list(self.players)
        players[index] = replace(players[index], seq=players[index].seq + 1)
        for n, seat in enumerate(state.seats):
            seen = _jokers_last_seen(players[n], self.state.seats[n], seat)
            if seen is not players[n].jokers_last_seen:
                players[n] = replace(players[n], jokers_last_seen=seen)
        room = OfflineRoom(self.mode, self.options, tuple(players), state)
        if not (settled := results.newly_settled(self.mode, self.state, state)):
            return Change(room, events)
        if reason and index in settled:
            room = room._with_player(index, end_reason=reason)
        room_events: list[Settled | GameOver] = [
            room._settlement_event(n, settlement)
            for n, settlement in settled.items()
            if not players[n].conceded
        ]
        if room.is_over:
            room_events.append(results.game_over_event(room.ranking()))
        return Change(room, events, room_events)

    def _with_player(self, index: int, **fields: object) -> Self:
        players = list(self.players)
        players[index] = replace(players[index], **fields)
        return replace(self, players=tuple(players))

    def _settlement_event(self, index: int, settlement: Settlement) -> Settled:
        player = self.players[index]
        view = results.settlement_view(settlement, player.end_reason)
        return results.settlement_event(player.id, view)

    def _public_view(self, index: int) -> Json:
        player, settlement = self.players[index], self.settlement(index)
        view: Json = {
            "name": player.name,
            "seat": index,
            "connected": True,
            "bot": player.bot,
            "gameOver": settlement is not None,
            **self.mode.public_view(self.state.shared, self.state.seats[index]),
        }
        if player.options is not USUAL_SEAT:
            view |= player.options.view()
        if settlement:
            view["settlement"] = results.settlement_view(settlement, player.end_reason)
        return view


def plain(value: object) -> Any:
    """As a client would receive it: lists, dicts, texts and numbers that are the caller's own."""
    return _decode(_encode(value))


def _jokers_last_seen(player: Player, old: object, new: object) -> tuple[Item, ...]:
    for joker in getattr(new, "jokers", ()):
        if joker.face_down:
            before = getattr(old, "jokers", ())
            return player.jokers_last_seen or tuple(item for item in before if not item.face_down)
    return ()
