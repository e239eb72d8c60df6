"""Keeps the cards of recorded games out of the API's answers while their seed is secret."""

from collections.abc import Sequence

from msgspec.structs import replace

from antehall_server.records.game_secrets import secrets_of
from antehall_server.records.games import RecordedGame
from antehall_server.rooms.secret_seeds import Secret
from antehall_server.sessions.services import Services

_IDS_AT_ONCE = 1000


async def secrets_in_force(services: Services, ids: Sequence[str]) -> dict[str, Secret]:
    """By game id."""
    records, in_force = services.require_records(), {}
    for start in range(0, len(ids), _IDS_AT_ONCE):
        named = await records.read(secrets_of, ids[start : start + _IDS_AT_ONCE], services.now())
        for game_id, (hash, secret) in named.items():
            if await services.secret_seeds.in_force(hash, secret):
                in_force[game_id] = secret
    return in_force


async def without_secrets(services: Services, games: Sequence[RecordedGame]) -> list[RecordedGame]:
    secrets = await secrets_in_force(services, [game.game_id for game in games])
    return [_withheld(game, secrets.get(game.game_id)) for game in games]


def _withheld(game: RecordedGame, secret: Secret | None) -> RecordedGame:
    """The jokers that somebody ended with tell what the shops will offer."""
    if secret is None:
        return game
    players = [replace(player, jokers=()) for player in game.players]
    return replace(game, players=players, secret_until=secret.until)
