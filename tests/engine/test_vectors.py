import json
from pathlib import Path

import pytest

from antehall_engine.cases import score_case
from tests.engine.support.solo import add_up

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "vectors/scoring.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_live_pipeline_gives_the_expected_score(case):
    scored = score_case(case)
    assert case["expect"] == {
        "handType": scored["cardType"],
        "scoring": scored["scoring"],
        "chips": scored["baseScore"],
        "mult": pytest.approx(scored["multiplier"], rel=1e-9),
        "score": scored["score"],
    }
    assert add_up(scored["steps"]) == (scored["baseScore"], scored["multiplier"])
