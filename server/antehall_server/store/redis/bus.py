"""Each process subscribes to a channel of its own."""

from collections.abc import (
    AsyncGenerator,
    Sequence,
)

from antehall_server.store.bus import Bus
from antehall_server.store.redis.driver import RedisDriver, command
from antehall_server.store.redis.keys import Keys


class RedisBus(Bus):
    def __init__(self, driver: RedisDriver, keys: Keys) -> None:
        self._driver, self._keys = driver, keys

    async def publish(self, messages: Sequence[tuple[str, bytes]]) -> None:
        verb = self._driver.publish_command
        await self._driver.run(
            *(command(verb, self._keys.channel(to), data) for to, data in messages)
        )

    def listen(self, process: str) -> AsyncGenerator[bytes, None]:
        return self._driver.listen(self._keys.channel(process))
