"""Before the start: entropy, bots, kicks, the host role, and the start itself."""

from msgspec.structs import replace

from antehall_engine.bots import LEVELS
from antehall_engine.moves import Command
from antehall_engine.rejection import Message, Reason, Rejected, either, quote
from antehall_server.protocol import events
from antehall_server.protocol.commands import (
    AddBot,
    AddEntropy,
    ChooseDeck,
    Kick,
    LeaveRoom,
    LeaveSeat,
    LobbyCommand,
    SetHandicap,
    SetOptions,
    StartGame,
)
from antehall_server.protocol.errors import Code
from antehall_server.rooms.daily import ATTEMPT_NOT_CLAIMED, unclaimed_attempt
from antehall_server.rooms.option_changes import set_options
from antehall_server.rooms.options import DEFAULT_MOVE_SECONDS, Daily, Matched
from antehall_server.rooms.seat import BotSeat, FormerSeat, PersonSeat
from antehall_server.rooms.seat_choices import choose_deck, set_handicap
from antehall_server.rooms.secret_seeds import SeedPublished, refuse_a_seat
from antehall_server.rooms.state import FinishedRoom, PlayingRoom, Room, Transition, WaitingRoom

NOT_A_PLAYER = Rejected(
    Code.NOT_A_PLAYER, Message("You are watching this room. Only players can act.")
)
_REMEMBERED_LEAVERS = 32


class HostPassed(Command, frozen=True):
    """The host stayed away, and somebody who is there took over."""


class MatchCancelled(Command, frozen=True):
    """The other half of a quick match never came, or left."""


class KeptSeatsFreed(Command, frozen=True):
    """The last game's players did not come to the rematch in time."""


def legal(room: WaitingRoom, index: int) -> list[str]:
    commands = ["addEntropy"]
    commands += ["chooseDeck"] * bool(getattr(room.mode_options, "own_decks", False))
    if room.seats[index].player_id == room.meta.host and not isinstance(room.meta.origin, Matched):
        commands += ["startGame"] * (len(room.seats) in room.mode.seat_range)
        if room.meta.shared_seed:
            return commands
        commands += ["addBot"] * (len(room.seats) < room.meta.options.seats)
        commands += ["kick"] * (len(room.seats) > 1)
        commands += ["setOptions", "setHandicap"]
    return commands


def apply(room: Room, sender: str, command: LobbyCommand) -> Transition | Rejected:
    for_host = not isinstance(command, AddEntropy | ChooseDeck)
    if for_host and room.table:
        message = Message("A tournament's table has no host. It starts by itself.")
        return Rejected(Reason.NOT_ALLOWED, message)
    if for_host and sender != room.meta.host:
        return Rejected(Code.NOT_HOST, Message("Only the host can do that."))
    if isinstance(room, PlayingRoom):
        return Rejected(Code.GAME_ALREADY_STARTED, Message("The game has already started."))
    if isinstance(room, FinishedRoom):
        return Rejected(
            Reason.GAME_ALREADY_FINISHED, Message("The game is over. Ask for a rematch.")
        )
    if for_host and isinstance(room.meta.origin, Matched):
        return Rejected(
            Reason.NOT_ALLOWED, Message("A quick match starts by itself, with these players.")
        )
    if for_host and room.meta.shared_seed and not isinstance(command, StartGame):
        return Rejected(
            Reason.NOT_ALLOWED,
            Message(
                "Others play this same deal, so its options and its players cannot be changed."
            ),
        )
    result: Transition | Rejected
    match command:
        case AddEntropy():
            result = _add_entropy(room, sender, command)
        case LeaveSeat():
            result = _leave_seat(room, sender)
        case StartGame():
            result = ATTEMPT_NOT_CLAIMED if unclaimed_attempt(room, sender) else start(room)
        case AddBot():
            result = _add_bot(room, command)
        case SetOptions():
            result = set_options(room, command.options)
        case SetHandicap():
            result = set_handicap(room, command)
        case ChooseDeck():
            is_seated = room.seat_of(sender) is not None
            result = choose_deck(room, sender, command) if is_seated else NOT_A_PLAYER
        case Kick():
            result = _kick(room, command)
    return result if isinstance(result, Rejected) else replace(result, player=sender)


def start(room: WaitingRoom) -> Transition | Rejected:
    if len(room.seats) < (needed := room.mode.seat_range[0]):
        return Rejected(
            Code.NOT_ENOUGH_PLAYERS,
            Message(
                "{mode} needs {needed} players. Invite somebody, or add a bot.",
                mode=room.mode.name,
                needed=needed,
            ),
        )
    meta = room.meta
    if meta.options.move_seconds is None or meta.default_clock:
        people = sum(isinstance(seat, PersonSeat) for seat in room.seats)
        options = replace(meta.options, move_seconds=DEFAULT_MOVE_SECONDS if people > 1 else 0)
        room = replace(room, meta=replace(meta, options=options, default_clock=True))
    players = [seat.player_id for seat in room.seats]
    chosen = [room.seat_options(player) for player in players]
    game = room.mode.start(room.mode_options, players, room.deal_key(), chosen)
    return Transition(room.started(game), StartGame())


def no_seat_free(room: WaitingRoom) -> Rejected | None:
    if len(room.seats) < room.meta.options.seats:
        return None
    why = Message("Every seat of room {code} is taken.", code=room.code)
    return refuse_a_seat(Code.ROOM_FULL, why, room.meta.secret)


def with_bot(room: WaitingRoom, level: str) -> WaitingRoom:
    taken = {seat.name for seat in room.seats}
    names = (f"{level.title()} Bot {number}" for number in range(1, len(taken) + 2))
    bot = BotSeat(
        player_id=f"b_{room.version}_{len(room.seats)}",
        name=next(name for name in names if name not in taken),
        bot_level=level,
    )
    return replace(room, seats=(*room.seats, bot))


def free_seat(room: WaitingRoom, index: int, *, kicked: bool = False) -> WaitingRoom:
    """The seats behind it move up."""
    seat, former = room.seats[index], dict(room.former)
    if isinstance(seat, PersonSeat):
        former[seat.player_id] = FormerSeat(seat.seq, seat.recent, seat.logged, kicked)
    room = replace(
        room,
        seats=(*room.seats[:index], *room.seats[index + 1 :]),
        former=dict(list(former.items())[-_REMEMBERED_LEAVERS:]),
        starts_at=None,
    )
    return _with_next_host(room) if room.meta.host == seat.player_id else room


def cancel_match(room: WaitingRoom) -> Transition:
    player = room.seats[0].player_id
    event: events.MatchCancelled = {
        "type": "matchCancelled",
        "playerId": player,
        "mode": room.mode.name,
    }
    return Transition(free_seat(room, 0), MatchCancelled(), room_events=[event], unseats=player)


def pass_host(room: WaitingRoom) -> Transition:
    return Transition(_with_next_host(room), HostPassed())


def free_kept_seats(room: WaitingRoom) -> Transition:
    return Transition(replace(room, expected=()), KeptSeatsFreed())


def publish_seed(room: Room, now: int) -> Transition | None:
    if not room.meta.secret:
        return None
    meta = replace(room.meta, secret=None)
    if isinstance(meta.origin, Daily) and not isinstance(room, FinishedRoom):
        meta = replace(meta, origin=replace(meta.origin, counts=False))
    return Transition(replace(room, meta=meta), SeedPublished())


def _with_next_host(room: WaitingRoom) -> WaitingRoom:
    people = [seat for seat in room.seats if isinstance(seat, PersonSeat)]
    host = min(people, key=lambda seat: not seat.connected).player_id if people else None
    return replace(room, meta=replace(room.meta, host=host))


def _add_entropy(room: WaitingRoom, sender: str, command: AddEntropy) -> Transition | Rejected:
    if (index := room.seat_of(sender)) is None:
        return NOT_A_PLAYER
    seat = replace(room.seats[index], entropy=command.entropy)
    return Transition(room.with_seat(index, seat), command)


def _leave_seat(room: WaitingRoom, host: str) -> Transition | Rejected:
    if (index := room.seat_of(host)) is None:
        return NOT_A_PLAYER
    freed = replace(free_seat(room, index), meta=replace(room.meta, host=host))
    # To a replay it is the same as leaving: the seat's entropy no longer counts.
    return Transition(freed, LeaveRoom(), unseats=host)


def _add_bot(room: WaitingRoom, command: AddBot) -> Transition | Rejected:
    level = LEVELS[0] if command.level is None else command.level.strip().lower()
    if level not in LEVELS:
        return Rejected(
            Reason.BAD_OPTION,
            Message(
                "{level} is not a level. Use {known}.",
                level=quote(command.level),
                known=either(LEVELS),
            ),
        )
    return no_seat_free(room) or Transition(with_bot(room, level), command)


def _kick(room: WaitingRoom, command: Kick) -> Transition | Rejected:
    player = command.player_id
    if (index := room.seat_of(player)) is None:
        return Rejected(
            Reason.NOT_ALLOWED, Message("No player {player} sits here.", player=quote(player))
        )
    if player == room.meta.host:
        return Rejected(
            Reason.NOT_ALLOWED, Message("You cannot kick yourself. Leave the room instead.")
        )
    event: events.Kicked = {"type": "kicked", "playerId": player}
    freed = free_seat(room, index, kicked=True)
    return Transition(freed, command, room_events=[event], unseats=player)
