"""The manual says what the code does."""

import dataclasses
import json
import re

import jsonschema
import pytest

from antehall_engine.rejection import Reason
from antehall_server.protocol.codec import COMMAND_TYPES
from antehall_server.protocol.errors import Code
from antehall_server.settings import Settings
from tests.support.manual import PAGES, ROOT

PROTOCOL = (ROOT / "docs/protocol.md").read_text()


def abridges(short, whole):
    if isinstance(short, dict):
        return all(abridges(value, whole[name]) for name, value in short.items())
    if isinstance(short, list):
        return len(short) == len(whole) and all(map(abridges, short, whole))
    if isinstance(short, str) and short.endswith("…"):
        return whole.startswith(short[:-1])
    return short == whole


async def test_the_example_frames_fit_the_schema_and_a_real_server(server, players):
    definitions = server.get_json("/api/schema")["$defs"]
    player = await players.connect(server)
    exchanges = re.findall(r"^> (.*)\n< (.*)$", PROTOCOL, re.MULTILINE)
    assert len(exchanges) >= 5
    for sent, shown in exchanges:
        received = await player.ask_raw(sent)
        assert abridges(json.loads(shown), received), received
        for frame, kind in [(json.loads(sent), "command"), (received, "serverFrame")]:
            jsonschema.validate(frame, {"$defs": definitions, "$ref": f"#/$defs/{kind}"})


def test_the_protocol_page_names_every_command_and_error():
    assert [name for name in (*COMMAND_TYPES, *Code, *Reason) if f"`{name}`" not in PROTOCOL] == []


def test_the_settings_table_has_every_flag_with_its_default():
    page = (ROOT / "docs/settings.md").read_text()
    listed = dict(re.findall(r"^\| `--([a-z-]+)` \| (.*?) ?\|", page, re.MULTILINE))
    actual = {field.name.replace("_", "-"): field.default for field in dataclasses.fields(Settings)}
    assert listed.keys() == actual.keys()
    for flag, default in actual.items():
        if default not in (None, "") and default is not False:
            assert listed[flag].replace(",", "").startswith(f"`{default}`"), flag


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)$", linked.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w\- ]", "", h).lower().replace(" ", "-") for h in headings]
            assert anchor in slugs, f"{target}#{anchor}"
