"""The route of the daily run. docs/daily.md describes it."""

import re
from contextlib import suppress
from datetime import date
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from antehall_engine.chance import seed_hash
from antehall_engine.rejection import Message, quote
from antehall_server.competition.daily import share_text
from antehall_server.http.games import catch_up, json_response, limit_in_query
from antehall_server.http.requests import ApiError, optional_player
from antehall_server.protocol.daily import DailyView
from antehall_server.protocol.errors import Code
from antehall_server.records.daily import Standings, standings
from antehall_server.rooms.daily import end_of
from antehall_server.sessions.services import Services

_SHOWN = 100
_DATE = re.compile(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_FLAGS = {"": False, "false": False, "0": False, "true": True, "1": True}


def daily_route(services: Services) -> Route:
    return Route("/daily", partial(_daily, services))


async def _daily(services: Services, request: Request) -> Response:
    day = _day(request, services.daily_runs.today())
    found = await _standings(services, request, day)
    run, now = await services.daily_runs.run_of(day), services.now()
    view: DailyView = {
        "date": run.date,
        "options": {"deck": run.deck, "stake": run.stake},
        "seedHash": seed_hash(run.seed),
        "endsAt": end_of(day),
        "now": now,
        "ranked": services.records is not None,
        "players": found.players,
        "standings": found.best,
    }
    if found.own:
        view["you"] = {"standing": found.own, "shareText": share_text(run.date, found.own)}
    if now >= view["endsAt"]:
        view["seed"] = run.seed
        return json_response(view)
    for standing in filter(None, [*found.best, found.own]):
        del standing["gameId"]
    if found.own_room:
        view["you"] = {"room": found.own_room}
    return json_response(view)


async def _standings(services: Services, request: Request, day: date) -> Standings:
    limit, accounts_only = limit_in_query(request, _SHOWN), _accounts_only(request)
    caller = await optional_player(services, request)
    if not services.records:
        return Standings()
    asker = caller.player_id if caller else None
    query = partial(
        standings, date=day.isoformat(), asker=asker, limit=limit, accounts_only=accounts_only
    )
    found = await services.records.read(query)
    if found.own_room:
        await catch_up(services)  # Their attempt may have only just ended.
        found = await services.records.read(query)
    return found


def _day(request: Request, today: date) -> date:
    if not (typed := request.query_params.get("date", "").strip()):
        return today
    if found := _DATE.fullmatch(typed):
        with suppress(ValueError):
            if (day := date(*map(int, found.groups()))) <= today:
                return day
            message = Message(
                "There is no daily run for {day} yet. In UTC, today is {today}.",
                day=day,
                today=today,
            )
            raise ApiError(404, "DAILY_NOT_FOUND", message)
    message = Message(
        "date must be a day in the form YYYY-MM-DD, such as {today}, not {typed}.",
        today=today,
        typed=quote(typed),
    )
    raise ApiError(400, Code.BAD_MESSAGE, message)


def _accounts_only(request: Request) -> bool:
    typed = request.query_params.get("accounts", "")
    if (flag := _FLAGS.get(typed.strip().lower())) is None:
        message = Message("accounts must be true or false, not {typed}.", typed=quote(typed))
        raise ApiError(400, Code.BAD_MESSAGE, message)
    return flag
