import doctest
import re
from inspect import isfunction
from pathlib import Path

from msgspec.structs import astuple

from antehall_engine.catalog import catalog
from antehall_engine.modding import Joker
from antehall_engine.rulesets import build_ruleset
from tests.engine.support.content import RULESET

DOCS = Path(__file__).parents[2] / "docs"


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_examples_of_the_engine_run_as_shown():
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(python_blocks("engine.md")), {}, "engine.md", None, None
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_the_joker_that_the_guide_adds_passes_the_guides_test():
    scope = {}
    exec("\n".join(python_blocks("content.md")), scope)
    scope["test_night_shift_grows_unless_a_heart_scores"]()
    scope["test_both"]()
    restored = build_ruleset([scope["mod"], scope["overlay"]])
    assert catalog(restored) == catalog(RULESET)


def test_the_guide_names_every_hook_of_a_joker():
    guide = (DOCS / "content.md").read_text("utf-8")
    hooks = [name for name, hook in vars(Joker).items() if isfunction(hook) and name[0] != "_"]
    assert [hook for hook in hooks if f"`{hook}`" not in guide] == []


def test_the_stated_limits_are_the_real_ones():
    section = (DOCS / "run.md").read_text("utf-8").split("## Limits")[1].split("##")[0]
    assert tuple(map(int, re.findall(r"\| (\d+) \|", section))) == astuple(RULESET.limits)
