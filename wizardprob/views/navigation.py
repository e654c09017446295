"""The line at the top of a page, on every host: back, a player's three ways in, and the other languages."""

from collections.abc import Callable

from markupsafe import Markup

from wizardprob.classroom.pages import PAGES, WAYS, way_of
from wizardprob.support.language import LANGUAGE_NAMES, _, current_language
from wizardprob.views.kit.markup import h

Address = Callable[[str, str], str]  # of a page, from its language and its name


def navigation(name: str, address: Address, *, start: str | None, more: Markup | None = None) -> Markup:
    """The line for a page. `start` names the page to go back to; without one, there are no ways either.

    A page that is just one panel shares the line with that panel's title and language switch.
    """
    lang = current_language()
    languages = [
        h("a", title, href=address(code, name), lang=code, hreflang=code)
        for code, title in LANGUAGE_NAMES.items()
        if code != lang
    ]
    if start is None:
        return h("nav.app", more, languages)
    back = h(
        "a.back", h("span", "←", aria_hidden="true"), h("span", _("Start page")), href=address(lang, start)
    )
    is_one_panel = any(page.name == name and page.panel for page in PAGES)
    return h("nav.app.shared" if is_one_panel else "nav.app", back, _ways(name, address), more, languages)


def _ways(name: str, address: Address) -> list[Markup]:
    if not way_of(name):
        return []
    current = {way_of(name): "true", name: "page"}
    return [
        h(
            "a.way",
            _(way.title),
            href=address(current_language(), way.name),
            aria_current=current.get(way.name),
        )
        for way in WAYS
    ]
