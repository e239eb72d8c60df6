"""A string for each ticket and a sorted set, in one cluster slot so that a pair changes as one."""

from collections.abc import Sequence

from antehall_server.store.redis.auto_pipeline import AutoPipeline
from antehall_server.store.redis.driver import Call, Script, command
from antehall_server.store.tickets import TICKET_TTL, TicketStore, TicketSwap

_SWAP = Script("swap_tickets")


class RedisTickets(TicketStore):
    def __init__(self, index_key: str, pipeline: AutoPipeline) -> None:
        self._index, self._pipeline = index_key, pipeline

    async def get(self, player_ids: Sequence[str]) -> list[bytes | None]:
        return await self._pipeline.run(*(command("GET", self._key(each)) for each in player_ids))

    async def near(self, positions: Sequence[float], count: int) -> list[str]:
        calls = [
            command("ZRANGE", self._index, position, *side, "BYSCORE", "LIMIT", 0, count)
            for position in positions
            for side in (["+inf"], ["-inf", "REV"])
        ]
        found = await self._pipeline.run(*calls)
        return list(dict.fromkeys(player.decode() for players in found for player in players))

    async def swap(self, groups: Sequence[Sequence[TicketSwap]]) -> list[bool]:
        return [bool(done) for done in await self._pipeline.run(*map(self._swap, groups))]

    def _swap(self, group: Sequence[TicketSwap]) -> Call:
        keys = [self._index, *(self._key(swap.player_id) for swap in group)]
        return _SWAP(keys, TICKET_TTL, *("" if v is None else v for swap in group for v in swap))

    def _key(self, player_id: str) -> str:
        return f"{self._index}:{player_id}"
