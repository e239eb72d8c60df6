"""The routes for a player's profile and the leaderboards. docs/ratings.md describes them."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from antehall_engine.rejection import Message, quote
from antehall_server.http.games import catch_up, json_response, no_such_player, player_in_path
from antehall_server.http.requests import ApiError
from antehall_server.records.player_pages import leaderboard, profile
from antehall_server.records.rating_rules import PROVISIONAL_GAMES, RATED_MODES
from antehall_server.rooms.options import current_modes
from antehall_server.sessions.services import Services


def player_routes(services: Services) -> list[Route]:
    return [
        Route("/players/{id}", partial(_profile, services)),
        Route("/leaderboards/{mode}", partial(_leaderboard, services)),
    ]


async def _profile(services: Services, request: Request) -> Response:
    records, player_id = services.require_records(), player_in_path(request)
    await catch_up(services)
    stored = await services.profiles.load(player_id)
    if not (found := await records.read(profile, player_id, stored.name if stored else None)):
        raise no_such_player(player_id)
    return json_response(found)


async def _leaderboard(services: Services, request: Request) -> Response:
    records, typed = services.require_records(), request.path_params["mode"]
    if (mode := typed.strip().lower()) not in current_modes():
        message = Message(
            "There is no mode {typed}. Ratings are for {known}.",
            typed=quote(typed),
            known=" and ".join(RATED_MODES),
        )
        raise ApiError(404, "MODE_NOT_FOUND", message)
    players = await records.read(leaderboard, mode, services.now())
    return json_response({"mode": mode, "minimumGames": PROVISIONAL_GAMES, "players": players})
