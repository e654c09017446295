"""A round as a player describes it in words: their sheet, the predictions so far, the dice."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from typing import TypedDict, Unpack

from wizardprob.cards import Card, find_card
from wizardprob.coach.roster import check_cards
from wizardprob.coach.round.options import likely_jokers
from wizardprob.exact.question import DiceLike, PredictionLike, ask
from wizardprob.faces import Colour, plain
from wizardprob.game.events import Event, Lay, NameJoker, Predict, Record, Stay
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.game.setup import MAX_PLAYERS, Player, Setup, read_sheets
from wizardprob.game.sheet import CROSSES_TO_END, Sheet, SheetEntry, parse_entry
from wizardprob.rules import Prediction, Rules, parse_prediction, parse_predictions
from wizardprob.support.language import LANGUAGES, InputError, _, quoted


class Details(TypedDict, total=False):
    """The keywords of `advise` that describe the round."""

    fools_count_as_x: bool
    players: int | None
    others: Sequence[str | Sheet]
    seer: PredictionLike | None
    taken: str | Sequence[PredictionLike]
    later: str | Sequence[PredictionLike]
    left: str | Sequence[str]
    prediction: PredictionLike | None
    joker: str | None
    dice: DiceLike | None
    throws_left: int | None
    card: str | Card | Rules | None
    turn_used: bool | None
    locked: DiceLike | None


def situation(sheet: str | Sheet, **given: Unpack[Details]) -> tuple[Round, int]:
    """The round, in which the Seer has seat 0, and the seat of the player who asks."""
    start, results, seat = _before_any_result(sheet, given)
    now = reduce(Round.apply, results, start)
    return now, seat


def position(
    sheet: str | Sheet = "",
    *,
    names: Sequence[Player | str] | None = None,
    real_dice: bool = True,
    seed: int | str | None = None,
    **given: Unpack[Details],
) -> Game:
    """A game that stands as described, to save, share or play on. The keywords are those of `advise`.

    The Seer has seat 0, and the player who asks is the one to act. `names` are in the order of the seats.

    >>> game = position("9 points, 4 x", others=["12 points, 5 x"], seer="blue 4")
    >>> game.actor, [sheet.score for sheet in game.sheets]
    (1, [12, 9])
    """
    now, results, seat = _before_any_result(sheet, given)
    seats = range(len(now.sheets))
    sheets = [_with_open(now.sheets[other], now.predictions.get(other)) for other in seats]
    names = names or [_("You") if other == seat else _("Player {n}", n=other + 1) for other in seats]
    fools_count = sheets[0].fools_count_as_x
    game = Game(Setup(names, seed, real_dice, 0, fools_count, sheets=sheets, first_card=now.card))
    laid = Lay(
        tuple(filter(None, now.faces)), now.position.throws_left, tuple(now.locked), now.position.turn_used
    )
    if now.rules.late_prediction:
        game = game.apply(Lay(laid.faces, now.rules.start.throws_left))
    game = reduce(Game.apply, now.picks, game)
    if now.phase is Phase.PREDICT:
        return game
    if game.phase is Phase.PREDICT:
        raise InputError(_("To play on from here, give the prediction of every player."))
    if now.phase is Phase.JOKER:
        return game
    events: list[Event] = [NameJoker(now.joker)] if now.joker else []
    game = reduce(Game.apply, [*events, laid, *results], game)
    while game.actor != seat:
        game = game.apply(Stay(game.actor)) if game.phase is Phase.RIDE else _scored_plainly(game)
    return game


def _scored_plainly(game: Game) -> Game:
    """The game after the player to act has scored, with a fool scoring only to avoid minus points."""
    bet, dice = game.round.bet(game.actor), game.round.dice
    return game.score(fool=bet.points(dice) > bet.entry(dice) and not bet.hits(dice))


def _with_open(sheet: Sheet, cell: Prediction | None) -> Sheet:
    """The sheet or, if it only looks like the asker's and has that cell used, its totals."""
    if cell not in sheet.cells:
        return sheet
    cells = sheet.cells_used if sheet.is_counted else None
    return Sheet.summary(sheet.score, sheet.crosses, cells, sheet.fools_count_as_x)


def _before_any_result(sheet: str | Sheet, given: Details) -> tuple[Round, list[Record], int]:
    """The round with everybody still in, the results of the riders who have left, and the asker's seat."""
    for name in given.keys() - Details.__annotations__.keys():
        names = ", ".join(Details.__annotations__)
        raise TypeError(_("{given} is not a keyword here. Use {names}.", given=quoted(name), names=names))
    card = _card(given.get("card"))
    check_cards([card])
    left = _left(given)
    cells, seat = _cells(given, left)
    sheets, left = _sheets(sheet, seat, cells, left, card, given)
    now = replace(Round.begin(sheets, 0, card), picks=tuple(map(Predict, range(len(cells)), cells)))
    if sheets[seat].finished:
        return replace(now, phase=Phase.OVER, waiting=()), [], seat
    if seat < len(cells) and cells[seat] in sheets[seat].cells:
        raise InputError(_("{cell} is on the sheet already. Each cell is used once.", cell=cells[seat]))
    now = _with_dice(replace(now, waiting=(seat,)), given)
    now = replace(now, phase=_phase(now, seat))
    if now.phase is Phase.PREDICT and not now.legal_cells(seat):
        raise InputError(_("All your open cells are taken this round, so you sit it out."))
    if now.phase in (Phase.PREDICT, Phase.JOKER):
        if left:
            raise InputError(_("Nobody can have left before the dice fall. Give them with --dice."))
        return now, [], seat
    results = [_record(now, seat, entry) for entry in left.values()]
    gone = [result.seat for result in results]
    undecided = [other for other in range(seat + 1, len(cells)) if other not in gone]
    waiting = (seat, *undecided) if now.phase is Phase.RIDE else (seat,)
    return replace(now, joker=_joker(now, seat), waiting=waiting), results, seat


def _left(given: Details) -> dict[Prediction, SheetEntry]:
    """The results of the riders who have left, by their predictions."""
    left = given.get("left") or ""
    texts = re.split("[,;\n]", left) if isinstance(left, str) else left
    return {entry.cell: entry for entry in map(parse_entry, filter(plain, texts))}


def _record(now: Round, asker: int, entry: SheetEntry) -> Record:
    seat = next(seat for seat, cell in now.predictions.items() if cell == entry.cell)
    if seat in (now.seer, asker):
        raise InputError(_("Only another rider can have left, not you or the Seer: {cell}.", cell=entry.cell))
    points = entry.cell.number * now.rules.stakes if entry.crosses else entry.points
    return Record(seat, points, entry.fool or 0)


def _card(given: str | Card | Rules | None) -> Card | None:
    if isinstance(given, Rules):
        return Card("rules", given, False, ("",) * len(LANGUAGES), ("",) * len(LANGUAGES))
    return None if given is None else find_card(given)


def _cells(given: Details, left: Iterable[Prediction]) -> tuple[list[Prediction], int]:
    """The predictions in the order of the seats, and the asker's seat. A rider sits after those `taken`."""
    seer, own = given.get("seer"), given.get("prediction")
    seers, mine = ([] if cell is None else [parse_prediction(cell)] for cell in (seer, own))
    taken, later = parse_predictions(given.get("taken") or ()), parse_predictions(given.get("later") or ())
    taken += [cell for cell in left if cell not in (*seers, *mine, *taken, *later)]
    if taken and not seers and not mine:
        raise InputError(
            _("The Seer predicts first. Give the Seer's cell with --seer, the rest with --taken.")
        )
    if later and not mine:
        raise InputError(_("Those after you predict after you. Give your cell with --prediction."))
    cells = [*seers, *taken, *mine, *later] if seers else [*mine, *taken, *later]
    return parse_predictions(cells), 1 + len(taken) if seers else 0


def _sheets(
    own: str | Sheet,
    seat: int,
    cells: Sequence[Prediction],
    left: dict[Prediction, SheetEntry],
    card: Card | None,
    given: Details,
) -> tuple[tuple[Sheet, ...], dict[Prediction, SheetEntry]]:
    """Everybody's sheets as before this round, and the results of those who have left.

    Sheets not given are taken to look like the asker's. A rider whose sheet has this round's entry has left.
    """
    fools_count = bool(given.get("fools_count_as_x", isinstance(own, Sheet) and own.fools_count_as_x))
    others = given.get("others") or ()
    others = [others] if isinstance(others, str | Sheet) else others
    mine, *theirs = read_sheets([own, *others], fools_count, cards=card is not None)
    players = _players(given.get("players"), least=max(seat + 1, len(cells), 1 + len(theirs)))
    if card is None and mine.crosses > CROSSES_TO_END:
        raise InputError(
            _("This sheet has {n} X, but the game ends at {most}.", n=mine.crosses, most=CROSSES_TO_END)
        )
    sheets, left = [mine] * players, dict(left)
    for other in filter(seat.__ne__, range(players)):
        cell = cells[other] if other < len(cells) else None
        if not theirs:
            sheets[other] = _with_open(mine, cell) if cell in left else mine
            continue
        sheet = theirs.pop(0)
        if other and cell and cell in sheet.cells and given.get("dice") is not None:
            left.setdefault(cell, sheet.cells[cell])
            sheet = sheet.without(cell)
        if sheet.finished:
            raise InputError(
                _("Another player's sheet has ended the game. Give the sheets as before this round.")
            )
        sheets[other] = sheet
    return tuple(sheets), left


def _players(asked: int | None, least: int) -> int:
    players = least if asked is None else asked
    if least > MAX_PLAYERS:
        raise InputError(_("A game takes 2 to 5 players, or one for practice, not {n}.", n=least))
    if type(players) is not int or not least <= players <= MAX_PLAYERS:
        raise InputError(
            _(
                "{given} players do not fit. Use a number from {low} to {high}.",
                given=quoted(players),
                low=least,
                high=MAX_PLAYERS,
            )
        )
    return players


def _with_dice(now: Round, given: Details) -> Round:
    if given.get("dice") is None and given.get("throws_left") is not None:
        raise InputError(_("The throws left matter only with dice on the table. Give them with --dice."))
    question = ask(
        None,
        {
            "card": now.card,
            "largest_minus": 0,
            "joker": given.get("joker"),
            "dice": given.get("dice"),
            "throws_left": given.get("throws_left"),
            "turn_used": given.get("turn_used"),
            "locked": given.get("locked"),
        },
    )
    start = question.start
    faces = (*start.locked, *(start.dice - start.locked)) or now.faces
    locked = frozenset(range(len(start.locked)))
    return replace(now, position=start, faces=faces, locked=locked, joker=question.joker)


def _phase(now: Round, seat: int) -> Phase:
    """The decision that the description leaves open."""
    thrown = bool(now.dice) and not (now.rules.late_prediction and now.throw == 1)
    if seat not in now.predictions:
        if thrown or now.joker:
            raise InputError(
                _("Joker colour and dice come after your prediction. Give it with --prediction.")
            )
        return Phase.PREDICT
    if seat == now.seer and now.rules.has_joker_colour and not now.joker and not thrown:
        return Phase.JOKER
    if not now.dice:
        raise InputError(_("There is nothing to decide until the dice fall. Give them with --dice."))
    if not now.position.throws_left:
        return Phase.SCORE
    return Phase.SEER if seat == now.seer else Phase.RIDE


def _joker(now: Round, seat: int) -> Colour | None:
    """The joker colour given or, as for the odds, the best one for the Seer's points of the round."""
    if now.joker:
        return now.joker
    named_at = now.position if now.rules.late_prediction else now.rules.start
    likely = likely_jokers(replace(now, position=named_at), now.predictions[now.seer])
    if len(likely) > 1 and seat != now.seer:
        raise InputError(_("Whether to score depends on the joker colour. Give it with --joker."))
    return likely[0]
