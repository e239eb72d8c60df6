"""The types of what a game shows. At run time all are plain dicts.

The JSON Schema, the clients' types and docs/reference.md are generated from these declarations:
after a change, run `python scripts/generate_types.py`.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, Required, TypedDict

from msgspec import Meta


def doc(meaning: str) -> Meta:
    return Meta(description=meaning)


ModeName = Literal["classic", "run", "versus", "coop"]
BlindName = Literal["small", "big", "boss"]


class Traits(TypedDict, total=False):
    """What sets a card apart from a plain one. A flag that is false is left out."""

    enhancement: Annotated[str, doc("A key of the catalog's `traits`, such as `glass_card`.")]
    edition: Annotated[str, doc("A key of the catalog's `traits`, such as `foil`.")]
    seal: Annotated[str, doc("A key of the catalog's `traits`, such as `red_seal`.")]
    extraChips: Annotated[int, doc("Chips that the card has gained for good.")]
    debuffed: Annotated[bool, doc("It scores nothing and has no effect.")]
    forced: Annotated[bool, doc("The boss makes it part of your next play or discard.")]
    faceDown: Annotated[bool, doc("You cannot see what it is, so its other fields are left out.")]


class JokerStatus(TypedDict, total=False):
    value: Annotated[float, doc("What a joker has stored up, or what is left of it.")]
    worth: Annotated[
        float, doc("For a joker that stores nothing but counts something: what that comes to now.")
    ]
    rank: Annotated[str, doc("The rank that a joker looks for in this round.")]
    suit: Annotated[str, doc("The suit that a joker looks for in this round: S, H, D or C.")]
    hand: Annotated[str, doc("The hand type that a joker looks for in this round.")]
    handsSince: Annotated[int, doc("Hands played since Loyalty Card was made.")]
    cardsToGo: Annotated[int, doc("Cards to discard before Yorick grows.")]


class ItemFacts(TypedDict, total=False):
    item: Required[Annotated[str, doc("The id that commands name it by. No id is used twice.")]]
    kind: Required[
        Annotated[
            Literal["joker", "tarot", "planet", "spectral", "card", "voucher", "pack"],
            doc("What sort of item it is."),
        ]
    ]
    key: Annotated[str, doc("Its key in the catalog, or a card's code. Absent if face down.")]
    price: Annotated[int, doc("What it costs. In an open pack, 0.")]
    sellValue: Annotated[int, doc("What selling it pays. Only on what you own.")]
    eternal: Annotated[bool, doc("The joker cannot be sold or destroyed.")]
    rental: Annotated[bool, doc("The joker costs rent at the end of every round.")]
    perishable: Annotated[bool, doc("The joker is debuffed once `roundsLeft` is 0.")]
    roundsLeft: Annotated[int, doc("Rounds until a perishable joker is debuffed.")]
    minCards: Annotated[int, doc("The fewest cards that a consumable must be used on.")]
    maxCards: Annotated[int, doc("The most cards that a consumable can be used on.")]


class Item(ItemFacts, Traits, JokerStatus):
    """Something that is owned or offered. A flag that is false is left out."""


class Tag(TypedDict):
    """A reward for skipping a blind."""

    key: Annotated[str, doc("Its key in the catalog.")]
    hand: NotRequired[Annotated[str, doc("The hand type that it levels up.")]]


class Blind(TypedDict, total=False):
    """One of the three blinds of an ante."""

    target: Required[Annotated[float, doc("The score to reach. In a duel, 0.")]]
    reward: Required[Annotated[int, doc("The money for beating it.")]]
    tag: Annotated[Tag, doc("What skipping it gives, unless every tag is banned.")]
    key: Annotated[str, doc("The boss's key. Absent for a duel, or if all are banned.")]
    markedHand: Annotated[str, doc("The hand type that The Ox would punish.")]
    rerollCost: Annotated[int, doc("The price of `rerollBoss`, while that is allowed.")]
    disabled: Annotated[bool, doc("The boss's effect has been switched off.")]
    duel: Annotated[bool, doc("In `versus`, a duel takes this blind's place.")]
    skipped: Annotated[bool, doc("It was skipped, and not played.")]


class Blinds(TypedDict):
    """The blinds of the present ante."""

    small: Annotated[Blind, doc("The first.")]
    big: Annotated[Blind, doc("The second.")]
    boss: Annotated[Blind, doc("The last, which cannot be skipped.")]


class HandType(TypedDict):
    """What a hand type is worth at its present level."""

    chips: Annotated[int, doc("The chips that it starts with.")]
    mult: Annotated[int, doc("The mult that it starts with.")]
    played: Annotated[int, doc("How often it has been played in this run.")]
    secret: NotRequired[Annotated[bool, doc("It is a secret type, and has not been played yet.")]]


PayoutSource = Literal[
    "rent", "card", "blind", "hands", "discards", "joker", "tag", "comeback", "interest"
]


class CashOutLine(TypedDict):
    """One part of what a round paid."""

    source: Annotated[PayoutSource, doc("What it is for. `card` is for the gold cards held.")]
    money: Annotated[int, doc("The dollars. Rent is negative.")]
    key: NotRequired[Annotated[str, doc("The key of the joker, tag or enhancement.")]]
    item: NotRequired[Annotated[str, doc("The id of the joker.")]]


class OpenPack(TypedDict):
    """The pack that is being picked from."""

    key: Annotated[str, doc("Its key in the catalog.")]
    picksLeft: Annotated[int, doc("How many more items may be taken.")]


class RunRecord(TypedDict):
    """The counts that some items go by."""

    handsThisRound: Annotated[Sequence[str], doc("The types of the hands played in this round.")]
    discardsThisRound: Annotated[int, doc("Discards used in this round.")]
    blindsSkipped: Annotated[int, doc("Blinds skipped in this run.")]
    discardsUnused: Annotated[int, doc("Discards left over from all earlier rounds.")]
    used: Annotated[Mapping[str, int], doc("How often each consumable was used, by key.")]
    counts: NotRequired[Annotated[Mapping[str, int], doc("What mods keep for you, by name.")]]
    lastUsed: NotRequired[Annotated[str, doc("The key of the last tarot or planet used.")]]
    deckSize: Annotated[int, doc("How many cards you own.")]
    startingDeckSize: Annotated[int, doc("How many cards you started with.")]


class HiddenScore(TypedDict):
    """Your real scores, while `players` shows 0 for them."""

    totalScore: Annotated[float, doc("Your score so far in this duel.")]
    currentActionScore: Annotated[float, doc("Your last hand's score.")]


class PrivateView(TypedDict, total=False):
    """What only the player sees of their game."""

    hand: Required[
        Annotated[
            Sequence[str],
            doc(
                "Your cards, sorted after every draw. Each is a code such as `KH`, or `KH#2` for "
                "the second card that has had that code, or `?1` if it is face down."
            ),
        ]
    ]
    cards: Annotated[Mapping[str, Traits], doc("The cards of `hand` that are not plain.")]
    deck: Annotated[Mapping[str, Traits], doc("Every card you own. The order means nothing.")]
    drawn: Annotated[Sequence[str], doc("The cards known to have left the draw pile.")]
    handSize: Annotated[int, doc("How many cards your hand is filled up to.")]
    money: Annotated[int, doc("Your dollars, which may be negative.")]
    debtLimit: Annotated[int, doc("How far below 0 you may spend.")]
    jokers: Annotated[Sequence[Item], doc("Your jokers, in the order in which they act.")]
    jokerSlots: Annotated[int, doc("How many jokers fit, counting the slots of negative ones.")]
    consumables: Annotated[Sequence[Item], doc("Your tarots, planets and spectrals.")]
    consumableSlots: Annotated[int, doc("How many fit, counting the slots of negative ones.")]
    vouchers: Annotated[Sequence[str], doc("The keys of your vouchers.")]
    tags: Annotated[Sequence[Tag], doc("The tags that have yet to fire, oldest first.")]
    levels: Annotated[Mapping[str, int], doc("The level of each hand type.")]
    handTypes: Annotated[Mapping[str, HandType], doc("The worth of each hand type.")]
    blinds: Annotated[Blinds, doc("This ante's blinds.")]
    shop: Annotated[Sequence[Item], doc("While the shop is open: cards, packs, then vouchers.")]
    receipt: Annotated[Sequence[CashOutLine], doc("In the shop, what the last round paid.")]
    rerollCost: Annotated[int, doc("The price of the next `reroll`, in this shop or the next.")]
    pack: Annotated[Sequence[Item], doc("While a pack is open, the items in it.")]
    openPack: Annotated[OpenPack, doc("While a pack is open, which one it is.")]
    record: Annotated[RunRecord, doc("What you have done so far.")]
    hiddenScore: Annotated[HiddenScore, doc("Your own scores, while you have `scoreHidden`.")]


class Handicap(TypedDict, total=False):
    """What is added to a player's own numbers. Each may be negative, and 0 is left out."""

    lives: Annotated[int, doc("To the lives that they start with.")]
    money: Annotated[int, doc("To the dollars that they start with.")]
    hands: Annotated[int, doc("To their hands, in every round.")]
    discards: Annotated[int, doc("To their discards, in every round.")]


class SeatOptions(TypedDict, total=False):
    handicap: Annotated[Handicap, doc("What the host gave them with `setHandicap`.")]
    startingDeck: Annotated[str, doc("With `ownDecks`, the key of the deck that they chose.")]


class Progress(TypedDict):
    """A blind that a player has reached."""

    ante: Annotated[int, doc("Its ante.")]
    blind: Annotated[BlindName, doc("Which blind of that ante.")]


class PublicView(TypedDict):
    """What everyone sees of a player's game."""

    playsLeft: Annotated[int, doc("Hands left to play in this round.")]
    discardsLeft: Annotated[int, doc("Discards left in this round.")]
    remainingDeckCount: Annotated[int, doc("Cards in the draw pile.")]
    currentActionScore: Annotated[float, doc("The last hand's score, until the next round.")]
    totalScore: Annotated[float, doc("The score so far in this round.")]
    targetScore: Annotated[float, doc("The score to reach. In `coop`, this player's part of it.")]
    phase: NotRequired[
        Annotated[
            Literal["blind_select", "playing", "shop", "pack", "waiting", "finished"],
            doc("Where a run stands. `waiting` means that it needs the others to go on."),
        ]
    ]
    ante: NotRequired[Annotated[int, doc("The ante that a run has reached.")]]
    blind: NotRequired[Annotated[BlindName, doc("The blind in play, or else the next one.")]]
    won: NotRequired[Annotated[bool, doc("With `endless`, the final ante has been beaten.")]]
    vote: NotRequired[Annotated[Literal["play", "skip"], doc("In `coop`, their pending vote.")]]
    lives: NotRequired[Annotated[int, doc("In `versus`, the lives that they have left.")]]
    skips: NotRequired[Annotated[int, doc("In `versus`, how many blinds they have skipped.")]]
    duel: NotRequired[Annotated[bool, doc("In `versus`, whether `blind` is a duel.")]]
    scoreHidden: NotRequired[
        Annotated[bool, doc("With `hiddenScores`, they have scored, but their scores show as 0.")]
    ]
    furthest: NotRequired[
        Annotated[Progress, doc("In `survival`, how far they had come, if they have gone back.")]
    ]
    jokers: NotRequired[Annotated[Sequence[Item], doc("After a `versus` match, their jokers.")]]
    deck: NotRequired[Annotated[Mapping[str, Traits], doc("After a `versus` match, their cards.")]]
    vouchers: NotRequired[Annotated[Sequence[str], doc("After a `versus` match, their vouchers.")]]
    rerolls: NotRequired[Annotated[int, doc("After a `versus` match, how often they rerolled.")]]


class TeamScore(TypedDict):
    """The pooled round of a `coop` team."""

    totalScore: Annotated[float, doc("The sum of the players' scores.")]
    targetScore: Annotated[float, doc("The sum of the players' targets.")]


class SharedView(TypedDict, total=False):
    """What everyone sees of the game as a whole."""

    team: Annotated[TeamScore, doc("In `coop`, from the start on.")]


class HandPreview(TypedDict, total=False):
    cardType: Annotated[
        str, doc("For `previewHand`: the hand type, or `unknown` if a card is face down.")
    ]
    validCards: Annotated[Sequence[str], doc("For `previewHand`: the cards that would score.")]
    chips: Annotated[float, doc("For `previewHand`: the chips before any card or joker counts.")]
    mult: Annotated[float, doc("For `previewHand`: the mult before any card or joker counts.")]
    blockedBy: Annotated[str, doc("For `previewHand`: the boss that would make it score 0.")]


class Obstacle(TypedDict):
    """The error that a command would get."""

    code: Annotated[str, doc("The error's code.")]
    message: Annotated[str, doc("Why, in words for the player.")]


class ItemObstacles(TypedDict, total=False):
    """What cannot be done with one item now."""

    buy: Annotated[Obstacle, doc("Why it cannot be bought.")]
    use: Annotated[Obstacle, doc("Why it cannot be used or, in the shop, bought with `use`.")]
    pick: Annotated[Obstacle, doc("Why it cannot be taken from the pack.")]
    sell: Annotated[Obstacle, doc("Why it cannot be sold.")]
