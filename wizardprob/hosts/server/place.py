"""Where the server is reached, and the pages that it has for the teacher or for pupils."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from markupsafe import Markup

from wizardprob.authoring.editing import follow_edits
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.editions import edition_of
from wizardprob.classroom.pages import is_for_teachers, page_names
from wizardprob.classroom.tokens import pupils_token
from wizardprob.exact.table import table
from wizardprob.hosts.server.room_pages import RoomPages
from wizardprob.support.language import InputError, _, current_language, language, quoted
from wizardprob.views.frame import Frame, page_html
from wizardprob.views.kit.charts import plotly_file
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.messages import browser_texts
from wizardprob.views.kit.scripts import WEB, bundle, static
from wizardprob.views.odds.pocket import pocket_page
from wizardprob.views.pages import Page, ProseBlock, build_page
from wizardprob.views.room.doors import plain_page, rooms_menu

SOLUTIONS = "-solutions"


def parse_url(given: str) -> str:
    """The address at which a proxy shows the server, with a slash at its end.

    >>> parse_url("HTTPS://School.example:443/dice")
    'https://school.example/dice/'
    """
    found = re.fullmatch(
        r"(?i)(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)((?:/[\w~-][\w.~-]*)*)/?", given.strip(), re.ASCII
    )
    if not found:
        raise InputError(
            _(
                "{given} is no address for the server. Use one like https://school.example/dice.",
                given=quoted(given),
            )
        )
    origin = found[1].lower()
    return origin.removesuffix(":443" if origin.startswith("https") else ":80") + found[2] + "/"


@dataclass(frozen=True)
class Place:
    """`url` is the address that people use. With `is_behind_proxy`, that is not the server's own."""

    url: str
    token: str
    own_lessons: Sequence[Path] = ()
    is_behind_proxy: bool = False
    room_pages: RoomPages = field(default_factory=RoomPages)
    is_for_pupils: bool = False

    @cached_property
    def for_pupils(self) -> "Place":
        """The same server, without the teacher's pages and without any link to them."""
        return replace(self, token=pupils_token(self.token), is_for_pupils=True)

    @property
    def base(self) -> str:
        """The path below which everything lies."""
        return urlsplit(self.url).path

    @cached_property
    def assets(self) -> dict[str, Path | bytes | None]:
        """The scripts and styles, by name."""
        return {
            "page.css": (static("page.css") + static("panel.css")).encode(),
            "server.js": f"{{\n{bundle('server.js')}\n}}".encode(),
            "plotly.js": plotly_file(),
            "icon.svg": WEB / "icon.svg",
        }

    @cached_property
    def version(self) -> str:
        """Changes with anything that a browser may have cached, or that an open page relies on."""
        texts = (path.read_bytes() for path in sorted((WEB.parent / "content").rglob("*.md")))
        ours = (content for content in self.assets.values() if isinstance(content, bytes))
        libraries = version("wizardprob") + version("plotly")
        return sha256(b"".join([*texts, *ours, libraries.encode()])).hexdigest()[:12]

    @property
    def edition(self) -> str:
        """The `version`, and that of the teacher's own lessons. A page of another one is fetched anew."""
        return "-".join([self.version, *(edition_of(lesson).stamp for lesson in self.own_lessons)])

    def follow_edits(self, name: str, lang: str) -> str:
        """Take up what was edited in the own lessons. For the teacher, a page may show its errors instead."""
        with language(lang):
            found = {lesson.name: follow_edits(lesson) for lesson in self.own_lessons}
            errors = found.get(name.removesuffix(SOLUTIONS))
            if not errors or self.is_for_pupils:
                return ""
            kept = _("Pupils get the lesson as it was, until these errors are mended. Then reload this page.")
            listed = h("ul", [h("li", str(error)) for error in errors])
            return self.framed(plain_page(name, listed, problem=kept), name)

    @cached_property
    def pages(self) -> dict[str, str | Path]:
        """What `build_page` calls each page, by its name in an address."""
        own: dict[str, str | Path] = {lesson.name: lesson for lesson in self.own_lessons}
        if self.is_for_pupils:
            return {name: name for name in page_names() if not is_for_teachers(name)} | own
        lessons = {find_lesson(number).name: find_lesson(number).name for number in LESSONS} | own
        copies = {name + SOLUTIONS: source for name, source in lessons.items()}
        return copies | {name: name for name in page_names()} | own

    def page(self, name: str, lang: str, *, prose: bool = True) -> Page:
        """One of the `pages`, with new panels."""
        source = self.pages[name]
        solutions = name != Path(source).name
        pupils = self.is_for_pupils
        page = build_page(
            source, lang, solutions=solutions, prose=prose, own_lessons=self.own_lessons, pupils=pupils
        )
        if prose and name == "start":
            with language(lang):
                page.blocks.insert(*_way_to_rooms(page, pupils))
        return page

    def document(self, name: str, lang: str) -> str:
        """The HTML of one of the `pages`, or of the pocket odds."""
        with language(lang):
            if name == "pocket":
                return pocket_page(table().question)
            footer = h("a", _("Pocket odds"), href="pocket.html")
            return self.framed(self.page(name, lang), name, opening={}, footer=footer)

    def framed(
        self,
        page: Page,
        name: str,
        *,
        room: str = "",
        opening: dict[str, str] | None = None,
        footer: Markup | None = None,
    ) -> str:
        """A page as HTML in the current language. One without an `opening` is a plain form or a notice."""
        assets = f"{'../../' if room else ''}assets/{self.version}/"
        root = self.base + (f"room/{room}/" if room else "")
        settings = {
            "version": "" if opening is None else self.version,
            "page": {"name": name, "lang": current_language(), "version": self.edition, **(opening or {})},
            "base": self.base,
            "plotly": assets + "plotly.js",
            "texts": {"offline": browser_texts()["offline"]},
        }
        frame = Frame(
            f"{name}.html",
            root,
            assets + "page.css",
            assets + "server.js",
            settings,
            has_start_page=name == "rooms"
            or (opening is not None and (not room or name in ("rules", "glossary"))),
            head=h("link", rel="icon", href=f"{root}{assets}icon.svg"),
            footer=join(footer),
        )
        return page_html(page, frame)


def _way_to_rooms(page: Page, pupils: bool) -> tuple[int, ProseBlock]:
    """What only this host adds to the start page, and its place there."""
    menus = (place for place, block in enumerate(page.blocks) if getattr(block, "tags", ()) == ("menu",))
    return next(menus), rooms_menu(pupils=pupils)
