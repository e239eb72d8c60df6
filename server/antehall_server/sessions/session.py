"""One socket. Takes its commands one at a time, and gives each exactly one reply, in order."""

import asyncio
from collections import deque
from collections.abc import Coroutine, Sequence
from time import perf_counter
from typing import Any

import structlog
from msgspec import Struct, field

from antehall_engine.rejection import Message, Rejected, quote
from antehall_server.players.access import PLAIN_GUEST, Access, newest
from antehall_server.players.notices import Announcement, OnlinePlayer
from antehall_server.players.tokens import credential_of
from antehall_server.protocol import frames
from antehall_server.protocol.codec import JSON, MESSAGEPACK, Encoding, decode
from antehall_server.protocol.commands import (
    AnyCommand,
    CancelMatch,
    Chat,
    CreateRoom,
    Header,
    Hello,
    JoinRoom,
    LeaveRoom,
    Ping,
    PreviewHand,
    PreviewItems,
    QuickMatch,
    Rematch,
    SeatCommand,
    SetOptions,
    Sync,
)
from antehall_server.protocol.errors import Close, Code
from antehall_server.protocol.languages import in_language
from antehall_server.protocol.text import parse_room_code
from antehall_server.records.rating_rules import UNRATED
from antehall_server.rooms.storage import UnreadableRoom
from antehall_server.sessions.hello import identify
from antehall_server.sessions.limits import SocketLimits
from antehall_server.sessions.room_entry import RoomEntry
from antehall_server.sessions.router import UNAVAILABLE
from antehall_server.sessions.services import Services
from antehall_server.sessions.subscription import PendingRequest, Subscription
from antehall_server.store.errors import StoreUnavailable
from antehall_server.transport.socket import Socket

_ANSWER_SECONDS = 5
_MAX_QUEUED = 64
_NO_LONGER_IN = (None, Code.ROOM_NOT_FOUND)
_HELLO_FIRST = Rejected(Code.HELLO_FIRST, Message("Send {hello} first.", hello='{"type": "hello"}'))

Reply = frames.Frame | Rejected
# It waits for the store, and ends in a reply or in a subscription that is to enter its room.
_SlowCommand = Coroutine[Any, Any, Reply | Subscription]

log = structlog.get_logger()


class _EnterMatch(Struct, frozen=True):
    """Takes its turn among the client's commands, though the client did not send it."""

    mode: str
    room: str
    rated: bool


_ForTheRoom = SeatCommand | Sync | LeaveRoom | PreviewHand | PreviewItems | Rematch
_SessionCommand = (
    Rejected | Hello | Ping | QuickMatch | CancelMatch | CreateRoom | JoinRoom | _EnterMatch
)


class _Job(Struct, frozen=True):
    header: Header
    command: AnyCommand | Rejected | _EnterMatch
    encoding: Encoding
    arrived_at: float
    # For the meters: uvloop's clock counts whole milliseconds.
    stopwatch: float = field(default_factory=perf_counter)


class Session:
    def __init__(
        self, services: Services, socket: Socket, address: str, language: str = ""
    ) -> None:
        self.player_id = self.name = ""
        self.username: str | None = None
        self._access, self._credential = PLAIN_GUEST, ""
        self._announced: Announcement | None = None
        self.standing = UNRATED  # As of its last `quickMatch`.
        self.encoding, self._language = JSON, language
        self.job: _Job | None = None  # The command that is under way.
        self._services, self.socket = services, socket
        self._entry = RoomEntry(services, self, address)
        loop, settings = asyncio.get_running_loop(), services.settings
        self._clock = loop.time
        self._queue: deque[_Job] = deque()
        self._expires_at = self._stale_before = 0.0
        self._open, self._advancing, self._paused = True, False, False
        self._limits = None if settings.no_rate_limits else SocketLimits(settings, loop.time())
        self._hello_timer: asyncio.TimerHandle | None = loop.call_later(
            settings.hello_seconds, self.close, Close.POLICY, "no hello in time"
        )

    # A command, from its bytes to its reply

    def receive(self, data: bytes, binary: bool) -> None:
        if not self._open:
            return
        encoding, now = MESSAGEPACK if binary else JSON, self._clock()
        call = decode(data, encoding, self._services.settings.max_frame_depth)
        refusal = self._limits.refusal(now) if self._limits else None
        if refusal and self._limits and not self._limits.tolerates_refusal(now):
            self.close(Close.POLICY, "too many commands")
        else:
            self._enqueue(_Job(call.header, refusal or call.command, encoding, now))

    def _enqueue(self, job: _Job) -> None:
        self._queue.append(job)
        if len(self._queue) == _MAX_QUEUED:
            self.socket.set_reading(False)
        self._advance()

    def _advance(self) -> None:
        if self._advancing:
            return
        self._advancing = True
        while self._queue and not self.job and not self._paused:
            if len(self._queue) == _MAX_QUEUED:
                self.socket.set_reading(True)
            job = self.job = self._queue.popleft()
            self._expires_at = self._clock() + _ANSWER_SECONDS
            if reply := self._begin(job):
                self._reply(reply)
        self._advancing = False
        if not self._open and not self.job:
            self._services.matchmaker.withdraw(self)
            self._entry.leave()

    def _begin(self, job: _Job) -> Reply | None:
        """The reply, or None if it comes later."""
        command = job.command
        if not self.player_id:
            self.encoding = job.encoding
            if isinstance(command, Hello):
                return self._run(self._hello(command))
            return command if isinstance(command, Rejected) else _HELLO_FIRST
        if job.header.room is not None and (refusal := self._wrong_room(job.header.room, command)):
            return refusal
        if isinstance(command, _ForTheRoom):
            return self._send_to_room(command, job)
        return self._handle(command, job)

    def _send_to_room(self, command: _ForTheRoom, job: _Job) -> Reply | None:
        entry = self._entry
        if (subscription := entry.current) is None:
            if isinstance(command, LeaveRoom):
                return self._run(entry.confirm_left(job.header.room or entry.resumable))
            return Rejected(Code.NOT_IN_ROOM, Message("You are not in a room. Create or join one."))
        if job.arrived_at < self._stale_before:
            return UNAVAILABLE
        if isinstance(command, Rematch):
            return self._run(entry.rematch(subscription, self._expires_at))
        on_reply = self._on_left if type(command) is LeaveRoom else self._reply
        pending = PendingRequest(command, on_reply, self._expires_at, job.header.seq)
        if type(command) is Chat:
            if refusal := self._access.muted(self._services.now()):
                return refusal
            if self._limits:
                pending.over_limit = not self._limits.allows_chat(job.arrived_at)
        if type(command) is SetOptions and command.options.get("public") is True:
            self._services.tasks.spawn(self._list_and_send(subscription, pending))
        else:
            self._services.router.send(subscription, pending)
        return None

    async def _list_and_send(self, subscription: Subscription, pending: PendingRequest) -> None:
        """As for a new room, the index comes first: its readers drop an entry that is wrong."""
        services = self._services
        try:
            async with asyncio.timeout(self._expires_at - self._clock()):
                await services.store.public_rooms.add(subscription.room, services.now())
        except (StoreUnavailable, TimeoutError):
            self._reply(UNAVAILABLE)
            return
        if self._entry.current is subscription:
            services.router.send(subscription, pending)
        else:
            self._reply(UNAVAILABLE)

    def _reply(self, reply: Reply) -> None:
        job, self.job = self.job, None
        assert job is not None
        frame = frames.error(reply) if isinstance(reply, Rejected) else reply
        meters, code = self._services.meters, frame.get("code")
        if not (is_update := frame["type"] == "update"):
            frame = in_language(frame, self._language)
        if code and isinstance(job.command, _EnterMatch):
            self._services.matchmaker.seek(self, job.command.mode)
        else:
            self.send(frame if job.header.id is None else {**frame, "id": job.header.id})
        meters.commands[type(job.command), code] += 1
        if is_update:
            meters.move_seconds.observe(perf_counter() - job.stopwatch)
        elif code == Code.UNAVAILABLE:
            # Those that queued behind it for about as long have had their time too.
            self._stale_before = self._clock() - _ANSWER_SECONDS + 1
        if self._entry.entering:
            self._entry.cancel_entering()
        if self._queue or not self._open:
            self._advance()

    def send(self, frame: frames.Frame) -> None:
        self.socket.write(self.encoding.encode(frame), self.encoding.binary, False)

    # Commands that no room answers

    def _handle(self, command: _SessionCommand, job: _Job) -> Reply | None:
        entry, services = self._entry, self._services
        match command:
            case Rejected():
                return command
            case Hello():
                return Rejected(Code.BAD_MESSAGE, Message("This socket has already said hello."))
            case Ping():
                return frames.ok(time=services.now())
            case QuickMatch():
                if isinstance(mode := entry.admit_to_queue(command.mode), Rejected):
                    return mode
                return self._run(self._seek(mode))
            case CancelMatch():
                services.matchmaker.withdraw(self, in_any_tab=True)
                return frames.ok()
            case _ if job.arrived_at < self._stale_before:
                return UNAVAILABLE
            case CreateRoom():
                return self._run(entry.create(command))
            case JoinRoom():
                return self._run(entry.join(command))
            case _EnterMatch():
                return self._run(entry.enter_match(command.mode, command.room, command.rated))

    def _wrong_room(self, meant: str, command: object) -> Rejected | None:
        current = self._entry.current
        if not current or meant == current.room or parse_room_code(meant) == current.room:
            return None
        if isinstance(command, Rejected | Hello | JoinRoom):
            return None
        return Rejected(
            Code.NOT_IN_ROOM,
            Message("You are in room {room}, not {meant}.", room=current.room, meant=quote(meant)),
        )

    async def _hello(self, hello: Hello) -> Reply:
        player = await identify(self._services, hello)
        if isinstance(player, Rejected):
            return player
        bearer = player.bearer
        self.player_id, self.name = bearer.player_id, player.name
        self._access, self._credential = bearer.access, credential_of(bearer.token)
        self.username = bearer.access.username
        self._entry.resumable = player.room or ""
        self._stop_hello_timer()
        return frames.welcome(self.player_id, self.name, bearer.token, player.room, self.username)

    async def _seek(self, mode: str) -> Reply:
        if isinstance(standing := await self._entry.standing_in(mode), Rejected):
            return standing
        self.standing = standing
        self._services.matchmaker.seek(self, mode)
        return frames.ok()

    def _run(self, work: _SlowCommand) -> Reply | None:
        self._services.tasks.spawn(self._await(work))
        return None

    async def _await(self, work: _SlowCommand) -> None:
        try:
            async with asyncio.timeout(self._expires_at - self._clock()):
                result = await work
        except (StoreUnavailable, TimeoutError):
            result = UNAVAILABLE
        except UnreadableRoom as error:
            result = error.refusal
        except Exception:
            log.exception("a command failed", **self._log_fields())
            result = Rejected(Code.INTERNAL, Message("The server failed on this command."))
        if not isinstance(result, Subscription):
            self._reply(result)
        elif self._open:
            join = PendingRequest(JoinRoom(result.room), self._on_joined, self._expires_at)
            self._services.router.send(result, join)
        else:
            self._reply(UNAVAILABLE)

    def _on_joined(self, frame: frames.Frame) -> None:
        if self._entry.entering and frame["type"] == "snapshot":
            self._services.matchmaker.withdraw(self)
            self._entry.finish_entering()
        self._reply(frame)

    def _on_left(self, frame: frames.Frame) -> None:
        if frame.get("code") in _NO_LONGER_IN:
            self._entry.note_seat_given_up()
            self._entry.leave()
            frame = frames.ok()
        self._reply(frame)

    # What the room and the matchmaker tell it unasked

    def on_resync(self, snapshot: frames.Frame) -> None:
        self._services.meters.resyncs += 1
        self.send(snapshot)

    def on_unseated(self, events: Sequence[frames.JsonObject]) -> None:
        for event in events:
            if event["type"] == "matchCancelled" and self._open:
                self._services.matchmaker.seek(self, event["mode"])

    def on_rewound(self, room: str) -> None:
        self._services.local_rooms.note_rewind(room)

    def on_matched(self, mode: str, room: str, rated: bool) -> None:
        self._enqueue(_Job(Header(), _EnterMatch(mode, room, rated), self.encoding, self._clock()))

    # What an operator or the player's other devices do to it

    def update_access(self, access: Access) -> None:
        access = self._access = newest(self._access, access)
        if self._credential not in access.credentials:
            self.close(Close.TOKEN_ENDED, "the token has ended")
        elif access.banned(self._services.now()):
            self.close(Close.BANNED, "banned")

    def announce(self, announcement: Announcement) -> None:
        if announcement != self._announced:
            self._announced = announcement
            self.send(frames.announcement(announcement.text))

    def describe(self, node: str) -> OnlinePlayer:
        stay = self._entry.current
        room, watching = (stay.room, not stay.seated) if stay else (None, False)
        return OnlinePlayer(self.player_id, self.name, self.username, room, watching, node)

    # The end

    def pause(self) -> None:
        """Begins no further command."""
        self._paused = True

    def close(self, code: int, reason: str) -> None:
        self._queue.clear()
        self.socket.close(code, reason)
        self.on_closed()

    def on_closed(self) -> None:
        """Commands that came before the close are still carried out, but no room is entered."""
        self._open = False
        self._stop_hello_timer()
        if self._entry.entering:
            self._entry.entering.fail(UNAVAILABLE)
        self._advance()

    def note_too_slow(self) -> None:
        self._services.meters.dropped_readers += 1
        log.info("dropped a client that reads too slowly", **self._log_fields())

    def _log_fields(self) -> dict[str, str]:
        subscription = self._entry.entering or self._entry.current
        return {"player": self.player_id} | ({"room": subscription.room} if subscription else {})

    def _stop_hello_timer(self) -> None:
        if self._hello_timer:
            self._hello_timer.cancel()
            self._hello_timer = None
