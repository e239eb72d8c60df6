import json

import pytest

from antehall_engine.game.replay import decode_replay, steps
from antehall_engine.game.summary import Summariser
from tests.replays import games

GAMES = [
    (1, "classic-played-out"),
    (1, "run-on-the-clock"),
    (1, "versus-on-one-life"),
    (2, "classic-cut-short"),
    (2, "run-without-help"),
    (2, "coop-lost"),
    (2, "coop-with-stand-ins"),
    (2, "versus-cut-short"),
    (2, "versus-with-a-laggard"),
]


def summarised(version, name):
    replay = decode_replay(json.dumps(games.load(version, name)))
    summariser, events = Summariser(replay), []
    for step in steps(replay):
        summariser.add(step)
        events += step.change.game_events
    return replay, events, summariser.summary({})


@pytest.mark.parametrize(("version", "name"), GAMES)
def test_a_summary_accounts_for_every_hand_and_every_life(version, name):
    replay, events, summary = summarised(version, name)
    assert [player["playerId"] for player in summary["players"]] == replay.ranking
    for player in summary["players"]:
        own = [event for event in events if event.get("playerId") == player["playerId"]]
        hands = [event for event in own if event["type"] == "handScored"]
        rounds = player["rounds"]
        assert [score for each in rounds for score in each["hands"]] == [h["score"] for h in hands]
        assert player["cardsPlayed"] == sum(len(hand["cards"]) for hand in hands)
        if hands:
            assert player["bestHand"]["score"] == max(hand["score"] for hand in hands)
        if replay.mode != "coop":
            assert [each["score"] for each in rounds] == [sum(each["hands"]) for each in rounds]
        if replay.mode == "versus":
            lost = [e for e in own if e["type"] == "lifeLost" and e["cause"] != "clock"]
            assert [each["outcome"] for each in rounds].count("lost") == len(lost)


def test_a_team_shares_its_place_and_its_rounds():
    replay, _, summary = summarised(2, "coop-lost")
    settlement = replay.players[0].settlement
    for player in summary["players"]:
        last = player["rounds"][-1]
        assert (player["place"], last["outcome"]) == (1, "lost")
        assert (last["score"], last["target"]) == (
            settlement["finalScore"],
            settlement["targetScore"],
        )
