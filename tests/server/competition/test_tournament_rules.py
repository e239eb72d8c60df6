"""Pairing, standings and the state machine, with no store and no rooms."""

import csv
import io
from collections import Counter
from functools import partial
from itertools import combinations
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from antehall_engine.rejection import Rejected
from antehall_server.competition.tournaments import actions, knockout, rounds, swiss, views
from antehall_server.competition.tournaments.rules import parse_rules
from antehall_server.competition.tournaments.spreadsheet import as_text, standings_csv
from antehall_server.competition.tournaments.standings import POINT, standings
from antehall_server.competition.tournaments.state import FORMAT, Entrant, Placing, Tournament

NOW = 1_800_000_000_000


def opened(players, system="swiss", secret="secret", **chosen):
    return Tournament(
        format=FORMAT,
        version=NOW,
        id="t",
        secret=secret,
        rules=parse_rules({"name": "Cup", "mode": "classic", "system": system, **chosen}),
        organiser="organiser",
        organiser_name="Org",
        created_at=NOW,
        entrants={f"p{n}": Entrant(f"Player {n}") for n in range(players)},
    )


def advanced(tournament, now=NOW):
    """As a driver would."""
    while True:
        if round := tournament.next_round:
            rooms = {table.number: f"{round.number}/{table.number}" for table in round.tables}
            tournament = rounds.begin_round(round, rooms, tournament, now)
        elif (round := tournament.current_round) and round.is_decided:
            tournament = rounds.finish_round(round.number, tournament, now)
        elif rounds.is_due(tournament, now):
            tournament = rounds.go_on(tournament, now)
        else:
            return tournament


def started(*arguments, **chosen):
    return advanced(actions.start(opened(*arguments, **chosen), NOW))


def reports(tournament, placed):
    return {
        table.room: replace(table, placings={who: Placing(n) for who, n in placed(table).items()})
        for table in tournament.current_round.tables
    }


def after_round(tournament, placed):
    return advanced(rounds.note_tables(reports(tournament, placed), tournament, NOW))


def by_number(table):
    """The player with the lower number wins."""
    best_first = sorted(table.players, key=lambda player: int(player[1:]))
    return {player: place for place, player in enumerate(best_first, start=1)}


def at_random(chance, table):
    scores = {player: chance.randrange(4) for player in table.players}
    return {who: 1 + sum(other > own for other in scores.values()) for who, own in scores.items()}


def played_out(tournament, placed):
    while tournament.status != "finished":
        tournament = after_round(tournament, placed)
    return tournament


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_pairings([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


@settings(max_examples=60)
@given(st.integers(2, 9), st.integers(0, 10), st.randoms(use_true_random=True))
def test_no_pairing_has_a_fairer_bye_or_then_fewer_rematches(count, played, chance):
    players, earlier = [f"p{n}" for n in range(count)], []
    for _ in range(played):
        order = chance.sample(players, count)
        earlier += [order[n : n + 2] for n in range(0, count, 2)]
    met = Counter(map(frozenset, earlier))

    def faults(tables):
        seated = [frozenset(table) - {None} for table in tables]
        return [sum(met[each] for each in seated if len(each) == size) for size in (1, 2)]

    tables = swiss.pair(players, earlier, 2)
    assert sorted(player for table in tables for player in table) == players
    assert faults(tables) == min(map(faults, all_pairings(players + [None] * (count % 2))))


@pytest.mark.parametrize(("players", "length"), [(5, 3), (16, 8), (41, 20), (255, 8), (256, 8)])
def test_a_swiss_has_no_rematch_and_no_second_bye(players, length):
    finished = played_out(started(players, rounds=length), partial(at_random, Random(players)))
    meetings = Counter(frozenset(table.players) for table in finished.counted_tables())
    assert len(finished.rounds) == length
    assert set(meetings.values()) == {1}
    assert sum(each.points for each in standings(finished)) == len(meetings) * POINT


def test_a_swiss_pairs_equal_points_and_so_finds_the_best_player():
    tournament = started(64)
    while tournament.status != "finished":
        points = {each.player_id: each.points for each in standings(tournament)}
        best = max(tournament.current_round.tables, key=lambda table: points[table.players[0]])
        assert points[best.players[0]] == points[best.players[1]]
        tournament = after_round(tournament, by_number)
    assert (len(tournament.rounds), rounds.winner(tournament)) == (6, "p0")


def test_the_bye_goes_to_the_last_who_has_not_had_one():
    assert swiss.pair(list("abc"), [], 2) == [["a", "b"], ["c"]]
    assert swiss.pair(list("abcde"), [["e"]], 2) == [["a", "b"], ["c", "e"], ["d"]]


@given(st.integers(2, 60), st.integers(3, 8))
def test_larger_tables_are_even_and_seat_everyone_once(count, size):
    players = [f"p{n:02}" for n in range(count)]
    first = swiss.pair(players, [], size)
    for tables in (first, swiss.pair(players, first, size)):
        sizes = [len(table) for table in tables]
        assert sorted(player for table in tables for player in table) == players
        assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= size


def test_larger_tables_mix_their_players():
    players = [f"p{n:02}" for n in range(16)]
    first = swiss.pair(players, [], 4)
    tables = [*first, *swiss.pair(players, first, 4)]
    assert max(Counter(two for t in tables for two in combinations(sorted(t), 2)).values()) == 1


@pytest.mark.parametrize(("count", "size"), [(9, 3), (12, 3), (15, 3), (16, 4)])
def test_at_larger_tables_no_swap_of_two_players_would_spare_a_rematch(count, size):
    chance, players, earlier = Random(count), [f"p{n}" for n in range(count)], []

    def pairs_at(tables):
        return [frozenset(two) for table in tables for two in combinations(table, 2)]

    for _ in range(5):
        met, tables = Counter(pairs_at(earlier)), swiss.pair(players, earlier, size)
        rematches = sum(met[two] for two in pairs_at(tables))
        for one, other in combinations(players, 2):
            swapped = [[{one: other, other: one}.get(p, p) for p in table] for table in tables]
            assert sum(met[two] for two in pairs_at(swapped)) >= rematches
        earlier += tables
        chance.shuffle(players)


def test_larger_tables_need_fewer_rounds():
    assert [started(12, tableSize=size).rules.rounds for size in (2, 3, 4)] == [4, 3, 2]


@settings(max_examples=25)
@given(st.integers(2, 256), st.integers(2, 8), st.randoms(use_true_random=True))
def test_a_knockout_leaves_one_winner_and_has_byes_only_at_first(players, size, chance):
    finished = played_out(started(players, "knockout", tableSize=size), partial(at_random, chance))
    assert size ** (len(finished.rounds) - 1) < players <= size ** len(finished.rounds)
    assert sorted(p for t in finished.rounds[0].tables for p in t.players) == sorted(
        finished.entrants
    )
    for before, round in zip(finished.rounds, finished.rounds[1:], strict=False):
        assert {len(table.players) for table in round.tables} == {size}
        for table in before.tables:
            assert round.table_of(knockout.winner_of(table)).number == -(-table.number // size)
    best, *others = standings(finished)
    assert rounds.winner(finished) == best.player_id
    assert {each.status for each in others} == {"eliminated"}


def test_a_drawn_knockout_game_goes_to_the_player_who_is_listed_first():
    tournament = started(2, "knockout")
    finished = after_round(tournament, lambda table: dict.fromkeys(table.players, 1))
    (table,) = views.whole(finished, 0)["tables"]
    assert table["winner"] == table["players"][0] == rounds.winner(finished)
    lots = {started(2, "knockout", str(n)).rounds[0].tables[0].players[0] for n in range(20)}
    assert lots == {"p0", "p1"}


def test_a_knockout_goes_on_when_both_sides_of_a_table_stay_away():
    tournament = started(8, "knockout")
    tournament = after_round(tournament, lambda table: by_number(table) if table.number % 2 else {})
    assert [table.is_bye for table in tournament.rounds[1].tables] == [True, True]
    assert rounds.winner(played_out(tournament, by_number))


@pytest.mark.parametrize("number", [1, 2])
def test_a_knockouts_winner_ranks_above_a_finalist_who_withdrew(number):
    paused = after_round(actions.pause(started(4, "knockout"), NOW), by_number)
    gone = knockout.winner_of(paused.rounds[0].table(number))
    finished = advanced(actions.withdraw(gone, paused, NOW))
    finished = advanced(actions.resume(finished, NOW))
    assert [each.player_id for each in standings(finished)[:2]] == [rounds.winner(finished), gone]


def test_ties_go_by_the_opponents_points_and_then_by_whom_one_beat():
    finished = played_out(started(16, rounds=4), partial(at_random, Random(3)))
    lines = views.standing_lines(finished)
    points = {line["playerId"]: line["points"] for line in lines}
    tables = [table for round in views.all_rounds(finished)["rounds"] for table in round["tables"]]
    for line in lines:
        games = [
            (own["points"], points[other["playerId"]])
            for table in tables
            for own, other in (table["results"], table["results"][::-1])
            if own["playerId"] == line["playerId"]
        ]
        assert line["points"] == sum(won for won, _ in games) == line["wins"] + line["draws"] / 2
        assert line["buchholz"] == sum(theirs for _, theirs in games)
        assert line["sonnebornBerger"] == sum(won * theirs for won, theirs in games)
    merits = [
        [line[n] for n in ("points", "buchholz", "sonnebornBerger", "wins")] for line in lines
    ]
    assert merits == sorted(merits, reverse=True)
    assert len(set(points.values())) < len(points)


@settings(max_examples=60)
@given(st.sampled_from(["swiss", "knockout"]), st.integers(2, 4), st.randoms(use_true_random=True))
def test_whatever_anyone_does_a_repeat_changes_nothing_and_it_ends(system, size, chance):
    tournament = started(chance.randint(2, 12), system, tableSize=size)
    for _ in range(25):
        player, round = f"p{chance.randrange(14)}", chance.choice(tournament.rounds)
        table = chance.choice(round.tables)
        steps = [
            partial(actions.enter, player, Entrant("Late")),
            partial(actions.withdraw, player),
            partial(chance.choice([actions.remove, actions.erase]), player),
            partial(actions.correct, round.number, table.number, at_random(chance, table)),
            chance.choice([actions.pause, actions.resume, actions.start]),
        ]
        if tournament.current_round:
            results = reports(
                tournament, lambda t: at_random(chance, t) if chance.random() < 0.9 else {}
            )
            steps += [partial(rounds.note_tables, results)] * 2
        step = actions.end if chance.random() < 0.02 else chance.choice(steps)
        if not isinstance(changed := step(tournament, NOW), Rejected):
            if step is not actions.end:  # Its repeat may take the next step of ending.
                assert step(changed, NOW) == changed
            tournament = advanced(changed)
        assert msgspec.json.decode(msgspec.json.encode(tournament), type=Tournament) == tournament
        for each in tournament.rounds:
            seated = [player for table in each.tables for player in table.players]
            assert len(seated) == len(set(seated))
        shown = views.whole(tournament, 0)
        assert {line["playerId"] for line in shown["standings"]} == set(tournament.entrants)
        assert shown.get("winner") in (None, *(line["playerId"] for line in shown["standings"][:1]))
    finished = played_out(advanced(actions.resume(tournament, NOW)), by_number)
    assert len(finished.rounds) <= finished.rules.rounds


def test_a_table_keeps_its_first_result_and_then_the_organisers():
    tournament = started(4)
    first, second = tournament.current_round.tables
    results = reports(tournament, by_number)
    noted = rounds.note_tables({first.room: results[first.room]}, tournament, NOW)
    corrected = actions.correct(1, second.number, dict.fromkeys(second.players, 2), noted, NOW)
    assert rounds.note_tables(reports(tournament, lambda table: {}), corrected, NOW) == corrected
    assert sorted(each.points / POINT for each in standings(corrected)) == [0, 0.5, 0.5, 1]


def test_a_knockouts_result_can_change_until_the_next_round_is_paired():
    paused = after_round(actions.pause(started(4, "knockout"), NOW), by_number)
    table = paused.rounds[0].tables[0]
    (loser,) = set(table.players) - {knockout.winner_of(table)}
    overturn = partial(actions.correct, 1, table.number, {loser: 1})
    final = advanced(actions.resume(overturn(paused, NOW), NOW)).rounds[1].tables[0]
    assert loser in final.players
    assert overturn(advanced(actions.resume(paused, NOW)), NOW).code == "GAME_ALREADY_STARTED"


def test_no_correction_gives_a_finished_knockout_a_second_finalist():
    finished = after_round(started(4, "knockout"), lambda t: by_number(t) if t.number == 1 else {})
    played, empty = finished.rounds[0].tables
    refused = actions.correct(1, empty.number, by_number(empty), finished, NOW)
    assert refused.code == "GAME_ALREADY_FINISHED"
    (loser,) = set(played.players) - {rounds.winner(finished)}
    assert rounds.winner(actions.correct(1, played.number, {loser: 1}, finished, NOW)) == loser


@pytest.mark.parametrize("place", [-1, 0, 3])
def test_a_place_outside_the_table_is_named(place):
    assert "1 to 2" in actions.correct(1, 1, {"p0": place}, started(2), NOW).message


def test_a_break_is_waited_for_and_a_table_that_never_reports_is_annulled():
    resting = after_round(started(4, breakSeconds=60), by_number)
    assert views.whole(resting, 0)["nextRoundAt"] == NOW + 60_000
    assert len(advanced(resting, NOW + 59_999).rounds) == 1
    playing = advanced(resting, NOW + 60_000)
    last_moment = playing.last_moment(playing.current_round)
    assert advanced(playing, last_moment - 1) == playing
    finished = advanced(playing, last_moment)
    assert finished.status == "finished"
    assert standings(finished) == standings(resting)


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"mode": "coop"}, "classic or versus"),
        ({"system": "league"}, "swiss or knockout"),
        ({"name": " "}, "1 to 80"),
        ({"rounds": 21}, "rounds"),
        ({"tableSize": 9}, "tableSize"),
        ({"tableSize": 1}, "tableSize"),
        ({"sameseed": True}, "sameSeed"),
        ({"options": {"seats": 4}}, "tableSize"),
        ({"options": {"daily": True}}, "daily"),
        ({"options": {"seed": "a"}, "sameSeed": True}, "leave out seed"),
        ({"mode": "versus", "options": {"bans": ["blueprnt"]}}, "blueprint"),
    ],
)
def test_a_bad_setting_is_named(chosen, cause):
    refusal = parse_rules({"name": "Cup", "mode": "classic", "system": "swiss", **chosen})
    assert cause in refusal.message


def test_what_people_type_is_accepted():
    typed = {"name": " Cup ", "mode": "Versus ", "system": "SWISS", "rounds": 3.0, "options": None}
    rules = parse_rules(typed)
    assert (rules.name, rules.mode, rules.system, rules.rounds) == ("Cup", "versus", "swiss", 3)


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+a", "-a", "@a", "\uff1dA1", "#N/A", "007", "1e5", "1-2", "TRUE", "Mar 1", "3月1日"],
)
def test_a_name_that_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert as_text(name) == "'" + name


def test_the_spreadsheet_has_other_names_as_they_are():
    names = ["Ada", 'A "B", C', "小明", "Guest 12AB", "R2D2", "May", "😀", "a;=1"]
    entrants = {f"p{n}": Entrant(name) for n, name in enumerate(names)}
    saved = standings_csv(views.standing_lines(replace(opened(0), entrants=entrants)))
    assert saved.startswith(b"\xef\xbb\xbfrank,playerId,name,")
    rows = csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))
    assert [row["name"] for row in rows] == [*names[:-1], "a;'=1"]
