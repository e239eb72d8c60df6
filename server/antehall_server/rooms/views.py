"""What each subscriber may know of a room. This is the only way that state reaches a socket."""

import msgspec
from msgspec import Struct

from antehall_engine.room_options import DEAL_PREFIX
from antehall_engine.views import PrivateView, SharedView
from antehall_server.protocol.views import (
    ClockView,
    Options,
    OwnSeatView,
    Player,
    RoomView,
    SeatView,
    SpectatorView,
    TournamentSeating,
    View,
    You,
)
from antehall_server.rooms.daily import options_shown
from antehall_server.rooms.game_id import game_id
from antehall_server.rooms.options import Daily, TableOf
from antehall_server.rooms.play import legal, settlement_view
from antehall_server.rooms.seat import BotSeat
from antehall_server.rooms.state import FinishedRoom, PlayingRoom, Room, WaitingRoom

_BEFORE_THE_DEAL: PrivateView = {"hand": ()}


class Views(Struct, frozen=True):
    """Everyone's view of one room."""

    room: Room
    public: SpectatorView
    own: dict[str, You]  # By player id.

    def of(self, player_id: str) -> View:
        return {**self.public, "you": self.own[player_id]}


def render(room: Room) -> Views:
    own = {seat.player_id: _you(room, index) for index, seat in enumerate(room.seats)}
    return Views(room, spectator_view(room), own)


def player_view(room: Room, index: int) -> View:
    return {**spectator_view(room), "you": _you(room, index)}


def spectator_view(room: Room) -> SpectatorView:
    shared: SharedView = {}
    if isinstance(room, WaitingRoom):
        chosen = [room.seat_options(seat.player_id) for seat in room.seats]
        views = {each: room.mode.lobby_view(room.mode_options, each) for each in {*chosen}}
        shown = [views[each] for each in chosen]
    else:
        shared = room.mode.shared_view(room.game)
        shown = [room.mode.public_view(room.game.shared, state) for state in room.game.seats]
    players: dict[str, Player] = {
        seat.player_id: {**seat_view(room, index), **shown[index]}
        for index, seat in enumerate(room.seats)
    }
    return {**_header(room), **shared, "players": players}


def seat_view(room: Room, index: int) -> SeatView:
    """What everyone sees of a player, apart from their game."""
    seat, settlement = room.seats[index], room.settlement(index)
    view: SeatView = {
        "name": seat.name,
        "seat": index,
        "connected": seat.connected or isinstance(seat, BotSeat),
        "bot": bool(seat.bot_level),
        "gameOver": settlement is not None,
    }
    if seat.username:
        view["username"] = seat.username
    if options := room.meta.seat_options.get(seat.player_id):
        view = {**view, **options.view()}
    if settlement:
        view["settlement"] = settlement_view(seat, settlement)
    if not isinstance(room, PlayingRoom):
        return view
    if not (seat.connected or room.paused_at) and (away := room.away_deadline(index)):
        view["awayDeadline"] = away
    return {**view, **clock_view(room, index)}


def clock_view(room: PlayingRoom, index: int) -> ClockView:
    move, catch_up = room.deadlines[index].move, room.deadlines[index].catch_up
    if room.paused_at or room.seats[index].bot_level:
        return {}
    if catch_up:
        return {"deadline": min(move or catch_up, catch_up), "catchUpDeadline": catch_up}
    return {"deadline": move} if move else {}


def own_seat_view(room: Room, index: int) -> OwnSeatView:
    """What only this player sees, apart from their game."""
    seat = room.seats[index]
    view: OwnSeatView = {"playerId": seat.player_id, "seq": seat.seq, "legal": legal(room, index)}
    if seat.entropy:
        view["entropy"] = seat.entropy
    return view


def _you(room: Room, index: int) -> You:
    view = own_seat_view(room, index)
    if isinstance(room, WaitingRoom):
        return {**view, **_BEFORE_THE_DEAL}
    return {**view, **room.mode.private_view(room.game.shared, room.game.seats[index])}


def _header(room: Room) -> RoomView:
    meta = room.meta
    view: RoomView = {
        "room": room.code,
        "mode": room.mode.name,
        "gameStatus": room.status.value,
        "seedHash": meta.seed_hash,
        "options": _options(room),
    }
    if meta.host:
        view["host"] = meta.host
    if meta.muted:
        view["muted"] = meta.muted
    if room.rated:
        view["rated"] = True
    if isinstance(meta.origin, Daily):
        view["daily"] = {"date": meta.origin.date}
        if not isinstance(room, WaitingRoom):
            view["daily"]["counts"] = meta.origin.counts
    if table := room.table:
        view["tournament"] = _tournament_seating(table)
    if meta.shared_seed:
        view["sharedSeed"] = True
    if meta.secret:
        view["secretUntil"] = meta.secret.until
    if isinstance(room, WaitingRoom):
        if room.starts_at:
            view["startsAt"] = room.starts_at
        if kept := room.kept_seats():
            view["keptSeats"], view["keptUntil"] = kept, room.kept_until
    elif isinstance(room, FinishedRoom):
        if not meta.secret:
            view["seed"], view["dealCode"] = meta.seed, DEAL_PREFIX + room.deal_key()
        view["ranking"], view["gameId"] = room.ranking(), game_id(room)
        if room.rematch:
            view["rematch"] = room.rematch
    return view


def _tournament_seating(table: TableOf) -> TournamentSeating:
    view: TournamentSeating = {
        "tournamentId": table.tournament_id,
        "round": table.round,
        "table": table.number,
        "noShowDeadline": table.no_show_deadline,
        "roundDeadline": table.round_deadline,
    }
    return {**view, "cancelled": True} if table.cancelled else view


def _options(room: Room) -> Options:
    return msgspec.convert(options_shown(room), Options)
