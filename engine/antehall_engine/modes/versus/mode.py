"""Everyone plays a run with the same draws, and blinds become duels.

A rival who is ahead has seen your future, so of their run you get only where it stands.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from antehall_engine.events import GameEvent
from antehall_engine.modes.base import ModeState, Ruleset
from antehall_engine.modes.multiplayer import Multiplayer
from antehall_engine.modes.seat_options import SeatOptions, seated
from antehall_engine.modes.versus import hidden_scores
from antehall_engine.modes.versus.first_rules import LastStandingMatch
from antehall_engine.modes.versus.match import Match, VersusSeat, VersusShared, blind_at
from antehall_engine.modes.versus.options import SURVIVAL, VersusOptions
from antehall_engine.modes.versus.survival import SurvivalMatch
from antehall_engine.moves import Move
from antehall_engine.rejection import BadInput, Message, Reason, Rejected
from antehall_engine.run import blinds
from antehall_engine.run.core.deck_edits import turn_all_up
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.view import private_view
from antehall_engine.views import (
    PrivateView,
    PublicView,
)

_SKIP_BONUS_PERCENT = 40  # Of the catch-up time: 60 s on top of 150.
_PUBLIC_EVENTS = ("discarded", "lifeLost", "duelStarted", "duelEnded")


VersusState = ModeState[VersusShared, VersusSeat]


class Versus(Multiplayer[VersusOptions, VersusShared, VersusSeat]):
    name = "versus"
    has_catch_up_clock = True
    seat_range = range(2, 9)
    default_seats = 2
    options_type = VersusOptions
    shared_type = VersusShared
    seat_type = VersusSeat

    def start(
        self,
        options: VersusOptions,
        players: Sequence[str],
        key: str,
        seats: Sequence[SeatOptions] = (),
    ) -> VersusState:
        def new_seat(index: int, player: str, seat: SeatOptions) -> VersusSeat:
            run = options.new_run(
                player, f"{key}:{index}" if options.different_seeds else key, seat
            )
            return VersusSeat.of(run, lives=max(1, (options.lives or 0) + seat.handicap.lives))

        shared = VersusShared(
            options.catch_up_seconds or 0,
            is_over=False,
            is_survival=options.variant == SURVIVAL,
            failed_blind_costs_life=options.failed_blind_costs_life is not False,
            comeback_money=options.comeback_money is not False,
            reward_after_loss=options.reward_after_loss is not False,
            hides_scores=bool(options.hidden_scores),
        )
        return ModeState(
            shared, tuple(new_seat(n, *each) for n, each in enumerate(seated(players, seats)))
        )

    def own_deck(self, options: VersusOptions, typed: str) -> str | Rejected:
        if not options.own_decks:
            return super().own_deck(options, typed)
        try:
            return options.deck_key(typed)
        except BadInput as error:
            return Rejected(Reason.BAD_OPTION, error.message)

    def _apply(
        self, game: VersusState, index: int, move: Move
    ) -> tuple[VersusState, list[GameEvent]] | Rejected:
        match = self._match(game)
        refusal = self._check_waiting(game.seats[index], move) or match.play(index, move)
        return refusal or _outcome(match)

    def legal(self, shared: VersusShared, seat: VersusSeat) -> list[str]:
        return ["withdraw"] * seat.can_withdraw + super().legal(shared, seat)

    def public_view(self, shared: VersusShared, seat: VersusSeat) -> PublicView:
        view = super().public_view(shared, seat)
        view["lives"], view["skips"] = seat.lives, seat.blinds_skipped
        view["duel"] = seat.faces_duel
        if shared.scores_hidden and hidden_scores.is_hidden(shared, seat):
            view["totalScore"], view["currentActionScore"], view["scoreHidden"] = 0, 0, True
        if seat.furthest and seat.furthest > seat.progress:
            ante, blind = blind_at(seat.furthest)
            view["furthest"] = {"ante": ante, "blind": blind.value}
        if shared.is_over:
            own = _revealed(seat, self.ruleset)
            view["jokers"], view["deck"] = own["jokers"], own["deck"]
            view["vouchers"], view["rerolls"] = seat.vouchers, seat.rerolls
        return view

    def private_view(self, shared: VersusShared, seat: VersusSeat) -> PrivateView:
        view = super().private_view(shared, seat)
        if shared.scores_hidden and hidden_scores.is_hidden(shared, seat):
            total, last = seat.round.total_score, seat.round.current_action_score
            return {**view, "hiddenScore": {"totalScore": total, "currentActionScore": last}}
        return view

    def events_for(self, player: str | None, events: list[GameEvent]) -> list[GameEvent]:
        told = (e if player and e.get("playerId") == player else _redacted(e) for e in events)
        return [event for event in told if event is not None]

    def catch_up_seconds(
        self, game: VersusState, index: int, people: Collection[int]
    ) -> int | None:
        laggard, seconds = game.seats[index], game.shared.catch_up_seconds
        rivals = map(game.seats.__getitem__, people)
        ahead = [seat for seat in rivals if seat.vote or seat.awaits_result]
        if not (seconds and ahead) or laggard.is_waiting or laggard.settlement:
            return None
        if game.shared.is_survival:  # No duel keeps the players together, so they may be far apart.
            furthest = max(SurvivalMatch.standing(seat)[0] for seat in ahead)
            return seconds * max(1, furthest - laggard.progress + 1)
        # Getting ahead by skipping blinds must not rush one who plays them.
        lead = max(0, min(seat.skips for seat in ahead) - laggard.skips)
        return seconds + seconds * lead * _SKIP_BONUS_PERCENT // 100

    def miss_catch_up(self, game: VersusState, index: int) -> tuple[VersusState, list[GameEvent]]:
        if self.catch_up_seconds(game, index, range(len(game.seats))) is None:
            return game, []  # A move got in before the clock.
        match = self._match(game)
        match.miss_catch_up(index)
        return _outcome(match)

    def ranking(self, game: VersusState) -> list[int]:
        rank = self._match(game).rank
        return sorted(super().ranking(game), key=lambda n: rank(game.seats[n]), reverse=True)

    def lead(self, game: VersusState, index: int) -> tuple[float, ...]:
        seat = game.seats[index]
        blind, score = self._match(game).standing(seat)
        return blind, seat.lives, score, seat.round.total_score

    def _match(self, game: VersusState) -> Match:
        if not self.ruleset.switches.ranks_by_progress:
            return LastStandingMatch(game.shared, game.seats, self.ruleset)
        match_type = SurvivalMatch if game.shared.is_survival else Match
        return match_type(game.shared, game.seats, self.ruleset)

    def _while_waiting(self, seat: VersusSeat) -> tuple[str, ...]:
        return ("withdraw", *super()._while_waiting(seat))

    def _why_waiting(self, seat: VersusSeat) -> Message:
        if seat.awaits_result:
            return Message("You are out of lives. Wait to see whether a rival gets further.")
        return super()._why_waiting(seat)


def _outcome(match: Match) -> tuple[VersusState, list[GameEvent]]:
    shared, events = match.shared, match.events
    if shared.hides_scores:
        shared = hidden_scores.updated(shared, match.seats)
        if shared.scores_hidden and match.shared.scores_hidden:
            events = hidden_scores.marked(events)
    if not match.remaining:
        shared = replace(shared, is_over=True)
    return ModeState(shared, tuple(match.seats)), events


def _revealed(seat: VersusSeat, ruleset: Ruleset) -> PrivateView:
    run = Run.of(seat, ruleset)
    blinds.release_jokers(run)
    turn_all_up(run)
    return private_view(run)


def _redacted(event: GameEvent) -> GameEvent | None:
    if event["type"] == "handScored" and "hidden" not in event:
        # Even the hand's type or chips would tell of a deal that a rival has yet to get.
        return {"type": "handScored", "playerId": event["playerId"], "score": event["score"]}
    return event if event["type"] in _PUBLIC_EVENTS else None
