"""A recorded game as one seat saw it: its first view, and then a patch and the events of each move.

The game is played again in short throttled steps, so that a long one delays no room.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from antehall_engine.game.replay import LogEntry, Replay, ReplayDiffers, check_result, steps
from antehall_engine.patch import diff
from antehall_server.throttle import Throttle

_ENTRIES_PER_STEP = 200

_encode = msgspec.json.Encoder().encode
_decode_entry = msgspec.json.Decoder(LogEntry).decode


class Playback(Struct, omit_defaults=True):
    verified: bool
    moves: list[Raw]
    state: dict[str, Any] | None = None  # None if the game could not even be started.
    difference: str | None = None  # The moves then end just before it.


async def make_playback(throttle: Throttle, replay_json: bytes, seat: int) -> Playback:
    """Raises `Unverifiable` if this server lacks the game's rules."""
    playback = Playback(verified=False, moves=[])
    moves = _play(await decode_in_steps(throttle, replay_json), seat, playback)
    try:
        while move := await throttle.run(lambda: next(moves, None)):
            playback.moves.append(move)
        playback.verified = True
    except ReplayDiffers as difference:
        playback.difference = str(difference)
    return playback


async def decode_in_steps(throttle: Throttle, replay_json: bytes) -> Replay:
    fields = await throttle.run(lambda: msgspec.json.decode(replay_json, type=dict[str, Raw]))
    entries = await throttle.run(lambda: msgspec.json.decode(fields["commands"], type=list[Raw]))
    replay = msgspec.json.decode(_encode({**fields, "commands": []}), type=Replay)
    for start in range(0, len(entries), _ENTRIES_PER_STEP):
        page = map(_decode_entry, entries[start : start + _ENTRIES_PER_STEP])
        await throttle.run(replay.commands.extend, page)
    return replay


def _play(replay: Replay, seat: int, playback: Playback) -> Iterator[Raw]:
    room = None
    view: dict[str, Any] | None = None
    for entry, change in steps(replay):
        before = view
        room, view = change.room, change.room.view(seat)
        if before is None:
            playback.state = view
            continue
        move = {
            "playerId": entry.player,
            "at": entry.at,
            "command": entry.command,
            "forced": entry.forced,
            "patch": diff(before, view),
            "events": change.events_for(seat),
        }
        yield Raw(_encode(move))
    check_result(replay, room)
