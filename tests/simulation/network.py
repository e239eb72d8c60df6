"""What lies between the simulated processes: a store and a relay that lose, delay and repeat."""

import asyncio
import sqlite3
from contextlib import ExitStack

from antehall_server.rooms.storage import load_room
from antehall_server.rooms.views import render
from antehall_server.store.bus import Bus
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.sqlite.database import Database
from antehall_server.store.sqlite.rooms import SqliteRooms
from antehall_server.store.sqlite.schema import SCHEMA
from antehall_server.store.sqlite.store import SqliteStore
from tests.simulation.loop import context_of

TIMEOUT = 2.0


class Network:
    def __init__(self, chance, now):
        self.chance, self.now = chance, now
        self.fault_rate = 0.0
        self.store_is_down = False
        self.db = sqlite3.connect(":memory:")
        self.db.executescript(SCHEMA)
        self.rooms = SqliteRooms(Database(self.db, now, ExitStack()))
        self.listeners = {}
        self.history = {}  # Each (room, version) to the views that were ever stored for it.
        self._outside = context_of(None)

    def later(self, seconds, callback, *args):
        asyncio.get_running_loop().call_later(seconds, callback, *args, context=self._outside)

    def latency(self):
        if self.chance.random() < self.fault_rate:
            return self.chance.uniform(0, 3)
        return self.chance.uniform(0.0002, 0.01)

    def carry(self, deliver):
        """Calls `deliver` later: usually once, sometimes never or twice."""
        roll = self.chance.random()
        copies = 0 if roll < self.fault_rate else 2 if roll < 2 * self.fault_rate else 1
        for _ in range(copies):
            self.later(self.latency(), deliver)

    def views(self, code):
        stored = self.rooms.read(code)
        return stored and render(load_room(stored))

    def log(self, code):
        return [entry for _, entry in self.rooms.log_after(code, 0, -1)]

    def note_version(self, code):
        if views := self.views(code):
            seen = self.history.setdefault((code, views.room.version), [])
            if views.room not in [earlier.room for earlier in seen]:
                seen.append(views)


class SimulatedStore(SqliteStore):
    """The real SQL, at the far end of the network."""

    def __init__(self, network):
        database = _RemoteDatabase(network)
        super().__init__(database, "simulated")
        self.rooms, self.bus = _WatchedRooms(database), _LossyBus(network)


class _WatchedRooms(SqliteRooms):
    def apply(self, commit):
        outcome = super().apply(commit)
        if commit.entry:
            self._database.network.note_version(commit.code)
        return outcome


class _RemoteDatabase(Database):
    def __init__(self, network):
        super().__init__(network.db, network.now, ExitStack())
        self.network = network

    async def run(self, work):
        network, reply = self.network, asyncio.get_running_loop().create_future()

        def arrive():
            if not network.store_is_down:
                result = self._transact(work)
                network.carry(lambda: reply.done() or reply.set_result(result))

        network.carry(arrive)
        try:
            async with asyncio.timeout(TIMEOUT):
                return await reply
        except TimeoutError:
            raise StoreUnavailable("timed out") from None


class _LossyBus(Bus):
    def __init__(self, network):
        self._network = network

    async def publish(self, messages):
        network = self._network
        for process, data in messages:
            if (queue := network.listeners.get(process)) and not network.store_is_down:
                network.carry(lambda queue=queue, data=data: queue.put_nowait(data))

    async def listen(self, process):
        queue = self._network.listeners[process] = asyncio.Queue()
        yield b""
        while True:
            yield await queue.get()
