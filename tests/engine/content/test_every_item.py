from importlib import import_module
from pathlib import Path

import pytest

from antehall_engine.catalog import catalog
from antehall_engine.run.core.modifiers import Modifiers
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.testing import Solo
from tests.engine.support.content import RULESET

CATALOG = catalog(RULESET)
KEYS = [entry["key"] for entries in CATALOG.values() for entry in entries]


def keys_tested_by(name, test):
    """A test is an item's own if its name starts with the key, or if a row gives it as `key`."""
    yield max((key for key in KEYS if f"{name}_".startswith(f"test_{key}_")), key=len, default="")
    for mark in getattr(test, "pytestmark", []):
        if mark.name == "parametrize" and mark.args[0][0] == "key":
            yield from (row[0] for row in mark.args[1])


def test_every_item_has_a_test_of_its_own():
    tested = {
        key
        for path in Path(__file__).parent.glob("test_*.py")
        for name, test in vars(import_module(f"tests.engine.content.{path.stem}")).items()
        if name.startswith("test_")
        for key in keys_tested_by(name, test)
    }
    tested |= {entry["key"] for entry in CATALOG["challenges"]}  # Only data, tested as one.
    assert [key for key in KEYS if key not in tested] == []


def test_the_catalog_lists_the_whole_game():
    assert {name: len(entries) for name, entries in CATALOG.items()} == {
        "jokers": 150,
        "tarots": 22,
        "planets": 12,
        "spectrals": 18,
        "vouchers": 32,
        "tags": 24,
        "bosses": 28,
        "decks": 15,
        "stakes": 8,
        "packs": 15,
        "traits": 16,
        "challenges": 12,
    }
    assert len(set(KEYS)) == len(KEYS)
    rarities = [entry["rarity"] for entry in CATALOG["jokers"]]
    assert [rarities.count(rarity) for rarity in Rarity] == [61, 64, 20, 5]


def test_texts_are_filled_from_the_numbers():
    texts = {entry["key"]: entry["text"] for entries in CATALOG.values() for entry in entries}
    assert texts["mad_joker"] == "+10 Mult if the hand you play contains Two Pair"
    assert texts["charm_tag"] == "Opens a free Mega Arcana Pack"
    assert not [text for text in texts.values() if set(text) & set("{}<_")]


@pytest.mark.parametrize("kind", ["tarot", "planet"])
@pytest.mark.parametrize("voucher", ["merchant", "tycoon"])
def test_a_merchant_says_how_much_more_often_its_cards_turn_up(kind, voucher):
    def share(modifiers):
        weights = modifiers.joker_weight + modifiers.tarot_weight + modifiers.planet_weight
        return getattr(modifiers, f"{kind}_weight") / weights

    definition, changed = RULESET.content[f"{kind}_{voucher}"], Modifiers()
    definition.adjust(changed)
    assert share(changed) / share(Modifiers()) == pytest.approx(definition.times)


def test_every_joker_that_shows_a_value_says_what_it_means():
    for entry in CATALOG["jokers"]:
        shows_value = bool({"value", "worth"} & Solo(entry["key"])["jokers"][0].keys())
        assert shows_value == ("{value}" in entry.get("valueText", "")), entry["key"]


@pytest.mark.parametrize(
    ("key", "worth"),
    [
        ("steel_joker", 1.2),
        ("stone_joker", 25),
        ("bull", 24),
        ("bootstraps", 4),
        ("abstract_joker", 6),
        ("joker_stencil", 4),
        ("swashbuckler", 2),
        ("cloud_9", 4),
        ("satellite", 1),
        ("erosion", 0),
    ],
)
def test_a_joker_that_counts_something_shows_its_worth(key, worth):
    solo = Solo(f"{key} egg", "mars", money=12).use("mars").start("KS:steel 2C:stone")
    assert solo["jokers"][0]["worth"] == worth


def test_a_worth_does_not_betray_a_face_down_card():
    solo = Solo("steel_joker stone_joker cloud_9", boss="the_house").start()
    assert ["worth" in joker for joker in solo["jokers"]] == [False] * 3


def test_what_clients_need_to_know_is_data():
    by_key = {entry["key"]: entry for entries in CATALOG.values() for entry in entries}
    assert [boss["key"] for boss in CATALOG["bosses"] if boss["usesMarkedHand"]] == ["the_ox"]
    assert [trait["key"] for trait in CATALOG["traits"] if trait["hidesRank"]] == ["stone_card"]
    assert (by_key["the_duo"]["multiplies"], by_key["joker"]["multiplies"]) == (True, False)
    for pack in CATALOG["packs"]:
        assert f"{pack['size']}_{pack['family']}_pack".removeprefix("normal_") == pack["key"]
