"""`wizardprob worksheet`: pages to print, and all that the teacher's page says."""

from pathlib import Path
from urllib.parse import quote, urljoin

import click

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.automatic import lesson_worksheet
from wizardprob.classroom.course import LESSONS, curriculum, curriculum_note, find_lesson
from wizardprob.classroom.data.headers import ordinary_dice
from wizardprob.classroom.lessons import guide
from wizardprob.classroom.lessons.unit_plan import unit_plan
from wizardprob.classroom.links import link
from wizardprob.cli.common import TranslatedCommand, echo_json, json_option
from wizardprob.cli.own_lessons import lesson_named
from wizardprob.cli.printing import (
    SEEDS,
    assignment_named,
    docx_option,
    echo_written,
    out_option,
    papers_of,
    version_option,
    write_documents,
)
from wizardprob.support.language import N_, InputError, _
from wizardprob.views.print import worksheets
from wizardprob.views.print.examining import unit_sheet
from wizardprob.views.print.lesson_text import lesson_text
from wizardprob.views.print.printing import Document

_WIDTH = 100


def _echo(parts: guide.Sections) -> None:
    for title, items in parts.items():
        click.echo(title)
        for item in items:
            text = " ".join(item).strip()
            click.echo(click.wrap_text(text, _WIDTH, initial_indent="  ", subsequent_indent="    "))
        click.echo()


def _curricula() -> guide.Sections:
    (_lesson, *names), *rows = curriculum()
    table = {
        title: [guide.GuideParagraph(f"{name}:", cell) for name, cell in zip(names, cells, strict=True)]
        for title, *cells in rows
    }
    return {_("Curricula"): [guide.GuideParagraph("", curriculum_note())], **table}


def _notes(lesson: int | Path) -> guide.Sections:
    return {
        guide.lesson_title(lesson): [],
        **guide.lesson_page(lesson),
        **guide.idea_pages(lesson),
        **guide.solutions(lesson),
    }


def _link(address: str, lesson: int | Path, *, is_site: bool) -> str:
    if isinstance(lesson, int):
        return link(address, lesson, site=is_site)
    if not is_site:
        raise InputError(
            _("A lesson of your own is not on Binder. Give the address of your site with --site.")
        )
    return urljoin(link(address, site=True), f"{quote(lesson.name)}.html")


def _sheets(lesson: int | Path, seed: int | None, version: str | None, url: str | None) -> list[Document]:
    sheet = lesson_worksheet(find_lesson(lesson), seed)
    return [*papers_of(sheet, version, url), worksheets.teacher_sheet(lesson)]


def _url_on(sheet: Assignment, address: str | None, *, is_site: bool) -> str | None:
    """A lesson's link goes on a sheet that opens with that lesson."""
    if not address:
        return None
    if sheet.is_exam or not sheet.opening:
        raise InputError(_("Only a sheet that begins with a lesson's guess has that lesson's QR code."))
    return _link(address, sheet.opening, is_site=is_site)


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Write a lesson's worksheets and answer key, or show the teacher's notes.\n\n"
        "LESSON is the lesson's number, or an assignment's file from the teacher's page. The files are A4 "
        "pages: open them in a browser and print them."
    ),
)
@click.argument("lesson", nargs=-1)
@click.option(
    "--seed",
    metavar="N",
    type=SEEDS,
    help=N_("The set of exercises. By default the standard set, which shares no answer with the lesson."),
)
@version_option
@click.option(
    "--repository",
    metavar="OWNER/REPOSITORY",
    help=N_("Put the lesson's Binder link on the sheet, as a QR code."),
)
@click.option("--site", metavar="ADDRESS", help=N_("Put the lesson's link on this site there instead."))
@click.option("--tally", is_flag=True, help=N_("Write a blank tally sheet."))
@click.option(
    "--text", is_flag=True, help=N_("Write the lesson as a text that needs no screen, and no sheets.")
)
@click.option("--ideas", is_flag=True, help=N_("Write the plan and solutions of each idea, and no sheets."))
@click.option(
    "--unit-plan", "year", metavar="YEAR", type=int, help=N_("Write the unit plan for a school year.")
)
@click.option(
    "--periods",
    metavar="N",
    type=click.IntRange(1, 200),
    help=N_("The most periods that the unit plan may take."),
)
@docx_option
@out_option
@click.option(
    "--notes", is_flag=True, help=N_("Show the lesson's aim, timing, misconceptions and solutions.")
)
@click.option("--curriculum", "mapping", is_flag=True, help=N_("Show the lessons against three curricula."))
@click.option("--hosting", is_flag=True, help=N_("Show the short guide to Binder, JupyterHub and privacy."))
@json_option
def command(
    lesson: tuple[str, ...],
    seed: int | None,
    version: str | None,
    repository: str | None,
    site: str | None,
    tally: bool,
    text: bool,
    ideas: bool,
    year: int | None,
    periods: int | None,
    docx: bool,
    out: str,
    notes: bool,
    mapping: bool,
    hosting: bool,
    as_json: bool,
) -> None:
    named = {word: assignment_named(word) for word in lesson}
    assignments = list(dict.fromkeys(filter(None, named.values())))
    lessons = list(dict.fromkeys(lesson_named(word) for word, found in named.items() if not found))
    if assignments and (notes or text or seed is not None):
        raise InputError(_("--seed, --notes and --text go with a lesson, and not with an assignment's file."))
    if ideas and not lessons:
        raise InputError(_("--ideas goes with a lesson."))
    if periods and year is None:
        raise InputError(_("--periods goes with --unit-plan."))
    if not named and (notes or text or not (tally or mapping or hosting or year is not None)):
        raise InputError(
            _(
                "Name a lesson from 1 to {last}, as in 'wizardprob worksheet 3'. --curriculum lists them.",
                last=LESSONS[-1],
            )
        )
    if site and repository:
        raise InputError(_("A sheet has one QR code. Give --site or --repository, not both."))
    address = site or repository
    texts = [_notes(each) for each in lessons] if notes else []
    if mapping:
        texts.append(_curricula())
    if hosting:
        texts.append(guide.hosting())
    documents = [worksheets.tally_sheet()] if tally else []
    documents += [] if year is None else [unit_sheet(year, periods)]
    for sheet in assignments:
        documents += papers_of(sheet, version, _url_on(sheet, address, is_site=bool(site)))
    for each in lessons:
        if text:
            documents.append(lesson_text(find_lesson(each)))
        if ideas:
            documents.append(worksheets.ideas_sheet(each))
        if not (notes or text or ideas):
            url = _link(address, each, is_site=bool(site)) if address else None
            documents += _sheets(each, seed, version, url)
    files = write_documents(documents, out, docx=docx)
    unit = [] if year is None else unit_plan(year, periods)
    if periods and len(unit) < periods:
        click.echo(
            _(
                "The plan for year {year} fills {filled} of the {n} periods.",
                year=year,
                filled=len(unit),
                n=periods,
            ),
            err=True,
        )
    if as_json:
        sections = [{"title": title, "items": items} for parts in texts for title, items in parts.items()]
        planned = {"periods": [period._asdict() for period in unit]} if unit else {}
        echo_json({"files": files, "sections": sections, **planned})
        return
    for parts in texts:
        _echo(parts)
    echo_written(files)
    if files:
        click.echo(ordinary_dice())
