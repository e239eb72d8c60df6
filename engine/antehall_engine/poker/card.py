"""A playing card, and what can be added to one."""

from enum import StrEnum
from functools import cache
from typing import Self

from msgspec import Struct

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
FACES = ("J", "Q", "K")


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def label(self) -> str:
        return self.name.title()


class _TraitKey(StrEnum):
    """Its members are the base game's. A mod's trait is named by its key: `Seal("wax_seal")`."""

    @classmethod
    @cache
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        key = str.__new__(cls, value)
        key._name_, key._value_ = value.upper(), value
        return key

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()


class Enhancement(_TraitKey):
    BONUS = "bonus_card"
    MULT = "mult_card"
    WILD = "wild_card"
    GLASS = "glass_card"
    STEEL = "steel_card"
    STONE = "stone_card"
    GOLD = "gold_card"
    LUCKY = "lucky_card"


class Edition(_TraitKey):
    FOIL = "foil"
    HOLOGRAPHIC = "holographic"
    POLYCHROME = "polychrome"
    NEGATIVE = "negative"


class Seal(_TraitKey):
    GOLD = "gold_seal"
    RED = "red_seal"
    BLUE = "blue_seal"
    PURPLE = "purple_seal"


# Looking a member up on its enum is slow, and these two are asked for on every card.
STONE, WILD = Enhancement.STONE, Enhancement.WILD


class PlayingCard(Struct, frozen=True, omit_defaults=True, rename="camel", cache_hash=True):
    """`rank` and `suit` are as printed. Whether they count is for `HandRules` and `has_rank`."""

    rank: str
    suit: Suit
    id: str = ""  # Given when it joins a deck.
    enhancement: Enhancement | None = None
    edition: Edition | None = None
    seal: Seal | None = None
    extra_chips: int = 0
    debuffed: bool = False

    @property
    def code(self) -> str:
        return self.rank + self.suit

    @property
    def is_stone(self) -> bool:
        return self.enhancement is STONE

    @property
    def is_wild(self) -> bool:
        return self.enhancement is WILD

    def has_rank(self, *ranks: str) -> bool:
        return self.rank in ranks and self.enhancement is not STONE
