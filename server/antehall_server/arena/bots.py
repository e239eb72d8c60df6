"""Finds a bot by the name that was typed, and calls it with what its parameters ask for."""

import inspect
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from antehall_engine import Game
from antehall_engine.bots import LEVELS, think
from antehall_engine.bots.work import finish
from antehall_engine.moves import SelectBlind
from antehall_engine.rejection import quote

# Given the real game and its seat, it returns a command.
Bot = Callable[[Game, int], Any]

_ARGUMENTS: dict[str, Bot] = {
    "view": Game.view,
    "actions": Game.actions,
    # Never the real game, whose copies would show the cards to come.
    "game": lambda game, seat: game.resample(seat, seed=game.view(seat)["you"]["seq"]),
    "seat": lambda _, seat: seat,
}


@cache
def load_bot(name: str) -> Bot:
    """`easy`, `hard`, `module:function` or `path/to/file.py:function`. Raises `ValueError`."""
    if (level := name.strip().lower()) in LEVELS:
        return partial(_built_in, level)
    function = _find_function(name)
    parameters = inspect.signature(function).parameters.values()
    wanted = [p.name for p in parameters if p.name in _ARGUMENTS or p.default is p.empty]
    if len(wanted) == 1 and wanted[0] not in _ARGUMENTS:
        return lambda game, seat: function(game.view(seat))
    if unknown := [each for each in wanted if each not in _ARGUMENTS]:
        raise ValueError(
            f"{name} has the parameter {unknown[0]}. A bot takes any of: {', '.join(_ARGUMENTS)}."
        )
    return lambda game, seat: function(**{each: _ARGUMENTS[each](game, seat) for each in wanted})


def _find_function(name: str) -> Callable[..., Any]:
    module, _, attribute = name.rpartition(":")
    if not (module and attribute):
        raise ValueError(f"{quote(name)} is not a bot. Use {', '.join(LEVELS)} or module:function.")
    try:
        function = getattr(_import(module), attribute, None)
    except (Exception, SystemExit) as error:
        raise ValueError(f"Cannot import {module}. {type(error).__name__}: {error}") from None
    if not callable(function):
        raise ValueError(f"{module} has no function {quote(attribute)}.")
    found: Callable[..., Any] = function
    return found


def _import(module: str) -> ModuleType:
    """Two versions of a bot have files of the same names, so no bot's files stay imported."""
    file = Path(module).resolve() if module.endswith(".py") else None
    folder, known = file.parent if file else Path.cwd(), set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        if not file:
            return import_module(module)
        spec = spec_from_file_location(f"bot at {file}", file)
        assert spec
        assert spec.loader
        sys.modules[spec.name] = loaded = module_from_spec(spec)
        spec.loader.exec_module(loaded)
        return loaded
    finally:
        for name in sys.modules.keys() - known:
            top = folder / name.partition(".")[0]
            origin = Path(getattr(sys.modules[name], "__file__", None) or "/")
            if origin == top.with_suffix(".py") or origin.is_relative_to(top):
                del sys.modules[name]


def _built_in(level: str, game: Game, seat: int) -> Any:
    # In `coop` it would wait for a person's vote.
    move = finish(think(game.view(seat), level, game.ruleset)) or SelectBlind()
    return msgspec.to_builtins(move)
