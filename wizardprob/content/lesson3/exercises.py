"""Lesson 3: more to practise."""

from fractions import Fraction

from wizardprob.classroom.lessons.parts import at_least, at_least_for_exactly, exactly, one_path_only
from wizardprob.classroom.marking import (
    ErrorExercise,
    Exercise,
    Mistake,
    RegionExercise,
    TermExercise,
    TextExercise,
    Variant,
)
from wizardprob.exact.chain import binomial_chance
from wizardprob.support.figures import percent
from wizardprob.support.language import _


def bars_of_event(v: Variant) -> RegionExercise:
    """From words to the values of X."""
    n, low, high = v.combination((12, 15, 20), range(2, 6), range(8, 12))
    more_than = _("more than {low}, but at most {high}", low=low, high=high)
    fewer_than = _("at least {low}, but fewer than {high}", low=low, high=high)
    words, shift = v.of((more_than, 1), (fewer_than, 0))
    boundary = _("Check both ends. 'At least' and 'at most' include the number; 'more' and 'fewer' do not.")
    return RegionExercise(
        _(
            "X is the number of successes in {n} trials. Which values of X belong to the event '{words}'?",
            n=n,
            words=words,
        ),
        _("These are the bars that you would have to add up."),
        f"{low + shift} <= X <= {high - 1 + shift}",
        (Mistake(f"{low} <= X <= {high}", boundary), Mistake(f"{low + 1} <= X <= {high - 1}", boundary)),
        highest=n,
        hints=(
            _("Write down the numbers in a row, and cross out those that do not fit."),
            _("Ask of each end: does this number itself fit?"),
        ),
    )


def seeds(v: Variant) -> Exercise:
    """The formula beyond dice."""
    n, share, failing = v.combination((8, 10, 12), (70, 80, 85), (1, 2, 3))
    k = n - failing
    path = f"{share / 100}^{k}*{(100 - share) / 100}^{failing}"
    return Exercise(
        _(
            "You sow {n} sunflower seeds. Each sprouts with a chance of {share} %, independently. What is "
            "the chance that exactly {k} sprout?",
            n=n,
            share=share,
            k=k,
        ),
        _("Each seed is a Bernoulli trial: the number of paths times the chance of one path."),
        f"C({n},{k})*{path}",
        (
            one_path_only(path),
            Mistake(
                f"C({n},{k})*{share / 100}^{k}", _("The other seeds must fail. That needs a factor too.")
            ),
        ),
        hints=(_("What are n, p and k here?"), _("Work out one path, then count the paths.")),
    )


def guessing_a_quiz(v: Variant) -> ErrorExercise:
    """A solution with one of three usual errors."""
    n, options, k = v.combination(range(6, 11), (3, 4, 5), (2, 4))
    wrong_step = v.of(3, 2, 1)
    sides = 2 if wrong_step == 1 else options
    path = f"(1/{sides})^{k}" + ("" if wrong_step == 2 else f" · ({sides - 1}/{sides})^{n - k}")
    return ErrorExercise(
        _(
            "A quiz has {n} questions, each with {options} options of which one is right. Lena guesses them "
            "all, and works out the chance of exactly {k} right answers. Find her error and put it right.",
            n=n,
            options=options,
            k=k,
        ),
        _("The formula needs all three: the right p, a factor for every trial, and the number of paths."),
        (
            _("Each answer is right or wrong, and p = 1/{sides}.", sides=sides),
            _("One path that fits has the chance {path}.", path=path),
            _("The order does not matter, so that is the result.")
            if wrong_step == 3
            else _("Multiply that by the number of paths, '{n} choose {k}'.", n=n, k=k),
        ),
        wrong_step,
        exactly(n, k, sides=options),
        (
            one_path_only(f"(1/{options})^{k}*({options - 1}/{options})^{n - k}"),
            at_least_for_exactly(at_least(n, k, sides=options)),
        ),
        level=2,
        hints=(_("Solve it yourself first, then compare step by step."), _("What are n, p and k here?")),
    )


def overbooked(v: Variant) -> Exercise:
    """A cumulative chance in a story."""
    seats, share = v.combination((18, 24, 30, 38, 48), (85, 88, 90, 92))
    sold, p, q = seats + 2, share / 100, (100 - share) / 100
    one_over, two_over = f"{sold}*{p}^{sold - 1}*{q}", f"{p}^{sold}"
    return Exercise(
        _(
            "A coach has {seats} seats, but {sold} tickets are sold. Each passenger turns up with a chance "
            "of {share} %, independently. What is the chance that there are not enough seats?",
            seats=seats,
            sold=sold,
            share=share,
        ),
        _("The seats run out if all turn up, or all but one. Add these two bars."),
        f"{one_over} + {two_over}",
        (
            Mistake(two_over, _("One passenger too many is already enough.")),
            Mistake(
                f"C({sold},2)*{p}^{seats}*{q}^2 + {one_over} + {two_over}",
                _("If the coach is just full, everyone still has a seat."),
            ),
        ),
        level=2,
        hints=(
            _("Let X be the number who turn up. Which values of X are too many?"),
            _("Use the formula for each of these values, and add."),
        ),
    )


def last_hit_decides(v: Variant) -> TermExercise:
    """A term that is not quite the formula."""
    k, n = v.combination(range(2, 6), range(6, 11))
    path = f"p^{k}*(1-p)^{n - k}"
    return TermExercise(
        _(
            "An archer hits with the chance p on each shot, independently. She shoots until she has {k} "
            "hits. Give a term for the chance that she needs exactly {n} shots.",
            k=k,
            n=n,
        ),
        _("The last shot is a hit. The other hits can lie anywhere among the shots before it."),
        f"C({n - 1},{k - 1})*{path}",
        (
            Mistake(f"C({n},{k})*{path}", _("That also counts paths on which she has finished earlier.")),
            one_path_only(path),
        ),
        level=3,
        hints=(_("What do you know about the last shot?"), _("Use the formula for the shots before it.")),
    )


def twice_the_faces(v: Variant) -> TextExercise:
    """Doubling p does not double a bar."""
    n, k = v.combination(range(5, 13), (1, 2, 3))
    plain, helped = (percent(binomial_chance(n, k, Fraction(faces, 6))) for faces in (1, 2))
    return TextExercise(
        _(
            "Ben throws {n} dice once and needs exactly {k} of them to count as red. He says: 'With the "
            "wizards twice as many faces count, so my chance doubles.' Check this, and explain why it "
            "cannot be true for every number of reds.",
            n=n,
            k=k,
        ),
        "",
        _(
            "The chance is {plain} without the wizards and {helped} with them. Only p doubles. If every bar "
            "doubled, the bars would add up to more than certainty.",
            plain=plain,
            helped=helped,
        ),
        (_("Both chances are worked out."), _("All bars together always make 1.")),
        level=3,
        hints=(_("Use the formula twice, with two values of p."), _("What do all the bars add up to?")),
    )


def cards_not_dice(v: Variant) -> Exercise:
    """Where the formula does not hold: without replacement."""
    cards, house, rounds, k = v.combination((12, 14), (3, 4, 5), (3, 5), (1, 2))
    return Exercise(
        _(
            "A deck has {cards} special cards, of which {house} are home-made. In each of {rounds} rounds "
            "one is drawn and not put back. What is the chance that exactly {k} of those drawn will be "
            "home-made?",
            cards=cards,
            house=house,
            rounds=rounds,
            k=k,
        ),
        _(
            "Every choice of cards is equally likely. Choose the home-made ones and the others, and divide "
            "by all choices."
        ),
        f"C({house},{k})*C({cards - house},{rounds - k})/C({cards},{rounds})",
        (
            Mistake(
                exactly(rounds, k, house, cards),
                _("The binomial formula needs the same p in each trial. Here the deck changes."),
            ),
            Mistake(f"C({house},{k})/C({cards},{rounds})", _("The other cards have to be chosen too.")),
        ),
        level=3,
        hints=(
            _("Is the chance of a home-made card the same in every round?"),
            _("Follow one path with shrinking denominators, then count the paths."),
        ),
    )


EXERCISES = (
    bars_of_event,
    seeds,
    guessing_a_quiz,
    overbooked,
    last_hit_decides,
    twice_the_faces,
    cards_not_dice,
)
