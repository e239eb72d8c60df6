import json

from tests.support.players import eventually


async def in_a_game(*players):
    for player in players:
        await player.until(lambda p=player: p.view and p.view["gameStatus"] == "playing")
    assert {player.room for player in players} == {players[0].room}
    assert set(players[0].view["players"]) == {player.id for player in players}


def holders(shared_redis, redis_flags):
    client = shared_redis.client
    tickets = {key: client.get(key) for key in client.scan_iter(f"{redis_flags[-1]}{{tickets}}:*")}
    return {key.split(":")[-1]: json.loads(t)["holder"] for key, t in tickets.items() if t}


async def test_a_quick_match_starts_by_itself(start_server, store_flags, players):
    node = start_server(*store_flags)
    ada, bo, cy = [await players.guest(node) for _ in range(3)]
    assert await ada.refusal("quickMatch", mode="run") == "BAD_OPTION"
    await cy.do("quickMatch", mode="classic")
    await cy.do("cancelMatch")
    for player in (ada, ada, bo):
        assert (await player.do("quickMatch", mode="Classic"))["type"] == "ok"
    await ada.until(lambda: ada.view and "startsAt" in ada.view)
    await in_a_game(ada, bo)
    assert cy.view is None
    assert [frame for frame in ada.frames if frame["type"] == "snapshot" and "id" in frame] == []


async def test_two_tabs_have_one_ticket(start_nodes, shared_redis, redis_flags, players):
    a, b = start_nodes(2, *redis_flags)
    first_tab = await players.guest(a)
    second_tab = await players.guest(b, token=first_tab.token)
    await first_tab.do("quickMatch", mode="classic")
    before = await eventually(lambda: holders(shared_redis, redis_flags))
    await second_tab.do("quickMatch", mode="classic")
    await eventually(lambda: holders(shared_redis, redis_flags) != before)
    assert list(holders(shared_redis, redis_flags)) == [first_tab.id]

    bo = await players.guest(a)
    await bo.do("quickMatch", mode="classic")
    await in_a_game(second_tab, bo)
    assert first_tab.view is None


async def test_nobody_is_matched_with_a_dead_nodes_player(
    start_nodes, shared_redis, redis_flags, players
):
    a, b = start_nodes(2, *redis_flags)
    await (await players.guest(a)).do("quickMatch", mode="classic")
    await eventually(lambda: holders(shared_redis, redis_flags))
    a.kill()
    ada, bo = await players.guest(b), await players.guest(b)
    await ada.do("quickMatch", mode="classic")
    await eventually(lambda: ada.id in holders(shared_redis, redis_flags))
    await bo.do("quickMatch", mode="classic")
    await in_a_game(ada, bo)


async def test_a_crowd_on_two_nodes_is_paired_off(start_nodes, redis_flags, players):
    nodes = start_nodes(2, *redis_flags)
    crowd = [await players.guest(nodes[n % 2]) for n in range(20)]
    for player in crowd:
        await player.send("quickMatch", mode="classic")
    await eventually(lambda: all(player.view for player in crowd))
    for room in {player.room for player in crowd}:
        await in_a_game(*(player for player in crowd if player.room == room))


async def test_one_who_is_stood_up_goes_back_into_the_queue(start_server, players):
    node = start_server()
    ada, bo, cy = [await players.guest(node) for _ in range(3)]
    for player in (ada, bo):
        await player.do("quickMatch", mode="versus")
    await bo.until(lambda: bo.view)
    await bo.do("leaveRoom")
    await ada.until(lambda: [event["type"] for event in ada.events] == ["matchCancelled"])
    await cy.do("quickMatch", mode="versus")
    await cy.until(lambda: cy.view)
    assert await cy.refusal("kick", playerId=ada.id) in ("NOT_HOST", "NOT_ALLOWED")
    await in_a_game(ada, cy)


async def test_one_whose_opponent_never_comes_goes_back_into_the_queue(
    start_server, shared_redis, redis_flags, players
):
    node, keys = start_server(*redis_flags), f"{redis_flags[-1]}{{tickets}}:"
    ada = await players.guest(node)
    await ada.do("quickMatch", mode="classic")
    await eventually(lambda: holders(shared_redis, redis_flags))
    # As left by a node that accepted the pairing, and then died.
    ticket = json.loads(shared_redis.client.get(keys + ada.id)) | {"room": "K7QX2M"}
    absent = ticket | {"holder": "dead", "partner": ada.id, "accepted": True}
    tickets = {ada.id: ticket | {"partner": "p_absent"}, "p_absent": absent}
    shared_redis.client.mset({keys + player: json.dumps(each) for player, each in tickets.items()})

    await ada.until(lambda: [event["type"] for event in ada.events] == ["matchCancelled"])
    bo = await players.guest(node)
    await bo.do("quickMatch", mode="classic")
    await in_a_game(ada, bo)
