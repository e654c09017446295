"""Links to a lesson or the app on a site, Binder, a JupyterHub or a running server, and their QR codes."""

import io
import re
from base64 import b64encode
from urllib.parse import quote, urlencode

from wizardprob.classroom.addresses import Repository, SiteAddress, hub_address, parse_address
from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.saving import assignment_code
from wizardprob.classroom.course import LESSONS
from wizardprob.classroom.lessons.guide import parse_lesson
from wizardprob.classroom.pages import ASSIGNMENT_KEY, PAGES, is_for_teachers
from wizardprob.classroom.tokens import pupils_token
from wizardprob.support.language import InputError, _, current_language, quoted

BINDER = "https://mybinder.org"
LONGEST_IN_QR_CODE = 1200  # characters. That makes 133 modules a side, and more are hard to scan from a seat.


def _page(given: str | int) -> str:
    name = str(given).strip().lower().removesuffix(".ipynb")
    if re.search("[0-9]", name):
        return f"lesson{parse_lesson(given)}"
    pages = [page.name for page in PAGES]
    if name not in (*pages, "app"):
        raise InputError(
            _(
                "There is no page {given}. Use a lesson from 1 to {last}, or one of: {names}.",
                given=quoted(given),
                last=LESSONS[-1],
                names=", ".join(pages),
            )
        )
    return "start" if name == "app" else name


def link(
    repository: str,
    page: str | int | Assignment = "start",
    *,
    ref: str | None = None,
    lab: bool = False,
    hub: str | None = None,
    site: bool = False,
) -> str:
    """The link that opens a page, a lesson or an assignment in the current language.

    A repository opens on Binder, or on the given JupyterHub. In its place may stand the address of a running
    app, or of a static site; `site` says so where the address does not. A running app's link has the
    pupils' token, unless it is to the teacher's page.

    >>> link("OWNER/REPOSITORY", 3)
    'https://mybinder.org/v2/gh/OWNER/REPOSITORY/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fen%2Flesson3.ipynb'
    >>> link("example.org/dice", 3, site=True)
    'https://example.org/dice/en/lesson3.html'
    """
    found = parse_address(repository, site=site)
    if isinstance(page, Assignment):
        name, fragment = "assignment", f"#{ASSIGNMENT_KEY}={assignment_code(page)}"
        lab = False  # JupyterLab would wait for the pupil to run the cell.
    else:
        name, fragment = _page(page), ""
    path = f"{current_language()}/{name}"
    if isinstance(found, Repository):
        # Binder and nbgitpuller drop their own address's fragment, and pass on one inside `urlpath`.
        return _launch_link(
            found, f"notebooks/{path}.ipynb{fragment}", ref or found.ref, lab, hub or found.hub
        )
    if ref or lab or hub:
        raise InputError(_("A branch, a hub and JupyterLab can be chosen only for a repository's link."))
    if isinstance(found, SiteAddress):
        return f"{found.root}/{path}.html{fragment}"
    token = found.token if is_for_teachers(name) else pupils_token(found.token)
    return f"{found.root}/{path}{found.suffix}?{urlencode({'token': token})}{fragment}"


def _launch_link(repository: Repository, notebook: str, ref: str | None, lab: bool, hub: str | None) -> str:
    if ref and not re.fullmatch(r"\w[\w./+-]{0,99}", ref):
        raise InputError(_("{given} is not the name of a branch, tag or commit.", given=quoted(ref)))
    view = "lab/tree" if lab else "voila/render"
    if not hub:
        query = {"urlpath": f"{view}/{notebook}"}
        return f"{BINDER}/v2/{repository.spec}/{quote(ref or 'HEAD')}?{urlencode(query)}"
    folder = repository.path.rpartition("/")[2].removesuffix(".git")
    query = {"repo": repository.url.removesuffix(".git"), "urlpath": f"{view}/{folder}/{notebook}"}
    if ref:
        query["branch"] = ref
    return f"{hub_address(hub)}/hub/user-redirect/git-pull?{urlencode(query)}"


def only_this_computer() -> str:
    """The warning for a link whose address is local."""
    return _(
        "This link works on this computer only. For other devices, start the app with "
        "'wizardprob play --share', or put a site on the web."
    )


def shows_the_files() -> str:
    """The warning for a link that opens JupyterLab."""
    return _("Whoever has JupyterLab can run any code and open every file, the solutions too.")


def fits_qr_code(url: str) -> bool:
    """Whether a link is short enough for a QR code that a class can scan."""
    return len(url) <= LONGEST_IN_QR_CODE


def too_long_for_qr_code() -> str:
    """What stands in the place of a code that does not fit."""
    return _("This link is too long for a QR code. Send it as a text, or hand out the file.")


def qr_code(url: str, kind: str = "svg") -> bytes:
    """A QR code as an 'svg' or 'png' file, black on white whatever it is shown on."""
    import segno

    kind = kind.lower().removeprefix(".")
    if kind not in ("svg", "png"):
        raise InputError(_("The file type {given} is not known here. Use .png or .svg.", given=quoted(kind)))
    file = io.BytesIO()
    try:
        segno.make_qr(url).save(file, kind=kind, scale=20, light="white")
    except segno.DataOverflowError:
        raise InputError(too_long_for_qr_code()) from None
    return file.getvalue()


def qr_image(url: str) -> str:
    """A QR code as the `src` of an image that scales."""
    return "data:image/svg+xml;base64," + b64encode(qr_code(url)).decode()


def qr_text(url: str) -> str:
    """A QR code for a terminal."""
    import segno

    text = io.StringIO()
    segno.make_qr(url).terminal(text, compact=True)
    return text.getvalue()
