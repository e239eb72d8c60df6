"""Makes a finished room's replay. The engine has its format, and the check that plays it again."""

import msgspec

from antehall_engine.game.replay import REPLAY_FORMAT, LogEntry, ReplayPlayer
from antehall_engine.game.replay import Replay as Replay
from antehall_engine.room_options import options_view
from antehall_engine.rulesets import mod_versions
from antehall_server.rooms.state import FinishedRoom


def make_replay(room: FinishedRoom, log: list[bytes]) -> Replay:
    entries = (msgspec.json.decode(entry, type=LogEntry) for entry in log)
    # Without the views' `reason`, since playing a game again cannot show who was away.
    settlements = [msgspec.to_builtins(room.settlement(n)) for n in range(len(room.seats))]
    chosen = [room.seat_options(seat.player_id) for seat in room.seats]
    players = [
        ReplayPlayer(seat.player_id, seat.name, seat.entropy, settlement, own.handicap, own.deck)
        for seat, settlement, own in zip(room.seats, settlements, chosen, strict=True)
    ]
    options = options_view(room.meta.options, room.mode_options)
    if room.meta.shared_seed:  # It deals as a chosen seed does, which every verifier knows.
        options["seed"] = room.meta.seed
    return Replay(
        REPLAY_FORMAT,
        room.code,
        room.mode.name,
        options,
        room.meta.seed_hash,
        room.meta.seed,
        players,
        room.ranking(),
        [entry for entry in entries if entry.command["type"] != "chat"],
        mods=mod_versions(room.mode.ruleset.name),
        shared_seed=room.meta.shared_seed,
    )
