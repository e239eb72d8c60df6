"""Builds one node from its parts, starts its background work, and drains it.

It knows no network: the web server and the simulation both bring their sockets to its gateway.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from antehall_server.accounts.access_control import AccessControl
from antehall_server.accounts.accounts import Accounts
from antehall_server.clock_and_random import ClockAndRandom
from antehall_server.cluster.clock import StoreClock
from antehall_server.cluster.local_rooms import LocalRooms
from antehall_server.cluster.membership import BEAT_SECONDS, Membership
from antehall_server.cluster.orphans import take_over_orphans
from antehall_server.cluster.relay import PROBE_SECONDS, Relay
from antehall_server.cluster.releases import process_name
from antehall_server.cluster.secret_seeds import PUBLICATION_POLL_SECONDS
from antehall_server.cluster.subscription_checks import check_subscriptions
from antehall_server.competition.daily import DailyRuns
from antehall_server.competition.quick_match import ROUND_SECONDS, Matchmaker
from antehall_server.competition.tournaments.driver import FOLLOW_SECONDS, SWEEP_SECONDS
from antehall_server.competition.tournaments.service import Tournaments
from antehall_server.meters import Meters
from antehall_server.players.notices import POLL_SECONDS
from antehall_server.players.profiles import Profiles
from antehall_server.players.tokens import Tokens
from antehall_server.records.database import Records
from antehall_server.records.upkeep import RecordsUpkeep
from antehall_server.rooms.messages import NodeLeft
from antehall_server.sessions.gateway import Gateway
from antehall_server.sessions.limits import AddressLimits
from antehall_server.sessions.notices import NoticeReader
from antehall_server.sessions.router import RETRY_SWEEP_SECONDS, RoomRouter
from antehall_server.sessions.services import Services
from antehall_server.settings import Settings
from antehall_server.store.base import Store
from antehall_server.store.errors import StoreUnavailable
from antehall_server.tasks import Tasks

_UPKEEP_SECONDS = 2.0
_ORPHAN_SECONDS = 0.5


class Node:
    def __init__(
        self,
        node_id: str,
        settings: Settings,
        system: ClockAndRandom,
        store: Store,
        records: Records | None = None,
    ) -> None:
        self.process = process_name(node_id, system.random_hex(6), keeps_records=bool(records))
        clock = StoreClock(system.now)
        shared = ClockAndRandom(clock.now, system.random_hex)
        tasks, meters = Tasks(), Meters()
        # First, as it puts itself in front of the store's rooms.
        self._records_upkeep = records and RecordsUpkeep(settings, clock.now, store, records)
        membership = Membership(store.nodes, self.process, clock)
        relay = self._relay = Relay(store.bus, store.failures, self.process)
        daily_runs = DailyRuns(shared, store.values, records)
        local_rooms = LocalRooms(
            settings, shared, store, membership, relay, tasks, meters, daily_runs.claim
        )
        tokens = Tokens(settings, system.random_hex, store.values)
        profiles = Profiles(settings, clock.now, store.values, store.rooms)
        access = AccessControl(clock.now, store.values, records, tasks)
        accounts = None
        if records:
            accounts = Accounts(settings, clock.now, store, records, tokens, profiles, access)
        self.services = Services(
            settings=settings,
            now=clock.now,
            store=store,
            records=records,
            recorder=self._records_upkeep.recorder if self._records_upkeep else None,
            tasks=tasks,
            meters=meters,
            membership=membership,
            local_rooms=local_rooms,
            secret_seeds=local_rooms.secret_seeds,
            router=RoomRouter(
                clock.now, store.rooms, store.values, membership, relay, local_rooms, tasks
            ),
            tokens=tokens,
            profiles=profiles,
            access=access,
            accounts=accounts,
            limits=AddressLimits(settings),
            daily_runs=daily_runs,
            matchmaker=Matchmaker(shared, store, membership, local_rooms.new_code),
            tournaments=Tournaments(settings, shared, store, local_rooms, membership, tasks),
        )
        self.gateway = Gateway(self.services, relay)
        # Apart from the other tasks, because no beat may follow the node's leaving.
        self._heartbeat = Tasks()
        membership.on_process_died = self._on_process_died
        relay.handlers[NodeLeft] = lambda left: membership.note_left(left.process)

    async def start(self) -> None:
        services, relay, tasks = self.services, self._relay, self.services.tasks
        rooms, membership = services.local_rooms, services.membership
        await services.tokens.share_secret()
        tasks.spawn(relay.keep_sending())
        tasks.spawn(relay.keep_listening())
        tasks.every(PROBE_SECONDS, relay.probe)
        try:
            await asyncio.wait_for(relay.subscribed.wait(), 5)
        except TimeoutError:
            raise StoreUnavailable("it would not take a subscription") from None
        await membership.join()
        self._heartbeat.every(BEAT_SECONDS, membership.beat)
        tasks.every(RETRY_SWEEP_SECONDS, services.router.retry)
        tasks.every(
            _ORPHAN_SECONDS, partial(take_over_orphans, rooms, membership, services.store.nodes)
        )
        notices = NoticeReader(self.gateway)
        await notices.start()
        tasks.every(POLL_SECONDS, notices.poll)
        tasks.every(1, rooms.note_serving)
        tasks.every(PUBLICATION_POLL_SECONDS, rooms.open_published_rooms)
        if self._records_upkeep:
            self._records_upkeep.start(tasks)
        tasks.every(ROUND_SECONDS, services.matchmaker.match)
        tasks.every(FOLLOW_SECONDS, services.tournaments.driver.follow)
        tasks.every(SWEEP_SECONDS, services.tournaments.driver.sweep)
        for upkeep in (
            services.router.check_quiet_rooms,
            partial(check_subscriptions, rooms, membership, relay),
            services.tokens.share_secret,
            services.access.copy_changes,
            services.limits.forget_idle,
            services.tournaments.store.forget_unused,
        ):
            tasks.every(_UPKEEP_SECONDS, upkeep)

    async def drain(self, stop_listening: Callable[[], None]) -> None:
        """Finishes what is under way, hands the rooms over, and sends the clients elsewhere."""
        services, gateway, local_rooms = self.services, self.gateway, self.services.local_rooms
        gateway.draining = True
        await asyncio.sleep(services.settings.drain_delay)
        stop_listening()
        services.tournaments.store.release_waiters()
        gateway.pause()
        await _until(gateway.is_idle, 0.3)
        local_rooms.close()
        # Not waited for: what it does not get to, the others take over.
        services.tasks.spawn(local_rooms.release_unused())
        await _until(lambda: not any(actor.busy for actor in local_rooms.actors.values()), 2)
        if services.recorder:
            await services.recorder.catch_up()
        await self._heartbeat.stop()
        with suppress(StoreUnavailable):  # The others then wait for the lease to run out.
            await services.membership.leave()
            for process in sorted(services.membership.alive - {self.process}):
                self._relay.send(process, NodeLeft(self.process))
            await self._relay.flush()
        gateway.close_all()

    async def stop(self) -> None:
        self.services.local_rooms.close()
        await self._heartbeat.stop()
        await self.services.tasks.stop()

    def _on_process_died(self, process: str) -> None:
        self.services.local_rooms.on_process_died(process)
        self.services.router.on_process_died(process)
        if self._records_upkeep:
            self._records_upkeep.want_scan()


async def _until(done: Callable[[], bool], seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not done():
                await asyncio.sleep(0.005)
