"""What a transition changes in everyone's view.

Play seldom touches more than one seat, so each part of a seat's view is looked at only if what it
follows from has changed. A property test holds the result equal to the diff of the whole views.
"""

from antehall_engine.patch import Patch, diff
from antehall_server.rooms.state import Change, PlayChange
from antehall_server.rooms.views import clock_view, own_seat_view, render, seat_view

# The patch that all get, and by seat the patches of `you`.
Patches = tuple[Patch, dict[int, Patch]]


def patches(change: Change) -> Patches:
    if isinstance(change, PlayChange):
        return _of_play(change)
    old, new = render(change.before), render(change.room)
    own = (diff(old.own.get(player, {}), view) for player, view in new.own.items())
    return diff(old.public, new.public), dict(enumerate(own))


def _of_play(change: PlayChange) -> Patches:
    before, room = change.before, change.room
    mode, old, game, seats = room.mode, before.game, room.game, room.seats
    public: dict[int, Patch] = {}
    own: dict[int, Patch] = {}
    for index in change.game_seats:
        public[index], own[index] = mode.changes(game.shared, old.seats[index], game.seats[index])
        if "legal" in own[index] and seats[index].conceded:
            del own[index]["legal"]  # Those moves are the stand-in's.
    if change.transition.only_game:
        for index in change.seats:
            own.setdefault(index, {})["seq"] = seats[index].seq
        for index in change.deadlines:
            clocks = diff(clock_view(before, index), clock_view(room, index))
            public.setdefault(index, {}).update(clocks)
    else:
        for index in {*change.seats, *change.game_seats, *change.deadlines}:
            shown = diff(seat_view(before, index), seat_view(room, index))
            public.setdefault(index, {}).update(shown)
            yours = diff(own_seat_view(before, index), own_seat_view(room, index))
            own.setdefault(index, {}).update(yours)
    shared = mode.shared_view(game)
    patch = diff(mode.shared_view(old), shared) if shared else {}
    for index, player in public.items():
        if player:
            patch.setdefault("players", {})[seats[index].player_id] = player
    return patch, own
