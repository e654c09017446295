"""Lesson 6: what pupils work out for themselves."""

from collections.abc import Mapping

from wizardprob.classroom.lessons.parts import Derivation, minus_forgotten, root_forgotten
from wizardprob.classroom.lessons.pictures import Table, joker_names
from wizardprob.classroom.lessons.trials import red_bet
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise, TextExercise
from wizardprob.classroom.marking.exercises import as_written
from wizardprob.exact.odds import odds
from wizardprob.rules import NUMBERS, Bet
from wizardprob.support.figures import decimal
from wizardprob.support.language import _

_MISSES = (0, -1, -2, -3)  # The table leaves out greater losses, which round to nothing.


def _percentages(bet: Bet) -> dict[int, float]:
    """The chance of each score with best play, in per cent to one decimal."""
    scores = odds(bet.prediction, joker=bet.joker, fools_used=bet.fools_used).final.map(bet.points)
    return {score: round(float(100 * scores[score]), 1) for score in (bet.prediction.number, *_MISSES)}


def _table(bets: Mapping[str, Bet]) -> Table:
    head = ["", _("a hit"), *(decimal(score, 0) for score in _MISSES)]
    rows = [
        [name, *(decimal(share, 1) for share in _percentages(bet).values())] for name, bet in bets.items()
    ]
    caption = _(
        "The chance of each score with best play, in per cent, rounded. A hit scores the predicted number, "
        "and 0 is the fool scoring."
    )
    return Table([head, *rows], _("points of the round"), caption=caption)


def _predictions() -> dict[str, Bet]:
    return {str(red_bet(n).prediction): red_bet(n) for n in NUMBERS}


# The pictures that the steps calculate from.
TABLES = {
    "scores": lambda: _table(_predictions()),
    "scores-wizards": lambda: _table({name: red_bet(1, wizards) for wizards, name in joker_names().items()}),
    "scores-fools": lambda: _table({_("all open"): red_bet(3), _("all used up"): red_bet(3, fools=False)}),
}


def _mean(bet: Bet) -> str:
    """The expected value as it follows from the table."""
    terms = [f"{score}*{share:.1f}%" for score, share in _percentages(bet).items() if score and share]
    return " + ".join(terms).replace("+ -", "- ")


def last_die() -> Derivation:
    """The average of imagined rounds."""
    rounds = TableExercise(
        _(
            "Imagine 300 such rounds, with luck shared out perfectly. How many end each way, and how many "
            "points do they bring together?"
        ),
        "",
        (_("a hit"), _("no hit")),
        (_("how many"), _("points together")),
        [[100, 500], [200, -200]],
        totals=False,
    )
    average = Exercise(
        _("How many points is that per round?"),
        "",
        "(500 - 200)/300",
        (
            minus_forgotten("500/300"),
            Mistake("(5 - 1)/2", _("The results are not equally likely. Weight each by its chance.")),
        ),
        kind="number",
        unit=_("points"),
    )
    return Derivation(
        _("the average"),
        {"rounds": rounds, "average": average},
        on_paper=_(
            "How many hits and misses do you expect in 300 such rounds, and how many points per round?"
        ),
    )


def scatter() -> Derivation:
    """The standard deviation of the last throw."""
    variance = "4^2*1/3 + 2^2*2/3"
    sigma = Exercise(
        _(
            "The last throw brings 5 points with the chance 1/3, and otherwise −1. What is its standard "
            "deviation? For a root type sqrt(2)."
        ),
        "",
        f"sqrt({variance})",
        (root_forgotten(variance),),
        kind="number",
        unit=_("points"),
        hints=(_("How far is each of the two scores from the expected value 1?"),),
    )
    return Derivation(_("the risk"), {"sigma": sigma}, on_paper=_("Do that for the last throw."))


def best_number() -> Derivation:
    """The opening question, from the distributions."""
    bets = _predictions()
    means = TableExercise(
        _("Work out the expected points of each prediction. Which pays best?"),
        "",
        list(bets),
        ("E(X)",),
        [[_mean(bet)] for bet in bets.values()],
        given=[(0, 0)],
        totals=False,
        hints=(
            _("Multiply each score by its chance and add up. A miss scores minus the difference."),
            _("For the first row, type {working}.", working=as_written(_mean(red_bet(1)))),
        ),
    )
    return Derivation(
        _("which prediction pays"),
        {"means": means},
        on_paper=_("Work out the expected points of each prediction from the table."),
    )


def wizards_worth() -> Derivation:
    """Red 1 with the wizards and without."""
    question = _("Work out the expected points of red 1 without the wizards. Is that more than with them?")
    mean = Exercise(question, "", _mean(red_bet(1, wizards=False)), kind="number", unit=_("points"))
    return Derivation(
        _("red 1 and the wizards"),
        {"mean": mean},
        on_paper=_("Work out the expected points of red 1 without the wizards, and compare."),
        after_answer=True,
    )


def fools_worth() -> Derivation:
    """Red 3 with the fool cells and without."""
    question = _("Work out the expected points of red 3 when all fool cells are used up. How much is lost?")
    mean = Exercise(question, "", _mean(red_bet(3, fools=False)), kind="number", unit=_("points"))
    return Derivation(
        _("red 3 and the fool cells"),
        {"mean": mean},
        on_paper=_("Work out the expected points of red 3 without fool cells, and compare."),
        after_answer=True,
    )


def game_report() -> Derivation:
    """What a whole game adds to the single round."""
    report = TextExercise(
        _(
            "Does the highest expected value of a single round always give the best prediction? Answer with "
            "a round from your game: what did you predict, and why?"
        ),
        "",
        _(
            "No. The table holds for the Seer, but in other rounds I had to live with somebody else's dice, "
            "and a low number was better. Each cell can be used only once. And near the end it mattered "
            "more to get the ninth X, or to catch up, than to score well on average."
        ),
        (
            _("It describes a round of the game."),
            _("It names something that the single round leaves out: the role, used cells, or the score."),
        ),
    )
    return Derivation(
        _("your game"),
        {"report": report},
        on_paper=_(
            "Play with real dice. Write down a round in which you did not choose the prediction with the "
            "highest expected value, and why."
        ),
    )
