"""Answers as pupils write them, marked against the lessons' own exercises."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.depth import at_depth
from wizardprob.classroom.course import LESSONS, exercises
from wizardprob.classroom.marking import Exercise, Mistake, Unclear
from wizardprob.exact.mathml import mathml
from wizardprob.support.language import LANGUAGES, InputError, language

FOOLS, THIRDS, PATHS, TRIES, RISE = (1, 3), (1, 1), (3, 1), (2, 3), (6, 3)


def exercise(place):
    lesson, number = place
    return exercises(lesson)[number - 1]


def cases(table):
    return [(place, text.strip()) for place, texts in table.items() for text in texts.split("|")]


RIGHT = {
    FOOLS: """A: 35 | 35 Narren | 35 fools | 210:6=35 Narren | Es sind 35 | Es sind 35 Narren.
        | 35 von den 210 Würfeln | 35 of the 210 dice | 35 der 210 Würfel | 35 von 210 | 35 out of 210 dice
        | 35 Narren! | It should expect 35 fools in all. | Die Klasse sollte mit 35 Narren rechnen
        | ca. 35 Stück | 35x | 35 mal | Bei 30 Würfen erwartet man etwa 35 Narren | 35 fools in 30 throws
        | fünfunddreißig | thirty-five fools | thirty five | Antwort: 35 | Narren: 35
        | 210 Würfel : 6 = 35 Narren | 210 Würfel : 6 | 1/6 von 210 | ein Sechstel von 210
        | a sixth of 210 | 35 (210:6) | 35 (Narren) | 210 geteilt durch 6 | 210 divided by 6 | E(X) = 35
        | 35 = Anzahl | half of 70 | 35, weil 210:6 | I think it's 35 | 35 NARREN | a) 35 | ~35 | 35 :)
        | Ich schätze 35 | wohl 35 | 35ish | Theoretisch 35 | 35 Narrensymbole | 35 clowns | Ans: 35
        | I reckon 35""",
    THIRDS: """2/3 / 66,7% | 0.6... | 0,6-Periode | 0,6 (Periode) | zweidrittel
        | 4/6 (67%) | 4/6(67%) | 2/3 oder 66,7% | 2/3 or 0.67 | 67 % (2/3) | 2/3 (≈ 0,67) | 4/6 (= 2/3)
        | 4/6 (2/3) | 2/3, 67 % | 2/3; 0,667 | 2/3 bzw. 66,7 % | 2/3, d.h. 67 % | 2/3, i.e. 67% | 2/3 67%
        | 4/6 = 2/3 = 66,6 % | 2/3 ≈ 0,7 | 0,666... | 0.666… | 66,66... % | 0,6 Periode | 0,Periode 6
        | 0,6 periodisch | 0.6 recurring | 0,6̅ | 0,(6) | 66,6 Periode % | 4 durch 6 | 4 over 6
        | vier von sechs | zwei Drittel | two thirds | two-thirds | 4 Sechstel | 4 von 6 Seiten
        | Die Wahrscheinlichkeit beträgt 2/3. | The chance is 2 in 3 | a 67% chance | zu 67 Prozent
        | 667 Promille | 6,7 E-1 | 6,7·10^-1 | 66 2/3 % | P(Farbe) ist 2/3 | 2/3 -> 67% | 4/6 also 2/3
        | in 4 von 6 Fällen | 0.6r | 66.6r% | 0.6 rec | 2/3rds | 4/6ths | 2/3tel | 66.7pc
        | 2/3 because 4 of the 6 faces are colours""",
    PATHS: """21 Möglichkeiten | 21 Moeglichkeiten | 21 ways | Es gibt 21 verschiedene Wege
        | einundzwanzig Pfade | 7!/(2!5!) | 7!/(2! 5!) | 21 Zweige | 21 Baumpfade""",
    TRIES: """0,703703... | 0,7037... | 1-(4/6)^3 (70,4%) | 70,4 % (1-(4/6)^3) | 1 minus (2/3) hoch 3
        | 1 - (2/3) cubed | 19 Siebenundzwanzigstel | nineteen twenty-sevenths
        | Die Wahrscheinlichkeit für Rot oder einen Wizard ist 70,4 % | 1-(4/6)(4/6)(4/6)
        | 1 - (4/6) (4/6) (4/6)""",
    RISE: """um 0,3 Punkte | by 0.3 points | Er steigt um 0,3 | +0,3 | They rise by 0.3 | 0,3 Pkt.
        | 0,3 Punkte mehr | 0.3 more points | um 0,3 höher | 0,3 pro Runde""",
    (4, 1): "12 Würfe | 12 throws | zwölf | ein Dutzend",
    (6, 2): "2 1/3 Punkte | 2,3 Periode",
    (6, 4): "Wurzel aus 3 | square root of 3 | die Wurzel von drei | σ = √3 ≈ 1,73 Punkte | 3^0.5",
    (8, 3): "χ² = 4,2 | Chi-Quadrat = 4,2 | χ² ist 4,2",
}
ASKED = {
    FOOLS: """35 von den 36 Würfeln | 35 of the 36 dice | Es sind 35!
        | 30*7=210:6=35 | 30*7=210, 210:6=35 | 35 Naren
        | p = 1/6, also 35 | 30*7=210/6 | 30*7=210 210:6=35""",
    THIRDS: "4/6 (2/3) (67%) | 0, 67 | 0 ,67 | 66, 7 % | 4/6, da es 4 Farben und 6 Seiten gibt",
    TRIES: "0,703 Periode | 0,704*100 = 70,4 %",
    (1, 4): "kein Rot: (5/6)^3 = 57,9 % | no red: (5/6)^3 = 57.9 %",
    (4, 1): "12 von 200 Würfen",
}
NOT_RIGHT = {
    FOOLS: """35 Narren und 30 Narren | weniger als = 35 | 35 Narren mehr | 35 n | 35 pro Runde
        | nicht 35 | not 35 | Es sind nicht 35 | 35 sind es nicht | 35 Prozent | 35 Millionen
        | 35 Milionen | 35 Mio. | 35 thousand | 35k | mehr als 35 | more than 35 | über 35 | over 35
        | unter 35 | mindestens 35 | at least 35 | höchstens 35 | bis zu 35 | up to 35 | 35 oder mehr
        | 35 or less | 35 halbe | halb 35 | half of 35 | minus 35 | 35 und ein halb | 35 Dutzend
        | 35 Hundertstel | 35 squared | 35 zum Quadrat | doppelt 35 | twice 35 | zweimal 35 | > 35
        | X >= 35 | X != 35 | ≠ 35 | not = 35 | 35 oder 30 | 30 oder 35 | 35 Narren oder 30 Narren
        | 35 (36) | 35 bis 40 | 35 ± 5 | 35+ | 35 Minuspunkte | keine 35 | 35 Promille
        | 35 Narren weniger | 35 zu viel | Das Gegenteil ist 35 | Die Hälfte ist 35 | 35 ist falsch
        | 35 Narren Prozent | 35 cents | 35! | 35 pro Wurf | 35 Narren mal zwei | 210:5=35 | 35 Paare
        | x=36 oder x=35 | 35 hoch | 35r | 30*7=210 210:5=35 | 35 per throw | 35 each
        | 35 Narren in einem Wurf | 35 bei einem Wurf | In einem Wurf 35 Narren | 35 in one throw
        | 35 fools in a throw | 35 in a single roll | 35 fools a throw | 35 Narren in 1 Wurf | 35p | 35 p
        | 35 P | 35q | nicht 30*7/6=35 | not 210/6 = 35 | nicht: 30*7/6=35 | 30*7/6 ist nicht = 35
        | mehr als 30*7/6=35 | Es sind nicht 30*7/6 = 210:6 = 35 | nicht 210 Würfel : 6 = 35""",
    THIRDS: """4/6 (50%) | 2/3 oder 50% | 50 % oder 2/3 | 1/2 = 67 % | 2/3 = 50 % | 2/3 Prozent
        | 0,67 % | 4 zu 6 | 0.7r | 1/3rd | 1/6, weil es 4 Farben von 6 Seiten gibt
        | 2/3, weil 4 Farben nicht | 2/3 because 50 % | 2/3 because 50 percent""",
    RISE: "mehr als 0,3 | 0,3 oder mehr | sinkt um 0,3 | er verliert 0,3 Punkte | -0,3",
    (6, 2): "2 1/3 Minuspunkte | he loses 7/3",
    (3, 2): "nicht 16,1 % | 16,1 % ist es nicht | Es ist nicht 16,1 % | it is not 16.1 %",
    (3, 4): "mindestens 53,9 % | at least 53.9 % | The chance is at least 53.9 %",
    (5, 1): "1/3 | 1/3 (33 %) | 1/3 = 0,33 | 0,3 Periode",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_right_answers_are_right_however_they_are_put(lang):
    with language(lang):
        marked = {text: exercise(place).mark(text) for place, text in cases(RIGHT)}
    assert {text: f.message for text, f in marked.items() if f.verdict != "right"} == {}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_right_answer_that_is_not_certain_is_one_tap_away(lang):
    with language(lang):
        for place, text in cases(ASKED):
            with pytest.raises(Unclear) as asked:
                exercise(place).check(text)
            assert "right" in [exercise(place).check(each.text).verdict for each in asked.value.readings], (
                text
            )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_nothing_that_changes_the_value_is_dropped(lang):
    with language(lang):
        assert [
            text for place, text in cases(NOT_RIGHT) if exercise(place).mark(text).verdict == "right"
        ] == []


@pytest.mark.parametrize(
    ("lang", "place", "text"),
    [
        ("de", (3, 4), "Die Wahrscheinlichkeit, dass mindestens 2 als Rot zählen, ist 53,9 %"),
        ("en", (3, 4), "The chance that at least 2 count as red is 53.9 %."),
        ("de", (1, 4), "Die Wahrscheinlichkeit, dass keiner Rot zeigt, beträgt 57,9 %"),
        ("en", (3, 4), "The chance of at least 2 reds is 53.9 %"),
        ("en", THIRDS, "The chance that it shows one of the four colours is 66.7 %"),
        ("en", (4, 1), "12 throws had neither"),
        ("de", (4, 1), "12 Würfe enthielten keins von beiden."),
        ("en", PATHS, "21 paths have exactly two dice showing red"),
        ("de", PATHS, "Auf 21 Pfaden kommt genau zweimal Rot vor."),
        ("de", (8, 3), "Der Chi-Quadrat-Wert ist 4,2"),
        ("en", (8, 3), "The chi-square value is 4.2"),
        ("de", (8, 4), "Mit 33,7 % hält mindestens eine Gruppe ihre Würfel für unfair"),
    ],
)
def test_a_sentence_may_repeat_its_question(lang, place, text):
    with language(lang):
        assert exercise(place).check(text).verdict == "right"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4/6 (50%)", "'4/6' and '50%' are not the same"),
        ("2/3 oder 0,5", "'2/3' and '0,5' are not the same"),
        ("2/3 Größenordnungen", "'Größenordnungen' is not understood"),
        ("Nicht 2/3", "'Nicht' is not understood"),
    ],
)
def test_a_message_quotes_what_was_typed(text, message):
    with pytest.raises(InputError, match=message):
        exercise(THIRDS).check(text)


def test_only_the_unit_that_is_asked_for_may_follow():
    stake = Exercise("A ticket costs 50 cents. What is the prize in euros?", "", "2", kind="number")
    verdicts = [stake.mark(text).verdict for text in ("2 €", "2 Euro", "2 euros", "2 cents")]
    assert verdicts == ["right", "right", "right", "open"]


@pytest.mark.parametrize("text", ["0,27 Periode", "1,296", "5/18 or 3/11", "not 5/18"])
def test_what_is_offered_does_not_depend_on_the_key(text):
    offers = set()
    for working in ("5/18", "3/11", "1296", "1.296"):
        with pytest.raises(Unclear) as asked:
            Exercise("", "", working, kind="number").check(text)
        offers.add((str(asked.value), asked.value.readings))
    assert len(offers) == 1


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_mistake_gets_its_hint_when_typed_as_the_plan_prints_it(lang, lesson):
    with language(lang):
        for task in {task for seed in (None, *range(8)) for task in exercises(lesson, seed)[:4]}:
            assert task.check(task.answer_text).verdict == "right"
            for printed, _hint in task.typical_mistakes:
                hints = [hint for figure, hint in task.typical_mistakes if figure == printed]
                assert task.check(printed).message in hints, (task.question, printed)


@pytest.mark.parametrize(
    ("place", "text", "hint"),
    [
        ((1, 4), "0", "has to turn up"),
        ((2, 2), "3/6", "do not multiply"),
        ((2, 3), "3/6", "do not multiply"),
        ((2, 3), "7/8", "equally likely"),
        ((2, 4), "100 %", "never due"),
        ((3, 3), "0,5 %", "single path"),
        ((4, 4), "0,01 %", "single path"),
        ((5, 1), "1/3", "one die"),
        ((6, 2), "4 Punkte", "what a hit scores"),
        ((8, 3), "1,6", "oddest face"),
    ],
)
def test_a_misconception_gets_its_hint(place, text, hint):
    assert hint in exercise(place).check(text).message


@pytest.mark.parametrize("text", ["1/3", "2/6", "0,333", "33,3 %", "27/82"])
def test_a_wrong_method_that_comes_near_is_not_called_close(text):
    assert exercise((5, 1)).check(text).verdict in ("mistake", "wrong")


@pytest.mark.parametrize("working", ["1/6^9", "1-1/6^9", "1/6^4", "1-1/6^4", "0", "1"])
def test_the_printed_answer_is_right_even_near_the_ends(working):
    task = Exercise("", "", working)
    assert task.check(task.answer_text).verdict == "right"


PIECES = """0 1 35 2/3 0,6 1.296 , . ... ( ) = ≈ % ! ^ - + : / ² ½ √ e x P(X=1) C(7,3) oder und also ist von
mal durch über ein halb Sechstel hundert Komma Periode nicht Narren zu Quadrat \u0305 €"""
WORDS = PIECES.split()


@settings(max_examples=at_depth(83, 500))
@given(st.lists(st.sampled_from([*WORDS, *" " * 20]), max_size=10).map("".join) | st.text(max_size=20))
def test_any_text_is_marked_and_can_be_shown(text):
    feedback = Exercise("30 throws?", "", "2/3", (Mistake("1/2", "no"),)).mark(text)
    assert feedback.message and (feedback.answer is None or mathml(feedback.answer.latex).startswith("<math"))
