"""Jokers that make money."""

from antehall_engine.content.jokers.bases import Counts, TargetsCard
from antehall_engine.modding import (
    Discard,
    Enhancement,
    Growth,
    Joker,
    JokerStatus,
    Kind,
    Mod,
    PlayingCard,
    Rarity,
    RoundEnd,
    Run,
    ScoringHand,
    Suit,
)

mod = Mod("earners")


class _CountsMoney(Counts):
    value_text = "${value} a round"
    value_kind = "money"

    def payout(self, run: Run) -> int:
        return int(self._worth(run))


@mod.joker("business_card", "Business Card", Rarity.COMMON, cost=4)
class BusinessCard(Joker):
    short_name = "Business"
    text = "Each scoring face card has 1 chance in {odds} of paying ${money}"
    odds = 2
    money = 2

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if hand.modifiers.is_face(card) and hand.run.one_in(self.odds, self.key):
            hand.earn(self.money)


@mod.joker("golden_ticket", "Golden Ticket", Rarity.COMMON, cost=5)
class GoldenTicket(Joker):
    short_name = "Ticket"
    text = "Pays ${money} for each scoring Gold card"
    money = 4
    needs_in_deck = Enhancement.GOLD

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if card.enhancement is Enhancement.GOLD:
            hand.earn(self.money)


@mod.joker("rough_gem", "Rough Gem", Rarity.UNCOMMON, cost=7)
class RoughGem(Joker):
    text = "Pays ${money} for each scoring Diamond"
    money = 1

    def on_card(self, hand: ScoringHand, card: PlayingCard) -> None:
        if hand.modifiers.has_suit(card, Suit.DIAMONDS):
            hand.earn(self.money)


@mod.joker("reserved_parking", "Reserved Parking", Rarity.COMMON, cost=6)
class ReservedParking(Joker):
    short_name = "Parking"
    text = (
        "Each face card that stays in your hand when you play has 1 chance in {odds} of paying "
        "${money}"
    )
    odds = 2
    money = 1

    def on_held(self, hand: ScoringHand, card: PlayingCard) -> None:
        if hand.modifiers.is_face(card) and hand.run.one_in(self.odds, self.key):
            hand.earn(self.money)


@mod.joker("to_do_list", "To Do List", Rarity.COMMON, cost=4)
class ToDoList(Joker):
    text = "Pays ${money} whenever you play the hand type shown, which changes every round"
    money = 4

    def grow_on_created(self, run: Run) -> Growth:
        return self.changed(hand=run.random_visible_hand(self.key))

    def status(self, run: Run) -> JokerStatus:
        return {"hand": self.item.hand} if self.item.hand else {}

    def before_hand(self, hand: ScoringHand) -> None:
        if hand.type is self.item.hand:
            hand.earn(self.money)

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self.changed(hand=end.run.random_visible_hand(self.key, other_than=self.item.hand))


@mod.joker("matador", "Matador", Rarity.UNCOMMON, cost=7)
class Matador(Joker):
    text = (
        "Pays ${money} when the boss blocks your hand, debuffs a scoring card, halves the hand, "
        "lowers its level or takes all your money"
    )
    money = 8

    def on_hand(self, hand: ScoringHand) -> None:
        if hand.boss_triggered:
            hand.earn(self.money)

    def on_blocked_hand(self, hand: ScoringHand) -> None:
        hand.earn(self.money)


@mod.joker("faceless_joker", "Faceless Joker", Rarity.COMMON, cost=4)
class FacelessJoker(Joker):
    text = "Pays ${money} when you discard {faces} or more face cards at once"
    money = 5
    faces = 3

    def on_discard(self, discard: Discard) -> None:
        if sum(map(discard.run.modifiers.is_face, discard.cards)) >= self.faces:
            discard.run.money += self.money


@mod.joker("mail_in_rebate", "Mail-In Rebate", Rarity.COMMON, cost=4)
class MailInRebate(TargetsCard):
    short_name = "Rebate"
    text = "Pays ${money} for each card you discard of the rank shown, which changes every round"
    money = 5
    targets_rank = True

    def on_card_discarded(self, discard: Discard, card: PlayingCard) -> None:
        if self._is_target(discard.run, card):
            discard.run.money += self.money


@mod.joker("trading_card", "Trading Card", Rarity.UNCOMMON, cost=6)
class TradingCard(Joker):
    short_name = "Trading"
    text = "If your first discard of a round is a single card, destroys it and pays ${money}"
    money = 3
    copyable = False

    def on_card_discarded(self, discard: Discard, card: PlayingCard) -> None:
        if discard.is_first and len(discard.cards) == 1:
            discard.destroyed.add(card)
            discard.run.money += self.money


@mod.joker("egg", "Egg", Rarity.COMMON, cost=4)
class Egg(Joker):
    text = "Sells for ${money} more after each round"
    money = 3
    value_kind = "sell_value"
    copyable = False

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self.changed(sell_bonus=self.item.sell_bonus + self.money)


@mod.joker("gift_card", "Gift Card", Rarity.UNCOMMON, cost=6)
class GiftCard(Joker):
    text = "After each round, all your jokers and consumables sell for ${money} more"
    money = 1
    copyable = False

    def on_round_end(self, end: RoundEnd) -> None:
        end.raise_sell_values(self.money)


@mod.joker("golden_joker", "Golden Joker", Rarity.COMMON, cost=6)
class GoldenJoker(Joker):
    text = "Pays ${money} after each round"
    money = 4
    copyable = False

    def payout(self, run: Run) -> int:
        return self.money


@mod.joker("delayed_gratification", "Delayed Gratification", Rarity.COMMON, cost=4)
class DelayedGratification(Joker):
    short_name = "Delayed"
    text = "If you discard nothing in a round, pays ${money} for each discard you had"
    money = 2
    copyable = False

    def payout(self, run: Run) -> int:
        return 0 if run.notes.discards_used else self.money * run.round.discards_left


@mod.joker("cloud_9", "Cloud 9", Rarity.UNCOMMON, cost=7)
class Cloud9(_CountsMoney):
    text = "After each round, pays ${money} for each 9 in your whole deck"
    money = 1
    copyable = False
    counts_cards = True

    def _worth(self, run: Run) -> int:
        return self.money * run.deck.ranks["9"]


@mod.joker("rocket", "Rocket", Rarity.UNCOMMON, cost=6)
class Rocket(Joker):
    text = "Pays ${start} after each round. Every boss you beat raises that by ${gain}"
    value_text = "${value} a round"
    value_kind = "money"
    start = 1
    gain = 2
    copyable = False
    can_perish = False

    def grow_on_round_end(self, end: RoundEnd) -> Growth:
        return self.counter + self.gain if end.was_boss else self.counter

    def payout(self, run: Run) -> int:
        return int(self.counter)


@mod.joker("satellite", "Satellite", Rarity.UNCOMMON, cost=6)
class Satellite(_CountsMoney):
    text = "After each round, pays ${money} for each different planet you have used in the run"
    money = 1
    copyable = False

    def _worth(self, run: Run) -> int:
        return self.money * len(run.uses_of(Kind.PLANET))
