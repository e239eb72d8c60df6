"""Carries out the stored notices on this node's open sockets and rooms."""

import asyncio
from collections.abc import Collection, Iterator
from functools import partial

import msgspec

from antehall_server.players.access import load_copy
from antehall_server.players.notices import (
    Notices,
    OnlineReport,
    load_notices,
    online_key,
)
from antehall_server.rooms.moderation import resign_for
from antehall_server.sessions.gateway import Gateway
from antehall_server.sessions.session import Session
from antehall_server.store.nodes import node_of

_CHECKS_AT_ONCE = 200
_REPORT_TTL = 30


class NoticeReader:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway, self._services = gateway, gateway.services
        self._values = gateway.services.store.values
        self._seen = Notices()
        self._in_hello: list[Session] = []  # They may have read their access before it changed.

    async def start(self) -> None:
        self._seen = await load_notices(self._values)

    async def poll(self) -> None:
        notices, seen, now = await load_notices(self._values), self._seen, self._services.now()
        changed = notices.changed_since(seen)
        if changed is None or changed or self._in_hello:
            await self._check_access(None if changed is None else set(changed))
        if (news := notices.announcement) and (news != seen.announcement or now < news.until):
            for session in self._players():
                session.announce(news)
        if notices.online_asked_at != seen.online_asked_at:
            await self._report_online(notices.online_asked_at)
        self._seen = notices
        for order in notices.resignations:
            if now < order.until:
                await self._resign(order.room, order.player_id)

    def _players(self) -> Iterator[Session]:
        return (session for session in list(self._gateway.sessions) if session.player_id)

    async def _check_access(self, player_ids: Collection[str] | None) -> None:
        """For these players, or for all."""
        due = [session for session in self._in_hello if session.player_id]
        due += (s for s in self._players() if player_ids is None or s.player_id in player_ids)
        exposed = self._in_hello if player_ids == set() else self._gateway.sessions
        in_hello = [session for session in exposed if session.job and not session.player_id]
        for start in range(0, len(due), _CHECKS_AT_ONCE):
            sessions = due[start : start + _CHECKS_AT_ONCE]
            copies = await asyncio.gather(*(load_copy(self._values, s.player_id) for s in sessions))
            for session, access in zip(sessions, copies, strict=True):
                session.update_access(access)
        self._in_hello = in_hello

    async def _report_online(self, asked_at: int) -> None:
        process = self._services.membership.process
        players = [session.describe(node_of(process)) for session in self._players()]
        report = msgspec.json.encode(OnlineReport(asked_at, players))
        await self._values.put(online_key(process), report, _REPORT_TTL)

    async def _resign(self, code: str, player_id: str) -> None:
        rooms = self._services.local_rooms
        await rooms.find(code)  # Some node has to run it.
        if actor := rooms.actors.get(code):
            actor.run(partial(resign_for, player_id))
