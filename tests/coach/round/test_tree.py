from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.coach.round.test_plans import CARDS
from tests.depth import at_depth
from wizardprob.coach.round.tree import throws_of
from wizardprob.dice import outcomes
from wizardprob.faces import Face
from wizardprob.rules import PLAIN, SCORE, Rules

SIDES = (1, 1, 1, 0, 0, 0)
SMALL = Rules(dice=4, throws=4, turn=2, max_rethrow=1, kept_stay=True, sticky=frozenset({Face.FOOL}))
RULES = [SMALL, PLAIN, *(card.rules for card in CARDS if card)][: at_depth(2, None)]


def tree(rules):
    """The throws with three kinds of faces, of which the first may stick, and the rules for those."""
    throws, _index = throws_of(rules, [bool(rules.sticky), False, False])
    return throws, replace(rules, sticky=frozenset({Face.RED} if rules.sticky else ()))


@pytest.mark.parametrize("rules", RULES)
def test_one_die_at_a_time_gives_the_mean_of_all_falls(rules):
    for throw in tree(rules)[0]:
        worth, expected = np.random.default_rng(1).random(len(throw.lying)), []
        for flying in throw.flying:
            falls = outcomes(rules.dice - len(flying.dice), (1, 2, 3, 0, 0, 0))
            landed = [worth[throw.lying[flying._replace(dice=flying.dice + new)]] for new, _ways in falls]
            expected.append(np.average(landed, weights=[ways for _new, ways in falls]))
        assert throw.falls.mean(worth, np.array([1, 2, 3]) / 6) == pytest.approx(expected)


@pytest.mark.parametrize("rules", RULES)
def test_the_moves_of_a_tree_are_those_of_the_rules(rules):
    throws, rules = tree(rules)
    for throw in throws[:-1]:
        worth = np.random.default_rng(1).random(len(throw.lying) + len(throw.onward))
        listed, best = np.split(throw.moves.targets, throw.moves.starts[1:]), throw.picks.highest(worth)
        for position, place in throw.lying.items():
            afters = (rules.after(position, move) for move in rules.moves(position, SIDES) if move != SCORE)
            targets = [place, *(len(throw.lying) + throw.onward[after] for after in afters)]
            assert Counter(listed[place].tolist()) == Counter(targets)
            assert best[place] == worth[targets].max()
