"""A replay, and playing one again to check it. docs/fairness.md has the format."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec import Struct

from antehall_engine.chance import seed_hash
from antehall_engine.game.offline_room import Change, OfflineRoom, Player, plain
from antehall_engine.modes.seat_options import NO_HANDICAP, Handicap, SeatOptions, is_in_bounds
from antehall_engine.moves import Command, Move, Resign
from antehall_engine.rejection import Message, Rejected, quote
from antehall_engine.room_options import AllOptions, parse_all_options
from antehall_engine.rulesets import (
    LATEST_RULES_VERSION,
    UnknownRuleset,
    installed_mod,
    mod_versions,
)

REPLAY_FORMAT = 1

_ByPlayer = Mapping[str, Mapping[str, Any]]


class BotTookSeat(Command, frozen=True, tag="standIn"):
    """A bot takes a seat in a team game. One who concedes is settled, and cannot take it back."""

    conceded: bool


class MissedCatchUp(Command, frozen=True):
    """The others waited for this player until the catch-up clock ran out."""


_GameCommand = Move | BotTookSeat | MissedCatchUp
_GAME_COMMANDS = {kind.__struct_config__.tag for kind in get_args(_GameCommand)}


class LogEntry(Struct, frozen=True, omit_defaults=True):
    at: int
    rules: int
    command: dict[str, Any]
    player: str | None = None
    forced: bool = False
    shown: _ByPlayer = {}  # What a replay is checked against.


class ReplayPlayer(Struct, frozen=True, rename="camel", omit_defaults=True):
    player_id: str
    name: str
    entropy: str
    settlement: dict[str, Any]
    handicap: Handicap = NO_HANDICAP
    starting_deck: str | None = None


class Replay(Struct, frozen=True, rename="camel", omit_defaults=True):
    format: int
    room: str
    mode: str
    options: dict[str, Any]
    seed_hash: str
    seed: str
    players: list[ReplayPlayer]  # In seat order.
    ranking: list[str]
    commands: list[LogEntry]
    mods: dict[str, int] = {}  # Their versions, by name.
    shared_seed: bool = False  # Other rooms had this seed, so the entropy was ignored.


class Unverifiable(ValueError):
    """The replay may be true, but these rules cannot tell."""


class ReplayDiffers(ValueError):
    """The replay departs from what its seed and commands give."""


class Step(NamedTuple):
    """The start of the game, or a command that changed it."""

    entry: LogEntry
    change: Change


class _Versioned(Struct):
    format: int


def decode_replay(text: str | bytes) -> Replay:
    """Straight to the types, so that JSON of another shape is refused before it fills memory."""
    if (format := msgspec.json.decode(text, type=_Versioned).format) > REPLAY_FORMAT:
        raise Unverifiable(f"It has format {format}, and this reads up to {REPLAY_FORMAT}.")
    return msgspec.json.decode(text, type=Replay)


def first_difference(replay: Replay) -> str | None:
    """Where the replay departs from what its seed and commands give. None if nowhere."""
    try:
        room = None
        for step in steps(replay):
            room = step.change.room
        check_result(replay, room)
    except ReplayDiffers as difference:
        return str(difference)
    return None


def steps(replay: Replay) -> Iterator[Step]:
    """Plays it again, and raises `ReplayDiffers` on coming to a difference."""
    chosen = _options(replay)
    _check_entropy(replay)
    _check_seat_options(replay, chosen)
    room: OfflineRoom | None = None
    for number, entry in enumerate(replay.commands, start=1):
        change = _play_again(replay, chosen, room, entry)
        if isinstance(change, Rejected):
            raise ReplayDiffers(f"{_where(number, entry)} is not possible: {change.message}")
        if (due := _checkpoints(room, change.room) if change else {}) != entry.shown:
            raise ReplayDiffers(f"{_where(number, entry)}: {_contrast(entry.shown, due)}")
        if change:
            room = change.room
            yield Step(entry, change)


def _options(replay: Replay) -> AllOptions:
    if seed_hash(replay.seed) != replay.seed_hash:
        raise ReplayDiffers("The seed does not match seedHash.")
    known = range(1, LATEST_RULES_VERSION + 1)
    if unknown := {entry.rules for entry in replay.commands}.difference(known):
        raise Unverifiable(
            f"It was played under rules version {min(unknown)}, and this release knows versions "
            f"1 to {LATEST_RULES_VERSION}."
        )
    _check_mods_installed(replay)
    # A room keeps the rules that it was made with.
    rules_version = replay.commands[0].rules if replay.commands else LATEST_RULES_VERSION
    chosen = parse_all_options(replay.mode, replay.options, rules_version)
    if isinstance(chosen, Rejected):
        raise ReplayDiffers(f"The room could not have been made: {chosen.message}")
    if mod_versions(chosen.mode.ruleset.name) != replay.mods:
        raise ReplayDiffers("Its mods are not the ones that were chosen in the options.")
    if chosen.options.seed not in (None, replay.seed):
        raise ReplayDiffers("The seed is not the one that was chosen in the options.")
    if replay.shared_seed and not chosen.options.seed:
        raise ReplayDiffers("Its seed is said to be shared, but is not among the options.")
    return chosen


def _check_mods_installed(replay: Replay) -> None:
    chosen = replay.options.get("mods")
    try:
        for name in (*replay.mods, *map(str, chosen if isinstance(chosen, list) else ())):
            installed_mod(name, replay.mods.get(name))
    except UnknownRuleset as error:
        raise Unverifiable(str(error)) from None


def _play_again(
    replay: Replay, chosen: AllOptions, room: OfflineRoom | None, entry: LogEntry
) -> Change | Rejected | None:
    """None for a command that leaves the game alone."""
    kind, index = str(entry.command.get("type")), room.seat_of(entry.player) if room else None
    if kind == "startGame":
        return Rejected("", Message("The game had started.")) if room else _start(replay, chosen)
    if kind == "leaveRoom" and room and index is not None and not room.settlement(index):
        return room.apply(index, Resign())
    if kind not in _GAME_COMMANDS:
        return None
    try:
        command = msgspec.convert(entry.command, _GameCommand)
    except msgspec.ValidationError as error:
        return Rejected("", Message("{error}.", error=error))
    if room is None or index is None or not room.can_move(index):
        return Rejected("", Message("That player was not in a game."))
    if isinstance(command, BotTookSeat):
        return room.hand_to_bot(index, conceded=command.conceded)
    if not isinstance(command, MissedCatchUp):
        return room.apply(index, command)
    if room.mode.catch_up_seconds(room.state, index, range(len(room.players))) is None:
        return Rejected("", Message("Nobody was waiting for that player."))
    return room.miss_catch_up(index)


def _start(replay: Replay, chosen: AllOptions) -> Change | Rejected:
    """Who was a bot, or connected, changes no game."""
    if len(replay.players) not in chosen.mode.seat_range:
        return Rejected(
            "",
            Message(
                "{mode} is not for {count} players.",
                mode=chosen.mode.name,
                count=len(replay.players),
            ),
        )
    key = chosen.options.deal_key(replay.seed, [player.entropy for player in replay.players])
    players = [
        Player(each.player_id, each.name, options=SeatOptions(each.handicap, each.starting_deck))
        for each in replay.players
    ]
    return Change(OfflineRoom.start(chosen, players, key), [])


def _checkpoints(before: OfflineRoom | None, room: OfflineRoom) -> _ByPlayer:
    touched: _ByPlayer = plain(
        {
            room.players[index].id: room.mode.checkpoint(seat)
            for index, seat in enumerate(room.state.seats)
            if before is None or seat is not before.state.seats[index]
        }
    )
    return touched


def _check_entropy(replay: Replay) -> None:
    sent: dict[object, object] = {}
    for entry in replay.commands:
        match entry.command:
            case {"type": "startGame"}:
                break
            case {"type": "addEntropy", "entropy": entropy}:
                sent[entry.player] = entropy
            case {"type": "leaveRoom"}:
                sent.pop(entry.player, None)
    for player in replay.players:
        if player.entropy != sent.get(player.player_id, ""):
            raise ReplayDiffers(f"The entropy of {quote(player.player_id)} is not what they sent.")


def _check_seat_options(replay: Replay, chosen: AllOptions) -> None:
    """A rematch inherits them and a lobby may forget them, so the log does not always have them."""
    handicaps: dict[object, object] = {}
    decks: dict[object, object] = {}
    for entry in replay.commands:
        match entry.command:
            case {"type": "startGame"}:
                break
            case {"type": "setHandicap", "playerId": str(player), **amounts}:
                handicaps[player] = {name: n for name, n in amounts.items() if n and name != "type"}
            case {"type": "chooseDeck"}:
                decks[entry.player] = entry.command.get("deck")
            case {"type": "setOptions"}:
                decks.clear()
            case {"type": "leaveRoom"}:
                handicaps.pop(entry.player, None)
                decks.pop(entry.player, None)
    for each in replay.players:
        who, handicap, deck = each.player_id, plain(each.handicap), each.starting_deck
        if handicap != handicaps.get(who, handicap) or not is_in_bounds(each.handicap):
            raise ReplayDiffers(f"The handicap of {quote(who)} is not what the host set.")
        is_offered = deck is None or deck == chosen.mode.own_deck(chosen.mode_options, deck)
        if deck != decks.get(who, deck) or not is_offered:
            raise ReplayDiffers(f"The deck of {quote(who)} is not the one that they chose.")


def check_result(replay: Replay, room: OfflineRoom | None) -> None:
    """Raises `ReplayDiffers` unless the room of the last step ended as the replay says."""
    if room is None or not room.is_over:
        raise ReplayDiffers("The commands end before the game does.")
    due = plain({player.id: room.settlement(n) for n, player in enumerate(room.players)})
    if due != (recorded := {player.player_id: player.settlement for player in replay.players}):
        raise ReplayDiffers(f"The settlement: {_contrast(recorded, due)}")
    if replay.ranking != room.ranking():
        raise ReplayDiffers("The ranking is not the one that the results give.")


def _where(number: int, entry: LogEntry) -> str:
    return f"Command {number} ({quote(entry.command.get('type'))} by {quote(entry.player)})"


def _contrast(recorded: _ByPlayer, due: _ByPlayer) -> str:
    for player in {**due, **recorded}:
        theirs, ours = recorded.get(player, {}), due.get(player, {})
        for name in {**ours, **theirs}:
            if theirs.get(name) != ours.get(name):
                return (
                    f"the replay has {quote(name)} of {quote(player)} as {theirs.get(name)!r}, "
                    f"but the rules give {ours.get(name)!r}."
                )
    return "the replay names a player who was not part of it."
