"""Whatever goes wrong, the SDK raises an `AntehallError` that names the cause."""

import os

import pytest
from websockets.asyncio.server import serve

from antehall_client import Client, Refused, Unanswered, Unreachable
from tests.support.players import ENDLESS
from tests.support.processes import free_port


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("socks5h://127.0.0.1:{}", "pip install 'python-socks"),
        ("ftp://ada:sesame@127.0.0.1:{}", "check https_proxy"),
        ("http://127.0.0.1:{}x", "Port"),
    ],
)
async def test_a_proxy_that_cannot_be_used_is_named(monkeypatch, setting, cause):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("https_proxy", setting.format(free_port()))
    with pytest.raises(Unreachable, match=cause) as failure:
        await Client(f"wss://127.0.0.2:{free_port()}/ws").connect()
    assert "sesame" not in str(failure.value)


@pytest.mark.parametrize(
    "answer", ['{"type": "hello", "id": 1}', '{"id": 1}', "<html>", b'{"type": "\xff"}']
)
async def test_another_kind_of_server_is_unreachable(answer):
    async def stranger(socket):
        async for _ in socket:
            await socket.send(answer)

    async with serve(stranger, "127.0.0.1", 0) as other:
        client = Client(f"ws://127.0.0.1:{other.sockets[0].getsockname()[1]}/ws")
        with pytest.raises(Unreachable, match=r"not an Antehall server|unreadable frame"):
            await client.connect()
        with pytest.raises(Unreachable, match="426"):
            await client.public_rooms()


@pytest.mark.parametrize(
    ("encoding", "value"),
    [("json", "\ud83d"), ("json", object()), ("msgpack", 2**64)],
    ids=["surrogate", "object", "huge"],
)
async def test_what_cannot_be_encoded_is_refused_and_the_socket_stays(
    server, connect, encoding, value
):
    ada = await connect(server, encoding=encoding)
    with pytest.raises(Refused, match="cannot be encoded"):
        await ada.command("ping", padding=value)
    assert ada.connected


async def test_waiting_too_long_is_a_timeout_of_the_sdk(server, connect):
    ada = await connect(server)
    with pytest.raises(Unanswered, match="No view"):
        await ada.until(lambda view: False, timeout=0.01)


async def test_a_huge_reply_is_taken_and_an_unreadable_one_is_not_hidden(proxy, connect):
    ada = await connect(proxy)
    await ada.create_room(**ENDLESS)
    await ada.start_game()
    events = [{"type": "handScored", "padding": "x" * 3_000_000}]
    proxy.answer_instead("selectCards", {"type": "ok", "events": events})
    assert await ada.play(ada.you["hand"][:1]) == events
    proxy.replace_reply("selectCards", {"not": "a frame"})
    with pytest.raises(Unanswered, match="unreadable"):
        await ada.play(ada.you["hand"][:1])
    await ada.sync()
    assert ada.me["playsLeft"] == ENDLESS["plays"] - 1
