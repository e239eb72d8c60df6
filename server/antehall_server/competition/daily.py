"""The daily run: draws each UTC day's seed, deck and stake, and sets up rooms that play them.

The first node to be asked draws a day's run. The store settles which draw holds, and the records
keep it for good. Each draw is fresh, so no backup or published seed tells anything of a later day.
"""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from antehall_engine.options import bad_option
from antehall_engine.rejection import Message, Rejected, quote
from antehall_engine.rulesets import LATEST_RULES_VERSION, load_ruleset, ruleset_name
from antehall_engine.run.hooks.perks import Stake, StartingDeck
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.protocol.daily import DailyStanding
from antehall_server.protocol.errors import Code
from antehall_server.records import daily as tables
from antehall_server.records.daily import DailyRun
from antehall_server.records.database import Records
from antehall_server.records.errors import NoRecords
from antehall_server.rooms.daily import Attempt, end_of
from antehall_server.rooms.options import Daily, RoomSetup, parse_setup
from antehall_server.rooms.secret_seeds import Secret, SharedSeed
from antehall_server.settings import DAY
from antehall_server.store.values import KeyValueStore

DAYS_IN_STORE = 365
_PREFIX = "daily:"
_FINAL_ANTE = 8
_FIRST_RULES_VERSION = 2
# These change nothing in the game.
_ROOM_OPTIONS = ("public", "seats", "moveSeconds", "graceSeconds")


class DailyRuns:
    def __init__(
        self, system: ClockAndRandom, values: KeyValueStore, records: Records | None
    ) -> None:
        self._system, self._values, self._records = system, values, records
        self._kept: DailyRun | None = None  # The latest that is known to be in the records.

    def today(self) -> date:
        return datetime.fromtimestamp(self._system.now() // 1000, UTC).date()

    async def run_of(self, day: date) -> DailyRun:
        """For today or an earlier day."""
        return await (self._earlier_run(day) if day < self.today() else self._current_run(day))

    async def parse_setup(self, mode: str, given: Mapping[str, Any]) -> RoomSetup | Rejected:
        """For any `createRoom`, which may or may not ask for the daily run."""
        options = {name: value for name, value in given.items() if name != "daily"}
        wanted = given.get("daily")
        if wanted is None or wanted is False:
            return parse_setup(mode, options)
        if refusal := _misuse(mode, wanted, options):
            return refusal
        run = await self._current_run(day := self.today())
        if run.rules_version > LATEST_RULES_VERSION:
            message = Message("Today's run needs a newer Antehall. Try again after the upgrade.")
            return Rejected(Code.UPGRADING, message)
        chosen = {**options, "deck": run.deck, "stake": run.stake}
        if isinstance(setup := parse_setup(mode, chosen, run.rules_version), Rejected):
            return setup
        shared = SharedSeed(run.seed, Secret(end_of(day)))
        return replace(setup, origin=Daily(run.date), shared_seed=shared)

    async def claim(self, attempt: Attempt) -> bool:
        """Whether this attempt counts. Without records there are no standings, so none does."""
        return bool(self._records and await self._records.write(tables.claim_attempt, attempt))

    async def _current_run(self, day: date) -> DailyRun:
        if self._kept and self._kept.date == day.isoformat():
            return self._kept
        drawn = msgspec.json.encode(draw(day, self._system.random_hex(32)))
        held = await self._values.put_first(_key(day), drawn, (DAYS_IN_STORE + 2) * DAY)
        run = msgspec.json.decode(held, type=DailyRun)
        if self._records:  # They have the last word, since a store can be lost or replaced.
            yesterday = (day - timedelta(days=1)).isoformat()
            run = self._kept = await self._records.write(tables.keep_first_run, run, yesterday)
        return run

    async def _earlier_run(self, day: date) -> DailyRun:
        if self._records and (run := await self._records.read(tables.find_run, day.isoformat())):
            return run
        if held := await self._values.get(_key(day)):
            return msgspec.json.decode(held, type=DailyRun)
        if not self._records and (self.today() - day).days > DAYS_IN_STORE:
            raise NoRecords
        # Nobody saw a hash on that day, so any seed will do, and this one needs no storing.
        unplayed = sha256(f"antehall daily {day}".encode()).hexdigest()
        return draw(day, unplayed, _FIRST_RULES_VERSION)


def draw(day: date, seed: str, rules_version: int = LATEST_RULES_VERSION) -> DailyRun:
    """Any deck is as likely as another, and each stake is half as likely as the one below it."""
    content = load_ruleset(ruleset_name(rules_version)).content
    decks, stakes = list(content.all(StartingDeck)), list(content.all(Stake))
    # From the seed's hash, which is public, so that the choice tells nothing more of the seed.
    chance = Random(sha256(seed.encode()).digest())
    (deck,) = chance.choices(decks)
    (stake,) = chance.choices(stakes, [0.5**level for level in range(len(stakes))])
    return DailyRun(day.isoformat(), seed, deck, stake, rules_version)


def share_text(day: str, standing: DailyStanding) -> str:
    """A square for each ante. It tells how far somebody got, and nothing that they met."""
    won, ante = standing["won"], standing["ante"]
    squares = "🟩" * _FINAL_ANTE if won else ("🟩" * (ante - 1) + "🟥").ljust(_FINAL_ANTE, "⬜")
    reached = "Won" if won else f"Ante {ante}, {standing['blind'].title()} Blind"
    score = standing["finalScore"]
    points = f"{score:,.0f}" if score < 1e9 else f"{score:.3e}".replace("e+0", "e").replace("+", "")
    return f"Antehall daily {day} {squares} {reached} · {points}"


def _key(day: date) -> str:
    return _PREFIX + day.isoformat()


def _misuse(mode: str, wanted: object, options: Mapping[str, Any]) -> Rejected | None:
    if wanted is not True:
        return bad_option(Message("daily is true or false, not {given}.", given=quote(wanted)))
    if mode.strip().lower() != "run":
        return bad_option(Message("daily is for the mode run, not for {mode}.", mode=quote(mode)))
    for name, value in options.items():
        if name not in _ROOM_OPTIONS and value is not None:
            return bad_option(
                Message(
                    "The daily run is the same for everyone, so leave out {name}.", name=quote(name)
                )
            )
    return None
