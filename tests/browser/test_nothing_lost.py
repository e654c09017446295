"""Seeded walks over tabs, reloads, early taps and lost connections. Whatever was entered can still be found.

A fact that the storage has once held stays in it, since no walk deletes or corrects anything. Text that never
got there is still in its field, or its tab has warned. In every other walk the user waits for a tab's
answers before turning to another, so that no copy may arise. WIZARDPROB_WALKS sets the walks of each kind.
"""

import json
import os
import random
import re

import pytest

from tests.browser.paced import Tab, Tablet
from wizardprob.classroom.course import find_lesson
from wizardprob.game.saving import from_code
from wizardprob.state.companion.saving import opened
from wizardprob.state.lesson.answers_file import answers_code
from wizardprob.state.lesson.work import Work

WALKS, STEPS = int(os.environ.get("WIZARDPROB_WALKS", "2")), 50


def tap_first(tab, *selectors):
    for selector in selectors:
        if tab.offers(f"{selector}:enabled"):
            return tab.tap(f"{selector}:enabled")
    return None


def blank_field(tab, chance, pattern):
    """One of the first, so that two tabs often choose the same."""
    blank = [name for name, text in tab.fields().items() if re.fullmatch(pattern, name) and not text]
    return chance.choice(blank[:4]) if blank else None


class Texts:
    """What is typed is a number that nothing else in the storage spells."""

    def facts(self, entry):
        return set(re.findall(r'"(?:Pupil )?(7\d\d)"', json.dumps(entry["data"])))


class Lesson(Texts):
    page = "lesson3"

    def enter(self, tab, chance, text):
        if tab.offers("[data-do=resume]") and tab.offers(".wp-whose"):
            tab.tap(".wp-whose [data-do=resume]")
        elif name := blank_field(tab, chance, r"answer[0-5]|nickname"):
            tab.type(name, text)
            if name != "nickname" and chance.random() < 0.5:
                tab.submit(name)
            return text
        return None


class ClassData(Texts):
    page = "teacher"

    def enter(self, tab, chance, text):
        if tab.offers("[data-do=open_class]") and not any(tab.fields().values()):
            tab.tap("[data-do=open_class]")
        elif name := blank_field(tab, chance, r"(red|yellow|green)\d"):
            tab.type(name, text).leave(name)
            return text
        else:
            tap_first(tab, ".wp-parts [data-value=data]", ".wp-stages [data-value=link]")
        return None


class HandIns(Texts):
    page = "teacher"

    def facts(self, entry):
        return set(re.findall(r"Pupil (7\d\d)", json.dumps(entry["data"])))

    def enter(self, tab, chance, text):
        if tab.fields().get("codes") == "" and not tab.is_cut_off:
            work = Work(find_lesson(3), f"{text}abc")
            tab.type("codes", answers_code(work, f"Pupil {text}")).submit("codes")
            return text
        if "codes" not in tab.fields():
            tap_first(tab, "[data-do=tab][data-value=hand-ins]")
        elif not tab.is_cut_off:
            tab.submit("codes")
        return None


class Game:
    page = "play"

    def facts(self, entry):
        game = from_code(entry["data"]["code"])
        return {(entry["name"], game.events[:count]) for count in range(len(game.events) + 1)}

    def enter(self, tab, chance, text):
        if tab.offers("[data-do=start]") and not tab.offers("[data-do=resume]"):
            tab.type("name0", f"Ada {text}")
        tap_first(tab, "[data-do=resume]", "[data-do=start]", "[data-focus]")


class Companion:
    page = "advice"

    def facts(self, entry):
        sheet = opened(entry["data"]).game.sheets[0]
        return {written.cell.key for written in sheet.entries}

    def enter(self, tab, chance, text):
        if not tab.offers("[data-do=edit_cell]"):
            tap_first(tab, "[data-do=sheets]")
        elif not tap_first(tab, "[data-do=write]"):
            cells = tab.run("[...document.querySelectorAll('[data-do=edit_cell]')].map(b => b.dataset.value)")
            tap_first(tab, f'[data-do=edit_cell][data-value="{chance.choice(cells)}"]')


class Puzzles:
    page = "puzzles"

    def facts(self, entry):
        return {(entry["name"], count) for count in range(entry["data"]["tries"] + 1)}

    def enter(self, tab, chance, text):
        tap_first(tab, "[data-do=solution]", "[data-do=overview]", "[data-do=daily]")


MISHAPS = {
    "settle": (8, lambda tab, chance: tab.settle()),
    "deliver": (3, lambda tab, chance: tab.deliver(chance.choice([1, 2, 1000]))),
    "answer": (3, lambda tab, chance: tab.answer(chance.choice([1, 2, 1000]))),
    "reload": (3, lambda tab, chance: tab.reload()),
    "cut": (1, lambda tab, chance: tab.cut(loses_python=chance.random() < 0.5)),
    "connect": (1, lambda tab, chance: tab.connect()),
    "wake": (1, lambda tab, chance: tab.wake()),
    "wait": (1, lambda tab, chance: tab.wait()),
}


class Walk:
    def __init__(self, tablet, kind, seed):
        self.tablet, self.kind, self.chance = tablet, kind, random.Random(seed)
        self.is_patient = seed % 2 == 1
        self.tabs = [Tab(tablet, kind.page)]
        self.facts, self.unexcused, self.log = set(), {}, []

    def step(self, number):
        chance = self.chance
        tab = self.tablet.last_tab
        if self.facts and chance.random() < 0.4:
            if self.is_patient:
                self.check(tab.settle())
            if len(self.tabs) < 3 and chance.random() < 0.5:
                self.tabs.append(Tab(self.tablet, self.kind.page))
            tab = chance.choice(self.tabs)
        if chance.random() < 0.7 and (text := self.kind.enter(tab, chance, str(700 + number))):
            self.unexcused[text] = tab
        self.check(tab)
        [name] = chance.choices(list(MISHAPS), [weight for weight, _mishap in MISHAPS.values()])
        self.log.append(f"{number} {'ABC'[self.tabs.index(tab)]} {name}")
        MISHAPS[name][1](tab, chance)
        self.check(tab)

    def check(self, tab):
        stored = self.tablet.stored()
        assert len(stored) <= 1 or not self.is_patient, f"A needless copy after {self.log}"
        held = set().union(*map(self.kind.facts, stored))
        assert self.facts <= held, f"Overwritten: {self.facts - held} after {self.log}"
        self.facts = held
        if tab.warnings() and not tab.is_cut_off:
            self.unexcused = {text: its for text, its in self.unexcused.items() if its is not tab}

    def end(self):
        for tab in self.tabs * 2:
            self.check(tab.settle())
        for text, tab in self.unexcused.items():
            assert text in self.facts or text in tab.fields().values(), f"Lost: {text} after {self.log}"


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("kind", [Lesson, ClassData, HandIns, Game, Companion, Puzzles])
def test_whatever_was_entered_can_still_be_found(browser, kind, seed):
    with browser.new_context(reduced_motion="reduce") as context:
        walk = Walk(Tablet(context), kind(), seed)
        for number in range(STEPS):
            walk.step(number)
        walk.end()
    assert len(walk.facts) > 1
