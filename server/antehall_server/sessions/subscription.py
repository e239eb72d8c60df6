"""One socket's stay in one room: the version that it has, and its one request under way.

Whatever is lost, late or repeated between here and the room, the client sees consecutive updates
or a snapshot, and each command has at most one effect.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from antehall_engine.patch import Patch
from antehall_engine.rejection import Rejected
from antehall_server.cluster.local_rooms import Route
from antehall_server.protocol import frames
from antehall_server.protocol.codec import Encoding
from antehall_server.protocol.commands import Sync
from antehall_server.rooms.messages import Answer, Resync, RoomRequest, Snapshot, Update
from antehall_server.rooms.seat import SubscriptionId
from antehall_server.transport.socket import Socket


class Subscriber(Protocol):
    """A session, as its subscriptions see it."""

    player_id: str
    name: str
    username: str | None
    encoding: Encoding
    socket: Socket

    def send(self, frame: frames.Frame) -> None: ...

    def close(self, code: int, reason: str) -> None: ...

    def on_resync(self, snapshot: frames.Frame) -> None: ...

    def on_unseated(self, events: Sequence[frames.JsonObject]) -> None: ...

    def on_rewound(self, room: str) -> None: ...


class PendingRequest(Struct):
    command: RoomRequest
    # Both are None for the subscription's own check, which nobody waits for.
    on_reply: Callable[[frames.Frame], None] | None = None
    expires_at: float | None = None
    seq: int | None = None
    over_limit: bool = False
    # The router keeps the rest.
    number: int = 0
    attempts: int = 0
    route: Route | None = None  # Of the latest attempt, while that may still be answered.
    retry_at: float = 0
    brings_snapshot: bool = False


class Subscription(Struct, eq=False):
    subscriber: Subscriber
    room: str
    id: SubscriptionId
    spectating: bool
    since: int  # When it took its seat, or asked to.
    send: Callable[["Subscription", PendingRequest], None]
    epoch: str = ""  # Until the first snapshot.
    version: int = 0
    seated: bool = False
    behind: bool = False  # It has missed an update.
    requests: int = 0
    pending: PendingRequest | None = None

    async def request(self, command: RoomRequest, expires_at: float) -> frames.Frame:
        """For the server's own questions to a room, whose answers are not for the client."""
        reply: asyncio.Future[frames.Frame] = asyncio.get_running_loop().create_future()
        pending = PendingRequest(command, reply.set_result, expires_at)
        try:
            self.send(self, pending)
            return await asyncio.shield(reply)
        finally:
            if self.pending is pending:
                self.pending = None

    def check(self) -> None:
        """Gets the client a snapshot if it has missed anything."""
        if self.epoch and not self.pending:
            self.send(self, PendingRequest(Sync()))

    def fail(self, refusal: Rejected) -> None:
        pending, self.pending = self.pending, None
        if pending and pending.on_reply:
            pending.on_reply(frames.error(refusal))

    def on_update(self, update: Update, encoded: dict[Encoding, bytes]) -> None:
        """`encoded` shares the frame between all who get nothing of their own in it."""
        if update.version != self.version + 1 or update.epoch != self.epoch:
            if self.epoch and (update.epoch != self.epoch or update.version > self.version):
                self._fall_behind()
            return
        number = self.id.number
        own = update.own.get(number)
        if own or (own is None and self.seated) or number in update.own_events:
            self._on_own_update(update, number, own)
            return
        self.version, encoding = update.version, self.subscriber.encoding
        if encoding not in encoded:
            shared = frames.update(update.version, update.patch, update.events)
            encoded[encoding] = encoding.encode(shared)
        self.subscriber.socket.write(encoded[encoding], encoding.binary, self.spectating)

    def _on_own_update(self, update: Update, number: int, own: Patch | None) -> None:
        if own is None:
            if number != update.unseated:  # The room does not know that it holds a seat.
                self._fall_behind()
                return
            self.seated = False
            self.subscriber.on_unseated(update.events)
        self.version, pending = update.version, self.pending
        patch = update.patch if own == {} else {**update.patch, "you": own}
        frame = frames.update(update.version, patch, update.own_events.get(number, update.events))
        if pending and update.replies_to == (number, pending.number):
            self._reply(frame)
        else:
            self.subscriber.send(frame)

    def on_resync(self, resync: Resync) -> None:
        if self._awaits(resync):
            self._resync(resync.snapshot)

    def on_answer(self, answer: Answer) -> None:
        if not (pending := self._awaits(answer)):
            return
        if not isinstance(answer.reply, Snapshot):
            self._reply(answer.reply)
        elif pending.on_reply:
            self._reply(self._accept(answer.reply))
        else:
            self.pending = None
            self._resync(answer.reply)

    def _fall_behind(self) -> None:
        was_behind, self.behind = self.behind, True
        if not self.pending:  # Also if it was behind already: its last request may have failed.
            self.check()
        elif not (was_behind or self.pending.brings_snapshot):
            self.send(self, self.pending)

    def _awaits(self, message: Answer | Resync) -> PendingRequest | None:
        # Only the latest attempt counts: it could still succeed after an earlier one's refusal.
        pending = self.pending
        if pending and (message.number, message.attempt) == (pending.number, pending.attempts):
            return pending
        return None

    def _resync(self, snapshot: Snapshot) -> None:
        is_news = (snapshot.epoch, snapshot.version) != (self.epoch, self.version)
        frame = self._accept(snapshot)
        if is_news:
            self.subscriber.on_resync(frame)

    def _accept(self, snapshot: Snapshot) -> frames.Frame:
        if snapshot.version < self.version:
            self.subscriber.on_rewound(self.room)
        self.epoch, self.version, self.since = snapshot.epoch, snapshot.version, snapshot.since
        self.seated, self.behind = "you" in snapshot.state, False
        return frames.snapshot(self.room, snapshot.version, snapshot.state, snapshot.chat)

    def _reply(self, frame: frames.Frame) -> None:
        pending, self.pending = self.pending, None
        if pending and pending.on_reply:
            pending.on_reply(frame)
            if self.behind:
                self.check()
