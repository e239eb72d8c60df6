import pytest
from hypothesis import given
from hypothesis import strategies as st

from antehall_engine import GameState, StateValidator, calculate_hand_score
from antehall_engine.chance import game_key
from antehall_engine.modes.classic import ClassicOptions
from antehall_engine.moves import Reroll, Resign, SelectCards
from antehall_engine.poker.deck import STANDARD_DECK
from tests.engine.support.content import MODES

CLASSIC = MODES["classic"]
HAND_ORDER = [rank + suit for rank in [*"AKQJ", "10", *"98765432"] for suit in "SHDC"]


def start(seed="seed", players=("ada", "bo"), **options):
    return CLASSIC.start(ClassicOptions(**options), players, game_key(seed))


def hand(game, index=0):
    return CLASSIC.private_view(game.shared, game.seats[index])["hand"]


def act(game, action, count, index=0):
    return CLASSIC.apply(game, index, SelectCards(action, hand(game, index)[:count]))[0]


def result(game, index=0):
    settlement = CLASSIC.settlement(game.seats[index])
    return settlement and settlement.result


def test_each_seat_has_its_own_shuffle_and_a_seed_repeats_it():
    assert hand(start(), 0) != hand(start(), 1)
    assert hand(start()) == hand(start(players=["cy"])) != hand(start("another"))


def test_reaching_the_target_exactly_wins_at_once():
    score = calculate_hand_score(hand(start())[:1]).score
    assert result(act(start(target_score=score), "play", 1)) == "WIN"
    assert result(act(start(target_score=score + 1), "play", 1)) is None


def test_the_last_play_wins_or_loses():
    assert result(act(start(plays=1, target_score=1), "play", 1)) == "WIN"
    assert result(act(start(plays=1), "play", 1)) == "LOSE"


def test_running_out_of_cards_loses():
    game = start(discards=52)
    for _ in range(10):
        game = act(game, "discard", 5)
    assert (len(hand(game)), result(game)) == (2, None)
    assert result(act(game, "discard", 2)) == "LOSE"


def test_a_discard_scores_nothing():
    game = act(act(start(), "play", 1), "discard", 3)
    view = CLASSIC.public_view(game.shared, game.seats[0])
    assert (view["currentActionScore"], view["playsLeft"], view["discardsLeft"]) == (0, 4, 2)
    assert view["totalScore"] == calculate_hand_score(hand(start())[:1]).score
    assert view["remainingDeckCount"] == 40


def test_a_command_of_a_run_is_in_the_wrong_phase():
    assert CLASSIC.apply(start(), 0, Reroll()).code == "WRONG_PHASE"


def test_ranking_is_by_score_and_then_by_seat():
    game = act(start(players="abc"), "play", 1, index=2)
    for index in range(3):
        game, _ = CLASSIC.apply(game, index, Resign())
    assert CLASSIC.ranking(game) == [2, 0, 1]


@pytest.mark.parametrize(
    ("action", "cards", "code"),
    [
        ("fold", "", "INVALID_ACTION"),
        ("discard", "", "EMPTY_SELECTED_CARDS"),
        ("discard", "x x x x x x", "CARDS_LIMIT_EXCEEDED"),
        ("discard", "{absent} {absent} 1X", "INVALID_CARD_FORMAT"),
        ("discard", "{absent} {absent}", "DUPLICATE_SELECTED_CARDS"),
        ("discard", "{held} {absent}", "CARD_NOT_IN_HAND"),
        ("discard", "?1", "CARD_NOT_IN_HAND"),
        (" Discard", "{held}", "NO_DISCARDS_LEFT"),
    ],
)
def test_the_first_fault_in_the_protocols_order_is_reported(action, cards, code):
    game = start(discards=0)
    absent = next(card for card in STANDARD_DECK if card not in hand(game))
    selected = cards.format(held=hand(game)[0], absent=absent).split()
    assert CLASSIC.apply(game, 0, SelectCards(action, tuple(selected))).code == code


@given(st.text(), st.integers(5, 16), st.randoms(use_true_random=False))
def test_random_rounds_conserve_cards_and_keep_the_hand_full_and_sorted(seed, hand_size, random):
    game = start(seed, plays=12, discards=52, hand_size=hand_size, target_score=10**9)
    rival, total = game.seats[1], 0
    while result(game) is None:
        cards = random.sample(hand(game), random.randint(1, min(5, len(hand(game)))))
        action = random.choice(["play", "discard"])
        game, _ = CLASSIC.apply(game, 0, SelectCards(action, tuple(cards)))
        total += calculate_hand_score(cards).score if action == "play" else 0
        round = game.seats[0].round
        StateValidator().assert_valid(GameState(STANDARD_DECK, round.zones))
        assert sum(len(zone.cards) for zone in round.zones.values()) == 52
        assert len(round.hand) == hand_size or not round.draw_pile
        assert list(round.hand) == sorted(round.hand, key=HAND_ORDER.index)
        assert not set(cards) & set(round.hand)
        assert round.total_score == total
    assert game.seats[1] is rival
