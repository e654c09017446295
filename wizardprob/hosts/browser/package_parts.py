"""What views/print/scorm.py has to know of a site, to make a package of its files wherever it runs."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from wizardprob.hosts.browser import notices
from wizardprob.hosts.browser.libraries import own_lesson_path
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.scripts import bundle, static


def package_parts(files: Mapping[str, bytes], assets: Mapping[str, str], lessons: Sequence[Path]) -> bytes:
    """JSON that lists the `files` by their paths, and has what surrounds a package's page."""
    script = (
        f"(() => {{\n{bundle('scorm.js')}\n}})();\n{static('load-site.js')}"  # site.js has the same names.
    )
    texts, above = {}, {}
    for lang in LANGUAGES:
        with language(lang):
            texts[lang], above[lang] = notices.texts(), notices.above_the_page()
    parts = {
        "files": {path: sha256(content).hexdigest() for path, content in files.items()},
        "stylesheet": assets["page.css"],
        "script": assets["site.js"],
        "head": join(h("style", Markup(static("scorm.css"))), h("script", Markup(script))),
        "texts": texts,
        "notices": above,
        "lessons": {lesson.resolve().name: own_lesson_path(lesson) for lesson in lessons},
    }
    return json.dumps(parts).encode()
