"""MathML as Word's own formulas (OMML), which Word and LibreOffice let one edit."""

from collections.abc import Iterator, Sequence

from wizardprob.views.print.word.elements import Element, tag, xml_text

_PARTS = {  # the element in OMML, and what its parts are called there
    "msup": ("m:sSup", "m:e", "m:sup"),
    "msub": ("m:sSub", "m:e", "m:sub"),
    "msubsup": ("m:sSubSup", "m:e", "m:sub", "m:sup"),
    "munderover": ("m:sSubSup", "m:e", "m:sub", "m:sup"),
    "munder": ("m:limLow", "m:e", "m:lim"),
    "mover": ("m:limUpp", "m:e", "m:lim"),
}
_LONE_SIGNS = "%[]{}|;"  # LibreOffice takes these for commands, unless they are marked as plain text
_LINE = 70  # signs of a formula that fit into a line


def in_lines(parts: Sequence[Element]) -> Iterator[Sequence[Element]]:
    """The <math> elements of a formula, in groups that each fit a line. LibreOffice never breaks one."""
    start = 0
    for end in range(1, len(parts)):
        if sum(map(_width, parts[start : end + 1])) > _LINE:
            yield parts[start:end]
            start = end
    yield parts[start:]


def _width(element: Element) -> int:
    """In signs. An operator has room on both sides."""
    widths = [_width(child) for child in element.elements]
    if not widths:
        return len(element.text) + (element.tag == "mo")
    return max(widths) if element.tag == "mfrac" else sum(widths)


def formula(parts: Sequence[Element]) -> str:
    """One formula from the <math> elements in which it was cut for wrapping."""
    elements = [element for part in parts for element in _flattened(part)]
    goes_on = any(element.tag == "mo" and element.text in "=≈+·" for element in elements[:1])
    before = _run("\u2009", is_text=True) * goes_on  # LibreOffice wants something before an operator.
    return tag("m:oMath", before, _row(elements))


def fraction(numerator: str, denominator: str, exponent: str | None = None) -> str:
    """The formula for a fraction of whole numbers, or a power of one."""
    written = tag("m:f", tag("m:num", _run(numerator)), tag("m:den", _run(denominator)))
    if exponent:
        written = tag("m:sSup", tag("m:e", _bracketed(written)), tag("m:sup", _run(exponent)))
    return tag("m:oMath", written)


def _flattened(element: Element) -> list[Element]:
    if element.tag in ("math", "mrow", "mstyle", "mtd"):
        return [inner for child in element.elements for inner in _flattened(child)]
    return [element]


def _row(elements: Sequence[Element]) -> str:
    """Elements in a row. Round brackets become a pair that grows with its content, and may have a power."""
    levels = [""]
    for element in elements:
        base = _flattened(element.elements[0]) if element.tag == "msup" else []
        if element.text == "(" and element.tag == "mo":
            levels.append("")
        elif element.text == ")" and element.tag == "mo" and len(levels) > 1:
            inner = levels.pop()
            levels[-1] += _bracketed(inner)
        elif [each.text for each in base] == [")"] and len(levels) > 1:
            power = tag("m:e", _bracketed(levels.pop())), tag("m:sup", _part(element.elements[1]))
            levels[-1] += tag("m:sSup", *power)
        else:
            levels[-1] += _converted(element)
    return _run("(", is_text=True).join(levels)


def _part(element: Element) -> str:
    return _row(_flattened(element))


def _converted(element: Element) -> str:
    parts = element.elements
    if element.tag == "mfrac" and element.attributes.get("linethickness") == "0":
        return tag("m:m", *(tag("m:mr", tag("m:e", _part(part))) for part in parts))
    if element.tag == "mfrac":
        return tag("m:f", tag("m:num", _part(parts[0])), tag("m:den", _part(parts[1])))
    if element.tag == "mtable":
        rows = [[tag("m:e", _row(_flattened(cell))) for cell in row.elements] for row in parts]
        return tag("m:m", *(tag("m:mr", *cells) for cells in rows))
    if element.tag == "msqrt":
        inner = _row([each for part in parts for each in _flattened(part)])
        return tag("m:rad", tag("m:radPr", tag("m:degHide", val=1)), tag("m:deg"), tag("m:e", inner))
    if element.tag in _PARTS:
        name, *names = _PARTS[element.tag]
        return tag(name, *(tag(each, _part(part)) for each, part in zip(names, parts, strict=False)))
    if element.tag == "mspace":
        return _run("\u2009", is_text=True)
    is_text = element.tag == "mtext" or any(sign in element.text for sign in _LONE_SIGNS + "()")
    return _run(element.text, is_text=is_text) if element.text else ""


def _bracketed(inner: str) -> str:
    return tag("m:d", tag("m:e", inner))


def _run(text: str, *, is_text: bool = False) -> str:
    style = tag("m:rPr", tag("m:nor")) if is_text else ""
    return tag("m:r", style, f'<m:t xml:space="preserve">{xml_text(text)}</m:t>')
