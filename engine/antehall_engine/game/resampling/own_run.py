"""Draws afresh what a player does not know of their own run, and keeps what they have seen.

Each step first puts the hidden things into a fixed order, so that their real one leaves no trace.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from antehall_engine.content.bosses import ThePillar
from antehall_engine.game.resampling.reading import SeatT, View
from antehall_engine.modes.base import Ruleset
from antehall_engine.modes.seat_group import GroupSeat
from antehall_engine.poker.card import Edition
from antehall_engine.round.state import piled
from antehall_engine.run import blinds, commands
from antehall_engine.run.blind_values import is_duel
from antehall_engine.run.core.sort_keys import cards_by_sort_key
from antehall_engine.run.core.state import Blind, Deck, FaceDown, Item, Phase
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools, shop
from antehall_engine.run.hooks.boss import DrawCause, boss_of
from antehall_engine.run.hooks.joker import Joker

STREAM = "resample"

_TRIES_AS_SEEN, _TRIES = 30, 1000


def redraw_hidden(
    seat: SeatT, ruleset: Ruleset, key: str, jokers_last_seen: Sequence[Item], you: View
) -> SeatT:
    run = Run.of(replace(seat, setup=replace(seat.setup, key=key), stream_positions={}), ruleset)
    _redraw_jokers(run, jokers_last_seen, you)
    _redraw_cards(run)
    _redraw_targets(run, jokers_last_seen)
    if not run.shops_visited:
        run.voucher_on_offer = pools.roll_voucher(run)
    if is_duel(run, Blind.BOSS):  # A boss is drawn all the same, and never shown.
        run.bosses_drawn = {}
        blinds.draw_boss(run)
    _forget_unneeded(run)
    return seat.with_run(run) if isinstance(seat, GroupSeat) else run.freeze()  # type: ignore[return-value]


def deal_stream(run: Run) -> str:
    """In a round it is that of the real deal, so that rivals who come to it get the same order."""
    return f"shuffle:{run.ante}:{run.blind}" if run.notes.started else STREAM


def _redraw_cards(run: Run) -> None:
    round, deck = run.round, run.deck
    slots = sorted(run.notes.face_down.items(), key=lambda slot: slot[1].number)
    cards = {card.id: card for card in deck.cards.values() if card.id not in run.notes.face_down}
    taken = {card_id: down.listed_as for card_id, down in slots if down.listed_as}
    cards = dict(sorted((cards | taken).items()))
    order = run.random.shuffle(deal_stream(run), cards_by_sort_key(cards.values()))
    unseen = {*round.draw_pile, *taken}

    boss = boss_of(run)
    candidates = run.random.shuffle_cards(STREAM, map(cards.__getitem__, unseen)) if slots else []
    # A boss that hides only some cards has told the player what these are.
    candidates.sort(key=lambda card: not any(boss.hides(run, card, cause) for cause in DrawCause))
    picks, new_ids, face_down = iter(candidates), {}, {}
    for old_id, down in slots:
        # One that is not listed is a copy of another face-down card.
        card = next(picks) if down.listed_as else replace((candidates or order)[0], id=old_id)
        new_ids[old_id], cards[card.id] = card.id, card
        face_down[card.id] = FaceDown(down.number, down.listed_as and card)
        if old_id not in deck.cards:  # It was destroyed.
            del cards[card.id]

    run.deck = Deck(cards, deck.codes_held, deck.starting_size)
    draw = [card.id for card in order if card.id in unseen and card.id not in face_down]
    hand = [new_ids.get(card_id, card_id) for card_id in round.hand]
    discarded = sorted(new_ids.get(card_id, card_id) for card_id in round.discard_pile)
    run.change_round(zones=piled(draw, hand, discarded))
    forced = run.notes.forced
    run.note(face_down=face_down, forced=forced and new_ids.get(forced, forced))


def _redraw_jokers(run: Run, last_seen: Sequence[Item], you: View) -> None:
    """Tries rows until one explains all that the player can tell of the real one."""
    places = [place for place, joker in enumerate(run.row) if joker.item.face_down]
    if not places:
        return
    round, shown = (
        run.round,
        (you["handSize"], you["jokerSlots"], you["debtLimit"], you["rerollCost"]),
    )
    known = sorted((replace(item, id="", serial=0) for item in last_seen), key=repr)
    for attempt in range(_TRIES):
        left = known[:]
        for place in places:
            item = _guess_joker(run, left, known)
            if attempt >= _TRIES_AS_SEEN:  # Something has changed them while they lay face down.
                item = replace(item, edition=run.random.choice(STREAM, [None, None, *Edition]))
            if not known:
                item = replace(
                    item, eternal=run.random.percent(STREAM, 10) and "sell" not in you["legal"]
                )
            item = replace(item, id=run.row[place].item.id, face_down=True)
            run.row[place] = run.content.get(Joker, item.key).with_item(item)
        run.refresh()
        run.round, modifiers = round, run.modifiers
        due = modifiers.hand_size, run.joker_slots, modifiers.debt_limit, shop.reroll_price(run)
        if due == shown and _allows_the_same(run, you):
            return


def _guess_joker(run: Run, left: list[Item], known: Sequence[Item]) -> Item:
    if left:
        return left.pop(run.random.choice(STREAM, range(len(left))))
    if known:  # More lie there than were turned down, so one has been copied.
        return run.random.choice(STREAM, known)
    return pools.new_joker(run, run.random.choice(STREAM, sorted(run.content.all(Joker))))


def _allows_the_same(run: Run, you: View) -> bool:
    legal = commands.legal(run)
    same = all((move in legal) == (move in you["legal"]) for move in ("use", "sell"))
    return same or run.phase is not Phase.PLAYING or "selectCards" not in you["legal"]


def _redraw_targets(run: Run, last_seen: Sequence[Item]) -> None:
    """Every joker that looks for a card has a target, but only those in sight show it."""
    in_sight = [item for item in _items(run) if not item.face_down]
    seen = {item.key for item in (*in_sight, *last_seen)}
    kept = {key: target for key, target in run.targets.items() if key in seen}
    run.targets = {}
    blinds.pick_joker_targets(run)
    run.targets = {**run.targets, **kept}


def _forget_unneeded(run: Run) -> None:
    """Counters that no view shows are set to the least that the rules need."""

    def aged(item: Item) -> Item:
        return replace(item, serial=int(item.id[1:]))

    run.row = [joker.with_item(aged(joker.item)) for joker in run.row]
    run.consumables = tuple(map(aged, run.consumables))
    if run.shop:
        run.shop = replace(run.shop, items=tuple(map(aged, run.shop.items)))
    run.items_made = max((int(item.id[1:]) for item in _items(run)), default=0)
    if run.pack:
        run.pack = replace(run.pack, id=run.new_id(), items=tuple(map(aged, run.pack.items)))
    matters = run.boss_key == ThePillar.key and not is_duel(run, Blind.BOSS)
    run.played_this_ante = tuple(sorted({*run.played_this_ante})) if matters else ()


def _items(run: Run) -> list[Item]:
    offered = (*(run.shop.items if run.shop else ()), *(run.pack.items if run.pack else ()))
    return [*(joker.item for joker in run.row), *run.consumables, *offered]
