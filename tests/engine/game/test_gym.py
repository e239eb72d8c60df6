import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from antehall_engine import Game
from antehall_engine.gym.choices import Choice
from tests.engine.game.positions import arranged

ID = "antehall_engine.gym:Antehall/Run-v0"


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_own_check():
    check_env(gymnasium.make(ID).unwrapped)


def test_it_works_in_a_vector():
    envs = gymnasium.make_vec(ID, 2)
    envs.action_space.seed(1)
    (_, info), ended = envs.reset(seed=1), 0
    for _ in range(80):
        actions = envs.action_space.sample(tuple(info["action_mask"]))
        observations, _, terminated, _, info = envs.step(actions)
        ended += terminated.sum()
    assert (ended > 0, observations in envs.observation_space) == (True, True)
    envs.close()


def test_a_won_run_earns_a_point_for_each_blind_and_has_every_kind_of_move():
    env = gymnasium.make(ID, target_multiplier=0.001, starting_money=300, final_ante=3)
    env.action_space.seed(1)
    (_, info), moves, earned, done = env.reset(seed=1), [], 0, False
    assert env.unwrapped.game.view()["you"]["blinds"]["boss"]["key"] == boss_of_seed(1)
    while not done:
        observation, reward, done, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert observation in env.observation_space
        moves.append(info["move"])
        earned += reward
    assert (info["won"], earned) == (True, 9 - moves.count("skipBlind"))
    assert {*moves} >= {"selectCards", "buy", "sell", "pick", "reroll", "leaveShop"}


def test_an_endless_run_earns_nothing_for_the_blind_that_ends_it():
    env, start = gymnasium.make(ID, final_ante=1), {"levels": {"high_card": 20}}
    (_, info), steps, done = env.reset(seed=1, options={"endless": True, "start": start}), [], False
    names = env.unwrapped.action_names
    while not done:
        allowed = [names[action] for action in np.flatnonzero(info["action_mask"])]
        wanted = next((n for n in ("play", "selectBlind", "leaveShop") if n in allowed), allowed[0])
        _, reward, done, _, info = env.step(names.index(wanted))
        steps.append((reward, info["won"]))
    assert steps[-1] == (0, True)
    assert [won for reward, won in steps if reward][:4] == [False, False, True, True]


def boss_of_seed(seed):
    return Game(seed=seed).view()["you"]["blinds"]["boss"]["key"]


@pytest.mark.parametrize("boss", ["the_house", "cerulean_bell"])
def test_the_masks_lead_to_every_action_and_to_nothing_else(boss):
    game = arranged("joker", "death aura the_star pluto", boss=boss, hand_size_lost=3)
    game.step({"type": "selectBlind"})
    you = game.view()["you"]

    def reached(path):
        choice = Choice(game, you)
        for action in path:
            if command := choice.take(action):
                return {canonical(command)}
        assert choice.allowed
        return set().union(*(reached([*path, action]) for action in choice.allowed))

    assert reached([]) == set(map(canonical, game.actions()))


def canonical(command):
    return repr({**command, "selectedCards": sorted(command.get("selectedCards", ()))})


def test_an_action_outside_the_mask_changes_nothing():
    env = gymnasium.make(ID)
    before, info = env.reset(seed=1)
    after, reward, done, _, info = env.step(info["action_mask"].argmin())
    assert (info["illegal"], reward, done) == (True, 0, False)
    assert all(np.array_equal(before[name], after[name]) for name in before)
