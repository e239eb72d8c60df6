"""Carries messages to processes: by a plain call to this one, through the store to the others.

Messages may be lost. They never arrive twice or out of order, because each batch is numbered and
a late one is dropped.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Any

import msgspec
import structlog
from msgspec import Raw, Struct

from antehall_server.rooms.messages import Message
from antehall_server.store.bus import Bus
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.failures import FailureLog

PROBE_SECONDS = 0.5
_SILENCE_SECONDS = 2.0
_RESUBSCRIBE_SECONDS = 0.1
_MAX_WAITING = 50_000
_REMEMBERED_SENDERS = 4096

log = structlog.get_logger()


class _Batch(Struct, array_like=True):
    sender: str
    number: int
    messages: list[Raw]  # Encoded singly, so that one from a newer release spoils no other.


_encode = msgspec.msgpack.Encoder().encode
_decode_batch = msgspec.msgpack.Decoder(_Batch).decode
_decode_message = msgspec.msgpack.Decoder(Message).decode


class Relay:
    def __init__(self, bus: Bus, failures: FailureLog, process: str) -> None:
        self.handlers: dict[type[Message], Callable[[Any], None]] = {}
        self.subscribed = asyncio.Event()
        self._bus, self._failures = bus, failures
        self._process = process
        self._outgoing: dict[str, list[Raw]] = defaultdict(list)
        self._has_outgoing = asyncio.Event()
        self._sending = asyncio.Lock()
        self._batches_sent = 0
        self._went_silent = False  # Then a new subscription proves nothing until a probe is back.
        self._last_heard: dict[str, int] = {}

    def send(self, process: str, message: Message) -> None:
        if process == self._process:
            self.handlers[type(message)](message)
            return
        if len(waiting := self._outgoing[process]) < _MAX_WAITING:
            waiting.append(Raw(_encode(message)))
            self._has_outgoing.set()

    async def probe(self) -> None:
        """Sends this process an empty batch: a subscription can die without a sign."""
        self._outgoing.setdefault(self._process, [])
        self._has_outgoing.set()

    async def keep_sending(self) -> None:
        while True:
            await self._has_outgoing.wait()
            self._has_outgoing.clear()
            await self.flush()

    async def flush(self) -> None:
        async with self._sending:
            outgoing, self._outgoing = self._outgoing, defaultdict(list)
            self._batches_sent += 1
            batches = [
                (process, _encode(_Batch(self._process, self._batches_sent, messages)))
                for process, messages in outgoing.items()
            ]
            if batches:
                with suppress(StoreUnavailable):
                    await self._bus.publish(batches)

    async def keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except StoreUnavailable:
                pass  # The store has logged it.
            except TimeoutError:
                self._went_silent = True
                self._failures.note("the relay's subscription went silent")
            except Exception:
                log.exception("the relay's subscription failed")
            self.subscribed.clear()
            await asyncio.sleep(_RESUBSCRIBE_SECONDS)

    async def _listen(self) -> None:
        clock = asyncio.get_running_loop().time
        async with (
            asyncio.timeout(_SILENCE_SECONDS) as silence,
            aclosing(self._bus.listen(self._process)) as received,
        ):
            async for data in received:
                if data and self._receive(_decode_batch(data)) and not silence.expired():
                    self._went_silent = False
                    silence.reschedule(clock() + _SILENCE_SECONDS)
                if not self._went_silent:
                    self.subscribed.set()

    def _receive(self, batch: _Batch) -> bool:
        """Whether it was this process's own probe."""
        last = self._last_heard.pop(batch.sender, 0)
        self._last_heard[batch.sender] = max(last, batch.number)
        if len(self._last_heard) > _REMEMBERED_SENDERS:
            del self._last_heard[next(iter(self._last_heard))]
        for encoded in batch.messages if batch.number > last else ():
            try:
                message = _decode_message(encoded)
                self.handlers[type(message)](message)
            except Exception:
                log.exception("a relayed message failed", sender=batch.sender)
        return batch.sender == self._process
