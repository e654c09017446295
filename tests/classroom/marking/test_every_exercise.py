"""Every exercise and derivation step, with its key, its typical mistakes and near misses in many notations.

Only the key is ever right, and the key is never an attempt gone wrong. For all variants, which takes minutes:

    python -m tests.classroom.marking.test_every_exercise
"""

import math
import re
from fractions import Fraction
from random import Random

import pytest

from wizardprob.classroom import marking as m
from wizardprob.classroom.course import LESSONS, VARIANTS, find_lesson
from wizardprob.classroom.lessons.whole_course import whole_course
from wizardprob.classroom.marking.diagrams import Diagram
from wizardprob.support.language import LANGUAGES, language

SENTENCES = ("{}", "≈ {}", "x = {}", "Das Ergebnis ist {}.", "about {}", "Answer: {}", "{} = x")
TWISTS = (
    "not {}",
    "1-P(X=9) = {}",
    "√n = {}",
    "1/977 = {}",
    "{} = 1/977",
    "2x = {}",
    "({}) Millionstel",
    "> {}",
)


def figure(value, digits):
    """To so many significant digits, and never with the three decimals that could be thousands."""
    places = max(digits - 1 - math.floor(math.log10(abs(value))), 0) if value else 0
    places += places == 3 and abs(value) >= 1
    units = int(abs(value) * 10**places + Fraction(1, 2))
    return f"{'-' * (value < 0)}{units / 10**places:.{places}f}"


def numbers(value, kind, digits):
    texts = [figure(value, digits), figure(value, digits + 2)]
    texts += [figure(100 * value, digits) + end for end in ("%", " Prozent")] if kind == "chance" else []
    if value.denominator < 10**12:
        texts += [str(value), f"{2 * value.numerator} : {2 * value.denominator}", f"{value} = {texts[1]}"]
    return texts + [text.replace(".", ",") for text in texts]


def calculations(working):
    working = re.sub(r"C\((\d+),(\d+)\)", r"(\1 über \2)", working)
    raised = re.sub(r"\^(\d+)", lambda m: m[1].translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")), working)
    fine = raised.replace("*", "·").replace("-", "−").replace("sqrt", "√")
    return [working, fine, working.replace("^", " hoch ").replace("*", " x "), working.replace(".", ",")]


def number_cases(exercise):
    key, kind = exercise.answer, exercise.kind
    written = numbers(key, kind, 3 if abs(key) < 100 else 7) + calculations(exercise.working)
    keys = [sentence.format(text) for text in written for sentence in SENTENCES]
    others = [twist.format(text) for text in written for twist in TWISTS if key]
    misses = [key * Fraction(share, 1000) for share in (988, 1012, 900, 1100)] + [key + 1, key - 1, -key]
    if key.denominator == 1 or (kind == "number" and (key * 10).denominator == 1):  # It has nothing to round.
        misses += [key + Fraction(3, 20), key - Fraction(1, 20)]
    misses += [mistake.value for mistake in exercise.mistakes if abs(mistake.value - key) > abs(key) / 80]
    others += [
        text for miss in misses if miss != key for text in numbers(miss, kind, 4 if abs(miss) < 100 else 8)
    ]
    mistaken = [mistake.working for mistake in exercise.mistakes if mistake.value != key]
    return keys, others + [text for working in mistaken for text in calculations(working)]


def regions(runs, highest):
    def forms(first, last):
        if last == math.inf:
            sets = [
                f"{{{first},{first + 1},...}}",
                f"{{{first}; {first + 1}; …}}",
                f"[{first};∞[",
                f"[{first},∞)",
            ]
        else:
            sets = [f"{{{first},{first + 1},...,{last}}}", f"{{{first}; …; {last}}}", f"[{first}|{last}]"]
            sets[0] = sets[0] if last > first + 1 else sets[1]
        if last in (math.inf, highest):
            return [*sets, f"X=>{first}", f"n > {first - 1}", f"mindestens {first}", f"{first} or more"]
        if first == 0:
            return [*sets, f"X=<{last}", f"k < {last + 1}", f"at most {last}", f"{last} oder weniger"]
        return [*sets, f"{first} ≤ X ≤ {last}", f"{first - 1} < X < {last + 1}", f"{first} bis {last}"]

    parts = list(zip(*(forms(*run) for run in runs), strict=False))
    return [link.join(part) for part in parts for link in (" ∪ ", " oder ")]


def region_cases(exercise):
    key, highest = exercise.answer, exercise.highest
    misses = [exercise.runs(mistake.working) for mistake in exercise.typical_mistakes]
    for index, (first, last) in enumerate(key):
        for moved in (first + 1, last), (first - 1, last), (first, last - 1), (first, last + 1):
            if moved != (first, last) and 0 <= moved[0] <= moved[1] <= (highest or math.inf):
                misses.append((*key[:index], moved, *key[index + 1 :]))
    keys = regions(key, highest)
    others = [f"{twist} {text}" for text in keys for twist in ("nicht", "Annahmebereich:", "2A =")]
    return keys + [f"A = {text}" for text in keys], others + [
        t for miss in misses for t in regions(miss, highest)
    ]


def intervals(lower, upper, kind):
    a, b, middle, width = (
        figure(value, 6) for value in (lower, upper, (lower + upper) / 2, (upper - lower) / 2)
    )
    texts = [f"[{a}; {b}]", f"[{a}|{b}]", f"{a} bis {b}", f"{a} ≤ p ≤ {b}", f"({a}; {b})", f"[{a}, {b}]"]
    if kind == "chance":
        texts += [f"{figure(100 * lower, 4)} to {figure(100 * upper, 4)} %", f"{middle} +- {width}"]
    return texts + [text.replace(".", ",") for text in texts]


def interval_cases(exercise):
    lower, upper = (end.answer for end in exercise.ends)
    off = (upper - lower) / 10 if exercise.places is None else Fraction(1, 10**exercise.places)
    misses = [
        (lower + off, upper),
        (lower, upper + off),
        (lower - off, upper + off),
        (lower + off, upper - off),
    ]
    keys = [*intervals(lower, upper, exercise.kind), f"[{exercise.lower}; {exercise.upper}]"]
    return keys, [text for miss in misses for text in intervals(*miss, exercise.kind)]


def term_cases(exercise):
    def terms(working):
        return [
            *calculations(working),
            working.replace("(1-p)", "q"),
            f"2({working})/2",
            f"sqrt(({working})^2)",
        ]

    keys = [form.format(text) for text in terms(exercise.working)[:-1] for form in ("{}", "P = {}", "{} = n")]
    misses = [form.format(exercise.working) for form in ("1.001*({})", "{} + p^40", "1-({})", "p*({})")]
    others = [text for working in (*misses, *dict(exercise.mistakes)) for text in terms(working)[:-1]]
    return keys, others + [twist.format(text) for text in terms(exercise.working) for twist in TWISTS]


def cases(exercise):
    """Texts that give the key, and texts that do not."""
    match exercise:
        case m.Exercise():
            return number_cases(exercise)
        case m.RegionExercise():
            return region_cases(exercise)
        case m.IntervalExercise():
            return interval_cases(exercise)
        case m.TermExercise():
            return term_cases(exercise)
        case m.ErrorExercise(correction=m.Exercise()):
            both = number_cases(exercise.correction)
            return [[f"{exercise.wrong_step} | {text}" for text in texts] for texts in both]
    return [], []


def misjudged(exercise, luck, count):
    """How many answers were tried, and those with a false verdict. `count` are drawn of either sort."""
    tried, faults = 0, []
    blanks = exercise.blanks if isinstance(exercise, Diagram) else ()
    for each in (exercise, *(blank.exercise for blank in blanks)):
        keys, others = (luck.sample(texts, min(count, len(texts))) for texts in cases(each))
        mistakes = [mistake.working for mistake in each.typical_mistakes]
        for texts, is_key in ([each.answer_text, *keys], True), ([*mistakes, *others], False):
            tried += len(texts)
            faults += [
                (each.question, text) for text in texts if (each.mark(text).verdict == "right") != is_key
            ]
    return tried, faults


def all_exercises(variants):
    course = whole_course()
    drawn = [course.numbered(name)(variant) for name in course.makers for variant in variants()]
    lessons = map(find_lesson, LESSONS)
    steps = [each.task(step) for each in lessons for name in each.derivations for step in each.steps_of(name)]
    return [*dict.fromkeys(drawn), *steps]


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_only_the_key_is_right(lang):
    luck = Random(lang)
    with language(lang):
        exercises = all_exercises(lambda: [luck.randrange(VARIANTS)])
        assert [fault for exercise in exercises for fault in misjudged(exercise, luck, 8)[1]] == []


if __name__ == "__main__":
    for code in LANGUAGES:
        with language(code):
            luck = Random(code)
            results = [misjudged(each, luck, 15) for each in all_exercises(lambda: range(VARIANTS))]
        print(code, len(results), "exercises,", sum(tried for tried, _faults in results), "answers")
        print(*(fault for _tried, faults in results for fault in faults), sep="\n")
