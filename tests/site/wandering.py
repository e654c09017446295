"""Runs in Pyodide: presses everything that every page offers, with the site's own archives and loader."""

import json
import logging
import sys
from pathlib import Path
from random import Random

from screen import Screen

from wizardprob.classroom.pages import page_names
from wizardprob.views.kit.panel import File, Panel
from wizardprob.views.pages import build_page

LEAVING = {"language", "clear_device", "leave", "next_pupil"}


class Failures(logging.Handler):
    """A panel logs each fault that is not the user's."""

    def __init__(self):
        super().__init__()
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record)[-600:])


def wander(panels, most_taps, random):
    """Actions that were not tried yet come first, then the way forward. Returns the downloads' names."""
    tried, downloads = set(), []
    for _tap in range(most_taps):
        offered = [
            (panel, screen, button)
            for panel in panels
            for screen in [Screen(panel)]
            for button in screen.buttons + forms(screen)
            if button["data-do"] not in LEAVING
        ]
        new = [offer for offer in offered if action_of(*offer) not in tried]
        onward = [offer for offer in offered if "data-focus" in offer[2]]
        if not (new or onward):
            break
        here = [offer for offer in new if offer[2]["data-do"] != "tab"]
        panel, screen, button = random.choice(here or new or onward)
        tried.add(action_of(panel, screen, button))
        fields = {
            each["name"]: each.get("value") or ""
            for each in screen.elements
            if each["tag"] == "input" and "name" in each
        }
        fields |= {name: "1/6" for name in fields if name.startswith("answer")}
        reply = panel.receive(
            {"do": button["data-do"], "value": button.get("data-value", ""), "fields": fields}
        )
        downloads += [effect.message["name"] for effect in reply.effects if effect.content]
    return downloads


def forms(screen):
    return [{**each, "data-do": each["data-submit"]} for each in screen.elements if "data-submit" in each]


def action_of(panel, _screen, button):
    """Each tab and each printout counts as an action of its own."""
    by_value = button["data-do"] in ("tab", "print", "download", "word")
    return id(panel), button["data-do"], by_value and button.get("data-value")


def teach():
    """What wandering does not reach: an upload with its tests, and a document to edit."""
    panel = build_page("teacher", "en", prose=False).panels[0]
    panel.act("tab", "data")
    panel.act("tests", "on")
    panel.act("upload", files=[File("class.xlsx", Path("pooled-sheet.xlsx").read_bytes())])
    text = "Rot;Gelb;Grün;Blau;Wizard;Narr\n7\n"
    panel.act("upload", files=[File("a.csv", text.encode("cp1252")), File("b.csv", text.encode("utf-16-le"))])
    panel.act("accept_tables", "1 2 3")
    verdict = Screen(panel).text
    panel.act("lesson_sheet")
    return verdict, [
        effect.message["name"] for effect in panel.act("word_page", "A").effects if effect.content
    ]


def main():
    failures, downloads = Failures(), []
    logging.getLogger().addHandler(failures)
    for index, name in enumerate(page_names()):
        page = build_page(name, ("de", "en")[index % 2], prose=False)
        downloads += wander([block for block in page.blocks if isinstance(block, Panel)], 30, Random(name))
    verdict, documents = teach()
    return json.dumps(
        {
            "failures": failures.found,
            "verdict": verdict,
            "downloads": downloads + documents,
            "modules": sorted(sys.modules),
        }
    )
