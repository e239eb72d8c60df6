"""Summarises a finished game by playing it again, in short throttled steps that delay no room."""

from collections.abc import Collection, Mapping

from starlette.requests import Request

from antehall_engine.game.replay import ReplayDiffers, Unverifiable, steps
from antehall_engine.game.summary import GameSummary, Summariser
from antehall_engine.rejection import Message
from antehall_server.http.playback import decode_in_steps
from antehall_server.http.requests import ApiError, optional_player
from antehall_server.protocol.errors import Code
from antehall_server.rooms.secret_seeds import Secret
from antehall_server.sessions.services import Services
from antehall_server.throttle import Throttle

PRIVATE = {"Cache-Control": "private, no-cache"}


async def check_may_read(
    services: Services, request: Request, secret: Secret | None, players: Collection[str]
) -> None:
    """While others play the same cards, a summary is only for the game's own players."""
    if secret:
        caller = await optional_player(services, request)
        if not (caller and caller.player_id in players):
            raise ApiError(403, Code.SEED_SECRET, secret.refusal().message)


async def make_summary(
    throttle: Throttle, replay_json: bytes, reasons: Mapping[str, str | None]
) -> GameSummary:
    """`reasons` has, by player id, why a game ended other than by play."""
    replay = await decode_in_steps(throttle, replay_json)
    summariser, remaining = Summariser(replay), steps(replay)

    def advance() -> bool:
        if step := next(remaining, None):
            summariser.add(step)
        return step is not None

    try:
        while await throttle.run(advance):
            pass
    except (Unverifiable, ReplayDiffers) as error:
        message = Message("This server cannot play it back. {error}", error=error)
        raise ApiError(409, "UNVERIFIABLE", message) from None
    return summariser.summary(reasons)
