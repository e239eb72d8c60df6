"""A bug in one command harms neither that room nor any other."""

from structlog.testing import capture_logs

from antehall_engine.modes.classic import Classic
from antehall_server.store.rooms import Commit

DAMAGED = {"format": b"1", "mode": b"classic", "process": b"", "rules": b"{"}


async def test_a_command_that_raises_is_internal_and_changes_nothing(
    plain_asgi, players, monkeypatch
):
    ada, bo = await players.game(plain_asgi, plain_asgi)
    before = ada.version, ada.view
    for broken in ("apply", "changes", "checkpoint"):
        with monkeypatch.context() as patched, capture_logs() as logs:
            patched.setattr(Classic, broken, lambda *arguments: 1 / 0)
            assert await ada.refusal("selectCards", **ada.move()) == "INTERNAL"
        (line,) = (line for line in logs if line["log_level"] == "error")
        assert (line["room"], line["version"]) == (ada.room, ada.version)
    await ada.do("sync")
    assert (ada.version, ada.view) == before
    await bo.play()
    await ada.play()


async def test_a_damaged_room_is_internal_and_others_go_on(plain_asgi, players):
    (ada,) = await players.game(plain_asgi)
    await plain_asgi.store.rooms.commit([Commit("BRKEN2", "1-a", 0, b"{}", DAMAGED, ttl=60)])
    with capture_logs():
        assert await ada.refusal("joinRoom", room="BRKEN2") == "INTERNAL"
    await ada.play()
