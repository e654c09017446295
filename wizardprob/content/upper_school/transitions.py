"""Longer tasks on transitions between states."""

from collections.abc import Sequence
from math import gcd

from wizardprob.classroom.lessons.long_tasks import TaskVariant
from wizardprob.classroom.lessons.transitions import sums_to_one, vector_table
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise, TextExercise, Variant
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def _matrix(states: Sequence[str], shares: Sequence[Sequence[int]], points: int) -> TableExercise:
    """The first part of either task. The shares are in per cent, with a row for each state that is left."""
    return vector_table(
        _("State the transition matrix."),
        _("What does not change over stays.") + " " + sums_to_one(),
        [_("from: {state}", state=state) for state in states],
        [_("to: {state}", state=state) for state in states],
        [[str(share / 100) for share in row] for row in shares],
        points=points,
    )


def two_tariffs(v: Variant) -> TaskVariant:
    """Without aids: two states, one and two steps, and the steady state."""
    up, down, basic, plus = v.combination(
        (10, 20, 30, 40),
        (10, 20, 30, 40),
        range(200, 900, 100),
        range(100, 700, 100),
        where=lambda up, down, basic, plus: (
            up != down and (basic + plus) * down % (10 * (up + down)) == 0 and basic * up != plus * down
        ),
    )
    leave, come, stay, keep = up / 100, down / 100, (100 - up) / 100, (100 - down) / 100
    context = _(
        "A gym has the tariffs Basic and Plus. Each year {up} % of the members on Basic change to Plus, and "
        "{down} % of those on Plus change to Basic. Nobody joins or leaves. At the start, {basic} members "
        "are on Basic and {plus} on Plus.",
        up=up,
        down=down,
        basic=basic,
        plus=plus,
    )
    matrix = _matrix((_("Basic"), _("Plus")), ((100 - up, up), (down, 100 - down)), points=1)
    one_year = Exercise(
        _("Calculate how many members are on Basic after one year."),
        _("They are those who stay on Basic, and those who come from Plus."),
        f"{stay}*{basic}+{come}*{plus}",
        (Mistake(f"{stay}*{basic}", _("Those who come from Plus are missing.")),),
        kind="number",
        points=2,
    )
    two_years = Exercise(
        _(
            "A member who is on Basic at the start is chosen at random. Determine the probability that this "
            "member is on Plus two years later."
        ),
        _("The member stays and then changes, or changes and then stays."),
        f"{stay}*{leave}+{leave}*{keep}",
        (Mistake(f"{leave}^2", _("The square of a matrix is not made of the squares of its entries.")),),
        level=2,
        points=3,
    )
    total = basic + plus
    steady = Exercise(
        _(
            "There is one way to spread all members over the tariffs for which the numbers no longer "
            "change. Determine how many are then on Basic."
        ),
        _(
            "Just as many change in each direction: {up} · x = {down} · ({total} − x).",
            up=decimal(leave, 1),
            down=decimal(come, 1),
            total=total,
        ),
        f"({come}*{total})/({leave}+{come})",
        (Mistake(f"{total}*{up}/{up + down}", _("That is the number on Plus.")),),
        kind="number",
        level=3,
        points=2,
    )
    return TaskVariant(context, (matrix, one_year, two_years, steady))


def hired_cars(v: Variant) -> TaskVariant:
    """With aids: three states, two steps, and the long run."""
    ab, ac, ba, bc, ca, cb = v.combination((15, 20, 30), (5, 10), (10, 25), (15, 20), (10, 20, 30), (25, 35))
    shares = ((100 - ab - ac, ab, ac), (ba, 100 - ba - bc, bc), (ca, cb, 100 - ca - cb))
    start = v.of((800, 400, 400), (400, 800, 800), (1200, 400, 800))
    context = _(
        "A car hire firm has branches in the towns A, B and C. Within a week, {ab} % of the cars in A move "
        "to B and {ac} % to C. Of those in B, {ba} % move to A and {bc} % to C. Of those in C, {ca} % move "
        "to A and {cb} % to B. All others stay. At the start there are {a} cars in A, {b} in B and {c} in "
        "C.",
        ab=ab,
        ac=ac,
        ba=ba,
        bc=bc,
        ca=ca,
        cb=cb,
        a=start[0],
        b=start[1],
        c=start[2],
    )
    later = [
        sum(cars * row[town] for cars, row in zip(start, shares, strict=True)) // 100 for town in range(3)
    ]
    two_weeks = Exercise(
        _("Calculate how many cars are to be expected in A after two weeks. Round to a whole number."),
        _(
            "After one week there are {a} cars in A, {b} in B and {c} in C.",
            a=later[0],
            b=later[1],
            c=later[2],
        ),
        "+".join(f"{row[0] / 100}*{cars}" for cars, row in zip(later, shares, strict=True)),
        (
            Mistake(
                "+".join(f"{row[0] / 100}^2*{cars}" for cars, row in zip(start, shares, strict=True)),
                _("The square of a matrix is not made of the squares of its entries."),
            ),
        ),
        kind="number",
        places=0,
        level=2,
        points=4,
    )
    weights = (ba * ca + bc * ca + cb * ba, ab * cb + ac * cb + ca * ab, ac * bc + ab * bc + ba * ac)
    a, b, c = (weight // gcd(*weights) for weight in weights)
    long_run = Exercise(
        _("Determine the share of all cars that is in A in the long run."),
        _(
            "In the steady state as many cars leave a town as arrive: {first} and {second}. This gives "
            "{ratio}. A high power of the matrix does as well.",
            first=f"{ab + ac}a = {ba}b + {ca}c",
            second=f"{ba + bc}b = {ab}a + {cb}c",
            ratio=f"a : b : c = {a} : {b} : {c}",
        ),
        f"{a}/({a}+{b}+{c})",
        level=2,
        points=4,
    )
    claim = TextExercise(
        _(
            "The manager says: 'If we bring all the cars to A once, then A will have more cars in the long "
            "run too.' Assess this statement."
        ),
        _("A calculation of many weeks from the new start does as well."),
        _(
            "The statement is false. Cars move between all the towns, so in a high power of the matrix the "
            "shares are nearly the same from every town. Every start therefore leads to the same steady "
            "state, and A has more cars only for a while."
        ),
        (
            _("The statement is judged false."),
            _("The long run does not depend on the start here."),
            _("That is backed by the matrix or by a calculation."),
        ),
        level=3,
        points=3,
    )
    return TaskVariant(context, (_matrix("ABC", shares, points=3), two_weeks, long_run, claim))
