"""What is chosen for one seat before the start, where a room's options are the same for all."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from msgspec import Struct, to_builtins

from antehall_engine import views
from antehall_engine.rejection import Message, Reason, Rejected, quote

_MOST_ADDED = {"lives": 16, "money": 1_000_000, "hands": 50, "discards": 50}
_WORDS = {
    "lives": Message("lives"),
    "money": Message("money"),
    "hands": Message("hands"),
    "discards": Message("discards"),
}


class Handicap(Struct, frozen=True, omit_defaults=True):
    """Each is added to what the player would have, and may be negative."""

    lives: int = 0
    money: int = 0
    hands: int = 0
    discards: int = 0


NO_HANDICAP = Handicap()


class SeatOptions(Struct, frozen=True, omit_defaults=True):
    handicap: Handicap = NO_HANDICAP
    deck: str | None = None  # In place of the room's.

    def view(self) -> views.SeatOptions:
        view: views.SeatOptions = {}
        if self.handicap != NO_HANDICAP:
            view["handicap"] = cast(views.Handicap, to_builtins(self.handicap))
        if self.deck:
            view["startingDeck"] = self.deck
        return view


USUAL_SEAT = SeatOptions()


def seated(players: Sequence[str], seats: Sequence[SeatOptions]) -> list[tuple[str, SeatOptions]]:
    """Each player with their seat's options, which are the usual ones if none are given."""
    return list(zip(players, seats or [USUAL_SEAT] * len(players), strict=True))


def read_view(shown: Mapping[str, Any]) -> SeatOptions:
    """From a player's part of a view."""
    return SeatOptions(Handicap(**shown.get("handicap", {})), shown.get("startingDeck"))


def parse_handicap(given: Mapping[str, object], usual: views.PublicView) -> Handicap | Rejected:
    """`usual` is how the player would start without one. A null stands for 0."""
    least = {"hands": 1 - usual["playsLeft"], "discards": -usual["discardsLeft"]}
    if "lives" in usual:
        least["lives"] = 1 - usual["lives"]
    if "ante" in usual:
        least["money"] = -_MOST_ADDED["money"]
    amounts = {}
    for name, value in given.items():
        if not value:
            continue
        if name not in least:
            return _bad(
                Message(
                    "This mode has no handicap {name}. Use one of: {known}.",
                    name=quote(name),
                    known=", ".join(least),
                )
            )
        low, high = least[name], _MOST_ADDED[name]
        is_number = isinstance(value, int | float) and value == value
        nearest = round(max(low, min(cast(float, value), high))) if is_number else 0
        if nearest != value:
            return _bad(
                Message(
                    "Here, the handicap for {name} is a whole number from {low} to {high}. "
                    "The nearest is {nearest}.",
                    name=_WORDS[name],
                    low=f"{low:,}",
                    high=f"{high:,}",
                    nearest=f"{nearest:,}",
                )
            )
        amounts[name] = nearest
    return Handicap(**amounts)


def is_in_bounds(handicap: Handicap) -> bool:
    """Whether some room could have taken it."""
    # A classic room can have 52 hands or discards to take away.
    return all(
        -max(most, 52) <= getattr(handicap, name) <= most for name, most in _MOST_ADDED.items()
    )


def _bad(message: Message) -> Rejected:
    return Rejected(Reason.BAD_OPTION, message)
