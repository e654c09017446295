"""The site's HTML pages, with what only a site has: its state, the pocket odds and the manifest."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.pages import PAGES, is_for_teachers
from wizardprob.exact.table import table
from wizardprob.hosts.browser import notices
from wizardprob.hosts.browser.libraries import own_lesson_path
from wizardprob.support.language import LANGUAGE_NAMES, _, current_language
from wizardprob.views.frame import Frame, page_html
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.scripts import static
from wizardprob.views.odds.pocket import pocket_page
from wizardprob.views.pages import build_page

ROOT = "../"
ACCENT = "#5236a3"
PAGES_WITH_POCKET_ODDS = ("check", "advice")
# There are two start pages. Only one leads to the teacher's page, and no page for pupils leads to that one.
PUPILS_START, TEACHERS_START = "start.html", "home.html"
MANIFESTS = {PUPILS_START: "manifest.json", TEACHERS_START: "home-manifest.json"}


@dataclass(frozen=True)
class Site:
    """`assets` has each asset's path by its name. With `pupils`, the teacher's pages are left out."""

    assets: Mapping[str, str]
    version: str
    pupils: bool
    lab: bool
    lessons: Sequence[Path]

    def index(self) -> str:
        """The first page, which leads on to a language."""
        start = PUPILS_START if self.pupils else TEACHERS_START
        links = [
            h("p", h("a", name, href=f"{code}/{start}", lang=code, hreflang=code))
            for code, name in LANGUAGE_NAMES.items()
        ]
        head = [
            Markup(
                '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
            ),
            h("title", "wizardprob"),
            h("link", rel="icon", href=self.assets["icon.svg"]),
        ]
        body = h("main", h("h1", "wizardprob"), links), h("script", Markup(static("choose-language.js")))
        return "<!doctype html>\n" + str(h("html", h("head", head), h("body", body), lang="en"))

    def pages(self) -> dict[str, str]:
        """Each page in the current language, by its file's name."""
        names = [page.name for page in PAGES if not (self.pupils and page.for_teachers)]
        found = {f"{name}.html": self._page(name, f"{name}.html") for name in names}
        if not self.pupils:
            found[TEACHERS_START] = self._page("start", TEACHERS_START)
        sources: list[int | Path] = [*LESSONS, *self.lessons]
        for source in sources:
            name = find_lesson(source).name
            page = source if isinstance(source, Path) else name
            found[f"{name}.html"] = self._page(page, f"{name}.html")
            if not self.pupils:
                found[f"{name}-solutions.html"] = self._page(page, f"{name}-solutions.html", solutions=True)
        return found | {"pocket.html": pocket_page(table().question)}

    def manifests(self) -> dict[str, str]:
        """By their files' names. An icon on a home screen opens the start page of whoever put it there."""
        starts = [PUPILS_START] if self.pupils else MANIFESTS
        return {MANIFESTS[start]: self.manifest(start) for start in starts}

    def manifest(self, start: str = PUPILS_START) -> str:
        """What a home screen shows of the site."""
        icons = [
            {"src": ROOT + self.assets["icon.svg"], "sizes": "any", "type": "image/svg+xml"},
            {"src": ROOT + self.assets["icon-512.png"], "sizes": "512x512", "purpose": "any maskable"},
        ]
        manifest = {
            "name": "wizardprob",
            "description": _("Exact odds for the dice game Wizard Würfelspiel."),
            "lang": current_language(),
            "start_url": start,
            "scope": ROOT,
            "display": "standalone",
            "theme_color": ACCENT,
            "background_color": "#ffffff",
            "icons": icons,
        }
        return json.dumps(manifest)

    def _page(self, name: str | Path, path: str, *, solutions: bool = False) -> str:
        lang = current_language()
        is_teachers = solutions or path == TEACHERS_START or is_for_teachers(str(name))
        start = TEACHERS_START if is_teachers else PUPILS_START
        page = build_page(name, lang, solutions=solutions, own_lessons=self.lessons, pupils=not is_teachers)
        source = {"folder": own_lesson_path(name)} if isinstance(name, Path) else {"name": name}
        own_lessons = [own_lesson_path(lesson) for lesson in self.lessons]
        opening = {**source, "lang": lang, "solutions": solutions, "own_lessons": own_lessons}
        frame = Frame(
            path,
            ROOT,
            stylesheet=self.assets["page.css"],
            script=self.assets["site.js"],
            settings={"version": self.version, "page": opening, "texts": notices.texts()},
            start_page=start,
            head=self._head(MANIFESTS[start]),
            before=notices.above_the_page(),
            after=join(name in PAGES_WITH_POCKET_ODDS and _pocket_odds()),
            footer=_footer(self.lab and (is_teachers or self.pupils)),  # JupyterLite lists the solutions.
        )
        return page_html(page, frame)

    def _head(self, manifest: str) -> Markup:
        return join(
            h("link", rel="icon", href=ROOT + self.assets["icon.svg"]),
            h("link", rel="apple-touch-icon", href=ROOT + self.assets["icon-180.png"]),
            h("link", rel="manifest", href=manifest),
            h("meta", name="theme-color", content=ACCENT),
            h("script", Markup(static("load-site.js"))),
        )


def _pocket_odds() -> Markup:
    title = _("Look the odds up now")
    return h("details.pocket", h("summary", title), h("iframe", title=title, data_src="pocket.html"))


def _footer(lab: bool) -> Markup:
    return join(
        h("span.when-offline", "✓ ", _("Works without a network.")),
        h("span.no-copy"),
        h("a", _("Pocket odds"), href="pocket.html"),
        lab
        and h(
            "a", _("Notebooks"), href=f"{ROOT}jupyter/lab/index.html?path={current_language()}/start.ipynb"
        ),
        h("a", _("Licences"), href=ROOT + "licences.txt"),
    )
