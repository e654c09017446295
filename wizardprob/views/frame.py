"""A whole HTML page round prose and panels, with each panel's first screen drawn. web/page.js wakes it up."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from wizardprob.support.language import _, current_language
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Panel
from wizardprob.views.kit.scripts import static
from wizardprob.views.navigation import navigation
from wizardprob.views.pacing import PacedLesson
from wizardprob.views.pages import Page, ProseBlock


@dataclass(frozen=True)
class Frame:
    """What a host puts round a page. `root` leads from the page to the folder that holds the languages."""

    path: str  # of the page within its language's folder, such as "play.html"
    root: str
    stylesheet: str
    script: str
    settings: Mapping[str, object]  # for the host's script
    has_navigation: bool = True
    has_start_page: bool = True
    start_page: str = "start.html"
    head: Markup = field(default_factory=Markup)
    before: Markup = field(default_factory=Markup)
    after: Markup = field(default_factory=Markup)
    footer: Markup = field(default_factory=Markup)


def json_script(data: object, **attributes: object) -> Markup:
    """JSON for a page's script to read."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return h("script", Markup(text), type="application/json", **attributes)


def page_html(page: Page, frame: Frame) -> str:
    """The document, in the current language."""
    styles = dict.fromkeys(panel.css for panel in page.panels if panel.css)
    head = [
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        h("title", page.title),
        h("link", rel="stylesheet", href=frame.root + frame.stylesheet),
        h("style", Markup("[data-returning] [data-panel] .wp:not([tabindex]) { visibility: hidden; }")),
        frame.head,
        h("script", src=frame.root + frame.script, defer=True),
    ]
    words = next(filter(None, (panel.browser_words() for panel in page.panels)), None)
    content = join(
        [h("style", Markup(css)) for css in styles],
        frame.has_navigation and _navigation(page, frame),
        h("main.app", frame.before, _content(page), frame.after, tabindex=-1),
        h("footer.app", frame.footer),
        json_script({**frame.settings, "root": frame.root}, id="page-settings"),
        words and json_script(words, id="page-words"),
    )
    at_once = h("script", Markup(static("theme.js") + static("returning.js")))
    body = h("body", at_once, h("div", content, id="page"), h("div.status", id="status", role="status"))
    return "<!doctype html>\n" + str(h("html", h("head", head), body, lang=current_language()))


def _navigation(page: Page, frame: Frame) -> Markup:
    name, start = frame.path.removesuffix(".html"), frame.start_page.removesuffix(".html")
    leads_back = frame.has_start_page and name != start

    def address(lang: str, target: str) -> str:
        return f"{frame.root}{lang}/{target}.html"

    glossary = page.lesson_copy and h(
        "a.glossary", _("Glossary"), href=address(current_language(), "glossary")
    )
    return navigation(name, address, start=start if leads_back else None, more=glossary)


def _content(page: Page) -> Markup:
    return PacedLesson(page, _block).html() if page.lesson_copy else join(map(_block, page.blocks))


def _block(block: ProseBlock | Panel) -> Markup:
    if isinstance(block, ProseBlock):
        return h(".".join(["div.prose", *(f"celltag_{tag}" for tag in block.tags)]), block.html)
    root = h("div.wp", h("div.wp-body", Markup(block.html)), lang=block.lang)
    return h("div.output", root, json_script(block.reply().settings), data_panel=True)
