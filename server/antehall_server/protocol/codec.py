"""Reads and writes frames. Whatever bytes arrive, `decode` returns a command or a refusal."""

import json
from collections.abc import Callable
from difflib import get_close_matches
from math import isfinite
from typing import Any, NoReturn, get_args

import msgpack
import msgspec
from msgspec import Struct

from antehall_engine.rejection import Message, Rejected, did_you_mean, quote, sentences
from antehall_engine.validation import explain
from antehall_server.protocol.commands import AnyCommand, Header
from antehall_server.protocol.errors import Code

COMMAND_TYPES: dict[str, type[AnyCommand]] = {
    kind.__struct_config__.tag: kind for kind in get_args(AnyCommand)
}

# MessagePack declares a list's length before its items, and the reader allocates on trust.
_MAX_ITEMS = 1024
_PING = '{"type": "ping"}'


class Encoding(Struct, frozen=True, eq=False):
    binary: bool
    encode: Callable[[Any], bytes]


JSON = Encoding(False, msgspec.json.Encoder().encode)
MESSAGEPACK = Encoding(True, msgspec.msgpack.Encoder().encode)


class Call(Struct, frozen=True):
    """One frame from a client."""

    header: Header
    command: AnyCommand | Rejected


def decode(data: bytes, encoding: Encoding, max_depth: int) -> Call:
    try:
        fields = _read_messagepack(data) if encoding.binary else msgspec.json.decode(data)
    except (RecursionError, msgpack.StackError):
        return _bad(None, _too_deep(max_depth))
    except (ValueError, msgspec.DecodeError) as error:
        if encoding.binary:
            return _bad(
                None,
                Message(
                    "This binary frame is not valid MessagePack ({cause}).", cause=_cause(error)
                ),
            )
        fields = _read_leniently(data)
        fault = _find_fault(fields, max_depth, max_depth) or _find_surrogate(fields)
        return _bad(
            fields,
            fault or Message("This text frame is not valid JSON ({cause}).", cause=_cause(error)),
        )
    if not isinstance(fields, dict):
        return _bad(None, Message("A frame must hold one object, as in {example}.", example=_PING))
    # Parsed JSON holds only plain values, and cannot be deeper than it has brackets.
    unchecked = encoding.binary or data.count(b"[") + data.count(b"{") > max_depth
    if unchecked and (fault := _find_fault(fields, max_depth, max_depth)):
        return _bad(fields, fault)
    name = fields.get("type")
    if not isinstance(name, str):
        return _bad(
            fields, Message('A frame needs a "type" that is text, as in {example}.', example=_PING)
        )
    if name not in COMMAND_TYPES:
        return Call(_salvage_id(fields), _unknown_command(name))
    header = None
    try:
        header = msgspec.convert(fields, Header)
        return Call(header, msgspec.convert(fields, COMMAND_TYPES[name]))
    except msgspec.ValidationError as error:
        cause = explain(error, Header if header is None else COMMAND_TYPES[name], fields)
        return _bad(fields, Message("Bad {name} command: {cause}", name=name, cause=cause))


def _read_messagepack(data: bytes) -> Any:
    return msgpack.unpackb(
        data,
        max_array_len=_MAX_ITEMS,
        max_map_len=_MAX_ITEMS,
        max_ext_len=0,
        ext_hook=_refuse_extension,
    )


def _refuse_extension(code: int, data: bytes) -> NoReturn:
    raise ValueError("extension types are not allowed")


def _read_leniently(data: bytes) -> object:
    """Reads past NaN and lone surrogates, so that the refusal can name them and carry the id."""
    try:
        return json.loads(data.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None


def _find_fault(value: object, levels_left: int, max_depth: int) -> Message | None:
    if isinstance(value, dict | list):
        if not levels_left:
            return _too_deep(max_depth)
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            if type(item) is not str and (fault := _find_fault(item, levels_left - 1, max_depth)):
                return fault
    elif isinstance(value, bytes):
        return Message("This frame holds raw bytes. Send text as strings.")
    elif isinstance(value, float) and not isfinite(value):
        return Message("This frame holds NaN or infinity. Numbers must be finite.")
    return None


def _find_surrogate(fields: object) -> Message | None:
    try:
        json.dumps(fields, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        return Message(
            "This frame holds half a character (a lone surrogate). Cut text between characters."
        )
    return None


def _too_deep(max_depth: int) -> Message:
    return Message("This frame is nested more than {max_depth} levels deep.", max_depth=max_depth)


def _cause(error: Exception) -> str:
    return str(error)[:120] or "malformed data"


def _bad(fields: object, message: Message) -> Call:
    return Call(_salvage_id(fields), Rejected(Code.BAD_MESSAGE, message))


def _salvage_id(fields: object) -> Header:
    if isinstance(fields, dict):
        try:
            header = msgspec.convert({"id": fields.get("id")}, Header)
            JSON.encode(header)
        except (msgspec.ValidationError, UnicodeError):
            return Header()
        return header
    return Header()


def _unknown_command(name: str) -> Rejected:
    nearest = get_close_matches(name[:40], COMMAND_TYPES, n=1)
    hint = did_you_mean(nearest[0]) if nearest else Message("/api/schema lists them.")
    unknown = Message("There is no command {name}.", name=quote(name))
    return Rejected(Code.UNKNOWN_COMMAND, sentences(unknown, hint))
