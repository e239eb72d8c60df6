import pytest

from antehall_engine.content import base
from antehall_engine.mod import build_content
from antehall_engine.modding import (
    Boss,
    Challenge,
    Consumable,
    ContentError,
    Joker,
    Kind,
    Mod,
    Rarity,
    Trait,
    roll_joker,
)
from antehall_engine.rulesets import build_ruleset
from antehall_engine.run.economy import shop
from antehall_engine.testing import Group, Solo

TRAITS = set(build_content(base).all(Trait))


def mod_with(key="new", base_class=Joker, **body):
    mod = Mod("test")
    mod.joker(key, "New", Rarity.COMMON, cost=1)(type("New", (base_class,), {"text": ""} | body))
    return mod


def solo_with(jokers, **body):
    return Solo(jokers, mods=[mod_with(start=0, **body)])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"on_hands": lambda self: None}, r"on_hands\(\).*to on_hand\(\)"),
        ({"text": "+{gain} Mult"}, "text of New cannot be filled in.*gain"),
        ({"copiable": False}, "New sets copiable. Did you mean copyable"),
        ({"key": "Night Shift"}, "'Night Shift' is no key"),
        ({"base_class": Boss}, "must be a subclass of Joker"),
    ],
)
def test_a_faulty_definition_is_refused_as_it_is_declared(body, message):
    with pytest.raises(ContentError, match=message):
        mod_with(**body)


@pytest.mark.parametrize("key", ["blueprint", "the_hook"])
def test_a_key_can_be_used_only_once(key):
    with pytest.raises(ContentError, match=f"Two definitions have the key {key}"):
        build_content(base, mod_with(key))


def test_only_what_exists_can_be_replaced():
    overlay = Mod("overlay")
    overlay.replace("joker")(type("Stronger", (Joker,), {"mult": 9}))
    assert Solo("joker", mods=[overlay]).play("2C").result == (7, 10)
    assert Solo("joker").play("2C").result == (7, 5)
    with pytest.raises(ContentError, match="overlay changes joker, which no earlier mod defines"):
        build_content(overlay)


@pytest.mark.parametrize(
    ("declare", "base_class", "body", "message"),
    [
        (Mod.consumable, Consumable, {"min_cards": 1}, "max_cards that is at least"),
        (Mod.consumable, Consumable, {"maxcards": 2}, "Did you mean max_cards"),
        (Mod.challenge, Challenge, {"bans": "blueprint"}, "must be a tuple"),
        (Mod.challenge, Challenge, {"bans": ["blueprnt"]}, "Did you mean blueprint"),
        (Mod.challenge, Challenge, {"start": {"mony": 3}}, "Did you mean money"),
        (Mod.challenge, Challenge, {"start": {"jokers": [{"key": "egg"}]}}, "It has: id, "),
        (lambda mod, *_: mod.replace("joker"), Joker, {"mul": 6}, "Did you mean mult"),
    ],
)
def test_a_mistake_that_would_do_nothing_is_named_at_load(declare, base_class, body, message):
    def load():
        mod, usual = Mod("test"), {"text": ""}
        if base_class is Consumable:
            usual |= {"category": Kind.TAROT, "cost": 3, "use": lambda self, run, cards: None}
        declare(mod, "new", "New")(type("New", (base_class,), usual | body))
        build_content(base, mod)

    with pytest.raises(ContentError, match=message):
        load()


def test_a_challenge_may_ban_by_name_and_what_a_mod_has_removed():
    mod = Mod("test")
    mod.challenge("new", "New")(type("New", (Challenge,), {"text": "", "bans": ["The Hook"]}))
    mod.remove("justice")
    (ada,) = Group("run", 1, mods=[mod], challenge="new", bans=["Justice"])
    assert ada.seat.setup.bans == ("the_hook", "justice")


@pytest.mark.parametrize(
    ("field", "hook"),
    [
        ("money", lambda self, hand: hand.earn(0.5)),
        ("deck", lambda self, hand: hand.change_card(hand.scoring[0], suit="hearts")),
        ("counts", lambda self, hand: setattr(hand.run, "counts", {"a": object()})),
    ],
)
def test_a_value_that_could_not_be_loaded_again_fails_its_move(field, hook):
    solo = solo_with("new", before_hand=hook).start("2C")
    before = solo.seat
    with pytest.raises(ContentError, match=f"wrong value in the run's {field}"):
        solo.select("play", ["2C"])
    assert solo.seat is before


def test_the_helper_names_what_it_cannot_find():
    with pytest.raises(TypeError, match=r"no argument anet. Did you mean ante"):
        Solo(anet=3)
    with pytest.raises(TypeError, match=r"no argument life. Did you mean lives"):
        Group("versus", life=3)
    with pytest.raises(LookupError, match="no the_fool in consumables"):
        Solo().use("the_fool")


def test_an_overlay_that_removes_a_new_joker_restores_the_old_deals():
    def shop(*mods):
        solo = Solo(ruleset=build_ruleset(mods), money=1000).win()
        return [solo.reroll().keys("shop") for _ in range(10)]

    overlay = Mod("overlay")
    overlay.remove("new")
    assert shop(mod_with(), overlay) == shop() != shop(mod_with())


def test_declaring_a_joker_adds_it_to_no_other_ruleset():
    assert "new" in build_ruleset([mod_with()]).content.all(Joker)
    assert "new" not in build_content(base).all(Joker)


def test_a_copy_scores_but_never_grows():
    solo = solo_with(
        "blueprint blueprint new",
        grow_before_hand=lambda self, hand: self.counter + 1,
        before_hand=lambda self, hand: hand.earn(1),
        on_hand=lambda self, hand: hand.add_mult(self.counter),
    )
    assert (solo.play("2C").result, solo.value, solo["money"]) == ((7, 1 + 3), 1, 4 + 3)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda self, hand: setattr(self, "counter", 1),
        lambda self, hand: setattr(self, "item", self.changed(counter=1)),
        lambda self, hand: setattr(self, "times_seen", 1),
        lambda self, hand: self.mark(counter=1),
        lambda self, hand: hand.run.row[0].mark(ticks=1),
    ],
)
def test_a_hook_that_can_be_copied_cannot_change_what_a_joker_stores(attempt):
    with pytest.raises(ContentError, match="grow_ hook"):
        solo_with("new", on_hand=attempt).play("2C")


def test_what_such_a_hook_returns_is_not_stored():
    assert solo_with("blueprint new", before_hand=lambda self, hand: 5).play("2C").value == 0


def traits_by_chance(*mods):
    """Of all that packs, the shop, a spectral and a joker can yield."""
    found = []
    with Solo("certificate", mods=mods).edit() as run:
        run.vouchers = ("hone", "glow_up", "magic_trick", "illusion")
        run.refresh()
        for _ in range(300):
            found.append(run.content["standard_pack"].roll(run, 0).card)
            found.append(roll_joker(run, Rarity.COMMON))
            found.append(shop._roll_playing_card(run))
        for _ in range(20):
            run.content["incantation"].use(run, [])
            run.row[0].on_deal(run)
        found += run.deck.cards.values()
    kinds = "enhancement", "edition", "seal"
    return {getattr(each, kind, None) for each in found for kind in kinds} - {None}


@pytest.mark.parametrize("removed", [{"glass_card", "foil", "red_seal"}, TRAITS])
def test_chance_never_yields_a_removed_trait(removed):
    plain = Mod("plain")
    plain.remove(*removed)
    assert TRAITS - {"negative"} <= traits_by_chance()
    assert traits_by_chance(plain) - {"negative"} == TRAITS - removed - {"negative"}
    solo = Solo(mods=[plain]).give("aura").hold("AS")
    assert solo.use("aura", "AS").keys("consumables") == []
