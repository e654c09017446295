"""How Sphinx builds the manual: `python dev.py docs`. The pages stay plain Markdown, for a code host."""

import os
import re
import tomllib
from pathlib import Path

from click.testing import CliRunner
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

os.environ["WIZARDPROB_LANG"] = "en"

TEACHERS = [
    "lessons",
    "answers",
    "assignments",
    "own-exercises",
    "paper",
    "rooms",
    "hand-ins",
    "class-data",
    "platforms",
    "hosting",
]
PLAYERS = ["rules", "companion", "table", "coach", "saving"]
# The pages below each page, in the order of the menu. A page that is not listed fails the build.
MENU = {
    "index": [
        "teachers/index",
        "players/index",
        "notebooks/index",
        "contributors/index",
        "changes",
        "Deutsch <de/index>",
    ],
    "teachers/index": TEACHERS,
    "players/index": PLAYERS,
    "notebooks/index": ["odds", "distributions", "games", "labs", "own-lesson", "commands", "reference"],
    "contributors/index": ["/architecture", "methods", "/figures", "formats", "servers"],
    "de/index": ["teachers/index", "players/index"],
    "de/teachers/index": TEACHERS,
    "de/players/index": PLAYERS,
}

project = "wizardprob"
release = tomllib.loads(Path("../pyproject.toml").read_text("utf-8"))["project"]["version"]
extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
default_role = "literal"
smartquotes = False

autodoc_inherit_docstrings = False
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"{project} {release}"
html_favicon = "../wizardprob/web/icon.svg"
html_static_path = ["phone.css"]
html_css_files = ["phone.css"]
html_copy_source = False
html_show_copyright = False
html_show_sphinx = False


class CommandHelp(SphinxDirective):
    """A section for each command, with what its --help prints."""

    def run(self):
        from wizardprob.cli.program import COMMANDS, program

        sections = []
        for name in COMMANDS:
            printed = CliRunner().invoke(program, [name, "--help"], prog_name=project, catch_exceptions=False)
            block = nodes.literal_block(text=printed.output, language="text")
            sections.append(nodes.section("", nodes.title(text=name), block, ids=[f"command-{name}"]))
        return sections


def add_menu(_app, page, source):
    if page in MENU:
        source[0] += "\n".join(["", "```{toctree}", ":hidden:", *MENU[page], "```"])


def state_language(_app, page, _template, context, _doctree):
    if page.startswith("de/"):
        context["language"] = "de"


def list_keywords(_app, _kind, _name, _thing, _options, lines):
    """Turn a docstring's two columns, of keywords and their meanings, into a list of definitions."""
    listed = []
    is_example = False
    for line in lines:
        is_example = line.startswith(">>>") or (is_example and bool(line))
        if not is_example and (row := re.fullmatch(r"(\w+(?:, \w+)*) {2,}(.+)", line)):
            listed += ["", f"`{row[1]}`", " " * row.start(2) + row[2]]
        else:
            listed.append(line)
    lines[:] = listed


def skip_bare_fields(_app, _kind, _name, thing, _skip, _options):
    """A named tuple's fields are in its signature already."""
    return True if str(thing.__doc__).startswith("Alias for field") else None


def setup(app):
    app.add_directive("command-help", CommandHelp)
    app.connect("source-read", add_menu)
    app.connect("html-page-context", state_language)
    app.connect("autodoc-process-docstring", list_keywords)
    app.connect("autodoc-skip-member", skip_bare_fields)
