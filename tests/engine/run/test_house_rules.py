"""The options `bans`, `start`, `endless` and `challenge`."""

import doctest

import msgspec
import pytest

from antehall_engine import Game, moves
from antehall_engine.chance import game_key
from antehall_engine.options import has_house_rules, parse_options
from antehall_engine.poker.values import LARGEST
from antehall_engine.rejection import Rejected
from antehall_engine.run.house_rules import MAX_BYTES
from tests.engine.random_house_rules import CATALOG, EVERYTHING, KEYS, play_games
from tests.engine.test_docs import python_blocks

EASY = {"targetMultiplier": 0.001}
UNBEATABLE = [{"id": "hologram", "value": 1e308}]


class Table:
    """All seats make the same moves. The views are those of the first."""

    def __init__(self, mode="run", **given):
        self.mode, self.options = parse_options(mode, given)
        players = ["ada", "bob"][: self.mode.default_seats]
        self.game, self.events = self.mode.start(self.options, players, game_key("house")), []

    def __getitem__(self, name):
        shared, seat = self.game.shared, self.game.seats[0]
        return (self.mode.private_view(shared, seat) | self.mode.public_view(shared, seat))[name]

    def keys(self, name):
        return [each["key"] for each in self[name]]

    def do(self, move, seats=None):
        for index in seats or range(len(self.game.seats)):
            self.game, events = self.mode.apply(self.game, index, move)
            self.events += events

    def play_blind(self):
        if self["phase"] == "shop":
            self.do(moves.LeaveShop())
        self.do(moves.SelectBlind())
        while self["phase"] == "playing":
            self.do(self.mode.timeout_move(self.game, 0), [0])

    @property
    def settlement(self):
        return self.mode.settlement(self.game.seats[0])


def test_what_people_type_becomes_keys():
    start = {
        "blind": "Big Blind",
        "money": 5.0,
        "jokers": ["the duo", {"id": "Oops! All 6s"}, {"id": "Castle", "suit": "hearts"}],
        "consumables": ["Fool", {"id": "MARS", "edition": "Negative"}],
        "vouchers": ["Director's Cut", "directors_cut"],
        "tags": ["Double"],
        "levels": {"Two Pair": 3},
        "cards": ["ah", "T♠:Red:GLASS", "2c:gold_seal:gold"],
        "boss": "hook",
    }
    options = Table(bans=["The Duo", "the duo", "Séance", "Mr. Bones"], start=start).options
    assert options.bans == ("the_duo", "seance", "mr_bones")
    assert options.start == {
        "blind": "big",
        "money": 5,
        "jokers": ["the_duo", "oops_all_6s", {"id": "castle", "suit": "H"}],
        "consumables": ["the_fool", {"id": "mars", "edition": "negative"}],
        "vouchers": ["directors_cut"],
        "tags": ["double_tag"],
        "levels": {"two_pair": 3},
        "cards": ["AH", "10S:glass:red", "2C:gold:gold_seal"],
        "boss": "the_hook",
    }


@pytest.mark.parametrize(
    ("mode", "given", "told"),
    [
        ("run", {"bans": ["bluprint"]}, "bans: 'bluprint' is not a joker, "),
        ("run", {"bans": ["bluprint"]}, "Did you mean blueprint?"),
        ("run", {"bans": ["red_deck"]}, "is not a joker"),
        ("run", {"bans": "joker"}, "bans must be a list of length 0 to 1000, not 'joker'"),
        ("run", {"bans": ["joker"] * 1001}, "1000"),
        ("run", {"start": {"jokerz": []}}, "Did you mean jokers?"),
        ("run", {"start": {"jokers": [{"id": "egg", "eternl": True}]}}, "Did you mean eternal?"),
        ("run", {"start": {"jokers": ["the_fool"]}}, "start.jokers: 'the_fool' is not a joker"),
        (
            "run",
            {"start": {"jokers": ["egg"] * 26}},
            "to 25, not",
        ),
        ("run", {"start": {"jokers": [{"id": "rocket", "value": 0.5}]}}, "a whole number"),
        ("run", {"start": {"jokers": [{"id": "rocket", "value": 1e30}]}}, "a whole number"),
        ("run", {"start": {"consumables": ["mars"] * 101}}, "to 100, not"),
        ("run", {"start": {"tags": ["d6_tag"] * 51}}, "to 50, not"),
        ("run", {"start": {"cards": []}}, "of length 1 to"),
        ("run", {"start": {"cards": ["AS"] * 501}}, "to 500, not"),
        ("run", {"start": {"cards": ["AS:glas"]}}, "Did you mean glass?"),
        ("run", {"start": {"cards": ["10S:glass:polychrome:purple"] * 500}}, f"{MAX_BYTES:,}"),
        ("run", {"start": {"ante": 101}}, "start.ante"),
        ("run", {"start": {"blind": "bos"}}, "Did you mean boss?"),
        ("run", {"start": {"levels": {"flsh": 2}}}, "Did you mean flush?"),
        ("run", {"challenge": "overcst"}, "Did you mean overcast?"),
        ("coop", {"challenge": "overcast"}, "coop has no option"),
        ("versus", {"endless": True}, "versus has no option"),
        ("classic", {"bans": []}, "classic has no option"),
    ],
)
def test_a_mistake_is_named(mode, given, told):
    refusal = parse_options(mode, given)
    assert (refusal.code, told in refusal.message) == ("BAD_OPTION", True), refusal.message


def test_every_ban_and_the_largest_plain_deck_fit_into_one_frame():
    options = Table(bans=EVERYTHING, start={"cards": ["10S:glass"] * 500}).options
    assert len(msgspec.json.encode(options)) < 16 * 1024 - 1000


@pytest.mark.parametrize("mode", ["run", "versus", "coop"])
def test_a_start_replaces_what_the_deck_gives(mode):
    joker = {"id": "ice_cream", "value": 35, "edition": "foil", "eternal": True, "roundsLeft": 2}
    start = {
        "ante": 1,
        "blind": "boss",
        "money": -7,
        "jokers": [joker, "juggler"],
        "consumables": ["mars"],
        "vouchers": ["grabber", "hieroglyph", "nacho_tong"],
        "tags": ["double_tag", "investment_tag"],
        "levels": {"pair": 4},
        "cards": ["KS:steel", "KS"],
        "boss": "violet_vessel",
    }
    table = Table(mode, deck="magic_deck", startingMoney=50, start=start)
    assert (table["ante"], table["blind"], table["money"]) == (1, "boss", -7)
    shown = {"value": 35, "edition": "foil", "eternal": True, "roundsLeft": 2}
    assert table["jokers"][0].items() >= shown.items()
    assert (table["handSize"], table["playsLeft"], table["consumableSlots"]) == (9, 5, 2)
    assert (table.keys("consumables"), table.keys("tags")) == (["mars"], start["tags"])
    assert table["handTypes"]["pair"] == {"chips": 55, "mult": 5, "played": 0}
    assert table["deck"] == {"KS": {"enhancement": "steel_card"}, "KS#2": {}}
    assert (table["blinds"]["boss"]["key"], table["targetScore"]) == ("violet_vessel", 1800)


def test_what_a_start_leaves_out_stays_as_it_was():
    usual, richer = Table(deck="magic_deck"), Table(deck="magic_deck", start={"money": 9})
    assert msgspec.structs.replace(richer.game.seats[0], money=4) == usual.game.seats[0]


def test_a_tag_that_acts_at_once_does_so_at_the_start():
    table = Table(start={"money": 10, "tags": ["economy_tag", "charm_tag"]})
    assert (table["money"], table["phase"], table["tags"]) == (20, "pack", [])


def test_with_everything_banned_the_blinds_are_plain_and_the_shop_is_empty():
    start = {"consumables": ["judgement", "the_emperor"], "jokers": ["riff_raff"]}
    table = Table(bans=EVERYTHING, start=start, **EASY)
    assert [blind.keys() for blind in table["blinds"].values()] == [{"target", "reward"}] * 3
    for consumable in table["consumables"]:
        table.do(moves.Use(consumable["item"]))
    table.do(moves.SkipBlind())
    table.play_blind()
    table.play_blind()
    assert (table["ante"], table["shop"], table["tags"], table["consumables"]) == (2, [], [], [])
    assert table.keys("jokers") == ["riff_raff"]


def test_a_banned_pool_gives_its_place_to_the_others():
    def kinds_on_sale(bans):
        table, kinds = Table(bans=bans, startingMoney=10**6, **EASY), set()
        table.play_blind()
        for _ in range(40):
            assert len(table["shop"]) == 5
            kinds |= {rarities.get(item["key"], item["kind"]) for item in table["shop"][:2]}
            table.do(moves.Reroll())
        return kinds

    rarities = {joker["key"]: joker["rarity"] for joker in CATALOG["jokers"]}
    assert kinds_on_sale(KEYS["jokers"]) == {"tarot", "planet"}
    commons = [key for key, rarity in rarities.items() if rarity == "common"]
    assert kinds_on_sale(commons + KEYS["tarots"]) == {"uncommon", "rare", "planet"}


def test_without_finishers_the_eighth_ante_has_an_ordinary_boss():
    finishers = [boss["key"] for boss in CATALOG["bosses"] if boss["finisher"]]
    boss = Table(bans=finishers, start={"ante": 8})["blinds"]["boss"]["key"]
    assert boss in set(KEYS["bosses"]) - set(finishers)


@pytest.mark.parametrize("mode", ["run", "coop"])
@pytest.mark.parametrize("ending", ["resign", "lose"])
def test_an_endless_game_goes_on_and_keeps_its_win(mode, ending):
    start = {"blind": "boss", "boss": "the_wall", "jokers": ["stuntman"]}
    given = {"finalAnte": 1, "targetMultiplier": 0.1, "start": start}
    usual, endless = Table(mode, **given), Table(mode, endless=True, **given)
    usual.play_blind()
    endless.play_blind()
    assert (endless.settlement, endless["won"], endless["ante"]) == (None, True, 2)
    if ending == "resign":
        endless.do(moves.Resign(), [0])
    while not endless.settlement:
        waited_for = next(n for n, seat in enumerate(endless.game.seats) if endless.mode.turn(seat))
        endless.do(endless.mode.timeout_move(endless.game, waited_for), [waited_for])
    assert endless.settlement == usual.settlement
    assert usual.settlement.result == "WIN"
    assert [event["type"] for event in endless.events].count("runWon") == 1


def test_an_endless_run_passes_the_largest_target_and_stops_after_ante_100():
    table = Table(endless=True, bans=KEYS["bosses"], start={"ante": 99, "jokers": UNBEATABLE})
    assert table["targetScore"] == LARGEST
    for _ in range(6):
        table.play_blind()
    assert (table["ante"], table.settlement.result) == (100, "WIN")


def test_a_start_past_the_final_ante_is_won_at_its_first_boss():
    start = {"ante": 12, "blind": "boss", "boss": "the_wall", "jokers": UNBEATABLE}
    table = Table(start=start)
    table.play_blind()
    assert table.settlement.result == "WIN"


@pytest.mark.parametrize("challenge", CATALOG["challenges"], ids=lambda entry: entry["key"])
def test_a_challenge_is_the_options_that_the_catalog_lists(challenge):
    by_name, spelt_out = Table(challenge=challenge["name"]), Table(**challenge["options"])
    assert by_name.game == spelt_out.game != Table().game
    assert not isinstance(by_name.mode.apply(by_name.game, 0, moves.SelectBlind()), Rejected)


def test_own_rules_come_on_top_of_a_challenge():
    table = Table(challenge="overcast", bans=["egg"], start={"money": 1})
    assert (table["money"], table.keys("jokers")) == (1, ["space_joker", "burnt_joker"])
    assert {"egg", "mars"} <= set(table.game.seats[0].setup.bans)


def test_which_games_have_house_rules():
    assert not has_house_rules({"deck": "blue_deck", "bans": [], "start": {}, "endless": True})
    for rule in ({"bans": ["egg"]}, {"start": {"money": 0}}, {"challenge": "x"}, {"mods": ["x"]}):
        assert has_house_rules(rule)


def test_random_games_under_extreme_rules():
    assert play_games(15) == {"blind_select", "playing", "shop", "pack"}


def test_the_manuals_example_runs_as_shown():
    source = "\n".join(python_blocks("house-rules.md"))
    example = doctest.DocTestParser().get_doctest(source, {}, "house-rules.md", None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(("first_duel", "can_reroll"), [(1, False), (2, True)])
def test_a_starting_voucher_cannot_reroll_a_duel(first_duel, can_reroll):
    start = {"vouchers": ["directors_cut"], "money": 20}
    game = Game("versus", start=start, firstDuelAnte=first_duel)
    assert ({"type": "rerollBoss"} in game.actions()) is can_reroll
