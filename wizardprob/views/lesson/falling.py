"""A simulation's finished pictures, and beside them the newest trials, which `web/piles.js` lets fall."""

import json
from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Lines, Picture, Pile
from wizardprob.classroom.lessons.trials import Faces, Trial
from wizardprob.faces import FACES
from wizardprob.support.figures import decimal
from wizardprob.support.language import _, record
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import small_dice, symbol
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.pictures import drawn

WITH_DICE = 6  # Of the trials of one tap, so many fall slowly enough to show their dice.
_MOST_FALLING = 1000


def results_piece(
    pile: Pile | None, others: Sequence[Picture], newest: Sequence[Trial], tap: int, setting: str
) -> Markup:
    """The pile, with a line beside it and all else below. `newest` holds the trials of this `tap`."""
    throws = newest[-1].throws if newest else ()
    if pile is None:
        return join(_throws(throws) if throws else None, map(drawn, others))
    falling = newest[-_MOST_FALLING:]
    dice = [_coded(trial.throws[-1]) for trial in falling[:WITH_DICE] if trial.throws]
    news = {
        "tap": tap,
        "setting": setting,
        "total": sum(pile.counts.values()),
        "results": [int(trial.result) for trial in falling],
        "dice": dice,
        "names": pile.names,
        "groupMark": record().group_mark,
    }
    lines = [picture for picture in others if isinstance(picture, Lines)]
    return h(
        "div.wp-results.wp-stack",
        c.columns(h("div", _hand(pile, newest), drawn(pile)), map(drawn, lines)),
        _throws(throws) if len(throws) > 1 else None,
        [drawn(picture) for picture in others if picture not in lines],
        h("div.wp-flight", data_scripted=True, aria_hidden=True),
        h("template", map(symbol, FACES)) if dice else None,
        data_trials=json.dumps(news, separators=(",", ":")),
    )


def _coded(faces: Faces) -> str:
    return "".join(str(FACES.index(face)) for face in faces)


def _hand(pile: Pile, newest: Sequence[Trial]) -> Markup:
    """From where the results fall: the number of trials, and the last one's dice or else its result."""
    count = h("span.wp-label", _("trials"), " ", h("b", decimal(sum(pile.counts.values()), 0)))
    last = None
    for result, throws in newest[-1:]:
        last = small_dice(throws[-1]) if throws else h("b", pile.names[result] if pile.names else int(result))
    return h("div.wp-hand", count, h("span.wp-thrown", last))


def _throws(throws: Sequence[Faces]) -> Markup:
    shown = [h("span", "→ " if n else None, small_dice(faces)) for n, faces in enumerate(throws)]
    return h("div.wp-trial", h("span.wp-label", _("The last one:")), shown)
