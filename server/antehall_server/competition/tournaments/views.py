"""What anyone may know of a tournament. Nothing here gives away a seed that is still secret."""

import msgspec

from antehall_engine.chance import seed_hash
from antehall_engine.rejection import Rejected
from antehall_server.competition.tournaments import actions, rounds
from antehall_server.competition.tournaments.standings import POINT, points_at, standings, status_of
from antehall_server.competition.tournaments.state import Round, Table, Tournament
from antehall_server.protocol.tournaments import (
    TableResult,
    TournamentAssignment,
    TournamentBye,
    TournamentRound,
    TournamentRounds,
    TournamentStanding,
    TournamentSummary,
    TournamentTable,
    TournamentView,
)
from antehall_server.protocol.views import Options


def summary(tournament: Tournament) -> TournamentSummary:
    rules = tournament.rules
    view: TournamentSummary = {
        "tournamentId": tournament.id,
        "name": rules.name,
        "mode": rules.mode,
        "system": rules.system,
        "status": tournament.status,
        "organiser": tournament.organiser,
        "organiserName": tournament.organiser_name,
        "createdAt": tournament.created_at,
        "round": len(tournament.rounds),
        "tableSize": rules.table_size,
        "sameSeed": rules.same_seed,
        "public": rules.public,
        "entrants": len(tournament.entrants),
        "maxPlayers": rules.max_players,
        "canEnter": not (actions.entry_closed(tournament) or actions.no_place_free(tournament)),
    }
    return {**view, "rounds": rules.rounds} if rules.rounds else view


def whole(tournament: Tournament, expires_at: int) -> TournamentView:
    rules = tournament.rules
    latest = _round(tournament, tournament.rounds[-1]) if tournament.rounds else None
    view: TournamentView = {
        **summary(tournament),  # type: ignore[typeddict-item]
        "version": tournament.version,
        "options": msgspec.convert(rules.options, Options),
        "noShowSeconds": rules.no_show_seconds,
        "roundSeconds": rules.round_seconds,
        "breakSeconds": rules.break_seconds,
        "paused": tournament.paused,
        "tables": latest["tables"] if latest else [],
        "byes": latest["byes"] if latest else [],
        "standings": standing_lines(tournament),
        "expiresAt": expires_at,
    }
    if round := tournament.current_round:
        view["noShowDeadline"] = tournament.no_show_deadline(round)
        view["roundDeadline"] = tournament.round_deadline(round)
    if next_round_at := rounds.next_round_at(tournament):
        view["nextRoundAt"] = next_round_at
    if tournament.finished_at:
        view["finishedAt"] = tournament.finished_at
    if tournament.ended_early:
        view["endedEarly"] = True
    if winner := rounds.winner(tournament):
        view["winner"] = winner
    return view


def all_rounds(tournament: Tournament) -> TournamentRounds:
    shown = [_round(tournament, round) for round in tournament.rounds]
    return {"version": tournament.version, "rounds": shown}


def assignment(tournament: Tournament, player_id: str) -> TournamentAssignment | Rejected:
    if player_id not in tournament.entrants and player_id not in tournament.barred:
        return actions.not_entered(player_id)
    view: TournamentAssignment = {
        "status": tournament.status,
        "round": len(tournament.rounds),
        "playerStatus": status_of(tournament, player_id),
    }
    if tournament.rounds and (table := tournament.rounds[-1].table_of(player_id)):
        if table.is_bye:
            view["bye"] = True
        else:
            view["table"] = _table(tournament, tournament.rounds[-1], table)
    if round := tournament.current_round:
        view["noShowDeadline"] = tournament.no_show_deadline(round)
    return view


def standing_lines(tournament: Tournament) -> list[TournamentStanding]:
    lines = []
    for rank, standing in enumerate(standings(tournament), start=1):
        entrant = tournament.entrants[standing.player_id]
        line: TournamentStanding = {
            "rank": rank,
            "playerId": standing.player_id,
            "name": entrant.name,
            "status": standing.status,
            "points": _number(standing.points / POINT),
            "buchholz": _number(standing.buchholz / POINT**2),
            "sonnebornBerger": _number(standing.sonneborn_berger / POINT**2),
            "wins": standing.wins,
            "draws": standing.draws,
            "losses": standing.losses,
            "byes": standing.byes,
        }
        if entrant.username:
            line["username"] = entrant.username
        lines.append(line)
    return lines


def _round(tournament: Tournament, round: Round) -> TournamentRound:
    byes: list[TournamentBye] = [
        {"playerId": table.players[0], "table": table.number}
        for table in round.tables
        if table.is_bye
    ]
    view: TournamentRound = {
        "round": round.number,
        "tables": [_table(tournament, round, table) for table in round.tables if not table.is_bye],
        "byes": byes,
        "startedAt": round.paired_at,
    }
    if round.finished_at:
        view["finishedAt"] = round.finished_at
    if tournament.rules.same_seed:
        view["seedHash"] = seed_hash(tournament.seed_of(round))
        if round.finished_at:
            view["seed"] = tournament.seed_of(round)
    return view


def _table(tournament: Tournament, round: Round, table: Table) -> TournamentTable:
    view: TournamentTable = {
        "table": table.number,
        "room": table.room,
        "players": table.players,
        "status": "finished" if table.is_decided else "playing" if table.started else "waiting",
    }
    if not table.is_decided:
        return view
    view["results"] = [] if table.annulled else _results(table)
    first = table.first_placed
    if len(first) == 1 or (first and tournament.rules.system == "knockout"):
        view["winner"] = first[0]
    if table.game_id and (round.finished_at or not tournament.rules.same_seed):
        view["gameId"] = table.game_id
    if table.corrected:
        view["corrected"] = True
    if table.timed_out:
        view["timedOut"] = True
    return view


def _results(table: Table) -> list[TableResult]:
    placings, results = table.placings or {}, []
    for player in table.players:
        placing, points = placings.get(player), _number(points_at(table, player) / POINT)
        place = placing.place if placing else len(table.players)
        result: TableResult = {"playerId": player, "place": place, "points": points}
        if not placing:
            result["forfeit"] = True
        elif placing.score is not None:
            result["score"] = _number(placing.score)
        results.append(result)
    return sorted(results, key=lambda result: result["place"])


def _number(value: float) -> float:
    """2 rather than 2.0, and 0.333 rather than all its digits."""
    return int(value) if value % 1 == 0 and value < 2**53 else round(value, 3)
