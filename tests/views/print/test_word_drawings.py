"""The pictures' SVG as Word's shapes, and as the PNG that stands in for them."""

from random import Random
from xml.etree import ElementTree

import pytest

from tests.depth import at_depth
from tests.views.print.test_word import opened, pixels, words
from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.sources import LessonExercise
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.pictures import Bars
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.drawings import illustration_of
from wizardprob.views.kit.markup import h
from wizardprob.views.print.lesson_text import lesson_text
from wizardprob.views.print.papers import paper
from wizardprob.views.print.pictures import printed
from wizardprob.views.print.printing import document
from wizardprob.views.print.word import drawings
from wizardprob.views.print.word.canvas import glyphs, plain, png_of
from wizardprob.views.print.word.elements import read_html
from wizardprob.views.print.word.shapes import UNIT, Lettering, artwork_of

PIXEL = 7 * UNIT  # of the PNG, for each unit of the SVG


def artwork(shapes, widest=170):
    return artwork_of(next(read_html(f'<svg viewBox="0 0 40 40">{shapes}</svg>').find("svg")), widest)


def in_word(shapes):
    """The shapes of the group, without the one that only gives it its size."""
    prefixes = " ".join(f'xmlns:{prefix}="{prefix}"' for prefix in [*drawings.NAMESPACES, "w", "r"])
    xml = ElementTree.fromstring(f"<all {prefixes}>{drawings.group(artwork(shapes), 'p', 1, '')}</all>")
    return xml.findall(".//{wps}wsp")[1:]


def frame(shape):
    """Left, top, width and height, in the unit of the SVG."""
    numbers = [*shape.find(".//{a}off").attrib.values(), *shape.find(".//{a}ext").attrib.values()]
    return [round(int(number) / drawings.MM / UNIT, 1) for number in numbers]


def pictures_of(lesson):
    """Those of its text and its ideas, and each experiment's results."""
    yield from (make() for make in lesson.pictures().values())
    yield from (idea.example.picture for idea in lesson.ideas().values() if idea.example.picture)
    for name, experiment in lesson.experiments().items():
        luck = Random(name)
        trials = {
            each: [experiment.play(each, luck).result for _n in range(5)] for each in experiment.settings
        }
        yield from experiment.show(trials)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("number", at_depth([2], LESSONS))
def test_every_picture_keeps_to_what_word_can_draw_and_loses_no_word(number, lang):
    with language(lang):
        drawn = [each for each in map(illustration_of, pictures_of(find_lesson(number))) if each]
    assert drawn
    for svg in (svg for each in drawn for svg in read_html(each.on_paper()).find("svg")):
        texts = [shape.text for shape in artwork_of(svg, 170).shapes if isinstance(shape, Lettering)]
        moving = [text for part in svg.find("g") if "wp-motion" in part.classes for text in part.find("text")]
        assert len(texts) == len([text for text in svg.find("text") if text.text]) - len(moving)
        assert {
            each for each in "".join(texts) if each not in glyphs() and {*plain(each)} - {*glyphs()}
        } == set()


@pytest.mark.parametrize(
    "shapes",
    [
        '<ellipse rx="3"></ellipse>',
        '<g transform="scale(2)"></g>',
        '<path d="M0 0a3 3 0 0 1 5 5"></path>',
        '<path d="M0 0l5 5"></path>',
        '<rect width="4" height="4" fill="var(--wp-accent)"></rect>',
        "<text><tspan>1</tspan></text>",
    ],
)
def test_what_word_cannot_draw_is_refused(shapes):
    with pytest.raises(ValueError, match="Word cannot draw"):
        artwork(shapes)
    assert artwork(f'<g class="wp-motion">{shapes}</g>').shapes == []


@pytest.mark.parametrize(
    ("shape", "box", "area"),
    [
        ('<rect x="4" y="8" width="20" height="12"></rect>', [4, 8, 20, 12], 240),
        ('<rect x="4" y="8" width="20" height="12" rx="6"></rect>', [4, 8, 20, 12], 96 + 113),
        ('<circle cx="20" cy="15" r="10"></circle>', [10, 5, 20, 20], 314),
        ('<polygon points="0,0 30,0 0,20"></polygon>', [0, 0, 30, 20], 300),
        ('<path d="M5 5H25V35L5 35Z"></path>', [5, 5, 20, 30], 600),
        ('<path d="M0 30Q15 -10 30 30Z"></path>', [0, 10, 30, 20], 400),  # two thirds of its box
        ('<path d="M0 0C0 40 30 40 30 0"></path>', [0, 0, 30, 30], 720),
        ('<line x2="40" y1="8" y2="8" stroke="#000" stroke-width="4"></line>', [0, 8, 40, 0], 160),
        (
            '<g stroke="#000" stroke-width="4" fill="none" stroke-dasharray="6 2">'
            '<polyline points="0,8 20,8 40,8"></polyline></g>',
            [0, 8, 40, 0],
            120,
        ),
    ],
)
def test_a_shape_has_its_place_in_word_and_its_area_in_the_png(shape, box, area):
    assert list(map(frame, in_word(shape))) == [box]
    assert "".join(pixels(png_of(artwork(shape)))).count("#") / PIXEL**2 == pytest.approx(area, rel=0.05)


def test_text_keeps_its_anchor_weight_and_bar():
    text = '<text x="30" y="20" text-anchor="end" font-weight="700" text-decoration="overline">&lt;</text>'
    box, bar = in_word(text)
    left, _top, width, _height = frame(box)
    assert words(box) == "<" and box.find(".//{w}b") is not None
    assert left + width == 30 and box.find(".//{w}jc").get("{w}val") == "right"
    assert frame(bar)[0] + frame(bar)[2] == 30 and frame(bar)[1] < 8
    rows = [row for row in pixels(png_of(artwork('<text x="20" y="20">T</text>'))) if "#" in row]
    assert rows[0].strip(".") == "#" * 8 and {row.strip(".") for row in rows[1:]} == {"##"}


def test_a_picture_that_is_too_wide_shrinks():
    assert artwork('<circle r="4"></circle>', widest=5)[:2] == (5, 5)


def test_a_picture_has_its_sentence_as_its_alternative_text():
    picture = Bars({0: 0.25, 1: 0.75}, "sixes", "A caption.")
    text, _files = opened(document("x", h("section.page", printed(picture))))
    descriptions = {each.get("descr").replace("\xa0", " ") for each in text.findall(".//{*}docPr")}
    assert descriptions == {illustration_of(picture).sentence}
    assert "A caption." in words(text)


def test_squared_space_has_whole_squares_and_more_of_them_for_a_tree():
    items = (Item(LessonExercise(2, name)) for name in ("one_path", "after_a_wait", "several_paths"))
    text, files = opened(paper(Assignment(tuple(items), "test"), "A"))
    sizes = [each.attrib for each in text.findall(".//{*}Choice//{*}extent")]
    assert [(int(size["cx"]) / drawings.MM, int(size["cy"]) / drawings.MM) for size in sizes] == [
        (175, 35),
        (175, 35),
        (175, 90),
    ]
    assert len(text.find(".//{*}custGeom").findall(".//{*}moveTo")) == 36 + 8
    assert len([name for name in files if name.endswith(".png")]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("number", at_depth([4], LESSONS))
def test_a_lessons_text_has_all_its_drawings_in_word(number, monkeypatch):
    monkeypatch.setattr("wizardprob.views.print.lesson_text.TRIALS", 5)
    name, html = lesson_text(find_lesson(number))
    labels = [
        svg.attributes["aria-label"] for svg in read_html(html).find("svg") if "wp-drawing" in svg.classes
    ]
    drawn = opened((name, html))[0].findall(".//{*}Choice//{*}docPr")
    assert labels and [each.get("descr") for each in drawn] == labels
