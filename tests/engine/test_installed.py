"""Mods from outside: what is named as they load, and what they can change."""

import sys
from importlib.metadata import EntryPoint
from types import SimpleNamespace

import msgspec
import pytest

from antehall_engine.catalog import catalog, messages_of, whole_catalog
from antehall_engine.content import base
from antehall_engine.installed import in_load_order, load_mods
from antehall_engine.modding import (
    Consumable,
    ContentError,
    Joker,
    Kind,
    Mod,
    Rarity,
    Seal,
    Trait,
    change_card,
)
from antehall_engine.options import parse_options
from antehall_engine.rulesets import UnknownRuleset, build_ruleset, load_ruleset
from antehall_engine.testing import Solo
from antehall_engine.translation import translator
from tests.engine.test_docs import python_blocks


@pytest.fixture
def load(monkeypatch):
    def load(**mods):
        monkeypatch.setitem(sys.modules, "some_mods", SimpleNamespace(**mods))
        return load_mods(EntryPoint(name, f"some_mods:{name}", "") for name in (*mods, "absent"))

    return load


def with_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(content, "utf-8")
    return Mod(folder.name, folder=folder)


def removing(*keys):
    mod = Mod("without_" + keys[0])
    mod.remove(*keys)
    return mod


def test_the_examples_of_the_manual_pass_their_tests():
    scope = {}
    exec("\n".join(python_blocks("mods.md")), scope)
    tests = [test for name, test in scope.items() if name.startswith("test_")]
    assert [test() for test in tests] == [None] * 3
    assert Solo("joker", mods=[scope["mod"]]).play("2C").result == (7, 1 + 6)


def test_each_broken_mod_is_named_and_the_others_load(load, tmp_path):
    found = load(
        good=Mod("good"),
        twin=Mod("good"),
        text="a string",
        needy=Mod("needy", requires=["gone"]),
        loop=Mod("loop", requires=["loop"]),
        a=removing("blueprnt"),
        b=removing("joker"),
        d=with_files(tmp_path / "art", {"pictures/jokr.svg": ""}),
        e=with_files(tmp_path / "page", {"pictures/joker.html": ""}),
        f=with_files(tmp_path / "words", {"locales/zh.po": 'msgid "{a}"\nmsgstr "{b}"'}),
        g=with_files(tmp_path / "junk", {"locales/zh.po": "junk"}),
    )
    expected = {
        "twin": "name good is taken",
        "text": "must be a Mod",
        "absent": "AttributeError",
        "needy": "requires the mod gone",
        "loop": "require each other",
        "without_blueprnt": "Did you mean blueprint?",
        "without_joker": "a joker with is_fallback",
        "art": "Did you mean joker?",
        "page": "must end in",
        "words": "has {b}",
        "junk": "no gettext file",
    }
    errors = {mod.name: mod.error for mod in found.broken}
    assert (list(found.mods), errors.keys()) == (["good"], expected.keys())
    assert {name: error for name, error in errors.items() if expected[name] not in error} == {}


@pytest.mark.parametrize(
    ("rarity", "body", "message"),
    [
        (Rarity.COMMON, {}, "needs the attribute text"),
        ("common", {"text": ""}, "must be a Rarity"),
        (Rarity.COMMON, {"text": "{"}, "cannot be filled in"),
        (Rarity.COMMON, {"text": "", "on_card": lambda self, hand: 0}, r"\(self, hand, card\)"),
    ],
)
def test_a_mistake_in_a_joker_is_named(rarity, body, message):
    with pytest.raises(ContentError, match=message):
        Mod("test").joker("new", "New", rarity, cost=1)(type("New", (Joker,), body))


def test_mods_load_by_name_after_those_they_require():
    mods = {"a": Mod("a", requires=["c"]), "b": Mod("b"), "c": Mod("c")}
    assert [mod.name for mod in in_load_order(["b", "a"], mods)] == ["c", "a", "b"]


def test_the_option_chooses_the_ruleset():
    mode, options = parse_options("versus", {"mods": [" Rivals", "rivals"]})
    assert (mode.ruleset.name, options.mods) == ("base@2+rivals@1", ("rivals",))
    assert parse_options("run", {"mods": []}).mode.ruleset.name == "base@2"
    for mods, words in [(["rivls"], "mean rivals?"), ("rivals", "a list"), (["a"] * 33, "most 32")]:
        refusal = parse_options("run", {"mods": mods})
        assert (refusal.code, words in refusal.message) == ("BAD_OPTION", True)
    with pytest.raises(UnknownRuleset, match="'rivals' at version 7, but version 1 is installed"):
        load_ruleset("base@2+rivals@7")


def test_a_new_trait_scores_and_is_stored():
    mod = Mod("wax")

    @mod.trait("wax_seal", "Wax Seal")
    class WaxSeal(Trait):
        text, retriggers = "", 2

    @mod.consumable("candle", "Candle")
    class Candle(Consumable):
        text, category, cost, min_cards, max_cards = "", Kind.TAROT, 3, 1, 1

        def use(self, run, cards):
            change_card(run, cards[0], seal=Seal("wax_seal"))

    solo = Solo("", "candle", mods=[mod]).start("2C").use("candle", "2C")
    assert msgspec.json.decode(msgspec.json.encode(solo.seat), type=type(solo.seat)) == solo.seat
    assert solo.select("play", ["2C"]).result == (5 + 3 * 2, 1)


def test_what_is_removed_is_unlisted_but_can_still_be_given_by_name():
    keys = "the_fool", "mercury", "mega_arcana_pack", "the_hook", "boss_tag", "hone", "blue_stake"
    mod = removing(*keys)
    listed = {entry["key"] for each in catalog(build_ruleset([mod])).values() for entry in each}
    assert listed.isdisjoint(keys)
    solo = Solo(deck="magic_deck", stake="gold_stake", mods=[mod])
    assert solo.keys("consumables") == ["the_fool", "the_fool"]
    assert solo.skip_for("charm_tag")["openPack"]["key"] == "mega_arcana_pack"
    assert Solo(mods=[mod]).win("2C 2S", held="3C:blue").keys("consumables") == ["mercury"]


def test_texts_and_the_words_in_them_are_translated_and_the_rest_stays_english(tmp_path):
    template = next(m for m in messages_of(base) if "{pack.name}" in m)
    po = (
        f'\ufeffmsgid "{template}"\nmsgstr "打开{{pack.name}}"\n\n'
        'msgid "Mega Arcana Pack"\nmsgstr "大包"\n\n#, fuzzy\nmsgid "Charm Tag"\nmsgstr "?"\n'
    )
    mod = with_files(tmp_path / "words", {"locales/zh_CN.po": po})

    def charm_tag(language):
        tags = whole_catalog(build_ruleset([]), translator([mod], language))["tags"]
        return next((tag["name"], tag["text"]) for tag in tags if tag["key"] == "charm_tag")

    assert charm_tag("zh") == charm_tag("ZH-Hans-CN") == ("Charm Tag", "打开大包")
    assert charm_tag("zu") == charm_tag("") == ("Charm Tag", "Opens a free Mega Arcana Pack")


def test_the_messages_are_names_texts_the_words_in_them_and_obstacles():
    wanted = {"Blueprint", "Two Pair", "Hearts", "+{mult} Mult", "needs a joker"}
    assert wanted <= set(messages_of(base))
