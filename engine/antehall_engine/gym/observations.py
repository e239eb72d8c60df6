"""Turns a player's view into arrays of a fixed shape. docs/gym.md names every column."""

from collections.abc import Sequence
from math import log10
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from antehall_engine.game.offline_room import Json
from antehall_engine.gym.choices import SLOTS, Choice
from antehall_engine.poker.card import RANKS, Suit
from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.poker.values import HandType
from antehall_engine.run.core.definitions import Content, Definition
from antehall_engine.run.core.state import Blind, Phase

Observation = dict[str, NDArray[np.float32]]

_BOUND = 1e6
_PHASES, _BLINDS, _HAND_TYPES = tuple(Phase), tuple(Blind), tuple(HandType)
_SUITS = tuple(Suit)
_CARD_PLACES = {code: place for place, code in enumerate(STANDARD_DECK)}
_ITEM_LISTS = ("jokers", "consumables", "shop", "pack")
_STATE_SIZE, _CARD_SIZE, _ITEM_SIZE = 20, 10, 15


class Observer:
    def __init__(self, content: Content) -> None:
        # The number of a key is its place here. 0 stands for none, and 1 for one that is hidden.
        self.keys = ("", "?", *sorted(content.all(Definition)), *STANDARD_DECK)
        self._numbers = {key: number for number, key in enumerate(self.keys)}
        self._shapes = {
            "state": (_STATE_SIZE,),
            "hand": (SLOTS["hand"], _CARD_SIZE),
            "unseen": (len(STANDARD_DECK),),
            "hand_types": (len(_HAND_TYPES), 2),
            "perks": (len(self.keys),),
            **{field: (SLOTS[field], _ITEM_SIZE) for field in _ITEM_LISTS},
        }
        self.space: spaces.Space[Any] = spaces.Dict(
            {name: spaces.Box(-_BOUND, _BOUND, shape) for name, shape in self._shapes.items()}
        )

    def observe(self, view: Json, choice: Choice) -> Observation:
        you = view["you"]
        arrays = {name: np.zeros(shape) for name, shape in self._shapes.items()}
        arrays["state"][:] = self._state(you, view["players"][you["playerId"]], choice)
        for row, entry in zip(arrays["hand"], you["hand"], strict=False):
            row[:] = self._card(entry, you["cards"].get(entry, {}), choice.cards)
        for entry in you["deck"].keys() - {*you["drawn"]}:
            arrays["unseen"][_CARD_PLACES[entry.partition("#")[0]]] += 1
        arrays["hand_types"][:] = [
            (you["levels"][h], you["handTypes"][h]["played"]) for h in _HAND_TYPES
        ]
        for key in (*you["vouchers"], *(tag["key"] for tag in you["tags"])):
            arrays["perks"][self._numbers[key]] += 1
        for field in _ITEM_LISTS:
            for row, item in zip(arrays[field], you.get(field, ()), strict=False):
                row[:] = self._item(item)
        return {
            name: each.clip(-_BOUND, _BOUND).astype(np.float32) for name, each in arrays.items()
        }

    def _state(self, you: Json, player: Json, choice: Choice) -> Sequence[float]:
        blinds = you["blinds"]
        return (
            _PHASES.index(player["phase"]),
            player["ante"],
            _BLINDS.index(player["blind"]),
            log10(1 + max(0, player["totalScore"])),
            log10(1 + player["targetScore"]),
            player["playsLeft"],
            player["discardsLeft"],
            player["remainingDeckCount"],
            *(you[name] for name in ("money", "debtLimit", "rerollCost", "handSize")),
            you["jokerSlots"],
            you["consumableSlots"],
            self._numbers[blinds["boss"].get("key", "")],
            blinds["boss"].get("disabled", False),
            *(self._numbers[blinds[b].get("tag", {}).get("key", "")] for b in ("small", "big")),
            you.get("openPack", {}).get("picksLeft", 0),
            -1 if choice.begun is None else choice.begun,
        )

    def _card(self, entry: str, traits: Json, chosen: Sequence[str]) -> Sequence[float]:
        card = STANDARD_DECK.get(entry.partition("#")[0])
        return (
            _place(card and card.rank, RANKS),
            _place(card and card.suit, _SUITS),
            *self._traits(traits),
            traits.get("extraChips", 0),
            *(traits.get(flag, False) for flag in ("debuffed", "forced", "faceDown")),
            _place(entry, chosen),
        )

    def _item(self, item: Json) -> Sequence[float]:
        return (
            self._numbers[item.get("key", "?")],
            *self._traits(item),
            *(item.get(name, 0) for name in ("price", "sellValue", "value")),
            *(item.get(flag, False) for flag in ("eternal", "rental", "debuffed")),
            item.get("roundsLeft", -1),
            _place(item.get("rank"), RANKS),
            _place(item.get("suit"), _SUITS),
            _place(item.get("hand"), _HAND_TYPES),
            item.get("maxCards", 0),
        )

    def _traits(self, shown: Json) -> list[int]:
        return [self._numbers[shown.get(name, "")] for name in ("enhancement", "edition", "seal")]


def _place(value: object, among: Sequence[Any]) -> int:
    """From 1, so that 0 can stand for none."""
    return among.index(value) + 1 if value in among else 0
