"""Jokers that repeat a card, or another joker."""

from collections.abc import Sequence

from antehall_engine.modding import Joker, Mod, OwnedJoker, PlayingCard, Rarity, ScoringHand

mod = Mod("repeaters")


@mod.joker("mime", "Mime", Rarity.UNCOMMON, cost=5)
class Mime(Joker):
    text = "The effects of cards that stay in your hand happen one more time"

    def held_retriggers(self) -> int:
        return 1


@mod.joker("dusk", "Dusk", Rarity.UNCOMMON, cost=5)
class Dusk(Joker):
    text = "In the last hand that you can play in a round, every scoring card scores one more time"

    def retriggers(self, hand: ScoringHand, card: PlayingCard) -> int:
        return int(hand.is_last)


@mod.joker("hack", "Hack", Rarity.UNCOMMON, cost=6)
class Hack(Joker):
    text = "Each scoring 2, 3, 4 or 5 scores one more time"

    def retriggers(self, hand: ScoringHand, card: PlayingCard) -> int:
        return int(card.has_rank("2", "3", "4", "5"))


@mod.joker("sock_and_buskin", "Sock and Buskin", Rarity.UNCOMMON, cost=6)
class SockAndBuskin(Joker):
    short_name = "Buskin"
    text = "Each scoring face card scores one more time"

    def retriggers(self, hand: ScoringHand, card: PlayingCard) -> int:
        return int(hand.modifiers.is_face(card))


@mod.joker("hanging_chad", "Hanging Chad", Rarity.COMMON, cost=4)
class HangingChad(Joker):
    short_name = "Chad"
    text = "The first scoring card scores {times} more times"
    times = 2

    def retriggers(self, hand: ScoringHand, card: PlayingCard) -> int:
        return self.times if card is hand.scoring[0] else 0


@mod.joker("blueprint", "Blueprint", Rarity.RARE, cost=10)
class Blueprint(Joker):
    text = "Copies the effect of the joker on its right. Some jokers cannot be copied"

    def copies(self, row: Sequence[OwnedJoker]) -> OwnedJoker | None:
        return self.right_neighbour(row)


@mod.joker("brainstorm", "Brainstorm", Rarity.RARE, cost=10)
class Brainstorm(Joker):
    text = "Copies the effect of your leftmost joker. Some jokers cannot be copied"

    def copies(self, row: Sequence[OwnedJoker]) -> OwnedJoker | None:
        return None if row[0] is self else row[0]
