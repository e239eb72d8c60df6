import asyncio
import itertools
from functools import cache

import pytest
from msgspec.structs import replace

from antehall_server.players.access import Access, Sanction
from antehall_server.records import accounts
from antehall_server.records.access import change_access
from antehall_server.records.erasure import erase_player
from antehall_server.records.finished_game import FinishedGame, PlayerResult
from antehall_server.records.games import find_games
from antehall_server.records.player_pages import leaderboard, profile
from antehall_server.records.rating_rules import DAY_MS, Rating, rate, wait_until
from antehall_server.records.ratings import standing_of
from antehall_server.records.recording import record_games
from antehall_server.rooms.options import Matched, parse_setup
from antehall_server.rooms.state import FinishedRoom, RoomMeta

NOON = 100 * DAY_MS
SETTLED = Rating(1500, 70, 50)
NUMBERS = itertools.count()


@cache
def room(rated):
    setup = parse_setup("versus", {"seats": 2})
    meta = RoomMeta(setup.options, "seed", "hash", 0, origin=Matched(rated))
    return FinishedRoom(
        code="K7QX2M", mode=setup.mode, mode_options=setup.mode_options, meta=meta, game=None
    )


def result(name, outcome="WIN", **changes):
    usual = {"reason": None, "final_score": 0, "moves": 9, "best_hand": 0, "ante": 1, "jokers": []}
    return PlayerResult(
        player_id=name, name=name, seat=0, bot=False, result=outcome, **usual | changes
    )


def game(first, second, at=NOON, rated=True):
    number = next(NUMBERS)
    players = [
        result(each, outcome) if isinstance(each, str) else each
        for each, outcome in ((first, "WIN"), (second, "LOSE"))
    ]
    return FinishedGame(
        id=f"g{number}",
        room=room(rated),
        options={},
        finished_at=at + number,
        players=players,
        gzipped_replay=b"",
    )


@pytest.fixture
async def database(records):
    for name in ("ada", "bo", "cy", "di"):
        await records.write(accounts.add_account, accounts.Account(name, name, name, "", "", 0))
    return records


async def record(database, *games):
    """Whether each was rated."""
    await database.write(record_games, games)
    return [each.rated for each in await database.read(find_games, [each.id for each in games])]


async def versus(database, name):
    return (await database.read(profile, name, None))["ratings"].get("versus")


def test_a_game_against_a_provisional_player_counts_for_little():
    def gain(opponent):
        return rate(SETTLED, opponent)[0].rating - 1500

    # c = sqrt(2 * (70² + 10²) + 2 * 123²) = 200.6, and an even game moves (70² + 10²) / 2c.
    assert gain(SETTLED) == pytest.approx(12.46, abs=0.01)
    assert gain(replace(SETTLED, games=4)) == pytest.approx(12.46 / 4, abs=0.01)
    assert 0 < gain(Rating()) < 2
    assert rate(Rating(), SETTLED)[0].rating > 1600


def test_a_draw_brings_two_ratings_closer():
    low, high = rate(SETTLED, replace(SETTLED, rating=1800), draw=True)
    assert 1500 < low.rating < high.rating < 1800


@pytest.mark.parametrize(("leaves", "minutes"), [(2, 0), (3, 1), (4, 2), (7, 16), (99, 30)])
def test_the_wait_doubles_with_each_early_leave(leaves, minutes):
    assert wait_until([0] * leaves) == minutes * 60_000


async def test_three_games_a_day_of_one_pair_are_rated(database):
    games = [game("ada", "bo"), game("bo", "ada"), game("ada", "bo"), game("bo", "ada")]
    assert await record(database, *games) == [True, True, True, False]
    assert (await database.read(standing_of, "bo", "versus", NOON)).capped == ("ada",)
    later = game("ada", "bo", at=NOON + DAY_MS)
    others = game("ada", "cy"), game("ada", "di", rated=False)
    assert await record(database, *others, later) == [True, False, True]

    ada, bo = await versus(database, "ada"), await versus(database, "bo")
    assert (ada["games"], ada["provisional"], bo["provisional"]) == (5, False, True)
    assert await database.read(leaderboard, "versus", NOON) == [
        {"playerId": "ada", "username": "ada", "rating": ada["rating"], "games": 5}
    ]

    for ban, listed in [(Sanction(), 0), (Sanction(NOON + 1), 0), (Sanction(NOON), 1), (None, 1)]:
        banned = Access(ban=ban)
        await database.write(change_access, "ada", banned, NOON, lambda *_, new=banned: new)
        assert len(await database.read(leaderboard, "versus", NOON)) == listed


async def test_leaving_before_the_first_move_voids_the_game(database):
    leaver = result("bo", "LOSE", moves=0, reason="left")
    for count in (1, 2, 3):
        voided = game(result("ada", moves=0), leaver)
        assert await record(database, voided) == [False]
        standing = await database.read(standing_of, "bo", "versus", NOON)
        assert standing.wait_until == (voided.finished_at + 60_000 if count == 3 else 0)
    assert (await database.read(standing_of, "ada", "versus", NOON)).wait_until == 0
    assert (await database.read(profile, "ada", None))["wins"] == 0

    await record(database, game("ada", leaver, at=NOON + DAY_MS))
    assert (await database.read(standing_of, "bo", "versus", NOON + DAY_MS)).wait_until == 0
    assert await record(database, game(result("ada", moves=0), replace(leaver, moves=1))) == [True]
    assert (await versus(database, "bo"))["rating"] < 1500


async def test_deleting_an_account_in_mid_game_undoes_no_result(database):
    await database.write(accounts.delete_account, "bo")
    assert await record(database, game("ada", "bo"), game("bo", "cy")) == [True, True]
    assert (
        (await versus(database, "cy"))["rating"] < 1500 < (await versus(database, "ada"))["rating"]
    )


async def test_nodes_that_record_at_once_rate_each_game_once_and_in_one_order(database):
    pairs = itertools.permutations(("ada", "bo", "cy", "di"), 2)
    games = [game(*pair) for pair in pairs]
    batches = [games[start::6] for start in range(6)]
    await asyncio.gather(*(database.write(record_games, b) for b in batches for _ in range(2)))
    assert database.failure_count == 0
    for name in ("ada", "bo", "cy", "di"):
        player = await database.read(profile, name, None)
        rating, history = player["ratings"]["versus"], player["ratings"]["versus"]["history"]
        assert (player["games"], player["wins"], rating["games"], len(history)) == (6, 3, 6, 6)
        steps = itertools.accumulate((each["ratingChange"] for each in history), initial=1500)
        assert list(steps)[1:] == [each["rating"] for each in history]
        assert history[-1]["rating"] == rating["rating"]


async def test_a_profile_has_totals_and_bests_until_its_player_is_deleted(database):
    first = result("ada", best_hand=900, ante=2, jokers=["mime", "mime", "joker"])
    second = result("ada", "LOSE", best_hand=40, ante=5, jokers=["mime"])
    await record(database, game(first, "bo"), game("guest", second, rated=False))
    modded = game(result("ada", best_hand=1e300, jokers=["other"]), "bo", rated=False)
    await record(database, replace(modded, options={"mods": ["night"]}))
    ada = await database.read(profile, "ada", None)
    jokers = [{"key": "mime", "games": 2}, {"key": "joker", "games": 1}]
    assert (ada["games"], ada["wins"]) == (3, 2)
    assert ada["bests"] == {"hand": 900, "ante": 5, "jokers": jokers}
    assert (await database.read(profile, "guest", None))["name"] == "guest"

    await record(database, *(game("ada", other) for other in ("cy", "di") * 2))
    assert await database.read(leaderboard, "versus", NOON) != []
    await database.write(erase_player, "ada")
    await database.write(accounts.delete_account, "ada")
    assert await record(database, game("bo", "ada")) == [True]
    assert await database.read(leaderboard, "versus", NOON) == []
    assert await database.read(profile, "ada", None) is None
    assert set(await database.read(accounts.rows_about, "ada")) == {
        "game_players",
        "erased_players",
    }
    assert (await versus(database, "bo"))["games"] == 2
