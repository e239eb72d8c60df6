"""Spectrals."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from antehall_engine.content.tarots import NeedsPlainJoker
from antehall_engine.modding import (
    FACES,
    HAND,
    RANKS,
    Consumable,
    Edition,
    Enhancement,
    HandType,
    Kind,
    Message,
    Mod,
    OwnedJoker,
    PlayingCard,
    Rarity,
    Run,
    Seal,
    Suit,
    add_card,
    change_card,
    change_cards,
    create_jokers,
    destroy_cards,
    duplicate_joker,
    roll_certain_edition,
    roll_trait,
)

mod = Mod("spectrals")

_VISIBLE_ENHANCEMENTS = [each for each in Enhancement if each is not Enhancement.STONE]


class _Spectral(Consumable):
    category = Kind.SPECTRAL
    cost = 4


class _Rare(_Spectral):
    """Found only by a roll of its own, in packs."""

    def in_pool(self, run: Run) -> bool:
        return False


class _NeedsHand(_Spectral):
    def obstacle(self, run: Run, cards: Sequence[PlayingCard]) -> str | None:
        return Message("needs at least two cards in your hand") if len(run.round.hand) < 2 else None

    def _destroy_at_random(self, run: Run, count: int) -> None:
        destroy_cards(run, run.random.shuffle_cards(f"{self.key}:destroy", run.hand)[:count])


class _Summons(_NeedsHand):
    text = "Destroys a random card in your hand, and adds {count} random enhanced {summoned}"
    count: ClassVar[int]
    ranks: ClassVar[Sequence[str]]

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        self._destroy_at_random(run, 1)
        for _ in range(self.count):
            card = run.random.card(self.key, self.ranks)
            enhancement = roll_trait(run, f"{self.key}:enhancement", _VISIBLE_ENHANCEMENTS)
            add_card(run, replace(card, enhancement=enhancement), HAND)


class _Seals(_Spectral):
    text = "The selected card gets a {seal} seal"
    seal: ClassVar[Seal]
    min_cards = max_cards = 1

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        change_card(run, cards[0], seal=self.seal)


@mod.consumable("familiar", "Familiar")
class Familiar(_Summons):
    count = 3
    ranks, summoned = FACES, "face cards"


@mod.consumable("grim", "Grim")
class Grim(_Summons):
    count = 2
    ranks, summoned = ("A",), "Aces"


@mod.consumable("incantation", "Incantation")
class Incantation(_Summons):
    count = 4
    ranks, summoned = RANKS[: RANKS.index("J")], "cards from 2 to 10"
    is_fallback = True


@mod.consumable("talisman", "Talisman")
class Talisman(_Seals):
    seal = Seal.GOLD


@mod.consumable("aura", "Aura")
class Aura(_Spectral):
    text = "The selected card gets a random edition: Foil, Holographic or Polychrome"
    min_cards = max_cards = 1

    def obstacle(self, run: Run, cards: Sequence[PlayingCard]) -> str | None:
        # A refusal would tell something about a face-down card.
        if cards[0].edition and cards[0].id not in run.notes.face_down:
            return Message("needs a card without an edition")
        return None

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        if not cards[0].edition:
            change_card(run, cards[0], edition=roll_certain_edition(run, self.key))


@mod.consumable("wraith", "Wraith")
class Wraith(_Spectral):
    text = "Creates a rare joker, and sets your money to $0"
    needs_joker_room = True

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        create_jokers(run, Rarity.RARE)
        run.money = 0


@mod.consumable("sigil", "Sigil")
class Sigil(_NeedsHand):
    text = "All the cards in your hand turn into one random suit"

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        suit = run.random.choice(self.key, tuple(Suit))
        change_cards(run, run.hand, suit=suit)


@mod.consumable("ouija", "Ouija")
class Ouija(_NeedsHand):
    text = (
        "All the cards in your hand turn into one random rank. You hold one card fewer for the "
        "rest of the run"
    )

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        rank = run.random.choice(self.key, RANKS)
        change_cards(run, run.hand, rank=rank)
        run.hand_size_lost += 1
        run.refresh()


@mod.consumable("ectoplasm", "Ectoplasm")
class Ectoplasm(_Spectral, NeedsPlainJoker):
    text = (
        "A random joker turns Negative, so it needs no slot. From then on you hold 1 card fewer; a "
        "second use costs 2 more, and so on"
    )

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        self._give_edition(run, Edition.NEGATIVE)
        run.hand_size_lost += 1 + run.times_used.get(self.key, 0)
        run.refresh()


@mod.consumable("immolate", "Immolate")
class Immolate(_NeedsHand):
    text = "{count} random cards in your hand are destroyed, and you get ${money}"
    count = 5
    money = 20

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        self._destroy_at_random(run, self.count)
        run.money += self.money


@mod.consumable("ankh", "Ankh")
class Ankh(_Spectral):
    text = "Copies one of your jokers at random, and destroys all the others"
    needs_joker_room = True

    def obstacle(self, run: Run, cards: Sequence[PlayingCard]) -> str | None:
        return None if run.row else Message("needs a joker")

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        chosen = run.random.shuffle_jokers(self.key, run.row)[0]
        _destroy_all_but(run, chosen)
        self._duplicate(run, chosen)

    def _duplicate(self, run: Run, chosen: OwnedJoker) -> None:
        duplicate_joker(run, chosen)


@mod.consumable("deja_vu", "Deja Vu")
class DejaVu(_Seals):
    seal = Seal.RED


@mod.consumable("hex", "Hex")
class Hex(_Spectral, NeedsPlainJoker):
    text = "One of your jokers turns Polychrome at random, and all the others are destroyed"

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        _destroy_all_but(run, self._give_edition(run, Edition.POLYCHROME))


@mod.consumable("trance", "Trance")
class Trance(_Seals):
    seal = Seal.BLUE


@mod.consumable("medium", "Medium")
class Medium(_Seals):
    seal = Seal.PURPLE


@mod.consumable("cryptid", "Cryptid")
class Cryptid(_Spectral):
    text = "Adds {count} copies of the selected card to your hand. They stay in your deck"
    count = 2
    min_cards = max_cards = 1

    def obstacle(self, run: Run, cards: Sequence[PlayingCard]) -> str | None:
        if run.room_for_cards_in_hand < self.count:
            limits = run.limits
            return Message(
                "would pass the limit of {hand} cards in hand or {deck} in a deck",
                hand=limits.hand,
                deck=limits.deck,
            )
        return None

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        for _ in range(self.count):
            add_card(run, cards[0], HAND)


@mod.consumable("the_soul", "The Soul")
class TheSoul(_Rare):
    text = "Creates a legendary joker"
    needs_joker_room = True

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        create_jokers(run, Rarity.LEGENDARY)


@mod.consumable("black_hole", "Black Hole")
class BlackHole(_Rare):
    text = "Every hand type gains a level"

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        for hand_type in HandType:
            run.level_up(hand_type)


def _destroy_all_but(run: Run, spared: OwnedJoker) -> None:
    for owned in list(run.row):
        if owned is not spared and not owned.item.eternal:
            run.destroy_joker(owned)
