"""Simulated players, as `antehall loadtest` runs them."""

from antehall_client.loadtest.audit import MoveAuditor
from antehall_client.loadtest.plan import Plan
from antehall_client.loadtest.policy import choose_move
from antehall_client.loadtest.runner import run

Books = MoveAuditor  # Its name in the first release.

__all__ = ["Books", "MoveAuditor", "Plan", "choose_move", "run"]
