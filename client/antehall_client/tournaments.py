"""Running a tournament and playing in one. It is `client.tournaments`."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from typing import Any, cast

from antehall_client import backoff
from antehall_client.errors import Refused, Unreachable
from antehall_client.http_api import ApiCall, call_api, in_path
from antehall_client.session import Options, Session
from antehall_client.views import (
    TournamentAssignment,
    TournamentRound,
    TournamentSummary,
    TournamentView,
    View,
)

# How long the server may hold a request for news. Proxies commonly allow 30 or 60 seconds.
_POLL_SECONDS = 20
# The table has started without this player, has lost them, or was closed by an operator.
_TOO_LATE = ("GAME_ALREADY_STARTED", "ROOM_FULL", "ROOM_NOT_FOUND")


class Tournaments:
    """A call that changes a tournament returns it as it then is, and is safe to repeat."""

    def __init__(self, options: Options, session: Session) -> None:
        self._options, self._session = options, session

    # Reading, which needs no `connect`

    async def public(self) -> list[TournamentSummary]:
        """The public ones that are open or playing, newest first."""
        return list((await self._call("GET", "tournaments"))["tournaments"])

    async def get(self, tournament_id: str) -> TournamentView:
        return cast(TournamentView, await self._call("GET", _route(tournament_id)))

    async def rounds(self, tournament_id: str) -> list[TournamentRound]:
        return list((await self._call("GET", _route(tournament_id, "rounds")))["rounds"])

    async def standings_csv(self, tournament_id: str) -> str:
        """It begins with the byte order mark by which a spreadsheet knows UTF-8."""
        route = _route(tournament_id, "standings.csv")
        return str((await self._send(ApiCall("GET", route, is_text=True)))["text"])

    async def changes(self, tournament_id: str) -> AsyncIterator[TournamentView]:
        """The tournament as it is, and then whenever it has changed, until it has finished."""
        version = -1
        while True:
            query = f"after={version}" if version >= 0 else ""
            tournament = cast(TournamentView, await self._poll(_route(tournament_id), query))
            if tournament["version"] > version:
                version = tournament["version"]
                yield tournament
            if tournament["status"] == "finished":
                return

    async def finished(self, tournament_id: str) -> TournamentView:
        """Waits for the end, and returns the tournament with its final standings."""
        async for tournament in self.changes(tournament_id):
            if tournament["status"] == "finished":
                return tournament
        raise AssertionError("The changes end only with the tournament.")

    # Playing

    async def enter(self, tournament_id: str) -> TournamentView:
        name = self._session.welcome.get("name")
        return await self._change("POST", _route(tournament_id, "players"), name and {"name": name})

    async def withdraw(self, tournament_id: str) -> TournamentView:
        return await self.remove(tournament_id, "me")

    async def games(self, tournament_id: str) -> AsyncIterator[View]:
        """Takes you to your table in each round, and gives the view once its game has started.

        Play that game before you ask for the next. It ends when you have no more to play.
        """
        player_id = self._session.require_welcome()["playerId"]
        route, seen = _route(tournament_id, "players", player_id), 0
        while True:
            news = cast(TournamentAssignment, await self._poll(route, f"afterRound={seen}"))
            if news["status"] == "finished" or news["playerStatus"] != "active":
                return
            table = news.get("table")
            if news["round"] > seen and table and table["status"] != "finished":
                try:
                    view = await self._take_seat(table["room"])
                except Refused as refusal:
                    if refusal.code not in _TOO_LATE:
                        raise
                    view = None
                if view and view["gameStatus"] == "playing":
                    yield view
            seen = news["round"]

    # Organising

    async def create(
        self, name: str, mode: str = "classic", system: str = "swiss", **settings: Any
    ) -> str:
        """Returns its id. Settings have their protocol names, such as `sameSeed` and `options`."""
        body = {"name": name, "mode": mode, "system": system, **settings}
        return (await self._change("POST", "tournaments", body))["tournamentId"]

    async def start(self, tournament_id: str) -> TournamentView:
        return await self._change("POST", _route(tournament_id, "start"))

    async def pause(self, tournament_id: str) -> TournamentView:
        """The round under way goes on, and the next one waits for `resume`."""
        return await self._change("POST", _route(tournament_id, "pause"))

    async def resume(self, tournament_id: str) -> TournamentView:
        return await self._change("POST", _route(tournament_id, "resume"))

    async def end(self, tournament_id: str) -> TournamentView:
        return await self._change("POST", _route(tournament_id, "end"))

    async def remove(self, tournament_id: str, player_id: str) -> TournamentView:
        return await self._change("DELETE", _route(tournament_id, "players", player_id))

    async def correct(
        self, tournament_id: str, round: int, table: int, places: Mapping[str, int]
    ) -> TournamentView:
        """`places` is by player id, from 1. Whoever is left out forfeits."""
        route = _route(tournament_id, "rounds", round, "tables", table, "result")
        return await self._change("PUT", route, {"places": dict(places)})

    async def _take_seat(self, room: str) -> View | None:
        state = self._session.room_state
        await self._session.command({"type": "joinRoom", "room": room})
        await self._session.until(lambda: not (state.view and _is_waiting(state.view)))
        return state.view if state.room == room else None

    async def _poll(self, route: str, query: str) -> dict[str, Any]:
        """Waits for news through any outage, until the client is closed."""
        call = ApiCall("GET", f"{route}?wait={_POLL_SECONDS}&{query}")
        pauses = backoff.pauses()
        while True:
            try:
                return await self._session.unless_ended(self._send(call, _POLL_SECONDS))
            except Unreachable:
                await asyncio.sleep(next(pauses))

    async def _change(self, method: str, route: str, body: Any = None) -> TournamentView:
        return cast(TournamentView, await self._call(method, route, body))

    async def _call(self, method: str, route: str, body: Any = None) -> dict[str, Any]:
        return await self._send(ApiCall(method, route, body, self._session.token))

    async def _send(self, call: ApiCall, held_seconds: float = 0) -> dict[str, Any]:
        return await call_api(self._options.urls, call, self._options.timeout + held_seconds)


def _route(*parts: object) -> str:
    return "/".join(["tournaments", *(in_path(str(part)) for part in parts)])


def _is_waiting(view: View) -> bool:
    is_cancelled = "tournament" in view and view["tournament"].get("cancelled")
    return view["gameStatus"] == "waiting" and not is_cancelled
