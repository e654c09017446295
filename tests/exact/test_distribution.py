from fractions import Fraction

import pytest

from wizardprob import Distribution, InputError, odds

DIE = Distribution(dict.fromkeys(range(1, 7), 1))


def test_a_die():
    assert (DIE.exactly(2), DIE.at_least(2), DIE.at_most(2)) == (
        Fraction(1, 6),
        Fraction(5, 6),
        Fraction(1, 3),
    )
    assert (DIE.mean(), DIE.variance()) == (Fraction(7, 2), Fraction(35, 12))
    assert (DIE[7], 7 in DIE) == (0, False)


def test_weights_may_be_fractions():
    assert dict(Distribution({"a": Fraction(1, 2), "b": Fraction(1, 3), "c": 0})) == {
        "a": Fraction(3, 5),
        "b": Fraction(2, 5),
    }


def test_with_no_fool_the_other_five_faces_share_the_dice():
    first = odds("red 3").after(1)
    assert first.given(lambda dice: not dice["fool"]).map(lambda dice: dice["red"]).mean() == Fraction(7, 5)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: DIE.given(lambda pips: pips > 6),
        lambda: DIE.map(str).mean(),
        lambda: odds("red 3").after(1).at_least(2),
        lambda: odds("red 3").after(4),
        lambda: Distribution({1: "0.5"}),
        lambda: Distribution({1: -1, 2: 2}),
        lambda: Distribution({}),
    ],
)
def test_mistakes_get_a_message(mistake):
    with pytest.raises(InputError):
        mistake()


def test_outcomes_stay_text_in_a_notebook():
    assert "&lt;b&gt;" in Distribution({"<b>": 1})._repr_html_()
