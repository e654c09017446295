"""The working behind a figure, as sympy expressions with the numbers put in. Importing this loads sympy."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from math import comb
from typing import Any, NamedTuple

import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from wizardprob.exact.chain import Chain, MarkovChain, match_chance
from wizardprob.exact.mathml import latex_figure, mathml
from wizardprob.exact.paths import Path, PathTree
from wizardprob.support.display import columns
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import InputError, _, ngettext, quoted, record

__all__ = ["binomial", "matrix_power", "multinomial", "path_sum", "polynomial"]

Expression = Any  # sympy has no annotations
RELATIONS = ("exactly", "at least", "at most")
MAX_TRIALS = 5000
MOST_TERMS = 12  # of a sum that is written out
MOST_DIGITS = 60  # of a fraction that is written out
MAX_DENOMINATOR = 10**100
_DIGIT_EM = 0.64  # the width of a digit in the widest of the usual fonts
_MATRIX_DIGITS = 20  # side by side, up to which a matrix shows fractions
P = sympy.Symbol("p")


class Line(NamedTuple):
    """A sentence, and the formula that belongs to it."""

    words: str
    latex: str = ""
    text: str = ""


@dataclass(frozen=True, repr=False)
class Working:
    """Lines that lead to a figure. `expression` is the whole calculation, not yet evaluated."""

    lines: tuple[Line, ...]
    expression: Expression
    known: Fraction | None = None  # the value, where there is a quicker way to it than sympy's

    @property
    def value(self) -> Fraction | Expression:
        """What the expression comes to: a Fraction or, if it holds a symbol, a sympy expression."""
        if self.known is not None:
            return self.known
        return self.expression.doit() if self.expression.free_symbols else _evaluated(self.expression)

    @property
    def html(self) -> str:
        """The lines as HTML with MathML. It needs no script or style sheet."""
        parts = "".join(
            f"<p>{escape(line.words)}</p>{line.latex and _fitted(line.latex)}" for line in self.lines
        )
        return f'<div class="wp-working mathjax_ignore" style="container-type:inline-size">{parts}</div>'

    @property
    def text(self) -> str:
        """The lines for a terminal."""
        return "\n".join("\n  ".join([line.words, *line.text.splitlines()]) for line in self.lines)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def _fitted(latex: str) -> str:
    """A formula in type small enough for what cannot wrap: its longest number, or a row of its matrix."""
    digits = max(map(len, re.findall(r"\d+", latex)), default=0)
    width = _DIGIT_EM * digits + 3
    if "pmatrix" in latex:
        entries = latex.split(r"\\")[0].count("&") + 1
        width = entries * (_DIGIT_EM * (digits + 1.5) + 0.5) + 5.5
    style = f"overflow:auto hidden;padding:.3em 0 .6em;font-size:clamp(9px,{100 / width:.1f}cqw,1em)"
    formula = mathml(latex).replace("<mtd>", '<mtd style="padding:.2em .25em">')
    return f'<div class="wp-formula" tabindex="0" style="{style}">{formula}</div>'


class _AsWritten:
    """Prints sums, products and powers in the order given, where sympy would sort and merge them."""

    times: str
    power: str
    brackets: str
    exponent: str
    _print: Callable[[Expression], str]
    usual: Callable[[Expression], str]  # prints a chance that holds symbols

    def _wrapped(self, part: Expression, needed: bool) -> str:
        return self.brackets % self._print(part) if needed else self._print(part)

    def _print_Add(self, total: Expression, order: object = None) -> str:
        return " + ".join(map(self._print, total.args)).replace("+ -", "- ")

    def _print_Mul(self, term: Expression) -> str:
        return self.times.join(
            self._wrapped(part, part.is_Add or bool(part.is_Number and part < 0)) for part in term.args
        )

    def _print_Pow(self, term: Expression, rational: bool = False) -> str:
        base = self.usual(term.base) if term.base.free_symbols else self._print(term.base)
        stands_alone = term.base.is_Integer or term.base.is_Symbol
        exponent = self._print(term.exp) if term.exp.is_Atom else self.exponent % self.usual(term.exp)
        return self.power % (base if stands_alone else self.brackets % base, exponent)


class _Latex(_AsWritten, LatexPrinter):  # type: ignore[misc]
    times, power, brackets = r" \cdot ", "%s^{%s}", r"\left(%s\right)"
    exponent, usual = "%s", staticmethod(sympy.latex)

    def _print_Sum(self, term: Expression) -> str:
        ((index, first, last),) = term.limits
        return rf"\sum_{{{index}={first}}}^{{{last}}} {self._print(term.function)}"


class _Text(_AsWritten, StrPrinter):  # type: ignore[misc]
    times, power, brackets = " · ", "%s^%s", "(%s)"
    exponent, usual = "(%s)", staticmethod(sympy.sstr)

    def _print_Sum(self, term: Expression) -> str:
        ((index, first, last),) = term.limits
        return f"Σ({index} = {first} … {last}) {self._print(term.function)}"

    def _print_binomial(self, term: Expression) -> str:
        n, k = term.args
        return record().binomial.format(n=n, k=k)


def product(*factors: Expression) -> Expression:
    """A product that stays as it is written."""
    return sympy.Mul(*factors, evaluate=False)


def total(terms: Iterable[Expression]) -> Expression:
    """A sum that stays as it is written."""
    return sympy.Add(*terms, evaluate=False)


def _power(base: Fraction | Expression, exponent: int) -> Expression:
    return sympy.Pow(base, exponent, evaluate=False)


def _evaluated(expression: Expression) -> Fraction:
    value = expression.doit()
    return Fraction(int(value.p), int(value.q))


def binomial_term(n: int, k: int, p: Fraction | Expression) -> Expression:
    """The number of paths times the chance of one."""
    return product(sympy.binomial(n, k, evaluate=False), _power(p, k), _power(1 - p, n - k))


def equation(
    words: str, expression: Expression, *, chance: bool = True, known: Fraction | None = None
) -> Line:
    """A line from an expression to its fraction, unless that is long, and on to the rounded figure."""
    value = _evaluated(expression) if known is None else known
    sides = [expression, sympy.Rational(value)] if value.denominator < 10**MOST_DIGITS else [expression]
    latex, text = (" = ".join(dict.fromkeys(map(printer.doprint, sides))) for printer in (_Latex(), _Text()))
    figure = percent(value) if chance else decimal(value)
    in_latex = latex_figure(value, chance=chance, digits=1 if chance else 2)
    if figure[0] in "<>":  # a bound, which brings its own sign
        return Line(words, f"{latex} {in_latex}", f"{text} {figure}")
    if (value * (1000 if chance else 100)).denominator == 1:
        return Line(words, f"{latex} = {in_latex}", f"{text} = {figure}")
    return Line(words, rf"{latex} \approx {in_latex}", f"{text} ≈ {figure}")


def _check(trials: Sequence[int], chances: Sequence[Fraction]) -> None:
    whole = all(isinstance(n, int) and 0 <= n <= MAX_TRIALS for n in trials)
    if not whole or not all(isinstance(p, Fraction | int) and 0 <= p <= 1 for p in chances):
        raise InputError(
            _("Give whole numbers from 0 to {most}, and chances as Fractions from 0 to 1.", most=MAX_TRIALS)
        )
    if any(p.denominator > MAX_DENOMINATOR for p in chances):
        raise InputError(_("That fraction is too long. Its denominator may have 100 digits."))


def _binomial_sum(n: int, counts: range, p: Fraction) -> Fraction:
    """The chance of one of these counts, in whole numbers: each term follows from the one before."""
    hit, miss = p.numerator, p.denominator - p.numerator
    if not hit or not miss:
        return Fraction((n if hit else 0) in counts)
    term, ways = comb(n, counts[0]) * hit ** counts[0] * miss ** (n - counts[0]), 0
    for k in counts:
        ways += term
        term = term * ((n - k) * hit) // ((k + 1) * miss)
    return Fraction(ways, p.denominator**n)


def _with_sigma(n: int, counts: range, p: Fraction | Expression) -> Expression:
    """The sum of binomial terms under a summation sign."""
    taken = {symbol.name for symbol in sympy.sympify(p).free_symbols}
    index = sympy.Symbol(next(name for name in "kijm" if name not in taken))
    return sympy.Sum(binomial_term(n, index, p), (index, counts[0], counts[-1]))


def binomial(n: int, k: int, p: Fraction | Expression, relation: str = "exactly") -> Working:
    """The chance of 'exactly', 'at least' or 'at most' k successes in n trials. p may be a symbol.

    >>> binomial(7, 3, Fraction(1, 3))
    Exactly 3 of 7: the number of paths times the chance of one path.
      C(7,3) · (1/3)^3 · (2/3)^4 = 560/2187 ≈ 25.6 %
    >>> binomial(7, 3, sympy.Symbol("p")).value
    35*p**3*(1 - p)**4
    """
    p = Fraction(p.p, p.q) if isinstance(p, sympy.Rational) else p
    is_symbolic = isinstance(p, sympy.Expr) and bool(p.free_symbols)
    _check((n, k), () if is_symbolic else (p,))
    _check((n - k,), ())
    if relation not in RELATIONS:
        raise InputError(
            _(
                "{given} is not possible here. Use {names}.",
                given=quoted(relation),
                names=", ".join(RELATIONS),
            )
        )
    counts, words = {
        "exactly": (
            range(k, k + 1),
            _("Exactly {k} of {n}: the number of paths times the chance of one path.", k=k, n=n),
        ),
        "at least": (
            range(k, n + 1),
            _("At least {k} of {n}: add the chances of exactly {k} up to exactly {n}.", k=k, n=n),
        ),
        "at most": (
            range(k + 1),
            _("At most {k} of {n}: add the chances of exactly 0 up to exactly {k}.", k=k, n=n),
        ),
    }[relation]
    expression = total(binomial_term(n, count, p) for count in counts)
    shown = expression if len(counts) <= MOST_TERMS else _with_sigma(n, counts, p)
    if is_symbolic:
        return Working((Line(words, _Latex().doprint(shown), _Text().doprint(shown)),), expression)
    value = _binomial_sum(n, counts, Fraction(p))
    return Working((equation(words, shown, known=value),), expression, value)


def multinomial(counts: Sequence[int], chances: Sequence[Fraction]) -> Working:
    """The chance that each kind of result comes exactly so often, when the kinds have these chances.

    >>> multinomial([3, 2, 2], [Fraction(1, 6), Fraction(1, 6), Fraction(2, 3)]).value
    Fraction(35, 2916)
    """
    _check((*counts, sum(counts)), chances)
    if len(counts) != len(chances) or sum(chances) != 1:
        raise InputError(_("Give one chance for each count. The chances must add up to 1."))
    ways = [sympy.binomial(sum(counts[i:]), count, evaluate=False) for i, count in enumerate(counts[:-1])]
    expression = product(*ways, *map(_power, chances, counts))
    words = _("Choose the dice for one kind after the other, then multiply by the chance of one such path.")
    return Working((equation(words, expression),), expression)


def path_sum(tree: PathTree, event: Callable[[Path], bool]) -> Working:
    """The chance of an event, by the path rules.

    >>> print(path_sum(PathTree(Fraction(1, 6), 3, stop=True), any).lines[0].text)
    1/6 + 5/6 · 1/6 + 5/6 · 5/6 · 1/6 = 91/216 ≈ 42.1 %
    """
    expression = total(product(*tree.branches(path)) for path in tree.paths() if event(path))
    words = _("Multiply along each path that fits, and add the paths.")
    return Working((equation(words, expression),), expression)


def _matrix(words: str, name: str, matrix: Expression) -> Line:
    """The text has the fractions. The formula has two decimals where those would not fit a phone."""
    rows = matrix.tolist()
    is_wide = max(len(str(entry.q)) for entry in matrix) * matrix.cols > _MATRIX_DIGITS

    def written(entry: Expression) -> str:
        if is_wide and not entry.is_Integer:
            return latex_figure(Fraction(entry.p, entry.q), chance=False, digits=2)
        return str(sympy.latex(entry))

    body = r" \\ ".join(" & ".join(map(written, row)) for row in rows)
    text = columns([[str(entry) for entry in row] for row in rows], left=0)
    sign = r"\approx" if is_wide else "="
    return Line(words, rf"{{{name} {sign} \begin{{pmatrix}}{body}\end{{pmatrix}}}}", f"{name} =\n{text}")


def matrix_power(chain: Chain | MarkovChain) -> Working:
    """A policy's chance of a hit: the first throw's distribution times a power of the transition matrix."""
    chain = chain._as_chain() if isinstance(chain, MarkovChain) else chain
    number, rethrows = chain.bet.prediction.number, chain.bet.rules.throws - 1
    first, matrix = sympy.Matrix([chain.first_throw()]), sympy.Matrix(chain.matrix())
    column = (matrix**rethrows)[:, number]
    expression = total(product(a, b) for a, b in zip(first, column, strict=True))
    if record().column_vectors:
        first, matrix = first.T, matrix.T
        step = _("One rethrow, from the column's count to the row's:")
        last = ngettext(
            "Multiply the row for exactly {n} match by v:",
            "Multiply the row for exactly {n} matches by v:",
            number,
        )
    else:
        step = _("One rethrow, from the row's count to the column's:")
        last = ngettext(
            "Multiply v by the column for exactly {n} match:",
            "Multiply v by the column for exactly {n} matches:",
            number,
        )
    lines = (
        _matrix(_("The chances of exactly 0, 1, 2 … matches after the first throw:"), "v", first),
        _matrix(step, "M", matrix),
        _matrix(_("All the rethrows together:"), f"M^{rethrows}", matrix**rethrows),
        equation(last, expression),
    )
    return Working(lines, expression)


def hit_polynomial(chain: Chain) -> Expression:
    """A policy's chance of a hit, as a polynomial in the chance `P` that one die matches."""
    return chain.throw_by_throw(sympy.Poly(P))[-1][chain.bet.prediction.number].as_expr()


def polynomial(chain: Chain | MarkovChain) -> Working:
    """A policy's chance of a hit for any p, and then for the bet's own."""
    chain = chain._as_chain() if isinstance(chain, MarkovChain) else chain
    general, p = hit_polynomial(chain), match_chance(chain.bet)
    terms = sympy.Poly(general, P).terms()[::-1]
    expression = total(product(factor, _power(p, exponent)) for (exponent,), factor in terms)
    words = _("If a die matches with chance p, this policy hits with the chance")
    latex, text = sympy.latex(general, order="rev-lex"), sympy.sstr(general, order="rev-lex")
    lines = (
        Line(words, f"f(p) = {latex}", "f(p) = " + text.replace("**", "^").replace("*", " ")),
        equation(_("Put in p = {p}:", p=p), expression.doit()),
    )
    return Working(lines, expression)


def chain_working(chain: Chain) -> Working:
    """A policy's chance of a hit both ways: by the matrix power, then as a polynomial."""
    by_matrix = matrix_power(chain)
    return Working(by_matrix.lines + polynomial(chain).lines, by_matrix.expression)
