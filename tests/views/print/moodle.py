"""Reads Moodle XML and grades responses by the rules in Moodle's source. It uses nothing of wizardprob.

The rules are those of question/format/xml, and of the numerical, multianswer and multichoice question types.
"""

import html
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import fromstring

GAP = re.compile(r"\{([0-9]*):(NUMERICAL|NM|MULTICHOICE|MC):(.+?)(?<!\\)\}", re.DOTALL)
ALTERNATIVE = re.compile(r"(=?)(.+?)(?:(?<!\\)#(.*))?", re.DOTALL)
NUMBER = r"-?[0-9]+[.,]?[0-9]*"
MARKS = {"en": (".", ","), "de": (",", ".")}  # for decimals and for thousands, by the user's language


@dataclass
class Answer:
    text: str
    fraction: float
    feedback: str
    tolerance: float = 0

    @property
    def interval(self):
        middle = float(self.text)
        width = self.tolerance + 1e-14 * max(self.tolerance, abs(middle), 1e-14)
        return middle - width, middle + width


@dataclass
class Field:
    type: str
    marks: int
    answers: list

    def match(self, response, lang="en"):
        """The first answer that fits."""
        if self.type == "multichoice":
            return next(answer for answer in self.answers if answer.text == response)
        value = number_in(response, lang)
        fitting = (a for a in self.answers if value is not None and a.interval[0] <= value <= a.interval[1])
        return next(fitting, Answer("", 0, ""))

    @property
    def shown_as_right(self):
        return next(answer.text for answer in self.answers if answer.fraction == 1)


@dataclass
class Question:
    type: str
    name: str
    text: str
    solution: str
    marks: float
    hints: list
    files: dict
    fields: list = field(default_factory=list)

    def grade(self, responses, lang="en"):
        pairs = zip(self.fields, responses, strict=True)
        earned = sum(each.marks * each.match(response, lang).fraction for each, response in pairs)
        return earned / sum(each.marks for each in self.fields)


def number_in(response, lang):
    """Whatever follows the number is taken for a unit, and changes nothing."""
    point, thousands = MARKS[lang]
    text = response.replace(" ", "")
    if "." in text or text.count(",") > 1:
        text = text.replace(",", "")
    else:
        text = text.replace(thousands, "").replace(point, ".")
    found = re.match(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?", text)
    return found and float(found[0])


def plain(markup):
    """What a browser shows of some HTML."""
    return html.unescape(re.sub("<[^>]+>", "", markup))


def imported(xml):
    """The questions of each category, by the names on its path. What Moodle would refuse fails here."""
    root, bank = fromstring(xml), {}
    assert root.tag == "quiz"
    for node in root.iterfind("question"):
        if node.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", node.findtext("category/text"))
            path = tuple(re.sub("<[^>]*>?", "", name.replace("//", "/").strip()) for name in names)
            assert all(0 < len(name) <= 255 for name in path)
            questions = bank.setdefault(path, [])
        else:
            questions.append(_question(node))
    return bank


def _question(node):
    question = Question(
        node.get("type"),
        node.findtext("name/text"),
        node.findtext("questiontext/text"),
        node.findtext("generalfeedback/text"),
        float(node.findtext("defaultgrade")),
        [plain(hint.findtext("text")) for hint in node.iterfind("hint")],
        {file.get("name"): file.text for file in node.iterfind("questiontext/file")},
    )
    assert question.type in ("numerical", "multichoice", "cloze", "essay")
    assert 0 < len(question.name) <= 255
    for text in node.iterfind("*[text]"):
        shown = set(re.findall('src="@@PLUGINFILE@@/([^"]+)"', text.findtext("text")))
        assert shown == {file.get("name") for file in text.iterfind("file")}
    if question.type == "cloze":
        question.fields = [_gap(*gap) for gap in GAP.findall(question.text)]
        question.text = GAP.sub("[gap]", question.text)
        assert question.fields
        assert not re.search(r"\{#\d+\}", question.text)
    elif question.type != "essay":
        question.fields = [Field(question.type, 1, [_answer(each) for each in node.iterfind("answer")])]
    for each in question.fields:
        assert each.shown_as_right
        assert each.type == "numerical" or len(each.answers) >= 2
    return question


def _answer(node):
    feedback, tolerance = plain(node.findtext("feedback/text")), float(node.findtext("tolerance", 0))
    return Answer(plain(node.findtext("text")), float(node.get("fraction")) / 100, feedback, tolerance)


def _gap(marks, type, alternatives):
    is_number, answers = type.startswith("N"), []
    for alternative in re.split(r"(?<!\\)~", alternatives):
        right, text, feedback = ALTERNATIVE.fullmatch(alternative).groups("")
        text, tolerance = re.fullmatch(f"({NUMBER}):({NUMBER})", text).groups() if is_number else (text, 0)
        answers.append(Answer(text, float(bool(right)), plain(html.unescape(feedback)), float(tolerance)))
    return Field("numerical" if is_number else "multichoice", int(marks or 1), answers)
