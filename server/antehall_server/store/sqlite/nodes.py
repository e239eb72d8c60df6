"""The tables `processes` and `tracked`."""

from collections.abc import (
    Mapping,
)

from antehall_server.store.nodes import HeartbeatReply, NodeRegistry
from antehall_server.store.sqlite.database import SqlitePart, transaction


class SqliteNodes(SqlitePart, NodeRegistry):
    async def beat(self, process: str, lease_ms: int) -> HeartbeatReply:
        processes = await self._renew(process, lease_ms)
        return HeartbeatReply(processes, time=self._now())

    @transaction
    def _renew(self, process: str, lease_ms: int) -> Mapping[str, bool]:
        now = self._now()
        until = now + lease_ms if lease_ms else 0
        self._db.execute("REPLACE INTO processes VALUES (?, ?)", [process, until])
        return self._liveness()

    @transaction
    def end_all_processes(self) -> None:
        self._db.execute("UPDATE processes SET alive_until = 0")

    @transaction
    def processes(self) -> Mapping[str, bool]:
        return self._liveness()

    @transaction
    def track(self, process: str, code: str) -> None:
        self._db.execute("REPLACE INTO tracked VALUES (?, ?)", [process, code])

    @transaction
    def take_orphans(self, process: str, count: int) -> list[str]:
        if self._liveness().get(process):
            return []
        query = "SELECT process, code FROM tracked WHERE process = ? LIMIT ?"
        rows = self._db.execute(query, [process, count]).fetchall()
        self._db.executemany("DELETE FROM tracked WHERE process = ? AND code = ?", rows)
        if not rows:
            self._db.execute("DELETE FROM processes WHERE process = ?", [process])
        return [code for _, code in rows]

    def _liveness(self) -> Mapping[str, bool]:
        now = self._now()
        return {name: until > now for name, until in self._db.execute("SELECT * FROM processes")}
