import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from antehall_engine import calculate_hand_score
from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.poker.hands import classify

VECTORS = (Path(__file__).parents[1] / "vectors/scoring.jsonl").read_text().splitlines()
PLAIN = [case for case in map(json.loads, VECTORS) if case["id"].startswith("plain-")]


@pytest.mark.parametrize(
    ("played", "hand_type", "scoring", "chips", "mult"),
    [
        ("10S KD 2C", "high_card", "KD", 5 + 10, 1),
        ("QS KD AC 2H 3S", "high_card", "AC", 5 + 11, 1),
        ("2H 5H 9H JH", "high_card", "JH", 5 + 10, 1),
        ("KH KS 5D", "pair", "KH KS", 10 + 20, 2),
        ("3H 9S AD 3C 9D", "two_pair", "3H 9S 3C 9D", 20 + 24, 2),
        ("7H 7S 7D 2C", "three_of_a_kind", "7H 7S 7D", 30 + 21, 3),
        ("AS 2D 3C 4H 5S", "straight", "AS 2D 3C 4H 5S", 30 + 25, 4),
        ("AS KD QC JH 10S", "straight", "AS KD QC JH 10S", 30 + 51, 4),
        ("2H 5H 9H JH JH", "flush", "2H 5H 9H JH JH", 35 + 36, 4),
        ("4H 4S 4D QC QS", "full_house", "4H 4S 4D QC QS", 40 + 32, 4),
        ("8H 8S 2D 8D 8C", "four_of_a_kind", "8H 8S 8D 8C", 60 + 32, 7),
        ("8H 8H 2H 8H 8H", "four_of_a_kind", "8H 8H 8H 8H", 60 + 32, 7),
        ("5C 4C 3C 2C AC", "straight_flush", "5C 4C 3C 2C AC", 100 + 25, 8),
        ("6H 6S 6D 6C 6H", "five_of_a_kind", "6H 6S 6D 6C 6H", 120 + 30, 12),
        ("6H 6H 6H 2H 2H", "flush_house", "6H 6H 6H 2H 2H", 140 + 22, 14),
        ("6H 6H 6H 6H 6H", "flush_five", "6H 6H 6H 6H 6H", 160 + 30, 16),
    ],
)
def test_only_the_cards_that_form_the_hand_score(played, hand_type, scoring, chips, mult):
    result = calculate_hand_score(played.split())
    assert (result.hand_type, result.valid_cards) == (hand_type, tuple(scoring.split()))
    assert (result.base_score, result.multiplier, result.score) == (chips, mult, chips * mult)


@pytest.mark.parametrize("case", PLAIN, ids=lambda case: case["id"])
def test_plain_vectors(case):
    result, expected = calculate_hand_score(case["played"]), case["expect"]
    assert result.hand_type == expected["handType"]
    assert list(result.valid_cards) == [case["played"][index] for index in expected["scoring"]]
    assert (result.base_score, result.multiplier) == (expected["chips"], expected["mult"])
    assert result.score == expected["score"]


@pytest.mark.slow
def test_all_five_card_hands_match_the_textbook_counts():
    assert Counter(classify(hand).type for hand in combinations(STANDARD_DECK.values(), 5)) == {
        "straight_flush": 40,
        "four_of_a_kind": 624,
        "full_house": 3_744,
        "flush": 5_108,
        "straight": 10_200,
        "three_of_a_kind": 54_912,
        "two_pair": 123_552,
        "pair": 1_098_240,
        "high_card": 1_302_540,
    }


@pytest.mark.parametrize("typed", ["10h", " 10H ", "TH", "th", "10♥", "T♡", "10♥\ufe0f", "10 H"])
def test_cards_as_people_type_them(typed):
    assert calculate_hand_score([typed]).valid_cards == ("10H",)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ([], "1 to 5 cards, not 0"),
        (["2H"] * 6, "1 to 5 cards, not 6"),
        (["1H"], "'1H' is not a card"),
        ([7], "7 is not a card"),
        ("KH KS", "as a list"),
    ],
)
def test_bad_hands(cards, message):
    with pytest.raises(ValueError, match=message):
        calculate_hand_score(cards)
