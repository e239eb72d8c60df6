"""The JSON Schema of all frames, served at /api/schema."""

from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec

from antehall_engine.game.summary import GameSummary
from antehall_server.protocol.codec import COMMAND_TYPES
from antehall_server.protocol.commands import Header
from antehall_server.protocol.daily import DailyView
from antehall_server.protocol.events import Event
from antehall_server.protocol.replies import Reply, ServerFrame
from antehall_server.protocol.tournaments import TOURNAMENT_TYPES
from antehall_server.protocol.views import View

Schema = dict[str, Any]

# The bodies of HTTP requests and answers for which the clients get types.
HTTP_TYPES: tuple[type, ...] = (
    GameSummary,
    DailyView,
    *TOURNAMENT_TYPES,
)


@cache
def protocol_schema() -> Schema:
    """Every object allows fields that it does not declare, since later releases add some."""
    (header, *commands), command_definitions = msgspec.json.schema_components(
        [Header, *COMMAND_TYPES.values()]
    )
    frame_types, event_types = get_args(ServerFrame), get_args(Event)
    _, definitions = msgspec.json.schema_components(
        [Reply, View, *frame_types, *event_types, *HTTP_TYPES]
    )
    assert definitions.keys().isdisjoint(command_definitions)
    reply_fields, frames = definitions.pop("Reply")["properties"], []
    for kind in frame_types:
        frame = definitions.pop(kind.__name__)
        frames.append(
            frame | {"title": _tag(kind), "properties": frame["properties"] | reply_fields}
        )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Antehall frames",
        "anyOf": [_reference("command"), _reference("serverFrame")],
        "$defs": {
            "command": {"allOf": [header, {"anyOf": commands}]},
            "serverFrame": {"anyOf": frames},
            "Event": _event(event_types),
            **command_definitions,
            **definitions,
        },
    }


def _event(known: tuple[type, ...]) -> Schema:
    unknown = {
        "description": "An event of a later release. Ignore it.",
        "type": "object",
        "properties": {"type": {"type": "string", "not": {"enum": list(map(_tag, known))}}},
        "required": ["type"],
    }
    return {"anyOf": [*(_reference(kind.__name__) for kind in known), unknown]}


def _tag(kind: type) -> object:
    return get_args(get_type_hints(kind)["type"])[0]


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
