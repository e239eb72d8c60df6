"""Finds the poker hands among some cards, and the cards that can best be spared.

It builds each hand from its best cards and tries no subsets, so a large hand costs little more.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from antehall_engine.bots.taste import liking
from antehall_engine.poker.card import RANKS, STONE, Edition, Enhancement, PlayingCard, Seal, Suit
from antehall_engine.poker.hand_rules import HandRules
from antehall_engine.poker.hands import MAX_PLAYED
from antehall_engine.poker.values import RANK_CHIPS

Cards = tuple[PlayingCard, ...]

SUITS = tuple(Suit)
RANKS_DOWNWARDS = (*reversed(RANKS), "A")  # The ace ends a straight at either end.

# Roughly what each trait adds when its card scores, in chips.
_TRAIT_CHIPS: dict[str | None, int] = {
    Enhancement.BONUS: 20,
    Enhancement.MULT: 25,
    Enhancement.LUCKY: 20,
    Enhancement.GLASS: 50,
    Enhancement.STEEL: -10,
    Edition.FOIL: 30,
    Edition.HOLOGRAPHIC: 40,
    Edition.POLYCHROME: 40,
    Seal.RED: 10,
    Seal.GOLD: 10,
}
_MOST_SETS = 3
_LIKING_CHIPS = 4


def card_chips(card: PlayingCard) -> float:
    """A rough measure by which to prefer one card to another."""
    if card.debuffed:
        return 0
    chips = RANK_CHIPS[card.rank] + card.extra_chips
    if card.enhancement or card.edition or card.seal:
        chips += sum(
            _TRAIT_CHIPS.get(key, 0) for key in (card.enhancement, card.edition, card.seal)
        )
    return chips


def best_first(cards: Iterable[PlayingCard]) -> list[PlayingCard]:
    return sorted(cards, key=card_chips, reverse=True)


def others(cards: Iterable[PlayingCard], taken: Iterable[PlayingCard]) -> Cards:
    ids = {card.id for card in taken}
    return tuple([card for card in cards if card.id not in ids])


def by_rank(cards: Iterable[PlayingCard]) -> dict[str, Cards]:
    groups: dict[str, Cards] = {}
    for card in cards:
        if card.enhancement is not STONE:
            groups[card.rank] = (*groups.get(card.rank, ()), card)
    return groups


def by_suit(cards: Iterable[PlayingCard], rules: HandRules) -> dict[str, list[PlayingCard]]:
    groups: dict[str, list[PlayingCard]] = {suit: [] for suit in SUITS}
    for card in cards:
        for suit in rules.flush_suits(card):
            groups[suit].append(card)
    return groups


def largest_sets(cards: Iterable[PlayingCard]) -> list[Cards]:
    return sorted(by_rank(cards).values(), key=len, reverse=True)[:_MOST_SETS]


def combos(hand: Sequence[PlayingCard], rules: HandRules) -> list[Cards]:
    """The cards that make each hand, without any that would only go along. Never empty."""
    cards = best_first(hand)
    found = [(cards[0],), *_sets(cards), *_straights(cards, rules)]
    for suited in by_suit(cards, rules).values():
        if len(suited) >= rules.straight_and_flush_size:
            found += [tuple(suited[:MAX_PLAYED]), *_straights(suited, rules)]
            found += [combo for combo in _sets(suited) if len(combo) == MAX_PLAYED]
    return list(dict.fromkeys(found))


def spare_first(cards: Sequence[PlayingCard], seat: int) -> list[PlayingCard]:
    """From the card that promises least for the next hand to the one that promises most."""
    ranked = [card for card in cards if card.enhancement is not STONE]
    ranks, suits = Counter([c.rank for c in ranked]), Counter([c.suit for c in ranked])

    def promise(card: PlayingCard) -> float:
        if card.enhancement is STONE:
            return 0
        if card.enhancement is Enhancement.STEEL and not card.debuffed:
            return 100
        worth = 8 * suits[card.suit] + 10 * ranks[card.rank] + card_chips(card)
        return worth + _LIKING_CHIPS * liking(seat, card.id)

    return sorted(cards, key=promise)


def fill_up(chosen: Cards, spare: Sequence[PlayingCard], forced: PlayingCard | None) -> Cards:
    """`chosen` and as many of `spare` as may go with it. A forced card displaces the last."""
    cards = (*chosen, *spare)[:MAX_PLAYED]
    return (forced, *cards[: MAX_PLAYED - 1]) if forced and forced not in cards else cards


def entries(cards: Iterable[PlayingCard]) -> tuple[str, ...]:
    return tuple([card.id for card in cards])


def _sets(cards: Sequence[PlayingCard]) -> Iterator[Cards]:
    sets = [group for group in largest_sets(cards) if len(group) >= 2]
    for group in sets:
        yield from (group[:size] for size in range(2, min(len(group), MAX_PLAYED) + 1))
    for first, second in permutations(sets, 2):
        if len(first) >= 3:
            yield first[:3] + second[:2]
        if first[0].rank < second[0].rank:  # Each two pair once.
            yield first[:2] + second[:2]


def _straights(cards: Sequence[PlayingCard], rules: HandRules) -> list[Cards]:
    """The two highest."""
    groups, widest_step = by_rank(cards), 2 if rules.straights_skip_ranks else 1
    found: list[Cards] = []
    line: list[PlayingCard] = []
    last_place = 0
    for place, rank in enumerate(RANKS_DOWNWARDS):
        if rank in groups:
            if place - last_place > widest_step:
                line = []
            line.append(groups[rank][0])
            last_place = place
            if len(line) >= rules.straight_and_flush_size:
                found.append(tuple(line[-MAX_PLAYED:]))
    return found[:2]
