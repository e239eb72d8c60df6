"""Starts a run, from its deck's own position or from one that house rules describe."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from antehall_engine.run import blinds, notation, piles
from antehall_engine.run.core.deck_edits import new_deck
from antehall_engine.run.core.ruleset import Limits, RunRuleset
from antehall_engine.run.core.state import LAST_ANTE, Blind, HeldTag, RunSeat, Setup
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy.items import redeem_voucher
from antehall_engine.run.hooks.perks import StartingDeck
from antehall_engine.run.hooks.tag import Tag
from antehall_engine.run.notation import MAX_COUNT, Count, Level, WrittenConsumable, WrittenJoker
from antehall_engine.run.tags import fire_idle_tags

_MOST = Limits()


class StartJoker(WrittenJoker, frozen=True):
    eternal: bool = False
    rental: bool = False
    rounds_left: Count | None = None


class Start(Struct, frozen=True, omit_defaults=True):
    """The option `start`. Whatever is None stays as the deck has it."""

    ante: Annotated[int, Meta(ge=0, le=LAST_ANTE)] | None = None
    blind: str | None = None
    money: Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)] | None = None
    jokers: Annotated[tuple[str | StartJoker, ...], Meta(max_length=_MOST.jokers)] | None = None
    consumables: (
        Annotated[tuple[str | WrittenConsumable, ...], Meta(max_length=_MOST.consumables)] | None
    ) = None
    vouchers: Annotated[tuple[str, ...], Meta(max_length=100)] | None = None
    tags: Annotated[tuple[str, ...], Meta(max_length=_MOST.tags)] | None = None
    levels: Annotated[Mapping[str, Level], Meta(max_length=100)] | None = None
    cards: Annotated[tuple[str, ...], Meta(min_length=1, max_length=_MOST.deck)] | None = None
    boss: str | None = None


USUAL_START = Start()


def start_run(setup: Setup, ruleset: RunRuleset, start: Start = USUAL_START) -> Run:
    """`start` names everything by its key."""
    run = Run.of(RunSeat(setup), ruleset)
    run.money = run.modifiers.starting_money if start.money is None else start.money
    deck = run.content.get(StartingDeck, setup.deck)
    cards = map(notation.parse_modified_card, start.cards) if start.cards else deck.cards(run)
    run.deck = new_deck(cards)
    piles.gather(run)
    deck.on_gained(run)
    _give_vouchers(run, start)
    run.ante = run.ante if start.ante is None else start.ante
    run.blind = Blind(start.blind or run.blind)
    blinds.pick_joker_targets(run)
    _give_items(run, start)
    blinds.draw_ante(run, start.boss)
    fire_idle_tags(run)
    blinds.prepare_round(run)
    return run


def _give_vouchers(run: Run, start: Start) -> None:
    if start.vouchers is None:
        return
    ante, run.vouchers = run.ante, ()
    run.refresh()
    for key in start.vouchers:
        redeem_voucher(run, key)
    run.ante = ante  # Going back an ante comes with buying such a voucher, not with having it.


def _give_items(run: Run, start: Start) -> None:
    if start.jokers is not None:
        run.row = []
        run.refresh()
    for written in start.jokers or ():
        joker = StartJoker(written) if isinstance(written, str) else written
        notation.add_joker(
            run, joker, eternal=joker.eternal, rental=joker.rental, rounds_left=joker.rounds_left
        )
    if start.consumables is not None:
        run.consumables = ()
    for each in start.consumables or ():
        notation.add_consumable(run, WrittenConsumable(each) if isinstance(each, str) else each)
    if start.tags is not None:
        run.tags = tuple(HeldTag(k, run.content.get(Tag, k).pick_hand(run)) for k in start.tags)
    if start.levels is not None:
        run.levels = {notation.parse_hand_type(name): n for name, n in start.levels.items()}
