"""What all content has in common, and how a run looks it up by key."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from string import Formatter
from typing import ClassVar, NoReturn, TypeVar

from antehall_engine.cards.frozen import EMPTY, FrozenDict
from antehall_engine.run.core.modifiers import Modifiers

# Gives an English message in the language that is wanted.
Translate = Callable[[str], str]


class ContentError(Exception):
    """A definition is wrong. Where possible, this is raised as its module is imported."""


class Definition:
    """What one joker, boss, voucher or other item is and does. All runs share it."""

    key: ClassVar[str]
    name: ClassVar[str]
    text: ClassVar[str]  # `{field}` stands for the attribute of that name.
    category: ClassVar[str]  # Such as `joker`, `tarot` or `boss`.
    extra_slots: ClassVar[int] = 0  # That an edition gives to the item which has it.
    short_name: ClassVar[str] = ""  # For its card, where its name would not fit.
    terms: ClassVar[Sequence[str]] = ()  # Keys to explain, besides those that its text mentions.

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise ContentError(
            f"{self.name} cannot set its {name}: content is read-only. "
            "A joker changes by returning its new counter from a grow_ hook."
        )

    @classmethod
    def describe(cls, translate: Translate = str) -> str:
        """Its text, filled in. The words that go into it are translated too."""
        return _TextFormatter(cls, translate).format(translate(cls.text))

    def adjust(self, modifiers: Modifiers) -> None:
        """The passive effect of a stake, a deck, a voucher, a joker or a boss."""


class Term(Definition):
    """A word of the game, which is explained beside every text that uses it."""

    category = "term"
    words: ClassVar[Sequence[str]] = ()  # How English texts say it, if not by its name.


class _TextFormatter(Formatter):
    def __init__(self, definition: type[Definition], translate: Translate) -> None:
        self._definition, self._translate = definition, translate

    def get_value(self, key: int | str, args: object, kwargs: object) -> object:
        return getattr(self._definition, str(key))

    def format_field(self, value: object, format_spec: str) -> str:
        shown = getattr(value, "label", value)
        return format(self._translate(shown) if isinstance(shown, str) else shown, format_spec)


DefinitionT = TypeVar("DefinitionT", bound=Definition)


class Content:
    """The definitions of one ruleset. No two have the same key, whatever their types."""

    def __init__(
        self,
        definitions: Iterable[Definition],
        removed: Mapping[str, Definition] = EMPTY,
        terms: Mapping[str, Definition] = EMPTY,
    ) -> None:
        self.terms = terms  # No part of play, so their keys are apart from all others.
        # What a mod has removed is in no list, but other content may still give it by its key.
        self.removed = removed
        self._listed = {definition.key: definition for definition in definitions}
        self._by_key = {**removed, **self._listed}
        self.rules = [each for each in self._listed.values() if each.category == "rule"]
        self._by_type: dict[type, Mapping[str, Definition]] = {}

    def __getitem__(self, key: str) -> Definition:
        return self._by_key[key]

    def get(self, of_type: type[DefinitionT], key: str) -> DefinitionT:
        """For a key that is known to be of this type."""
        return self._by_key[key]  # type: ignore[return-value]

    def all(self, of_type: type[DefinitionT]) -> Mapping[str, DefinitionT]:
        """By key, in the order in which they were declared."""
        if of_type not in self._by_type:
            found = {key: each for key, each in self._listed.items() if isinstance(each, of_type)}
            self._by_type[of_type] = FrozenDict(found)
        return self._by_type[of_type]  # type: ignore[return-value]
