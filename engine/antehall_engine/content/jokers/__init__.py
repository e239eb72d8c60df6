"""The jokers, by theme."""

from antehall_engine.content.jokers import (
    card_scorers,
    creators,
    earners,
    fading,
    growing,
    hand_scorers,
    passives,
    repeaters,
    run_scorers,
)
from antehall_engine.modding import Mod

mod = Mod("jokers")
mod.include(
    card_scorers.mod,
    creators.mod,
    earners.mod,
    fading.mod,
    growing.mod,
    hand_scorers.mod,
    passives.mod,
    repeaters.mod,
    run_scorers.mod,
)
