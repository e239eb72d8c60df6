"""The bases of consumables, of packs, and of the traits that cards can have."""

from collections.abc import Sequence
from typing import ClassVar

from antehall_engine.poker.card import Edition, PlayingCard, Seal
from antehall_engine.poker.values import HandType
from antehall_engine.run.core.definitions import Definition
from antehall_engine.run.core.state import Item, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.scoring_hand import ScoringHand


class Consumable(Definition):
    category: ClassVar[Kind]
    cost: ClassVar[int]
    hand_type: ClassVar[HandType | None] = None  # That a planet raises.
    min_cards: ClassVar[int] = 0
    max_cards: ClassVar[int] = 0
    needs_room: ClassVar[bool] = False
    needs_joker_room: ClassVar[bool] = False
    is_fallback: ClassVar[bool] = False  # What an empty pool yields.

    def in_pool(self, run: Run) -> bool:
        return True

    def obstacle(self, run: Run, cards: Sequence[PlayingCard]) -> str | None:
        """Why it cannot be used now, as the end of a sentence that starts with its name.

        Only a `Message` can be translated.
        """
        return None

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        """`cards` are the selected ones, in the order of the hand."""
        raise NotImplementedError


class Pack(Definition):
    category = "pack"
    family: ClassVar[str]  # With `size`, what a client draws it as.
    size: ClassVar[str] = "normal"
    holds: ClassVar[Kind]
    cost: ClassVar[int]
    shown: ClassVar[int]
    picks: ClassVar[int]
    weight: ClassVar[float]
    deals_hand: ClassVar[bool] = False
    in_first_shop: ClassVar[bool] = False

    def roll(self, run: Run, place: int) -> Item:
        raise NotImplementedError


class Trait(Definition):
    """An enhancement, an edition or a seal."""

    category = "trait"
    retriggers: ClassVar[int] = 0
    surcharge: ClassVar[int] = 0
    hides_rank: ClassVar[bool] = False  # For clients. `poker` has the rule itself.
    follows_joker: ClassVar[bool] = False  # On a joker, it acts after the joker's own effect.

    @property
    def slot(self) -> str:
        """Where a sample card bears it. A mod's new trait is shown as an enhancement."""
        if self.key in list(Seal):
            return "seal"
        return "edition" if self.key in list(Edition) else "enhancement"

    def on_scored(self, hand: ScoringHand) -> None: ...

    def on_held(self, hand: ScoringHand) -> None: ...

    def on_held_at_round_end(self, run: Run) -> None: ...

    def on_discarded(self, run: Run) -> None: ...

    def breaks(self, run: Run) -> bool:
        """Whether the card is destroyed, once the hand has scored."""
        return False


def traits_of(run: Run, card: PlayingCard) -> Sequence[Trait]:
    """The traits that act on this card, in the order that they act."""
    if card.debuffed or not (card.enhancement or card.seal or card.edition):
        return ()
    keys = card.enhancement, card.seal, card.edition
    return [run.content.get(Trait, key) for key in keys if key]
