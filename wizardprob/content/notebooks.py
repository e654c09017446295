"""A page as a Jupyter notebook."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.text import Block, CodeCell, PanelCall, Prose, with_links
from wizardprob.classroom.pages import (
    NOTEBOOKS,
    WAYS,
    PageEntry,
    find_page,
    page_blocks,
    page_names,
    page_title,
    panel_page,
)
from wizardprob.content.labs.cells import LABS, GradedCode, lab_cells, lab_title
from wizardprob.support.language import LANGUAGE_NAMES, LANGUAGES, _, current_language, language

_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
_HIDDEN = ("hide-input",)


def all_notebooks() -> Iterator[tuple[str, str]]:
    """The path and the text of each notebook of the package."""
    for lang in LANGUAGES:
        for name in (*page_names(), *(page.name for page in NOTEBOOKS)):
            yield f"{lang}/{name}.ipynb", notebook(name, lang)
            if isinstance(find_page(name), LessonFolder):
                yield f"{lang}/solutions/{name}.ipynb", notebook(name, lang, solutions=True)
        for lab in LABS:
            yield f"{lang}/{lab}.ipynb", lab_notebook(lab, lang)
            yield f"{lang}/solutions/{lab}.ipynb", lab_notebook(lab, lang, solutions=True)


def own_notebooks(lessons: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """The path and the text of the notebooks of one's own lessons, and of the start pages that list them."""
    for lang in LANGUAGES:
        yield f"{lang}/start.ipynb", notebook("start", lang, own_lessons=lessons)
        for lesson in lessons:
            yield f"{lang}/{lesson.name}.ipynb", notebook(lesson, lang)
            yield f"{lang}/solutions/{lesson.name}.ipynb", notebook(lesson, lang, solutions=True)


def notebook(
    name: str | Path, lang: str, *, solutions: bool = False, own_lessons: Sequence[Path] = ()
) -> str:
    """The text of a page's .ipynb file. With `solutions` it is a lesson's copy for the teacher.

    Pupils get links to these notebooks, so the start page has none to the teacher's.
    """
    with language(lang):
        page = find_page(name)
        blocks = page_blocks(page, solutions=solutions, own_lessons=own_lessons, pupils=True)
        cells = [cell for block in blocks for cell in _cells(block, page, solutions)]
        if page.name == "start":
            cells.insert(1, _other_languages())
        if isinstance(page, LessonFolder):
            cells.insert(1, Prose(_("The [glossary](page:glossary) explains each term."), ("lab",)))
        return _file_text(page_title(page), cells, solutions)


def lab_notebook(lab: str, lang: str, *, solutions: bool = False) -> str:
    """The text of a programming lab's .ipynb file."""
    with language(lang):
        cells = lab_cells(lab, solutions=solutions)
        return _file_text(lab_title(lab), cells, solutions)


def _file_text(title: str, cells: Sequence[Prose | CodeCell | GradedCode], solutions: bool) -> str:
    metadata = {"kernelspec": _KERNEL, "title": title, "lang": current_language()}
    written = [_written(cell, number, "../" if solutions else "") for number, cell in enumerate(cells, 1)]
    data = {"cells": written, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(data, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def _cells(block: Block, page: PageEntry | LessonFolder, solutions: bool) -> list[Prose | CodeCell]:
    if not isinstance(block, PanelCall):
        return [block]
    if block.kind == "panel":
        shown = panel_page(block.names[0])
        return [_heading_in_lab(shown), _panel_code(shown)] if shown == page else [_panel_code(shown)]
    if block.kind == "class-data":
        tests = ", tests=False" if block.options.get("tests") == "no" else ""
        return [CodeCell(f"from wizardprob.ui import class_data\n\nclass_data(LANG{tests})", _HIDDEN)]
    if block.kind == "start" and isinstance(page, LessonFolder):
        which = json.dumps(page.number or str(page.path), ensure_ascii=False)
        arguments = f"{which}, LANG, solutions=True" if solutions else f"{which}, LANG"
        source = f"from wizardprob.ui.lesson import Lesson\n\nlesson = Lesson({arguments})\nlesson.start()"
        return [CodeCell(source, _HIDDEN)]
    given = [json.dumps(name) for name in block.names]
    given += [f"{option}={json.dumps(value)}" for option, value in block.options.items()]
    call = CodeCell(f"lesson.{block.kind}({', '.join(given)})", _HIDDEN)
    return [call, Prose(block.prose, ("solution",))] if solutions and block.prose else [call]


def _panel_code(page: PageEntry) -> CodeCell:
    if page.function:
        return CodeCell(f"from wizardprob.ui import {page.function}\n\n{page.function}(lang=LANG)")
    return CodeCell(f'from wizardprob.ui import page_panel\n\npage_panel("{page.name}", lang=LANG)')


def _heading_in_lab(page: PageEntry) -> Prose:
    hint = _("If nothing appears below, choose **Run → Run All Cells**.")
    ways = [f"[{page_title(way)}](page:{way.name})" for way in WAYS if page.way and way != page]
    line = " · ".join([f"[{_('Start page')}](page:start)", *ways, hint])
    return Prose(f"# {page_title(page)}\n\n{line}", ("lab",))


def _other_languages() -> Prose:
    others = {code: name for code, name in LANGUAGE_NAMES.items() if code != current_language()}
    return Prose(" · ".join(f"[{name}](../{code}/start.ipynb)" for code, name in others.items()), ("lab",))


def _written(cell: Prose | CodeCell | GradedCode, number: int, way_to_pages: str) -> dict[str, object]:
    """A cell as nbformat has it. In code, the word LANG becomes the language."""
    metadata: dict[str, object] = {"tags": sorted(cell.tags)} if cell.tags else {}
    if "hide-input" in cell.tags:
        metadata["jupyter"] = {"source_hidden": True}
    if isinstance(cell, GradedCode):
        metadata["nbgrader"] = cell.nbgrader
    written: dict[str, object] = {"id": f"cell-{number}", "metadata": metadata}
    if isinstance(cell, Prose):
        source = with_links(cell.markdown, lambda name: f"{way_to_pages}{quote(name)}.ipynb")
        written |= {"cell_type": "markdown"}
    else:
        source = re.sub(r"\bLANG\b", f'"{current_language()}"', cell.source)
        written |= {"cell_type": "code", "execution_count": None, "outputs": []}
    return written | {"source": source.splitlines(keepends=True)}
