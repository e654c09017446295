"""The catalogue, to browse and to pick from."""

from collections.abc import Collection, Mapping
from zlib import crc32

from markupsafe import Markup

from wizardprob.classroom.assignments.catalogue import CatalogueSearch, idea_of, minutes_for, topics
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.sources import OwnExercise, Source
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.levels import level_name
from wizardprob.views.print.solutions import solved
from wizardprob.views.teacher.assignments.items import facts

_MINUTES = (3, 5, 10, 20)


def value_of(source: Source) -> str:
    """What its buttons send."""
    return f"{source.id}/{crc32(repr(source).encode())}" if isinstance(source, OwnExercise) else source.id


def filters(search: CatalogueSearch) -> Markup:
    """The choice of topic, level and time."""
    levels = {0: _("any")} | {level: level_name(level) for level in LEVELS}
    times = {0: _("any")} | {n: _("up to {n} min", n=n) for n in _MINUTES}
    return join(
        c.select(_("Topic"), "search-topic", topics(), search.topic, do="search"),
        c.row(
            c.select(_("Level"), "search-level", levels, search.level, do="search"),
            c.select(_("Time"), "search-minutes", times, search.minutes, do="search"),
        ),
    )


def search_in(fields: Mapping[str, str], before: CatalogueSearch) -> CatalogueSearch:
    """What those fields hold."""
    level, minutes = fields.get("search-level", before.level), fields.get("search-minutes", before.minutes)
    return CatalogueSearch(fields.get("search-topic", before.topic), int(level), int(minutes))


def cards(sources: Collection[Source], picked: Collection[Source], opened: str, pick: str) -> Markup:
    """Each exercise with a button called `pick`. The one whose value is `opened` shows its solution too."""
    if not sources:
        return h("p.wp-box", _("No exercise fits these choices."))
    rows, heading = [], ""
    for source in sources:
        if heading != idea_of(source) and (heading := idea_of(source)):
            rows.append(h("li", h("h4", heading), data_key=f"{source.topic} {heading}"))
        problem, value = source.problem(0), value_of(source)
        minutes = _("about {n} min", n=minutes_for(problem))
        buttons = c.row(
            c.button(pick, "pick_exercise", value, once=True),
            c.button(_("Solution"), "open_exercise", value, kind="quiet", aria_expanded=value == opened),
            h("small.wp-picked", "✓ ", _("on your list")) if source in picked else None,
        )
        shown = _asked(problem, with_solutions=value == opened)
        rows.append(
            h(
                "li.wp-offer",
                h("small", facts(source, problem), " · ", minutes),
                shown,
                buttons,
                data_key=value,
            )
        )
    return h("ul.wp-offers", rows)


def _asked(problem: Problem, *, with_solutions: bool) -> Markup:
    parts = [
        join(
            h("p", part.question),
            h("div.wp-box.wp-stack.wp-solved", solved(part)) if with_solutions else None,
        )
        for part in problem.parts
    ]
    if not problem.context:
        return join(parts)
    return join(h("p", problem.context), h("ol", [h("li", part) for part in parts], type="a"))
