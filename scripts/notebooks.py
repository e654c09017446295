"""Build the German and the English notebooks from their sources in notebooks/src.

python scripts/notebooks.py [NAME...]    build the named notebooks, or all

A cell tagged `de` or `en` goes to that language only, and `LANG` in code becomes "de" or "en".
A source with cells tagged `solution` also gives LANGUAGE/solutions/NAME.ipynb. That copy has those
cells, and lacks the cells tagged `student`. Code tagged `hide-input` starts collapsed in JupyterLab.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

from wizardprob.language import LANGUAGES

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
CHOICES = {*LANGUAGES, "solution", "student"}


def sources() -> dict[str, Path]:
    """The source of each notebook, by name."""
    return {
        path.stem: path for path in sorted((NOTEBOOKS / "src").iterdir()) if path.suffix in (".py", ".md")
    }


def tags(cell: NotebookNode) -> set[str]:
    """The tags of a cell."""
    return set(cell.metadata.get("tags", ()))


def built(cell: NotebookNode, lang: str, number: int) -> NotebookNode:
    """A cell of a source as it stands in one language's notebook."""
    kept = sorted(tags(cell) - set(LANGUAGES))
    metadata: dict[str, object] = {"tags": kept} if kept else {}
    if "hide-input" in kept:
        metadata["jupyter"] = {"source_hidden": True}
    shared = {"id": f"cell-{number}", "metadata": metadata}
    if cell.cell_type == "code":
        return v4.new_code_cell(re.sub(r"\bLANG\b", f'"{lang}"', cell.source), **shared)
    return v4.new_markdown_cell(cell.source, **shared)


def edition(source: NotebookNode, lang: str, reader: str) -> str:
    """The text of the .ipynb file for one language, and for the `student` or with the `solution`."""
    chosen = [cell for cell in source.cells if tags(cell) & CHOICES <= {lang, reader}]
    cells = [built(cell, lang, number) for number, cell in enumerate(chosen, 1)]
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    metadata = {"kernelspec": KERNEL, "title": heading[1] if heading else "wizardprob", "lang": lang}
    return v4.writes(v4.new_notebook(cells=cells, metadata=metadata)) + "\n"


def editions(path: Path) -> Iterator[tuple[Path, str]]:
    """Every file that is made from one source, with its text."""
    source = jupytext.read(path)
    for lang in LANGUAGES:
        yield NOTEBOOKS / lang / f"{path.stem}.ipynb", edition(source, lang, "student")
        if any("solution" in tags(cell) for cell in source.cells):
            yield NOTEBOOKS / lang / "solutions" / f"{path.stem}.ipynb", edition(source, lang, "solution")


if __name__ == "__main__":
    known = sources()
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"No source for {', '.join(sorted(unknown))}. There are: {', '.join(known)}.")
    for name in sys.argv[1:] or known:
        for target, text in editions(known[name]):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(text, "utf-8", newline="\n")
