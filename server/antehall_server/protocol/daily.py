"""The types of the answer of `/api/daily`."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from antehall_engine.views import BlindName, doc


class DailyOptions(TypedDict):
    """What a day's run is played with. Every other option has its default."""

    deck: Annotated[str, doc("The key of the deck.")]
    stake: Annotated[str, doc("The key of the stake.")]


class DailyStanding(TypedDict):
    """The result of one player's first attempt."""

    rank: Annotated[int, doc("Its place, from 1. Equal results share one.")]
    playerId: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("Their name. Show it as text.")]
    username: NotRequired[Annotated[str, doc("Only an account has one, and it is its `name`.")]]
    guest: Annotated[bool, doc("Whether they have no account.")]
    won: Annotated[bool, doc("Whether they beat the last boss.")]
    ante: Annotated[int, doc("The ante in which the run ended.")]
    blind: Annotated[BlindName, doc("The blind at which it ended.")]
    finalScore: Annotated[float, doc("The score in that blind.")]
    gameId: NotRequired[Annotated[str, doc("Once the day is over, the id of the game's record.")]]


class OwnDaily(TypedDict, total=False):
    """The asker's first attempt. Without `standing`, it has not ended, or it ended too late."""

    room: Annotated[str, doc("While it is that day and the attempt has not ended, its room.")]
    standing: Annotated[DailyStanding, doc("Its result, also if `standings` stops before it.")]
    shareText: Annotated[str, doc("That result as one line of English, which names no card.")]


class DailyView(TypedDict):
    """The answer of `GET /api/daily`: one UTC day's run."""

    date: Annotated[str, doc("The day, as YYYY-MM-DD.")]
    options: Annotated[DailyOptions, doc("Its deck and stake.")]
    seedHash: Annotated[str, doc("The hash that commits the server to the day's seed.")]
    seed: NotRequired[Annotated[str, doc("Once the day is over, the seed behind `seedHash`.")]]
    endsAt: Annotated[int, doc("When the day is over, and the seed is published.")]
    now: Annotated[int, doc("The server's time.")]
    ranked: Annotated[bool, doc("False on a server without records, which has no standings.")]
    players: Annotated[int, doc("How many results there are, also beyond `standings`.")]
    standings: Annotated[Sequence[DailyStanding], doc("The best results, at most 100.")]
    you: NotRequired[Annotated[OwnDaily, doc("With a token, if that player started the run.")]]
