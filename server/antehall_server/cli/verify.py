"""`antehall verify`."""

import json
from pathlib import Path
from typing import IO, Annotated

import msgspec
import typer

from antehall_engine.game.replay import Replay, Unverifiable, decode_replay, first_difference
from antehall_engine.rejection import quote
from antehall_server.cli.errors import CHECK_FAILED, fail
from antehall_server.cli.files import reading
from antehall_server.operations.lines import MIB

# Above a room whose log is filled as far as the default settings allow: 480,000 entries of up to
# 500 bytes. The moves of even a very long game add only a few MiB.
MAX_REPLAY_MIB = 256


def verify(
    file: Annotated[
        Path, typer.Argument(help="From /api/rooms/CODE/replay; - for standard input.")
    ],
    max_mib: Annotated[int, typer.Option(min=1, help="The largest file, in MiB.")] = MAX_REPLAY_MIB,
) -> None:
    """Check a replay: the seed against its hash, and every deal and score by playing it again."""
    try:
        with reading(file) as source:
            replay = _read(source, file, max_mib)
            difference = first_difference(replay)
    except Unverifiable as error:
        fail(
            f"This replay is unverifiable here. {error} "
            "Use the release that it was played on, with the same mods."
        )
    if difference:
        print(f"FAILED. {difference}")
        raise typer.Exit(CHECK_FAILED)
    print(f"Verified: room {quote(replay.room)}, {len(replay.commands)} commands.")
    print(f"Compare with the seedHash that you saw before the start: {replay.seed_hash}")


def _read(file: IO[bytes], name: Path, max_mib: int) -> Replay:
    data = bytearray()
    try:
        while chunk := file.read(MIB):
            data += chunk
            if len(data) > max_mib * MIB:
                fail(f"{name} is larger than {max_mib:,} MiB. If it is a replay, raise --max-mib.")
        return decode_replay(data.decode(json.detect_encoding(data)))
    except OSError as error:
        fail(f"Cannot read {name}: {error.strerror}.")
    except (UnicodeError, RecursionError, msgspec.DecodeError) as error:
        fail(f"{name} is not a replay: {error}. Save one from /api/rooms/CODE/replay.")
