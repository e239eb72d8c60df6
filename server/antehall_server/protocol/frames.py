"""Builds the frames that the server sends. The one that replies to a command later gets an `id`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from antehall_engine.rejection import Message, Rejected
from antehall_server.protocol.commands import PROTOCOL
from antehall_server.protocol.replies import (
    Announcement,
    ChatLine,
    Ok,
    OkFields,
    Snapshot,
    Update,
    Welcome,
)

# Views, events and frames have types where they are built. On their way to a socket they may have
# come from a node of another release, with fields that this one must pass on unread.
JsonObject = Mapping[str, Any]
Frame = JsonObject

# With a refusal's English goes what it was made from. The room's node does not know the player's
# language, so the node that has the socket translates it, and takes this field out.
SOURCE = "source"


def welcome(
    player_id: str, name: str, token: str, room: str | None, username: str | None
) -> Welcome:
    frame: Welcome = {
        "type": "welcome",
        "protocol": PROTOCOL,
        "playerId": player_id,
        "name": name,
        "token": token,
    }
    if room:
        frame["room"] = room
    if username:
        frame["username"] = username
    return frame


def snapshot(room: str, version: int, state: JsonObject, chat: Sequence[ChatLine] = ()) -> Snapshot:
    frame: Snapshot = {"type": "snapshot", "room": room, "version": version, "state": state}
    if chat:
        frame["chat"] = chat
    return frame


def update(version: int, patch: JsonObject, events: Sequence[JsonObject]) -> Update:
    return {"type": "update", "version": version, "patch": patch, "events": events}


def ok(**fields: Unpack[OkFields]) -> Ok:
    return {"type": "ok", **fields}


def announcement(text: str) -> Announcement:
    return {"type": "announcement", "text": text}


def error(refusal: Rejected) -> Frame:
    return {"type": "error", **_with_source(refusal.code, refusal.message)}


def obstacles(found: Mapping[str, Mapping[str, Any]]) -> Frame:
    """The reply to `previewItems`."""
    items = {
        item: {command: _with_source(**obstacle) for command, obstacle in commands.items()}
        for item, commands in found.items()
    }
    return {"type": "ok", "obstacles": items}


def refusal_in(error: JsonObject) -> Rejected:
    """Reads an `error` frame or an obstacle."""
    source = error.get(SOURCE)
    return Rejected(error["code"], Message.unpack(source) if source else Message(error["message"]))


def _with_source(code: str, message: str) -> JsonObject:
    fields: dict[str, Any] = {"code": code, "message": str(message)}
    if isinstance(message, Message):
        fields[SOURCE] = message.packed()
    return fields
