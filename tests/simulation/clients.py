"""Simulated players, who write down everything that they are told."""

import asyncio
import json
from collections import Counter, deque
from contextlib import suppress

import msgspec

from tests.support.views import merge_patch


class Dropped(Exception):
    pass


class Socket:
    """Both ends of a connection: the client's, and the `Socket` of the node."""

    def __init__(self, client, process):
        self.client, self.process, self.open = client, process, True
        self.version, self.session = None, None
        self.awaited = deque()
        self._due = {"up": 0, "down": 0}
        self._to_node(self._connect)

    def _connect(self):
        self.session = self.process.node.gateway.connect(self, "127.0.0.1")

    def _in_order(self, direction, callback, context):
        loop = asyncio.get_running_loop()
        delay = self.client.chance.uniform(0.001, 0.02)
        due = self._due[direction] = max(self._due[direction], loop.time()) + delay
        loop.call_at(due, callback, context=context)

    def _to_node(self, callback):
        self._in_order("up", callback, self.process.context)

    def send(self, frame):
        reply = asyncio.get_running_loop().create_future()
        self.awaited.append((frame["id"], reply))
        self._to_node(lambda: self.session.receive(json.dumps(frame).encode(), False))
        return reply

    def drop(self):
        if self.open:
            self.open = False
            self._to_node(lambda: self.process.node.gateway.disconnect(self.session))

    def write(self, payload, binary, can_wait):
        self._in_order("down", lambda: self._receive(json.loads(payload)), self.client.context)

    def close(self, code, reason):
        self._in_order("down", self.drop, self.client.context)

    def set_reading(self, reading):
        pass

    def _receive(self, frame):
        if not self.open:
            return
        self.client.take_in(self, frame)
        if "id" in frame:
            expected, reply = self.awaited.popleft()
            assert frame["id"] == expected, "Replies come once each, and in order"
            if not reply.done():
                reply.set_result(frame)


class Client:
    def __init__(self, world, plan, role):
        """`role`: "numbers" resends with seq, "once" never resends, "watches" has no seat."""
        self.world, self.plan, self.role = world, plan, role
        self.chance, self.context = world.chance, world.outside
        self.socket = self.view = self.token = self.player_id = None
        self.version = self.commands_sent = 0
        self.accepted, self.unknown = Counter(), Counter()

    def take_in(self, socket, frame):
        assert frame.get("code") != "INTERNAL"
        if frame["type"] == "snapshot":
            assert frame["version"] >= self.version or self.world.rewinds, "A version went back"
            self.view = frame["state"]
        elif frame["type"] == "update":
            assert frame["version"] == socket.version + 1, "An update skipped a version"
            self.view = merge_patch(self.view, frame["patch"])
        else:
            return
        self.version = socket.version = frame["version"]
        stored = self.world.network.history.get((self.view["room"], self.version), ())
        assert self.view in map(self.share_of, stored), "Told of something that was never stored"

    def share_of(self, views):
        seated = "you" in self.view and self.player_id in views.own
        return json.loads(msgspec.json.encode(views.of(self.player_id) if seated else views.public))

    async def ask(self, frame):
        self.commands_sent += 1
        socket, timeout = self.socket, self.chance.choice([1, 3, 7])
        reply = socket.send(frame | {"id": self.commands_sent})
        for _ in range(timeout * 4):
            if socket.open and not reply.done():
                await asyncio.wait([reply], timeout=0.25)
        if not reply.done():
            socket.drop()
            raise Dropped
        return reply.result()

    async def run(self):
        while True:
            await self._be_in_the_room()
            await asyncio.sleep(self.chance.expovariate(2) if self.world.injecting_faults else 0.5)
            if self.world.injecting_faults and self.chance.random() < 0.04:
                self.socket.drop()
            elif self.world.injecting_faults and "you" in self.view and not self.is_done:
                await self._act(self._choose())

    @property
    def you(self):
        return self.view["you"]

    @property
    def is_done(self):
        return self.view["players"][self.player_id]["gameOver"]

    async def _be_in_the_room(self):
        while not (self.socket and self.socket.open and self.socket.version):
            await self._connect()

    async def _connect(self):
        if self.socket:
            self.socket.drop()
        await asyncio.sleep(0.1)
        if processes := [p for p in self.world.processes if p.listening]:
            self.socket = Socket(self, self.chance.choice(processes))
            with suppress(Dropped):
                await self._enter()

    async def _enter(self):
        welcome = await self.ask({"type": "hello", "token": self.token})
        if welcome["type"] == "error":
            return
        self.token, self.player_id = welcome["token"], welcome["playerId"]
        if self.plan.code is None:
            if self in self.plan.clients[:1]:
                created = await self.ask({"type": "createRoom", **self.plan.setup})
                self.plan.code = created.get("room")
            return
        join = {"type": "joinRoom", "room": self.plan.code, "spectate": self.role == "watches"}
        if (await self.ask(join)).get("code") == "GAME_ALREADY_STARTED":
            self.role = "watches"

    def _choose(self):
        if "startGame" in self.you["legal"] and self.chance.random() < 0.2:
            return {"type": "startGame"}
        if "addEntropy" in self.you["legal"]:
            return {"type": "addEntropy", "entropy": str(self.commands_sent)}
        action = self.chance.choice(["play", "discard"])
        cards = [self.chance.choice(self.you["hand"])]
        return {"type": "selectCards", "action": action, "selectedCards": cards}

    async def _act(self, command):
        key = json.dumps(command, sort_keys=True)
        numbered = {"seq": self.you["seq"] + 1} if self.role == "numbers" else {}
        self.unknown[key] += 1
        while (reply := await self._attempt(command | numbered)) is None:
            if not numbered:
                return
            await self._be_in_the_room()
        self.unknown[key] -= 1
        if reply["type"] != "error":
            self.accepted[key] += 1
            if numbered and self.chance.random() < 0.1:
                await self._attempt(command | numbered)  # A double click.

    async def _attempt(self, frame):
        """The reply, or None if the outcome is unknown."""
        try:
            reply = await self.ask(frame)
        except Dropped:
            return None
        return None if reply.get("code") == "UNAVAILABLE" else reply
