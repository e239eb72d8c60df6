"""A beginner: plays the best poker hand that it holds, and buys what it can afford.

It reads no joker and no boss, and never draws to a straight or a flush.
"""

from antehall_engine.bots.combos import Cards, combos, entries, fill_up, others, spare_first
from antehall_engine.bots.position import View, forced_entry, own_player, read_hand
from antehall_engine.bots.taste import liking
from antehall_engine.bots.work import Work
from antehall_engine.moves import Buy, LeaveShop, Move, SelectBlind, SelectCards, SkipPack
from antehall_engine.poker.hand_rules import HandRules
from antehall_engine.round.scoring import score_hand
from antehall_engine.rulesets import Ruleset
from antehall_engine.run.core.state import Kind

_PLAIN = HandRules()
_CARDS_OF_A_GOOD_HAND = 4  # Two pair will do.


def choose(view: View, ruleset: Ruleset) -> Work[Move]:
    you, player = view["you"], own_player(view)
    if "selectCards" in you["legal"]:
        return (yield from _select_cards(you, player["discardsLeft"], player["seat"]))
    if "leaveShop" in you["legal"]:
        return _shop(you, player["seat"])
    return SkipPack() if "skipPack" in you["legal"] else SelectBlind()


def _select_cards(you: View, discards_left: int, seat: int) -> Work[Move]:
    hand = read_hand(you)
    forced = {card.id: card for card in hand}.get(forced_entry(you) or "")
    scores: dict[Cards, float] = {}
    for combo in combos(hand, _PLAIN):
        yield
        scores[combo] = score_hand(combo).score
    best = max(scores, key=scores.__getitem__)
    spare = spare_first(others(hand, best), seat)
    if discards_left and spare and len(best) < _CARDS_OF_A_GOOD_HAND:
        return SelectCards("discard", entries(fill_up((), spare, forced)))
    return SelectCards("play", entries(fill_up(best, spare, forced)))


def _shop(you: View, seat: int) -> Move:
    has_slot = len(you["jokers"]) < you["jokerSlots"]
    for item in sorted(you["shop"], key=lambda item: -liking(seat, item["key"])):
        if item["price"] <= you["money"]:
            if item["kind"] == Kind.JOKER and has_slot:
                return Buy(item["item"])
            if item["kind"] == Kind.PLANET:
                return Buy(item["item"], use=True)
    return LeaveShop()
