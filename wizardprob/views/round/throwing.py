"""The decisions with dice on the table: who scores, who stays in, and what the Seer keeps.

The buttons have one order: turn, the fool scoring, score, and last what goes on with the round.
"""

from markupsafe import Markup

from wizardprob.exact.odds import RiderOdds
from wizardprob.exact.options import Keep
from wizardprob.game.events import Rethrow, Score, Stay, Turn
from wizardprob.game.round import Phase
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import InputError, _, ngettext, pgettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import small_dice
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round import chances, tray
from wizardprob.views.round.guessing import guess_first
from wizardprob.views.round.step import RoundStep, actions, hint
from wizardprob.views.round.viewer import Viewer


def shares_screen(viewer: Viewer) -> bool:
    """Whether several people at this screen choose at once in this round. Each then does so in their row."""
    now = viewer.round
    seats = [seat for seat in now.predictions if viewer.owns(seat)]
    if now.phase is Phase.RIDE:
        return len(set(seats) - {now.seer}) > 1
    return now.phase is Phase.SCORE and len(seats) > 1


def _is_last(viewer: Viewer) -> bool:
    """Whether the next choice moves the round on. Only then do buttons rest, so players can tap together."""
    return len(viewer.deciding) == 1


def scorings(viewer: Viewer, seat: int, short: bool, focus: bool) -> list[Markup]:
    """The fool scoring, where it is open, and scoring now."""
    now = viewer.round
    bet, fool = now.bet(seat), now.fool_cell(seat)
    hit = bet.hits(now.dice)
    points = decimal(bet.points(now.dice) if hit else bet.entry(now.dice), 0, signed=True)
    buttons = [
        viewer.button(
            pgettext("button", "Score") if short else _("Score now"),
            "score",
            seat,
            detail=_("a hit: {points}", points=points) if hit and not short else points,
            main=viewer.is_best(seat, Score(seat)),
            data_focus=focus and (hit or not fool),
            data_once=_is_last(viewer),
        )
    ]
    if fool:
        buttons.insert(
            0,
            viewer.button(
                _("Fool") if short else _("Fool scoring"),
                "fool",
                seat,
                detail="0" if short else _("0, fool cell {n}", n=fool),
                main=viewer.is_best(seat, Score(seat, fool=True)),
                data_focus=focus and not hit,
                data_once=_is_last(viewer),
            ),
        )
    return buttons


def choices(viewer: Viewer, seat: int, short: bool = False) -> list[Markup]:
    """The buttons of a player who may score: `short` ones for their row, or large ones."""
    now = viewer.round
    if now.phase is Phase.SCORE:
        return scorings(viewer, seat, short, focus=True)
    hit, detail = now.bet(seat).hits(now.dice), None
    if viewer.sees(seat) and not _seer_has_hit(viewer):
        odds = viewer.odds(seat)
        assert isinstance(odds, RiderOdds)
        chance = percent(odds.stay.hit, 0)
        detail = chance if short else _("{chance} to hit later", chance=chance)
    label, best = _("Stay") if short else _("Stay in"), viewer.is_best(seat, Stay(seat))
    stay = viewer.button(
        label, "stay", seat, detail=detail, main=best, data_focus=not hit, data_once=_is_last(viewer)
    )
    return [*scorings(viewer, seat, short, focus=hit), stay]


def _seer_has_hit(viewer: Viewer) -> bool:
    return viewer.round.bet(viewer.round.seer).hits(viewer.round.dice)


def bots_move(viewer: Viewer) -> Markup | None:
    """Which dice a bot has turned, since nobody watched it happen."""
    now, move = viewer.round, viewer.moment.last_move
    if not isinstance(move, Turn) or viewer.moment.is_person(now.seer):
        return None
    return hint(_("{name} turned dice to:", name=viewer.name(now.seer)), " ", small_dice(move.faces))


def riders_step(viewer: Viewer) -> RoundStep:
    """Score now or stay in, for each person who is still in."""
    seats, in_rows = viewer.deciding, shares_screen(viewer)
    if in_rows:
        question = _("Who scores these dice?")
        label = _("The rest stay in") if viewer.round.scored else _("All stay in")
        buttons = actions(viewer.button(label, "stay", seats, "all"))
    else:
        question = viewer.question(seats[0], _("Score now, or stay in?"))
        buttons = actions(choices(viewer, seats[0]))
    note = None
    if _seer_has_hit(viewer):
        note = h(
            "p.wp-alert", _("The Seer has a hit. Scoring it ends the round for everyone, with these dice.")
        )
    elif in_rows and any(map(viewer.sees, seats)):
        note = hint(_("Percent: the chance of a hit on a later throw."))
    guesses = [guess_first(viewer, seat, chances.if_staying(viewer, seat)) for seat in seats]
    controls = join(tray.lying_dice(viewer), bots_move(viewer), buttons, note, guesses)
    return RoundStep(question, controls, [chances.of_rider(viewer, seat) for seat in seats if not in_rows])


def score_step(viewer: Viewer) -> RoundStep:
    """No throw is left, and someone may choose the fool scoring."""
    question, dice = _("Score, or take the fool scoring?"), join(tray.lying_dice(viewer), bots_move(viewer))
    if shares_screen(viewer):
        return RoundStep(
            question, join(dice, hint(_("The fool scoring is worth 0, and uses up that fool cell.")))
        )
    seat = viewer.deciding[0]
    return RoundStep(viewer.question(seat, question), join(dice, actions(choices(viewer, seat))))


def seer_step(viewer: Viewer) -> RoundStep:
    """Keep and rethrow, turn, or score."""
    now, moment = viewer.round, viewer.moment
    option, refusal = _selected(viewer)
    turning = moment.selection.turning is not None
    dice = tray.dice_to_keep(viewer, _advised_dice(viewer), focus=moment.picked if refusal else ())
    controls = join(
        dice,
        _turning(viewer) if turning else _keeping(viewer, option),
        refusal and c.note(refusal),
        (moment.picked and guess_first(viewer, now.seer, chances.if_moving(viewer))) or None,
    )
    question = _("A hit! Score it?") if now.bet(now.seer).hits(now.dice) else _("Tap the dice to keep.")
    question = _("Turn which dice, to what?") if turning else question
    return RoundStep(
        viewer.question(now.seer, question), controls, option and chances.of_seer(viewer, option)
    )


def _selected(viewer: Viewer) -> tuple[Keep | None, str | None]:
    """What the selected move is worth, if the Seer may see that; or why it is not allowed."""
    moment = viewer.moment
    try:
        if moment.picked and moment.selection.turning is None:
            viewer.round.apply(Rethrow(moment.picked))
        is_shown = moment.picked and viewer.sees(viewer.round.seer)
        return (viewer.table.help.selected_move(moment) if is_shown else None), None
    except InputError as error:
        return None, str(error)


def _advised_dice(viewer: Viewer) -> frozenset[int]:
    """The dice that the coach keeps; while turning, those that it turns."""
    moment, seer = viewer.moment, viewer.round.seer
    if not viewer.is_advised(seer):
        return frozenset()
    best = moment.intended if viewer.is_best(seer, moment.intended) else viewer.best_move(seer)
    if moment.selection.turning is not None:
        return frozenset(best.positions if isinstance(best, Turn) else ())
    return moment.positions - set(best.positions) if isinstance(best, Rethrow) else frozenset()


def _keeping(viewer: Viewer, option: Keep | None) -> Markup:
    now, moment, seer = viewer.round, viewer.moment, viewer.round.seer
    hit = now.bet(seer).hits(now.dice)
    rethrow = viewer.button(
        _("Rethrow {n}", n=len(moment.picked)),
        "rethrow",
        seer,
        detail=option and _("{chance} to hit", chance=percent(option.hit, 0)),
        main=viewer.is_best(seer, moment.intended),
        disabled=moment.intended is None,
        data_focus=not hit,
    )
    turn = None
    if now.rules.turn_limit(now.position):
        best = viewer.is_advised(seer) and isinstance(viewer.best_move(seer), Turn)
        turn = viewer.button(_("Turn …"), "turning", seer, main=best, data_once=False)
    scoring = scorings(viewer, seer, short=turn is not None, focus=hit or not moment.picked)
    return actions(turn, scoring, rethrow)


def _turning(viewer: Viewer) -> Markup:
    now, moment = viewer.round, viewer.moment
    limit, best = now.rules.turn_limit(now.position), viewer.is_best(now.seer, moment.intended)
    turn = viewer.button(
        _("Turn"),
        "turn",
        now.seer,
        detail=ngettext("at most {n} die", "at most {n} dice", limit),
        main=best,
        disabled=moment.intended is None,
    )
    back = viewer.button(_("Do not turn"), "turning", now.seer, data_once=False)
    keys = tray.face_keys(viewer, _("New face"), "turn_to", now.seer, disabled=not moment.selection.turning)
    return join(keys, actions(back, turn))
