import math
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests.depth import at_depth
from wizardprob.classroom.marking import Unclear
from wizardprob.classroom.marking.answers import parse_answer
from wizardprob.exact.mathml import mathml
from wizardprob.support.language import InputError, language

FORMS = {
    "1/6": [
        "1/6",
        " 1 / 6 ",
        "1:6",
        "1÷6",
        "⅙",
        "1 in 6",
        "1 von 6",
        "1 out of 6",
        "P(X=1) = 1/6",
        "１／６",
        "1/6.",
    ],
    "0.167": [
        "0,167",
        "0.167",
        ",167",
        "16.7 %",
        "16,7%",
        "16,7\u00a0%",
        "16.7 Prozent",
        "≈ 0,167",
        "ca. 16,7 %",
        "1,67e-1",
        "1/6 = 0.167",
    ],
    "91/216": [
        "1-(5/6)^3",
        "1 − (5/6)³",
        "1-(5/6)**3",
        "1-5^3/6^3",
        "1-(⅚)^3",
        "1-⅚³",
        "1/6+5/6·1/6+(5/6)²×1/6",
        "1-(5/6)(5/6)(5/6)",
        "1-[5/6] hoch 3",
        "1-(5/6)^3=",
    ],
    "35": [
        "C(7,3)",
        "(7 über 3)",
        "7 choose 3",
        "7C3",
        "nCr(7; 3)",
        "7!/(3!*4!)",
        "35 Pfade",
        "5 x 7",
        "35-mal",
    ],
    "78125/279936": ["78 125/279 936", "78125/279936", "(5/6)^7"],
    "1234567.5": ["1.234.567,5", "1,234,567.5"],
    "1/2": ["1/6 : 1/3", "2^-1", "2⁻¹", "sqrt(1/4)", "√0,25", "Wurzel(0.25)"],
    "7/3": ["2 1/3", "2⅓", "2¹⁄₃", "2 ¹/₃", "⁷⁄₃", "700/3 %", "7/3 Punkte"],
    "-4": ["-2^2", "–4", "2*-2", "0-(+4)"],
    "512": ["2^3^2"],
}


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize(
    ("value", "text"), [(value, text) for value, texts in FORMS.items() for text in texts]
)
def test_answers_are_read_as_people_type_them(lang, value, text):
    with language(lang):
        assert parse_answer(text).value == Fraction(value)


@pytest.mark.parametrize(
    ("lang", "decimal", "open_one"), [("en", "1.296", "1,296"), ("de", "1,296", "1.296")]
)
def test_the_mark_that_a_language_has_for_thousands_leaves_a_number_open(lang, decimal, open_one):
    with language(lang):
        assert parse_answer(decimal).value == Fraction("1.296")
        with pytest.raises(Unclear) as asked:
            parse_answer(open_one)
    assert [reading.text for reading in asked.value.readings] == ["1296", decimal]


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize(
    ("texts", "value"),
    [
        (
            "binomcdf(170,0.27,36)  binomcdf(170; 0,27; 36)  binomCdf(170, 0,27, 36)  "
            "binomcdf(170,27%,0,36)  Bcd(36,170,0.27)  BinomialCD(0,36,170,0.27)  F(170;0,27;36)  "
            "F(170|0,27|36)  F_170;0,27(36)",
            stats.binom.cdf(36, 170, 0.27),
        ),
        ("binompdf(7,1/6,3)  B(7;1/6;3)  Bpd(3,7,1/6)  binomcdf(7,1/6,3,3)", stats.binom.pmf(3, 7, 1 / 6)),
        ("binomcdf(20,0.3,4,9)  Bcd(4;9;20;0,3)", stats.binom.cdf(9, 20, 0.3) - stats.binom.cdf(3, 20, 0.3)),
        (
            "Φ(0,25)  Phi(1/4)  1-Φ(-0,25)  Φ((152,5-150)/10)  normalcdf(-1E99,152.5,150,10)  "
            "normCdf(-∞; 0,25)  NormCD(0; 152,5; 10; 150)",
            stats.norm.cdf(0.25),
        ),
        (
            "invNorm(0,975)  invNorm(0.975,0,1)  (invNorm(0.975; 5; 2)-5)/2  InvNormCD(0.975,1,0)",
            stats.norm.ppf(0.975),
        ),
        ("ln(0,05)/ln(0,96)  ln 0,05 / ln 0,96  log(0.05):log(0.96)", math.log(0.05, 0.96)),
    ],
)
def test_the_functions_of_calculators_and_books(lang, texts, value):
    with language(lang):
        found = {text: float(parse_answer(text).value) for text in texts.split("  ")}
    assert found == dict.fromkeys(found, pytest.approx(value, rel=1e-9))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9^9^9", "too many digits"),
        ("(9^999)^999", "too many digits"),
        ("9^999*9^999*9^999", "too many digits"),
        ("1^9^9^9", "too many digits"),
        ("1e999999999", "too many digits"),
        ("999!", "too many digits"),
        ("9!!", "whole numbers from 0"),
        ("C(99999999,5000000)", "whole numbers from 0"),
        ("(" * 100 + "1" + ")" * 100, "too many brackets"),
        ("√" * 100 + "2", "too many brackets"),
        ("1" * 301, "too long"),
        ("1/0", "zero"),
        ("0^-1", "zero"),
        ("2^0.3", "whole number"),
        ("sqrt(-1)", "negative"),
        ("1,2,3", "more than one decimal mark"),
        ("", "Type your answer"),
        ("(1/6", "missing"),
        ("1 6", "not the same"),
        ("1/", "missing"),
        ("1 zu 6", "'zu' is not understood"),
        ("binomcdf(10,0,5,3)", r"binomcdf\(n; p; k\) cannot"),
        ("binomcdf(3,0.5,10)", "cannot be worked out"),
        ("binomcdf(10^9,0.5,10)", "cannot be worked out"),
        ("invNorm(2)", "cannot be worked out"),
        ("ln(0)", "cannot be worked out"),
        ("Φ(10^999)", "cannot be worked out"),
        ("print(1)", "'print' is not understood"),
    ],
)
def test_what_cannot_be_worked_out_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_answer(text)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("0,1 Periode 6", r"0.1\overline{6}"),
        ("1,67 E-1", r"{1.67 \cdot 10^{-1}}"),
        ("0.666...", r"0.666\ldots"),
        ("4⁶⁄₇", r"4\frac{6}{7}"),
        ("(1+2)/(3)", r"\frac{1 + 2}{3}"),
        ("1-Φ(0,25)", r"1 - \Phi\left(0.25\right)"),
        ("Bcd(3,7,0.5)", r"\text{bcd}\left(3; 7; 0.5\right)"),
    ],
)
def test_what_was_read_is_typeset_as_it_was_meant(text, latex):
    assert parse_answer(text).latex == latex


def combined(parts):
    signs = {"+": Fraction.__add__, "-": Fraction.__sub__, "*": Fraction.__mul__, "/": Fraction.__truediv__}
    triples = st.tuples(parts, st.sampled_from(list(signs)), parts).filter(lambda t: t[2][1])
    return triples.map(lambda t: (f"({t[0][0]}){t[1]}({t[2][0]})", signs[t[1]](t[0][1], t[2][1])))


@given(st.recursive(st.integers(-99, 99).map(lambda n: (str(n), Fraction(n))), combined, max_leaves=8))
def test_any_calculation_comes_to_its_value(pair):
    assert parse_answer(pair[0]).value == pair[1]


@settings(max_examples=at_depth(100, 600))
@given(st.text("0123456789+-*/^()%!,.:e √²½c=", max_size=14) | st.text(max_size=20))
def test_any_text_is_read_and_can_be_shown_or_is_refused(text):
    with suppress(InputError):
        assert mathml(parse_answer(text).latex).startswith("<math")
