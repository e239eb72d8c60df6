"""The matchmakers of several nodes on one store, with a clock that the test moves."""

import asyncio
import itertools
import random
from types import SimpleNamespace

import pytest

from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.cluster.releases import process_name
from antehall_server.competition.quick_match import Matchmaker
from antehall_server.records.rating_rules import UNRATED, Standing
from tests.server.store.test_contract import store  # noqa: F401


class Seeker:
    def __init__(self, player_id, standing):
        self.player_id, self.standing = player_id, standing
        self.room = self.rated = None

    def on_matched(self, mode, room, rated):
        assert self.room is None
        self.room, self.rated = room, rated


class Nodes:
    def __init__(self, shared):
        self.now, chance, codes = 10**6, random.Random(1), map(str, itertools.count())
        sources = ClockAndRandom(lambda: self.now, lambda size: chance.randbytes(size).hex())
        self.alive = {process_name("a", "1", keeps_records=False)}
        membership = SimpleNamespace(alive=self.alive)
        self.all = [Matchmaker(sources, shared, membership, codes.__next__) for _ in range(3)]

    def seek(self, node, name, rating=None, mode="versus", **standing):
        seeker = Seeker(name, Standing(True, rating, **standing) if rating else UNRATED)
        self.all[node].seek(seeker, mode)
        return seeker

    async def run(self, rounds=5, step_ms=0, at_once=False):
        for _ in range(rounds):
            self.now += step_ms
            if at_once:
                await asyncio.gather(*(node.match() for node in self.all))
            else:
                for node in self.all:
                    await node.match()


@pytest.fixture
def nodes(store):  # noqa: F811
    return Nodes(store)


async def test_near_ratings_meet_at_once_and_far_ones_after_a_wait(nodes):
    ada, bo = nodes.seek(0, "ada", 1200), nodes.seek(1, "bo", 1900)
    cy, di = nodes.seek(2, "cy", 1850), nodes.seek(2, "di", 1700)
    other_mode = nodes.seek(0, "eve", 1200, mode="classic")
    await nodes.run(rounds=3, step_ms=1000)
    assert (bo.room, bo.rated) == (cy.room, True)
    assert ada.room is di.room is None
    await nodes.run(rounds=3, step_ms=1000)
    assert ada.room == di.room is not None
    assert other_mode.room is None


@pytest.mark.parametrize("unrated", [{}, {"rating": 1500, "capped": ("ada",)}])
async def test_an_account_first_looks_for_a_game_that_counts(nodes, unrated):
    ada, bo = nodes.seek(0, "ada", 1500), nodes.seek(1, "bo", **unrated)
    await nodes.run()
    assert ada.room is None
    await nodes.run(step_ms=500)
    assert (ada.room, ada.rated, bo.rated) == (bo.room, False, False)


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("how", ["cancels", "dies"])
async def test_nobody_is_matched_with_a_player_who_has_gone(nodes, how, first_release):
    nodes.alive |= {"old/0123456789ab"} if first_release else set()
    gone = nodes.seek(2, "gone")
    await nodes.run()
    ada = nodes.seek(0, "ada")
    await nodes.all[0].match()  # It offers them a room.
    if how == "cancels":
        nodes.all[2].withdraw(gone)
    else:
        nodes.all.pop()
    await nodes.run(step_ms=1000)
    assert ada.room is gone.room is None
    bo = nodes.seek(1, "bo")
    await nodes.run()
    assert ada.room == bo.room is not None


async def test_a_crowd_is_paired_off_by_nodes_that_race(nodes, store):  # noqa: F811
    crowd = [nodes.seek(n % 3, f"p{n}", 1000 + n * 37 % 900) for n in range(300)]
    await nodes.run(rounds=25, step_ms=400, at_once=True)
    rooms = sorted(seeker.room for seeker in crowd)
    assert rooms[::2] == rooms[1::2] == sorted(set(rooms))
    assert await store.tickets.near([0], 300) == []
    assert await store.values.get("tickets") is None
