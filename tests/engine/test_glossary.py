"""The terms, short names and kinds of value that the catalog gives each item."""

import re

import pytest

from antehall_engine.catalog import whole_catalog
from antehall_engine.content import rivals
from antehall_engine.modding import ContentError, Joker, Mod, Rarity, Term
from antehall_engine.rulesets import build_ruleset

RULESET = build_ruleset([rivals.mod])
CATALOG = whole_catalog(RULESET)


def by_path(catalog):
    return {f"{name}/{each['key']}": each for name, listed in catalog.items() for each in listed}


def with_joker(**attributes):
    mod = Mod("night")

    @mod.term("night", "Night")
    class Night(Term):
        text = "The last ante"
        words = ("after dark",)

    mod.joker("owl", "Owl", Rarity.COMMON, cost=1)(type("Owl", (Joker,), attributes))
    return whole_catalog(build_ruleset([mod]))["jokers"][-1]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Makes 2 Steel cards", ["traits/steel_card"]),
        ("Gives a Gold seal", ["traits/gold_seal"]),
        ("Seals, a tarot and a seal", ["terms/seal", "terms/tarot"]),
        ("Gives a Double Tag or The Fool", ["tags/double_tag", "tarots/the_fool"]),
        ("A joker pays the current price in the vintage", []),
        ("An Owl is worth more after dark", ["terms/night"]),
    ],
)
def test_a_text_is_given_the_terms_that_it_mentions(text, terms):
    assert with_joker(text=text).get("terms", []) == terms


def test_an_item_can_name_terms_that_its_text_does_not():
    owl = with_joker(text="每张钢铁牌", terms=("steel_card", "night"))
    assert owl["terms"] == ["traits/steel_card", "terms/night"]
    with pytest.raises(ContentError, match="Did you mean steel_card"):
        with_joker(text="", terms=("steal_card",))
    with pytest.raises(ContentError, match="must be a tuple"):
        with_joker(text="", terms="seal")


def test_terms_are_the_same_in_every_language_and_each_is_listed():
    english, other = by_path(CATALOG), by_path(whole_catalog(RULESET, lambda text: f"«{text}»"))
    assert "traits/steel_card" in english["jokers/steel_joker"]["terms"]
    for path, entry in english.items():
        assert other[path].get("terms") == entry.get("terms")
        assert "shortName" not in other[path]
        assert set(entry.get("terms", [])) <= english.keys() - {path}


@pytest.mark.parametrize("kind", ["jokers", "tarots", "planets", "spectrals", "vouchers", "packs"])
def test_short_names_are_short_and_tell_items_apart(kind):
    names = [entry.get("shortName", entry["name"]) for entry in CATALOG[kind]]
    assert len(set(names)) == len(names)
    assert [name for name in names if len(name) > 15] == []


def test_the_kind_of_a_value_agrees_with_its_text():
    starts = {"chips": "+{value} chips", "mult": "+{value} Mult", "factor": "x", "money": "$"}
    for joker in CATALOG["jokers"]:
        text = joker.get("valueText", "")
        meant = next((kind for kind, start in starts.items() if text.startswith(start)), None)
        assert joker.get("valueKind") == ("sell_value" if joker["key"] == "egg" else meant), joker[
            "key"
        ]


def test_no_text_needs_the_rule_book():
    entries = by_path(CATALOG)
    for path, entry in entries.items():
        assert not re.search(r"\bweight\b|pay rent", entry["text"]), path
        assert entry.get("valueText") != "{value}", path
    assert "traits/steel_card" in entries["tarots/the_chariot"]["terms"]
    assert (
        "traits/glass_card" in by_path(whole_catalog(build_ruleset([])))["tarots/justice"]["terms"]
    )
