"""Every reader of users' input, with samples to damage. A reader may succeed or raise InputError, no more."""

import io
import json
import zlib
from base64 import b64encode
from fractions import Fraction
from pathlib import Path

import wizardprob as wp
from tests.classroom.marking.samples import samples as exercise_samples
from tests.game.playing import random_game
from tests.views.assignments import HOMEWORK, work_on
from wizardprob.cards import parse_deck
from wizardprob.classroom.assignments.grades import SCALES
from wizardprob.classroom.classdata import parse_class_data
from wizardprob.classroom.data.proposal import read_tables
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.classroom.links import link
from wizardprob.classroom.marking.answers import parse_answer
from wizardprob.classroom.written.exercise import WrittenExercise
from wizardprob.classroom.written.variables import Variable
from wizardprob.game import Game, Setup, Sheet
from wizardprob.game.saving import from_code, from_json, to_code, to_json
from wizardprob.rules import parse_prediction
from wizardprob.state.class_throws import ClassThrows, read_class, write_class
from wizardprob.state.class_work import ClassWork
from wizardprob.state.companion.saving import from_link, opened, stored, to_fragment
from wizardprob.state.companion.table import CompanionTable
from wizardprob.state.gradebook import Gradebook
from wizardprob.state.hand_ins.collection import HandIns, read_collection, write_collection
from wizardprob.state.lesson.answers_file import Answers, answers_code, answers_text
from wizardprob.state.marks import GivenMark, Marking
from wizardprob.state.puzzles.progress import read_progress
from wizardprob.state.table.saving import KeptEntry
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import language
from wizardprob.support.records import read
from wizardprob.views.teacher.scale_form import parse_scale

WORDS = r"""0 1 7 -1 9999999999999999999999 1e999 0,5 0.5 nan inf null true ² ٣ ½ ß İ ü 🎲 x X g red Narr
[ ] { } ( ) " ' , ; : = - – / ^ * % ! \ # [[card]] sep=; <b> {0} \ud800"""
PIECES = [*WORDS.split(), " ", "\n", "\r", "\t", "\0", "\ufeff", "\u202e", "9" * 5000, "(" * 300]
VALUES = [None, True, -1, 0, 5, 10**30, 1.5, "", "red", "\ud800", [], [[]], [0, 0], ["red"], {}, {"de": 1}]
STORED = Path(__file__).parent / "release/stored"
TABLE = "Gruppe;Rot;Gelb;Grün;Blau;Wizard;Narr\n"


def workbook():
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    for row in TABLE.strip().split(";"), ["A", 2, 1, 1, 1, 1, 1]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def frequencies_and_lists():
    from tests.classroom.data.test_ordinary_sheets import FILES, FOLDER

    return [(FOLDER / f"{name}.csv").read_bytes() for name, (_right, skip) in FILES.items() if not skip]


def other_layouts():
    from tests.classroom.data.test_layouts import READ

    names = ["pooled below", "list below", "groups beside", "dice as pips", "down the side, with sums"]
    return [READ[name][0] for name in (*names, "totals only", "zipped with the pool")]


def read_hand_ins(data):
    hand_ins = HandIns()
    problems = hand_ins.read(data, "a")
    for lesson in hand_ins.lessons:
        ClassWork(lesson, hand_ins.rows(lesson, hand_ins.mark(lesson))).table()
    if problems:
        raise wp.InputError(problems[0])


def as_json(reader):
    def read_json(data):
        try:
            kept = json.loads(data)
        except (ValueError, RecursionError):
            return  # The browser passes on nothing but JSON.
        reader(kept)

    return read_json


def kept_tables():
    entries = json.loads((STORED / "format-2/browser.json").read_bytes())["entries"]
    return [json.dumps(entry["data"]) for entry in entries if entry["kind"] == "game"]


def followed_table():
    setup = Setup(["0", "Ada"], 0, real_dice=True, sheets=["red 5 x", "?"], may_be_over=True)
    return CompanionTable(Game(setup).predict("red 1").unseen().name_joker("red").throw("r r w b g y f"))


def kept_throws():
    throws = ClassThrows()
    throws.accept([throws.add_file(read_tables((TABLE + "A;2;1;1;1;1;1\n").encode(), "a"))])
    throws.add_file(read_tables(workbook(), "b"))
    return json.dumps(write_class(throws))


def read_kept_class(kept):
    hand_ins = read_collection(kept)
    for lesson in hand_ins.lessons:
        work = ClassWork(lesson, hand_ins.rows(lesson, hand_ins.mark(lesson)))
        Gradebook(work, hand_ins.markings.get(lesson.id, Marking())).table()


def kept_class(files):
    hand_ins = HandIns()
    for file in files:
        hand_ins.read(file, "a/b.txt")
    hand_ins.merge(2, 1)
    hand_ins.choose(1)
    hand_ins.change_marks(1, lambda marks: marks.with_mark(GivenMark("one_path", "1/", Fraction(1, 2))))
    hand_ins.markings["2"] = Marking(SCALES["1-6"], "first", ("one_path",))
    return json.dumps(write_collection(hand_ins))


def hand_in_samples():
    """The samples for files, and one of what a code holds, which the reader packs first."""
    from tests.state.hand_ins.test_hand_ins import RELEASED, work_of, zipped

    work = work_of("a", "3/6", "19/27", guesses={"tries": 50}, typed={"one_path": "1/"})
    file, released = answers_text(work, "Ada"), (RELEASED / "lesson-2-answers.txt").read_bytes()
    files = [file, answers_code(work, "Ada") * 2, released, zipped({"a.txt": file, "b.txt": released})]
    assigned = work_on(assigned_lesson(HOMEWORK), [("1", True), ("3", "No memory at all")])
    inside = [json.dumps(Answers(each, "Ada", "de").data()) for each in (work, assigned)]
    return files, inside


def read_written(text):
    """Each line is a field of the form."""
    question, first, second, conditions, working, *_rest = text.split("\n") + [""] * 4
    variables = (Variable("n", first), Variable("p", second))
    for remark in WrittenExercise("de", question, variables, conditions, working=working).remarks():
        if remark.is_error:
            raise wp.InputError(remark.message)


def as_text(reader):
    return lambda data: reader(data.decode("utf-8", "surrogateescape"))


def readers():
    """For each name, the reader of bytes and its samples."""
    games = [random_game(1, 1), random_game(2, 2, deck=wp.load_deck(), real_dice=True)]
    kinds, (files, inside) = exercise_samples(), hand_in_samples()
    found = {
        "dice": (as_text(wp.Dice), ["r r w f b gr y", "3 red, 2 × Wizard, 2 Narren", "rrwfbby"]),
        "prediction": (as_text(parse_prediction), ["red 3", "blau – 5", "3grün"]),
        "sheet": (as_text(Sheet.parse), ["red 5 x, blue 4 -1, green 2 fool 1"]),
        "sentence": (
            as_text(kinds["number"].check),
            ["Es sind 1/36 (2,8 %)", "one in thirty-six or 0.027..."],
        ),
        "term": (as_text(kinds["term"].check), ["1-(1-p)^3", "P = 3p - 3p² + p³"]),
        "region": (as_text(kinds["region"].check), ["A = {83; …; 420}", "X ≤ 2 oder ab 83", "]82; 420]"]),
        "tree": (as_text(kinds["tree"].check), [kinds["tree"].answer_text]),
        "answer": (as_text(parse_answer), ["1/6", "16,7 %", "1-(5/6)^3", "C(7,3)*(1/3)^3"]),
        "written exercise": (
            as_text(read_written),
            ["Bei {n} mal {p}, {n*p}?\n2 bis 3\n0,1; 0,2; …; 0,3\nn > 2\n1-B(n; p; 1)*C(n,2)/9"],
        ),
        "address": (
            as_text(link),
            [
                link("a/b", hub="h.org"),
                link("x.org/a/src/branch/b/c"),
                link("1.2.3.4:5/?token=t"),
                "x.org/de/a.html",
            ],
        ),
        "deck": (parse_deck, [Path(wp.__file__).with_name("expert.toml").read_text("utf-8")]),
        "saved game": (from_json, list(map(to_json, games))),
        "resume code": (as_text(from_code), [to_code(games[0])]),
        "position": (as_text(from_link), [to_fragment(followed_table())]),
        "kept companion": (as_json(opened), [json.dumps(stored(followed_table()))]),
        "scale": (as_text(parse_scale), ["1-6:90/75,5/60/45/20", "0-15"]),
        "progress": (read_progress, [(STORED / "format-2/progress.json").read_bytes()]),
        "kept table": (as_json(lambda data: read(KeptEntry, data).opened(GameTable)), kept_tables()),
        "kept throws": (as_json(lambda data: read_class(data).proposals()), [kept_throws()]),
        "hand-ins": (read_hand_ins, files),
        "kept class": (as_json(read_kept_class), [kept_class(files)]),
        "inside a code": (
            lambda data: read_hand_ins(b"[wizardprob %s]" % b64encode(zlib.compress(data))),
            inside,
        ),
        "class data": (
            lambda data: parse_class_data(data, "a"),
            [TABLE + "A;2;1;1;1;1;1\nB;7;;;;;\n" * 3, workbook(), *other_layouts()],
        ),
        "class list": (parse_class_data, frequencies_and_lists()),
    }
    return {
        name: (reader, [s.encode() if isinstance(s, str) else s for s in samples])
        for name, (reader, samples) in found.items()
    }


def replace_a_value(data, rng):
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], dict | list) and data[key] and rng.random() < 0.8:
        replace_a_value(data[key], rng)
    else:
        data[key] = rng.choice(VALUES)


def damaged(sample, rng):
    if sample.startswith(b"{") and rng.random() < 0.6:
        data = json.loads(sample)
        replace_a_value(data, rng)
        return json.dumps(data).encode()
    for _change in range(rng.choice([1, 1, 2, 4, 8])):
        start, other = rng.randint(0, len(sample)), rng.randint(0, len(sample))
        new = rng.choice(
            [b"", rng.randbytes(1), sample[other : other + 20], *[rng.choice(PIECES).encode()] * 3]
        )
        sample = sample[:start] + new + sample[start + rng.choice([0, 0, 1, 1, len(new), 30]) :]
    return sample


def is_refused(reader, samples, rng):
    """Try one damaged sample. Anything but a result or a short, printable refusal fails."""
    data = damaged(rng.choice(samples), rng)
    try:
        with language(rng.choice(["de", "en"])):
            reader(data)
    except wp.InputError as error:
        assert 10 < len(str(error).encode()) < 1000, data
        return True
    except Exception as error:
        raise AssertionError(f"no clear refusal of {data[:2000]!r}") from error
    return False
