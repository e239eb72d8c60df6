"""Judges a row of jokers by what it scores on some typical hands."""

from collections.abc import Iterable, Sequence
from math import log, prod
from typing import NamedTuple

from msgspec.structs import replace

from antehall_engine.bots.combos import SUITS, Cards, by_suit
from antehall_engine.bots.estimates import FACTOR, GROWTH, INCOME
from antehall_engine.bots.trial import try_play
from antehall_engine.bots.work import Work
from antehall_engine.poker.card import Edition
from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.poker.hands import classify
from antehall_engine.poker.values import HandType
from antehall_engine.round.state import stack
from antehall_engine.run.core.definitions import Content
from antehall_engine.run.core.state import Item, RoundNotes, RunSeat
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.round_end import RENT

_ROUNDS_OF_GROWTH = 3
_KEY_SAMPLES = 3
_DRAW_PILE = 32  # Halfway through a round.


class _Sample(NamedTuple):
    type: HandType
    played: Cards
    held: Cards
    chance: float  # That a turn can be brought to such a hand.


def _sample(played: str, held: str, chance: float) -> _Sample:
    def cards(codes: str) -> Cards:
        # No real card has the number 0.
        return tuple(replace(STANDARD_DECK[code], id=f"{code}#0") for code in codes.split())

    return _Sample(classify(cards(played)).type, cards(played), cards(held), chance)


# Between them they hold every rank and suit about equally often.
_SAMPLES = (
    _sample("AS JS 8S 6S 3S", "KH 9D 5C", 0.2),
    _sample("KH 10H 9H 5H 4H", "QS 7D 6C", 0.2),
    _sample("AD QD 8D 7D 2D", "10S 9H 4C", 0.2),
    _sample("KC JC 9C 6C 4C", "AH 7S 3D", 0.2),
    _sample("JD 10C 9S 8H 7D", "AC 4S 3H", 0.3),
    _sample("QH QC QD 5S 5D", "KS 8C 6H", 0.25),
    _sample("7S 7H 7C", "JH 9D 2C", 0.2),
    _sample("AH AC 6D 6S", "QS 8D 5H", 0.65),
    _sample("10S 10D", "KD 7C 4H", 1),
)
_SAMPLE_CARDS = {card.id: card for sample in _SAMPLES for card in (*sample.played, *sample.held)}


class Appraisal(NamedTuple):
    round_score: float  # About what a whole round would come to.
    income: float  # Dollars a round.
    hand_scores: Sequence[float]  # Of the samples.

    def gain_over(self, other: "Appraisal") -> float:
        """As a logarithm, so that gains add up and mean the same in every ante."""
        return log(self.round_score / other.round_score)


def in_scoring_order(content: Content, jokers: Iterable[Item]) -> tuple[Item, ...]:
    """Those that add come before those that multiply. It ignores the order given."""

    def place(item: Item) -> tuple[bool, bool, bool, str]:
        eats_neighbour = item.key == "ceremonial_dagger"
        multiplies = content.get(Joker, item.key).multiplies or item.key == "brainstorm"
        return eats_neighbour, multiplies, item.edition is Edition.POLYCHROME, item.id

    row = sorted(jokers, key=place)
    blueprints = [item for item in row if item.key == "blueprint"]
    row = [item for item in row if item.key != "blueprint"]
    copied = [content.get(Joker, item.key).copied_hooks for item in row]
    scorers = [at for at, hooks in enumerate(copied) if "on_hand" in hooks]
    at = max(scorers, default=0)
    return (*row[:at], *blueprints, *row[at:])


class Appraiser:
    """Stages the middle of a round without a boss, to try jokers and levels in it."""

    def __init__(self, run: Run) -> None:
        self._run = run
        deck = run.deck
        self._stage = replace(
            run.freeze(),
            deck=replace(
                deck,
                cards={**deck.cards, **_SAMPLE_CARDS},
                starting_size=deck.starting_size + len(_SAMPLE_CARDS),
            ),
            round=replace(
                run.round, zones=stack([*deck.cards][:_DRAW_PILE]), plays_left=3, discards_left=1
            ),
            notes=RoundNotes(),
        )
        suited = by_suit(deck.cards.values(), run.modifiers)
        shares = {suit: len(suited[suit]) / max(1, len(deck.cards)) for suit in SUITS}
        self._chances = [
            min(0.85, sample.chance * (4 * shares[sample.played[0].suit]) ** 3)
            if sample.type is HandType.FLUSH
            else sample.chance
            for sample in _SAMPLES
        ]

    def appraise(self, jokers: Iterable[Item]) -> Work[Appraisal]:
        seat = self._with(jokers)
        return self._sum_up(seat, (yield from self._score_samples(seat)))

    def estimate(self, jokers: Iterable[Item], now: Appraisal) -> Work[Appraisal]:
        """Quicker than `appraise`: it tries only the samples that count for most `now`."""
        seat, shares = self._with(jokers), self._shares(now.hand_scores)
        before = after = 1.0
        for at in sorted(shares, key=shares.__getitem__)[-_KEY_SAMPLES:]:
            before += now.hand_scores[at]
            after += yield from self._score(seat, _SAMPLES[at])
        return self._sum_up(seat, [score * (after / before) for score in now.hand_scores])

    def gains_by_level(self, now: Appraisal) -> Work[dict[HandType, float]]:
        """What one more level of each hand type would add to the jokers that are owned."""
        seat = self._with(self._run.jokers)
        levels = {sample.type: self._run.level(sample.type) + 1 for sample in _SAMPLES}
        raised = yield from self._score_samples(replace(seat, levels=levels))
        gains = {}
        for hand_type in levels:
            scores = [
                new if sample.type is hand_type else old
                for sample, old, new in zip(_SAMPLES, now.hand_scores, raised, strict=True)
            ]
            gains[hand_type] = log(self._mean_score(scores) / self._mean_score(now.hand_scores))
        return gains

    def _with(self, jokers: Iterable[Item]) -> RunSeat:
        row = in_scoring_order(self._run.content, map(self._rounds_later, jokers))
        return replace(self._stage, jokers=row)

    def _rounds_later(self, joker: Item) -> Item:
        counter = max(0, joker.counter + _ROUNDS_OF_GROWTH * GROWTH.get(joker.key, 0))
        # Restarting its count keeps a joker that acts every so often from seeming to act always.
        return replace(joker, counter=counter, ticks=self._run.hands_played, debuffed=False)

    def _sum_up(self, seat: RunSeat, scores: Sequence[float]) -> Appraisal:
        run = Run.of(seat, self._run.ruleset)
        rules, active = run.modifiers, [joker.key for joker in run.row if joker.is_active]
        round_score = (
            self._mean_score(scores)
            * max(1, rules.hands) ** 0.8
            * 1.05 ** min(6, rules.discards)
            * 1.1 ** min(4, rules.hand_size - 8)
            * prod(FACTOR.get(key, 1) for key in active)
        )
        income = (
            sum(payout(run) for _, _, payout in run.listeners(Joker.payout))
            + sum(INCOME.get(key, 0) for key in active)
            - sum(RENT for joker in seat.jokers if joker.rental)
        )
        return Appraisal(round_score, income, scores)

    def _mean_score(self, scores: Sequence[float]) -> float:
        return 1 + sum(self._shares(scores).values())

    def _shares(self, scores: Sequence[float]) -> dict[int, float]:
        """What each sample adds to the mean score of one who takes the best that can be had."""
        shares, none_yet = {}, 1.0
        for at in sorted(range(len(scores)), key=scores.__getitem__, reverse=True):
            shares[at] = none_yet * self._chances[at] * scores[at]
            none_yet *= 1 - self._chances[at]
        return shares

    def _score_samples(self, seat: RunSeat) -> Work[list[float]]:
        scores = []
        for sample in _SAMPLES:
            scores.append((yield from self._score(seat, sample)))
        return scores

    def _score(self, seat: RunSeat, sample: _Sample) -> Work[float]:
        return try_play(seat, self._run.ruleset, sample.played, sample.held)
