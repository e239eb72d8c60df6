import msgspec
import pytest

from antehall_engine import Game, moves
from antehall_engine.bots import think
from antehall_engine.catalog import messages_of
from antehall_engine.installed import installed
from antehall_engine.mod_files import files_of
from antehall_engine.modding import HandType, Joker
from antehall_engine.testing import Group, RefusedError, Solo, rolling

MODS = ["rivals"]
RIVALS = installed().mods["rivals"]
CARDS = [key for key, each in RIVALS.added.items() if each.category != "rule"]


def table(seats=2, **options):
    return Group("versus", seats, mods=MODS, **{"firstDuelAnte": 1} | options)


def start_duel(group):
    for player in group:
        if player["phase"] == "shop":
            player.leave()
    return group.at_boss().all_do(moves.SelectBlind())


def tie_duel(group):
    for player in start_duel(group):
        player.finish_on(100)


def test_every_card_has_a_picture_and_every_text_is_in_chinese():
    files = files_of(RIVALS)
    assert (len(CARDS), set(files.pictures)) == (10, set(CARDS))
    assert set(files.translations["zh"]) == set(messages_of(RIVALS))


def test_the_cards_are_in_the_pool_only_with_duels():
    def pool(player):
        with player.edit() as run:
            return {key for key in CARDS if run.content[key].in_pool(run)}

    ada, _ = group = table()
    assert (pool(Solo(mods=MODS)), pool(ada)) == (set(), {*CARDS} - {"penny_pincher"})
    start_duel(group)
    assert pool(ada) == {*CARDS}


def test_pacifist_multiplies_outside_duels():
    ada, _ = table()
    assert ada.give("pacifist").play("2C").result == (7, 10)


def test_taxes_counts_all_sales_at_the_first_duel_and_then_the_antes():
    ada, bob = group = table(firstDuelAnte=2)
    ada.give("taxes", "joker").sell("joker")
    bob.give("joker", "pluto").sell("joker").sell("pluto")
    for player in group:
        with player.edit() as run:
            run.ante = 2
    tie_duel(group)
    assert ada.value == 8
    bob.give("joker").sell("joker")
    start_duel(group)
    assert ada.play("2C").result == (7, 1 + 12)


def test_penny_pincher_pays_for_the_same_shop_of_the_ante_before():
    ada, bob = group = table(startingMoney=50)
    bob.offer("joker").buy("joker").reroll().sell("joker")  # $2 and $5, after the small blind.
    tie_duel(group)
    assert ada.give("penny_pincher").win().paid["penny_pincher"] == 2
    assert "penny_pincher" not in ada.win().paid


def test_pizza_feeds_the_owner_and_the_next_player_for_one_ante():
    ada, bob, cy = group = table(3)
    cy.give("pizza")
    tie_duel(group)
    assert (group.each("discardsLeft"), cy["jokers"]) == ([4, 3, 5], [])
    assert ada.win().leave().ready()["discardsLeft"] == 4
    (event,) = group.events_of("affectedByRival")
    told = [group.mode.events_for(who, [event]) for who in ("ada", "bob", "cy", None)]
    assert told == [[{"type": "affectedByRival", "playerId": "ada", "key": "pizza"}], [], [], []]
    ada.win()
    tie_duel(group)
    assert (group.each("discardsLeft"), bob["ante"]) == ([3, 3, 3], 3)


def test_skip_off_counts_the_lead_in_skips():
    ada, bob = table()
    ada.give("skip_off").skip_for("economy_tag").ready()
    bob.give("skip_off").ready()
    assert [(p["playsLeft"], p["discardsLeft"]) for p in (ada, bob)] == [(5, 4), (4, 3)]


@pytest.mark.parametrize(("roll", "mult", "money"), [(0.24, 4, 14), (0.25, 1, 4)])
def test_lets_go_gambling_pays_the_opponent_only_in_a_duel(roll, mult, money):
    ada, _ = in_duel = start_duel(table())
    cy, _ = outside = table()
    with rolling(roll):
        assert ada.give("lets_go_gambling").play("2C").result == (7, mult)
        cy.give("lets_go_gambling").play("2C")
    assert (in_duel.each("money"), outside.each("money")) == ([money, money], [money, 4])


@pytest.mark.parametrize(("stake", "chips"), [("blue", 125), ("purple", 75), ("gold", 75)])
def test_defensive_joker_counts_the_lives_behind(stake, chips):
    ada, bob = table(stake=stake)
    ada.finish_on(7)
    assert ada.give("defensive_joker").play("2C").result == (7 + chips, 1)
    assert bob.give("defensive_joker").play("2C").result == (7, 1)


def test_conjoined_joker_follows_the_next_player_who_is_still_in():
    ada, bob, cy = start_duel(table(3))
    bob.set_round(plays_left=5)
    cy.play("2C")
    assert ada.give("conjoined_joker").play("2C").result == (7, 3)
    bob.resign()
    assert ada.play("2C").result == (7, 2.5)


def test_speedrun_goes_to_the_first_who_is_ready_and_only_once():
    group = table(3).at_boss()
    ada, bob, _ = (player.give("speedrun") for player in group)
    bob.ready().do(moves.Withdraw())
    ada.ready()
    bob.ready()
    assert [player.kinds("consumables") for player in group] == [[], ["spectral"], []]


def test_asteroid_strikes_as_the_duel_starts():
    ada, bob = group = table()
    with bob.edit() as run:
        run.levels = {HandType.PAIR: 3, HandType.FLUSH: 3, HandType.FLUSH_FIVE: 9}
    ada.give("asteroid").use("asteroid")
    bob.give("asteroid").use("asteroid")
    assert bob.level("flush") == 3
    tie_duel(group)
    tie_duel(group)
    assert [bob.level(hand) for hand in ("pair", "flush", "flush_five")] == [3, 2, 9]
    assert set(ada["levels"].values()) == {1}


def test_the_changes_to_the_base_game():
    assert Solo(mods=MODS).play("2C:glass").result == (7, 1.5)
    assert Solo("hanging_chad", mods=MODS).play("4C 4S 2C 2S").result == (20 + 12 + 8, 2)
    assert [Solo(key, mods=MODS).value for key in ("seltzer", "turtle_bean")] == [8, 4]
    with Solo(mods=MODS).edit() as run:
        ticket = run.content.get(Joker, "golden_ticket")
        assert (ticket.rarity, ticket.cost, ticket.in_pool(run)) == ("uncommon", 6, True)
        assert list(run.content.removed) == ["justice"]
    solo = Solo("", "ouija ouija", mods=MODS).start("2C 3C 4C 5C 6C").use("ouija")
    assert (len(solo["hand"]), len({card[0] for card in solo["hand"]})) == (2, 1)
    assert solo["handSize"] == 8
    with pytest.raises(RefusedError, match="at least 3 cards"):
        solo.use("ouija")


def test_bloodstone_repeats_its_rolls_only_in_a_duel():
    def mults(group):
        players = [player.give("bloodstone") for player in group]
        return {
            p.set_round(plays_left=9, target_score=10**9).play("2H 4H 6H 8H KH").result[1]
            for p in players * 4
        }

    assert len(mults(start_duel(table()))) == 1
    assert len(mults(table().all_do(moves.SelectBlind()))) > 1


def test_what_the_mod_counts_survives_being_stored():
    ada, _ = table()
    ada.give("asteroid").use("asteroid")
    stored = msgspec.json.decode(msgspec.json.encode(ada.seat), type=ada.mode.seat_type)
    assert (stored, stored.counts) == (ada.seat, {"rivals:asteroids": 1})


def test_a_resampled_game_keeps_the_seats_own_asteroid():
    game = Game("versus", mods=MODS, start={"consumables": ["asteroid"]})
    game.step({"type": "use", "item": game.view(0)["you"]["consumables"][0]["item"]})
    assert game.resample(0, seed=1).view(0)["you"]["record"]["counts"] == {"rivals:asteroids": 1}
    assert "counts" not in str(game.view(1))


def test_eight_bots_that_hold_the_cards_finish_a_match():
    group = table(8, lives=1)
    for n, player in enumerate(group):
        player.give(CARDS[n], CARDS[n + 2])
    game = Game("versus", players=8, mods=MODS, firstDuelAnte=1, lives=1, deck="yellow")
    header = game.view(0)
    while waiting := [p for p in group if p.outcome is None and p.turn is not None]:
        player = waiting[0]
        view = header | {
            "players": {"me": player.public | {"seat": player.index}},
            "you": player.view | {"playerId": "me", "legal": player.legal},
        }
        thinking = think(view, "easy" if player.index % 7 else "hard", group.mode.ruleset)
        try:
            while True:
                next(thinking)
        except StopIteration as done:
            player.do(done.value)
    assert None not in group.outcomes
    assert group.events_of("affectedByRival")
