import pytest

from antehall_server.http.pages import WEB
from tests.support.players import in_step


async def test_a_room_is_described_from_its_lobby_to_its_rematch(server, players):
    ada, bo = await players.lobby(server, server, seats=4)
    await ada.do("addBot")
    path = f"/api/rooms/{ada.room.lower()}."
    assert server.get_json(path) == {
        "room": ada.room,
        "mode": "classic",
        "gameStatus": "waiting",
        "hostName": "Ada",
        "players": 3,
        "seats": 4,
        "freeSeats": 1,
        "keptSeats": 0,
        "connected": 2,
        "clocks": {"graceSeconds": 180},
    }
    await ada.do("startGame")
    bo.vanish()
    await ada.until(lambda: not ada.view["players"][bo.id]["connected"])
    playing = server.get_json(path)
    assert (playing["gameStatus"], playing["freeSeats"], playing["connected"]) == ("playing", 0, 1)


async def test_kept_seats_are_not_offered_to_strangers(start_server, players):
    node = start_server()
    ada, bo = await players.game(node, node, seats=2, public=True)
    first = ada.room
    for player in (ada, bo):
        await player.do("resign")
    await in_step(ada, bo)
    await ada.do("rematch")
    await bo.until(lambda: "rematch" in bo.view)
    assert node.get_json(f"/api/rooms/{first}")["rematch"] == ada.room
    (listed,) = node.get_json("/api/rooms")["rooms"]
    assert listed == node.get_json(f"/api/rooms/{ada.room}")
    assert (listed["players"], listed["freeSeats"], listed["keptSeats"]) == (1, 0, 1)


async def test_a_room_that_everyone_left_has_no_host(server, players):
    (ada,) = await players.lobby(server)
    await ada.do("leaveRoom")
    assert "hostName" not in server.get_json(f"/api/rooms/{ada.room}")


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", "/api/rooms/222222", 404, "ROOM_NOT_FOUND"),
        ("GET", "/api/rooms/nonsense/replay", 404, "ROOM_NOT_FOUND"),
        ("GET", "/api/nothing", 404, "NOT_FOUND"),
        ("GET", "/api/", 404, "NOT_FOUND"),
        ("POST", "/api/rooms", 405, "METHOD_NOT_ALLOWED"),
    ],
)
async def test_errors_of_the_api_are_json(server, http, method, path, status, code):
    response = await http.request(method, server.http + path)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["message"]


@pytest.mark.parametrize(
    ("path", "status"),
    [("/r/K7QX2M.", 200), ("/R/K7QX2M", 200), ("/r/", 404), ("/x", 404), ("/thumbs", 404)],
)
async def test_other_paths_serve_the_page(server, http, path, status):
    response = await http.get(server.http + path)
    assert (response.status_code, response.content) == (status, (WEB / "index.html").read_bytes())
    assert "Content-Security-Policy" in response.headers


def test_a_missing_file_is_not_the_page(server):
    assert server.get("/static/missing.js") == (404, "Not Found")


@pytest.mark.parametrize("path", ["/api/catalog", "/api/schema"])
async def test_a_document_is_the_same_compressed_or_not_and_can_be_revalidated(server, http, path):
    url = server.http + path
    compressed = await http.get(url)
    plain = await http.get(url, headers={"Accept-Encoding": "identity"})
    assert compressed.headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in plain.headers
    assert compressed.json() == plain.json()
    assert (await http.head(url)).headers["Content-Length"] == str(compressed.num_bytes_downloaded)
    again = await http.get(url, headers={"If-None-Match": plain.headers["ETag"]})
    assert again.status_code == 304
