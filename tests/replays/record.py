"""Records a set of finished games under the rules version that new rooms get.

    python -m tests.replays.record [SCENARIO...]

With names, it adds only those games to a version that has its set already.

The games are played on a real server. Solo runs are first tried on the engine alone, and only
those that use content which the others lack are kept.
"""

import asyncio
import sys
from itertools import count, cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.replays import games
from tests.replays.collector import Collector
from tests.replays.offline import OfflineGame
from tests.support.players import Players, in_step
from tests.support.processes import Server

EASY = {"targetMultiplier": 0.01, "startingMoney": 150}
_TRIES_PER_RUN = 4
_SCENARIO_SECONDS = 300


async def classic_played_out(table):
    await table.start("classic", people=3, bots=["hard"], targetScore=400)
    await table.play()


async def classic_cut_short(table):
    _, bo, cy, _ = await table.start("classic", people=4, plays=2, targetScore=9999, moveSeconds=2)
    await bo.play(5)
    await bo.do("resign")
    await table.leave(cy)
    await table.play(table.people[0])  # The clock plays for the fourth.


async def run_without_help(table):
    await table.start("run", people=1, targetMultiplier=0.2)
    await table.play()


async def run_on_the_clock(table):
    (ada,) = await table.start("run", people=1, moveSeconds=2, **EASY)
    await ada.until(lambda: ada.me["blind"] == "big")
    await ada.do("resign")


async def versus_of_four(table):
    options = {"lives": 2, "firstDuelAnte": 1, "deck": "ghost_deck", "stake": "purple_stake"}
    await table.start("versus", people=2, bots=["easy", "hard"], **options, **EASY)
    await table.play()


async def versus_of_like_bots(table):
    await table.start("versus", people=1, bots=["hard", "hard"], lives=3)
    await table.play()


async def versus_on_one_life(table):
    await table.start("versus", people=3, lives=1, targetMultiplier=2)
    for player in table.people:
        await table.play(player, until=lambda player=player: player.me["phase"] == "waiting")
    await table.play()


async def versus_with_a_laggard(table):
    options = {"lives": 2, "firstDuelAnte": 20, "targetMultiplier": 100, "catchUpSeconds": 1}
    ada, _ = await table.start("versus", people=2, **options)
    await table.play(ada)


async def versus_cut_short(table):
    options = {"firstDuelAnte": 1, "catchUpSeconds": 1, "graceSeconds": 1}
    ada, bo, cy, di = await table.start("versus", people=4, **options, **EASY)
    await table.leave(cy)
    await table.drop(di)
    await ada.until(lambda: ada.view["players"][di.id]["gameOver"])
    await table.play(ada, until=lambda: "withdraw" in ada.you["legal"])
    await ada.do("withdraw")
    await ada.do("selectBlind")
    await bo.until(lambda: bo.me["lives"] < 4)
    await table.play(until=lambda: ada.me["ante"] == 2)
    await ada.do("resign")


async def showdown_with_hidden_scores(table):
    options = {"variant": "showdown", "firstDuelAnte": 2, "lives": 2, "hiddenScores": True}
    options |= {"mods": ["rivals"], "rewardAfterLoss": False}
    await table.start("versus", people=2, bots=["hard"], **options, **EASY)
    await table.play()


async def showdown_with_a_laggard(table):
    options = {"variant": "showdown", "firstDuelAnte": 1, "lives": 2, "catchUpSeconds": 1}
    ada, bo = await table.start("versus", people=2, comebackMoney=False, **options)
    await table.play(ada, until=lambda: bo.me["lives"] < 2)
    await table.play()


async def survival_of_four(table):
    start = {"jokers": ["mr_bones", "chicot"], "money": 60}
    options = {"variant": "survival", "start": start, "targetMultiplier": 0.3}
    await table.start("versus", people=2, bots=["easy", "hard"], **options)
    await table.play()


async def versus_with_handicaps(table):
    options = {"lives": 2, "ownDecks": True, "differentSeeds": True, "failedBlindCostsLife": False}
    ada, bo = await table.lobby("versus", people=2, **options)
    await ada.do("setHandicap", playerId=ada.id, lives=-1, money=-6, discards=-2)
    await ada.do("setHandicap", playerId=bo.id, lives=1, money=25, hands=1)
    await bo.do("chooseDeck", deck="yellow_deck")
    await table.deal()
    await table.play()


async def coop_won(table):
    await table.start("coop", people=2, bots=["easy"], finalAnte=3, deck="plasma_deck", **EASY)
    await table.play()


async def coop_lost(table):
    await table.start("coop", people=2, stake="gold_stake", targetMultiplier=0.4)
    await table.play()


async def coop_with_stand_ins(table):
    ada, bo, cy, di = await table.start("coop", people=4, finalAnte=2, graceSeconds=1, **EASY)
    await table.play(until=lambda: ada.me["blind"] != "small")
    await bo.do("resign")
    await table.leave(cy)
    await table.drop(di)
    await table.play(ada)


SCENARIOS = [
    classic_played_out,
    classic_cut_short,
    run_without_help,
    run_on_the_clock,
    versus_of_four,
    versus_of_like_bots,
    versus_on_one_life,
    versus_with_a_laggard,
    versus_cut_short,
    showdown_with_hidden_scores,
    showdown_with_a_laggard,
    survival_of_four,
    versus_with_handicaps,
    coop_won,
    coop_lost,
    coop_with_stand_ins,
]


class Table:
    """One room on the server, and the people who are in it."""

    def __init__(self, server, wanted):
        self._server, self._players = server, Players()
        self._collector = Collector(wanted, Random(0))

    async def start(self, mode, people, bots=(), **options):
        await self.lobby(mode, people, bots, **options)
        return await self.deal()

    async def lobby(self, mode, people, bots=(), **options):
        options = {"seats": people + len(bots), "moveSeconds": 0} | options
        self.people = await self._players.lobby(*[self._server] * people, mode=mode, **options)
        host = self.people[0]
        for level in bots:
            await host.do("addBot", level=level)
        return list(self.people)

    async def deal(self):
        await self.people[-1].do("addEntropy", entropy="雪 and rain")
        await self.people[0].do("startGame")
        await in_step(*self.people)
        return list(self.people)

    async def leave(self, player):
        self.people.remove(player)
        await player.do("leaveRoom")

    async def drop(self, player):
        self.people.remove(player)
        await player.close()

    async def play(self, *players, until=lambda: False):
        """Lets these people, or all, take turns until their games are over."""
        players = players or self.people
        while not until() and not all(player.me["gameOver"] for player in players):
            for player in players:
                await self._move(player)
            await in_step(*players)
            await asyncio.sleep(0.002)

    async def replay(self):
        host = self.people[0]
        await host.until(lambda: host.view["gameStatus"] == "finished")
        await self._players.close()
        return self._server.get_json(f"/api/rooms/{host.room}/replay")

    async def _move(self, player):
        if not player.me["gameOver"] and player.me.get("phase") != "waiting":
            for command in self._collector.moves(player.me | player.you):
                if (await player.ask(**command))["type"] != "error":
                    return


def try_run(options, wanted):
    """The commands of a solo run, and the content that it used."""
    game, commands = OfflineGame.solo(options), []
    collector = Collector(wanted, Random(options["seed"]))
    while not game.is_over():
        commands.append(next(filter(game.apply, collector.moves(game.view(), game.used))))
    return commands, game.used


def plan_runs(catalog, wanted):
    """Yields options and commands, until nothing is wanted any more."""
    seeds, decks, stakes = count(), cycle(catalog["decks"]), cycle(catalog["stakes"])
    while wanted:
        deck, stake = next(decks)["key"], next(stakes)["key"]
        tries = []
        for _ in range(_TRIES_PER_RUN):
            seed = next(seeds)
            options = {"deck": deck, "stake": stake, "seed": f"recorded-{seed}"}
            options |= {"targetMultiplier": (0.001, 0.03)[seed % 2], "finalAnte": 8 + seed % 3 // 2}
            options |= {"startingMoney": (60, 400, 5000)[seed % 3]}
            tries.append((options, *try_run(options, wanted)))
        options, commands, used = max(tries, key=lambda run: len(run[2] & wanted))
        if used & wanted:
            wanted = wanted - used
            print(f"{len(commands)} commands; still wanted: {sorted(wanted)[:9]} of {len(wanted)}")
            yield options, commands


async def record(server, only):
    catalog = server.get_json("/api/catalog")
    content = sorted(
        entry["key"]
        for kind, entries in catalog.items()
        if kind not in ("traits", "ranks")
        for entry in entries
    )
    replays = {}
    for scenario in only or SCENARIOS:
        table = Table(server, set(content))
        await asyncio.wait_for(scenario(table), _SCENARIO_SECONDS)
        replays[scenario.__name__.replace("_", "-")] = await table.replay()
        print(scenario.__name__)
    runs = () if only else plan_runs(catalog, set(content))
    for number, (options, commands) in enumerate(runs, start=1):
        table = Table(server, set())
        (player,) = await table.start("run", people=1, **options)
        for command in commands:
            await player.do(**command)
        replays[f"run-{number:02}"] = await table.replay()
    return content, replays


def main():
    scenarios = {scenario.__name__: scenario for scenario in SCENARIOS}
    if unknown := [name for name in sys.argv[1:] if name not in scenarios]:
        sys.exit(f"There is no scenario {unknown[0]}. Use any of: {', '.join(scenarios)}.")
    only = [scenarios[name] for name in sys.argv[1:]]
    with TemporaryDirectory() as folder:
        with Server(Path(folder), "--no-rate-limits", "--bot-seconds", 0) as server:
            content, replays = asyncio.run(record(server, only))
        server.assert_no_bugs_logged()
    version = next(iter(replays.values()))["commands"][0]["rules"]
    if replays.keys() & {*games.names(version)}:
        sys.exit(f"Rules version {version} has such games already. They must never change.")
    expected = games.load(version, "expected") if only else {"content": content, "holdings": {}}
    for name, replay in replays.items():
        games.save(version, name, replay)
        expected["holdings"][name] = OfflineGame.replayed(replay).holdings()
    games.save(version, "expected", expected)


if __name__ == "__main__":
    main()
