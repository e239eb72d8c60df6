"""The part of a ruleset that a run is played with: its content, switches and limits."""

import sys
from dataclasses import dataclass, field

from msgspec import Struct

from antehall_engine.run.core.definitions import Content


class Switches(Struct, frozen=True, kw_only=True):
    """Each names a way in which the engine itself has changed. The defaults are today's rules."""

    # Jokers created as a round starts join the row only when all the others have acted.
    created_jokers_arrive_last: bool = True
    # When the hand size grows during a round, cards are drawn up to it at once.
    draws_when_hand_grows: bool = True
    # Having been played in this ante passes to a card's copies, and a new enhancement wipes it.
    played_mark_follows_card: bool = True
    # A forced card must be among the cards that a consumable is used on.
    forced_card_binds_consumables: bool = True
    # A joker that the boss debuffed stays so until the cash-out has been paid.
    debuffs_last_through_cash_out: bool = True
    # In versus, players are ranked by the blind at which they went out and their score there.
    ranks_by_progress: bool = True
    # In a duel, all who tie for the lowest score lose a life if somebody scored more.
    tied_losers_lose: bool = True


class Limits(Struct, frozen=True):
    """The most that a player can have, so that no move takes long. Real play stays far below."""

    hand: int = 80
    deck: int = 500
    jokers: int = 25
    consumables: int = 100
    tags: int = 50


NO_LIMITS = Limits(*[sys.maxsize] * len(Limits.__struct_fields__))


@dataclass(frozen=True, eq=False)
class RunRuleset:
    content: Content
    switches: Switches
    limits: Limits
    mods: tuple[str, ...] = field(default=(), kw_only=True)  # Their names, in load order.
