"""Opening and closing booster packs."""

from msgspec.structs import replace

from antehall_engine.run import piles
from antehall_engine.run.core.state import OpenPack, Phase
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy.bans import is_banned
from antehall_engine.run.hooks.items import Pack
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.tags import fire_idle_tags


def open_pack(run: Run, key: str) -> None:
    definition = run.content.get(Pack, key)
    run.phase = Phase.PACK
    run.pack = pack = OpenPack(run.new_id(), key, definition.picks)
    for place in range(definition.shown):
        # One by one, so that the duplicates rule sees those already shown.
        if not is_banned(run, item := definition.roll(run, place)):
            run.pack = pack = replace(pack, items=(*pack.items, item))
    if definition.deals_hand:
        piles.shuffle(run, f"shuffle:{run.ante}:pack")
        run.round = run.round.draw(max(0, run.modifiers.hand_size))
        piles.sort_hand(run)
    run.fire(Joker.on_pack_opened, run)


def skip_pack(run: Run) -> None:
    run.fire(Joker.grow_on_pack_skipped)
    close_pack(run)


def close_pack(run: Run) -> None:
    run.phase, run.pack = Phase.SHOP if run.shop else Phase.BLIND_SELECT, None
    piles.gather(run)
    fire_idle_tags(run)
