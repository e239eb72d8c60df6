"""Naming, changing and hiding the cards of a run's deck. Nothing here fires a hook.

A card's id is its entry in the view (`KH`, `KH#2`), so a card whose code changes gets a new id. A
face-down card keeps its old one until it is turned up, since taking a new one would leave a trace.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace

from antehall_engine.poker.card import PlayingCard
from antehall_engine.run.core.state import Deck, FaceDown, RunFields
from antehall_engine.run.core.working_run import Run, counted


def new_deck(cards: Iterable[PlayingCard]) -> Deck:
    named: dict[str, PlayingCard] = {}
    codes_held: dict[str, int] = {}
    for card in cards:
        codes_held[card.code] = codes_held.get(card.code, 0) + 1
        card_id = _card_id(card.code, codes_held[card.code])
        named[card_id] = replace(card, id=card_id)
    return Deck(named, codes_held, len(named))


def entry_of(run: RunFields, card_id: str) -> str:
    """What the player calls the card."""
    hidden = run.notes.face_down.get(card_id)
    return card_id if hidden is None else f"?{hidden.number}"


def hand_entries(run: RunFields) -> tuple[str, ...]:
    if not run.notes.face_down:
        return run.round.hand
    return tuple([entry_of(run, card_id) for card_id in run.round.hand])


def ids_of(run: RunFields, entries: Iterable[str]) -> list[str]:
    ids = dict(zip(hand_entries(run), run.round.hand, strict=True))
    return [ids[entry] for entry in entries]


def put_in_deck(run: Run, card: PlayingCard) -> str:
    """Returns the new card's id. A copy of a face-down card is face down too."""
    if card.id in run.notes.face_down:
        card_id = f"?{run.notes.turned_down + 1}"
        _turn_down(run, card_id, listed_as=None)
    else:
        card_id = _take_id(run, card.code)
    added = replace(card, id=card_id, debuffed=False)
    run.deck = replace(run.deck, cards={**run.deck.cards, card_id: added})
    _set_played(run, [card_id], card.id in run.played_this_ante)
    return card_id


def change_card(run: Run, card: PlayingCard, **fields: object) -> PlayingCard:
    return run.card(change_cards(run, [card], **fields)[0])


def change_cards(run: Run, cards: Sequence[PlayingCard], **fields: object) -> list[str]:
    """Returns the cards' ids, which may be new."""
    changed = {card.id: replace(run.deck.cards[card.id], **fields) for card in cards}
    run.deck = replace(run.deck, cards={**run.deck.cards, **changed})
    if fields.get("enhancement"):
        _set_played(run, list(changed), False)
    return _rename(run, list(changed))


def overwrite_card(run: Run, card: PlayingCard, model: PlayingCard) -> None:
    """`card` takes on all that `model` is, and lies face down if `model` does."""
    if model.id in run.notes.face_down:
        turn_down(run, card)
    changed = change_card(run, card, **asdict(replace(model, id=card.id, debuffed=False)))
    _set_played(run, [changed.id], model.id in run.played_this_ante)


def turn_down(run: Run, card: PlayingCard) -> None:
    if card.id not in run.notes.face_down:
        _turn_down(run, card.id, listed_as=run.deck.cards[card.id])


def turn_up(run: Run, card_ids: Sequence[str]) -> list[str]:
    """Returns the cards' ids, which may be new."""
    face_down, turned = run.notes.face_down, set(card_ids)
    if turned.isdisjoint(face_down):
        return list(card_ids)
    run.note(face_down={key: down for key, down in face_down.items() if key not in turned})
    return _rename(run, [card_id for card_id in card_ids if card_id in run.deck.cards])


def turn_all_up(run: Run) -> None:
    # Their new ids depend on the order, and that of a stored mapping must not matter.
    face_down = run.notes.face_down
    turn_up(run, sorted(face_down, key=lambda card_id: face_down[card_id].number))


def _set_played(run: Run, card_ids: Sequence[str], played: bool) -> None:
    """Sets whether these cards count as played earlier in the ante."""
    if run.switches.played_mark_follows_card:
        others = tuple([each for each in run.played_this_ante if each not in card_ids])
        if (marked := (*others, *card_ids) if played else others) != run.played_this_ante:
            run.played_this_ante = marked


def _turn_down(run: Run, card_id: str, listed_as: PlayingCard | None) -> None:
    number = run.notes.turned_down + 1
    face_down = {**run.notes.face_down, card_id: FaceDown(number, listed_as)}
    run.note(face_down=face_down, turned_down=number)


def _card_id(code: str, count: int) -> str:
    return code if count == 1 else f"{code}#{count}"


def _take_id(run: Run, code: str) -> str:
    run.deck = replace(run.deck, codes_held=counted(run.deck.codes_held, code))
    return _card_id(code, run.deck.codes_held[code])


def _rename(run: Run, card_ids: Sequence[str]) -> list[str]:
    """Gives each face-up card an id that fits its code, wherever the old one appears."""
    cards = run.deck.cards
    new_ids = {
        old: _take_id(run, cards[old].code)
        for old in card_ids
        if old.partition("#")[0] != cards[old].code and old not in run.notes.face_down
    }
    if not new_ids:
        return list(card_ids)

    def renamed(ids: Iterable[str]) -> tuple[str, ...]:
        return tuple([new_ids.get(card_id, card_id) for card_id in ids])

    kept = {card_id: card for card_id, card in cards.items() if card_id not in new_ids}
    moved = {new: replace(cards[old], id=new) for old, new in new_ids.items()}
    run.deck = replace(run.deck, cards=kept | moved)
    zones = [replace(zone, cards=renamed(zone.cards)) for zone in run.round.zones.values()]
    run.round = run.round.with_zones(*zones)
    if not new_ids.keys().isdisjoint(run.played_this_ante):
        run.played_this_ante = renamed(run.played_this_ante)
    if run.notes.forced in new_ids:
        run.note(forced=new_ids[run.notes.forced])
    return list(renamed(card_ids))
