import pytest

from antehall_engine import (
    Card,
    CardQuery,
    GameState,
    LowAceRankResolver,
    StateValidator,
    add_card_to_zone,
    create_zone,
    remove_card_from_zone,
    state_utils,
    zone_contains_card,
)

HAND = "player:p1:hand"
CARDS = [
    Card(id="c1", suit="spade", rank="A"),
    Card(id="c2", suit="heart", rank="5"),
    Card(id="c3", suit="spade", rank="5"),
]


def table(deck=("c1", "c2", "c3"), hand=(), players=("p1",)):
    zones = [create_zone("deck", "deck", cards=deck), create_zone(HAND, "hand", "p1", hand)]
    return GameState.of(CARDS, zones, players)


@pytest.mark.parametrize("kind", ["deck", "hand", "discard", "board", "removed", "custom"])
def test_the_six_zone_types(kind):
    zone = create_zone(id="z", type=kind)
    assert (zone.id, zone.type, zone.owner_id, zone.cards) == ("z", kind, None, ())


def test_an_unknown_zone_type_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"'pile'.*deck, hand, discard"):
        create_zone(id="z", type="pile")


def test_a_zone_copies_the_list_it_is_given():
    cards = ["c1"]
    zone = create_zone(id="deck", type="deck", cards=cards)
    cards.append("c2")
    assert zone.cards == ("c1",)


def test_adding_leaves_the_original_alone():
    zone = create_zone(id="deck", type="deck")
    assert add_card_to_zone(zone, "card-001").cards == ("card-001",)
    assert zone.cards == ()


def test_add_look_and_remove():
    hand = create_zone(id=HAND, type="hand", owner_id="p1")
    held = add_card_to_zone(add_card_to_zone(hand, "c1"), "c2")
    assert (held.owner_id, held.cards) == ("p1", ("c1", "c2"))
    assert zone_contains_card(held, "c1")
    assert not zone_contains_card(held, "c3")
    assert remove_card_from_zone(held, "c1").cards == ("c2",)
    assert held.cards == ("c1", "c2")


def test_removing_takes_only_the_first_match():
    zone = create_zone(id="z", type="custom", cards=["c1", "c2", "c1"])
    assert remove_card_from_zone(zone, "c1").cards == ("c2", "c1")


def test_state_operations_return_new_states():
    state = table()
    assert state_utils.move_card(state, "c2", "deck", HAND) == table(["c1", "c3"], ["c2"])
    assert state_utils.move_card(state, "c1", "deck", "deck") == table(["c2", "c3", "c1"])
    assert state_utils.reorder_zone(state, "deck", ["c3", "c1", "c2"]) == table(["c3", "c1", "c2"])
    without = state_utils.remove_card_from_zone(state, "c3", "deck")
    assert without == table(["c1", "c2"])
    assert state_utils.add_card_to_zone(without, "c3", HAND) == table(["c1", "c2"], ["c3"])
    with_board = state_utils.add_zone(state, create_zone("board", "board"))
    assert list(with_board.zones) == ["deck", HAND, "board"]
    assert list(state_utils.remove_zone(with_board, "deck").zones) == [HAND, "board"]
    assert state == table()


@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("add_card_to_zone", ["c1", "deck"], "Card c1 already exists in zone deck"),
        ("add_card_to_zone", ["c9", "deck"], "Card c9 not found"),
        ("remove_card_from_zone", ["c1", HAND], f"Card c1 not found in zone {HAND}"),
        ("move_card", ["c1", "deck", "attic"], "Zone attic not found"),
        ("add_zone", [create_zone("deck", "deck")], "Zone deck already exists"),
        ("remove_zone", ["attic"], "Zone attic not found"),
        ("reorder_zone", ["deck", ["c1"]], "A new order of zone deck must list each .* once"),
    ],
)
def test_impossible_operations(operation, arguments, message):
    with pytest.raises(ValueError, match=f"^{message}$"):
        getattr(state_utils, operation)(table(), *arguments)


@pytest.mark.parametrize(
    ("state", "error"),
    [
        (table(hand=["c1"]), f"Card c1 is in both zone deck and zone {HAND}"),
        (table(deck=["c1", "c1"]), "Card c1 is in zone deck twice"),
        (table(hand=["c9"]), f"Zone {HAND} holds unknown card c9"),
        (table(players=["p2"]), f"Zone {HAND} belongs to unknown player p1"),
    ],
)
def test_the_validator_names_each_fault(state, error):
    result = StateValidator().validate(state)
    assert (result.valid, result.errors) == (False, (error,))
    with pytest.raises(ValueError, match=error):
        StateValidator().assert_valid(state)


def test_a_sound_state_is_valid():
    assert StateValidator().validate(table()).valid


def test_queries():
    deck = CardQuery.in_zone(table(), "deck")
    assert deck.of_suit("spade").sorted_by_rank().ids() == ("c3", "c1")
    assert len(deck.of_rank(5)) == 2
    assert list(deck.where(lambda card: card.id == "c2")) == [CARDS[1]]
    assert deck.group_by_rank() == {14: (CARDS[0],), 5: (CARDS[1], CARDS[2])}
    assert CardQuery(CARDS, LowAceRankResolver()).of_suit("spade").of_rank(1).ids() == ("c1",)
