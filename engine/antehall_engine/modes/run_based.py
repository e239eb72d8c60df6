"""What `run`, `versus` and `coop` have in common: each seat is a run."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from antehall_engine.modes.base import (
    Checkpoint,
    Mode,
    ModeState,
    OptionsT,
    Result,
    Ruleset,
    Settlement,
    SharedT,
)
from antehall_engine.modes.seat_options import USUAL_SEAT, SeatOptions
from antehall_engine.moves import Move
from antehall_engine.rejection import BadInput, Message, Rejected, did_you_mean, quote, sentences
from antehall_engine.round.state import round_view
from antehall_engine.run import commands, house_rules, view
from antehall_engine.run.core.deck_edits import hand_entries
from antehall_engine.run.core.state import RunSeat, Setup
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.perks import Stake, StartingDeck
from antehall_engine.run.obstacles import obstacles
from antehall_engine.run.start import start_run
from antehall_engine.typed_names import as_key, nearest
from antehall_engine.views import (
    HandPreview,
    ItemObstacles,
    PrivateView,
    PublicView,
)

SeatT = TypeVar("SeatT", bound=RunSeat)

_A_DECK, _A_STAKE = Message("a deck"), Message("a stake")


class _ByKeyword(Struct, frozen=True, kw_only=True):
    # `parse_options` chooses the ruleset by it. From then on, it only repeats what that has.
    mods: tuple[str, ...] | None = None
    bans: Annotated[tuple[str, ...], Meta(max_length=house_rules.MAX_BANS)] | None = None
    start: dict[str, Any] | None = None  # Has the shape of `Start`.


class StartOptions(_ByKeyword, frozen=True, rename="camel"):
    ruleset: ClassVar[Ruleset]  # Set on the subclass that is a mode's `options_type`.

    deck: str = "red_deck"
    stake: str = "white_stake"
    target_multiplier: Annotated[float, Meta(ge=0.001, le=100)] = 1.0
    # Left out, it becomes the deck's own, so that a room's options never show a null.
    starting_money: Annotated[int, Meta(ge=0, le=10**6)] | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "mods", self.ruleset.mods or None)
        content = self.ruleset.content
        force_setattr(self, "deck", self.deck_key(self.deck))
        force_setattr(self, "stake", known_key(self.stake, "stake", _A_STAKE, content.all(Stake)))
        if self.starting_money is None:
            force_setattr(self, "starting_money", self.usual_money())
        if self.bans:
            force_setattr(self, "bans", house_rules.checked_bans(self.bans, content))
        if self.start:
            force_setattr(self, "start", house_rules.checked_start(self.start, content))
        house_rules.check_size(self.bans, self.start)

    def deck_key(self, typed: str) -> str:
        return known_key(typed, "deck", _A_DECK, self.ruleset.content.all(StartingDeck))

    def usual_money(self, deck: str | None = None) -> int:
        """What the deck and the stake start with."""
        setup = Setup("", "", deck or self.deck, self.stake)
        return Run.of(RunSeat(setup), self.ruleset).modifiers.starting_money

    def usual(self) -> dict[str, object]:
        """The defaults that follow from other options, by the protocol's names."""
        return {"startingMoney": self.usual_money()}

    def mode_bans(self) -> tuple[str, ...]:
        return ()

    def setup(self, player: str, key: str) -> Setup:
        return Setup(
            player,
            key,
            self.deck,
            self.stake,
            target_multiplier=self.target_multiplier,
            bans=(*self.mode_bans(), *(self.bans or ())),
        )

    def position(self) -> dict[str, Any]:
        """The option `start`, with all that the other options add to it."""
        return {"money": self.starting_money, **(self.start or {})}

    def new_run(self, player: str, key: str, seat: SeatOptions = USUAL_SEAT) -> Run:
        start, handicap = house_rules.read_start(self.position()), seat.handicap
        setup = replace(
            self.setup(player, key),
            deck=seat.deck or self.deck,
            extra_hands=handicap.hands,
            extra_discards=handicap.discards,
        )
        money = start.money or 0
        if seat.deck and money == self.usual_money() and "money" not in (self.start or {}):
            money = self.usual_money(seat.deck)
        return start_run(setup, self.ruleset, replace(start, money=money + handicap.money))


class RunBased(Mode[OptionsT, SharedT, SeatT]):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        # Which decks and stakes there are depends on the ruleset, so the options must know it.
        unbound: Any = self.options_type
        self.options_type = type(unbound)(unbound.__name__, (unbound,), {"ruleset": ruleset})

    def preview(self, seat: SeatT, selected: Sequence[str]) -> HandPreview | Rejected:
        return view.preview(Run.of(seat, self.ruleset), selected)

    def obstacles(self, seat: SeatT, selected: Sequence[str]) -> Mapping[str, ItemObstacles]:
        return obstacles(Run.reading(seat, self.ruleset), selected)

    def secured_win(self, seat: SeatT) -> Settlement | None:
        return Settlement(*seat.victory, Result.WIN) if seat.victory else None

    def legal(self, shared: SharedT, seat: SeatT) -> list[str]:
        return Run.reading(seat, self.ruleset).remember(commands.legal)

    def timeout_move(self, game: ModeState[SharedT, SeatT], index: int) -> Move:
        return commands.timeout_move(game.seats[index])

    def lobby_view(self, options: OptionsT, seat: SeatOptions = USUAL_SEAT) -> PublicView:
        # No boss or tag shows in the public view, so any key gives the same one.
        game = self.start(options, [""], "", [seat])
        return self.public_view(game.shared, game.seats[0])

    def public_view(self, shared: SharedT, seat: SeatT) -> PublicView:
        public = round_view(seat.round)
        public["phase"] = seat.phase.value
        public["ante"], public["blind"] = seat.ante, seat.blind.value
        if seat.victory:
            public["won"] = True
        return public

    def private_view(self, shared: SharedT, seat: SeatT) -> PrivateView:
        return Run.reading(seat, self.ruleset).remember(view.private_view)

    def checkpoint(self, seat: SeatT) -> Checkpoint:
        return {"hand": hand_entries(seat), "totalScore": seat.round.total_score}


def known_key(typed: str, suffix: str, what: Message, keys: Mapping[str, object]) -> str:
    for key in (as_key(typed), as_key(f"{typed} {suffix}")):
        if key in keys:
            return key
    unknown = Message("{typed} is not {what}.", typed=quote(typed), what=what)
    offered = Message("Use one of: {known}.", known=", ".join(keys))
    raise BadInput(sentences(unknown, did_you_mean(nearest(as_key(typed), keys)), offered))
