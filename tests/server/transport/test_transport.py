"""The direct wire on uvicorn's internals, and the plain ASGI wire beside it."""

import asyncio

import psutil
import pytest

from tests.support.players import eventually, in_step, stop_reading_and_pile_up


async def test_plain_asgi_plays_a_game(plain_asgi, players):
    ada, bo = await players.game(plain_asgi, plain_asgi)
    watcher = await players.spectator(plain_asgi, ada.room, binary=True)
    await ada.play()
    await in_step(ada, bo, watcher)
    assert watcher.view["players"][ada.id]["playsLeft"] == 4
    await players.resume(plain_asgi, bo)
    assert await bo.closed() == 4001


async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(start_server, players):
    node = start_server("--no-rate-limits")
    ada, slow = await players.game(node, node)
    await stop_reading_and_pile_up(slow)
    await ada.until(lambda: not ada.view["players"][slow.id]["connected"])
    await ada.play()
    slow.socket.transport.resume_reading()
    assert await slow.closed() == 4002
    assert len(slow.frames) < 10_000


async def test_a_client_that_never_reads_does_not_hold_up_shutdown(start_server, players):
    node = start_server("--no-rate-limits")
    ada, slow = await players.game(node, node)
    await stop_reading_and_pile_up(slow)
    await ada.until(lambda: not ada.view["players"][slow.id]["connected"])
    node.process.terminate()
    assert await ada.closed() == 1012
    assert await asyncio.to_thread(node.process.wait, 30) == 0
    assert "timeout graceful shutdown" not in node.output


async def test_a_client_that_pings_and_never_reads_is_dropped(start_server, players):
    node = start_server()
    ada, pinger = await players.game(node, node)
    pinger.socket.transport.pause_reading()
    masked_ping = b"\x89\xfd" + bytes(4 + 125)
    pinger.socket.transport.write(masked_ping * 100_000)
    await ada.until(lambda: not ada.view["players"][pinger.id]["connected"])


async def test_sockets_that_come_and_go_leave_nothing_behind(start_server, redis_flags, players):
    node = start_server(*redis_flags, "--no-rate-limits", "--spectators-per-room", 200)
    (ada,) = await players.game(node)
    process = psutil.Process(node.process.pid)

    async def churn(rounds):
        for _ in range(rounds):
            crowd = await asyncio.gather(*(players.spectator(node, ada.room) for _ in range(20)))
            for watcher in crowd:
                watcher.vanish()
        await ada.do("sync")
        return process.memory_info().rss

    warm = await churn(20)
    # Kept, these 1,200 sockets would weigh over 20 MB.
    assert await churn(60) - warm < 8 * 2**20
    await eventually(lambda: process.num_fds() < 80)


def masked(first, payload=b""):
    return bytes([first, 0x80 | len(payload), 0, 0, 0, 0]) + payload


PING = b'{"type": "ping", "id": "mine"}'


async def test_frames_may_be_split_and_joined_in_any_way(server, players):
    ada = await players.guest(server)
    fragmented = (
        masked(0x01, PING[:9]) + masked(0x89, b"hi") + masked(0x00) + masked(0x80, PING[9:])
    )
    long = b"\x81\xfe\x01\x00" + bytes(4) + PING.ljust(256)
    stream = masked(0x81, PING) + fragmented + long
    ada.socket.transport.write(stream * 2)
    for byte in stream:
        ada.socket.transport.write(bytes([byte]))
        await asyncio.sleep(0.001)  # So that they arrive apart.
    await ada.do("ping")
    assert [frame["id"] for frame in ada.frames].count("mine") == 9
    await (await ada.socket.ping())


async def test_a_character_may_be_split_between_fragments(server, players):
    ada = await players.guest(server)
    ping = '{"type": "ping", "id": "中"}'.encode()
    ada.socket.transport.write(masked(0x01, ping[:-3]) + masked(0x80, ping[-3:]))
    assert "time" in await ada.reply_to("中")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        pytest.param(b"\x81\x02{}", 1002, id="unmasked"),
        pytest.param(masked(0xC1, PING), 1002, id="reserved bit"),
        pytest.param(masked(0x83), 1002, id="unknown opcode"),
        pytest.param(masked(0x80, PING), 1002, id="continuation of nothing"),
        pytest.param(masked(0x01) + masked(0x81, PING), 1002, id="message inside a message"),
        pytest.param(masked(0x01) + masked(0, b" " * 100) * 200, 1009, id="too big in fragments"),
        pytest.param(masked(0x01) + masked(0) * 30_000, 1008, id="endless empty fragments"),
        pytest.param(b"\x81\xff" + b"\xff" * 8, 1009, id="absurd length"),
        pytest.param(masked(0x81, b'{"type": "\xff"}'), 1007, id="not UTF-8"),
        pytest.param(masked(0x01, b'"\xe4') + masked(0x80, b'"'), 1007, id="not UTF-8, split"),
        pytest.param(masked(0x81, b'"\xed\xa0\x80"'), 1007, id="an encoded surrogate"),
        pytest.param(masked(0x88, b"\x03\xe8"), 1000, id="close"),
    ],
)
async def test_the_socket_is_closed_with_the_right_code(server, players, data, code):
    ada, bo = await players.game(server, server)
    bo.socket.transport.write(data)
    assert await bo.closed() == code
    await ada.until(lambda: not ada.view["players"][bo.id]["connected"])
