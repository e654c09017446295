"""The exercises whose answer is more than a number."""

import subprocess
import sys
from fractions import Fraction
from itertools import pairwise
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.marking.samples import STEPS, TWO_TRIES, samples
from tests.depth import at_depth
from wizardprob.classroom import marking as m
from wizardprob.exact.mathml import mathml
from wizardprob.support.language import LANGUAGES, InputError, language

KINDS = samples()


def lines(text):
    return [part.strip() for line in text.strip().splitlines() for part in line.split("  ") if part.strip()]


def misjudged(exercise, right, not_right):
    verdicts = {text: exercise.mark(text) for text in lines(right) + lines(not_right)}
    return {t: f.message for t, f in verdicts.items() if (f.verdict == "right") != (t in lines(right))}


@pytest.fixture(params=LANGUAGES)
def either_language(request):
    with language(request.param):
        yield


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_takes_its_own_answer_and_knows_its_mistakes(kind, either_language):
    exercise = samples()[kind]
    assert exercise.check(exercise.answer_text).verdict == "right"
    assert exercise.score(exercise.answer_text) == exercise.points == exercise.level + 1
    for printed, hint in exercise.typical_mistakes:
        assert exercise.check(printed)[:2] == ("mistake", hint)
    with pytest.raises(InputError):
        exercise.check(" ")
    assert len({exercise, samples()[kind]}) == 1


def test_terms(either_language):
    right = """1-(1-p)^3  1 − (1 − p)³  3p-3p²+p³  p+(1-p)p+(1-p)^2·p  1-q^3  p+pq+pq^2  p(1+q+q²)
        1-(1-P)**3  P(X≥1) = 1-(1-p)^3  1 minus (1-p) hoch 3  1-(1-p)(1-p)(1-p)  (p-1)^3+1  (p-p*q^3)/p
        3pq^2+3p^2q+p^3  Die Wahrscheinlichkeit ist 1-(1-p)^3.  C(3,1)pq^2+(3 über 2)p^2q+p^3  1-qqq
        0,5*(2-2q^3)  1-1/q^-3"""
    wrong = (
        "3p  1-p^3  (1-p)^3  91/216  1-(1-p)^n  1-(1-x)^3  nicht 1-(1-p)^3  1-q^3 Prozent  1-q^3+(p-137/1009)"
    )
    assert misjudged(KINDS["term"], right, wrong) == {}


def test_terms_with_counts():
    exercise = m.TermExercise("", "", "C(n,k)*p^k*(1-p)^(n-k)")
    right = "(n über k) p^k q^(n-k)  n!/(k!(n-k)!)*p^k*q^(n-k)  C(n,n-k)(p/q)^k q^n"
    assert misjudged(exercise, right, "p^k q^(n-k)  C(n,k)p^k q^n  C(5,2)p^2q^3") == {}
    assert m.TermExercise("", "", "n*p*(1-p)").check("np-np²").verdict == "right"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p^9^9", "too many digits"),
        ("1-q^3+0*((p+1)^20)^20", "too many digits"),
        ("1/(p-p)", "zero"),
        ("2^p", "whole number"),
        ("exec(p)", "'exec' is not understood"),
    ],
)
def test_a_term_past_the_limits_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        KINDS["term"].check(text)


@given(st.integers(1, 8), st.integers(0, 8), st.integers(0, 1))
@settings(max_examples=at_depth(5, 30), deadline=None)
def test_a_term_equals_its_expansion_and_nothing_else(n, spoiled, change):
    terms = [f"({comb(n, k) * (-1) ** k + change * (k == spoiled % (n + 1))})p^{k}" for k in range(n + 1)]
    assert (m.TermExercise("", "", f"(1-p)^{n}").check("+".join(terms)).verdict == "right") == (not change)


def test_marking_loads_neither_sympy_nor_numpy():
    code = (
        "import sys; from wizardprob.classroom.marking import TermExercise as T; t = T('', '', '2p');"
        "assert t.check('sqrt(4p^2) + 0*B(5;p;2)*Φ(1)').verdict == 'right'; t.working_html;"
        "assert not {'sympy', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_one_sided_regions(either_language):
    right = """X ≥ 83  k>=83  X > 82  83 ≤ X  82 < k ≤ 420  420 ≥ X ≥ 83  ≥83  {83; …; 420}
        {83,...,420}  {83;84;...}  {83, 84, ..., 420}  {83...420}  83, 84, ..., 420  [83; 420]  [83,420]
        ]82; 420]  (82, 421)  [83; ∞[  83-420  83..420  A = {83; …; 420}  X ∈ [83;420]
        Ablehnungsbereich: 83 bis 420  {k | k ≥ 83}  ab 83 Narren  X > = 83  mindestens 83
        at least 83 fools  83 or more  83 Narren oder mehr  more than 82  mehr als 82  von 83 bis 420
        from 83 to 420  zwischen 83 und 420  X größer gleich 83  X ist größer als 82
        nicht weniger als 83  X ≥ 82,4  X ≥ 83 und X ≤ 420  at least eighty-three
        We reject from 83 fools.  Anzahl ≥ 83  83 ≤ Narren ≤ 420  83+"""
    wrong = """83  X > 83  X ≤ 83  X ≥ 82  {83; 420}  {83; …; 500}  ]83; 420]  nicht mindestens 83
        not X ≥ 83  X ≠ 83  X ≥ 83 %  höchstens 83  {83; 85; …; 420}  X ≥ 83 oder X ≤ 5  420 ≤ X ≤ 83
        {}  X ≥ 83 Millionen"""
    assert misjudged(KINDS["region"], right, wrong) == {}


def test_two_sided_and_endless_regions(either_language):
    both = m.RegionExercise("", "", "X <= 2 or X >= 18", highest=20)
    right = """{0;1;2} ∪ {18;19;20}  {0,1,2,18,19,20}  0,1,2,18,19,20  {0; …; 2; 18; …; 20}
        X<3 oder X>17  [0;2] u [18;20]  X ≤ 2 und X ≥ 18  at most 2 or at least 18  0-2, 18-20
        bis 2 und ab 18  2 or fewer, 18 or more"""
    assert misjudged(both, right, "X ≤ 2  2 ≤ X ≤ 18  {2; 18}") == {}
    throws = m.RegionExercise("", "", "n >= 17")
    assert misjudged(throws, "n ≥ 17  n > 16,4  mindestens 17 Würfe  {17; 18; …}", "17  {17; …; 99}") == {}


def test_or_more_is_not_read_into_or_more_than(either_language):
    both = m.RegionExercise("", "", "X <= 2 or X >= 18", highest=20)
    right = """at most 2 or more than 17  höchstens 2 oder mehr als 17  at least 18 or less than 3
        mindestens 18 oder weniger als 3  ab 18 oder kleiner 3  under 3 and over 17  X < 3 or above seventeen
        X ≤ 2 oder größer gleich 18  at most 2 or greater than or equal to 18  2 or less or more than 17
        2 oder weniger oder 18 oder mehr  weniger als 3 und mehr als 17  18 and up or fewer than 3"""
    wrong = "at most 2 or more than 18  höchstens 2 oder mehr als 16  at most 2 or more  2 or more than 17"
    assert misjudged(both, right, wrong) == {}
    between = m.RegionExercise("", "", "3 <= X <= 17", highest=20)
    right = "more than 2 and less than 18  größer 2 und kleiner 18  at least 3 and up to 17"
    assert misjudged(between, right, "more than 2 or less than 18") == {}


@given(st.sets(st.integers(0, 12), min_size=1), st.integers(0, 12), st.integers(0, 12), st.sampled_from("<≤"))
def test_a_region_is_right_just_if_it_has_the_same_members(members, low, width, sign):
    exercise = m.RegionExercise("", "", "{" + "; ".join(map(str, members)) + "}", highest=30)
    assert exercise.check(exercise.answer_text).verdict == "right"
    meant = {x for x in range(31) if (low < x if sign == "<" else low <= x) and x <= low + width}
    typed = f"{low} {sign} X ≤ {low + width}"
    assert (exercise.check(typed).verdict == "right") == (meant == members)
    assert {x for a, b in m.RegionExercise("", "", typed).answer for x in range(a, b + 1)} == meant


@pytest.mark.parametrize(
    ("text", "message"), [("83", "all of it"), ("X ≤ 82", "other numbers"), ("X > 83", "each end")]
)
def test_a_wrong_region_is_told_what_kind_of_wrong_it_is(text, message):
    assert message in KINDS["region"].check(text).message


def test_intervals(either_language):
    right = """[0,179; 0,261]  [0.179, 0.261]  [0.179,0.261]  (0.18, 0.26)  17,9 % bis 26,1 %
        18 to 26 %  0,18 - 0,26  0,179 ≤ p ≤ 0,261  0,22 ± 0,041  22 % +- 4,06 %  between 18% and 26%
        0,179; 0,261  p ∈ [17,9 %; 26,1 %]
        [0.22-1.96*sqrt(0.22*0.78/400); 0.22+1.96*sqrt(0.22*0.78/400)]  I ≈ [0,179; 0,261]
        [0.22-0.0406; 0.22+0.0406]  18 % - 26 %"""
    wrong = "[0,2; 0,3]  0,261  p ≤ 0,261  p < 0,179 oder p > 0,261  [17,9; 26,1]  [0,179; 0,3]  0,22 ± 0,02"
    assert misjudged(KINDS["interval"], right, wrong) == {}


def test_a_tree_is_marked_field_by_field():
    tree = KINDS["tree"]
    assert tree.check("1/6 | 16,7 % | 5/6 | 1/6 | 5/6*1/6 | 0.833 | (5/6)^2").verdict == "right"
    half_done = tree.check("1/6 | | 5/6")
    assert half_done.verdict == "close" and half_done.parts == (True, None, True, None, None, None, None)
    added = "1/6 | 1/6 | 5/6 | 1/6 | 1 | 5/6 | 25/36"
    assert tree.check(added).parts.index(False) == 4 and tree.score(added) == Fraction(3, 2)
    with pytest.raises(InputError, match="Branch not red: That divides by zero"):
        tree.check("| | 5/0")


def test_a_table_has_its_sums_in_the_manner_of_its_cells():
    assert KINDS["table"].answer_text == "48 | 42 | 12 | 54 | 60"
    assert KINDS["table"].check("48; 42; 12 throws; 54; 200-140").verdict == "right"
    with language("de"):
        shares = m.TableExercise("", "", "AB", "CD", [[0.1, 0.2], ["0.3", "0.4"]], kind="chance")
        assert shares.answer_text == "0,1 | 0,2 | 0,3 | 0,3 | 0,4 | 0,7 | 0,4 | 0,6 | 1"


def test_an_error_has_to_be_found_and_put_right():
    error = KINDS["error"]
    answers = ("Schritt 2 | 91/216", "2", "1 | 91/216", "3", "2 | 0.9")
    assert [error.check(text).verdict for text in answers] == ["right", "close", "wrong", "wrong", "wrong"]
    assert [error.score(text) for text in answers] == [2, 1, 1, 0, 1]


def test_a_choice_takes_a_letter_or_the_words():
    assert misjudged(KINDS["choice"], "B  b)  No  B) no", "A  yes  D  B) yes  A or B") == {}


def test_a_text_is_left_to_a_person():
    text = KINDS["text"]
    assert text.check("Because it forgets.").verdict == "open" and text.score("Because it forgets.") is None
    assert text.mark("0").verdict == text.mark("word " * 500).verdict == "open"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: m.Exercise("", "", "1", level=4), "not a level"),
        (lambda: m.Exercise("", "", "1", points=1.5), "whole number"),
        (lambda: m.Exercise("", "", "1", kind="count"), "not a kind"),
        (lambda: m.TreeExercise("", "", TWO_TRIES[:1]), "do not add up"),
        (lambda: m.TreeExercise("", "", m.stages({"a": "1/2", "b": "1/2"}, 5)), "fields to fill in"),
        (lambda: m.TableExercise("", "", "AB", "C", [[1]]), "one cell for each"),
        (lambda: m.TableExercise("", "", "A", "C", [[1]], given=[(2, 0)]), "outside the table"),
        (lambda: m.ChoiceExercise("", "", ("a", "b"), "c"), "not one of the options"),
        (lambda: m.ErrorExercise("", "", STEPS, 0), "from 1 to 3"),
    ],
)
def test_an_author_is_told_what_is_wrong(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


@pytest.mark.parametrize("size", [2, 7, 59, 60, 200])
def test_combinations_vary_and_come_round_after_sixty(size):
    picks = [m.Variant(n).combination(range(size), "ab", where=lambda _n, x: x == "a") for n in range(61)]
    assert all(a != b for a, b in pairwise(picks)) and picks[0] == picks[60]
    assert len(set(picks)) >= min(size, 58)


PIECES = """0 1 83 420 2/3 0,6 9^99 , ; ... ( ) [ ] { } | = < ≥ ± ∞ ∪ % ! ^ - + : / √ X p q n
oder und bis ab von zwischen mindestens ist halb Periode Narren B Φ( F( C( ln P(X=1) 1,296 ?"""


def is_read_or_refused(text):
    """By every kind. Each reading can be typeset, and is taken as it is without another question."""
    for kind, exercise in KINDS.items():
        assert exercise.mark(text).message, text
        try:
            readings = [exercise.read(text)]
        except InputError as error:
            readings = getattr(error, "readings", ())
        for reading in readings:
            assert not reading.latex or mathml(reading.latex).startswith("<math"), text
            if kind in ("number", "term", "region", "interval"):
                assert exercise.mark(reading.text).verdict != "open", (text, reading)
                assert exercise.read(reading.text).latex == reading.latex, (text, reading)


@settings(max_examples=at_depth(41, 250), deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([*PIECES.split(), *" " * 15]), max_size=10).map("".join) | st.text(max_size=20)
)
def test_any_text_is_marked_by_every_kind(text):
    is_read_or_refused(text)


def test_a_trees_solution_shows_a_product_of_decimals_whole():
    later = [m.Branch("faulty", "0.06"), m.Branch("sound", "0.94")]
    tree = m.TreeExercise("", "", [m.Branch("old", "0.97", later), m.Branch("new", "0.03", later)])
    assert {"0.0582", "0.9118", "0.0018", "0.0282"} <= set(tree.answer_text.split(" | "))


def test_a_plain_count_is_not_repeated_with_a_mark_for_thousands():
    with language("de"):
        assert m.Exercise("", "", "2398", kind="number").working_html == mathml("2398")
