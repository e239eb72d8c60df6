import sys
from typing import NoReturn

from antehall_server.cli.output import printable

CHECK_FAILED = 1
BAD_INPUT = 2


def fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    print(f"antehall: {printable(message)}", file=sys.stderr)
    raise SystemExit(status)


def warn(message: str) -> None:
    print(f"Warning: {printable(message)}", file=sys.stderr)
