"""Lesson 6: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson6.ideas import decisions, expectation, scatter

IDEAS = (expectation.expected_value, scatter.standard_deviation, decisions.deciding_by_expectation)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (
    expectation.wheel_average,
    expectation.club_raffle,
    scatter.coin_prizes,
    scatter.variance_of_three,
    scatter.goals_spread,
    scatter.two_routes,
    decisions.fair_stake,
    decisions.fair_prize,
    decisions.parcel_insurance,
)
