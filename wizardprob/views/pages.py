"""Any page as finished prose and plain panels, for a host that has no notebooks."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.text import PanelCall, Prose, with_links
from wizardprob.classroom.pages import find_page, page_blocks, page_title, panel_page
from wizardprob.support.language import current_language, language, not_possible
from wizardprob.views.kit.panel import Panel
from wizardprob.views.prose import to_html
from wizardprob.views.start import with_first_throw

if TYPE_CHECKING:
    from wizardprob.state.lesson.visit import Visit

_CLASS_DATA = "teacher.classdata.ClassDataPanel"


class ProseBlock(NamedTuple):
    """Finished HTML. With the tag 'menu', its list of links is to be shown as cards."""

    html: Markup
    tags: tuple[str, ...] = ()


class Page(NamedTuple):
    """A page's title, and what it shows from top to bottom."""

    title: str
    blocks: list[ProseBlock | Panel]
    lesson_copy: Literal["pupil", "teacher"] | None = None  # if it is a lesson with its text, which has steps

    @property
    def panels(self) -> list[Panel]:
        """The blocks that answer messages."""
        return [block for block in self.blocks if isinstance(block, Panel)]


def build_page(
    name: str | Path,
    lang: str,
    *,
    solutions: bool = False,
    prose: bool = True,
    address: Callable[[str], str] = lambda name: f"{quote(name)}.html",
    own_lessons: Sequence[Path] = (),
    pupils: bool = False,
    visit: "Visit | None" = None,
    host_panel: Callable[[PanelCall], Panel | None] = lambda call: None,
) -> Page:
    """A page by its name, or a lesson of one's own by its folder. No two calls share any work.

    With `solutions` a lesson is the teacher's copy. `address` gives the link to a page from its name,
    and `own_lessons` are added to the menu, which for `pupils` lacks the teacher's page.
    Without `prose` the page has just its panels. A room gives the `visit` that holds a pupil's work,
    and by `host_panel` it may put a panel of its own in the place of any.

    >>> page = build_page("lesson2", "en")
    >>> page.title, [type(block).__name__ for block in page.blocks[:4]]
    ('Lesson 2: Trees and path rules', ['ProseBlock', 'WorkSummary', 'ProseBlock', 'Guesses'])
    """
    with language(lang):
        page = find_page(name)
        lesson_panel = (
            _lesson_panels(page, lang, solutions, visit) if isinstance(page, LessonFolder) else _unknown
        )
        blocks: list[ProseBlock | Panel] = []
        for block in page_blocks(page, solutions=solutions, own_lessons=own_lessons, pupils=pupils):
            if prose and isinstance(block, Prose) and "lab" not in block.tags:
                blocks.append(_finished(block, address))
            elif isinstance(block, PanelCall):
                panel = host_panel(block) or general_panel(block, lang) or lesson_panel(block)
                panel.own_lessons = own_lessons
                blocks.append(_among_html_pages(panel))
                if prose and solutions and block.prose:
                    blocks.append(_finished(Prose(block.prose, ("solution",)), address))
        if prose and isinstance(page, LessonFolder):
            return Page(page_title(page), blocks, "teacher" if solutions else "pupil")
        return Page(page_title(page), blocks)


def panel_class(path: str) -> Callable[..., Panel]:
    """The class at a path below `wizardprob.views`. Only its module is loaded."""
    module, name = path.rsplit(".", 1)
    found: Callable[..., Panel] = getattr(import_module(f"wizardprob.views.{module}"), name)
    return found


def _among_html_pages(panel: Panel) -> Panel:
    panel.is_in_notebook = False
    if ".ipynb" in panel.html:
        panel.refresh()
    return panel


def _finished(prose: Prose, address: Callable[[str], str]) -> ProseBlock:
    html = to_html(with_links(prose.markdown, address))
    return ProseBlock(with_first_throw(html, prose.tags, current_language()), prose.tags)


def general_panel(call: PanelCall, lang: str) -> Panel | None:
    """The panel that a line places, if it is one that needs no lesson."""
    if call.kind == "panel":
        return panel_class(panel_page(call.names[0]).panel)(lang)
    if call.kind == "class-data":
        return panel_class(_CLASS_DATA)(lang, tests=call.options.get("tests") != "no")
    return None


def _lesson_panels(
    lesson: LessonFolder, lang: str, solutions: bool, visit: "Visit | None"
) -> Callable[[PanelCall], Panel]:
    from wizardprob.views.lesson.panels import LessonPanels

    return LessonPanels(lesson, lang, solutions=solutions, visit=visit).placed_by


def _unknown(call: PanelCall) -> Panel:
    raise not_possible(call.kind)
