"""A lesson as a text to print, which teaches without a screen."""

from random import Random

from markupsafe import Markup

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.idea_text import example_markdown
from wizardprob.classroom.lessons.ideas import Idea
from wizardprob.classroom.lessons.parts import Derivation
from wizardprob.classroom.lessons.text import Block, PanelCall, Prose, for_reader, without_links
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.lesson.levels import level_text
from wizardprob.views.lesson.panels import EXPLORERS, is_derivation, owner_of
from wizardprob.views.print.pictures import printed
from wizardprob.views.print.printing import (
    Document,
    dice_key,
    document,
    guess_first,
    page_head,
    the_game,
    warm_up,
)
from wizardprob.views.print.summary import self_check_table
from wizardprob.views.print.worksheets import worked_derivation
from wizardprob.views.prose import to_html

TRIALS = 300  # of each setting of a simulation


def lesson_text(lesson: LessonFolder) -> Document:
    """The prose with guesses, simulated results, answers and exercises; on a new page hints and solutions."""
    _title, *blocks = for_reader(lesson.blocks(), solutions=False, on_paper=True)
    text = h(
        "section.page.flowing.text",
        page_head(lesson.title, lesson.plan().question),
        [h("p.wp-small", the_game()), dice_key()] if lesson.number else None,
        h("div.box", warm_up(lesson)) if lesson.plan().warm_up else None,
        [_block(lesson, block) for block in blocks],
    )
    name = _("{lesson}-text", lesson=lesson.file_name)
    return document(name, [text, _solutions(lesson)])


def _block(lesson: LessonFolder, block: Block) -> object:
    match block:
        case Prose() if "lab" not in block.tags:
            return _prose(block.markdown)
        case PanelCall(kind="guess"):
            return h("div.box", [guess_first(lesson.guesses()[name]) for name in block.names])
        case PanelCall(kind="experiment"):
            return _experiment(lesson, block.names[0])
        case PanelCall(kind="picture"):
            return printed(
                owner_of(lesson, block.names[0], LessonFolder.pictures).pictures()[block.names[0]]()
            )
        case PanelCall(kind="answer"):
            return _answer(lesson, block)
        case PanelCall(kind="explore") if is_derivation(lesson, block.names[0]):
            return _derivation(lesson.derivation(block.names[0])), _picture_after(lesson, block.names[0])
        case PanelCall(kind="explore") if task := getattr(EXPLORERS.get(block.names[0]), "on_paper", ""):
            return _on_paper(_(task)), _picture_after(lesson, block.names[0])
        case PanelCall(kind="class-data"):
            task = _("Count the faces of your throws on a tally sheet, and add up the counts of all groups.")
            return h("div.box", h("p", h("b", _("With real dice.")), " ", task))
        case PanelCall(kind="exercises"):
            return [_exercise(lesson, name) for name in block.names or lesson.unplaced_exercises]
        case PanelCall(kind="idea"):
            return _idea(lesson, lesson.ideas()[block.names[0]])
        case PanelCall(kind="self_check"):
            return self_check_table(lesson)
    return None


def _idea(lesson: LessonFolder, idea: Idea) -> Markup:
    """An exercise that the text has printed already is only named."""

    def exercise(name: str) -> Markup:
        if name in lesson.in_text:
            return h("p", _number(lesson, name), " ", h("i", _("This exercise stands further up.")))
        return _exercise(lesson, name)

    picture = idea.example.picture
    return join(
        h("div.box", _prose(example_markdown(idea)), printed(picture) if picture else None),
        [(h("h3", title), map(exercise, names)) for title, names in idea.parts.items()],
    )


def _prose(markdown: str) -> Markup:
    return Markup(to_html(without_links(markdown)))


def _on_paper(task: str) -> Markup:
    return h("div.box", h("p", h("b", _("On paper.")), " ", task))


def _derivation(derivation: Derivation) -> Markup:
    if derivation.on_paper:
        return _on_paper(derivation.on_paper)
    steps = [
        h(
            "div.task",
            h("p", h("b", _("Step {number}", number=number), "."), " ", step.question),
            view_of(step).on_paper(),
        )
        for number, step in enumerate(derivation.steps.values(), 1)
    ]
    return join(h("h3", _("Build it: {title}", title=derivation.title)), steps)


def _picture_after(lesson: LessonFolder, name: str) -> Markup | None:
    picture = lesson.picture_after(name)
    return join(_stop(), printed(picture())) if picture else None


def _stop() -> Markup:
    return h("p.stop", _("Cover what follows until you have an answer of your own."))


def _experiment(lesson: LessonFolder, name: str) -> Markup:
    """The results of a simulation, which are the same at each printing."""
    experiment, luck = owner_of(lesson, name, LessonFolder.experiments).experiments()[name], Random(name)
    results = {
        setting: [experiment.play(setting, luck).result for _trial in range(TRIALS)]
        for setting in experiment.settings
    }
    lead = _("Try it yourself. A computer did so {n} times, with this result:", n=TRIALS)
    task = h("p", h("b", _("Experiment.")), " ", experiment.description, " ", lead)
    return h("div.box", task, map(printed, experiment.show(results)))


def _answer(lesson: LessonFolder, call: PanelCall) -> Markup:
    guesses = [lesson.guesses()[name] for name in call.names]
    picture = lesson.pictures().get(call.names[0])
    return join(
        _stop(),
        [h("p", guess.question, " ", h("b", guess.answer_text)) for guess in guesses],
        printed(picture()) if picture else None,
        _prose(call.prose),
    )


def _number(lesson: LessonFolder, name: str) -> Markup:
    return h("b", f"{lesson.numbers[name]}.")


def _exercise(lesson: LessonFolder, name: str) -> Markup:
    exercise = lesson.task(name)
    facts = [level_text(exercise)]
    if name in lesson.in_text and lesson.stretch_of(name) == "optional":
        facts.append(_("Optional"))
    question = h(
        "p", _number(lesson, name), " ", exercise.question, " ", h("i.worth", f"({', '.join(facts)})")
    )
    return h("div.task", question, view_of(exercise).on_paper())


def _solutions(lesson: LessonFolder) -> Markup | None:
    tasks = lesson.exercises()
    derivations = [each for each in map(lesson.derivation, lesson.derivations) if not each.on_paper]
    if not tasks and not derivations:
        return None
    solutions = [h("li", view_of(task).solution()) for task in tasks.values()]
    labelled = [(_number(lesson, name), task) for name, task in tasks.items()]
    for derivation in derivations:
        for number, step in enumerate(derivation.steps.values(), 1):
            label = _("Step {number}", number=number)
            labelled.append((h("b", f"{label} ({derivation.title})."), step))
    hints = [h("p", label, " ", " → ".join(task.hints)) for label, task in labelled if task.hints]
    return h(
        "section.page.flowing.text",
        page_head(lesson.title, _("Hints and solutions")),
        [h("h2", _("Hints")), hints] if hints else None,
        [h("h2", _("Solutions to the exercises")), h("ol.wp-worked", solutions)] if tasks else None,
        map(worked_derivation, derivations),
    )
