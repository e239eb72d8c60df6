"""A tournament at one version. It is immutable, and it is stored as it is.

Every release must read these shapes, so their names never change and a new field has a default.
"""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from antehall_server.protocol.tournaments import TournamentStatus, TournamentSystem
from antehall_server.settings import DAY

FORMAT = 1


class _Stored(Struct, frozen=True, rename="camel", omit_defaults=True):
    pass


class Rules(_Stored, frozen=True, kw_only=True):
    """What the organiser chose."""

    name: str
    mode: Literal["classic", "versus"]
    options: dict[str, Any]
    rules_version: int
    system: TournamentSystem
    rounds: int | None  # The start settles it.
    table_size: int
    same_seed: bool
    public: bool
    max_players: int
    no_show_seconds: int
    round_seconds: int
    break_seconds: int


class Entrant(_Stored, frozen=True):
    name: str
    username: str | None = None
    status: Literal["active", "withdrawn", "removed"] = "active"


class Placing(_Stored, frozen=True):
    place: int
    score: float | None = None


class Table(_Stored, frozen=True):
    """One with a single player is a bye, and has no room."""

    number: int
    players: tuple[str, ...]
    room: str = ""
    started: bool = False
    no_shows: tuple[str, ...] = ()  # Once the wait is over.
    # Once it is decided. Whoever is left out forfeits.
    placings: Mapping[str, Placing] | None = None
    annulled: bool = False  # It counts for nobody.
    game_id: str = ""
    corrected: bool = False
    timed_out: bool = False

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def is_decided(self) -> bool:
        return self.placings is not None

    @property
    def first_placed(self) -> list[str]:
        placings = self.placings or {}
        return [each for each in self.players if each in placings and placings[each].place == 1]


class Round(_Stored, frozen=True):
    number: int
    tables: tuple[Table, ...]
    paired_at: int
    finished_at: int | None = None

    @property
    def is_decided(self) -> bool:
        return all(table.is_decided for table in self.tables)

    def table(self, number: int) -> Table | None:
        return next((table for table in self.tables if table.number == number), None)

    def table_of(self, player_id: str) -> Table | None:
        return next((table for table in self.tables if player_id in table.players), None)

    def with_tables(self, changed: Mapping[int, Table]) -> Self:
        return replace(self, tables=tuple(changed.get(each.number, each) for each in self.tables))


class Tournament(_Stored, frozen=True, kw_only=True):
    # These two come first, so that the stored value's first bytes tell whether it has changed.
    format: int
    version: int  # The time of the last change, so that it rises even if the store goes back.
    id: str
    secret: str  # Never shown. The lots, the rooms' codes and the shared seeds come from it.
    rules: Rules
    organiser: str
    organiser_name: str
    created_at: int
    status: TournamentStatus = "open"
    entrants: Mapping[str, Entrant] = {}  # In the order of entry.
    barred: tuple[str, ...] = ()  # Removed before they had played.
    rounds: tuple[Round, ...] = ()
    next_round: Round | None = None  # Paired, and shown to nobody until its rooms exist.
    paused: bool = False
    ended_early: bool = False
    finished_at: int | None = None

    @property
    def current_round(self) -> Round | None:
        """The one under way."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].finished_at else None

    def counted_tables(self) -> Iterator[Table]:
        for round in self.rounds:
            yield from (table for table in round.tables if table.is_decided and not table.annulled)

    def draw(self, *purpose: object) -> str:
        """Random to the players, and the same on every node."""
        return sha256("/".join(map(str, (self.secret, *purpose))).encode()).hexdigest()

    def lot_of(self, player_id: str) -> str:
        return self.draw("lot", player_id)

    def seed_of(self, round: Round) -> str:
        return self.draw("seed", round.number)

    def no_show_deadline(self, round: Round) -> int:
        return round.paired_at + self.rules.no_show_seconds * 1000

    def round_deadline(self, round: Round) -> int:
        return self.no_show_deadline(round) + self.rules.round_seconds * 1000

    def last_moment(self, round: Round) -> int:
        """Rooms get back the time of an outage. A table with no result even now is annulled."""
        return self.round_deadline(round) + DAY * 1000

    def with_round(self, round: Round) -> Self:
        rounds = tuple(round if each.number == round.number else each for each in self.rounds)
        return replace(self, rounds=rounds)

    def with_entrant(self, player_id: str, entrant: Entrant) -> Self:
        return replace(self, entrants={**self.entrants, player_id: entrant})
