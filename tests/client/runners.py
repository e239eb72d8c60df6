"""The two clients behind one interface. A failure is returned as an error frame."""

import asyncio
import json
from itertools import count
from pathlib import Path
from subprocess import PIPE

from antehall_client import Client, Refused, Replaced, RolledBack


async def _or_error(call):
    try:
        return await call
    except Refused as refusal:
        return {"type": "error", "code": refusal.code}
    except Replaced:
        return {"type": "error", "code": "REPLACED"}
    except RolledBack:
        return {"type": "error", "code": "ROLLED_BACK"}


class PythonRunner:
    name = "python"
    _client = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        if self._client:
            await self._client.close()

    async def connect(self, url, token=None):
        await self.__aexit__()
        self._client = await Client(url, token=token).connect()
        return {"playerId": self._client.player_id, "token": self._client.token}

    async def send(self, type, fields):
        return await _or_error(self._client.command(type, **fields))

    async def view(self):
        return self._client.view if self._client.room else None

    async def room_info(self, room):
        return await _or_error(self._client.room_info(room))

    async def public_rooms(self):
        return await self._client.public_rooms()


class JavaScriptRunner:
    name = "javascript"

    async def __aenter__(self):
        script = Path(__file__).with_name("runner.js")
        self._node = await asyncio.create_subprocess_exec("node", script, stdin=PIPE, stdout=PIPE)
        self._ids, self._results = count(), {}
        self._reader = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *exception):
        self._node.stdin.close()
        await self._reader
        assert await self._node.wait() == 0

    async def _read(self):
        async for line in self._node.stdout:
            answer = json.loads(line)
            if not (result := self._results.pop(answer["id"])).done():
                result.set_result(answer["result"])
        for result in self._results.values():
            if not result.done():
                result.set_exception(EOFError("Node has exited."))

    async def _call(self, method, *parameters):
        request = {"id": next(self._ids), "method": method, "parameters": parameters}
        self._results[request["id"]] = result = asyncio.Future()
        self._node.stdin.write(json.dumps(request).encode() + b"\n")
        return await result

    async def connect(self, url, token=None):
        return await self._call("connect", url, token)

    async def send(self, type, fields):
        return await self._call("send", type, fields)

    async def view(self):
        return await self._call("view")

    async def room_info(self, room):
        return await self._call("roomInfo", room)

    async def public_rooms(self):
        return await self._call("publicRooms")

    async def call(self, method, *parameters):
        return await self._call("call", method, *parameters)

    async def account(self, method, *parameters):
        return await self._call("account", method, *parameters)
