"""The 52 playing cards, and the codes that people type for them."""

import re
from collections.abc import Mapping

from antehall_engine.cards.frozen import FrozenDict
from antehall_engine.poker.card import RANKS, PlayingCard, Suit
from antehall_engine.rejection import BadInput, Message, quote

# Shuffles start from this order, so changing it changes every deal.
STANDARD_DECK: Mapping[str, PlayingCard] = FrozenDict(
    (rank + suit, PlayingCard(rank, suit, id=rank + suit)) for suit in Suit for rank in RANKS
)

# The place of each code in a sorted hand: by rank, ace first, then spades, hearts, diamonds, clubs.
HAND_ORDER = {
    code: place for place, code in enumerate(rank + suit for rank in RANKS[::-1] for suit in Suit)
}

# Phones append a variation selector to a suit's symbol.
_SYMBOLS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", " \ufe0e\ufe0f")
_ENTRY = re.compile(r"(10|[2-9JQKA])[SHDC](#[1-9][0-9]{0,5})?|\?[1-9][0-9]{0,5}")


def parse_entry(text: str) -> str | None:
    """A hand's entry (`10H`, `KH#2`, `?1`) as the view spells it, or None if `text` is not one."""
    if text in STANDARD_DECK:
        return text
    entry = text.strip().upper().translate(_SYMBOLS)
    if entry.startswith("T"):
        entry = "10" + entry[1:]
    return entry if _ENTRY.fullmatch(entry) else None


def parse_card(text: str) -> PlayingCard:
    card = STANDARD_DECK.get(parse_entry(text) or "") if isinstance(text, str) else None
    if card is None:
        raise BadInput(not_a_card(text))
    return card


def not_a_card(text: object) -> Message:
    return Message(
        "{text} is not a card. Write a rank (2-10, J, Q, K, A) and a suit (S, H, D, "
        "C), as in AH or 10S.",
        text=quote(text),
    )
