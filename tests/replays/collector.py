"""A player who goes after whatever content the recorded games still lack."""

import re
from collections import Counter
from itertools import combinations

_CONSUMABLES = ("tarot", "planet", "spectral")
_MOST_REROLLS = 3


class Collector:
    def __init__(self, wanted, random):
        self._wanted, self._random = wanted, random
        self._rerolls = 0

    def moves(self, view, used=frozenset()):
        """Commands in order of preference. The first one that is legal is to be played."""
        wanted = self._wanted - used
        for item in view.get("consumables", ()):
            if view["hand"] or not item.get("maxCards"):
                yield self._aimed("use", item, view)
        phase = view.get("phase", "playing")
        if phase != "shop":
            self._rerolls = 0
        yield from getattr(self, f"_in_{phase}")(view, wanted)

    def _in_blind_select(self, view, wanted):
        blind = view["blinds"][view["blind"]]
        if "tag" in blind and (blind["tag"]["key"] in wanted or self._chance(0.1)):
            yield {"type": "skipBlind"}
        if "rerollCost" in blind and blind["key"] not in wanted and self._chance(0.6):
            yield {"type": "rerollBoss"}
        yield {"type": "selectBlind"}

    def _in_playing(self, view, wanted):
        hand = list(view["hand"])
        forced = [card for card, facts in view.get("cards", {}).items() if facts.get("forced")]
        best = max(combinations(hand[:11], min(5, len(hand))), key=_strength)
        if self._chance(0.03) and len(view.get("jokers", ())) > 1:
            yield {"type": "arrangeJokers", "order": [j["item"] for j in view["jokers"]][::-1]}
        if self._chance(0.02) and "money" in view:
            yield {"type": "arrangeHand", "order": hand[::-1]}
        some = self._random.sample(hand, self._random.randint(1, min(5, len(hand))))
        if self._chance(0.35):
            yield _select("discard", forced, [card for card in hand if card not in best] or some)
        yield _select("play", forced, some if self._chance(0.35) else best)

    def _in_shop(self, view, wanted):
        for item in view["shop"]:
            if item["kind"] == "joker":
                yield from self._for_joker("buy", item, view, wanted)
            elif item["key"] in wanted or self._chance(_appeal(item, wanted)):
                if item["kind"] in _CONSUMABLES and not item.get("maxCards"):
                    yield {"type": "buy", "item": item["item"], "use": True}
                yield {"type": "buy", "item": item["item"]}
        if len(view["consumables"]) >= view["consumableSlots"] > 0 and self._chance(0.3):
            yield {"type": "sell", "item": view["consumables"][0]["item"]}
        if self._rerolls < _MOST_REROLLS and self._chance(0.6):
            self._rerolls += 1
            yield {"type": "reroll"}
        yield {"type": "leaveShop"}

    def _in_pack(self, view, wanted):
        for item in sorted(view["pack"], key=lambda item: item["key"] not in wanted):
            if item["key"] == "the_soul":  # The only source of legendary jokers.
                yield self._aimed("pick", item, view)
                yield from self._make_room(view, wanted)
        for item in sorted(view["pack"], key=lambda item: item["key"] not in wanted):
            if item["kind"] == "joker":
                yield from self._for_joker("pick", item, view, wanted)
            else:
                yield self._aimed("pick", item, view)
        yield {"type": "skipPack"}

    def _for_joker(self, command, item, view, wanted):
        has_room = len(view["jokers"]) < view["jokerSlots"]
        if item["key"] in wanted or (has_room and not item.get("eternal")):
            yield {"type": command, "item": item["item"]}
            if not has_room and item["price"] <= view["money"]:
                yield from self._make_room(view, wanted)

    def _make_room(self, view, wanted):
        for joker in view["jokers"]:
            if joker["key"] not in wanted:
                yield {"type": "sell", "item": joker["item"]}

    def _aimed(self, command, item, view):
        # Working on the commonest cards leads to the hands that need duplicates.
        counts = Counter(map(_face, view["hand"]))
        hand = sorted(view["hand"], key=lambda card: -counts[_face(card)])
        cards = hand[: item.get("maxCards", 0)]
        return {"type": command, "item": item["item"], "selectedCards": cards}

    def _chance(self, odds):
        return self._random.random() < odds


def _appeal(item, wanted):
    if item["kind"] == "pack":  # The last items to be found are in packs.
        return 0.9 if len(wanted) < 10 or re.search("arcana|spectral", item["key"]) else 0.2
    return {"voucher": 1, "spectral": 0.8}.get(item["kind"], 0.25)


def _select(action, forced, cards):
    selected = list(dict.fromkeys([*forced, *cards]))[:5]
    return {"type": "selectCards", "action": action, "selectedCards": selected}


def _face(card):
    """The rank and suit in a card's id. A face-down card is like no other."""
    return match.groups() if (match := re.match(r"(10|\w)([SHDC])", card)) else (card, card)


def _strength(cards):
    ranks, suits = zip(*map(_face, cards), strict=True)
    places = sorted("2 3 4 5 6 7 8 9 10 J Q K A".find(rank) for rank in ranks)
    is_straight = len(set(ranks)) == 5 and places[-1] - places[0] <= 9
    matches = sum(count**2 for count in Counter(ranks).values())
    return matches + 7 * (len(set(suits)) == 1) + 6.5 * is_straight
