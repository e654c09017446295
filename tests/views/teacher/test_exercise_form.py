"""The form for an exercise of one's own."""

from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.written.exercise import WrittenExercise
from wizardprob.classroom.written.rewording import Rewording
from wizardprob.support.language import language
from wizardprob.views.teacher.exercise_form import edited, exercise_form

URN = {"question": "<b>{r}</b> of 9", "name.0": "r", "variable.0": "2 to 6", "working": "r/9", "level": "2"}


def typed(draft, fields):
    return edited(draft, {f"own-{name}": text for name, text in fields.items()})


def test_what_is_typed_is_checked_and_shown_as_text():
    draft = typed(WrittenExercise("en"), URN)
    html = exercise_form(draft)
    assert "5 variants, all checked." in html and "&lt;b&gt;" in html and "<b>2</b>" not in html
    assert draft.variant(0).level == 2
    assert "There is no variable" in exercise_form(typed(draft, {"working": "x/9"}))


def test_an_empty_form_does_not_scold():
    assert "wp-bad" not in exercise_form(WrittenExercise("en"))


def test_there_is_always_one_more_row_and_rows_keep_their_places():
    draft = typed(WrittenExercise("en"), URN | {"name.1": "b", "mistake.0": "r", "hint.0": "Count."})
    html = exercise_form(draft)
    assert all(f'name="own-{name}"' in html for name in ("name.2", "mistake.1", "hint.1"))
    assert typed(draft, {"name.0": "", "variable.0": ""}).variables == (("", ""), ("b", ""))


def test_a_field_that_is_not_shown_keeps_its_text():
    draft = typed(WrittenExercise("en"), URN)
    assert (
        typed(typed(draft, {"kind": "words"}), {"kind": "chance"}) == draft == edited(draft, {"other": "x"})
    )


def test_a_rewording_shows_its_gaps_and_its_variants():
    numbered = find_lesson(2).numbered("one_scores")
    draft = typed(Rewording.of(numbered, 0), {"text.0": "Lea {a}, Tom {b}"})
    assert f"Lea {draft.gaps['a'][1]}, Tom {draft.gaps['b'][1]}" in exercise_form(draft, numbered)


def test_a_rewording_counts_only_variants_that_differ():
    numbered = find_lesson(2).numbered("one_path")
    assert "12 variants, all checked." in exercise_form(Rewording.of(numbered, 0), numbered)


def test_a_slip_is_explained_in_the_formal_address():
    with language("de"):
        html = exercise_form(typed(WrittenExercise("de"), URN | {"working": "r/(9"}))
    assert "Schreiben Sie zum Beispiel" in html and "Schreibe zum" not in html
