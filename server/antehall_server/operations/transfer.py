"""Moves rooms and tournaments between stores, with their players' profiles and the secret."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from tempfile import TemporaryFile, gettempdir
from typing import IO, TypeVar

import msgspec
from msgspec import Struct

from antehall_engine.rejection import quote
from antehall_server.operations import tournaments
from antehall_server.operations.actions import change_secrets, mark_as_orphans
from antehall_server.operations.errors import OperationError
from antehall_server.operations.export_file import (
    EXPORT_FORMAT,
    AccessLine,
    End,
    Entry,
    Header,
    PlayerLine,
    RoomLine,
    SecretLine,
    TournamentLine,
    read_export,
    write_line,
)
from antehall_server.operations.lines import MIB
from antehall_server.operations.overview import now
from antehall_server.operations.rooms import log_between, try_load_room
from antehall_server.players.access import ACCESS_PREFIX, decode_access, save_copy
from antehall_server.players.profiles import PLAYER_PREFIX, Profile
from antehall_server.players.tokens import SECRET_KEY, split_secrets
from antehall_server.protocol.text import parse_room_code
from antehall_server.rooms.deadlines import next_deadline
from antehall_server.rooms.state import PlayingRoom, Room, Status
from antehall_server.rooms.storage import UnreadableRoom, load_room
from antehall_server.settings import Settings
from antehall_server.store.admin import AdminStore, StoredValue, WholeRoom
from antehall_server.store.rooms import StoredRoom, owner_fields

T = TypeVar("T")

_AT_ONCE = 50
_LOG_ENTRIES_AT_ONCE = 5000
_LONGEST_TTL = Settings().playing_ttl  # For what had no expiry.


class Counts(Struct, omit_defaults=True):
    rooms: int
    players: int
    secret: bool
    skipped: list[str]  # Rooms that were there already.
    tournaments: int = 0


async def export(
    admin: AdminStore, codes: Sequence[str] | None, file: IO[str], *, with_secret: bool
) -> Counts:
    """Without `codes`, every room, player and tournament."""
    counts, seated = Counts(0, 0, False, []), set[str]()
    # Read first and written last: a tournament can catch up with its rooms, but a node annuls a
    # table whose room is missing.
    tournament_lines = [] if codes else [line async for line in tournaments.lines_of(admin)]
    access_lines = _access_lines(admin)
    first_access = await anext(access_lines, None) if with_secret and not codes else None
    # The lowest format that will do, so that an earlier release can read it if possible.
    format = EXPORT_FORMAT if tournament_lines or first_access else 1
    write_line(file, Header(format, version("antehall"), now()))
    if first_access:  # Ahead of the secret, which alone would revive the tokens that have ended.
        write_line(file, first_access)
        async for access_line in access_lines:
            write_line(file, access_line)
    if with_secret and (secret := await admin.values.get(SECRET_KEY)):
        write_line(file, SecretLine(secret.decode()))
        counts.secret = True
    wanted = codes or [room.code async for page in admin.upkeep.scan([]) for room in page]
    for start in range(0, len(wanted), _AT_ONCE):
        page = list(filter(None, await admin.rooms.load(wanted[start : start + _AT_ONCE])))
        for batch in _batches(page, lambda stored: stored.version):
            for line in await asyncio.gather(*(_room_line(admin, stored) for stored in batch)):
                write_line(file, line)
        counts.rooms += len(page)
        for room in map(try_load_room, page if codes else ()):
            seated.update(s.player_id for s in (room.seats if isinstance(room, Room) else ()))
    if codes:
        profiles = await admin.read_values([PLAYER_PREFIX + player for player in sorted(seated)])
        counts.players = _write_players(file, profiles)
    else:
        async for profiles in admin.scan_values(PLAYER_PREFIX):
            counts.players += _write_players(file, profiles)
    for held in tournament_lines:
        write_line(file, held)
    counts.tournaments = len(tournament_lines)
    write_line(file, End())
    return counts


async def _access_lines(admin: AdminStore) -> AsyncIterator[AccessLine]:
    async for page in admin.scan_values(ACCESS_PREFIX):
        for stored in page:
            yield AccessLine(stored.name.removeprefix(ACCESS_PREFIX), decode_access(stored.value))


def _batches(items: Iterable[T], log_length: Callable[[T], int]) -> Iterator[list[T]]:
    """Many small rooms share a round trip, and few large ones share the memory."""
    batch, entries = list[T](), 0
    for item in items:
        batch.append(item)
        entries += log_length(item)
        if len(batch) == _AT_ONCE or entries >= _LOG_ENTRIES_AT_ONCE:
            yield batch
            batch, entries = [], 0
    if batch:
        yield batch


async def _room_line(admin: AdminStore, stored: StoredRoom) -> RoomLine:
    # The log only grows, so up to the version that was read it matches the fields.
    log = await log_between(admin, stored.code, 0, stored.version)
    fields = {**stored.fields, **owner_fields("")}
    return RoomLine(
        stored.code,
        stored.version,
        await admin.room_ttl(stored.code) or _LONGEST_TTL,
        {name: value.decode(errors="replace") for name, value in fields.items()},
        [entry.decode(errors="replace") for _, entry in log],
    )


def _write_players(file: IO[str], profiles: Sequence[StoredValue]) -> int:
    for entry in profiles:
        player, profile = entry.name.removeprefix(PLAYER_PREFIX), entry.value
        ttl = entry.ttl or _LONGEST_TTL
        write_line(file, PlayerLine(player, ttl, profile.decode(errors="replace")))
    return len(profiles)


@contextmanager
def checked_copy(file: IO[bytes], max_line_mib: int) -> Iterator[Iterator[Entry]]:
    """Reads the whole export first, so that a bad one is refused before anything is imported.

    Its entries wait in a temporary file, since a pipe cannot be read twice.
    """
    with ExitStack() as cleanup:
        try:
            copy = cleanup.enter_context(TemporaryFile(buffering=MIB))
            for entry in read_export(file, max_line_mib):
                if isinstance(entry, RoomLine):
                    _readable(_room_of(entry).stored)
                elif isinstance(entry, PlayerLine):
                    _profile(entry)
                elif isinstance(entry, TournamentLine):
                    tournaments.readable(entry)
                copy.writelines((msgspec.json.encode(entry), b"\n"))
            copy.seek(0)
        except OSError as error:
            with suppress(OSError):  # Closing tries the failed write again.
                cleanup.close()
            raise OperationError(
                f"Cannot copy the export to {gettempdir()}: {error.strerror}."
            ) from None
        yield map(msgspec.json.Decoder(Entry).decode, copy)


async def import_checked(admin: AdminStore, entries: Iterable[Entry], *, replace: bool) -> Counts:
    counts = Counts(0, 0, False, [])
    # A fresh epoch fences out whichever node has a room of the same code.
    epoch = f"0-{secrets.token_hex(6)}"
    for lines in _batches(entries, lambda line: len(line.log) if isinstance(line, RoomLine) else 0):
        access = [line for line in lines if isinstance(line, AccessLine)]
        await asyncio.gather(*(save_copy(admin.values, it.player_id, it.access) for it in access))
        for line in lines:
            if isinstance(line, SecretLine):
                await _accept_secrets(admin, split_secrets(line.secret.encode()))
                counts.secret = True
        players = [line for line in lines if isinstance(line, PlayerLine)]
        await asyncio.gather(*(_merge_player(admin, player) for player in players))
        counts.players += len(players)
        rooms = [_room_of(line) for line in lines if isinstance(line, RoomLine)]
        restored = await admin.restore(rooms, epoch, replace=replace)
        outcomes = list(zip(rooms, restored, strict=True))
        await _index(admin, (_readable(room.stored) for room, done in outcomes if done))
        counts.rooms += sum(restored)
        counts.skipped += [room.stored.code for room, done in outcomes if not done]
        for line in lines:
            if isinstance(line, TournamentLine):
                await tournaments.restore(admin, line)
                counts.tournaments += 1
    return counts


def _room_of(line: RoomLine) -> WholeRoom:
    if parse_room_code(line.room) != line.room or len(line.log) > line.version:
        raise OperationError(f"Room {quote(line.room)} of the export has a bad code or version.")
    fields = {name: value.encode(errors="replace") for name, value in line.fields.items()}
    stored = StoredRoom(line.room, line.version, fields | owner_fields(""))
    return WholeRoom(stored, [entry.encode(errors="replace") for entry in line.log], line.ttl)


def _readable(stored: StoredRoom) -> Room:
    try:
        return load_room(stored)
    except UnreadableRoom as error:
        raise OperationError(f"{error} To import the rest, delete its line.") from None


def _profile(line: PlayerLine) -> Profile:
    try:
        return msgspec.json.decode(line.profile, type=Profile)
    except ValueError:
        player = quote(line.player_id)
        raise OperationError(
            f"Player {player} is damaged. Delete its line to import the rest."
        ) from None


async def _accept_secrets(admin: AdminStore, imported: list[bytes]) -> None:
    # The store's own secret goes on signing, and its players keep their tokens too.
    await change_secrets(admin, lambda held: held + imported)


async def _merge_player(admin: AdminStore, line: PlayerLine) -> None:
    name, imported = PLAYER_PREFIX + line.player_id, _profile(line)
    held = await admin.values.put_first(name, msgspec.json.encode(imported), line.ttl)
    merged = profile = msgspec.json.decode(held, type=Profile)
    for code in reversed(imported.rooms):
        if code not in profile.rooms:
            merged = merged.with_latest(code)
    if merged != profile:
        await admin.values.swap(
            name, held, msgspec.json.encode(merged), max(line.ttl, _LONGEST_TTL)
        )


async def _index(admin: AdminStore, rooms: Iterable[Room]) -> None:
    need_an_owner = []
    for room in rooms:
        if room.status is Status.FINISHED:
            continue
        if room.meta.options.public:
            await admin.public_rooms.add(room.code, room.meta.created_at)
        is_running = isinstance(room, PlayingRoom) and not room.paused_at
        if is_running or next_deadline(room) or any(seat.connected for seat in room.seats):
            need_an_owner.append(room.code)
    # A node has to notice that these players are away, and to run the clocks and bots.
    await mark_as_orphans(admin, need_an_owner)
