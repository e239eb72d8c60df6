"""What a seated player's commands do to a room."""

from msgspec.structs import replace

from antehall_engine import results
from antehall_engine.events import GameEvent
from antehall_engine.game.replay import BotTookSeat, MissedCatchUp
from antehall_engine.modes.base import AnyState, Settlement
from antehall_engine.moves import Command, Move, Resign
from antehall_engine.rejection import Message, Rejected
from antehall_server.protocol.commands import Chat, MutePlayer, SeatCommand
from antehall_server.protocol.errors import Code
from antehall_server.protocol.events import ForcedBy, RoomEvent
from antehall_server.rooms import chat, lobby, mutes
from antehall_server.rooms.seat import MoveReason, PersonSeat, Seat, StandIn
from antehall_server.rooms.state import (
    FinishedRoom,
    PlayingRoom,
    Room,
    Transition,
    WaitingRoom,
)

_STAND_IN_LEVEL = "hard"
_FORCED: dict[MoveReason, ForcedBy] = {MoveReason.CLOCK: "clock", MoveReason.AWAY: "away"}


def apply(room: Room, index: int, command: SeatCommand) -> Transition | Rejected:
    if not isinstance(command, Move):
        player = room.seats[index].player_id
        if isinstance(command, Chat):
            return chat.say(room, index, command)
        if isinstance(command, MutePlayer):
            return mutes.apply(room, player, command)
        return lobby.apply(room, player, command)
    playing = in_play(room, index)
    if isinstance(playing, Rejected):
        return playing
    if type(command) is Resign:
        return give_up(playing, index, MoveReason.RESIGNED)
    return apply_move(playing, index, command)


def in_play(room: Room, index: int) -> PlayingRoom | Rejected:
    """The room, if this seat's game is under way."""
    if isinstance(room, PlayingRoom) and not room.settlement(index):
        return room
    if isinstance(room, WaitingRoom):
        return Rejected(
            Code.GAME_NOT_STARTED, Message("The game has not started. The host starts it.")
        )
    return results.ALREADY_SETTLED


def legal(room: Room, index: int) -> list[str]:
    if isinstance(room, WaitingRoom):
        return lobby.legal(room, index)
    if isinstance(room, FinishedRoom):
        return [] if room.meta.secret else ["rematch"]
    if room.settlement(index):
        return []
    return room.mode.legal(room.game.shared, room.game.seats[index])


def apply_move(
    room: PlayingRoom, index: int, move: Move, reason: MoveReason | None = None
) -> Transition | Rejected:
    """For a seat that is still in the game."""
    outcome = room.mode.apply(room.game, index, move)
    if isinstance(outcome, Rejected):
        return outcome
    return _advance(room, index, move, *outcome, reason)


def force_move(
    room: PlayingRoom, index: int, move: Move, reason: MoveReason | None = None
) -> Transition:
    transition = apply_move(room, index, move, reason)
    assert not isinstance(transition, Rejected), "Resigning and a timeout move must be legal"
    return transition


def miss_catch_up(room: PlayingRoom, index: int) -> Transition:
    game, events = room.mode.miss_catch_up(room.game, index)
    return _advance(room, index, MissedCatchUp(), game, events, MoveReason.CLOCK)


def give_up(room: PlayingRoom, index: int, reason: MoveReason) -> Transition:
    if room.mode.is_team_game and sum(not seat.bot_level for seat in room.seats) > 1:
        return hand_to_bot(room, index, reason)
    return force_move(room, index, Resign(), reason)


def hand_to_bot(room: PlayingRoom, index: int, reason: MoveReason) -> Transition:
    seat = replace(room.seats[index], stand_in=StandIn(_STAND_IN_LEVEL))
    events: list[RoomEvent] = [
        {"type": "botTookSeat", "playerId": seat.player_id, "reason": reason.value}
    ]
    if conceded := reason is MoveReason.RESIGNED:
        settlement = results.concession(room.mode, room.game, index)
        seat = replace(seat, stand_in=StandIn(_STAND_IN_LEVEL, settlement), end_reason=reason)
        events.append(_settlement_event(seat, settlement))
    room = room.with_seat(index, seat)
    return Transition(room, BotTookSeat(conceded), seat.player_id, room_events=events)


def settlement_view(seat: Seat, settlement: Settlement) -> results.Settlement:
    return results.settlement_view(settlement, seat.end_reason.value if seat.end_reason else None)


def _advance(
    room: PlayingRoom,
    index: int,
    command: Command,
    game: AnyState,
    events: list[GameEvent],
    reason: MoveReason | None,
) -> Transition:
    """Takes the game as a move has left it, and announces whoever that settled."""
    settled = results.newly_settled(room.mode, room.game, game)
    room, player = replace(room, game=game), room.seats[index].player_id
    if not (settled or reason):
        return Transition(room, command, player, events, only_game=True)
    room_events: list[RoomEvent] = []
    if reason and (forced_by := _FORCED.get(reason)):
        room_events.append({"type": "forcedMove", "playerId": player, "reason": forced_by})
    if reason and index in settled and isinstance(seat := room.seats[index], PersonSeat):
        room = room.with_seat(index, replace(seat, end_reason=reason))
    for place, settlement in settled.items():
        if not room.seats[place].conceded:
            room_events.append(_settlement_event(room.seats[place], settlement))
    if not all(map(room.mode.settlement, game.seats)):
        return Transition(room, command, player, events, room_events)
    finished = room.finished()
    room_events.append(results.game_over_event(finished.ranking()))
    return Transition(finished, command, player, events, room_events)


def _settlement_event(seat: Seat, settlement: Settlement) -> results.Settled:
    return results.settlement_event(seat.player_id, settlement_view(seat, settlement))
