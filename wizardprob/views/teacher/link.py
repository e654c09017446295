"""The teacher's link for the class: its tab, and its view for the projector."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from markupsafe import Markup

from wizardprob.classroom.addresses import (
    Repository,
    RunningApp,
    SiteAddress,
    is_local,
    own_repository,
    own_server,
    parse_address,
)
from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.course import plan
from wizardprob.classroom.data.headers import ordinary_dice
from wizardprob.classroom.lessons import guide
from wizardprob.classroom.links import (
    fits_qr_code,
    link,
    only_this_computer,
    qr_image,
    shows_the_files,
    too_long_for_qr_code,
)
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join


def link_fields() -> dict[str, str]:
    """The tab's fields, with what they hold at first."""
    return {"repository": own_repository(), "site": "", "hub": "", "opens": "lesson", "lab": ""}


@dataclass(frozen=True)
class LinkTab:
    """The link that the teacher's form and the chosen lesson describe."""

    form: Mapping[str, str]
    lesson: int
    page_address: str = ""  # of the teacher's page itself
    assignment: Assignment | None = None  # the one that she has open

    @property
    def linkable(self) -> Assignment | None:
        """The open assignment, if a link may have it."""
        assignment = self.assignment
        return assignment if assignment and assignment.items and not assignment.is_exam else None

    @property
    def opens(self) -> str:
        """A page, 'lesson' or 'assignment'."""
        return "lesson" if self.form["opens"] == "assignment" and not self.linkable else self.form["opens"]

    @property
    def linked_assignment(self) -> Assignment | None:
        """The one that the link opens, if any."""
        return self.linkable if self.opens == "assignment" else None

    @property
    def address(self) -> str:
        """What was typed, or else `own_address`."""
        return self.form["repository"].strip() or self.own_address

    @property
    def own_address(self) -> str:
        """Where the class can reach what the teacher has open, if it can."""
        if urlsplit(self.page_address).path.endswith(".html") and not own_server():
            return self.page_address
        return "" if is_local(own_server()) else own_server()

    def place(self) -> Repository | SiteAddress | RunningApp:
        """What the address stands for."""
        return parse_address(self.address, site=bool(self.form["site"]))

    def url(self, opens: str | None = None) -> str:
        """The link to what the form says it opens, or to the given page or 'lesson'."""
        name = opens or self.opens
        named: dict[str, int | Assignment | None] = {"lesson": self.lesson, "assignment": self.linkable}
        page = named.get(name) or name
        if isinstance(self.place(), Repository):
            return link(self.address, page, lab=bool(self.form["lab"]), hub=self.form["hub"].strip())
        return link(self.address, page, site=bool(self.form["site"]))

    def paper_url(self) -> str | None:
        """The lesson's link, if it is worth printing: a running app's lasts only until that is stopped."""
        try:
            url = self.url("lesson")
        except InputError:
            return None
        return None if is_local(url) or isinstance(self.place(), RunningApp) else url

    def render(self, lessons: Markup) -> Markup:
        """The tab, with the control that chooses the lesson."""
        pages = {"lesson": _("the lesson"), "start": _("the start page"), "play": _("the game")}
        if assignment := self.linkable:
            pages["assignment"] = f"{assignment.heading} ({assignment.label})"
        address = self._address_form()
        if self.own_address:
            is_typed = self.address != self.own_address
            address = c.details(_("Link to another address"), address, key="link-address", open=is_typed)
        settings = c.stack(
            c.select(_("The link opens"), "opens", pages, self.opens, do="form"),
            lessons if self.opens == "lesson" else None,
            address,
        )
        return c.columns(settings, self._made_link())

    def _address_form(self) -> Markup:
        return c.stack(
            c.form(
                "form",
                c.field(
                    _("Address of the site or the repository"),
                    "repository",
                    self.form["repository"],
                    placeholder="https://",
                    inputmode="url",
                    autocapitalize="none",
                    autocomplete="on",
                ),
                submit=_("Make the link"),
            ),
            c.fine_print(
                _(
                    "Paste the address of a wizardprob site. For Binder, paste that of a public copy of "
                    "the project, on GitHub for example, or a Binder link that works."
                )
            ),
            c.checkbox(_("Link to the site, not to Binder"), "site", bool(self.form["site"]), do="form"),
            c.details(
                _("More settings for a repository"),
                c.checkbox(
                    _("Open JupyterLab, with the code in sight."), "lab", bool(self.form["lab"]), do="form"
                ),
                c.field(
                    _("Your school's JupyterHub, instead of Binder"),
                    "hub",
                    self.form["hub"],
                    do="form",
                    placeholder="https://",
                ),
                key="link-settings",
            ),
        )

    def _made_link(self) -> Markup:
        if not self.address:
            why = _(
                "The class cannot reach this app, since it runs on this computer alone. Enter the address of "
                "a wizardprob site, or start the app with 'wizardprob play --share'."
            )
            return h("p.wp-box", why if own_server() else _("The link and its QR code appear here."))
        try:
            url = self.url()
        except InputError as error:
            return h("div", c.note(error, kind="bad"), role="alert")
        has_code = fits_qr_code(url)
        show = c.button(_("Show on the projector"), "tab", "projector", kind="primary", data_focus=True)
        return c.stack(
            c.row(show) if has_code else None,
            c.note(only_this_computer(), kind="warn") if is_local(url) else h("p", self._explanation()),
            c.note(shows_the_files(), kind="warn") if self._opens_lab() else None,
            _code(url),
            h("p", _link_by_name(url)) if self.linked_assignment else _address(url),
            c.row(
                c.copy_button(_("Copy the link"), url),
                c.button(_("Download the QR code"), "qr") if has_code else None,
            ),
        )

    def _opens_lab(self) -> bool:
        return bool(self.form["lab"]) and isinstance(self.place(), Repository)

    def _explanation(self) -> str:
        place = self.place()
        if isinstance(place, SiteAddress):
            return _("The link opens the site. It needs neither Binder nor a server of yours.")
        if isinstance(place, RunningApp):
            return _(
                "The link opens the running app, for devices on the same network, until it is stopped. "
                "It opens neither this page nor the solutions."
            )
        name = f"{place.host}/{place.path}" + (f" ({place.ref})" if place.ref else "")
        if self.form["hub"].strip() or place.hub:
            return _("The link copies the repository {name} to the JupyterHub.", name=name)
        return _("The link starts the repository {name} on Binder.", name=name)

    def projector(self) -> Markup:
        """Only what the class may see."""
        notes, url = plan(self.lesson), self.url()
        task = [
            h("h2", guide.lesson_title(self.lesson)),
            h("p", notes.question),
            c.note(h("b", _("Scan the code. While the page starts:")), " ", notes.warm_up),
            c.fine_print(ordinary_dice()),
        ]
        if assignment := self.linked_assignment:
            words = c.stack(
                h("h2", assignment.heading), h("p", assignment.extent), h("p", _link_by_name(url))
            )
        else:
            words = c.stack(task if self.opens == "lesson" else h("h2", "Wizard Würfelspiel"), _address(url))
        return join(
            h("div.wp-projector", c.columns(_code(url), words), data_top=True),
            c.row(
                c.button(_("Back"), "tab", "link", data_focus=True), c.button(_("Class data"), "tab", "data")
            ),
        )


def _link_by_name(url: str) -> Markup:
    """Nobody types an assignment's link."""
    return h("a", _("Open it as a pupil"), href=url, target="_blank", rel="noreferrer")


def _code(url: str) -> Markup:
    if not fits_qr_code(url):
        return c.note(too_long_for_qr_code(), kind="warn")
    return h("img.wp-code", src=qr_image(url), alt=_("QR code of the link"))


def _address(url: str) -> Markup:
    return h("p.wp-address", h("a", url, href=url, target="_blank", rel="noreferrer"))
