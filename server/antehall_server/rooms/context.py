import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from antehall_server.rooms.bot_scheduler import BotScheduler
from antehall_server.rooms.daily import ClaimAttempt
from antehall_server.rooms.messages import Message
from antehall_server.rooms.step_scheduler import StepScheduler
from antehall_server.settings import Settings
from antehall_server.store.rooms import Commit, Outcome


@dataclass(frozen=True, slots=True)
class ActorContext:
    """All that the room actors of a process can reach."""

    settings: Settings
    now: Callable[[], int]
    submit: Callable[[Commit, Callable[[Outcome], None]], None]
    send: Callable[[str, Message], None]
    spawn: Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]
    claim_attempt: ClaimAttempt
    bots: BotScheduler = field(default_factory=BotScheduler)
    steps: StepScheduler = field(default_factory=StepScheduler)
