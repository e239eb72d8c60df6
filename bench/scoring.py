"""Times the engine. Run it with `python bench/scoring.py`.

Each figure is the mean over a batch of different seeded hands. The median and the best of the
batches are shown; on a shared machine they differ.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import median
from time import perf_counter

import msgspec

from antehall_engine import calculate_hand_score
from antehall_engine.cases import Case, stage
from antehall_engine.chance import game_key
from antehall_engine.modes.base import AnyMode, AnyState
from antehall_engine.moves import Move
from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.rulesets import load_ruleset, ruleset_name
from antehall_engine.run import blinds
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.run.play import HandPipeline

HANDS = 500
BATCHES = 21
# A copy, a retrigger, and effects on scoring cards, on held cards and on the hand.
JOKERS = ("blueprint", "greedy_joker", "hanging_chad", "baron", "the_duo")

RULESET = load_ruleset(ruleset_name())

Job = Callable[[], object]


def deal(seed: int) -> list[str]:
    return Random(seed).sample(list(STANDARD_DECK), 8)


def plain_hand(seed: int) -> Job:
    return partial(calculate_hand_score, deal(seed)[:5])


def five_joker_hand(seed: int) -> Job:
    """Five cards played and three held: from naming the hand to its score and steps."""
    cards = tuple(deal(seed))
    run = stage(Case(cards[:5], cards[5:], JOKERS))
    played, hand_before = run.hand[:5], run.round.hand
    run.round = run.round.lay_down(hand_before[:5])

    def job() -> object:
        hand = HandPipeline(run, played, hand_before)
        hand.count()
        return hand.result(), hand.steps

    return job


def command(mode: AnyMode, game: AnyState, move: Move) -> object:
    """What a room asks of the engine for one move: the rules, the views, the bytes to store."""
    outcome = mode.apply(game, 0, move)
    assert isinstance(outcome, tuple)
    shared, before, after = game.shared, game.seats[0], outcome[0].seats[0]
    fields = zip(msgspec.structs.astuple(before), msgspec.structs.astuple(after), strict=True)
    stored = [msgspec.json.encode(new) for old, new in fields if new is not old]
    views = mode.public_view(shared, after), mode.private_view(shared, after)
    return stored, views, mode.legal(shared, after)


def classic_play(seed: int) -> Job:
    mode = RULESET.modes["classic"]
    game = mode.start(mode.options_type(target_score=10**9), ["ada"], game_key(str(seed)))
    return partial(command, mode, game, mode.timeout_move(game, 0))


def run_play(seed: int) -> Job:
    """Five cards, with the five jokers, in a round that goes on."""
    mode = RULESET.modes["run"]
    game = mode.start(mode.options_type(target_multiplier=100), ["ada"], game_key(str(seed)))
    run = Run.of(game.seats[0], RULESET)
    for key in JOKERS:
        pools.gain_item(run, pools.new_joker(run, key))
    blinds.start_round(run)
    game = game.with_seat(0, run.freeze())
    return partial(command, mode, game, mode.timeout_move(game, 0))


def run_step(seed: int, steps_before: int) -> Job:
    """A plain move of a run with the five jokers, whose first hand beats the blind."""
    mode = RULESET.modes["run"]
    game = mode.start(mode.options_type(target_multiplier=0.001), ["ada"], game_key(str(seed)))
    run = Run.of(game.seats[0], RULESET)
    for key in JOKERS:
        pools.gain_item(run, pools.new_joker(run, key))
    game = game.with_seat(0, run.freeze())
    for _ in range(steps_before):
        outcome = mode.apply(game, 0, mode.timeout_move(game, 0))
        assert isinstance(outcome, tuple)
        game = outcome[0]
    return partial(command, mode, game, mode.timeout_move(game, 0))


def microseconds(jobs: Sequence[Job]) -> float:
    start = perf_counter()
    for job in jobs:
        job()
    return (perf_counter() - start) / len(jobs) * 1e6


def main() -> None:
    cases: list[tuple[str, Callable[[int], Callable[[], object]], int | str]] = [
        ("plain hand", plain_hand, 10),
        ("five-joker hand, with steps", five_joker_hand, 60),
        ("classic command: play", classic_play, "-"),
        ("run command: play", run_play, 250),
        ("run command: select a blind (shuffle, deal)", partial(run_step, steps_before=0), 250),
        ("run command: winning play (cash-out, new shop)", partial(run_step, steps_before=1), 250),
        ("run command: leave the shop", partial(run_step, steps_before=2), 250),
    ]
    print(f"{'µs':<50}{'median':>8}{'best':>8}{'target':>8}")
    for name, make_job, target in cases:
        jobs = [make_job(seed) for seed in range(HANDS)]
        times = [microseconds(jobs) for _ in range(BATCHES)]
        print(f"{name:<50}{median(times):>8.1f}{min(times):>8.1f}{target:>8}")


if __name__ == "__main__":
    main()
