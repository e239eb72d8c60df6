"""Finds the mods that are installed. Only this and `mod_files` look outside the engine.

Nothing is searched or imported until somebody asks, and then only once in a process.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple

from antehall_engine.content import base
from antehall_engine.mod import Mod, build_content
from antehall_engine.mod_files import check_files
from antehall_engine.run.core.definitions import ContentError, Definition

ENTRY_POINT_GROUP = "antehall.mods"


class BrokenMod(NamedTuple):
    name: str  # Of its entry point, since it may not have got as far as naming itself.
    package: str
    error: str


class Installed(NamedTuple):
    mods: Mapping[str, Mod]  # By name.
    packages: Mapping[str, str]  # That each of them came in.
    broken: Sequence[BrokenMod]


@cache
def installed() -> Installed:
    return load_mods(entry_points(group=ENTRY_POINT_GROUP))


def load_mods(points: Iterable[EntryPoint]) -> Installed:
    """A mod that fails to load is set aside, and the others are not affected."""
    mods: dict[str, Mod] = {}
    packages: dict[str, str] = {}
    broken: list[BrokenMod] = []
    for point in sorted(points, key=_package):
        try:
            mod = point.load()
            if not isinstance(mod, Mod):
                raise ContentError(f"Its entry point {point.value} must be a Mod.")
            if owner := {**packages, base.name: "the base game"}.get(mod.name):
                raise ContentError(f"The name {mod.name} is taken by {owner}.")
            mods[mod.name], packages[mod.name] = mod, _package(point)
        except (Exception, SystemExit) as error:
            broken.append(BrokenMod(point.name, _package(point), _describe(error)))
    working = {}
    for name in sorted(mods):
        try:
            needed = in_load_order([name], mods)
            content = build_content(base, *needed)
            for mod in needed:
                check_files(mod, [*content.all(Definition), *content.removed])
            working[name] = mods[name]
        except Exception as error:
            broken.append(BrokenMod(name, packages[name], _describe(error)))
    return Installed(working, packages, broken)


def in_load_order(names: Iterable[str], mods: Mapping[str, Mod]) -> list[Mod]:
    """These mods by name, each after those that it requires. So a set of mods has one order."""
    ordered: dict[str, Mod] = {}

    def visit(name: str, waiting: tuple[str, ...]) -> None:
        if name in waiting:
            raise ContentError(f"{' and '.join(waiting)} require each other.")
        if name not in mods:
            raise ContentError(f"{waiting[-1]} requires the mod {name}. Install that too.")
        if name not in ordered:
            for required in sorted(mods[name].requires):
                visit(required, (*waiting, name))
            ordered[name] = mods[name]

    for name in sorted(names):
        visit(name, ())
    return list(ordered.values())


def _package(point: EntryPoint) -> str:
    return f"{point.dist.name} {point.dist.version}" if point.dist else point.module


def _describe(error: BaseException) -> str:
    return str(error) if isinstance(error, ContentError) else f"{type(error).__name__}: {error}"
