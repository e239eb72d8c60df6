"""Tags wait until their moment comes, fire oldest first, and are spent by firing."""

from collections.abc import Callable

from antehall_engine.run.core.state import HeldTag
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.tag import Tag


def gain_tag(run: Run, gained: HeldTag) -> None:
    fire_tags(run, lambda tag: tag.on_tag_gained(run, gained))
    if len(run.tags) < run.limits.tags:
        run.tags = (*run.tags, gained)


def fire_tags(run: Run, hook: Callable[[Tag], bool]) -> None:
    fired = set()
    for held in run.tags:
        tag = run.content.get(Tag, held.key)
        if not (tag.one_at_a_time and tag in fired) and hook(tag):
            fired.add(tag)
            _spend(run, held)


def fire_idle_tags(run: Run) -> None:
    """Those that act at once. One that opens a pack holds up the rest until it is closed."""
    for held in run.tags:
        if run.pack is None and run.content.get(Tag, held.key).on_idle(run, held):
            _spend(run, held)


def _spend(run: Run, held: HeldTag) -> None:
    place = run.tags.index(held)
    run.tags = run.tags[:place] + run.tags[place + 1 :]
    run.events.append({"type": "tagUsed", "playerId": run.setup.player, "key": held.key})
