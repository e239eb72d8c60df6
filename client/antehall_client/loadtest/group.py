"""A group of simulated players, who play games or tournaments until the test is over."""

import asyncio
import random
from collections.abc import Coroutine, Iterable
from typing import Any

from antehall_client.errors import AntehallError
from antehall_client.loadtest.context import PAUSE_AFTER_ERROR, LoadContext
from antehall_client.loadtest.pace import FixedRate, Pace, ThinkTime
from antehall_client.loadtest.plan import GroupPlan
from antehall_client.loadtest.player import SimulatedPlayer, UpdateTimer
from antehall_client.loadtest.spectators import CurrentRoom, read_slowly, watch
from antehall_client.loadtest.tournament import SimulatedTournament


class Group:
    def __init__(self, context: LoadContext, group_plan: GroupPlan) -> None:
        self._context, self._group_plan = context, group_plan
        self._current_room = CurrentRoom()
        # Kept when the players are replaced, so that an outage does not reset the timetable.
        self._pace = _pace(context, group_plan)

    async def run(self) -> None:
        context, group_plan = self._context, self._group_plan
        await context.sleep_until(context.starts_at + group_plan.arrives_after)
        roles = [watch] * group_plan.watchers + [read_slowly] * group_plan.slow_readers
        async with asyncio.TaskGroup() as tasks:
            spectators = [
                tasks.create_task(role(context, self._current_room, group_plan.number + index))
                for index, role in enumerate(roles)
            ]
            while not context.is_over:
                await self._play_with_new_guests()
            for spectator in spectators:
                spectator.cancel()
        # Or a stall that lasts to the end of the test would leave no mark on its latency.
        for seconds, turns in self._pace.backlog(context.ends_at):
            context.stats.reply.record(seconds, turns)

    async def _play_with_new_guests(self) -> None:
        context, group_plan = self._context, self._group_plan
        players = [
            SimulatedPlayer(
                context, group_plan.number + seat, self._pace, drops=seat < group_plan.droppers
            )
            for seat in range(group_plan.players)
        ]
        try:
            await _run_all(player.client.connect() for player in players)
            while not context.is_over:
                if context.plan.tournament:
                    await SimulatedTournament(context, players, self._current_room).run()
                else:
                    await self._play_game(players)
            # Or the server would keep these games for weeks, in case their players return.
            await _run_all(player.client.leave_room() for player in players)
        except* AntehallError as failures:
            for error in failures.exceptions:
                context.count_error(error)
            await asyncio.sleep(PAUSE_AFTER_ERROR)
        finally:
            await asyncio.gather(*(player.client.close() for player in players))

    async def _play_game(self, players: list[SimulatedPlayer]) -> None:
        context = self._context
        host, *guests = (player.client for player in players)
        room = await host.create_room(context.plan.mode, **context.plan.room_options)
        self._current_room.move_to(room)
        await _run_all(guest.join_room(room) for guest in guests)
        await host.start_game()
        update_timer = UpdateTimer(context, len(players))
        for player in players:
            player.update_timer = update_timer
        await _run_all(player.play_game() for player in players)
        if host.room and host.view["gameStatus"] == "finished":
            context.stats.counts["games"] += 1
        await _run_all(player.audit() for player in players)


def _pace(context: LoadContext, group_plan: GroupPlan) -> Pace:
    if group_plan.moves_per_second is None:
        return ThinkTime(context.plan.think_seconds)
    return FixedRate(1 / group_plan.moves_per_second, phase=random.random())


async def _run_all(work: Iterable[Coroutine[Any, Any, object]]) -> None:
    async with asyncio.TaskGroup() as tasks:
        for each in work:
            tasks.create_task(each)
