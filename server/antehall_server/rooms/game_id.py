"""The name under which a room's game is recorded. Whoever has it may read the game."""

import re
from base64 import b32encode
from hashlib import sha256

from antehall_server.rooms.state import Room

GAME_ID = re.compile("[a-z2-7]{24}")


def new_game_id(code: str, created_at: int, secret: str) -> str:
    digest = sha256(f"game/{code}/{created_at}/{secret}".encode()).digest()
    return b32encode(digest[:15]).decode().lower()


def game_id(room: Room) -> str:
    meta = room.meta
    # The first release stored none, and every node must arrive at the same one.
    return meta.game_id or new_game_id(room.code, meta.created_at, meta.seed)
