"""For tests of content: arrange a run directly, and then play it as a room would.

The base game's own tests use this. docs/mods.md shows how.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Self
from unittest.mock import patch

from msgspec import convert
from msgspec.structs import replace

from antehall_engine import moves
from antehall_engine.chance import game_key
from antehall_engine.events import GameEvent
from antehall_engine.installed import in_load_order, installed
from antehall_engine.mod import Mod
from antehall_engine.modes.base import AnyState
from antehall_engine.modes.seat_group import GroupSeat
from antehall_engine.poker.values import HandType
from antehall_engine.rejection import Rejected
from antehall_engine.round.state import DRAW, HAND, stack
from antehall_engine.rulesets import Ruleset, build_ruleset, load_ruleset, ruleset_name
from antehall_engine.run import piles
from antehall_engine.run.blinds import prepare_round
from antehall_engine.run.core.definitions import Definition
from antehall_engine.run.core.randomness import RunRandom
from antehall_engine.run.core.state import Blind, HeldTag, Item, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import items, pools, shop
from antehall_engine.run.hooks.items import Consumable
from antehall_engine.run.notation import parse_modified_card
from antehall_engine.typed_names import nearest

__all__ = ["Group", "Player", "RefusedError", "Solo", "rolling"]

NAMES = ("ada", "bob", "cy", "di", "ed", "flo", "gus", "hal")
_OUT_OF_REACH = 10**12

# An item's key, or its key and values for its fields, as in `("ice_cream", {"counter": 5})`.
Spec = str | tuple[str, Mapping[str, Any]]


class RefusedError(Exception):
    """Its text is the code, then the message."""


class Group:
    """A game of any mode but `classic`. Iterating over it gives its players.

    It starts on the yellow deck with $4, so that the rules are the plain ones. `options` have the
    protocol's names.
    """

    def __init__(
        self,
        mode: str,
        seats: int = 2,
        seed: str = "test",
        *,
        mods: Sequence[Mod | str] = (),
        ruleset: Ruleset | None = None,
        **options: object,
    ) -> None:
        self.mode = (ruleset or _ruleset_with(mods)).modes[mode]
        options = {"deck": "yellow_deck", "startingMoney": 4} | options
        _check_names(options, self.mode.options_type.__struct_encode_fields__)
        rules = convert(options, self.mode.options_type)
        self.game: AnyState = self.mode.start(rules, NAMES[:seats], game_key(seed))
        self.events: list[Any] = []
        self.players = [Player(self, index) for index in range(seats)]

    def __iter__(self) -> Iterator["Player"]:
        return iter(self.players)

    def each(self, field: str) -> list[Any]:
        return [player[field] for player in self]

    def all_do(self, move: moves.Move) -> Self:
        for player in self:
            if player.outcome is None:
                player.do(move)
        return self

    def at_boss(self, key: str | None = None) -> Self:
        for player in self:
            with player.edit() as run:
                run.blind, run.boss_key = Blind.BOSS, key or run.boss_key
        return self

    def take(self, outcome: tuple[AnyState, list[GameEvent]] | Rejected) -> None:
        if isinstance(outcome, Rejected):
            raise RefusedError(f"{outcome.code}: {outcome.message}")
        self.game, events = outcome
        self.events += events

    def events_of(self, event_type: str) -> list[Any]:
        return [event for event in self.events if event["type"] == event_type]

    @property
    def outcomes(self) -> list[str | None]:
        return [player.outcome for player in self]

    @property
    def ranking(self) -> list[str]:
        return [NAMES[index] for index in self.mode.ranking(self.game)]


class Player:
    """One seat of a `Group`. Whatever arranges or moves returns the player, so calls chain."""

    def __init__(self, group: Group, index: int) -> None:
        self.group, self.index, self.mode = group, index, group.mode

    @contextmanager
    def edit(self) -> Iterator[Run]:
        """The run as a hook would get it, to change at will."""
        seat = self.seat
        run = Run.of(seat, self.mode.ruleset)
        yield run
        run.refresh()
        if not run.notes.started:
            prepare_round(run)
        edited = seat.with_run(run) if isinstance(seat, GroupSeat) else run.freeze()
        self.group.game = self.game.with_seat(self.index, edited)

    # What the player sees.

    @property
    def game(self) -> AnyState:
        return self.group.game

    @property
    def seat(self) -> Any:
        return self.game.seats[self.index]

    @property
    def public(self) -> dict[str, Any]:
        return {**self.mode.public_view(self.game.shared, self.seat)}

    @property
    def view(self) -> dict[str, Any]:
        return {**self.public, **self.mode.private_view(self.game.shared, self.seat)}

    def __getitem__(self, field: str) -> Any:
        return self.view[field]

    @property
    def legal(self) -> list[str]:
        return self.mode.legal(self.game.shared, self.seat)

    @property
    def turn(self) -> object:
        return self.mode.turn(self.seat)

    @property
    def outcome(self) -> str | None:
        settlement = self.mode.settlement(self.seat)
        return settlement.result if settlement else None

    @property
    def events(self) -> list[Any]:
        return [event for event in self.group.events if event.get("playerId") == NAMES[self.index]]

    @property
    def scored(self) -> Any:
        return self.event("handScored")

    @property
    def result(self) -> tuple[float, float]:
        """The last hand's chips and mult."""
        return self.scored["baseScore"], self.scored["multiplier"]

    @property
    def paid(self) -> dict[str, int]:
        """What the last cash-out paid, by key or source. Rent is left out."""
        lines = [line for line in self.event("cashOut")["lines"] if line["source"] != "rent"]
        return {line.get("key", line["source"]): line["money"] for line in lines}

    @property
    def value(self) -> Any:
        """The counter of the first joker that has one."""
        values = (joker["value"] for joker in self["jokers"] if "value" in joker)
        return _first(values, "No joker has a counter.")

    def event(self, event_type: str) -> Any:
        found = (event for event in reversed(self.events) if event["type"] == event_type)
        return _first(found, f"There has been no {event_type} event.")

    def keys(self, field: str) -> list[str]:
        return [item["key"] for item in self[field]]

    def kinds(self, field: str) -> list[str]:
        return [item["kind"] for item in self[field]]

    def find(self, field: str, key: str) -> Any:
        found = (item for item in self[field] if key in (item["item"], item.get("key")))
        return _first(found, f"There is no {key} in {field}.")

    def level(self, hand_type: str) -> Any:
        return self["levels"][hand_type]

    # Arranging.

    def give(self, *specs: Spec) -> Self:
        """Jokers and consumables, whether or not there is room."""
        with self.edit() as run:
            for spec in specs:
                pools.gain_item(run, _make(run, spec))
        return self

    def start(self, hand: str | None = None, target: int | None = _OUT_OF_REACH) -> Self:
        """Selects the blind, and sets its target unless `target` is None."""
        self.ready()
        if target:
            self.set_round(target_score=target)
        return self.hold(hand) if hand else self

    def set_round(self, **fields: object) -> Self:
        with self.edit() as run:
            run.change_round(**fields)
        return self

    def hold(self, cards: str) -> Self:
        """Makes these cards the hand. Each is the deck's own, with the given modifiers."""
        with self.edit() as run:
            deck, codes_held, ids = dict(run.deck.cards), dict(run.deck.codes_held), []
            for card in map(parse_modified_card, cards.split()):
                if card.id in ids:
                    codes_held[card.code] += 1
                    card = replace(card, id=f"{card.code}#{codes_held[card.code]}")
                if card.id not in deck or card.enhancement or card.edition or card.seal:
                    deck[card.id] = card
                ids.append(card.id)
            run.deck = replace(run.deck, cards=deck, codes_held=codes_held)
            zones = stack(card_id for card_id in deck if card_id not in ids)
            run.round = run.round.with_zones(
                *zones.values(), replace(zones[HAND], cards=tuple(ids))
            )
        return self

    def add_to_deck(self, cards: str) -> Self:
        with self.edit() as run:
            for text in cards.split():
                piles.add_card(run, parse_modified_card(text), DRAW)
        return self

    def offer(self, *specs: Spec) -> Self:
        """Puts these on sale in the shop, beating a blind first if need be. Money stays."""
        money = self["money"]
        if self["phase"] != "shop":
            self.win()
        with self.edit() as run:
            run.money = money
            shop.stock_shop(run, [_make(run, spec) for spec in specs])
        return self

    def open(self, pack: str) -> Self:
        return self.offer((pack, {"free": True})).buy(pack)

    def skip_for(self, tag: str, hand: str | None = None) -> Self:
        with self.edit() as run:
            held = HeldTag(tag, HandType(hand) if hand else None)
            run.skip_tags = {**run.skip_tags, run.blind: held}
        return self.skip()

    # Moves.

    def do(self, move: moves.Move) -> Self:
        self.group.take(self.mode.apply(self.game, self.index, move))
        return self

    def ready(self) -> Self:
        return self.do(moves.SelectBlind())

    def skip(self) -> Self:
        return self.do(moves.SkipBlind())

    def select(self, action: str, entries: Iterable[str]) -> Self:
        return self.do(moves.SelectCards(action, tuple(entries)))

    def play(self, cards: str, held: str = "") -> Self:
        return self._hold_and("play", cards, held)

    def discard(self, cards: str, held: str = "") -> Self:
        return self._hold_and("discard", cards, held)

    def win(self, cards: str = "2C", held: str = "") -> Self:
        self._enter_round().set_round(target_score=0 if self.seat.notes.hands else 1)
        return self.play(cards, held)

    def reach(self, total: int) -> Self:
        """Plays a lone 2, worth 7, that brings the round's score to `total`."""
        return self._enter_round().set_round(total_score=total - 7).play("2C")

    def finish_on(self, total: int) -> Self:
        """The same, as the last hand."""
        return self._enter_round().set_round(plays_left=1).reach(total)

    def run_out_of_cards(self) -> Self:
        """Discards the last card of the deck."""
        with self.hold("2C").edit() as run:
            pile = run.round.draw_pile
            run.round = run.round.draw(len(pile)).lay_down(pile)
        return self.select("discard", ["2C"])

    def buy(self, key: str, cards: str = "", use: bool = False) -> Self:
        return self.do(moves.Buy(self.find("shop", key)["item"], tuple(cards.split()), use))

    def use(self, key: str, cards: str = "") -> Self:
        return self.do(moves.Use(self.find("consumables", key)["item"], tuple(cards.split())))

    def pick(self, place: int = 0, cards: str = "") -> Self:
        return self.do(moves.Pick(self["pack"][place]["item"], tuple(cards.split())))

    def sell(self, key: str) -> Self:
        field = "consumables" if key in self.mode.ruleset.content.all(Consumable) else "jokers"
        return self.do(moves.Sell(self.find(field, key)["item"]))

    def reroll(self) -> Self:
        return self.do(moves.Reroll())

    def leave(self) -> Self:
        return self.do(moves.LeaveShop())

    def resign(self) -> Self:
        return self.do(moves.Resign())

    def time_out(self) -> Self:
        return self.do(self.mode.timeout_move(self.game, self.index))

    def _enter_round(self) -> Self:
        if self["phase"] == "shop":
            self.leave()
        return self._select_blind() if self["phase"] == "blind_select" else self

    def _select_blind(self) -> Self:
        return self.ready()

    def _hold_and(self, action: str, cards: str, held: str) -> Self:
        self._enter_round().hold(f"{cards} {held}")
        return self.select(action, self["hand"][: len(cards.split())])


class Solo(Player):
    """The player of a `run`, whose blinds are out of reach until `win` is called.

    Items are keys with spaces between. `fields` are set on the run, as in `ante=3`.
    """

    def __init__(
        self,
        jokers: str | Sequence[Spec] = "",
        consumables: str | Sequence[Spec] = "",
        *,
        mods: Sequence[Mod | str] = (),
        vouchers: str = "",
        tags: str = "",
        boss: str | None = None,
        seed: str = "test",
        money: int | None = 4,
        deck: str = "yellow_deck",
        stake: str = "white_stake",
        final_ante: int = 8,
        target_multiplier: float = 1,
        ruleset: Ruleset | None = None,
        **fields: object,
    ) -> None:
        group = Group(
            "run",
            1,
            seed,
            mods=mods,
            ruleset=ruleset,
            deck=deck,
            stake=stake,
            startingMoney=None,
            finalAnte=final_ante,
            targetMultiplier=target_multiplier,
        )
        super().__init__(group, 0)
        _check_names(fields, Run.__struct_fields__)
        with self.edit() as run:
            run.money = run.money if money is None else money
            if boss:
                run.blind, run.boss_key = Blind.BOSS, boss
            for name, value in fields.items():
                setattr(run, name, value)
            for key in vouchers.split():
                items.redeem_voucher(run, key)
            run.tags += tuple(map(HeldTag, tags.split()))
            for specs in (jokers, consumables):
                for spec in specs.split() if isinstance(specs, str) else specs:
                    pools.gain_item(run, _make(run, spec))

    def _select_blind(self) -> Self:
        return self.start()


def rolling(fraction: float) -> AbstractContextManager[object]:
    """Makes every roll in [0, 1) come out as `fraction`: 0 wins every "1 in N", 0.99 loses it."""
    return patch.object(RunRandom, "fraction", lambda _, name: fraction)


def _first(found: Iterable[Any], otherwise: str) -> Any:
    for each in found:
        return each
    raise LookupError(otherwise)


def _check_names(given: Iterable[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(f"There is no argument {name}. Did you mean {nearest(name, known)}?")


def _ruleset_with(mods: Sequence[Mod | str]) -> Ruleset:
    if not mods:
        return load_ruleset(ruleset_name())
    known = {**installed().mods, **{mod.name: mod for mod in mods if isinstance(mod, Mod)}}
    names = [mod if isinstance(mod, str) else mod.name for mod in mods]
    if missing := [name for name in names if name not in known]:
        raise LookupError(f"The mod {missing[0]} is not installed, or failed to load.")
    return build_ruleset(in_load_order(names, known))


def _make(run: Run, spec: Spec) -> Item:
    key, fields = (spec, {}) if isinstance(spec, str) else spec
    if key not in (known := run.content.all(Definition)):
        raise LookupError(f"There is no item {key}. Did you mean {nearest(key, known)}?")
    if (kind := Kind(known[key].category)) is Kind.JOKER:
        return replace(pools.new_joker(run, key), **fields)
    return run.new_item(kind, key, **fields)
