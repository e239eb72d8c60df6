from tests.engine.random_play import EVERYTHING, play_run


def test_random_runs_keep_every_promise_and_meet_every_item():
    met = set().union(*(play_run(seed)[0] for seed in range(120)))
    assert EVERYTHING - met == set()


def test_face_down_cards_get_the_same_ids_however_the_store_orders_them():
    # In this run two face-down cards come to share a code, and the replay reloads them sorted.
    _, commands = play_run(2654)
    assert commands > 22
