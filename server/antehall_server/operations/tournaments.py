"""Tournaments in an export. The lists that name one, and its published seeds, follow from it."""

from collections.abc import AsyncIterator

from antehall_server.cluster.secret_seeds import SecretSeeds
from antehall_server.competition.tournaments.indexes import Indexes
from antehall_server.competition.tournaments.state import Tournament
from antehall_server.competition.tournaments.storage import (
    TOURNAMENT_PREFIX,
    TournamentError,
    decode_tournament,
)
from antehall_server.competition.tournaments.table_rooms import shared_seed
from antehall_server.operations.errors import OperationError
from antehall_server.operations.export_file import TournamentLine
from antehall_server.operations.overview import now
from antehall_server.settings import Settings
from antehall_server.store.admin import AdminStore

_USUAL_TTL = Settings().tournament_ttl


async def lines_of(admin: AdminStore) -> AsyncIterator[TournamentLine]:
    async for page in admin.scan_values(TOURNAMENT_PREFIX):
        for entry in page:
            yield TournamentLine(entry.ttl or _USUAL_TTL, entry.value.decode(errors="replace"))


def readable(line: TournamentLine) -> Tournament:
    try:
        return decode_tournament(line.tournament.encode())
    except (TournamentError, ValueError):
        raise OperationError(
            "A tournament of the export is damaged, or needs a newer Antehall. "
            "Delete its line to import the rest."
        ) from None


async def restore(admin: AdminStore, line: TournamentLine) -> None:
    """One that the store has already is left as it is."""
    tournament, indexes = readable(line), Indexes(admin.values, _USUAL_TTL)
    for player in (tournament.organiser, *tournament.entrants):
        await indexes.naming(player).add(tournament.id)
    key = TOURNAMENT_PREFIX + tournament.id
    await admin.values.put_first(key, line.tournament.encode(), line.ttl)
    if tournament.rules.public and tournament.status != "finished":
        await indexes.public.add(tournament.id)
    for round in tournament.rounds:
        if round.finished_at and (shared := shared_seed(tournament, round)):
            await SecretSeeds(now, admin.values).publish(shared)
    if tournament.status == "playing":
        await indexes.playing.add(tournament.id)
