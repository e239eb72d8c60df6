"""The steps of recovery.toml, whose first lines explain the notation."""

import asyncio
import tomllib
from pathlib import Path

from tests.support.players import eventually
from tests.support.processes import PATIENCE, antehall

DATA = tomllib.loads(Path(__file__).with_name("recovery.toml").read_text())

UNAVAILABLE = {"type": "error", "code": "UNAVAILABLE", "message": "No answer."}
RATE_LIMITED = {"type": "error", "code": "RATE_LIMITED", "message": "Slow down."}
FAULTS = {
    "lose command": lambda proxy, on: proxy.lose_command(on),
    "lose reply": lambda proxy, on: proxy.lose_reply(on),
    "swallow": lambda proxy, on: proxy.answer_instead(on),
    "unavailable": lambda proxy, on: proxy.answer_instead(on, UNAVAILABLE),
    "unavailable yet done": lambda proxy, on: proxy.replace_reply(on, UNAVAILABLE),
    "rate limited": lambda proxy, on: proxy.answer_instead(on, RATE_LIMITED),
    "spoil token": lambda proxy, on: proxy.change_command(on, token="spoilt"),
    # These two are `on` a type of the server's frames.
    "skip": lambda proxy, on: proxy.skip_frame(on),
    "cut before": lambda proxy, on: proxy.cut_before_frame(on),
}


def outcome_of(reply):
    return "duplicate" if reply.get("duplicate") else reply.get("code", reply["type"])


def includes(whole, part):
    if not isinstance(part, dict):
        return whole == part
    return isinstance(whole, dict) and all(includes(whole.get(k), v) for k, v in part.items())


class Scenario:
    def __init__(self, client, proxy, server, store, players):
        self._client, self._proxy = client, proxy
        self._server, self._store, self._players = server, store, players
        self._begun = []

    async def play(self, scenario, values):
        self._other = await self._players.guest(self._server)
        self._identity = await self._client.connect(self._proxy.url)
        self._values = {"me": self._identity["playerId"], "other": self._other.id, **values}
        await self.given(scenario.get("given", "nothing"))
        await self._follow(scenario["steps"])
        assert self._proxy.unused_faults == []

    async def _follow(self, steps):
        for step in steps:
            hand = (await self._client.view() or {}).get("you", {}).get("hand")
            self._values |= {
                "room": self._other.view and self._other.room,
                "card": hand and hand[0],
            }
            arguments = self._filled_in(step)
            try:
                async with asyncio.timeout(PATIENCE):
                    await getattr(self, arguments.pop("do"))(**arguments)
            except Exception as error:
                error.add_note(
                    f"With {self._client.name}, in the step {step}, where {self._values}"
                )
                raise

    def _filled_in(self, value):
        match value:
            case {"python": _, "javascript": _}:
                return value[self._client.name]
            case dict():
                return {self._filled_in(k): self._filled_in(v) for k, v in value.items()}
            case list():
                return [self._filled_in(each) for each in value]
            case "$oversized":
                return "x" * 17_000
            case str() if value.startswith("$"):
                return self._values[value[1:]]
        return value

    async def given(self, name):
        await self._follow(DATA["given"][name])

    # The client acts

    async def send(self, type, gives=None, **fields):
        """`gives` is the reply's type, `duplicate` or an error's code. By default, any success."""
        reply = await self._client.send(type, fields)
        assert outcome_of(reply) == gives if gives else reply["type"] != "error", reply

    async def begin(self, type, **fields):
        self._begun.append(asyncio.create_task(self._client.send(type, fields)))

    async def finish(self, gives):
        begun, self._begun = self._begun, []
        assert [outcome_of(await reply) for reply in begun] == gives

    async def start_afresh(self):
        """A new client with the same token, as after a reload."""
        await self._client.connect(self._proxy.url, self._identity["token"])

    async def ping_until_limited(self):
        while not any(frame.get("code") == "RATE_LIMITED" for frame in self._proxy.frames):
            await self.send("ping", gives="ok")

    # Others act

    async def other_sends(self, type, **fields):
        await self._other.do(type, **fields)

    async def other_is_matched(self):
        earlier = self._other.view and self._other.room
        await self._other.do("quickMatch", mode=self._values["mode"])
        await self._other.until(lambda: self._other.view and self._other.room != earlier)

    async def other_tab_sends(self, type, **fields):
        tab = await self._players.guest(self._server, token=self._identity["token"])
        await tab.do(type, **fields)

    async def clock_uses_seq_of(self, type):
        await self.view(you={"seq": self._proxy.sent(type)[-1]["seq"]})
        await self.received("forcedMove")

    async def close_room(self):
        command = ["close", self._other.room, "--yes", "--redis-url", self._store.url]
        result = await asyncio.to_thread(antehall, *command)
        assert result.returncode == 0, result.stderr

    # Things go wrong

    async def fault(self, kind, on):
        FAULTS[kind](self._proxy, on)

    async def cut(self):
        self._proxy.cut()

    async def reconnect(self):
        """Cuts the socket, and waits for the client to be back. Its reply does not matter."""
        await self.fault("lose command", on="sync")
        await self._client.send("sync", {})

    async def stop_server(self, how, close_code):
        await asyncio.to_thread(getattr(self._server, how))
        await self.closed_with(close_code)

    async def start_server(self):
        await asyncio.to_thread(self._server.start)

    async def save_store(self):
        self._store.client.save()

    async def crash_store(self):
        self._store.kill()
        await asyncio.to_thread(self._store.start)

    # What must be true

    async def view(self, **part):
        while not includes(await self._client.view(), part):
            await asyncio.sleep(0.01)

    async def view_now(self, **part):
        view = await self._client.view()
        assert includes(view, part), view

    async def no_room(self):
        assert await self._client.view() is None

    async def in_sync(self):
        assert await self._client.view() == (await self._client.send("sync", {}))["state"]

    async def seated(self, players):
        seats = (await self._other.do("sync"))["state"]["players"]
        assert sorted(seats, key=lambda player: seats[player]["seat"]) == players

    async def other_saw(self, event, times):
        await self._other.do("sync")
        assert [each["type"] for each in self._other.events].count(event) == times

    async def sent(self, type, times, alike=False):
        await eventually(lambda: len(self._proxy.sent(type)) >= times)
        first, *others = (command | {"id": None} for command in self._proxy.sent(type))
        assert 1 + len(others) == times
        if alike:
            assert {"room", "seq"} <= first.keys()
            assert others == [first] * len(others)

    async def received(self, event):
        frames = self._proxy.frames
        await eventually(
            lambda: any(e["type"] == event for f in frames for e in f.get("events", []))
        )

    async def rooms_entered(self, count):
        """By the server's own snapshots, including those that never reached the client."""
        assert len({f["room"] for f in self._proxy.frames if f["type"] == "snapshot"}) == count

    async def closed_with(self, code):
        await eventually(lambda: self._proxy.close_codes)
        assert self._proxy.close_codes[0] == code
