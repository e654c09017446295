"""The formats in which a pupil's work is stored."""

from typing import Any, NamedTuple

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.tasks import step_id
from wizardprob.state.lesson import format_1
from wizardprob.state.lesson.work import Work, on_one_line
from wizardprob.support.language import N_
from wizardprob.support.records import Format, read

DAMAGED = N_("These answers are damaged and cannot be opened: {field} is missing or wrong.")
NEWER = N_("These answers come from a newer version of wizardprob.")
_FORMAT = 3


class _StepOfFormat2(NamedTuple):
    text: str
    is_checked: bool
    is_looked_up: bool


def _with_steps_as_tasks(data: dict[str, Any]) -> dict[str, Any]:
    """Format 2 kept the last answer to each step of a derivation under 'built', by 'derivation/step'."""
    attempts, typed, looked_up = dict(data["attempts"]), dict(data["typed"]), list(data["looked_up"])
    uncounted = []
    for key, step in read(dict[str, _StepOfFormat2], data.get("built", {}), DAMAGED).items():
        task = step_id(*key.split("/"))
        uncounted.append(task)
        if step.is_checked and step.text.strip():
            attempts[task] = [on_one_line(step.text)]
        elif step.text:
            typed[task] = step.text
        if step.is_looked_up:
            looked_up.append(task)
    rest = {key: value for key, value in data.items() if key != "built"}
    answers = {"attempts": attempts, "typed": typed, "looked_up": looked_up}
    return rest | answers | {"uncounted": uncounted, "lenient": list(attempts)}


def write_work(work: Work) -> dict[str, Any]:
    """The work as JSON data."""
    return Format(Work, _FORMAT).write(work)


def read_work(lesson: LessonFolder, data: Any) -> Work:
    """The work in data of this format or an older one."""
    older = {1: lambda old: format_1.upgraded(lesson.id, old), 2: _with_steps_as_tasks}
    return Format(Work, _FORMAT, older, DAMAGED, NEWER).read(data, lesson=lesson)
