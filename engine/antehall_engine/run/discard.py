"""The discard pipeline."""

from collections.abc import Sequence

from antehall_engine.round.events import discarded
from antehall_engine.run import piles
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.contexts import Discard
from antehall_engine.run.hooks.items import traits_of
from antehall_engine.run.hooks.joker import Joker


def discard_cards(run: Run, card_ids: Sequence[str]) -> None:
    """The player's own discard. Drawing is left to the caller."""
    discard = Discard(run, [run.card(card_id) for card_id in card_ids])
    run.fire(Joker.before_discard, discard)
    resolve_discard(discard)
    run.round = run.round.spend_discard()
    run.note(discards_used=run.notes.discards_used + 1)
    run.events.append(discarded(run.setup.player, len(card_ids)))


def resolve_discard(discard: Discard) -> None:
    """The part of a discard that also happens when a boss forces it."""
    run = discard.run
    run.round = run.round.lay_down([card.id for card in discard.cards])
    for card in discard.cards:
        for trait in traits_of(run, card):
            trait.on_discarded(run)
        run.fire(Joker.on_card_discarded, discard, card)
    run.fire(Joker.on_discard, discard)
    piles.destroy_cards(run, [card for card in discard.cards if card in discard.destroyed])
