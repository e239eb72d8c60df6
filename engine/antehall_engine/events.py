"""The types of what a game reports. Like those of `views`, they feed the generated files."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, Required, TypedDict

from antehall_engine.views import BlindName, doc
from antehall_engine.views import CashOutLine as CashOutLine
from antehall_engine.views import PayoutSource as PayoutSource

PlayerId = Annotated[str, doc("The player whom it concerns.")]
Ante = Annotated[int, doc("The ante in which it happened.")]
WhichBlind = Annotated[BlindName, doc("Which blind of that ante.")]

StepSource = Literal["hand", "card", "joker", "boss", "perk", "hidden", "folded"]


class Step(TypedDict, total=False):
    """One effect in the scoring of a hand. Applied in order, the steps give its chips and mult."""

    source: Required[
        Annotated[
            StepSource,
            doc(
                "What acts. `perk` is a voucher or the deck, `hidden` is something face down, "
                "and `folded` stands for many steps of a very long list."
            ),
        ]
    ]
    key: Annotated[str, doc("The key of what acts. A joker that copies acts under its own.")]
    item: Annotated[str, doc("The id of the joker that acts.")]
    edition: Annotated[str, doc("The joker's edition, if that is what acts.")]
    card: Annotated[str, doc("The played card that it acts on.")]
    held: Annotated[int, doc("The held card that it acts on: its index in the hand as it was.")]
    chips: Annotated[float, doc("Add this to the chips.")]
    mult: Annotated[float, doc("Add this to the mult.")]
    xMult: Annotated[float, doc("Multiply the mult by this.")]
    setChips: Annotated[float, doc("Replace the chips with this.")]
    setMult: Annotated[float, doc("Replace the mult with this.")]
    count: Annotated[int, doc("How many steps a `folded` one stands for.")]
    money: Annotated[int, doc("Dollars gained or lost.")]
    levels: Annotated[int, doc("Levels that the hand type gained or lost.")]
    again: Annotated[bool, doc("The card is triggered once more.")]
    debuffed: Annotated[bool, doc("The card is debuffed, and does not score.")]
    destroyed: Annotated[bool, doc("The card is destroyed.")]
    blocked: Annotated[bool, doc("The boss blocks the whole hand.")]


class HandScored(TypedDict):
    """A hand was played. In `versus`, the others get only `playerId` and `score`."""

    type: Literal["handScored"]
    playerId: PlayerId
    score: Annotated[float, doc("`baseScore` times `multiplier`, rounded down.")]
    cards: NotRequired[Annotated[Sequence[str], doc("The cards that were played.")]]
    validCards: NotRequired[Annotated[Sequence[str], doc("Those of them that scored.")]]
    cardType: NotRequired[Annotated[str, doc("The hand type, such as `two_pair`.")]]
    baseScore: NotRequired[Annotated[float, doc("All the chips.")]]
    multiplier: NotRequired[Annotated[float, doc("The final mult.")]]
    steps: NotRequired[Annotated[Sequence[Step], doc("In a run, how the score came about.")]]
    hidden: NotRequired[Annotated[bool, doc("With `hiddenScores`, nobody else is told of it.")]]


class Discarded(TypedDict):
    """Cards were discarded."""

    type: Literal["discarded"]
    playerId: PlayerId
    count: Annotated[int, doc("How many.")]


class CashOut(TypedDict):
    """A round of a run was paid for, and the shop opens."""

    type: Literal["cashOut"]
    playerId: PlayerId
    ante: Ante
    blind: WhichBlind
    totalScore: Annotated[float, doc("The round's score.")]
    targetScore: Annotated[float, doc("The round's target.")]
    lines: Annotated[Sequence[CashOutLine], doc("The parts of `total`.")]
    total: Annotated[int, doc("The whole change of money since the round ended.")]


class TagUsed(TypedDict):
    """A tag fired, and is spent."""

    type: Literal["tagUsed"]
    playerId: PlayerId
    key: Annotated[str, doc("The tag's key.")]


class BossDisabled(TypedDict):
    """The boss's effect was switched off for this player."""

    type: Literal["bossDisabled"]
    playerId: PlayerId
    key: Annotated[str, doc("The boss's key.")]


class AffectedByRival(TypedDict):
    """In `versus` with a mod, an item of a rival has acted on this player. Only they are told."""

    type: Literal["affectedByRival"]
    playerId: PlayerId
    key: Annotated[str, doc("The item's key.")]


class JokerDestroyed(TypedDict):
    """A joker was destroyed."""

    type: Literal["jokerDestroyed"]
    playerId: PlayerId
    item: Annotated[str, doc("The joker's id.")]


class JokerActed(TypedDict):
    """Outside the scoring of a hand, a joker changed the money, items, cards or levels."""

    type: Literal["jokerActed"]
    playerId: PlayerId
    item: Annotated[str, doc("The joker's id.")]


class RoundSaved(TypedDict):
    """The target was missed, but a joker lets the run go on."""

    type: Literal["roundSaved"]
    playerId: PlayerId
    key: Annotated[str, doc("The joker's key.")]


class DuelStarted(TypedDict):
    """In `versus`, everyone is ready and a duel begins."""

    type: Literal["duelStarted"]
    ante: Ante
    players: Annotated[Sequence[str], doc("The ids of those who play it.")]


class DuelEnded(TypedDict):
    """In `versus`, a duel was decided."""

    type: Literal["duelEnded"]
    ante: Ante
    scores: Annotated[Mapping[str, float], doc("The final scores, by player id.")]
    losers: Annotated[Sequence[str], doc("The ids of those who lose a life.")]


LifeLossCause = Literal["blind", "duel", "clock"]


class LifeLost(TypedDict):
    """In `versus`, a player lost a life."""

    type: Literal["lifeLost"]
    playerId: PlayerId
    cause: Annotated[LifeLossCause, doc("A failed blind, a lost duel, or the catch-up clock.")]
    lives: Annotated[int, doc("The lives that they have left.")]


class BlindStarted(TypedDict):
    """In `coop`, everyone has voted and the team plays the blind."""

    type: Literal["blindStarted"]
    ante: Ante
    blind: WhichBlind


class BlindSkipped(TypedDict):
    """In `coop`, everyone has voted to skip the blind."""

    type: Literal["blindSkipped"]
    ante: Ante
    blind: WhichBlind


class BlindEnded(TypedDict):
    """In `coop`, the team's round is over."""

    type: Literal["blindEnded"]
    ante: Ante
    blind: WhichBlind
    totalScore: Annotated[float, doc("The pooled score.")]
    targetScore: Annotated[float, doc("The pooled target.")]


class RunWon(TypedDict):
    """With `endless`, the final boss is beaten. The game goes on, and will end as a win."""

    type: Literal["runWon"]
    ante: Ante


GameEvent = (
    HandScored
    | Discarded
    | CashOut
    | TagUsed
    | BossDisabled
    | JokerDestroyed
    | JokerActed
    | RoundSaved
    | AffectedByRival
    | DuelStarted
    | DuelEnded
    | LifeLost
    | BlindStarted
    | BlindSkipped
    | BlindEnded
    | RunWon
)
