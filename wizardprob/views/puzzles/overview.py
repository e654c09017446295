"""The first screen: which puzzle to do now. Nothing here needs the coach."""

from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.state.puzzles.games import stored_games, ungraded
from wizardprob.state.puzzles.progress import MAX_BYTES, Progress
from wizardprob.state.puzzles.records import Puzzle
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.saved import clear_device
from wizardprob.views.puzzles.costs import costs_piece, games_list
from wizardprob.views.puzzles.solving import LEVEL_NAMES
from wizardprob.views.round.step import actions


def _box(title: str, *content: object) -> Markup:
    return h("div.wp-box.wp-stack", h("h3", title), content)


def _own(progress: Progress, new_games: int, waiting: int) -> Markup:
    puzzles = [puzzle for puzzle in progress.puzzles.all().values() if puzzle.went_wrong]
    learnt = sum(puzzle.is_learnt for puzzle in puzzles)
    look = ngettext("Look through {n} new game", "Look through {n} new games", new_games)
    practise = ngettext("Practise {n} puzzle", "Practise {n} puzzles", waiting)
    buttons = [
        new_games > 0 and c.button(look, "look", kind="primary", once=True, data_focus=True),
        waiting > 0
        and c.button(
            practise, "practise", kind="plain" if new_games else "primary", once=True, data_focus=True
        ),
    ]
    words = [_("Learnt: {done} of {all}.", done=learnt, all=len(puzzles))]
    if not puzzles:
        words = [
            _("Costly decisions from your games on this device come back here, until you get them right.")
        ]
    elif later := len(puzzles) - learnt - waiting:
        words.append(ngettext("{n} comes once more tomorrow.", "{n} come once more tomorrow.", later))
    return _box(_("Your mistakes"), c.fine_print(" ".join(words)), any(buttons) and actions(buttons))


def _daily(puzzle: Puzzle | None, is_main: bool) -> Markup:
    is_solved = puzzle is not None and puzzle.streak > 0
    words = _("Solved. Tomorrow there is a new one.") if is_solved else _("The same for everybody today.")
    label = _("Look at it again") if is_solved else _("Solve it")
    kind = "primary" if is_main and not is_solved else "plain"
    button = c.button(label, "daily", kind=kind, once=True, data_focus=True)
    return _box(_("Puzzle of the day"), c.fine_print(words), actions(button))


def _fresh(puzzles: Sequence[Puzzle]) -> Markup:
    def key(level: int) -> Markup:
        tried = [puzzle for puzzle in puzzles if puzzle.level == level and puzzle.tries and not puzzle.game]
        at_once = sum(puzzle.tries > 0 and not puzzle.misses for puzzle in tried)
        detail = bool(tried) and h("small", _("{done} of {all} right", done=at_once, all=len(tried)))
        return c.button(join(h("span", _(LEVEL_NAMES[level])), " ", detail), "fresh", level, once=True)

    return _box(_("A new puzzle"), actions(map(key, LEVEL_NAMES)))


def _files() -> Markup:
    return c.details(
        _("Add saved games, or move to another device"),
        c.fine_print(_("Your puzzles and costs stay in this browser. A downloaded file takes them along.")),
        c.row(
            c.upload(_("Open saved games or puzzles"), "upload", multiple=True, limit=MAX_BYTES),
            c.button(_("Download puzzles and costs"), "download"),
        ),
        key="files",
    )


def overview(progress: Progress, daily: Puzzle | None) -> Markup:
    """The three sources of puzzles, and below or beside them the costs."""
    new_games, waiting, played = len(ungraded(progress)), len(progress.waiting()), progress.played()
    has_own = bool(new_games or waiting)
    boxes = [_own(progress, new_games, waiting), _daily(daily, is_main=not has_own)]
    choices = c.stack(boxes if has_own else boxes[::-1], _fresh(list(progress.puzzles.all().values())))
    return h(
        "div.wp-stack",
        c.columns(choices, costs_piece(played)),
        games_list(played, stored_games(progress.store)),
        _files(),
        clear_device(),
    )


def whose_game(name: str, people: Sequence[str]) -> Markup:
    """The question which player of a game is the user. With one person it is whether the game counts."""
    question = _("Which player are you?") if people[1:] else _("Shall this game count?")
    buttons = [
        c.button(
            h("bdi.wp-name", person if people[1:] else _("Count it")), "me", seat, once=True, data_focus=True
        )
        for seat, person in enumerate(people)
    ]
    leave_out = c.button(_("Leave this game out"), "leave_out", once=True, data_focus=True)
    back = c.button(_("Back to the overview"), "overview", kind="quiet")
    top = h("h3", question, data_top=True, data_key=name)
    return c.stack(top, h("p.wp-name", name), c.row(buttons), c.row(leave_out, back))
