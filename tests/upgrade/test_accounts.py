"""Accounts and moderation beside a node of the first release."""

import asyncio

from tests.support.accounts import PASSWORD, call, hello_code, refusal, sign_up


async def test_nothing_that_the_first_release_would_get_wrong_is_allowed_beside_it(
    start, redis_flags, old, new, players, tmp_path
):
    (today,) = start([*redis_flags, "--database-url", f"sqlite:///{tmp_path}/records.db"], new)
    account = await sign_up(today, await players.guest(today), "Ada")
    (first,) = start(redis_flags, old)
    guest, wanted = await players.guest(first), {"username": "Bo", "password": PASSWORD}
    assert await refusal(today, "POST", "account", guest.token, **wanted) == (503, "UPGRADING")
    assert await hello_code(first, players, account["token"]) == "BAD_TOKEN"

    await guest.do("createRoom", mode="classic")
    ada = await players.guest(today, token=account["token"])
    await ada.do("joinRoom", room=guest.room)
    await guest.do("leaveRoom")
    assert await ada.refusal("leaveSeat") == "UPGRADING"
    await ada.do("chat", text="Still here")

    assert await asyncio.to_thread(first.terminate) == 0
    assert (await call(today, "POST", "account", guest.token, **wanted))[0] == 201
