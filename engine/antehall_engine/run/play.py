"""The scoring pipeline: when each hook runs as a hand is played.

Everything goes left to right, and the work is linear in the number of triggers.
"""

from collections.abc import Callable, Sequence
from typing import Any

from antehall_engine.events import Step, StepSource
from antehall_engine.poker.card import PlayingCard
from antehall_engine.round.events import hand_scored
from antehall_engine.run import piles
from antehall_engine.run.core.deck_edits import turn_up
from antehall_engine.run.core.definitions import Definition
from antehall_engine.run.core.owned_joker import OwnedJoker
from antehall_engine.run.core.state import Blind
from antehall_engine.run.core.working_run import Run, counted
from antehall_engine.run.hooks.boss import boss_of
from antehall_engine.run.hooks.items import Trait, traits_of
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import perks_of
from antehall_engine.run.hooks.scoring_hand import ScoringHand, Subject

_Answers = Sequence[tuple[Step, Callable[..., Any]]]

_HIDDEN: Step = {"source": "hidden"}
_CARD: Step = {"source": "card"}
_NOTHING: Subject = {}


def play_cards(run: Run, card_ids: Sequence[str]) -> None:
    """Plays these cards of the hand. Drawing, or ending the round, is left to the caller."""
    hand_before = run.round.hand
    card_ids = turn_up(run, card_ids)
    played = [run.card(card_id) for card_id in card_ids]
    run.round = run.round.lay_down(card_ids).spend_play()
    if run.blind is not Blind.BOSS:
        run.played_this_ante = (*run.played_this_ante, *card_ids)
    boss_of(run).on_play(run, played)

    hand = HandPipeline(run, played, hand_before)
    run.times_played = counted(run.times_played, hand.type)
    run.note(hands=(*run.notes.hands, hand.type))
    hand.count()
    result = hand.result()
    run.round = run.round.add_score(result.score)
    run.events.append({**hand_scored(run.setup.player, card_ids, result), "steps": hand.steps})
    run.fire(Joker.grow_after_hand, hand)


class HandPipeline(ScoringHand):
    """Takes a hand through its stages. `hand_before` has the ids of the hand before the play."""

    def __init__(self, run: Run, played: Sequence[PlayingCard], hand_before: Sequence[str]) -> None:
        super().__init__(run, played)
        self._hand_before = hand_before
        self._boss = boss_of(run)

    def count(self) -> None:
        run = self.run
        if self._boss.blocks(self):
            self._count_blocked()
            return
        self._face_boss()
        for cause, before_hand in self._answers(Joker.before_hand):
            self._cause = cause
            before_hand(self)
        self.held = run.hand
        self._retriggers = self._answers(Joker.retriggers)
        self._on_card = self._answers(Joker.on_card)
        super().count()
        self._end_stage()
        self._count_held()
        self._end_stage()
        self._count_jokers()
        for perk in perks_of(run):
            self._cause = {"source": "perk", "key": perk.key}
            perk.after_jokers(self)
        self._end_stage()
        self._destroy_cards()

    def count_base_only(self) -> None:
        """The hand type's chips and mult as the boss leaves them, before any card or joker."""
        self._face_boss()
        self._count_base()

    def _answers(self, hook: Callable[..., object]) -> _Answers:
        """For each joker that answers to the hook, its cause in the steps and what to call."""
        listeners = self.run.listeners(hook)
        return [(_joker_cause(owned), call) for owned, _, call in listeners] if listeners else ()

    def _count_blocked(self) -> None:
        self.boss_triggered = True
        self.steps.append({**_cause_of("boss", self._boss), "blocked": True})
        for cause, on_blocked_hand in self._answers(Joker.on_blocked_hand):
            self._cause = cause
            on_blocked_hand(self)
        self._end_stage()

    def _face_boss(self) -> None:
        self._cause = _cause_of("boss", self._boss)
        self._boss.before_hand(self)

    def _level(self) -> int:
        return self.run.level(self.type)

    def _count_base(self) -> None:
        self._end_stage()
        super()._count_base()
        self.steps.append(
            {"source": "hand", "key": self.type, "chips": int(self.chips), "mult": int(self.mult)}
        )
        self._cause = _cause_of("boss", self._boss)
        self._boss.on_base(self)

    def _count_card(self, place: int) -> None:
        card = self.scoring[place]
        self._subject = {"card": card.id}
        if card.debuffed:
            self.boss_triggered = True
            self._cause = _CARD
            if step := self._new_step():
                step["debuffed"] = True
            return
        repeats = _own_repeats(self.run, card)
        for cause, retriggers in self._retriggers:
            repeats += [cause] * retriggers(self, card)
        self._trigger_card(place)
        for cause in repeats:
            self._cause = cause
            if step := self._new_step():
                step["again"] = True
            self._trigger_card(place)

    def _trigger_card(self, place: int) -> None:
        self.got_lucky = False
        self._cause = _CARD
        super()._count_card(place)
        for trait in traits_of(self.run, self.scoring[place]):
            self._cause = _cause_of("card", trait)
            trait.on_scored(self)
        for cause, on_card in self._on_card:
            self._cause = cause
            on_card(self, self.scoring[place])

    def _count_held(self) -> None:
        answers = self._answers(Joker.on_held)
        held = [card for card in self.held if not card.debuffed and (card.enhancement or answers)]
        # Spectators get the steps too, so a held card goes by its place and not by its name.
        places = {card: place for place, card in enumerate(self._hand_before)} if held else {}
        for card in held:
            is_hidden = card.id in self.run.notes.face_down
            self._subject = {"held": places[card.id]} if card.id in places else _NOTHING
            room_before = self._room
            steps_before = len(self.steps)
            self._trigger_held(card, answers)
            if self._room != room_before:
                for cause in held_repeats(self.run, card):
                    self._cause = cause
                    if step := self._new_step():
                        step["again"] = True
                    self._trigger_held(card, answers)
            if is_hidden:
                self.steps[steps_before:] = map(_without_cause, self.steps[steps_before:])

    def _trigger_held(self, card: PlayingCard, answers: _Answers) -> None:
        for trait in traits_of(self.run, card):
            self._cause = _cause_of("card", trait)
            trait.on_held(self)
        for cause, on_held in answers:
            self._cause = cause
            on_held(self, card)

    def _count_jokers(self) -> None:
        self._subject = _NOTHING
        turns = {owned: on_hand for owned, _, on_hand in self.run.listeners(Joker.on_hand)}
        onlookers = self._answers(Joker.on_joker)
        for owned in self.run.row:
            key = owned.item.edition
            edition = self.run.content.get(Trait, key) if key and owned.is_active else None
            if edition and not edition.follows_joker:
                self._cause = _edition_cause(owned, edition)
                edition.on_scored(self)
            if owned in turns:
                self._cause = _joker_cause(owned)
                turns[owned](self)
            for cause, on_joker in onlookers:
                self._cause = cause
                on_joker(self, owned)
            if edition and edition.follows_joker:
                self._cause = _edition_cause(owned, edition)
                edition.on_scored(self)

    def _destroy_cards(self) -> None:
        destroyers = self.run.listeners(Joker.destroys)
        lost = [
            card
            for card in self.scoring
            if (destroyers and any(destroys(self, card) for _, _, destroys in destroyers))
            or (
                card.enhancement
                and any(trait.breaks(self.run) for trait in traits_of(self.run, card))
            )
        ]
        for card in lost:
            self.steps.append({"source": "card", "card": card.id, "destroyed": True})
        piles.destroy_cards(self.run, lost)


def held_repeats(run: Run, card: PlayingCard) -> list[Step]:
    """The cause of each further trigger of a held card."""
    repeats = _own_repeats(run, card)
    for owned, _, retriggers in run.listeners(Joker.held_retriggers):
        repeats += [_joker_cause(owned)] * retriggers()
    return repeats


def _own_repeats(run: Run, card: PlayingCard) -> list[Step]:
    if card.seal is None:
        return []
    seal = run.content.get(Trait, card.seal)
    return [_cause_of("card", seal)] * seal.retriggers


def _without_cause(step: Step) -> Step:
    hidden: Step = {**step, "source": "hidden"}
    hidden.pop("key", None)
    hidden.pop("item", None)
    hidden.pop("held", None)
    return hidden


def _cause_of(source: StepSource, definition: Definition) -> Step:
    return {"source": source, "key": definition.key}


def _joker_cause(joker: OwnedJoker) -> Step:
    if joker.item.face_down:
        return _HIDDEN
    return {"source": "joker", "key": joker.key, "item": joker.item.id}


def _edition_cause(joker: OwnedJoker, edition: Trait) -> Step:
    return _HIDDEN if joker.item.face_down else {**_joker_cause(joker), "edition": edition.key}
