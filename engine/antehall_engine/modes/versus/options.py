"""The options of `versus`. Those that are left out stay out of the view and the stored room."""

from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from antehall_engine.modes.run_based import StartOptions, known_key
from antehall_engine.rejection import BadInput, Message
from antehall_engine.run.core.state import Setup

BANS = (
    *("mr_bones", "luchador", "chicot", "matador"),  # A duel has no target and no boss effect.
    *("hieroglyph", "petroglyph"),  # They would put the players on different antes.
    *("directors_cut", "retcon", "boss_tag"),  # A duel cannot be rerolled.
    *("the_wall", "violet_vessel"),  # They only raise the target.
)

ATTRITION, SHOWDOWN, SURVIVAL = "attrition", "showdown", "survival"


class _Defaults(NamedTuple):
    lives: int
    first_duel_ante: int | None
    catch_up_seconds: int


_VARIANTS = {
    ATTRITION: _Defaults(4, 2, 150),
    SHOWDOWN: _Defaults(4, 3, 150),
    SURVIVAL: _Defaults(1, None, 0),
}


class VersusOptions(StartOptions, frozen=True):
    # Left out, these three become the variant's own.
    lives: Annotated[int, Meta(ge=1, le=16)] | None = None
    first_duel_ante: Annotated[int, Meta(ge=1, le=20)] | None = None
    catch_up_seconds: Annotated[int, Meta(ge=0, le=3600)] | None = None

    variant: str | None = None
    # On unless false.
    failed_blind_costs_life: bool | None = None
    comeback_money: bool | None = None
    reward_after_loss: bool | None = None
    # Off unless true.
    different_seeds: bool | None = None
    own_decks: bool | None = None
    hidden_scores: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.variant is not None:
            variant = known_key(self.variant, "variant", Message("a variant"), _VARIANTS)
            force_setattr(self, "variant", variant)
        for name, value in self._defaults._asdict().items():
            if getattr(self, name) is None:
                force_setattr(self, name, value)
        if self.variant == SURVIVAL:
            if self.failed_blind_costs_life is False:
                raise BadInput(Message("survival would never end without failedBlindCostsLife."))
            force_setattr(self, "first_duel_ante", None)
            force_setattr(self, "hidden_scores", None)
        if not (self.ruleset.switches.ranks_by_progress or self._is_plain):
            raise BadInput(
                Message("This room has rules version 1, with only plain attrition. Create another.")
            )

    def usual(self) -> dict[str, object]:
        lives, ante, seconds = self._defaults
        return super().usual() | {"lives": lives, "firstDuelAnte": ante, "catchUpSeconds": seconds}

    def mode_bans(self) -> tuple[str, ...]:
        return () if self.variant == SURVIVAL else BANS

    def setup(self, player: str, key: str) -> Setup:
        setup, only_duels = super().setup(player, key), self.variant == SHOWDOWN
        return replace(setup, first_duel_ante=self.first_duel_ante, only_duels=only_duels)

    @property
    def _defaults(self) -> _Defaults:
        return _VARIANTS[self.variant or ATTRITION]

    @property
    def _is_plain(self) -> bool:
        return (
            self.variant in (None, ATTRITION)
            and False
            not in (self.failed_blind_costs_life, self.comeback_money, self.reward_after_loss)
            and not (self.different_seeds or self.own_decks or self.hidden_scores)
        )
