"""The chances of a test's two errors."""

from fractions import Fraction

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import ChoiceExercise, Mistake, Variant
from wizardprob.content.counts import marked_bars
from wizardprob.support.language import _


def two_errors() -> Idea:
    """The second period."""
    return Idea(
        title=_("Type I and type II errors"),
        aim=_(
            "Pupils describe both errors in a setting, work out their chances, and explain how limit and "
            "sample size change them."
        ),
        opening=_(
            "In pairs, one secretly decides whether to count only red, or red and wizards, then throws "
            "twelve dice out of sight and reports the count. The other says which it was. Collect the two "
            "ways of being wrong."
        ),
        activity=_(
            "In 'Two ways to be wrong', guess and simulate how often a real talent fails, then work it out. "
            "Change n in the explorer until both errors are rare."
        ),
        rule=_(
            "- **Type I error:** $H_0$ is true, but $X$ falls in the rejection region. Calculate with "
            "$p_0$.\n- **Type II error:** $H_0$ is false, but $X$ falls outside it. Calculate with the true "
            "$p$.\n\nMoving the limit makes one error rarer and the other more common. A larger sample can "
            "make both rarer."
        ),
        can=_("I can describe both errors of a test and work out their chances."),
        example=WorkedExample(
            _(
                "A café tests H₀: p ≤ 25 % for the share of guests who order cake. It rejects H₀ if at "
                "least 16 of 40 guests do. Work out the greatest chance of a type I error, and that of a "
                "type II error if the true share is 40 %."
            ),
            (
                WorkedLine(
                    _(
                        "Type I: the café believes in a rise that does not exist. That is X ≥ 16 with p = "
                        "0.25."
                    ),
                    "1 - F(40; 0.25; 15)",
                ),
                WorkedLine(
                    _("Type II: it overlooks a real rise. That is X ≤ 15 with p = 0.4."), "F(40; 0.4; 15)"
                ),
                WorkedLine(_("The two chances do not add up to 1, since each has its own p.")),
            ),
            marked_bars(
                40,
                Fraction(2, 5),
                lambda k: k < 16,
                _("guests who order cake"),
                _("With the true share of 40 %, the marked bars add up to the chance of a type II error."),
            ),
        ),
        way_in="name_the_error",
        practice=("first_kind", "second_kind", "decision_table"),
        homework=("alarm_tree",),
        review=("sample_check",),
    )


def name_the_error(v: Variant) -> ChoiceExercise:
    """Truth and decision, without a calculation."""
    (limit,) = v.combination(range(16, 26))
    is_true, rejects = v.of(
        (True, True), (False, False), (True, False), (False, False), (True, True), (False, True)
    )
    share = limit - 7
    first, second, none = _("a type I error"), _("a type II error"), _("a right decision")
    meanings = {
        first: _("A type I error rejects a null hypothesis that is true."),
        second: _("A type II error keeps a null hypothesis that is false."),
        none: _("A decision is right if it rejects a false null hypothesis, or keeps a true one."),
    }
    right = none if is_true != rejects else first if rejects else second
    return ChoiceExercise(
        _(
            "A shop tests H₀: 'at most {share} % of the apples are bruised'. It rejects H₀ from {limit} "
            "bruised apples in its sample on. It finds {found}. In truth {truth} % are bruised. How is its "
            "decision to be classed?",
            share=share,
            limit=limit,
            found=limit + 1 if rejects else limit - 2,
            truth=share - 1 if is_true else share + 6,
        ),
        meanings[right],
        list(meanings),
        right,
        tuple(Mistake(option, meaning) for option, meaning in meanings.items() if option != right),
        hints=(
            _("Is H₀ true? Look at the true share."),
            _("Does the shop reject H₀? Compare its count with the limit."),
        ),
    )
