"""Move clocks and grace, on the room logic with the time given, and once for real."""

from msgspec.structs import replace

from antehall_engine.moves import Resign, SelectBlind, SelectCards
from antehall_server.protocol.commands import StartGame
from antehall_server.rooms import deadlines, fallbacks, play, seating
from antehall_server.rooms.options import parse_setup
from antehall_server.rooms.seat import PersonSeat, SubscriptionId
from antehall_server.rooms.views import render

ADA, BO = SubscriptionId("node", 1), SubscriptionId("node", 2)


def person(name, holder):
    return PersonSeat(player_id=name.lower(), name=name, holder=holder, held_since=1)


def after(room, transition, at):
    return replace(deadlines.update_deadlines(room, transition, at), updated_at=at)


def started(at=1000, **options):
    return started_with(parse_setup("classic", {"targetScore": 10**6, **options}), at)


def started_with(setup, at=1000):
    room = seating.create("ROOM22", setup, "seed", person("Ada", ADA), 1).room
    room = seating.take_free_seat(room, person("Bo", BO)).room
    return after(room, play.apply(room, 0, StartGame()), at)


def shown(room):
    return [player.get("deadline") for player in render(room).public["players"].values()]


def away(room, address, at):
    return after(room, seating.mark_away(room, [address], at), at)


def back(room, index, at):
    return after(
        room,
        seating.take_seat_again(room, index, room.seats[index], SubscriptionId("node", at), at),
        at,
    )


def test_two_people_get_ninety_seconds_and_a_move_restarts_only_the_movers_clock():
    room = started()
    assert shown(room) == [91_000, 91_000]
    move = SelectCards("discard", render(room).own["ada"]["hand"][:1])
    room = after(room, play.apply(room, 0, move), 5000)
    assert (shown(room), deadlines.next_deadline(room)) == ([95_000, 91_000], (91_000, 1))
    assert shown(after(room, play.apply(room, 1, Resign()), 6000)) == [95_000, None]


def test_dropping_and_returning_neither_costs_nor_gains_time():
    assert shown(back(away(started(), BO, 2000), 1, 9000)) == [91_000, 91_000]


def test_on_expiry_the_server_plays_and_that_raises_seq():
    room = started()
    transition = deadlines.expire(room, 91_000)
    assert (transition.forced, transition.events[0]["type"]) == (True, "handScored")
    room = after(room, transition, 91_000)
    assert (room.seats[0].seq, shown(room)[0]) == (1, 181_000)


def test_one_who_stays_away_past_the_grace_is_resigned():
    room = away(started(moveSeconds=0, graceSeconds=10), BO, 2000)
    assert deadlines.next_deadline(room) == (12_000, 1)
    room = after(room, deadlines.expire(room, 12_000), 12_000)
    assert (room.settlement(1).result, deadlines.next_deadline(room)) == ("LOSE", None)


def postponed(room, at):
    """As when acting on the next deadline has raised an error."""
    (task,) = fallbacks.for_clock(room)
    return after(room, task(room, at), at)


def test_a_grace_that_could_not_be_ended_is_tried_again_later():
    room = postponed(away(started(moveSeconds=0, graceSeconds=10), BO, 2000), 12_500)
    assert (room.settlement(1), deadlines.next_deadline(room)) == (None, (42_500, 1))
    assert after(room, deadlines.expire(room, 42_500), 42_500).settlement(1).result == "LOSE"


def test_a_catch_up_that_could_not_be_ended_is_tried_again_later():
    options = {"moveSeconds": 0, "firstDuelAnte": 1, "catchUpSeconds": 10}
    room = started_with(parse_setup("versus", options | {"start": {"blind": "boss"}}))
    room = postponed(after(room, play.apply(room, 0, SelectBlind()), 2000), 12_500)
    assert (room.game.seats[1].lives, deadlines.next_deadline(room)) == (4, (42_500, 1))
    assert after(room, deadlines.expire(room, 42_500), 42_500).game.seats[1].lives == 3


def test_with_everyone_away_the_game_pauses_and_grace_starts_afresh():
    room = away(away(started(graceSeconds=10), BO, 2000), ADA, 11_000)
    assert (deadlines.next_deadline(room), shown(room)) == (None, [None, None])
    room = back(room, 0, 1_000_000)
    assert (shown(room), deadlines.next_deadline(room)) == ([1_080_000] * 2, (1_010_000, 1))


def test_time_without_an_owner_is_given_back():
    room = away(started(graceSeconds=10), BO, 2000)
    room = after(room, deadlines.give_back_time(room, 62_000), 62_000)
    assert (shown(room), deadlines.next_deadline(room)) == ([151_000] * 2, (72_000, 1))


async def test_a_clock_survives_a_crash_and_runs_out(start_server, players):
    node = start_server()
    (ada,) = await players.game(node, moveSeconds=2, plays=1)
    node.kill()
    ada = await players.resume(node.start(), ada)
    await ada.until(lambda: ada.view["gameStatus"] == "finished")
    assert (ada.you["seq"], ada.me["playsLeft"], "deadline" in ada.me) == (2, 0, False)


async def test_a_solo_game_has_no_clock(server, players):
    (ada,) = await players.game(server)
    assert (ada.view["options"]["moveSeconds"], "deadline" in ada.me) == (0, False)


def test_time_that_the_last_owner_still_served_is_not_given_back():
    room = started()
    room = after(room, deadlines.give_back_time(room, 62_000, served_until=59_000), 62_000)
    assert shown(room) == [94_000] * 2
