"""A game played on the engine alone, which notes the content that it puts to use."""

from collections import Counter

import msgspec

from antehall_engine.chance import game_key
from antehall_engine.modes.seat_options import read_view
from antehall_engine.moves import Move
from antehall_engine.options import ruleset_with_mods
from antehall_engine.rejection import Rejected
from antehall_engine.rulesets import LATEST_RULES_VERSION

# A joker counts as used once it has been in force for this many hands of one game.
HANDS_PER_JOKER = 3

_MOVES = {move.__struct_config__.tag for move in Move.__args__}
_PINNED_OF_JOKER = ("key", "edition", "value", "sellValue", "eternal", "rental", "roundsLeft")


class OfflineGame:
    def __init__(self, mode, options, players, key, version=LATEST_RULES_VERSION, seats=()):
        self.mode = ruleset_with_mods(options.get("mods"), version).modes[mode]
        self.players = players
        rules = msgspec.convert(options, self.mode.options_type)
        self.game = self.mode.start(rules, players, key, seats)
        self.used = {options[name] for name in ("deck", "stake") if name in options}
        self.hands_with = Counter()

    @classmethod
    def solo(cls, options):
        return cls("run", options, ["ada"], game_key(options["seed"]))

    @classmethod
    def replayed(cls, replay):
        players = [player["playerId"] for player in replay["players"]]
        entropy = [player["entropy"] for player in replay["players"]]
        key = game_key(replay["seed"], () if "seed" in replay["options"] else entropy)
        version, seats = replay["commands"][0]["rules"], [*map(read_view, replay["players"])]
        game = cls(replay["mode"], replay["options"], players, key, version, seats)
        for entry in replay["commands"]:
            command = entry["command"]
            if command["type"] == "missedCatchUp":
                game.game, _ = game.mode.miss_catch_up(game.game, players.index(entry["player"]))
            elif command["type"] in _MOVES:
                assert game.apply(command, players.index(entry["player"])), entry
            elif command["type"] == "leaveRoom" and entry.get("shown"):
                assert game.apply({"type": "resign"}, players.index(entry["player"])), entry
        return game

    def is_over(self, seat=0):
        return self.mode.settlement(self.game.seats[seat]) is not None

    def view(self, seat=0):
        """The seat's public and private views in one."""
        shared, state = self.game.shared, self.game.seats[seat]
        return {**self.mode.public_view(shared, state), **self.mode.private_view(shared, state)}

    def apply(self, command, seat=0):
        """Whether the move was legal."""
        outcome = self.mode.apply(self.game, seat, msgspec.convert(command, Move))
        if isinstance(outcome, Rejected):
            return False
        game, events = outcome
        for event in events:
            if event["type"] == "handScored" and event["playerId"] == self.players[seat]:
                self._note_hand(self.view(seat), event)
            elif event["type"] == "tagUsed":
                self.used.add(event["key"])
        self.game = game
        if command["type"] in ("buy", "pick", "use"):
            view = self.view(seat)
            self.used |= view["record"]["used"].keys()
            self.used |= {view["openPack"]["key"]} if "openPack" in view else set()
        return True

    def holdings(self):
        """What each player of a run has, of which a replay shows only the effect on scores."""
        views = (self.view(seat) for seat in range(len(self.players)))
        return msgspec.to_builtins([_holdings(view) for view in views if "money" in view])

    def _note_hand(self, view, scored):
        self.used.add(scored["cardType"])
        if "money" not in view:
            return
        in_force = {j["key"] for j in view["jokers"] if "key" in j and not j.get("debuffed")}
        self.hands_with.update(in_force)
        self.used |= {key for key in in_force if self.hands_with[key] >= HANDS_PER_JOKER}
        self.used.update(view["vouchers"])
        boss = view["blinds"]["boss"]
        if view["blind"] == "boss" and "key" in boss and not boss.get("disabled"):
            self.used.add(boss["key"])


def _holdings(view):
    return {
        "money": view["money"],
        "jokers": [{k: j[k] for k in _PINNED_OF_JOKER if k in j} for j in view["jokers"]],
        "consumables": [item["key"] for item in view["consumables"]],
        "vouchers": list(view["vouchers"]),
        "levels": view["levels"],
        "deck": view["deck"],
    }
