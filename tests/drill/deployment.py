"""The processes under test."""

import re
from contextlib import ExitStack

from tests.support.players import eventually
from tests.support.postgres import PostgresServer
from tests.support.processes import Server
from tests.support.topologies import SentinelGroup

_ERROR_LINE = re.compile(r".*(?:Traceback|the store lost acknowledged changes).*")
DURABLE = ["--appendonly", "yes", "--appendfsync", "always"]


class Deployment(ExitStack):
    """Three nodes on a Redis that has each write on disk before it answers.

    It has one replica and three sentinels. The records are in PostgreSQL.
    """

    def __init__(self, directory):
        super().__init__()
        self.group = SentinelGroup(directory, *DURABLE, sentinels=3)
        self.postgres = PostgresServer()
        flags = ["--redis-url", self.group.url, "--no-rate-limits"]
        flags += ["--database-url", self.postgres.url(), "--archive-seconds", 2]
        self.nodes = {name: Server(directory, "--node-id", name, *flags) for name in "abc"}

    @property
    def redis(self):
        return self.group.master

    def start(self):
        self.enter_context(self.group)
        self.enter_context(self.postgres)
        for node in self.nodes.values():
            self.callback(node.kill)
            node.spawn()
        self.wait_until_ready()

    def wait_until_ready(self):
        for node in self.nodes.values():
            node.wait_until_ready()

    async def taken_over(self, name):
        """A node is unregistered once the others have taken over all its rooms."""

        def is_unregistered():
            processes = self.redis.client.zrange("antehall:{nodes}", 0, -1)
            return not any(process.startswith(f"{name}/") for process in processes)

        await eventually(is_unregistered, f"node {name} to be taken over")

    async def database_missed(self):
        """Until a node has tried to use it, an outage has proved nothing."""

        def outages():
            return sum(node.output.count("the database is away") for node in self.nodes.values())

        before = outages()
        await eventually(lambda: outages() > before, "a node to miss the database")

    def errors_logged(self):
        return [
            f"Node {name} logged: {line}"
            for name, node in self.nodes.items()
            for line in _ERROR_LINE.findall(node.output)
        ]
