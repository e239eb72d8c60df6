"""The working copy of a run, which one command edits and then freezes or drops.

Its fields are reassigned, never edited, so whatever a command leaves alone keeps its identity.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from msgspec.structs import astuple, replace

from antehall_engine.events import GameEvent
from antehall_engine.poker.card import Enhancement, PlayingCard
from antehall_engine.poker.values import SECRET_HANDS, HandType
from antehall_engine.run.core.definitions import Content, Definition
from antehall_engine.run.core.modifiers import Modifiers
from antehall_engine.run.core.opponent import Opponent
from antehall_engine.run.core.owned_joker import Listener, OwnedJoker, doom, listeners_by_moment
from antehall_engine.run.core.randomness import RunRandom
from antehall_engine.run.core.ruleset import RunRuleset
from antehall_engine.run.core.state import CONSUMABLE_KINDS, Blind, Item, Kind, RunFields, RunSeat
from antehall_engine.run.core.storable import check_storable

P = ParamSpec("P")
R = TypeVar("R")
K = TypeVar("K")
JokerT = TypeVar("JokerT", bound=OwnedJoker)

_FIELD_COUNT = len(RunFields.__struct_fields__)
_HAND_TYPES = tuple(HandType)
_BOSS = Blind.BOSS  # Looking a member up on its enum is slow.


class ActiveBoss(Definition):
    """What the working copy asks of a boss. `hooks/boss.py` adds the other hooks."""

    category = "boss"

    def debuffs(self, run: "Run", card: PlayingCard) -> bool:
        return False


class ActiveRule(Definition):
    """What the working copy asks of a mod's rule. `hooks/rule.py` adds the other hooks."""

    category = "rule"
    text = ""

    def adjust_run(self, run: "Run", modifiers: Modifiers) -> None:
        """As `adjust`, where the effect depends on the run. `run.modifiers` is not ready yet."""
        self.adjust(modifiers)


class Run(RunFields, dict=True):
    """Make one with `of`."""

    @classmethod
    def of(cls, seat: RunSeat, ruleset: RunRuleset) -> "Run":
        values = astuple(seat)[:_FIELD_COUNT]  # A mode may add fields.
        run = cls(*values)
        run._open(ruleset, values)
        return run

    @classmethod
    def reading(cls, seat: RunSeat, ruleset: RunRuleset) -> "Run":
        """One run for all who only look at this seat. Never edit it."""
        run: Run | None = seat.__dict__.get("run")
        if run is None or run.ruleset is not ruleset:
            run = seat.__dict__["run"] = cls.of(seat, ruleset)
        return run

    def remember(self, look: Callable[["Run"], R]) -> R:
        """For a run from `reading`: what `look` gives, worked out once. Never edit that either."""
        kept: dict[str, R] = self.__dict__
        if look.__name__ not in kept:
            kept[look.__name__] = look(self)
        return kept[look.__name__]

    def _open(self, ruleset: RunRuleset, values: Sequence[object]) -> None:
        self._as_opened = values if ruleset.mods else None  # The base game's tests vouch for it.
        self.ruleset, self.content, self.switches = ruleset, ruleset.content, ruleset.switches
        self.limits = ruleset.limits
        self.events: list[GameEvent] = []
        self.random = RunRandom(self.setup.key, self.stream_positions)
        jokers = ruleset.content.all(OwnedJoker)
        self.row = [jokers[item.key].with_item(item) for item in self.jokers]
        self.opponent: Opponent[Run] | None = None  # During a move in `versus`, with mods.
        self.in_use: Item | None = None  # The consumable that is acting.
        self.arriving: list[Item] | None = None  # While new jokers must wait to join the row.
        self._keeping_slots: list[Item] = []  # Of doomed jokers.
        self._passes = 0
        self._extra_slots: tuple[Sequence[Item], int] = (), 0
        self._work_out_modifiers()

    def freeze(self) -> RunSeat:
        if (jokers := tuple([joker.item for joker in self.row])) != self.jokers:
            self.jokers = jokers
        self.stream_positions = self.random.positions
        if self._as_opened:
            check_storable(self._as_opened, astuple(self))
        return RunSeat(*astuple(self))

    def note(self, **fields: object) -> None:
        self.notes = replace(self.notes, **fields)

    def change_round(self, **fields: object) -> None:
        if (changed := replace(self.round, **fields)) != self.round:
            self.round = changed

    # What is in force.

    def refresh(self) -> None:
        """Call it after any change to what the modifiers, boss or listeners follow from."""
        discards_before = self.modifiers.discards
        self._work_out_modifiers()
        if self.notes.started:
            left = self.round.discards_left + self.modifiers.discards - discards_before
            self.change_round(discards_left=max(0, left), hand_size=self.modifiers.hand_size)

    def _work_out_modifiers(self) -> None:
        faces_boss = self.notes.started and self.blind is _BOSS
        self.active_boss: ActiveBoss | None = None
        if faces_boss and self.boss_key and not self.notes.boss_disabled:
            self.active_boss = self.content.get(ActiveBoss, self.boss_key)
        self._listeners: Mapping[str, Sequence[Listener]] | None = None  # Views need none.
        self.perks, lasting = _perks(self.content, self.setup.stake, self.setup.deck, self.vouchers)
        modifiers = replace(lasting)
        modifiers.hand_size += self.notes.extra_hand_size - self.hand_size_lost
        if (setup := self.setup).extra_hands or setup.extra_discards:
            modifiers.hands += setup.extra_hands
            modifiers.discards += setup.extra_discards
        for joker in self.row:
            if "adjust" in joker.hooks and joker.is_active:
                joker.adjust(modifiers)
        for rule in self.content.rules:
            cast(ActiveRule, rule).adjust_run(self, modifiers)
        if self.active_boss:
            self.active_boss.adjust(modifiers)
        if modifiers.hand_size > self.limits.hand:
            modifiers.hand_size = self.limits.hand
        self.modifiers: Modifiers = modifiers

    # Jokers' hooks.

    def listeners(
        self, hook: Callable[Concatenate[JokerT, P], R]
    ) -> Sequence[tuple[OwnedJoker, OwnedJoker, Callable[P, R]]]:
        """Who answers at the moment of this hook, such as `Joker.on_card`, left to right."""
        if self._listeners is None:
            self._listeners = listeners_by_moment(self.row)
        return self._listeners.get(hook.__name__, ())

    def fire(
        self, hook: Callable[Concatenate[JokerT, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Runs one pass over the jokers that answer to a hook."""
        if not (listeners := self.listeners(hook)):
            return
        self._passes += 1
        only_grows = hook.__name__.startswith("grow_")
        for owned, source, answer in listeners:
            if owned.doomed or source.doomed:
                continue
            before = None if only_grows or owned.item.face_down else self._holdings()
            answer(*args, **kwargs)
            if before and before != self._holdings():
                player, item = self.setup.player, owned.item.id
                self.events.append({"type": "jokerActed", "playerId": player, "item": item})
        self._passes -= 1
        self._remove_doomed()

    def _holdings(self) -> tuple[object, ...]:
        """What a joker may change. A destroyed joker shows as one more event."""
        return self.money, self.items_made, self.deck, self.levels, len(self.events)

    def destroy_joker(self, joker: OwnedJoker, *, frees_slot_at_once: bool = True) -> None:
        """During a pass it stays in its place, doomed, so that its neighbours do not change."""
        doom(joker)
        if not frees_slot_at_once:
            self._keeping_slots.append(joker.item)
        player, item = self.setup.player, joker.item.id
        self.events.append({"type": "jokerDestroyed", "playerId": player, "item": item})
        self._remove_doomed()

    def _remove_doomed(self) -> None:
        if not self._passes and any(joker.doomed for joker in self.row):
            self.row = [joker for joker in self.row if not joker.doomed]
            self._keeping_slots.clear()
            self.refresh()

    # Items and slots.

    def new_item(self, kind: Kind, key: str, **fields: Any) -> Item:
        return Item(self.new_id(), kind, key, self.items_made, **fields)

    def new_id(self) -> str:
        self.items_made += 1
        return f"i{self.items_made}"

    def extra_slots(self, item: Item) -> int:
        return self.content[item.edition].extra_slots if item.edition else 0

    @property
    def joker_slots(self) -> int:
        slots = self.modifiers.joker_slots
        for item in self._jokers_in_slots():
            if item.edition:
                slots += self.extra_slots(item)
        return min(slots, self.limits.jokers)

    @property
    def consumable_slots(self) -> int:
        # Every trigger of a hand may ask, so count again only when the consumables have changed.
        if self._extra_slots[0] is not self.consumables:
            self._extra_slots = self.consumables, sum(map(self.extra_slots, self.consumables))
        return min(self.modifiers.consumable_slots + self._extra_slots[1], self.limits.consumables)

    def room_for(self, kind: Kind) -> int:
        if kind is Kind.JOKER:
            return max(0, self.joker_slots - len(self._jokers_in_slots()))
        return max(0, self.consumable_slots - len(self.consumables))

    def is_at_limit(self, kind: Kind) -> bool:
        """Whether one more is too many, even if it brings its own slot."""
        if kind is Kind.JOKER:
            return len(self._jokers_in_slots()) >= self.limits.jokers
        if kind is Kind.CARD:
            return len(self.deck.cards) >= self.limits.deck
        return kind in CONSUMABLE_KINDS and len(self.consumables) >= self.limits.consumables

    def _jokers_in_slots(self) -> list[Item]:
        kept = [joker.item for joker in self.row if not joker.doomed]
        return [*kept, *self._keeping_slots, *(self.arriving or ())]

    # Cards.

    @property
    def room_for_cards_in_hand(self) -> int:
        """How many new cards the limits let join both the hand and the deck."""
        return min(self.limits.hand - len(self.round.hand), self.limits.deck - len(self.deck.cards))

    def card(self, card_id: str) -> PlayingCard:
        """The card as it counts now. Debuffs are never stored, so none can go stale."""
        card, boss = self.deck.cards[card_id], self.active_boss
        return replace(card, debuffed=True) if boss and boss.debuffs(self, card) else card

    @property
    def hand(self) -> list[PlayingCard]:
        card = self.card if self.active_boss else self.deck.cards.__getitem__
        return list(map(card, self.round.hand))

    def count_in_deck(self, enhancement: Enhancement | None) -> int:
        return self.deck.enhancements[enhancement]

    # Hand types, records and chance.

    def level(self, hand_type: HandType) -> int:
        return self.levels.get(hand_type, 1)

    def level_up(self, hand_type: HandType, levels: int = 1) -> None:
        self.levels = {**self.levels, hand_type: self.level(hand_type) + levels}

    def is_visible(self, hand_type: HandType) -> bool:
        return hand_type not in SECRET_HANDS or hand_type in self.times_played

    def random_visible_hand(self, stream: str, other_than: HandType | None = None) -> HandType:
        drawn = self.random.from_pool(
            stream, _HAND_TYPES, lambda hand: self.is_visible(hand) and hand is not other_than
        )
        assert drawn is not None
        return drawn

    @property
    def most_played(self) -> HandType | None:
        """Of equals, the strongest."""
        played = [hand for hand in reversed(_HAND_TYPES) if hand in self.times_played]
        return max(played, key=self.times_played.__getitem__, default=None)

    @property
    def hands_played(self) -> int:
        return sum(self.times_played.values())

    def uses_of(self, kind: Kind) -> list[int]:
        """For each consumable of this kind that the run has used, how often."""
        return [uses for key, uses in self.times_used.items() if self.content[key].category == kind]

    def has_stake(self, key: str) -> bool:
        """Whether the run is at this stake or a higher one."""
        return any(perk.key == key for perk in self.perks)

    def count(self, name: str) -> int:
        return self.counts.get(name, 0)

    def add_count(self, name: str, amount: int) -> None:
        """Keeps a number for the rest of the run. Start its name with that of your mod."""
        self.counts = {**self.counts, name: self.count(name) + int(amount)}

    def clear_count(self, name: str) -> None:
        if name in self.counts:
            self.counts = {other: n for other, n in self.counts.items() if other != name}

    def one_in(self, odds: int, stream: str) -> bool:
        return self.random.fraction(stream) * odds < self.modifiers.odds_factor


def counted(counts: Mapping[K, int], key: K) -> Mapping[K, int]:
    """`counts`, with one more of `key`."""
    return {**counts, key: counts.get(key, 0) + 1}


@lru_cache(maxsize=4096)
def _perks(
    content: Content, stake: str, deck: str, vouchers: tuple[str, ...]
) -> tuple[Sequence[Definition], Modifiers]:
    """What lasts for the run, in the order that it acts on a hand, and the modifiers it makes."""
    stakes = [key for key, each in content.all(Definition).items() if each.category == "stake"]
    perks = [content[key] for key in (*stakes[: stakes.index(stake) + 1], *vouchers, deck)]
    modifiers = Modifiers()
    for perk in perks:
        perk.adjust(modifiers)
    return perks, modifiers
