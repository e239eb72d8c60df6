"""The words of the game that texts use. Enhancements, editions and seals are in `traits`."""

from antehall_engine.modding import PERISHABLE_ROUNDS, RENT, Mod, Term

mod = Mod("terms")


@mod.term("ante", "Ante")
class Ante(Term):
    text = "One stage of a run: a small blind, a big blind and a boss. Each asks for higher scores"
    words = ("ante",)


@mod.term("blind", "Blind")
class Blind(Term):
    text = "A target score to reach in one round. A small or big blind can be skipped for a tag"
    words = ("blind",)


@mod.term("cash_out", "Cash-out")
class CashOut(Term):
    text = "The money that you are paid after a round, before the shop opens"
    words = ("cash-out",)


@mod.term("consumable", "Consumable")
class Consumable(Term):
    text = "A tarot, a planet or a spectral. You keep it in a slot until you use it, once"
    words = ("consumable",)


@mod.term("debuffed", "Debuffed")
class Debuffed(Term):
    text = "It scores nothing and has no effect. A debuffed card still helps to form a hand type"
    words = ("debuff", "debuffed")


@mod.term("duel", "Duel")
class Duel(Term):
    text = "A round of versus that you play against the other players' scores, with a life at stake"
    words = ("duel",)


@mod.term("edition", "Edition")
class Edition(Term):
    text = "A finish that adds a bonus: Foil, Holographic, Polychrome or Negative. One at most"
    words = ("edition",)


@mod.term("enhancement", "Enhancement")
class Enhancement(Term):
    text = (
        "Makes a playing card a Bonus, Mult, Wild, Glass, Steel, Stone, Gold or Lucky card. "
        "One at most"
    )
    words = ("enhancement", "enhanced")


@mod.term("eternal", "Eternal")
class Eternal(Term):
    text = "The joker cannot be sold or destroyed"
    words = ("eternal",)


@mod.term("face_card", "Face Card")
class FaceCard(Term):
    text = "A Jack, a Queen or a King"
    words = ("face card",)


@mod.term("face_down", "Face Down")
class FaceDown(Term):
    text = "It still counts, but you cannot see what it is"
    words = ("face down",)


@mod.term("hand_level", "Level")
class HandLevel(Term):
    text = "Each level of a hand type raises the chips and the Mult that it starts with"
    words = ("level",)


@mod.term("hand_type", "Hand Type")
class HandType(Term):
    text = "The poker hand that your played cards form, such as a Pair or a Flush"
    words = ("hand type",)


@mod.term("interest", "Interest")
class Interest(Term):
    text = "After each round you normally get $1 for every $5 that you hold, up to $5"
    words = ("interest",)


@mod.term("perishable", "Perishable")
class Perishable(Term):
    text = "The joker is debuffed for good after {rounds} rounds"
    words = ("perishable", "perish")
    rounds = PERISHABLE_ROUNDS


@mod.term("planet", "Planet")
class Planet(Term):
    text = "A consumable that raises the level of one hand type"
    words = ("planet",)


@mod.term("rental", "Rental")
class Rental(Term):
    text = "The joker costs ${rent} after every round"
    words = ("rental", "rent")
    rent = RENT


@mod.term("reroll", "Reroll")
class Reroll(Term):
    text = "Pay to replace the cards that the shop offers. Each reroll in one shop costs more"
    words = ("reroll", "rerolling")


@mod.term("scoring_card", "Scoring Card")
class ScoringCard(Term):
    text = "A played card that is part of the hand type, such as either card of a Pair"
    words = ("scoring",)


@mod.term("seal", "Seal")
class Seal(Term):
    text = "A Gold, Red, Blue or Purple mark that gives a playing card one more effect. One at most"
    words = ("seal",)


@mod.term("sell_value", "Sell Value")
class SellValue(Term):
    text = "What you get for selling an item: normally half its price, and at least $1"
    words = ("sell value", "sell for", "sells for")


@mod.term("spectral", "Spectral")
class Spectral(Term):
    text = "A rare consumable with a strong effect, which often comes at a cost"
    words = ("spectral",)


@mod.term("tag", "Tag")
class Tag(Term):
    text = "The reward for skipping a blind. It acts once, as soon as it can"
    words = ("tag",)


@mod.term("tarot", "Tarot")
class Tarot(Term):
    text = "A consumable that changes the cards you select, or gives you money or items"
    words = ("tarot",)


@mod.term("trigger", "Trigger")
class Trigger(Term):
    text = "One count of a card, with all its effects and the jokers that answer to it"
    words = ("trigger", "retrigger")


@mod.term("voucher", "Voucher")
class Voucher(Term):
    text = "An upgrade from the shop that lasts for the rest of the run"
    words = ("voucher",)
