"""Decision tables are followed as a reader would, and comparisons are held against the odds."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from tests.depth import at_depth
from wizardprob import Dice, InputError, load_deck, odds, solve
from wizardprob.exact.strategies import POLICIES
from wizardprob.faces import FACES, Face
from wizardprob.rules import Rules

PIPS = range(1, 7)
FOUR_DICE = Rules(dice=4)


def keep_matches(dice, throws_left):
    return dice.only("red", "wizard")


def fools_first(dice, throws_left):
    if dice["fool"] >= throws_left:
        return dice.without("blue")
    return Dice(red=min(dice["red"], 2), green=max(dice["green"] - 1, 0))


def faces_named(name):
    if ends := re.fullmatch(r"(\d+) to (\d+)", name):
        return list(map(str, range(int(ends[1]), int(ends[2]) + 1)))
    return re.split(", | or ", name)


def holds(condition, number):
    return condition == "any" or int(condition.split("–")[0]) <= number <= int(condition.split("–")[-1])


def reading(policy, faces):
    """From the table's words alone: a function that gives, for each group of faces, how many dice stay."""
    rules = policy.to_frame().to_dict("records")
    kept = [
        dict(re.findall(r"(?:^keep|\),) (.+?) \(([^)]+)(?=\))", rule.pop("move")) or [("", "")])
        for rule in rules
    ]
    moves = policy.to_frame()["move"]
    names = {name for rule in [*rules, *kept] for name in rule} - {"rethrows left", "others", ""}
    groups = {name: faces_named(name) for name in names}
    groups["others"] = [
        str(face) for face in faces if not any(str(face) in group for group in groups.values())
    ]

    def follow(dice, left):
        lying = {name: sum(str(face) in group for face in dice) for name, group in groups.items()}
        numbers = lying | {"rethrows left": left}
        [place] = [i for i, rule in enumerate(rules) if all(holds(rule[key], numbers[key]) for key in rule)]
        if moves[place] == "score now":
            return lying
        return {name: staying(kept[place].get(name, "0"), count) for name, count in lying.items()}

    return groups, follow


def staying(words, lying):
    kind, _, number = words.rpartition(" ")
    if words == "all":
        return lying
    return {"": int(number), "up to": min(lying, int(number)), "all but": lying - int(number)}[kind]


def assert_the_table_is_the_policy(policy, faces, dice, lefts):
    groups, follow = reading(policy, faces)
    for roll, left in product(combinations_with_replacement(faces, dice), lefts):
        kept = policy(roll, left)
        assert follow(roll, left) == {
            name: sum(str(f) in group for f in kept) for name, group in groups.items()
        }


@pytest.mark.parametrize("policy", [*POLICIES, keep_matches, fools_first])
def test_just_one_rule_holds_and_it_gives_the_seers_move(policy):
    rules = at_depth(FOUR_DICE, Rules())
    table = odds("red 2", joker="red", policy=policy, card=rules).policy
    assert_the_table_is_the_policy(table, FACES, rules.dice, (1, 2))


@pytest.mark.parametrize("limits", [{"sticky": frozenset({Face.FOOL})}, {"max_rethrow": 2}])
def test_so_it_does_where_a_card_limits_the_moves(limits):
    table = odds("red 2", card=Rules(dice=4, **limits)).policy
    assert_the_table_is_the_policy(table, FACES, 4, (1, 2))


@pytest.mark.parametrize(
    ("goal", "dice", "die"),
    [
        (sum, 3, PIPS),
        (sum, 2, range(1, 13)),
        (lambda dice: sum(dice) == 9, 3, {1: 3, 2: 1, 3: 1, 4: 1, 5: 1}),
        (lambda dice: set(dice) in ({1, 2, 3, 4}, {2, 3, 4, 5}), 4, PIPS),
        (lambda dice: dice.count("H") == 2, 5, ["H", "T"]),
    ],
)
def test_just_one_rule_holds_and_it_gives_the_best_keep(goal, dice, die):
    assert_the_table_is_the_policy(solve(goal, dice, 3, die).policy, list(die), dice, (1, 2))


def test_a_table_has_only_the_counts_that_matter():
    def table(policy):
        return odds("red 3", joker="red", policy=policy).policy.to_frame()

    assert table("keep-matches").to_dict("list") == {
        "red or wizard": ["0–2", "3", "4–7"],
        "move": ["keep red or wizard (all)", "score now", "keep red or wizard (3), others (all)"],
    }
    assert list(table("best-hit")) == ["rethrows left", "red or wizard", "move"]
    assert list(table("best-points")) == ["rethrows left", "red or wizard", "fool", "move"]
    assert list(table(keep_matches)["move"]) == ["keep red or wizard (all)", "score now"]


def test_kniffel_is_told_by_patterns():
    full_house = solve(lambda dice: sorted(dice.counts)[-2:] == [2, 3], dice=5, die=PIPS).policy
    moves = {pattern: move for _left, pattern, move in full_house.to_frame().to_numpy()}
    assert (len(moves), moves["a a b b c"], moves["a a a b b"]) == (7, "keep a a b b", "score now")


def test_a_policy_that_is_handed_back_plays_as_well():
    best = odds("red 2", card=FOUR_DICE)
    assert odds("red 2", card=FOUR_DICE, joker=best.joker, policy=best.policy).points == best.points
    assert odds("blue 1", seer="red 2", card=FOUR_DICE).policy.to_frame().equals(best.policy.to_frame())


def assert_the_shares_add_up(first, second, **asked):
    a, b = (odds("red 2", joker="red", policy=policy, **asked) for policy in (first, second))
    comparison = a.policy.compare(second)
    assert comparison.cost == {"hit": a.hit - b.hit, "points": a.points - b.points}
    shares = comparison.to_frame()
    assert {key: shares[key].sum() for key in comparison.cost} == pytest.approx(comparison.cost)
    assert comparison._repr_html_() and a.policy._repr_html_()


@pytest.mark.parametrize("first", ["best-hit", "best-points", fools_first])
@pytest.mark.parametrize("second", ["stand", "keep-matches", "best-points", keep_matches][:: at_depth(3, 1)])
def test_the_differences_explain_the_whole_cost(first, second):
    assert_the_shares_add_up(first, second, card=FOUR_DICE)


@pytest.mark.parametrize("card", load_deck()[:: at_depth(4, 1)], ids=lambda card: card.name)
def test_they_do_so_with_every_card(card):
    dice = "r w w f b g y" if card.rules.late_prediction else None
    assert_the_shares_add_up("best-points", "keep-matches", card=card, dice=dice, largest_minus=2)


def test_they_do_so_mid_round_and_with_a_loaded_die():
    assert_the_shares_add_up("best-hit", "keep-matches", dice="r r r r r w f", throws_left=1)
    assert_the_shares_add_up("best-points", fools_first, card=FOUR_DICE, die={"red": 3, "blue": 1, "fool": 2})


def test_a_difference_worked_by_hand():
    """With two matches of seven, two dice bring just one more with 4/9, and five dice with 80/243."""
    best = odds("red 3", joker="red", policy="best-hit", throws_left=1)
    row = best.policy.compare("keep-matches").to_frame().iloc[0]
    two = 21 * Fraction(1, 3) ** 2 * Fraction(2, 3) ** 5
    assert row["red or wizard"] == "2"
    assert (row["chance"], row["hit"]) == pytest.approx((two, two * (Fraction(4, 9) - Fraction(80, 243))))
    assert "decide alike" in repr(best.policy.compare(best.policy))


def test_the_cost_against_best_play_is_that_of_ordered_throws():
    def evens(dice, throws_left):
        return [face for face in dice if face % 2 == 0 or (throws_left == 2 and face == 3)]

    @cache
    def worth(kept, throws):
        rolls = Counter(tuple(sorted(kept + new)) for new in product((1, 2, 3, 4, 4), repeat=3 - len(kept)))
        keeps = {roll: tuple(evens(roll, throws - 1)) if throws > 1 else roll for roll in rolls}
        values = {
            roll: sum(roll) if keep == roll else worth(keep, throws - 1) for roll, keep in keeps.items()
        }
        return Fraction(sum(values[roll] * ways for roll, ways in rolls.items()), rolls.total())

    best = solve(sum, dice=3, die=[1, 2, 3, 4, 4])
    comparison = best.policy.compare(evens)
    assert comparison.cost == {"value": best.value - worth((), 3)}
    assert comparison.to_frame()["value"].sum() == pytest.approx(comparison.cost["value"])


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: odds("red 3").policy.compare("cheat"), "not a policy"),
        (lambda: odds("red 3").policy.compare(lambda dice: dice), "failed"),
        (lambda: odds("red 3").policy("r r", 1), "7 dice"),
        (lambda: odds("red 3", die=["red", "fool"]).policy("r r r w f f f", 1), "never shows"),
        (lambda: odds("red 3", card="turn-two").policy("r r w f b g y", 1), "more than the dice"),
        (lambda: solve(sum, 2, die=PIPS).policy.compare("stand"), "no function"),
        (lambda: solve(sum, 2, die=PIPS).policy.compare(lambda dice, left: [6]), "not there"),
        (lambda: solve(sum, 2, die=range(100)).policy.to_frame(), "too many situations"),
        (lambda: solve(sum, 2, 1, PIPS).policy.to_frame(), "nothing to decide"),
    ],
)
def test_mistakes_get_a_message(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()


def test_a_policy_too_large_for_a_table_says_so_and_still_answers():
    policy = solve(sum, 2, die=range(100)).policy
    assert "too many situations" in repr(policy)
    assert policy([3, 98], 1) == (98,)
