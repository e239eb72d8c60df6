"""The mode `run`, and what only the engine's own tests ask of a `Solo`."""

import sys

from antehall_engine.testing import RefusedError, Solo, rolling
from tests.engine.support.content import MODES

__all__ = ["MODE", "RefusedError", "Solo", "add_up", "rolling"]

MODE = MODES["run"]


def add_up(steps):
    """The chips and mult that a client gets by following the steps."""
    chips = mult = 0.0
    for step in steps:
        chips = step.get("setChips", chips) + step.get("chips", 0)
        mult = (float(step.get("setMult", mult)) + step.get("mult", 0)) * step.get("xMult", 1)
        mult = min(mult, sys.float_info.max)
    return chips, mult
