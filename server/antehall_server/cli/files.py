"""The files that commands read and write. The name `-` stands for standard input or output."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from antehall_server.cli.errors import fail

STANDARD_STREAM = Path("-")


@contextmanager
def reading(path: Path) -> Iterator[IO[bytes]]:
    try:
        file = sys.stdin.buffer if path == STANDARD_STREAM else path.open("rb")
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.")
    try:
        with file:
            yield file
    except MemoryError:
        # A size limit cannot rule this out: it does not know how much memory there is.
        fail(f"Reading {path} takes more memory than this process may use.")


@contextmanager
def saving_privately(path: Path) -> Iterator[IO[str]]:
    """A file that only its owner can read, and that replaces an older one only when complete."""
    if path == STANDARD_STREAM:
        yield sys.stdout
        return
    try:
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            with path.open("w", encoding="ascii") as stream:
                yield stream
            return
        descriptor, draft = mkstemp(dir=path.resolve().parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "w", encoding="ascii") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path.resolve())
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")
