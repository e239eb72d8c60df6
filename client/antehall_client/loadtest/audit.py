"""A player's own count of their moves, compared with what the server shows."""

import time
from contextlib import suppress
from math import inf
from typing import Any

from antehall_client.client import Client
from antehall_client.connection import Frame
from antehall_client.errors import Refused, RolledBack


class MoveAuditor:
    """Make a player's moves through `move`, and call `audit` before they leave a room.

    A move is `lost` if it was acknowledged and the server no longer shows it, and `doubled` if
    the server shows one more than was sent. The count is compared with `you.seq` and, in
    `classic`, with the plays and discards spent, which do not rest on the server's numbering.
    """

    def __init__(self, client: Client) -> None:
        self.acknowledged = self.lost = self.doubled = 0
        self._client = client
        self._room: str | None = None
        self._in_this_room = 0
        self._numbered = self._spent = 0  # What `you.seq` and the spent plays should be.
        self._in_doubt = 0
        self._deadline = inf

    async def move(self, type: str, /, **fields: Any) -> Frame:
        self._compare()
        self._in_doubt += 1
        try:
            reply = await self._client.command(type, **fields)
        except Refused:
            self._in_doubt -= 1
            raise
        self._in_doubt -= 1
        self.acknowledged += 1
        self._in_this_room += 1
        self._numbered += 1
        self._spent += type == "selectCards"
        self._compare()
        self._in_doubt = 0
        return reply

    async def audit(self) -> None:
        """Checks the counts against a fresh snapshot."""
        try:
            with suppress(RolledBack):  # That too comes with a fresh snapshot.
                await self._client.sync()
        except Refused as refusal:
            if refusal.code not in ("NOT_IN_ROOM", "ROOM_NOT_FOUND"):
                raise
            self.lost += self._in_this_room
            self._room, self._in_this_room = None, 0
        else:
            self._compare()
        self._in_doubt = 0

    def _compare(self) -> None:
        client = self._client
        if client.room is None or "you" not in client.view:
            return
        view, you, me = client.view, client.you, client.me
        # The client sends entropy by itself, uncounted.
        numbered, spent = you["seq"] - ("entropy" in you), self._spent
        if view["mode"] == "classic":
            options = view["options"]
            spent = options["plays"] - me["playsLeft"] + options["discards"] - me["discardsLeft"]
        if client.room != self._room:
            self._room, self._in_this_room, self._in_doubt = client.room, 0, 0
        elif (numbered, spent) != (self._numbered, self._spent):
            self._count_differences(numbered - self._numbered, spent - self._spent)
        self._numbered, self._spent = numbered, spent
        self._deadline = me.get("deadline", inf)

    def _count_differences(self, *surpluses: int) -> None:
        missing, extra = max(0, -min(surpluses)), max(0, *surpluses)
        explained = min(extra, self._in_doubt)
        self._in_doubt -= explained
        self._in_this_room = max(0, self._in_this_room - missing)
        self.lost += missing
        # Once the player's clock has run out, the server moves for them.
        if time.time() * 1000 < self._deadline:
            self.doubled += extra - explained
