"""The routes that read recorded games. docs/records.md describes them."""

import re
from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from antehall_engine.game.replay import Unverifiable
from antehall_engine.rejection import Message, quote
from antehall_server.http.documents import DocumentCache, send_document
from antehall_server.http.playback import Playback, make_playback
from antehall_server.http.requests import ApiError, optional_player
from antehall_server.http.secret_games import secrets_in_force, without_secrets
from antehall_server.http.summaries import PRIVATE, check_may_read, make_summary
from antehall_server.protocol.errors import Code
from antehall_server.records.games import Position, RecordedGame, find_games, history, read_replay
from antehall_server.rooms.game_id import GAME_ID
from antehall_server.sessions.services import Services
from antehall_server.throttle import Throttle

_DEFAULT_LIMIT, _MAX_LIMIT = 20, 100
_LIMIT = re.compile("[0-9]{1,15}")
_BEFORE = re.compile(f"([0-9]{{1,15}})(?:-({GAME_ID.pattern}))?")
_PLAYER_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


def game_routes(services: Services) -> list[Route]:
    games = _Games(services)
    return [
        Route("/games/{id}", games.game),
        Route("/games/{id}/replay", games.replay),
        Route("/games/{id}/playback", games.playback),
        Route("/games/{id}/summary", games.summary),
        Route("/players/{id}/games", games.history),
    ]


class _Games:
    def __init__(self, services: Services) -> None:
        self._services, self._throttle = services, Throttle()
        self._replays = DocumentCache(self._throttle)
        self._playbacks = DocumentCache(self._throttle)
        self._summaries = DocumentCache(self._throttle)

    async def game(self, request: Request) -> Response:
        game = await self._find(request.path_params["id"])
        return json_response((await without_secrets(self._services, [game]))[0])

    async def replay(self, request: Request) -> Response:
        game = await self._find_published(request.path_params["id"])
        key = game.game_id, *(player.name for player in game.players)  # A name can be erased.
        document = await self._replays.get(key, partial(self._read_replay, game))
        saved_as = {"Content-Disposition": f'attachment; filename="antehall-{game.game_id}.json"'}
        return send_document(self._throttle, request, document, saved_as)

    async def playback(self, request: Request) -> Response:
        game = await self._find_published(request.path_params["id"])
        seats, seat = (
            [str(n) for n in range(len(game.players))],
            request.query_params.get("seat", "0"),
        )
        if seat not in seats:
            message = Message(
                "seat must be from 0 to {seats}, not {seat}.", seats=seats[-1], seat=quote(seat)
            )
            raise ApiError(400, Code.BAD_MESSAGE, message)
        key = game.game_id, seat, *((player.name, player.username) for player in game.players)
        document = await self._playbacks.get(key, partial(self._play_back, game, int(seat)))
        return send_document(self._throttle, request, document)

    async def summary(self, request: Request) -> Response:
        game = await self._find(request.path_params["id"])
        reasons = {player.player_id: player.reason for player in game.players}
        secret = (await secrets_in_force(self._services, [game.game_id])).get(game.game_id)
        await check_may_read(self._services, request, secret, reasons)

        async def build() -> object:
            return await make_summary(self._throttle, bytes(await self._read_replay(game)), reasons)

        key = game.game_id, *(player.name for player in game.players)
        return send_document(
            self._throttle, request, await self._summaries.get(key, build), PRIVATE
        )

    async def history(self, request: Request) -> Response:
        records, player_id = self._services.require_records(), player_in_path(request)
        limit, before = limit_in_query(request), _before(request)
        caller = await optional_player(self._services, request)
        if own := caller is not None and caller.player_id == player_id:
            await catch_up(self._services)
        games, last = await records.read(history, player_id, limit, before, private=own)
        games = await without_secrets(self._services, games)
        return json_response({"games": games, "next": last and f"{last[0]}-{last[1]}"})

    async def _find(self, typed: str) -> RecordedGame:
        records, id = self._services.require_records(), typed.strip().lower()
        found = []
        if GAME_ID.fullmatch(id) and not (found := await records.read(find_games, [id])):
            await catch_up(self._services)
            found = await records.read(find_games, [id])
        if not found:
            raise _no_such_game(typed)
        return found[0]

    async def _find_published(self, typed: str) -> RecordedGame:
        game = await self._find(typed)
        if secret := (await secrets_in_force(self._services, [game.game_id])).get(game.game_id):
            raise ApiError(403, Code.SEED_SECRET, secret.refusal().message)
        return game

    async def _play_back(self, game: RecordedGame, seat: int) -> Playback:
        try:
            replay = bytes(await self._read_replay(game))
            playback = await make_playback(self._throttle, replay, seat)
        except Unverifiable as error:
            message = Message("This server cannot play it back. {error}", error=error)
            raise ApiError(409, "UNVERIFIABLE", message) from None
        for player in game.players:
            if playback.state and player.username:
                playback.state["players"][player.player_id]["username"] = player.username
        return playback

    async def _read_replay(self, game: RecordedGame) -> msgspec.Raw:
        if not (replay := await self._services.require_records().read(read_replay, game)):
            raise _no_such_game(game.game_id)
        return msgspec.Raw(replay)


async def catch_up(services: Services) -> None:
    if services.recorder:
        await services.recorder.catch_up()


def player_in_path(request: Request) -> str:
    player_id: str = request.path_params["id"]
    if not _PLAYER_ID.fullmatch(player_id):
        raise no_such_player(player_id)
    return player_id


def no_such_player(typed: str) -> ApiError:
    return ApiError(
        404, "PLAYER_NOT_FOUND", Message("There is no player {typed}.", typed=quote(typed))
    )


def limit_in_query(request: Request, default: int = _DEFAULT_LIMIT) -> int:
    typed = request.query_params.get("limit") or str(default)
    if not (_LIMIT.fullmatch(typed) and int(typed)):
        message = Message(
            "limit must be a whole number of 1 or more, not {typed}.", typed=quote(typed)
        )
        raise ApiError(400, Code.BAD_MESSAGE, message)
    return min(int(typed), _MAX_LIMIT)


def _before(request: Request) -> Position | None:
    if not (typed := request.query_params.get("before")):
        return None
    if not (found := _BEFORE.fullmatch(typed)):
        message = Message(
            "before must be a page's next, or a time in milliseconds, not {typed}.",
            typed=quote(typed),
        )
        raise ApiError(400, Code.BAD_MESSAGE, message)
    return int(found[1]), found[2] or ""


def _no_such_game(typed: str) -> ApiError:
    message = Message(
        "There is no game {typed}. One that has just ended may take a few seconds.",
        typed=quote(typed),
    )
    return ApiError(404, Code.GAME_NOT_FOUND, message)


def json_response(value: object) -> Response:
    headers = {"Cache-Control": "private, no-cache"}
    return Response(msgspec.json.encode(value), headers=headers, media_type="application/json")
