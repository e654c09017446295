"""Terms that open their explanation, and reading aloud, with a stand-in for the device's voices."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import WITHOUT_NEWER_FEATURES, scrolls_sideways, serious_violations
from tests.browser.lessons import answer, opened
from tests.browser.test_rooms import join
from tests.hosts.server.rooms import Class
from wizardprob.faces import Face
from wizardprob.support.language import language
from wizardprob.views.kit.dice import dice_row, small_dice
from wizardprob.views.kit.scripts import bundle
from wizardprob.views.lesson.typesetting import typeset
from wizardprob.views.prose import to_html
from wizardprob.views.words import words_for_browser

# It says nothing by itself. `voices.load` brings the voices, and `voices.next` ends one utterance.
STAND_IN = """
window.SpeechSynthesisUtterance = class extends EventTarget {
  constructor(text) { super(); this.text = text; }
};
window.voices = Object.assign(new EventTarget(), {
  all: [], queue: [],
  getVoices() { return this.all; },
  load(all) { this.all = all; this.dispatchEvent(new Event("voiceschanged")); },
  speak(utterance) { if (this.queue.push(utterance) === 1) this.begin(); },
  begin() { queueMicrotask(() => this.queue[0]?.dispatchEvent(new Event("start"))); },
  next() { this.queue.shift().dispatchEvent(new Event("end")); this.begin(); },
  cancel() { for (const each of this.queue.splice(0)) each.dispatchEvent(new Event("error")); },
});
Object.defineProperty(window, "speechSynthesis", { value: window.voices });
"""


def voice(name, lang, *, local=True, default=False):
    return {"name": name, "voiceURI": name, "lang": lang, "localService": local, "default": default}


UNFIT = [voice("network", "de-DE", local=False, default=True), voice("English", "en-GB")]
VOICES = [*UNFIT, voice("com.apple.eloquence.de-DE.Eddy", "de-DE"), voice("German", "de_DE")]


def with_voices(page):
    page.add_init_script(f"{STAND_IN} voices.load({json.dumps(VOICES)});")
    return page


def queued(page):
    return page.evaluate("voices.queue.map((each) => each.text)")


def term(within, name):
    return within.locator(f'.wp-term[data-term="{name}"]:visible').first


def test_a_term_opens_by_tap_and_by_keyboard_and_asks_nobody(app, new_page):
    phone = new_page(phone=True, paced=True)
    phone.add_init_script(WITHOUT_NEWER_FEATURES)
    sent = []
    phone.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    opened(app, phone, "de/lesson3")
    expect(phone.locator(".wp[data-busy]")).to_have_count(0)
    before, note = (len(sent), len(phone.requests)), phone.get_by_role("note")
    term(phone, "Seher").tap()
    expect(note).to_contain_text("Die Person, die in dieser Runde würfelt.")
    assert not (scrolls_sideways(phone) or serious_violations(phone))
    term(phone, "Wizard").focus()
    phone.keyboard.press("Enter")
    expect(note).to_contain_text("Er ist ein Joker.")
    expect(term(phone, "Wizard")).to_have_attribute("aria-expanded", "true")
    phone.keyboard.press("Escape")
    expect(note).to_have_count(0)
    assert (len(sent), len(phone.requests)) == before
    expect(phone.locator(":is(h1, h2, h3, a, button, math, label) .wp-term")).to_have_count(0)
    phone.get_by_role("link", name="Glossar").click()
    expect(phone.get_by_role("heading", name="Glossar")).to_be_visible()
    expect(phone.locator(".wp-term")).to_have_count(0)
    assert phone.errors == []


def test_an_exercise_marks_a_term_once_and_an_answer_leaves_it_open(app, page):
    opened(app, page, "en/lesson3")
    card = page.locator(".wp-exercise", has=page.locator("[name=answer0]"))
    question = card.locator("p[tabindex]").text_content()
    term(card, "path").click()
    expect(answer(page, 0, "999").get_by_role("status")).to_contain_text("Not yet")
    expect(card.get_by_role("note")).to_contain_text("A way through a tree diagram")
    card.get_by_role("button", name="A hint").click()
    expect(card.locator(".wp-hints")).to_contain_text("path")
    expect(card.locator("[data-term=path]")).to_have_count(1)
    term(card, "path").click()
    expect(card.locator("p[tabindex]")).to_have_text(question)


def test_terms_open_before_python_has_answered(app, page):
    page.route_web_socket("**", lambda _socket: None)
    page.goto(app.url("en/lesson3"))
    term(page.locator(".prose"), "Seer").click()
    expect(page.get_by_role("note")).to_contain_text("The player who throws")
    term(page.locator(".wp-exercise"), "tree diagram").click()
    expect(page.get_by_role("note")).to_contain_text("A drawing of all that can happen")


def test_a_notebooks_panels_explain_their_terms(server, page):
    opened(server, page, "en/lesson3")
    term(page.locator(".wp"), "wizard").click()
    expect(page.get_by_role("note")).to_contain_text("It is a joker.")


def test_only_a_voice_of_the_device_in_the_pages_language_reads(app, new_page):
    page = new_page(paced=True)
    page.add_init_script(STAND_IN)
    opened(app, page, "de/lesson3")
    page.evaluate("(all) => voices.load(all)", UNFIT)
    expect(page.locator(".wp-read")).to_have_count(0)
    page.evaluate("(all) => voices.load(all)", VOICES)
    page.get_by_role("button", name="Vorlesen", exact=True).click()
    assert page.evaluate("[...new Set(voices.queue.map((each) => each.voice.name))]") == ["German"]
    said = queued(page)
    assert "Du hast Rot 3 vorhergesagt." in said[1] and "sie verdoppelt sich" in said
    assert max(map(len, said)) <= 180
    assert not any(words in " ".join(said) for words in ("Bernoulli", "Vermutung", "Weiter", "Vorlesen"))
    marked = page.locator("[data-being-read]")
    expect(marked).to_have_text(said[0])
    page.evaluate("voices.next()")
    expect(marked).to_contain_text("Du hast Rot 3 vorhergesagt.")
    page.locator("a[rel=next]:visible").click()
    expect(marked).to_have_count(0)
    assert queued(page) == []

    page.get_by_role("button", name="Vorlesen", exact=True).click()
    page.get_by_role("button", name="Vorlesen beenden").click()
    assert queued(page) == []
    page.get_by_role("button", name="Vorlesen", exact=True).click()
    page.get_by_role("link", name="Glossar").click()
    expect(page.get_by_role("heading", name="Glossar")).to_be_visible()
    expect(page.get_by_role("button", name="Vorlesen beenden")).to_have_count(0)
    assert queued(page) == [] and page.errors == []


def test_an_exercise_in_a_room_is_read_to_its_end(app, phone):
    room = Class(app, "lesson3")
    with_voices(phone).goto(f"{app.base}room/{room.code}")
    join(phone, "Ada")
    card = phone.locator(".wp-exercise", has=phone.locator("[name=answer0]"))
    card.get_by_role("button", name="Read the exercise aloud").click()
    [question] = queued(phone)
    assert question.startswith("1. The tree")
    card.get_by_role("button", name="A hint").click()
    expect(card.locator(".wp-hints")).to_be_visible()
    expect(card.locator("p[tabindex]")).to_have_attribute("data-being-read", "")
    phone.evaluate("voices.next()")
    expect(phone.locator("[data-being-read], .wp-stop-reading")).to_have_count(0)
    phone.get_by_role("link", name="Glossary").click()
    expect(phone.get_by_role("heading", name="Glossary")).to_be_visible()


def spoken_cases():
    dice = [Face.RED, Face.WIZARD]
    return {
        "de": {
            to_html(r"$P(\text{Rot}) = \frac{1}{6} \approx 16{,}75\,\%$"): (
                "P von Rot gleich ein Sechstel ungefähr gleich 16 Komma 7 5 Prozent"
            ),
            to_html(
                r"$$1 - \left(\frac{5}{6}\right)^3$$"
            ): "1 minus Klammer auf 5 Sechstel Klammer zu hoch 3",
            to_html(r"$\binom{n}{k} \cdot p^{n - k} \cdot 2$"): "n über k mal p hoch n minus k, mal 2",
            to_html(r"$\frac{78\,125}{279\,936}$"): "78125 durch 279936",
            to_html(r"$P(A \mid \overline{B})$"): "P von A unter der Bedingung B quer",
            to_html(r"$\sigma = \sqrt{n \cdot p}$"): "Sigma gleich Wurzel aus n mal p",
            to_html(r"$\frac{k - \mu}{2}$"): "Bruch: k minus Mü, geteilt durch 2",
            "<p>Teste H₀: P(X ≥ 3) ≤ 5 % (ohne Joker).</p>": (
                "Teste H 0: P von X größer oder gleich 3 kleiner oder gleich 5 Prozent, ohne Joker."
            ),
            "<p>Rot 3! Stufe · Zusatz</p>": "Rot 3! Stufe, Zusatz",
            f"<p>Du hast {small_dice(dice)}.</p>": "Du hast Rot, Wizard.",
            "<p>ja<span hidden> nein</span></p><details><summary>auf</summary><p>zu</p></details>": "ja",
        },
        "en": {
            "<p>Type 1-(1/2)^3 or 0.25.</p>": (
                "Type 1 minus open bracket one half close bracket to the power of 3 or 0 point 2 5."
            ),
            "<p>C(5,2) · p² of 1,000</p>": "5 choose 2 times p to the power of 2 of 1,000",
            str(typeset(r"\frac{3}{8}")): "3 eighths",
            f"<div>{dice_row(dice)}</div>": "red, wizard",
            "<table><tr><th>2</th><td>44.4 %</td></tr></table>": "2, 44 point 4 per cent",
        },
    }


@pytest.mark.parametrize("lang", ["de", "en"])
def test_formulas_signs_and_dice_are_said_in_words(page, lang):
    with language(lang):
        cases = spoken_cases()[lang]
    page.add_script_tag(content=bundle("spoken.js"))
    said = page.evaluate(
        """([cases, speech]) => cases.map((html) => {
          document.body.innerHTML = html;
          return passagesIn(document.body, speech).map(({ text }) => text).join(" | ");
        })""",
        [list(cases), words_for_browser(lang, with_terms=False)["speech"]],
    )
    assert said == list(cases.values())
