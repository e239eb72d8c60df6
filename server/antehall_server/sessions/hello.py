"""`hello`: who is on this socket."""

from msgspec import Struct

from antehall_engine.rejection import Message, Rejected
from antehall_server.accounts.access_control import Bearer
from antehall_server.players.access import PLAIN_GUEST
from antehall_server.players.profiles import Profile, guest_name
from antehall_server.players.tokens import player_of
from antehall_server.protocol.commands import PROTOCOL, Hello
from antehall_server.protocol.errors import Code
from antehall_server.protocol.text import parse_name
from antehall_server.sessions.services import Services


class Identity(Struct, frozen=True):
    bearer: Bearer
    name: str
    room: str | None  # The last one that they sat in and have not left.


async def identify(services: Services, hello: Hello) -> Identity | Rejected:
    if hello.protocol not in (None, PROTOCOL):
        return Rejected(
            Code.UNSUPPORTED_PROTOCOL,
            Message("This server speaks protocol {protocol}, and no other.", protocol=PROTOCOL),
        )
    name = None if hello.name is None else parse_name(hello.name)
    if isinstance(name, Rejected):
        return name
    profiles, is_new = services.profiles, hello.token is None
    bearer: Bearer | Rejected
    if hello.token is None:
        token = services.tokens.issue()
        bearer = Bearer(player_of(token), token, PLAIN_GUEST)
    else:
        bearer = await services.access.authenticate(services.tokens, hello.token)
    if isinstance(bearer, Rejected):
        return bearer
    if refusal := bearer.access.banned(services.now()):
        return refusal
    player_id, name = bearer.player_id, bearer.access.username or name
    profile = None if is_new else await profiles.load(player_id)
    profile = profile or Profile(guest_name(player_id))
    if name and name != profile.name:
        profile = Profile(name, profile.rooms)
        await profiles.save(player_id, profile)
    return Identity(bearer, profile.name, await profiles.last_room(player_id, profile))
