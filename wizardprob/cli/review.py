"""`wizardprob review`: a saved game's sheets and rounds, and its luck and skill."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wizardprob.cli.advise import choice_json, dice_json, goal_option
from wizardprob.cli.common import TranslatedCommand, echo_json, echo_table, json_option, progress_bar
from wizardprob.cli.reviews import review_several
from wizardprob.faces import COLOURS, Face
from wizardprob.game.counting import dice_name
from wizardprob.game.game import Game
from wizardprob.game.round import Round
from wizardprob.game.saving import load_game
from wizardprob.game.sheet import Sheet, SheetEntry
from wizardprob.rules import FOOL_CELLS, NUMBERS, Prediction
from wizardprob.support.language import N_, _

if TYPE_CHECKING:
    from wizardprob.coach.review import Account, Review


def _entry_json(entry: SheetEntry) -> dict[str, object]:
    return {**entry._asdict(), "cell": entry.cell.key}


def _account_json(account: "Account", sheet: Sheet, by_win: bool) -> dict[str, object]:
    totals = ("name", "score", "start", "luck", "skill", "gifts", "rest", "final", "cost_per_decision")
    return {
        **{name: getattr(account, name) for name in totals},
        "win_chance": account.final if by_win else None,
        "sheet": list(map(_entry_json, sheet.entries)),
        "decisions": [
            {
                "event": decision.event,
                "round": decision.round.number,
                "dice": dice_json(decision.round, decision.round.dice),
                "made": choice_json(decision.made),
                "best": choice_json(decision.best),
                "kind": decision.kind,
                "win_chance": decision.made.win_chance,
                "cost": decision.cost,
                "grade": decision.grade,
            }
            for decision in account.decisions
        ],
        "throws": [{**throw._asdict(), "dice": list(throw.dice)} for throw in account.throws],
    }


def _round_json(played: Round) -> dict[str, object]:
    return {
        "round": played.number,
        "seer": played.seer,
        "card": played.card and played.card.name,
        "joker": played.joker,
        "predictions": [{"seat": pick.seat, "cell": pick.cell.key} for pick in played.picks],
        "scored": [{"seat": seat, "dice": list(dice)} for seat, dice in played.scored],
    }


def _json(review: "Review") -> dict[str, object]:
    game = review.game
    return {
        "over": game.over,
        "winners": game.winners,
        "throws_undone": game.throws_undone,
        "estimate": review.is_estimate,
        "yardstick": review.note,
        "goal": review.goal,
        "players": [
            _account_json(account, sheet, review.goal == "win")
            for account, sheet in zip(review.players, game.sheets, strict=True)
        ],
        "graph": [moment._asdict() for moment in review.graph],
        "turning_points": [moment._asdict() for moment in review.turning_points],
        "rounds": [_round_json(played) for played in game.rounds if played.picks],
    }


def _echo_sheet(name: str, sheet: Sheet) -> None:
    marks = {cell: entry.mark for cell, entry in sheet.cells.items()}
    rows = [[colour.label, *(marks.get(Prediction(colour, n), ".") for n in NUMBERS)] for colour in COLOURS]
    used = "X" if sheet.fools_count_as_x else "o"
    fools = [Face.FOOL.label, *(used if cell in sheet.fools_used else "." for cell in FOOL_CELLS)]
    click.echo(_("{name}: score {score}, {crosses} X", name=name, score=sheet.score, crosses=sheet.crosses))
    if sheet.carried.cells:
        click.echo(_("Known only in sum: {totals}", totals=replace(sheet, entries=())))
    echo_table([["", *map(str, NUMBERS)], *rows, fools])
    click.echo()


def _result(played: Round, seat: int) -> str:
    if seat not in played.predictions:
        return "–"
    entry = played.sheets[seat].cells.get(cell := played.predictions[seat])
    return f"{cell}: {entry.mark if entry else '?'}" + " *" * (seat == played.seer and len(played.sheets) > 1)


def _echo_rounds(game: Game) -> None:
    names, cards = [player.name for player in game.setup.players], any(played.card for played in game.rounds)
    head = [_("Round"), *[_("Card")] * cards, _("wizards as"), *names]
    rows = [
        [str(played.number), *[str(played.card or "–")] * cards, played.joker.label if played.joker else "–"]
        + [_result(played, seat) for seat in range(len(names))]
        for played in game.rounds
        if played.picks
    ]
    echo_table([head, *rows], left=len(head))
    if len(names) > 1:
        click.echo("* " + _("Seer"))
    if game.throws_undone:
        click.echo(_("Throws taken back: {n}", n=game.throws_undone))
    winners = ", ".join(names[seat] for seat in game.winners)
    if not game.over:
        click.echo(_("The game is not over yet."))
    elif len(game.winners) > 1:
        click.echo(_("{names} share the win", names=winners))
    elif len(names) > 1:
        click.echo(_("{name} wins", name=winners))


def _echo_costliest(account: "Account") -> None:
    if account.costliest:
        click.echo("\n" + _("Costliest decisions of {name}", name=account.name))
    for decision in account.costliest:
        now = decision.round
        dice = f" ({dice_name(now.dice, now.kinds)})" if now.dice else ""
        click.echo(f"  {decision.place}{dice}")
        made = decision.made
        told = _("{made} cost {cost}. Better: {best}.", made=made, cost=made.cost_text, best=decision.best)
        click.echo(f"    {told}\n    {decision.made.why}")


def _echo_review(review: "Review") -> None:
    game = review.game
    for account, sheet in zip(review.players, game.sheets, strict=True):
        _echo_sheet(account.name, sheet)
    _echo_rounds(game)
    click.echo(f"\n{review!r}")
    if review.turning_points:
        click.echo("\n" + _("Turning points"))
    for moment in review.turning_points:
        click.echo(f"  {moment.text}")
    for account in review.players:
        _echo_costliest(account)


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Show a saved game's sheets and rounds, and split luck from skill.\n\n"
        "With several files or a folder: what each player's decisions cost, game by game."
    ),
)
@click.argument("paths", metavar="GAME.json ... | FOLDER", nargs=-1, required=True)
@goal_option
@json_option
def command(paths: tuple[str, ...], goal: str, as_json: bool) -> None:
    if paths[1:] or Path(paths[0]).is_dir():
        review_several(paths, goal, as_json)
        return
    game = load_game(paths[0])
    from wizardprob.coach.review import review_game

    with progress_bar(_("Reviewing")) as progress:
        review = review_game(game, progress, goal=goal)
    if as_json:
        echo_json(_json(review))
    else:
        _echo_review(review)
