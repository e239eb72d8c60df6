"""Finds what an item's text mentions: terms, and other items such as Steel Card or Double Tag.

It reads the English text, so the answer is the same in every language.
"""

import re
from collections.abc import Mapping, Sequence

from antehall_engine.run.core.definitions import Definition, Term

_WORD = re.compile(r"\w+(?:['-]\w+)*")

_Phrase = tuple[str, ...]


class Glossary:
    def __init__(self, lists: Mapping[str, Sequence[Definition]]) -> None:
        self._places = {type(each): name for name, listed in lists.items() for each in listed}
        self._by_key: dict[str, Definition] = {}
        self._phrases: dict[_Phrase, Definition] = {}
        for each in (each for listed in lists.values() for each in listed):
            if isinstance(each, Term) or each.key not in self._by_key:
                self._by_key[each.key] = each
            for phrase in _phrases_of(each):
                self._phrases[phrase] = each
        self._first_words = {phrase[0].lower() for phrase in self._phrases}
        self._longest = max(map(len, self._phrases), default=0)

    def mentioned_by(self, definition: Definition) -> list[str]:
        """Each as `LIST/KEY`, in the order of the text, and then those that it names itself."""
        named = [self._by_key[key] for key in definition.terms if key in self._by_key]
        found = dict.fromkeys([*self._find(definition.describe()), *named])
        return [f"{self._places[type(e)]}/{e.key}" for e in found if e is not definition]

    def _find(self, text: str) -> list[Definition]:
        """The longest phrase wins, so a Gold seal is not also a seal."""
        words, found, start = _WORD.findall(text), [], 0
        while start < len(words):
            word = words[start].lower()
            may_match = word in self._first_words or word[:-1] in self._first_words
            for length in range(min(self._longest if may_match else 1, len(words) - start), 0, -1):
                if meant := self._meaning(words[start : start + length]):
                    found.append(meant)
                    break
            start += length
        return found

    def _meaning(self, words: Sequence[str]) -> Definition | None:
        for last in (words[-1], words[-1].removesuffix("s")):
            written = (*words[:-1], last)
            for phrase in (written, tuple(map(str.lower, written))):
                if phrase in self._phrases:
                    return self._phrases[phrase]
        return None


def _phrases_of(definition: Definition) -> list[_Phrase]:
    """One in small letters matches in any case. An item's name must keep its capitals."""
    if isinstance(definition, Term):
        names = [each.lower() for each in definition.words or [definition.name]]
    elif definition.category == "trait" and " " in definition.name:
        names = [definition.name.lower()]
    else:
        names = [definition.name]
    return [phrase for name in names if (phrase := tuple(_WORD.findall(name)))]
