"""The types of the frames that the server sends. `frames` builds them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from antehall_engine.views import HandPreview, ItemObstacles, doc
from antehall_server.protocol.commands import CommandId

# These may come from a node of another release, so only the schema says what they hold.
_AnyView = Annotated[Mapping[str, Any], Meta(extra_json_schema={"$ref": "#/$defs/View"})]
_AnyEvent = Annotated[Mapping[str, Any], Meta(extra_json_schema={"$ref": "#/$defs/Event"})]


class Reply(TypedDict, total=False):
    """What the session adds to any frame that replies to a command."""

    id: Annotated[CommandId, doc("The `id` of the command that this frame replies to.")]


class Welcome(TypedDict):
    """The reply to `hello`."""

    type: Literal["welcome"]
    protocol: Annotated[int, doc("The version of the protocol that the server speaks.")]
    playerId: Annotated[str, doc("Your public id.")]
    name: Annotated[str, doc("Your name, as others see it.")]
    username: NotRequired[Annotated[str, doc("Only an account has one, and it is its `name`.")]]
    token: Annotated[str, doc("Your only secret. Keep it: it may be your old one, signed anew.")]
    room: NotRequired[Annotated[str, doc("The last room that you sat in and have not left.")]]


class ChatLine(TypedDict):
    """Something that was said in a room."""

    playerId: Annotated[str, doc("Who said it. They may have left since.")]
    name: Annotated[str, doc("Their name at the time.")]
    text: Annotated[str, doc("Exactly what they sent. Show it as text.")]


class Snapshot(TypedDict):
    """Your whole view. It may come unasked, and always replaces the one that you hold."""

    type: Literal["snapshot"]
    room: Annotated[str, doc("The room's code.")]
    version: Annotated[int, doc("How many changes the room has had.")]
    state: Annotated[_AnyView, doc("The view at that version.")]
    chat: NotRequired[
        Annotated[
            Sequence[ChatLine], doc("Up to 30 recent lines, oldest first, but no muted ones.")
        ]
    ]


class Update(TypedDict):
    """One stored change of the room. The sender's copy is the reply to their command."""

    type: Literal["update"]
    version: Annotated[int, doc("One above the last version on this socket.")]
    patch: Annotated[Mapping[str, Any], doc("A JSON Merge Patch (RFC 7386) of your view.")]
    events: Annotated[Sequence[_AnyEvent], doc("What happened, in order.")]


class OkFields(HandPreview, total=False):
    duplicate: Annotated[bool, doc("The command's `seq` had been used, and nothing changed.")]
    time: Annotated[int, doc("For `ping`: the server's time.")]
    obstacles: Annotated[
        Mapping[str, ItemObstacles], doc("For `previewItems`: what would be refused, by item id.")
    ]


class Ok(OkFields):
    """The reply to a command that changes no view of yours."""

    type: Literal["ok"]


class Error(TypedDict):
    """The command was refused. Unless the code is `UNAVAILABLE`, nothing changed."""

    type: Literal["error"]
    code: Annotated[str, doc("What a program should branch on.")]
    message: Annotated[str, doc("The cause, in words for people. It may be reworded.")]


class Announcement(TypedDict):
    """An operator's message to everyone, such as a warning of a restart. It comes unasked."""

    type: Literal["announcement"]
    text: Annotated[str, doc("Show it as text.")]


ServerFrame = Welcome | Snapshot | Update | Ok | Error | Announcement
