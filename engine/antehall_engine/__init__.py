"""The rules of Antehall, and the card library under them. No I/O, clock or global randomness.

The names below are the public interface. Submodules are internal and may change.
"""

from antehall_engine.cards import state_utils
from antehall_engine.cards.card import Card
from antehall_engine.cards.combinations import CardCombination, CombinationDetector, CombinationType
from antehall_engine.cards.query import CardQuery
from antehall_engine.cards.ranks import (
    LowAceRankResolver,
    RankResolver,
    StandardPokerRankResolver,
    sort_by_rank,
)
from antehall_engine.cards.state import GameState
from antehall_engine.cards.validator import StateValidator, ValidationResult
from antehall_engine.cards.zones import (
    CardZone,
    CardZoneType,
    add_card_to_zone,
    create_zone,
    remove_card_from_zone,
    zone_contains_card,
)
from antehall_engine.game import Game, IllegalMove
from antehall_engine.poker.values import HandType
from antehall_engine.round.scoring import HandScore, calculate_hand_score

__all__ = [
    "Card",
    "CardCombination",
    "CardQuery",
    "CardZone",
    "CardZoneType",
    "CombinationDetector",
    "CombinationType",
    "Game",
    "GameState",
    "HandScore",
    "HandType",
    "IllegalMove",
    "LowAceRankResolver",
    "RankResolver",
    "StandardPokerRankResolver",
    "StateValidator",
    "ValidationResult",
    "add_card_to_zone",
    "calculate_hand_score",
    "create_zone",
    "remove_card_from_zone",
    "sort_by_rank",
    "state_utils",
    "zone_contains_card",
]
