"""The types of the requests and answers under `/api/tournaments`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from antehall_engine.views import doc
from antehall_server.protocol.views import Options

TournamentSystem = Literal["swiss", "knockout"]
TournamentStatus = Literal["open", "playing", "finished"]
EntrantStatus = Literal["active", "eliminated", "withdrawn", "removed"]


class NewTournament(TypedDict):
    """The body of `POST /api/tournaments`."""

    name: Annotated[str, doc("Its name, of up to 80 characters.")]
    mode: Annotated[str, doc("`classic` or `versus`.")]
    system: Annotated[str, doc("`swiss` or `knockout`.")]
    options: NotRequired[Annotated[dict[str, Any], doc("The options of every table's room.")]]
    rounds: NotRequired[Annotated[int, doc("In a Swiss, 1 to 20. The start settles a default.")]]
    tableSize: NotRequired[Annotated[int, doc("The most players at a table. The default is 2.")]]
    sameSeed: NotRequired[Annotated[bool, doc("All tables of a round get one secret seed.")]]
    public: NotRequired[Annotated[bool, doc("List it at `/api/tournaments`.")]]
    maxPlayers: NotRequired[Annotated[int, doc("2 to 256, which is the default.")]]
    noShowSeconds: NotRequired[Annotated[int, doc("How long a table waits for its players.")]]
    roundSeconds: NotRequired[Annotated[int, doc("How long a round's games may last after that.")]]
    breakSeconds: NotRequired[Annotated[int, doc("The rest between rounds. The default is 0.")]]


class TournamentEntry(TypedDict):
    """The body of `POST /api/tournaments/ID/players`, which may be empty."""

    name: NotRequired[Annotated[str, doc("A guest's name in this tournament, if not their own.")]]


class ResultCorrection(TypedDict):
    """The body of `PUT /api/tournaments/ID/rounds/ROUND/tables/TABLE/result`."""

    places: Annotated[
        dict[str, int],
        doc("By player id, from 1. Equal places are a draw, and whoever is left out forfeits."),
    ]


class TournamentSummary(TypedDict):
    """A tournament without its tables and standings."""

    tournamentId: Annotated[str, doc("Its id. Whoever has it may read and enter the tournament.")]
    name: Annotated[str, doc("Its name. Show it as text.")]
    mode: Annotated[Literal["classic", "versus"], doc("The game that is played.")]
    system: Annotated[TournamentSystem, doc("How the players are paired.")]
    status: Annotated[TournamentStatus, doc("Where it stands.")]
    organiser: Annotated[str, doc("The organiser's player id.")]
    organiserName: Annotated[str, doc("The organiser's name. Show it as text.")]
    createdAt: Annotated[int, doc("When it was created.")]
    round: Annotated[int, doc("The latest round, from 1. It is 0 before the start.")]
    rounds: NotRequired[Annotated[int, doc("How many rounds it has, once that is settled.")]]
    tableSize: Annotated[int, doc("The most players at a table.")]
    sameSeed: Annotated[bool, doc("Whether all tables of a round get one secret seed.")]
    public: Annotated[bool, doc("Whether it is listed at `/api/tournaments`.")]
    entrants: Annotated[int, doc("How many players the standings have.")]
    maxPlayers: Annotated[int, doc("How many may enter.")]
    canEnter: Annotated[bool, doc("Whether a new player may enter now.")]


class TournamentList(TypedDict):
    """The answer of `GET /api/tournaments`."""

    tournaments: Annotated[
        Sequence[TournamentSummary], doc("Public ones that are open or playing, newest first.")
    ]


class TableResult(TypedDict):
    """How one player did at a table."""

    playerId: Annotated[str, doc("Their id.")]
    place: Annotated[int, doc("From 1. Players who drew have the same place.")]
    points: Annotated[float, doc("What it adds to their points, from 0 to 1.")]
    score: NotRequired[Annotated[float, doc("Their `finalScore` in the game.")]]
    forfeit: NotRequired[Annotated[bool, doc("They never came, or were taken out of the game.")]]


class TournamentTable(TypedDict):
    """One game of a round."""

    table: Annotated[
        int,
        doc("From 1. A knockout's winner goes to this number divided by `tableSize`, rounded up."),
    ]
    room: Annotated[str, doc("The code for `joinRoom`.")]
    players: Annotated[Sequence[str], doc("Their ids. A drawn knockout game goes to the first.")]
    status: Annotated[Literal["waiting", "playing", "finished"], doc("Where its game stands.")]
    results: NotRequired[Annotated[Sequence[TableResult], doc("Once finished, best first.")]]
    winner: NotRequired[Annotated[str, doc("Who won alone or, in a knockout, who goes on.")]]
    gameId: NotRequired[Annotated[str, doc("The id of its record, once the replay can be read.")]]
    corrected: NotRequired[Annotated[bool, doc("The organiser set this result.")]]
    timedOut: NotRequired[Annotated[bool, doc("The round's time ran out during the game.")]]


class TournamentBye(TypedDict):
    """A player who has no opponent in a round, and gets a point."""

    playerId: Annotated[str, doc("Their id.")]
    table: Annotated[int, doc("The number that their table would have, for a bracket.")]


class TournamentRound(TypedDict):
    """One round, with all its tables."""

    round: Annotated[int, doc("Its number, from 1.")]
    tables: Annotated[Sequence[TournamentTable], doc("Its games.")]
    byes: Annotated[Sequence[TournamentBye], doc("Those who have no opponent.")]
    startedAt: Annotated[int, doc("When it was paired.")]
    finishedAt: NotRequired[Annotated[int, doc("When its last game ended.")]]
    seedHash: NotRequired[Annotated[str, doc("With `sameSeed`, the hash of its seed.")]]
    seed: NotRequired[Annotated[str, doc("With `sameSeed`, its seed, once it has finished.")]]


class TournamentRounds(TypedDict):
    """The answer of `GET /api/tournaments/ID/rounds`."""

    version: Annotated[int, doc("The tournament's `version`.")]
    rounds: Annotated[Sequence[TournamentRound], doc("All rounds so far, from the first.")]


class TournamentStanding(TypedDict):
    """One player's line in the standings."""

    rank: Annotated[int, doc("Their place, from 1. No two players have the same.")]
    playerId: Annotated[str, doc("Their id.")]
    name: Annotated[str, doc("Their name. Show it as text.")]
    username: NotRequired[Annotated[str, doc("Only an account has one, and it is its `name`.")]]
    status: Annotated[EntrantStatus, doc("Only `active` players are paired.")]
    points: Annotated[float, doc("1 for a win or a bye, and 0.5 for a draw.")]
    buchholz: Annotated[float, doc("The first tie-break: their opponents' points.")]
    sonnebornBerger: Annotated[float, doc("The second: the points of those whom they beat.")]
    wins: Annotated[int, doc("Tables at which they came first alone.")]
    draws: Annotated[int, doc("Tables at which they shared first place.")]
    losses: Annotated[int, doc("Their other tables, forfeits included.")]
    byes: Annotated[int, doc("Rounds in which they had no opponent.")]


class TournamentView(TournamentSummary):
    """The answer of `GET /api/tournaments/ID`, and of every request that changes a tournament."""

    version: Annotated[int, doc("It rises with every change. Send it as `after` to wait for one.")]
    options: Annotated[Options, doc("What its rooms are played with.")]
    noShowSeconds: Annotated[int, doc("How long a table waits for its players.")]
    roundSeconds: Annotated[int, doc("How long a round's games may last after that.")]
    breakSeconds: Annotated[int, doc("The rest between rounds.")]
    paused: Annotated[bool, doc("No further round begins until the organiser resumes it.")]
    tables: Annotated[Sequence[TournamentTable], doc("The games of the latest round.")]
    byes: Annotated[Sequence[TournamentBye], doc("Those who have no opponent in that round.")]
    standings: Annotated[Sequence[TournamentStanding], doc("Every player, best first.")]
    noShowDeadline: NotRequired[Annotated[int, doc("During a round, when no-shows forfeit.")]]
    roundDeadline: NotRequired[Annotated[int, doc("During a round, when its games are stopped.")]]
    nextRoundAt: NotRequired[Annotated[int, doc("During a break, when the next round begins.")]]
    finishedAt: NotRequired[Annotated[int, doc("When it finished.")]]
    endedEarly: NotRequired[Annotated[bool, doc("The organiser ended it.")]]
    winner: NotRequired[Annotated[str, doc("Once finished, the winner's id, if it has one.")]]
    expiresAt: Annotated[int, doc("When it is deleted, unless it changes before then.")]


class TournamentAssignment(TypedDict):
    """The answer of `GET /api/tournaments/ID/players/PLAYER`: where one player is to go."""

    status: Annotated[TournamentStatus, doc("Where the tournament stands.")]
    round: Annotated[int, doc("The latest round. Send it as `afterRound` to wait for the next.")]
    playerStatus: Annotated[EntrantStatus, doc("Only `active` players are paired again.")]
    table: NotRequired[Annotated[TournamentTable, doc("Their table in that round, if any.")]]
    bye: NotRequired[Annotated[bool, doc("They have no opponent in that round.")]]
    noShowDeadline: NotRequired[Annotated[int, doc("During a round, when no-shows forfeit.")]]


TOURNAMENT_TYPES = (
    NewTournament,
    TournamentEntry,
    ResultCorrection,
    TournamentList,
    TournamentView,
    TournamentRounds,
    TournamentAssignment,
)
