"""`setHandicap` and `chooseDeck`: what is chosen for one player before the start.

The room keeps it by player id, so that leaving the lobby and coming back does not shed a handicap.
"""

from msgspec.structs import asdict, replace

from antehall_engine.modes.seat_options import USUAL_SEAT, SeatOptions
from antehall_engine.moves import Command
from antehall_engine.rejection import Message, Reason, Rejected, quote
from antehall_engine.room_options import parse_seat_options
from antehall_server.protocol.commands import ChooseDeck, SetHandicap
from antehall_server.rooms.state import Transition, WaitingRoom


class HandicapSet(Command, frozen=True, tag="setHandicap", omit_defaults=True):
    """The log keeps whole numbers, as a view shows them."""

    player_id: str
    lives: int = 0
    money: int = 0
    hands: int = 0
    discards: int = 0


def set_handicap(room: WaitingRoom, command: SetHandicap) -> Transition | Rejected:
    amounts = asdict(command)
    if room.seat_of(player := amounts.pop("player_id")) is None:
        return Rejected(
            Reason.NOT_ALLOWED, Message("No player {player} sits here.", player=quote(player))
        )
    deck = room.seat_options(player).deck
    chosen = parse_seat_options(room.mode, room.mode_options, amounts, deck)
    if isinstance(chosen, Rejected):
        return chosen
    logged = HandicapSet(player, **asdict(chosen.handicap))
    return Transition(with_seat_options(room, player, chosen), logged)


def choose_deck(room: WaitingRoom, player: str, command: ChooseDeck) -> Transition | Rejected:
    deck = None if command.deck is None else room.mode.own_deck(room.mode_options, command.deck)
    if isinstance(deck, Rejected):
        return deck
    chosen = replace(room.seat_options(player), deck=deck)
    return Transition(with_seat_options(room, player, chosen), ChooseDeck(deck))


def without_stale_decks(room: WaitingRoom) -> WaitingRoom:
    """After a change of options, which may have ended `ownDecks` or taken a mod's deck away."""
    for player, chosen in room.meta.seat_options.items():
        if chosen.deck and chosen.deck != room.mode.own_deck(room.mode_options, chosen.deck):
            room = with_seat_options(room, player, replace(chosen, deck=None))
    return room


def with_seat_options(room: WaitingRoom, player: str, chosen: SeatOptions) -> WaitingRoom:
    """Also forgets those whom the lobby has forgotten, so that the room cannot grow for ever."""
    known = {*room.former, *room.expected, *(seat.player_id for seat in room.seats)}
    every = {**room.meta.seat_options, player: chosen}
    kept = {
        each: options for each, options in every.items() if each in known and options != USUAL_SEAT
    }
    return replace(room, meta=replace(room.meta, seat_options=kept))
