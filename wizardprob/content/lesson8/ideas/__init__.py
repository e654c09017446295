"""Lesson 8: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson8.ideas import all_faces, confidence, regions, surprise

IDEAS = (
    surprise.how_surprising,
    regions.two_sided_test,
    confidence.confidence_intervals,
    all_faces.all_faces_at_once,
)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (
    surprise.above_expectation,
    surprise.as_far_off,
    surprise.tasting_p_value,
    regions.needless_alarms,
    regions.chance_of_alarm,
    regions.pea_region,
    regions.unnoticed_wheel,
    confidence.plus_or_minus,
    confidence.claim_and_interval,
    confidence.subscribers_interval,
    confidence.intervals_that_miss,
    all_faces.one_summand,
    all_faces.unequal_fields,
)
