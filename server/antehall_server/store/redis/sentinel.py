"""Follows a master through its sentinels, and acknowledges nothing while they replace it.

In a planned failover the old master goes on taking writes for some ten seconds after a replica was
promoted, and then throws them away. An announcement of that can be missed or read late, so the
sentinels are asked instead. A sentinel takes at least 100 ms from starting a failover to promoting
a replica. A write therefore counts only if every sentinel was idle at most `_FRESH_SECONDS` before
the write was confirmed, which leaves it the rest of that time to reach the replicas.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from time import monotonic
from typing import Any, NamedTuple

import structlog
from redis.asyncio import Redis

from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.failures import FailureLog
from antehall_server.store.redis.driver import (
    FAILURES,
    TIMEOUT,
    Call,
    RedisDriver,
    ServerDriver,
    cause_of,
    pairs,
    raise_any,
)

Address = tuple[str, int]

_FRESH_SECONDS = 0.05
_ANSWER_SECONDS = 1.0  # A slower sentinel is not waited for again until it has answered.
_RETRY_SECONDS = 0.5
# Sentinels spread news within seconds. If they all insist on an older epoch, they were reset.
_RESET_SECONDS = 10
_BEFORE_PROMOTION = (b"wait_start", b"select_slave", b"send_slaveof_noone", b"wait_promotion")

log = structlog.get_logger()


class _MasterState(NamedTuple):
    epoch: int  # Rises with each failover.
    master: Address
    promoting: bool


class _Sentinel:
    def __init__(
        self, address: Address, service: str, options: dict[str, Any], failures: FailureLog
    ) -> None:
        self.state: _MasterState | None = None  # None while it does not answer.
        self.peers: set[Address] = set()
        self.last_error = ""
        self._address, self._service, self._failures = address, service, failures
        self._client = Redis(host=address[0], port=address[1], **options)
        self._asking: asyncio.Task[None] | None = None
        self._retry_at = 0.0

    def ask(self) -> asyncio.Task[None]:
        if not self._asking or (self._asking.done() and monotonic() >= self._retry_at):
            self._asking = asyncio.create_task(self._ask())
        return self._asking

    async def _ask(self) -> None:
        pipeline: Any = self._client.pipeline(transaction=False)
        # Only the second names a promoted replica before the other replicas have followed it.
        for question in ("MASTER", "GET-MASTER-ADDR-BY-NAME", "SENTINELS"):
            pipeline.execute_command("SENTINEL", question, self._service)
        try:
            flat, (host, port), peers = raise_any(await pipeline.execute(raise_on_error=False))
        except (*FAILURES, StoreUnavailable) as error:
            self.give_up(cause_of(error))
            return
        fields = pairs(flat)
        promoting = fields.get(b"failover-state") in _BEFORE_PROMOTION
        self.state = _MasterState(
            int(fields[b"config-epoch"]), (host.decode(), int(port)), promoting
        )
        self.peers = {
            (peer[b"ip"].decode(), int(peer[b"port"]))
            for peer in map(pairs, peers)
            if b"s_down" not in peer[b"flags"]
        }

    def give_up(self, cause: str) -> None:
        self.state, self._retry_at = None, monotonic() + _RETRY_SECONDS
        self.last_error = f"the sentinel at {_shown(self._address)}: {cause}"
        self._failures.note(self.last_error)

    async def close(self) -> None:
        if self._asking:
            self._asking.cancel()
            await asyncio.wait([self._asking])
        await self._client.aclose()


class Sentinels:
    """Those of the URL and those that they know: any of them may be told to fail over."""

    def __init__(
        self,
        addresses: Sequence[Address],
        service: str,
        options: dict[str, Any],
        failures: FailureLog,
    ) -> None:
        self._given = set(addresses)
        self._new_sentinel: Callable[[Address], _Sentinel] = lambda address: _Sentinel(
            address, service, options, failures
        )
        self._all = {address: self._new_sentinel(address) for address in addresses}
        self._state = _MasterState(-1, ("", 0), promoting=False)
        self._asked_at = self._confirmed_at = 0.0
        self._round: asyncio.Task[None] | None = None

    async def find_master(self) -> Address:
        await asyncio.wait([sentinel.ask() for sentinel in self._all.values()])
        if not any(sentinel.state for sentinel in self._all.values()):
            raise StoreUnavailable("; ".join(each.last_error for each in self._all.values()))
        return (await self.state()).master

    async def state(self) -> _MasterState:
        """No older than `_FRESH_SECONDS`. While no sentinel answers, the master stays as it was."""
        oldest = monotonic() - _FRESH_SECONDS
        while self._asked_at < oldest:
            if not self._round or self._round.done():
                self._round = asyncio.create_task(self._ask_all())
            await asyncio.shield(self._round)
        return self._state

    async def _ask_all(self) -> None:
        asked_at = monotonic()
        asked = {sentinel.ask(): sentinel for sentinel in self._all.values()}
        if awaited := [task for task, sentinel in asked.items() if sentinel.state]:
            _, late = await asyncio.wait(awaited, timeout=_ANSWER_SECONDS)
            for task in late:
                asked[task].give_up("no answer in time")
        states = [sentinel.state for sentinel in self._all.values() if sentinel.state]
        newest = max(states, default=self._state)
        if newest.epoch >= self._state.epoch or asked_at > self._confirmed_at + _RESET_SECONDS:
            self._state, self._confirmed_at = newest, asked_at
        self._state = self._state._replace(promoting=any(s.promoting for s in states))
        self._asked_at = asked_at
        await self._update_members()

    async def _update_members(self) -> None:
        named = self._given.union(*(each.peers for each in self._all.values() if each.state))
        for address in named - self._all.keys():
            self._all[address] = self._new_sentinel(address)
            self._all[address].ask()
        for address in self._all.keys() - named:
            if not self._all[address].state:
                await self._all.pop(address).close()

    async def close(self) -> None:
        if self._round:
            self._round.cancel()
            await asyncio.wait([self._round])
        for sentinel in self._all.values():
            await sentinel.close()


class SentinelDriver(RedisDriver):
    """Each master gets a driver of its own, so that no connection to a former one is used again."""

    def __init__(
        self, sentinels: Sentinels, master: Address, driver_for: Callable[[Address], ServerDriver]
    ) -> None:
        self._sentinels, self._driver_for = sentinels, driver_for
        self._master, self._driver = master, driver_for(master)
        self.failures = self._driver.failures

    async def close(self) -> None:
        await self._sentinels.close()
        await self._driver.close()

    async def _settle(self) -> tuple[ServerDriver, _MasterState]:
        """Waits for a promotion to end, and follows it."""
        deadline = monotonic() + TIMEOUT
        while (state := await self._sentinels.state()).promoting:
            if monotonic() > deadline:
                raise self.failed("the sentinels are replacing the master")
            await asyncio.sleep(_FRESH_SECONDS)
        if state.master == self._master:
            return self._driver, state
        if self.failures.enabled:
            log.info("following a new master", master=_shown(state.master))
        former, driver = self._driver, self._driver_for(state.master)
        self._master, self._driver = state.master, driver
        await asyncio.shield(former.close())
        return driver, state

    async def _check_unchanged(self, state: _MasterState) -> None:
        if await self._sentinels.state() != state:
            raise self.failed("a failover began before a write was confirmed")

    async def try_each(self, calls: Sequence[Call], *, durable: bool = False) -> list[Any]:
        try:
            driver, state = await self._settle()
            results = await driver.try_each(calls, durable=durable)
            if durable:
                await self._check_unchanged(state)
        except StoreUnavailable as error:
            return [error] * len(calls)
        return results

    async def run_at_once(self, calls: Sequence[Call]) -> list[Any]:
        try:
            driver, state = await self._settle()
            results = await driver.run_at_once(calls)
            await self._check_unchanged(state)
        except StoreUnavailable as error:
            return [error] * len(calls)
        return results

    async def ask_masters(self, *words: str) -> list[Any]:
        driver, _ = await self._settle()
        return await driver.ask_masters(*words)

    async def scan(self, pattern: str) -> AsyncGenerator[bytes, None]:
        driver, _ = await self._settle()
        async for key in driver.scan(pattern):
            yield key

    async def listen(self, channel: str) -> AsyncGenerator[bytes, None]:
        driver, _ = await self._settle()
        async with aclosing(driver.listen(channel)) as messages:
            async for message in messages:
                yield message


def _shown(address: Address) -> str:
    return f"{address[0]}:{address[1]}"
