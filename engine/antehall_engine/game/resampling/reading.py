"""Turns what a view shows back into a run's state. What it does not show gets a stand-in."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from antehall_engine.bots.position import forced_entry, read_card, read_item
from antehall_engine.modes.base import Result, Ruleset, Settlement
from antehall_engine.modes.seat_group import GroupSeat, Vote
from antehall_engine.modes.versus.match import VersusSeat, progress_of
from antehall_engine.poker.card import Suit
from antehall_engine.poker.values import HandType
from antehall_engine.round.state import Round, piled
from antehall_engine.run.core.state import (
    Blind,
    CardTarget,
    Deck,
    FaceDown,
    HeldTag,
    Item,
    Kind,
    OpenPack,
    Phase,
    RoundNotes,
    RunSeat,
    Shop,
)
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.run.hooks.joker import Joker

View = Mapping[str, Any]
SeatT = TypeVar("SeatT", bound=RunSeat)


def read_settlement(shown: View) -> Settlement | None:
    if not (ended := shown.get("settlement")):
        return None
    return Settlement(ended["finalScore"], ended["targetScore"], Result(ended["result"]))


def read_round(round: Round, shown: View) -> Round:
    return replace(
        round,
        plays_left=shown["playsLeft"],
        discards_left=shown["discardsLeft"],
        target_score=shown["targetScore"],
        total_score=shown["totalScore"],
        current_action_score=shown["currentActionScore"],
    )


def read_progress(run: Run, shown: View, *, is_solo: bool = False) -> None:
    """Puts the run where a public view says that it stands."""
    run.ante, run.blind = shown["ante"], Blind(shown["blind"])
    run.blinds_skipped = shown.get("skips", run.blinds_skipped)
    if shown["phase"] == "waiting":
        run.phase = Phase.BLIND_SELECT if shown["playsLeft"] else Phase.PLAYING
    else:
        run.phase = Phase(shown["phase"])
    run.notes = RoundNotes()
    if shown.get("won") and not run.victory:
        run.victory = shown["targetScore"], shown["targetScore"]
    if run.phase is Phase.PLAYING:
        is_duel = shown.get("duel", False)
        stops_at_target = is_solo or ("duel" in shown and not is_duel)
        run.note(started=True, stops_at_target=stops_at_target, boss_disabled=is_duel)


def read_seat(model: SeatT, run: Run, shown: View) -> SeatT:
    """The run as a seat of `model`'s type, with the counts, vote, lives and result shown."""
    run.round = read_round(run.round, shown)
    if not isinstance(model, GroupSeat):
        return run.freeze()  # type: ignore[return-value]
    lives = shown.get("lives", 1)
    is_ready = shown["phase"] == "waiting" and run.phase is Phase.BLIND_SELECT and lives
    fields: dict[str, object] = {
        "vote": Vote(shown.get("vote", Vote.PLAY)) if is_ready else None,
        "settlement": read_settlement(shown) if run.phase is Phase.FINISHED else None,
        "meetings": model.meetings,
    }
    if "lives" in shown:
        fields["lives"] = lives
    if furthest := shown.get("furthest"):
        fields["furthest"] = progress_of(furthest["ante"], Blind(furthest["blind"]))
    return type(model).of(run, **fields)


def read_run(fresh: SeatT, ruleset: Ruleset, you: View, shown: View) -> SeatT:
    """A player's own run. `fresh` is the same seat at the start of a game."""
    run, record = Run.of(fresh, ruleset), you["record"]
    read_progress(run, shown, is_solo=not isinstance(fresh, GroupSeat))
    run.money, run.vouchers = you["money"], tuple(you["vouchers"])
    run.tags = tuple(map(_read_tag, you["tags"]))
    run.levels = {HandType(name): level for name, level in you["levels"].items()}
    run.times_played = {
        HandType(n): of["played"] for n, of in you["handTypes"].items() if of["played"]
    }
    run.times_used, run.last_used = {**record["used"]}, record.get("lastUsed")
    run.counts = {**record.get("counts", {})}
    run.blinds_skipped, run.discards_unused = record["blindsSkipped"], record["discardsUnused"]
    hands = tuple(map(HandType, record["handsThisRound"]))
    run.note(hands=hands, discards_used=record["discardsThisRound"])
    if run.phase is Phase.FINISHED and hands:  # It ended in a round, whose boss still shows.
        run.note(started=True)
    _read_cards(run, you, shown["remainingDeckCount"])
    _read_blinds(run, you["blinds"])
    _read_items(run, you)
    run.refresh()
    run.hand_size_lost = max(0, run.modifiers.hand_size - you["handSize"])
    run.note(extra_hand_size=max(0, you["handSize"] - run.modifiers.hand_size))
    run.change_round(hand_size=you["handSize"])
    run.boss_rerolls = int(
        bool(run.modifiers.boss_rerolls and "rerollCost" not in you["blinds"]["boss"])
    )
    _read_shop(run, you)
    seat = read_seat(fresh, run, shown)
    if isinstance(seat, VersusSeat) and seat.vote:
        return replace(seat, withdrew="withdraw" not in you["legal"])
    return seat


def _read_cards(run: Run, you: View, to_draw: int) -> None:
    """Any unseen card stands in for one that is face down."""
    listed = {entry: read_card(entry, traits) for entry, traits in you["deck"].items()}
    unseen = sorted(listed.keys() - {*you["drawn"]})
    spare, cards, face_down = unseen[to_draw:], {**listed}, {}
    # Changes to face-down cards are not listed: the deck may have more cards, or fewer.
    copies = you["record"]["deckSize"] - len(listed)
    spare += [f"?copy{n}" for n in range(copies)]
    numbers = [int(entry[1:]) for entry in you["hand"] if entry.startswith("?")]
    ids = {f"?{number}": spare.pop() for number in numbers}
    for number, card_id in [
        *zip(numbers, ids.values(), strict=True),
        *enumerate(spare, max(numbers, default=0) + 1),
    ]:
        face_down[card_id] = FaceDown(number, listed.get(card_id))
        cards[card_id] = listed.get(card_id) or replace(listed[min(listed)], id=card_id)
    for _ in range(-copies):
        del cards[spare.pop()]
    codes_held: dict[str, int] = {}
    for code, _, count in (entry.partition("#") for entry in listed):
        codes_held[code] = max(codes_held.get(code, 0), int(count or 1))
    run.deck = Deck(cards, codes_held, you["record"]["startingDeckSize"])
    discarded = [*(card for card in you["drawn"] if card not in you["hand"]), *spare]
    hand = [ids.get(entry, entry) for entry in you["hand"]]
    run.change_round(zones=piled(unseen[:to_draw], hand, discarded))
    turned_down = max((down.number for down in face_down.values()), default=0)
    forced = forced_entry(you)
    run.note(
        face_down=face_down, turned_down=turned_down, forced=forced and ids.get(forced, forced)
    )
    run.played_this_ante = tuple(card for card, of in you["cards"].items() if of.get("debuffed"))


def _read_blinds(run: Run, blinds: View) -> None:
    boss = blinds["boss"]
    run.skip_tags = {
        blind: _read_tag(blinds[blind]["tag"]) for blind in Blind if "tag" in blinds[blind]
    }
    run.skipped = tuple(blind for blind in Blind if blinds[blind].get("skipped"))
    run.boss_key = boss.get("key", "")
    run.bosses_drawn = {run.boss_key: 1} if run.boss_key else {}
    run.marked_hand = HandType(boss.get("markedHand", run.marked_hand))
    if boss.get("disabled"):
        run.note(boss_disabled=True)


def _read_items(run: Run, you: View) -> None:
    plain = next(joker for joker in run.content.all(Joker).values() if joker.is_fallback)
    row = [
        Item(shown["item"], Kind.JOKER, plain.key, face_down=True)
        if shown.get("faceDown")
        else _read_item(run, shown)
        for shown in you["jokers"]
    ]
    run.row = [run.content.get(Joker, item.key).with_item(item) for item in row]
    run.consumables = tuple(_read_item(run, shown) for shown in you["consumables"])
    run.targets = {**run.targets} | {
        shown["key"]: CardTarget(
            shown.get("rank"), Suit(shown["suit"]) if "suit" in shown else None
        )
        for shown in (*you["jokers"], *you.get("shop", ()), *you.get("pack", ()))
        if "rank" in shown or "suit" in shown
    }
    run.pack = None  # A starting tag may have opened one.
    if opened := you.get("openPack"):
        offered = tuple(_read_item(run, shown) for shown in you["pack"])
        run.pack = OpenPack("", opened["key"], opened["picksLeft"], offered)


def _read_shop(run: Run, you: View) -> None:
    run.shops_visited = int("shop" in you or run.hands_played > len(run.notes.hands))
    run.voucher_on_offer = pools.roll_voucher(run)
    if "shop" not in you:
        return
    items = tuple(replace(_read_item(run, each), free=not each["price"]) for each in you["shop"])
    run.voucher_on_offer = next((item.key for item in items if item.kind is Kind.VOUCHER), None)
    free = run.modifiers.free_rerolls
    if free and not you["rerollCost"]:
        run.shop = Shop(run.modifiers.reroll_price, items)
    else:
        run.shop = Shop(you["rerollCost"], items, free_rerolls_used=free)
    run.shop = replace(run.shop, receipt=tuple(you.get("receipt", ())))


def _read_item(run: Run, shown: View) -> Item:
    item = read_item(shown, run.hands_played)
    if "cardsToGo" not in shown:
        return item
    from_the_start = run.content.get(Joker, item.key).with_item(item).status(run)["cardsToGo"]
    return replace(item, ticks=from_the_start - shown["cardsToGo"])


def _read_tag(shown: View) -> HeldTag:
    return HeldTag(shown["key"], HandType(shown["hand"]) if "hand" in shown else None)
