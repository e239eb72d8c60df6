from dataclasses import FrozenInstanceError

import pytest

from antehall_engine.rulesets import (
    LATEST_RULES_VERSION,
    UnknownRuleset,
    load_ruleset,
    ruleset_name,
)


@pytest.mark.parametrize("version", range(1, LATEST_RULES_VERSION + 1))
def test_every_version_has_one_ruleset_with_modes_of_its_own(version):
    ruleset = load_ruleset(ruleset_name(version))
    assert (ruleset.name, ruleset.version) == (f"base@{version}", version)
    assert ruleset is load_ruleset(f"base@{version}")
    assert list(ruleset.modes) == ["classic", "run", "versus", "coop"]
    assert all(mode.ruleset is ruleset for mode in ruleset.modes.values())


def test_a_ruleset_cannot_be_changed():
    ruleset = load_ruleset(ruleset_name())
    with pytest.raises(FrozenInstanceError):
        ruleset.version = 1
    with pytest.raises(TypeError):
        ruleset.modes["other"] = ruleset.modes["run"]


@pytest.mark.parametrize("name", ["", "base", "base@0", "base@99", "base@02", "base@2+night"])
def test_an_unknown_name_lists_the_known_ones(name):
    with pytest.raises(UnknownRuleset, match="base@1, base@2"):
        load_ruleset(name)
