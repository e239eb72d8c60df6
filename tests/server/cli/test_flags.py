"""What is typed into a flag or a variable is trimmed, or refused."""

import dataclasses
import os
from pathlib import Path
from unittest.mock import patch

import pytest
import typer
from typer.testing import CliRunner

from antehall_server.cli.flags import SETTINGS, TrimmingCommand, set_signature, setting_parameter
from antehall_server.settings import Settings

UNUSUAL = Settings(
    allowed_origins="a.example, b.example",
    trusted_proxies="10.0.0.1",
    metrics_port=9100,
    redis_url="redis://example",
    database_url="postgresql://example",
    data_dir=Path("my data"),
    key_prefix="games:",
    node_id="a",
    token_secret="two\nlines",
    no_rate_limits=True,
)
VALUES = {name: str(value) for name, value in dataclasses.asdict(UNUSUAL).items()}


@pytest.fixture(autouse=True)
def restored_environment():
    with patch.dict(os.environ):
        yield


def parse(*arguments, **variables):
    """The settings, or None if they are refused; and what was printed."""
    parsed = []

    def command(**flags):
        parsed.append(Settings(**flags))

    set_signature(command, [setting_parameter(name) for name in SETTINGS])
    app = typer.Typer()
    app.command(cls=TrimmingCommand)(command)
    env = {f"ANTEHALL_{name.upper()}": value for name, value in variables.items()}
    result = CliRunner().invoke(app, arguments, env=env, catch_exceptions=False)
    assert result.exit_code == (0 if parsed else 2)
    return next(iter(parsed), None), result.output


@pytest.mark.parametrize("padding", ["{}", "{}\r", " {}\t", "{}\xa0\r\n"])
def test_every_setting_is_trimmed(padding):
    padded = {name: padding.format(value) for name, value in VALUES.items()}
    assert parse(**padded)[0] == UNUSUAL

    del padded["no_rate_limits"]
    pairs = [(f"--{name.replace('_', '-')}", value) for name, value in padded.items()]
    switch = padding.format("--no-rate-limits")
    assert parse(switch, *(word for pair in pairs for word in pair))[0] == UNUSUAL
    assert parse(switch, *map("=".join, pairs))[0] == UNUSUAL


def test_a_blank_variable_is_unset():
    assert parse(**dict.fromkeys(VALUES, "\r"))[0] == Settings()


def test_trimming_what_locates_the_rooms_is_reported():
    assert parse(host="::1\r", key_prefix="games:")[1] == ""
    assert "stored under 'games:\\r'" in parse(key_prefix="games:\r")[1]
    assert "stored under 'data '" in parse("--data-dir", "data ")[1]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("key_prefix", "games:\rANTEHALL_PORT=80", "U+000D"),
        ("redis_url", "redis://:sesame\n@example", "U+000A"),
        ("data_dir", "a\x1b[Db", "U+001B"),
        ("ping_seconds", "nan", "ping-seconds"),
        ("drain_delay", "inf", "finite"),
    ],
)
def test_what_trimming_cannot_mend_is_refused(name, value, cause):
    settings, output = parse(**{name: value})
    assert (settings, cause in output, "sesame" in output) == (None, True, False)


async def test_a_server_and_an_operator_with_a_windows_file_find_the_same_rooms(
    redis_flags, start_server, players, operator_of
):
    _, url, _, prefix = redis_flags
    windows = {"ANTEHALL_REDIS_URL": f"{url}\r", "ANTEHALL_KEY_PREFIX": f"{prefix}\r"}
    (ada,) = await players.game(start_server(env=windows))
    assert ada.room in await operator_of(*redis_flags)("rooms")
    assert ada.room in await operator_of()("rooms", env=windows)
