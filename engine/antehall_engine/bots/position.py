"""Rebuilds from a view a run that the engine's own rules can be asked about.

It holds what the player sees and no more: the draw pile is in no real order, face-down cards are
blanks, and face-down jokers are left out.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import inf
from typing import Any

from msgspec.structs import replace

from antehall_engine.modes import seat_options
from antehall_engine.poker.card import STONE, Edition, Enhancement, PlayingCard, Seal, Suit
from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.poker.values import HandType
from antehall_engine.round.state import HAND, Round, stack
from antehall_engine.rulesets import Ruleset
from antehall_engine.run.core.state import (
    Blind,
    CardTarget,
    Deck,
    Item,
    Kind,
    Phase,
    RoundNotes,
    RunSeat,
    Setup,
)
from antehall_engine.run.core.working_run import Run

# A room's whole view, or a part of one. The engine does not know the room's own fields.
View = Mapping[str, Any]

_CLASSIC_SETUP = Setup("", "", "red_deck", "white_stake")  # These two change no score.
_CLASSIC_DECK = Deck(dict(STANDARD_DECK), {}, len(STANDARD_DECK))
_CODES_HELD = dict.fromkeys(STANDARD_DECK, 10**6)  # So that a new card gets an id that is free.
_HAND_TYPES = {hand_type.value: hand_type for hand_type in HandType}


def run_from_view(view: View, ruleset: Ruleset) -> Run:
    return Run.of(_seat(view), ruleset)


def _seat(view: View) -> RunSeat:
    you, player = view["you"], own_player(view)
    if "deck" not in you:
        # A classic view does not list what was thrown away, so any other card may yet come.
        round = _round(player, you["hand"], _without(STANDARD_DECK, you["hand"]))
        return RunSeat(_CLASSIC_SETUP, Phase.PLAYING, deck=_CLASSIC_DECK, round=round)

    options, record, boss = view["options"], you["record"], you["blinds"]["boss"]
    jokers = [joker for joker in you["jokers"] if not joker.get("faceDown")]
    played = {_HAND_TYPES[name]: of["played"] for name, of in you["handTypes"].items()}
    hands_played = sum(played.values())
    return RunSeat(
        _setup(options, player),
        Phase(player["phase"]),
        money=you["money"],
        ante=player["ante"],
        blind=Blind(player["blind"]),
        boss_key=boss.get("key", ""),
        marked_hand=_HAND_TYPES[boss.get("markedHand", HandType.HIGH_CARD)],
        deck=_deck(you),
        round=_round(player, you["hand"], _without(you["deck"], you["drawn"])),
        notes=RoundNotes(
            started=player["phase"] == Phase.PLAYING,
            hands=tuple(_HAND_TYPES[name] for name in record["handsThisRound"]),
            discards_used=record["discardsThisRound"],
            boss_disabled=boss.get("disabled") or "duel" in boss,
            forced=forced_entry(you),
        ),
        jokers=tuple(read_item(joker, hands_played) for joker in jokers),
        consumables=tuple(map(read_item, you["consumables"])),
        vouchers=tuple(you["vouchers"]),
        levels={_HAND_TYPES[name]: level for name, level in you["levels"].items()},
        targets=_targets([*jokers, *you.get("shop", ()), *you.get("pack", ())]),
        times_played={hand_type: times for hand_type, times in played.items() if times},
        times_used=record["used"],
        last_used=record.get("lastUsed"),
        counts=record.get("counts", {}),
        blinds_skipped=record["blindsSkipped"],
    )


def own_player(view: View) -> View:
    player: View = view["players"][view["you"]["playerId"]]
    return player


def score_to_go(view: View) -> float:
    """What the round still asks for. A duel asks for all that can be had."""
    standing = view.get("team") or own_player(view)
    return inf if standing.get("duel") else standing["targetScore"] - standing["totalScore"]


def forced_entry(you: View) -> str | None:
    return next((entry for entry, of in you.get("cards", {}).items() if of.get("forced")), None)


def read_hand(you: View) -> list[PlayingCard]:
    traits = you.get("cards", {})
    return [read_card(entry, traits.get(entry, {})) for entry in you["hand"]]


def read_card(entry: str, traits: View) -> PlayingCard:
    if entry.startswith("?"):
        # A debuffed stone forms no hand and scores nothing, which is all that can be counted on.
        return PlayingCard("2", Suit.SPADES, entry, STONE, debuffed=True)
    if not traits:
        return _plain_card(entry)
    return replace(
        _plain_card(entry),
        enhancement=Enhancement(traits["enhancement"]) if "enhancement" in traits else None,
        edition=Edition(traits["edition"]) if "edition" in traits else None,
        seal=Seal(traits["seal"]) if "seal" in traits else None,
        extra_chips=traits.get("extraChips", 0),
        debuffed=traits.get("debuffed", False),
    )


def is_blank(card: PlayingCard) -> bool:
    return card.id.startswith("?")


def read_item(shown: View, hands_played: int = 0) -> Item:
    kind = Kind(shown["kind"])
    return Item(
        shown["item"],
        kind,
        shown["key"],
        edition=Edition(shown["edition"]) if "edition" in shown else None,
        card=read_card(shown["key"], shown) if kind is Kind.CARD else None,
        sell_bonus=shown["sellValue"] - max(1, shown["price"] // 2) if "sellValue" in shown else 0,
        counter=shown.get("value", 0),
        ticks=hands_played - shown["handsSince"] if "handsSince" in shown else 0,
        hand=_HAND_TYPES.get(shown.get("hand", "")),
        eternal=shown.get("eternal", False),
        rental=shown.get("rental", False),
        rounds_left=shown.get("roundsLeft"),
        debuffed=shown.get("debuffed", False),
    )


@lru_cache(maxsize=1024)
def _plain_card(entry: str) -> PlayingCard:
    return replace(STANDARD_DECK[entry.partition("#")[0]], id=entry)


def _without(cards: Iterable[str], gone: Iterable[str]) -> list[str]:
    return sorted({*cards}.difference(gone))


def _deck(you: View) -> Deck:
    cards = {entry: read_card(entry, traits) for entry, traits in sorted(you["deck"].items())}
    cards |= {card.id: card for card in read_hand(you)}
    # Blanks count twice here, and must not seem to have grown the deck.
    extra = len(cards) - you["record"]["deckSize"]
    return Deck(cards, _CODES_HELD, you["record"]["startingDeckSize"] + extra)


def _setup(options: View, player: View) -> Setup:
    seat = seat_options.read_view(player)
    return Setup(
        "",
        "",
        seat.deck or options["deck"],
        options["stake"],
        _last_ante(options, player["ante"]),
        extra_hands=seat.handicap.hands,
        extra_discards=seat.handicap.discards,
    )


def _last_ante(options: View, ante: int) -> int | None:
    if "finalAnte" not in options or options.get("endless"):
        return None
    return max(int(options["finalAnte"]), ante)


def _round(player: View, hand: Sequence[str], unseen: Sequence[str]) -> Round:
    zones = stack(unseen)
    round = Round(zones, len(hand), player["playsLeft"], player["discardsLeft"], 0)
    return round.with_zones(replace(zones[HAND], cards=tuple(hand)))


def _targets(items: Sequence[View]) -> dict[str, CardTarget]:
    return {
        item["key"]: CardTarget(item.get("rank"), Suit(item["suit"]) if "suit" in item else None)
        for item in items
        if "rank" in item or "suit" in item
    }
