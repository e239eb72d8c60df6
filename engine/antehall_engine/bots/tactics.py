"""Chooses what to play or discard: the best hand now, or the best prospects for the next."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from antehall_engine.bots.combos import Cards, combos, entries, fill_up, others, spare_first
from antehall_engine.bots.draws import Draw, draws
from antehall_engine.bots.position import is_blank
from antehall_engine.bots.trial import try_play
from antehall_engine.bots.work import Work
from antehall_engine.moves import SelectCards
from antehall_engine.poker.card import Edition, Enhancement, PlayingCard
from antehall_engine.poker.hands import MAX_PLAYED, classify
from antehall_engine.poker.values import hand_value
from antehall_engine.run.core.working_run import Run

_MOST_DRAWS = 6  # That are worth a trial.
_SAFETY = 1.5  # A play that wins by this much ends the search: luck will hardly undo it.
_TYPICAL_CARD_CHIPS = 30
_GAIN_WORTH_A_DISCARD = 1.35
_GAIN_WORTH_A_PLAY = 1.6


class _Candidate(NamedTuple):
    score: float
    cards: Cards
    combo: Cards


class _Prospect(NamedTuple):
    score: float
    draw: Draw
    needs: frozenset[str]  # The entries that must stay in hand.


class _Throw(NamedTuple):
    expected: float  # Of the hand that can be played afterwards.
    cards: Cards


class Turn:
    """One choice of cards, in a round that asks for `to_go` more."""

    def __init__(self, run: Run, to_go: float, seat: int, *, alone: bool) -> None:
        # A last hand that falls short loses, however narrowly, unless a teammate makes up for it.
        self._all_or_nothing = alone and to_go < inf and run.round.plays_left == 1
        self._run, self._state, self._to_go = run, run.freeze(), to_go
        self._hand, self._seat = run.hand, seat
        self._forced = run.card(run.notes.forced) if run.notes.forced else None
        self._unseen = [run.deck.cards[entry] for entry in run.round.draw_pile]

    def decide(self) -> Work[SelectCards]:
        plays = yield from self._plays()
        best = plays[0]
        plays_left, discards_left = self._run.round.plays_left, self._run.round.discards_left
        if best.score >= self._to_go or not self._unseen:
            return _play(best)
        if discards_left:
            throws_left = discards_left if plays_left == 1 else min(2, discards_left)
            throw = yield from self._best_throw(plays, throws_left)
            is_gain = throw.expected > best.score * _GAIN_WORTH_A_DISCARD
            is_blind = 2 * sum(map(is_blank, self._hand)) > len(self._hand)
            if throw.cards and (is_gain or is_blind or self._all_or_nothing):
                return SelectCards("discard", entries(throw.cards))
        elif plays_left > 1 and best.score * plays_left < self._to_go:
            # With no discards left, a weak play does the work of one.
            throw = yield from self._best_throw(plays, min(2, plays_left - 1))
            if throw.cards:
                weak = yield from self._try(throw.cards, throw.cards)
                if weak.score + throw.expected > best.score * _GAIN_WORTH_A_PLAY:
                    return _play(weak)
        return _play(best)

    def _plays(self) -> Work[list[_Candidate]]:
        """Best first. Of equals, the one that brings more new cards."""
        plays = []
        for combo in sorted(combos(self._hand, self._run.modifiers), key=len, reverse=True):
            filled = fill_up(
                combo, spare_first(others(self._hand, combo), self._seat), self._forced
            )
            plays.append((yield from self._try(filled, combo)))
            if plays[-1].score >= self._to_go * _SAFETY:
                break
            if self._run.row and len(combo) < MAX_PLAYED:  # Some jokers count cards.
                plays.append((yield from self._try(fill_up(combo, (), self._forced), combo)))
        return sorted(plays, key=lambda play: (play.score, len(play.cards)), reverse=True)

    def _try(self, cards: Cards, combo: Cards) -> Work[_Candidate]:
        cards = tuple(sorted(cards, key=_multiplies))
        score = yield from try_play(
            self._state, self._run.ruleset, cards, others(self._hand, cards)
        )
        return _Candidate(score, cards, combo)

    def _best_throw(self, plays: Sequence[_Candidate], throws_left: int) -> Work[_Throw]:
        """Tries keeping the cards of each prospect, and throwing the most spare of the rest."""
        prospects = yield from self._prospects(plays)
        throws = []
        for kept in dict.fromkeys(prospect.draw.held for prospect in prospects):
            yield
            cards = fill_up((), spare_first(others(self._hand, kept), self._seat), self._forced)
            # Later throws are smaller, and may be wanted for other hands.
            drawn = round(len(cards) * (1 + 0.5 * (throws_left - 1)))
            throws.append(_Throw(self._expect(prospects, cards, drawn), cards))
        return max(throws, key=lambda throw: (bool(throw.cards), throw.expected))

    def _prospects(self, plays: Sequence[_Candidate]) -> Work[list[_Prospect]]:
        """The hands that are held and the most promising of those that may come, best first."""
        scored = [(play.score, Draw(play.combo, ())) for play in plays]
        promising = []
        yield
        for draw in draws(self._hand, self._unseen, self._run.modifiers):
            yield
            promising.append((self._promise(draw), draw))
        promising.sort(key=lambda pair: pair[0], reverse=True)

        round = self._state.round
        later = replace(self._state, round=round.spend_discard() if round.discards_left else round)
        for _, draw in promising[:_MOST_DRAWS]:
            cards, rest = draw.completed(), others(self._hand, draw.held)
            cards = fill_up(cards, spare_first(rest, self._seat), None)
            score = yield from try_play(later, self._run.ruleset, cards, others(rest, cards))
            scored.append((score, draw))
        scored.sort(key=lambda pair: pair[0], reverse=True)
        return [_Prospect(score, draw, frozenset(entries(draw.held))) for score, draw in scored]

    def _promise(self, draw: Draw) -> float:
        """A first guess at its worth, which leaves out the jokers."""
        hand_type = classify(draw.completed(), self._run.modifiers).type
        chips, mult = hand_value(hand_type, self._run.level(hand_type))
        return draw.chance(MAX_PLAYED, len(self._unseen)) * (chips + _TYPICAL_CARD_CHIPS) * mult

    def _expect(self, prospects: Sequence[_Prospect], thrown: Cards, drawn: int) -> float:
        """The mean score of the best prospect that comes about."""
        gone = entries(thrown)
        expected, none_yet = 0.0, 1.0
        for score, draw, needs in prospects:
            if needs.isdisjoint(gone):
                chance = draw.chance(drawn, len(self._unseen))
                expected += none_yet * chance * self._use_of(score)
                none_yet *= 1 - chance
        return expected + none_yet * self._use_of(prospects[-1].score)

    def _use_of(self, score: float) -> float:
        if score >= self._to_go:
            return self._to_go
        return score / 10 if self._all_or_nothing else score


def _play(play: _Candidate) -> SelectCards:
    return SelectCards("play", entries(play.cards))


def _multiplies(card: PlayingCard) -> bool:
    return card.enhancement is Enhancement.GLASS or card.edition is Edition.POLYCHROME
