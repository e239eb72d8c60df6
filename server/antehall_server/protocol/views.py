"""The types of a room's view. They add the room's fields to those of `antehall_engine.views`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, Required, TypedDict

from antehall_engine.results import Settlement
from antehall_engine.views import (
    BlindName,
    ModeName,
    PrivateView,
    PublicView,
    SeatOptions,
    SharedView,
    doc,
)


class ClockView(TypedDict, total=False):
    deadline: Annotated[int, doc("When the server will move for them.")]
    catchUpDeadline: Annotated[int, doc("When their catch-up clock runs out.")]


class SeatView(ClockView, SeatOptions):
    name: Annotated[str, doc("The name that they chose. Show it as text.")]
    username: NotRequired[Annotated[str, doc("Only an account has one, and it is its `name`.")]]
    seat: Annotated[int, doc("Their place at the table, from 0.")]
    connected: Annotated[bool, doc("Whether they are there now. A bot that was added always is.")]
    bot: Annotated[bool, doc("Whether a bot plays this seat.")]
    gameOver: Annotated[bool, doc("Whether their game has ended.")]
    settlement: NotRequired[Annotated[Settlement, doc("Their result, once `gameOver`.")]]
    awayDeadline: NotRequired[
        Annotated[int, doc("When an absent player forfeits or, in `coop`, a bot takes the seat.")]
    ]


class Player(SeatView, PublicView):
    """What everyone sees of a player. Between rounds, the counts are those of the next round."""


class OwnSeatView(TypedDict):
    playerId: Annotated[str, doc("Your key in `players`.")]
    seq: Annotated[int, doc("How many moves were accepted from you or made for you.")]
    legal: Annotated[Sequence[str], doc("The commands that would change the game now.")]
    entropy: NotRequired[Annotated[str, doc("What you added to the deal.")]]


class You(OwnSeatView, PrivateView):
    """What only you see. The optional fields, but for `entropy`, come when a run starts."""


class StartJoker(TypedDict, total=False):
    """A joker to start with, where its key alone does not say enough."""

    id: Required[Annotated[str, doc("Its key in the catalog.")]]
    edition: Annotated[str, doc("Its edition, such as `foil`.")]
    value: Annotated[float, doc("What it has stored up.")]
    suit: Annotated[str, doc("The suit that it looks for in the first round.")]
    rank: Annotated[str, doc("The rank that it looks for in the first round.")]
    handsSince: Annotated[int, doc("The hands that Loyalty Card has counted.")]
    sell: Annotated[int, doc("What selling it pays.")]
    eternal: Annotated[bool, doc("It cannot be sold or destroyed.")]
    rental: Annotated[bool, doc("It costs rent at the end of every round.")]
    roundsLeft: Annotated[int, doc("Rounds until it is debuffed.")]


class StartConsumable(TypedDict):
    """A consumable to start with that has an edition."""

    id: Annotated[str, doc("Its key in the catalog.")]
    edition: Annotated[str, doc("Its edition, such as `negative`.")]


class Start(TypedDict, total=False):
    """Where every player's run begins. Each field replaces what the deck would give."""

    ante: Annotated[int, doc("The first ante.")]
    blind: Annotated[BlindName, doc("The first blind.")]
    money: Annotated[int, doc("The dollars, which may be negative.")]
    jokers: Annotated[Sequence[str | StartJoker], doc("The jokers, from left to right.")]
    consumables: Annotated[Sequence[str | StartConsumable], doc("Tarots, planets and spectrals.")]
    vouchers: Annotated[Sequence[str], doc("The keys of the vouchers in force.")]
    tags: Annotated[Sequence[str], doc("The keys of the tags, oldest first.")]
    levels: Annotated[Mapping[str, int], doc("The levels, by hand type.")]
    cards: Annotated[Sequence[str], doc("The whole deck, as in `KS` or `KS:glass:foil:red`.")]
    boss: Annotated[str, doc("The key of the first boss.")]


class Options(TypedDict, total=False):
    """A room's options, with the defaults filled in. Each mode has only its own."""

    seats: Required[Annotated[int, doc("How many players the room has seats for.")]]
    public: Required[Annotated[bool, doc("Whether the room is listed at `/api/rooms`.")]]
    graceSeconds: Required[Annotated[int, doc("How long a player may stay away.")]]
    moveSeconds: Annotated[int, doc("The time for a move, or 0 for no clock. Set by the start.")]
    seed: Annotated[str, doc("The seed, if the host chose one.")]
    dealCode: Annotated[str, doc("The code of the finished game that is dealt again.")]
    plays: Annotated[int, doc("In `classic`, the hands that each player has.")]
    discards: Annotated[int, doc("In `classic`, the discards that each player has.")]
    handSize: Annotated[int, doc("In `classic`, the cards in a hand.")]
    targetScore: Annotated[int, doc("In `classic`, the score that wins.")]
    deck: Annotated[str, doc("The key of a run's deck.")]
    stake: Annotated[str, doc("The key of a run's stake.")]
    targetMultiplier: Annotated[float, doc("What every target of a run is multiplied by.")]
    startingMoney: Annotated[int, doc("The dollars that a run starts with.")]
    mods: Annotated[Sequence[str], doc("The names of a run's mods, if it has any.")]
    bans: Annotated[Sequence[str], doc("The keys that chance never yields, if any were given.")]
    start: Annotated[Start, doc("Where the runs begin, if that was given.")]
    endless: Annotated[bool, doc("In `run` and `coop`, whether the game goes on after a win.")]
    challenge: Annotated[str, doc("In `run`, the key of a challenge in the catalog.")]
    daily: Annotated[bool, doc("In `run`, true if it is the daily run.")]
    finalAnte: Annotated[int, doc("In `run` and `coop`, the ante whose boss is the last.")]
    lives: Annotated[int, doc("In `versus`, the lives that each player starts with.")]
    firstDuelAnte: Annotated[int, doc("In `versus`, the first ante that has a duel, if any does.")]
    catchUpSeconds: Annotated[int, doc("In `versus`, the catch-up time, or 0 for no clock.")]
    variant: Annotated[
        Literal["attrition", "showdown", "survival"], doc("In `versus`. If absent, `attrition`.")
    ]
    failedBlindCostsLife: Annotated[bool, doc("In `versus`, if false, only duels and clocks do.")]
    comebackMoney: Annotated[bool, doc("In `versus`, if false, a lost life pays nothing.")]
    rewardAfterLoss: Annotated[bool, doc("In `versus`, if false, a lost round pays no reward.")]
    differentSeeds: Annotated[bool, doc("In `versus`, if true, each player has their own luck.")]
    ownDecks: Annotated[bool, doc("In `versus`, if true, each player may `chooseDeck`.")]
    hiddenScores: Annotated[
        bool, doc("In `versus`, if true, a duel's scores show only once all have played a hand.")
    ]


class TournamentSeating(TypedDict):
    """The tournament that a room is a table of."""

    tournamentId: Annotated[str, doc("The tournament's id.")]
    round: Annotated[int, doc("The round, from 1.")]
    table: Annotated[int, doc("The table's number in that round.")]
    noShowDeadline: Annotated[int, doc("When the game starts without those who have not come.")]
    roundDeadline: Annotated[int, doc("When the game is stopped, if it has not ended.")]
    cancelled: NotRequired[Annotated[bool, doc("True if the game will never start.")]]


class DailyAttempt(TypedDict):
    """A room's part in the daily run."""

    date: Annotated[str, doc("The UTC day whose run it plays, as YYYY-MM-DD.")]
    counts: NotRequired[Annotated[bool, doc("From the start on, whether it is for the standings.")]]


class RoomView(TypedDict):
    room: Annotated[str, doc("The room's code.")]
    mode: Annotated[ModeName, doc("The game that is played.")]
    gameStatus: Annotated[Literal["waiting", "playing", "finished"], doc("Where the room stands.")]
    seedHash: Annotated[str, doc("The hash that commits the server to its seed.")]
    options: Annotated[Options, doc("What the room is played with.")]
    host: NotRequired[Annotated[str, doc("The host's id. They may have left their seat to watch.")]]
    muted: NotRequired[Annotated[Sequence[str], doc("The ids of those whom the host has muted.")]]
    rated: NotRequired[Annotated[bool, doc("True in a quick match that is played for ratings.")]]
    tournament: NotRequired[Annotated[TournamentSeating, doc("Only a tournament's table has it.")]]
    startsAt: NotRequired[Annotated[int, doc("When a quick match or a table starts by itself.")]]
    keptSeats: NotRequired[Annotated[int, doc("Seats kept for the last game's players.")]]
    keptUntil: NotRequired[Annotated[int, doc("When those seats become free for anyone.")]]
    daily: NotRequired[Annotated[DailyAttempt, doc("Only in a daily run.")]]
    sharedSeed: NotRequired[Annotated[bool, doc("True if other rooms have it. No entropy counts.")]]
    secretUntil: NotRequired[
        Annotated[int, doc("While a shared seed is secret, when it is published at the latest.")]
    ]
    seed: NotRequired[Annotated[str, doc("Once finished, the seed behind `seedHash`.")]]
    dealCode: NotRequired[Annotated[str, doc("Once finished, the option that deals it again.")]]
    ranking: NotRequired[Annotated[Sequence[str], doc("Once finished, player ids, best first.")]]
    gameId: NotRequired[Annotated[str, doc("Once finished, the id of the game's record.")]]
    rematch: NotRequired[Annotated[str, doc("The next room's code, once somebody asks for it.")]]


class SpectatorView(RoomView, SharedView):
    players: Annotated[Mapping[str, Player], doc("Everyone who has a seat, by player id.")]


class View(SpectatorView):
    """All that one viewer knows of a room. It is a snapshot's `state`, and updates patch it."""

    you: NotRequired[Annotated[You, doc("Your own part. A spectator has none.")]]
