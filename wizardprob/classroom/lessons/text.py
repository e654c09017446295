"""A page's text: Markdown in which a line that begins with `:::` places a panel or opens a section.

>>> for block in parse_text("Guess!\\n\\n::: guess tries\\n\\n::: answer tries\\nIt is 42 %.\\n:::"):
...     print(block)
Prose(markdown='Guess!', tags=())
PanelCall(kind='guess', names=('tries',), options={}, prose='', line=3)
PanelCall(kind='answer', names=('tries',), options={}, prose='It is 42 %.', line=5)
"""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from wizardprob.support.files import read_start, text_of
from wizardprob.support.language import LANGUAGES, InputError, _, localised, quoted

MARK = ":::"
_LARGEST_FILE = 1_000_000
_SECTIONS = ("lab", "student", "solution", "screen", "paper")  # each is for some readers only
STRETCHES = ("main", "optional", "second-period")  # each holds from its line to the next such line
_CODE = re.compile(r"^```python([ \w-]*)\n(.*?)\n```[ \t]*$", re.MULTILINE | re.DOTALL)
_PAGE_LINK = re.compile(r"\]\(page:([^)\s]+)\)")

NumberedLines = Iterator[tuple[int, str]]


class Prose(NamedTuple):
    """Markdown, with `$LaTeX$` and tables."""

    markdown: str
    tags: tuple[str, ...] = ()


class CodeCell(NamedTuple):
    """A notebook's code cell. The app leaves it out."""

    source: str
    tags: tuple[str, ...] = ()


class PanelCall(NamedTuple):
    """A line such as `::: experiment tries after=tries`. An answer also has the prose that derives it."""

    kind: str
    names: tuple[str, ...] = ()
    options: Mapping[str, str] = {}
    prose: str = ""
    line: int = 0


Block = Prose | CodeCell | PanelCall


def text_path(folder: Path) -> Path:
    """The file of a folder's text: `CODE.md` for the current language, or else `en.md`, or any other."""
    paths = [localised(folder, "{}.md"), *(folder / f"{lang}.md" for lang in LANGUAGES)]
    return next(filter(Path.is_file, paths), paths[0])


def read_blocks(folder: Path) -> list[Block]:
    """The text in a folder, in the current language."""
    return blocks_in(text_path(folder))


def blocks_in(path: Path) -> list[Block]:
    """The text in a file."""
    try:
        content = read_start(path, _LARGEST_FILE)
        is_shipped = path.is_relative_to(Path(__file__).resolve().parents[2] / "content")
        return parse_text(text_of(content.decode("utf-8") if is_shipped else content, _LARGEST_FILE))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_text(text: str) -> list[Block]:
    """The blocks of a text, in order."""
    blocks: list[Block] = []
    prose: list[str] = []
    lines = enumerate(text.splitlines(), 1)
    for number, line in lines:
        if line.lstrip().startswith(MARK):
            blocks += _prose("\n".join(prose)) + _marked(number, line, lines)
            prose = []
        else:
            prose.append(line)
    return blocks + _prose("\n".join(prose))


def for_reader(blocks: list[Block], *, solutions: bool, on_paper: bool = False) -> list[Block]:
    """The blocks of the teacher's copy or the pupils', on the screen or on paper."""
    others = {"student" if solutions else "solution", "screen" if on_paper else "paper"}
    return [block for block in blocks if isinstance(block, PanelCall) or others.isdisjoint(block.tags)]


def without_links(markdown: str) -> str:
    """The text with only the words of each link to a page."""
    return re.sub(r"\[([^\]]*)" + _PAGE_LINK.pattern, r"\1", markdown)


def with_links(markdown: str, address: Callable[[str], str]) -> str:
    """The text with each link to `page:NAME` leading to that page's address."""
    return _PAGE_LINK.sub(lambda link: f"]({address(unquote(link[1]))})", markdown)


def _prose(markdown: str, tags: tuple[str, ...] = ()) -> list[Block]:
    return [Prose(markdown.strip(), tags)] if markdown.strip() else []


def _marked(number: int, line: str, rest: NumberedLines) -> list[Block]:
    """What a line with the mark stands for. A section takes its lines from the rest."""
    words = line.strip().removeprefix(MARK).split()
    if not words:
        raise InputError(_("Line {line} ends a section, but none is open.", line=number))
    if words[0] in _SECTIONS:
        if not set(words) <= set(_SECTIONS):
            raise InputError(_("Line {line}: {given} is not a section.", line=number, given=quoted(line)))
        return _section(_until_end(number, rest), tuple(words))
    kind, *arguments = words
    names = tuple(word for word in arguments if "=" not in word)
    options = dict(word.split("=", 1) for word in arguments if "=" in word)
    prose = _until_end(number, rest) if kind == "answer" else ""
    return [PanelCall(kind, names, options, prose, number)]


def _until_end(opened: int, rest: NumberedLines) -> str:
    lines: list[str] = []
    for _number, line in rest:
        if line.strip() == MARK:
            return "\n".join(lines).strip()
        if line.lstrip().startswith(MARK):
            break
        lines.append(line)
    raise InputError(_("The section that begins in line {line} needs a line ::: at its end.", line=opened))


def _section(text: str, tags: tuple[str, ...]) -> list[Block]:
    """A section's prose, and in one for JupyterLab its code."""
    if "lab" not in tags:
        return _prose(text, tags)
    blocks: list[Block] = []
    position = 0
    for code in _CODE.finditer(text):
        blocks += _prose(text[position : code.start()], tags)
        blocks.append(CodeCell(code[2], (*tags, *code[1].split())))
        position = code.end()
    return blocks + _prose(text[position:], tags)
