"""Makes the driver that a URL asks for."""

from contextlib import AsyncExitStack
from typing import Any

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ResponseError

from antehall_server.store.failures import FailureLog
from antehall_server.store.redis.driver import (
    TIMEOUT,
    ClusterDriver,
    RedisDriver,
    ServerDriver,
    unavailable_on_failure,
)
from antehall_server.store.redis.sentinel import Address, SentinelDriver, Sentinels
from antehall_server.store.redis.url import RedisUrl


async def connect(url: RedisUrl, wait_replicas: int, failures: FailureLog) -> RedisDriver:
    """Raises `StoreUnavailable` unless Redis answers."""
    shared: dict[str, Any] = {
        "protocol": 2,
        "socket_timeout": TIMEOUT,
        "socket_connect_timeout": TIMEOUT,
        "retry": Retry(NoBackoff(), 0),
    }
    if url.tls:
        shared |= {"ssl": True} | {k: v for k, v in url.options.items() if k.startswith("ssl_")}
    options = shared | url.options
    sentinel_login = {key: options.pop(f"sentinel_{key}", None) for key in ("username", "password")}

    def client_of(address: Address) -> Redis:
        return Redis(host=address[0], port=address[1], **options)

    async with AsyncExitStack() as on_failure:
        with unavailable_on_failure():
            if url.topology == "sentinel":
                sentinels = Sentinels(url.addresses, url.service, shared | sentinel_login, failures)
                on_failure.push_async_callback(sentinels.close)
                master = await sentinels.find_master()
                async with client_of(master) as client:
                    await _is_in_cluster(client)  # Only to see that it answers.
                on_failure.pop_all()
                return SentinelDriver(
                    sentinels,
                    master,
                    lambda at: ServerDriver(client_of(at), wait_replicas, failures),
                )
            if url.topology == "":
                client = await on_failure.enter_async_context(client_of(url.addresses[0]))
                if not await _is_in_cluster(client):
                    on_failure.pop_all()
                    return ServerDriver(client, wait_replicas, failures)
                await on_failure.aclose()
            options.pop("db", None)
            seeds = [ClusterNode(host, port) for host, port in url.addresses]
            cluster = RedisCluster(startup_nodes=seeds, require_full_coverage=False, **options)
            on_failure.push_async_callback(cluster.aclose)
            await cluster.initialize()
            on_failure.pop_all()
            return ClusterDriver(cluster, wait_replicas, failures, options)


async def _is_in_cluster(client: Redis) -> bool:
    try:
        return bool((await client.info("cluster")).get("cluster_enabled"))
    except ResponseError:  # INFO is forbidden, so the URL's scheme decides.
        return False
