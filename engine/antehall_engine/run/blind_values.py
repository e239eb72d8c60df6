"""The score that each blind asks for, and what beating it pays."""

from fractions import Fraction
from functools import lru_cache

from antehall_engine.poker.values import LARGEST, Number, number
from antehall_engine.run.core.state import Blind, RunFields
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.boss import Boss, boss_of_ante

# From ante 0, which stands for all below 1, to ante 8.
_CURVES = {
    1: (100, 300, 800, 2_000, 5_000, 11_000, 20_000, 35_000, 50_000),
    2: (100, 300, 900, 2_600, 8_000, 20_000, 36_000, 60_000, 100_000),
    3: (100, 300, 1_000, 3_200, 9_000, 25_000, 60_000, 110_000, 200_000),
}
_MULTIPLES = {Blind.SMALL: 1, Blind.BIG: 1.5}
_BIG, _BOSS = Blind.BIG, Blind.BOSS  # Looking a member up on its enum is slow.
_BIG_REWARD, _BOSS_REWARD, _FINISHER_REWARD = 4, 5, 8


def is_duel(run: RunFields, blind: Blind) -> bool:
    first = run.setup.first_duel_ante
    return first is not None and run.ante >= first and (blind is _BOSS or run.setup.only_duels)


def has_duels(run: RunFields) -> bool:
    return run.setup.first_duel_ante is not None


def in_duel(run: RunFields) -> bool:
    return run.notes.started and is_duel(run, run.blind)


def target(run: Run, blind: Blind) -> Number:
    if (blind is _BOSS or run.setup.only_duels) and is_duel(run, blind):
        return 0
    if blind is not _BOSS:
        multiple = _MULTIPLES[blind]
    else:
        multiple = boss_of_ante(run).multiple
        if run.notes.boss_disabled and run.blind is blind:
            multiple = min(multiple, Boss.multiple)
    modifiers = run.modifiers
    multiple *= modifiers.target_factor
    return _target(modifiers.curve, run.ante, multiple, run.setup.target_multiplier)


def reward(run: Run, blind: Blind) -> int:
    if (blind is _BOSS or run.setup.only_duels) and is_duel(run, blind):
        return _BOSS_REWARD
    if blind is not _BOSS:
        return _BIG_REWARD if blind is _BIG else run.modifiers.small_blind_reward
    return _FINISHER_REWARD if boss_of_ante(run).is_finisher else _BOSS_REWARD


def ante_base(curve: int, ante: int) -> int:
    bases = _CURVES[curve]
    if ante < len(bases):
        return bases[max(0, ante)]
    beyond = ante - (len(bases) - 1)
    try:
        base = int(bases[-1] * (1.6 + (0.75 * beyond) ** (1 + 0.2 * beyond)) ** beyond)
    except OverflowError:
        return int(LARGEST)
    unit: int = 10 ** (len(str(base)) - 2)
    return base - base % unit


@lru_cache(maxsize=4096)
def _target(curve: int, ante: int, multiple: float, multiplier: float) -> Number:
    # The multiplier counts as it was typed: in floats, 100 x 0.29 rounds down to 28.
    exact = ante_base(curve, ante) * Fraction(multiple) * Fraction(str(multiplier))
    return number(max(1, int(exact)))
