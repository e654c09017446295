"""A lesson or an assignment as a SCORM 1.2 package: the site's assets, one page, and a manifest."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import indent, tostring

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.support.language import InputError, _, current_language
from wizardprob.support.site_source import PARTS, OpenSite, Read
from wizardprob.views.frame import Frame, page_html
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.platform import platform_page
from wizardprob.views.print.moodle.elements import element

Subject = Assignment | int | Path  # an assignment, a lesson's number, or the folder of an own lesson
LARGEST = 20_000_000
PAGE = "index.html"
_LINK_TO_A_PAGE = re.compile(r'<a href="[^":/]*\.html(?:#[^"]*)?">(.*?)</a>')
_LONGEST_TITLE = 200  # that the manifest's schema allows
_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def package(
    subject: Subject, open_site: OpenSite, progress: Callable[[float], None] = lambda share: None
) -> tuple[str, bytes]:
    """The name and the content of the zip file, in the current language."""
    lesson = _as_lesson(subject)
    read = open_site([subject] if isinstance(subject, Path) else [])
    parts = json.loads(read(PARTS))
    files = {PAGE: _page(lesson, parts).encode(), "alive.txt": b"alive"}
    for done, (path, digest) in enumerate(parts["files"].items()):
        progress(done / len(parts["files"]))
        files[path] = _unchanged(read, path, digest)
    content = _zipped({"imsmanifest.xml": manifest(lesson, files), **files})
    if len(content) > LARGEST:
        raise InputError(
            _("The package would have more than {size} MB. Use smaller pictures.", size=LARGEST // 10**6)
        )
    return f"{lesson.file_name}-scorm.zip", content


def _as_lesson(subject: Subject) -> LessonFolder:
    if not isinstance(subject, Assignment):
        return find_lesson(subject)
    if subject.is_exam:
        raise InputError(
            _(
                "A package holds its solutions, and pupils can read them there. "
                "For a test use Moodle XML, whose solutions stay on the server."
            )
        )
    if not subject.items:
        raise InputError(_("This assignment has no exercise yet."))
    return assigned_lesson(subject)


def _unchanged(read: Read, path: str, digest: str) -> bytes:
    content = read(path)
    if sha256(content).hexdigest() != digest:
        raise InputError(_("{name} arrived changed, so no package was made. Reload the page.", name=path))
    return content


def _page(lesson: LessonFolder, parts: dict[str, Any]) -> str:
    """The only page. A link of its prose to another one is left as its text."""
    lang = current_language()
    source: dict[str, Any]
    if lesson.definition is not None:
        source = there = {
            "name": "assignment",
            "assignment": lesson.definition,
        }  # The name says what to load.
    elif lesson.number:
        source = there = {"name": lesson.name}
    else:
        source, there = {"folder": str(lesson.path)}, {"folder": parts["lessons"][lesson.name]}
    settings = {"page": {"lang": lang, "is_package": True, **there}, "texts": parts["texts"][lang]}
    frame = Frame(
        PAGE,
        "./",
        stylesheet=parts["stylesheet"],
        script=parts["script"],
        settings=settings,
        has_navigation=False,
        head=Markup(parts["head"]),
        before=join(_saving_line(), Markup(parts["notices"][lang])),
        footer=h("a", _("Licences"), href="licences.txt", target="_blank"),
    )
    return _LINK_TO_A_PAGE.sub(r"\1", page_html(platform_page(lang, **source), frame))


def _saving_line() -> Markup:
    """Where web/scorm.js says whether the platform has the work."""
    texts = {
        "idle": "",
        "saving": _("Saving …"),
        "saved": "✓ " + _("Saved in the platform at {time}", time="{time}"),
        "unsaved": _(
            "Not saved! The platform cannot be reached, or has refused. Keep this page open: it tries again. "
            "If that stays so, download your answers at the end of the page."
        ),
        "absent": _("Nothing is saved, since no learning platform answers. Open this anew from your course."),
        "forShow": _("The platform shows this only to look at, and may not keep what you do now."),
    }
    return h("div", id="saving", role="status", data_texts=json.dumps(texts, ensure_ascii=False))


def manifest(lesson: LessonFolder, paths: Iterable[str]) -> bytes:
    """One item. Its identifiers never change, so a platform keeps the work when a package is replaced."""
    title = lesson.title[:_LONGEST_TITLE]
    item = element("item", element("title", title), identifier="item", identifierref="page")
    files = [element("file", href=path) for path in paths]
    resource = {"identifier": "page", "type": "webcontent", "adlcp:scormtype": "sco", "href": PAGE}
    root = element(
        "manifest",
        element("metadata", element("schema", "ADL SCORM"), element("schemaversion", "1.2")),
        element(
            "organizations",
            element("organization", element("title", title), item, identifier="course"),
            default="course",
        ),
        element("resources", element("resource", *files, **resource)),
        identifier="wizardprob-" + sha256(lesson.id.encode()).hexdigest()[:12],
        **_NAMESPACES,
    )
    indent(root)
    xml: bytes = tostring(root, encoding="UTF-8", xml_declaration=True)
    return xml


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o644 << 16
            archive.writestr(
                entry, content, zipfile.ZIP_STORED if path.endswith(".bin") else zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()
