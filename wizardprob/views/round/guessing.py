"""Guess first: the question, its answer, and the calibration chart at the end."""

from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.coach.calibration import CLOSE, ChanceGuess, calibrate
from wizardprob.state.table.help import spot, subject
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.charts import ACCENT, MUTED, SECOND, Figure, chart
from wizardprob.views.kit.figures import figure, figures
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.viewer import Viewer


def guess_first(viewer: Viewer, seat: int, question: str) -> Markup | None:
    """The question while the odds are hidden by it; then the answer, while the selection is the same."""
    help, here = viewer.table.help, spot(viewer.round, seat)
    if help.level(seat) != "guess":
        return None
    name = f"{viewer.name(seat)}: " if len(viewer.deciding) > 1 else ""
    if here not in help.guesses:
        slider = c.slider(
            name + question, f"guess{seat}", 50, unit="%", min=0, max=100, step=1, data_private=True
        )
        send = c.button(_("Guess, and see the odds"), "guess", viewer.sent(seat))
        return h("div.wp-box.wp-stack", slider, send, data_key=f"guess{here}")
    if help.subjects.get(here) != subject(viewer.moment):
        return None
    guess = help.guesses[here]
    text = _(
        "You guessed {guessed}. It was {exact}.",
        guessed=percent(guess.guessed, 0),
        exact=percent(guess.exact),
    )
    return c.note(name, text, kind="good" if abs(guess.error) <= CLOSE else "info")


def calibrations(viewer: Viewer) -> Markup:
    """The calibration of each player at this screen who has guessed."""
    guesses = viewer.table.help.guesses.values()
    by_seat = {seat: [guess for guess in guesses if guess.seat == seat] for seat in viewer.own_seats}
    return join(_calibration(viewer.name(seat), made) for seat, made in by_seat.items() if made)


def _calibration(name: str, guesses: Sequence[ChanceGuess]) -> Markup:
    """One player's guesses against the exact chances."""
    result = calibrate(guesses)
    miss, bias = decimal(100 * result.miss, 1), decimal(100 * result.bias, 1, signed=True)
    title = _("How well {name} guessed", name=name)
    worst, key = max(guesses, key=lambda guess: abs(guess.error)), f"guesses{guesses[0].seat}"
    sentence = _(
        "The guess that was farthest off was {guessed}, for a chance of {exact}.",
        guessed=percent(worst.guessed, 0),
        exact=percent(worst.exact),
    )
    rows = [(_("Your guess"), _("Exact chance"))]
    rows += [(percent(guess.guessed, 0), percent(guess.exact)) for guess in guesses]
    return c.stack(
        h("h3", title),
        h("p", result.verdict),
        figures(
            figure(miss, _("percentage points off, on average")),
            figure(bias, _("mean error: above 0 is too hopeful")),
        ),
        chart(_scatter(guesses), title, sentence, rows, key=key, height=320, is_calm=True),
    )


def _scatter(guesses: Sequence[ChanceGuess]) -> Figure:
    def trace(name: str, pairs: Sequence[tuple[object, object]], **style: object) -> dict[str, object]:
        x, y = zip(*pairs, strict=True)
        return {"type": "scatter", "name": name, "x": x, "y": y, **style}

    def axis(title: str) -> dict[str, object]:
        return {"title": {"text": title}, "range": [-0.03, 1.03], "tickformat": ".0%", "dtick": 0.25}

    single = [(guess.guessed, guess.exact) for guess in guesses]
    data = [
        trace(_("perfect"), [(0, 0), (1, 1)], mode="lines", line={"color": MUTED, "dash": "dot"}),
        trace(_("guesses"), single, mode="markers", marker={"color": ACCENT, "size": 9}),
        trace(_("averages"), calibrate(guesses).curve, mode="lines", line={"color": SECOND}),
    ]
    return {"data": data, "layout": {"xaxis": axis(_("Your guess")), "yaxis": axis(_("Exact chance"))}}
