"""Games of `run` and `versus` that bots have played beforehand, for the driver to send again.

A bot's thinking costs far more than its move costs the server, so live bots cannot saturate one.
"""

from pathlib import Path
from typing import Any

import msgspec

from antehall_engine.bots import think
from antehall_engine.bots.work import finish
from antehall_engine.chance import game_key
from antehall_engine.modes.base import AnyMode, AnyState
from antehall_engine.moves import Move
from antehall_engine.rejection import Rejected
from antehall_engine.rulesets import LATEST_RULES_VERSION, load_ruleset, ruleset_name
from bench.output import progress
from bench.processes import CACHE

Moves = list[tuple[int, Move]]  # Each with its seat.


def recorded_games(mode_name: str, count: int) -> Path:
    """A file of `count` games, each on its own seed and legal in the first release's rules too."""
    path = CACHE / f"{mode_name}-{count}-rules-{LATEST_RULES_VERSION}.json"
    if path.exists():
        return path
    progress(f"Bots are playing {count} games of {mode_name}, to be kept in {path}")
    mode, first = (
        load_ruleset(name).modes[mode_name] for name in (ruleset_name(), ruleset_name(1))
    )
    games: list[dict[str, Any]] = []
    seed = 0
    while len(games) < count:
        seed += 1
        moves = _play(mode, str(seed))
        if _is_whole_game(first, str(seed), moves):
            games.append({"seed": str(seed), "seats": mode.default_seats, "moves": moves})
    CACHE.mkdir(exist_ok=True)
    path.write_bytes(msgspec.json.encode({"mode": mode_name, "games": games}))
    return path


def _start(mode: AnyMode, seed: str) -> AnyState:
    players = [f"p{seat}" for seat in range(mode.default_seats)]
    return mode.start(mode.options_type(), players, game_key(seed))


def _play(mode: AnyMode, seed: str) -> Moves:
    game, moves = _start(mode, seed), []
    while not all(map(mode.settlement, game.seats)):
        for seat in range(len(game.seats)):
            if not mode.settlement(game.seats[seat]) and (move := _choose(mode, game, seat)):
                outcome = mode.apply(game, seat, move)
                assert not isinstance(outcome, Rejected), outcome
                game = outcome[0]
                moves.append((seat, move))
    return moves


def _choose(mode: AnyMode, game: AnyState, index: int) -> Move | None:
    shared, own = game.shared, game.seats[index]
    view = {
        **mode.shared_view(game),
        "mode": mode.name,
        "options": msgspec.to_builtins(mode.options_type()),
        "players": {
            f"p{n}": {"seat": n, "bot": True, **mode.public_view(shared, seat)}
            for n, seat in enumerate(game.seats)
        },
        "you": {
            "playerId": f"p{index}",
            "legal": mode.legal(shared, own),
            **mode.private_view(shared, own),
        },
    }
    return finish(think(view, "hard"))


def _is_whole_game(mode: AnyMode, seed: str, moves: Moves) -> bool:
    game = _start(mode, seed)
    for seat, move in moves:
        if mode.settlement(game.seats[seat]):
            return False
        if isinstance(outcome := mode.apply(game, seat, move), Rejected):
            return False
        game = outcome[0]
    return all(map(mode.settlement, game.seats))
