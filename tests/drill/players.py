"""Groups of players, who play one game after another through the SDK and count their moves."""

import asyncio
from collections import Counter
from itertools import combinations, cycle
from urllib.parse import urlsplit

from antehall_client import AntehallError, Client, Refused, Unreachable
from antehall_client.loadtest import Books, choose_move
from tests.drill.audit import AcknowledgedMoves
from tests.support.players import ENDLESS

# Without clocks, since a move that the server made would spoil the counts.
_GAMES = [
    ("classic", ENDLESS | {"seats": 4}),
    ("run", {"seats": 1, "finalAnte": 3, "targetMultiplier": 0.2, "moveSeconds": 0}),
]
_LONGEST_PAUSE_SECONDS = 0.15
_ACCOUNTS = 6


class DrillPlayers:
    def __init__(self, urls, waits, rng, ping_seconds):
        self.acknowledged = AcknowledgedMoves()
        self.lost = self.doubled = 0  # By the players' counts, against what the server showed.
        self.refusals = Counter()
        self.broken_games = []
        self.finished = {}  # A last view of each game, by its id.
        self._tokens = []
        self.last_game = False
        self._urls, self._waits, self._rng, self._ping_seconds = urls, waits, rng, ping_seconds
        self._playing = set()

    def ports_in_use(self):
        return set(map(_port_of, self._playing))

    async def play(self, tables):
        games = [self._play_games(*_GAMES[n % len(_GAMES)]) for n in range(tables)]
        await _together([*games, self._play_rated_games()])

    async def sign_up(self):
        for number in range(_ACCOUNTS):
            async with Client(self._urls) as client:
                await client.account.sign_up(f"player{number}", "a password for the drill")
                self._tokens.append(client.token)

    async def _play_rated_games(self):
        """Short ones, so that one ends in every fault. Few are rated between the same two."""
        for tokens in cycle(combinations(self._tokens, 2)):
            if self.last_game:
                return
            clients = await _together(map(self._connect, tokens))
            try:
                await self._noting_errors(self._play_rated_game(clients))
            finally:
                await _together(client.close() for client in clients)

    async def _play_rated_game(self, clients):
        await _together(client.quick_match("versus") for client in clients)
        for client in clients:
            await client.until(lambda view: view.get("gameStatus") == "playing")
            await client.select_blind()
        await self._rng.choice(clients).resign()
        await self._note_end(clients[0])
        await _together(client.leave_room() for client in clients)

    async def _note_end(self, client):
        await client.until(lambda view: view["gameStatus"] == "finished")
        self.finished[client.view["gameId"]] = client.view

    async def _play_games(self, mode, options):
        while not self.last_game:
            # New guests for each game, or a node that came back would stay empty.
            clients = await _together(self._connect() for _ in range(options["seats"]))
            seats = {client: Books(client) for client in clients}
            try:
                await self._noting_errors(self._play_game(seats, mode, options))
                await self._noting_errors(_together(map(self._check_tally, seats, seats.values())))
            finally:
                await _together(client.close() for client in clients)

    async def _noting_errors(self, work):
        try:
            await work
        except* AntehallError as failures:
            self.broken_games += [f"A game broke: {error!r}" for error in failures.exceptions]

    async def _connect(self, token=None):
        while True:
            urls = self._rng.sample(self._urls, len(self._urls))
            try:
                return await Client(urls, token=token, ping_seconds=self._ping_seconds).connect()
            except Unreachable:
                await asyncio.sleep(0.1)

    async def _play_game(self, seats, mode, options):
        host, *guests = seats
        room = await self._timed(host, host.create_room(mode, **options))
        await _together(self._timed(guest, guest.join_room(room)) for guest in guests)
        await _together(map(self._play_seat, seats, seats.values()))
        await self._note_end(host)

    async def _play_seat(self, client, tally):
        was_refused = False
        self._playing.add(client)
        try:
            while not client.me["gameOver"]:
                await client.until(choose_move)
                if not self.last_game:
                    await asyncio.sleep(self._rng.uniform(0, _LONGEST_PAUSE_SECONDS))
                was_refused = await self._move(client, tally, plain=was_refused)
        finally:
            self._playing.remove(client)

    async def _check_tally(self, client, tally):
        try:
            await self._timed(client, tally.audit())
        finally:
            self.lost += tally.lost
            self.doubled += tally.doubled

    async def _move(self, client, tally, *, plain):
        """Whether it was refused. The policy does not know every rule, but its plain moves do."""
        room, (type, fields) = client.room, choose_move(client.view, plain=plain)
        try:
            await self._timed(client, tally.move(type, **fields))
        except Refused as refusal:
            if plain:
                raise
            self.refusals[refusal.code] += 1
            return True
        self.acknowledged.add(room, client.player_id, {"type": type, **fields})
        return False

    async def _timed(self, client, command):
        with self._waits.timing(_port_of(client)):
            return await command


def _port_of(client):
    return urlsplit(client.url).port


async def _together(work):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in work]
    return [task.result() for task in tasks]
