"""Puts back the definitions of rules version 1. Saved games depend on it, so never correct it."""

from collections.abc import Sequence

from antehall_engine.modding import Boss, Consumable, Joker, Mod, OwnedJoker, Run, duplicate_joker

mod = Mod("version_1")


@mod.replace("madness")
class Madness(Joker):
    frees_slot_at_once = True


@mod.replace("chaos_the_clown")
class ChaosTheClown(Joker):
    def on_gained(self, run: Run) -> None:
        """Its reroll could be spent before it was bought."""


@mod.replace("ankh")
class Ankh(Consumable):
    def _duplicate(self, run: Run, chosen: OwnedJoker) -> None:
        duplicate_joker(run, chosen, with_counter=chosen.key != "invisible_joker")


@mod.replace("crimson_heart")
class CrimsonHeart(Boss):
    def _candidates(self, run: Run) -> Sequence[OwnedJoker]:
        return run.row


@mod.replace("cerulean_bell")
class CeruleanBell(Boss):
    text = "One random card of your hand must be in your next play or discard"
