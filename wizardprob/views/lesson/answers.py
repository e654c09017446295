"""What is said about an answer on the screen: feedback, questions back, hints and the solution."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from wizardprob.classroom.marking import AnyExercise, Feedback, Reading, Unclear
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.lesson.typing_aids import shown

_NOTE_KINDS = {"right": "good", "close": "warn", "mistake": "warn", "wrong": "bad", "open": "info"}


def feedback_note(exercise: AnyExercise, key: str, text: str, feedback: Feedback, has_model: bool) -> Markup:
    """What is said about an answer that is kept. Without `has_model` no model answer is at hand.

    An answer that an earlier release took may not be read for certain by this one. It is not called wrong.
    """
    if feedback.verdict == "open" and not exercise.is_in_words:
        unmarked = c.note(h("p", _("This answer is kept, but not marked."), " ", feedback.message))
        return _question(exercise, key, text, feedback.message) or unmarked
    if feedback.verdict == "open" and not has_model:
        return c.note(h("p", _("Your answer is noted for your teacher.")))
    lead = h("strong", _("Not yet."), " ") if feedback.verdict in ("mistake", "wrong") else None
    return c.note(h("p", lead, feedback.message), kind=_NOTE_KINDS[feedback.verdict])


def refusal_note(exercise: AnyExercise, key: str, text: str, why: str) -> Markup:
    """What is said about a text that `check` did not take."""
    return _question(exercise, key, text, why) or c.note(why, kind="bad")


def is_offered(exercise: AnyExercise, text: str, reading: str) -> bool:
    """Whether a reading is one of those that are offered for a text. After an edit it may no longer be."""
    return any(offer.text == reading for offer in _offers(exercise, text))


def _question(exercise: AnyExercise, key: str, text: str, question: str) -> Markup | None:
    """The reader's question, if it has one. Each button gives `do_confirm` the key and a reading's text."""
    offers = _offers(exercise, text)
    yes = _("Yes:") if len(offers) == 1 else None
    buttons = [c.button([yes, shown(offer)], "confirm", f"{key} {offer.text}", once=True) for offer in offers]
    return c.note(c.stack(h("p", question), c.row(buttons))) if offers else None


def _offers(exercise: AnyExercise, text: str) -> Sequence[Reading]:
    try:
        exercise.read(text)
    except InputError as error:
        return error.readings if isinstance(error, Unclear) else ()
    return ()


def hint_steps(hints: Sequence[str]) -> Markup | None:
    """The hints that are open."""
    return h("ol.wp-hints", [h("li", hint) for hint in hints], aria_label=_("Hints")) if hints else None


def solution_box(exercise: AnyExercise) -> Markup:
    """The explanation and the solution."""
    return h("div.wp-box.wp-stack", view_of(exercise).solution())


def notation_note(exercise: AnyExercise) -> Markup | None:
    """How to type the answer to one exercise, unless it is chosen or written in words."""
    return c.fine_print(notation_help([exercise])) if exercise.is_calculated else None


def notation_help(exercises: Iterable[AnyExercise]) -> str:
    """How to type what these exercises need."""
    workings = "".join(str(getattr(exercise, "working", "")) for exercise in exercises)
    sentences = [
        _(
            "Type a fraction, a decimal, a percentage or the calculation itself: "
            "1/6, 0.167, 16.7 %, 1-(1/2)^3."
        ),
        _("For '5 choose 2' type C(5,2).") if "C(" in workings else "",
        _("For a root type sqrt(2).") if "sqrt" in workings else "",
    ]
    return " ".join(filter(None, sentences))
