"""Checks the cards that a player picked. The order of the checks is part of the protocol."""

from collections.abc import Sequence
from enum import StrEnum

from antehall_engine.moves import SelectCards
from antehall_engine.poker.deck import not_a_card, parse_entry
from antehall_engine.poker.hands import MAX_PLAYED
from antehall_engine.rejection import Message, Reason, Rejected, quote
from antehall_engine.round.state import Round


class Action(StrEnum):
    PLAY = "play"
    DISCARD = "discard"


_ACTIONS = {action.value: action for action in Action}


def check_move(
    move: SelectCards, round: Round, hand: Sequence[str]
) -> tuple[Action, list[str]] | Rejected:
    """The action and the entries of `hand` that the move names, if the round allows it."""
    action = _ACTIONS.get(move.action) or _ACTIONS.get(move.action.strip().lower())
    if action is None:
        return Rejected(
            Reason.INVALID_ACTION,
            Message("{action} is not an action. Use play or discard.", action=quote(move.action)),
        )
    entries = check_selection(move.selected_cards, hand)
    if isinstance(entries, Rejected):
        return entries
    if not round.plays_left and action is Action.PLAY:
        return Rejected(Reason.NO_PLAYS_LEFT, Message("You have no plays left in this round."))
    if not round.discards_left and action is Action.DISCARD:
        return Rejected(
            Reason.NO_DISCARDS_LEFT, Message("You have no discards left. Play a hand instead.")
        )
    return action, entries


def check_selection(selected: Sequence[str], hand: Sequence[str]) -> list[str] | Rejected:
    """The selected entries as `hand` spells them, in the order given."""
    if not selected:
        return Rejected(
            Reason.EMPTY_SELECTED_CARDS,
            Message("Select 1 to {max_played} cards first.", max_played=MAX_PLAYED),
        )
    if len(selected) > MAX_PLAYED:
        return Rejected(
            Reason.CARDS_LIMIT_EXCEEDED,
            Message(
                "You selected {count} cards. Select at most {max_played}.",
                count=len(selected),
                max_played=MAX_PLAYED,
            ),
        )
    if len(set(selected).intersection(hand)) == len(selected):  # As programs send them.
        return list(selected)
    entries = []
    for text in selected:
        if (entry := parse_entry(text)) is None:
            return Rejected(Reason.INVALID_CARD_FORMAT, not_a_card(text))
        entries.append(entry)
    if len(set(entries)) < len(entries):
        twice = max(entries, key=entries.count)
        return Rejected(
            Reason.DUPLICATE_SELECTED_CARDS,
            Message("{twice} is selected twice. Name each card once.", twice=twice),
        )
    for entry in entries:
        if entry not in hand:
            return Rejected(
                Reason.CARD_NOT_IN_HAND,
                Message("{entry} is not in your hand. Pick from the cards you hold.", entry=entry),
            )
    return entries
