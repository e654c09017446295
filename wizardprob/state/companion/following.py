"""Following a round: each function takes what the player tells, and returns the game after it."""

from dataclasses import replace

from wizardprob.cards import Card
from wizardprob.dice import Dice
from wizardprob.faces import Face
from wizardprob.game.events import Predict
from wizardprob.game.round import Round
from wizardprob.game.sheet import SheetEntry, possible_entries
from wizardprob.rules import Move, Prediction
from wizardprob.state.companion.own_game import ME, OwnGame, Seat, Stage
from wizardprob.support.language import InputError, _


def with_card(game: OwnGame, card: Card | None) -> OwnGame:
    """The round under another card. The predictions stay, and the dice start anew."""
    if card == game.card:
        return game
    seats = tuple(replace(seat, result=None) for seat in game.seats)
    return _unthrown(replace(game, seats=seats, card=card, uses_cards=game.uses_cards or card is not None))


def with_seer(game: OwnGame, seer: int) -> OwnGame:
    """The round with another Seer. Naming a Seer other than the player means that there are two or more."""
    game = replace(game, seer=seer, players=max(game.players, seer + 1))
    return consistent(replace(game, kept=None, has_stayed=False, seer_has_scored=False))


def predicted(game: OwnGame, seat: int, cell: Prediction) -> OwnGame:
    """The game after a prediction. A joker colour that was named stays."""
    if cell in game.sheet(seat).cells:
        raise InputError(_("{cell} is on the sheet already. Each cell is used once.", cell=cell))
    if cell not in game.legal_cells(seat):
        raise InputError(_("{cell} is taken this round. Choose another cell.", cell=cell))
    return consistent(replace(game.with_seat(seat, cell=cell), kept=None))


def unpredicted(game: OwnGame, seat: int) -> OwnGame:
    """A prediction is to be given again. The joker colour and the dice stay."""
    return replace(game.with_seat(seat, cell=None, result=None), kept=None, has_stayed=False)


def entered(game: OwnGame, face: Face) -> OwnGame:
    """The first die that is missing shows this face."""
    if game.is_thrown:
        return game
    return replace(_with_face(game, game.faces.index(None), face), correcting=False)


def without_die(game: OwnGame, position: int) -> OwnGame:
    """One die is to be entered again."""
    return _with_face(game, position, None)


def _with_face(game: OwnGame, position: int, face: Face | None) -> OwnGame:
    faces = list(game.faces)
    faces[position] = face
    return replace(game, faces=tuple(faces), kept=None, has_stayed=False)


def at_throw(game: OwnGame, throw: int) -> OwnGame:
    """The dice are those of another throw than was assumed."""
    game = replace(game, throw=throw, kept=None, has_stayed=False, seer_has_scored=False)
    return game if throw > 1 else replace(game, lying=frozenset(), turn_used=False)


def moved(game: OwnGame, picked: frozenset[int], *, turns: bool = False, to: Dice | None = None) -> OwnGame:
    """The Seer picks up these dice, to throw or to turn them. Unless `to` has their faces, they are asked."""
    dice = game.dice_at(picked)
    if not picked or not picked <= game.movable:
        raise InputError(_("Pick at least one of the dice on the table, and each only once."))
    game.rules.check(game.position, Move(dice, to or dice) if turns else Move(dice))
    new_faces = iter(to or ())
    faces = tuple(next(new_faces, None) if i in picked else face for i, face in enumerate(game.faces))
    lying = frozenset(range(len(faces))) - picked
    return replace(
        at_throw(game, game.throw + 1), faces=faces, lying=lying, turn_used=game.turn_used or turns
    )


def result_of(game: OwnGame, seat: int, fool: bool | None = None) -> SheetEntry:
    """What the dice bring a player. Unless told, the fool scoring is taken just to avoid minus points."""
    bet = game.bet(seat)
    if fool is None:
        fool = bet.entry(game.dice) < 0 and bet.fool_cell(game.dice) is not None
    return game.sheet(seat).scored(bet, game.dice, fool).entries[-1]


def scored(game: OwnGame, seat: int, fool: bool | None = None) -> OwnGame:
    """A player takes the dice as they lie."""
    return written(game, seat, result_of(game, seat, fool))


def seer_scored(game: OwnGame) -> OwnGame:
    """Another player, the Seer, ends the round. The player is asked only if there is a choice."""
    game = replace(game, seer_has_scored=True, has_stayed=False)
    if ME not in game.still_in:
        return _all_scored(game)
    return game if game.bet(ME).fool_cell(game.dice) else scored(game, ME)


def written(game: OwnGame, seat: int, result: SheetEntry | None) -> OwnGame:
    """A player has this result, or with None is still in. After the last result the next round begins."""
    if result:
        game.sheet(seat).recorded(game.bet(seat), result.points, result.fool or 0)
    game = replace(game.with_seat(seat, result=result), kept=game.kept if seat != ME else None)
    ends_round = seat == ME and (seat == game.seer or not game.throws_left)
    return _all_scored(game) if result and ends_round and not game.without_dice else consistent(game)


def _all_scored(game: OwnGame) -> OwnGame:
    for seat in game.still_in:
        game = game.with_seat(seat, result=result_of(game, seat))
    return _next_round(game)


def consistent(game: OwnGame) -> OwnGame:
    """The game without what a change has made impossible. If no result is open, the next round begins."""
    for seat, player in enumerate(game.seats):
        if player.cell and (seat not in game.order or player.cell in game.sheet(seat).cells):
            game = game.with_seat(seat, cell=None)
        if player.result and not _may_stand(game, seat, player.result):
            game = game.with_seat(seat, result=None)
    is_done = game.predictions and not game.unpredicted and not game.still_in
    return _next_round(game) if is_done and game.stage is not Stage.OVER else game


def _may_stand(game: OwnGame, seat: int, result: SheetEntry) -> bool:
    if seat not in game.predictions or seat not in game.known_seats:
        return False
    return result in possible_entries(game.bet(seat)) and (seat != game.seer or game.without_dice)


def _next_round(game: OwnGame) -> OwnGame:
    def after(seat: int, player: Seat) -> Seat:
        result, sheet = player.result, player.sheet
        if result:
            sheet = sheet.recorded(game.bet(seat), result.points, result.fool or 0)
        return Seat(player.name, sheet, last=result)

    seats = tuple(after(seat, player) for seat, player in enumerate(game.seats))
    return _unthrown(replace(game, seats=seats, seer=_next_seer(game), card=None, joker=None))


def _next_seer(game: OwnGame) -> int:
    """Without everybody's prediction it cannot be told, so the roles stay until the player changes them."""
    if not game.knows_scores:
        return game.seer
    picks = (Predict(seat, cell) for seat, cell in game.predictions.items())
    return Round.begin((), game.seer).next_seer(*picks)


def _unthrown(game: OwnGame) -> OwnGame:
    return replace(at_throw(game, 1), faces=(None,) * game.rules.dice, without_dice=False, correcting=False)
