"""Calls to the API as a player, and players who have accounts."""

import uuid

import httpx

from tests.support.processes import PATIENCE

PASSWORD = "correct horse"


def new_username():
    return f"Ada-{uuid.uuid4().hex[:8]}"


async def call(server, method, route, token=None, **body):
    """The status, and the JSON if there is any."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE) as http:
        url = f"{server.http}/api/{route}"
        response = await http.request(method, url, headers=headers, json=body or None)
    return response.status_code, response.json() if response.content else None


async def refusal(server, method, route, token=None, **body):
    status, error = await call(server, method, route, token, **body)
    assert status >= 400, error
    return status, error["code"]


async def sign_up(server, guest, username=None):
    body = {"username": username or new_username(), "password": PASSWORD}
    status, account = await call(server, "POST", "account", guest.token, **body)
    assert status == 201, account
    return account


async def hello_code(server, players, token):
    """None if the token is let in."""
    return (await (await players.connect(server)).ask("hello", token=token)).get("code")
