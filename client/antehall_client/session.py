"""One player's stay on a server, across any number of sockets.

Commands go one at a time, as the server takes them. Each is sent until it is answered or its time
is up, and has at most one effect however often it is sent.
"""

import asyncio
import random
import secrets
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from typing import Any, TypeVar

from antehall_client import backoff
from antehall_client.connection import (
    REPLACED,
    RESTARTING,
    TOO_BIG,
    Codec,
    Connection,
    ConnectionLost,
    Frame,
)
from antehall_client.errors import (
    AntehallError,
    Closed,
    Refused,
    Replaced,
    RolledBack,
    Unanswered,
    Unreachable,
)
from antehall_client.room_state import RoomState
from antehall_client.waiters import Waiters

PROTOCOL = 1

T = TypeVar("T")

_OUTSIDE_ROOMS = frozenset({"ping", "createRoom", "joinRoom", "quickMatch", "cancelMatch"})
_UNNUMBERED = _OUTSIDE_ROOMS | {"sync", "previewHand", "previewItems", "leaveRoom", "rematch"}
RETRYABLE_CODES = ("UNAVAILABLE", "RATE_LIMITED")

# The longest waits before the first attempt to reconnect.
_AFTER_RESTART_SECONDS = 0.1
_AFTER_LOSS_SECONDS = 0.3

_ROLLED_BACK = "The server lost its latest changes to this room. Decide again from the view."


@dataclass(frozen=True, slots=True)
class Options:
    urls: Sequence[str]
    codec: Codec
    timeout: float
    ping_seconds: float
    on_frame: Callable[[Frame], None] | None
    on_disconnect: Callable[[int], None] | None


@dataclass(slots=True)
class _InFlight:
    """The command in flight."""

    frame: Frame
    in_doubt: bool = False  # It may have taken effect unheard.
    recovered: Frame | None = None  # What stands in for its lost reply.


class Session:
    def __init__(self, options: Options, name: str | None, token: str | None) -> None:
        self.room_state = RoomState()
        self.welcome: Frame = {}
        self.ended: Exception | None = None
        self.announcement: str | None = None
        # Held while the token changes. The old one may have ended before the new one is known.
        self.token_lock = asyncio.Lock()
        self._options = options
        self._hello: Frame = {"type": "hello", "protocol": PROTOCOL, "name": name, "token": token}
        self._urls = cycle(options.urls)
        # Set once it has said hello and is back in the room.
        self._connection: Connection | None = None
        self._waiters = Waiters()
        self._command_lock = asyncio.Lock()
        self._in_flight: _InFlight | None = None
        self._match_request: Frame | None = None
        self._rollbacks = 0
        self._needs_entropy = False
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def connected(self) -> bool:
        return self._connection is not None and self._connection.is_open

    @property
    def url(self) -> str | None:
        return self._connection.url if self._connection else None

    @property
    def token(self) -> str | None:
        token: str | None = self._hello["token"]
        return token

    def use_token(self, token: str, player_id: str) -> None:
        if self.welcome and player_id != self.welcome["playerId"]:
            self.room_state.clear()
            self._match_request = self._hello["name"] = None
        if token != self.token:
            self._hello["token"] = token
            self.abort()

    async def back_online(self) -> None:
        if self.welcome:
            # The new token is good all the same, and the caller must get to see its answer.
            with suppress(TimeoutError, AntehallError):
                async with asyncio.timeout(self._options.timeout):
                    await self.until(lambda: self.connected and self.welcome["token"] == self.token)

    async def start(self) -> None:
        if self.welcome or self.ended:
            raise Closed("A client connects once. Make a new one, with this one's token.")
        causes = []
        for _ in self._options.urls:
            url = next(self._urls)
            try:
                self._connection = await self._open(url)
            except ConnectionLost as loss:
                causes.append(f"{url} ({loss})")
            else:
                self._track(asyncio.create_task(self._stay_connected(self._connection)))
                return
        raise Unreachable(f"Cannot connect to {' or '.join(causes)}.")

    async def close(self) -> None:
        self._end(Closed("This client has been closed."))
        for task in self._tasks:
            task.cancel()
        if self._connection:
            await self._connection.close()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def abort(self) -> None:
        if self._connection:
            self._connection.abort()

    async def until(self, condition: Callable[[], object]) -> None:
        if not condition():
            self._check_usable()
            await self._waiters.until(condition)

    async def unless_ended(self, work: Coroutine[Any, Any, T]) -> T:
        """Gives the work up as soon as the client ends, and raises the cause."""
        task = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._waiters.check())
        try:
            if self.ended:
                raise self.ended
            await self._waiters.until(task.done)
            return task.result()
        finally:
            task.cancel()

    def require_welcome(self) -> Frame:
        if not self.welcome:
            raise Closed("This client is not connected yet. Use `async with`, or await connect().")
        return self.welcome

    def _check_usable(self) -> None:
        if self.ended:
            raise self.ended
        self.require_welcome()

    def _end(self, cause: Exception) -> None:
        self.ended = self.ended or cause
        self._waiters.fail(self.ended)

    def _track(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    # Commands

    async def command(self, frame: Frame) -> Frame:
        self._check_usable()
        rollbacks = self._rollbacks
        async with self._command_lock:
            reply = await self._deliver(frame, rollbacks)
            if self._needs_entropy:
                await self._add_entropy()
            return reply

    async def _deliver(self, frame: Frame, rollbacks: int) -> Frame:
        try:
            async with asyncio.timeout(self._options.timeout):
                reply = await self._send_until_answered(frame, rollbacks)
        except Unanswered:
            raise
        except TimeoutError:
            seconds = self._options.timeout
            raise Unanswered(f"{frame['type']} got no answer in {seconds:g} s.") from None
        finally:
            sent, self._in_flight = self._in_flight, None
            if sent and sent.in_doubt:
                # A new socket fences off the old one, and its snapshot settles the doubt.
                self.abort()
        if reply["type"] == "error":
            raise Refused(reply["code"], reply["message"])
        return reply

    async def _send_until_answered(self, frame: Frame, rollbacks: int) -> Frame:
        pauses, deadline = backoff.pauses(), _now() + self._options.timeout
        while True:
            connection = await self._connection_for(frame["type"])
            if self._rollbacks != rollbacks:
                raise RolledBack(_ROLLED_BACK)
            sent = self._in_flight = self._in_flight or _InFlight(self._addressed(frame))
            was_in_doubt, sent.in_doubt = sent.in_doubt, True
            try:
                reply = sent.recovered or await connection.ask(sent.frame)
            except Refused:  # It could not be encoded, so it was never sent.
                sent.in_doubt = False
                raise
            except ConnectionLost as loss:
                if loss.code == TOO_BIG:
                    raise Refused("BAD_MESSAGE", f"This {frame['type']} is too large.") from None
                continue
            code, pause = reply.get("code"), next(pauses)
            if code not in RETRYABLE_CODES:
                sent.in_doubt = False
                return reply
            if code == "RATE_LIMITED" and not was_in_doubt:
                sent.in_doubt = False
                if _now() + 2 * pause > deadline:
                    return reply
            elif frame["type"] == "createRoom":
                connection.abort()  # Only a new welcome can tell whether the room was made.
            await asyncio.sleep(pause)

    async def _connection_for(self, command: str) -> Connection:
        while not (self._connection and self._connection.is_open):
            try:
                await self.until(lambda: self.connected)
            except Refused:
                # The room is gone, which matters only to a command that needs it.
                if self.ended or command not in _OUTSIDE_ROOMS | {"leaveRoom"}:
                    raise
        return self._connection

    def _addressed(self, frame: Frame) -> Frame:
        room, you = self.room_state.room, self.room_state.you
        if room is None or frame["type"] in _OUTSIDE_ROOMS:
            return frame
        if you is None or frame["type"] in _UNNUMBERED:
            return {"room": room, **frame}
        return {"room": room, "seq": you["seq"] + 1, **frame}

    async def _add_entropy(self) -> None:
        self._needs_entropy = False
        if self.room_state.lacks_entropy:
            # The game may start first, which is no fault of the command that led here.
            with suppress(AntehallError):
                frame = {"type": "addEntropy", "entropy": secrets.token_hex(16)}
                await self._deliver(frame, self._rollbacks)

    async def _add_entropy_when_idle(self) -> None:
        async with self._command_lock:
            if self._needs_entropy:
                await self._add_entropy()

    # Frames

    def _receive(self, frame: Frame) -> None:
        kind, room_state = frame["type"], self.room_state
        if kind == "update":
            if room_state.view:
                room_state.advance(frame)
                if room_state.you is None:
                    self._note_requeue(frame["events"])
        elif kind == "snapshot":
            self._on_snapshot(frame)
        elif kind == "ok" and self._in_flight and self.connected:
            self._on_ok(self._in_flight.frame)
        elif kind == "announcement":
            self.announcement = frame["text"]
        if self._options.on_frame:
            self._options.on_frame(frame)
        self._waiters.check()

    def _on_snapshot(self, snapshot: Frame) -> None:
        room_state = self.room_state
        if room_state.is_ahead_of(snapshot):
            self._rollbacks += 1
            if self._connection:
                self._connection.fail_unanswered(RolledBack(_ROLLED_BACK))
        if snapshot["room"] != room_state.room:
            self._match_request = None
        room_state.replace(snapshot)
        self._needs_entropy = room_state.lacks_entropy
        if self._needs_entropy:
            self._track(asyncio.create_task(self._add_entropy_when_idle()))

    def _note_requeue(self, events: list[Frame]) -> None:
        for event in events:
            if event["type"] == "matchCancelled" and event["playerId"] == self.welcome["playerId"]:
                self._match_request = {"type": "quickMatch", "mode": event["mode"]}

    def _on_ok(self, command: Frame) -> None:
        if command["type"] == "leaveRoom":
            self.room_state.clear()
        elif command["type"] == "quickMatch":
            self._match_request = command
        elif command["type"] == "cancelMatch":
            self._match_request = None

    # Sockets

    async def _stay_connected(self, connection: Connection) -> None:
        try:
            while True:
                loss = await connection.lost()
                if self._options.on_disconnect:
                    self._options.on_disconnect(loss.code)
                self._waiters.check()
                connection = self._connection = await self._reconnect(loss)
                self._waiters.check()
        except Exception as error:
            self._end(error)

    async def _reconnect(self, loss: ConnectionLost) -> Connection:
        _raise_if_replaced(loss)
        longest = _AFTER_RESTART_SECONDS if loss.code == RESTARTING else _AFTER_LOSS_SECONDS
        await asyncio.sleep(random.uniform(0, longest))
        pauses = backoff.pauses()
        while True:
            for _ in self._options.urls:
                try:
                    return await self._open(next(self._urls))
                except ConnectionLost as another:
                    _raise_if_replaced(another)
            await asyncio.sleep(next(pauses))

    async def _open(self, url: str) -> Connection:
        options = self._options
        connection = await Connection.open(url, options.codec, options.ping_seconds, self._receive)
        try:
            async with asyncio.timeout(options.timeout):
                is_first = not self.welcome
                async with self.token_lock:
                    welcome = await _ask_once(connection, self._hello)
                if welcome["type"] != "welcome":
                    raise ConnectionLost("it is not an Antehall server")
                self.welcome = welcome
                self._hello["token"] = self.welcome["token"]
                seated_in = self.welcome.get("room")
                if not is_first:
                    await self._resume(connection, seated_in)
                elif seated_in:
                    self.room_state.remember(seated_in)
        except BaseException as error:
            connection.abort()
            if isinstance(error, TimeoutError):
                raise ConnectionLost(str(error) or "no answer") from None
            raise
        return connection

    async def _resume(self, connection: Connection, seated_in: str | None) -> None:
        """Puts a new socket where the last one was, or would have been had no frame been lost."""
        sent = self._in_flight if self._in_flight and self._in_flight.in_doubt else None
        if sent and sent.frame["type"] == "leaveRoom":
            await self._confirm_leaving(connection, sent)
        if not (seated_in and await self._take_unheard_seat(connection, seated_in, sent)):
            await self._rejoin(connection)
        try:
            if self._match_request:
                await _ask_once(connection, self._match_request)
        except Refused as refusal:
            self._match_request = None
            self._waiters.fail(refusal)

    async def _confirm_leaving(self, connection: Connection, sent: _InFlight) -> None:
        # Rejoining would take a seat that was given up. Outside a room, leaveRoom succeeds only
        # if the seat is gone.
        with suppress(Refused):
            sent.recovered = await _ask_once(connection, sent.frame)
            self.room_state.clear()

    async def _take_unheard_seat(
        self, connection: Connection, room: str, sent: _InFlight | None
    ) -> bool:
        command = sent.frame["type"] if sent else None
        expects_seat = self._match_request or command in ("createRoom", "quickMatch")
        if not expects_seat or room in self.room_state.known_rooms:
            return False
        try:
            snapshot = await _ask_once(connection, {"type": "joinRoom", "room": room})
        except Refused:
            return False
        if sent:
            sent.recovered = _reply_implied_by(snapshot, command)
        return True

    async def _rejoin(self, connection: Connection) -> None:
        room, spectate = self.room_state.room, self.room_state.you is None
        try:
            if room:
                join = {"type": "joinRoom", "room": room, "spectate": spectate}
                await _ask_once(connection, join)
        except Refused as refusal:
            self.room_state.clear()
            self._waiters.fail(refusal)


async def _ask_once(connection: Connection, frame: Frame) -> Frame:
    """For the opening of a socket, where another node is a better bet than another try."""
    reply = await connection.ask(frame)
    if reply["type"] != "error":
        return reply
    if reply["code"] in (*RETRYABLE_CODES, "INTERNAL"):
        raise ConnectionLost(f"{reply['code']}: {reply['message']}")
    raise Refused(reply["code"], reply["message"])


def _reply_implied_by(snapshot: Frame, command: str | None) -> Frame | None:
    """For a snapshot of a room in which the client did not know it had a seat."""
    view = snapshot["state"]
    is_own_lobby = view["gameStatus"] == "waiting" and view.get("host") == view["you"]["playerId"]
    if command == "createRoom" and is_own_lobby:
        return snapshot
    return {"type": "ok"} if command == "quickMatch" else None


def _raise_if_replaced(loss: ConnectionLost) -> None:
    if loss.code == REPLACED:
        raise Replaced("Another socket with this token has taken the seat.")


def _now() -> float:
    return asyncio.get_running_loop().time()
