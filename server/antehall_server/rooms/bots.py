"""Has a room's bots think when it is their turn, and hands their moves to the actor."""

import asyncio
from collections.abc import Callable
from functools import partial

import structlog

from antehall_engine.bots import think
from antehall_engine.moves import Move
from antehall_engine.rejection import Rejected
from antehall_server.rooms import play, sequence
from antehall_server.rooms.context import ActorContext
from antehall_server.rooms.fallbacks import Fallbacks, RoomTask, for_bot
from antehall_server.rooms.state import PlayingRoom, Room, Transition
from antehall_server.rooms.views import player_view

# With nobody playing or watching, a game that is nearly over still ends. Any other one pauses.
UNWATCHED_MOVES = 32
# Once no person is left in the game, nobody needs to follow the bots' moves.
_SPEED_UP = 10

log = structlog.get_logger()


class RoomBots:
    def __init__(
        self,
        context: ActorContext,
        room: Callable[[], Room],
        run: Callable[[RoomTask, Fallbacks], None],
    ) -> None:
        self._context, self._room, self._run = context, room, run
        self._thinking: dict[int, asyncio.Task[None]] = {}
        self._passed_at: dict[int, int] = {}  # The version at which a bot chose to wait.
        self._unwatched_moves = 0

    @property
    def busy(self) -> bool:
        return bool(self._thinking)

    def prompt(self, room: PlayingRoom, index: int, *, watched: bool) -> None:
        occupied = index in self._thinking or self._passed_at.get(index) == room.version
        if occupied or not _is_awaited(room, index):
            return
        self._unwatched_moves = 0 if watched else self._unwatched_moves + 1
        if self._unwatched_moves <= UNWATCHED_MOVES:
            turn = self._take_turn(index, urgent=room.has_person_in_play())
            self._thinking[index] = self._context.spawn(turn)

    def stop(self) -> None:
        for task in self._thinking.values():
            task.cancel()

    async def _take_turn(self, index: int, *, urgent: bool) -> None:
        pause = self._context.settings.bot_seconds
        await asyncio.sleep(pause if urgent else pause / _SPEED_UP)
        async with self._context.bots.turn(urgent=urgent):
            seen = self._room()
            move = await self._choose(seen, index)
        del self._thinking[index]
        if move is None:
            self._passed_at[index] = seen.version
        self._run(lambda room, now: _make_move(seen, room, index, move), partial(for_bot, index))

    async def _choose(self, room: Room, index: int) -> Move | None:
        seat = room.seats[index]
        if not (isinstance(room, PlayingRoom) and seat.bot_level and _is_awaited(room, index)):
            return None
        view = player_view(room, index)
        if seat.conceded:  # The person's game is over; the seat's is not.
            legal = room.mode.legal(room.game.shared, room.game.seats[index])
            view["you"] = {**view["you"], "legal": legal}
        try:
            return await self._context.bots.run(think(view, seat.bot_level, room.mode.ruleset))
        except Exception:
            log.exception("a bot failed", room=room.code, version=room.version)
            return room.mode.timeout_move(room.game, index)


def _make_move(seen: Room, room: Room, index: int, move: Move | None) -> Transition | None:
    """Unless the seat's game has changed since the bot saw it."""
    if not (move and isinstance(seen, PlayingRoom) and isinstance(room, PlayingRoom)):
        return None
    if room.game.seats[index] is not seen.game.seats[index] or not _is_awaited(room, index):
        return None
    result = play.apply_move(room, index, move)
    if isinstance(result, Rejected):
        log.warning("a bot's move was refused", room=room.code, code=result.code)
        result = play.force_move(room, index, room.mode.timeout_move(room.game, index))
    return sequence.made_by_server(result, index)


def _is_awaited(room: PlayingRoom, index: int) -> bool:
    return bool(room.seats[index].bot_level) and not room.paused_at and room.awaits(index)
