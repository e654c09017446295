"""The engine against a brute force over ordered dice, for every policy and every card, on small games."""

from dataclasses import replace

import pytest

import wizardprob as wp
from tests.exact.brute_force import BLUE, FOOL, GREEN, NAMES, RED, WIZARD, Round, grouped, mean, mix
from wizardprob.exact.strategies import POLICIES
from wizardprob.exact.table import round_worth
from wizardprob.exact.working import working
from wizardprob.rules import PLAIN, Rules


def small(rules):
    """The same changes, on a game of three dice."""
    return replace(
        rules, dice=rules.dice - 4, max_rethrow=rules.max_rethrow and 2, throws=min(rules.throws, 3)
    )


SMALL = {card.name: small(card.rules) for card in wp.load_deck() if not card.rules.late_prediction}
del SMALL["eighth-die"]  # too slow to try with every policy
SMALL["turn-two"] = replace(SMALL["turn-two"], turn=1)
SMALL["turn-two, two throws"] = Rules(dice=3, throws=2, turn=2)
SMALL["all at once"] = Rules(dice=2, throws=4, turn=1, kept_stay=True, sticky=frozenset(["fool"]), stakes=2)
SMALL["no fool scoring"] = Rules(dice=2, fool_scoring=False)


# Red and blue differ, there are two wizards, and yellow is missing.
LOADED = (RED, RED, GREEN, BLUE, WIZARD, WIZARD, FOOL)
LOOKS = [lambda n: n[FOOL], lambda n: n[GREEN] > n[RED], lambda n: n[WIZARD] == 1, lambda n: n[FOOL]]


def keeping(stays):
    """A user's policy, from a rule for single dice."""
    return lambda dice, left: wp.Dice([face for face in dice if stays(NAMES.index(face), left)])


def compare_courses(own, slow, starts, first, looks):
    """The round as a process, with functions of the six counts."""
    looks = tuple(looks[: starts[0][1] + 1])
    courses = mix([slow.courses(start, looks) for start in starts])
    assert dict(own.joint(*map(of_dice, looks))) == grouped(courses, lambda course: course[0])
    assert dict(own.throws) == grouped(courses, lambda course: first + course[1])


def of_dice(look):
    return lambda dice: look(dice.counts)


def compare(rules, seer, joker, policy, starts=None, sides=range(6), **given):
    slow = Round(rules, seer, joker, policy, minus=2, sides=sides)
    given["die"] = [NAMES[side] for side in sides]
    if callable(policy):
        policy = keeping(policy)
    starts = starts or slow.first_throws()
    given |= {"joker": NAMES[joker], "policy": policy, "card": rules, "largest_minus": 2}
    own = wp.odds((NAMES[seer[0]], seer[1]), fools_used=seer[2], **given)
    first = rules.throws - starts[0][1]
    for throw in range(first, rules.throws + 1):
        expected = mix([slow.lying(start, throw - first) for start in starts])
        assert {dice.counts: chance for dice, chance in own.after(throw).items()} == expected
    assert own.final == own.after(rules.throws)
    for figure in ("hit", "points"):
        score = getattr(slow, figure)
        rolls = {tuple(f for f in range(6) for _ in range(counts[f])): p for counts, p in expected.items()}
        assert getattr(own, figure) == sum(score(seer, dice) * chance for dice, chance in rolls.items())
    assert dict(own.score) == grouped(rolls, lambda dice: slow.points(seer, dice))
    assert (working(own, "hit").value, working(own, "points").value) == (own.hit, own.points)
    compare_courses(own, slow, starts, first, LOOKS)
    if len(starts) < 50 and rules.throws <= 3:
        compare_courses(own, slow, starts, first, [tuple] * 3)
    for rider in (GREEN, 1, (1,)), (seer[0], seer[1] % 3 + 1, ()):
        fast = wp.odds(
            (NAMES[rider[0]], rider[1]),
            seer=own.prediction,
            fools_used=rider[2],
            seer_fools_used=seer[2],
            seer_largest_minus=2,
            **given,
        )
        assert fast.hit == mean(slow.ride(start, rider, "hit") for start in starts)
        assert fast.points == mean(slow.ride(start, rider, "points") for start in starts)
        assert dict(fast.score) == mix([slow.rider_points(start, rider) for start in starts])
        compare_courses(fast, slow, starts, first, LOOKS)
        assert working(fast).value == fast.hit
        if policy in ("best-hit", "best-points"):
            ends = [mean(slow.ride(start, rider, "hit", pick) for start in starts) for pick in (min, max)]
            assert list(fast.hit_range) == ends


@pytest.mark.slow
@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(("seer", "joker"), [((RED, 1, ()), RED), ((BLUE, 2, (1,)), GREEN)])
def test_plain_round(policy, seer, joker):
    compare(small(PLAIN), seer, joker, policy)


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize(("policy", "number"), [("best-points", 2), ("best-hit", 1), ("keep-matches", 3)])
def test_card(name, policy, number):
    compare(SMALL[name], (RED, number, (2,)), RED, policy)


@pytest.mark.parametrize("policy", [*POLICIES, lambda die, left: die in (RED, FOOL) or die == left + 1])
@pytest.mark.parametrize(("seer", "joker"), [((RED, 1, ()), GREEN), ((BLUE, 2, (1,)), BLUE)])
def test_a_loaded_die(policy, seer, joker):
    compare(Rules(dice=2), seer, joker, policy, sides=LOADED)


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_a_loaded_die_with_a_card(name):
    compare(SMALL[name], (BLUE, 2, (2,)), BLUE, "best-points", sides=(RED, BLUE, BLUE, WIZARD, FOOL))


@pytest.mark.parametrize("colour", range(4))
def test_turning_a_loaded_die_and_a_colour_that_it_lacks(colour):
    compare(Rules(dice=2, turn=1), (colour, 2, ()), GREEN, "best-points", sides=LOADED)


@pytest.mark.slow
def test_one_die_more():
    compare(Rules(dice=4, throws=2), (RED, 2, ()), RED, "best-points")


@pytest.mark.parametrize(
    ("rules", "locked", "turned"),
    [
        (Rules(dice=5), (), False),
        (Rules(dice=5, kept_stay=True), (0, 4), False),
        (Rules(dice=5, turn=2), (), True),
        (Rules(dice=5, turn=2), (), False),
        (Rules(dice=5, late_prediction=True), (), False),
    ],
)
@pytest.mark.parametrize("sides", [range(6), (RED, RED, GREEN, WIZARD, FOOL)])
def test_mid_round(rules, locked, turned, sides):
    dice = (0, 0, 4, 2, 5)
    given = {"dice": [NAMES[die] for die in dice], "locked": [NAMES[dice[i]] for i in locked]}
    start = (dice, 1, frozenset(locked), turned)
    compare(rules, (RED, 1, ()), RED, "best-points", [start], sides, throws_left=1, turn_used=turned, **given)


@pytest.mark.slow
@pytest.mark.parametrize("late", [False, True])
def test_a_late_prediction_chooses_after_the_first_throw(late):
    rules = Rules(dice=2, late_prediction=late)
    rounds = [
        Round(rules, (colour, number, ()), joker, "best-points")
        for colour in range(4)
        for number in range(1, 6)
        for joker in (colour, (colour + 1) % 4)
    ]
    values = [[slow.best(start)[0] for start in slow.first_throws()] for slow in rounds]
    assert round_worth(rules) == (mean(map(max, *values)) if late else max(map(mean, values)))
