"""A joker in a player's row, and which jokers answer at each moment.

Order is the row's, left to right; there are no priorities. Copying is settled here, so no joker
asks whether it is a copy, and none is called that has nothing to do.

A copy cannot grow. A joker is read-only, so its counter changes only to what one of its `grow_`
hooks returns, and a copy is never given those hooks.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from antehall_engine.poker.values import Number, number
from antehall_engine.run.core.definitions import ContentError, Definition
from antehall_engine.run.core.state import Item

# What a `grow_` hook returns: the next counter or, where more changes, `self.changed(...)`.
Growth = Number | Item

_set = object.__setattr__  # The one way past a joker's being read-only.
_MARKS = frozenset({"id", "edition", "debuffed", "face_down", "rounds_left"})


class Rarity(StrEnum):
    COMMON = "common"
    UNCOMMON = "uncommon"
    RARE = "rare"
    LEGENDARY = "legendary"


class OwnedJoker(Definition):
    """A joker's definition together with one item of it, for the length of one command."""

    category = "joker"
    rarity: ClassVar[Rarity]
    # For each hook that it has, by the hook's name, the moment at which it runs.
    hooks: ClassVar[Mapping[str, str]]
    copied_hooks: ClassVar[Mapping[str, str]]
    growth_hooks: ClassVar[frozenset[str]]

    item: Item
    doomed = False  # Destroyed, but still in the row until the other jokers have acted.

    def with_item(self, item: Item) -> Self:
        joker = type(self)()
        _set(joker, "item", item)
        return joker

    @property
    def is_active(self) -> bool:
        return not self.item.debuffed and self.item.rounds_left != 0

    @property
    def counter(self) -> Number:
        return self.item.counter

    def changed(self, **fields: object) -> Item:
        """Its item with other values, for a `grow_` hook to return."""
        return replace(self.item, **fields)

    def mark(self, **marks: object) -> None:
        """Changes what others may do to a joker, such as its edition. Never what it has stored."""
        if not _MARKS.issuperset(marks):
            raise ContentError(f"mark() sets only {', '.join(sorted(_MARKS))}. Use a grow_ hook.")
        _set(self, "item", replace(self.item, **marks))

    def right_neighbour(self, row: Sequence["OwnedJoker"]) -> "OwnedJoker | None":
        place = row.index(self) + 1
        return row[place] if place < len(row) else None

    def copies(self, row: Sequence["OwnedJoker"]) -> "OwnedJoker | None":
        """The joker whose effects this one has."""
        return self


# The joker in whose place the effect happens, the one whose hook it is, and what to call.
Listener = tuple[OwnedJoker, OwnedJoker, Callable[..., Any]]


def listeners_by_moment(row: Sequence[OwnedJoker]) -> Mapping[str, Sequence[Listener]]:
    listeners: dict[str, list[Listener]] = {}
    for owned in row:
        is_plain = "copies" not in owned.hooks and owned.is_active
        if (source := owned if is_plain else _follow_copies(owned, row)) is None:
            continue
        for name, moment in (source.hooks if source is owned else source.copied_hooks).items():
            hook = getattr(source, name)
            if name in source.growth_hooks:
                hook = partial(_grow_by, owned, hook)
            listeners.setdefault(moment, []).append((owned, source, hook))
    return listeners


def grow(joker: OwnedJoker, growth: Growth) -> None:
    """For the engine alone: `modding` does not offer it."""
    item = growth if isinstance(growth, Item) else joker.item
    # Rounded, so that a hundred steps of 0.01 make exactly 1.
    counter = number(round(growth.counter if isinstance(growth, Item) else growth, 9))
    _set(joker, "item", item if counter == item.counter else replace(item, counter=counter))


def doom(joker: OwnedJoker) -> None:
    _set(joker, "doomed", True)


def _grow_by(joker: OwnedJoker, hook: Callable[..., Growth], *arguments: object) -> None:
    grow(joker, hook(*arguments))


def _follow_copies(joker: OwnedJoker, row: Sequence[OwnedJoker]) -> OwnedJoker | None:
    """The end of a chain of copies. None if a link is missing or debuffed, or if it is a ring."""
    for _ in row:
        target = joker.copies(row) if joker.is_active else None
        if target is None or target is joker:
            return target
        joker = target
    return None
