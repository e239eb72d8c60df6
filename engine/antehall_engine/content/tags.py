"""Tags, the rewards for skipping a blind."""

from typing import ClassVar

from msgspec.structs import replace

from antehall_engine.content import packs
from antehall_engine.modding import (
    CashOut,
    Edition,
    HandType,
    HeldTag,
    Kind,
    Mod,
    Pack,
    Rarity,
    Run,
    ShopSlot,
    Tag,
    create_jokers,
    current_shop,
    draw_boss,
    excluded_keys,
    is_pack_allowed,
    joker_pool,
    open_pack,
    put_on_sale,
    roll_joker,
    roll_voucher,
    stock_shop,
)

mod = Mod("tags")


class _RarityTag(Tag):
    text = "The next shop offers a free {rarity} joker"
    rarity: ClassVar[Rarity]

    def on_empty_slot(self, run: Run, slot: ShopSlot) -> bool:
        out = excluded_keys(run)
        if any(joker.key not in out for joker in joker_pool(run.content, self.rarity)):
            slot.item = replace(roll_joker(run, self.rarity, with_stickers=True), free=True)
        return True


class _EditionTag(Tag):
    text = "The shop's next joker without an edition turns {edition}, and is free"
    edition: ClassVar[Edition]

    def on_filled_slot(self, slot: ShopSlot) -> bool:
        if slot.item is None or slot.item.kind is not Kind.JOKER or slot.item.edition:
            return False
        slot.item = replace(slot.item, edition=self.edition, free=True)
        return True


class _PackTag(Tag):
    text = "Opens a free {pack.name}"
    pack: ClassVar[type[Pack]]
    min_ante = 2

    def in_pool(self, run: Run) -> bool:
        return is_pack_allowed(run.content, run.setup.bans, self.pack.key)

    def on_idle(self, run: Run, held: HeldTag) -> bool:
        open_pack(run, self.pack.key)
        return True


class _MoneyTag(Tag):
    def on_idle(self, run: Run, held: HeldTag) -> bool:
        run.money += self._amount(run)
        return True

    def _amount(self, run: Run) -> int:
        raise NotImplementedError


@mod.tag("uncommon_tag", "Uncommon Tag")
class UncommonTag(_RarityTag):
    rarity = Rarity.UNCOMMON


@mod.tag("rare_tag", "Rare Tag")
class RareTag(_RarityTag):
    rarity = Rarity.RARE


@mod.tag("negative_tag", "Negative Tag")
class NegativeTag(_EditionTag):
    edition = Edition.NEGATIVE
    min_ante = 2


@mod.tag("foil_tag", "Foil Tag")
class FoilTag(_EditionTag):
    edition = Edition.FOIL


@mod.tag("holographic_tag", "Holographic Tag")
class HolographicTag(_EditionTag):
    edition = Edition.HOLOGRAPHIC


@mod.tag("polychrome_tag", "Polychrome Tag")
class PolychromeTag(_EditionTag):
    edition = Edition.POLYCHROME


@mod.tag("investment_tag", "Investment Tag")
class InvestmentTag(Tag):
    text = "Pays ${money} when you beat the next boss"
    money = 25

    def on_cash_out(self, cash_out: CashOut) -> bool:
        if cash_out.was_boss:
            cash_out.add("tag", self.money, key=self.key)
        return cash_out.was_boss


@mod.tag("voucher_tag", "Voucher Tag")
class VoucherTag(Tag):
    text = "The next shop offers one more voucher"

    def on_shop_opened(self, run: Run) -> bool:
        put_on_sale(run, run.new_item(Kind.VOUCHER, roll_voucher(run)))
        return True


@mod.tag("boss_tag", "Boss Tag")
class BossTag(Tag):
    text = "Replaces this ante's boss with another"

    def on_idle(self, run: Run, held: HeldTag) -> bool:
        draw_boss(run)
        return True


@mod.tag("standard_tag", "Standard Tag")
class StandardTag(_PackTag):
    pack = packs.MegaStandardPack


@mod.tag("charm_tag", "Charm Tag")
class CharmTag(_PackTag):
    pack = packs.MegaArcanaPack
    min_ante = 1


@mod.tag("meteor_tag", "Meteor Tag")
class MeteorTag(_PackTag):
    pack = packs.MegaCelestialPack


@mod.tag("buffoon_tag", "Buffoon Tag")
class BuffoonTag(_PackTag):
    pack = packs.MegaBuffoonPack


@mod.tag("ethereal_tag", "Ethereal Tag")
class EtherealTag(_PackTag):
    pack = packs.SpectralPack


@mod.tag("handy_tag", "Handy Tag")
class HandyTag(_MoneyTag):
    text = "Pays $1 for each hand you have played in the run"
    min_ante = 2

    def _amount(self, run: Run) -> int:
        return run.hands_played


@mod.tag("garbage_tag", "Garbage Tag")
class GarbageTag(_MoneyTag):
    text = "Pays $1 for each discard you have left unused in the run"
    min_ante = 2

    def _amount(self, run: Run) -> int:
        return run.discards_unused


@mod.tag("speed_tag", "Speed Tag")
class SpeedTag(_MoneyTag):
    text = "Pays ${money} for each blind you have skipped in the run, this one included"
    money = 5

    def _amount(self, run: Run) -> int:
        return self.money * run.blinds_skipped


@mod.tag("economy_tag", "Economy Tag")
class EconomyTag(_MoneyTag):
    text = "Doubles your money, adding at most ${most}"
    most = 40

    def _amount(self, run: Run) -> int:
        return min(max(0, run.money), self.most)


@mod.tag("coupon_tag", "Coupon Tag")
class CouponTag(Tag):
    text = "In the next shop, the first cards and packs on offer are free"
    one_at_a_time = True

    def on_shop_opened(self, run: Run) -> bool:
        on_sale = current_shop(run).items
        stock_shop(run, [replace(item, free=item.kind is not Kind.VOUCHER) for item in on_sale])
        return True


@mod.tag("double_tag", "Double Tag")
class DoubleTag(Tag):
    text = "Turns into a copy of the next other tag you get"

    def on_tag_gained(self, run: Run, gained: HeldTag) -> bool:
        if gained.key == self.key:
            return False
        run.tags = (*run.tags, gained)
        return True


@mod.tag("juggle_tag", "Juggle Tag")
class JuggleTag(Tag):
    text = "You hold {cards} more cards in the next round"
    cards = 3

    def on_round_start(self, run: Run) -> bool:
        run.note(extra_hand_size=run.notes.extra_hand_size + self.cards)
        run.refresh()
        return True


@mod.tag("d6_tag", "D6 Tag")
class D6Tag(Tag):
    text = "In the next shop, the price of rerolling begins at $0"
    one_at_a_time = True

    def on_shop_opened(self, run: Run) -> bool:
        run.shop = replace(current_shop(run), reroll_price=0)
        return True


@mod.tag("top_up_tag", "Top-up Tag")
class TopUpTag(Tag):
    text = "Creates up to {count} common jokers"
    count = 2
    min_ante = 2

    def on_idle(self, run: Run, held: HeldTag) -> bool:
        create_jokers(run, Rarity.COMMON, self.count)
        return True


@mod.tag("orbital_tag", "Orbital Tag")
class OrbitalTag(Tag):
    text = "The hand type shown gains {levels} levels"
    levels = 3
    min_ante = 2

    def pick_hand(self, run: Run) -> HandType:
        return run.random_visible_hand(f"{self.key}:{run.ante}")

    def on_idle(self, run: Run, held: HeldTag) -> bool:
        assert held.hand is not None
        run.level_up(held.hand, self.levels)
        return True
