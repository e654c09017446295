"""Fair games, and decisions by the expected value."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.support.language import _


def deciding_by_expectation() -> Idea:
    """The third period."""
    return Idea(
        title=_("Fair games and good decisions"),
        aim=_("Pupils make a game fair, and justify a decision by comparing expected values."),
        opening=_(
            "A stall at the school fair takes 1 euro and pays 20 euros if two dice both show a wizard. "
            "Pairs have three minutes to decide: would they rather play, or run the stall?"
        ),
        activity=_(
            "Recall the guesses and the simulation from the start of the lesson. Check them in 'Which "
            "prediction pays'. Then half the class takes 'When to give the wizards away', and half 'What "
            "the fool scoring is worth'."
        ),
        rule=_(
            "The gain is the payout less the stake. A game is **fair** if the expected gain is 0, that is, "
            "if the stake equals the expected payout.\n\nIn the long run, the choice with the higher "
            "expected value pays. A single result does not show whether a decision was good."
        ),
        can=_("I can check whether a game is fair, and justify a decision with expected values."),
        example=WorkedExample(
            _(
                "For a stake of 2 euros you throw a die. A wizard pays 6 euros, and a fool 3 euros. Is the "
                "game fair? If not, change the payout for the wizard to make it so."
            ),
            (
                WorkedLine(_("Work out the expected payout."), "6*1/6 + 3*1/6", "number", "€"),
                WorkedLine(
                    _("Take away the stake. The expected gain is not 0, so the game is not fair."),
                    "1.5 - 2",
                    "number",
                    "€",
                ),
                WorkedLine(
                    _("A fair payout x for the wizard meets x · 1/6 + 3 · 1/6 = 2. Solve for x."),
                    "2*6 - 3",
                    "number",
                    "€",
                ),
            ),
        ),
        way_in="fair_stake",
        practice=("fair_prize", "safest_or_best", "fool_scoring", "fair_game"),
        homework=("turned_out_badly",),
        review=("parcel_insurance",),
    )


def fair_stake(v: Variant) -> Exercise:
    """One prize, and the stake that equals it on average."""
    prize, share = v.combination((4, 6, 8, 12, 14, 18), (5, 15, 20, 25, 40))
    return Exercise(
        _(
            "A game pays {prize} euros with a chance of {share} %, and otherwise nothing. Work out the "
            "stake at which it is fair.",
            prize=prize,
            share=share,
        ),
        _("A game is fair if the stake equals the expected payout."),
        f"{prize}*{share / 100}",
        (
            Mistake(f"{prize}/2", _("Winning and losing are not equally likely here.")),
            Mistake(f"{prize}*{100 - share}%", _("Weight the prize by the chance of winning it.")),
        ),
        kind="number",
        unit="€",
        hints=(
            _("How much is paid out in 100 games, on average?"),
            _("The 100 stakes must bring in just as much."),
        ),
    )


def fair_prize(v: Variant) -> Exercise:
    """The expected value backwards."""
    fields, stake, count = v.combination((9, 12, 16, 20), (3, 5), (2, 3, 6))
    return Exercise(
        _(
            "A spin of a wheel with {fields} equal fields costs {stake} euros. {count} of the fields pay 2 "
            "euros each, one pays the main prize, and the rest nothing. Find the main prize that makes the "
            "game fair.",
            fields=fields,
            stake=stake,
            count=count,
        ),
        _(
            "The main prize x must meet x · 1/{fields} + 2 · {count}/{fields} = {stake}.",
            fields=fields,
            count=count,
            stake=stake,
        ),
        f"{stake}*{fields} - 2*{count}",
        (
            Mistake(f"{stake}*{fields}", _("The small prizes are paid from the stakes too.")),
            Mistake(f"{stake}*{fields} - 2", _("More than one field pays the small prize.")),
        ),
        kind="number",
        unit="€",
        level=2,
        hints=(
            _("Call the main prize x, and write down the expected payout."),
            _("Set it equal to the stake."),
        ),
    )


def parcel_insurance(v: Variant) -> Exercise:
    """The chance at which two choices are equally good."""
    worth, fee, covered = v.combination((250, 300, 350, 500), (7, 9, 11, 13), (50, 100))
    return Exercise(
        _(
            "A shop sends parcels worth {worth} euros. If one is lost, the carrier refunds {covered} euros. "
            "For a fee of {fee} euros per parcel it refunds the whole value. Find the chance of a loss at "
            "which the fee just pays in the long run.",
            worth=worth,
            covered=covered,
            fee=fee,
        ),
        _(
            "The fee buys {more} euros more in case of a loss. It just pays if {more} · p = {fee}.",
            fee=fee,
            more=worth - covered,
        ),
        f"{fee}/({worth} - {covered})",
        (Mistake(f"{fee}/{worth}", _("Part of the value is refunded even without the fee.")),),
        level=3,
        hints=(
            _("How much more does the shop get for a lost parcel if it has paid the fee?"),
            _("Weight that by the chance p, and compare it with the fee."),
        ),
    )
