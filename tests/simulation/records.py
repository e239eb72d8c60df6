"""The same three nodes with short games, and a records database that has faults of its own.

python -m tests.simulation.records SEED [COUNT]
"""

import asyncio
import dataclasses
import sqlite3
from collections import Counter
from functools import cache
from unittest.mock import patch

from sqlalchemy import StaticPool, create_engine, make_url

from antehall_engine.game.replay import decode_replay, first_difference
from antehall_server import throttle
from antehall_server.records import archive, archived_rooms
from antehall_server.records.database import Records
from antehall_server.records.games import find_games, read_replay
from antehall_server.records.migrations import migrate
from antehall_server.records.player_totals import totals_of
from antehall_server.rooms.state import FinishedRoom
from antehall_server.rooms.storage import load_room
from antehall_server.rooms.views import render
from antehall_server.store.rooms import ARCHIVED
from tests.simulation import world
from tests.simulation.network import TIMEOUT, Network


def _engine(connection):
    return create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)


@cache
def _empty_database():
    connection = sqlite3.connect(":memory:")
    with _engine(connection).begin() as transaction:
        migrate(transaction)
        transaction.exec_driver_sql("INSERT INTO identity VALUES ('simulated', '')")
    return connection.serialize()


class RecordsNetwork(Network):
    def __init__(self, chance, now):
        super().__init__(chance, now)
        self.database_is_down = False
        connection = sqlite3.connect(":memory:")
        connection.deserialize(_empty_database())
        self._engine = _engine(connection)

    def transact(self, work, *args):
        with self._engine.begin() as connection:
            return work(connection, *args)

    def archived(self, code):
        digest = self.rooms.read(code).fields.get(ARCHIVED, b"").decode()
        return self.transact(archive.read, [digest])[digest] if digest else None

    def views(self, code):
        stored = self.rooms.read(code)
        return stored and render(load_room(archived_rooms._whole(stored, self.archived(code))))

    def log(self, code):
        content = self.archived(code)
        return [*(content.log if content else ()), *super().log(code)]


class SimulatedRecords(Records):
    """The real SQL, at the far end of the network: it may run twice, late, or unanswered."""

    def __init__(self, network):
        super().__init__(make_url("sqlite:///simulated"))
        self._network, self.checked = network, True

    async def run(self, work, *, writing, seconds):
        network, reply = self._network, asyncio.get_running_loop().create_future()

        def arrive():
            if not network.database_is_down:
                result = network.transact(work)
                network.carry(lambda: reply.done() or reply.set_result(result))

        network.carry(arrive)
        try:
            async with asyncio.timeout(TIMEOUT):
                result = await reply
        except TimeoutError:
            raise self.note_failure("timed out") from None
        self.note_success()
        return result


class RecordsWorld(world.World):
    network_type = RecordsNetwork
    # The address is never used. It makes the nodes archive rooms, as they do on Redis.
    settings = dataclasses.replace(world.SETTINGS, redis_url="simulated", archive_seconds=1)

    def __init__(self, seed):
        super().__init__(seed)
        self.may_rewind = False

    def room_options(self):
        return [{"seats": 2, "plays": plays, "discards": 1} for plays in (1, 1, 2, 3)]

    def roles(self):
        return ["numbers", "once"]

    def new_records(self):
        return SimulatedRecords(self.network)

    async def inject_faults(self):
        outages = self.loop.create_task(self._take_the_database_away())
        await super().inject_faults()
        outages.cancel()
        self.network.database_is_down = False

    async def _take_the_database_away(self):
        while True:
            await asyncio.sleep(self.chance.uniform(0.2, 4))
            self.network.database_is_down = not self.network.database_is_down

    def finished(self):
        views = (self.network.views(plan.code) for plan in self.plans)
        return [each for each in views if isinstance(each.room, FinishedRoom)]

    def unsettled(self):
        if fault := super().unsettled():
            return fault
        for views in self.finished():
            if not self.network.transact(find_games, [views.public["gameId"]]):
                return "A finished game is missing from the records"
            if not self.network.archived(views.room.code):
                return "A finished room never left the store"
        return None

    def check_logs(self):
        super().check_logs()
        transact, played = self.network.transact, Counter()
        for views in self.finished():
            (game,) = transact(find_games, [views.public["gameId"]])
            assert [player.player_id for player in game.players] == views.room.ranking()
            assert first_difference(decode_replay(transact(read_replay, game))) is None
            played.update(views.room.ranking())
        # Totals change in the same step as ratings, and have no key that would stop a second time.
        counted = {player: transact(totals_of, player).games for player in played}
        assert counted == played, "A game was doubled in its players' totals"
        rows = transact(lambda c: c.exec_driver_sql("SELECT count(*) FROM games").scalar())
        assert rows == len(self.finished()), "A game was doubled"

    def progress(self):
        return len(self.finished())


def simulate(seed):
    """How many games were recorded, and a digest of the rooms' logs."""
    with patch.object(throttle, "thread_time", float):  # Real time would decide the rests.
        return world.simulate(seed, RecordsWorld)


if __name__ == "__main__":
    world.main(simulate, "recorded games")
