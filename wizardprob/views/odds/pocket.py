"""The pocket page: one HTML file that looks up the odds offline, and prints as a one-page card."""

import json
from collections.abc import Callable, Iterable

from markupsafe import Markup

from wizardprob.exact import wording
from wizardprob.exact.lookup import CountedDice, CountedKeep, all_keeps, all_odds
from wizardprob.exact.odds import Odds
from wizardprob.exact.question import Question
from wizardprob.faces import COLOURS, Colour, Face
from wizardprob.rules import NUMBERS, Prediction
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, current_language
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_button, cell_grid, face_name
from wizardprob.views.kit.figures import chance, figures, points
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.scripts import static

AllOdds = dict[tuple[Prediction | None, Colour | None, Prediction], Odds]


def _key(*parts: object) -> str:
    return "|".join(
        part.key if isinstance(part, Prediction) else "" if part is None else str(part) for part in parts
    )


def _in_cell(odds: Odds) -> Markup:
    return join(h("span", percent(odds.hit, 0)), h("small", decimal(odds.points, 1, signed=True)))


def _in_full(odds: Odds) -> Markup:
    rider = odds.question.seer is not None
    hit = chance(odds.hit, wording.hit_label(odds.prediction, rider))
    if odds.question.joker:
        joker = None
    elif odds.joker == (odds.question.seer or odds.prediction).colour:
        joker = _("The wizards are best named in the Seer's own colour. That is assumed here.")
    else:
        joker = _(
            "The wizards are best given to another colour. Each of the three is taken as equally likely."
        )
    return join(figures(hit, points(odds.points, wording.points_label(rider))), joker and c.fine_print(joker))


def _advice(keep: CountedKeep) -> Markup:
    option = keep.option
    move = _(
        "Keep {matches} matching, {fools} × fool and {others} of the others. Rethrow {rest}.",
        matches=keep.matches,
        fools=keep.fools,
        others=keep.others,
        rest=len(option.picked),
    )
    worth = _(
        "Exact hit {chance}, expected points {points}.",
        chance=percent(option.hit),
        points=decimal(option.points),
    )
    return join(h("b", move if option.picked else _("Score now.")), h("br"), worth)


def _data(question: Question, odds: AllOdds, keeps: dict[CountedDice, CountedKeep]) -> Markup:
    shared = {entry: index for index, entry in enumerate(dict.fromkeys(odds.values()))}
    seer = question.seer
    data = {
        "start": {
            "role": "rider" if seer else "seer",
            "colour": seer.colour if seer else COLOURS[0],
            "number": str(seer.number if seer else NUMBERS[0]),
            "joker": question.joker or "",
            "left": str(question.rules.start.throws_left),
        },
        "odds": {_key(*case): shared[entry] for case, entry in odds.items()},
        "figures": [
            {"cell": _in_cell(entry), "full": _in_full(entry), "own": entry.joker == entry.prediction.colour}
            for entry in shared
        ],
        "keeps": {_key(*map(int, situation)): _advice(keep) for situation, keep in keeps.items()},
        "size": question.rules.dice,
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("</", "<\\/")
    return h("script", Markup(text), type="application/json", id="data")


def _numbers(label: str, do: str, numbers: Iterable[int]) -> Markup:
    return c.choice(label, do, {number: number for number in numbers}, None)


def _screen(question: Question) -> Markup:
    colours = {colour: face_name(colour) for colour in COLOURS}
    counts = range(question.rules.dice + 1)
    seer = [
        c.choice(_("The Seer's prediction"), "colour", colours, None),
        c.choice(_("The Seer's number"), "number", {n: n for n in NUMBERS}, None, bare=True),
    ]
    keep = [
        h("h3", _("Which dice to keep")),
        _numbers(_("Dice that count for you, wizards included if they do"), "matches", counts),
        _numbers(_("Fools showing"), "fools", counts),
        _numbers(_("Rethrows left"), "left", range(question.rules.start.throws_left, 0, -1)),
        h("div.wp-note", id="keep", role="status"),
    ]
    return h(
        "div.wp-stack",
        c.choice(
            _("Your role"),
            "role",
            {"seer": _("I am the Seer"), "rider": _("Someone else is")},
            None,
            bare=True,
        ),
        h("div.wp-stack", seer, id="seer"),
        c.choice(_("Wizards count as"), "joker", {"": _("not named yet"), **colours}, None),
        cell_grid(_("Your prediction"), lambda cell: cell_button(cell, "cell", h("span.figure"))),
        c.fine_print(_("Each cell: the chance of exactly that number, and the expected points. Tap one.")),
        h("div.wp-stack", id="full", role="status"),
        h("div.wp-stack", keep, id="keeping"),
        id="screen",
        hidden=True,
    )


def _brief(odds: Odds | None) -> str:
    return f"{percent(odds.hit, 0)} / {decimal(odds.points, 1, signed=True)}" if odds else "–"


def _odds_card(odds: AllOdds) -> Markup:
    red, yellow, green = COLOURS[:3]
    rows: list[tuple[str, Prediction | None, Colour | None, Face]] = [
        (_("Seer, wizards in your colour"), None, red, red),
        (_("Seer, wizards given away"), None, green, red),
    ]
    for n in NUMBERS:
        rows.append((_("Seer on {n}, you in that colour", n=n), Prediction(red, n), None, red))
        rows.append((_("Seer on {n}, you in another", n=n), Prediction(red, n), None, yellow))
    body: list[list[object]] = [
        [label, *(_brief(odds.get((seer, joker, Prediction(colour, n)))) for n in NUMBERS)]
        for label, seer, joker, colour in rows
    ]
    return c.data_table(_("What to predict"), [_("Your number"), *NUMBERS], body)


def _keeps_card(keeps: dict[CountedDice, CountedKeep]) -> Markup:
    def code(keep: CountedKeep) -> str:
        return f"{keep.matches}{keep.fools}{keep.others}" if keep.option.picked else "✓"

    lines: dict[tuple[int, int], dict[tuple[bool, int], list[str]]] = {}
    for at, keep in keeps.items():
        lines.setdefault((at.matches, at.fools), {}).setdefault((not at.own_joker, at.number), []).append(
            code(keep)
        )
    head = [_("{n}, wizards yours", n=n) for n in NUMBERS] + [_("{n}, wizards away", n=n) for n in NUMBERS]
    body: list[list[object]] = [
        [f"{matches} | {fools}", *(" ".join(line[column]) for column in sorted(line))]
        for (matches, fools), line in lines.items()
    ]
    return c.data_table(_("Which dice to keep"), [_("matching | fools"), *head], body)


def _card(odds: AllOdds, keeps: dict[CountedDice, CountedKeep]) -> Markup:
    return h(
        "div.wp-stack",
        h("h2", _("What to predict")),
        c.fine_print(
            _("Chance of exactly your number / expected points. Another Seer names the best joker colour."),
            " ",
            _("The chance is for scoring at the first hit, the points for scoring at the best moment."),
        ),
        _odds_card(odds),
        h("h2", _("Which dice to keep")),
        c.fine_print(
            _(
                "For the Seer, by prediction. 210 means: keep 2 matching dice, 1 fool and 0 others. "
                "✓ means: score. The first code holds after the first throw, the second after the second."
            )
        ),
        _keeps_card(keeps),
        id="card",
    )


def pocket_page(question: Question, progress: Callable[[float], None] = lambda _share: None) -> str:
    """The page for the question's policy and used fool cells. It opens on its Seer and joker colour."""
    odds = {(seer, joker, cell): entry for seer, joker, cell, entry in all_odds(question)}
    keeps = {}
    for situation, keep in all_keeps(question):
        keeps[situation] = keep
        progress(situation.number / len(NUMBERS))
    title = _("Wizard dice odds")
    head = [
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        h("title", title),
        Markup('<link rel="icon" href="data:,">'),
        h("style", Markup(static("panel.css") + static("pocket.css"))),
    ]
    assumed = wording.assumptions(question, None)
    fine = c.fine_print(assumed, " ", _("Exact figures from wizardprob, an unofficial project."))
    page = h("main.wp", h("div.wp-body", h("h1", title), _screen(question), _card(odds, keeps), fine))
    body = h(
        "body",
        page,
        _data(question, odds, keeps),
        h("script", Markup(static("theme.js") + static("pocket.js"))),
    )
    return "<!doctype html>\n" + str(h("html", h("head", head), body, lang=current_language()))
