"""Booster packs: five families, in three sizes each."""

from msgspec.structs import replace

from antehall_engine.content.spectrals import BlackHole, TheSoul
from antehall_engine.modding import (
    Consumable,
    Edition,
    Enhancement,
    Item,
    Kind,
    Mod,
    Pack,
    Run,
    Seal,
    excluded_keys,
    planet_of,
    roll_consumable,
    roll_joker,
    roll_rarity,
    trait_odds,
)

mod = Mod("packs")

_RARE_FIND_PERCENT = 0.3


class _Arcana(Pack):
    text = "Choose {picks} of {shown} tarots to use at once"
    family = "arcana"
    holds = Kind.TAROT
    deals_hand = True

    def roll(self, run: Run, place: int) -> Item:
        if run.random.percent("arcana:spectral", run.modifiers.spectral_in_arcana_percent):
            return _roll_consumable(run, Kind.SPECTRAL, BlackHole, TheSoul)
        return _roll_consumable(run, Kind.TAROT, TheSoul)


class _Celestial(Pack):
    text = "Choose {picks} of {shown} planets to use at once"
    family = "celestial"
    holds = Kind.PLANET

    def roll(self, run: Run, place: int) -> Item:
        if place == 0 and run.modifiers.packs_offer_most_played_planet and run.most_played:
            return run.new_item(Kind.PLANET, planet_of(run, run.most_played))
        return _roll_consumable(run, Kind.PLANET, BlackHole)


class _Spectral(Pack):
    text = "Choose {picks} of {shown} spectrals to use at once"
    family = "spectral"
    holds = Kind.SPECTRAL
    deals_hand = True

    def roll(self, run: Run, place: int) -> Item:
        return _roll_consumable(run, Kind.SPECTRAL, BlackHole, TheSoul)


class _Standard(Pack):
    text = "Choose {picks} of {shown} playing cards to add to your deck"
    family = "standard"
    holds = Kind.CARD
    enhanced_percent = 40
    sealed_percent = 20

    def roll(self, run: Run, place: int) -> Item:
        rate = run.modifiers.edition_rate
        editions = {
            Edition.POLYCHROME: 1.2 * rate,
            Edition.HOLOGRAPHIC: 2.8 * rate,
            Edition.FOIL: 4 * rate,
        }
        enhancements = dict.fromkeys(Enhancement, self.enhanced_percent / len(Enhancement))
        seals = dict.fromkeys(Seal, self.sealed_percent / len(Seal))
        card = replace(
            run.random.card("standard:card"),
            enhancement=run.random.weighted("standard:enhancement", trait_odds(run, enhancements)),
            edition=run.random.weighted("standard:edition", trait_odds(run, editions)),
            seal=run.random.weighted("standard:seal", trait_odds(run, seals)),
        )
        return run.new_item(Kind.CARD, card.code, card=card)


class _Buffoon(Pack):
    text = "Choose {picks} of {shown} jokers to keep"
    family = "buffoon"
    holds = Kind.JOKER

    def roll(self, run: Run, place: int) -> Item:
        return roll_joker(run, roll_rarity(run), with_stickers=True)


def _roll_consumable(run: Run, kind: Kind, *rare_finds: type[Consumable]) -> Item:
    """Each of `rare_finds` gets a roll to take its place, and the first to win does."""
    out = excluded_keys(run)
    found = [
        rare
        for rare in rare_finds
        if rare.key not in out and run.random.percent(f"{rare.key}:{kind}", _RARE_FIND_PERCENT)
    ]
    if found:
        return run.new_item(found[0].category, found[0].key)
    return roll_consumable(run, kind, in_pack=True)


@mod.pack("arcana_pack", "Arcana Pack")
class ArcanaPack(_Arcana):
    cost, shown, picks, weight = 4, 3, 1, 4


@mod.pack("jumbo_arcana_pack", "Jumbo Arcana Pack")
class JumboArcanaPack(_Arcana):
    size = "jumbo"
    cost, shown, picks, weight = 6, 5, 1, 2


@mod.pack("mega_arcana_pack", "Mega Arcana Pack")
class MegaArcanaPack(_Arcana):
    size = "mega"
    cost, shown, picks, weight = 8, 5, 2, 0.5


@mod.pack("celestial_pack", "Celestial Pack")
class CelestialPack(_Celestial):
    cost, shown, picks, weight = 4, 3, 1, 4


@mod.pack("jumbo_celestial_pack", "Jumbo Celestial Pack")
class JumboCelestialPack(_Celestial):
    size = "jumbo"
    cost, shown, picks, weight = 6, 5, 1, 2


@mod.pack("mega_celestial_pack", "Mega Celestial Pack")
class MegaCelestialPack(_Celestial):
    size = "mega"
    cost, shown, picks, weight = 8, 5, 2, 0.5


@mod.pack("standard_pack", "Standard Pack")
class StandardPack(_Standard):
    cost, shown, picks, weight = 4, 3, 1, 4


@mod.pack("jumbo_standard_pack", "Jumbo Standard Pack")
class JumboStandardPack(_Standard):
    size = "jumbo"
    cost, shown, picks, weight = 6, 5, 1, 2


@mod.pack("mega_standard_pack", "Mega Standard Pack")
class MegaStandardPack(_Standard):
    size = "mega"
    cost, shown, picks, weight = 8, 5, 2, 0.5


@mod.pack("buffoon_pack", "Buffoon Pack")
class BuffoonPack(_Buffoon):
    cost, shown, picks, weight = 4, 2, 1, 1.2
    in_first_shop = True


@mod.pack("jumbo_buffoon_pack", "Jumbo Buffoon Pack")
class JumboBuffoonPack(_Buffoon):
    size = "jumbo"
    cost, shown, picks, weight = 6, 4, 1, 0.6


@mod.pack("mega_buffoon_pack", "Mega Buffoon Pack")
class MegaBuffoonPack(_Buffoon):
    size = "mega"
    cost, shown, picks, weight = 8, 4, 2, 0.15


@mod.pack("spectral_pack", "Spectral Pack")
class SpectralPack(_Spectral):
    cost, shown, picks, weight = 4, 2, 1, 0.6


@mod.pack("jumbo_spectral_pack", "Jumbo Spectral Pack")
class JumboSpectralPack(_Spectral):
    size = "jumbo"
    cost, shown, picks, weight = 6, 4, 1, 0.3


@mod.pack("mega_spectral_pack", "Mega Spectral Pack")
class MegaSpectralPack(_Spectral):
    size = "mega"
    cost, shown, picks, weight = 8, 4, 2, 0.07
