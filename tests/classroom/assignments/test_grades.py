from fractions import Fraction

import pytest

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.grades import SCALES, Scale
from wizardprob.support.language import InputError, language


@pytest.mark.parametrize("scale", SCALES.values(), ids=SCALES)
def test_a_grade_is_the_best_whose_share_is_reached(scale):
    for most in (1, 7, 30, 44):
        for points in (Fraction(halves, 2) for halves in range(2 * most + 1)):
            missed = sum(100 * points / most < share for share in scale.shares)
            assert scale.grade(points, most) == scale.grades[missed]


@pytest.mark.parametrize(
    "shares", [(), (85, 70, 70, 40, 20, 0), (101, 70, 55, 40, 20, 0), (85, 70, 55, 40, 20, 5)]
)
def test_shares_must_fall_from_at_most_all_to_nothing(shares):
    with pytest.raises(InputError, match="Each grade"):
        Scale("1-6", tuple(map(Fraction, shares)))


def test_the_usual_scale_follows_the_language_and_the_purpose():
    assert Assignment().grading.kind == "A-F"
    with language("de"):
        assert [Assignment(purpose=each).grading.kind for each in ("test", "klausur")] == ["1-6", "15-0"]
