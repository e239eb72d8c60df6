"""Every item has a picture of its own, and the files are what their recipes give."""

import runpy
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from antehall_engine.catalog import catalog
from antehall_engine.content import base, rivals
from antehall_engine.mod_files import files_of
from antehall_engine.rulesets import build_ruleset

ROOT = Path(__file__).parents[3]
SCRIPT = runpy.run_path(str(ROOT / "scripts/draw_pictures.py"))
RECIPES = list(SCRIPT["recipes"]())


@pytest.mark.parametrize("mods", [[], [rivals.mod]], ids=["base", "rivals"])
def test_every_item_has_a_picture_in_the_frame_of_its_kind(mods):
    mod = mods[0] if mods else base
    kinds = {
        entry["key"]: kind
        for kind, entries in catalog(build_ruleset(mods)).items()
        for entry in entries
        if entry["key"] in mod.added and kind != "traits"  # A trait is shown on a card.
    }
    upgrades = {key: "upgrades" for key in kinds if getattr(mod.added[key], "requires", None)}
    assert {key: kind for name, kind, key, _ in RECIPES if name == mod.name} == kinds | upgrades
    assert files_of(mod).pictures.keys() == kinds.keys()


def test_no_two_items_share_an_icon():
    icons = Counter(fields["icon"] for *_, fields in RECIPES)
    assert [icon for icon, count in icons.items() if count > 1] == []


def test_the_files_are_up_to_date_and_well_formed():
    drawn = SCRIPT["generate"]() | {SCRIPT["SIGNS"]: SCRIPT["signs"]()}
    stale = [path.name for path, svg in drawn.items() if path.read_text("utf-8") != svg]
    assert stale == [], "Run: .venv/bin/python scripts/draw_pictures.py"
    for svg in drawn.values():
        assert ElementTree.fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"


def test_the_page_credits_everybody_that_the_notice_does():
    notice = " ".join((ROOT / "NOTICE").read_text().split())
    names = notice.partition("to that set: ")[2].partition(". The icons")[0]
    page = (ROOT / "server/antehall_server/web/collection/about.js").read_text()
    assert "Skoll" in names
    assert names.replace(" and ", ", ") in " ".join(page.split())
