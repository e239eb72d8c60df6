"""The base game: every item as one small class. It uses the engine only through `modding`."""

from pathlib import Path

from antehall_engine.content import (
    bosses,
    challenges,
    decks,
    jokers,
    packs,
    planets,
    spectrals,
    stakes,
    tags,
    tarots,
    terms,
    traits,
    vouchers,
)
from antehall_engine.modding import Mod

# Its version is the rules version. docs/content.md says when and how to raise it.
base = Mod("base", version=2, folder=Path(__file__).parent)
base.include(
    bosses.mod,
    challenges.mod,
    decks.mod,
    jokers.mod,
    packs.mod,
    planets.mod,
    spectrals.mod,
    stakes.mod,
    tags.mod,
    tarots.mod,
    terms.mod,
    traits.mod,
    vouchers.mod,
)
