"""Redis as it runs in production: replicated, behind sentinels, or as a cluster."""

from contextlib import ExitStack

import redis

from tests.support.processes import RedisServer, free_port, wait_for

AT_ONCE = ["--repl-diskless-sync-delay", 0]


def replica_of(master, directory, *arguments, password=None):
    login = ["--masterauth", password] if password else []
    follow = ["--replicaof", "127.0.0.1", master.port]
    return RedisServer(directory, *follow, *login, *arguments, password=password)


def wait_for_replication(replica):
    wait_for(lambda: _follows(replica), "replication")


class Sentinel(RedisServer):
    def __init__(self, directory, master, password, *, quorum=1, down_after=1000):
        super().__init__(directory)
        self.directory.mkdir(parents=True)
        (self.directory / "sentinel.conf").write_text(
            f"sentinel monitor games 127.0.0.1 {master.port} {quorum}\n"
            + (f"sentinel auth-pass games {password}\n" if password else "")
            + f"sentinel down-after-milliseconds games {down_after}\n"
            f"sentinel failover-timeout games {3 * down_after}\n"
        )

    def command_line(self):
        program, *arguments = super().command_line()
        return [program, str(self.directory / "sentinel.conf"), "--sentinel", *arguments]


class SentinelGroup(ExitStack):
    """A master, its replicas and their sentinels, which fail over only when they are told to."""

    def __init__(self, directory, *arguments, replicas=1, sentinels=1):
        super().__init__()
        arguments = [*arguments, *AT_ONCE]
        first = RedisServer(directory, *arguments)
        self.servers = [first, *(replica_of(first, directory, *arguments) for _ in range(replicas))]
        self.sentinels = [
            Sentinel(directory, first, None, quorum=sentinels, down_after=60_000)
            for _ in range(sentinels)
        ]
        self.url = f"redis+sentinel://127.0.0.1:{self.sentinels[0].port}/games"

    def __enter__(self):
        for process in (*self.servers, *self.sentinels):
            self.callback(process.kill)
        for server in self.servers:
            server.start()
        for replica in self.servers[1:]:
            wait_for_replication(replica)
        # After a full sync, a master sends nothing more until the replica's next report.
        with self.servers[0].client.pipeline(transaction=False) as probe:
            probe.set("probe", 1).delete("probe").wait(len(self.servers) - 1, 0).execute()
        for sentinel in self.sentinels:
            sentinel.start()
            # Spares a test the seconds between two looks at the servers.
            sentinel.client.execute_command(
                "SENTINEL", "DEBUG", "info-period", 500, "publish-period", 500
            )
        wait_for(self.is_settled, "the sentinels to know everyone")
        return self

    @property
    def master(self):
        _, port = self.sentinels[0].client.sentinel_get_master_addr_by_name("games")
        return next(server for server in self.servers if server.port == port)

    def is_settled(self):
        """Whether every sentinel knows the others, and sees all replicas follow one master."""
        port = self.master.port
        if not all(_follows(server) for server in self.servers if server.port != port):
            return False
        for sentinel in self.sentinels:
            master = sentinel.client.sentinel_master("games")
            followed = [
                replica["master-port"]
                for replica in sentinel.client.sentinel_slaves("games")
                if replica["flags"] == "slave" and replica["master-link-status"] == "ok"
            ]
            if (master["flags"], master["num-other-sentinels"], followed) != (
                "master",
                len(self.sentinels) - 1,
                [port] * (len(self.servers) - 1),
            ):
                return False
        return True

    def fail_over(self, sentinel=0):
        """A plain `SENTINEL FAILOVER`. Returns once the old master has dropped its own history."""
        former = self.master
        self.sentinels[sentinel].client.execute_command("SENTINEL", "FAILOVER", "games")
        wait_for(lambda: _follows(former), "the old master to become a replica")


def _follows(server):
    try:
        return server.client.info("replication").get("master_link_status") == "up"
    except redis.ConnectionError:  # A change of role closes every connection.
        return False


def cluster_shard(directory, running):
    """A cluster of one master and its replica."""
    bus_ports = [free_port(), free_port()]
    flags = [*AT_ONCE, "--cluster-enabled", "yes", "--cluster-port"]
    master, replica = (running(RedisServer(directory, *flags, port)) for port in bus_ports)
    Cluster.ask(master, "ADDSLOTSRANGE", 0, 16383)
    Cluster.ask(replica, "MEET", "127.0.0.1", master.port, bus_ports[0])
    master_id = Cluster.ask(master, "MYID")
    wait_for(lambda: master_id in Cluster.ask(replica, "NODES"))
    Cluster.ask(replica, "REPLICATE", master_id)
    wait_for(lambda: "state:ok" in Cluster.ask(master, "INFO"))
    wait_for(lambda: Cluster.ask(master, "REPLICAS", master_id))
    wait_for_replication(replica)
    return master, replica


class Cluster(ExitStack):
    """Three masters."""

    def __init__(self, directory):
        super().__init__()
        self.bus_ports = [free_port() for _ in range(3)]
        flags = ["--cluster-enabled", "yes", "--repl-diskless-sync-delay", 0]
        self.masters = [RedisServer(directory, *flags, "--cluster-port", p) for p in self.bus_ports]
        self.url = "redis+cluster://" + ",".join(f"127.0.0.1:{m.port}" for m in self.masters)

    def __enter__(self):
        for master in self.masters:
            self.enter_context(master)
        for n, master in enumerate(self.masters):
            self.ask(master, "ADDSLOTSRANGE", n * 5462, min(16383, n * 5462 + 5461))
            self.ask(master, "SET-CONFIG-EPOCH", n + 1)
        for master in self.masters:
            for other, bus_port in zip(self.masters, self.bus_ports, strict=True):
                self.ask(master, "MEET", "127.0.0.1", other.port, bus_port)
        wait_for(lambda: all("state:ok" in self.ask(m, "INFO") for m in self.masters), "a cluster")
        return self

    @staticmethod
    def ask(node, *words):
        return node.client.execute_command("CLUSTER", *words)

    def master_of(self, key):
        slot = self.ask(self.masters[0], "KEYSLOT", key)
        ranges = self.ask(self.masters[0], "SLOTS")
        port = next(owner[1] for low, high, owner, *_ in ranges if low <= slot <= high)
        return next(master for master in self.masters if master.port == port)

    async def move_slot(self, key, midway):
        """Moves the key's slot as a resharding does. Awaits `midway` once the keys have moved."""
        source, slot = self.master_of(key), self.ask(self.masters[0], "KEYSLOT", key)
        target, bystander = (master for master in self.masters if master is not source)
        source_id, target_id = self.ask(source, "MYID"), self.ask(target, "MYID")
        self.ask(target, "SETSLOT", slot, "IMPORTING", source_id)
        self.ask(source, "SETSLOT", slot, "MIGRATING", target_id)
        if keys := self.ask(source, "GETKEYSINSLOT", slot, 100):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 5000)
        await midway()
        for master in (target, source, bystander):
            self.ask(master, "SETSLOT", slot, "NODE", target_id)
