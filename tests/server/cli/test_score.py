import json
import re
import subprocess
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from antehall_server.cli.score import score
from tests.support.processes import Server

VECTORS = Path(__file__).parents[2] / "engine/vectors/scoring.jsonl"
CASE = '{"id":"a","played":["KH","KS"],"jokers":[{"id":"acrobat"}],"playsLeft":0}'
ANSWER = {"id": "a", "handType": "pair", "scoring": [0, 1], "chips": 30, "mult": 6, "score": 180}

app = typer.Typer()
app.command()(score)


def run(arguments, stdin=None):
    return CliRunner().invoke(app, arguments, input=stdin)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_breakdown_shows_every_step():
    result = run("kh KS:glass --held QD:steel --joker blueprint --joker Joker:foil --seed a")
    assert (result.exit_code, result.stdout.splitlines()[:8]) == (
        0,
        [
            "Pair: KH KS",
            "  Pair                    +10 chips, +2 mult",
            "  KH                      +10 chips",
            "  KS                      +10 chips",
            "  KS, Glass Card          x2 mult",
            "  QD in hand, Steel Card  x1.5 mult",
            "  Blueprint               +4 mult",
            "  Joker, Foil             +50 chips",
        ],
    )
    assert result.stdout.endswith("80 chips x 14 mult = 1120\n")


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        ("'KH, KS' --level pair=3", "60 chips x 4 mult = 240"),
        ("AS --boss flint", "14 chips x 1 mult = 14"),
        ("AS --boss 'The Psychic'", "0 chips x 0 mult = 0"),
        ("AS --joker runner:value=45 --joker bull --money 5", "71 chips x 1 mult = 71"),
        ("AS --joker the_idol:rank=a:suit=spades", "16 chips x 2 mult = 32"),
        ("AS --joker 'Oops! All 6s,acrobat' --plays-left 0", "16 chips x 3 mult = 48"),
        ("AS --joker hologram:value=1e308", "16 chips x 1e+308 mult = 1.797693135e+308"),
    ],
)
def test_options(arguments, total):
    assert run(arguments).stdout.splitlines()[-1] == total


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Name the cards"),
        ("1H", "'1H' is not a card"),
        ("2H 3H 4H 5H 6H 7H", "1 to 5 cards, not 6"),
        ("KH:glas", "Did you mean glass?"),
        ("KH:glass:steel", "more than one enhancement"),
        ("KH --joker bluprint", "Did you mean blueprint?"),
        ("KH --joker runner:size=3", "A joker has no 'size'"),
        ("KH --joker runner:value=lots", "jokers[0].value"),
        ("KH --level pair", "as in pair=3"),
        ("KH --jsonl -", "Leave out the cards"),
        ("--jsonl no-such-file", "Cannot read no-such-file"),
    ],
)
def test_bad_usage_names_the_cause(arguments, message):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_an_empty_file_gets_a_warning():
    result = run("--jsonl -", "\n")
    assert (result.exit_code, result.stdout, "no case" in result.stderr) == (0, "", True)


def test_a_file_is_answered_line_by_line(tmp_path):
    lines = VECTORS.read_text().splitlines()[::20]
    (path := tmp_path / "cases.jsonl").write_text("\n".join(lines))
    result = run(["--jsonl", str(path)])
    expected = [(case["id"], case["expect"]["score"]) for case in map(json.loads, lines)]
    assert [(answer["id"], answer["score"]) for answer in answers(result)] == expected
    assert result.exit_code == 0


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(f"{CASE}\r\n\r\n  \r\n{CASE}".encode("utf-8-sig"), id="BOM, CRLF, blanks"),
        pytest.param(f"{CASE}\r{CASE}\r".encode(), id="bare CR"),
        pytest.param(f"{CASE}\r\n{CASE}\r\n".encode("utf-16"), id="UTF-16"),
        pytest.param(f"{CASE}\n{CASE}".encode("utf-16-le"), id="UTF-16 without a mark"),
        pytest.param(f"{CASE}\n".encode("utf-8-sig") * 2, id="joined files"),
        pytest.param(f"{CASE.lower()}\n{CASE.upper()}".replace('"A"', '"a"').encode(), id="case"),
    ],
)
def test_files_as_people_save_them(saved):
    assert answers(run("--jsonl -", saved)) == [ANSWER, ANSWER]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops", "Not JSON at column 2"),
        ("[1]", "A case is an object"),
        ("x" * 3 * 2**20, "longer than 1 MiB"),
        ("[" * 100_000, "nested too deeply"),
        ('{"id":"b"}', "missing required field `played`"),
        ('{"played":["KH"],"money":NaN}', "not a finite number"),
        ('{"played":["KH"],"levels":{"pair":0}}', ">= 1"),
        ('{"played":["KH"],"levels":{"pairs":2}}', "not a hand type"),
        ('{"played":["KH"],"boss":"nobody"}', "not a boss"),
        ('{"played":["KH"],"deck":{"size":9},"deckRemaining":9}', "cannot hold"),
        ('{"played":["KH"],"deck":{"steel":60}}', "cannot hold"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_gets_an_error_and_the_rest_go_on(line, message):
    result = run("--jsonl -", f"{CASE}\n{line}\n{CASE}\n")
    first, bad, last = answers(result)
    assert (first, last, result.exit_code) == (ANSWER, ANSWER, 2)
    assert set(bad) == {"id", "error"}
    assert bad["error"].startswith("Line 2: ")
    assert message in bad["error"]


def test_each_answer_comes_before_the_next_line_is_sent():
    command = [*Server.program, "score", "--jsonl", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as cli:
        for _ in range(2):
            print(CASE, file=cli.stdin, flush=True)
            assert json.loads(cli.stdout.readline()) == ANSWER


def test_an_ignored_key_gets_one_warning():
    odd = CASE.replace('"acrobat"', '"acrobat","size":2').replace('"id":"a"', '"id":"a","stake":1')
    result = run("--jsonl -", f"{CASE}\n{odd}\n{odd}")
    assert (result.exit_code, answers(result)) == (0, [ANSWER] * 3)
    warned = re.findall(r"line (\d) has the key '(.*)'", result.stderr)
    assert sorted(warned) == [("2", "jokers.size"), ("2", "stake")]


def test_a_long_breakdown_is_folded():
    result = run(["AS", "--held", "KS:steel:red," * 100, "--joker", "baron,mime"])
    assert re.search(r"\d more steps +chips become 16, mult becomes", result.stdout)
