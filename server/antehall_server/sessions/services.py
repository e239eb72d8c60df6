from collections.abc import Callable
from dataclasses import dataclass

from antehall_server.accounts.access_control import AccessControl
from antehall_server.accounts.accounts import Accounts
from antehall_server.cluster.local_rooms import LocalRooms
from antehall_server.cluster.membership import Membership
from antehall_server.cluster.secret_seeds import SecretSeeds
from antehall_server.competition.daily import DailyRuns
from antehall_server.competition.quick_match import Matchmaker
from antehall_server.competition.tournaments.service import Tournaments
from antehall_server.meters import Meters
from antehall_server.players.profiles import Profiles
from antehall_server.players.tokens import Tokens
from antehall_server.records.database import Records
from antehall_server.records.errors import NoRecords
from antehall_server.records.recorder import Recorder
from antehall_server.sessions.limits import AddressLimits
from antehall_server.sessions.router import RoomRouter
from antehall_server.settings import Settings
from antehall_server.store.base import Store
from antehall_server.tasks import Tasks


@dataclass(frozen=True, slots=True, kw_only=True)
class Services:
    """The parts of a node that its sessions and routes use."""

    settings: Settings
    now: Callable[[], int]
    store: Store
    records: Records | None
    recorder: Recorder | None
    tasks: Tasks
    meters: Meters
    membership: Membership
    local_rooms: LocalRooms
    secret_seeds: SecretSeeds
    router: RoomRouter
    tokens: Tokens
    profiles: Profiles
    access: AccessControl
    accounts: Accounts | None  # None without records.
    limits: AddressLimits
    daily_runs: DailyRuns
    matchmaker: Matchmaker
    tournaments: Tournaments

    def require_records(self) -> Records:
        """A route that lets `NoRecords` pass answers 503 `NO_RECORDS`."""
        if not self.records:
            raise NoRecords
        return self.records
