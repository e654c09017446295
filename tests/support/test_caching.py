import gc
import inspect
import sys
import tracemalloc
import weakref

import pytest

import wizardprob as wp
from wizardprob.cards import deck_from_data
from wizardprob.coach import advise
from wizardprob.coach.bots import play_out
from wizardprob.game import Game, Player, Setup
from wizardprob.game.events import Undone
from wizardprob.support import caching


def card(**changes):
    return deck_from_data([{"name": "test", **changes}])[0]


def budget_in_use():
    """About the largest budget at which the caches are emptied, which they then are."""
    probe = caching.sized(lambda _value: 0, maxsize=1)(set)
    first = weakref.ref(probe())
    with pytest.MonkeyPatch.context() as patch:
        while probe() is first():
            patch.setattr(caching, "BUDGET", caching.BUDGET * 0.99 - 1)
        return caching.BUDGET


def held_after(work):
    """The bytes that emptying the caches frees after some work, whose result is still there."""
    caching.clear()
    tracemalloc.start()
    result = work()
    gc.collect()
    full, charged = tracemalloc.get_traced_memory()[0], budget_in_use()
    caching.clear()
    freed = full - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return freed, charged, result


@pytest.mark.slow
@pytest.mark.parametrize(
    "work",
    [
        lambda heavy: wp.odds("red 3", card=heavy, dice="r r w f b g").keeps,
        lambda heavy: wp.table(seer="red 3", joker="blue", card=heavy),
        lambda heavy: advise(seer="red 3", card=heavy),
    ],
    ids=["seer", "riders", "coach"],
)
def test_what_is_charged_is_about_what_is_held_and_no_result_pins_it(work):
    heavy = card(dice=6, throws=3, turn=1, kept_stay=True)
    freed, charged, _result = held_after(lambda: work(heavy))
    assert 0.6 < freed / charged < 1.4


def test_a_full_budget_empties_the_caches_and_a_dropped_value_is_not_counted(monkeypatch):
    monkeypatch.setattr(caching, "BUDGET", 100)
    caching.clear()
    make = caching.sized(len, maxsize=2)(lambda size: set(range(size)))
    for size in (30, 31, 32, 33, 34):
        last = weakref.ref(make(size))
    assert make(34) is last()
    make(70)
    make(1)
    assert last() is None


def test_results_do_not_depend_on_the_budget(monkeypatch):
    def results():
        caching.clear()
        small = card(dice=3, turn=1, kept_stay=True, sticky="fool")
        bots = [Player("A", "expert"), Player("B", "greedy")]
        game = Game(Setup(bots, seed=3, deck=[small], sheets=["20 points, 8 x"] * 2))
        return play_out(game).events, [row.points for row in wp.table(seer="red 2", card=small)]

    expected = results()
    monkeypatch.setattr(caching, "BUDGET", 100_000)
    monkeypatch.setattr(gc, "collect", lambda: None)
    assert results() == expected


def test_costly_values_outlast_the_quick_ones(monkeypatch):
    monkeypatch.setattr(caching, "BUDGET", 100)
    caching.clear()
    costly = caching.sized(len, maxsize=9, is_costly=True)(lambda size: set(range(size)))
    quick = caching.sized(len, maxsize=9)(lambda size: set(range(size)))
    first, second = weakref.ref(costly(40)), weakref.ref(quick(70))
    assert costly(40) is first() and second() is None
    costly(70)
    quick(1)
    assert first() is None


def test_the_longest_rounds_need_a_shallow_stack():
    """Safari's workers have a small one."""
    long = card(dice=4, throws=5, turn=1, kept_stay=True)
    advise()  # Imports nest deeper than any calculation.
    caching.clear()
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 120)
    try:
        assert wp.odds("blue 2", seer="red 3", card=long).hit > 0
        assert advise("red 5 x", card=long).expected_score > 0
    finally:
        sys.setrecursionlimit(usual)


def test_a_rounds_odds_are_worked_out_once_but_never_shared_for_a_users_policy():
    game = Game(Setup(["A", "B"], seed=1)).predict("red 3").predict("blue 2").name_joker("red")
    assert game.round.odds(1) is game.round.odds(1, policy="best-points", joker=game.round.joker)
    kept = ["red"]

    def policy(dice, throws_left):
        return dice.only(*kept)

    before = game.round.odds(0, policy=policy).hit
    kept.append("wizard")
    assert game.round.odds(0, policy=policy).hit != before


def test_undo_takes_little_memory_in_the_longest_game():
    game = Game(Setup(["A"], seed=1), [Undone(1)] * 9_999).predict("red 3")
    tracemalloc.start()
    undone = game.undo()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert undone.events == game.events[:-1]
    assert peak < 2_000_000
