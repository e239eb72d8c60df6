from collections import Counter

import pytest

from antehall_engine import moves
from antehall_engine.poker.values import HandType
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.testing import RefusedError, Solo, rolling
from tests.engine.support.content import JOKERS, PACKS, RULESET, VOUCHERS
from tests.engine.support.samples import shares, shop_cards


def facts(solo):
    fields = (
        "playsLeft discardsLeft handSize jokerSlots consumableSlots rerollCost ante targetScore"
    )
    return {field: solo[field] for field in fields.split()}


def changes(solo):
    plain = facts(Solo())
    return {field: value for field, value in facts(solo).items() if value != plain[field]}


def owning(key, **state):
    """A table with this voucher, and the one that it requires."""
    base = VOUCHERS[key].requires
    return Solo(vouchers=f"{base} {key}" if base else key, **state)


@pytest.mark.parametrize(
    ("key", "changed"),
    [
        ("reroll_surplus", {"rerollCost": 3}),
        ("reroll_glut", {"rerollCost": 1}),
        ("crystal_ball", {"consumableSlots": 3}),
        ("grabber", {"playsLeft": 5}),
        ("nacho_tong", {"playsLeft": 6}),
        ("wasteful", {"discardsLeft": 4}),
        ("recyclomancy", {"discardsLeft": 5}),
        ("blank", {}),
        ("antimatter", {"jokerSlots": 6}),
        ("hieroglyph", {"ante": 0, "targetScore": 100, "playsLeft": 3}),
        ("petroglyph", {"ante": -1, "targetScore": 100, "playsLeft": 3, "discardsLeft": 2}),
        ("paint_brush", {"handSize": 9}),
        ("palette", {"handSize": 10}),
    ],
)
def test_vouchers_that_change_a_number(key, changed):
    assert changes(owning(key)) == changed


def test_reroll_surplus_lowers_the_current_price_too():
    solo = Solo(money=50).win().reroll().offer("reroll_surplus").buy("reroll_surplus")
    assert solo["rerollCost"] == 6 - 2


@pytest.mark.parametrize(
    ("key", "owned", "slots"), [("overstock", "", 3), ("overstock_plus", "overstock", 4)]
)
def test_more_shop_slots_fill_at_once(key, owned, slots):
    assert len(Solo(vouchers=owned, money=10).offer(key).buy(key)["shop"]) == slots


@pytest.mark.parametrize(
    ("key", "prices", "sell_value"),
    [("clearance_sale", [1, 3, 7], 3), ("liquidation", [1, 2, 5], 2)],
)
def test_discounts(key, prices, sell_value):
    solo = owning(key, jokers="blueprint").offer("credit_card", "arcana_pack", "blank")
    assert [item["price"] for item in solo["shop"]] == prices
    assert solo["jokers"][0]["sellValue"] == sell_value


@pytest.mark.parametrize(("key", "interest"), [("seed_money", 10), ("money_tree", 20)])
def test_higher_caps_on_interest(key, interest):
    assert owning(key, money=500).win().paid["interest"] == interest


@pytest.mark.parametrize(
    ("key", "kind", "weight", "total"),
    [
        ("tarot_merchant", "tarot", 9.6, 33.6),
        ("tarot_tycoon", "tarot", 32, 56),
        ("planet_merchant", "planet", 9.6, 33.6),
        ("planet_tycoon", "planet", 32, 56),
        ("magic_trick", "card", 4, 32),
    ],
)
def test_vouchers_that_change_what_the_shop_offers(key, kind, weight, total):
    offered = shares(item.kind for item in shop_cards(owning(key)))
    assert offered[kind] == pytest.approx(100 * weight / total, abs=3)


@pytest.mark.parametrize(
    ("key", "jokers", "cards"),
    [
        ("blank", [0.3, 0.3, 1.4, 2], [1.2, 2.8, 4]),
        ("hone", [0.3, 0.9, 2.8, 4], [2.4, 5.6, 8]),
        ("glow_up", [0.3, 2.1, 5.6, 8], [4.8, 11.2, 16]),
    ],
)
def test_the_odds_of_editions(key, jokers, cards, monkeypatch):
    run = Run.of(owning(key).seat, RULESET)
    on_jokers, on_cards = Counter(), Counter()
    for step in range(1000):  # An even sweep of all rolls gives the exact odds.
        monkeypatch.setattr(run.random, "fraction", lambda *_, step=step: (step + 0.5) / 1000)
        monkeypatch.setattr(run.random, "in_step", run.random.fraction)
        on_jokers[pools.roll_joker(run, Rarity.RARE).edition] += 0.1
        on_cards[PACKS["standard_pack"].roll(run, 0).card.edition] += 0.1
    editions = ["negative", "polychrome", "holographic", "foil"]
    assert [on_jokers[edition] for edition in editions] == pytest.approx(jokers)
    assert [on_cards[edition] for edition in editions] == pytest.approx([0, *cards])


def test_illusion_gives_the_shops_cards_enhancements_and_editions_but_no_seals():
    cards = [item.card for item in shop_cards(owning("illusion"), 3000) if item.card]
    assert shares(bool(card.enhancement) for card in cards)[True] == pytest.approx(40, abs=5)
    assert shares(bool(card.edition) for card in cards)[True] == pytest.approx(20, abs=4)
    assert not any(card.seal for card in cards)


@pytest.mark.parametrize(("roll", "kind"), [(0.19, "spectral"), (0.2, "tarot")])
def test_omen_globe_puts_spectrals_in_arcana_packs(roll, kind):
    with rolling(roll):
        assert owning("omen_globe").open("arcana_pack").kinds("pack") == [kind] * 3


def test_telescope_leads_with_the_most_played_type_and_the_stronger_of_equals():
    solo = owning("telescope", times_played={HandType.PAIR: 3, HandType.FLUSH: 3})
    assert solo.open("celestial_pack").keys("pack")[0] == "jupiter"


def test_observatory_multiplies_after_the_jokers():
    solo = owning("observatory", jokers="joker", consumables="mercury mercury mars")
    assert solo.play("KS KH").result == (30, (2 + 4) * 1.5 * 1.5)


def test_directors_cut_rerolls_the_boss_once_in_each_ante():
    solo = owning("directors_cut", money=50)
    boss = solo["blinds"]["boss"]["key"]
    assert solo.do(moves.RerollBoss())["blinds"]["boss"]["key"] != boss
    assert (solo["money"], "rerollBoss" in solo.legal) == (40, False)
    assert "rerollBoss" in solo.win().win().win().leave().legal


def test_retcon_rerolls_the_boss_as_long_as_money_lasts():
    solo = owning("retcon", money=29).do(moves.RerollBoss()).do(moves.RerollBoss())
    with pytest.raises(RefusedError, match="NOT_ENOUGH_MONEY"):
        solo.do(moves.RerollBoss())


@pytest.mark.parametrize(
    ("key", "changed", "owned"),
    [
        ("red_deck", {"discardsLeft": 4}, ""),
        ("blue_deck", {"playsLeft": 5}, ""),
        ("black_deck", {"jokerSlots": 6, "playsLeft": 3}, ""),
        ("painted_deck", {"handSize": 10, "jokerSlots": 4}, ""),
        ("magic_deck", {"consumableSlots": 3}, "crystal_ball the_fool the_fool"),
        ("nebula_deck", {"consumableSlots": 1}, "telescope"),
        ("ghost_deck", {}, "hex"),
        ("zodiac_deck", {}, "tarot_merchant planet_merchant overstock"),
        ("plasma_deck", {"targetScore": 600}, ""),
    ],
)
def test_what_decks_start_with(key, changed, owned):
    solo = Solo(deck=key)
    assert changes(solo) == changed
    assert [*solo["vouchers"], *solo.keys("consumables")] == owned.split()


def test_yellow_deck_starts_with_14():
    assert [Solo(deck=deck, money=None)["money"] for deck in ("yellow_deck", "red_deck")] == [
        14,
        4,
    ]


def test_green_deck_pays_for_hands_and_discards_but_no_interest():
    assert Solo(deck="green_deck", money=50).win().paid == {"blind": 3, "hands": 6, "discards": 3}


def test_ghost_deck_offers_spectrals():
    offered = shares(item.kind for item in shop_cards(Solo(deck="ghost_deck")))
    assert offered["spectral"] == pytest.approx(100 * 2 / 30, abs=1.5)


def test_abandoned_deck_has_no_faces():
    deck = Solo(deck="abandoned_deck")["deck"]
    assert (len(deck), [entry for entry in deck if entry[0] in "JQK"]) == (40, [])


def test_checkered_deck_has_spades_and_hearts_twice():
    deck = Solo(deck="checkered_deck")["deck"]
    assert (len(deck), [entry for entry in deck if entry[0] == "K"]) == (
        52,
        ["KH", "KH#2", "KS", "KS#2"],
    )


def test_erratic_deck_is_52_random_cards():
    first, second = (Solo(deck="erratic_deck", seed=seed)["deck"] for seed in "ab")
    assert (len(first), len(second), first != second) == (52, 52, True)


def test_anaglyph_deck_gives_a_double_tag_for_each_boss():
    solo = Solo(deck="anaglyph_deck")
    assert [solo.win().keys("tags") for _ in range(3)] == [[], [], ["double_tag"]]


def test_plasma_deck_averages_chips_and_mult():
    assert Solo("joker", deck="plasma_deck").play("KS KH").result == (18, 18)
    assert Solo(deck="plasma_deck").play("3C").result == (4, 4)


@pytest.mark.parametrize(
    ("key", "small_reward", "ante_2", "discards", "stickers"),
    [
        ("white_stake", 3, 800, 3, [0, 0, 0]),
        ("red_stake", 0, 800, 3, [0, 0, 0]),
        ("green_stake", 0, 900, 3, [0, 0, 0]),
        ("black_stake", 0, 900, 3, [30, 0, 0]),
        ("blue_stake", 0, 900, 2, [30, 0, 0]),
        ("purple_stake", 0, 1000, 2, [30, 0, 0]),
        ("orange_stake", 0, 1000, 2, [30, 30, 0]),
        ("gold_stake", 0, 1000, 2, [30, 30, 30]),
    ],
)
def test_stakes(key, small_reward, ante_2, discards, stickers):
    solo = Solo(stake=key, ante=2)
    assert solo["blinds"]["small"].items() >= {"reward": small_reward, "target": ante_2}.items()
    assert solo["discardsLeft"] == discards
    jokers = [(item, JOKERS[item.key]) for item in shop_cards(solo, 600) if item.key in JOKERS]
    found = [
        shares(item.eternal for item, kind in jokers if kind.can_be_eternal),
        shares(item.rounds_left == 5 for item, kind in jokers if kind.can_perish),
        shares(item.rental for item, _ in jokers),
    ]
    assert [share.get(True, 0) for share in found] == pytest.approx(stickers, rel=0.17)
    for item, kind in jokers:
        assert not item.eternal or (kind.can_be_eternal and item.rounds_left is None)
        assert item.rounds_left is None or kind.can_perish
