"""An open WebSocket straight on an asyncio transport.

A message in one frame, which is nearly all traffic, is unmasked here. Fragments, control frames
and anything malformed go to the `websockets` library's parser.
"""

import asyncio
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Protocol

from websockets.frames import Close as CloseFrame
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import Protocol as Parser
from websockets.protocol import Side

from antehall_server.protocol.errors import Close
from antehall_server.settings import Settings
from antehall_server.transport.backlog import SLICE_BYTES, Backlog
from antehall_server.transport.socket import TOO_SLOW_REASON
from antehall_server.transport.write_scheduler import WriteScheduler

# Left alone, the kernel would buffer megabytes for each client that stops reading.
_KERNEL_SEND_BUFFER = 64 * 1024
# Or a large frame to a large audience would be written in one long turn of the loop.
_SPECTATOR_BYTES_PER_TURN = 2 * SLICE_BYTES
_LINGER_SECONDS = 10
_SHUTDOWN_SECONDS = 0.25
_PONG_SECONDS = 20
# These never reach the session, so its rate limits do not see them.
_MAX_PARSED_PER_PING = 20_000

_WHOLE_TEXT, _WHOLE_BINARY, _MASKED = 0x81, 0x82, 0x80
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))
_PING = Frame(Opcode.PING, b"").serialize(mask=False)


@lru_cache(maxsize=4096)
def _header(size: int, binary: bool) -> bytes:
    first = _WHOLE_BINARY if binary else _WHOLE_TEXT
    if size < 126:
        return _SHORT(first, size)
    return _MEDIUM(first, 126, size) if size < 1 << 16 else _LONG(first, 127, size)


class Listener(Protocol):
    def receive(self, data: bytes, binary: bool) -> None: ...

    def on_disconnect(self, *, too_slow: bool) -> None: ...


class RawWebSocket(asyncio.Protocol):
    __slots__ = (
        "_backlog",
        "_blocked",
        "_can_wait",
        "_connections",
        "_fragments",
        "_listener",
        "_loop",
        "_open",
        "_parsed",
        "_parser",
        "_pinged",
        "_settings",
        "_timer",
        "_transport",
        "_unparsed",
        "_unsent",
        "_write_scheduler",
    )

    def __init__(
        self,
        transport: asyncio.Transport,
        settings: Settings,
        write_scheduler: WriteScheduler,
        connections: set[Any],
    ) -> None:
        """`connections` is uvicorn's: it calls their `shutdown`, and waits for them to go."""
        self._transport, self._settings, self._connections = transport, settings, connections
        self._loop, self._write_scheduler = asyncio.get_running_loop(), write_scheduler
        self._listener: Listener | None = None
        self._open, self._pinged = True, False
        self._unparsed, self._parsed = b"", 0
        self._unsent: list[bytes] = []  # Since the last flush.
        self._backlog: Backlog | None = None  # What the transport had no room for.
        self._blocked = self._can_wait = False
        self._parser: Parser | None = None  # Kept only between the fragments of a message.
        self._fragments: list[Frame] | None = None
        self._timer = self._loop.call_later(settings.ping_seconds, self._ping)
        connections.add(self)
        transport.set_protocol(self)
        with suppress(OSError, RuntimeError, AttributeError):  # The peer has already gone.
            transport.set_write_buffer_limits(high=SLICE_BYTES)
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_SEND_BUFFER)

    def listen(self, listener: Listener) -> None:
        self._listener = listener

    # The Socket

    def write(self, payload: bytes, binary: bool, can_wait: bool) -> None:
        if not self._unsent or can_wait is not self._can_wait:
            self._can_wait = can_wait
            self._write_scheduler.add(self, can_wait)
        self._unsent += _header(len(payload), binary), payload

    def close(self, code: int, reason: str) -> None:
        self._close(Frame(Opcode.CLOSE, CloseFrame(code, reason).serialize()).serialize(mask=False))

    def set_reading(self, reading: bool) -> None:
        if self._open and not self._transport.is_closing():
            (self._transport.resume_reading if reading else self._transport.pause_reading)()

    def flush(self) -> None:
        unsent = self._unsent
        if unsent and self._open and not self._transport.is_closing():
            if self._blocked or self._backlog or sum(map(len, unsent)) > SLICE_BYTES:
                self._backlog = self._backlog or Backlog(self._settings.max_send_buffer)
                self._backlog.extend(unsent)
            else:
                self._transport.write(b"".join(unsent))
        unsent.clear()
        if self._backlog:
            self._write_backlog(self._backlog)

    def _write_backlog(self, backlog: Backlog) -> None:
        transport, written = self._transport, 0
        while backlog and not (self._blocked or transport.is_closing()):
            if self._can_wait and written >= _SPECTATOR_BYTES_PER_TURN and not backlog.overflowed:
                self._write_scheduler.add(self, can_wait=True)
                return
            part = backlog.next_slice()
            transport.write(part)
            written += len(part)
        if not backlog:
            self._backlog = None
            self._end_output_if_closed()
        elif backlog.overflowed and self._open:
            # Not at once: a flush may be called from inside the session.
            self._loop.call_soon(self._drop_slow_reader)

    # From the transport

    def data_received(self, data: bytes) -> None:
        if self._unparsed:
            data = self._unparsed + data
        start, size = 0, len(data)
        while size - start >= 2 and self._open and self._listener:
            first, second = data[start], data[start + 1]
            length, mask = second & ~_MASKED, start + 2
            if length >= 126:
                mask += 2 if length == 126 else 8
                if mask > size:
                    break
                length = int.from_bytes(data[start + 2 : mask])
            if length > self._settings.max_frame_bytes:
                self.close(CloseCode.MESSAGE_TOO_BIG, "frame too big")
                break
            end = mask + length + (4 if second & _MASKED else 0)
            if end > size:
                break
            if _WHOLE_TEXT <= first <= _WHOLE_BINARY and second & _MASKED and not self._parser:
                payload = apply_mask(data[mask + 4 : end], data[mask : mask + 4])
                self._deliver(payload, first == _WHOLE_BINARY, self._listener)
            else:
                self._parse(data[start:end], self._listener)
            start = end
        self._unparsed = data[start:] if self._open else b""

    def pause_writing(self) -> None:
        self._blocked = True

    def resume_writing(self) -> None:
        self._blocked = False
        self._write_scheduler.add(self, self._can_wait)
        if self._pinged and self._open:  # The client is reading, and the ping may be far back.
            self._after(_PONG_SECONDS, self._transport.abort)

    def connection_lost(self, error: Exception | None) -> None:
        self._open, self._backlog = False, None
        self._timer.cancel()
        self._connections.discard(self)
        del self._transport, self._timer  # They refer back here, and a cycle would linger.
        self._tell_listener()

    def shutdown(self) -> None:
        self.close(Close.RESTARTING, "restarting")
        self._after(_SHUTDOWN_SECONDS, self._transport.abort)

    def _parse(self, data: bytes, listener: Listener) -> None:
        self._parsed += 1
        if self._parsed > _MAX_PARSED_PER_PING:
            self.close(Close.POLICY, "too many fragments or control frames")
            return
        parser = self._parser or Parser(Side.SERVER, max_size=self._settings.max_frame_bytes)
        parser.receive_data(data)
        answer = b"".join(parser.data_to_send())
        if parser.close_sent:
            self._close(answer)
        elif answer:
            self._send(answer)
        for frame in parser.events_received():
            assert isinstance(frame, Frame)
            if frame.opcode is Opcode.PONG and self._pinged and self._open:
                self._pinged = False
                self._after(self._settings.ping_seconds, self._ping)
            elif frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._assemble(frame, listener)
        self._parser = parser if self._fragments else None
        if not self._parser:
            parser.parser.close()

    def _assemble(self, frame: Frame, listener: Listener) -> None:
        fragments, self._fragments = self._fragments or [], None
        if frame.data or not fragments:  # Empty ones could pile up without reaching the limit.
            fragments.append(frame)
        if frame.fin:
            message = b"".join(fragment.data for fragment in fragments)
            self._deliver(message, fragments[0].opcode is Opcode.BINARY, listener)
        else:
            self._fragments = fragments

    def _deliver(self, message: bytes, binary: bool, listener: Listener) -> None:
        if not (binary or message.isascii()):
            try:
                message.decode()
            except UnicodeDecodeError:
                self.close(CloseCode.INVALID_DATA, "a text frame must be UTF-8")
                return
        listener.receive(message, binary)

    def _send(self, control_frame: bytes) -> None:
        self._unsent.append(control_frame)
        self.flush()

    def _ping(self) -> None:
        self._pinged, self._parsed = True, 0
        self._send(_PING)
        self._after(_PONG_SECONDS, self._transport.abort)

    def _drop_slow_reader(self) -> None:
        if self._open:
            self._tell_listener(too_slow=True)
            self.close(Close.TOO_SLOW, TOO_SLOW_REASON)

    def _close(self, close_frame: bytes) -> None:
        """Sends the frame, and discards input until the client has read up to it.

        Closing the transport now would reset the connection if more input is on its way, and the
        client would never learn the code.
        """
        if not self._open:
            return
        self.set_reading(True)
        self._send(close_frame)
        self._open = False
        self._end_output_if_closed()
        self._after(_LINGER_SECONDS, self._transport.abort)
        self._loop.call_soon(self._tell_listener)

    def _end_output_if_closed(self) -> None:
        if not (self._open or self._backlog or self._transport.is_closing()):
            self._transport.write_eof()

    def _tell_listener(self, *, too_slow: bool = False) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.on_disconnect(too_slow=too_slow)

    def _after(self, seconds: float, callback: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, callback)
