"""What a player sees of their own run: all that a score follows from, and nothing hidden.

Parts that seldom change are the same object from one view to the next, so patches skip them.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from antehall_engine import views
from antehall_engine.poker.card import PlayingCard
from antehall_engine.poker.values import SECRET_HANDS, HandType, hand_value, number
from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.round.selection import check_selection
from antehall_engine.run.blind_values import is_duel, reward, target
from antehall_engine.run.blinds import BOSS_REROLL_PRICE
from antehall_engine.run.core.deck_edits import entry_of, hand_entries, ids_of
from antehall_engine.run.core.definitions import Content
from antehall_engine.run.core.state import CONSUMABLE_KINDS, Blind, HeldTag, Item, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import shop
from antehall_engine.run.economy.prices import PriceTerms, price_under, sell_value_under, terms_of
from antehall_engine.run.hooks.boss import boss_of
from antehall_engine.run.hooks.items import Consumable
from antehall_engine.run.hooks.joker import Joker, jokers_of
from antehall_engine.run.play import HandPipeline

_Cards = Mapping[str, views.Traits]
_ByHandType = tuple[tuple[HandType, int], ...]

_HAND_TYPES = tuple(HandType)


def private_view(run: Run) -> views.PrivateView:
    hand, face_down, levels = run.round.hand, run.notes.face_down, tuple(run.levels.items())
    terms = terms_of(run)
    view: views.PrivateView = {
        "hand": hand_entries(run),
        "cards": _hand_cards(run),
        "deck": _deck(run),
        "drawn": sorted({*hand, *run.round.discard_pile}.difference(face_down)),
        "money": run.money,
        "jokers": [_owned_joker(run, terms, joker) for joker in jokers_of(run)],
        "consumables": [_owned(terms, item) for item in run.consumables],
        "vouchers": run.vouchers,
        "tags": [_tag(tag) for tag in run.tags],
        "levels": _levels(levels),
        "handTypes": _hand_types(levels, tuple(run.times_played.items())),
        "blinds": _blinds(run),
        "rerollCost": shop.reroll_price(run),
        "handSize": run.modifiers.hand_size,
        "jokerSlots": run.joker_slots,
        "consumableSlots": run.consumable_slots,
        "debtLimit": run.modifiers.debt_limit,
        "record": _record(run),
    }
    if run.shop:
        view["shop"] = [_offered(run, item, price_under(terms, item)) for item in run.shop.items]
        if run.shop.receipt:
            view["receipt"] = run.shop.receipt
    if run.pack:
        view["pack"] = [_offered(run, item, 0) for item in run.pack.items]
        view["openPack"] = {"key": run.pack.key, "picksLeft": run.pack.picks_left}
    return view


def preview(run: Run, selected: Sequence[str]) -> views.HandPreview | Rejected:
    """What the hand type would count for. Drop the run afterwards: the boss may have changed it."""
    if not run.round.hand:
        return Rejected(
            Reason.WRONG_PHASE, Message("You have no hand to preview. Select a blind first.")
        )
    entries = check_selection(selected, hand_entries(run))
    if isinstance(entries, Rejected):
        return entries
    card_ids = ids_of(run, entries)
    if any(card_id in run.notes.face_down for card_id in card_ids):
        return {"cardType": "unknown"}
    hand = HandPipeline(run, [run.card(card_id) for card_id in card_ids], ())
    view: views.HandPreview = {
        "cardType": hand.type,
        "validCards": [card.id for card in hand.scoring],
    }
    if (boss := boss_of(run)).blocks(hand):
        return {**view, "chips": 0, "mult": 0, "blockedBy": boss.key}
    hand.count_base_only()
    return {**view, "chips": number(hand.chips), "mult": number(hand.mult)}


@lru_cache(maxsize=4096)
def _traits(card: PlayingCard) -> views.Traits:
    traits: views.Traits = {}
    if card.enhancement:
        traits["enhancement"] = card.enhancement
    if card.edition:
        traits["edition"] = card.edition
    if card.seal:
        traits["seal"] = card.seal
    if card.extra_chips:
        traits["extraChips"] = card.extra_chips
    if card.debuffed:
        traits["debuffed"] = True
    return traits


def _hand_cards(run: Run) -> _Cards:
    """Those that are not plain."""
    face_down, forced = run.notes.face_down, run.notes.forced
    cards: dict[str, views.Traits] = {}
    for card in run.hand:
        if card.id in face_down:
            cards[entry_of(run, card.id)] = {"faceDown": True}
        elif traits := _traits(card):
            cards[card.id] = traits
    if forced in run.round.hand:
        entry = entry_of(run, forced)
        cards[entry] = {**cards.get(entry, {}), "forced": True}
    return cards


def _deck(run: Run) -> _Cards:
    cards, face_down = run.deck.cards, run.notes.face_down
    if face_down and any(
        cards.get(card_id) != down.listed_as for card_id, down in face_down.items()
    ):
        seen = [card for card in cards.values() if card.id not in face_down]
        return _listing([*seen, *(down.listed_as for down in face_down.values() if down.listed_as)])
    # Kept on the deck, so that it lives exactly as long as it is true.
    kept: dict[str, _Cards] = vars(run.deck)
    if "view" not in kept:
        kept["view"] = _listing(cards.values())
    return kept["view"]


def _listing(cards: Iterable[PlayingCard]) -> _Cards:
    return {card.id: _traits(card) for card in sorted(cards, key=lambda card: card.id)}


@lru_cache(maxsize=1024)
def _levels(levels: _ByHandType) -> Mapping[str, int]:
    level_of = dict(levels)
    return {hand.value: level_of.get(hand, 1) for hand in _HAND_TYPES}


@lru_cache(maxsize=1024)
def _hand_types(levels: _ByHandType, times_played: _ByHandType) -> Mapping[str, views.HandType]:
    level_of, played = dict(levels), dict(times_played)
    return {
        hand.value: _hand_type(hand, level_of.get(hand, 1), played.get(hand, 0))
        for hand in _HAND_TYPES
    }


@lru_cache(maxsize=4096)
def _hand_type(hand: HandType, level: int, played: int) -> views.HandType:
    chips, mult = hand_value(hand, level)
    view: views.HandType = {"chips": chips, "mult": mult, "played": played}
    if hand in SECRET_HANDS and not played:
        view["secret"] = True
    return view


def _blinds(run: Run) -> views.Blinds:
    return {
        "small": _blind(run, Blind.SMALL),
        "big": _blind(run, Blind.BIG),
        "boss": _blind(run, Blind.BOSS),
    }


def _blind(run: Run, blind: Blind) -> views.Blind:
    view: views.Blind = {"target": target(run, blind), "reward": reward(run, blind)}
    if is_duel(run, blind):
        view["duel"] = True
    elif blind is not Blind.BOSS:
        if tag := run.skip_tags.get(blind):
            view["tag"] = _tag(tag)
        if blind in run.skipped:
            view["skipped"] = True
    elif run.boss_key:
        view["key"], view["markedHand"] = run.boss_key, run.marked_hand
        if run.boss_rerolls < run.modifiers.boss_rerolls:
            view["rerollCost"] = BOSS_REROLL_PRICE
        if run.blind is blind and run.notes.boss_disabled:
            view["disabled"] = True
    return view


def _tag(tag: HeldTag) -> views.Tag:
    return {"key": tag.key, "hand": tag.hand} if tag.hand else {"key": tag.key}


def _record(run: Run) -> views.RunRecord:
    record: views.RunRecord = {
        "handsThisRound": run.notes.hands,
        "discardsThisRound": run.notes.discards_used,
        "blindsSkipped": run.blinds_skipped,
        "discardsUnused": run.discards_unused,
        "used": run.times_used,
        "deckSize": len(run.deck.cards),
        "startingDeckSize": run.deck.starting_size,
    }
    if run.last_used:
        record["lastUsed"] = run.last_used
    if run.counts:
        record["counts"] = run.counts
    return record


@lru_cache(maxsize=4096)
def _item(content: Content, item: Item) -> views.Item:
    view: views.Item = {"item": item.id, "kind": item.kind.value, "key": item.key}
    if item.edition:
        view["edition"] = item.edition
    if item.eternal:
        view["eternal"] = True
    if item.rental:
        view["rental"] = True
    if item.card:
        view = {**view, **_traits(item.card)}
    if item.rounds_left is not None:
        view["perishable"], view["roundsLeft"] = True, item.rounds_left
    if item.debuffed or item.rounds_left == 0:
        view["debuffed"] = True
    if item.kind in CONSUMABLE_KINDS:
        consumable = content.get(Consumable, item.key)
        if consumable.max_cards:
            view["minCards"], view["maxCards"] = consumable.min_cards, consumable.max_cards
    return view


@lru_cache(maxsize=4096)
def _owned(terms: PriceTerms, item: Item) -> views.Item:
    return {
        **_item(terms[0], item),
        "price": price_under(terms, item),
        "sellValue": sell_value_under(terms, item),
    }


def _owned_joker(run: Run, terms: PriceTerms, joker: Joker) -> views.Item:
    if joker.item.face_down:
        return {"item": joker.item.id, "kind": "joker", "faceDown": True}
    view = _owned(terms, joker.item)
    return {**view, **status} if (status := joker.status(run)) else view


def _offered(run: Run, item: Item, cost: int) -> views.Item:
    view: views.Item = {**_item(run.content, item), "price": cost}
    if item.kind is Kind.JOKER:
        return {**view, **run.content.get(Joker, item.key).with_item(item).status(run)}
    return view
