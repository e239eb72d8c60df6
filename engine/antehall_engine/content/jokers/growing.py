"""Jokers whose bonus grows as the run goes on."""

from antehall_engine.content.jokers.bases import StoresChips, StoresFactor, StoresMult, TargetsCard
from antehall_engine.modding import (
    Blind,
    Discard,
    Enhancement,
    Growth,
    HandType,
    JokerStatus,
    Kind,
    Mod,
    PlayingCard,
    Rarity,
    RoundEnd,
    Run,
    ScoringHand,
    sell_value,
)

mod = Mod("growing")


@mod.joker("runner", "Runner", Rarity.COMMON, cost=5)
class Runner(StoresChips):
    text = "Gains +{gain} chips whenever you play a hand that contains a straight"
    gain = 15
    can_perish = False

    def grow_before_hand(self, hand: ScoringHand) -> Growth:
        return self._gain_if(hand.has(HandType.STRAIGHT))


@mod.joker("square_joker", "Square Joker", Rarity.COMMON, cost=4)
class SquareJoker(StoresChips):
    text = "Gains +{gain} chips whenever you play exactly {cards} cards"
    gain = 4
    cards = 4
    can_perish = False

    def grow_before_hand(self, hand: ScoringHand) -> Growth:
        return self._gain_if(len(hand.played) == self.cards)


@mod.joker("wee_joker", "Wee Joker", Rarity.RARE, cost=8)
class WeeJoker(StoresChips):
    text = "Gains +{gain} chips whenever a 2 scores"
    gain = 8
    can_perish = False

    def grow_on_card(self, hand: ScoringHand, card: PlayingCard) -> Growth:
        return self._gain_if(card.has_rank("2"))


@mod.joker("castle", "Castle", Rarity.UNCOMMON, cost=6)
class Castle(StoresChips, TargetsCard):
    text = (
        "Gains +{gain} chips for each card you discard of the suit shown, which changes every round"
    )
    gain = 3
    targets_suit = True
    can_perish = False

    def grow_on_card_discarded(self, discard: Discard, card: PlayingCard) -> Growth:
        return self._gain_if(self._is_target(discard.run, card))


@mod.joker("ride_the_bus", "Ride the Bus", Rarity.COMMON, cost=6)
class RideTheBus(StoresMult):
    short_name = "Bus"
    text = "Gains +{gain} Mult for each hand you play. Goes back to 0 when a face card scores"
    gain = 1
    can_perish = False

    def grow_before_hand(self, hand: ScoringHand) -> Growth:
        return 0 if any(map(hand.modifiers.is_face, hand.scoring)) else self.counter + self.gain


@mod.joker("green_joker", "Green Joker", Rarity.COMMON, cost=4)
class GreenJoker(StoresMult):
    text = "Gains +{gain} Mult for each hand you play, and loses as much for each discard"
    gain = 1
    can_perish = False

    def grow_before_hand(self, hand: ScoringHand) -> Growth:
        return self.counter + self.gain

    def grow_on_discard(self, discard: Discard) -> Growth:
        return max(0, self.counter - self.gain)


@mod.joker("spare_trousers", "Spare Trousers", Rarity.UNCOMMON, cost=6)
class SpareTrousers(StoresMult):
    short_name = "Trousers"
    text = "Gains +{gain} Mult whenever you play a hand that contains two pair"
    gain = 2
    can_perish = False

    def grow_before_hand(self, hand: ScoringHand) -> Growth:
        return self._gain_if(hand.has(HandType.TWO_PAIR))


@mod.joker("red_card", "Red Card", Rarity.COMMON, cost=5)
class RedCard(StoresMult):
    text = "Gains +{gain} Mult whenever you skip a pack that you have opened"
    gain = 3
    can_perish = False

    def grow_on_pack_skipped(self) -> Growth:
        return self.counter + self.gain


@mod.joker("flash_card", "Flash Card", Rarity.UNCOMMON, cost=5)
class FlashCard(StoresMult):
    short_name = "Flash"
    text = "Gains +{gain} Mult whenever you reroll the shop"
    gain = 2
    can_perish = False

    def grow_on_reroll(self) -> Growth:
        return self.counter + self.gain


@mod.joker("ceremonial_dagger", "Ceremonial Dagger", Rarity.UNCOMMON, cost=6)
class CeremonialDagger(StoresMult):
    short_name = "Dagger"
    text = (
        "As a round starts, destroys the joker on its right and gains +{times} Mult for each "
        "dollar that it would have sold for"
    )
    times = 2
    can_perish = False

    def grow_on_blind_selected(self, run: Run) -> Growth:
        neighbour = self.right_neighbour(run.row)
        if neighbour is None or neighbour.item.eternal or neighbour.doomed:
            return self.counter
        run.destroy_joker(neighbour)
        return self.counter + self.times * sell_value(run, neighbour.item)


@mod.joker("madness", "Madness", Rarity.UNCOMMON, cost=7)
class Madness(StoresFactor):
    text = (
        "As a small or big blind starts, gains x{gain} Mult and destroys another of your jokers at "
        "random"
    )
    gain = 0.5
    frees_slot_at_once = False  # For a Riff-Raff that acts later.
    can_perish = False

    def grow_on_blind_selected(self, run: Run) -> Growth:
        if run.blind is Blind.BOSS:
            return self.counter
        mortal = [j for j in run.row if not (j is self or j.item.eternal or j.doomed)]
        if mortal:
            victim = run.random.shuffle_jokers(self.key, mortal)[0]
            run.destroy_joker(victim, frees_slot_at_once=self.frees_slot_at_once)
        return self.counter + self.gain


@mod.joker("constellation", "Constellation", Rarity.UNCOMMON, cost=6)
class Constellation(StoresFactor):
    text = "Gains x{gain} Mult whenever you use a planet"
    gain = 0.1
    can_perish = False

    def grow_on_consumable_used(self, kind: Kind) -> Growth:
        return self._gain_if(kind is Kind.PLANET)


@mod.joker("vampire", "Vampire", Rarity.UNCOMMON, cost=7)
class Vampire(StoresFactor):
    text = (
        "Removes the enhancement from each scoring card, and gains x{gain} Mult for each one "
        "removed"
    )
    gain = 0.1
    can_perish = False

    def grow_before_hand(self, hand: ScoringHand) -> Growth:
        drained = [card for card in hand.scoring if card.enhancement and not card.debuffed]
        for card in drained:
            hand.change_card(card, enhancement=None)
        return self.counter + self.gain * len(drained)


@mod.joker("hologram", "Hologram", Rarity.UNCOMMON, cost=7)
class Hologram(StoresFactor):
    text = "Gains x{gain} Mult for each card that is added to your deck"
    gain = 0.25
    can_perish = False

    def grow_on_card_added(self) -> Growth:
        return self.counter + self.gain


@mod.joker("obelisk", "Obelisk", Rarity.RARE, cost=8)
class Obelisk(StoresFactor):
    text = (
        "Gains x{gain} Mult for each hand you play. Goes back to x1 Mult when you play your most "
        "played hand type"
    )
    gain = 0.2
    can_perish = False

    def grow_before_hand(self, hand: ScoringHand) -> Growth:
        times = hand.run.times_played
        rivalled = any(
            times[other] >= times[hand.type] for other in times if other is not hand.type
        )
        return self.counter + self.gain if rivalled else self.start


@mod.joker("lucky_cat", "Lucky Cat", Rarity.UNCOMMON, cost=6)
class LuckyCat(StoresFactor):
    text = "Gains x{gain} Mult whenever a Lucky card gives its Mult or its money"
    gain = 0.25
    can_perish = False
    needs_in_deck = Enhancement.LUCKY

    def grow_on_card(self, hand: ScoringHand, card: PlayingCard) -> Growth:
        return self._gain_if(hand.got_lucky)


@mod.joker("campfire", "Campfire", Rarity.RARE, cost=9)
class Campfire(StoresFactor):
    text = (
        "Gains x{gain} Mult whenever you sell a joker or consumable. Goes back to x1 Mult after "
        "each boss"
    )
    gain = 0.25

    def grow_on_other_sold(self) -> Growth:
        return self.counter + self.gain

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self.start if end.was_boss else self.counter


@mod.joker("glass_joker", "Glass Joker", Rarity.UNCOMMON, cost=6)
class GlassJoker(StoresFactor):
    text = "Gains x{gain} Mult for each Glass card destroyed"
    gain = 0.75
    can_perish = False
    needs_in_deck = Enhancement.GLASS

    def grow_on_card_destroyed(self, run: Run, card: PlayingCard) -> Growth:
        return self._gain_if(card.enhancement is Enhancement.GLASS)


@mod.joker("hit_the_road", "Hit the Road", Rarity.RARE, cost=8)
class HitTheRoad(StoresFactor):
    short_name = "Road"
    text = "Gains x{gain} Mult for each Jack you discard. Goes back to x1 Mult after each round"
    gain = 0.5

    def grow_on_card_discarded(self, discard: Discard, card: PlayingCard) -> Growth:
        return self._gain_if(card.has_rank("J") and not card.debuffed)

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self.start


@mod.joker("canio", "Canio", Rarity.LEGENDARY, cost=20)
class Canio(StoresFactor):
    text = "Gains x{gain} Mult for each face card destroyed"
    gain = 1

    def grow_on_card_destroyed(self, run: Run, card: PlayingCard) -> Growth:
        return self._gain_if(run.modifiers.is_face(card))


@mod.joker("yorick", "Yorick", Rarity.LEGENDARY, cost=20)
class Yorick(StoresFactor):
    text = "Gains x{gain} Mult for every {cards} cards you discard"
    gain = 1
    cards = 23

    def status(self, run: Run) -> JokerStatus:
        return {**super().status(run), "cardsToGo": self.cards - self.item.ticks}

    def grow_on_card_discarded(self, discard: Discard, card: PlayingCard) -> Growth:
        ticks = (self.item.ticks + 1) % self.cards
        return self.changed(ticks=ticks, counter=self._gain_if(not ticks))
