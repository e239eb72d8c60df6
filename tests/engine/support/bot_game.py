"""Seats bots at a game of any mode, and shows each the view that a room would."""

import msgspec

from antehall_engine.bots import think
from antehall_engine.bots.work import finish
from antehall_engine.chance import game_key
from antehall_engine.rejection import Rejected
from tests.engine.support.content import MODES

_MOST_MOVES = 3000


def whole_view(mode, options, game, index, people=()):
    players = {
        f"p{place}": {"seat": place, "bot": place not in people}
        | mode.public_view(game.shared, seat)
        for place, seat in enumerate(game.seats)
    }
    seat = game.seats[index]
    you = {"playerId": f"p{index}", "legal": mode.legal(game.shared, seat)}
    return mode.shared_view(game) | {
        "mode": mode.name,
        "options": msgspec.to_builtins(options),
        "players": players,
        "you": you | mode.private_view(game.shared, seat),
    }


def choose(view, level):
    return finish(think(view, level))


class BotGame:
    """A seat for each of `levels`. None stands for a person."""

    def __init__(self, mode, levels, seed=0, **options):
        self.mode, self.levels = MODES[mode], levels
        self.options = self.mode.options_type(**options)
        players = [f"p{index}" for index in range(len(levels))]
        self.game = self.mode.start(self.options, players, game_key(str(seed)))

    @property
    def results(self):
        settlements = map(self.mode.settlement, self.game.seats)
        return [settlement and settlement.result for settlement in settlements]

    def view(self, index):
        people = [place for place, level in enumerate(self.levels) if level is None]
        return whole_view(self.mode, self.options, self.game, index, people)

    def choice(self, index):
        return choose(self.view(index), self.levels[index])

    def do(self, index, move):
        outcome = self.mode.apply(self.game, index, move)
        assert not isinstance(outcome, Rejected), f"{move}: {outcome}"
        self.game = outcome[0]

    def moves(self):
        """Plays to the end, and yields each seat and move before it is made."""
        for _ in range(_MOST_MOVES):
            if all(self.results):
                return
            before = self.game
            for index in range(len(self.levels)):
                if not self.results[index] and (move := self.choice(index)):
                    yield index, move
                    self.do(index, move)
            assert self.game is not before, "every bot waits"
        raise AssertionError("the game does not end")

    def play_out(self):
        for _ in self.moves():
            pass
        return self.results
