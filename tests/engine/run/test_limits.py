import pytest

from antehall_engine.poker.deck import STANDARD_DECK
from antehall_engine.rulesets import load_ruleset
from antehall_engine.run.core.deck_edits import new_deck
from antehall_engine.run.core.state import Item, Kind
from antehall_engine.run.economy import shop
from tests.engine.support.solo import RefusedError, Solo

FIRST = load_ruleset("base@1")


def negatives(key, count):
    return [(key, {"edition": "negative"})] * count


def with_deck_of(size, *args, **kwargs):
    solo = Solo(*args, **kwargs)
    with solo.edit() as run:
        run.deck = new_deck([*STANDARD_DECK.values(), *[STANDARD_DECK["KH"]] * (size - 52)])
    return solo


def test_the_hand_size_stops_at_80():
    options = {"tags": "juggle_tag " * 30}
    assert len(with_deck_of(200, **options).start()["hand"]) == 80
    assert len(with_deck_of(200, **options, ruleset=FIRST).start()["hand"]) == 8 + 3 * 30


def test_no_card_joins_a_full_hand():
    solo = with_deck_of(200, "certificate", "cryptid", tags="juggle_tag " * 30, boss="the_serpent")
    solo.start()
    assert (len(solo["hand"]), solo["record"]["deckSize"], "use" in solo.legal) == (80, 200, False)
    with pytest.raises(RefusedError, match="NOT_ALLOWED: Cryptid would pass the limit of 80"):
        solo.use("cryptid", solo["hand"][0])
    assert len(solo.select("discard", solo["hand"][:1])["hand"]) == 80


def test_the_deck_stops_at_500():
    assert with_deck_of(500, "marble_joker", ruleset=FIRST).start()["record"]["deckSize"] == 501
    solo = with_deck_of(499, "marble_joker marble_joker").win()
    assert solo["record"]["deckSize"] == 500
    with solo.edit() as run:
        shop.stock_shop(run, [Item("i999", Kind.CARD, "2C", card=STANDARD_DECK["2C"])])
    with pytest.raises(RefusedError, match=r"NO_FREE_SLOT.*more than 500 playing cards"):
        solo.buy("2C")


def test_jokers_stop_at_25_even_if_negative():
    def solo(**options):
        jokers = [*negatives("egg", 23), "riff_raff"]
        return Solo(jokers, money=99, **options).offer(*negatives("joker", 1))

    assert len(solo(ruleset=FIRST).buy("joker")["jokers"]) == 27
    assert (len(solo()["jokers"]), solo()["jokerSlots"]) == (25, 25)
    with pytest.raises(RefusedError, match=r"NO_FREE_SLOT.*more than 25 jokers"):
        solo().buy("joker")


def test_consumables_stop_at_100():
    owned = "blueprint perkeo", negatives("mars", 99)
    assert len(Solo(*owned).win().leave()["consumables"]) == 100
    assert len(Solo(*owned, ruleset=FIRST).win().leave()["consumables"]) == 101


def test_tags_stop_at_50():
    tags = "double_tag " * 50
    assert Solo(tags=tags).skip_for("d6_tag").keys("tags") == ["d6_tag"] * 50
    assert len(Solo(tags=tags, ruleset=FIRST).skip_for("d6_tag")["tags"]) == 51
