"""The committed notebooks are what their sources say."""

import json

import jupytext
import pytest

from scripts.notebooks import edition, editions, sources
from wizardprob.launch.notebooks import packaged

SOURCE = """
<!-- #region tags=["de"] -->
# Hallo
<!-- #endregion -->

<!-- #region tags=["en"] -->
# Hello
<!-- #endregion -->

```python
greet(LANG, LANGUAGES)
```

```python tags=["solution"]
answer = 42
```

```python tags=["student"]
answer = ...
```
"""


@pytest.mark.parametrize("name", sources())
def test_notebooks_are_in_step_with_their_source(name):
    for path, text in editions(sources()[name]):
        assert path.read_text("utf-8") == text, f"Run: python scripts/notebooks.py {name}"


def test_every_notebook_has_a_source():
    assert set(packaged()) == {path for source in sources().values() for path, _ in editions(source)}


@pytest.mark.parametrize(
    ("lang", "reader", "cells"),
    [
        ("de", "student", ["# Hallo", 'greet("de", LANGUAGES)', "answer = ..."]),
        ("en", "solution", ["# Hello", 'greet("en", LANGUAGES)', "answer = 42"]),
    ],
)
def test_tags_choose_the_cells(lang, reader, cells):
    notebook = json.loads(edition(jupytext.reads(SOURCE, "md"), lang, reader))
    assert ["".join(cell["source"]) for cell in notebook["cells"]] == cells
    assert notebook["metadata"]["title"] == cells[0][2:]
