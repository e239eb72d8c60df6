import pickle
import subprocess
import sys

import pytest

from antehall_engine import (
    Card,
    LowAceRankResolver,
    RankResolver,
    StandardPokerRankResolver,
    sort_by_rank,
)


@pytest.mark.parametrize(
    ("fields", "rank"),
    [
        ({"rank": "A"}, 14),
        ({"rank": "K"}, 13),
        ({"rank": "Q"}, 12),
        ({"rank": "J"}, 11),
        ({"rank": "10"}, 10),
        ({"rank": 5}, 5),
        ({"value": 7}, 7),
        pytest.param({"rank": 0, "value": 7}, 0, id="a numeric rank comes first, even 0"),
        pytest.param({"rank": "K", "value": 7}, 13, id="a name comes before the value"),
        pytest.param({"rank": "15", "value": 7}, 15, id="a numeral comes before the value"),
        pytest.param({"rank": " 2.5 "}, 2.5, id="a fraction"),
        pytest.param({"rank": "joker", "value": 0}, 0, id="an unknown name leaves the value"),
        pytest.param({"rank": "1e999", "value": 7}, 7, id="infinity is no rank"),
        pytest.param({"rank": "nan", "value": 7}, 7, id="nor is NaN"),
    ],
)
def test_standard_resolver(fields, rank):
    assert StandardPokerRankResolver().resolve_rank(Card(id="c1", **fields)) == rank


@pytest.mark.parametrize("rank", [None, "joker", ""])
def test_a_card_without_a_rank_is_named_in_the_error(rank):
    message = rf"^Cannot resolve rank for card c9 \(rank={rank}, value=None\)$"
    with pytest.raises(ValueError, match=message):
        StandardPokerRankResolver().resolve_rank(Card(id="c9", rank=rank))


@pytest.mark.parametrize(("rank", "resolved"), [("A", 1), ("K", 13), (14, 14)])
def test_low_ace_resolver(rank, resolved):
    assert LowAceRankResolver().resolve_rank(Card(id="c1", rank=rank)) == resolved


def test_low_ace_resolver_asks_its_fallback_about_other_cards():
    class TwosHigh(RankResolver):
        def resolve_rank(self, card):
            return 15 if card.rank == "2" else 0

    resolver = LowAceRankResolver(fallback=TwosHigh())
    assert [resolver.resolve_rank(Card(id="c", rank=rank)) for rank in "A2"] == [1, 15]


def test_sort_by_rank_is_stable_in_both_directions():
    cards = [Card(id=name, rank=name[0]) for name in ["Ka", "A", "2", "Kb"]]

    def order(*args, **kwargs):
        return [card.id for card in sort_by_rank(cards, *args, **kwargs)]

    assert order() == ["2", "Ka", "Kb", "A"]
    assert order(descending=True) == ["A", "Ka", "Kb", "2"]
    assert order(LowAceRankResolver()) == ["A", "2", "Ka", "Kb"]


def test_a_card_is_immutable_and_keeps_no_hold_on_its_arguments():
    data = {"shiny": True}
    card = Card(id="c1", data=data)
    data["shiny"] = False
    assert card.data == {"shiny": True}
    with pytest.raises(AttributeError):
        card.rank = "A"
    with pytest.raises(TypeError, match="immutable"):
        card.data["shiny"] = False
    assert {card} == {pickle.loads(pickle.dumps(card))}


def test_importing_the_engine_loads_no_server_code():
    script = "import sys, antehall_engine; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "antehall_engine" in loaded
    assert not {"antehall_server", "redis", "starlette", "asyncio"} & set(loaded)
