"""What both stores promise to an operator's commands."""

import asyncio
import uuid

import pytest

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.operations.overview import list_nodes
from antehall_server.settings import Settings
from antehall_server.store.admin import Level, WholeRoom
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.opening import open_admin_store, open_store
from antehall_server.store.rooms import Commit, Outcome, StoredRoom, owner_fields

FIELDS = {"format": b"1", "mode": b"classic", **owner_fields("a/1")}


@pytest.fixture(params=["sqlite", "redis", "cluster"])
async def both(request, tmp_path):
    """A node's store and an operator's. SCAN could take their prefix for a pattern."""
    url = None
    if request.param != "sqlite":
        url = request.getfixturevalue(f"shared_{request.param}").url
    settings = Settings(redis_url=url, data_dir=tmp_path, key_prefix=f"[{uuid.uuid4().hex}]*:")
    store = await open_store(settings, ClockAndRandom().now)
    admin = await open_admin_store(settings, ClockAndRandom().now, "write")
    yield store, admin
    await admin.close()
    await store.close()


def create(code="ROOM"):
    return Commit(code, "e1", 0, b"created", FIELDS | {"old": b"x"}, ttl=60)


async def test_a_scan_gives_every_room_once_with_the_fields_asked_for(both):
    store, admin = both
    codes = [f"R{n:04}" for n in range(1100)]
    await store.rooms.commit(list(map(create, codes)))
    rooms = [room async for page in admin.upkeep.scan(["mode", "absent"]) for room in page]
    assert sorted(rooms, key=lambda room: room.code) == [
        StoredRoom(code, 1, {"mode": b"classic"}) for code in codes
    ]
    assert not [f for f in await admin.run_checks(repair=False) if f.level is Level.UNCHECKED]


async def test_values_come_with_their_time_to_live(both):
    store, admin = both
    await store.values.put("player:a", b"A", 600)
    await store.values.put("players", b"another kind", 600)
    assert await store.values.swap("lasting", None, b"L", None)
    (found,) = [value async for page in admin.scan_values("player:") for value in page]
    assert (found.name, found.value) == ("player:a", b"A")
    assert 0 < found.ttl <= 600
    assert [(r.value, r.ttl) for r in await admin.read_values(["absent", "lasting"])] == [
        (b"L", None)
    ]


async def test_a_process_that_died_is_listed_and_one_that_left_is_not(both):
    store, admin = both
    for process, lease_ms in (
        ("alive/1", 60_000),
        ("died/1", 1),
        ("left/1", 60_000),
        ("left/1", 0),
    ):
        await store.nodes.beat(process, lease_ms)
    await store.nodes.track("left/1", "ROOM")
    await asyncio.sleep(0.002)
    listed = {node["node"]: node["alive"] for node in await list_nodes(admin)}
    assert listed == {"alive": True, "died": False}
    assert (await store.nodes.processes())["left/1"] is False
    assert await store.nodes.take_orphans("left/1", 5) == ["ROOM"]


async def test_the_owner_of_a_deleted_room_can_neither_write_nor_answer(both):
    store, admin = both
    await store.rooms.commit([create()])
    await admin.delete("ROOM")
    write, check = Commit("ROOM", "e1", 1, b"move", ttl=60), Commit("ROOM", "e1", 1)
    assert await store.rooms.commit([write, check]) == [Outcome.GONE] * 2
    assert await admin.upkeep.log_page("ROOM", 0, 9) == []


async def test_a_restored_room_fences_out_its_owner_and_can_be_played_on(both):
    store, admin = both
    await store.rooms.commit([create()])
    log = [b"%d" % version for version in range(1, 601)]
    whole = WholeRoom(StoredRoom("ROOM", 600, FIELDS), log, 900)
    assert await admin.restore([whole], "e2", replace=False) == [False]
    assert await store.rooms.read_log("ROOM") == [b"created"]

    assert await admin.restore([whole], "e2", replace=True) == [True]
    assert await store.rooms.load(["ROOM"]) == [whole.stored]
    assert 60 < await admin.room_ttl("ROOM") <= 900
    stale, fresh = (Commit("ROOM", epoch, 600, b"next", ttl=60) for epoch in ("e1", "e2"))
    assert await store.rooms.commit([stale, fresh]) == [Outcome.SUPERSEDED, Outcome.STORED]
    assert await store.rooms.read_log("ROOM") == [*log, b"next"]
    assert await admin.upkeep.log_page("ROOM", 598, 600) == [(599, b"599"), (600, b"600")]


async def test_sqlite_opened_for_looking_takes_no_write(tmp_path):
    settings = Settings(data_dir=tmp_path)
    await (await open_store(settings, ClockAndRandom().now)).close()
    admin = await open_admin_store(settings, ClockAndRandom().now, "read")
    with pytest.raises(StoreUnavailable, match="readonly"):
        await admin.values.put("name", b"value", 60)
    await admin.close()
