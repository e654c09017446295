"""Exercises that a teacher writes: their variants, and what the check says."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest

from wizardprob.classroom.written.exercise import TypicalMistake, WrittenExercise
from wizardprob.classroom.written.variables import Variable
from wizardprob.support.language import language
from wizardprob.support.records import read, write


def written(question, working, lang="en", conditions="", **variables):
    pairs = tuple(Variable(*pair) for pair in variables.items())
    return WrittenExercise(lang, question, pairs, conditions, working=working)


URN = written("{r} red, {b} blue. Two red?", "C(r; 2)/C(r+b, 2)", r="2 to 6", b="3; 5; 7")


def shown(values, lang="en"):
    return {each["x"].shown for each in written("{x}", "1", lang, x=values).combinations()}


def said(exercise):
    return {remark.field: remark.message for remark in exercise.remarks()}


def test_every_variant_has_the_answer_that_counting_gives():
    variants = {URN.variant(n) for n in range(60)}
    assert len(variants) == 15
    for exercise in variants:
        red, blue = (int(word) for word in exercise.question.split() if word.isdigit())
        pairs = list(combinations("r" * red + "b" * blue, 2))
        assert exercise.answer == Fraction(pairs.count(("r", "r")), len(pairs))
        assert exercise.check(exercise.answer_text).verdict == "right"
    assert URN.remarks() == []


def test_neighbours_differ_and_the_text_does_not_move_the_numbers():
    assert all(URN.variant(n) != URN.variant(n + 1) for n in range(60))
    assert replace(URN, question="{r} {b}").variant(7).working == URN.variant(7).working


def test_stored_variants_keep_their_numbers():
    stored = read(WrittenExercise, write(URN))
    assert [stored.variant(n).question[:13] for n in range(3)] == [
        "4 red, 5 blue",
        "4 red, 7 blue",
        "3 red, 5 blue",
    ]


@pytest.mark.parametrize(
    ("values", "lang", "meant"),
    [
        *(
            (text, "de", "3|4|5")
            for text in ("3 bis 5", "von 3 bis 5", "3-5", "3 – 5", "3..5", "3, 4, 5", "{3; 4; 5}")
        ),
        ("0,1 Bis 0,3", "de", "0,1|0,2|0,3"),
        ("0.5 % to 0.7 %", "en", "0.5 %|0.6 %|0.7 %"),
        ("1/5 to 3/5", "en", "1/5|2/5|3/5"),
        ("20, 30 oder 40", "de", "20|30|40"),
        ("10, 20, ..., 40", "en", "10|20|30|40"),
        ("0,1; 0,15; …; 0,25", "de", "0,1|0,15|0,2|0,25"),
        ("0,5, 0,25", "de", "0,5|0,25"),
        ("5 %; 10%; …; 15 %", "en", "5 %|10 %|15 %"),
        ("1 % to 3 %", "en", "1 %|2 %|3 %"),
        ("1/6; 2/8", "en", "1/6|2/8"),
        ("-1 to 1", "en", "-1|0|1"),
        ("1,645", "de", "1,645"),
        ("rot; hell blau", "de", "rot|hell blau"),
    ],
)
def test_values_are_read_as_people_type_them(values, lang, meant):
    assert shown(values, lang) == set(meant.split("|"))


@pytest.mark.parametrize(
    ("working", "value"),
    [
        ("2p", Fraction(1, 3)),
        ("p^n", Fraction(1, 216)),
        ("p²", Fraction(1, 36)),
        ("1/p/n/10", Fraction(1, 5)),
        ("n p(1-p)^(n-1)", Fraction(25, 72)),
        ("{p} · {q}", Fraction(1, 20)),
        ("0,5(1-q)", Fraction(7, 20)),
        ("n(n-1)/n!", 1),
        ("m^2/9", Fraction(4, 9)),
        ("n%", Fraction(3, 100)),
        ("Wurzel(p^2)", Fraction(1, 6)),
    ],
)
def test_a_working_means_what_it_does_on_a_blackboard(working, value):
    assert written("?", working, "de", p="1/6", n="3", q="30 %", m="-2").variant(0).answer == value


def test_a_value_may_rest_on_earlier_ones_and_meet_conditions():
    exercise = written(
        "{n} {k} {m}", "B(n; 0.5; k)", conditions="k ≠ 2 and n < 6", n="3 to 9", k="1 to n-1", m="2n"
    )
    variants = {exercise.variant(number) for number in range(60)}
    wanted = {(n, k) for n, k in product(range(3, 6), range(1, 5)) if 2 != k < n}
    assert {each.question: round(each.answer * 32) for each in variants} == {
        f"{n} {k} {2 * n}": comb(n, k) * 2 ** (5 - n) for n, k in wanted
    }


def test_the_numbers_keep_the_language_of_the_text():
    exercise = written("{p} und {1-p} aus {1; 2}", "p", "de", p="0,25")
    with language("en"):
        assert exercise.variant(0).question == "0,25 und 0,75 aus {1; 2}"


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"working": "r/(r+a)"}, "working", "no variable 'a'"),
        ({"working": "1/(r-3)^2/9"}, "working", "With r = 3; b = "),
        ({"working": "r/b"}, "working", "no chance"),
        ({"working": "r/1,000"}, "working", "more than one way"),
        ({"working": "1 2/r"}, "working", "sign is missing"),
        ({"working": "__import__('os')"}, "working", "not understood"),
        ({"working": "r^r^r^r^r"}, "working", "too many digits"),
        ({"question": "{r} red. Two red?"}, "question", "depends on b"),
        ({"question": "{r} {b"}, "question", "not paired"),
        ({"explanation": "{x}"}, "explanation", "no variable 'x'"),
        ({"conditions": "r > 9"}, "conditions", "never"),
        ({"conditions": "r"}, "conditions", "compares"),
        ({"mistakes": (TypicalMistake("r", ""),)}, "mistake.0", "Say what"),
        ({"kind": "words"}, "explanation", "model answer"),
        ({"variables": (Variable("r", "1"), Variable("r", "2"))}, "variable.1", "already"),
        ({"variables": (Variable("2", "1"),)}, "variable.0", "Name the variable"),
        ({"variables": (Variable("r", "1; 3; …; 6"),)}, "variable.0", "with its step"),
        ({"variables": (Variable("r", "5 to 2"),)}, "variable.0", "empty"),
        ({"variables": (Variable("r", "2,3,4"),)}, "variable.0", ""),
        ({"variables": (Variable("r", "F(9000; 0.5; 4)"),)}, "variable.0", "not possible"),
        ({"variables": (Variable("r", "red; blue"), Variable("b", "2"))}, "working", "stands for words"),
    ],
)
def test_a_fault_in_any_variant_is_named_at_its_field(change, field, words):
    exercise = replace(URN, **change)
    assert words in said(exercise)[field]
    assert any(remark.is_error for remark in exercise.remarks())


def test_a_mistake_gets_its_hint_and_is_left_out_where_it_is_right():
    mistake = TypicalMistake("b/(r+b)", "Those are the {b} blue ones.")
    exercise = replace(URN, working="r/(r+b)", mistakes=(mistake,))
    [remark] = exercise.remarks()
    assert (remark.field, remark.is_error) == ("mistake.0", False)
    variants = {each.question[:13]: each for each in map(exercise.variant, range(60))}
    assert variants["3 red, 3 blue"].mistakes == ()
    assert variants["2 red, 7 blue"].check("77.8 %").message == "Those are the 7 blue ones."


def test_an_answer_in_words_is_left_to_a_person():
    exercise = replace(URN, kind="words", explanation="There are {r+b}.").variant(0)
    assert exercise.check("I think it is rather unlikely").verdict == "open"


@pytest.mark.parametrize(
    "working", ["P = C(n; 2)/64", "P(X = 2) = (n über 2)/64", "= (n choose 2) : 64 =", "1/64 (n über 2)"]
)
def test_a_working_is_read_as_it_stands_on_the_board(working):
    assert written("{n}", working, **{"{n}": "6"}).variant(0).answer == Fraction(15, 64)


@pytest.mark.parametrize("values", ["10,20,30", "5 €; 10 €", "10 to 50 step 10"])
def test_values_that_are_not_understood_get_an_example(values):
    assert "3 to 8" in said(written("{x}", "1", x=values))["variable.0"]
