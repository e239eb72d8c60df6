"""The way through the antes: drawing, skipping and entering its blinds."""

from functools import cache

from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.run import piles
from antehall_engine.run.blind_values import is_duel, target
from antehall_engine.run.core.deck_edits import turn_all_up
from antehall_engine.run.core.definitions import Content
from antehall_engine.run.core.state import Blind, HeldTag, Phase, RoundNotes
from antehall_engine.run.core.working_run import Run, counted
from antehall_engine.run.economy import pools
from antehall_engine.run.economy.prices import check_funds
from antehall_engine.run.hooks.boss import Boss, DrawCause, boss_of
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.tag import Tag
from antehall_engine.run.tags import fire_idle_tags, fire_tags, gain_tag

BOSS_REROLL_PRICE = 10

_FINISHER_EVERY = 8
_NEXT_BLIND = {Blind.SMALL: Blind.BIG, Blind.BIG: Blind.BOSS, Blind.BOSS: Blind.SMALL}


def prepare_round(run: Run) -> None:
    """Brings the round to come in line with the modifiers in force."""
    run.change_round(
        hand_size=run.modifiers.hand_size,
        plays_left=max(1, run.modifiers.hands),
        discards_left=max(0, run.modifiers.discards),
        target_score=target(run, run.blind),
        total_score=0,
    )


def start_round(run: Run, *, with_boss: bool = True, stops_at_target: bool = True) -> None:
    run.phase = Phase.PLAYING
    run.notes = RoundNotes(
        started=True, stops_at_target=stops_at_target, boss_disabled=not with_boss
    )
    run.refresh()
    prepare_round(run)
    run.change_round(current_action_score=0)
    boss_of(run).set_up(run)
    _fire_blind_selected(run)
    piles.shuffle(run, f"shuffle:{run.ante}:{run.blind}")
    fire_tags(run, lambda tag: tag.on_round_start(run))
    piles.draw(run, DrawCause.OPENING)
    if run.modifiers.hand_size > 0:
        run.fire(Joker.on_deal, run)
        piles.sort_hand(run)


def skip_blind(run: Run) -> None:
    run.blinds_skipped += 1
    run.skipped = (*run.skipped, run.blind)
    if tag := run.skip_tags.get(run.blind):
        gain_tag(run, tag)
    advance(run)
    fire_idle_tags(run)


def advance(run: Run) -> None:
    """Moves on to the next blind, and after a boss to the next ante."""
    run.blind = _NEXT_BLIND[run.blind]
    if run.blind is Blind.SMALL:
        run.ante += 1
        run.played_this_ante = run.skipped = ()
        run.boss_rerolls = 0
        run.marked_hand = run.most_played or run.marked_hand
        draw_ante(run)


def draw_ante(run: Run, boss_key: str | None = None) -> None:
    run.voucher_on_offer = pools.roll_voucher(run)
    skippable = [blind for blind in (Blind.SMALL, Blind.BIG) if not is_duel(run, blind)]
    run.skip_tags = {blind: tag for blind in skippable if (tag := _draw_tag(run))}
    if boss_key:
        _set_boss(run, boss_key)
    else:
        draw_boss(run)


def pick_joker_targets(run: Run) -> None:
    jokers = _jokers_with_targets(run.content)
    run.targets = {joker.key: picked for joker in jokers if (picked := joker.pick_target(run))}


def draw_boss(run: Run) -> None:
    bosses = run.content.all(Boss)

    def candidates(*, finishers: bool) -> dict[str, int]:
        return {
            key: run.bosses_drawn.get(key, 0)
            for key, boss in bosses.items()
            if boss.is_finisher == finishers
            and boss.min_ante <= max(1, run.ante)
            and key not in run.setup.bans
        }

    is_finisher = run.ante > 0 and run.ante % _FINISHER_EVERY == 0
    times_drawn = (is_finisher and candidates(finishers=True)) or candidates(finishers=False)
    fewest = min(times_drawn.values(), default=0)
    key = run.random.from_pool(
        f"boss:{run.ante}", sorted(bosses), lambda key: times_drawn.get(key) == fewest
    )
    _set_boss(run, key or "")


def check_boss_reroll(run: Run) -> Rejected | None:
    if not run.boss_key:
        return Rejected(
            Reason.NOT_ALLOWED, Message("The house rules leave no boss to draw in this ante.")
        )
    if run.modifiers.boss_rerolls and is_duel(run, Blind.BOSS):
        return Rejected(
            Reason.NOT_ALLOWED, Message("This ante ends in a duel, which has no boss to draw.")
        )
    if not run.modifiers.boss_rerolls:
        return Rejected(
            Reason.NOT_ALLOWED, Message("Rerolling the boss takes a voucher. Buy it first.")
        )
    if run.boss_rerolls >= run.modifiers.boss_rerolls:
        return Rejected(
            Reason.NOT_ALLOWED, Message("You have rerolled this ante's boss. Wait for the next.")
        )
    return check_funds(run, BOSS_REROLL_PRICE)


def reroll_boss(run: Run) -> None:
    run.money -= BOSS_REROLL_PRICE
    run.boss_rerolls += 1
    draw_boss(run)


def disable_boss(run: Run) -> None:
    """Does nothing unless a boss is in force."""
    if run.active_boss is None:
        return
    boss = boss_of(run)
    run.note(boss_disabled=True, forced=None)
    boss.on_disabled(run)
    if run.notes.face_down:
        turn_all_up(run)
        piles.sort_hand(run)
    release_jokers(run)
    run.change_round(target_score=target(run, run.blind))
    run.events.append({"type": "bossDisabled", "playerId": run.setup.player, "key": boss.key})


def release_jokers(run: Run) -> None:
    """Undoes what a boss did to the jokers."""
    for joker in run.row:
        if joker.item.debuffed or joker.item.face_down:
            joker.mark(debuffed=False, face_down=False)
    run.refresh()


@cache
def _jokers_with_targets(content: Content) -> list[Joker]:
    return [joker for joker in content.all(Joker).values() if "pick_target" in joker.hooks]


def _fire_blind_selected(run: Run) -> None:
    run.arriving = [] if run.switches.created_jokers_arrive_last else None
    run.fire(Joker.on_blind_selected, run)
    arrived, run.arriving = run.arriving, None
    for item in arrived or ():
        pools.gain_item(run, item)


def _set_boss(run: Run, key: str) -> None:
    run.boss_key, run.bosses_drawn = key, counted(run.bosses_drawn, key)


def _draw_tag(run: Run) -> HeldTag | None:
    tags = run.content.all(Tag)

    def is_available(key: str) -> bool:
        tag = tags[key]
        return tag.min_ante <= max(1, run.ante) and key not in run.setup.bans and tag.in_pool(run)

    key = run.random.from_pool(f"tag:{run.ante}", sorted(tags), is_available)
    return HeldTag(key, tags[key].pick_hand(run)) if key else None
