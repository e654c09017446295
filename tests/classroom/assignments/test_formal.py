"""A Klausur says "Sie", also in the lessons' exercises."""

import re

import pytest

from tests.depth import at_depth
from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.formal import addressed, formally
from wizardprob.classroom.assignments.sources import LessonExercise, OwnExercise
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.classroom.written.exercise import WrittenExercise
from wizardprob.support.language import language

KLAUSUR = Assignment(purpose="klausur")
FAMILIAR = re.compile(r"\b(?:du|dich|dir|dein\w*|euch|euer|eure[mnrs]?)\b", re.IGNORECASE)
# A verb for "du" ends in -st, and nearly every order to "du" in -e. These words only look like them.
NO_VERBS = (
    "Ast Fahrgast Ist Passt Rest Selbst Sonst Test beweist erst fast fest isst ist meist möglichst passt"
)
NO_VERBS += " lässt selbst sonst zuerst Zuerst Schulfest ausgelost"
NO_ORDERS = "Alle Beide Die Diese Eine Faire Große Ihre Je Jede Keine Ohne Seine Sie Viele Welche Wenige"
NO_ORDERS += " Wie Würde Einige Gerade Meine Verschiedene"


@pytest.mark.parametrize(
    ("familiar", "formal"),
    [
        ("Du wirfst 3 Würfel und zählst deine Treffer.", "Sie werfen 3 Würfel und zählen Ihre Treffer."),
        ("Finde ihren Fehler und verbessere ihn.", "Finden Sie ihren Fehler und verbessern Sie ihn."),
        ("Stell dir 100 Verträge vor. Runde auf.", "Stellen Sie sich 100 Verträge vor. Runden Sie auf."),
        ("Er sagt: „Das war falsch.“ Nimm Stellung.", "Er sagt: „Das war falsch.“ Nehmen Sie Stellung."),
        ("Wer entscheidet, die Würfel oder du?", "Wer entscheidet, die Würfel oder Sie?"),
        *(
            (same, same)
            for same in (
                "Runde 3 hat zwei Teile, und ich rechne.",
                "Gewichte sind schwer.",
                "Du jonglierst gern.",
                "",
            )
        ),
    ],
)
def test_verbs_orders_and_pronouns_change_and_nothing_else(familiar, formal):
    with language("de"):
        assert formally(familiar) == formal
    with language("en"):
        assert formally(familiar) == familiar


def words_of(exercise):
    lists = [getattr(exercise, name, ()) for name in ("hints", "options", "steps", "criteria")]
    hints = [hint for _answer, hint in exercise.typical_mistakes]
    return "\n".join([exercise.question, exercise.explanation, exercise.answer_text, *hints, *sum(lists, ())])


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_no_exercise_of_a_lesson_stays_familiar_or_changes_its_answer(lesson):
    with language("de"):
        for name in find_lesson(lesson).makers:
            for variant in range(at_depth(4, VARIANTS)):
                problem = LessonExercise(lesson, name).problem(variant)
                [before], [after] = problem.parts, addressed(KLAUSUR, problem).parts
                words = words_of(after)
                assert not FAMILIAR.search(words)
                assert set(re.findall(r"\b\w+st\b", words)) <= set(NO_VERBS.split())
                assert set(re.findall(r"(?m)(?:^|[.?!] )([A-Z]\w*e) ", words)) <= set(NO_ORDERS.split())
                assert re.findall(r"\d+", words) == re.findall(r"\d+", words_of(before))


def test_other_papers_and_a_teachers_own_words_stay_as_they_are():
    with language("de"):
        own = OwnExercise(WrittenExercise("de", "Runde auf: Du wirfst.", working="1/6")).problem(0)
        listed = LessonExercise(2, "one_path").problem(0)
        assert addressed(KLAUSUR, own) == own
        assert addressed(Assignment(purpose="test"), listed) == listed != addressed(KLAUSUR, listed)
