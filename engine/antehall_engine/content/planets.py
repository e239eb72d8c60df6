"""Planets: each raises the level of one hand type."""

from collections.abc import Sequence
from typing import ClassVar

from antehall_engine.modding import LEVEL_GAINS, Consumable, HandType, Kind, Mod, PlayingCard, Run

mod = Mod("planets")


class _Planet(Consumable):
    category = Kind.PLANET
    cost = 3
    text = "{hand_type} gains a level: +{chips} chips and +{mult} Mult"
    hand_type: ClassVar[HandType]
    chips: ClassVar[int]
    mult: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls.chips, cls.mult = LEVEL_GAINS[cls.hand_type]

    def in_pool(self, run: Run) -> bool:
        return run.is_visible(self.hand_type)

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        run.level_up(self.hand_type)


@mod.consumable("mercury", "Mercury")
class Mercury(_Planet):
    hand_type = HandType.PAIR


@mod.consumable("venus", "Venus")
class Venus(_Planet):
    hand_type = HandType.THREE_OF_A_KIND


@mod.consumable("earth", "Earth")
class Earth(_Planet):
    hand_type = HandType.FULL_HOUSE


@mod.consumable("mars", "Mars")
class Mars(_Planet):
    hand_type = HandType.FOUR_OF_A_KIND


@mod.consumable("jupiter", "Jupiter")
class Jupiter(_Planet):
    hand_type = HandType.FLUSH


@mod.consumable("saturn", "Saturn")
class Saturn(_Planet):
    hand_type = HandType.STRAIGHT


@mod.consumable("uranus", "Uranus")
class Uranus(_Planet):
    hand_type = HandType.TWO_PAIR


@mod.consumable("neptune", "Neptune")
class Neptune(_Planet):
    hand_type = HandType.STRAIGHT_FLUSH


@mod.consumable("pluto", "Pluto")
class Pluto(_Planet):
    hand_type = HandType.HIGH_CARD
    is_fallback = True


@mod.consumable("planet_x", "Planet X")
class PlanetX(_Planet):
    hand_type = HandType.FIVE_OF_A_KIND


@mod.consumable("ceres", "Ceres")
class Ceres(_Planet):
    hand_type = HandType.FLUSH_HOUSE


@mod.consumable("eris", "Eris")
class Eris(_Planet):
    hand_type = HandType.FLUSH_FIVE
