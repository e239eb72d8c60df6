"""Drives one room under one epoch.

The actor decides one request at a time, each on the state that the last one left. But it says
nothing, not even a refusal, until the store has confirmed that state and that the room is still its
own. If a commit fails it stops for good, and whoever needs the room next claims it afresh. It runs
on callbacks and never waits for a socket.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial

import structlog
from msgspec.structs import replace

from antehall_engine.bots.work import Work, finish
from antehall_engine.rejection import Message, Rejected
from antehall_server.protocol import frames
from antehall_server.protocol.commands import JoinRoom, LeaveRoom
from antehall_server.protocol.errors import Code
from antehall_server.rooms import daily, deadlines, fanout, seating
from antehall_server.rooms.bots import RoomBots
from antehall_server.rooms.context import ActorContext
from antehall_server.rooms.decide import Decision, ReplyKind, decide
from antehall_server.rooms.fallbacks import Fallbacks, RoomTask, for_clock
from antehall_server.rooms.fanout import Outbox
from antehall_server.rooms.messages import Answer, Replaced, Request, Resync, Snapshot
from antehall_server.rooms.seat import SubscriptionId
from antehall_server.rooms.spectators import Spectators
from antehall_server.rooms.state import PlayChange, PlayingRoom, Room, Transition, compare
from antehall_server.rooms.storage import make_commit
from antehall_server.store.errors import StoreUnavailable
from antehall_server.store.rooms import Commit, Outcome

# A subscription has one request at a time, so only a huge crowd reaches this. Routers try again.
_MAX_UNCONFIRMED = 4096
_AFTER_A_BUG_MS = 5000
_STORE_AWAY_MS = 500
# A move renews the room's expiry only once a thousandth of it has passed, which spares Redis.
_RENEWALS_PER_TTL = 1000

_UPDATE, _DECIDE_AGAIN, _STORED = ReplyKind.UPDATE, ReplyKind.DECIDE_AGAIN, Outcome.STORED
_INTERNAL = Rejected(
    Code.INTERNAL, Message("The server failed on this command, and changed nothing.")
)

log = structlog.get_logger()


class RoomActor:
    def __init__(
        self,
        room: Room,
        epoch: str,
        context: ActorContext,
        on_lost: Callable[["RoomActor", Outcome], None],
    ) -> None:
        self.epoch = epoch
        self.room = room  # Ahead of the store while the actor is `busy`.
        self.stored_version = room.version
        self.active_at = context.now()
        self._context, self._on_lost = context, on_lost
        self._seated, self._spectators = fanout.seated_in(room), Spectators()
        self._bots: RoomBots | None = None
        self._mailbox: list[Request] = []
        self._unconfirmed: deque[tuple[int, Outbox]] = deque()
        self._stopped = False
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._renew_at = 0  # At once, since the last owner may have had another expiry.

    @property
    def busy(self) -> bool:
        return bool(self._mailbox or self._unconfirmed)

    @property
    def has_pending_work(self) -> bool:
        """Whether the room would change with nobody asking."""
        bots_think = self._bots and self._bots.busy
        return bool(self.busy or bots_think or deadlines.next_deadline(self.room))

    def subscriptions(self) -> Iterator[SubscriptionId]:
        yield from (seat.holder for seat in self.room.connected_seats())
        yield from self._spectators

    def interested_processes(self) -> Iterator[str]:
        """Those that have a subscription here, or wait for an answer."""
        yield from (subscription.process for subscription in self.subscriptions())
        yield from (request.sender.process for request in self._mailbox)
        yield from (process for _, outbox in self._unconfirmed for process, _ in outbox)

    def start(self) -> None:
        """For a new room, which may have a deadline already."""
        self._run(deadlines.expire)

    def take_over(self, gone: Collection[SubscriptionId], served_until: int) -> None:
        self._run(partial(deadlines.give_back_time, served_until=served_until))
        self.unsubscribe(gone)

    def unsubscribe(self, gone: Collection[SubscriptionId]) -> None:
        for subscription in gone:
            self._spectators.discard(subscription)
        self._mailbox = [request for request in self._mailbox if request.sender not in gone]
        self._run(lambda room, now: seating.mark_away(room, gone, now))

    def run(self, task: RoomTask) -> None:
        """For an operator's order."""
        self._run(task)

    def stop(self) -> None:
        """Commits in flight still get their answers out."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        if self._bots:
            self._bots.stop()
            self._bots = None  # They refer back here, so the room would wait for a full collection.

    # A request is decided, then committed, and only then answered

    def post(self, request: Request) -> None:
        if not self._mailbox:
            self._context.steps.add(self._serve_mailbox(), type(request.command))
        self._mailbox.append(request)

    def _serve_mailbox(self) -> Work[None]:
        requests, self._mailbox = self._mailbox, []
        self.active_at = self._context.now()
        for request in requests:
            if self._stopped or len(self._unconfirmed) >= _MAX_UNCONFIRMED:
                return
            try:
                yield from self._serve(request)
            except Exception:
                self._log_bug("a command failed", player=request.player_id)
                self._commit([_answer(request, frames.error(_INTERNAL))])
            yield

    def _serve(self, request: Request) -> Work[None]:
        index = None if request.spectating else self.room.seat_of(request.player_id)
        refusal = self._track_spectator(request) if index is None else None
        share = self._context.settings.log_entries_per_seat
        decision = refusal or decide(self.room, index, request, share)
        reply, transition = decision.reply, decision.transition
        if reply is _DECIDE_AGAIN and transition:
            yield from self._apply(transition, [])
            yield from self._serve(request)
            return
        may_resync = request.behind and not (index is None and self.room.meta.secret)
        outbox = self._resync(request, reply) if may_resync else []
        if reply is not _UPDATE:
            if reply is daily.ATTEMPT_NOT_CLAIMED:
                self._context.spawn(self._claim_attempt(request))
                return
            outbox += _answers(request, reply)
        if transition:
            yield
            yield from self._apply(transition, outbox, request, reply)
            return
        if reply is ReplyKind.SNAPSHOT:
            outbox.append(self._snapshot(request, self.room))
        self._commit(outbox)
        self._schedule()  # Bots that had paused go on for a spectator.

    async def _claim_attempt(self, request: Request) -> None:
        """Holds back the start of a daily run until it is known whether it counts."""
        if attempt := daily.unclaimed_attempt(self.room, request.player_id):
            try:
                is_first = await self._context.claim_attempt(attempt)
            except StoreUnavailable:
                if not self._stopped:
                    self._commit(_answers(request, daily.ATTEMPT_NOT_CLAIMED))
                return
            self._run(partial(daily.note_claim, attempt, is_first))
        self.post(request)

    def _apply(
        self,
        transition: Transition,
        outbox: Outbox,
        request: Request | None = None,
        reply: object = None,
    ) -> Work[None]:
        """Whatever can fail here does so before the actor's state has changed."""
        before, now = self.room, self.active_at
        room = deadlines.update_deadlines(before, transition, now)
        room = replace(room, version=before.version + 1, updated_at=now)
        change = compare(before, room, transition)
        commit = make_commit(
            change, self.epoch, self._context.settings, renew=now >= self._renew_at
        )
        yield
        seated = self._seated if transition.only_game else fanout.seated_in(room)
        unseated = self._unseat(transition.unseats) if transition.unseats else None
        updates = fanout.updates(change, self.epoch, seated, self._spectators)
        if unseated:
            updates[unseated.process].unseated = unseated.number
            if room.meta.secret:  # They hear that they lost their seat, and no more.
                self._spectators.discard(unseated)
        # Other messages go ahead of the update: one who joins or leaves does not get it.
        if request and reply is _UPDATE:
            updates[request.sender.process].replies_to = request.sender.number, request.number
        elif request and reply is ReplyKind.SNAPSHOT:
            outbox.append(self._snapshot(request, room))
        if type(transition.command) is seating.Joined:
            outbox += fanout.replacements(before, room)
        outbox += updates.items()
        self.room, self._seated = room, seated
        if commit.ttl:
            self._renew_at = now + commit.ttl * 1000 // _RENEWALS_PER_TTL
        self._commit(outbox, commit)
        if not (transition.only_game and isinstance(change, PlayChange)) or self._bots:
            self._schedule()
            return
        for index in change.deadlines:
            self._wake_by(change.room.deadlines[index].move)
            self._wake_by(change.room.deadlines[index].catch_up)

    def _commit(self, outbox: Outbox, commit: Commit | None = None) -> None:
        """Holds the messages until the commit is stored or, without one, the fence has held."""
        room = self.room
        self._unconfirmed.append((room.version, outbox))
        commit = commit or Commit(room.code, self.epoch, room.version)
        self._context.submit(commit, self._on_committed)

    def _on_committed(self, outcome: Outcome) -> None:
        if not self._unconfirmed:  # An earlier commit failed.
            return
        if outcome is not _STORED:
            self._on_lost(self, outcome)
            self._unconfirmed.clear()
            return
        self.stored_version, outbox = self._unconfirmed.popleft()
        for process, message in outbox:
            self._context.send(process, message)

    def _snapshot(self, request: Request, room: Room) -> tuple[str, Answer]:
        return _answer(request, fanout.snapshot_for(request, room, self.epoch))

    def _resync(self, request: Request, reply: object) -> Outbox:
        if reply is ReplyKind.SNAPSHOT or reply is ReplyKind.REPLACED:
            return []
        sender, snapshot = request.sender, fanout.snapshot_for(request, self.room, self.epoch)
        resync = Resync(request.room, sender.number, request.number, request.attempt, snapshot)
        return [(sender.process, resync)]

    # Spectators

    def _track_spectator(self, request: Request) -> Decision | None:
        """For a sender with no seat. Lists the spectators, and refuses whoever may not watch."""
        command, sender = request.command, request.sender
        if isinstance(command, LeaveRoom):
            self._spectators.discard(sender)
        elif secret := self.room.meta.secret:
            asks_for_a_seat = isinstance(command, JoinRoom) and not request.spectating
            return None if asks_for_a_seat else Decision(secret.refusal())
        elif request.spectating and isinstance(command, JoinRoom):
            most = self._context.settings.spectators_per_room
            if sender not in self._spectators and len(self._spectators) >= most:
                message = Message(
                    "Room {room} has its {most} spectators. Try again later.",
                    room=request.room,
                    most=most,
                )
                return Decision(Rejected(Code.ROOM_FULL, message))
            self._spectators.add(sender)
        # After a take-over, this is how those without a seat announce themselves.
        elif not isinstance(command, JoinRoom):
            self._spectators.add(sender)
        return None

    def _unseat(self, player_id: str) -> SubscriptionId | None:
        for seat in self.room.connected_seats():
            if seat.player_id == player_id:
                self._spectators.add(seat.holder)
                return seat.holder
        return None

    # Changes that no request asked for: deadlines, bots and lost sockets

    def _run(self, task: RoomTask, fallbacks: Fallbacks | None = None) -> None:
        if self._stopped:
            return
        now = self.active_at = self._context.now()
        try:
            if transition := task(self.room, now):
                finish(self._apply(transition, []))
            else:
                self._schedule()
        except Exception:
            self._log_bug("a room's own step failed")
            if not (fallbacks and self._fall_back(fallbacks, now)):
                self._set_timer(now + _AFTER_A_BUG_MS)

    def _fall_back(self, fallbacks: Fallbacks, now: int) -> bool:
        """Makes the first of these changes that works. The error that matters has been logged."""
        with suppress(Exception):
            for task in fallbacks(self.room):
                with suppress(Exception):
                    if transition := task(self.room, now):
                        finish(self._apply(transition, []))
                        return True
        return False

    def _schedule(self) -> None:
        room = self.room
        if due := deadlines.next_deadline(room):
            self._wake_by(due.at)
        for index, seat in enumerate(room.seats):
            if seat.bot_level and isinstance(room, PlayingRoom):
                self._bots = self._bots or RoomBots(self._context, lambda: self.room, self._run)
                watched = room.has_someone_connected() or bool(self._spectators)
                self._bots.prompt(room, index, watched=watched)

    def _wake_by(self, time: int | None) -> None:
        if time and not 0 < self._timer_at <= time:
            self._set_timer(time)

    def _set_timer(self, time: int) -> None:
        if self._timer:
            self._timer.cancel()
        delay = (time - self.active_at + 1) / 1000
        self._timer_at = time
        self._timer = asyncio.get_running_loop().call_later(delay, self._on_timer)

    def _on_timer(self) -> None:
        """Tries the store first: while it is away, nobody's move can get in before the clock."""
        asked_at = self._context.now()

        def on_checked(outcome: Outcome) -> None:
            self._on_committed(outcome)
            self._timer_at, self._timer = 0, None
            was_away = self._context.now() - asked_at > _STORE_AWAY_MS
            if was_away:
                self._run(deadlines.give_back_time)
            else:
                self._run(deadlines.expire, for_clock)

        room = self.room
        self._unconfirmed.append((room.version, []))
        self._context.submit(Commit(room.code, self.epoch, room.version), on_checked)

    def _log_bug(self, event: str, **details: str) -> None:
        log.exception(event, room=self.room.code, version=self.room.version, **details)


def _answers(request: Request, reply: ReplyKind | frames.Frame | Rejected) -> Outbox:
    """For the replies that do not depend on the room's next state."""
    if reply is ReplyKind.REPLACED:
        return [(request.sender.process, Replaced(request.room, request.sender.number))]
    if isinstance(reply, ReplyKind):
        return []
    return [_answer(request, frames.error(reply) if isinstance(reply, Rejected) else reply)]


def _answer(request: Request, reply: Snapshot | frames.Frame) -> tuple[str, Answer]:
    sender = request.sender
    answer = Answer(request.room, sender.number, request.number, request.attempt, reply)
    return sender.process, answer
