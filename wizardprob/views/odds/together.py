"""Who hits together: the joint law of a round's hits, against what independent players would have."""

from collections.abc import Sequence
from math import prod

from markupsafe import Markup

from wizardprob.exact.lineup import LineUp
from wizardprob.rules import CELLS, MAX_PLAYERS, Prediction
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import face_name
from wizardprob.views.kit.figures import chance, figures
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds.outlook import plain_assumptions
from wizardprob.views.odds.pictures import exact_cell


def others_chooser(fixed: Sequence[Prediction], others: Sequence[Prediction]) -> Markup:
    """A list for each further player, and one more to add a player."""

    def chooser(place: int) -> Markup:
        own = others[place] if place < len(others) else None
        free = [cell for cell in CELLS if cell == own or cell not in (*fixed, *others)]
        options = {f"{place}:": _("nobody")} | {f"{place}:{cell.key}": str(cell) for cell in free}
        label = _("Player {n}", n=len(fixed) + place + 1)
        return c.select(label, f"other{place}", options, f"{place}:{own.key if own else ''}", do="other")

    return h("div.wp-others", map(chooser, range(min(len(others) + 1, MAX_PLAYERS - len(fixed)))))


def joint_hits(line_up: LineUp) -> Markup:
    """The chance that all hit, and of every other case."""
    hits, players = line_up.hits, range(len(line_up.predictions))
    alone = [hits.chance(lambda outcome, seat=seat: outcome[seat]) for seat in players]  # type: ignore[misc]
    head: list[object] = [
        h("span", face_name(cell.colour, cell.number), role="img", aria_label=str(cell))
        for cell in line_up.predictions
    ]
    rows: list[list[object]] = [
        [*("X" if hit else "–" for hit in outcome), exact_cell(hits[outcome])]
        for outcome in sorted(hits, key=hits.__getitem__, reverse=True)
    ]
    return join(
        figures(
            chance(hits.chance(all), _("Chance that all hit"), key="all-hit"),
            chance(prod(alone), _("If they were independent"), key="independent"),
        ),
        h("div.wp-joint", c.data_table(_("Who hits together"), [*head, _("chance")], rows)),
        c.fine_print(
            _("X is an exact hit. The other players score at their first hit."),
            " ",
            plain_assumptions(line_up),
        ),
    )
