"""Everything that is stored of a run. Content appears by key only, and no value is ever edited."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct, field

from antehall_engine.poker.card import Edition, Enhancement, PlayingCard, Suit
from antehall_engine.poker.values import HandType, Number
from antehall_engine.round.state import Round, stack
from antehall_engine.run.core.sort_keys import cards_by_sort_key
from antehall_engine.views import CashOutLine


class Phase(StrEnum):
    BLIND_SELECT = "blind_select"
    PLAYING = "playing"
    SHOP = "shop"
    PACK = "pack"
    FINISHED = "finished"


class Blind(StrEnum):
    SMALL = "small"
    BIG = "big"
    BOSS = "boss"


class Kind(StrEnum):
    JOKER = "joker"
    TAROT = "tarot"
    PLANET = "planet"
    SPECTRAL = "spectral"
    CARD = "card"
    VOUCHER = "voucher"
    PACK = "pack"


CONSUMABLE_KINDS = (Kind.TAROT, Kind.PLANET, Kind.SPECTRAL)
# Even an endless run stops after it, since a score at the largest number beats every blind.
LAST_ANTE = 100


class StoredPart(Struct, frozen=True, omit_defaults=True, rename="camel"):
    """A part of the state, stored without the fields that have their default."""


class Setup(StoredPart, frozen=True):
    player: str
    key: str  # Of the run's streams: secret.
    deck: str
    stake: str
    final_ante: int | None = None  # None: the antes never end.
    target_multiplier: float = 1.0
    bans: tuple[str, ...] = ()  # Keys that chance never yields.
    first_duel_ante: int | None = None  # From then on, rivals take the place of the boss.
    endless: bool = False  # The run goes on after the final ante.
    only_duels: bool = False  # From `first_duel_ante` on, all three blinds are duels.
    extra_hands: int = 0  # A handicap, in every round.
    extra_discards: int = 0


class Item(StoredPart, frozen=True, cache_hash=True):
    """Something that can be owned or offered. Its view and its price are cached by its hash."""

    id: str
    kind: Kind
    key: str
    serial: int = 0  # Orders items by age, even after one gets a new id.
    edition: Edition | None = None
    card: PlayingCard | None = None
    free: bool = False  # While it is on the shelf.
    sell_bonus: int = 0
    # The rest is for jokers.
    counter: Number = 0
    ticks: int = 0  # A second count, for those that act every so often.
    hand: HandType | None = None
    eternal: bool = False
    rental: bool = False
    rounds_left: int | None = None  # Of a perishable one.
    debuffed: bool = False  # By the boss.
    face_down: bool = False


class HeldTag(StoredPart, frozen=True):
    key: str
    hand: HandType | None = None


class CardTarget(StoredPart, frozen=True):
    """What all jokers with one key look for in this round."""

    rank: str | None = None
    suit: Suit | None = None


class Deck(StoredPart, frozen=True, dict=True):
    """It outlasts most rounds, so its `__dict__` keeps what follows from it, such as its view."""

    cards: Mapping[str, PlayingCard]
    codes_held: Mapping[str, int]  # How many cards have ever had each code.
    starting_size: int

    @cached_property
    def cards_by_key(self) -> Mapping[bytes, PlayingCard]:
        return cards_by_sort_key(self.cards.values())

    @cached_property
    def enhancements(self) -> Counter[Enhancement | None]:
        return Counter([card.enhancement for card in self.cards.values()])

    @cached_property
    def ranks(self) -> Counter[str]:
        return Counter([card.rank for card in self.cards.values() if not card.is_stone])

    @cached_property
    def ranked_cards(self) -> Sequence[PlayingCard]:
        """All but the stone ones, in an order that depends only on their ranks and suits."""
        ranked = [card for card in self.cards.values() if not card.is_stone]
        return sorted(ranked, key=lambda card: (card.rank, card.suit))


class FaceDown(StoredPart, frozen=True):
    number: int
    # How the player last saw it. Showing later changes in the deck's list would give it away.
    listed_as: PlayingCard | None = None


class RoundNotes(StoredPart, frozen=True):
    """What a run knows of the round beyond `Round`. It is blank between rounds."""

    started: bool = False
    stops_at_target: bool = True  # False where the mode ends the round by another rule.
    hands: tuple[HandType, ...] = ()
    discards_used: int = 0
    extra_hand_size: int = 0
    boss_disabled: bool = False
    boss_took: int = 0
    forced: str | None = None
    face_down: Mapping[str, FaceDown] = field(default_factory=dict)
    turned_down: int = 0


class Shop(StoredPart, frozen=True):
    reroll_price: int
    items: tuple[Item, ...] = ()
    free_rerolls_used: int = 0
    receipt: tuple[CashOutLine, ...] = ()  # What the round before it paid.


class OpenPack(StoredPart, frozen=True):
    id: str
    key: str
    picks_left: int
    items: tuple[Item, ...] = ()


class RunFields(Struct):
    """The fields that the stored `RunSeat` and the working `Run` share."""

    setup: Setup
    phase: Phase = Phase.BLIND_SELECT
    won: bool = False
    money: int = 0

    ante: int = 1
    blind: Blind = Blind.SMALL
    boss_key: str = ""  # Empty if all are banned: the boss blind then has no effect.
    boss_rerolls: int = 0
    skip_tags: Mapping[Blind, HeldTag] = field(default_factory=dict)
    voucher_on_offer: str | None = None
    played_this_ante: tuple[str, ...] = ()
    marked_hand: HandType = HandType.HIGH_CARD  # The most played, as of the last boss.

    deck: Deck = Deck({}, {}, 0)
    round: Round = Round(stack(()), 0, 0, 0, 0)  # Between rounds, the one to come.
    notes: RoundNotes = RoundNotes()
    shop: Shop | None = None
    pack: OpenPack | None = None

    jokers: tuple[Item, ...] = ()
    consumables: tuple[Item, ...] = ()
    vouchers: tuple[str, ...] = ()
    tags: tuple[HeldTag, ...] = ()
    levels: Mapping[HandType, int] = field(default_factory=dict)  # Those that have changed.
    targets: Mapping[str, CardTarget] = field(default_factory=dict)
    hand_size_lost: int = 0

    times_played: Mapping[HandType, int] = field(default_factory=dict)
    times_used: Mapping[str, int] = field(default_factory=dict)
    bosses_drawn: Mapping[str, int] = field(default_factory=dict)
    last_used: str | None = None  # Tarot or planet.
    blinds_skipped: int = 0
    discards_unused: int = 0
    shops_visited: int = 0
    extinct: tuple[str, ...] = ()

    items_made: int = 0
    stream_positions: Mapping[str, int] = field(default_factory=dict)
    counts: Mapping[str, int] = field(default_factory=dict)  # What mods keep, by their own names.
    victory: tuple[Number, Number] | None = None  # The score and target that won an endless run.
    skipped: tuple[Blind, ...] = ()  # Of this ante.


# Unlike a dataclass, a struct may freeze its base. The `__dict__` is for `Run.reading`.
class RunSeat(RunFields, frozen=True, dict=True):  # type: ignore[misc]
    """A run between two commands."""
