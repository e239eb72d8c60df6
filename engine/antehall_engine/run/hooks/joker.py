"""The base of every joker. Each hook is named for the moment at which it runs.

A `grow_` hook returns the joker's next counter, and is never copied. Where another hook has the
same moment, as `on_card` has with `grow_on_card`, both run in the joker's one turn.
"""

from collections.abc import Sequence
from inspect import isfunction
from typing import ClassVar, Literal

from antehall_engine.poker.card import Enhancement, PlayingCard
from antehall_engine.poker.values import Number
from antehall_engine.run.core.owned_joker import Growth, OwnedJoker
from antehall_engine.run.core.state import CardTarget, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.contexts import Discard, RoundEnd
from antehall_engine.run.hooks.scoring_hand import ScoringHand
from antehall_engine.views import JokerStatus

# How a card shows its value: +12 in blue or in red, x1.5, $3, what it sells for, or a bare number.
ValueKind = Literal["chips", "mult", "factor", "money", "sell_value", "count"]

# Besides the `grow_` hooks.
_NEVER_COPIED = ("adjust", "copies", "destroys", "on_round_end", "on_duel_end", "payout")


class Joker(OwnedJoker):
    cost: ClassVar[int]
    start: ClassVar[Number | None] = None  # Of its counter, if it has one.
    value_text: ClassVar[str] = ""  # What its `value` or `worth` means, as in "+{value} Mult".
    value_kind: ClassVar[ValueKind] = "count"
    copyable: ClassVar[bool] = True
    multiplies: ClassVar[bool] = False  # Whether its own turn can multiply the mult.
    can_be_eternal: ClassVar[bool] = True
    can_perish: ClassVar[bool] = True
    needs_in_deck: ClassVar[Enhancement | None] = None
    is_fallback: ClassVar[bool] = False  # What an empty pool yields.

    def __init_subclass__(cls) -> None:
        own = {name for base in cls.__mro__ if base not in Joker.__mro__ for name in vars(base)}
        cls.hooks = {name: moment for name, moment in _MOMENTS.items() if name in own}
        cls.growth_hooks = frozenset(name for name in cls.hooks if name.startswith("grow_"))
        cls.copied_hooks = {
            name: moment
            for name, moment in cls.hooks.items()
            if cls.copyable and not (name in cls.growth_hooks or name in _NEVER_COPIED)
        }

    # Asked of the definition, which has no item.

    def in_pool(self, run: Run) -> bool:
        return self.needs_in_deck is None or run.count_in_deck(self.needs_in_deck) > 0

    def pick_target(self, run: Run) -> CardTarget | None:
        """What all jokers with this key, owned or not, look for in the next round."""
        return None

    def assume_value(self, run: Run, value: Number) -> None:
        """It starts with this `value`. One that reads the run's history must make that fit."""

    # The life of one joker.

    def status(self, run: Run) -> JokerStatus:
        """What the view shows of it beyond what every item has."""
        return {} if self.start is None else {"value": self.counter}

    def grow_on_created(self, run: Run) -> Growth:
        """It has just been rolled, and may never be owned."""
        return self.counter

    def on_gained(self, run: Run) -> None:
        """It has just joined the row."""

    def on_sold(self, run: Run) -> None:
        """It has been sold, and has left the row."""

    # A round starts. From here on, a debuffed joker misses every hook.

    def grow_on_blind_selected(self, run: Run) -> Growth:
        return self.counter

    def on_blind_selected(self, run: Run) -> None:
        """After the boss's setup, before the shuffle."""

    def on_deal(self, run: Run) -> None:
        """After the opening draw."""

    # A hand is played.

    def on_blocked_hand(self, hand: ScoringHand) -> None:
        """In place of all scoring, when the boss blocks the hand."""

    def grow_before_hand(self, hand: ScoringHand) -> Growth:
        return self.counter

    def before_hand(self, hand: ScoringHand) -> None:
        """The hand's type is known, and nothing is counted yet."""

    def retriggers(self, hand: ScoringHand, card: PlayingCard) -> int:
        """How many more times this scoring card triggers."""
        return 0

    def grow_on_card(self, hand: ScoringHand, card: PlayingCard) -> Growth:
        return self.counter

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        """On each trigger of a scoring card."""

    def held_retriggers(self) -> int:
        """How many more times each held card triggers."""
        return 0

    def on_held(self, hand: ScoringHand, card: PlayingCard) -> None:
        """On each trigger of a card left in hand."""

    def on_hand(self, hand: ScoringHand) -> None:
        """Its own turn, after the cards."""

    def on_joker(self, hand: ScoringHand, other: OwnedJoker) -> None:
        """In the turn of each joker."""

    def destroys(self, hand: ScoringHand, card: PlayingCard) -> bool:
        """Whether it destroys this card, which has scored."""
        return False

    def grow_after_hand(self, hand: ScoringHand) -> Growth:
        """The score is in. Also after a blocked hand."""
        return self.counter

    # Cards are discarded.

    def before_discard(self, discard: Discard) -> None:
        """Only before a discard that the player chose."""

    def grow_on_card_discarded(self, discard: Discard, card: PlayingCard) -> Growth:
        return self.counter

    def on_card_discarded(self, discard: Discard, card: PlayingCard) -> None:
        """For each card of a discard."""

    def grow_on_discard(self, discard: Discard) -> Growth:
        return self.counter

    def on_discard(self, discard: Discard) -> None:
        """Once, after a discard's last card."""

    # A round ends.

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self.counter

    def on_round_end(self, end: RoundEnd) -> None:
        """Won or lost, before the cash-out."""

    def payout(self, run: Run) -> int:
        """Its line of the cash-out."""
        return 0

    # Duels.

    def on_ready_for_duel(self, run: Run, is_first: bool) -> None:
        """Once for each duel. `is_first` if nobody at the table was ready for it earlier."""

    def on_duel_end(self, run: Run) -> None:
        """After every player's cash-out."""

    # The shop, packs and the deck.

    def on_pack_opened(self, run: Run) -> None: ...

    def on_shop_left(self, run: Run) -> None: ...

    def grow_on_other_sold(self) -> Growth:
        return self.counter

    def grow_on_reroll(self) -> Growth:
        return self.counter

    def grow_on_pack_skipped(self) -> Growth:
        return self.counter

    def grow_on_consumable_used(self, kind: Kind) -> Growth:
        return self.counter

    def grow_on_card_added(self) -> Growth:
        return self.counter

    def grow_on_card_destroyed(self, run: Run, card: PlayingCard) -> Growth:
        return self.counter


_HOOKS = ["adjust", "copies", *(name for name, hook in vars(Joker).items() if isfunction(hook))]
# A moment goes by the name of its plain hook, or of its `grow_` hook if it has no other.
_MOMENTS = {
    name: plain if (plain := name.removeprefix("grow_")) in _HOOKS else name for name in _HOOKS
}


def jokers_of(run: Run) -> Sequence[Joker]:
    return run.row  # type: ignore[return-value]
