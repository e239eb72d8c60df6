"""Challenges: solo runs under ready-made house rules."""

from collections.abc import Sequence
from typing import Any, ClassVar

from antehall_engine.content import jokers, packs, planets, tags, tarots, vouchers
from antehall_engine.modding import RANKS, Challenge, Mod

mod = Mod("challenges")

_Start = dict[str, Any]


def _cards(ranks: Sequence[str] = RANKS, suits: str = "SHDC", traits: str = "") -> list[str]:
    return [f"{rank}{suit}{traits}" for suit in suits for rank in ranks]


def _eternal(key: str, **fields: object) -> dict[str, object]:
    return {"id": key, "eternal": True, **fields}


@mod.challenge("small_change", "Small Change")
class SmallChange(Challenge):
    text = "Your deck is two of every card from 2 to 5. Hack and Wee Joker make them count"
    start: ClassVar[_Start] = {
        "cards": _cards("2345") * 2,
        "jokers": [_eternal("hack"), "wee_joker"],
    }


@mod.challenge("in_the_red", "In the Red")
class InTheRed(Challenge):
    text = "You begin $40 in debt, with a Rocket to pay it off and a Vagabond to keep you company"
    start: ClassVar[_Start] = {"money": -40, "jokers": ["rocket", _eternal("vagabond")]}


@mod.challenge("overcast", "Overcast")
class Overcast(Challenge):
    text = "No planets turn up. To raise a hand's level, rely on Space Joker and Burnt Joker"
    bans = (*planets.mod.added, "black_hole", "the_high_priestess", "trance", "orbital_tag")
    start: ClassVar[_Start] = {"jokers": ["space_joker", _eternal("burnt_joker")]}


@mod.challenge("loose_goods", "Loose Goods")
class LooseGoods(Challenge):
    text = "There are no packs. The shop has more cards instead, and rerolls are cheaper"
    bans = tuple(packs.mod.added)
    start: ClassVar[_Start] = {"vouchers": ["overstock", "reroll_surplus"]}


@mod.challenge("borrowed_time", "Borrowed Time")
class BorrowedTime(Challenge):
    text = "You begin at ante 3 with three strong jokers, which perish after 4, 7 and 10 rounds"
    start: ClassVar[_Start] = {
        "ante": 3,
        "jokers": [
            {"id": "stuntman", "roundsLeft": 4},
            {"id": "gros_michel", "roundsLeft": 7},
            {"id": "the_duo", "roundsLeft": 10},
        ],
    }


@mod.challenge("high_rent", "High Rent")
class HighRent(Challenge):
    text = "Blueprint and Brainstorm have moved in for good, and you pay the rent for both"
    start: ClassVar[_Start] = {
        "money": 20,
        "jokers": [_eternal("blueprint", rental=True), _eternal("brainstorm", rental=True)],
    }


@mod.challenge("thirteen_spades", "Thirteen Spades")
class ThirteenSpades(Challenge):
    text = "Your whole deck is one suit, so every discard is dear. The Goad stays away"
    bans = ("the_goad",)
    start: ClassVar[_Start] = {"cards": _cards(suits="S"), "jokers": ["certificate"]}


@mod.challenge("the_quarry", "The Quarry")
class TheQuarry(Challenge):
    text = "Half of your deck is stone, and every round adds another stone"
    start: ClassVar[_Start] = {
        "cards": _cards(suits="SH") + _cards(suits="DC", traits=":stone"),
        "jokers": [_eternal("marble_joker"), "stone_joker"],
    }


@mod.challenge("late_arrival", "Late Arrival")
class LateArrival(Challenge):
    text = "You join at ante 5 with $100, one joker and a few levels. Catch up in the first shops"
    start: ClassVar[_Start] = {
        "ante": 5,
        "money": 100,
        "jokers": ["bull"],
        "levels": {"two_pair": 8, "straight": 6, "flush": 6, "full_house": 6},
    }


@mod.challenge("closed_company", "Closed Company")
class ClosedCompany(Challenge):
    text = "No other joker ever turns up. The four that you have grow with the way you play"
    bans = (*jokers.mod.added, "judgement", "wraith", "the_soul")
    start: ClassVar[_Start] = {
        "jokers": ["runner", "green_joker", "fortune_teller", "constellation"]
    }


@mod.challenge("royal_household", "Royal Household")
class RoyalHousehold(Challenge):
    text = "You begin at ante 3 with a deck of 24 face cards, and no tarots turn up"
    bans = (*tarots.mod.added, "the_plant")
    start: ClassVar[_Start] = {"ante": 3, "cards": _cards("JQK") * 2}


@mod.challenge("bare_shelves", "Bare Shelves")
class BareShelves(Challenge):
    text = "No vouchers and no tags. Skipping a blind only feeds your Throwback"
    bans = (*vouchers.mod.added, *tags.mod.added, "diet_cola")
    start: ClassVar[_Start] = {"jokers": [_eternal("throwback")]}
