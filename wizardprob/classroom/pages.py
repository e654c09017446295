"""The one list of pages. The menu, the notebooks, the commands and every host take theirs from it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from wizardprob.cards import load_deck
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.glossary import section_text
from wizardprob.classroom.lessons.folder import CONTENT, LessonFolder
from wizardprob.classroom.lessons.text import Block, PanelCall, Prose, for_reader, read_blocks
from wizardprob.support.language import N_, InputError, _, quoted


@dataclass(frozen=True)
class PageEntry:
    """A page: one panel, or without one the text in the folder of its name.

    With a `summary` the page is in the start page's menu. `panel` is its class, which takes a language,
    as a path below `wizardprob.views`. `function` is its name in `wizardprob.ui`, if it has one of its own.
    A player has three ways in, and `way` names the one that the page is, or lies within.
    """

    name: str
    title: str
    summary: str = ""
    panel: str = ""
    function: str = ""
    for_teachers: bool = False
    with_lessons: bool = False  # whether the menu lists it below the lessons
    way: str = ""


PAGES = (
    PageEntry("start", "wizardprob"),
    PageEntry("rules", N_("How to play")),
    PageEntry("tips", N_("How to play well")),
    PageEntry("glossary", N_("Glossary")),
    PageEntry(
        "check",
        N_("At my table"),
        N_("Beside your real game: what to predict, what to keep, and who is winning."),
        "companion.panel.Companion",
        "check_odds",
        way="check",
    ),
    PageEntry(
        "round",
        N_("Play a round"),
        panel="table.round.SingleRound",
        function="play_round",
        way="play",
    ),
    PageEntry(
        "play",
        N_("Play"),
        N_("Against bots, with friends or alone."),
        "table.game.GamePanel",
        "play_game",
        way="play",
    ),
    PageEntry(
        "odds",
        N_("Explore"),
        N_("The odds of every prediction, throw by throw."),
        "odds.explorer.OddsPage",
        "explore_odds",
        way="odds",
    ),
    PageEntry(
        "advice",
        N_("At my table"),
        panel="companion.panel.Companion",  # The menu has it once, as "check".
        function="advisor",
        way="check",
    ),
    PageEntry(
        "practice",
        N_("Practice"),
        N_("Across the lessons, until it sticks."),
        "lesson.mixed_exercises.MixedExercises",
        with_lessons=True,
    ),
    PageEntry(
        "assignment",
        N_("An assignment"),
        N_("From your teacher, as a link or a file."),
        "lesson.assignment.AssignmentPage",
        with_lessons=True,
    ),
    PageEntry(
        "puzzles",
        N_("Getting better"),
        N_("Puzzles from your own games, and one for every day."),
        "puzzles.panel.PuzzlesPanel",
    ),
    PageEntry(
        "significance",
        N_("Explore a test"),
        N_("The rejection region and both errors, for any n and p."),
        "lesson.significance.SignificancePage",
        with_lessons=True,
    ),
    PageEntry(
        "teacher",
        N_("For teachers"),
        N_("Lesson plans, worksheets and links for your class."),
        "teacher.page.TeacherPanel",
        "teacher_page",
        for_teachers=True,
    ),
)
WAYS = tuple(page for page in PAGES if page.way == page.name)
ASSIGNMENT_KEY = "assignment"  # The address of that page ends in #assignment=CODE.
# Pages to write code in. They are notebooks only, so the menu and the other hosts leave them out.
NOTEBOOKS = (
    PageEntry("tour", N_("A tour in twelve questions")),
    PageEntry("python", N_("With your own code")),
)


def page_names() -> list[str]:
    """The name of every page of the package, the lessons last."""
    return [*(page.name for page in PAGES), *(find_lesson(number).name for number in LESSONS)]


def is_for_teachers(name: str) -> bool:
    """Whether a page is one to which no pupil's link may lead."""
    return any(page.name == name and page.for_teachers for page in PAGES)


def way_of(name: str) -> str:
    """The name of the way in that a page belongs to, if it belongs to one."""
    return next((page.way for page in PAGES if page.name == name), "")


def page_named(given: str, names: Collection[str]) -> str:
    """The one of some pages' names that was given, in any case of letters."""
    for name in names:
        if name.lower() == given.lower():
            return name
    raise _no_page(given, names)


def _no_page(given: str, names: Collection[str]) -> InputError:
    return InputError(_("{given} is not a page. Use {names}.", given=quoted(given), names=", ".join(names)))


def find_page(name: str | Path) -> PageEntry | LessonFolder:
    """A page of the package by its name, or a lesson of one's own by its folder."""
    if isinstance(name, Path):
        return find_lesson(name)
    pages: list[PageEntry | LessonFolder] = [*PAGES, *NOTEBOOKS, *map(find_lesson, LESSONS)]
    for page in pages:
        if page.name == name.lower():
            return page
    raise _no_page(name, page_names())


def panel_page(name: str) -> PageEntry:
    """The page of that name which is one panel."""
    pages = {page.name: page for page in PAGES if page.panel}
    if name not in pages:
        raise _no_page(name, pages)
    return pages[name]


def page_title(page: PageEntry | LessonFolder) -> str:
    """The page's title in the current language."""
    return page.title if isinstance(page, LessonFolder) else _(page.title)


def page_blocks(
    page: PageEntry | LessonFolder,
    *,
    solutions: bool = False,
    own_lessons: Sequence[Path] = (),
    pupils: bool = False,
) -> list[Block]:
    """What a page consists of, in the current language. The menu lists `own_lessons` after the package's."""
    if isinstance(page, LessonFolder):
        blocks = for_reader(page.blocks(), solutions=solutions)
        return [block for block in blocks if not (solutions and block == PanelCall("finish"))]
    if page.panel:
        return [PanelCall("panel", (page.name,))]
    return [_with_menus(block, own_lessons, pupils) for block in read_blocks(CONTENT / page.name)]


def _with_menus(block: Block, own_lessons: Sequence[Path], pupils: bool) -> Block:
    """As prose: the start page's `::: dice`, `ways`, `menu` and `lessons`, and `cards` and `terms`."""
    match block:
        case PanelCall(kind="cards"):
            return Prose("\n".join(f"- **{card}:** {card.effect}" for card in load_deck()))
        case PanelCall(kind="terms"):
            return Prose(section_text(block.names[0]), ("terms",))
        case PanelCall(kind="dice"):
            return Prose(
                "# wizardprob\n\n" + _("Exact odds for the dice game Wizard Würfelspiel."), ("dice",)
            )
        case PanelCall(kind="ways"):
            return Prose("\n".join(map(_page_card, WAYS)), ("menu", "ways"))
        case PanelCall(kind="menu"):
            lines = [_school_card(pupils), *_page_cards(with_lessons=False)]
            return Prose("\n".join(lines), ("menu", "further"))
        case PanelCall(kind="lessons"):
            lessons = enumerate([*map(find_lesson, LESSONS), *map(find_lesson, own_lessons)], 1)
            lines = [
                _card(f"{n}.", each.plan().title, each.name, each.plan().question) for n, each in lessons
            ]
            lines += ["", *_page_cards(with_lessons=True)]
            return Prose("\n".join(["## " + _("Learn probability"), "", *lines]), ("menu",))
    return block


def _card(bullet: str, title: str, name: str, summary: str) -> str:
    return f"{bullet} [{title}](page:{quote(name)}) *{summary}*"


def _page_card(page: PageEntry) -> str:
    return _card("-", _(page.title), page.name, _(page.summary))


def _page_cards(*, with_lessons: bool) -> list[str]:
    listed = [page for page in PAGES if page.summary and not page.for_teachers and page not in WAYS]
    return [_page_card(page) for page in listed if page.with_lessons == with_lessons]


def _school_card(pupils: bool) -> str:
    if pupils:
        return _card("-", _("I am learning"), "lesson1", _("Start with the first lesson."))
    return _card("-", _("I am teaching"), "teacher", _("Lesson plans, worksheets and links for your class."))
