"""The grammar of a calculation: from tokens to a tree, and from the tree to LaTeX."""

import re
from typing import NamedTuple

from wizardprob.classroom.marking.functions import FUNCTIONS, name_of
from wizardprob.classroom.marking.tokens import NOTHING, Token
from wizardprob.support.language import InputError, _, record

MAX_DEPTH = 20

NUMBERS = ("number", "mixed", "periodic", "endless")
STARTS = (*NUMBERS, "letter", "one", "part", "multiple", "function", "(", "√")  # tokens that begin a value
ENDINGS = ("%", "‰", "!", "²", "³", "part", "multiple")  # those that follow one, and change it
ENDS = (*NUMBERS, *ENDINGS, "letter", "one", ")")
OPERATORS = ("+", "-", "*", "/", ":", "^", "of", "choose")
MATHEMATICS = (*STARTS, *ENDS, *OPERATORS, "next")  # 'next' parts the arguments of a function

_LATEX = {  # {0} and {1} are the parts; {2} and {3} the same without their outer brackets
    **{sign: f"{{0}} {sign} {{1}}" for sign in "+-:"},
    **dict.fromkeys(("/", "among"), r"\frac{{{2}}}{{{3}}}"),
    **{"*": r"{0} \cdot {1}", "^": "{{{0}}}^{{{3}}}", "√": r"\sqrt{{{2}}}"},
    **{"(": r"\left({0}\right)", "negative": "-{0}", "mixed": "{0}{1}", "choose": r"\binom{{{2}}}{{{3}}}"},
    **{"%": r"{0}\,\%", "‰": r"{0}\,\text{{‰}}", "!": "{0}!"},
}


class Node(NamedTuple):
    """A calculation as a tree: a sign or a function with what it applies to, or a number or letter."""

    kind: str
    parts: tuple["Node", ...] = ()
    text: str = ""  # the digits, the letter, or the function's name


def number(text: object) -> Node:
    """The tree of some digits."""
    return Node("number", text=str(text))


def parse(tokens: list[Token]) -> Node:
    """The tree of a calculation. Every token must have its place in it."""
    parser = _Parser(tokens[::-1])
    tree = parser.sum()
    if parser.tokens:
        raise _unreadable()
    return tree


def _unreadable() -> InputError:
    return InputError(_("A number, a sign or a bracket is missing. Write it like 1/6, 16.7 % or 1-(1/2)^3."))


class _Parser:
    """Recursive descent. A fraction bar binds tighter than `*` and `:`, so `1/6 : 1/3` is a half."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.depth, self.last = tokens, 0, NOTHING

    def peek(self) -> str:
        return self.tokens[-1].kind if self.tokens else ""

    def take(self, *kinds: str) -> str:
        if self.peek() not in kinds:
            return ""
        self.last = self.tokens.pop()
        return self.last.kind

    def sum(self) -> Node:
        left = self.product()
        while sign := self.take("+", "-"):
            left = Node(sign, (left, self.product()))
        return left

    def product(self) -> Node:
        left = self.fraction()
        while (sign := self.take("*", ":", "of")) or self._unwritten_times():
            if sign == "of":  # 1 of 6, but 1/6 of 210
                sign = "among" if left.text.isdigit() else "*"
            left = Node(sign or "*", (left, self.fraction()))
        return left

    def _unwritten_times(self) -> bool:
        is_a_factor = self.peek() == "number" and self.last.kind in (")", "!")  # (1/6)2, 2!5!
        return is_a_factor or self.peek() in ("(", "√", "letter", "function")

    def fraction(self) -> Node:
        left = self.signed()
        while self.take("/"):
            right = self.signed()
            if right.kind == "%" and left.text.isdigit() and right.parts[0].text.isdigit():  # 200/3 %
                left = Node("%", (Node("/", (left, *right.parts)),))
            else:
                left = Node("/", (left, right))
        return left

    def signed(self) -> Node:
        return Node("negative", (self.power(),)) if self.take("+", "-") == "-" else self.power()

    def power(self) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise InputError(_("That has too many brackets or powers inside each other."))
        base = self.atom()
        if self.take("choose"):
            base = Node("choose", (base, self.atom()))
        for _ending in range(3):
            if self.take(*ENDINGS):
                base = _ended(base, self.last)
        if self.take("^"):
            base = Node("^", (base, self.signed()))
        self.depth -= 1
        return base

    def atom(self) -> Node:
        if self.take("one") or self.peek() in ("part", "multiple"):  # 'a half' and 'half' are one half
            return number(1)
        kind, text = self.take(*STARTS), self.last.text
        if kind == "√":
            return Node("√", (self.atom() if self.peek() == "(" else self.power(),))
        if kind == "function":
            arguments = self.arguments() if self.take("(") else (self.power(),)
            is_choice = FUNCTIONS[text] is FUNCTIONS["c"] and len(arguments) == 2
            return Node("choose", arguments) if is_choice else Node(kind, arguments, text)
        if kind == "(":
            inside, *others = self.arguments()
            if not others:
                return inside if inside.kind == "choose" else Node("(", (inside,))
        elif kind == "mixed":
            whole, top, bottom = map(number, re.findall("[0-9]+", text))
            return Node(kind, (whole, Node("/", (top, bottom))))
        elif kind:
            return Node(kind, text=text.replace(",", "."))
        raise _unreadable()

    def arguments(self) -> tuple[Node, ...]:
        """What stands between here and the closing bracket."""
        found = [self.sum()]
        while self.take("next"):
            found.append(self.sum())
        if not self.take(")"):
            raise _unreadable()
        return tuple(found)


def _ended(base: Node, ending: Token) -> Node:
    if ending.kind in ("part", "multiple"):
        return Node("/" if ending.kind == "part" else "*", (base, number(ending.text)))
    if ending.kind in "²³":
        return Node("^", (base, number(2 if ending.kind == "²" else 3)))
    return Node(ending.kind, (base,))


def latex(node: Node) -> str:
    """A calculation in LaTeX, with the decimal mark of the current language."""
    if not node.parts:
        text = re.sub(r"(.+)e\+?(.+)", r"{\1 \\cdot 10^{\2}}", node.text)
        text = re.sub(r"\((.*)\)", r"\\overline{\1}", text) + r"\ldots" * (node.kind == "endless")
        return text.replace(".", record().decimal_mark.replace(",", "{,}"))
    parts = [latex(part) for part in node.parts]
    if node.kind == "function":
        name = name_of(node.text)
        return (r"\Phi" if name == "Φ" else rf"\text{{{name}}}") + rf"\left({'; '.join(parts)}\right)"
    bare = [
        text.removeprefix(r"\left(").removesuffix(r"\right)") if part.kind == "(" else text
        for part, text in zip(node.parts, parts, strict=True)
    ]
    return _LATEX[node.kind].format(parts[0], parts[-1], bare[0], bare[-1])
