"""Works out what is recorded of a finished room, from its state and its log. It runs no rule."""

from collections import Counter, defaultdict
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from antehall_engine.moves import Move, Resign
from antehall_server.records.compression import compress
from antehall_server.records.finished_game import FinishedGame, PlayerResult
from antehall_server.records.stored_replay import name_placeholder
from antehall_server.rooms.daily import options_shown
from antehall_server.rooms.game_id import game_id
from antehall_server.rooms.play import settlement_view
from antehall_server.rooms.replay import make_replay
from antehall_server.rooms.seat import BotSeat
from antehall_server.rooms.state import FinishedRoom
from antehall_server.throttle import Throttle

_ENTRIES_PER_STEP = 200
_MOVES = {kind.__struct_config__.tag for kind in get_args(Move) if kind is not Resign}


async def summarise(throttle: Throttle, room: FinishedRoom, log: list[bytes]) -> FinishedGame:
    summary = _Summary(room)
    for start in range(0, len(log) or 1, _ENTRIES_PER_STEP):
        await throttle.run(summary.read, log[start : start + _ENTRIES_PER_STEP])
    return FinishedGame(
        id=game_id(room),
        room=room,
        options=options_shown(room),
        finished_at=summary.finished_at or room.updated_at,
        players=summary.players(),
        gzipped_replay=await compress(throttle, summary.encoded_replay(), level=6),
    )


class _Summary:
    def __init__(self, room: FinishedRoom) -> None:
        self.finished_at = 0
        self._room = room
        self._seats = {seat.player_id: index for index, seat in enumerate(room.seats)}
        self._encoded_commands: list[Any] = []
        self._moves = Counter[str]()
        self._scores, self._best_hands = defaultdict[str, float](int), defaultdict[str, float](int)

    def read(self, entries: list[bytes]) -> None:
        self.replay = make_replay(self._room, entries)
        for entry in self.replay.commands:
            command, mover = entry.command, entry.player or ""
            if "name" in command:
                command["name"] = name_placeholder(self._seats.get(mover))
            if command["type"] in _MOVES and not entry.forced:
                self._moves[mover] += 1
            for player, shown in entry.shown.items():
                gain = shown["totalScore"] - self._scores[player]
                if player == mover and command.get("action") == "play":
                    self._best_hands[player] = max(self._best_hands[player], gain)
                self._scores[player], self.finished_at = shown["totalScore"], entry.at
        if self.replay.commands:
            self._encoded_commands.append(
                msgspec.Raw(msgspec.json.encode(self.replay.commands)[1:-1])
            )

    def encoded_replay(self) -> bytes:
        players = [
            replace(player, name=name_placeholder(seat))
            for seat, player in enumerate(self.replay.players)
        ]
        return msgspec.json.encode(
            replace(self.replay, players=players, commands=self._encoded_commands)
        )

    def players(self) -> list[PlayerResult]:
        return [self._result(self._seats[player_id]) for player_id in self.replay.ranking]

    def _result(self, index: int) -> PlayerResult:
        room, seat, settled = self._room, self._room.seats[index], self._room.settlement(index)
        assert settled
        settlement, state = settlement_view(seat, settled), room.game.seats[index]
        jokers = room.mode.private_view(room.game.shared, state).get("jokers", ())
        return PlayerResult(
            player_id=seat.player_id,
            name=seat.name,
            seat=index,
            bot=isinstance(seat, BotSeat),
            result=settlement["result"],
            reason=settlement.get("reason"),
            final_score=settlement["finalScore"],
            moves=self._moves[seat.player_id],
            best_hand=self._best_hands[seat.player_id],
            ante=room.mode.public_view(room.game.shared, state).get("ante"),
            jokers=[joker["key"] for joker in jokers if "key" in joker],
        )
