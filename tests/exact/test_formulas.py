from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import wizardprob as wp
from wizardprob.classroom.marking.answers import parse_answer
from wizardprob.exact import formulas
from wizardprob.exact.chain import Chain, RethrownCounts
from wizardprob.exact.mathml import mathml
from wizardprob.exact.paths import PathTree
from wizardprob.exact.working import working
from wizardprob.rules import NUMBERS, Bet, Rules, parse_prediction
from wizardprob.support.language import language

SIXTH = Fraction(1, 6)
FIRST_THROW = wp.odds("red 3", policy="stand").final


def bet(number=3, joker="red", **rules):
    return Bet(parse_prediction(f"red {number}"), joker, rules=Rules(**rules))


def printed_sides(work):
    """The values of the calculation and of the fraction, as a pupil would copy them from the text."""
    sides = work.lines[-1].text.replace("≈", "=").split("=")[:-1]
    return {parse_answer(side).value for side in sides if len(side) < 300}


@pytest.mark.parametrize("relation", formulas.RELATIONS)
@pytest.mark.parametrize(("joker", "p"), [("blue", SIXTH), ("red", 2 * SIXTH)])
@pytest.mark.parametrize("lang", ["de", "en"])
def test_binomial_terms_come_to_the_cores_fractions(relation, joker, p, lang):
    count = FIRST_THROW.map(lambda dice: dice.count("red", joker))
    for k in range(8):
        with language(lang):
            work = formulas.binomial(7, k, p, relation)
        assert {work.value} == printed_sides(work) == {getattr(count, relation.replace(" ", "_"))(k)}


def test_multinomial_terms_come_to_the_cores_fractions():
    pairs = FIRST_THROW.map(lambda dice: (dice["red"], dice["fool"]))
    for (red, fools), chance in pairs.items():
        work = formulas.multinomial([red, fools, 7 - red - fools], [SIXTH, SIXTH, 4 * SIXTH])
        assert {work.value} == printed_sides(work) == {chance}
    dice = wp.Dice("r r w f b g y")
    assert formulas.multinomial(dice.counts, [SIXTH] * 6).value == FIRST_THROW[dice]


@pytest.mark.parametrize("stages", [1, 2, 3, 4])
def test_sums_over_paths_come_to_the_cores_fractions(stages):
    tries = formulas.path_sum(PathTree(SIXTH, stages, stop=True), any)
    assert {tries.value} == printed_sides(tries) == {wp.solve(lambda d: d["red"], 1, stages).value}
    once = formulas.path_sum(PathTree(SIXTH, stages), lambda path: sum(path) == 1)
    assert once.value == wp.solve(lambda dice: dice["red"] == 1, stages, 1).value


@pytest.mark.parametrize(("number", "joker"), list(product(NUMBERS, ["red", "blue"])))
def test_matrix_power_and_polynomial_come_to_the_cores_fraction(number, joker):
    chain = Chain.keeping_matches(bet(number, joker))
    odds = wp.odds(f"red {number}", joker=joker, policy="keep-matches")
    assert formulas.matrix_power(chain).value == formulas.polynomial(chain).value == chain.hit == odds.hit
    assert chain.throw_by_throw()[-1] == [odds.count[n] for n in range(8)]


def test_one_polynomial_serves_with_and_without_the_wizards():
    general = formulas.hit_polynomial(Chain.keeping_matches(bet(joker="red")))
    assert general.subs(formulas.P, SIXTH) == wp.odds("red 3", joker="blue", policy="keep-matches").hit
    one_die = formulas.hit_polynomial(Chain.keeping_matches(bet(1, dice=1)))
    assert one_die == sympy.expand(1 - (1 - formulas.P) ** 3)


@settings(max_examples=8)
@given(st.tuples(*[st.builds(RethrownCounts, st.integers(0, n), st.integers(0, 4 - n)) for n in range(5)]))
def test_any_chain_agrees_with_the_same_policy_as_a_function(moves):
    def policy(dice, _left):
        matches, others = list(dice.only("red", "wizard")), list(dice.without("red", "wizard"))
        move = moves[len(matches)]
        return wp.Dice(matches[move.matches :] + others[move.others :])

    chain = Chain(bet(2, dice=4), moves)
    hit = wp.odds("red 2", joker="red", policy=policy, card=Rules(dice=4)).hit
    assert chain.hit == formulas.matrix_power(chain).value == formulas.polynomial(chain).value == hit


SITUATIONS = [
    {},
    {"policy": "stand"},
    {"policy": "keep-matches"},
    {"policy": "best-hit", "joker": "blue"},
    {"policy": lambda dice, _left: dice.only("red"), "joker": "red"},
    {"dice": "r r w f b g y"},
    {"dice": "r f f f b g y", "throws_left": 1, "fools_used": "1,3"},
    {"dice": "r f f f b g y", "throws_left": 0},
    {"throws_left": 1, "policy": "keep-matches"},
    {"seer": "blue 1"},
    {"seer": "blue 4", "policy": "keep-matches"},
    {"seer": "red 4", "dice": "r r w f b g y"},
    {"seer": "blue 2", "dice": "r r b b w w y", "policy": "keep-matches", "joker": "blue"},
    {"seer": "blue 4", "dice": "r r f b g y y", "throws_left": 1},
]


@pytest.mark.parametrize("figure", ["hit", "points"])
@pytest.mark.parametrize("situation", SITUATIONS, ids=lambda given: " ".join(given))
def test_the_working_for_any_odds_comes_to_their_figure(situation, figure):
    odds = wp.odds("red 3", **situation)
    work = working(odds, figure)
    assert work.value == getattr(odds, figure)
    assert printed_sides(work) == {work.value}


@pytest.mark.parametrize("card", wp.load_deck(), ids=lambda card: card.name)
@pytest.mark.parametrize("seer", [None, "blue 4"])
def test_the_working_holds_under_every_card(card, seer):
    dice = "r f b g y w b" if card.rules.late_prediction else None
    odds = wp.odds(
        "red 3", seer=seer, joker="red", policy="keep-matches", card=card, dice=dice, largest_minus=2
    )
    assert (working(odds).value, working(odds, "points").value) == (odds.hit, odds.points)


def test_turning_dice_is_a_next_move_too():
    odds = wp.odds("red 5", joker="red", card="turn-two", dice="r r w f b g y")
    assert working(odds).value == odds.hit == 1


def test_the_working_is_mathml_that_asks_nobody_for_anything():
    with language("de"):
        html = working(wp.odds("red 3", joker="red", policy="keep-matches")).html
    assert "<mtable" in html and "<mfrac" in html
    assert not any(part in html for part in ("http", "<script", "\\"))


def test_a_long_formula_wraps_outside_brackets_only():
    assert mathml(r"1 + \left(2 + 3\right) = 6").count("<math") == 3


def test_the_drawn_tree_shows_every_path_and_marks_the_events():
    svg = ElementTree.fromstring(PathTree(SIXTH, 3, stop=True).svg(any, "R", '<a "tree">'))
    results = [text for text in svg.iter("text") if text.get("text-anchor") == "end"]
    assert [text.text for text in results] == ["1/6", "5/36", "25/216", "125/216"]
    assert [text.get("font-weight") for text in results] == ["700", "700", "700", None]
    assert svg.get("aria-label") == '<a "tree">'


@pytest.mark.parametrize(
    "call",
    [
        lambda: formulas.binomial(7, 8, SIXTH),
        lambda: formulas.binomial(10**9, 3, SIXTH),
        lambda: formulas.binomial(7, 3, 0.5),
        lambda: formulas.binomial(7, 3, SIXTH, "roughly"),
        lambda: formulas.multinomial([3, 4], [SIXTH, SIXTH]),
        lambda: PathTree(SIXTH, 40),
        lambda: Chain(bet(), (RethrownCounts(1, 0),) * 8),
        lambda: working(wp.odds("red 3"), "luck"),
    ],
)
def test_what_cannot_be_shown_is_refused(call):
    with pytest.raises(wp.InputError):
        call()
