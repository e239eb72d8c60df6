"""The base of every challenge."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from antehall_engine.cards.frozen import EMPTY
from antehall_engine.run.core.definitions import Definition


class Challenge(Definition):
    """Ready-made house rules. It has no hooks: both values are written as the options are."""

    category = "challenge"
    bans: ClassVar[Sequence[str]] = ()
    start: ClassVar[Mapping[str, Any]] = EMPTY

    @property
    def options(self) -> dict[str, Any]:
        options = {"bans": list(self.bans), "start": dict(self.start)}
        return {name: value for name, value in options.items() if value}
