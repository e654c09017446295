"""The prose that gives an answer away. A pupil's notebook lacks it, so it is read from the solutions."""

import json
from functools import cache

from wizardprob.exact.mathml import mathml
from wizardprob.packaged import PACKAGED


@cache
def explanation(lesson: int, name: str, lang: str) -> str:
    """The HTML of the cell that is tagged `answer-NAME` in a lesson's solutions."""
    notebook = json.loads((PACKAGED / lang / "solutions" / f"lesson{lesson}.ipynb").read_bytes())
    cells = {tag: cell for cell in notebook["cells"] for tag in cell["metadata"].get("tags", ())}
    return to_html("".join(cells[f"answer-{name}"]["source"]))


def to_html(markdown: str) -> str:
    """Markdown with tables and `$LaTeX$` as HTML."""
    import mistune

    class Renderer(mistune.HTMLRenderer):
        def inline_math(self, text: str) -> str:
            return mathml(text, large=False)

        def block_math(self, text: str) -> str:
            return f'<div class="wp-formula">{mathml(text)}</div>'

        def table(self, text: str) -> str:
            return f'<div class="wp-scroll" tabindex="0"><table>{text}</table></div>'

    return str(mistune.create_markdown(renderer=Renderer(), plugins=["math", "table"])(markdown))
