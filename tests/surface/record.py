"""Lists everything that outside programs may rely on. `python -m tests.surface.record` saves it."""

import asyncio
import inspect
import re
import tempfile
from enum import Enum
from pathlib import Path

import msgspec
from typer.main import get_command

import antehall_client
import antehall_client.loadtest
import antehall_engine
from antehall_engine import modding, testing
from antehall_engine.catalog import catalog
from antehall_engine.rejection import Reason
from antehall_engine.rulesets import load_ruleset, ruleset_name
from antehall_server.cli.main import app
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.http.app import create_app
from antehall_server.http.pages import WEB
from antehall_server.node import Node
from antehall_server.protocol.codec import COMMAND_TYPES
from antehall_server.protocol.errors import Close, Code
from antehall_server.protocol.schema import protocol_schema
from antehall_server.rooms.options import RoomOptions
from antehall_server.settings import Settings
from antehall_server.store.sqlite.store import SqliteStore

RECORD = Path(__file__).parent / "surface.txt"


def protocol():
    for name, kind in COMMAND_TYPES.items():
        fields = msgspec.structs.fields(kind)
        yield f"command {name} needs ({', '.join(f.encode_name for f in fields if f.required)})"
        yield from (f"command {name} takes {field.encode_name}" for field in fields)
    yield from output()
    yield from (f"error {code}" for code in (*Code, *Reason))
    yield from (f"close {code.value}" for code in Close)
    for name, mode in load_ruleset(ruleset_name()).modes.items():
        for kind in (RoomOptions, mode.options_type):
            yield from (f"mode {name} option {option}" for option in kind.__struct_encode_fields__)
    for kind, entries in catalog(load_ruleset(ruleset_name())).items():
        yield from (f"catalog {kind} {entry['key']}" for entry in entries)


def output():
    """Fields go by their path from a frame, a view or an event: the types' names may change."""
    definitions = protocol_schema()["$defs"]

    def fields(path, schema):
        if "$ref" in schema and not schema["$ref"].endswith(("/View", "/Event")):
            yield from fields(path, definitions[schema["$ref"].rpartition("/")[2]])
        elif "type" in schema and "properties" not in schema:
            yield f"{path} is {schema['type']}"
        yield from (f"{path} has {name}" for name in schema.get("required", ()))
        yield from (f"{path} may be {value}" for value in schema.get("enum", ()))
        for name, field in schema.get("properties", {}).items():
            if name != "type":
                yield from fields(f"{path}.{name}", field)
        for alternative in schema.get("anyOf", ()):
            yield from fields(path, alternative)
        if members := schema.get("items") or schema.get("additionalProperties"):
            yield from fields(f"{path}[]", members)

    for frame in definitions["serverFrame"]["anyOf"]:
        yield from fields(f"frame {frame['title']}", frame)
    yield from fields("view state", definitions["View"])
    for event in definitions["Event"]["anyOf"][:-1]:
        known = definitions[event["$ref"].rpartition("/")[2]]
        yield from fields(f"event {known['properties']['type']['enum'][0]}", known)


def flags(command=None, name="antehall"):
    command = command or get_command(app)
    yield f"cli {name}"
    yield from (f"cli {name} {flag}" for parameter in command.params for flag in parameter.opts)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{name} {word}")


async def routes():
    def paths(routes, prefix=""):
        for route in routes:
            yield f"route {prefix}{route.path}"
            yield from paths(getattr(route, "routes", ()), prefix + route.path)

    with tempfile.TemporaryDirectory() as directory:
        store = await SqliteStore.open(Path(directory), ClockAndRandom().now)
        node = Node("surface", Settings(), ClockAndRandom(), store)
        found = list(paths(create_app(node.gateway).routes))
        await node.stop()
        await store.close()
    return found


def python_names(name, thing):
    yield f"python {name}"
    if inspect.ismodule(thing):
        members = {member: getattr(thing, member) for member in thing.__all__}
    elif inspect.isclass(thing):
        ours = [base for base in thing.__mro__ if base.__module__.startswith("antehall")]
        public = {m for base in ours for m in (*vars(base), *vars(base).get("__annotations__", ()))}
        members = {m: getattr(thing, m, None) for m in public if not m.startswith("_")}
    else:
        members = {}
    for member, value in members.items():
        yield from python_names(f"{name}.{member}", value)
    if isinstance(thing, Enum):
        yield f"python {name} = {thing.value}"
    if inspect.isfunction(thing) or (inspect.isclass(thing) and has_own_arguments(thing)):
        parameters = inspect.signature(thing).parameters.values()
        needed = [p.name for p in parameters if p.default is p.empty]
        yield f"python {name} needs ({', '.join(needed)})"
        for place, parameter in enumerate(parameters):
            at = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
            yield f"python {name} takes {parameter.name}{at}"


def modding_names():
    """Of a class that hooks are given, only the members that the manual names are promised."""
    docs = Path(__file__).parents[2] / "docs"
    manual = (docs / "mods.md").read_text() + (docs / "content.md").read_text()
    named = set(re.findall(r"[`.](\w+)(?=[`(])", manual))
    for name in modding.__all__:
        thing, path = getattr(modding, name), f"{modding.__name__}.{name}"
        yield f"python {path}"
        is_whole = not inspect.isclass(thing) or issubclass(thing, Enum) or thing is modding.Mod
        for line in python_names(path, thing):
            member = re.match(r"\.(\w+)", line.removeprefix(f"python {path}"))
            if is_whole or (member and member[1] in named):
                yield line


def has_own_arguments(kind):
    return issubclass(kind, msgspec.Struct) or (
        inspect.isfunction(kind.__init__)
        and not issubclass(kind, Enum)
        and not getattr(kind, "_is_protocol", False)
    )


def browser_names():
    for names in re.findall(r"export \{(.*?)\}", (WEB / "client/index.js").read_text(), re.DOTALL):
        yield from (f"browser {name}" for name in re.findall(r"\w+", names))


def surface():
    lines = {*protocol(), *flags(), *asyncio.run(routes()), *browser_names(), *modding_names()}
    for package in (antehall_engine, testing, antehall_client, antehall_client.loadtest):
        lines |= set(python_names(package.__name__, package))
    return lines


if __name__ == "__main__":
    # Only ever adds: dropping a line is a decision, to be made by hand.
    kept = set(RECORD.read_text().splitlines()) if RECORD.exists() else set()
    RECORD.write_text("".join(f"{line}\n" for line in sorted(kept | surface())))
