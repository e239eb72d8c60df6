"""The course of a versus match: blinds and duels cost lives, and whoever gets furthest wins."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from math import inf
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from antehall_engine import moves
from antehall_engine.events import DuelEnded, LifeLossCause
from antehall_engine.modes.base import Result, Ruleset, Settlement
from antehall_engine.modes.seat_group import GroupSeat, SeatGroup, Vote
from antehall_engine.modes.versus import duel
from antehall_engine.moves import Move
from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.run import blinds, commands
from antehall_engine.run.blind_values import is_duel
from antehall_engine.run.core.opponent import Opponent
from antehall_engine.run.core.state import LAST_ANTE, Blind, Phase
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.rule import rules_of
from antehall_engine.run.round_end import cash_out, end_round

_COMEBACK, _LEAN_COMEBACK, _FIRST_LEAN_STAKE = 4, 2, "purple_stake"
_BLINDS = tuple(Blind)
_LAST_BLIND = (LAST_ANTE + 1) * len(_BLINDS) - 1
_LIVES = attrgetter("lives")


class VersusShared(Struct, frozen=True, rename="camel", omit_defaults=True):
    catch_up_seconds: int
    is_over: bool
    is_survival: bool = False
    failed_blind_costs_life: bool = True
    comeback_money: bool = True
    reward_after_loss: bool = True
    hides_scores: bool = False  # The option.
    scores_hidden: bool = False  # Whether it is in effect now.


def progress_of(ante: int, blind: Blind) -> int:
    """The number of a blind, counted through all antes."""
    return ante * len(_BLINDS) + _BLINDS.index(blind)


def blind_at(progress: int) -> tuple[int, Blind]:
    return progress // len(_BLINDS), _BLINDS[progress % len(_BLINDS)]


class VersusSeat(GroupSeat, frozen=True):  # type: ignore[misc]
    lives: int = 0
    hurt: bool = False  # Has lost a life since their last blind began.
    comeback_due: bool = False
    outlasted: int = 0  # How many rivals were out before this player. Only rules 1 count it.
    rerolls: int = 0
    # Since the last duel.
    skips: int = 0
    withdrew: bool = False
    late: bool = False
    furthest: int = 0  # Their `progress` before they last went back an ante.

    @property
    def faces_duel(self) -> bool:
        """Whether the blind in play, or else the one to come, is a duel."""
        return is_duel(self, self.blind)

    @property
    def progress(self) -> int:
        return progress_of(self.ante, self.blind)

    @property
    def awaits_result(self) -> bool:
        """Out of lives, while every rival might still do worse."""
        return not (self.lives or self.settlement)

    @property
    def is_waiting(self) -> bool:
        return self.vote is not None or self.is_out_of_hands or self.awaits_result

    @property
    def can_withdraw(self) -> bool:
        # Each withdrawal restarts clocks, so there must be an end to them.
        return self.vote is not None and not (self.withdrew or self.late)


class Match(SeatGroup[VersusSeat]):
    def __init__(self, shared: VersusShared, seats: Sequence[VersusSeat], ruleset: Ruleset) -> None:
        super().__init__(seats, ruleset)
        self.shared = shared

    @staticmethod
    def standing(seat: VersusSeat) -> tuple[int, float]:
        """The blind and the score at which they went out or, at the very worst, will."""
        if seat.lives > 1:
            return seat.progress + seat.lives - 1, 0
        # Being ready for a duel is getting further than one whom the clock puts out before it.
        return seat.progress, inf if seat.vote else seat.round.total_score

    @staticmethod
    def rank(seat: VersusSeat) -> tuple[float, ...]:
        """Higher for a better place in a finished match. Equals go by their last score."""
        assert seat.settlement is not None
        return seat.settlement.result is not Result.LOSE, seat.progress

    def play(self, index: int, move: Move) -> Rejected | None:
        if refusal := self._make(index, move):
            return refusal
        self._go_on()
        return None

    def miss_catch_up(self, index: int) -> None:
        seat = self.seats[index]
        if any(rival.awaits_result for rival in self.seats):
            # Playing for them without risk, as on the way to a duel, would hand them the match.
            self._take_lives([index], "clock")
            return
        self.change(index, late=True)
        # At most one life goes from one blind's start to the next's.
        if not (seat.hurt and seat.faces_duel):
            self._take_lives([index], "clock")
        while not ((seat := self.seats[index]).settlement or seat.vote):
            refusal = self._make(index, commands.timeout_move(seat))
            assert refusal is None
        self._go_on()

    def run_of(self, index: int) -> AbstractContextManager[Run]:  # type: ignore[override]
        # Nothing in the base game looks at an opponent, so its moves are spared the work.
        return self._run_with_opponent(index) if self.ruleset.mods else super().run_of(index)

    @contextmanager
    def _run_with_opponent(self, index: int) -> Iterator[Run]:
        seats = self.seats
        after = ((index + step) % len(seats) for step in range(1, len(seats)))
        other = next((n for n in after if seats[n].lives and not seats[n].settlement), None)
        with super().run_of(index) as run:
            if other is not None:
                run.opponent = Opponent(seats[other], seats[other].lives - seats[index].lives)
            yield run
        if other is not None and run.opponent and run.opponent.effects:
            with super().run_of(other) as theirs:
                player = theirs.setup.player
                for key, effect in run.opponent.effects:
                    effect(theirs)
                    self.events.append({"type": "affectedByRival", "playerId": player, "key": key})
                _apply_changes(theirs)

    def _make(self, index: int, move: Move) -> Rejected | None:
        seat = self.seats[index]
        match move:
            case moves.Resign():
                if self.shared.scores_hidden and len(self.remaining) > 2:
                    # The duel goes on, and their settlement must not tell what its deal can score.
                    unscored = replace(seat.round, total_score=0, current_action_score=0)
                    self.change(index, round=unscored)
                self._put_out([index], Result.LOSE)
            case moves.SelectBlind() if seat.faces_duel and seat.phase is Phase.BLIND_SELECT:
                self._get_ready(index)
            case moves.Withdraw() if seat.can_withdraw:
                self.change(index, vote=None, withdrew=True)
            case moves.Withdraw() if seat.vote:
                why = (
                    Message("You were late for this duel. Wait for it to start.")
                    if seat.late
                    else Message("You have withdrawn once from this duel. Wait for it to start.")
                )
                return Rejected(Reason.NOT_ALLOWED, why)
            case _:
                if refusal := self.perform(index, move):
                    return refusal
                self._keep_record(index, move)
                self._end_blind_if_over(index)
        return None

    def _get_ready(self, index: int) -> None:
        if self.ruleset.mods and not self.seats[index].withdrew:
            is_first = not any(seat.vote or seat.withdrew for seat in self.remaining.values())
            with self.run_of(index) as run:
                run.fire(Joker.on_ready_for_duel, run, is_first)
        self.change(index, vote=Vote.PLAY)

    def _keep_record(self, index: int, move: Move) -> None:
        match move:
            case moves.SelectBlind():
                self.change(index, hurt=False)
            case moves.SkipBlind():
                self.change(index, skips=self.seats[index].skips + 1)
            case moves.Reroll():
                self.change(index, rerolls=self.seats[index].rerolls + 1)

    def _end_blind_if_over(self, index: int) -> None:
        seat = self.seats[index]
        if seat.phase is not Phase.PLAYING or seat.faces_duel or not seat.round.is_over:
            return
        # Being late is one fault, however badly the blinds on the way are played for you.
        if seat.round.is_won or seat.late:
            self._settle_decided()  # First, so that a winner is settled with this round's score.
            self._cash_out(index, lost=not seat.round.is_won)
        elif seat.lives:
            self._fail_blind(index)

    def _fail_blind(self, index: int) -> None:
        if self.shared.failed_blind_costs_life:
            self._take_lives([index], "blind")
        self._cash_out(index, lost=True)

    def _go_on(self) -> None:
        """Does whatever has nobody left to wait for."""
        self._settle_decided()
        if self.all_ready:
            self._start_duel()
        seats = self.remaining.values()
        in_duel = any(seat.phase is Phase.PLAYING and seat.faces_duel for seat in seats)
        if in_duel and duel.is_decided(seats):
            self._end_duel()

    def _start_duel(self) -> None:
        for index in self.remaining:
            self.change(index, hurt=False, skips=0, withdrew=False, late=False)
        seats = list(self.remaining.values())
        players = [seat.setup.player for seat in seats]
        self.events.append({"type": "duelStarted", "ante": seats[0].ante, "players": players})
        for index in self.remaining if self.ruleset.content.rules else ():
            with self.run_of(index) as run:
                for rule in rules_of(run):
                    rule.on_duel_start(run)
        for run in self.enter_blind():
            blinds.start_round(run, with_boss=False, stops_at_target=False)

    def _end_duel(self) -> None:
        losers, seats = duel.losers(self.remaining, self.ruleset.switches), self.remaining.values()
        ended: DuelEnded = {
            "type": "duelEnded",
            "ante": next(iter(seats)).ante,
            "scores": {seat.setup.player: seat.round.total_score for seat in seats},
            "losers": [self.seats[index].setup.player for index in losers],
        }
        self.events.append(ended)
        self._take_lives(losers, "duel")
        if any(seat.progress >= _LAST_BLIND for seat in self.remaining.values()):
            self._settle_by_lives()
        for index in self.remaining:
            self._cash_out(index, lost=index in losers)
        for index, seat in self.remaining.items():
            if self.ruleset.mods and seat.lives:
                with self.run_of(index) as run:
                    run.fire(Joker.on_duel_end, run)
                    _apply_changes(run)

    def _settle_by_lives(self) -> None:
        """Players who make the same moves tie every duel, so there has to be a last one."""
        most = max(map(_LIVES, self.remaining.values()))
        self._put_out([n for n, seat in self.remaining.items() if seat.lives < most], Result.LOSE)
        if len(self.remaining) > 1:
            self._put_out(list(self.remaining), Result.DRAW)
        self._settle_decided()

    def _cash_out(self, index: int, *, lost: bool) -> None:
        seat = self.seats[index]
        if seat.settlement or not seat.lives:
            return
        with self.run_of(index) as run:
            is_due = seat.comeback_due and self.shared.comeback_money
            end = end_round(run, beaten=True)  # A failed blind counts as passed.
            cash_out(
                run,
                end,
                pay_reward=self.shared.reward_after_loss or not lost,
                pay_hands=not seat.faces_duel,
                extras={"comeback": _comeback_money(run) if is_due else 0},
            )
        self.change(index, comeback_due=False)

    def _take_lives(self, indices: Sequence[int], cause: LifeLossCause) -> None:
        for index in indices:
            player, lives = self.seats[index].setup.player, self.seats[index].lives - 1
            self.change(index, lives=lives, hurt=True, comeback_due=True)
            self.events.append(
                {"type": "lifeLost", "playerId": player, "cause": cause, "lives": lives}
            )
        if cause == "duel":  # Whoever has a life left gets past it, whatever they scored.
            out = [index for index in indices if not self.seats[index].lives]
            self._put_out(out, Result.DRAW if len(out) == len(self.remaining) else Result.LOSE)
        self._settle_decided()

    def _settle_decided(self) -> None:
        """Settles everyone whose result no longer depends on how a slower rival plays."""
        remaining = self.remaining
        if len(remaining) > 1 and all(map(_LIVES, remaining.values())):
            return
        best = max(map(self.standing, remaining.values()), default=(0, 0))
        out = {index: seat for index, seat in remaining.items() if not seat.lives}
        self._put_out([n for n, seat in out.items() if self.standing(seat) < best], Result.LOSE)
        left = self.remaining
        if len(left) == 1:
            self._settle_as(next(iter(left)), Result.WIN)
        elif left.keys() <= out.keys():
            self._put_out(list(left), Result.DRAW)

    def _put_out(self, indices: Sequence[int], result: Result) -> None:
        for index in indices:
            self.change(index, lives=0)
            self._settle_as(index, result)

    def _settle_as(self, index: int, result: Result) -> None:
        round = self.seats[index].round
        self.settle(index, Settlement(round.total_score, round.target_score, result))


def _comeback_money(run: Run) -> int:
    return _LEAN_COMEBACK if run.has_stake(_FIRST_LEAN_STAKE) else _COMEBACK


def _apply_changes(run: Run) -> None:
    """After hooks that ran outside the player's own move."""
    run.refresh()
    if not run.notes.started:
        blinds.prepare_round(run)
