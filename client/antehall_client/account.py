"""A player's account and tokens. It is `client.account`."""

from typing import Any

from antehall_client.http_api import ApiCall, call_api
from antehall_client.session import Options, Session

Answer = dict[str, Any]


class Account:
    """Each call that gives a token makes it the client's, and moves the socket over to it."""

    def __init__(self, options: Options, session: Session) -> None:
        self._options, self._session = options, session

    async def sign_up(self, username: str, password: str) -> Answer:
        """Keeps the guest's id and seats. The answer's `recoveryCode` is given only this once."""
        return await self._for_token("account", username=username, password=password)

    async def sign_in(self, username: str, password: str) -> Answer:
        return await self._for_token("sessions", username=username, password=password)

    async def link_code(self) -> str:
        """Lets another device be this player. It is good once, and for 5 minutes."""
        return str((await self._call("POST", "link-codes"))["linkCode"])

    async def use_link_code(self, link_code: str) -> Answer:
        return await self._for_token("sessions", linkCode=link_code)

    async def change_password(self, password: str, new_password: str) -> Answer:
        """Ends every other session. The answer has a new `recoveryCode`."""
        return await self._for_token(
            "account/password", password=password, newPassword=new_password
        )

    async def recover(self, username: str, recovery_code: str, new_password: str) -> Answer:
        """Signs in with a new password. The answer has a new `recoveryCode`."""
        return await self._for_token(
            "account/recovery",
            username=username,
            recoveryCode=recovery_code,
            newPassword=new_password,
        )

    async def download(self) -> Answer:
        """All that the server holds about this player."""
        return await self._call("GET", "account/data")

    async def sign_out(self) -> None:
        """Ends this token, and closes the client."""
        await self._ending("sessions/current")

    async def delete(self, password: str | None = None) -> None:
        """Deletes the player for good, and closes the client. A guest needs no password."""
        await self._ending("account", password=password)

    async def _call(self, method: str, route: str, **body: object) -> Answer:
        call = ApiCall(method, route, body or None, self._session.token)
        return await call_api(self._options.urls, call, self._options.timeout)

    async def _for_token(self, route: str, **body: object) -> Answer:
        async with self._session.token_lock:
            answer = await self._call("POST", route, **body)
            self._session.use_token(answer["token"], answer["playerId"])
        await self._session.back_online()
        return answer

    async def _ending(self, route: str, **body: object) -> None:
        async with self._session.token_lock:
            await self._call("DELETE", route, **body)
            await self._session.close()
