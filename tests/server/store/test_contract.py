"""What both stores promise."""

import asyncio
import uuid
from contextlib import aclosing

import pytest

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.settings import Settings
from antehall_server.store.opening import open_store
from antehall_server.store.rooms import LOG_PAGE, Commit, Head, Outcome, owner_fields
from antehall_server.store.tickets import TicketSwap

FIRST = {"format": b"1", "mode": b"classic", **owner_fields("a/1"), "table": b"{}", "seat:0": b"[]"}


@pytest.fixture(params=["sqlite", "redis", "cluster"])
async def store(request, tmp_path):
    url = None
    if request.param != "sqlite":
        url = request.getfixturevalue(f"shared_{request.param}").url
    settings = Settings(redis_url=url, data_dir=tmp_path, key_prefix=f"{uuid.uuid4().hex}:")
    opened = await open_store(settings, ClockAndRandom().now)
    yield opened
    await opened.close()


def create(code="ROOM", epoch="e1", ttl=60):
    return Commit(code, epoch, 0, b"created", FIRST, ttl=ttl)


def move(version, epoch="e1", code="ROOM", **fields):
    return Commit(code, epoch, version, b"move %d" % version, fields, ttl=60)


async def until_none(read):
    async with asyncio.timeout(30):
        while await read() not in (None, [None]):
            await asyncio.sleep(0.05)


async def test_a_commit_writes_fields_log_and_version_together(store):
    change = Commit("ROOM", "e1", 1, b"\x00\xff", {"table": "雪".encode()}, ["seat:0"], 60)
    assert await store.rooms.commit([create(), change]) == [Outcome.STORED] * 2
    room, missing = await store.rooms.load(["ROOM", "NONE"])
    expected = FIRST | {"table": "雪".encode()}
    del expected["seat:0"]
    assert (room.version, room.fields, missing) == (2, expected, None)
    assert await store.rooms.read_log("ROOM") == [b"created", b"\x00\xff"]
    assert await store.rooms.heads(["ROOM", "NONE"]) == [Head(2, "e1", "a/1", 1, "classic"), None]


async def test_a_head_names_the_ruleset_if_the_room_does(store):
    await store.rooms.commit([create(), create("OTHER"), move(1, ruleset=b"house")])
    assert [head.ruleset for head in await store.rooms.heads(["ROOM", "OTHER"])] == ["house", ""]


@pytest.mark.parametrize("entries", [LOG_PAGE, 2 * LOG_PAGE + 1])
async def test_a_long_log_is_read_whole(store, entries):
    commits = [create(), *map(move, range(1, entries))]
    await store.rooms.commit(commits)
    assert await store.rooms.read_log("ROOM") == [commit.entry for commit in commits]


async def test_a_repeated_commit_has_one_effect(store):
    assert await store.rooms.commit([create(), create(), move(1), move(1)]) == [Outcome.STORED] * 4
    assert await store.rooms.read_log("ROOM") == [b"created", b"move 1"]


@pytest.mark.parametrize(
    ("commit", "outcome"),
    [
        pytest.param(move(3, epoch="e0"), Outcome.SUPERSEDED, id="another epoch"),
        pytest.param(move(2, epoch="e0"), Outcome.SUPERSEDED, id="another epoch is no repeat"),
        pytest.param(move(1), Outcome.SUPERSEDED, id="an old version"),
        pytest.param(move(4), Outcome.REWOUND, id="a version that the store lost"),
        pytest.param(move(3, code="NONE"), Outcome.GONE, id="a missing room"),
        pytest.param(create(epoch="e2"), Outcome.SUPERSEDED, id="a code in use"),
        pytest.param(Commit("ROOM", "e1", 3), Outcome.STORED, id="a check that holds"),
        pytest.param(Commit("ROOM", "e0", 3), Outcome.SUPERSEDED, id="a check of another epoch"),
        pytest.param(Commit("ROOM", "e1", 2), Outcome.SUPERSEDED, id="a check of an old version"),
    ],
)
async def test_the_fence(store, commit, outcome):
    await store.rooms.commit([create(), move(1), move(2)])
    before = await store.rooms.load(["ROOM", "NONE"]), await store.rooms.read_log("ROOM")
    assert await store.rooms.commit([commit, create("OTHER")]) == [outcome, Outcome.STORED]
    assert (await store.rooms.load(["ROOM", "NONE"]), await store.rooms.read_log("ROOM")) == before


async def test_the_fence_holds_within_a_batch(store):
    batch = [create(), move(1, "e0"), move(1), move(3), move(2), move(1)]
    outcomes = [outcome.name for outcome in await store.rooms.commit(batch)]
    assert outcomes == ["STORED", "SUPERSEDED", "STORED", "REWOUND", "STORED", "SUPERSEDED"]


async def test_of_two_claims_one_wins_and_the_old_owner_is_fenced(store):
    await store.rooms.commit([create()])
    claimed = await store.rooms.claim("ROOM", "e1", "e2", "b/1")
    assert (claimed.version, claimed.fields["owner"]) == (1, b"b")
    assert await store.rooms.claim("ROOM", "e1", "e3", "c/1") is None
    assert await store.rooms.claim("NONE", "e1", "e3", "c/1") is None
    assert await store.rooms.commit([move(1), move(1, "e2")]) == [
        Outcome.SUPERSEDED,
        Outcome.STORED,
    ]


async def test_only_the_owner_can_release(store):
    await store.rooms.commit([create()])
    await store.rooms.release("ROOM", "e0", "z/1")
    assert (await store.rooms.heads(["ROOM"]))[0].process == "a/1"
    await store.rooms.release("ROOM", "e1", "a/1")
    await store.rooms.release("NONE", "e1", "a/1")
    assert await store.rooms.heads(["ROOM", "NONE"]) == [Head(1, "e1", "", 1, "classic"), None]


async def test_rooms_and_values_expire_and_a_commit_renews(store):
    await store.rooms.commit([create("KEPT", ttl=5), move(1, code="KEPT"), create(ttl=1)])
    await store.values.put("player:x", b"1", 1)
    await until_none(lambda: store.rooms.load(["ROOM"]))
    await until_none(lambda: store.values.get("player:x"))
    assert await store.rooms.commit([move(1), create(epoch="e9")]) == [Outcome.GONE, Outcome.STORED]
    assert await store.rooms.read_log("ROOM") == [b"created"]
    assert len(await store.rooms.read_log("KEPT")) == 2


async def test_a_commit_without_a_time_to_live_keeps_the_expiry(store):
    later = [Commit(code, "e1", 1, b"move", {"table": b"[]"}) for code in ("KEPT", "ROOM")]
    assert set(await store.rooms.commit([create("KEPT"), create(ttl=1), *later])) == {
        Outcome.STORED
    }
    await until_none(lambda: store.rooms.load(["ROOM"]))
    [kept] = await store.rooms.load(["KEPT"])
    assert (kept.version, kept.fields["table"]) == (2, b"[]")
    assert await store.rooms.read_log("KEPT") == [b"created", b"move"]


async def test_a_dead_process_leaves_its_rooms_to_others(store):
    await store.nodes.beat("a/1", 60_000)
    for code in ("ONE", "TWO", "THREE"):
        await store.nodes.track("a/1", code)
    await store.rooms.release("THREE", "e1", "a/1")
    assert await store.nodes.take_orphans("a/1", 5) == []
    await store.nodes.beat("a/1", 0)
    assert (await store.nodes.beat("b/1", 60_000)).processes == {"a/1": False, "b/1": True}
    taken = [await store.nodes.take_orphans("a/1", 1) for _ in range(3)]
    assert (sorted(taken[:2]), taken[2]) == ([["ONE"], ["TWO"]], [])
    assert await store.nodes.processes() == {"b/1": True}


async def test_a_beat_tells_the_time_and_that_commits_are_taken(store):
    before = ClockAndRandom().now()
    reply = await store.nodes.beat("a/1", 60_000)
    assert before - 1 <= reply.time <= ClockAndRandom().now() + 1
    assert reply.takes_commits


async def test_messages_reach_their_process_in_order(store):
    async with aclosing(store.bus.listen("a/1")) as received:
        assert await anext(received) == b""
        await store.bus.publish([("a/1", b"one"), ("b/1", b"other"), ("a/1", b"two")])
        assert [await anext(received), await anext(received)] == [b"one", b"two"]


async def test_values(store):
    assert await store.values.get("secret") is None
    assert [await store.values.put_first("secret", value, None) for value in (b"a", b"b")] == [
        b"a",
        b"a",
    ]
    await store.values.put("secret", b"c", 60)
    swaps = [("secret", b"a"), ("secret", None), ("secret", b"c"), ("new", b"c"), ("new", None)]
    assert [await store.values.swap(name, old, b"d", 60) for name, old in swaps] == [0, 0, 1, 0, 1]
    assert await store.values.get("secret") == b"d"


async def test_the_public_index_is_newest_first(store):
    for code, created_at in (("B", 1_800_000_000_002), ("C", 1_800_000_000_003), ("A", 1)):
        await store.public_rooms.add(code, created_at)
    await store.public_rooms.remove(["C"])
    assert await store.public_rooms.newest(0, 1) == [("B", 1_800_000_000_002)]
    assert await store.public_rooms.newest(1, 5) == [("A", 1)]


async def test_a_group_of_tickets_is_written_whole_or_not_at_all(store):
    tickets = store.tickets
    assert await tickets.swap([[TicketSwap("ada", None, b"1", 0.0)]]) == [True]
    late = [TicketSwap("bo", None, b"2", 5.5), TicketSwap("ada", None, b"2", None)]
    assert await tickets.swap([late, [TicketSwap("cy", None, b"3", 9.0)]]) == [False, True]
    assert await tickets.get(["ada", "bo", "cy"]) == [b"1", None, b"3"]
    assert set(await tickets.near([5], 9)) == {"ada", "cy"}

    both = [TicketSwap("ada", b"1", None, None), TicketSwap("cy", b"3", b"4", None)]
    assert await tickets.swap([both]) == [True]
    assert await tickets.get(["ada", "cy"]) == [None, b"4"]
    assert await tickets.near([5], 9) == []


async def test_only_the_nearest_tickets_are_found(store):
    await store.tickets.swap([[TicketSwap(f"p{n}", None, b"-", n)] for n in range(10)])
    assert sorted(await store.tickets.near([4.5, 99], 2)) == ["p3", "p4", "p5", "p6", "p8", "p9"]
