from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Literal, TypeVar

from antehall_server.settings import Settings
from antehall_server.store.admin import AdminStore
from antehall_server.store.base import Store
from antehall_server.store.redis.admin import RedisAdminStore
from antehall_server.store.redis.store import RedisStore
from antehall_server.store.sqlite.admin import SqliteAdminStore
from antehall_server.store.sqlite.file import DATABASE_NAME
from antehall_server.store.sqlite.store import SqliteStore

Access = Literal["read", "write", "create"]
_Redis = TypeVar("_Redis", bound=RedisStore)


async def open_store(settings: Settings, now: Callable[[], int]) -> Store:
    """The store that the settings name. Raises `StoreUnusable` with the cause."""
    if not settings.redis_url:
        return await SqliteStore.open(settings.data_dir, now)
    async with AsyncExitStack() as on_failure:
        store = await _open_redis(RedisStore, settings.redis_url, settings)
        on_failure.push_async_callback(store.close)
        await store.check_subscription()
        on_failure.pop_all()
    store.failures.enabled = True  # Until here, a failure was the caller's to report.
    return store


async def open_admin_store(
    settings: Settings, now: Callable[[], int], access: Access
) -> AdminStore:
    """The same store for an operator's command, beside any servers that are using it."""
    if settings.redis_url:
        return await _open_redis(RedisAdminStore, settings.redis_url, settings)
    if access == "create" and not (settings.data_dir.expanduser() / DATABASE_NAME).exists():
        await (await open_store(settings, now)).close()
    return SqliteAdminStore.open_existing(settings.data_dir, now, writing=access != "read")


async def _open_redis(kind: type[_Redis], url: str, settings: Settings) -> _Redis:
    return await kind.open(
        url,
        prefix=settings.key_prefix,
        wait_replicas=settings.wait_replicas,
        tracking_ttl=settings.playing_ttl,
    )
