"""Find the calculations in an answer. Every other token is harmless, or else the answer is in doubt."""

import re
from itertools import groupby, pairwise

from wizardprob.classroom.marking.grammar import ENDS, MATHEMATICS, NUMBERS, OPERATORS, STARTS
from wizardprob.classroom.marking.question import NAMING, QuestionWords
from wizardprob.classroom.marking.reading import not_understood, several_readings
from wizardprob.classroom.marking.tokens import NOTHING, Token, as_typed, cleaned, neighbours, tokens
from wizardprob.classroom.marking.vocabulary import vocabulary

_DECORATION = re.compile(r"""^[a-h]\) | [:;]-?[)D]$|^["'‚‘](.*)["'‘’]$""")  # a), a smiley, or quotes
_TORN_DECIMAL = re.compile(r"([0-9]+)(?: [.,] ?|[.,] |(?<=^0)·)([0-9]+ ?%?)")
_EXCLAIMED = re.compile(r"[^!]*(?:[^\W\d]{2}|[.,/])[^!]*(?<=[0-9])!|[0-9]{2}!")  # It is 35!
_FORMULAS = {"σ": r"(?:√|sqrt)\(n[ ·*]*p[ ·*]*(?:q|\(1 ?- ?p\))\)", "μ": r"\bn[ ·*]*p"}
_GAP = Token("gap", "")


def calculations(
    text: str, question: QuestionWords, decimal_mark: str, letters: str = ""
) -> list[list[Token]]:
    """The calculations of an answer, in their order. `letters` are those that a term may hold."""
    pieces = _in_their_roles(_tokens(text, decimal_mark, letters))
    topics = vocabulary().topics
    for index, (name, link) in enumerate(pairwise(pieces)):  # A number of deviations is not 'the deviation'.
        if link.kind in NAMING and name.text != "z" and topics.get(name.text, 0) == topics.get(question.unit):
            pieces[index] = Token("misnamed", name.typed)
    pieces = _without_quotations(_without_subject(pieces, question), question)
    pieces = [token for index, token in enumerate(pieces) if not _is_a_unit_within(pieces, index, question)]
    strays = [token.typed for index, token in enumerate(pieces) if _is_stray(pieces, index, question)]
    if strays:
        named = max((index for index, token in enumerate(pieces) if token.kind in NAMING), default=0)
        is_plain = not any(token.typed in strays for token in pieces[named:])
        runs = _runs(pieces[named:] if is_plain else pieces)
        is_torn = any(run[-1].kind in OPERATORS for run in runs)  # No part of 2*abs(3) is worth offering.
        raise not_understood(strays[0], *([] if is_torn else map(as_typed, runs)))
    return _runs(pieces)


def _tokens(text: str, decimal_mark: str, letters: str) -> list[Token]:
    text = _DECORATION.sub(r"\1", cleaned(text))
    text = re.sub(rf"(/[0-9]+)-?(?:{'|'.join(vocabulary().part_endings)})\b", r"\1", text)  # 1/6th
    text = re.sub(r"(?<![^\W\d])([a-z])\. ?([a-z])\.", r"\1 \2 ", text)  # i.e.
    precision = "|".join(word for word, cue in vocabulary().cues.items() if cue == "precision")
    text = re.sub(rf"(?i)(?: ?\(| )(?:to |auf )?[1-9] ?(?:{precision})[. ]*\)?$", "", text)  # (2 dp)
    powers = "|".join(word for word, sign in vocabulary().signs.items() if sign in ("^", "²", "³"))
    base = re.search(rf"(?i)([0-9]+) ?/ ?([0-9]+)(?= ?(?:{powers})(?![a-z])| \^)", text)  # 5/6 cubed
    if base and not re.search(rf"(?i)(?:{powers}|\^) ?$", text[: base.start()]):  # unlike 5 hoch 3/6 hoch 3
        bracketed = base.expand(r"(\1/\2)"), base.expand(r"\1/(\2)")
        raise several_readings(text, *(text[: base.start()] + b + text[base.end() :] for b in bracketed))
    if torn := _TORN_DECIMAL.fullmatch(text):
        raise several_readings(text, decimal_mark.join(torn.groups()))
    if _EXCLAIMED.fullmatch(text):
        raise several_readings(text, text[:-1], re.sub("([0-9.,]+!)$", r"(\1)", text))
    text = re.sub(r"-(?=[pqnk]{3,}\b)", "- ", text)  # no hyphen
    for name, formula in () if letters else _FORMULAS.items():  # n · p = 35 says what μ = 35 says.
        text = re.sub(f"{formula}(?= ?[=≈])", name, text)
    found: list[Token] = []
    for token in tokens(text, vocabulary().signs, decimal_mark):
        if token.kind == "word" and set(token.typed.lower()) <= set(letters):
            found += [Token("letter", letter, letter.lower(), token.spaced) for letter in token.typed]
        elif token.kind == "…" and found and re.fullmatch(r"[0-9]+\.[0-9]+", found[-1].text):
            found[-1] = found[-1]._replace(kind="endless", typed=found[-1].typed + "…")
        else:
            found.append(token._replace(kind="number", text="1e99") if token.kind == "∞" else token)
    return found


def _in_their_roles(pieces: list[Token]) -> list[Token]:
    """Tell signs from what only looks like them: '5 times 7' and '35 times', '2(3+4)' and '35 (fools)'."""
    for index in reversed(range(len(pieces))):
        pieces[index] = pieces[index]._replace(kind=_role(pieces, index))
    opened: list[int] = []
    for index, token in enumerate(pieces):
        if token.kind == "(":
            opened.append(index)
        elif token.kind == ")" and opened:
            start = opened.pop()
            if any(inner.kind not in MATHEMATICS for inner in pieces[start:index]):
                pieces[start], pieces[index] = _GAP, _GAP
    return pieces


def _role(pieces: list[Token], index: int) -> str:
    token, (before, after) = pieces[index], neighbours(pieces, index)
    follows_value = before.kind in ENDS or before.kind == "article"
    is_between = follows_value and after.kind in (*STARTS, "-")
    if token.text == "x" or token.typed == "×":
        return "*" if is_between else "word"
    if token.kind == "article" and (after.kind in ("part", "multiple", "%", "‰", "of") or after.text == "in"):
        return "one"
    is_before_a_fraction = neighbours(pieces, index + 1)[1].kind in ("/", "part")
    if token.kind == "and" and before.text.isdigit() and is_before_a_fraction:  # 2 and a third
        return "+"
    is_before_a_value = after.spaced and not token.spaced  # Step 2: 35
    may_follow_a_unit = token.spaced and any(each.kind == "number" for each in pieces[:index])  # 210 dice : 6
    if token.typed == ":" and (is_before_a_value or not (follows_value or may_follow_a_unit)):
        return "is"
    if token.typed == "-" and not token.spaced and after.kind == "word" and len(after.text) > 1:  # 35-mal
        return "gap"
    if token.typed == "!" and (not follows_value or before.kind == "%"):
        return "gap"
    needs_both_sides = token.is_spoken and token.kind in (*OPERATORS, "from", "to") and token.kind not in "+-"
    is_a_word = (needs_both_sides and not is_between) or (token.kind == "²" and not follows_value)
    return "word" if is_a_word else token.kind


def _without_subject(pieces: list[Token], question: QuestionWords) -> list[Token]:
    """The tokens without 'The chance of at least 2 reds', if that only repeats the question."""
    repeats = [_is_repeated(before, token, question) for before, token in pairwise([NOTHING, *pieces])]
    for end in reversed(range(1, [*repeats, False].index(False))):
        noun = next((token for token in reversed(pieces[:end]) if token.text), NOTHING)
        is_named = pieces[0].is_spoken and noun.kind == "word" and noun.text[1:] and question.allows(noun)
        if pieces[end].kind in NAMING and is_named and any(token.kind in STARTS for token in pieces[end:]):
            return pieces[end:]
    return pieces


def _is_repeated(before: Token, token: Token, question: QuestionWords) -> bool:
    if token.kind == "number":
        is_quoted = token.text in question.said and (before.text, token.text) in question.pairs
        return is_quoted or f"={token.text}" in question.events
    is_other = token.text in vocabulary().things and token.text not in question.words
    return token.text in question.said or token.kind == "%" or (question.allows(token) and not is_other)


def _without_quotations(pieces: list[Token], question: QuestionWords) -> list[Token]:
    """The tokens without the 'had neither' or 'in 30 throws' of a question. What leads to a value stays."""
    kept, things = list(pieces), vocabulary().things
    for index, token in reversed(list(enumerate(pieces))):
        before, after = neighbours(pieces, index)
        is_quoted = {(before.text, token.text), (token.text, after.text)} & question.pairs
        is_count = token.kind == "number" and things.get(after.text) not in (None, things.get(question.unit))
        if is_count and (token.text in question.said) != (after.text in question.words):
            continue  # Where 2 reds of 5 dice are asked for, '5 reds' and '2 fools' are other events.
        word = before if token.kind == "number" else token
        is_prose = word.is_spoken and word.kind not in (*MATHEMATICS, *NAMING, "name")
        if is_quoted and is_prose and neighbours(kept, index)[1].kind not in MATHEMATICS:
            kept[index] = _GAP
            if is_count:
                kept[index + 1] = _GAP
    return kept if any(token.kind in STARTS for token in kept) else pieces


def _is_a_unit_within(pieces: list[Token], index: int, question: QuestionWords) -> bool:
    """As in '210 dice : 6' and '96€-28€', or the sign before one, as in '1.93·σ'."""
    token, (before, after) = pieces[index], neighbours(pieces, index)
    if token.typed in ("*", "·"):
        return after.kind == "word" and after.text == question.unit
    signs = "+-*/:" if token.text in vocabulary().measures else "+*/:" * after.spaced
    is_within = before.kind == "number" and after.kind in tuple(signs)
    return is_within and token.kind == "word" and token.text not in ("x", "a") and question.allows(token)


def _is_stray(pieces: list[Token], index: int, question: QuestionWords) -> bool:
    """A letter or a name such as P(X = 2) may be a label, as long as nothing is calculated with it."""
    token, (before, after) = pieces[index], neighbours(pieces, index)
    if token.kind != "name" and not (token.kind == "word" and len(token.text) == 1 and token.is_spoken):
        return token.kind not in MATHEMATICS and not question.allows(token)
    if before.kind in MATHEMATICS or after.kind in MATHEMATICS:  # Only a unit, or the x of '35x', may follow.
        is_times = token.text == "x" and before.text.isdigit() and pieces[index - 2].kind != "/"
        return after.kind in (*NAMING, *MATHEMATICS) or not (is_times or token.text == question.unit)
    is_label = (before.kind in NAMING or after.kind in NAMING) and question.allows_label(token)
    return not (is_label or token.text in vocabulary().harmless)


def _runs(pieces: list[Token]) -> list[list[Token]]:
    """The stretches of mathematics. A number right after another begins a new one: '2/3 67 %'."""
    runs: list[list[Token]] = []
    for is_mathematics, stretch in groupby(pieces, lambda token: token.kind in MATHEMATICS):
        last = NOTHING
        for token in stretch if is_mathematics else ():
            if last is NOTHING or (token.kind in NUMBERS and last.kind in (*NUMBERS, "%")):
                runs.append([])
            runs[-1].append(token)
            last = token
    return runs
