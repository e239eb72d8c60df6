"""Decides when sockets write, since a system call costs several times as much as making a frame.

All that one turn of the loop has for a socket goes out in one call. Spectators are served a few
per turn, so that a big audience does not hold up the players of other rooms.
"""

import asyncio
from collections import OrderedDict
from typing import Protocol

SPECTATORS_PER_TURN = 8
# On a busy node turns are long, and a few per turn would never catch up.
LONGEST_WAIT_SECONDS = 0.1


class Flushable(Protocol):
    def flush(self) -> None: ...


class WriteScheduler:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._urgent: dict[Flushable, None] = {}
        self._waiting_since: OrderedDict[Flushable, float] = OrderedDict()

    def add(self, socket: Flushable, can_wait: bool) -> None:
        if not (self._urgent or self._waiting_since):
            self._loop.call_soon(self._turn)
        if can_wait:
            self._waiting_since.setdefault(socket, self._loop.time())
        else:
            self._urgent[socket] = None

    def _turn(self) -> None:
        due, self._urgent = list(self._urgent), {}
        waiting, share = self._waiting_since, len(due) + SPECTATORS_PER_TURN
        overdue = self._loop.time() - LONGEST_WAIT_SECONDS
        while waiting and (len(due) < share or next(iter(waiting.values())) < overdue):
            due.append(waiting.popitem(last=False)[0])
        if waiting:
            self._loop.call_soon(self._turn)
        for socket in due:
            socket.flush()
