"""An exercise whose answer is a term in p. Two terms are the same if they are equal at random points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from wizardprob.classroom.marking.base import AnyExercise, Feedback, Mistake, right
from wizardprob.classroom.marking.calculation import evaluate
from wizardprob.classroom.marking.exercises import as_written
from wizardprob.classroom.marking.grammar import Node, latex, parse
from wizardprob.classroom.marking.question import question_of
from wizardprob.classroom.marking.reading import Reading, by_author, by_pupil, disagreement
from wizardprob.classroom.marking.sentences import calculations
from wizardprob.classroom.marking.tokens import as_typed
from wizardprob.exact.mathml import mathml
from wizardprob.support.language import InputError, _, either, quoted

_PRIME = 1_000_003  # the denominator of the chances at which terms are compared


@dataclass(frozen=True)
class TermExercise(AnyExercise):
    """A question whose answer is a term in p, and perhaps in the counts n and k. q stands for 1 - p.

    >>> TermExercise("At least once in two tries?", "", "1-(1-p)^2").check("p + pq").verdict
    'right'
    """

    _substance = "[pqnk]"
    working: str
    mistakes: tuple[Mistake, ...] = ()

    @property
    def answer_text(self) -> str:
        return as_written(self.working)

    @property
    def working_html(self) -> str:
        return mathml(latex(by_author(self._read, self.working)))

    @property
    def typical_mistakes(self) -> tuple[Mistake, ...]:
        for mistake in self.mistakes:
            by_author(self._read, mistake.working)
        return tuple(Mistake(as_written(working), hint) for working, hint in self.mistakes)

    def check(self, text: str) -> Feedback:
        term = by_pupil(self._read, text)[1]
        if _is_same(term, by_author(self._read, self.working)):
            return right()
        for working, hint in self.mistakes:
            if _is_same(term, by_author(self._read, working)):
                return Feedback("mistake", hint)
        if not _letters(term):
            return Feedback("wrong", _("A term with a letter is asked for, not a number."))
        return Feedback("wrong", _("Try your term with a case that you know, such as p = 1/6."))

    def _read(self, text: str, decimal_mark: str) -> tuple[Reading, Node]:
        """The last term of a chain. The others must equal it, but for a letter that is its name."""
        runs = calculations(text, question_of(self.question), decimal_mark, "pqnk")
        if not runs:
            raise InputError(_("Type a term first, such as 1-(1-p)^3."))
        *others, last = [run for run in runs if as_typed(run) not in ("P", "n", "N", "k")] or runs[-1:]
        term = parse(last)
        for other in others:
            if not _is_same(parse(other), term):
                raise disagreement(as_typed(other), as_typed(last))
        workings = " ".join([self.working, *dict(self.mistakes)]).lower()
        known = {"p", *re.findall(r"[nk](?=[pqnk]*\b)", workings)}
        if unknown := _letters(term) - known - {"q"}:
            given, letters = quoted(min(unknown)), either(*sorted(known))
            raise InputError(_("{given} is not known here. Use {letters}.", given=given, letters=letters))
        evaluate(term, next(_points(term)))  # What cannot be worked out is refused here.
        return Reading(as_typed(last), latex(term)), term


def _letters(node: Node) -> set[str]:
    return {node.text} if node.kind == "letter" else set().union(*map(_letters, node.parts))


def _is_same(typed: Node, other: Node) -> bool:
    return all(evaluate(typed, point).equals(evaluate(other, point)) for point in _points(typed))


def _points(term: Node) -> Iterator[dict[str, Fraction]]:
    """Values for the letters. They follow from the term, so its verdict never changes."""
    luck = Random(latex(term).replace("{,}", "."))
    for quarter in range(4):
        p = Fraction(1 + int((quarter + luck.random()) / 4 * (_PRIME - 1)), _PRIME)
        n = 6 + 2 * quarter + int(2 * luck.random())
        yield {"p": p, "q": 1 - p, "n": Fraction(n), "k": Fraction(2 + quarter)}
