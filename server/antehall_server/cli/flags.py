"""Makes flags and `ANTEHALL_*` variables of the settings, and tidies what was typed into them."""

import json
import math
import os
from dataclasses import fields, replace
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from typer.core import TyperCommand

from antehall_server.cli.errors import fail, warn
from antehall_server.protocol.text import CONTROL_CODE
from antehall_server.settings import Settings

SETTINGS = {field.name: field for field in fields(Settings)}


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _variable(name: str) -> str:
    return f"ANTEHALL_{name.upper()}"


_LOCATE_DATA = {spell(name) for name in ("key_prefix", "data_dir") for spell in (_flag, _variable)}


def setting_parameter(name: str, help: str | None = None) -> Parameter:
    """The parameter that Typer reads a setting's flag and variable from."""
    kind, meta = get_args(SETTINGS[name].type)
    meta = replace(meta, help=help or meta.help)

    def check(value: Any) -> Any:
        source = f"{_flag(name)} (or {_variable(name)})"
        if isinstance(value, float) and not math.isfinite(value):
            fail(f"{source} takes a finite number, not {value}.")
        is_text = isinstance(value, str | Path) and not meta.is_list
        if is_text and (found := CONTROL_CODE.search(str(value))):
            # The value itself may hold a password.
            fail(f"{source} holds the control character U+{ord(found[0]):04X}. Remove it.")
        return value

    option = typer.Option(
        _flag(name),
        envvar=_variable(name),
        help=meta.help,
        rich_help_panel=meta.group,
        min=meta.min,
        max=meta.max,
        callback=check,
    )
    default = SETTINGS[name].default
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


class TrimmingCommand(TyperCommand):
    """Ignores white space around arguments and variables, such as the CR of a Windows file.

    It acts before Typer parses them, so that it serves every type, and a blank variable is unset.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for variable in map(_variable, SETTINGS):
            if variable in os.environ:
                os.environ[variable] = _trimmed(variable, os.environ[variable])
        words: list[str] = []
        for word in args:
            flag, equals, value = word.partition("=")
            if equals and flag.startswith("--"):
                words.append(f"{flag}={_trimmed(flag, value)}")
            else:
                words.append(_trimmed(words[-1] if words else "", word))
        return super().parse_args(ctx, words)


def _trimmed(source: str, value: str) -> str:
    if source in _LOCATE_DATA and value != value.strip():
        warn(
            f"Ignoring the white space around {source}. Any rooms that were stored under "
            f"{value!r} have to be moved: the manual's page on settings shows how."
        )
    return value.strip()


def set_signature(command: Any, parameters: list[Parameter]) -> None:
    """Typer reads a command's flags from its signature."""
    command.__signature__ = Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}


def parse_room_option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        fail(f"--option takes NAME=VALUE, as in seats=2, not {text!r}.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value
