"""Printing what players, files and stores wrote, so that it cannot steer a terminal."""

import json

from antehall_server.protocol.text import CONTROL_CODE


def printable(text: object) -> str:
    """With its control codes spelled out."""
    return CONTROL_CODE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def print_json(value: object, *, one_line: bool = False) -> None:
    # It escapes all but printable ASCII.
    print(json.dumps(value, indent=None if one_line else 2), flush=True)
