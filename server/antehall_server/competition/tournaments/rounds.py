"""How a tournament goes from round to round. It is pure, and a step taken twice has one effect."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from antehall_server.competition.tournaments import knockout, swiss
from antehall_server.competition.tournaments.standings import standings
from antehall_server.competition.tournaments.state import Placing, Round, Table, Tournament


def settle_length(tournament: Tournament) -> int:
    """A Swiss needs as many rounds as a knockout for one player alone to win every game."""
    rules = tournament.rules
    return rules.rounds or knockout.rounds_for(len(tournament.entrants), rules.table_size)


def next_round_at(tournament: Tournament) -> int | None:
    """During a break, when it ends."""
    finished_at = tournament.rounds[-1].finished_at if tournament.rounds else None
    if tournament.status != "playing" or tournament.paused or not finished_at:
        return None
    return finished_at + tournament.rules.break_seconds * 1000


def is_due(tournament: Tournament, now: int) -> bool:
    """Whether `go_on` has something to do."""
    if tournament.status != "playing":
        return False
    if round := tournament.next_round or tournament.current_round:
        is_over = tournament.ended_early or now >= tournament.last_moment(round)
        return is_over and not round.is_decided
    if tournament.ended_early or len(tournament.rounds) in (0, tournament.rules.rounds):
        return True
    due = next_round_at(tournament)
    return due is not None and (now >= due or not has_another_round(tournament))


def go_on(tournament: Tournament, now: int) -> Tournament:
    """Takes the next step, if it is due and needs nothing from outside."""
    if not is_due(tournament, now):
        return tournament
    if tournament.next_round:  # No node could make its rooms.
        return replace(tournament, next_round=None, ended_early=True)
    if round := tournament.current_round:
        return _annul_undecided(tournament, round)
    if has_another_round(tournament):
        return replace(tournament, next_round=_pair(tournament, now))
    return replace(tournament, status="finished", finished_at=now, paused=False)


def begin_round(
    round: Round, rooms: Mapping[int, str], tournament: Tournament, now: int
) -> Tournament:
    """Once its rooms exist. They are by table number."""
    if tournament.next_round != round:
        return tournament
    tables = tuple(replace(table, room=rooms.get(table.number, "")) for table in round.tables)
    begun = (*tournament.rounds, replace(round, tables=tables))
    return replace(tournament, rounds=begun, next_round=None)


def note_tables(reported: Mapping[str, Table], tournament: Tournament, now: int) -> Tournament:
    """Takes what rooms say of their tables, by room. A table's first result stands."""
    if not (round := tournament.current_round):
        return tournament
    news = {
        table.number: report
        for table in round.tables
        if not table.is_decided
        and (report := reported.get(table.room))
        and (report.is_decided or report.started > table.started)
    }
    for table in round.tables:
        if table.number in news and not table.started:  # Only once, since they may enter again.
            tournament = _withdraw_no_shows(tournament, news[table.number].no_shows)
    return tournament.with_round(round.with_tables(news)) if news else tournament


def finish_round(number: int, tournament: Tournament, now: int) -> Tournament:
    """Once its seed is published."""
    round = tournament.current_round
    if not (round and round.number == number and round.is_decided):
        return tournament
    return go_on(tournament.with_round(replace(round, finished_at=now)), now)


def winner(tournament: Tournament) -> str | None:
    if tournament.status != "finished" or not any(tournament.counted_tables()):
        return None
    ranked = standings(tournament)
    if tournament.rules.system == "swiss":
        return ranked[0].player_id if ranked[0].points and ranked[0].status != "removed" else None
    left = [each.player_id for each in ranked if each.status == "active"]
    return left[0] if len(left) == 1 else None


def has_another_round(tournament: Tournament) -> bool:
    if tournament.ended_early or len(tournament.rounds) == tournament.rules.rounds:
        return False
    if tournament.rules.system == "knockout" and tournament.rounds:
        return sum(map(len, knockout.next_tables(tournament).values())) > 1
    return sum(entrant.status == "active" for entrant in tournament.entrants.values()) > 1


def _pair(tournament: Tournament, now: int) -> Round:
    active = [each.player_id for each in standings(tournament) if each.status == "active"]
    if not tournament.rounds:
        active.sort(key=tournament.lot_of)
    size = tournament.rules.table_size
    if tournament.rules.system == "swiss":
        earlier = (table.players for table in tournament.counted_tables())
        seated = dict(enumerate(sorted(swiss.pair(active, earlier, size), key=_is_bye), start=1))
    elif tournament.rounds:
        seated = knockout.next_tables(tournament)
    else:
        seated = knockout.first_tables(active, size)
    tables = tuple(
        Table(
            number, tuple(players), placings={players[0]: Placing(1)} if _is_bye(players) else None
        )
        for number, players in sorted(seated.items())
    )
    return Round(len(tournament.rounds) + 1, tables, now)


def _is_bye(players: list[str]) -> bool:
    return len(players) == 1


def _annul_undecided(tournament: Tournament, round: Round) -> Tournament:
    annulled = {
        table.number: replace(table, placings={}, annulled=True)
        for table in round.tables
        if not table.is_decided
    }
    return tournament.with_round(round.with_tables(annulled))


def _withdraw_no_shows(tournament: Tournament, players: Iterable[str]) -> Tournament:
    """Or else each later round would wait for them too. They may enter again."""
    for player in players if tournament.rules.system == "swiss" else ():
        if (entrant := tournament.entrants[player]).status == "active":
            tournament = tournament.with_entrant(player, replace(entrant, status="withdrawn"))
    return tournament
