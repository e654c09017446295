"""The questions about the dice: what fell, what to do with them, and what the Seer does."""

from contextlib import suppress

from markupsafe import Markup

from wizardprob.exact.odds import RiderOdds, SeerOdds
from wizardprob.faces import FACES
from wizardprob.game.sheet import SheetEntry, possible_entries
from wizardprob.rules import Move
from wizardprob.state.companion import advising
from wizardprob.state.companion.advising import FOOL_SCORING, SCORE_NOW, STAY_IN, Action
from wizardprob.state.companion.following import result_of
from wizardprob.state.companion.own_game import ME, OwnGame, Stage
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import InputError, _, ngettext
from wizardprob.views.companion.predicting import assumed
from wizardprob.views.companion.tips import Tips, is_best
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name, die, small_dice
from wizardprob.views.kit.figures import chance, figures, points
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds import outlook
from wizardprob.views.round.sheets import result_keys
from wizardprob.views.round.step import RoundStep, actions, hint


def _tray(dice: object) -> Markup:
    return h("div.wp-dice.wp-tray", dice, role="group", aria_label=_("Dice"), data_key="tray")


def dice_step(game: OwnGame, _ranked: Tips) -> RoundStep:
    """The dice to enter. Those that were kept lie there already, and a tap on any die takes it back."""

    def one(position: int) -> Markup:
        face = game.faces[position]
        if not face:
            return die(None)
        label = _("Take back {face}", face=face.label)
        kept = position in game.lying
        return die(face, data_do="take_back", data_value=position, aria_label=label, data_kept=kept)

    tray = _tray(map(one, range(len(game.faces))))
    if game.is_thrown:
        done = actions(c.button(_("The dice are right"), "correct", "", data_focus=True))
        return RoundStep(_("Which die is wrong?"), join(tray, _throws(game), _card_questions(game), done))
    missing = game.faces.count(None)
    is_last = missing == 1  # A double tap on that key must not press what appears in its place.
    keys = [
        die(face, data_do="enter", data_value=face.value, data_focus=face is FACES[0], data_once=is_last)
        for face in FACES
    ]
    question = ngettext("What fell? {n} die to go", "What fell? {n} dice to go", missing)
    controls = join(
        tray,
        h("div.wp-keys", keys, role="group", aria_label=_("Tap what fell")),
        _throws(game),
        c.button(_("Skip the dice, write the result"), "without_dice", "on", kind="quiet", once=True),
    )
    odds = advising.odds_of(game) if game.throw == 1 else None
    return RoundStep(question, controls, odds and join(outlook.overall(odds), assumed(game)))


def _throws(game: OwnGame) -> Markup | None:
    """For a round that is joined midway. Otherwise the number advances by itself."""
    if game.rules.throws == 1 or game.unpredicted:
        return None
    throws = {n: _("Throw {n}", n=n) for n in range(1, game.rules.throws + 1)}
    return c.choice(_("Which throw is this?"), "throw_number", throws, game.throw, bare=True)


def _card_questions(game: OwnGame) -> Markup | None:
    """What a card needs to know of earlier throws, if these were not followed."""
    if not 1 < game.throw < game.rules.throws:
        return None
    if game.rules.turn:
        return c.checkbox(_("The Seer has turned dice already"), "turned", game.turn_used, do="turned")
    if not game.rules.kept_stay:
        return None
    dice = [
        die(face, data_do="lock", data_value=position, aria_pressed=position in game.lying)
        for position, face in enumerate(game.faces)
    ]
    label = _("Tap the dice that were kept before.")
    return join(hint(label), h("div.wp-dice.wp-tray", dice, role="group", aria_label=label))


def _dice_to_keep(game: OwnGame, ranked: Tips) -> Markup:
    kept, movable = advising.selection(game, ranked), game.movable
    move = advising.advised_move(game, ranked) if game.stage is Stage.DECIDE else None
    advised = advising.kept_positions(game, move) if move else kept
    return _tray(
        die(
            face,
            data_do="keep",
            data_value=position,
            aria_pressed=position in kept,
            disabled=position not in movable,
            data_advised=advised != kept and position in advised,
            aria_description=_("best") if move and position in advised else None,
        )
        for position, face in enumerate(game.faces)
    )


def selected_move(game: OwnGame, ranked: Tips) -> Move | None:
    """The rethrow or the advised turn that the marked dice stand for, if the rules allow it."""
    picked = game.dice - game.dice_at(advising.selection(game, ranked))
    advised = advising.advised_move(game, ranked)
    if advised and advised.picked == picked:
        return advised
    with suppress(InputError):
        game.rules.check(game.position, Move(picked))
        return Move(picked) if picked else None
    return None


def _button(
    ranked: Tips, action: Action | None, label: object, below: object, do: str, value: str = ""
) -> Markup:
    """It is highlighted only if no choice is better."""
    best = action is not None and is_best(ranked, action)
    content = h("span", label), " ", below and h("small", below)
    kind = "primary" if best else "plain"
    return c.button(content, do, value, kind=kind, once=True, data_focus=best or not ranked)


def _move_buttons(game: OwnGame, ranked: Tips) -> list[Markup]:
    picked = game.dice - game.dice_at(advising.selection(game, ranked))
    move, position, buttons = selected_move(game, ranked), game.position, []
    odds = advising.odds_of(game) if game.stage is Stage.DECIDE else None
    if 0 < len(picked) <= game.rules.rethrow_limit(position):
        label = ngettext("Rethrow {n} die", "Rethrow {n} dice", len(picked))
        hit = isinstance(odds, SeerOdds) and _(
            "hits {chance}", chance=percent(odds.keeping(game.dice - picked).hit)
        )
        buttons.append(_button(ranked, Move(picked), label, hit, "rethrow"))
    if 0 < len(picked) <= game.rules.turn_limit(position):
        label = ngettext("Turn {n} die", "Turn {n} dice", len(picked))
        if move and move.turn_to and game.stage is Stage.DECIDE:
            faces = " ".join(face.value for face in move.turn_to)
            buttons.append(_button(ranked, move, label, join("→ ", small_dice(move.turn_to)), "turn", faces))
        else:
            buttons.append(_button(ranked, None, label, None, "turn"))
    return buttons


def _keeping_hint(game: OwnGame, ranked: Tips, words: str) -> Markup:
    limit = game.rules.rethrow_limit(game.position)
    if len(game.faces) - len(advising.selection(game, ranked)) > limit:
        return hint(_("In this round that move takes at most {limit} of the dice.", limit=limit))
    return hint(words)


def worth(entry: SheetEntry) -> str:
    """An entry with its points, as short as a button needs it."""
    amount = decimal(entry.points, 0, signed=True)
    return f"{entry.mark}, {amount}" if entry.crosses else amount


def _score_buttons(game: OwnGame, ranked: Tips) -> list[Markup]:
    label = _("Score now") if game.throws_left else _("Write it down")
    buttons = [_button(ranked, SCORE_NOW, label, worth(result_of(game, ME, False)), "score")]
    if game.bet(ME).fool_cell(game.dice):
        buttons.append(_button(ranked, FOOL_SCORING, _("Fool scoring"), "0", "score", "fool"))
    return buttons


def _count(game: OwnGame) -> str:
    bet = game.bet(ME)
    if bet.hits(game.dice):
        return _("You have hit!")
    return _("You have {count}.", count=bet.count(game.dice))


def decide_step(game: OwnGame, ranked: Tips) -> RoundStep:
    """The player's own move, with the advised dice marked and the best button highlighted."""
    lying, odds = _tray(map(die, game.faces)), advising.odds_of(game)
    if not game.throws_left or not odds:
        why = _("The Seer has scored.") if game.seer_has_scored else _("No throw is left.")
        return RoundStep(_count(game), join(lying, hint(why), actions(_score_buttons(game, ranked))))
    if isinstance(odds, RiderOdds):
        return _rider_step(game, ranked, odds)
    controls = join(
        _dice_to_keep(game, ranked),
        _keeping_hint(game, ranked, _("The dice with a tick stay. Tap a die to change that.")),
        actions(_move_buttons(game, ranked), _score_buttons(game, ranked)),
    )
    question = _count(game) if game.bet(ME).hits(game.dice) else f"{_count(game)} {_('Which dice stay?')}"
    return RoundStep(question, controls, _odds_of_move(game, odds, selected_move(game, ranked)))


def _odds_of_move(game: OwnGame, odds: SeerOdds, move: Move | None) -> Markup | None:
    if not move:
        return None
    option, number = odds.keeping(game.dice - move.picked, move.turn_to), odds.prediction.number
    both = figures(
        chance(option.hit, _("Chance of exactly {number} after that move", number=number), key="hit"),
        points(option.points, _("Expected points after that move"), key="points"),
    )
    return join(both, assumed(game))


def _rider_step(game: OwnGame, ranked: Tips, odds: RiderOdds) -> RoundStep:
    later = _("hits {chance}", chance=percent(odds.stay.hit))
    controls = join(
        _tray(map(die, game.faces)),
        game.bet(game.seer).hits(game.dice)
        and hint(_("The Seer has hit, so the round will most likely end now.")),
        actions(_score_buttons(game, ranked), _button(ranked, STAY_IN, _("Stay in"), later, "stay")),
    )
    question = f"{_count(game)} {_('Score or stay in?')}"
    return RoundStep(question, controls, join(outlook.staying(odds), assumed(game)))


def seer_step(game: OwnGame, _ranked: Tips) -> RoundStep:
    """What another player, the Seer, does. The dice that a Seer would usually keep are ticked."""
    scores = _button((), None, _("The Seer scores"), None, "seer_scores")
    if not game.throws_left:
        return RoundStep(_("No throw is left."), join(_tray(map(die, game.faces)), actions(scores)))
    controls = join(
        _dice_to_keep(game, ()),
        _keeping_hint(game, (), _("Tick the dice that the Seer keeps.")),
        actions(_move_buttons(game, ()), scores),
    )
    return RoundStep(_("What does the Seer do?"), controls)


def result_step(game: OwnGame, _ranked: Tips) -> RoundStep:
    """A result that is given without its dice."""
    seat = game.asked
    question = _("What do you write?") if seat == ME else _("What does {name} write?", name=game.name(seat))
    keys = result_keys(possible_entries(game.bet(seat)), "result", lambda entry: f"{seat}:{entry}")
    back = c.button(_("Enter the dice after all"), "without_dice", "", kind="quiet")
    return RoundStep(join(question, " ", cell_name(game.predictions[seat])), join(keys, back))
