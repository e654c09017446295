"""Says when shapes appear and where they travel, for `web/motion.js`. Times are in seconds."""

from collections.abc import Iterable

from markupsafe import Markup

from wizardprob.views.kit.markup import h

Point = tuple[float, float]


def appearing(
    shapes: object,
    at: float,
    *,
    spread: float = 0,
    via: Iterable[Point] = (),
    lasts: float = 0.3,
    **style: object,
) -> Markup:
    """Shapes of the finished picture, which fade in, or are circles that travel to their places `via` points.

    With a `spread` they come one after the other within that time, slowly at first.
    """
    return h("g", shapes, **_timing(at, spread, via, lasts), **style)


def passing(
    shapes: object, at: float, lasts: float, *, spread: float = 0, via: Iterable[Point] = (), **style: object
) -> Markup:
    """Shapes that are seen only for a while, and never on paper."""
    return h("g.wp-motion", shapes, visibility="hidden", **_timing(at, spread, via, lasts), **style)


def _timing(at: float, spread: float, via: Iterable[Point], lasts: float) -> dict[str, str | None]:
    way = " ".join(f"{x:.0f},{y:.0f}" for x, y in via)
    return {"data_timing": f"{at:g} {lasts:g} {spread:g}", "data_via": way or None}
