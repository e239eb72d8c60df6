import pytest

from antehall_engine import Card, CombinationDetector, CombinationType, LowAceRankResolver


def spades(ranks):
    return [Card(id=f"c{n}", suit="spade", rank=rank) for n, rank in enumerate(ranks.split())]


@pytest.mark.parametrize(
    ("ranks", "kind", "rank", "metadata"),
    [
        ("5", CombinationType.SINGLE, 5, {}),
        ("5 5", CombinationType.PAIR, 5, {}),
        ("K K K", CombinationType.TRIPLE, 13, {}),
        ("A A A A", CombinationType.FOUR_OF_A_KIND, 14, {}),
        ("5 6 7 8 9", CombinationType.STRAIGHT, 9, {"length": 5, "low": 5, "high": 9}),
        ("A 9 K 10 Q J", CombinationType.STRAIGHT, 14, {"length": 6, "low": 9, "high": 14}),
    ],
)
def test_known_combinations(ranks, kind, rank, metadata):
    found = CombinationDetector().detect(spades(ranks))
    assert (found.type, found.rank, found.value, found.metadata) == (kind, rank, rank, metadata)


@pytest.mark.parametrize(
    ("ranks", "reason"),
    [
        ("", "empty"),
        ("5 5 5 5 5", "too many cards of same rank"),
        pytest.param("2 5 7 9 J", "no matching pattern", id="flush"),
        pytest.param("5 5 5 9 9", "no matching pattern", id="full house"),
        pytest.param("5 6 7 8", "no matching pattern", id="short straight"),
        pytest.param("5 6 7 8 9 9", "no matching pattern", id="straight with a repeat"),
        pytest.param("A 2 3 4 5", "no matching pattern", id="the ace is high"),
    ],
)
def test_unknown_combinations_give_a_reason(ranks, reason):
    found = CombinationDetector().detect(spades(ranks))
    assert (found.type, found.rank) == (CombinationType.UNKNOWN, None)
    assert found.metadata == {"reason": reason}
    assert len(found.cards) == len(ranks.split())


def test_shorter_straights():
    found = CombinationDetector(min_straight_length=3).detect(spades("7 5 6"))
    assert found.metadata == {"length": 3, "low": 5, "high": 7}


def test_a_low_ace_starts_a_straight():
    found = CombinationDetector(resolver=LowAceRankResolver()).detect(spades("2 3 4 5 A"))
    assert (found.type, found.rank) == (CombinationType.STRAIGHT, 5)
    assert [card.rank for card in found.cards] == ["A", "2", "3", "4", "5"]


def test_the_result_is_sorted_and_the_input_untouched():
    cards = spades("9 2 K")
    assert [card.rank for card in CombinationDetector().detect(cards).cards] == ["2", "9", "K"]
    assert cards == spades("9 2 K")
