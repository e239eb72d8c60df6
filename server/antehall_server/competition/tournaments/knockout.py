"""The bracket of a knockout. It is pure."""

from collections.abc import Sequence

from antehall_server.competition.tournaments.state import Table, Tournament


def rounds_for(players: int, table_size: int) -> int:
    rounds = 1
    while table_size**rounds < players:
        rounds += 1
    return rounds


def first_tables(players: Sequence[str], table_size: int) -> dict[int, list[str]]:
    """By table number. Only the first round is uneven, so all byes fall into it."""
    positions = [0]
    for _ in range(rounds_for(len(players), table_size) - 1):
        # Neighbours in this order are far apart in the bracket, which spreads the byes.
        positions = [each * table_size + step for step in range(table_size) for each in positions]
    return {place + 1: list(players[n :: len(positions)]) for n, place in enumerate(positions)}


def next_tables(tournament: Tournament) -> dict[int, list[str]]:
    """By table number, for the winners of the latest round who are still there."""
    tables: dict[int, list[str]] = {}
    for table in tournament.rounds[-1].tables:
        if (winner := winner_of(table)) and tournament.entrants[winner].status == "active":
            number = (table.number - 1) // tournament.rules.table_size + 1
            tables.setdefault(number, []).append(winner)
    return {number: sorted(each, key=tournament.lot_of) for number, each in tables.items()}


def winner_of(table: Table) -> str | None:
    """A table lists its players by lot, and a draw goes to the first."""
    return next(iter(table.first_placed), None)


def is_eliminated(tournament: Tournament, player_id: str) -> bool:
    if tournament.rules.system != "knockout":
        return False
    tables = (round.table_of(player_id) for round in reversed(tournament.rounds))
    last = next(filter(None, tables), None)
    if not (last and last.is_decided) or (last.annulled and tournament.ended_early):
        return False
    return winner_of(last) != player_id
