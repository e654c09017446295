"""`wizardprob collect`: a class's hand-ins as one table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import click

from wizardprob.classroom.export import table_bytes
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.cli.common import TranslatedCommand, echo_json, echo_table, json_option
from wizardprob.cli.own_lessons import lesson_option, own_lessons
from wizardprob.state.class_work import ClassWork, Row, differences
from wizardprob.state.hand_ins.collection import HandIns
from wizardprob.state.hand_ins.pupils import Pupil
from wizardprob.state.hand_ins.reading import LARGEST_UPLOAD, TEXTS
from wizardprob.state.hand_ins.version import Version
from wizardprob.support.files import read_start
from wizardprob.support.language import N_, InputError, _, ngettext, quoted
from wizardprob.support.writing import write_files
from wizardprob.views.teacher.work_table import SIGNS


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Mark a class's hand-ins anew, and show them as a table of pupils by exercises.\n\n"
        "FILES are files of answers, text files with pasted codes, zip archives or folders. "
        "What cannot be read is named and left out."
    ),
)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option(
    "-o", "--out", "output", type=Path, metavar="FILE", help=N_("Also write the table as .xlsx or .csv.")
)
@click.option("--anonymous", is_flag=True, help=N_("Number the pupils instead of naming them."))
@lesson_option
@json_option
def command(
    files: tuple[Path, ...], output: Path | None, anonymous: bool, folders: tuple[Path, ...], as_json: bool
) -> None:
    hand_ins = HandIns(own_lessons(folders))
    problems = [problem for path in _files(files) for problem in _read(hand_ins, path)]
    for problem in problems:
        click.echo(problem, err=True)
    if not hand_ins.versions:
        raise InputError(_("No hand-in could be read."))
    lessons, tables = [], {}
    for lesson in hand_ins.lessons:
        marked = hand_ins.mark(lesson)
        work = ClassWork(lesson, hand_ins.rows(lesson, marked), anonymous=anonymous)
        pupils = [] if anonymous else hand_ins.pupils(lesson)  # A file's name may tell whose it is.
        lessons.append(_data(work, pupils, marked))
        if not as_json:
            _echo(work)
            _echo_versions(lesson, pupils, marked)
        for name in dict.fromkeys(row.name for row in work.rows if row.version):
            click.echo(_undecided(name), err=True)
        if output:
            path = output.with_stem(f"{output.stem}-{lesson.file_name}") if hand_ins.lessons[1:] else output
            tables[path] = table_bytes(work.table(), path.suffix)
    if as_json:
        echo_json({"lessons": lessons, "problems": problems})
    write_files(tables, private=True)
    for path in tables:
        click.echo(_("Written: {name}", name=path), err=as_json)


def _undecided(name: str) -> str:
    return _(
        "It cannot be told which version of {name} is the later, so each has a row. To choose, leave the "
        "other's file out, or read them on the teacher's page.",
        name=quoted(name, len(name)),
    )


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            found = (each for each in sorted(path.rglob("*")) if each.suffix.lower() in (*TEXTS, ".zip"))
            yield from (each for each in found if not each.name.startswith("."))
        else:
            yield path


def _read(hand_ins: HandIns, path: Path) -> list[str]:
    try:
        return hand_ins.read(read_start(path, LARGEST_UPLOAD), "/".join(path.parts[-2:]))
    except InputError as error:
        return [str(error)]


def _signs(row: Row, tasks: Iterable[str]) -> list[str]:
    return [row.label, *(SIGNS[row.results[task].mark] for task in tasks)]


def _echo(work: ClassWork) -> None:
    click.echo(work.lesson.title + "\n")
    head = [_("Name"), *work.exercises.values(), _("Solved")]
    echo_table([head, *([*_signs(row, work.exercises), str(row.solved)] for row in work.rows)])
    if work.steps:
        click.echo("\n" + "\n".join(work.derivation_titles()) + "\n")
        echo_table([[_("Name"), *work.steps.values()], *(_signs(row, work.steps) for row in work.rows)])
    click.echo("\n" + "   ".join(f"{SIGNS[mark]} {_(mark.value)}" for mark in work.legend()) + "\n")
    if open_answers := work.open_answers():
        click.echo(_("Open answers, for you to judge ({n})", n=len(open_answers)))
        for name, (task, answer, key) in open_answers:
            whose = f"{work.name_of(task)}, {name}"
            right = _("The right answer: {answer}", answer=key)
            click.echo(f"  {whose}: {quoted(answer, len(answer))} {right}")
        click.echo()
    if mistakes := work.mistakes():
        click.echo(_("The commonest mistakes"))
        for task, pupils, answers, hint in mistakes:
            who = ngettext("{n} pupil", "{n} pupils", pupils)
            given = ", ".join(map(quoted, answers))
            click.echo(f"  {work.name_of(task)} ({who}): {given} {hint}".rstrip())
        click.echo()
    for question, by_name in work.texts().items():
        click.echo(question)
        for name, text in by_name.items():
            click.echo(f"  {name}: {quoted(text, len(text))}")
        click.echo()


def _echo_versions(lesson: LessonFolder, pupils: Sequence[Pupil], marked: Mapping[Version, Row]) -> None:
    """Of each pupil who has handed in more than once, the answers in which the versions differ."""
    for pupil in pupils:
        differing = differences(lesson, [marked[version] for version in pupil.versions])
        if not any(differing):
            continue
        for number, (version, answers) in enumerate(zip(pupil.versions, differing, strict=True), 1):
            label = _("{name}, version {n}", name=pupil.name, n=number)
            counts = _("counts") if pupil.counting == [version] else ""
            click.echo(" · ".join(filter(None, [label, version.source, counts])))
            for subject, answer in answers:
                click.echo(f"  {subject} {answer}")
        click.echo()


def _data(work: ClassWork, pupils: Sequence[Pupil], marked: Mapping[Version, Row]) -> dict[str, object]:
    earlier = {
        pupil.name: [
            {"file": version.source, **_row_data(work, marked[version])}
            for version in pupil.versions
            if version not in pupil.counting
        ]
        for pupil in pupils
    }
    rows = [
        {
            "name": row.label,
            **_row_data(work, row),
            "undecided": bool(row.version),
            "earlier": earlier.get(row.name, []),
        }
        for row in work.rows
    ]
    mistakes = [
        {"number": int(work.exercises[task]), "pupils": count, "answers": answers, "hint": hint}
        for task, count, answers, hint in work.mistakes(work.exercises)
    ]
    step_mistakes = [
        {"step": task, "pupils": count, "answers": answers, "hint": hint}
        for task, count, answers, hint in work.mistakes(work.steps)
    ]
    return {"lesson": work.lesson.id, "pupils": rows, "mistakes": mistakes, "step_mistakes": step_mistakes}


def _row_data(work: ClassWork, row: Row) -> dict[str, object]:
    results = {
        task: {"mark": mark.name.lower(), "attempts": attempts, "answer": answer}
        for task, (mark, attempts, answer) in row.results.items()
    }
    return {
        "solved": row.solved,
        "exercises": {exercise: results[exercise] for exercise in work.exercises},
        "steps": {step: results[step] for step in work.steps},
        "texts": row.texts,
    }
