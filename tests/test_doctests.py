"""The `>>>` examples in the package, in the README and in the docs."""

import doctest
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

import wizardprob

ROOT = Path(__file__).parents[1]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [
    path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if b">>> " in path.read_bytes()
]
MODULES = [
    found.name
    for found in pkgutil.walk_packages(wizardprob.__path__, "wizardprob.")
    if b">>> " in Path(found.module_finder.find_spec(found.name).origin).read_bytes()
]

pytestmark = pytest.mark.usefixtures("beside_the_docs")


@pytest.mark.parametrize("name", ["wizardprob", *MODULES])
def test_docstrings(name):
    assert doctest.testmod(import_module(name), optionflags=FLAGS, verbose=False).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_pages(page):
    text = re.sub(r"(?m)^ *```.*$", "", page.read_text("utf-8"))  # A fence ends an example's output.
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(examples)
    assert result.attempted > 0
    assert result.failed == 0
