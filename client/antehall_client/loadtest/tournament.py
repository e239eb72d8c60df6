"""One tournament of a group's simulated players. The first of them organises it."""

import asyncio
from time import monotonic

from antehall_client.loadtest.context import LoadContext
from antehall_client.loadtest.player import SimulatedPlayer, UpdateTimer
from antehall_client.loadtest.spectators import CurrentRoom


class SimulatedTournament:
    def __init__(
        self, context: LoadContext, players: list[SimulatedPlayer], watched: CurrentRoom
    ) -> None:
        self._context, self._players, self._watched = context, players, watched
        self._organiser = players[0].client.tournaments
        self._timers: dict[str, UpdateTimer] = {}
        self._results: dict[int, dict[str, float]] = {}  # When each game ended, by round and room.
        self._round = 1

    async def run(self) -> None:
        """Until it or the test is over."""
        plan, organiser = self._context.plan, self._organiser
        id = await organiser.create("Load test", plan.mode, **plan.tournament_settings)
        await asyncio.gather(*(player.client.tournaments.enter(id) for player in self._players))
        await organiser.start(id)
        async with asyncio.TaskGroup() as tasks:
            for player in self._players:
                tasks.create_task(self._play(player, id))
            tasks.create_task(self._follow(id))

    async def _play(self, player: SimulatedPlayer, id: str) -> None:
        async for view in player.client.tournaments.games(id):
            room, round = view["room"], view["tournament"]["round"]
            if view["tournament"]["table"] == 1:
                self._watched.move_to(room)
            timer = UpdateTimer(self._context, len(view["players"]))
            player.update_timer = self._timers.setdefault(room, timer)
            await player.play_game()
            player.update_timer = None
            if player.client.room and player.client.view["gameStatus"] == "finished":
                self._note_result(round, room)
            await player.audit()

    async def _follow(self, id: str) -> None:
        try:
            async with asyncio.timeout(self._context.ends_at - monotonic()):
                async for tournament in self._organiser.changes(id):
                    self._note_round(tournament["round"])
            self._context.stats.counts["tournaments"] += 1
        except TimeoutError:
            await self._organiser.end(id)

    def _note_result(self, round: int, room: str) -> None:
        if room not in (results := self._results.setdefault(round, {})):
            results[room] = monotonic()
            self._context.stats.counts["games"] += not self._context.is_over

    def _note_round(self, round: int) -> None:
        """A round is shown only once all its rooms exist."""
        if round > self._round and (results := self._results.get(round - 1)):
            self._round = round
            self._context.stats.next_round.record(monotonic() - max(results.values()))
