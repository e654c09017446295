"""Answers that were computed independently of this package."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import wizardprob as wp

CASES = json.loads(Path(__file__).with_name("reference.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(map(str, case["ask"].values())))
def test_reference_case(case):
    odds, answer = wp.odds(**case["ask"]), case["answer"]
    assert (odds.hit, odds.points) == (Fraction(answer["hit"]), Fraction(answer["points"]))
    assert odds.count[odds.prediction.number] == odds.hit
    if "hit_range" in answer:
        assert odds.hit_range == tuple(map(Fraction, answer["hit_range"]))
    for face, chances in answer.get("faces", {}).items():
        joint = odds.final.map(lambda dice, face=face: dice[face])
        assert [joint[n] for n in range(8)] == list(map(Fraction, chances))
        assert odds.face(face) == joint
