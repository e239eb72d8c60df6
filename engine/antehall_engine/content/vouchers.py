"""Vouchers. An upgrade acts after the voucher that it requires."""

from math import inf

from msgspec.structs import replace

from antehall_engine.modding import (
    BOSS_REROLL_PRICE,
    Mod,
    Modifiers,
    Run,
    ScoringHand,
    Voucher,
    fill_shop_slots,
    planet_of,
)

mod = Mod("vouchers")


@mod.voucher("overstock", "Overstock")
class Overstock(Voucher):
    text = "The shop offers one more card"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.shop_slots += 1

    def on_gained(self, run: Run) -> None:
        if run.shop:
            fill_shop_slots(run)


@mod.voucher("overstock_plus", "Overstock Plus")
class OverstockPlus(Overstock):
    short_name = "Overstock+"
    requires = Overstock.key


@mod.voucher("clearance_sale", "Clearance Sale")
class ClearanceSale(Voucher):
    short_name = "Clearance"
    text = "Cards, packs and vouchers in the shop cost {percent}% less"
    percent = 25

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.discount_percent = self.percent


@mod.voucher("liquidation", "Liquidation")
class Liquidation(ClearanceSale):
    requires = ClearanceSale.key
    percent = 50


@mod.voucher("hone", "Hone")
class Hone(Voucher):
    text = "The editions Foil, Holographic and Polychrome turn up about {rate} times as often"
    rate = 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.edition_rate = self.rate


@mod.voucher("glow_up", "Glow Up")
class GlowUp(Hone):
    requires = Hone.key
    rate = 4


@mod.voucher("reroll_surplus", "Reroll Surplus")
class RerollSurplus(Voucher):
    short_name = "Surplus"
    text = "Rerolling the shop costs ${money} less"
    money = 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.reroll_price -= self.money

    def on_gained(self, run: Run) -> None:
        if run.shop:
            run.shop = replace(run.shop, reroll_price=max(0, run.shop.reroll_price - self.money))


@mod.voucher("reroll_glut", "Reroll Glut")
class RerollGlut(RerollSurplus):
    short_name = "Glut"
    requires = RerollSurplus.key


@mod.voucher("crystal_ball", "Crystal Ball")
class CrystalBall(Voucher):
    short_name = "Crystal"
    text = "Room for one more consumable"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.consumable_slots += 1


@mod.voucher("omen_globe", "Omen Globe")
class OmenGlobe(Voucher):
    text = "{percent}% of the cards in arcana packs are spectrals"
    requires = CrystalBall.key
    percent = 20

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.spectral_in_arcana_percent = self.percent


@mod.voucher("telescope", "Telescope")
class Telescope(Voucher):
    text = "Every celestial pack has the planet of your most played hand type"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.packs_offer_most_played_planet = True


@mod.voucher("observatory", "Observatory")
class Observatory(Voucher):
    text = "While you keep a planet unused, it gives x{factor} Mult to its hand type"
    requires = Telescope.key
    factor = 1.5

    def after_jokers(self, hand: ScoringHand) -> None:
        for item in hand.run.consumables:
            if item.key == planet_of(hand.run, hand.type):
                hand.times_mult(self.factor)


@mod.voucher("grabber", "Grabber")
class Grabber(Voucher):
    text = "One more hand to play in every round"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hands += 1


@mod.voucher("nacho_tong", "Nacho Tong")
class NachoTong(Grabber):
    requires = Grabber.key


@mod.voucher("wasteful", "Wasteful")
class Wasteful(Voucher):
    text = "One more discard in every round"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.discards += 1


@mod.voucher("recyclomancy", "Recyclomancy")
class Recyclomancy(Wasteful):
    requires = Wasteful.key


@mod.voucher("tarot_merchant", "Tarot Merchant")
class TarotMerchant(Voucher):
    text = "Tarots turn up in the shop about {times} times as often as usual"
    weight, times = 9.6, 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.tarot_weight = self.weight


@mod.voucher("tarot_tycoon", "Tarot Tycoon")
class TarotTycoon(TarotMerchant):
    requires = TarotMerchant.key
    weight, times = 32, 4


@mod.voucher("planet_merchant", "Planet Merchant")
class PlanetMerchant(Voucher):
    text = "Planets turn up in the shop about {times} times as often as usual"
    weight, times = 9.6, 2

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.planet_weight = self.weight


@mod.voucher("planet_tycoon", "Planet Tycoon")
class PlanetTycoon(PlanetMerchant):
    requires = PlanetMerchant.key
    weight, times = 32, 4


@mod.voucher("seed_money", "Seed Money")
class SeedMoney(Voucher):
    text = "Raises the limit on interest to ${steps} a round. Interest is $1 for every $5 you have"
    steps = 10

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.interest_cap = self.steps


@mod.voucher("money_tree", "Money Tree")
class MoneyTree(SeedMoney):
    requires = SeedMoney.key
    steps = 20


@mod.voucher("blank", "Blank")
class Blank(Voucher):
    text = (
        "Does nothing, but lets later shops offer Antimatter, which gives room for one more joker"
    )
    is_fallback = True


@mod.voucher("antimatter", "Antimatter")
class Antimatter(Voucher):
    text = "Room for one more joker"
    requires = Blank.key

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.joker_slots += 1


@mod.voucher("magic_trick", "Magic Trick")
class MagicTrick(Voucher):
    text = "The shop also offers playing cards for your deck"
    weight = 4

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.card_weight = self.weight


@mod.voucher("illusion", "Illusion")
class Illusion(Voucher):
    text = "Of the shop's playing cards, {enhanced}% are enhanced and {special}% have an edition"
    requires = MagicTrick.key
    enhanced = 40
    special = 20

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.shop_card_enhancement_percent = self.enhanced
        modifiers.shop_card_edition_percent = self.special


@mod.voucher("hieroglyph", "Hieroglyph")
class Hieroglyph(Voucher):
    text = "You go back one ante, to lower targets, but have one hand fewer to play in every round"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hands -= 1

    def on_gained(self, run: Run) -> None:
        run.ante -= 1


@mod.voucher("petroglyph", "Petroglyph")
class Petroglyph(Hieroglyph):
    text = "You go back one ante, to lower targets, but have one discard fewer in every round"
    requires = Hieroglyph.key

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.discards -= 1


@mod.voucher("directors_cut", "Director's Cut")
class DirectorsCut(Voucher):
    short_name = "Director"
    text = "Once in each ante, you may pay ${price} to replace the boss with another"
    price = BOSS_REROLL_PRICE
    times = 1.0

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.boss_rerolls = self.times


@mod.voucher("retcon", "Retcon")
class Retcon(DirectorsCut):
    text = "As often as you like, you may pay ${price} to replace the boss with another"
    requires = DirectorsCut.key
    times = inf


@mod.voucher("paint_brush", "Paint Brush")
class PaintBrush(Voucher):
    text = "You hold one more card"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hand_size += 1


@mod.voucher("palette", "Palette")
class Palette(PaintBrush):
    requires = PaintBrush.key
