"""A round: three piles, some plays and discards, and a score to reach.

The piles hold ids, not cards, so that storing a move never rewrites the deck.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from antehall_engine.cards.frozen import FrozenDict
from antehall_engine.cards.zones import (
    CardZone,
    CardZoneType,
    add_cards_to_zone,
    create_zone,
    remove_cards_from_zone,
    reorder_zone,
)
from antehall_engine.patch import Patch
from antehall_engine.poker.values import Number, number
from antehall_engine.views import PublicView

DRAW, HAND, DISCARD = "draw", "hand", "discard"

_EMPTY_PILES = {
    DRAW: create_zone(DRAW, CardZoneType.DECK),
    HAND: create_zone(HAND, CardZoneType.HAND),
    DISCARD: create_zone(DISCARD, CardZoneType.DISCARD),
}


class Round(Struct, frozen=True, rename="camel"):
    zones: Mapping[str, CardZone]
    hand_size: int
    plays_left: int
    discards_left: int
    target_score: Number
    total_score: Number = 0
    current_action_score: Number = 0

    @property
    def hand(self) -> tuple[str, ...]:
        return self.zones[HAND].cards

    @property
    def draw_pile(self) -> tuple[str, ...]:
        """The next card to be drawn comes first."""
        return self.zones[DRAW].cards

    @property
    def discard_pile(self) -> tuple[str, ...]:
        return self.zones[DISCARD].cards

    @property
    def room_in_hand(self) -> int:
        return max(0, self.hand_size - len(self.hand))

    @property
    def is_won(self) -> bool:
        return self.total_score >= self.target_score

    @property
    def is_spent(self) -> bool:
        """Whether no further hand can be played."""
        return not self.plays_left or not self.zones[HAND].cards

    @property
    def is_over(self) -> bool:
        return self.total_score >= self.target_score or self.is_spent

    def draw(self, count: int) -> "Round":
        draw, hand = self.zones[DRAW], self.zones[HAND]
        return self.with_zones(
            replace(draw, cards=draw.cards[count:]),
            replace(hand, cards=hand.cards + draw.cards[:count]),
        )

    def lay_down(self, card_ids: Sequence[str]) -> "Round":
        return self.with_zones(
            remove_cards_from_zone(self.zones[HAND], card_ids),
            add_cards_to_zone(self.zones[DISCARD], card_ids),
        )

    def exchange(self, card_ids: Sequence[str], order: Callable[[str], int]) -> "Round":
        """Lays these down, refills the hand and sorts it. No two cards may tie in `order`."""
        draw, hand, discard = self.zones[DRAW], self.zones[HAND], self.zones[DISCARD]
        kept = set(hand.cards).difference(card_ids)
        room = self.hand_size - len(kept)
        zones = FrozenDict(
            draw=replace(draw, cards=draw.cards[room:]),
            hand=replace(hand, cards=tuple(sorted([*kept, *draw.cards[:room]], key=order))),
            discard=replace(discard, cards=(*discard.cards, *card_ids)),
        )
        return replace(self, zones=zones)

    def arrange(self, hand: Iterable[str]) -> "Round":
        return self.with_zones(reorder_zone(self.zones[HAND], hand))

    def spend_play(self) -> "Round":
        return replace(self, plays_left=self.plays_left - 1)

    def spend_discard(self) -> "Round":
        return replace(self, discards_left=self.discards_left - 1, current_action_score=0)

    def add_score(self, score: Number) -> "Round":
        total = number(self.total_score + score)
        return replace(self, total_score=total, current_action_score=score)

    def with_zones(self, *changed: CardZone) -> "Round":
        zones = dict(self.zones)
        for zone in changed:
            zones[zone.id] = zone
        return replace(self, zones=FrozenDict(zones))


def stack(order: Iterable[str]) -> Mapping[str, CardZone]:
    """The piles before the deal, with the whole deck in the draw pile."""
    return FrozenDict({**_EMPTY_PILES, DRAW: replace(_EMPTY_PILES[DRAW], cards=tuple(order))})


def piled(
    draw: Iterable[str] = (), hand: Iterable[str] = (), discard: Iterable[str] = ()
) -> Mapping[str, CardZone]:
    piles = {DRAW: draw, HAND: hand, DISCARD: discard}
    return FrozenDict({id: replace(_EMPTY_PILES[id], cards=tuple(piles[id])) for id in piles})


def round_view(round: Round) -> PublicView:
    """What everyone may know of a round."""
    return {
        "playsLeft": round.plays_left,
        "discardsLeft": round.discards_left,
        "remainingDeckCount": len(round.draw_pile),
        "currentActionScore": round.current_action_score,
        "totalScore": round.total_score,
        "targetScore": round.target_score,
    }


def round_changes(old: Round, new: Round) -> Patch:
    """The merge patch from the one's `round_view` to the other's."""
    patch: Patch = {}
    if new.plays_left != old.plays_left:
        patch["playsLeft"] = new.plays_left
    if new.discards_left != old.discards_left:
        patch["discardsLeft"] = new.discards_left
    if (remaining := len(new.zones[DRAW].cards)) != len(old.zones[DRAW].cards):
        patch["remainingDeckCount"] = remaining
    if new.current_action_score != old.current_action_score:
        patch["currentActionScore"] = new.current_action_score
    if new.total_score != old.total_score:
        patch["totalScore"] = new.total_score
    if new.target_score != old.target_score:
        patch["targetScore"] = new.target_score
    return patch
