"""A TCP proxy in front of a real server, which spoils chosen exchanges of JSON frames."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress

from websockets.frames import Close, CloseCode, Frame, Opcode


async def read_frame(reader):
    first, second = await reader.readexactly(2)
    length = second & 127
    if length >= 126:
        length = int.from_bytes(await reader.readexactly(2 if length == 126 else 8))
    mask = await reader.readexactly(4) if second & 128 else bytes(4)
    data = await reader.readexactly(length)
    return Frame(Opcode(first & 15), bytes(byte ^ mask[i % 4] for i, byte in enumerate(data)))


def text_frame(fields):
    return Frame(Opcode.TEXT, json.dumps(fields).encode())


class Proxy:
    """Each fault strikes once. Those for one type strike in the order in which they were added."""

    def __init__(self, port):
        self.commands = []
        self.frames = []  # All that the server sent, whether or not it was passed on.
        self.close_codes = []  # From the server's side. Its hanging up counts as 1006.
        self._port = port
        self._faults = defaultdict(list)
        self._sockets = set()

    def lose_command(self, type):
        self._faults[type].append(("lose command", None))

    def lose_reply(self, type):
        self._faults[type].append(("lose reply", None))

    def answer_instead(self, type, *frames):
        """The server never sees the command. A frame gets its id unless it has `id=None`."""
        self._faults[type].append(("answer", frames))

    def replace_reply(self, type, frame):
        """The server's own reply goes on as a frame that answers nothing."""
        self._faults[type].append(("replace reply", frame))

    def repeat_unnumbered(self, type, **changes):
        """The server gets the command a second time, without its id and seq."""
        self._faults[type].append(("repeat", changes))

    def change_command(self, type, **changes):
        self._faults[type].append(("change", changes))

    def skip_frame(self, type):
        self._faults[type].append(("skip", None))

    def cut_before_frame(self, type):
        self._faults[type].append(("cut", None))

    def cut(self):
        for task in self._sockets:
            task.cancel()

    def sent(self, type):
        return [command for command in self.commands if command["type"] == type]

    @property
    def unused_faults(self):
        return [type for type, faults in self._faults.items() if faults]

    def _take_fault(self, type):
        return self._faults[type].pop(0) if self._faults[type] else (None, None)

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}/ws"
        return self

    async def __aexit__(self, *exception):
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._sockets, return_exceptions=True)

    async def _serve(self, from_client, to_client):
        self._sockets.add(asyncio.current_task())
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        except (OSError, asyncio.CancelledError):
            to_client.close()
            return
        doomed = {}
        pumps = [
            asyncio.create_task(self._commands(from_client, to_server, to_client, doomed)),
            asyncio.create_task(self._replies(from_server, to_client, doomed)),
        ]
        with suppress(asyncio.CancelledError):
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        for pump in pumps:
            pump.cancel()
        to_client.close()
        to_server.close()
        await asyncio.gather(*pumps, return_exceptions=True)

    async def _commands(self, reader, to_server, to_client, doomed):
        to_server.write(await reader.readuntil(b"\r\n\r\n"))
        while True:
            frame = await read_frame(reader)
            fault = None
            if frame.opcode is Opcode.TEXT:
                self.commands.append(command := json.loads(frame.data))
                fault, detail = self._take_fault(command["type"])
            if fault == "lose command":
                return
            if fault == "answer":
                for answer in detail:
                    to_client.write(
                        text_frame({"id": command["id"]} | answer).serialize(mask=False)
                    )
                continue
            if fault == "change":
                frame, fault = text_frame(command | detail), None
            to_server.write(frame.serialize(mask=True))
            if fault == "repeat":
                again = text_frame(command | detail | {"id": None, "seq": None})
                to_server.write(again.serialize(mask=True))
            elif fault:
                doomed[command["id"]] = detail

    async def _replies(self, reader, to_client, doomed):
        to_client.write(await reader.readuntil(b"\r\n\r\n"))
        while True:
            try:
                frame = await read_frame(reader)
            except (EOFError, OSError):
                self.close_codes.append(CloseCode.ABNORMAL_CLOSURE)
                return
            reply = {}
            if frame.opcode is Opcode.CLOSE:
                self.close_codes.append(Close.parse(frame.data).code)
            elif frame.opcode is Opcode.TEXT:
                self.frames.append(reply := json.loads(frame.data))
                fault, _ = self._take_fault(reply["type"])
                if fault == "cut":
                    return
                if fault == "skip":
                    continue
            if reply.get("id") in doomed:
                if (replacement := doomed.pop(reply["id"])) is None:
                    return
                if reply["type"] == "update":
                    to_client.write(text_frame(reply | {"id": None}).serialize(mask=False))
                frame = text_frame({"id": reply["id"]} | replacement)
            to_client.write(frame.serialize(mask=False))
