"""Numbers the moves. One that takes cards is made in steps: the move, its cards, then `confirm`."""

from collections.abc import Sequence
from typing import cast

from antehall_engine.game import Game
from antehall_engine.game.actions import Actions, Family, Selections
from antehall_engine.game.offline_room import Json
from antehall_engine.run.core.ruleset import Limits

# How many entries of each list in the view have a number.
SLOTS = {"hand": Limits().hand, "jokers": Limits().jokers, "consumables": 16, "shop": 12, "pack": 8}

_PLAIN = ("selectBlind", "skipBlind", "rerollBoss", "reroll", "leaveShop", "skipPack")
_ON_A_SLOT = {
    "card": "hand",
    "buy": "shop",
    "buyAndUse": "shop",
    "pick": "pack",
    "use": "consumables",
    "sellConsumable": "consumables",
    "sellJoker": "jokers",
}

ACTION_NAMES = (
    *_PLAIN,
    *("play", "discard", "confirm"),
    *(f"{verb} {slot}" for verb, field in _ON_A_SLOT.items() for slot in range(SLOTS[field])),
)
_NUMBERS = {name: number for number, name in enumerate(ACTION_NAMES)}
_CONFIRM, _FIRST_CARD = _NUMBERS["confirm"], _NUMBERS["card 0"]


class Choice:
    """One move of the game, while it is being put together."""

    def __init__(self, game: Game, you: Json) -> None:
        self._hand: Sequence[str] = you["hand"]
        named = ((_name(each[0], you), each) for each in cast(Actions, game.actions()).families)
        self._families: dict[int, Family] = {
            _NUMBERS[name]: (command, sets)
            for name, (command, sets) in named
            if name in _NUMBERS and (sets is None or len(sets))
        }
        self.begun: int | None = None  # The move that is waiting for its cards.
        self.cards: list[str] = []
        self.allowed = list(self._families)

    def take(self, action: int) -> Json | None:
        """For an allowed action. Returns the command, once it is whole."""
        if self.begun is None:
            self.begun = action
        elif action != _CONFIRM:
            self.cards.append(self._hand[action - _FIRST_CARD])
        command, sets = self._families[self.begun]
        if sets is None:
            return command
        chosen = {*self.cards}
        if isinstance(sets, Selections):
            addable = sets.addable_to(chosen)
        else:
            addable = {card for cards in sets if chosen.issubset(cards) for card in cards} - chosen
        if action == _CONFIRM or not addable:
            return {**command, "selectedCards": self.cards}
        self.allowed = [_FIRST_CARD + n for n, card in enumerate(self._hand) if card in addable]
        if tuple(card for card in self._hand if card in chosen) in sets:
            self.allowed.append(_CONFIRM)
        return None


def _name(command: Json, you: Json) -> str:
    if "item" not in command:
        return str(command.get("action", command["type"]))
    field, slot = next(
        (field, slot)
        for field in ("jokers", "consumables", "shop", "pack")
        for slot, item in enumerate(you.get(field, ()))
        if item["item"] == command["item"]
    )
    if command["type"] == "sell":
        return f"{'sellJoker' if field == 'jokers' else 'sellConsumable'} {slot}"
    return f"{'buyAndUse' if command.get('use') else command['type']} {slot}"
