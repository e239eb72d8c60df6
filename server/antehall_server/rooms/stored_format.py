"""The JSON shapes of a stored room's `table` and `seat:N` fields, and the way to and from them.

Every release must read these, so their names never change and a new field has a default.
"""

from collections.abc import Mapping

from msgspec import UNSET, Struct, UnsetType

from antehall_engine.modes.base import Settlement
from antehall_engine.modes.seat_options import SeatOptions
from antehall_server.rooms.options import Daily, Matched, Origin, RematchOf, RoomOptions, TableOf
from antehall_server.rooms.seat import (
    CONNECTED,
    LEFT,
    Away,
    BotSeat,
    FormerSeat,
    MoveReason,
    PersonSeat,
    Seat,
    StandIn,
    SubscriptionId,
)
from antehall_server.rooms.secret_seeds import Secret
from antehall_server.rooms.state import (
    Deadlines,
    FinishedRoom,
    PlayingRoom,
    Room,
    RoomMeta,
    WaitingRoom,
)

_NO_HOLDER = SubscriptionId("", 0)


class StoredSeat(Struct, frozen=True, rename="camel"):
    player_id: str
    name: str
    holder: SubscriptionId
    held_since: int
    last_request: int = 0
    connected: bool = True
    left: bool = False
    seq: int = 0
    recent: tuple[int, ...] = ()
    logged: int = 1
    entropy: str = ""
    deadline: int | None = None
    catch_up_by: int | None = None
    away_since: int | None = None
    bot: str = ""
    conceded: Settlement | None = None
    end_reason: MoveReason | None = None
    username: str | UnsetType = UNSET

    @classmethod
    def of(cls, seat: Seat, deadlines: Deadlines) -> "StoredSeat":
        if isinstance(seat, BotSeat):
            holder, held_since, last_request, presence = _NO_HOLDER, 0, 0, None
        else:
            holder, held_since, last_request = seat.holder, seat.held_since, seat.last_request
            presence = seat.presence
        return cls(
            seat.player_id,
            seat.name,
            holder,
            held_since,
            last_request,
            presence is CONNECTED,
            presence is LEFT,
            seat.seq,
            seat.recent,
            seat.logged,
            seat.entropy,
            deadlines.move,
            deadlines.catch_up,
            presence.since if isinstance(presence, Away) else None,
            seat.bot_level or "",
            seat.conceded,
            seat.end_reason,
            seat.username or UNSET,
        )

    def seat(self) -> Seat:
        if self.holder == _NO_HOLDER:
            return BotSeat(
                player_id=self.player_id,
                name=self.name,
                seq=self.seq,
                recent=self.recent,
                logged=self.logged,
                bot_level=self.bot,
            )
        absent = LEFT if self.left else Away(self.away_since or 0)
        return PersonSeat(
            player_id=self.player_id,
            name=self.name,
            seq=self.seq,
            recent=self.recent,
            logged=self.logged,
            holder=self.holder,
            held_since=self.held_since,
            last_request=self.last_request,
            presence=CONNECTED if self.connected else absent,
            entropy=self.entropy,
            stand_in=StandIn(self.bot, self.conceded) if self.bot else None,
            end_reason=self.end_reason,
            username=self.username or None,
        )

    def deadlines(self) -> Deadlines:
        return Deadlines(self.deadline, self.catch_up_by)


class StoredTable(Struct, rename="camel"):
    """The room's meta, and what goes with its status."""

    options: RoomOptions
    seed: str
    seed_hash: str
    created_at: int
    host: str | None = None
    paused_at: int | None = None
    former: Mapping[str, FormerSeat] = {}
    matched: bool = False
    starts_at: int | None = None
    rematch: str | None = None
    rematch_of: str | None = None
    expected: tuple[str, ...] = ()
    default_clock: bool = False
    muted: tuple[str, ...] | UnsetType = UNSET
    host_request: tuple[SubscriptionId, int] | UnsetType = UNSET
    rated: bool = False
    shared_seed: bool | UnsetType = UNSET
    secret: Secret | UnsetType = UNSET
    daily: Daily | UnsetType = UNSET
    seat_options: Mapping[str, SeatOptions] | UnsetType = UNSET
    tournament: TableOf | UnsetType = UNSET

    @classmethod
    def of(cls, room: Room) -> "StoredTable":
        meta = room.meta
        table = cls(meta.options, meta.seed, meta.seed_hash, meta.created_at, meta.host)
        table.default_clock = meta.default_clock
        table.muted, table.host_request = meta.muted or UNSET, meta.host_request or UNSET
        table.shared_seed, table.secret = meta.shared_seed or UNSET, meta.secret or UNSET
        table.seat_options = meta.seat_options or UNSET
        match meta.origin:
            case Matched(rated):
                table.matched, table.rated = True, rated
            case RematchOf(code):
                table.rematch_of = code
            case Daily():
                table.daily = meta.origin
            case TableOf():
                table.tournament = meta.origin
        match room:
            case WaitingRoom():
                table.former, table.expected = room.former, room.expected
                table.starts_at = room.starts_at
            case PlayingRoom():
                table.paused_at = room.paused_at
            case FinishedRoom():
                table.rematch = room.rematch
        return table

    def meta(self) -> RoomMeta:
        origin: Origin = self.daily or self.tournament or None
        if self.matched:
            origin = Matched(self.rated)
        elif self.rematch_of:
            origin = RematchOf(self.rematch_of)
        return RoomMeta(
            self.options,
            self.seed,
            self.seed_hash,
            self.created_at,
            self.host,
            origin,
            self.default_clock,
            muted=self.muted or (),
            host_request=self.host_request or None,
            shared_seed=bool(self.shared_seed),
            secret=self.secret or None,
            seat_options=self.seat_options or {},
        )
