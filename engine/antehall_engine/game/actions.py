"""Lists every legal move of a seat. A hand has hundreds, so each is made only when asked for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import comb
from operator import index as as_index
from typing import overload

from antehall_engine.game.offline_room import Json, OfflineRoom
from antehall_engine.poker.hands import MAX_PLAYED
from antehall_engine.rejection import Rejected
from antehall_engine.run.core.deck_edits import entry_of, hand_entries
from antehall_engine.run.core.state import CONSUMABLE_KINDS, Item, RunSeat
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import items
from antehall_engine.run.hooks.items import Consumable

_NOT_LISTED = ("arrangeJokers", "arrangeHand", "resign")
_PLAY_SIZES = range(1, MAX_PLAYED + 1)

Cards = tuple[str, ...]
# A command without its `selectedCards`, and the sets of cards that it takes, if it takes any.
Family = tuple[Json, "Selections | Sequence[Cards] | None"]


class Selections:
    """The sets of a hand's cards that have one of these sizes, and hold the forced card if any.

    The smallest come first, and each is in the order of the hand.
    """

    __slots__ = ("_count", "_forced", "_free", "_hand", "_sizes")

    def __init__(self, hand: Cards, sizes: range, forced: str | None = None) -> None:
        self._hand, self._forced = hand, forced
        self._free = hand if forced is None else tuple(card for card in hand if card != forced)
        self._sizes = sizes if forced is None else range(sizes.start - 1, sizes.stop - 1)
        self._count = sum([comb(len(self._free), size) for size in self._sizes])

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Cards]:
        for size in self._sizes:
            chosen = combinations(self._free, size)
            yield from chosen if self._forced is None else map(self._with_forced, chosen)

    def __getitem__(self, place: int) -> Cards:
        left = len(self._free)
        for size in self._sizes:
            if place < (of_size := comb(left, size)):
                break
            place -= of_size
        chosen = []
        for card in self._free:
            if not size:
                break
            left -= 1
            if place < (with_card := comb(left, size - 1)):
                chosen.append(card)
                size -= 1
            else:
                place -= with_card
        return tuple(chosen) if self._forced is None else self._with_forced(chosen)

    def __contains__(self, cards: Cards) -> bool:
        free = [card for card in cards if card != self._forced]
        return len(free) in self._sizes and cards == self._with_forced(free)

    def addable_to(self, chosen: set[str]) -> set[str]:
        """The cards that are in some set together with all of `chosen`."""
        has_room = len(chosen - {self._forced}) < self._sizes[-1]
        return {card for card in self._hand if has_room or card == self._forced} - chosen

    def _with_forced(self, chosen: Sequence[str]) -> Cards:
        return tuple([card for card in self._hand if card == self._forced or card in chosen])


class Actions(Sequence[Json]):
    """Reads as a list of commands does. Each command is a new dict, which the caller may keep."""

    __slots__ = ("_count", "families")

    def __init__(self, families: Sequence[Family]) -> None:
        self.families = families
        self._count = sum([1 if sets is None else len(sets) for _, sets in families])

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, place: int) -> Json: ...
    @overload
    def __getitem__(self, place: slice) -> list[Json]: ...
    def __getitem__(self, place: int | slice) -> Json | list[Json]:
        if isinstance(place, slice):
            return [self[each] for each in range(self._count)[place]]
        if not -self._count <= (rest := as_index(place)) < self._count:
            raise IndexError(f"There are {self._count} actions, so none has the index {place}.")
        rest %= self._count
        for command, sets in self.families:
            if sets is None and not rest:
                return command.copy()
            if sets is not None and rest < len(sets):
                return {**command, "selectedCards": [*sets[rest]]}
            rest -= 1 if sets is None else len(sets)
        raise AssertionError("The count is that of the families.")

    def __iter__(self) -> Iterator[Json]:
        for command, sets in self.families:
            if sets is None:
                yield command.copy()
            else:
                yield from ({**command, "selectedCards": [*cards]} for cards in sets)

    def __contains__(self, wanted: object) -> bool:
        if not isinstance(wanted, dict):
            return False
        cards = wanted.get("selectedCards")
        return any(
            command == wanted
            if sets is None
            else isinstance(cards, list)
            and {**command, "selectedCards": cards} == wanted
            and tuple(cards) in sets
            for command, sets in self.families
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | Actions):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        shown = 10
        return repr(self[:shown])[:-1] + (f", ... {len(self)} in all]" if self[shown:11] else "]")


def list_actions(room: OfflineRoom, index: int) -> Actions:
    """The mode says which types are legal, and the run's own checks say with what."""
    seat, families = room.state.seats[index], list[Family]()
    run = Run.reading(seat, room.mode.ruleset) if isinstance(seat, RunSeat) else None
    for kind in room.legal(index):
        if kind == "selectCards":
            hand = (
                _selections(run, _PLAY_SIZES) if run else Selections(seat.round.hand, _PLAY_SIZES)
            )
            families.append(({"type": kind, "action": "play"}, hand))
            if seat.round.discards_left:
                families.append(({"type": kind, "action": "discard"}, hand))
        elif run and kind in _ITEM_MOVES:
            families += _ITEM_MOVES[kind](run)
        elif kind not in _NOT_LISTED:
            families.append(({"type": kind}, None))
    return Actions(families)


def _buys(run: Run) -> Iterator[Family]:
    for item in run.shop.items if run.shop else ():
        command = {"type": "buy", "item": item.id}
        if not items.check_buy(run, item, (), use=False):
            yield command, None
        if item.kind in CONSUMABLE_KINDS:
            yield from _with_targets(run, item, {**command, "use": True}, _check_buy_and_use)


def _picks(run: Run) -> Iterator[Family]:
    for item in run.pack.items if run.pack else ():
        yield from _with_targets(run, item, {"type": "pick", "item": item.id}, items.check_pick)


def _uses(run: Run) -> Iterator[Family]:
    for item in run.consumables:
        yield from _with_targets(run, item, {"type": "use", "item": item.id}, items.check_use)


def _sales(run: Run) -> Iterator[Family]:
    for item in (*run.jokers, *run.consumables):
        if not items.check_sell(run, item):
            yield {"type": "sell", "item": item.id}, None


_ITEM_MOVES = {"buy": _buys, "pick": _picks, "use": _uses, "sell": _sales}


def _with_targets(
    run: Run, item: Item, command: Json, check: Callable[[Run, Item, Cards], Rejected | None]
) -> Iterator[Family]:
    consumable = run.content.get(Consumable, item.key) if item.kind in CONSUMABLE_KINDS else None
    if not (consumable and consumable.max_cards):
        if not check(run, item, ()):
            yield command, None
        return
    sizes = range(max(1, consumable.min_cards), min(consumable.max_cards, MAX_PLAYED) + 1)
    sets = _selections(run, sizes, bound=run.switches.forced_card_binds_consumables)
    if type(consumable).obstacle is not Consumable.obstacle:
        yield command, [cards for cards in sets if not check(run, item, cards)]
    elif sets and not check(run, item, sets[0]):  # Only an obstacle can tell these sets apart.
        yield command, sets


def _selections(run: Run, sizes: range, *, bound: bool = True) -> Selections:
    forced = run.notes.forced if bound else None
    return Selections(hand_entries(run), sizes, forced and entry_of(run, forced))


def _check_buy_and_use(run: Run, item: Item, cards: Cards) -> Rejected | None:
    return items.check_buy(run, item, cards, use=True)
