"""The file's questions, graded as Moodle grades them, against our own marking."""

import re
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations

import pytest

from tests.depth import at_depth
from tests.views.print.moodle import imported, plain
from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.sources import LessonExercise, LongExercise, OwnExercise
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.long_tasks import long_tasks
from wizardprob.classroom.lessons.path_tasks import GrowTree
from wizardprob.classroom.marking import (
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    IntervalExercise,
    Mistake,
    RegionExercise,
    TermExercise,
    TextExercise,
    TreeExercise,
    WrittenMistake,
    stages,
)
from wizardprob.classroom.marking.diagrams import Diagram, TableExercise
from wizardprob.classroom.written.exercise import TypicalMistake, WrittenExercise
from wizardprob.classroom.written.variables import Variable
from wizardprob.support.language import InputError, language
from wizardprob.views.print.moodle.file import UPLOAD_LIMIT, quiz, text_exercises

KEPT_BY_CLEANING = {
    *("p", "div", "span", "b", "em", "strong", "br", "wbr", "blockquote", "img"),
    *("ol", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"),
}


@dataclass(frozen=True)
class Fixed:
    """A source that always asks the same."""

    asked: Problem

    def problem(self, variant):
        return self.asked


def questions(*parts, context=""):
    bank = imported(quiz([Assignment((Item(Fixed(Problem(parts, context))),))]).xml)
    return [question for category in bank.values() for question in category]


def typed(value, places, lang):
    exact = Decimal(value.numerator) / Decimal(value.denominator)
    text = f"{exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP):f}"
    return text.replace(".", ",") if lang == "de" else text


def ours(exercise, text):
    """A leading zero or a further one keeps '1,500' from being in doubt."""
    return exercise.mark(re.sub(r"^(-?)([1-9]\d{0,2}[.,]\d{3})$", r"\g<1>0\2", text))


def places_asked(question):
    return max(map(int, re.findall(r"(\d+) (?:decimal place|Nachkommastelle)", question.text)), default=0)


def compare_number(exercise, field, places, lang):
    for one, other in combinations(field.answers, 2):
        if one.fraction != other.fraction:
            assert one.interval[1] < other.interval[0] or other.interval[1] < one.interval[0]
    places = places if exercise.places is None else min(places, exercise.places + 2)
    for digits in (places, places + 8):
        assert field.match(typed(exercise.answer, digits, lang), lang).fraction == 1
    for digits in range(places + 3):
        text = typed(exercise.answer, digits, lang)
        assert ours(exercise, text).verdict != "right" or field.match(text, lang).fraction == 1, text
    for share in (0.9, 0.94, 1.06, 1.1):
        text = typed(exercise.answer * type(exercise.answer)(share), places + 3, lang)
        assert field.match(text, lang).fraction == (ours(exercise, text).verdict == "right"), text
    for mistake in exercise.mistakes:
        for digits in (places, places + 8):
            text = typed(mistake.value, digits, lang)
            marked, match = ours(exercise, text), field.match(text, lang)
            assert match.fraction == (marked.verdict == "right"), text
            if marked.verdict == "mistake":
                assert match.feedback in [each.hint for each in exercise.mistakes], text


def compare_region(exercise, fields):
    """Moodle's fields are filled in with each region that has the right one's shape."""

    def responses(runs):
        limits = (0, exercise.highest or float("inf"))
        ends = [(sign, end) for run in runs for sign, end, limit in zip("≥≤", run, limits) if end != limit]  # noqa: B905
        return [ends[0][0], str(ends[0][1])] if len(ends) == 1 else [str(end) for _sign, end in ends]

    right = responses(exercise.answer)
    assert [field.shown_as_right for field in fields] == right
    for text, _hint in exercise.typical_mistakes:
        wrong = responses(exercise.runs(text))
        if [each.isdigit() for each in wrong] == [each.isdigit() for each in right]:
            matches = [field.match(each) for field, each in zip(fields, wrong, strict=True)]
            assert any(match.feedback and not match.fraction for match in matches)


def compare(exercise, fields, places, lang):
    """Takes the exercise's fields from the front of the list."""
    numbers = []
    match exercise:
        case Exercise():
            numbers = [exercise]
        case TableExercise(turned=True):  # Moodle counts the fields as they are read, line by line.
            cells = [place[::-1] for place, entry in exercise.entries.items() if not entry.given]
            numbers = [blank.exercise for _cell, blank in sorted(zip(cells, exercise.blanks, strict=True))]
        case Diagram():
            numbers = [blank.exercise for blank in exercise.blanks]
        case IntervalExercise():
            numbers = exercise.ends
        case RegionExercise():
            compare_region(exercise, [fields.pop(0), fields.pop(0)])
        case ChoiceExercise():
            for answer in fields.pop(0).answers:
                marked = exercise.check(answer.text)
                assert answer.fraction == (marked.verdict == "right")
                assert answer.feedback == (marked.message if marked.verdict == "mistake" else "")
        case ErrorExercise():
            steps = [answer.fraction for answer in fields.pop(0).answers]
            assert steps == [step == exercise.wrong_step for step in range(1, len(exercise.steps) + 1)]
            numbers = [exercise.correction] if exercise.correction else []
    for number in numbers:
        compare_number(number, fields.pop(0), places, lang)


def compare_item(item, count, lang):
    categories = list(imported(quiz([Assignment((item,))], count).xml).values())
    problems = []
    for variant in range(1, 61):
        problems += [] if item.problem(variant) in problems else [item.problem(variant)]
    for problem, asked in zip(problems[:count], zip(*categories, strict=True), strict=True):
        by_hand = [part for part in problem.parts if isinstance(part, TextExercise | TermExercise)]
        by_moodle = [part for part in problem.parts if part not in by_hand]
        groups = [group for group in (by_moodle, *([part] for part in by_hand)) if group]
        assert sum(question.marks for question in asked) == item.points
        for question, parts in zip(asked, groups, strict=True):
            assert (question.type == "essay") == (parts[0] in by_hand)
            assert set(re.findall(r"<(\w+)", question.text + question.solution)) <= KEPT_BY_CLEANING
            assert problem.context in plain(question.text)
            fields = list(question.fields)
            for part in parts:
                assert part.question in plain(question.text)
                assert part.explanation in plain(question.solution)
                own_text = plain(question.text).partition(part.question)[2]
                asked_for = re.search(r"(\d+) (?:decimal place|Nachkommastelle)|$", own_text)[1]
                compare(part, fields, int(asked_for or 0), lang)
            assert not fields


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("number", LESSONS)
def test_moodle_marks_each_exercise_of_a_lesson_as_we_do(number, lang):
    with language(lang):
        for name in find_lesson(number).makers:
            compare_item(Item(LessonExercise(number, name)), at_depth(2, 4), lang)


@pytest.mark.slow
@pytest.mark.parametrize("number", LESSONS)
def test_a_lessons_file_is_small_enough_to_upload(number):
    with language("de"):  # Its texts are the longer ones.
        assert len(quiz([text_exercises(find_lesson(number))]).xml) <= UPLOAD_LIMIT


def test_a_file_that_may_be_too_large_says_so(monkeypatch):
    sheet = Assignment((Item(LessonExercise(2, "one_path")),))
    small = quiz([sheet], 1)
    monkeypatch.setattr("wizardprob.views.print.moodle.file.UPLOAD_LIMIT", len(small.xml))
    assert not quiz([sheet], 1).notes
    assert "fewer variants" in quiz([sheet], 2).notes[-1]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_moodle_marks_each_longer_task_as_we_do(lang):
    with language(lang):
        for name in long_tasks():
            compare_item(Item(LongExercise(name)), at_depth(2, 4), lang)


def test_a_written_exercise_goes_with_its_variants_and_its_hint():
    mistakes = (TypicalMistake("r/b", "Count all."),)
    variables = Variable("r", "2 to 4"), Variable("b", "7")
    written = WrittenExercise("en", "{r} red, {b} blue?", variables, working="r/(r+b)", mistakes=mistakes)
    compare_item(Item(OwnExercise(written)), 20, "en")


class TestANumberInMoodle:
    def test_it_is_right_as_a_decimal_or_a_percentage_and_a_fraction_is_not_read(self):
        (question,) = questions(Exercise("At least one six?", "", "1-(5/6)^3"))
        assert question.type == "numerical"
        assert "as decimals such as 0.25, not as fractions" in question.text
        for right in ("0.4213", "0.421", "0.42", "0.421296296", "42.1 %", "42%", "42.13"):
            assert question.grade([right]) == 1
        assert question.grade(["0,4213"], "de") == 1
        for wrong in ("0.4", "0.43", "0.425", "0.418", "91/216", "4.213", ""):
            assert question.grade([wrong]) == 0

    def test_a_small_percentage_is_not_taken_for_a_large_chance(self):
        (question,) = questions(Exercise("Rare?", "", "1/200"))
        match = question.fields[0].match("0.5")
        assert (match.fraction, question.grade(["0.005"])) == (0, 1)
        assert "per cent" in match.feedback

    def test_more_decimals_are_asked_for_where_a_mistake_is_near(self):
        exercise = Exercise("Near?", "", "1/3", Mistake("3333/10001", "Not quite."))
        (question,) = questions(exercise)
        assert places_asked(question) == 5
        assert question.grade(["0.33333"]) == 1
        assert question.fields[0].match("0.33327").feedback == "Not quite."
        compare_number(exercise, question.fields[0], 5, "en")

    def test_a_mistake_that_gives_the_answer_or_shows_only_in_writing_gets_no_hint(self):
        mistakes = Mistake("2/8", "The same."), WrittenMistake("3/6", "Added.")
        (question,) = questions(Exercise("Which?", "", "1/4", mistakes))
        assert question.grade(["0.25"]) == 1
        assert not any(answer.feedback for answer in question.fields[0].answers)

    @pytest.mark.parametrize("working", ["0", "1", "1/6^9", "1-1/6^7", "1/100"])
    def test_a_chance_at_the_ends(self, working):
        exercise = Exercise("Which?", "", working)
        (question,) = questions(exercise)
        compare_number(exercise, question.fields[0], places_asked(question), "en")
        assert question.grade(["1"]) == (working == "1")

    @pytest.mark.parametrize("working", ["-7/3", "123456789", "sqrt(2)*1000", "0", "1/7000"])
    def test_other_numbers(self, working):
        exercise = Exercise("Which?", "", working, kind="number")
        (question,) = questions(exercise)
        compare_number(exercise, question.fields[0], places_asked(question), "en")


class TestTheQuestionsForMoodle:
    def test_parts_count_by_their_points_and_words_get_a_question_of_their_own(self):
        first = Exercise("How many?", "", "4", kind="number", points=1, hints=("Count.",))
        words = TextExercise("Why?", "", "Because.", ("Gives a reason.",))
        last = IntervalExercise("Between?", "", "0.2", "0.4", points=3)
        cloze, essay = questions(first, words, last, context="A story.")
        assert cloze.grade(["4", "", ""]) == 1 / 4
        assert cloze.grade(["", "0.2", "0.4"]) == 3 / 4
        assert cloze.hints == ["a) Count."]
        assert essay.type == "essay"
        assert re.search("A story.*How many.*Why", essay.text)
        assert "Gives a reason." in essay.solution

    def test_a_teachers_text_stays_text(self):
        odd = '<b>{1:NM:=3} {#1} ~ # } \\ &amp; ]]> "x"'
        number = Exercise(odd + "\x0b", odd, "4", Mistake("5", odd), "number", hints=(odd,))
        choice = ChoiceExercise("Which?", "", (odd, "no"), "no", Mistake(odd, odd))
        (cloze,), (single,), (chosen,) = questions(number, choice), questions(number), questions(choice)
        assert len(cloze.fields) == 2
        for question in (cloze, single):
            assert odd in plain(question.text)
            assert odd in plain(question.solution)
            assert question.fields[0].match("5").feedback == odd
        assert chosen.fields[0].match(odd).feedback == odd

    def test_the_working_is_tex(self):
        (question,) = questions(Exercise("Two of seven?", "", "C(7,2)*(1/6)^2*sqrt(4)/10"))
        assert (
            r"\binom{7}{2}\cdot {\left(\frac{1}{6}\right)}^{2}\cdot \frac{\sqrt{4}}{10}" in question.solution
        )
        assert r"\approx 11.7\,\%\)" in question.solution

    def test_a_tree_has_a_row_for_each_path_and_brings_its_lines(self):
        (question,) = questions(TreeExercise("Fill in.", "", stages({"r": "1/6", "o": "5/6"}, 2, ["r"])))
        assert question.text.count("<tr>") == 3
        assert question.grade(["0.1667", "0.1667", "0.8333", "0.1667", "0.1389", "0.8333", "0.6944"]) == 1
        assert set(question.files) == {"fork-1-2.svg", "fork-1-1.svg"}

    def test_the_teacher_is_told_what_moodle_cannot_ask_or_mark(self):
        parts = GrowTree("Grow it.", "", 3), TermExercise("A term?", "", "p^2")
        items = tuple(Item(Fixed(Problem((part,)))) for part in parts)
        assert quiz([Assignment(items)]).notes == [
            "01 Grow it.: left out. Moodle has no question of this kind.",
            "02 A term?: you mark it by hand. Moodle cannot tell whether two terms are equal.",
        ]
        with pytest.raises(InputError, match=r"no exercise that Moodle can ask.*Grow it"):
            quiz([Assignment(items[:1])])

    def test_each_exercise_has_a_category_of_different_variants(self):
        item = Item(LessonExercise(2, next(iter(find_lesson(2).makers))), variants=(58, 59))
        homework = Assignment((item, item), title="/8a/b <3/")
        bank = imported(quiz([homework], 4).xml)
        assert [path[:4] for path in bank] == [("$course$", "top", "wizardprob", "/8a/b ＜3/")] * 2
        texts = {plain(question.text) for question in next(iter(bank.values()))}
        assert len(texts) == 4
        on_page = item.problem(0).text
        assert any(on_page in text for text in texts)
        test = imported(quiz([replace(homework, purpose="test")], 4).xml)
        assert not any(on_page in plain(question.text) for question in next(iter(test.values())))
