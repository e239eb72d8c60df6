"""Builds rulesets: the base game at a released rules version, and any mods on top of it.

`content` is always today's game. An older version is a list of what to put back: an overlay that
replaces the definitions that have changed since, and its own switches and limits.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from antehall_engine import content
from antehall_engine.cards.frozen import EMPTY
from antehall_engine.content import version_1
from antehall_engine.installed import installed
from antehall_engine.mod import Mod, build_content
from antehall_engine.modes.base import Ruleset
from antehall_engine.modes.classic import Classic
from antehall_engine.modes.coop.mode import Coop
from antehall_engine.modes.run import RunMode
from antehall_engine.modes.versus.mode import Versus
from antehall_engine.rejection import Message, quote
from antehall_engine.run.core.definitions import ContentError
from antehall_engine.run.core.ruleset import NO_LIMITS, Limits, Switches

__all__ = [
    "LATEST_RULES_VERSION",
    "Ruleset",
    "UnknownRuleset",
    "build_ruleset",
    "installed_mod",
    "load_ruleset",
    "mod_versions",
    "ruleset_name",
]

LATEST_RULES_VERSION = content.base.version


class _Version(NamedTuple):
    overlays: Sequence[Mod]  # From the newest to the oldest.
    switches: Switches
    limits: Limits


_VERSIONS: Mapping[int, _Version] = {
    1: _Version(
        [version_1.mod],
        Switches(
            created_jokers_arrive_last=False,
            draws_when_hand_grows=False,
            played_mark_follows_card=False,
            forced_card_binds_consumables=False,
            debuffs_last_through_cash_out=False,
            ranks_by_progress=False,
            tied_losers_lose=False,
        ),
        NO_LIMITS,
    ),
    2: _Version([], Switches(), Limits()),
}


class UnknownRuleset(LookupError):
    """This release, with the mods that are installed, cannot play a ruleset of that name."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def ruleset_name(version: int = LATEST_RULES_VERSION, mods: Mapping[str, int] = EMPTY) -> str:
    """Such as `base@2`, or `base@2+night@1`. `mods` has their versions, in load order."""
    parts = (content.base.name, version), *mods.items()
    return "+".join(f"{name}@{number}" for name, number in parts)


def mod_versions(name: str) -> dict[str, int]:
    """The mods in a ruleset's name."""
    return {mod: int(version) for mod, version in re.findall(r"\+([\w-]+)@(\d{1,18})", name)}


@lru_cache(maxsize=64)  # Bounded, because anybody may ask for any set of the mods.
def load_ruleset(name: str) -> Ruleset:
    versions, mods = {ruleset_name(version): version for version in _VERSIONS}, mod_versions(name)
    version = versions.get(name.partition("+")[0])
    if version is None or name != ruleset_name(version, mods):
        known = ", ".join(versions)
        raise UnknownRuleset(
            Message(
                "There is no ruleset {name}. This release has {known}.",
                name=quote(name),
                known=known,
            )
        )
    try:
        return build_ruleset([installed_mod(*each) for each in mods.items()], version)
    except ContentError as error:
        raise UnknownRuleset(
            Message("These mods cannot be used together. {error}", error=error)
        ) from None


def build_ruleset(mods: Sequence[Mod], version: int = LATEST_RULES_VERSION) -> Ruleset:
    """With these mods in this order, whether or not they are installed."""
    overlays, switches, limits = _VERSIONS[version]
    return Ruleset(
        content=build_content(content.base, *overlays, *mods),
        switches=switches,
        limits=limits,
        mods=tuple(mod.name for mod in mods),
        name=ruleset_name(version, {mod.name: mod.version for mod in mods}),
        version=version,
        mode_types=(Classic, RunMode, Versus, Coop),
    )


def installed_mod(name: str, version: int | None = None) -> Mod:
    """Raises `UnknownRuleset`, with the reason, unless it is there at that version."""
    mod = installed().mods.get(name)
    if mod and version in (None, mod.version):
        return mod
    if mod:
        found = Message("version {version} is installed", version=mod.version)
    elif any(broken.name == name for broken in installed().broken):
        found = Message("it failed to load")
    else:
        found = Message("it is not installed")
    needed = quote(name)
    if version is not None:
        needed = Message("{needed} at version {version}", needed=needed, version=version)
    raise UnknownRuleset(
        Message("It needs the mod {needed}, but {found}.", needed=needed, found=found)
    )
