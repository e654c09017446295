"""Lesson 5: more to practise."""

from fractions import Fraction

from wizardprob.classroom.lessons.parts import chances_added, one_path_only, throws_multiplied
from wizardprob.classroom.lessons.transitions import by_convention, sums_to_one, transition_matrix
from wizardprob.classroom.marking import (
    ErrorExercise,
    Exercise,
    Mistake,
    TableExercise,
    TermExercise,
    TextExercise,
    Variant,
)
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, pgettext


def weather_matrix(v: Variant) -> TableExercise:
    """From a text to a matrix."""
    stays_dry, turns_dry = v.combination((60, 70, 75, 80, 85), (20, 35, 45, 55))
    return transition_matrix(
        _(
            "In a model of the weather, a dry day is followed by a dry one in {stays_dry} % of the cases, "
            "and a wet day by a dry one in {turns_dry} %. Fill in the transition matrix.",
            stays_dry=stays_dry,
            turns_dry=turns_dry,
        ),
        _("Each step leads from today's weather to tomorrow's.") + " " + sums_to_one(),
        (pgettext("weather", "dry"), pgettext("weather", "wet")),
        [[f"{dry}%", f"{100 - dry}%"] for dry in (stays_dry, turns_dry)],
        hints=(_("Both numbers of the text are for steps to 'dry'."), sums_to_one()),
    )


def hired_bikes(v: Variant) -> Exercise:
    """One step of a distribution."""
    station, park, leave, come = v.combination((120, 200, 260), (80, 140), (15, 30, 45), (10, 25))
    return Exercise(
        _(
            "In the morning {station} hire bikes stand at the station and {park} at the park. By the "
            "evening {leave} % of those at the station have moved to the park, and {come} % of those at the "
            "park to the station. How many bikes are at the station then?",
            station=station,
            park=park,
            leave=leave,
            come=come,
        ),
        by_convention(
            rows=_(
                "Add those that stay and those that arrive: the distribution times one column of the matrix."
            ),
            columns=_(
                "Add those that stay and those that arrive: one row of the matrix times the distribution."
            ),
        ),
        f"{station}*{(100 - leave) / 100} + {park}*{come / 100}",
        (
            Mistake(f"{station}*{100 - leave}%", _("Bikes also arrive from the park.")),
            Mistake(
                f"{station}*{100 - leave}% + {park}*{leave}%",
                by_convention(
                    rows=_("You have used a row of the matrix. You need the column of the station."),
                    columns=_("You have used a column of the matrix. You need the row of the station."),
                ),
            ),
        ),
        kind="number",
        hints=(_("How many bikes stay at the station?"), _("How many arrive there?")),
    )


def entries_squared(v: Variant) -> ErrorExercise:
    """Squaring a matrix does not square its entries."""
    stay, switch = v.combination((60, 70, 80, 85, 90), (5, 15, 25, 35))
    p = stay / 100
    return ErrorExercise(
        _(
            "Each year {stay} % of the customers of provider A stay, and the others move to B. Of B's "
            "customers, {switch} % move to A. Mia works out the chance that a customer of A is with A two "
            "years later. Find her error and put it right.",
            stay=stay,
            switch=switch,
        ),
        _("An entry of M² is a sum over paths: the customer stays twice, or leaves and comes back."),
        (
            _("In the matrix M, the entry from A to A is {p}.", p=decimal(p)),
            _("Two years are described by M²."),
            _("Its entry from A to A is {p}².", p=decimal(p)),
        ),
        3,
        f"{p}*{p} + {(100 - stay) / 100}*{switch / 100}",
        (one_path_only(f"{p}^2"),),
        level=2,
        paths_to_draw=4,
        hints=(_("Draw the tree for two years, starting at A."), _("How many of its paths end at A?")),
    )


def all_or_nothing(v: Variant) -> Exercise:
    """Three throws do not triple the chance."""
    n, k = v.combination((4, 6, 7, 9, 10), range(1, 5), where=lambda n, k: k < n)
    one = f"C({n},{k})*(1/3)^{k}*(2/3)^{n - k}"
    return Exercise(
        _(
            "You play with {n} dice, each of which matches on two of its six faces, and need exactly {k} to "
            "match. After a miss you rethrow all the dice, with three throws in all. What is the chance of "
            "a hit?",
            n=n,
            k=k,
        ),
        _("This policy has only two states, hit and miss. You fail only if all three throws miss."),
        f"1 - (1 - {one})^3",
        (throws_multiplied(f"3*{one}"), Mistake(one, _("That is the first throw alone. You have three."))),
        level=2,
        hints=(
            _("Work out the chance of a hit in one throw."),
            _("Work out 'never', and take it away from 1."),
        ),
    )


def all_must_match(v: Variant) -> TermExercise:
    """The small game for any p, with any number of dice and throws."""
    n, throws = v.combination(range(2, 7), range(2, 6))
    return TermExercise(
        _(
            "All of {n} dice must match, and each does so with the chance p. You have {throws} throws and "
            "always keep the matches. Give a term for the chance of a hit.",
            n=n,
            throws=throws,
        ),
        _("There can be no surplus, so each die has its own tries, independently of the others."),
        f"(1-(1-p)^{throws})^{n}",
        (
            Mistake(f"1-(1-p^{n})^{throws}", _("That is the chance if you rethrow all the dice each time.")),
            chances_added(f"({throws}*p)^{n}"),
        ),
        level=3,
        hints=(
            _("You need no matrix. Follow a single die."),
            _("How likely is it to match in the end? And all of them?"),
        ),
    )


def steady_share(v: Variant) -> Exercise:
    """The distribution that one more step does not change."""
    leave, come = v.combination((7, 11, 13, 17, 23), (10, 15, 20, 30))
    return Exercise(
        _(
            "Each week {leave} % of those who eat in the canteen stop doing so, and {come} % of the others "
            "start. What share eats there in the long run?",
            leave=leave,
            come=come,
        ),
        _(
            "At the limit x, as many leave as come: {leave} % · x = {come} % · (1 − x).",
            leave=leave,
            come=come,
        ),
        f"{come}/({leave} + {come})",
        (
            Mistake(f"{leave}/({leave} + {come})", _("That is the share who do not eat there.")),
            Mistake("1/2", _("Two states need not be equally likely, even in the long run.")),
        ),
        level=3,
        hints=(
            _("Start with any share, and work out a few weeks."),
            _("Call the limit x. One more week must leave it as it is."),
        ),
    )


def won_a_few(v: Variant) -> TextExercise:
    """A few rounds do not show the better policy."""
    worse, better, rounds = v.combination((55, 59, 64, 68), (77, 80), (3, 4, 5))
    luck = Fraction(worse, 100) ** rounds * (1 - Fraction(better, 100) ** rounds)
    return TextExercise(
        _(
            "Ben's policy hits with a chance of {worse} %, and Mia's with {better} %. Each plays {rounds} "
            "rounds. Ben hits every time, but Mia does not. 'So my policy is the better one,' he says. How "
            "likely was such a result? Judge his claim.",
            worse=worse,
            better=better,
            rounds=rounds,
        ),
        "",
        _(
            "This result has the chance {luck}, so in a whole class it can easily happen to some pair. A "
            "few rounds show luck more than skill. Mia's policy is still the better one, as many rounds "
            "would show.",
            luck=percent(luck),
        ),
        (
            _("The chance of the result is worked out."),
            _("A policy is judged by its chance, or by very many rounds."),
        ),
        level=3,
        hints=(
            _("How likely is it that Ben always hits? And that Mia misses at least once?"),
            _("What would you expect in a thousand rounds?"),
        ),
    )


EXERCISES = (
    weather_matrix,
    hired_bikes,
    entries_squared,
    all_or_nothing,
    all_must_match,
    steady_share,
    won_a_few,
)
