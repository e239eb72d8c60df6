"""A refusal is a value: a code for programs and a message for people."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import reduce
from typing import Any, Self

from msgspec import Struct

_QUOTE_LENGTH = 40


class Reason(StrEnum):
    """Why the rules refuse something. These are error codes of the protocol, so they are stable."""

    BAD_OPTION = "BAD_OPTION"
    GAME_ALREADY_FINISHED = "GAME_ALREADY_FINISHED"
    INVALID_ACTION = "INVALID_ACTION"
    EMPTY_SELECTED_CARDS = "EMPTY_SELECTED_CARDS"
    CARDS_LIMIT_EXCEEDED = "CARDS_LIMIT_EXCEEDED"
    INVALID_CARD_FORMAT = "INVALID_CARD_FORMAT"
    DUPLICATE_SELECTED_CARDS = "DUPLICATE_SELECTED_CARDS"
    CARD_NOT_IN_HAND = "CARD_NOT_IN_HAND"
    NO_PLAYS_LEFT = "NO_PLAYS_LEFT"
    NO_DISCARDS_LEFT = "NO_DISCARDS_LEFT"
    WRONG_PHASE = "WRONG_PHASE"
    ITEM_NOT_FOUND = "ITEM_NOT_FOUND"
    NOT_ENOUGH_MONEY = "NOT_ENOUGH_MONEY"
    NO_FREE_SLOT = "NO_FREE_SLOT"
    NOT_ALLOWED = "NOT_ALLOWED"


class Message(str):
    """An English text that remembers what it was made from, so that it can be translated later.

    `Message("Select {count} cards.", count=2)` is the string `Select 2 cards.`. The template must
    be a literal, because the message files are made by reading the source. A value that is itself a
    `Message` is translated too, and any other is left as it is.
    """

    template: str
    values: dict[str, str]

    def __new__(cls, template: str, /, **values: object) -> Self:
        texts = {name: v if isinstance(v, Message) else format(v) for name, v in values.items()}
        message = super().__new__(cls, template.format_map(texts) if texts else template)
        message.template, message.values = template, texts
        return message

    def translated(self, translate: Callable[[str], str]) -> str:
        values = {
            name: value.translated(translate) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return str(Message(translate(self.template), **values))

    def packed(self) -> list[Any]:
        """As plain data, for another process."""
        values = {n: v.packed() if isinstance(v, Message) else v for n, v in self.values.items()}
        return [str(self.template), values]

    @classmethod
    def unpack(cls, packed: list[Any]) -> Self:
        template, values = packed[:2]
        unpacked = {n: cls.unpack(v) if isinstance(v, list) else v for n, v in values.items()}
        return cls(template, **unpacked)


class Rejected(Struct, frozen=True):
    code: str
    message: Message


class BadInput(ValueError):
    """For a check that cannot return its refusal, as in a struct's `__post_init__`."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def sentences(first: Message, *more: Message | None) -> Message:
    """One after another, without those that are None."""
    return reduce(
        lambda a, b: Message("{first} {second}", first=a, second=b), filter(None, more), first
    )


def either(choices: Iterable[str]) -> str:
    return reduce(lambda a, b: Message("{first} or {second}", first=a, second=b), choices)


def did_you_mean(nearest: str) -> Message:
    return Message("Did you mean {nearest}?", nearest=nearest)


def quote(typed: object) -> str:
    """Somebody's input, made short and free of control codes, for use in a message."""
    text = repr(typed)
    return text if len(text) <= _QUOTE_LENGTH else text[:_QUOTE_LENGTH] + "..."
