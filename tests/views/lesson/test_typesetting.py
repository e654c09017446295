"""Readings as MathML, against latex2mathml, which knows all of LaTeX."""

from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from latex2mathml.converter import convert

from tests.classroom.marking.samples import samples
from tests.depth import at_depth
from wizardprob.classroom.marking import Unclear
from wizardprob.support.language import LANGUAGES, InputError, language
from wizardprob.views.lesson.typesetting import typeset

_ALIKE = str.maketrans({"·": "⋅", "-": "−", "―": "", "‾": "", "|": "∣", "\u00a0": "", " ": ""})
_WITH_PARTS = {"mfrac", "msup", "msub", "msqrt", "mroot"}


def outline(mathml):
    """The characters and the parts of each fraction, power and root, without what only groups or spaces."""

    def of(element):
        name, parts = element.tag.rpartition("}")[2], [of(part) for part in element]
        if name in _WITH_PARTS:
            return f"{name}<{('' if name == 'msqrt' else '#').join(parts)}>"
        return (element.text or "").translate(_ALIKE) + "".join(parts)

    return of(ElementTree.fromstring(mathml))


def readings(exercise, text):
    with suppress(InputError):
        try:
            return [exercise.read(text)]
        except Unclear as unclear:
            return unclear.readings
    return []


NUMBERS = st.sampled_from(
    ["2", "17", "0.5", "1,25", "1,296", "16.7 %", "2 ‰", "0.6r", "2 1/3", "1.5E-2", "4!"]
)
FORMS = [
    "{}+{}",
    "{}-{}",
    "{}*{}",
    "{}/{}",
    "({})^2-{}",
    "({})/({})",
    "sqrt({})*{}",
    "C(7,3)*({})+{}",
    "-({})*{}",
]
CALCULATIONS = st.recursive(
    NUMBERS, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner), max_leaves=5
)


@pytest.mark.parametrize("lang", LANGUAGES)
@settings(max_examples=at_depth(25, 150), derandomize=True, deadline=None)
@given(text=CALCULATIONS)
def test_a_calculation_is_set_as_latex_sets_it(lang, text):
    with language(lang):
        for reading in readings(samples()["number"], text):
            assert outline(typeset(reading.latex)) == outline(convert(reading.latex))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("number", "0.666..."),
        ("number", "1/6 ≈ 0.167"),
        ("number", "4⁶⁄₇"),
        ("number", "Φ(0.25)"),
        ("number", "binomcdf(20; 0.5; 7)"),
        ("term", "C(7,1) p^2 q^6"),
        ("term", "(40·sqrt(p(1-p)))^2"),
        ("region", "X <= 2 or X >= 18"),
        ("region", "{}"),
        ("interval", "34 ± 3.3 %"),
    ],
)
def test_each_kind_of_reading_is_set_as_latex_sets_it(lang, kind, text):
    with language(lang):
        found = readings(samples()[kind], text)
    assert found
    for reading in found:
        assert outline(typeset(reading.latex)) == outline(convert(reading.latex))


def test_a_recurring_decimal_has_its_line():
    reading = samples()["number"].read("0.1(6)")
    assert '<mn>0.1</mn><mrow class="wp-overlined"><mn>6</mn></mrow>' in typeset(reading.latex)


def test_words_in_a_reading_stay_text():
    assert "<b>" not in typeset(r"1\,\text{<b>} < 2")
