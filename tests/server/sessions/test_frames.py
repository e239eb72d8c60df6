"""Bad frames, and the limits on good ones."""

import asyncio
import json

import jsonschema
import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from antehall_server.protocol.codec import JSON, decode
from tests.support.players import ENDLESS

BAD_FRAMES = [
    "",
    "[1]",
    '{"type": "sync"',
    '{"type": 7}',
    "[" * 5000,
    '{"type": "sync", "x": ' + "[" * 17 + "]" * 17 + "}",
    '{"type": "sync", "x": NaN}',
    '{"type": "sync", "x": 1e999}',
    '{"type": "sync", "x": "\\ud800"}',
    '{"type": "sync", "id": true}',
    '{"type": "resign", "seq": "2"}',
    '{"type": "selectCards", "action": "play"}',
    '{"type": "selectCards", "action": "play", "selectedCards": "AH"}',
    b"",
    b"\xc1",
    b"\x91" * 5000,
    b"\xdd\xff\xff\xff\xff",
    msgpack.packb({"type": "sync"})[:-1],
    msgpack.packb({"type": "sync", "x": float("nan")}),
    msgpack.packb({"type": "sync", "x": msgpack.ExtType(1, b"")}),
    msgpack.packb({"type": "sync", "x": msgpack.Timestamp(1)}),
    msgpack.packb({"type": "sync", "x": b"raw"}),
    msgpack.packb({"type": "sync", 1: 2}),
]


async def test_bad_frames_are_refused_and_the_socket_and_room_live(server, players):
    (ada,) = await players.game(server)
    version = ada.version
    for data in BAD_FRAMES:
        assert (await ada.ask_raw(data))["code"] == "BAD_MESSAGE", data
    assert (await ada.ask_raw('{"type": "sync", "id": 0, "x": NaN}'))["id"] == 0
    typo = await ada.ask("selectcards")
    assert (typo["code"], "selectCards" in typo["message"]) == ("UNKNOWN_COMMAND", True)
    assert (await ada.do("sync", unknown={"field": 1}))["version"] == version


async def test_the_server_answers_in_the_encoding_of_the_hello(server):
    async with connect(server.url, proxy=None) as socket:
        kinds = []
        for data in ("{}", b"\x80", msgpack.packb({"type": "hello"}), '{"type": "ping"}'):
            await socket.send(data)
            kinds.append(type(await socket.recv()))
    assert kinds == [str, bytes, bytes, bytes]


async def test_a_frame_may_come_in_fragments(server, players):
    ada = await players.guest(server)
    assert "time" in await ada.ask_raw(['{"type":', '"pi', 'ng"}'])


@pytest.mark.parametrize("size", [16 * 1024 + 1, 2_000_000])
async def test_an_oversized_frame_closes_only_its_socket(server, players, size):
    ada, bo = await players.game(server, server)
    assert "time" in await bo.ask_raw('{"type": "ping"}'.ljust(16 * 1024))
    await bo.socket.send(" " * size)
    assert await bo.closed() == 1009
    await ada.play()


async def test_a_long_pipeline_is_answered_in_order(server, players):
    (ada,) = await players.game(server)
    ids = [await ada.send(kind) for kind in ("sync", "ping", "nonsense") * 500]
    await ada.reply_to(ids[-1])
    assert [frame["id"] for frame in ada.frames[-len(ids) :]] == ids


async def test_real_traffic_fits_the_schema(server, players):
    schema = server.get_json("/api/schema")

    def validator(name):
        return jsonschema.Draft202012Validator(
            {"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"}
        )

    (ada,) = await players.game(server, plays=1)
    assert validator("command").is_valid({"type": "selectCards", "id": 1, **ada.move()})
    assert not validator("command").is_valid({"type": "selectCards"})
    await ada.do("ping")
    await ada.play()
    await ada.refusal("resign")
    assert {f["type"] for f in ada.frames} == {"welcome", "snapshot", "update", "ok", "error"}
    for frame in ada.frames:
        validator("serverFrame").validate(frame)
        assert "null" not in json.dumps(frame | {"patch": {}})


async def test_origins(start_server, players):
    node = start_server(env={"ANTEHALL_ALLOWED_ORIGINS": "https://Friends.example/, b.example:81"})
    for origin in (None, node.http, "https://friends.example", "http://b.example:81"):
        await players.guest(node, origin=origin)
    for origin in ("http://friends.example", "http://127.0.0.1:1", "null", "http://[", "https://x"):
        with pytest.raises(InvalidStatus, match="403"):
            await players.connect(node, origin=origin)


async def test_the_defaults_leave_room_for_a_class_of_forty(start_server, players):
    node = start_server()
    pupils = await asyncio.gather(*(players.game(node) for _ in range(40)))
    shown = pupils[0][0].room
    await asyncio.gather(*(players.spectator(node, shown) for _ in range(40)))
    replies = await asyncio.gather(
        *(pupil.ask("createRoom", mode="classic") for (pupil,) in pupils)
    )
    assert {reply["type"] for reply in replies} == {"snapshot"}


async def test_too_many_commands_are_refused_and_a_flood_is_closed(start_server, players):
    ada = await players.guest(start_server("--commands-per-second", 2))
    ids = [await ada.send("ping") for _ in range(100)]
    replies = [await ada.reply_to(id) for id in ids]
    assert replies[0]["type"] == "ok"
    assert [reply.get("code") for reply in replies].count("RATE_LIMITED") > 50
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(100_000):
            await ada.send("ping")
            await asyncio.sleep(0)
    assert await ada.closed() == 1008


async def test_caps_per_address_and_per_room(start_server, players):
    caps = ["--sockets-per-address", 3, "--rooms-per-minute", 1, "--spectators-per-room", 1]
    node = start_server(*caps)
    (ada,) = await players.lobby(node)
    assert await ada.refusal("createRoom", mode="classic") == "RATE_LIMITED"
    watcher = await players.spectator(node, ada.room)
    third = await players.guest(node)
    assert await third.refusal("joinRoom", room=ada.room, spectate=True) == "ROOM_FULL"
    with pytest.raises(InvalidStatus, match="429"):
        await players.connect(node, additional_headers={"X-Forwarded-For": "127.0.0.9"})
    await watcher.do("leaveRoom")
    await third.do("joinRoom", room=ada.room, spectate=True)


async def test_a_trusted_proxy_names_the_address(start_server, players):
    node = start_server("--sockets-per-address", 1, "--trusted-proxies", "127.0.0.1")
    for address in ("127.0.0.8", "127.0.0.9"):
        await players.guest(node, additional_headers={"X-Forwarded-For": address})
    with pytest.raises(InvalidStatus, match="429"):
        await players.connect(node, additional_headers={"X-Forwarded-For": address})


async def test_a_silent_socket_is_closed(start_server, players):
    silent = await players.connect(start_server("--hello-seconds", 1))
    assert await silent.closed() == 1008


async def test_chatter_costs_only_the_chatterer(start_server, players):
    node = start_server("--log-entries-per-seat", 5)
    ada, bo = await players.lobby(node, node, **ENDLESS)
    for _ in range(4):
        await bo.do("addEntropy", entropy="more")
    assert await bo.refusal("addEntropy", entropy="more") == "LOG_FULL"
    await ada.do("addEntropy", entropy="mine")
    await ada.do("startGame")
    for _ in range(5):
        bo = await players.resume(node, bo)
        await bo.play()
    again = await players.guest(node, token=bo.token)
    assert await again.refusal("joinRoom", room=ada.room) == "LOG_FULL"
    await ada.play()


@pytest.mark.parametrize(
    ("value", "cause"), [('"hi \\ud83d"', "lone surrogate"), ("NaN", "NaN"), ("hi", "valid JSON")]
)
def test_unreadable_json_is_refused_by_its_cause(value, cause):
    call = decode(f'{{"type": "chat", "text": {value}}}'.encode(), JSON, 16)
    assert cause in call.command.message
