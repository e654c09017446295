"""A panel for each derivation that pupils build, with the task that stands for it on paper."""

from wizardprob.support.language import N_
from wizardprob.views.lesson.building import Builder

_ON_PAPER = {
    "long-run": N_(
        "In one run, red fell 14 times in 60 throws, 109 times in 600 and 1027 times in 6000. Work out each "
        "share, and each gap to a sixth of the throws."
    ),
    "outcomes": N_(
        "Count the cells with no red, one red and two. Then find the number of outcomes without red for "
        "three dice, and for seven."
    ),
    "players": N_("Send 36 players through the tree. How many arrive at each tip?"),
    "tree": N_(
        "Draw the tree for three tries, label its branches and paths, and work out the chance of red."
    ),
    "enough-tries": N_("Work out the chance for 5, 10 and 15 tries, and close in on the limit."),
    "deck": N_("Draw the tree for three rounds. How many cards are left at each fork?"),
    "paths": N_(
        "List all paths with exactly two reds for four dice, and for five. How could you have counted them "
        "without a list?"
    ),
    "formula": N_("Write down the number of paths, the chance of one path, and their product."),
    "one-die-table": N_(
        "Sort the six faces into a two-way table. How likely is A if you know that B has happened? And the "
        "other way round?"
    ),
    "seven-dice-table": N_(
        "Fill in the two-way table for all outcomes of seven dice, and read both conditional probabilities "
        "from it."
    ),
    "bayes": N_("Imagine 400 rounds. Sort them into a two-way table, and look only at the hits."),
    "small-game": N_(
        "Make a table of the chances of getting from each state to each other. How likely is state 2 after "
        "two throws, and after three?"
    ),
    "entries": N_("Work out the entries from 2 to 3 and from 4 to 3."),
    "limit": N_("Work out the chance of state 2 after 4, 6 and 10 throws. Where is it heading?"),
    "last-die": N_(
        "How many hits and misses do you expect in 300 such rounds, and how many points per round?"
    ),
    "scatter": N_("Do that for the last throw."),
    "best-number": N_("Work out the expected points of each prediction from the table."),
    "wizards-worth": N_("Work out the expected points of red 1 without the wizards, and compare."),
    "fools-worth": N_("Work out the expected points of red 3 without fool cells, and compare."),
    "game-report": N_(
        "Play with real dice. Write down a round in which you did not choose the prediction with the "
        "highest expected value, and why."
    ),
    "last-throw": N_("Make a table of the chance of a hit for one to five dice."),
    "step-back": N_("Work out the value of rethrowing two of the other dice, and of rethrowing three."),
    "first-throw": N_("Carry out this last sum."),
    "staying-in": N_(
        "Which dice will Ben pick up? List your possible scores with their chances, and work out the "
        "expected points."
    ),
}
# These would give away the answer above them, so they wait for it and not just for its guess.
_AFTER_THE_ANSWER = ("enough-tries", "wizards-worth", "fools-worth", "first-throw")


def _builder(name: str) -> type[Builder]:
    class OneBuilder(Builder):
        build, on_paper, needs_answer = name, _ON_PAPER[name], name in _AFTER_THE_ANSWER

    return OneBuilder


BUILDERS = {name: _builder(name) for name in _ON_PAPER}
