"""Read an answer that is a number: bare or in a sentence, in one form or in several that agree."""

import re
from functools import lru_cache, partial
from itertools import accumulate, pairwise

from wizardprob.classroom.marking.calculation import Answer, answer_of
from wizardprob.classroom.marking.grammar import ENDS
from wizardprob.classroom.marking.question import QuestionWords, question_of
from wizardprob.classroom.marking.reading import Reading, by_author, by_pupil, disagreement, several_readings
from wizardprob.classroom.marking.rounding import agrees
from wizardprob.classroom.marking.sentences import calculations
from wizardprob.classroom.marking.tokens import Token
from wizardprob.support.language import InputError, _, current_language


def parse_answer(text: str) -> Answer:
    """The value of a number or a calculation. Of two forms it is the more exact, and of a chain the last.

    >>> [str(parse_answer(text).value) for text in ("0,167", "1-(5/6)^3", "(7 über 3)", "4/6 (67%)")]
    ['167/1000', '91/216', '35', '2/3']
    """
    exact, last = by_pupil(partial(read_number, question_of(""), False), text)[1]
    return last if "=" in text else exact


def worked_out(working: str) -> Answer:
    """The value of a calculation that an author wrote."""
    return _worked_out(working, current_language())


@lru_cache(maxsize=2048)
def _worked_out(working: str, _language: str) -> Answer:
    return by_author(partial(read_number, question_of(""), False), working)[0]


def read_number(
    question: QuestionWords, is_count: bool, text: str, mark: str
) -> tuple[Reading, list[Answer]]:
    """An answer's most exact form, and its last one. Where a count may be meant, '35 of 36' is in doubt."""
    forms = [form for run in calculations(text, question, mark) for form in _forms(run, question)]
    if not forms:
        raise InputError(_("Type your answer first, such as 1/6, 0.167 or 16.7 %."))
    exact = min(forms, key=lambda form: (form.rounded, form.step or 0))
    for form in forms:
        if is_count and form.tree.kind == "among":
            raise several_readings(form.typed, form.tree.parts[0].text, str(form.value))
        if question.unit and form.tree.kind == "%":  # 130 % is no number of points.
            raise several_readings(form.typed, form.typed.rstrip("% "), str(form.value))
        if not agrees(form, exact):
            first, second = (each.typed for each in forms if each is form or each is exact)
            raise disagreement(first, second, forms[-1].typed)
    plain, latex = forms[0].typed, forms[0].latex
    for before, form in pairwise(forms):
        plain += (" = " if before.equals(form) else " ≈ ") + form.typed
        latex += (" = " if before.equals(form) else r" \approx ") + form.latex
    return Reading(plain, latex), [exact, forms[-1]]


def _forms(run: list[Token], question: QuestionWords) -> list[Answer]:
    """One form, or two where the last bracket gives the value again: '4/6 (67 %)', unlike '3(1/6)'."""
    whole = answer_of(run)
    if question.unit and whole.tree.kind == "among" and whole.tree.parts[1].text == str(question.total):
        return [answer_of(run[:1])]  # 35 of the 210
    if re.fullmatch("number / number [-/] number %", " ".join(token.kind for token in run)):
        front, back = answer_of(run[:3]), answer_of(run[4:])  # 2/3 - 67 %
        return [front, back] if agrees(back, front) else [whole]
    depths = list(accumulate(((token.kind == "(") - (token.kind == ")") for token in run), initial=0))
    start = max(index for index, depth in enumerate(depths[:-1]) if not depth)
    if not start or run[start].kind != "(" or run[start - 1].kind not in ENDS:
        return [whole]
    front, back = answer_of(run[:start]), answer_of(run[start + 1 : -1])
    if back.step and back.typed.endswith("%"):
        return [front, back]
    is_a_factor = front.tree.kind == "(" or ("(" in front.typed and not back.step)  # 2 (1/3) (2/3)
    if is_a_factor or not run[start].spaced:
        return [whole]
    is_again = agrees(front, back) or agrees(back, front)
    if is_again and (back.tree.kind not in "+-" or front.typed.endswith("%")):  # unlike 0.5 (1 - 0.5)
        return [front, back]
    if front.typed.isdigit() and not back.step:
        return [whole]
    raise several_readings(whole.typed, f"{front.typed} · ({back.typed})", front.typed, back.typed)
