"""Buying, picking, using and selling items.

Each of these has a check that changes nothing. It answers both "may I?" and "why not?".
"""

from collections.abc import Sequence

from msgspec.structs import replace

from antehall_engine.poker.card import PlayingCard
from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.round.selection import check_selection
from antehall_engine.run import piles
from antehall_engine.run.core.deck_edits import entry_of, hand_entries, ids_of
from antehall_engine.run.core.state import CONSUMABLE_KINDS, Item, Kind, Phase
from antehall_engine.run.core.working_run import Run, counted
from antehall_engine.run.economy import packs, pools, shop
from antehall_engine.run.economy.prices import check_funds, price, sell_value
from antehall_engine.run.hooks.boss import DrawCause, boss_of
from antehall_engine.run.hooks.items import Consumable
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Voucher
from antehall_engine.run.hooks.rule import rules_of

Entries = Sequence[str]

_KEPT_IN_SLOTS = (Kind.JOKER, *CONSUMABLE_KINDS)


def check_buy(run: Run, item: Item, selected: Entries, *, use: bool) -> Rejected | None:
    if use and item.kind not in CONSUMABLE_KINDS:
        return Rejected(
            Reason.NOT_ALLOWED, Message("Only a consumable can be used. Buy this without `use`.")
        )
    return check_funds(run, price(run, item)) or (
        check_use(run, item, selected) if use else _check_room(run, item)
    )


def buy(run: Run, item: Item, selected: Entries, *, use: bool) -> None:
    shop.pay(run, price(run, item))
    shop.stock_shop(run, _without(shop.current_shop(run).items, item))
    if use:
        _consume(run, item, selected)
    else:
        _take(run, item)


def check_pick(run: Run, item: Item, selected: Entries) -> Rejected | None:
    if item.kind in CONSUMABLE_KINDS:
        return check_use(run, item, selected)
    return _check_room(run, item)


def pick(run: Run, item: Item, selected: Entries) -> None:
    assert run.pack is not None
    picks_left = run.pack.picks_left - 1
    run.pack = replace(run.pack, items=_without(run.pack.items, item), picks_left=picks_left)
    if item.kind in CONSUMABLE_KINDS:
        _consume(run, item, selected)
    else:
        _take(run, item)
    if not picks_left:
        packs.close_pack(run)


def check_use(run: Run, item: Item, selected: Entries) -> Rejected | None:
    cards = _targets(run, item, selected)
    return cards if isinstance(cards, Rejected) else _check_use_on(run, item, cards)


def can_pick(run: Run, item: Item) -> bool:
    """Whether some selection of cards lets the item be taken or, if a consumable, used."""
    if item.kind not in CONSUMABLE_KINDS:
        return not _check_room(run, item)
    count = run.content.get(Consumable, item.key).min_cards
    hand = run.hand if count else []
    selections = (hand[start : start + count] for start in range(len(hand) - count + 1))
    return any(not _check_use_on(run, item, cards) for cards in selections)


def use(run: Run, item: Item, selected: Entries) -> None:
    run.consumables = _without(run.consumables, item)
    _consume(run, item, selected)
    if run.phase is Phase.PLAYING and not run.round.hand:
        piles.draw(run, DrawCause.HAND_EMPTIED)


def check_sell(run: Run, item: Item) -> Rejected | None:
    # Refusing only the eternal one among face-down jokers would point it out.
    if item.face_down and any(joker.item.eternal and joker.item.face_down for joker in run.row):
        return Rejected(
            Reason.NOT_ALLOWED,
            Message("One of your face-down jokers is eternal. Sell after this round."),
        )
    if item.eternal:
        return Rejected(
            Reason.NOT_ALLOWED, Message("An eternal joker cannot be sold. Pick another.")
        )
    return None


def sell(run: Run, item: Item) -> None:
    run.money += sell_value(run, item)
    for rule in rules_of(run):
        rule.on_sold(run, item)
    if item.kind is Kind.JOKER:
        effects = [
            effect for owned, _, effect in run.listeners(Joker.on_sold) if owned.item is item
        ]
        run.row = [joker for joker in run.row if joker.item is not item]
        run.refresh()
        run.fire(Joker.grow_on_other_sold)
        for on_sold in effects:
            on_sold(run)
        boss_of(run).on_joker_sold(run)
    else:
        run.consumables = _without(run.consumables, item)
        run.fire(Joker.grow_on_other_sold)


def redeem_voucher(run: Run, key: str) -> None:
    run.vouchers = (*run.vouchers, key)
    if run.voucher_on_offer == key:
        run.voucher_on_offer = None
    run.refresh()
    run.content.get(Voucher, key).on_gained(run)


def forced_card_missing(run: Run, forced: str) -> Rejected:
    card = entry_of(run, forced)
    return Rejected(
        Reason.NOT_ALLOWED, Message("The boss forces {card}. Select it too.", card=card)
    )


def _take(run: Run, item: Item) -> None:
    if item.card is not None:
        piles.add_card(run, item.card)
    elif item.kind is Kind.VOUCHER:
        redeem_voucher(run, item.key)
    elif item.kind is Kind.PACK:
        packs.open_pack(run, item.key)
    else:
        pools.gain_item(run, replace(item, free=False))


def _consume(run: Run, item: Item, selected: Entries) -> None:
    cards = _targets(run, item, selected)
    assert not isinstance(cards, Rejected)
    run.in_use = item
    run.content.get(Consumable, item.key).use(run, cards)
    run.in_use = None
    run.times_used = counted(run.times_used, item.key)
    if item.kind is not Kind.SPECTRAL:
        run.last_used = item.key
    run.fire(Joker.grow_on_consumable_used, item.kind)


def _targets(run: Run, item: Item, selected: Entries) -> list[PlayingCard] | Rejected:
    consumable = run.content.get(Consumable, item.key)
    least, most = consumable.min_cards, consumable.max_cards
    if not most:
        return []
    if not run.round.hand:
        return Rejected(
            Reason.NOT_ALLOWED,
            Message(
                "{name} works on cards in your hand. Use it once you are dealt one.",
                name=Message(consumable.name),
            ),
        )
    if not least <= len(selected) <= most:
        wanted = (
            Message("{least} to {most}", least=least, most=most)
            if least < most
            else Message("exactly {most}", most=most)
        )
        return Rejected(
            Reason.NOT_ALLOWED,
            Message(
                "Select {wanted} of your cards for {name}, not {count}.",
                wanted=wanted,
                name=Message(consumable.name),
                count=len(selected),
            ),
        )
    entries = check_selection(selected, hand_entries(run))
    if isinstance(entries, Rejected):
        return entries
    ids = ids_of(run, entries)
    return [run.card(card_id) for card_id in run.round.hand if card_id in ids]


def _check_use_on(run: Run, item: Item, cards: Sequence[PlayingCard]) -> Rejected | None:
    consumable = run.content.get(Consumable, item.key)
    forced = run.notes.forced if run.switches.forced_card_binds_consumables else None
    if forced and cards and all(card.id != forced for card in cards):
        return forced_card_missing(run, forced)
    if consumable.needs_room and not run.room_for(item.kind) and item not in run.consumables:
        return _no_slot(item.kind)
    if consumable.needs_joker_room and not run.room_for(Kind.JOKER):
        return _no_slot(Kind.JOKER)
    if obstacle := consumable.obstacle(run, cards):
        return Rejected(
            Reason.NOT_ALLOWED,
            Message("{name} {obstacle}.", name=Message(consumable.name), obstacle=obstacle),
        )
    return None


def _check_room(run: Run, item: Item) -> Rejected | None:
    if run.is_at_limit(item.kind):
        return _at_limit(run, item.kind)
    takes_slot = item.kind in _KEPT_IN_SLOTS and not run.extra_slots(item)
    return _no_slot(item.kind) if takes_slot and not run.room_for(item.kind) else None


def _at_limit(run: Run, kind: Kind) -> Rejected:
    most, what = {
        Kind.JOKER: (run.limits.jokers, Message("jokers")),
        Kind.CARD: (run.limits.deck, Message("playing cards")),
    }.get(kind, (run.limits.consumables, Message("consumables")))
    return Rejected(
        Reason.NO_FREE_SLOT,
        Message(
            "Nobody can have more than {most} {what}. Get rid of one first.", most=most, what=what
        ),
    )


def _no_slot(kind: Kind) -> Rejected:
    if kind is Kind.JOKER:
        return Rejected(
            Reason.NO_FREE_SLOT, Message("Your joker slots are full. Sell a joker first.")
        )
    return Rejected(
        Reason.NO_FREE_SLOT, Message("Your consumable slots are full. Use or sell one first.")
    )


def _without(items: Sequence[Item], gone: Item) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id != gone.id)
