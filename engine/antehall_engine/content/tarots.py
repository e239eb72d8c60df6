"""Tarots."""

from collections.abc import Sequence
from typing import ClassVar

from antehall_engine.modding import (
    RANKS,
    Consumable,
    Edition,
    Enhancement,
    Kind,
    Message,
    Mod,
    OwnedJoker,
    PlayingCard,
    Run,
    Suit,
    change_card,
    create_consumables,
    create_jokers,
    create_named_consumable,
    destroy_cards,
    overwrite_card,
    roll_certain_edition,
    roll_rarity,
    sell_value,
)

mod = Mod("tarots")


class _Tarot(Consumable):
    category = Kind.TAROT
    cost = 3


class _Enhances(_Tarot):
    text = "The selected card turns into a {enhancement} card"
    enhancement: ClassVar[Enhancement]
    min_cards = max_cards = 1

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        for card in cards:
            change_card(run, card, enhancement=self.enhancement)


class _EnhancesTwo(_Enhances):
    text = "Up to {max_cards} selected cards turn into {enhancement} cards"
    max_cards = 2


class _ChangesSuit(_Tarot):
    text = "Up to {max_cards} selected cards turn into {suit}"
    suit: ClassVar[Suit]
    min_cards, max_cards = 1, 3

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        for card in cards:
            change_card(run, card, suit=self.suit)


class NeedsPlainJoker(Consumable):
    """Acts on a random joker that has no edition."""

    def obstacle(self, run: Run, cards: Sequence[PlayingCard]) -> str | None:
        return (
            Message("needs a joker without an edition")
            if all(j.item.edition for j in run.row)
            else None
        )

    def _give_edition(self, run: Run, edition: Edition | None) -> OwnedJoker:
        plain = [owned for owned in run.row if not owned.item.edition]
        chosen = run.random.shuffle_jokers(f"{self.key}:joker", plain)[0]
        chosen.mark(edition=edition)
        return chosen


@mod.consumable("the_fool", "The Fool")
class TheFool(_Tarot):
    text = "Creates a copy of the last tarot or planet you used, unless that was The Fool"
    needs_room = True

    def obstacle(self, run: Run, cards: Sequence[PlayingCard]) -> str | None:
        if run.last_used in (None, self.key):
            return Message("needs another tarot or a planet to have been used last")
        return None

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        assert run.last_used is not None
        create_named_consumable(run, run.last_used)


@mod.consumable("the_magician", "The Magician")
class TheMagician(_EnhancesTwo):
    enhancement = Enhancement.LUCKY


@mod.consumable("the_high_priestess", "The High Priestess")
class TheHighPriestess(_Tarot):
    short_name = "Priestess"
    text = "Creates up to {count} random planets"
    count = 2
    needs_room = True

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        create_consumables(run, Kind.PLANET, self.count)


@mod.consumable("the_empress", "The Empress")
class TheEmpress(_EnhancesTwo):
    enhancement = Enhancement.MULT


@mod.consumable("the_emperor", "The Emperor")
class TheEmperor(_Tarot):
    text = "Creates up to {count} random tarots"
    count = 2
    needs_room = True

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        create_consumables(run, Kind.TAROT, self.count)


@mod.consumable("the_hierophant", "The Hierophant")
class TheHierophant(_EnhancesTwo):
    enhancement = Enhancement.BONUS


@mod.consumable("the_lovers", "The Lovers")
class TheLovers(_Enhances):
    enhancement = Enhancement.WILD


@mod.consumable("the_chariot", "The Chariot")
class TheChariot(_Enhances):
    enhancement = Enhancement.STEEL


@mod.consumable("justice", "Justice")
class Justice(_Enhances):
    enhancement = Enhancement.GLASS


@mod.consumable("the_hermit", "The Hermit")
class TheHermit(_Tarot):
    text = "Doubles your money, adding at most ${most}"
    most = 20

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        run.money += min(max(0, run.money), self.most)


@mod.consumable("the_wheel_of_fortune", "The Wheel of Fortune")
class TheWheelOfFortune(_Tarot, NeedsPlainJoker):
    short_name = "Wheel"
    text = "1 chance in {odds} that a random joker gets an edition: Foil, Holographic or Polychrome"
    odds = 4

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        if run.one_in(self.odds, self.key):
            self._give_edition(run, roll_certain_edition(run, f"{self.key}:edition"))


@mod.consumable("strength", "Strength")
class Strength(_Tarot):
    text = "Up to {max_cards} selected cards go up one rank; an Ace turns into a 2"
    min_cards, max_cards = 1, 2
    is_fallback = True

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        for card in cards:
            change_card(run, card, rank=RANKS[(RANKS.index(card.rank) + 1) % len(RANKS)])


@mod.consumable("the_hanged_man", "The Hanged Man")
class TheHangedMan(_Tarot):
    text = "Up to {max_cards} selected cards are destroyed"
    min_cards, max_cards = 1, 2

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        destroy_cards(run, cards)


@mod.consumable("death", "Death")
class Death(_Tarot):
    text = "Of two selected cards, the left one turns into a copy of the right one"
    min_cards = max_cards = 2

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        left, right = cards
        overwrite_card(run, left, right)


@mod.consumable("temperance", "Temperance")
class Temperance(_Tarot):
    text = "Pays what all your jokers would sell for, up to ${most}. You keep them"
    most = 50

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        run.money += min(sum(sell_value(run, owned.item) for owned in run.row), self.most)


@mod.consumable("the_devil", "The Devil")
class TheDevil(_Enhances):
    enhancement = Enhancement.GOLD


@mod.consumable("the_tower", "The Tower")
class TheTower(_Enhances):
    enhancement = Enhancement.STONE


@mod.consumable("the_star", "The Star")
class TheStar(_ChangesSuit):
    suit = Suit.DIAMONDS


@mod.consumable("the_moon", "The Moon")
class TheMoon(_ChangesSuit):
    suit = Suit.CLUBS


@mod.consumable("the_sun", "The Sun")
class TheSun(_ChangesSuit):
    suit = Suit.HEARTS


@mod.consumable("judgement", "Judgement")
class Judgement(_Tarot):
    text = "Creates a random joker"
    needs_joker_room = True

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        stream = f"rarity:{self.key}" if run.modifiers.eternal_percent else "rarity"
        create_jokers(run, roll_rarity(run, stream))


@mod.consumable("the_world", "The World")
class TheWorld(_ChangesSuit):
    suit = Suit.SPADES
