"""Runs commands on Redis, whatever its topology. Nothing is ever retried out of sight."""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from hashlib import sha1
from importlib.resources import files
from typing import Any, NamedTuple

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.exceptions import (
    NoScriptError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
)

from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.failures import FailureLog
from antehall_server.store.redis.kept_connection import KeptConnection

TIMEOUT = 2.0
FAILURES = (RedisError, RedisClusterException, OSError)
_REPLICA_WAIT_MS = 1000


class Call(NamedTuple):
    key: str  # Decides which node of a cluster runs it.
    words: tuple[Any, ...]


def command(name: str, key: str, *arguments: Any) -> Call:
    return Call(key, (name, key, *arguments))


class Script:
    by_digest: dict[str, "Script"] = {}  # noqa: RUF012

    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath("lua", f"{name}.lua").read_bytes()
        self._digest = sha1(self.source, usedforsecurity=False).hexdigest()
        Script.by_digest[self._digest] = self

    def __call__(self, keys: Sequence[str], *arguments: Any) -> Call:
        return Call(keys[0], ("EVALSHA", self._digest, len(keys), *keys, *arguments))


def pairs(flat: Sequence[Any]) -> dict[bytes, Any]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def cause_of(error: Exception) -> str:
    """Redis's own words, but for the arguments that it quotes: those may be secret."""
    words = str(error).partition(", with args beginning with")[0] or type(error).__name__
    code = getattr(error, "status_code", None)  # redis-py takes it off the message.
    return f"{code} {words}" if code and not words.startswith(code) else words


@contextmanager
def unavailable_on_failure(
    failed: Callable[[str], StoreUnavailable] = StoreUnavailable,
) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise failed(cause_of(error)) from error


class RedisDriver(ABC):
    is_cluster = False
    publish_command = "PUBLISH"
    failures: FailureLog

    def failed(self, cause: str) -> StoreUnavailable:
        self.failures.note(cause)
        return StoreUnavailable(cause)

    async def run(self, *calls: Call) -> list[Any]:
        return raise_any(await self.try_each(calls))

    @abstractmethod
    async def try_each(self, calls: Sequence[Call], *, durable: bool = False) -> list[Any]:
        """Each call's result, or its `StoreUnavailable`. `durable` is for what must not be lost."""

    @abstractmethod
    async def run_at_once(self, calls: Sequence[Call]) -> list[Any]:
        """Like a durable `try_each`, but cheaper. The calls must be safe to repeat."""

    @abstractmethod
    async def ask_masters(self, *words: str) -> list[Any]:
        """Each master's answer to a question that it may refuse. The caller reports a failure."""

    @abstractmethod
    def scan(self, pattern: str) -> AsyncGenerator[bytes, None]:
        """The matching keys of every master."""

    @abstractmethod
    def listen(self, channel: str) -> AsyncGenerator[bytes, None]: ...

    @abstractmethod
    async def close(self) -> None: ...


def raise_any(results: list[Any]) -> list[Any]:
    for result in results:
        if isinstance(result, Exception):
            raise StoreUnavailable(cause_of(result)) from result
    return results


class ServerDriver(RedisDriver):
    def __init__(self, client: Any, wait_replicas: int, failures: FailureLog) -> None:
        self.failures = failures
        self._client = client
        self._wait_replicas = wait_replicas
        self._wait = [("WAIT", wait_replicas, _REPLICA_WAIT_MS)] if wait_replicas else []
        self._kept: dict[str, KeptConnection] = {}  # By the name of its server.

    async def close(self) -> None:
        for kept in list(self._kept.values()):
            await kept.close()
        await self._client.aclose()

    async def try_each(self, calls: Sequence[Call], *, durable: bool = False) -> list[Any]:
        wait = durable and self._wait_replicas > 0
        results = await self._send(calls, wait)
        unloaded = [n for n, result in enumerate(results) if isinstance(result, NoScriptError)]
        if unloaded:
            again = await self._send([_with_source(calls[n]) for n in unloaded], wait)
            for n, result in zip(unloaded, again, strict=True):
                results[n] = result
        return [self.failed(cause_of(r)) if isinstance(r, Exception) else r for r in results]

    async def run_at_once(self, calls: Sequence[Call]) -> list[Any]:
        return await self._run_on_kept(self._client.connection_pool, "", calls)

    async def _run_on_kept(self, server: Any, name: str, calls: Sequence[Call]) -> list[Any]:
        """`server` is a pool or a cluster's node. What goes wrong here, the pool tries again."""
        if (kept := self._kept.get(name)) is None:
            connection = partial(server.connection_class, **server.connection_kwargs)
            kept = self._kept[name] = KeptConnection(connection, TIMEOUT)
        if not (kept.protocol and kept.protocol.is_free):
            kept.open_soon()
            return await self.try_each(calls, durable=True)
        results = await kept.protocol.send([call.words for call in calls] + self._wait)
        if self._wait:
            results = self._confirmed(results)
        for result in results:
            if isinstance(result, Exception):
                kept.drop()  # The server may no longer be the master.
                return await self._repeat_failed(calls, results)
        return results

    async def _repeat_failed(self, calls: Sequence[Call], results: list[Any]) -> list[Any]:
        """A `StoreUnavailable` is final: time has run out, or the replicas may lack the write."""
        failed = [n for n, result in enumerate(results) if isinstance(result, FAILURES)]
        for result in results:
            if isinstance(result, StoreUnavailable):
                self.failures.note(str(result))
        again = await self.try_each([calls[n] for n in failed], durable=True) if failed else []
        for n, result in zip(failed, again, strict=True):
            results[n] = result
        return results

    async def _send(self, calls: Sequence[Call], wait: bool) -> list[Any]:
        results = await self._pipeline(calls, wait)
        if any(isinstance(result, ReadOnlyError) for result in results):
            # The name may point at the new master by now, but only for new connections.
            await self._client.connection_pool.disconnect(inuse_connections=False)
            for kept in self._kept.values():
                kept.drop()
        return results

    async def _pipeline(self, calls: Sequence[Call], wait: bool, **target: Any) -> list[Any]:
        try:
            with unavailable_on_failure():
                pipeline = self._client.pipeline(transaction=False)
                for call in calls:
                    pipeline.execute_command(*call.words)
                if not wait:
                    return list(await pipeline.execute(raise_on_error=False))
                # WAIT covers only its own connection, so a cluster's redirects are not followed.
                pipeline.execute_command(*self._wait[0], **target)
                pinned = {"allow_redirections": False} if target else {}
                return self._confirmed(await pipeline.execute(raise_on_error=False, **pinned))
        except StoreUnavailable as error:
            return [error] * len(calls)

    def _confirmed(self, replies: Sequence[Any]) -> list[Any]:
        """The last reply is WAIT's. Unless it names enough replicas, no write counts."""
        *results, copies = replies
        if isinstance(copies, Exception):
            cause = cause_of(copies)
        elif copies < self._wait_replicas:
            cause = f"fewer than {self._wait_replicas} replicas confirmed"
        else:
            return results
        return [r if isinstance(r, ResponseError) else StoreUnavailable(cause) for r in results]

    async def ask_masters(self, *words: str) -> list[Any]:
        with unavailable_on_failure():
            return [await self._client.execute_command(*words)]

    async def scan(self, pattern: str) -> AsyncGenerator[bytes, None]:
        with unavailable_on_failure(self.failed):
            async for key in self._client.scan_iter(match=pattern, count=1000):
                yield key

    async def listen(self, channel: str) -> AsyncGenerator[bytes, None]:
        with unavailable_on_failure(self.failed):
            async with self._client.pubsub() as subscription:
                await subscription.subscribe(channel)
                async for message in subscription.listen():
                    yield message["data"] if message["type"] == "message" else b""


class ClusterDriver(ServerDriver):
    is_cluster = True
    publish_command = "SPUBLISH"

    def __init__(
        self, client: RedisCluster, wait_replicas: int, failures: FailureLog, options: Any
    ) -> None:
        super().__init__(client, wait_replicas, failures)
        self._options = options

    async def run_at_once(self, calls: Sequence[Call]) -> list[Any]:
        return await self._by_master(
            calls, lambda node, own: self._run_on_kept(node, node.name, own)
        )

    async def _send(self, calls: Sequence[Call], wait: bool) -> list[Any]:
        return await self._by_master(
            calls, lambda node, own: self._pipeline(own, wait, target_nodes=node)
        )

    async def _by_master(
        self,
        calls: Sequence[Call],
        send: Callable[[ClusterNode, Sequence[Call]], Awaitable[list[Any]]],
    ) -> list[Any]:
        """One pipeline per master, so that one master's failure spoils only its own calls."""
        places: dict[ClusterNode, list[int]] = defaultdict(list)
        try:
            await self._client.initialize()
            for n, call in enumerate(calls):
                places[self._client.get_node_from_key(call.key)].append(n)
        except FAILURES as error:
            return [self.failed(cause_of(error))] * len(calls)
        sending = [send(node, [calls[n] for n in numbers]) for node, numbers in places.items()]
        if len(sending) == 1:  # Spares a task.
            return await sending[0]
        results: list[Any] = [None] * len(calls)
        for numbers, answers in zip(places.values(), await asyncio.gather(*sending), strict=True):
            for n, answer in zip(numbers, answers, strict=True):
                results[n] = answer
        return results

    async def ask_masters(self, *words: str) -> list[Any]:
        with unavailable_on_failure():
            return [
                await self._client.execute_command(*words, target_nodes=node)
                for node in self._client.get_primaries()
            ]

    async def listen(self, channel: str) -> AsyncGenerator[bytes, None]:
        # A plain client on the channel's node: the cluster client polls its nodes in turn.
        with unavailable_on_failure(self.failed):
            node = self._client.get_node_from_key(channel)
            client = Redis(host=node.host, port=node.port, **self._options)
            async with client, client.pubsub() as subscription:
                await subscription.ssubscribe(channel)
                async for message in subscription.listen():
                    if message["type"] == "sunsubscribe":  # The slot has moved.
                        return
                    yield message["data"] if message["type"] == "smessage" else b""


def _with_source(call: Call) -> Call:
    _, digest, *rest = call.words
    return Call(call.key, ("EVAL", Script.by_digest[digest].source, *rest))
