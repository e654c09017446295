"""What the commands that write pages to print share."""

from collections.abc import Sequence
from pathlib import Path

import click

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.saving import LARGEST_FILE, SUFFIX, read_assignment
from wizardprob.classroom.course import VERSIONS
from wizardprob.classroom.lessons.own import is_taken
from wizardprob.support.files import read_start
from wizardprob.support.language import N_, InputError, _
from wizardprob.support.writing import write_files
from wizardprob.views.print.papers import paper, scheme
from wizardprob.views.print.printing import Document
from wizardprob.views.print.word.file import as_word

SEEDS = click.IntRange(0, 10**9)

version_option = click.option(
    "--version",
    metavar="A|B",
    type=click.Choice(VERSIONS, case_sensitive=False),
    help=N_("Only this version. By default both."),
)
docx_option = click.option("--docx", is_flag=True, help=N_("Write Word documents, which can be edited."))
out_option = click.option("-o", "--out", metavar="FOLDER", default=".", help=N_("The folder to write to."))


def assignment_named(word: str) -> Assignment | None:
    """The assignment in the file that a word names. None if it rather names a lesson."""
    if is_taken(word) or not (Path(word).is_file() or word.lower().endswith(SUFFIX)):
        return None
    content = read_start(word, LARGEST_FILE)
    try:
        assignment = read_assignment(content)
    except InputError as error:
        raise InputError(f"{word}: {error}") from None
    if not assignment.items:
        raise InputError(f"{word}: " + _("This assignment has no exercise yet."))
    return assignment


def papers_of(assignment: Assignment, version: str | None, url: str | None = None) -> list[Document]:
    """One version or both, and the solutions."""
    versions = [version] if version else VERSIONS
    return [*(paper(assignment, each, url) for each in versions), scheme(assignment, versions)]


def write_documents(documents: Sequence[Document], folder: str, *, docx: bool) -> list[str]:
    """Write each as HTML, or as a Word document. Returns their paths."""
    made = [as_word((name, html)) if docx else (name, html.encode()) for name, html in documents]
    files = {Path(folder, name): content for name, content in made}
    write_files(files)
    return list(map(str, files))


def echo_written(paths: Sequence[str]) -> None:
    """Say what was written."""
    for path in paths:
        click.echo(_("Written: {name}", name=path))
    if any(path.endswith(".html") for path in paths):
        click.echo(_("Open the files in a browser and print them."))
