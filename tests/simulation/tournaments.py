"""The same three nodes with a tournament. They also die in the middle of the driver's steps.

python -m tests.simulation.tournaments SEED [COUNT]
"""

import asyncio
import hashlib
from contextlib import ExitStack, suppress
from functools import partial
from unittest.mock import patch

import msgspec

from antehall_server.cluster.local_rooms import LocalRooms
from antehall_server.cluster.secret_seeds import SecretSeeds
from antehall_server.competition.tournaments import actions, table_rooms, views
from antehall_server.competition.tournaments.rules import parse_rules
from antehall_server.competition.tournaments.state import Entrant, Tournament
from antehall_server.competition.tournaments.storage import TournamentStore
from antehall_server.rooms.state import FinishedRoom
from antehall_server.store.errors import StoreUnavailable
from tests.simulation import world
from tests.simulation.clients import Client
from tests.simulation.loop import PROCESS

PLAYERS = 5
PATIENCE_SECONDS = 120
STEPS = [(LocalRooms, "create"), (SecretSeeds, "publish"), (TournamentStore, "change")]


class Player(Client):
    """Goes to the table that the stored tournament names, and plays its one hand."""

    async def run(self):
        while True:
            await asyncio.sleep(0.2)
            if not self.player_id:
                await self._connect()
            elif table := self.world.table_of(self.player_id):
                await self._play_at(table.room)

    async def _play_at(self, room):
        if self.plan.code != room:
            self.plan.code, self.version = room, 0
            self.socket.drop()
            self.socket = None
        await self._be_in_the_room()
        if "selectCards" in self.you["legal"]:
            await self._act(
                {"type": "selectCards", "action": "play", "selectedCards": self.you["hand"][:1]}
            )


class TournamentWorld(world.World):
    def __init__(self, seed):
        super().__init__(seed)
        self.may_rewind, self.id = False, None
        self.clients = [Player(self, world.RoomPlan({}), "numbers") for _ in range(PLAYERS)]
        system = self.chance.choice(["swiss", "knockout"])
        chosen = {"sameSeed": True, "options": {"plays": 1, "moveSeconds": 0}}
        chosen["breakSeconds"] = self.chance.choice([0, 0, 6])  # Long enough for rooms to unload.
        self.rules = parse_rules({"name": "Cup", "mode": "classic", "system": system, **chosen})

    def room_options(self):
        return []

    def stored(self):
        query = "SELECT value FROM records WHERE name = ?"
        row = self.network.db.execute(query, [f"tournament:{self.id}"]).fetchone()
        return row and msgspec.json.decode(row[0], type=Tournament)

    def table_of(self, player_id):
        round = (tournament := self.stored()) and tournament.current_round
        table = round and round.table_of(player_id)
        return table if table and not table.is_decided else None

    def rooms(self):
        codes = self.network.db.execute("SELECT code FROM rooms ORDER BY code")
        return [self.network.views(code).room for (code,) in codes.fetchall()]

    async def ask_any_node(self, request):
        """As over HTTP, again and again until a node answers."""
        while True:
            await asyncio.sleep(0.02)
            if processes := [process for process in self.processes if process.listening]:
                process = self.chance.choice(processes)
                answer = process.spawn(request(process.node.services.tournaments))
                await asyncio.wait([answer], timeout=1)
                with suppress(StoreUnavailable):
                    if answer.done():
                        return answer.result()

    async def organise(self):
        self.id = (await self.ask_any_node(lambda node: node.create(self.rules, "org", "Org"))).id
        for client in self.clients:
            while not client.player_id:
                await asyncio.sleep(0.05)
            await self.ask_any_node(
                lambda node, who=client.player_id: node.enter(self.id, who, Entrant(who))
            )
        await self.ask_any_node(lambda node: node.organise(self.id, "org", actions.start))

    def dying_after(self, step):
        async def take_step(*arguments):
            result = await step(*arguments)
            process = PROCESS.get()
            if self.injecting_faults and process.listening and self.chance.random() < 0.08:
                self._inject(process, "crash")
                await asyncio.sleep(0)
            return result

        return take_step

    def check_rooms(self):
        rooms = self.rooms()
        tables = {(room.table.round, room.table.number) for room in rooms}
        assert len(tables) == len(rooms), "A table was made twice"
        names = self.network.db.execute("SELECT name FROM records").fetchall()
        for room in rooms:
            is_published = (f"published:{room.meta.seed_hash}",) in names or not room.meta.secret
            assert isinstance(room, FinishedRoom) or not is_published, "A seed came out early"

    def check_results(self, tournament):
        rooms = {room.code: room for room in self.rooms()}
        tables = list(tournament.counted_tables())
        games = [table for table in tables if not table.is_bye]
        assert {table.room for table in games} == set(rooms), "A table has no result"
        for table in games:
            room = rooms[table.room]
            assert table == table_rooms.report(room, room.table, table), (
                "A result is not its room's"
            )
        assert len(tournament.rounds) == tournament.rules.rounds
        awarded = sum(line["points"] for line in views.standing_lines(tournament))
        assert awarded == len(tables), "A result was counted twice"

    async def play_out(self):
        work = [self.organise(), self.inject_faults(), *(client.run() for client in self.clients)]
        with ExitStack() as patches:
            for owner, name in STEPS:
                patches.enter_context(
                    patch.object(owner, name, self.dying_after(getattr(owner, name)))
                )
            tasks = [self.loop.create_task(each) for each in work]
            while not ((tournament := self.stored()) and tournament.status == "finished"):
                assert self.loop.time() < PATIENCE_SECONDS, "The tournament never finished"
                await asyncio.sleep(0.25)
                self.check_rooms()
                for task in filter(asyncio.Task.done, tasks):
                    task.result()
        self.check_results(tournament)
        return len(self.rooms()), hashlib.sha256(repr(tournament).encode()).hexdigest()


simulate = partial(world.simulate, kind=TournamentWorld)

if __name__ == "__main__":
    world.main(simulate, "tables")
