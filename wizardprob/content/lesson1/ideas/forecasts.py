"""Lesson 1, fifth idea: how often to expect an event."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise, Variant
from wizardprob.content.everyday import mixed, spinner
from wizardprob.support.language import _


def expected_counts() -> Idea:
    """A probability forecasts a count, but only roughly."""
    return Idea(
        title=_("How often can you expect it?"),
        aim=_(
            "Pupils forecast a count from a probability, and know that the real count will scatter around it."
        ),
        opening=_(
            "The class runs a stall at the school fair. Whoever throws red wins a prize, and 300 "
            "guests will play. How many prizes should it buy? Collect numbers, and ask whether 50 are "
            "sure to be enough."
        ),
        activity=_(
            "Pairs forecast the reds in 60 throws, throw, and mark their count on a number line on "
            "the board. Then they simulate in “Now all seven”. From the bars they forecast how many "
            "of 100 throws have no red."
        ),
        rule=_(
            "Multiply the number of trials by the probability. That gives the count to expect. In 60 "
            "throws you expect $60 \\cdot \\frac{1}{6} = 10$ reds. The real count is usually a little "
            "off."
        ),
        can=_("I can forecast about how often an event will happen."),
        example=WorkedExample(
            _many_spins(5, 2, 200),
            (
                WorkedLine(_("First find the chance of red."), "2/5"),
                WorkedLine(_take_share(), "200*2/5", "number"),
                WorkedLine(_("That is only a forecast. A count of 74 or 85 would be no surprise.")),
            ),
        ),
        way_in="sixes_expected",
        practice=("reds_expected", "expected_count", "drawing_pin", "evening_out"),
        homework=("prizes_to_buy",),
        review=("prizes_will_last",),
    )


def _many_spins(fields: int, red: int, spins: int) -> str:
    return spinner(fields, red, _("It is spun {spins} times. How often do you expect red?", spins=spins))


def _take_share() -> str:
    return _("Take this share of all spins.")


def _only_the_chance(working: str) -> Mistake:
    return Mistake(working, _("That is the chance. The question asks how often."))


def sixes_expected(v: Variant) -> Exercise:
    """A sixth of the throws."""
    throws = 6 * mixed(v, (*range(3, 13), 15, 20, 30, 40, 50, 100))
    return Exercise(
        _("You throw an ordinary die {throws} times. How many sixes do you expect?", throws=throws),
        _("In the long run, a sixth of all throws are sixes."),
        f"{throws}/6",
        (_only_the_chance("1/6"),),
        kind="number",
        hints=(_("Each of the six faces comes about equally often."), _("Divide the throws by 6.")),
    )


def reds_expected(v: Variant) -> Exercise:
    """The chance has to be found first."""
    red, each = v.combination((3, 5, 7), (10, 20, 30, 40, 60))
    fields = v.of(12, 9, 16)
    spins = fields * each
    return Exercise(
        _many_spins(fields, red, spins),
        _("Multiply the number of spins by the chance of red."),
        f"{spins}*{red}/{fields}",
        (
            _only_the_chance(f"{red}/{fields}"),
            Mistake(f"{each}", _("That holds for a single field. How many are red?")),
        ),
        kind="number",
        hints=(_("First find the chance of red."), _take_share()),
    )


def prizes_to_buy(v: Variant) -> TableExercise:
    """A forecast for each outcome."""
    fields, balls, pens, each = v.combination((10, 12, 20), (2, 3), (4, 5), (15, 25, 30))
    return TableExercise(
        _(
            "A spinner at the school fair has {fields} equal fields. {balls} of them win a ball, and "
            "{pens} win a pen. The others win nothing. It is spun {spins} times. How often do you "
            "expect each result?",
            fields=fields,
            balls=balls,
            pens=pens,
            spins=fields * each,
        ),
        _("As a check, the three counts must add up to all spins."),
        (_("a ball"), _("a pen"), _("no prize")),
        (_("how many"),),
        [[count * each] for count in (balls, pens, fields - balls - pens)],
        totals=False,
        hints=(_("How often do you expect one single field?"), _("How many fields belong to each result?")),
    )


def prizes_will_last(v: Variant) -> Exercise:
    """From the expected count back to the trials."""
    fields, each = v.combination((7, 8, 11), (10, 15, 20, 25, 30))
    red = v.of(3, 2)
    prizes = red * each
    return Exercise(
        spinner(
            fields,
            red,
            _(
                "Red wins a prize. There are {prizes} prizes. For about how many spins will they last?",
                prizes=prizes,
            ),
        ),
        _("On average, {fields} spins use up {red} prizes.", fields=fields, red=red),
        f"{prizes}/{red}*{fields}",
        (
            Mistake(
                f"{prizes}*{red}/{fields}", _("Not every spin wins. So there must be more spins than prizes.")
            ),
            Mistake(f"{prizes}*{fields}", _("That would hold if only one field were red.")),
        ),
        kind="number",
        level=2,
        hints=(
            _("How many prizes do you expect in {fields} spins?", fields=fields),
            _("How often does that go into all the prizes?"),
        ),
    )
