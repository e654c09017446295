"""A picture as plain SVG with its sentence and figures, and the colours and shapes that it is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from wizardprob.support.colours import INK
from wizardprob.support.direction import without_controls
from wizardprob.support.language import _
from wizardprob.views.kit.charts import Rows, described
from wizardprob.views.kit.markup import h

# Text of this size, in a picture of this width, can be read on a phone.
FONT_SIZE, PHONE_WIDTH = 14, 360


class Sketch(NamedTuple):
    """Shapes in a box of `size`, and what a screen reader calls them."""

    shapes: Markup
    size: tuple[float, float]
    label: str


@dataclass(frozen=True)
class Illustration:
    """Shapes in a box of `size`. They keep to the SVG that `views/print/word` can draw.

    Text is centred, and all is filled with ink, unless it says otherwise. `style` is a class for the `svg`.
    Sketches stand `beside` it, or on a phone below. If it `moves`, its shapes use `motion.py`.
    """

    shapes: Markup
    size: tuple[float, float]
    sentence: str
    rows: Rows
    caption: str = ""
    style: str = ""
    beside: Sequence[Sketch] = ()
    moves: bool = False

    def svg(self, label: str = "") -> Markup:
        """The finished picture. Unless it gets a `label`, its sentence stands for it."""
        first = self._svg(Sketch(self.shapes, self.size, label or self.sentence))
        return h("div.wp-beside", first, map(self._svg, self.beside)) if self.beside else first

    def _svg(self, sketch: Sketch) -> Markup:
        width, height = sketch.size
        return h(
            f"svg.wp-drawing.{self.style}".rstrip("."),
            sketch.shapes,
            viewBox=f"0 0 {width:g} {height:g}",
            role="img",
            aria_label=sketch.label,
            font_size=FONT_SIZE,
            text_anchor="middle",
            fill=INK,
            style=f"--width:{width:g}",
        )

    def on_paper(self, label: str = "") -> Markup:
        """The picture and its caption."""
        return h("figure.wp-picture", self.svg(label), self.caption and h("figcaption", self.caption))

    def on_screen(self) -> Markup:
        """The same with its sentence, and its figures as a table."""
        figure = self.on_paper(self.caption)
        if self.moves:
            again = h("button.wp-button.wp-quiet.wp-replay", _("Show it again"), type="button")
            figure = h("div.wp-moves", figure, again, data_key=crc32(figure.encode()))
        return described(figure, self.sentence, self.rows)


def words(text: str, x: float, y: float, **attributes: object) -> Markup:
    """Text whose baseline passes through a place."""
    return h("text", without_controls(text), x=f"{x:.4g}", y=f"{y:.4g}", **attributes)
