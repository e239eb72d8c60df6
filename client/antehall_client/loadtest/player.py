"""One simulated player in a seat."""

import asyncio
from contextlib import suppress
from time import monotonic

from antehall_client.connection import Frame
from antehall_client.errors import Refused, RolledBack, Unanswered
from antehall_client.loadtest.audit import MoveAuditor
from antehall_client.loadtest.context import PAUSE_AFTER_ERROR, LoadContext
from antehall_client.loadtest.pace import Pace
from antehall_client.loadtest.policy import Move, choose_move, has_move
from antehall_client.views import View

_MOVES_PER_DROP = 8
# What a good move gets when another player's move ends the blind or the game first.
_OVERTAKEN_CODES = ("WRONG_PHASE", "GAME_ALREADY_FINISHED")


class UpdateTimer:
    """Times each move until the last player in the group has its update."""

    def __init__(self, context: LoadContext, players: int) -> None:
        self._context, self._players = context, players
        self._under_way: dict[tuple[str | None, int], tuple[int, float | None]] = {}

    def note(self, room: str | None, version: int, moved_at: float | None) -> None:
        seen, known = self._under_way.pop((room, version), (0, None))
        moved_at = moved_at or known
        if seen + 1 < self._players:
            self._under_way[room, version] = seen + 1, moved_at
        elif moved_at:
            self._context.stats.last_update.record(monotonic() - moved_at)


class SimulatedPlayer:
    def __init__(self, context: LoadContext, first_url: int, pace: Pace, *, drops: bool) -> None:
        self.client = context.new_client(first_url, self._on_frame, self._on_disconnect)
        self.update_timer: UpdateTimer | None = None
        self._context, self._pace, self._drops = context, pace, drops
        self._auditor = MoveAuditor(self.client)
        self._moved_at: float | None = None
        self._replied_at = 0.0
        self._dropping = self._was_refused = False

    async def play_game(self) -> None:
        """Until the game or the test is over."""
        client, context = self.client, self._context
        while client.room and client.view["gameStatus"] != "finished" and not context.is_over:
            try:
                await (self._take_turn() if has_move(client.view) else self._wait_for_others())
            except (Refused, Unanswered, RolledBack) as error:
                context.count_error(error)
                self._was_refused = True
                await asyncio.sleep(PAUSE_AFTER_ERROR)
            finally:
                self._record_audit()

    async def audit(self) -> None:
        await self._auditor.audit()
        self._record_audit()

    async def _take_turn(self) -> None:
        due = self._pace.next_due(monotonic())
        await self._context.sleep_until(due)
        move = choose_move(self.client.view, plain=self._was_refused)
        if move and not self._context.is_over:
            await self._make(move, self._pace.timed_from(due, monotonic()))

    async def _make(self, move: Move, since: float) -> None:
        version = self.client.version
        drops = self._drops and self._auditor.acknowledged % _MOVES_PER_DROP == 0
        if drops:
            # Just after the move has gone out, which is the hardest moment to get right.
            self._dropping = True
            asyncio.get_running_loop().call_soon(self.client.reconnect)
        else:
            self._moved_at = since
        try:
            await self._auditor.move(move[0], **move[1])
        except Unanswered:
            self._context.stats.reply.record(monotonic() - since)
            raise
        except Refused as refusal:
            if refusal.code not in _OVERTAKEN_CODES or self.client.version == version:
                raise
            self._context.stats.counts["overtaken"] += 1
            return
        finally:
            self._moved_at = None
        stats = self._context.stats
        stats.counts["moves"] += 1
        (stats.resume if drops else stats.reply).record(self._replied_at - since)
        if drops:
            self._pace.skip_turns(since, monotonic())
        self._was_refused = False

    async def _wait_for_others(self) -> None:
        with suppress(TimeoutError):
            await self.client.until(_is_worth_waking, timeout=self._context.ends_at - monotonic())

    def _record_audit(self) -> None:
        auditor = self._auditor
        if auditor.lost or auditor.doubled:
            self._context.stats.counts.update(lost=auditor.lost, doubled=auditor.doubled)
            auditor.lost = auditor.doubled = 0

    def _on_frame(self, frame: Frame) -> None:
        if is_reply := "id" in frame:
            self._replied_at = monotonic()
            self._context.count_retry(frame)
        if self.update_timer and frame["type"] == "update":
            moved_at = self._moved_at if is_reply else None
            self.update_timer.note(self.client.room, frame["version"], moved_at)

    def _on_disconnect(self, code: int) -> None:
        if not self._dropping:
            self._context.count_disconnect(code)
        self._dropping = False


def _is_worth_waking(view: View) -> bool:
    return view["gameStatus"] == "finished" or has_move(view)
