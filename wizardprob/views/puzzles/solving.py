"""A puzzle on the screen: the question as the table asks it, and then the verdict."""

from dataclasses import dataclass

from markupsafe import Markup

from wizardprob.coach.costs import Goal, grade_name
from wizardprob.state.puzzles.attempt import Attempt
from wizardprob.state.puzzles.records import Puzzle
from wizardprob.support.language import N_, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round import screen, tray
from wizardprob.views.round.players import player_rows
from wizardprob.views.round.sheets import round_sheets
from wizardprob.views.round.step import RoundStep, actions, round_name
from wizardprob.views.round.viewer import Viewer

LEVEL_NAMES = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}


@dataclass
class Solver(Viewer):
    """The table as the one who solves it sees it. Players who have only a number get a name."""

    knows_table: bool = True  # else the only other player in the game is the Seer

    @property
    def may_correct(self) -> bool:
        return False

    def name(self, seat: int) -> str:
        if self.owns(seat):
            return _("You")
        if not self.knows_table:
            return _("Seer")
        name = super().name(seat)
        return _("Player {n}", n=seat + 1) if name == str(seat) else name


def puzzle_title(puzzle: Puzzle) -> str:
    """Where a puzzle comes from."""
    if puzzle.day:
        return _("Puzzle of the day")
    return _("From your game") if puzzle.game else _("Puzzle")


def _question(attempt: Attempt, viewer: Viewer) -> RoundStep:
    by_win = attempt.position.goal is Goal.WIN
    task = _("Find the best move for winning.") if by_win else _("Find the best move for the whole game.")
    return screen.current_step(viewer)._replace(details=task)


def _comes_again(puzzle: Puzzle) -> str:
    if puzzle.is_learnt:
        return _("You have learnt this one.") if puzzle.went_wrong else ""
    return _("It comes once more tomorrow.") if puzzle.streak else _("It will come again, until you get it.")


def _verdict(attempt: Attempt, viewer: Viewer) -> RoundStep:
    from wizardprob.views.puzzles.assumptions import assumptions
    from wizardprob.views.round.advice import choice_name, cost_text

    chosen, best = attempt.choice, attempt.position.advice().best
    dice = bool(viewer.round.dice) and tray.lying_dice(viewer)
    own = None
    if chosen and chosen.cost:
        graded = f" ({grade_name(chosen.grade)}, {cost_text(chosen)})"
        own = h("p", _("You chose:"), " ", choice_name(chosen), graded)
    if not (attempt.is_right or attempt.shows_solution):
        again = c.button(_("Try again"), "again", kind="primary", once=True, data_focus=True)
        buttons = actions(c.button(_("Show the answer"), "solution", once=True), again)
        return RoundStep(_("There is a better move."), join(dice, c.note(own, kind="warn"), buttons))
    shown = chosen if chosen and not chosen.cost else best
    told = c.note(h("p.wp-advised", choice_name(shown)), h("p", shown.why), kind="good")
    assumed = assumptions(shown, viewer, knows_table=not attempt.position.unknown_table)
    go_on = actions(c.button(_("Next puzzle"), "practise", kind="primary", once=True, data_focus=True))
    headline = _("Right!") if attempt.is_right else _("The best move")
    if attempt.is_right and own:
        headline = _("Close enough! The very best was:")
    yours = own and h("div.wp-small", own)
    return RoundStep(headline, join(dice, told, assumed, yours, go_on), _comes_again(attempt.puzzle))


def _ranking(attempt: Attempt) -> Markup | None:
    if not (attempt.is_right or attempt.shows_solution):
        return None
    from wizardprob.views.round.advice import advice_piece

    advice = attempt.position.advice()
    ranked = advice_piece(advice.round, advice.seat, goal=advice.goal)
    return c.details(_("Other choices"), ranked, key="choices")


def _players(attempt: Attempt, viewer: Viewer) -> Markup:
    """Where only one's own sheet is known, the rows have no scores."""
    size = attempt.position.unknown_table
    rows = player_rows(viewer, standing=not size)
    return join(rows, c.fine_print(_("Players at the table: {n}", n=size)) if size else None)


def _sheets(attempt: Attempt, viewer: Viewer) -> Markup:
    now, own = viewer.round, attempt.position.seat
    others = [] if attempt.position.unknown_table else [s for s in range(len(now.sheets)) if s != own]
    rule = now.sheets[own].fools_count_as_x and c.fine_print(_("A fool scoring counts toward the nine X"))
    return c.stack(round_sheets(viewer, [own, *others]), rule)


def solving(attempt: Attempt, viewer: Viewer) -> Markup:
    """The question and the players fit a phone; the sheets follow."""
    step = _question(attempt, viewer) if attempt.is_open else _verdict(attempt, viewer)
    about = [_(LEVEL_NAMES[attempt.puzzle.level]), round_name(viewer.table), step.details]
    give_up = attempt.is_open and c.button(_("Show the answer"), "solution", kind="quiet", once=True)
    main = screen.moment(
        viewer,
        step,
        above=c.fine_print(" · ".join(map(str, filter(None, about)))),
        status=screen.status(viewer),
        below=_players(attempt, viewer),
        key=(attempt.puzzle.key, attempt.is_open),
    )
    leaving = h("div.wp-aside", c.button(_("Back to the overview"), "overview", kind="quiet"), give_up)
    return c.columns(c.stack(main, leaving, _ranking(attempt)), _sheets(attempt, viewer))
