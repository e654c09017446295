"""`wizardprob collect`: a class's hand-ins as one table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import click

from wizardprob.classroom.assignments.saving import LARGEST_FILE, read_assignment
from wizardprob.classroom.export import table_bytes
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.cli.common import TranslatedCommand, echo_json, echo_table, json_option
from wizardprob.cli.own_lessons import lesson_option, own_lessons
from wizardprob.state.class_work import ClassWork, Row, differences
from wizardprob.state.gradebook import Gradebook
from wizardprob.state.hand_ins.collection import HandIns
from wizardprob.state.hand_ins.pupils import Pupil
from wizardprob.state.hand_ins.reading import LARGEST_UPLOAD, TEXTS
from wizardprob.state.hand_ins.version import Version
from wizardprob.state.marks import Marking
from wizardprob.support.direction import without_controls
from wizardprob.support.files import read_start
from wizardprob.support.language import N_, InputError, _, ngettext, quoted
from wizardprob.support.writing import write_files
from wizardprob.views.teacher.scale_form import parse_scale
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
@click.option(
    "--assignment",
    "assignments",
    multiple=True,
    type=Path,
    metavar="FILE",
    help=N_("The file of your assignment. Hand-ins for any other are not marked."),
)
@click.option(
    "--scale",
    metavar="SCALE",
    help=N_("1-6, 15-0 or A-F, or the per cent that each grade needs, as in 1-6:90/75/60/45/20."),
)
@click.option("--first-attempt", is_flag=True, help=N_("Count the first attempt instead of the best."))
@lesson_option
@json_option
def command(
    files: tuple[Path, ...],
    output: Path | None,
    anonymous: bool,
    assignments: tuple[Path, ...],
    scale: str | None,
    first_attempt: bool,
    folders: tuple[Path, ...],
    as_json: bool,
) -> None:
    marking = Marking(parse_scale(scale) if scale else None, "first" if first_attempt else "best")
    own = [assigned_lesson(read_assignment(read_start(path, LARGEST_FILE))) for path in assignments]
    hand_ins = HandIns(own_lessons(folders))
    problems = [problem for path in _files(files) for problem in _read(hand_ins, path)]
    for assignment in own:
        hand_ins.accept(assignment)
    problems += [
        _strange(hand_ins, each, anonymous) for each in filter(hand_ins.is_strange, hand_ins.lessons)
    ]
    known = [lesson for lesson in hand_ins.lessons if not hand_ins.is_strange(lesson)]
    for problem in problems:
        click.echo(problem, err=True)
    if not known:
        raise InputError(_("No hand-in could be read."))
    lessons, tables = [], {}
    for lesson in known:
        marked = hand_ins.mark(lesson)
        work = ClassWork(lesson, hand_ins.rows(lesson, marked), anonymous=anonymous)
        pupils = [] if anonymous else hand_ins.pupils(lesson)  # A file's name may tell whose it is.
        book = Gradebook(work, marking)
        lessons.append(_data(book, pupils, marked))
        if not as_json:
            _echo(book)
            _echo_versions(lesson, pupils, marked)
        for name in dict.fromkeys(row.name for row in work.rows if row.version):
            click.echo(_undecided(name), err=True)
        if output:
            path = output.with_stem(f"{output.stem}-{lesson.file_name}") if known[1:] else output
            tables[path] = table_bytes(book.table(), path.suffix)
    if as_json:
        echo_json({"lessons": lessons, "problems": problems})
    write_files(tables, private=True)
    for path in tables:
        click.echo(_("Written: {name}", name=path), err=as_json)


def _strange(hand_ins: HandIns, lesson: LessonFolder, anonymous: bool) -> str:
    pupils = hand_ins.pupils(lesson)
    return _(
        "Not marked: {who}. They worked on {title}, and no file given with --assignment has its exercises "
        "and marks.",
        who=ngettext("{n} pupil", "{n} pupils", len(pupils))
        if anonymous
        else ", ".join(p.name for p in pupils),
        title=quoted(lesson.title, 120),
    )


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


def _echo_marks(book: Gradebook) -> None:
    work, totals = book.work, list(map(book.total, book.work.rows))
    head = [
        _("Name"),
        *work.exercises.values(),
        _("Solved"),
        _("Marks (of {points})", points=book.most),
        book.scale.word,
    ]
    lines = [
        [*_signs(row, work.exercises), str(row.solved), total.points_text, total.grade_text]
        for row, total in zip(work.rows, totals, strict=True)
    ]
    echo_table([head, *lines])
    numbers = ", ".join(work.labels[exercise] for exercise in book.counted)
    click.echo("\n" + _("These exercises count: {numbers}.", numbers=numbers) + " " + book.rules())
    if any(total.waiting for total in totals):
        click.echo(_("A ? stands for answers that wait for your marks. Give those on the teacher's page."))


def _echo(book: Gradebook) -> None:
    work = book.work
    click.echo(without_controls(work.lesson.title) + "\n")
    _echo_marks(book)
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
        click.echo(without_controls(question))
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


def _data(book: Gradebook, pupils: Sequence[Pupil], marked: Mapping[Version, Row]) -> dict[str, object]:
    work = book.work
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
            **_points_data(book, row),
            "undecided": bool(row.version),
            "earlier": earlier.get(row.name, []),
        }
        for row in work.rows
    ]
    mistakes = [
        {"number": work.lesson.on_page.index(task) + 1, "pupils": count, "answers": answers, "hint": hint}
        for task, count, answers, hint in work.mistakes(work.exercises)
    ]
    step_mistakes = [
        {"step": task, "pupils": count, "answers": answers, "hint": hint}
        for task, count, answers, hint in work.mistakes(work.steps)
    ]
    found = {"pupils": rows, "mistakes": mistakes, "step_mistakes": step_mistakes}
    return {"lesson": work.lesson.id, "most_points": book.most, **found}


def _points_data(book: Gradebook, row: Row) -> dict[str, object]:
    """What is not known is null."""
    total, each = book.total(row), {name: book.award(row, name).points for name in book.counted}
    return {
        "points": None if total.waiting else float(total.points),
        "grade": total.grade or None,
        "points_by_exercise": {name: None if n is None else float(n) for name, n in each.items()},
    }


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
