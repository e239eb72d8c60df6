"""Whether Redis is set up to keep games. Of a cluster's masters, the worst one counts."""

from collections.abc import Iterator
from typing import Any

from antehall_server.store.admin import Finding, Level
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.redis.driver import RedisDriver
from antehall_server.store.redis.nodes import NEARLY_FULL

_Info = dict[str, Any]

_BY_SEVERITY = list(Level)


async def check_servers(driver: RedisDriver) -> list[Finding]:
    try:
        servers = await driver.ask_masters("INFO")
    except StoreUnavailable as error:
        unknown = "version, role, persistence, eviction and memory are unknown"
        message = f"Redis refused INFO, so {unknown}: {error}"
        return [Finding("settings", Level.UNCHECKED, message, "Ask whoever runs this Redis.")]
    by_check = zip(*(_check(server, driver.is_cluster) for server in servers), strict=True)
    findings = [max(each, key=lambda found: _BY_SEVERITY.index(found.level)) for each in by_check]
    if all(server.get("aof_enabled") for server in servers):
        findings.append(await _fsync(driver))
    return findings


def _check(server: _Info, is_cluster: bool) -> Iterator[Finding]:
    yield _version(str(server.get("redis_version", "0")), is_cluster)
    yield _role(server)
    yield _persistence(server)
    yield _eviction(server.get("maxmemory_policy"))
    yield _memory(server.get("used_memory", 0), server.get("maxmemory", 0))


def _version(version: str, is_cluster: bool) -> Finding:
    major, fix = int(version.partition(".")[0]), "Upgrade to Redis 7 or later."
    if major >= 7:
        return Finding("version", Level.OK, f"Redis {version}.")
    if is_cluster or major < 5:
        lacks = "sharded pub/sub" if is_cluster else "streams"
        return Finding("version", Level.DANGER, f"Redis {version} has no {lacks}.", fix)
    return Finding("version", Level.WARNING, f"Antehall is not tested on Redis {version}.", fix)


def _role(server: _Info) -> Finding:
    if server.get("role") == "slave":
        message = "This is a replica, which stores no moves."
        return Finding("role", Level.DANGER, message, "Point --redis-url at the master.")
    return Finding("role", Level.OK, f"A master. Replicas: {server.get('connected_slaves', 0)}.")


def _persistence(server: _Info) -> Finding:
    if "err" in (server.get("aof_last_write_status"), server.get("rdb_last_bgsave_status")):
        message = "Redis failed to write to its disk, and may be refusing moves."
        return Finding("persistence", Level.DANGER, message, "Free disk space; read Redis's log.")
    if not server.get("aof_enabled"):
        message = "Redis will lose recent moves if it crashes."
        return Finding("persistence", Level.DANGER, message, "Set appendonly yes.")
    return Finding("persistence", Level.OK, "The append-only file is on.")


def _eviction(policy: str | None) -> Finding:
    if policy == "noeviction":
        return Finding("eviction", Level.OK, "Redis evicts nothing.")
    fix = "Set maxmemory-policy noeviction."
    if policy is None:
        return Finding("eviction", Level.UNCHECKED, "Redis does not tell its policy.", fix)
    return Finding("eviction", Level.DANGER, f"Under {policy}, Redis may evict games in play.", fix)


def _memory(used: int, limit: int) -> Finding:
    if not limit:
        return Finding("memory", Level.OK, f"{used / 2**20:,.0f} MiB used, with no limit set.")
    message = f"{used / limit:.0%} of {limit / 2**20:,.0f} MiB used."
    if used > limit * NEARLY_FULL:
        fix = "Raise maxmemory, or lower --finished-ttl and --playing-ttl."
        return Finding("memory", Level.DANGER, f"{message} New rooms are refused.", fix)
    return Finding("memory", Level.OK, message)


async def _fsync(driver: RedisDriver) -> Finding:
    fix = "Set appendfsync always, or everysec."
    try:
        answers = await driver.ask_masters("CONFIG GET", "appendfsync")
    except StoreUnavailable as error:
        message = f"Redis refused CONFIG GET, so appendfsync was not checked: {error}"
        return Finding("fsync", Level.UNCHECKED, message, fix)
    if not (policies := {policy for answer in answers for policy in answer.values()}):
        return Finding("fsync", Level.UNCHECKED, "Redis does not tell its appendfsync.", fix)
    if "no" in policies:
        message = "With appendfsync no, a power cut loses all that the system had not written."
        return Finding("fsync", Level.DANGER, message, fix)
    if "everysec" in policies:
        return Finding("fsync", Level.OK, "everysec: a crash can lose the last two seconds.")
    return Finding("fsync", Level.OK, "always: a move is on disk before it is acknowledged.")
