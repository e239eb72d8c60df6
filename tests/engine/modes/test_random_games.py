from tests.engine.random_games import play_games


def test_random_games_of_every_size_end_and_keep_every_promise():
    assert play_games(8).keys() >= {
        *("resign", "withdraw", "late", "blind", "duel", "clock"),
        *("blindSkipped", "blindEnded", "WIN", "LOSE"),
    }
