"""A `Mod` is a named set of definitions. Declaring one changes no game: a ruleset must use it."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeVar

from antehall_engine.mod_checks import check_content, check_definition, check_spelling
from antehall_engine.run.core.definitions import Content, ContentError, Definition, Term
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.run.hooks.boss import Boss
from antehall_engine.run.hooks.challenge import Challenge
from antehall_engine.run.hooks.items import Consumable, Pack, Trait
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Stake, StartingDeck, Voucher
from antehall_engine.run.hooks.rule import Rule
from antehall_engine.run.hooks.tag import Tag
from antehall_engine.typed_names import nearest

ClassT = TypeVar("ClassT", bound=type[Any])
T = TypeVar("T")

_KEY = re.compile("[a-z0-9_]+")
_MOD_NAME = re.compile("[a-z0-9][a-z0-9_-]{0,39}")
_BASES = (Joker, Consumable, Voucher, StartingDeck, Stake, Boss, Tag, Pack, Trait, Rule, Challenge)


class Decorator(Protocol):
    def __call__(self, definition: ClassT) -> ClassT: ...


class Mod:
    """Each method but `remove` and `include` gives a class decorator. See docs/mods.md."""

    def __init__(
        self,
        name: str,
        version: int = 1,
        *,
        title: str = "",
        text: str = "",
        requires: Iterable[str] = (),
        folder: Path | str | None = None,
    ) -> None:
        if not _MOD_NAME.fullmatch(name):
            raise ContentError(
                f"{name!r} is no name for a mod. Use up to 40 small letters, digits, - and _."
            )
        if type(version) is not int or version < 1:
            raise ContentError(f"The version of {name} must be 1, 2, 3 and so on, not {version!r}.")
        self.name, self.version = name, version
        self.title, self.text = title or name, text
        self.requires = (requires,) if isinstance(requires, str) else tuple(requires)
        self.folder = None if folder is None else Path(folder)
        self.added: dict[str, Definition] = {}
        self.replaced: dict[str, Any] = {}
        self.removed: set[str] = set()
        self.terms: dict[str, Definition] = {}

    def joker(self, key: str, name: str, rarity: Rarity, *, cost: int) -> Decorator:
        return self._declare(Joker, key, name, rarity=rarity, cost=cost)

    def consumable(self, key: str, name: str) -> Decorator:
        return self._declare(Consumable, key, name)

    def voucher(self, key: str, name: str) -> Decorator:
        return self._declare(Voucher, key, name)

    def deck(self, key: str, name: str) -> Decorator:
        return self._declare(StartingDeck, key, name)

    def stake(self, key: str, name: str) -> Decorator:
        return self._declare(Stake, key, name)

    def boss(self, key: str, name: str) -> Decorator:
        return self._declare(Boss, key, name)

    def tag(self, key: str, name: str) -> Decorator:
        return self._declare(Tag, key, name)

    def pack(self, key: str, name: str) -> Decorator:
        return self._declare(Pack, key, name)

    def trait(self, key: str, name: str) -> Decorator:
        return self._declare(Trait, key, name)

    def challenge(self, key: str, name: str) -> Decorator:
        return self._declare(Challenge, key, name)

    def term(self, key: str, name: str) -> Decorator:
        return self._declare(Term, key, name)

    def rule(self, key: str) -> Decorator:
        return self._declare(Rule, key, key)

    def replace(self, key: str) -> Decorator:
        """Changes an earlier mod's definition. Whatever the class leaves out stays as it was."""
        _check_key(key)

        def declare(definition: ClassT) -> ClassT:
            _add(self.replaced, key, definition)
            return definition

        return declare

    def remove(self, *keys: str) -> None:
        """Takes what earlier mods define out of the pools and the catalog."""
        self.removed.update(keys)

    def include(self, *parts: "Mod") -> None:
        """Takes in what other mods declare, so that a large one can be spread over files."""
        for part in parts:
            self.removed |= part.removed
            for key, definition in part.added.items():
                _add(self.added, key, definition)
            for key, changes in part.replaced.items():
                _add(self.replaced, key, changes)
            for key, term in part.terms.items():
                _add(self.terms, key, term)

    def _declare(self, base: type[Definition], key: str, name: str, **data: object) -> Decorator:
        _check_key(key)

        def declare(definition: ClassT) -> ClassT:
            for attribute, value in {"key": key, "name": name, **data}.items():
                setattr(definition, attribute, value)
            check_definition(definition, base)
            if definition.__bases__ == (base,):  # A class in between may read any name.
                check_spelling(definition, base)
            _add(self.terms if base is Term else self.added, key, definition())
            return definition

        return declare


def build_content(*mods: Mod) -> Content:
    """Each mod adds to those before it, and may replace or remove what they define."""
    definitions: dict[str, Definition] = {}
    removed: dict[str, Definition] = {}
    for mod in mods:
        for key, changes in mod.replaced.items():
            definitions[key] = _changed(_earlier(definitions, key, mod), changes)
        for key in sorted(mod.removed):
            removed[key] = _earlier(definitions, key, mod)
            del definitions[key]
        for key, definition in mod.added.items():
            if key in definitions:
                owner = [earlier for earlier in mods[: mods.index(mod)] if key in earlier.added][-1]
                raise ContentError(
                    f"Two definitions have the key {key}, in {owner.name} and in {mod.name}. "
                    "Change one of them, or use replace()."
                )
            definitions[key] = definition
            removed.pop(key, None)
    terms = {key: term for mod in mods for key, term in mod.terms.items()}
    content = Content(definitions.values(), removed, terms)
    check_content(content)
    return content


def _earlier(definitions: Mapping[str, Definition], key: str, mod: Mod) -> Definition:
    if key not in definitions:
        hint = f" Did you mean {nearest(key, definitions)}?" if definitions else ""
        raise ContentError(f"{mod.name} changes {key}, which no earlier mod defines.{hint}")
    return definitions[key]


def _changed(original: Definition, changes: type) -> Definition:
    base = next(base for base in _BASES if isinstance(original, base))
    if not issubclass(changes, base):
        raise ContentError(f"What replaces {original.key} must be a subclass of {base.__name__}.")
    combined: type[Definition] = type(changes.__name__, (changes, type(original)), {})
    check_definition(combined, base)
    check_spelling(changes, type(original))
    return combined()


def _check_key(key: object) -> None:
    if not (isinstance(key, str) and _KEY.fullmatch(key)):
        raise ContentError(f"{key!r} is no key. Use small letters, digits and underscores.")


def _add(declared: dict[str, T], key: str, definition: T) -> None:
    if declared.setdefault(key, definition) is not definition:
        raise ContentError(f"Two definitions have the key {key}. Change one of them.")
