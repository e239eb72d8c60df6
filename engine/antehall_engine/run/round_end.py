"""The end of a round, and the cash-out.

A mode decides when a round ends and what follows: `end_round`, then `cash_out` or `finish`.
`end_solo_round` does so for a player who is alone against the blind.
"""

from collections.abc import Mapping

from antehall_engine import events
from antehall_engine.cards.frozen import EMPTY
from antehall_engine.run import blinds, piles
from antehall_engine.run.blind_values import reward
from antehall_engine.run.core.state import LAST_ANTE, Blind, Phase, RoundNotes, RunFields
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy.shop import open_shop
from antehall_engine.run.hooks.contexts import CashOut, RoundEnd
from antehall_engine.run.hooks.items import traits_of
from antehall_engine.run.hooks.joker import Joker, jokers_of
from antehall_engine.run.hooks.perks import perks_of
from antehall_engine.run.play import held_repeats
from antehall_engine.run.tags import fire_tags

RENT = 3
INTEREST_STEP = 5


def end_solo_round(run: Run) -> None:
    """Ends the round if it is over, and with it the run if that is lost or won."""
    if not (run.phase is Phase.PLAYING and run.round.is_over):
        return
    beaten = run.round.is_won
    cannot_draw = run.round.plays_left and run.modifiers.hand_size <= 0
    if (cannot_draw and not beaten) or not (end := end_round(run, beaten=beaten)).survived:
        finish(run, won=False)
    elif is_last_blind(run):
        finish(run, won=True)
    else:
        if wins_and_goes_on(run):
            run.victory = run.round.total_score, run.round.target_score
            run.events.append({"type": "runWon", "ante": run.ante})
        cash_out(run, end, pay_reward=beaten)


def is_last_blind(run: RunFields) -> bool:
    return _is_boss_from(run, LAST_ANTE if run.setup.endless else run.setup.final_ante)


def wins_and_goes_on(run: RunFields) -> bool:
    """Whether getting past this blind is what wins an endless run."""
    return run.setup.endless and not run.victory and _is_boss_from(run, run.setup.final_ante)


def finish(run: Run, *, won: bool) -> None:
    run.phase, run.won = Phase.FINISHED, won or run.victory is not None
    run.shop = run.pack = None


def end_round(run: Run, *, beaten: bool) -> RoundEnd:
    """Runs the jokers' round end, and takes their rent."""
    end = RoundEnd(run, beaten)
    listeners = run.listeners(Joker.on_round_end)
    for joker in list(run.row):
        survived = end.survived
        for owned, _, on_round_end in listeners:
            if owned is joker:
                on_round_end(end)
        if end.survived and not survived:
            run.events.append(
                {"type": "roundSaved", "playerId": run.setup.player, "key": joker.item.key}
            )
        if joker.item.rental:
            run.money -= RENT
            end.rented.append(joker.item)
        if joker.item.rounds_left:
            joker.mark(rounds_left=joker.item.rounds_left - 1)
            if not joker.item.rounds_left:
                run.refresh()
    return end


def cash_out(
    run: Run,
    end: RoundEnd,
    *,
    pay_reward: bool = True,
    pay_hands: bool = True,
    extras: Mapping[events.PayoutSource, int] = EMPTY,
) -> None:
    """Pays for the round that has ended, moves on to the next blind, and opens the shop."""
    receipt = CashOut(run)
    for item in end.rented:
        receipt.add("rent", -RENT, key=item.key, item=item.id)
    for key, money in _trigger_held_cards(run).items():
        receipt.add("card", money, key=key)
    settled = receipt.total  # These came before the interest, and count towards it.
    piles.gather(run)
    run.note(started=False)  # Lifts the boss's effects, but keeps the round's counts for payouts.
    if run.switches.debuffs_last_through_cash_out:
        run.refresh()
    else:
        blinds.release_jokers(run)

    round, modifiers = run.round, run.modifiers
    receipt.add("blind", reward(run, run.blind) * pay_reward)
    receipt.add("hands", round.plays_left * modifiers.money_per_hand * pay_hands)
    receipt.add("discards", round.discards_left * modifiers.money_per_discard)
    for joker in jokers_of(run):
        if "payout" in joker.hooks and joker.is_active:
            receipt.add("joker", joker.payout(run), key=joker.key, item=joker.item.id)
    fire_tags(run, lambda tag: tag.on_cash_out(receipt))
    for source, money in extras.items():
        receipt.add(source, money)
    receipt.add("interest", _interest(run))
    run.money += receipt.total - settled
    paid: events.CashOut = {
        "type": "cashOut",
        "playerId": run.setup.player,
        "ante": run.ante,
        "blind": run.blind.value,
        "totalScore": round.total_score,
        "targetScore": round.target_score,
        "lines": receipt.lines,
        "total": receipt.total,
    }
    run.events.append(paid)

    run.discards_unused += round.discards_left
    run.notes = RoundNotes()
    blinds.release_jokers(run)
    if receipt.was_boss:
        for perk in perks_of(run):
            perk.on_boss_beaten(run)
    blinds.pick_joker_targets(run)
    blinds.advance(run)
    blinds.prepare_round(run)
    open_shop(run, receipt.lines)


def _is_boss_from(run: RunFields, ante: int | None) -> bool:
    return run.blind is Blind.BOSS and ante is not None and run.ante >= ante


def _trigger_held_cards(run: Run) -> Mapping[str, int]:
    """Returns what each trait paid."""
    paid: dict[str, int] = {}
    for card in run.hand:
        if traits := traits_of(run, card):
            for _ in range(1 + len(held_repeats(run, card))):
                for trait in traits:
                    before = run.money
                    trait.on_held_at_round_end(run)
                    paid[trait.key] = paid.get(trait.key, 0) + run.money - before
    return paid


def _interest(run: Run) -> int:
    steps = min(max(0, run.money) // INTEREST_STEP, run.modifiers.interest_cap)
    return steps * run.modifiers.interest_per_step if run.modifiers.earns_interest else 0
