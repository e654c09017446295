"""What the app does with a notebook before Voilà starts its kernel."""

import re
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from nbformat import NotebookNode
from tornado.web import Finish

from wizardprob.classroom.addresses import own_server
from wizardprob.hosts.jupyter.assets import PREFIX
from wizardprob.hosts.jupyter.pupils import PUPIL
from wizardprob.support.language import LANGUAGES, _, current_language, language
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.scripts import static
from wizardprob.views.navigation import navigation
from wizardprob.views.prose import to_html
from wizardprob.views.start import with_first_throw

IN_LANGUAGE_FOLDER = re.compile(rf"(.*/voila/render/(?:.*/)?)({'|'.join(LANGUAGES)})/(.+)")


def frame(path: str, title: str, *, is_teachers: bool = False) -> dict[str, Any]:
    """What stands round the page at this address: its language, links and texts."""
    place = IN_LANGUAGE_FOLDER.fullmatch(path)
    root, lang, page = place.groups() if place else ("", current_language(), "")
    with language(lang):
        return {
            "lang": lang,
            "title": title,
            "css": static("page.css"),
            "theme": static("theme.js"),
            "first_throw": static("first-throw.js"),
            "polyfills": static("polyfills.js"),
            "navigation": _navigation(root, page.removesuffix(".ipynb"), is_teachers) if place else "",
            "hides_token": bool(own_server()),
            "loading": _("Loading …"),
            "slow": _("This is taking long. Check the connection, then reload the page."),
            "failed": _("This part of the page could not be shown. Reload the page to try again."),
        }


def _navigation(root: str, name: str, is_teachers: bool) -> Markup:
    def address(lang: str, page: str) -> str:
        return f"{root}{lang}/{page}.ipynb"

    if name != "start":
        return navigation(name, address, start="start")
    for_teachers = h("a", _("For teachers"), href=address(current_language(), "teacher"))
    return navigation(name, address, start=None, more=for_teachers if is_teachers else None)


def with_formulas(markdown: str) -> str:
    """Markdown as HTML, its LaTeX as MathML. The app thus does without MathJax, and a megabyte of script."""
    try:
        return to_html(markdown)
    except Exception:  # latex2mathml's errors share no base class. A typing mistake must not cost the page.
        return str(Markup("<pre>{}</pre>").format(markdown))


def before_kernel(handler: JupyterHandler, notebook: NotebookNode, cwd: str) -> None:
    """Drop the cells meant for JupyterLab only. If plain prose is left, answer at once, without a kernel."""
    handler.xsrf_token  # noqa: B018 - sets the cookie without which a closing tab cannot end its kernel
    notebook.cells = [cell for cell in notebook.cells if "lab" not in cell.metadata.get("tags", ())]
    # On Binder and on a hub nothing tells a teacher from a pupil, so no page links to hers there.
    is_teachers = bool(own_server()) and handler.current_user is not PUPIL
    page = notebook.metadata["frame"] = frame(
        handler.request.path, notebook.metadata.get("title", "wizardprob"), is_teachers=is_teachers
    )
    if all(cell.cell_type == "markdown" for cell in notebook.cells):
        cells = [(cell.metadata.get("tags", ()), with_formulas(cell.source)) for cell in notebook.cells]
        cells = [(tags, with_first_throw(html, tags, page["lang"])) for tags, html in cells]
        template = handler.settings["voila_jinja2_env"].get_template("prose.html")
        raise Finish(template.render(frame=page, cells=cells, assets=handler.base_url + PREFIX))


def page_config(config: dict[str, Any], base_url: str, **_others: object) -> dict[str, Any]:
    """Point Voilà's page at our compressed copies of its scripts, and at an empty script for MathJax."""
    assets = base_url + PREFIX
    return config | {
        "fullStaticUrl": f"{assets}/app",
        "fullLabextensionsUrl": f"{assets}/extensions",
        "wizardprobPlotly": f"{assets}/plotly.min.js",
        "fullMathjaxUrl": "data:text/javascript,//",
        "mathjaxConfig": "",
    }
