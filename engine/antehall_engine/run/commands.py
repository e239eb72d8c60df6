"""Which moves a run takes now, and what each does.

No move ends a round. The mode decides that afterwards, with `round_end`.
"""

from collections.abc import Iterable, Sequence
from typing import assert_never

from antehall_engine import moves
from antehall_engine.moves import Move
from antehall_engine.poker.deck import parse_entry
from antehall_engine.poker.hands import MAX_PLAYED
from antehall_engine.rejection import Message, Reason, Rejected, quote, sentences
from antehall_engine.round.selection import Action, check_move
from antehall_engine.run import blinds, piles
from antehall_engine.run.blind_values import is_duel
from antehall_engine.run.core.deck_edits import entry_of, hand_entries, ids_of
from antehall_engine.run.core.state import CONSUMABLE_KINDS, Blind, Item, Phase, RunSeat
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.discard import discard_cards
from antehall_engine.run.economy import items, packs, shop
from antehall_engine.run.economy.prices import check_funds
from antehall_engine.run.hooks.boss import DrawCause
from antehall_engine.run.play import play_cards
from antehall_engine.run.round_end import finish

# The other moves are for any phase.
_PHASE_OF: dict[type[Move], Phase] = {
    moves.SelectBlind: Phase.BLIND_SELECT,
    moves.SkipBlind: Phase.BLIND_SELECT,
    moves.RerollBoss: Phase.BLIND_SELECT,
    moves.SelectCards: Phase.PLAYING,
    moves.Buy: Phase.SHOP,
    moves.Reroll: Phase.SHOP,
    moves.LeaveShop: Phase.SHOP,
    moves.Pick: Phase.PACK,
    moves.SkipPack: Phase.PACK,
}
_JOKERS, _CARDS_IN_HAND = Message("jokers"), Message("cards in hand")
_NEXT_STEP = {
    Phase.BLIND_SELECT: Message("Select or skip the blind first."),
    Phase.PLAYING: Message("Finish the round first."),
    Phase.SHOP: Message("Leave the shop first."),
    Phase.PACK: Message("Pick from the pack or skip it first."),
    Phase.FINISHED: Message("Start another run."),
}


def perform(run: Run, move: Move) -> Rejected | None:
    """After a refusal, drop the run."""
    phase = _PHASE_OF.get(type(move), run.phase)
    if phase is not run.phase:
        cause = Message(
            "That is for the phase {phase}, and you are in {present}.",
            phase=phase,
            present=run.phase,
        )
        return Rejected(Reason.WRONG_PHASE, sentences(cause, _NEXT_STEP[run.phase]))
    refusal = _dispatch(run, move)
    if not run.notes.started:
        blinds.prepare_round(run)
    return refusal


def legal(run: Run) -> list[str]:
    allowed: dict[str, object] = {}
    match run.phase:
        case Phase.PLAYING:
            allowed["selectCards"] = True
        case Phase.BLIND_SELECT:
            allowed["selectBlind"] = True
            allowed["skipBlind"] = not (run.blind is Blind.BOSS or is_duel(run, run.blind))
            allowed["rerollBoss"] = not blinds.check_boss_reroll(run)
        case Phase.SHOP:
            allowed["buy"] = any(_can_buy(run, item) for item in shop.current_shop(run).items)
            allowed["reroll"] = not check_funds(run, shop.reroll_price(run))
            allowed["leaveShop"] = True
        case Phase.PACK:
            offered = run.pack.items if run.pack else ()
            allowed["pick"] = any(items.can_pick(run, item) for item in offered)
            allowed["skipPack"] = True
    if run.consumables:
        one_of_each = {item.key: item for item in run.consumables}.values()
        allowed["use"] = any(items.can_pick(run, item) for item in one_of_each)
    allowed["sell"] = run.consumables or any(not items.check_sell(run, j.item) for j in run.row)
    allowed["arrangeJokers"] = run.row
    allowed["arrangeHand"] = run.round.hand
    allowed["resign"] = True
    return [command for command, is_allowed in allowed.items() if is_allowed]


def timeout_move(seat: RunSeat) -> Move:
    match seat.phase:
        case Phase.PLAYING:
            forced_first = sorted(seat.round.hand, key=lambda card: card != seat.notes.forced)
            entries = [entry_of(seat, card) for card in forced_first[:MAX_PLAYED]]
            return moves.SelectCards(Action.PLAY.value, tuple(entries))
        case Phase.SHOP:
            return moves.LeaveShop()
        case Phase.PACK:
            return moves.SkipPack()
        case _:
            return moves.SelectBlind()


def _dispatch(run: Run, move: Move) -> Rejected | None:
    refusal = None
    match move:
        case moves.SelectCards():
            refusal = _select_cards(run, move)
        case moves.Buy() | moves.Pick() | moves.Use() | moves.Sell():
            hand_size = run.round.hand_size
            refusal = _handle_item(run, move)
            piles.draw_if_hand_grew(run, hand_size)
        case moves.SelectBlind():
            blinds.start_round(run)
        case moves.SkipBlind() if run.blind is Blind.BOSS:
            refusal = Rejected(Reason.NOT_ALLOWED, Message("A boss cannot be skipped. Select it."))
        case moves.SkipBlind() if is_duel(run, run.blind):
            refusal = Rejected(Reason.NOT_ALLOWED, Message("A duel cannot be skipped. Select it."))
        case moves.SkipBlind():
            blinds.skip_blind(run)
        case moves.Withdraw():
            refusal = Rejected(
                Reason.NOT_ALLOWED, Message("Only one who is ready for a duel can withdraw.")
            )
        case moves.RerollBoss():
            if not (refusal := blinds.check_boss_reroll(run)):
                blinds.reroll_boss(run)
        case moves.Reroll():
            if not (refusal := check_funds(run, shop.reroll_price(run))):
                shop.reroll(run)
        case moves.LeaveShop():
            shop.leave_shop(run)
        case moves.SkipPack():
            packs.skip_pack(run)
        case moves.ArrangeJokers():
            refusal = _arrange_jokers(run, move.order)
        case moves.ArrangeHand():
            refusal = _arrange_hand(run, move.order)
        case moves.Resign():
            finish(run, won=False)
    return refusal


def _select_cards(run: Run, move: moves.SelectCards) -> Rejected | None:
    checked = check_move(move, run.round, hand_entries(run))
    if isinstance(checked, Rejected):
        return checked
    action, entries = checked
    card_ids = ids_of(run, entries)
    if (forced := run.notes.forced) is not None:
        if forced not in card_ids:
            return items.forced_card_missing(run, forced)
        run.note(forced=None)
    if action is Action.DISCARD:
        discard_cards(run, card_ids)
        piles.draw(run, DrawCause.AFTER_DISCARD)
    else:
        play_cards(run, card_ids)
        if run.round.plays_left and not (run.notes.stops_at_target and run.round.is_won):
            piles.draw(run, DrawCause.AFTER_PLAY)
    return None


def _handle_item(
    run: Run, move: moves.Buy | moves.Pick | moves.Use | moves.Sell
) -> Rejected | None:
    place, candidates = _place_for(run, move)
    item = next((item for item in candidates if item.id == move.item.strip().lower()), None)
    if item is None:
        return Rejected(
            Reason.ITEM_NOT_FOUND,
            Message(
                "There is no item {item} {place}. Name one that is.",
                item=quote(move.item),
                place=place,
            ),
        )
    match move:
        case moves.Buy(selected_cards=cards, use=use):
            if not (refusal := items.check_buy(run, item, cards, use=use)):
                items.buy(run, item, cards, use=use)
        case moves.Pick(selected_cards=cards):
            if not (refusal := items.check_pick(run, item, cards)):
                items.pick(run, item, cards)
        case moves.Use(selected_cards=cards):
            if not (refusal := items.check_use(run, item, cards)):
                items.use(run, item, cards)
        case moves.Sell():
            if not (refusal := items.check_sell(run, item)):
                items.sell(run, item)
        case _:
            assert_never(move)
    return refusal


def _place_for(run: Run, move: Move) -> tuple[Message, Iterable[Item]]:
    match move:
        case moves.Buy():
            return Message("in the shop"), shop.current_shop(run).items
        case moves.Pick():
            return Message("in the pack"), run.pack.items if run.pack else ()
        case moves.Use():
            return Message("among your consumables"), run.consumables
        case _:
            return Message("among your jokers and consumables"), _owned(run)


def _arrange_jokers(run: Run, order: Sequence[str]) -> Rejected | None:
    jokers = {joker.item.id: joker for joker in run.row}
    order = [item_id.strip().lower() for item_id in order]
    if refusal := _check_order(order, list(jokers), _JOKERS):
        return refusal
    run.row = [jokers[item_id] for item_id in order]
    run.refresh()
    return None


def _arrange_hand(run: Run, order: Sequence[str]) -> Rejected | None:
    entries = [parse_entry(text) or text for text in order]
    if refusal := _check_order(entries, hand_entries(run), _CARDS_IN_HAND):
        return refusal
    run.round = run.round.arrange(ids_of(run, entries))
    return None


def _check_order(order: Sequence[str], present: Sequence[str], what: Message) -> Rejected | None:
    if not present:
        return Rejected(Reason.NOT_ALLOWED, Message("You have no {what} to arrange.", what=what))
    if sorted(order) != sorted(present):
        return Rejected(
            Reason.NOT_ALLOWED,
            Message(
                "List each of your {what} once: {known}, in any order.",
                what=what,
                known=", ".join(present),
            ),
        )
    return None


def _owned(run: Run) -> list[Item]:
    return [*(joker.item for joker in run.row), *run.consumables]


def _can_buy(run: Run, item: Item) -> bool:
    return not items.check_buy(run, item, (), use=False) or (
        item.kind in CONSUMABLE_KINDS and not items.check_buy(run, item, (), use=True)
    )
