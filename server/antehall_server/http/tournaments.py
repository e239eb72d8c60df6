"""The routes of tournaments. docs/tournaments.md describes them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from antehall_engine.rejection import Message, Reason, Rejected, quote
from antehall_server.competition.tournaments import actions, views
from antehall_server.competition.tournaments.rules import parse_rules
from antehall_server.competition.tournaments.service import parse_tournament_id
from antehall_server.competition.tournaments.spreadsheet import standings_csv
from antehall_server.competition.tournaments.standings import status_of
from antehall_server.competition.tournaments.state import Entrant, Tournament
from antehall_server.competition.tournaments.storage import Change, TournamentError
from antehall_server.http.documents import Document, DocumentCache, make_document, send_document
from antehall_server.http.errors import error_response
from antehall_server.http.games import json_response
from antehall_server.http.job_queue import JobQueue
from antehall_server.http.requests import ApiError, Caller, address_of, read_json, require_player
from antehall_server.protocol.errors import Code
from antehall_server.protocol.text import parse_name
from antehall_server.sessions.services import Services
from antehall_server.throttle import Throttle

_WAIT_SECONDS, _MAX_WAIT_SECONDS = 20, 30
_LISTED = 50
_CACHE_BYTES = 4 * 2**20
_WHOLE_NUMBER = re.compile("[0-9]{1,15}")
_STATUSES: dict[str, int] = {
    Code.BAD_MESSAGE: 400,
    Reason.BAD_OPTION: 400,
    Code.NOT_ORGANISER: 403,
    Reason.NOT_ALLOWED: 403,
    Code.NOT_ENTERED: 404,
    Code.TABLE_NOT_FOUND: 404,
    Code.TOURNAMENT_NOT_FOUND: 404,
    Code.UPGRADING: 503,
}


class _Entry(Struct):
    name: str | None = None


class _Correction(Struct):
    places: dict[str, int]


class TournamentApi:
    def __init__(self, services: Services) -> None:
        self._services, self._tournaments = services, services.tournaments
        self._store, self._throttle = services.tournaments.store, Throttle()
        self._listings = JobQueue[Document]()
        self._documents = DocumentCache(self._throttle, _CACHE_BYTES)

    def routes(self) -> list[Route]:
        one = "/tournaments/{id}"
        steps = actions.start, actions.pause, actions.resume, actions.end
        return [
            Route("/tournaments", self.public),
            Route("/tournaments", self.create, methods=["POST"]),
            Route(one + "/rounds", self.rounds),
            Route(one + "/standings.csv", self.spreadsheet),
            Route(one + "/players", self.enter, methods=["POST"]),
            Route(one + "/players/{player}", self.take_out, methods=["DELETE"]),
            Route(one + "/rounds/{round}/tables/{table}/result", self.correct, methods=["PUT"]),
            *(
                Route(f"{one}/{step.__name__}", partial(self.organise, step), methods=["POST"])
                for step in steps
            ),
        ]

    def waiting_routes(self) -> list[Route]:
        """Those that may hold a request until there is news."""
        return [
            Route("/tournaments/{id}", self.tournament),
            Route("/tournaments/{id}/players/{player}", self.assignment),
        ]

    # Reading

    async def public(self, request: Request) -> Response:
        async def build() -> Document:
            found = [views.summary(each) async for each in self._tournaments.public()]
            return await make_document(self._throttle, {"tournaments": found[:_LISTED]})

        return send_document(self._throttle, request, await self._listings.run("public", build))

    async def tournament(self, request: Request) -> Response:
        found = await self._wait(request, "after", lambda each, after: each.version > after)
        return await self._send_whole(request, found)

    async def assignment(self, request: Request) -> Response:
        player = request.path_params["player"]

        def is_news(each: Tournament, after: int) -> bool:
            is_over = each.status == "finished" or status_of(each, player) != "active"
            return is_over or len(each.rounds) > after

        found = views.assignment(await self._wait(request, "afterRound", is_news), player)
        if isinstance(found, Rejected):
            raise TournamentError(found)
        return json_response(found)

    async def rounds(self, request: Request) -> Response:
        return await self._send(request, await self._store.load(_id(request)), views.all_rounds)

    async def spreadsheet(self, request: Request) -> Response:
        tournament = await self._store.load(_id(request))
        body = await self._throttle.run(lambda: standings_csv(views.standing_lines(tournament)))
        headers = {
            "Content-Disposition": f'attachment; filename="antehall-{tournament.id}.csv"',
            "Cache-Control": "no-cache",
        }
        return Response(body, headers=headers, media_type="text/csv")

    # Changing

    async def create(self, request: Request) -> Response:
        caller, services = await self._changer(request), self._services
        rules = await self._throttle.run(parse_rules, await read_json(request, dict[str, Any]))
        if isinstance(rules, Rejected):
            raise TournamentError(rules)
        if services.membership.store_nearly_full:
            message = Message("The server has no space for new rooms. Try later.")
            raise ApiError(503, Code.SERVER_FULL, message)
        if not services.limits.admit_tournament(address_of(request)):
            message = Message(
                "Your address may create {most} tournaments an hour. Try again later.",
                most=services.settings.tournaments_per_hour,
            )
            raise ApiError(429, Code.RATE_LIMITED, message)
        created = await self._tournaments.create(rules, caller.player_id, caller.name)
        response = await self._send_whole(request, created)
        response.status_code = 201
        return response

    async def enter(self, request: Request) -> Response:
        caller, entry = await self._changer(request), await read_json(request, _Entry)
        name = caller.name if caller.username or entry.name is None else parse_name(entry.name)
        if isinstance(name, Rejected):
            raise TournamentError(name)
        entrant = Entrant(name, caller.username)
        entered = await self._tournaments.enter(_id(request), caller.player_id, entrant)
        return await self._send_whole(request, entered)

    async def take_out(self, request: Request) -> Response:
        sender, player = (await self._changer(request)).player_id, request.path_params["player"]
        if player in ("me", sender):
            changed = await self._tournaments.withdraw(_id(request), sender)
        else:
            removal = partial(actions.remove, player)
            changed = await self._tournaments.organise(_id(request), sender, removal)
        return await self._send_whole(request, changed)

    async def correct(self, request: Request) -> Response:
        sender, body = await self._changer(request), await read_json(request, _Correction)
        round, table = (_number(name, request.path_params[name]) for name in ("round", "table"))
        correction = partial(actions.correct, round, table, body.places)
        changed = await self._tournaments.organise(_id(request), sender.player_id, correction)
        return await self._send_whole(request, changed)

    async def organise(self, change: Change, request: Request) -> Response:
        sender = await self._changer(request)
        changed = await self._tournaments.organise(_id(request), sender.player_id, change)
        return await self._send_whole(request, changed)

    async def _changer(self, request: Request) -> Caller:
        caller = await require_player(self._services, request)
        if not self._services.limits.admit_tournament_change(address_of(request)):
            message = Message("Too many changes to tournaments from your address. Wait a minute.")
            raise ApiError(429, Code.RATE_LIMITED, message)
        return caller

    async def _wait(
        self, request: Request, name: str, is_news: Callable[[Tournament, int], bool]
    ) -> Tournament:
        if not (typed := request.query_params.get(name)):
            return await self._store.load(_id(request))
        after, wait = _number(name, typed), request.query_params.get("wait")
        seconds = min(_number("wait", wait), _MAX_WAIT_SECONDS) if wait else _WAIT_SECONDS
        return await self._store.wait_for(_id(request), lambda each: is_news(each, after), seconds)

    async def _send_whole(self, request: Request, tournament: Tournament) -> Response:
        return await self._send(request, tournament, self._whole)

    def _whole(self, tournament: Tournament) -> object:
        return views.whole(tournament, self._store.expires_at(tournament))

    async def _send(
        self, request: Request, tournament: Tournament, view: Callable[[Tournament], object]
    ) -> Response:
        key = tournament.id, tournament.version, view
        build = partial(self._throttle.run, view, tournament)
        return send_document(self._throttle, request, await self._documents.get(key, build))


async def tournament_refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, TournamentError)
    return error_response(_STATUSES.get(error.refusal.code, 409), error.refusal)


def _id(request: Request) -> str:
    return parse_tournament_id(request.path_params["id"])


def _number(name: str, typed: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(typed.strip()):
        message = Message(
            "{name} must be a whole number, not {typed}.", name=name, typed=quote(typed)
        )
        raise ApiError(400, Code.BAD_MESSAGE, message)
    return int(typed)
