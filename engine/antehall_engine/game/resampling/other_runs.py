"""Makes up the run of a rival or a teammate, of which a player sees only where it stands.

The best guess at what they own is what the player owns, so it starts as a copy of that.
"""

from msgspec.structs import replace

from antehall_engine.bots.combos import combos
from antehall_engine.game.resampling.own_run import STREAM, deal_stream
from antehall_engine.game.resampling.reading import SeatT, View, read_progress, read_seat
from antehall_engine.modes.base import Ruleset
from antehall_engine.poker.values import HandType, number
from antehall_engine.round.scoring import score_hand
from antehall_engine.round.state import piled
from antehall_engine.run import blinds, piles
from antehall_engine.run.core.deck_edits import put_in_deck
from antehall_engine.run.core.state import Phase, RunSeat, Setup
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import packs, shop
from antehall_engine.run.hooks.items import Pack
from antehall_engine.run.play import play_cards


def imagine_run(own: SeatT, ruleset: Ruleset, setup: Setup, shown: View) -> SeatT:
    """`own` must have been resampled already."""
    positions = {name: at for name, at in own.stream_positions.items() if "shuffle" not in name}
    model = replace(own, setup=setup, stream_positions=positions, shop=None, pack=None, tags=())
    run = Run.of(model, ruleset)
    run.counts = {}
    piles.gather(run)
    read_progress(run, shown)
    if run.ante != own.ante:
        blinds.draw_boss(run)
    blinds.release_jokers(run)

    phase, to_draw = run.phase, shown["remainingDeckCount"]
    hand_size = max(1, run.modifiers.hand_size)
    run.change_round(hand_size=hand_size)
    has_hand = phase is Phase.PLAYING or (phase is Phase.PACK and to_draw < len(run.deck.cards))
    _resize_deck(run, max(len(run.deck.cards), to_draw + hand_size) if has_hand else to_draw)
    if phase in (Phase.SHOP, Phase.PACK):
        shop.open_shop(run)
    if phase is Phase.PACK:
        kinds = sorted(
            key for key, pack in run.content.all(Pack).items() if pack.deals_hand == has_hand
        )
        packs.open_pack(run, run.random.choice(STREAM, kinds or sorted(run.content.all(Pack))))
    _deal(run, own, to_draw, hand_size)
    if shown.get("scoreHidden"):
        shown = {**shown, **_guess_scores(run, shown["playsLeft"])}
    if phase is Phase.PLAYING and (shown["totalScore"] or shown.get("scoreHidden")):
        run.note(hands=(HandType.HIGH_CARD,))
    return read_seat(own, run, shown)


def _guess_scores(run: Run, plays_left: int) -> View:
    """As if each hand that they have played was the best of those that they now hold."""
    trial = Run.of(run.freeze(), run.ruleset)
    held = combos(trial.hand, trial.modifiers)
    if best := max(held, key=lambda cards: score_hand(cards).score, default=None):
        trial.change_round(total_score=0)
        play_cards(trial, [card.id for card in best])
    last = trial.round.current_action_score if best else 0
    total = number(last * max(1, run.modifiers.hands - plays_left))
    return {"totalScore": total, "currentActionScore": last}


def _resize_deck(run: Run, size: int) -> None:
    while len(run.deck.cards) < size:
        put_in_deck(run, run.random.card(STREAM))
    if len(run.deck.cards) > size:
        kept = run.random.shuffle(STREAM, run.deck.cards_by_key)[:size]
        run.deck = replace(run.deck, cards={card.id: card for card in kept})


def _deal(run: Run, own: RunSeat, to_draw: int, hand_size: int) -> None:
    order = [card.id for card in run.random.shuffle(deal_stream(run), run.deck.cards_by_key)]
    if run.notes.started and (run.setup.key, run.ante, run.blind) == (
        own.setup.key,
        own.ante,
        own.blind,
    ):
        # They share the player's luck, so they drew first what the player has drawn.
        drawn = {*own.round.hand, *own.round.discard_pile} if own.notes.started else set()
        order.sort(key=lambda card_id: card_id not in drawn)
    gone, draw = order[: len(order) - to_draw], order[len(order) - to_draw :]
    gone = [card.id for card in run.random.shuffle_cards(STREAM, map(run.card, gone))]
    run.change_round(zones=piled(draw, gone[:hand_size], gone[hand_size:]))
    piles.sort_hand(run)
