"""Says why msgspec refused some input, in words that a player can read and that can be translated.

Only the place of the mistake comes from msgspec's error. What belongs there is read off the type.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import inspect

from antehall_engine.rejection import BadInput, Message, either, quote

_PATH = re.compile(r" - at `\$((?:\.\w+|\[\d+\]|\[\.\.\.\])*)`$")
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]|\[\.\.\.\]")
_UNKNOWN = object()  # msgspec does not say which value of a mapping it refused.
_Sequence = inspect.CollectionType
_type_info = lru_cache(maxsize=256)(inspect.type_info)


def explain(error: msgspec.ValidationError, shape: Any, given: object, root: str = "") -> Message:
    """`error` came from converting `given` to `shape`. `root` is the name of all of `given`."""
    path = found[1] if (found := _PATH.search(str(error))) else ""
    try:
        kinds, value = _follow(path, _type_info(shape), given)
    except (LookupError, TypeError):  # It was no path, but the name of an unknown field.
        path, (kinds, value) = "", _follow("", _type_info(shape), given)
    place = (root + path).removeprefix(".")
    if isinstance(cause := error.__cause__, ValueError):  # From a `__post_init__`.
        said = cause.message if isinstance(cause, BadInput) else Message(str(cause))
        return at(place, said) if place else said
    for kind in kinds:
        if isinstance(value, Mapping) and (fault := _wrong_field(kind, value)):
            return at(place, fault) if place else fault
    expected = either(list(dict.fromkeys(map(_describe, kinds))) or [Message("something else")])
    name = place or Message("It")
    if value is _UNKNOWN:
        return Message("{place} must be {expected}.", place=name, expected=expected)
    return Message(
        "{place} must be {expected}, not {given}.",
        place=name,
        expected=expected,
        given=_show(value),
    )


def at(place: str, cause: Message) -> Message:
    return Message("{place}: {cause}", place=place, cause=cause)


def _follow(path: str, kind: inspect.Type, value: Any) -> tuple[list[inspect.Type], object]:
    """The types that are allowed at the end of the path, and the value that is there."""
    kinds = list(_choices(kind))
    for name, index in _STEP.findall(path):
        kinds = [c for outer in kinds for inner in _parts(outer, name) for c in _choices(inner)]
        if value is not _UNKNOWN:
            value = value[name or int(index)] if name or index else _UNKNOWN
    return kinds, value


def _choices(kind: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(kind, inspect.UnionType):
        for each in kind.types:
            yield from _choices(each)
    elif isinstance(kind, inspect.Metadata):
        yield from _choices(kind.type)
    elif not isinstance(kind, inspect.NoneType):
        yield kind


def _parts(kind: inspect.Type, name: str) -> list[inspect.Type]:
    if name:
        return [field.type for field in getattr(kind, "fields", ()) if field.encode_name == name]
    if isinstance(kind, inspect.DictType):
        return [kind.value_type]
    return [kind.item_type] if isinstance(kind, _Sequence) else []


def _wrong_field(kind: inspect.Type, given: Mapping[str, object]) -> Message | None:
    fields = getattr(kind, "fields", ())
    if getattr(kind, "forbid_unknown_fields", False):
        known = [field.encode_name for field in fields]
        for name in given:
            if name not in known:
                return Message(
                    "There is no field {name}. Use any of: {known}.",
                    name=quote(name),
                    known=", ".join(known),
                )
    for field in fields:
        if field.required and field.encode_name not in given:
            return Message("The field {name} is missing.", name=field.encode_name)
    return None


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType():
            return _within(Message("a whole number"), kind)
        case inspect.FloatType():
            return _within(Message("a number"), kind)
        case inspect.BoolType():
            return either(["true", "false"])
        case inspect.LiteralType():
            return either(map(quote, kind.values))
        case inspect.EnumType():
            return either(quote(member.value) for member in kind.cls)
        case inspect.StrType(pattern=str(pattern)):
            return Message("text that matches {pattern}", pattern=pattern)
        case inspect.StrType():
            return _of_length(Message("text"), kind)
        case _Sequence():
            return _of_length(Message("a list"), kind)
        case inspect.DictType() | inspect.StructType() | inspect.TypedDictType():
            return _of_length(Message("an object"), kind)
    return Message("something else")


def _within(what: Message, kind: inspect.IntType | inspect.FloatType) -> Message:
    if kind.gt is not None:
        what = Message("{what} above {least}", what=what, least=kind.gt)
    if kind.lt is not None:
        what = Message("{what} below {most}", what=what, most=kind.lt)
    if kind.ge is not None and kind.le is not None:
        return Message("{what} from {least} to {most}", what=what, least=kind.ge, most=kind.le)
    if kind.ge is not None:
        return Message("{what} of at least {least}", what=what, least=kind.ge)
    if kind.le is not None:
        return Message("{what} of at most {most}", what=what, most=kind.le)
    return what


def _of_length(what: Message, kind: inspect.Type) -> Message:
    least, most = getattr(kind, "min_length", None), getattr(kind, "max_length", None)
    if most is not None:
        return Message("{what} of length {least} to {most}", what=what, least=least or 0, most=most)
    return Message("{what} of length {least} or more", what=what, least=least) if least else what


def _show(value: object) -> str:
    if isinstance(value, list | tuple):
        return Message("a list of length {length}", length=len(value))
    if isinstance(value, Mapping):
        return Message("an object of length {length}", length=len(value))
    if value is None or isinstance(value, bool):
        return msgspec.json.encode(value).decode()
    return quote(value)
