"""Reads a JSON Lines file in bounded memory, however it was saved."""

import io
import json
from collections.abc import Iterator
from typing import IO, Any

MIB = 2**20


def as_text(file: IO[bytes], errors: str = "strict") -> IO[str]:
    buffered: Any = file if hasattr(file, "peek") else io.BufferedReader(file)
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors)


def read_lines(text: IO[str], limit: int) -> Iterator[tuple[int, str | None]]:
    """The lines that are not blank, with their numbers. One of over `limit` characters is None.

    Each comes as soon as it is complete, so that a program can ask and wait for the answer.
    """
    number = 0
    while line := text.readline(limit + 1):
        number += 1
        if len(line) > limit and not line.endswith("\n"):
            yield number, None
            while line and not line.endswith("\n"):
                line = text.readline(MIB)
        # Files that were joined have a byte-order mark wherever one of them began.
        elif (line := line.removeprefix("\ufeff")) and not line.isspace():
            yield number, line
