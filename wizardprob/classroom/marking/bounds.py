"""Read a region of numbers: n ≥ 17, {83; …; 420}, [0.18; 0.26], 'at most 5 or more than 20'."""

import re
from itertools import groupby
from typing import NamedTuple

from wizardprob.classroom.marking.calculation import Answer, answer_of, evaluate
from wizardprob.classroom.marking.functions import with_arguments_parted
from wizardprob.classroom.marking.grammar import ENDS, MATHEMATICS, OPERATORS, STARTS, Node
from wizardprob.classroom.marking.question import QuestionWords
from wizardprob.classroom.marking.reading import not_understood, several_readings
from wizardprob.classroom.marking.rounding import step_of_sum
from wizardprob.classroom.marking.tokens import Token, as_typed, cleaned, neighbours, tokens
from wizardprob.classroom.marking.vocabulary import folded, vocabulary
from wizardprob.support.language import InputError, _

# A region is matched by its shape, which has one character for each token: N is a number and V a letter.
_SHAPES = {
    **{sign: sign for sign in "{}⟦⟧<>≤≥…;∪∞±∅="},
    **{"upwards": "↑", "downwards": "↓", "from": "f", "to": "t", "between": "b", "and": "&", "or": "∪"},
    **{",": ";", "∨": "∪", "∧": "&", "∈": "=", "so": "="},
}
_PART = re.compile(
    r"""(?P<rising>N[<≤]V[<≤][N∞]) | (?P<falling>N[>≥]V[>≥]N)
      | (?P<around>N±N|[⟦⟧]N±N[⟦⟧])
      | (?P<interval>[⟦⟧][N∞][;…t][N∞][⟦⟧])
      | V?(?:(?P<span>f?NtN|f?N…N(?![…;])|bN&N)|(?P<above>[>≥]N↑?|f?N(?:↑|t∞)|fN)|(?P<below>[<≤]N|N↓|tN))
      | (?P<above_mirrored>N[<≤]V) | (?P<below_mirrored>N[>≥]V)
      | (?P<list>\{[N…;∞]*\}|∅|N(?:;?…|;[N∞]|(?<=…)[N∞])*)""",
    re.VERBOSE,
)
_COMPARING = ("<", ">", "≤", "≥")
_NO_COUNT = r"\b[pqσμαβ](?= ?[<>≤≥=∈]|$)"
_SPELLINGS = {
    r"= ?> ?(?=[0-9]|[a-zA-Z] ?(?:=>|$))|> ?=": "≥",
    r"= ?<|< ?=": "≤",
    r"\{ ?[^\W\d][^|:{}]*[|:]([^{}]*)\}": r"\1",  # {k | k ≥ 83}
    r"(?<![^ ,;])(?<![-+*/·<>≤≥=] )[^\W\d]\u0304? ?[=≈∈:](?!>)": " ",  # A = or X ∈
    r"\+ ?-": "±",
    r"-∞": "∞",
    r"([;,…|] ?|[^\W\d] ?≤ ?)n(?= ?(?:[\[\])}]|$))": r"\1∞",  # [52; n]
    # [83,420] and (82,421), unless they are calculated with
    r"(?<![^ =∪])(?<![-+*·/;] )([\[\](] ?-?[0-9∞]+ ?%?),([0-9∞]+ ?%? ?[\[\])])(?! ?[-+*·/:^])": r"\1;\2",
    r"(\.[0-9]+[ %)]*),(?![0-9]+(?![0-9.]))": r"\1;",  # [0.18,0.26], unlike 1.234,5
    r"(?<![0-9]),": ", ",
    r"(?<=[\[;]) ?≈": "",
}


class Stretch(NamedTuple):
    """The numbers between two ends. An end that is None lies at the end of what is possible."""

    low: Answer | None
    high: Answer | None
    without_low: bool = False
    without_high: bool = False


def read_region(typed: str, question: QuestionWords, decimal_mark: str, is_whole: bool) -> list[Stretch]:
    """A region as the union of some stretches. One that `is_whole` may list its numbers with bare commas."""
    if re.search(r"[<>≤≥=;\[] ?\?|\? ?[<≤;\]]", cleaned(typed)):
        raise InputError(_("One bound is still missing."))
    if labelled := re.fullmatch(r"(.*\b[0-9].*[^\W\d]): ?([\[\]({].*)", cleaned(typed)):  # 95 % CI: [3; 8]
        raise not_understood(*labelled.groups())
    if is_whole and re.search(_NO_COUNT, typed):
        raise not_understood(re.findall(_NO_COUNT, typed)[0], re.sub(_NO_COUNT, "n", typed))
    text = _with_semicolons(with_arguments_parted(cleaned(typed)), is_whole)
    for pair in re.finditer("([0-9]+),([0-9]+)", text if is_whole else ""):
        if int(pair[2]) == int(pair[1]) + 1 > 1:  # 51,52 may be the start of a list.
            raise several_readings(pair[0], *(text.replace(pair[0], number) for number in pair.groups()))
    pieces = _tokens(text, decimal_mark)
    shaped = [token._replace(kind=_shape(pieces, index, question)) for index, token in enumerate(pieces)]
    if strays := [token.typed for token in shaped if token.kind == "?"]:
        rest = as_typed([token for token in shaped if token.kind != "?"])
        may_negate = any(folded(stray) in vocabulary().changing or stray in "∉¬≠" for stray in strays)
        offered = re.findall(r"\((.*)\)", strays[0]) or [rest]  # P(X ≥ 83)
        raise not_understood(strays[-1], *([] if may_negate else offered))
    stretches = groupby(zip(shaped, pieces, strict=True), lambda pair: pair[0].kind)
    runs = [[token for _shaped, token in run] for kind, run in stretches if kind == "N"]
    shape = re.sub(r"([NV])\1+", r"\1", "".join(token.kind for token in shaped)).replace(" ", "").strip("=;")
    if "=" in shape:  # X ≥ 83, so {83; …; 420}
        forms = [list(form) for is_link, form in groupby(shaped, lambda x: x.kind == "=") if not is_link]
        raise several_readings(typed, *(as_typed(form).rstrip(",;") for form in forms))
    if shape == "N∪N" and not is_whole:
        raise several_readings(typed, "; ".join(map(as_typed, runs)))
    return _stretches(shape, _numbers(runs, is_percent=shape.endswith("%")))


def _with_semicolons(text: str, is_whole: bool) -> str:
    """The text with a semicolon for each comma that parts two numbers, and one spelling for each sign."""
    if is_whole:
        text = re.sub(r"\[([^][]*…[^][]*)\]|\(([^()]*…[^()]*)\)", r"{\1\2}", text)  # With dots, it is a list.
    if is_whole and not re.search(r"[;|]|[0-9](, |\.)[0-9]", text):
        listed = r"\{[^<>≤≥}]*\}|(?<![^ =:])(?=[0-9,… ]*(?:…|,[0-9]+,))[0-9,… ]+$"
        text = re.sub(listed, lambda members: members[0].replace(",", ";"), text)
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    return text.translate(str.maketrans("[]", "⟦⟧"))  # so that the tokens keep them apart from round ones


def _tokens(text: str, decimal_mark: str) -> list[Token]:
    """The tokens, in which round brackets are left to calculations: (3; 8) becomes ]3; 8[."""
    found = tokens(text, vocabulary().regions, decimal_mark)
    pieces = [token for token in found if token.kind not in ("is", "")]
    kinds, opened = {token.kind for token in pieces}, []
    is_dash_a_minus = kinds & {*_COMPARING, "to", "between", "±"} or {"⟦", ";"} <= kinds
    for index, token in enumerate(pieces):
        kind, (before, after) = token.kind, neighbours(pieces, index)
        if kind == "(":
            opened.append(index)
        elif kind in (";", ",", "±") and opened:
            pieces[opened.pop()] = Token("⟧", "⟧", spaced=True)
        elif kind == ")":
            pieces[index] = token if opened else Token("⟦", "⟦")
            del opened[-1:]
        elif kind == "-" and before.kind in ENDS and not opened and not is_dash_a_minus:
            pieces[index] = token._replace(kind="to")
        elif kind == "+" and after.kind not in STARTS:
            pieces[index] = token._replace(kind="upwards")
        elif kind in (":", "of", "*") and not (before.kind in ENDS and after.kind in (*STARTS, "-")):
            pieces[index] = token._replace(kind="gap" if token.typed == ":" else "word")
    return pieces


def _shape(pieces: list[Token], index: int, question: QuestionWords) -> str:
    """What is harmless has a space for its shape, and what is not understood has the shape '?'."""
    token, (before, after) = pieces[index], neighbours(pieces, index)
    if token.kind in _SHAPES or token.kind in MATHEMATICS:
        return "%" if token.kind == "%" and before.kind in "⟦⟧" else _SHAPES.get(token.kind, "N")
    if token.text == "h0":  # A region is not the hypothesis, but where that is rejected.
        return " " if any(vocabulary().topics.get(each.text) == "rejection" for each in pieces) else "?"
    is_letter = token.is_spoken and len(token.typed) == 1
    is_compared = token.is_spoken and before.kind in _COMPARING and not before.is_spoken
    if is_letter and (is_compared or after.kind in (*_COMPARING, *OPERATORS, "from", "to", "between")):
        return "V"
    if question.allows(token) and not (is_letter and before.kind in MATHEMATICS):
        return "V" if is_compared else " "
    return "?"


def _numbers(runs: list[list[Token]], is_percent: bool) -> list[Answer]:
    """The values. One per cent sign holds for both numbers of '[18; 26] %' and of '34 ± 3.3 %'."""
    numbers = list(map(answer_of, runs))
    has_percent = any(number.tree.kind == "%" for number in numbers)
    for index, number in enumerate(numbers):
        if number.tree.kind != "%" and (is_percent or (has_percent and number.step and number.value > 1)):
            numbers[index] = answer_of([*runs[index], Token("%", "%")])
    return numbers


def _stretches(shape: str, numbers: list[Answer]) -> list[Stretch]:
    shape, position, link = re.sub(";(?=[&∪])|%$", "", shape), 0, "∪"
    found: list[Stretch] = []
    while link in "∪&;" and (match := _PART.match(shape, position)):
        own = numbers[shape.count("N", 0, position) : shape.count("N", 0, match.end())]
        stretches = _part(str(match.lastgroup), match[0], own)
        if any(low and high and low.value > high.value for low, high, *_without in stretches):
            raise InputError(_("No number lies in that region. Check the order of its ends."))
        common = _common(found[-1], *stretches) if link != "∪" and found and len(stretches) == 1 else None
        found = [*found[:-1], common] if common else found + stretches
        if match.end() == len(shape):
            return found
        link, position = shape[match.end()], match.end() + 1
    forms = "n ≥ 17, {83; …; 420}, [3; 8]"
    raise InputError(_("That cannot be read as a region. Write it like one of these: {forms}.", forms=forms))


def _common(first: Stretch, second: Stretch) -> Stretch | None:
    """What lies between a lower and an upper bound that 'and' joins, if anything does."""
    above, below = (first, second) if first.low else (second, first)
    if above.low and below.high and not (above.high or below.low) and above.low.value <= below.high.value:
        return Stretch(above.low, below.high, above.without_low, below.without_high)
    return None


def _part(kind: str, shape: str, numbers: list[Answer]) -> list[Stretch]:
    if kind == "list":
        return _listed(shape.strip("{}").replace(";", ""), numbers)
    first, last = (numbers[0], numbers[-1]) if numbers else (None, None)
    if kind == "interval":
        low, high = first if shape[1] == "N" else None, last if shape[-2] == "N" else None
        return [Stretch(low, high, shape[0] != "⟦", shape[-1] != "⟧")]
    if kind == "rising":
        return [Stretch(first, last if shape[-1] == "N" else None, shape[1] == "<", shape[3] == "<")]
    if kind == "falling":
        return [Stretch(last, first, shape[3] == ">", shape[1] == ">")]
    if kind == "around":
        return [Stretch(_moved("-", *numbers), _moved("+", *numbers))]
    strict = "<" in shape or ">" in shape
    return [Stretch(None if "below" in kind else first, None if "above" in kind else last, strict, strict)]


def _moved(sign: str, middle: Answer, width: Answer) -> Answer:
    """One end of 'middle ± width'. Made of two plain numbers, it is one too."""
    end = evaluate(Node(sign, (middle.tree, width.tree if width.step else Node("(", (width.tree,)))))
    return end._replace(step=step_of_sum(end.tree), typed=f"{middle.typed} ± {width.typed}")


def _listed(shape: str, numbers: list[Answer]) -> list[Stretch]:
    """The members of a list such as {0; 1; …; 5; 9}."""
    is_in_steps = not shape.startswith("NN…") or numbers[1].value - numbers[0].value == 1
    if "∞" in shape.removesuffix("…∞") or shape == "…" or not is_in_steps:
        raise InputError(_("Dots can only stand for numbers in steps of one."))
    stretches = [Stretch(number, number) for number in numbers]
    for dots in re.finditer("…", shape):
        count = shape.count("N", 0, dots.start())
        stretches.append(Stretch(numbers[count - 1] if count else None, next(iter(numbers[count:]), None)))
    return stretches
