"""Boss blinds."""

from collections.abc import Sequence
from typing import ClassVar

from antehall_engine.modding import (
    Boss,
    Discard,
    DrawCause,
    Mod,
    Modifiers,
    OwnedJoker,
    PlayingCard,
    Run,
    ScoringHand,
    Suit,
    disable_boss,
    resolve_discard,
)

mod = Mod("bosses")


class _DebuffsSuit(Boss):
    text = "{suit} are debuffed: they score nothing and have no effect"
    suit: ClassVar[Suit]

    def debuffs(self, run: Run, card: PlayingCard) -> bool:
        return run.modifiers.has_suit(card, self.suit)


class _Finisher(Boss):
    is_finisher = True


@mod.boss("the_hook", "The Hook")
class TheHook(Boss):
    text = "After you play a hand, {count} random cards that you still hold are discarded"
    count = 2

    def on_play(self, run: Run, played: Sequence[PlayingCard]) -> None:
        hooked = run.random.shuffle_cards(self.key, run.hand)[: self.count]
        if hooked:
            resolve_discard(Discard(run, [card for card in run.hand if card in hooked]))


@mod.boss("the_ox", "The Ox")
class TheOx(Boss):
    text = "Playing your most played hand type sets your money to $0"
    min_ante = 6
    uses_marked_hand = True

    def before_hand(self, hand: ScoringHand) -> None:
        if hand.type is hand.run.marked_hand:
            hand.run.money = 0
            hand.boss_triggered = True


@mod.boss("the_house", "The House")
class TheHouse(Boss):
    text = "Your first cards of the round are dealt face down"
    min_ante = 2

    def hides(self, run: Run, card: PlayingCard, cause: DrawCause) -> bool:
        return cause is DrawCause.OPENING


@mod.boss("the_wall", "The Wall")
class TheWall(Boss):
    text = "A far higher target: {multiple} times the small blind's"
    min_ante = 2
    multiple = 4


@mod.boss("the_wheel", "The Wheel")
class TheWheel(Boss):
    text = "Each card you draw has 1 chance in {odds} of being face down"
    min_ante = 2
    odds = 7

    def hides(self, run: Run, card: PlayingCard, cause: DrawCause) -> bool:
        return run.one_in(self.odds, self.key)


@mod.boss("the_arm", "The Arm")
class TheArm(Boss):
    text = "Each hand type you play loses a level for the rest of the run"
    min_ante = 2

    def before_hand(self, hand: ScoringHand) -> None:
        if hand.run.level(hand.type) > 1:
            hand.level_up(-1)
            hand.boss_triggered = True


@mod.boss("the_club", "The Club")
class TheClub(_DebuffsSuit):
    suit = Suit.CLUBS


@mod.boss("the_fish", "The Fish")
class TheFish(Boss):
    text = "The cards you draw after playing a hand are face down"
    min_ante = 2

    def hides(self, run: Run, card: PlayingCard, cause: DrawCause) -> bool:
        return cause is DrawCause.AFTER_PLAY


@mod.boss("the_psychic", "The Psychic")
class ThePsychic(Boss):
    text = "You must play {cards} cards, or the hand scores nothing"
    cards = 5

    def blocks(self, hand: ScoringHand) -> bool:
        return len(hand.played) < self.cards


@mod.boss("the_goad", "The Goad")
class TheGoad(_DebuffsSuit):
    suit = Suit.SPADES


@mod.boss("the_water", "The Water")
class TheWater(Boss):
    text = "You have no discards"
    min_ante = 2

    def set_up(self, run: Run) -> None:
        run.note(boss_took=run.round.discards_left)
        run.change_round(discards_left=0)

    def on_disabled(self, run: Run) -> None:
        run.change_round(discards_left=run.round.discards_left + run.notes.boss_took)


@mod.boss("the_window", "The Window")
class TheWindow(_DebuffsSuit):
    suit = Suit.DIAMONDS


@mod.boss("the_manacle", "The Manacle")
class TheManacle(Boss):
    text = "You hold one card fewer"

    def adjust(self, modifiers: Modifiers) -> None:
        modifiers.hand_size -= 1


@mod.boss("the_eye", "The Eye")
class TheEye(Boss):
    text = "Each hand type scores only once in this round"
    min_ante = 3

    def blocks(self, hand: ScoringHand) -> bool:
        return hand.type in hand.earlier_hands


@mod.boss("the_mouth", "The Mouth")
class TheMouth(Boss):
    text = "Only the hand type that you play first can score in this round"
    min_ante = 2

    def blocks(self, hand: ScoringHand) -> bool:
        return bool(hand.earlier_hands) and hand.type is not hand.earlier_hands[0]


@mod.boss("the_plant", "The Plant")
class ThePlant(Boss):
    text = "Face cards are debuffed: they score nothing and have no effect"
    min_ante = 4

    def debuffs(self, run: Run, card: PlayingCard) -> bool:
        return run.modifiers.is_face(card)


@mod.boss("the_serpent", "The Serpent")
class TheSerpent(Boss):
    text = "After each play or discard you draw exactly {cards} cards"
    min_ante = 5
    cards = 3

    def cards_to_draw(self, cause: DrawCause, usual: int) -> int:
        return usual if cause in (DrawCause.OPENING, DrawCause.HAND_GREW) else self.cards


@mod.boss("the_pillar", "The Pillar")
class ThePillar(Boss):
    text = (
        "Cards that you played earlier in this ante are debuffed: they score nothing and have no "
        "effect"
    )

    def debuffs(self, run: Run, card: PlayingCard) -> bool:
        return card.id in run.played_this_ante


@mod.boss("the_needle", "The Needle")
class TheNeedle(Boss):
    text = "You may play only one hand, but the target is that of the small blind"
    min_ante = 2
    multiple = 1

    def set_up(self, run: Run) -> None:
        run.note(boss_took=run.round.plays_left - 1)
        run.change_round(plays_left=1)

    def on_disabled(self, run: Run) -> None:
        run.change_round(plays_left=run.round.plays_left + run.notes.boss_took)


@mod.boss("the_head", "The Head")
class TheHead(_DebuffsSuit):
    suit = Suit.HEARTS


@mod.boss("the_tooth", "The Tooth")
class TheTooth(Boss):
    text = "Each card you play costs ${money}"
    min_ante = 3
    money = 1

    def on_play(self, run: Run, played: Sequence[PlayingCard]) -> None:
        run.money -= self.money * len(played)


@mod.boss("the_flint", "The Flint")
class TheFlint(Boss):
    text = "Each hand type starts with half its usual chips and Mult"
    min_ante = 2

    def on_base(self, hand: ScoringHand) -> None:
        hand.set_score((hand.chips + 1) // 2, (hand.mult + 1) // 2)
        hand.boss_triggered = True


@mod.boss("the_mark", "The Mark")
class TheMark(Boss):
    text = "Face cards are dealt face down"
    min_ante = 2

    def hides(self, run: Run, card: PlayingCard, cause: DrawCause) -> bool:
        return run.modifiers.is_face(card)


@mod.boss("amber_acorn", "Amber Acorn")
class AmberAcorn(_Finisher):
    text = "Your jokers are shuffled and lie face down"

    def set_up(self, run: Run) -> None:
        run.row = run.random.shuffle_jokers(self.key, run.row)
        for owned in run.row:
            owned.mark(id=run.new_id(), face_down=True)
        run.refresh()


@mod.boss("verdant_leaf", "Verdant Leaf")
class VerdantLeaf(_Finisher):
    text = (
        "All playing cards are debuffed until you sell a joker: they score nothing and have no "
        "effect"
    )

    def debuffs(self, run: Run, card: PlayingCard) -> bool:
        return True

    def on_joker_sold(self, run: Run) -> None:
        disable_boss(run)


@mod.boss("violet_vessel", "Violet Vessel")
class VioletVessel(_Finisher):
    text = "A far higher target: {multiple} times the small blind's"
    multiple = 6


@mod.boss("crimson_heart", "Crimson Heart")
class CrimsonHeart(_Finisher):
    text = "One random joker is debuffed and has no effect. It is another one for each hand"

    def after_draw(self, run: Run, cause: DrawCause) -> None:
        if cause in (DrawCause.OPENING, DrawCause.AFTER_PLAY) and (jokers := self._candidates(run)):
            spared = [owned for owned in jokers if not owned.item.debuffed]
            chosen = run.random.shuffle_jokers(self.key, spared or jokers)[0]
            for owned in run.row:
                owned.mark(debuffed=owned is chosen)
            run.refresh()

    def _candidates(self, run: Run) -> Sequence[OwnedJoker]:
        return [owned for owned in run.row if owned.item.rounds_left != 0]


@mod.boss("cerulean_bell", "Cerulean Bell")
class CeruleanBell(_Finisher):
    text = (
        "One random card of your hand must be in every selection, until it is played or discarded"
    )

    def after_draw(self, run: Run, cause: DrawCause) -> None:
        if run.notes.forced is None and run.round.hand:
            run.note(forced=run.random.shuffle_cards(self.key, run.hand)[0].id)
