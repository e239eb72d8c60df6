"""Coming and going: who sits in a room, and which subscription holds each seat."""

from collections.abc import Collection
from functools import reduce

from msgspec.structs import replace

from antehall_engine.chance import seed_hash
from antehall_engine.moves import Command, Resign
from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.rulesets import load_ruleset, mod_versions, ruleset_name
from antehall_server.protocol.commands import CreateRoom, LeaveRoom
from antehall_server.protocol.errors import Code
from antehall_server.rooms import lobby, play, tables
from antehall_server.rooms.game_id import new_game_id
from antehall_server.rooms.options import RematchOf, RoomSetup
from antehall_server.rooms.seat import (
    CONNECTED,
    LEFT,
    Away,
    BotSeat,
    MoveReason,
    PersonSeat,
    SubscriptionId,
)
from antehall_server.rooms.seat_choices import with_seat_options
from antehall_server.rooms.secret_seeds import SharedSeed, refuse_a_seat
from antehall_server.rooms.state import PlayingRoom, Room, RoomMeta, Transition, WaitingRoom


class Joined(Command, frozen=True):
    name: str


class WentAway(Command, frozen=True):
    players: tuple[str, ...]


def create(
    code: str, setup: RoomSetup, secret_seed: str, host: PersonSeat | None, now: int
) -> Transition:
    seed, host_id = setup.options.seed or secret_seed, host.player_id if host else None
    meta = RoomMeta(
        setup.options, seed, seed_hash(seed), now, host_id, setup.origin, setup.default_clock
    )
    meta = replace(
        meta, game_id=new_game_id(code, now, secret_seed), seat_options=setup.seat_options
    )
    if shared := setup.shared_seed:
        meta = _with_shared_seed(meta, shared)
    room = WaitingRoom(
        code=code,
        mode=setup.mode,
        mode_options=setup.mode_options,
        meta=meta,
        seats=(host,) if host else (),
        expected=setup.expected,
    )
    room = reduce(lobby.with_bot, setup.bots, room)
    for bot, chosen in zip(room.seats[1:], setup.bot_options, strict=False):
        room = with_seat_options(room, bot.player_id, chosen)
    return Transition(room, CreateRoom(setup.mode.name), host_id)


def _with_shared_seed(meta: RoomMeta, shared: SharedSeed) -> RoomMeta:
    return replace(
        meta,
        options=replace(meta.options, seed=None, deal_code=None),
        seed=shared.seed,
        seed_hash=seed_hash(shared.seed),
        shared_seed=True,
        secret=shared.secret,
    )


def rematch_setup(old: Room) -> RoomSetup:
    """The same options, bots, handicaps and decks, under today's rules and with the same mods."""
    ruleset = load_ruleset(ruleset_name(mods=mod_versions(old.mode.ruleset.name)))
    bots = [seat for seat in old.seats if isinstance(seat, BotSeat)]
    people = {seat.player_id for seat in old.seats if isinstance(seat, PersonSeat)}
    return RoomSetup(
        ruleset.modes[old.mode.name],
        old.meta.options,
        old.mode_options,
        origin=RematchOf(old.code),
        bots=tuple(bot.bot_level for bot in bots),
        expected=tuple(seat.player_id for seat in old.connected_seats()),
        default_clock=old.meta.default_clock,
        seat_options={who: each for who, each in old.meta.seat_options.items() if who in people},
        bot_options=tuple(old.seat_options(bot.player_id) for bot in bots),
    )


def has_place_for(room: Room, player_id: str) -> bool:
    is_open = isinstance(room, WaitingRoom) and not lobby.no_seat_free(room)
    return is_open or room.seat_of(player_id) is not None


def kept_seats(room: Room, now: int) -> int:
    """For a room as it is stored, which frees them only while a node runs it."""
    return room.kept_seats() if isinstance(room, WaitingRoom) and now < room.kept_until else 0


def take_free_seat(room: Room, seat: PersonSeat) -> Transition | Rejected:
    if not isinstance(room, WaitingRoom):
        why = Message("The game in room {code} has started.", code=room.code)
        return refuse_a_seat(Code.GAME_ALREADY_STARTED, why, room.meta.secret)
    player_id = seat.player_id
    closed = tables.closed_to(room, player_id) or lobby.no_seat_free(room)
    if refusal := closed or _kept_for_others(room, player_id):
        return refusal
    if former := room.former.get(player_id):
        if former.kicked:
            return Rejected(
                Reason.NOT_ALLOWED, Message("The host took your seat away. You can still watch.")
            )
        seat = replace(seat, seq=former.seq, recent=former.recent, logged=former.logged + 1)
    meta = room.meta if room.meta.host or room.table else replace(room.meta, host=player_id)
    seated = replace(room, meta=meta, seats=(*room.seats, seat))
    return Transition(seated, Joined(seat.name), player_id)


def take_seat_again(
    room: Room, index: int, seat: PersonSeat, holder: SubscriptionId, since: int
) -> Transition:
    if holder != seat.holder:
        since = max(since, seat.held_since + 1)
        seat = replace(seat, holder=holder, held_since=since, last_request=0)
    if isinstance(room, PlayingRoom) and not seat.conceded:
        seat = replace(seat, stand_in=None)
    seat = replace(seat, presence=CONNECTED, logged=seat.logged + 1)
    return Transition(room.with_seat(index, seat), Joined(seat.name), seat.player_id)


def mark_away(room: Room, gone: Collection[SubscriptionId], now: int) -> Transition | None:
    """For the seats that these subscriptions held. One that a newer one took is not touched."""
    players = tuple(seat.player_id for seat in room.connected_seats() if seat.holder in gone)
    if not players:
        return None
    seats = tuple(
        replace(seat, presence=Away(now)) if seat.player_id in players else seat
        for seat in room.seats
    )
    return Transition(replace(room, seats=seats), WentAway(players))


def leave(room: Room, index: int) -> Transition:
    seat = room.seats[index]
    if isinstance(room, WaitingRoom):
        return Transition(lobby.free_seat(room, index), LeaveRoom(), seat.player_id)
    left = room.with_seat(index, replace(seat, presence=LEFT))
    playing = play.in_play(left, index)
    if isinstance(playing, Rejected):
        return Transition(left, LeaveRoom(), seat.player_id)
    given_up = play.give_up(playing, index, MoveReason.LEFT)
    return replace(given_up, command=LeaveRoom()) if given_up.command == Resign() else given_up


def _kept_for_others(room: WaitingRoom, player_id: str) -> Rejected | None:
    # Or else whoever is left in a rated room could invite a friend, and win points from them.
    matched = {*room.former, *(seat.player_id for seat in room.seats), player_id}
    if room.rated and len(matched) > room.meta.options.seats:
        message = Message(
            "Room {code} is a rated match between two other players. It can be watched.",
            code=room.code,
        )
        return Rejected(Code.ROOM_FULL, message)
    free = room.meta.options.seats - len(room.seats) - room.kept_seats()
    if free or player_id in room.expected:
        return None
    return Rejected(
        Code.ROOM_FULL,
        Message(
            "The free seats of room {code} are kept for the last game's players. Watch "
            "it, or try again later.",
            code=room.code,
        ),
    )
