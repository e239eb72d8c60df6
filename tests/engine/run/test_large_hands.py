"""Work is counted in function calls, which do not depend on the machine's load."""

import cProfile

import pytest

from antehall_engine.cases import score_case
from antehall_engine.rulesets import load_ruleset
from antehall_engine.run.hooks.scoring_hand import STEPS_PER_STAGE
from tests.engine.support.solo import Solo, add_up

UNLIMITED = load_ruleset("base@1")
NEGATIVE = {"edition": "negative"}


def calls(job_of, size):
    job_of(size)()  # So that it does not matter what earlier tests left in the caches.
    job = job_of(size)
    profile = cProfile.Profile()
    profile.runcall(job)
    return sum(entry.callcount for entry in profile.getstats())


def raised_fist(size):
    jokers = ["blueprint", "blueprint", "raised_fist", "brainstorm", "mime", "mime"]
    return lambda: score_case({"played": ["AS"], "held": ["KH"] * size, "jokers": jokers})


def sigil(size):
    solo = Solo(consumables="sigil", ruleset=UNLIMITED).start("KH KS " * size)
    return lambda: solo.use("sigil")


def useless_auras(size):
    solo = Solo(consumables=[("aura", NEGATIVE)] * size, ruleset=UNLIMITED).start("KH:foil " * size)
    return lambda: (solo.legal, solo.view, solo.mode.obstacles(solo.seat, ["KH"]))


def blue_seals(size):
    solo = Solo("mime", [("aura", NEGATIVE)] * size, ruleset=UNLIMITED)
    return lambda: solo.win("2C", held="KH:blue " * size)


@pytest.mark.parametrize("job_of", [raised_fist, sigil, useless_auras, blue_seals])
def test_four_times_the_cards_take_about_four_times_the_work(job_of):
    assert calls(job_of, 400) < 5 * calls(job_of, 100)


def test_a_long_list_of_steps_is_folded_and_still_adds_up():
    jokers = ["shoot_the_moon", "mime", "mime", "the_duo"]
    scored = score_case({"played": ["AS", "AH"], "held": ["QH"] * 200, "jokers": jokers})
    *shown, folded, last = scored["steps"]
    assert len(shown) == 3 + STEPS_PER_STAGE
    assert folded == {
        "source": "folded",
        "count": 200 * 5 - STEPS_PER_STAGE,
        "setChips": 32,
        "setMult": 2 + 200 * 3 * 13,
    }
    assert last["key"] == "the_duo"
    assert add_up(scored["steps"]) == (32, 2 * 7802) == (scored["baseScore"], scored["multiplier"])


def test_every_stage_is_folded():
    jokers = ["scary_face", "seltzer", "baron", "baseball_card"] * 25
    case = {"played": ["KS", "KH"], "held": ["KC"] * 20, "jokers": jokers, "deck": "plasma"}
    scored = score_case(case)
    assert [step["source"] for step in scored["steps"]].count("folded") == 3
    assert len(scored["steps"]) == 1 + 3 * (STEPS_PER_STAGE + 1) + 1
    assert add_up(scored["steps"]) == (scored["baseScore"], scored["multiplier"])
