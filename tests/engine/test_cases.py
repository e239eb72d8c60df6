import pytest

from antehall_engine.cases import ignored_keys, score_case

PAIR = {"played": ["KC", "KD"]}  # 30 chips x 2 mult.


@pytest.mark.parametrize(
    ("more", "score"),
    [
        ({"vouchers": ["observatory"], "consumables": ["mercury"]}, 90),
        ({"vouchers": ["Observatory"], "consumables": [{"id": "mercury"}, "mercury", "mars"]}, 135),
        ({"consumables": ["mercury"]}, 60),
        ({"deck": "plasma"}, 16 * 16),
        ({"deck": {"id": "Plasma Deck", "size": 51}, "jokers": ["erosion"]}, 18 * 18),
        ({"deck": {"id": "abandoned", "size": 39}, "jokers": ["erosion"]}, 30 * 6),
        ({"vouchers": ["antimatter"], "jokers": ["joker_stencil"]}, 60 * 6),
    ],
)
def test_a_case_counts_its_vouchers_consumables_and_deck(more, score):
    assert score_case(PAIR | more)["score"] == score
    assert ignored_keys(PAIR | more) == []


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"vouchers": ["observatry"]}, "not a voucher. Did you mean observatory"),
        ({"consumables": ["mercry"]}, "not a consumable. Did you mean mercury"),
        ({"deck": "plazma_deck"}, "not a deck. Did you mean plasma_deck"),
    ],
)
def test_an_unknown_name_gets_the_nearest(more, message):
    with pytest.raises(ValueError, match=message):
        score_case(PAIR | more)


def test_ignored_keys_are_listed_once_each():
    jokers = ["joker", {"id": "runner", "size": 1}, {"id": "baron", "size": 2}]
    case = PAIR | {"id": 1, "stake": "gold", "jokers": jokers, "deck": {"gold": 2}}
    assert ignored_keys(case) == ["stake", "jokers.size", "deck.gold"]
