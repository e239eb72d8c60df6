import pytest

from antehall_engine import moves
from antehall_engine.chance import game_key
from antehall_engine.run import blinds
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.run.core.state import Blind, Setup
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy import pools
from antehall_engine.run.start import start_run
from tests.engine.support.content import RULESET
from tests.engine.support.samples import shares
from tests.engine.support.solo import Solo


def joker_queue(run, count):
    return [
        (item.key, item.edition)
        for item in (pools.roll_joker(run, Rarity.RARE) for _ in range(count))
    ]


def test_whatever_players_buy_and_reroll_they_meet_the_same_blinds_and_deals():
    thrifty, spender = Solo("chicot", money=999), Solo("chicot", money=999)
    for _ in range(7):
        thrifty.win().leave()
        spender.win().reroll().reroll().open("arcana_pack").do(moves.SkipPack()).leave()
    assert thrifty["blinds"] == spender["blinds"]
    assert thrifty.start()["hand"] == spender.start()["hand"]


def test_an_owned_joker_is_passed_over_and_shifts_no_other_nor_its_edition():
    queue = joker_queue(Run.of(Solo(vouchers="hone glow_up").seat, RULESET), 100)
    owned = queue[0][0]
    others = [entry for entry in queue if entry[0] != owned]
    assert any(edition for _, edition in others)
    assert (
        joker_queue(Run.of(Solo(owned, vouchers="hone glow_up").seat, RULESET), len(others))
        == others
    )


def test_cards_that_both_own_come_in_the_same_order():
    plain = Solo().start().seat.round
    larger = Solo().add_to_deck("2C:stone 3C:stone AS").start().seat.round
    shared = [card for card in larger.draw_pile if card in plain.draw_pile]
    assert len(shared) > 40
    assert shared == [card for card in plain.draw_pile if card in shared]


def test_every_card_is_as_likely_to_come_first():
    run = Run.of(Solo().seat, RULESET)
    cards = list(run.deck.cards.values())[:6]
    firsts = shares(run.random.shuffle_cards("test", cards)[0].id for _ in range(3000))
    assert list(firsts.values()) == pytest.approx([100 / 6] * 6, abs=2)


def test_banned_keys_never_come():
    def met(bans):
        run = start_run(Setup("ada", game_key("s"), "red_deck", "white_stake", bans=bans), RULESET)
        keys = set()
        for _ in range(300):
            run.ante, run.blind = 1, Blind.BOSS
            blinds.advance(run)
            keys |= {run.boss_key, run.voucher_on_offer, run.skip_tags[Blind.SMALL].key}
            keys.add(pools.roll_joker(run, Rarity.UNCOMMON).key)
        return keys

    bans = ("luchador", "hieroglyph", "boss_tag", "the_wall")
    assert met(()) >= set(bans)
    assert not met(bans) & set(bans)
