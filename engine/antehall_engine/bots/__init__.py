"""Players that see only what a person in their seat would see.

A bot keeps nothing between moves and draws no chance, so the same view always gets the same move.
"""

from antehall_engine.bots import easy, hard
from antehall_engine.bots.position import View, own_player
from antehall_engine.bots.work import Work
from antehall_engine.moves import Move, SelectBlind, SkipBlind
from antehall_engine.rulesets import Ruleset, load_ruleset, ruleset_name

_POLICIES = {"easy": easy.choose, "hard": hard.choose}
_MOVES_THAT_GO_ON = {"selectCards", "selectBlind", "leaveShop", "skipPack"}

LEVELS = tuple(_POLICIES)

# Yields between short stretches of work. Returns None to wait for the view to change.
Thinking = Work[Move | None]


def think(view: View, level: str, ruleset: Ruleset | None = None) -> Thinking:
    """Chooses the next move from a player's whole view. The ruleset is today's unless given."""
    is_waiting = own_player(view).get("phase") == "waiting"
    if is_waiting or _MOVES_THAT_GO_ON.isdisjoint(view["you"]["legal"]):
        return None
    move = yield from _POLICIES[level](view, ruleset or load_ruleset(ruleset_name()))
    if isinstance(move, SelectBlind) and view["mode"] == "coop":
        return _vote_with_the_people(view)
    return move


def _vote_with_the_people(view: View) -> Move | None:
    votes = [player.get("vote") for player in view["players"].values() if not player["bot"]]
    if votes and not any(votes):
        return None
    # Skipping takes everyone's vote, so one person who wants to play settles it.
    return SkipBlind() if "skip" in votes and "play" not in votes else SelectBlind()
