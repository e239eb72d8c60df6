import pytest

from antehall_engine.poker.values import HandType
from antehall_engine.run import blinds, piles
from antehall_engine.run.core.state import CardTarget
from antehall_engine.testing import Solo, rolling

# Hands, with their plain chips and mult.
PAIR = "KS KH"  # 30 x 2
TRIPLE = "2S 2H 2D"  # 36 x 3
TWO_PAIR = "2S 2H 3D 3C"  # 30 x 2
QUADS = "2S 2H 2D 2C"  # 68 x 7
STRAIGHT = "2S 3H 4D 5C 6S"  # 50 x 4
FLUSH = "2H 3H 4H 5H 7H"  # 56 x 4
FULL_HOUSE = "2S 2H 2D 3C 3S"  # 52 x 4


def bonus(key, played, held=""):
    """The chips and mult with the joker, less those without it."""
    plain, helped = (Solo(jokers).play(played, held).result for jokers in ("", key))
    return helped[0] - plain[0], helped[1] - plain[1]


@pytest.mark.parametrize(
    ("key", "played", "chips", "mult", "miss"),
    [
        ("greedy_joker", "KD KS:wild 2D", 30, 2 + 3 + 3, PAIR),
        ("lusty_joker", PAIR, 30, 2 + 3, "KS KD 2H"),
        ("wrathful_joker", PAIR, 30, 2 + 3, "KS:stone"),
        ("gluttonous_joker", "KC KS", 30, 2 + 3, PAIR),
        ("onyx_agate", "KC KS", 30, 2 + 7, PAIR),
        ("arrowhead", PAIR, 30 + 50, 2, "KD KH"),
        ("jolly_joker", "2H 2H 4H 5H 7H", 55, 4 + 8, FLUSH),
        ("zany_joker", QUADS, 68, 7 + 12, TWO_PAIR),
        ("mad_joker", FULL_HOUSE, 52, 4 + 10, QUADS),
        ("crazy_joker", STRAIGHT, 50, 4 + 12, FLUSH),
        ("droll_joker", FLUSH, 56, 4 + 10, STRAIGHT),
        ("sly_joker", TRIPLE, 36 + 50, 3, "KS"),
        ("wily_joker", TRIPLE, 36 + 100, 3, PAIR),
        ("clever_joker", TWO_PAIR, 30 + 80, 2, QUADS),
        ("devious_joker", STRAIGHT, 50 + 100, 4, FLUSH),
        ("crafty_joker", FLUSH, 56 + 80, 4, STRAIGHT),
        ("the_duo", PAIR, 30, 2 * 2, "KS"),
        ("the_trio", FULL_HOUSE, 52, 4 * 3, PAIR),
        ("the_family", QUADS, 68, 7 * 4, FULL_HOUSE),
        ("the_order", STRAIGHT, 50, 4 * 3, FLUSH),
        ("the_tribe", FLUSH, 56, 4 * 2, STRAIGHT),
        ("half_joker", "KS KH 2C", 30, 2 + 20, "KS KH 2C 3C"),
        ("fibonacci", "AS 2H 3D 5H 8H:stone", 5 + 11 + 50, 1 + 8, PAIR),
        ("fibonacci", STRAIGHT, 50, 4 + 3 * 8, "4S"),
        ("even_steven", STRAIGHT, 50, 4 + 3 * 4, "QS"),
        ("odd_todd", "AS 2H 3D 4C 5S", 55 + 3 * 31, 4, "JS"),
        ("scholar", "AS AH", 32 + 2 * 20, 2 + 2 * 4, PAIR),
        ("walkie_talkie", "4S 4H 10S 10H", 48 + 4 * 10, 2 + 4 * 4, PAIR),
        ("scary_face", PAIR, 30 + 2 * 30, 2, "AS KH"),
        ("smiley_face", PAIR, 30, 2 + 2 * 5, "AS KH"),
        ("photograph", "2S 2H KS:red KH", 20 + 34, 2 * 2 * 2, "AS KH"),
        ("triboulet", "KS KH QS QH", 60, 2 * 2**4, "JS"),
        ("flower_pot", TWO_PAIR, 30, 2 * 3, "2S 2H 3D 3D 9C"),
        ("flower_pot", "2S:wild 2H 3S 3C", 30, 2 * 3, "2S:wild 2H 3S 3H"),
        ("seeing_double", "KC KS", 30, 2 * 2, PAIR),
        ("seeing_double", "KH:wild KS", 30, 2 * 2, "KC:wild"),
        ("hack", STRAIGHT, 50 + 2 + 3 + 4 + 5, 4, "6S"),
        ("sock_and_buskin", "KS:mult KH", 30 + 20, 2 + 4 + 4, "AS"),
        ("splash", "KS KH 2C", 32, 2, PAIR),
        ("four_fingers", "2H 4H 6H 8H KS", 35 + 20, 4, "2H 4H 6H KS"),
        ("four_fingers", "2H 3H 4H 5S KH", 100 + 24, 8, PAIR),
        ("four_fingers", "2H 3S 4H 5S 5D", 30 + 19, 4, PAIR),
        ("shortcut", "AS 3H 4D 6C 7S", 30 + 31, 4, "2S 5H 6D 7C 8S"),
        ("smeared_joker", "2H 3D 4H 5D 7H", 56, 4, "2H 3D 4H 5D 7S"),
    ],
)
def test_jokers_that_read_the_played_cards(key, played, chips, mult, miss):
    assert Solo(key).play(played).result == (chips, mult)
    assert bonus(key, miss) == (0, 0)


@pytest.mark.parametrize(
    ("key", "held", "mult", "miss"),
    [
        ("baron", "KD KC QD", 2 * 1.5 * 1.5, "KD:stone"),
        ("shoot_the_moon", "QD QC KD", 2 + 2 * 13, "KD"),
        ("raised_fist", "AD 9C 2D:stone", 2 + 2 * 9, ""),
        ("raised_fist", "3D 3C:steel", 2 * 1.5 + 2 * 3, "3D:stone"),
        ("blackboard", "2S 3C 4H:wild", 2 * 3, "2S 3H"),
        ("blackboard", "", 2 * 3, "2S:stone"),
        ("mime", "2D:steel:red", 2 * 1.5**3, "2D:mult"),
    ],
)
def test_jokers_that_read_the_held_cards(key, held, mult, miss):
    assert Solo(key).play(PAIR, held).result == (30, mult)
    assert bonus(key, PAIR, miss) == (0, 0)


@pytest.mark.parametrize(
    ("key", "others", "state", "chips", "mult"),
    [
        ("joker", "", {}, 30, 2 + 4),
        ("stuntman", "", {}, 30 + 250, 2),
        ("hanging_chad", "", {}, 30 + 2 * 10, 2),
        ("banner", "", {}, 30 + 3 * 30, 2),
        ("blue_joker", "", {}, 30 + 2 * 50, 2),
        ("bull", "", {"money": 7}, 30 + 2 * 7, 2),
        ("bootstraps", "", {"money": 14}, 30, 2 + 2 * 2),
        ("supernova", "", {"times_played": {HandType.PAIR: 4}}, 30, 2 + 5),
        ("throwback", "", {"blinds_skipped": 3}, 30, 2 * 1.75),
        ("fortune_teller", "", {"times_used": {"death": 2, "justice": 1, "mars": 1}}, 30, 2 + 3),
        ("abstract_joker", "egg", {}, 30, 2 + 2 * 3),
        ("joker_stencil", "egg joker_stencil", {}, 30, 2 * 4 * 4),
        ("swashbuckler", "egg splash showman", {}, 30, 2 + 2 + 1 + 2),
        ("baseball_card", "showman joker showman", {}, 30, (2 * 1.5 + 4) * 1.5),
        ("blueprint", "blueprint joker", {}, 30, 2 + 3 * 4),
        ("blueprint", "", {}, 30, 2),
        ("blueprint", "brainstorm joker", {}, 30, 2 + 4),
        ("blueprint", "swashbuckler", {}, 30, 2 + 5 + 5),
        ("brainstorm", "joker", {}, 30, 2 + 4),
        ("joker", "the_duo brainstorm", {}, 30, (2 + 4) * 2 + 4),
    ],
)
def test_jokers_that_read_the_run(key, others, state, chips, mult):
    assert Solo(f"{key} {others}", **state).play(PAIR).result == (chips, mult)


def test_brainstorm_copies_the_first_joker_in_its_own_place():
    assert Solo("the_duo joker brainstorm").play(PAIR).result == (30, (2 * 2 + 4) * 2)


@pytest.mark.parametrize(
    ("key", "added", "chips", "mult"),
    [
        ("steel_joker", "2C:steel " * 5, 30, 2 * 2),
        ("stone_joker", "2C:stone " * 2, 30 + 2 * 25, 2),
        ("drivers_license", "2C:bonus " * 16, 30, 2 * 3),
        ("drivers_license", "2C:bonus " * 15, 30, 2),
        ("erosion", "2C", 30, 2),
    ],
)
def test_jokers_that_count_the_deck(key, added, chips, mult):
    assert Solo(key).add_to_deck(added).play(PAIR).result == (chips, mult)


def test_erosion_counts_from_the_decks_own_starting_size():
    solo = Solo("erosion", "the_hanged_man", deck="abandoned_deck").start("2C 3C 4C")
    assert solo.use("the_hanged_man", "2C 3C").play("5S").result == (10, 1 + 2 * 4)


@pytest.mark.parametrize(("key", "last"), [("acrobat", (30, 2 * 3)), ("dusk", (30 + 20, 2))])
def test_jokers_for_the_last_hand(key, last):
    solo = Solo(key)
    assert [solo.play(PAIR).result for _ in range(4)] == [(30, 2)] * 3 + [last]


def test_mystic_summit_needs_all_discards_spent():
    solo = Solo("mystic_summit").discard("2C").discard("2C")
    assert solo.play(PAIR).result == (30, 2)
    assert solo.discard("2C").play(PAIR).result == (30, 2 + 15)


def test_card_sharp_needs_the_type_earlier_in_the_same_round():
    solo = Solo("card_sharp")
    assert [solo.play(cards).result[1] for cards in (PAIR, "2C", PAIR)] == [2, 1, 2 * 3]
    assert solo.win().play(PAIR).result[1] == 2


def test_loyalty_card_fires_on_every_sixth_hand_since_it_appeared():
    solo = Solo("loyalty_card", times_played={HandType.PAIR: 2})
    assert [solo.win().result[1] for _ in range(6)] == [1, 1, 1, 1, 1, 4]
    assert solo["jokers"][0]["handsSince"] == 6


def test_misprint_adds_0_to_23_mult():
    solo = Solo("misprint").start().set_round(plays_left=200)
    assert {solo.play("2C").result[1] - 1 for _ in range(150)} == set(range(24))


@pytest.mark.parametrize(("roll", "mult"), [(0.49, 2 * 1.5), (0.5, 2)])
def test_bloodstone_rolls_1_in_2_for_each_heart(roll, mult):
    with rolling(roll):
        assert Solo("bloodstone").play(PAIR).result == (30, mult)


@pytest.mark.parametrize(("roll", "result"), [(0.24, (25 + 20, 3)), (0.25, (30, 2))])
def test_space_joker_levels_up_in_time_for_the_hand(roll, result):
    with rolling(roll):
        assert Solo("space_joker").play(PAIR).result == result


def test_oops_all_6s_doubles_the_odds_each_time():
    with rolling(0.99):
        assert Solo("space_joker oops_all_6s").play(PAIR).level("pair") == 1
        assert Solo("space_joker oops_all_6s oops_all_6s").play(PAIR).level("pair") == 2


def test_pareidolia_makes_faces_of_all_cards_for_jokers_and_bosses():
    assert Solo("pareidolia smiley_face").play("2C 3C:stone").result == (57, 1 + 2 * 5)
    assert Solo("pareidolia", boss="the_plant").play("2C").result == (5, 1)


def test_hiker_pays_from_the_cards_next_trigger_and_for_good():
    solo = Solo("hiker").play("KS:red")
    assert solo.result == (5 + 10 + 15, 1)
    assert solo["deck"]["KS"]["extraChips"] == 10


def test_the_idol_doubles_for_its_rank_and_suit():
    solo = Solo("the_idol")
    with solo.edit() as run:
        run.targets = {**run.targets, "the_idol": CardTarget("K", "H")}
    assert solo["jokers"][0].items() >= {"rank": "K", "suit": "H"}.items()
    assert solo.play("KS KH KD:wild QH QS").result[1] == 4 * 2 * 2


def test_the_idol_aims_at_a_card_of_the_deck_or_else_the_ace_of_spades():
    solo = Solo("the_idol", deck="checkered_deck")
    assert {solo.win()["jokers"][0]["suit"] for _ in range(8)} == {"S", "H"}
    with solo.edit() as run:
        piles.destroy_cards(run, list(run.deck.cards.values()))
        blinds.pick_joker_targets(run)
    assert solo.seat.targets["the_idol"] == CardTarget("A", "S")


def test_ancient_joker_wants_another_suit_after_each_round():
    solo = Solo("ancient_joker")
    for _ in range(6):
        suit = solo["jokers"][0]["suit"]
        assert solo.win(f"2{suit}").result[1] == 1.5
        assert solo["jokers"][0]["suit"] != suit
