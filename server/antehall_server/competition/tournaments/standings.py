"""Points, tie-breaks and the order of the players. It is pure."""

from collections.abc import Iterator

from msgspec import Struct

from antehall_server.competition.tournaments import knockout
from antehall_server.competition.tournaments.state import Table, Tournament
from antehall_server.protocol.tournaments import EntrantStatus

# Points are counted in parts, so that equal scores are equal. At a table of up to 8, a win or a
# draw against each opponent is a whole number of them.
POINT = 840


class Standing(Struct):
    player_id: str
    status: EntrantStatus
    points: int = 0
    buchholz: int = 0  # The tie-breaks are in parts of parts.
    sonneborn_berger: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    rounds_survived: int = 0  # In a knockout.


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, or in the order of entry until a round has begun."""
    by_player = {each: Standing(each, status_of(tournament, each)) for each in tournament.entrants}
    for table in tournament.counted_tables():
        for player in table.players:
            _count(by_player[player], table)
        if tournament.rules.system == "knockout" and (winner := knockout.winner_of(table)):
            by_player[winner].rounds_survived += 1
    for table in tournament.counted_tables():
        for player in table.players:
            _add_tie_breaks(by_player, player, table)

    def order(each: Standing) -> tuple[object, ...]:
        is_out = tournament.rules.system == "knockout" and each.status != "active"
        merits = each.rounds_survived, each.points, each.buchholz, each.sonneborn_berger, each.wins
        lot = tournament.lot_of(each.player_id)
        return each.status == "removed", is_out, *(-merit for merit in merits), lot

    return sorted(by_player.values(), key=order) if tournament.rounds else [*by_player.values()]


def status_of(tournament: Tournament, player_id: str) -> EntrantStatus:
    entrant = tournament.entrants.get(player_id)
    if not entrant or entrant.status == "removed":
        return "removed"
    return "eliminated" if knockout.is_eliminated(tournament, player_id) else entrant.status


def points_at(table: Table, player: str) -> int:
    """The share of their opponents whom they beat. A draw counts as half."""
    return POINT if table.is_bye else sum(points for _, points in _points_against(table, player))


def _points_against(table: Table, player: str) -> Iterator[tuple[str, int]]:
    placings, others = table.placings or {}, [each for each in table.players if each != player]
    mine = placings.get(player)
    for other in others:
        theirs, share = placings.get(other), POINT // len(others)
        if mine is None or (theirs and theirs.place < mine.place):
            yield other, 0
        else:
            yield other, share // 2 if theirs and theirs.place == mine.place else share


def _count(standing: Standing, table: Table) -> None:
    standing.points += points_at(table, standing.player_id)
    if table.is_bye:
        standing.byes += 1
    elif standing.player_id not in (first := table.first_placed):
        standing.losses += 1
    elif len(first) == 1:
        standing.wins += 1
    else:
        standing.draws += 1


def _add_tie_breaks(by_player: dict[str, Standing], player: str, table: Table) -> None:
    standing = by_player[player]
    for other, points in _points_against(table, player):
        standing.buchholz += by_player[other].points * (POINT // (len(table.players) - 1))
        standing.sonneborn_berger += by_player[other].points * points
