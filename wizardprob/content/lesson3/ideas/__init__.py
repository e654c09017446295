"""Lesson 3: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson3.ideas import formula, paths, several_bars

IDEAS = (paths.counting_paths, formula.binomial_formula, several_bars.at_least_at_most)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (
    paths.one_given_order,
    paths.one_miss_anywhere,
    paths.choose_a_team,
    paths.green_mornings,
    formula.numbers_put_in,
    several_bars.bars_added,
    several_bars.at_most_one_broken,
    several_bars.between_two_counts,
)
