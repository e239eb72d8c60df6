"""The database as files: how it is synced, read from a copy, and kept small."""

import asyncio
import os
import shutil
import sqlite3
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.settings import Settings
from antehall_server.store.errors import StoreUnusable
from antehall_server.store.opening import open_admin_store, open_store
from antehall_server.store.rooms import Commit, Outcome
from antehall_server.store.sqlite.database import Database
from antehall_server.store.sqlite.file import DATABASE_NAME
from antehall_server.store.sqlite.rooms import SqliteRooms
from antehall_server.store.sqlite.schema import SCHEMA
from antehall_server.store.sqlite.sweep import Sweep
from antehall_server.store.sqlite.values import SqliteValues
from tests.support.players import eventually

MIB = 2**20
NOBODY = 65534


def game(code, moves, ttl=60):
    return [Commit(code, "e1", n, bytes(800), {"mode": b"classic"}, ttl=ttl) for n in range(moves)]


async def test_commits_ask_for_a_full_sync(tmp_path):
    store = await open_store(Settings(data_dir=tmp_path), ClockAndRandom().now)
    read = [
        store._database.connection.execute(f"PRAGMA {name}").fetchone()
        for name in ("synchronous", "fullfsync")
    ]
    assert read == [(2,), (1,)]
    await store.close()


@pytest.mark.parametrize("made_without_vacuum", [False, True])
async def test_the_files_shrink_once_games_have_expired(tmp_path, made_without_vacuum):
    def size():
        return sum(file.stat().st_size for file in tmp_path.iterdir())

    time, kept = [1000], game("KEPT", 3, ttl=600)
    if made_without_vacuum:
        with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as db, db:
            db.executescript(f"PRAGMA journal_mode = WAL; {SCHEMA}")
            rooms = SqliteRooms(Database(db, lambda: time[0], ExitStack()))
            for commit in kept[:2]:
                rooms.apply(commit)
    store = await open_store(Settings(data_dir=tmp_path), lambda: time[0])
    await store.rooms.commit(kept)
    await store.rooms.commit([commit for n in range(20) for commit in game(f"R{n}", 700)])
    assert size() > 20 * MIB
    time[0] += 61_000
    async with asyncio.timeout(60):
        while size() > 10 * MIB:
            await store.nodes.beat("a/1", 1000)
            await asyncio.sleep(0.05)
    assert await store.rooms.read_log("KEPT") == [commit.entry for commit in kept]
    await store.close()


def test_a_long_game_is_deleted_in_parts_and_stays_gone(monkeypatch):
    monkeypatch.setattr("antehall_server.store.sqlite.sweep._STEP_SECONDS", 0)
    time = [1000]
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(SCHEMA)
        database = Database(db, lambda: time[0], ExitStack())
        rooms, sweep = SqliteRooms(database), Sweep(db, lambda: time[0])
        with db:
            for commit in game("LONG", 1000):
                rooms.apply(commit)
            SqliteValues(database)._put("player:x", b"", 60)
        time[0] += 61_000
        assert sweep.step()
        assert db.execute("SELECT count(*) FROM log").fetchone() == (900,)
        time[0] = 1000
        assert rooms.read("LONG") is None
        while sweep.step():
            pass
        for table in ("rooms", "fields", "log", "records"):
            assert db.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


async def test_a_commit_does_not_wait_for_a_log_that_is_being_read(tmp_path):
    store = await open_store(Settings(data_dir=tmp_path), ClockAndRandom().now)
    await store.rooms.commit(game("LONG", 600))
    begun, may_end = threading.Event(), threading.Event()

    def hold_up():
        begun.set()
        may_end.wait(30)

    store.rooms._log_reader._db.set_progress_handler(hold_up, 1000)
    reading = asyncio.create_task(store.rooms.read_log("LONG"))
    await eventually(begun.is_set)
    assert await store.rooms.commit(game("NEW", 1)) == [Outcome.STORED]
    assert not reading.done()
    may_end.set()
    assert len(await reading) == 600
    await store.close()


@contextmanager
def read_only_copy(directory, *left_out):
    with TemporaryDirectory() as copy:
        shutil.copytree(
            directory, copy, ignore=shutil.ignore_patterns(*left_out), dirs_exist_ok=True
        )
        for path in (*Path(copy).iterdir(), Path(copy)):
            path.chmod(0o555)
        if is_root := os.getuid() == 0:  # Root may write anywhere.
            os.setresuid(NOBODY, NOBODY, 0)
        try:
            yield Settings(data_dir=Path(copy))
        finally:
            if is_root:
                os.setresuid(0, 0, 0)


@pytest.mark.parametrize("stopped", [True, False], ids=["stopped", "killed"])
async def test_a_read_only_copy_can_be_read_and_says_why_it_cannot_be_changed(tmp_path, stopped):
    store = await open_store(Settings(data_dir=tmp_path), ClockAndRandom().now)
    await store.rooms.commit(game("ROOM", 3))
    if stopped:
        await store.close()
    with read_only_copy(tmp_path) as settings:
        admin = await open_admin_store(settings, ClockAndRandom().now, "read")
        assert len(await admin.upkeep.log_page("ROOM", 0, 9)) == 3
        await admin.close()
        with pytest.raises(StoreUnusable, match=r"read-only|readonly"):
            await open_store(settings, ClockAndRandom().now)
    await store.close()


async def test_a_copy_is_never_read_without_the_moves_in_its_write_ahead_log(tmp_path):
    store = await open_store(Settings(data_dir=tmp_path), ClockAndRandom().now)
    await store.rooms.commit(game("ROOM", 3))
    with (
        read_only_copy(tmp_path, "*-shm") as settings,
        pytest.raises(StoreUnusable, match="Its folder is read-only"),
    ):
        await open_admin_store(settings, ClockAndRandom().now, "read")
    await store.close()
