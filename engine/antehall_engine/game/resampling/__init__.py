"""Makes a game that looks the same to one seat, with all that the seat cannot know drawn afresh.

The other seats are made from the seat's view and its own run, and their real states are never
read. So nothing of theirs can leak, whatever is added to them.
"""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from antehall_engine.chance import Stream, game_key
from antehall_engine.game.offline_room import Json, OfflineRoom, Player
from antehall_engine.game.resampling.other_runs import imagine_run
from antehall_engine.game.resampling.own_run import redraw_hidden
from antehall_engine.game.resampling.reading import read_round, read_run, read_settlement
from antehall_engine.modes.base import ModeState
from antehall_engine.modes.classic import ClassicSeat
from antehall_engine.modes.seat_options import read_view
from antehall_engine.modes.versus import hidden_scores
from antehall_engine.modes.versus.match import VersusShared
from antehall_engine.poker.deck import HAND_ORDER, STANDARD_DECK
from antehall_engine.rejection import Rejected
from antehall_engine.room_options import parse_all_options
from antehall_engine.round.state import piled
from antehall_engine.run.core.state import RunSeat, Setup


def resample(room: OfflineRoom, index: int, seed: str) -> OfflineRoom:
    if room.is_over:  # A finished room reveals its seed and its replay.
        return room
    return _imagine(room, room.view(index), room.state.seats[index], _key(seed))


def from_view(view: Mapping[str, Any], seed: str) -> OfflineRoom:
    if "you" not in view or view.get("gameStatus") != "playing":
        raise ValueError("That is not a player's view of a game in play.")
    chosen = parse_all_options(view["mode"], view["options"])
    if isinstance(chosen, Rejected):
        raise ValueError(chosen.message)
    by_seat = sorted(view["players"].items(), key=lambda each: each[1]["seat"])
    players = [_read_player(view, player_id, shown) for player_id, shown in by_seat]
    room = OfflineRoom.start(chosen, players, _key(seed))
    shown = view["players"][view["you"]["playerId"]]
    own = room.state.seats[shown["seat"]]
    if isinstance(own, RunSeat):
        hidden = view["you"].get("hiddenScore", {})
        own = read_run(own, room.mode.ruleset, view["you"], {**shown, **hidden})
    else:
        own = ClassicSeat(replace(own.round, zones=piled(hand=view["you"]["hand"])))
    return _imagine(room, {**view}, own, _key(seed))


def _key(seed: str) -> str:
    """Unlike the key of any game with a chosen seed."""
    return game_key(seed, ["resample"])


def _imagine(room: OfflineRoom, view: Json, own: Any, key: str) -> OfflineRoom:
    shown = [view["players"][player.id] for player in room.players]
    index = view["players"][view["you"]["playerId"]]["seat"]
    seats: list[Any]
    if isinstance(own, RunSeat):
        mode, last_seen = room.mode, room.players[index].jokers_last_seen
        own_luck = mode.is_team_game or room.options.get("differentSeeds")
        keys = [f"{key}:{n}" if own_luck else key for n in range(len(shown))]
        own = redraw_hidden(own, mode.ruleset, keys[index], last_seen, view["you"])
        setups = [_setup(room, own, player, keys[n]) for n, player in enumerate(room.players)]
        seats = [
            own if n == index else imagine_run(own, mode.ruleset, setups[n], shown[n])
            for n in range(len(shown))
        ]
    else:
        seats = [
            _classic_seat(own, n == index, each, Stream(key, f"deck:{n}"))
            for n, each in enumerate(shown)
        ]
    players = [
        player if n == index else replace(player, seq=0, jokers_last_seen=())
        for n, player in enumerate(room.players)
    ]
    if isinstance(shared := room.state.shared, VersusShared):
        shared = hidden_scores.updated(shared, seats)
    return replace(room, players=tuple(players), state=ModeState(shared, tuple(seats)))


def _setup(room: OfflineRoom, own: RunSeat, player: Player, key: str) -> Setup:
    return replace(
        own.setup,
        player=player.id,
        key=key,
        deck=player.options.deck or room.options["deck"],
        extra_hands=player.options.handicap.hands,
        extra_discards=player.options.handicap.discards,
    )


def _classic_seat(own: ClassicSeat, is_own: bool, shown: Json, stream: Stream) -> ClassicSeat:
    seen = {*own.round.hand, *own.round.discard_pile} if is_own else set()
    unseen = stream.shuffled(card for card in STANDARD_DECK if card not in seen)
    draw, gone = unseen[: shown["remainingDeckCount"]], unseen[shown["remainingDeckCount"] :]
    hand = (
        own.round.hand
        if is_own
        else sorted(gone[: own.round.hand_size], key=HAND_ORDER.__getitem__)
    )
    zones = piled(draw, hand, sorted({*seen, *gone}.difference(hand)))
    return ClassicSeat(read_round(replace(own.round, zones=zones), shown), read_settlement(shown))


def _read_player(view: Mapping[str, Any], player_id: str, shown: Json) -> Player:
    goes_on = shown.get("phase", "finished") != "finished"
    return Player(
        player_id,
        shown["name"],
        seq=view["you"]["seq"] if player_id == view["you"]["playerId"] else 0,
        bot=shown["bot"],
        end_reason=shown.get("settlement", {}).get("reason"),
        conceded=read_settlement(shown) if goes_on else None,
        options=read_view(shown),
    )
