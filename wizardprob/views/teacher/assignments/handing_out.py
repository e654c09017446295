"""An assignment as it will print, and the ways in which it reaches the class."""

import re
from functools import lru_cache

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.course import VERSIONS
from wizardprob.support.language import _, current_language
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.scripts import static
from wizardprob.views.print.papers import paper, scheme
from wizardprob.views.print.printing import Document

KEY = "key"
PAGES = (*VERSIONS, KEY)
_PRINT_BUTTON = re.compile("<button .*?</button>")


def page_names(assignment: Assignment) -> dict[str, str]:
    """What each of `PAGES` is called."""
    versions = {version: _("Version {version}", version=version) for version in VERSIONS}
    return versions | {KEY: _("Marking scheme") if assignment.is_exam else _("Answer key")}


def document_of(assignment: Assignment, page: str, url: str | None) -> Document:
    """One of `PAGES`. A pupil's has the QR code of `url`."""
    return _document(assignment, page, url, current_language())


@lru_cache(maxsize=8)
def _document(assignment: Assignment, page: str, url: str | None, _language: str) -> Document:
    return scheme(assignment) if page == KEY else paper(assignment, page, url)


def preview(assignment: Assignment, page: str, url: str | None) -> Markup:
    """The very file that is printed, in a frame in which no script runs."""
    _name, html = document_of(assignment, page, url)
    shown = _PRINT_BUTTON.sub("", html, 1).replace("</style>", static("preview.css") + "</style>", 1)
    pages = page_names(assignment) | {KEY: _("Solutions")}
    return join(
        h(
            "div.wp-preview-bar",
            c.choice(_("Preview"), "preview", pages, page, bare=True),
            _downloads(page),
        ),
        h("div.wp-paper", h("iframe", title=_("Preview"), sandbox="", srcdoc=shown)),
    )


def _downloads(page: str, name: str = "") -> list[Markup]:
    return [
        c.button(label, do, page, aria_label=f"{label}: {name}" if name else None)
        for label, do in ((_("Print"), "print_page"), (_("Word"), "word_page"))
    ]


def ways(assignment: Assignment, platform: Markup, *, has_rooms: bool) -> Markup:
    """Paper, tablets, the learning platform and the file."""
    papers = [
        h("li", h("span", name), _downloads(page, name)) for page, name in page_names(assignment).items()
    ]
    to_link = c.button(_("Link and QR code"), "link_assignment", disabled=assignment.is_exam)
    to_room = c.link_button(_("Set it in a room"), "rooms.html") if has_rooms else None
    no_link = _("A test never travels by link, since a link can be passed on. Print it instead.")
    title = f"{assignment.heading} · {assignment.label}"
    in_room = _("Open a room there, and choose '{title}' under 'What the class does'.", title=title)
    no_room = _("To follow the class live in a room, wizardprob must run on a computer in your network.")
    return join(
        _way(_("On paper"), h("ul.wp-papers", papers)),
        _way(
            _("On the pupils' devices"),
            c.row(to_link, to_room),
            c.fine_print(no_link) if assignment.is_exam else None,
            c.fine_print(in_room if has_rooms else no_room),
        ),
        _way(_("To keep, or for a colleague"), c.row(c.button(_("Save as a file"), "save_assignment"))),
        platform_fold(platform),
    )


def platform_fold(files: Markup) -> Markup:
    """The files for Moodle and others, of an assignment or a lesson."""
    return c.details(_("In your learning platform"), files, key="platform")


def _way(title: str, *content: object) -> Markup:
    return h("section.wp-way", h("h4", title), content)
