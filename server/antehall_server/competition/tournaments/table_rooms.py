"""Between a table and its room: how the room is set up, what it reports, and what it is told."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from msgspec.structs import replace

from antehall_engine.modes.base import Result
from antehall_server.competition.tournaments.state import Placing, Round, Table, Tournament
from antehall_server.protocol.text import room_code
from antehall_server.rooms import tables
from antehall_server.rooms.fallbacks import RoomTask
from antehall_server.rooms.options import RoomSetup, TableOf
from antehall_server.rooms.secret_seeds import Secret, SharedSeed
from antehall_server.rooms.state import FinishedRoom, Room, WaitingRoom


def codes_for(tournament: Tournament, round: Round, table: Table) -> Iterator[str]:
    """The first that is free becomes the room's. So every node makes the same room, or finds it."""
    for attempt in count():
        drawn = tournament.draw("room", round.number, table.number, *table.players, attempt)
        yield room_code(int(drawn, 16))


def shared_seed(tournament: Tournament, round: Round) -> SharedSeed | None:
    secret = Secret(tournament.last_moment(round), sooner="round")
    return SharedSeed(tournament.seed_of(round), secret) if tournament.rules.same_seed else None


def setup_for(
    common: RoomSetup, tournament: Tournament, round: Round, table: Table, now: int
) -> RoomSetup:
    # From now, since an outage may have come between the pairing and this.
    no_show_deadline = now + tournament.rules.no_show_seconds * 1000
    round_deadline = no_show_deadline + tournament.rules.round_seconds * 1000
    origin = TableOf(
        tournament.id, round.number, table.number, table.players, no_show_deadline, round_deadline
    )
    options = replace(common.options, seats=len(table.players))
    return replace(
        common, options=options, origin=origin, shared_seed=shared_seed(tournament, round)
    )


def is_room_of(room: Room, tournament: Tournament, round: Round, table: Table) -> bool:
    origin, wanted = room.table, (tournament.id, round.number, table.number)
    return origin is not None and (origin.tournament_id, origin.round, origin.number) == wanted


def report(room: Room, origin: TableOf, table: Table) -> Table:
    """The table, as its room has it."""
    if isinstance(room, WaitingRoom) and not origin.cancelled:
        return table
    excused = {origin.walkover, *(seat.player_id for seat in room.seats)}
    table = replace(table, no_shows=tuple(each for each in origin.players if each not in excused))
    if origin.cancelled:
        return replace(table, placings={origin.walkover: Placing(1)} if origin.walkover else {})
    table = replace(table, started=True, game_id=room.meta.game_id)
    if isinstance(room, FinishedRoom):
        return replace(table, placings=_placings(room, origin), timed_out=origin.timed_out)
    return table


def order_for(tournament: Tournament, origin: TableOf, table: Table | None) -> RoomTask | None:
    """`table` is the room's, if it is among those of the round under way."""
    if table and not table.is_decided:
        gone = [each for each in table.players if tournament.entrants[each].status != "active"]
        return partial(tables.take_out, gone) if gone else None
    has_yet_to_begin = tournament.status != "finished" and origin.round > len(tournament.rounds)
    return None if has_yet_to_begin else tables.call_off


def _placings(room: FinishedRoom, origin: TableOf) -> dict[str, Placing]:
    """The game's own ranking, in which players who ended alike share a place."""
    placings: dict[str, Placing] = {}
    places: dict[object, int] = {}
    ranked = (player for player in room.ranking() if player in origin.players)
    for rank, player in enumerate(ranked, start=1):
        index = room.seat_of(player) or 0
        settlement = room.settlement(index)
        assert settlement is not None
        shown = room.mode.public_view(room.game.shared, room.game.seats[index])
        ending = settlement.result, shown.get("ante"), shown.get("blind"), settlement.final_score
        alike = Result.DRAW if settlement.result is Result.DRAW else ending
        placings[player] = Placing(places.setdefault(alike, rank), settlement.final_score)
    return placings
