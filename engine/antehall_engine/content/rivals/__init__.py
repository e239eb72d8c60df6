"""The mod `rivals`. It is no part of the base game, and is found by entry point like any other."""

from pathlib import Path

from antehall_engine.content.rivals import balance, cards, records
from antehall_engine.modding import Mod

mod = Mod(
    "rivals",
    version=1,
    title="Rivals",
    text="Ten cards for versus that play off your opponent, who is the next player at the table. "
    "It also rebalances eight items for duels",
    folder=Path(__file__).parent,
)
mod.include(balance.mod, cards.mod, records.mod)
