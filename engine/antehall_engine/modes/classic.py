"""One round with no jokers and no turns. Each player has a deck of their own."""

from collections.abc import Hashable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from antehall_engine.chance import Stream
from antehall_engine.events import GameEvent
from antehall_engine.modes.base import Checkpoint, Mode, ModeState, Result, Settlement
from antehall_engine.modes.seat_options import USUAL_SEAT, SeatOptions, seated
from antehall_engine.moves import Move, Resign, SelectCards
from antehall_engine.patch import Patch
from antehall_engine.poker.deck import HAND_ORDER, STANDARD_DECK
from antehall_engine.poker.hands import MAX_PLAYED, classify
from antehall_engine.poker.values import HAND_VALUES
from antehall_engine.rejection import Message, Reason, Rejected
from antehall_engine.round.events import discarded, hand_scored
from antehall_engine.round.scoring import score_hand
from antehall_engine.round.selection import Action, check_move, check_selection
from antehall_engine.round.state import Round, round_changes, round_view, stack
from antehall_engine.views import (
    HandPreview,
    PrivateView,
    PublicView,
)

_CARD, _HAND_ORDER = STANDARD_DECK.__getitem__, HAND_ORDER.__getitem__


class ClassicOptions(Struct, frozen=True, rename="camel"):
    plays: Annotated[int, Meta(ge=1, le=52)] = 5
    discards: Annotated[int, Meta(ge=0, le=52)] = 3
    hand_size: Annotated[int, Meta(ge=5, le=16)] = 8
    target_score: Annotated[int, Meta(ge=1, le=10**9)] = 300

    def plays_and_discards(self, seat: SeatOptions) -> tuple[int, int]:
        handicap = seat.handicap
        return max(1, self.plays + handicap.hands), max(0, self.discards + handicap.discards)


class ClassicShared(Struct, frozen=True):
    players: tuple[str, ...]


class ClassicSeat(Struct, frozen=True):
    round: Round
    settlement: Settlement | None = None


ClassicState = ModeState[ClassicShared, ClassicSeat]


class Classic(Mode[ClassicOptions, ClassicShared, ClassicSeat]):
    name = "classic"
    seat_range = range(1, 9)
    default_seats = 4
    options_type = ClassicOptions
    shared_type = ClassicShared
    seat_type = ClassicSeat

    def start(
        self,
        options: ClassicOptions,
        players: Sequence[str],
        key: str,
        seats: Sequence[SeatOptions] = (),
    ) -> ClassicState:
        counts = [options.plays_and_discards(seat) for _, seat in seated(players, seats)]

        def new_seat(index: int) -> ClassicSeat:
            order = Stream(key, f"deck:{index}").shuffled(STANDARD_DECK)
            round = Round(
                stack(order),
                options.hand_size,
                *counts[index],
                options.target_score,
            )
            return ClassicSeat(round.exchange((), _HAND_ORDER))

        return ModeState(ClassicShared(tuple(players)), tuple(map(new_seat, range(len(players)))))

    def _apply(
        self, game: ClassicState, index: int, move: Move
    ) -> tuple[ClassicState, list[GameEvent]] | Rejected:
        seat = game.seats[index]
        if isinstance(move, Resign):
            return game.with_seat(index, replace(seat, settlement=_settle(seat.round))), []
        if not isinstance(move, SelectCards):
            return Rejected(
                Reason.WRONG_PHASE,
                Message(
                    "That command is for the run modes. In classic, send selectCards or resign."
                ),
            )
        checked = check_move(move, seat.round, seat.round.hand)
        if isinstance(checked, Rejected):
            return checked
        action, cards = checked
        player, round = game.shared.players[index], seat.round.exchange(cards, _HAND_ORDER)
        event: GameEvent
        if action is Action.DISCARD:
            round = round.spend_discard()
            event = discarded(player, len(cards))
        else:
            scored = score_hand([*map(_CARD, cards)])
            round = round.spend_play().add_score(scored.score)
            event = hand_scored(player, cards, scored)
        settlement = _settle(round) if round.is_over else None
        return game.with_seat(index, ClassicSeat(round, settlement)), [event]

    def preview(self, seat: ClassicSeat, selected: Sequence[str]) -> HandPreview | Rejected:
        cards = check_selection(selected, seat.round.hand)
        if isinstance(cards, Rejected):
            return cards
        hand = classify([*map(_CARD, cards)])
        value = HAND_VALUES[hand.type]
        return {
            "cardType": hand.type,
            "validCards": [card.id for card in hand.scoring],
            "chips": value.chips,
            "mult": value.mult,
        }

    def settlement(self, seat: ClassicSeat) -> Settlement | None:
        return seat.settlement

    def legal(self, shared: ClassicShared, seat: ClassicSeat) -> list[str]:
        return ["selectCards", "resign"]

    def turn(self, seat: ClassicSeat) -> Hashable:
        return seat.round.plays_left, seat.round.discards_left

    def timeout_move(self, game: ClassicState, index: int) -> Move:
        return SelectCards(Action.PLAY.value, game.seats[index].round.hand[:MAX_PLAYED])

    def lobby_view(self, options: ClassicOptions, seat: SeatOptions = USUAL_SEAT) -> PublicView:
        plays, discards = options.plays_and_discards(seat)
        return {
            "playsLeft": plays,
            "discardsLeft": discards,
            "remainingDeckCount": len(STANDARD_DECK),
            "currentActionScore": 0,
            "totalScore": 0,
            "targetScore": options.target_score,
        }

    def public_view(self, shared: ClassicShared, seat: ClassicSeat) -> PublicView:
        return round_view(seat.round)

    def private_view(self, shared: ClassicShared, seat: ClassicSeat) -> PrivateView:
        return {"hand": seat.round.hand}

    def changes(
        self, shared: ClassicShared, old: ClassicSeat, new: ClassicSeat
    ) -> tuple[Patch, Patch]:
        private: Patch = {} if new.round is old.round else {"hand": new.round.hand}
        if new.settlement:
            private["legal"] = []
        return round_changes(old.round, new.round), private

    def checkpoint(self, seat: ClassicSeat) -> Checkpoint:
        return {"hand": seat.round.hand, "totalScore": seat.round.total_score}


def _settle(round: Round) -> Settlement:
    return Settlement(
        round.total_score, round.target_score, Result.WIN if round.is_won else Result.LOSE
    )
