"""The glossary: it has what the lessons define, its figures are right, and it gives no guess away."""

import json
import re
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, product
from math import log2, sqrt
from statistics import mean, pstdev, pvariance

import pytest
from scipy.stats import binom, binomtest, chisquare, norm

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.glossary import glossary
from wizardprob.classroom.lessons.text import PanelCall, Prose
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.frame import Frame, page_html
from wizardprob.views.pages import build_page

DIE = range(1, 7)
FIGURE = re.compile(r"(\d+)/(\d+)|(\d+(?:[.,](\d+))?)( %)?")
EMPHASIS = {
    "Remember",
    "Example",
    "the dice",
    "you",
    "never",
    "Merke",
    "Beispiel",
    "die Würfel",
    "du",
    "keinmal",
}


def tosses(n, happens):
    """The chance of an event of so many coins, by listing their outcomes."""
    return F(sum(map(happens, product((0, 1), repeat=n))), 2**n)


def heads(n, k):
    return tosses(n, lambda coins: sum(coins) == k)


def settled(share, leaving, coming):
    for _step in range(200):
        share = share * (1 - leaving) + (1 - share) * coming
    return share


RIGHT_REGION = [k for k in range(11) if binom.sf(k - 1, 10, 0.5) <= 0.05]
LEFT_REGION = [k for k in range(11) if binom.cdf(k, 10, 0.5) <= 0.05]
MARGIN = norm.ppf(0.975) * sqrt(0.36 * 0.64 / 100)
# The figures of each example in their order. What follows from the others is calculated.
FIGURES = {
    "game": [2, 2, 2],
    "prediction": [4, 4],
    "wizard": [2, 1, 2 + 1],
    "fool": [2, 1, 2],
    "fool_scoring": [2, 2, 0],
    "hit": [3, 3, 3],
    "miss": [4, 1, 4 - 1],
    "match": [1, 2, 1 + 2],
    "rethrow": [7, 2, 7 - 2],
    "sheet": [4, 5, 4 * 5],
    "outcome": [len("HT")],
    "event": [pips for pips in DIE if pips % 2 == 0],
    "favourable": [4, *(pips for pips in DIE if pips > 4)],
    "certain": [1],
    "impossible": [0],
    "probability": [5, 2, 2 / 5, 2 / 5],
    "laplace": [8, 3, 3 / 8],
    "fair": [heads(1, 1)],
    "absolute_frequency": ["HTHH".count("H")],
    "relative_frequency": [20, 9, 9 / 20, 9 / 20],
    "share": [6, 24, 6 / 24, 6 / 24],
    "percentage_point": [0.4, 0.43, 43 - 40],
    "tally": [2, 3, 2 * 5 + 3],
    "average": [2, 3, 7, mean([2, 3, 7])],
    "large_numbers": [heads(1, 1)],
    "simulation": [1000, 370, 370 / 1000],
    "counting": [3, 4, len(list(product(range(3), range(4))))],
    "at_least": [4, *(pips for pips in DIE if pips >= 4)],
    "at_most": [2, *range(2 + 1)],
    "tree": [2, 2**2],
    "branch": [1 / 4, 1 - 1 / 4],
    "path_rules": [heads(2, 2), tosses(2, lambda coins: coins[0] == coins[1])],
    "product_rule": [1 / 2, 1 / 5, 1 / 2 * 1 / 5],
    "sum_rule": [1 / 10, 3 / 10, 1 / 10 + 3 / 10],
    "opposite": [0.2, 1 - 0.2],
    "with_replacement": [5, 2, 2 / 5],
    "without_replacement": [5, 2, (2 - 1) / (5 - 1)],
    "bernoulli_trial": [0.7, 1 - 0.7],
    "bernoulli_chain": [10, 10, heads(1, 1)],
    "binomial_coefficient": [5, 2, len(list(combinations(range(5), 2)))],
    "bernoulli_formula": [2, 4, heads(4, 2) / heads(4, 4), heads(4, 4), heads(4, 2)],
    "binomial_distribution": [2, heads(2, 0), heads(2, 1), heads(2, 2)],
    "cumulative": [3, 1, heads(3, 0), heads(3, 1), binom.cdf(1, 3, 0.5)],
    "distribution": [0.7, 0.25, 1 - 0.7 - 0.25],
    "histogram": [1, 0.2, 1 * 0.2],
    "two_way_table": [12, 5, 12 - 5],
    "unit_square": [0.4, 0.5, 0.4 * 0.5],
    "conditional": [12, 3, 3 / 12],
    "bayes": [0.06, 0.02, 0.06 / (0.06 + 0.02)],
    "transition_diagram": [0.2, 1 - 0.2],
    "transition_matrix": [0.2, 1 - 0.2, 0.2],
    "state_vector": [1, 0],
    "stationary": [0.1, 0.3, settled(1, 0.1, 0.3), settled(0, 0.3, 0.1)],
    "random_variable": sorted({sum(coins) for coins in product((0, 1), repeat=2)}),
    "expected_value": [10, 0.3, mean([10] * 3 + [0] * 7)],
    "variance": [1, 7, mean([1, 7]), pvariance([1, 7])],
    "standard_deviation": [1, 7, pvariance([1, 7]), pstdev([1, 7])],
    "fair_game": [8, 1 / 4, mean([8, 0, 0, 0])],
    "value": [0.4, 0.6, max(0.4, 0.6)],
    "backward_induction": [2, 8, max(mean([2, 8]), 4), 4],
    "sample": [500, 500],
    "loaded": [0.6, 1 - 0.6],
    "test": [10, RIGHT_REGION[0]],
    "null": [0.5],
    "alternative": [0.5, 0.5],
    "p_value": [6, binomtest(6, 6, 0.5).pvalue],
    "level": [0.05, 0.05 * 100, 100],
    "significant": [RIGHT_REGION[0], RIGHT_REGION[1], RIGHT_REGION[0] - 1],
    "rejection_region": [10, 0.05, *RIGHT_REGION],
    "left_sided": [10, 0.05, *LEFT_REGION],
    "two_sided": [0.05, 0.05 / 2],
    "first_kind": [9, 10, tosses(10, lambda coins: sum(coins) >= 9)],
    "power": [0.1, 1 - 0.1],
    "confidence_interval": [36, 100, 0.95, 0.36 - MARGIN, 0.36 + MARGIN],
    "confidence_level": [0.9, 0.9 * 200, 200],
    "chi_square": [60, 40, (60 + 40) / 2, chisquare([60, 40]).statistic],
    "sigma_rules": [50, 4, 50 - 3 * 4, 50 + 3 * 4],
    "laplace_condition": [64, 0.5, binom.std(64, 0.5)],
    "normal": [0, norm.cdf(0)],
    "continuity": [20, 20 + 0.5],
    "logarithm": [2, 32, log2(32)],
}


@pytest.fixture(params=LANGUAGES)
def lang(request):
    with language(request.param):
        yield request.param


def figures_in(text):
    """Each with how far off it may be. Only a percentage with decimals is rounded."""
    for count, whole, number, decimals, percent in FIGURE.findall(text):
        value = (
            int(count) / int(whole) if whole else float(number.replace(",", ".")) / (100 if percent else 1)
        )
        yield pytest.approx(value, abs=0.005 / 10 ** len(decimals) if percent and decimals else 1e-9)


def test_every_figure_of_an_example_is_right(lang):
    for term in glossary():
        assert not FIGURE.search(term.meaning), term.key
        assert list(figures_in(term.example)) == list(map(float, FIGURES.get(term.key, []))), term.key
    assert set(FIGURES) <= {term.key for term in glossary()}


def test_each_language_has_the_same_terms(lang):
    keys = [(term.section, term.key) for term in glossary()]
    with language("en"):
        assert keys == [(term.section, term.key) for term in glossary()]


def test_a_word_means_one_term(lang):
    words = [{form.lower() for form in (*term.in_any_text, *term.only_in_bold)} for term in glossary()]
    assert [word for word, count in Counter(w for forms in words for w in forms).items() if count > 1] == []


@pytest.mark.parametrize("number", LESSONS)
def test_what_a_lesson_defines_in_bold_is_in_the_glossary(lang, number):
    known = {form.lower() for term in glossary() for form in (*term.in_any_text, *term.only_in_bold)}
    blocks = find_lesson(number).blocks()
    texts = [
        block.markdown
        for block in blocks
        if isinstance(block, Prose) and {"lab", "signpost"}.isdisjoint(block.tags)
    ]
    texts += [block.prose for block in blocks if isinstance(block, PanelCall)]
    texts += [idea.rule for idea in find_lesson(number).ideas().values()]
    bold = {words.rstrip(".:") for words in re.findall(r"\*\*(.+?)\*\*", "\n".join(texts))} - EMPHASIS
    defined = {words for words in bold if words[0].isalpha() and not words.endswith("?")}
    assert defined and {words for words in defined if words.lower() not in known} == set()


def test_no_explanation_has_the_answer_to_a_guess(lang):
    shares = [
        (term.key, figure.expected)
        for term in glossary()
        for figure in figures_in(term.example)
        if 0 < figure.expected < 1
    ]
    guesses = [guess for number in LESSONS for guess in find_lesson(number).guesses().values()]
    answers = [float(guess.chance) for guess in guesses if guess.chance]
    assert (
        answers and [key for key, share in shares for answer in answers if abs(share - answer) < 0.005] == []
    )


def test_the_youngest_get_short_sentences(lang):
    plain = [term for term in glossary() if term.section in ("game", "basics")]
    sentences = [each for term in plain for each in re.split(r"[.:] ", f"{term.meaning} {term.example}")]
    assert [sentence for sentence in sentences if len(sentence.split()) > 18] == []


def test_the_page_has_every_term_with_its_example(lang):
    text = " ".join(block.html.striptags() for block in build_page("glossary", lang).blocks)
    for term in glossary():
        assert f"{term.name} {term.meaning}" in text and term.example in text


def test_a_page_brings_the_explanations_once_and_no_reply_repeats_them():
    page, meaning = build_page("lesson3", "en"), "A number that says how likely something is."
    assert page_html(page, Frame("lesson3.html", "../", "page.css", "page.js", {})).count(meaning) == 1
    replies = json.dumps([panel.reply().picture for panel in page.panels])
    assert meaning not in replies and "wp-term" not in replies
