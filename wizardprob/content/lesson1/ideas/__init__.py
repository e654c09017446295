"""Lesson 1: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson1.ideas import events, forecasts, frequencies, laplace, long_run, pairs

IDEAS = (
    events.outcomes_and_events,
    frequencies.absolute_and_relative,
    laplace.equally_likely,
    long_run.large_numbers,
    forecasts.expected_counts,
    pairs.counting_pairs,
)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (
    events.numbers_below,
    events.sure_or_not,
    events.numbers_from,
    events.multiples_drawn,
    events.three_events,
    events.numbers_between,
    frequencies.share_of_hits,
    frequencies.ways_to_school,
    frequencies.back_to_the_count,
    frequencies.who_hits_better,
    frequencies.pets_in_class,
    frequencies.two_days_of_training,
    laplace.one_gold_field,
    laplace.red_marble,
    laplace.may_we_count,
    laplace.class_list,
    laplace.win_or_lose,
    laplace.fill_the_bag,
    long_run.paper_cup,
    long_run.shares_of_a_run,
    long_run.pooled_flips,
    long_run.suspicious_die,
    long_run.hidden_marbles,
    long_run.faulty_lamps,
    forecasts.sixes_expected,
    forecasts.reds_expected,
    forecasts.prizes_to_buy,
    forecasts.prizes_will_last,
    pairs.ice_and_sauce,
    pairs.two_ones,
    pairs.both_numbers_small,
)
