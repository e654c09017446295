"""Reading printed pages in tests."""

from wizardprob.views.print.word.elements import read_html


def plain(element):
    return element.text.replace("\xa0", " ")


def pages_of(document):
    return list(read_html(document[1]).find("section"))


def text_of(document):
    return "\n".join(map(plain, pages_of(document)))


def of_class(element, name):
    """The outermost elements that have a class."""
    for child in element.elements:
        yield from [child] if name in child.classes else of_class(child, name)
