"""Which of the commands that Antehall sends are refused to its Redis user."""

import msgspec

from antehall_server.store.redis.driver import RedisDriver, Script

_REFUSED = Script("refused_commands")

# Redis checks a command with its arguments. KEY and CHANNEL stand for names under the key prefix.
_OF_NODES = (
    "EVAL 0 0, EVALSHA 0 0, TIME, GET KEY, SET KEY 0, DEL KEY, EXISTS KEY, EXPIRE KEY 0, "
    "HGET KEY 0, HMGET KEY 0, HGETALL KEY, HSET KEY 0 0, HDEL KEY 0, XADD KEY * 0 0, "
    "XRANGE KEY - +, SADD KEY 0, SREM KEY 0, SPOP KEY, ZADD KEY 0 0, ZREM KEY 0, ZSCORE KEY 0, "
    "ZRANGE KEY 0 0, ZREVRANGE KEY 0 0, ZREMRANGEBYRANK KEY 0 0, GETRANGE KEY 0 0"
)
_OF_OPERATORS = "SCAN 0, SSCAN KEY 0, TTL KEY, XLEN KEY, UNLINK KEY, RENAME KEY KEY"

ACL_RULE = "~{0}* &{0}* +@all -@dangerous"


async def refused_to_nodes(driver: RedisDriver, key: str, channel: str) -> list[str]:
    sharded = "S" if driver.is_cluster else ""
    relay = f"{sharded}PUBLISH CHANNEL 0, {sharded}SUBSCRIBE CHANNEL"
    return await _refused(driver, f"{_OF_NODES}, {relay}", {"KEY": key, "CHANNEL": channel})


async def refused_to_operators(driver: RedisDriver, key: str) -> list[str]:
    return await _refused(driver, _OF_OPERATORS, {"KEY": key})


async def _refused(driver: RedisDriver, commands: str, names: dict[str, str]) -> list[str]:
    calls = [[names.get(word, word) for word in call.split()] for call in commands.split(", ")]
    (refused,) = await driver.run(_REFUSED([names["KEY"]], msgspec.json.encode(calls)))
    return [name.decode() for name in refused]
