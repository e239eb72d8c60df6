"""The events of a round that every mode sends."""

from collections.abc import Sequence

from antehall_engine.events import Discarded, HandScored
from antehall_engine.round.scoring import HandScore


def hand_scored(player: str, cards: Sequence[str], scored: HandScore) -> HandScored:
    return {
        "type": "handScored",
        "playerId": player,
        "cards": cards,
        "validCards": scored.valid_cards,
        "cardType": scored.hand_type,
        "baseScore": scored.base_score,
        "multiplier": scored.multiplier,
        "score": scored.score,
    }


def discarded(player: str, count: int) -> Discarded:
    return {"type": "discarded", "playerId": player, "count": count}
