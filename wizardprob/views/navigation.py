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
    if start is None:
        return h("nav.app", more, _languages(name, address, is_short=False))
    words = h("span", "←", aria_hidden="true"), h("span", _("Start page"))
    back = h("a.back", words, href=address(current_language(), start))
    is_one_panel = any(page.name == name and page.panel for page in PAGES)
    links = back, _ways(name, address), more, _languages(name, address, is_short=is_one_panel)
    return h("nav.app.shared" if is_one_panel else "nav.app", links)


def _languages(name: str, address: Address, *, is_short: bool) -> list[Markup]:
    links = []
    for code, title in LANGUAGE_NAMES.items():
        if code != current_language():
            text, label = (code.upper(), f"{code.upper()}: {title}") if is_short else (title, None)
            links.append(h("a", text, href=address(code, name), lang=code, hreflang=code, aria_label=label))
    return links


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
