"""The export file: JSON Lines, so that it is written and read a room at a time.

Values are the stored text, so that even what cannot be read can be saved.
"""

import json
from collections.abc import Iterator
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Struct

from antehall_server.operations.errors import OperationError
from antehall_server.operations.lines import MIB, as_text, read_lines
from antehall_server.players.access import Access

# The highest format that this release reads. Format 2 is format 1 with tournaments or access.
EXPORT_FORMAT = 2

_Seconds = Annotated[int, Meta(ge=1, le=10**9)]


class _Line(Struct, frozen=True, tag_field="kind", rename="camel"):
    pass


class Header(_Line, frozen=True, tag="antehall-export"):
    format: int
    release: str = ""
    exported_at: int = 0


class SecretLine(_Line, frozen=True, tag="secret"):
    secret: Annotated[str, Meta(pattern=r"[^,\s]")]


class PlayerLine(_Line, frozen=True, tag="player"):
    player_id: str
    ttl: _Seconds
    profile: str


class AccessLine(_Line, frozen=True, tag="access"):
    player_id: str
    access: Access


class RoomLine(_Line, frozen=True, tag="room"):
    room: str
    version: Annotated[int, Meta(ge=1, le=10**9)]
    ttl: _Seconds
    fields: Annotated[dict[str, str], Meta(max_length=2000)]
    log: list[str]


class TournamentLine(_Line, frozen=True, tag="tournament"):
    ttl: _Seconds
    tournament: str


class End(_Line, frozen=True, tag="end"):
    """Shows that the file was not cut short."""


Entry = SecretLine | PlayerLine | AccessLine | RoomLine | TournamentLine

_decoder: msgspec.json.Decoder[Entry | End] = msgspec.json.Decoder(Entry | End)


def write_line(file: IO[str], line: Header | Entry | End) -> None:
    file.write(json.dumps(msgspec.to_builtins(line), separators=(",", ":")) + "\n")


def read_export(file: IO[bytes], max_line_mib: int) -> Iterator[Entry]:
    """Raises `OperationError` at the first thing wrong with it."""
    text = as_text(file)
    try:
        # The header is short, so another kind of file is refused after little reading.
        first, header = next(read_lines(text, MIB), (0, None))
        _check_header(header or "")
        lines = ((first + n, line) for n, line in read_lines(text, max_line_mib * MIB))
        for number, line in lines:
            if line is None:
                raise OperationError(
                    f"Line {number} of the export is longer than {max_line_mib:,} MiB. If a room "
                    "really is that large, raise --max-line-mib."
                )
            if isinstance(entry := _decode(line, number), End):
                if next(lines, None):
                    raise OperationError(
                        f"The export goes on after its end, at line {number}. Split it."
                    )
                return
            yield entry
    except UnicodeError:
        raise OperationError(
            "That is not an Antehall export: it is not text. Is it compressed?"
        ) from None
    raise OperationError(
        "The export is cut short: its last line is missing. Copy or export it again."
    )


def _check_header(line: str) -> None:
    try:
        header = msgspec.json.decode(line, type=Header | End)
    except (msgspec.DecodeError, RecursionError):
        header = None
    if not isinstance(header, Header):
        raise OperationError("That is not an Antehall export. Make one with antehall export.")
    if header.format > EXPORT_FORMAT:
        raise OperationError(
            f"The export has format {header.format}, and this version of Antehall reads up to "
            f"format {EXPORT_FORMAT}. Upgrade Antehall."
        )


def _decode(line: str, number: int) -> Entry | End:
    # Straight to the types, so that JSON of another shape is refused before it fills the memory.
    try:
        return _decoder.decode(line)
    except msgspec.ValidationError as error:
        raise OperationError(f"Line {number} of the export is damaged: {error}.") from None
    except (msgspec.DecodeError, RecursionError):
        raise OperationError(f"Line {number} of the export is cut short or is not JSON.") from None
