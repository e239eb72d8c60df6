"""Scores a hand that is described on its own, as `antehall score` and the test vectors do.

The description becomes a run in mid-round, and the hand goes through the pipeline of a live game.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from antehall_engine.cards.zones import CardZone
from antehall_engine.chance import game_key
from antehall_engine.poker.card import Enhancement, PlayingCard
from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.poker.hands import MAX_PLAYED
from antehall_engine.rejection import Message
from antehall_engine.round.state import DISCARD, DRAW, HAND
from antehall_engine.rulesets import Ruleset, load_ruleset, ruleset_name
from antehall_engine.run import blinds
from antehall_engine.run.core.deck_edits import new_deck
from antehall_engine.run.core.ruleset import NO_LIMITS
from antehall_engine.run.core.state import (
    Blind,
    Phase,
    RoundNotes,
    RunSeat,
    Setup,
)
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.boss import Boss
from antehall_engine.run.hooks.perks import StartingDeck, Voucher
from antehall_engine.run.notation import (
    Count,
    Level,
    WrittenConsumable,
    WrittenJoker,
    add_consumable,
    add_joker,
    look_up,
    parse_hand_type,
    parse_modified_card,
)
from antehall_engine.run.play import play_cards

Cards = Annotated[int, Meta(ge=0, le=10_000)]


class CaseDeck(Struct, frozen=True):
    id: str = "red_deck"
    size: Cards | None = None
    steel: Cards = 0
    stone: Cards = 0
    enhanced: Cards = 0


class Case(Struct, frozen=True, rename="camel"):
    played: tuple[str, ...]
    held: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()
    jokers: Annotated[tuple[str | WrittenJoker, ...], Meta(max_length=100)] = ()
    levels: Mapping[str, Level] = field(default_factory=dict)
    boss: str | None = None
    money: Annotated[int, Meta(ge=-(10**15), le=10**15)] = 0
    plays_left: Count = 3
    discards_left: Count = 3
    deck_remaining: Cards | None = None
    deck: str | CaseDeck = CaseDeck()
    vouchers: Annotated[tuple[str, ...], Meta(max_length=100)] = ()
    consumables: Annotated[tuple[str | WrittenConsumable, ...], Meta(max_length=1000)] = ()
    times_played: Mapping[str, Count] = field(default_factory=dict)
    played_this_round: tuple[str, ...] = ()


_PARTS: Mapping[str, type[Struct]] = {
    "jokers": WrittenJoker,
    "consumables": WrittenConsumable,
    "deck": CaseDeck,
}


def score_case(
    description: object, seed: str = "", ruleset: Ruleset | None = None
) -> dict[str, Any]:
    """The `handScored` event, and `scoring`: the scoring cards' places among those played.

    The ruleset is today's unless one is given.
    Raises a `ValueError` that names the cause if the description is not a case.
    """
    try:
        case = msgspec.convert(description, Case, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(f"{error}.".replace("`$.", "`")) from None
    run = stage(case, seed, ruleset)
    play_cards(run, run.round.hand[: len(case.played)])
    event = next(event for event in run.events if event["type"] == "handScored")
    return {**event, "scoring": [event["cards"].index(card) for card in event["validCards"]]}


def ignored_keys(description: Mapping[str, object]) -> list[str]:
    """The keys that `score_case` does not read, once each, as in `stake` or `jokers.size`."""
    ignored = [key for key in description if key not in ("id", *Case.__struct_encode_fields__)]
    for name, shape in _PARTS.items():
        given = description.get(name)
        for part in given if isinstance(given, list | tuple) else [given]:
            if isinstance(part, Mapping):
                known = shape.__struct_encode_fields__
                ignored += [f"{name}.{key}" for key in part if key not in known]
    return list(dict.fromkeys(ignored))


def stage(case: Case, seed: str = "", ruleset: Ruleset | None = None) -> Run:
    """A run whose hand is the case's played cards, then its held ones."""
    if not 1 <= len(case.played) <= MAX_PLAYED:
        raise ValueError(f"A hand has 1 to {MAX_PLAYED} cards, not {len(case.played)}.")
    ruleset = ruleset or load_ruleset(ruleset_name())
    content = ruleset.content
    deck = CaseDeck(case.deck) if isinstance(case.deck, str) else case.deck
    deck_key = look_up(deck.id, Message("a deck"), content.all(StartingDeck), suffix="_deck").key
    run = Run.of(RunSeat(Setup("", game_key(seed), deck_key, "white_stake")), ruleset)
    run.limits = NO_LIMITS  # A case has caps of its own.
    vouchers = [
        look_up(name, Message("a voucher"), content.all(Voucher)).key for name in case.vouchers
    ]
    run.vouchers = tuple(dict.fromkeys(vouchers))
    run.phase, run.money = Phase.PLAYING, case.money
    run.levels = {parse_hand_type(name): level for name, level in case.levels.items()}
    run.times_played = {parse_hand_type(name): count for name, count in case.times_played.items()}
    run.notes = RoundNotes(started=True, hands=tuple(map(parse_hand_type, case.played_this_round)))
    if case.boss:
        boss = look_up(case.boss, Message("a boss"), content.all(Boss))
        run.blind, run.boss_key = Blind.BOSS, boss.key
    run.marked_hand = run.most_played or run.marked_hand
    _deal(run, case, deck)
    run.refresh()
    for joker in case.jokers:
        add_joker(run, WrittenJoker(joker) if isinstance(joker, str) else joker)
    for given in case.consumables:
        add_consumable(run, WrittenConsumable(given) if isinstance(given, str) else given)
    run.change_round(plays_left=case.plays_left + 1, discards_left=case.discards_left)
    return run


def _deal(run: Run, case: Case, deck: CaseDeck) -> None:
    starting_size = len(run.content.get(StartingDeck, run.setup.deck).cards(run))
    hand = [parse_modified_card(text) for text in (*case.played, *case.held)]
    needed = len(hand) + (case.deck_remaining or 0)
    size = max(starting_size, needed) if deck.size is None else deck.size
    if size < needed:
        raise ValueError(
            f"A deck of {size} cards cannot hold the {needed} that are in hand or left to draw."
        )
    cards = [*hand, *_rest_of_deck(hand, deck, size)]
    run.deck = replace(new_deck(cards), starting_size=starting_size)
    ids = tuple(run.deck.cards)
    undrawn = slice(len(hand), size if case.deck_remaining is None else needed)
    contents = {HAND: ids[: len(hand)], DRAW: ids[undrawn], DISCARD: ids[undrawn.stop :]}
    zones: Iterable[CardZone] = run.round.zones.values()
    run.round = run.round.with_zones(*(replace(zone, cards=contents[zone.id]) for zone in zones))
    blinds.pick_joker_targets(run)


def _rest_of_deck(hand: Sequence[PlayingCard], deck: CaseDeck, size: int) -> list[PlayingCard]:
    """Cards that bring the deck up to the given counts."""
    in_hand = [card.enhancement for card in hand if card.enhancement]
    rest: list[Enhancement | None] = []
    rest += [Enhancement.STEEL] * (deck.steel - in_hand.count(Enhancement.STEEL))
    rest += [Enhancement.STONE] * (deck.stone - in_hand.count(Enhancement.STONE))
    rest += [Enhancement.BONUS] * (deck.enhanced - len(in_hand) - len(rest))
    if len(hand) + len(rest) > size:
        raise ValueError(f"A deck of {size} cards cannot hold that many enhanced ones.")
    rest += [None] * (size - len(hand) - len(rest))
    plain = list(STANDARD_DECK.values())
    return [replace(plain[i % len(plain)], enhancement=each) for i, each in enumerate(rest)]
