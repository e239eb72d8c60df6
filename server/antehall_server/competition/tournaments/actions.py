"""What players and the organiser can do. It is pure, and a repeat changes nothing."""

from collections.abc import Mapping

from msgspec.structs import replace

from antehall_engine.options import bad_option
from antehall_engine.rejection import Message, Reason, Rejected, quote
from antehall_server.competition.tournaments import knockout, rounds
from antehall_server.competition.tournaments.rules import MAX_PLAYERS
from antehall_server.competition.tournaments.state import Entrant, Placing, Table, Tournament
from antehall_server.players.usernames import ANONYMOUS
from antehall_server.protocol.errors import Code

_FINISHED = Rejected(Reason.GAME_ALREADY_FINISHED, Message("The tournament has finished."))
_NEXT_ROUND_PAIRED = Rejected(
    Code.GAME_ALREADY_STARTED,
    Message("The next round has been paired, so who went on can no longer change."),
)


def entry_closed(tournament: Tournament) -> Rejected | None:
    rules, paired = tournament.rules, len(tournament.rounds) + bool(tournament.next_round)
    if tournament.status == "finished" or tournament.ended_early:
        return _FINISHED
    if tournament.status == "playing" and rules.system == "knockout":
        return Rejected(Code.GAME_ALREADY_STARTED, Message("A knockout takes no late entries."))
    if paired == rules.rounds:
        return Rejected(Code.GAME_ALREADY_STARTED, Message("The last round has begun."))
    return None


def no_place_free(tournament: Tournament) -> Rejected | None:
    if len(tournament.entrants) < (most := tournament.rules.max_players):
        return None
    return Rejected(
        Code.TOURNAMENT_FULL, Message("The tournament has its {most} players.", most=most)
    )


def enter(
    player_id: str, entrant: Entrant, tournament: Tournament, now: int
) -> Tournament | Rejected:
    known = tournament.entrants.get(player_id)
    if player_id in tournament.barred or (known and known.status == "removed"):
        return Rejected(
            Reason.NOT_ALLOWED, Message("The organiser took you out of this tournament.")
        )
    if known and known.status == "active":
        return tournament
    refusal = entry_closed(tournament) or (None if known else no_place_free(tournament))
    return refusal or tournament.with_entrant(player_id, entrant)


def withdraw(player_id: str, tournament: Tournament, now: int) -> Tournament:
    entrant = tournament.entrants.get(player_id)
    if not entrant or entrant.status != "active" or tournament.status == "finished":
        return tournament
    if not _was_paired(tournament, player_id):
        return _without(tournament, player_id)
    return tournament.with_entrant(player_id, replace(entrant, status="withdrawn"))


def remove(player_id: str, tournament: Tournament, now: int) -> Tournament | Rejected:
    """Also after the end, to disqualify them."""
    if not (entrant := tournament.entrants.get(player_id)):
        return tournament if player_id in tournament.barred else not_entered(player_id)
    if _was_paired(tournament, player_id):
        return tournament.with_entrant(player_id, replace(entrant, status="removed"))
    barred = (*tournament.barred, player_id)[-MAX_PLAYERS:]
    return replace(_without(tournament, player_id), barred=barred)


def erase(player_id: str, tournament: Tournament, now: int) -> Tournament:
    """For a deleted account. Its results stay, and its name goes."""
    tournament = withdraw(player_id, tournament, now)
    if entrant := tournament.entrants.get(player_id):
        tournament = tournament.with_entrant(player_id, Entrant(ANONYMOUS, None, entrant.status))
    if tournament.organiser != player_id:
        return tournament
    return replace(tournament, organiser_name=ANONYMOUS, paused=False)


def name_account(player_id: str, username: str, tournament: Tournament, now: int) -> Tournament:
    """For a guest who has signed up."""
    if entrant := tournament.entrants.get(player_id):
        tournament = tournament.with_entrant(player_id, Entrant(username, username, entrant.status))
    if tournament.organiser != player_id:
        return tournament
    return replace(tournament, organiser_name=username)


def start(tournament: Tournament, now: int) -> Tournament | Rejected:
    if tournament.status != "open":
        return tournament if tournament.status == "playing" else _FINISHED
    if len(tournament.entrants) < 2:
        message = Message("A tournament needs 2 players. Share its link, or enter it yourself.")
        return Rejected(Code.NOT_ENOUGH_PLAYERS, message)
    rules = replace(tournament.rules, rounds=rounds.settle_length(tournament))
    return rounds.go_on(replace(tournament, status="playing", rules=rules), now)


def pause(tournament: Tournament, now: int) -> Tournament | Rejected:
    if tournament.status == "open":
        return Rejected(Code.GAME_NOT_STARTED, Message("The tournament has not started."))
    return _FINISHED if tournament.status == "finished" else replace(tournament, paused=True)


def resume(tournament: Tournament, now: int) -> Tournament:
    return replace(tournament, paused=False)


def end(tournament: Tournament, now: int) -> Tournament:
    if tournament.status == "finished":
        return tournament
    ended = replace(tournament, status="playing", ended_early=True, next_round=None)
    return rounds.go_on(ended, now)


def correct(
    round_number: int,
    table_number: int,
    places: Mapping[str, int],
    tournament: Tournament,
    now: int,
) -> Tournament | Rejected:
    round = next((each for each in tournament.rounds if each.number == round_number), None)
    if not (round and (table := round.table(table_number)) and not table.is_bye):
        message = Message(
            "Round {round} has no table {table}.", round=round_number, table=table_number
        )
        return Rejected(Code.TABLE_NOT_FOUND, message)
    if refusal := _bad_places(table, places):
        return refusal
    placings = {
        player: Placing(1 + sum(other < place for other in places.values()), _score(table, player))
        for player, place in places.items()
    }
    corrected = replace(table, placings=placings, annulled=False, corrected=True)
    changed = tournament.with_round(round.with_tables({table.number: corrected}))
    changes_winner = knockout.winner_of(corrected) != knockout.winner_of(table)
    if tournament.rules.system == "knockout" and changes_winner:
        if round.number < len(tournament.rounds) or tournament.next_round:
            return _NEXT_ROUND_PAIRED
        if tournament.status == "finished" and rounds.has_another_round(changed):
            return _FINISHED
    return changed


def not_entered(player_id: str) -> Rejected:
    message = Message("{player} is not in this tournament.", player=quote(player_id))
    return Rejected(Code.NOT_ENTERED, message)


def _bad_places(table: Table, places: Mapping[str, int]) -> Rejected | None:
    last = len(table.players)
    for player, place in places.items():
        if player not in table.players:
            return bad_option(Message("No player {player} sits here.", player=quote(player)))
        if not 1 <= place <= last:
            message = Message("A place is 1 to {last}, not {place}.", last=last, place=quote(place))
            return bad_option(message)
    return None


def _score(table: Table, player: str) -> float | None:
    placing = (table.placings or {}).get(player)
    return placing.score if placing else None


def _was_paired(tournament: Tournament, player_id: str) -> bool:
    paired = filter(None, (*tournament.rounds, tournament.next_round))
    return any(round.table_of(player_id) for round in paired)


def _without(tournament: Tournament, player_id: str) -> Tournament:
    others = {player: each for player, each in tournament.entrants.items() if player != player_id}
    return replace(tournament, entrants=others)
