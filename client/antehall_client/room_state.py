"""The client's copy of its room, kept from snapshots and patches."""

from collections import deque
from typing import Any, cast

from antehall_client.connection import Frame
from antehall_client.views import ChatLine, Event, View, You

KEPT_EVENTS = 1000
KEPT_CHAT = 100
_REMEMBERED_ROOMS = 32


def merge_patch(target: Any, patch: dict[str, Any]) -> dict[str, Any]:
    """RFC 7386. It copies what it changes, so a view that someone holds stays as it was."""
    merged = target.copy() if type(target) is dict else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        elif type(value) is dict:
            merged[key] = merge_patch(merged.get(key), value)
        else:
            merged[key] = value
    return merged


class RoomState:
    def __init__(self) -> None:
        self.view: View | None = None
        self.version = 0
        self.events: deque[Event] = deque(maxlen=KEPT_EVENTS)
        self.chat: deque[ChatLine] = deque(maxlen=KEPT_CHAT)
        self.known_rooms: deque[str] = deque(maxlen=_REMEMBERED_ROOMS)

    @property
    def room(self) -> str | None:
        return self.view["room"] if self.view else None

    @property
    def you(self) -> You | None:
        return self.view.get("you") if self.view else None

    @property
    def lacks_entropy(self) -> bool:
        you = self.you
        return you is not None and "addEntropy" in you["legal"] and "entropy" not in you

    def is_ahead_of(self, snapshot: Frame) -> bool:
        """True only if the server's store has lost data."""
        if snapshot["room"] != self.room:
            return False
        held, sent = self.you, snapshot["state"].get("you")
        return snapshot["version"] < self.version or bool(
            held and sent and sent["seq"] < held["seq"]
        )

    def replace(self, snapshot: Frame) -> None:
        self.view, self.version = snapshot["state"], snapshot["version"]
        self.chat = deque(snapshot.get("chat", ()), maxlen=KEPT_CHAT)
        self.remember(snapshot["room"])

    def advance(self, update: Frame) -> None:
        self.view = cast(View, merge_patch(self.view, update["patch"]))
        self.version = update["version"]
        self.events.extend(update["events"])
        for event in update["events"]:
            if event["type"] == "chat":
                name = self.view["players"][event["playerId"]]["name"]
                self.chat.append(
                    {"playerId": event["playerId"], "name": name, "text": event["text"]}
                )

    def clear(self) -> None:
        self.view, self.version = None, 0
        self.chat.clear()

    def remember(self, room: str) -> None:
        if room not in self.known_rooms:
            self.known_rooms.append(room)
