"""Jokers that score from the state of the run: its deck, money, jokers and history."""

from antehall_engine.content.jokers.bases import CountsChips, CountsFactor, CountsMult
from antehall_engine.modding import (
    Enhancement,
    Growth,
    Joker,
    JokerStatus,
    Kind,
    Mod,
    Number,
    OwnedJoker,
    Rarity,
    Run,
    ScoringHand,
    number,
    sell_value,
)

mod = Mod("run_scorers")

_MOST_SKIPS = 10**12  # The count is shown and paid for, so it must stay an exact number.


@mod.joker("banner", "Banner", Rarity.COMMON, cost=5)
class Banner(Joker):
    text = "+{chips} chips for each discard you have left"
    chips = 30

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_chips(self.chips * hand.run.round.discards_left)


@mod.joker("mystic_summit", "Mystic Summit", Rarity.COMMON, cost=5)
class MysticSummit(Joker):
    short_name = "Summit"
    text = "+{mult} Mult while you have no discards left"
    mult = 15

    def on_hand(self, hand: ScoringHand) -> None:
        if not hand.run.round.discards_left:
            hand.add_mult(self.mult)


@mod.joker("acrobat", "Acrobat", Rarity.UNCOMMON, cost=6)
class Acrobat(Joker):
    text = "x{factor} Mult on the last hand that you can play in a round"
    factor = 3
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.is_last:
            hand.times_mult(self.factor)


@mod.joker("card_sharp", "Card Sharp", Rarity.UNCOMMON, cost=6)
class CardSharp(Joker):
    text = "x{factor} Mult if you have already played this hand type in this round"
    factor = 3
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.type in hand.earlier_hands:
            hand.times_mult(self.factor)


@mod.joker("supernova", "Supernova", Rarity.COMMON, cost=5)
class Supernova(Joker):
    text = "+1 Mult for each time you have played this hand type in the run"

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(hand.run.times_played[hand.type])


@mod.joker("loyalty_card", "Loyalty Card", Rarity.UNCOMMON, cost=5)
class LoyaltyCard(Joker):
    short_name = "Loyalty"
    text = (
        "x{factor} Mult once in every {every} hands you play, counted from when this joker appeared"
    )
    factor = 4
    every = 6
    multiplies = True

    def grow_on_created(self, run: Run) -> Growth:
        return self.changed(ticks=run.hands_played)

    def status(self, run: Run) -> JokerStatus:
        return {"handsSince": run.hands_played - self.item.ticks}

    def on_hand(self, hand: ScoringHand) -> None:
        if (hand.run.hands_played - self.item.ticks) % self.every == 0:
            hand.times_mult(self.factor)


@mod.joker("fortune_teller", "Fortune Teller", Rarity.COMMON, cost=6)
class FortuneTeller(Joker):
    short_name = "Fortune"
    text = "+1 Mult for each tarot you have used in the run"
    value_text = "+{value} Mult"
    value_kind = "mult"

    def status(self, run: Run) -> JokerStatus:
        return {"value": sum(run.uses_of(Kind.TAROT))}

    def assume_value(self, run: Run, value: Number) -> None:
        run.times_used = {"the_fool": int(value)}

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(sum(hand.run.uses_of(Kind.TAROT)))


@mod.joker("throwback", "Throwback", Rarity.UNCOMMON, cost=6)
class Throwback(Joker):
    text = "x1 Mult, and x{gain} more for each blind you have skipped in the run"
    value_text = "x{value} Mult"
    value_kind = "factor"
    gain = 0.25
    multiplies = True

    def status(self, run: Run) -> JokerStatus:
        return {"value": self._factor(run)}

    def assume_value(self, run: Run, value: Number) -> None:
        run.blinds_skipped = max(0, round(min((value - 1) / self.gain, _MOST_SKIPS)))

    def on_hand(self, hand: ScoringHand) -> None:
        hand.times_mult(self._factor(hand.run))

    def _factor(self, run: Run) -> Number:
        return number(1 + self.gain * run.blinds_skipped)


@mod.joker("blue_joker", "Blue Joker", Rarity.COMMON, cost=5)
class BlueJoker(CountsChips):
    text = "+{chips} chips for each card that you have not yet drawn"
    chips = 2

    def _worth(self, run: Run) -> Number:
        return self.chips * len(run.round.draw_pile)


@mod.joker("erosion", "Erosion", Rarity.UNCOMMON, cost=6)
class Erosion(CountsMult):
    text = "+{mult} Mult for each card that your deck has fewer than it began with"
    mult = 4

    def _worth(self, run: Run) -> Number:
        deck = run.deck
        return self.mult * max(0, deck.starting_size - len(deck.cards))


@mod.joker("steel_joker", "Steel Joker", Rarity.UNCOMMON, cost=7)
class SteelJoker(CountsFactor):
    text = "x1 Mult, and x{gain} more for each Steel card in your whole deck"
    gain = 0.2
    needs_in_deck = Enhancement.STEEL
    counts_cards = True

    def _worth(self, run: Run) -> Number:
        return 1 + self.gain * run.count_in_deck(Enhancement.STEEL)


@mod.joker("stone_joker", "Stone Joker", Rarity.UNCOMMON, cost=6)
class StoneJoker(CountsChips):
    text = "+{chips} chips for each Stone card in your whole deck"
    chips = 25
    needs_in_deck = Enhancement.STONE
    counts_cards = True

    def _worth(self, run: Run) -> Number:
        return self.chips * run.count_in_deck(Enhancement.STONE)


@mod.joker("drivers_license", "Driver's License", Rarity.RARE, cost=7)
class DriversLicense(Joker):
    short_name = "License"
    text = "x{factor} Mult if your whole deck has {cards} or more enhanced cards"
    factor = 3
    cards = 16
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        if len(hand.run.deck.cards) - hand.run.count_in_deck(None) >= self.cards:
            hand.times_mult(self.factor)


@mod.joker("bull", "Bull", Rarity.UNCOMMON, cost=6)
class Bull(CountsChips):
    text = "+{chips} chips for each dollar you have"
    chips = 2

    def _worth(self, run: Run) -> Number:
        return self.chips * max(0, run.money)


@mod.joker("bootstraps", "Bootstraps", Rarity.UNCOMMON, cost=7)
class Bootstraps(CountsMult):
    text = "+{mult} Mult for every ${money} you have"
    mult = 2
    money = 5

    def _worth(self, run: Run) -> Number:
        return self.mult * (max(0, run.money) // self.money)


@mod.joker("abstract_joker", "Abstract Joker", Rarity.COMMON, cost=4)
class AbstractJoker(CountsMult):
    text = "+{mult} Mult for each joker you own"
    mult = 3

    def _worth(self, run: Run) -> Number:
        return self.mult * (len(run.row) + (self not in run.row))  # On sale, it counts too.


@mod.joker("joker_stencil", "Joker Stencil", Rarity.UNCOMMON, cost=8)
class JokerStencil(CountsFactor):
    short_name = "Stencil"
    text = (
        "Multiplies Mult by the number of your empty joker slots. A slot with a Joker Stencil "
        "counts as empty"
    )

    def _worth(self, run: Run) -> Number:
        stencils = sum(owned.key == self.key for owned in run.row)
        return run.room_for(Kind.JOKER) + stencils


@mod.joker("swashbuckler", "Swashbuckler", Rarity.COMMON, cost=4)
class Swashbuckler(CountsMult):
    text = "+1 Mult for each dollar that your other jokers would sell for"

    def _worth(self, run: Run) -> Number:
        others = [owned.item for owned in run.row if owned is not self]
        return sum(sell_value(run, item) for item in others)


@mod.joker("baseball_card", "Baseball Card", Rarity.RARE, cost=8)
class BaseballCard(Joker):
    short_name = "Baseball"
    text = "x{factor} Mult for each uncommon joker you own"
    factor = 1.5

    def on_joker(self, hand: ScoringHand, other: OwnedJoker) -> None:
        if other.rarity is Rarity.UNCOMMON:
            hand.times_mult(self.factor)
