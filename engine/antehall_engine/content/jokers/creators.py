"""Jokers that create or improve cards, consumables, jokers and hand types."""

from msgspec.structs import replace

from antehall_engine.modding import (
    HAND,
    Discard,
    Edition,
    Enhancement,
    HandType,
    Joker,
    Kind,
    Mod,
    PlayingCard,
    Rarity,
    Run,
    ScoringHand,
    Seal,
    add_card,
    classify,
    create_consumables,
    create_jokers,
    gain_item,
    roll_trait,
)

mod = Mod("creators")


@mod.joker("8_ball", "8 Ball", Rarity.COMMON, cost=5)
class EightBall(Joker):
    text = "Each scoring 8 has 1 chance in {odds} of creating a tarot"
    odds = 4

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        run = hand.run
        if card.has_rank("8") and run.room_for(Kind.TAROT) and run.one_in(self.odds, self.key):
            create_consumables(run, Kind.TAROT)


@mod.joker("superposition", "Superposition", Rarity.COMMON, cost=4)
class Superposition(Joker):
    text = "Playing a straight with a scoring Ace creates a tarot"

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.has(HandType.STRAIGHT) and any(card.has_rank("A") for card in hand.scoring):
            create_consumables(hand.run, Kind.TAROT)


@mod.joker("vagabond", "Vagabond", Rarity.RARE, cost=8)
class Vagabond(Joker):
    text = "Playing a hand while you have ${money} or less creates a tarot"
    money = 4

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.run.money - hand.earned <= self.money:
            create_consumables(hand.run, Kind.TAROT)


@mod.joker("hallucination", "Hallucination", Rarity.COMMON, cost=4)
class Hallucination(Joker):
    text = "Opening a pack has 1 chance in {odds} of creating a tarot"
    odds = 2

    def on_pack_opened(self, run: Run) -> None:
        if run.room_for(Kind.TAROT) and run.one_in(self.odds, self.key):
            create_consumables(run, Kind.TAROT)


@mod.joker("cartomancer", "Cartomancer", Rarity.UNCOMMON, cost=6)
class Cartomancer(Joker):
    text = "Creates a tarot as a round starts"

    def on_blind_selected(self, run: Run) -> None:
        create_consumables(run, Kind.TAROT)


@mod.joker("seance", "Séance", Rarity.UNCOMMON, cost=6)
class Seance(Joker):
    text = "Playing a straight flush creates a spectral"

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.has(HandType.STRAIGHT_FLUSH):
            create_consumables(hand.run, Kind.SPECTRAL)


@mod.joker("sixth_sense", "Sixth Sense", Rarity.UNCOMMON, cost=6)
class SixthSense(Joker):
    text = "If your first hand of a round is a single 6, destroys it and creates a spectral"
    copyable = False

    def destroys(self, hand: ScoringHand, card: PlayingCard) -> bool:
        if lone_six := _is_lone_opener(hand) and card.has_rank("6"):
            create_consumables(hand.run, Kind.SPECTRAL)
        return lone_six


@mod.joker("perkeo", "Perkeo", Rarity.LEGENDARY, cost=20)
class Perkeo(Joker):
    text = (
        "As you leave the shop, copies one of your consumables at random. The copy is Negative, so "
        "it needs no slot"
    )

    def on_shop_left(self, run: Run) -> None:
        if run.consumables:
            chosen = run.random.choice(self.key, run.consumables)
            gain_item(run, replace(chosen, id=run.new_id(), edition=Edition.NEGATIVE))


@mod.joker("riff_raff", "Riff-Raff", Rarity.COMMON, cost=6)
class RiffRaff(Joker):
    text = "Creates up to {count} common jokers as a round starts"
    count = 2

    def on_blind_selected(self, run: Run) -> None:
        create_jokers(run, Rarity.COMMON, self.count)


@mod.joker("marble_joker", "Marble Joker", Rarity.UNCOMMON, cost=6)
class MarbleJoker(Joker):
    text = "Adds a Stone card to your deck as a round starts"

    def on_blind_selected(self, run: Run) -> None:
        add_card(run, replace(run.random.card(self.key), enhancement=Enhancement.STONE))


@mod.joker("certificate", "Certificate", Rarity.UNCOMMON, cost=6)
class Certificate(Joker):
    text = (
        "As a round starts, adds a random card with a random seal to your hand. It stays in your "
        "deck"
    )

    def on_deal(self, run: Run) -> None:
        seal = roll_trait(run, f"{self.key}:seal", tuple(Seal))
        add_card(run, replace(run.random.card(self.key), seal=seal), HAND)


@mod.joker("dna", "DNA", Rarity.RARE, cost=8)
class DNA(Joker):
    text = (
        "If your first hand of a round is a single card, adds a copy to your hand. It stays in "
        "your deck"
    )

    def before_hand(self, hand: ScoringHand) -> None:
        if _is_lone_opener(hand):
            add_card(hand.run, hand.scoring[0], HAND)


@mod.joker("midas_mask", "Midas Mask", Rarity.UNCOMMON, cost=7)
class MidasMask(Joker):
    short_name = "Midas"
    text = "Scoring face cards turn into Gold cards"
    copyable = False

    def before_hand(self, hand: ScoringHand) -> None:
        for card in filter(hand.modifiers.is_face, hand.scoring):
            hand.change_card(card, enhancement=Enhancement.GOLD)


@mod.joker("burnt_joker", "Burnt Joker", Rarity.RARE, cost=8)
class BurntJoker(Joker):
    text = "Your first discard of a round raises the level of the hand type that those cards make"

    def before_discard(self, discard: Discard) -> None:
        if discard.is_first:
            discard.run.level_up(classify(discard.cards, discard.run.modifiers).type)


def _is_lone_opener(hand: ScoringHand) -> bool:
    return len(hand.played) == 1 and not hand.earlier_hands
