"""Patches and commits look only at what changed. They must equal what the whole rooms give."""

import random

import pytest
from msgspec import json
from msgspec.structs import replace

from antehall_engine.bots import think
from antehall_engine.bots.work import finish
from antehall_engine.moves import Resign
from antehall_engine.patch import diff
from antehall_engine.rejection import Rejected
from antehall_server.protocol.commands import AddBot, Chat, SetHandicap, StartGame
from antehall_server.rooms import deadlines, play, seating, sequence
from antehall_server.rooms.options import parse_setup
from antehall_server.rooms.patches import patches
from antehall_server.rooms.seat import PersonSeat, SubscriptionId
from antehall_server.rooms.state import Change, FinishedRoom, PlayChange, compare
from antehall_server.rooms.storage import load_room, make_commit
from antehall_server.rooms.views import player_view, render
from antehall_server.settings import Settings
from antehall_server.store.rooms import StoredRoom

GAMES = {
    "classic": {"seats": 4, "plays": 12, "discards": 6, "targetScore": 900},
    "run": {"startingMoney": 60, "targetMultiplier": 0.1, "finalAnte": 2},
    "versus": {"seats": 4, "startingMoney": 60, "lives": 2, "firstDuelAnte": 1},
    "versus showdown": {
        "seats": 4,
        "firstDuelAnte": 1,
        "variant": "showdown",
        "hiddenScores": True,
    },
    "coop": {"seats": 4, "startingMoney": 60, "targetMultiplier": 0.1, "finalAnte": 1},
}


class CheckedRoom:
    def __init__(self, mode, **options):
        created = seating.create("ROOM22", parse_setup(mode, options), "seed", person(0), 1)
        self.room, self.now, self.changes = replace(created.room, version=1), 1, []
        first = make_commit(Change(created.room, self.room, created), "", Settings())
        self.fields = dict(first.fields)

    def apply(self, transition):
        if transition is None or isinstance(transition, Rejected):
            return
        before = self.room
        room = deadlines.update_deadlines(before, transition, self.now)
        if transition.only_game:
            unhinted = replace(transition, only_game=False)
            assert room == deadlines.update_deadlines(before, unhinted, self.now)
        self.room = room = replace(room, version=before.version + 1, updated_at=self.now)
        self.changes.append(change := compare(before, room, transition))

        old, new, (public, own) = render(before), render(room), patches(change)
        assert plain(public) == plain(diff(old.public, new.public))
        for index, (player, view) in enumerate(new.own.items()):
            assert plain(own.get(index, {})) == plain(diff(old.own.get(player, {}), view))

        self.fields |= make_commit(change, "", Settings()).fields
        loaded = load_room(StoredRoom(room.code, room.version, self.fields))
        assert plain(replace(loaded, mode=None)) == plain(replace(room, mode=None))

    def command(self, index, command):
        room = self.room.with_seat(index, sequence.counted(self.room.seats[index], command))
        return play.apply(room, index, command)

    def something_happens(self, chance):
        room, roll = self.room, chance.random()
        index = chance.randrange(len(room.seats))
        seat = room.seats[index]
        self.now += chance.choice([10, 10, 1000, 4000])
        if due := deadlines.expire(room, self.now):
            return due
        if isinstance(seat, PersonSeat) and not seat.connected and roll < 0.3:
            return seating.take_seat_again(
                room, index, replace(seat, name="Back"), seat.holder, self.now
            )
        if seat.connected and roll < 0.03:
            return seating.mark_away(room, [seat.holder], self.now)
        if seat.connected and roll < 0.04:
            return chance.choice([seating.leave(room, index), self.command(index, Resign())])
        if seat.connected and roll < 0.08:
            return self.command(index, Chat("hello"))
        if room.paused_at or not room.awaits(index):
            return None
        if seat.bot_level:
            move = room.mode.timeout_move(room.game, index)
            return sequence.made_by_server(play.force_move(room, index, move), index)
        move = finish(think(player_view(room, index), "easy", room.mode.ruleset))
        return self.command(index, move) if move and seat.connected else None


def person(number):
    holder = SubscriptionId("node", number + 1)
    return PersonSeat(player_id=f"p{number}", name="Ada", holder=holder, held_since=1)


def plain(value):
    return json.decode(json.encode(value))


@pytest.mark.parametrize("mode", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_patches_and_commits_equal_those_of_the_whole_room(mode, seed):
    chance, clocks = random.Random(seed), {"moveSeconds": seed % 2 * 20, "graceSeconds": 15}
    if mode.startswith("versus"):
        clocks["catchUpSeconds"] = 20
    game = CheckedRoom(mode.split()[0], seed=str(seed), **GAMES[mode], **clocks)
    for number in (1, 2):
        game.apply(seating.take_free_seat(game.room, person(number)))
    game.apply(game.command(0, AddBot()))
    game.apply(game.command(0, SetHandicap("p0", hands=seed % 2)))
    game.apply(game.command(0, StartGame()))
    while len(game.changes) < 150 and not isinstance(game.room, FinishedRoom):
        game.apply(game.something_happens(chance))
    assert sum(isinstance(change, PlayChange) for change in game.changes) >= 5
