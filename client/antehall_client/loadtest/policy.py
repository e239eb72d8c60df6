"""A cheap way to play any mode from the view alone. It is there to make load, not to win."""

from collections import Counter
from typing import Any

from antehall_client.views import View, You

Move = tuple[str, dict[str, Any]]

_MAX_SELECTED = 5
_ADVANCING_COMMANDS = ("skipPack", "leaveShop", "selectBlind", "startGame")
_USEFUL_COMMANDS = frozenset({"selectCards", *_ADVANCING_COMMANDS})


def has_move(view: View) -> bool:
    return "you" in view and not _USEFUL_COMMANDS.isdisjoint(view["you"]["legal"])


def choose_move(view: View, *, plain: bool = False) -> Move | None:
    """A command's type and fields, or None while there is nothing to do but wait.

    A `plain` move only brings the game on. It is the one to make after a refusal.
    """
    if (you := view.get("you")) is None:
        return None
    legal = you["legal"]
    if "selectCards" in legal:
        may_discard = not plain and view["players"][you["playerId"]]["discardsLeft"] > 0
        return "selectCards", _select(you, may_discard)
    if not plain and (move := _acquire(you)):
        return move
    return next(((command, {}) for command in _ADVANCING_COMMANDS if command in legal), None)


def _select(you: You, may_discard: bool) -> dict[str, Any]:
    codes = {entry: entry.partition("#")[0] for entry in you["hand"]}
    ranks = Counter([code[:-1] for code in codes.values()])
    suits = [code[-1] for code in codes.values()]
    suit = max("SHDC", key=suits.count)
    if is_strong := suits.count(suit) >= _MAX_SELECTED:
        best_first = sorted(codes, key=lambda entry: codes[entry][-1] != suit)
    else:
        best_first = sorted(codes, key=lambda entry: -ranks[codes[entry][:-1]])
        is_strong = len(codes) - len(ranks) >= 3
    action = "discard" if may_discard and not is_strong else "play"
    chosen = best_first if action == "play" else best_first[::-1][:4]
    forced = [entry for entry, card in you.get("cards", {}).items() if card.get("forced")]
    return {"action": action, "selectedCards": [*dict.fromkeys(forced + chosen)][:_MAX_SELECTED]}


def _acquire(you: You) -> Move | None:
    """Takes only what never needs targets: jokers, planets and cards, and packs to look into."""
    legal, wanted = you["legal"], {"planet", "card", "pack"}
    if len(you.get("jokers", ())) < you.get("jokerSlots", 0):
        wanted.add("joker")
    if "pick" in legal:
        for item in you["pack"]:
            if item["kind"] in wanted:
                return "pick", {"item": item["item"]}
    elif "buy" in legal:
        for item in you["shop"]:
            if item["kind"] in wanted and item["price"] <= you["money"]:
                return "buy", {"item": item["item"], "use": item["kind"] == "planet"}
    return None
