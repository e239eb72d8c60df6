"""Recent chat reaches those who come late or come back."""

from antehall_client import Client
from tests.support.players import in_step


def said(snapshot):
    return [(line["name"], line["text"]) for line in snapshot.get("chat", ())]


async def test_the_last_lines_outlive_the_node(start_server, store_flags, players):
    flags = *store_flags, "--no-rate-limits", "--node-id", "a"
    first = start_server(*flags)
    ada, bo = await players.lobby(first, first)
    assert "chat" not in await ada.do("sync")
    for number in range(40):
        await ada.do("chat", text=f"line {number}")
    await ada.do("startGame")
    update = await bo.do("chat", text="<b>你好</b>")
    assert update["patch"] == {"you": {"seq": 1}}
    first.kill()

    late = await players.guest(start_server(*flags))
    snapshot = await late.insist("joinRoom", room=ada.room, spectate=True)
    assert said(snapshot) == [*(("Ada", f"line {n}") for n in range(11, 40)), ("Bo", "<b>你好</b>")]


async def test_muted_and_ignored_players_are_left_out(server, players):
    ada, bo, cy = await players.lobby(server, server, server)
    for player in (ada, bo, cy):
        await player.do("chat", text="hello")
    await cy.do("leaveRoom")
    async with Client(server.url) as client:
        await client.join_room(ada.room, spectate=True)
        await bo.do("chat", text="spam")
        await client.until(lambda _: len(client.recent_chat) == 4)
        assert client.recent_chat[-1] == {"playerId": bo.id, "name": "Bo", "text": "spam"}

        await ada.do("mutePlayer", playerId=bo.id)
        await in_step(ada, bo)
        assert said(await ada.do("sync")) == [("Ada", "hello"), ("Cy", "hello")]
        await client.until(lambda view: view.get("muted"))
        client.ignored.add(cy.id)
        assert [line["name"] for line in client.recent_chat] == ["Ada"]
