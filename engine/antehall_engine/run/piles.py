"""Moves a run's cards between its piles: adding, destroying, shuffling and drawing them."""

from collections.abc import Sequence

from msgspec.structs import replace

from antehall_engine.cards.zones import add_card_to_zone, remove_card_from_zone
from antehall_engine.poker.card import PlayingCard
from antehall_engine.poker.deck import HAND_ORDER
from antehall_engine.round.state import DRAW, HAND, stack
from antehall_engine.run.core.deck_edits import put_in_deck, turn_all_up, turn_down
from antehall_engine.run.core.state import Kind, Phase
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.boss import DrawCause, boss_of
from antehall_engine.run.hooks.joker import Joker


def add_card(run: Run, card: PlayingCard, zone: str = DRAW) -> None:
    """A new card joins the deck, in the pile `DRAW` or `HAND`, unless that would pass a limit."""
    if run.is_at_limit(Kind.CARD) or (zone == HAND and run.room_for_cards_in_hand <= 0):
        return
    card_id = put_in_deck(run, card)
    run.round = run.round.with_zones(add_card_to_zone(run.round.zones[zone], card_id))
    if zone == HAND and run.notes.face_down:
        run.round = run.round.arrange(sorted(run.round.hand, key=run.notes.face_down.__contains__))
    run.fire(Joker.grow_on_card_added)


def destroy_cards(run: Run, cards: Sequence[PlayingCard]) -> None:
    for card in cards:
        zone = next(zone for zone in run.round.zones.values() if card.id in zone.cards)
        run.round = run.round.with_zones(remove_card_from_zone(zone, card.id))
        kept = {card_id: other for card_id, other in run.deck.cards.items() if card_id != card.id}
        run.deck = replace(run.deck, cards=kept)
        if card.id == run.notes.forced:
            run.note(forced=None)
        run.fire(Joker.grow_on_card_destroyed, run, card)


def shuffle(run: Run, stream: str) -> None:
    order = run.random.shuffle(stream, run.deck.cards_by_key)
    run.change_round(zones=stack([card.id for card in order]))


def gather(run: Run) -> None:
    """All cards go back to the deck."""
    turn_all_up(run)
    run.change_round(zones=stack(sorted(run.deck.cards)))


def draw(run: Run, cause: DrawCause) -> None:
    held, boss = len(run.round.hand), boss_of(run)
    wanted = boss.cards_to_draw(cause, run.round.room_in_hand)
    run.round = run.round.draw(min(wanted, run.limits.hand - held))
    for card_id in run.round.hand[held:]:
        if boss.hides(run, card := run.deck.cards[card_id], cause):
            turn_down(run, card)
    sort_hand(run)
    size_before = run.round.hand_size
    boss.after_draw(run, cause)
    draw_if_hand_grew(run, size_before)


def draw_if_hand_grew(run: Run, size_before: int) -> None:
    grew = run.phase is Phase.PLAYING and run.round.hand_size > size_before
    if grew and run.round.room_in_hand and run.switches.draws_when_hand_grows:
        draw(run, DrawCause.HAND_GREW)


def sort_hand(run: Run) -> None:
    cards, face_down = run.deck.cards, run.notes.face_down

    def place(card_id: str) -> int:
        if card_id in face_down:
            return len(HAND_ORDER) + face_down[card_id].number
        return HAND_ORDER[cards[card_id].code]

    run.round = run.round.arrange(sorted(run.round.hand, key=place))
