"""`wizardprob odds`: the odds of one prediction, and what to do with the dice on the table."""

from typing import Any

import click

from wizardprob.cli.asking import figures_json, keywords, round_options
from wizardprob.cli.common import TranslatedCommand, echo_json, echo_table, json_option
from wizardprob.exact import wording
from wizardprob.exact.odds import RiderOdds, SeerOdds, odds
from wizardprob.faces import FACES
from wizardprob.support.figures import decimal, percent, with_one_in
from wizardprob.support.language import N_, _

_MOVES_SHOWN = 5


def _seer_json(result: SeerOdds) -> dict[str, object]:
    counts = range(result.question.rules.dice + 1)
    data: dict[str, object] = {
        "faces": {face: list(map(result.face(face).exactly, counts)) for face in FACES}
    }
    if result.question.start.dice:
        data["keeps"] = [
            {
                "keep": list(move.keep),
                "turn_to": list(move.turn_to),
                "hit": move.hit,
                "points": move.points,
                "cost": move.cost,
            }
            for move in result.keeps
        ]
    return data


def _rider_json(result: RiderOdds) -> dict[str, object]:
    data: dict[str, object] = {"cases": list(map(figures_json, result.cases.values()))}
    if result.hit_range:
        data["hit_range"] = result.hit_range
    if result.question.start.dice:
        data["score_now"], data["stay"] = result.score_now._asdict(), result.stay._asdict()
        data["should_score"] = result.should_score
    return data


def _json(result: SeerOdds | RiderOdds) -> dict[str, object]:
    question = result.question
    return {
        **figures_json(result),
        "jokers": list(filter(None, result.jokers)),
        "policy": question.policy,
        "seer": question.seer and question.seer.key,
        "card": question.card and question.card.name,
        **(_seer_json(result) if isinstance(result, SeerOdds) else _rider_json(result)),
    }


def _echo_choices(result: SeerOdds | RiderOdds) -> None:
    if isinstance(result, SeerOdds):
        verdict = str(result.keeps[0])
        rows = [(str(move), move.hit, move.points) for move in result.keeps[:_MOVES_SHOWN]]
    else:
        verdict = _("score now") if result.should_score else _("stay in")
        rows = [(_("score now"), *result.score_now), (_("stay in"), *result.stay)]
    click.echo("\n" + _("Best move: {move}.", move=verdict))
    head = ["", _("exact hit"), _("expected points")]
    echo_table([head, *([f"  {name}", percent(hit), decimal(points)] for name, hit, points in rows)])


def _echo(result: SeerOdds | RiderOdds) -> None:
    rider, start = isinstance(result, RiderOdds), result.question.start
    click.echo(wording.title(result.prediction, result.question))
    click.echo(f"  {wording.hit_label(result.prediction, rider)}: {with_one_in(result.hit)}")
    click.echo(f"  {wording.points_label(rider)}: {decimal(result.points)}")
    if isinstance(result, RiderOdds) and len(result.jokers) > 1:
        rows = [
            [f"  {joker.label}", percent(c.hit), decimal(c.points)]
            for joker, c in result.cases.items()
            if joker
        ]
        click.echo()
        echo_table([[_("wizards as"), _("exact hit"), _("expected points")], *rows])
    if start.dice and len(result.jokers) > 1:
        click.echo("\n" + _("Whether to score depends on the joker colour. Give it with --joker."))
    elif start.dice and start.throws_left:
        _echo_choices(result)
    click.echo()
    click.echo(click.wrap_text(result.assumptions))
    click.echo(_("As fractions: chance {hit}, points {points}", hit=result.hit, points=result.points))


@click.command(cls=TranslatedCommand, help=N_("The exact odds of one prediction, and which dice to keep."))
@click.argument("prediction", nargs=-1, required=True)
@round_options
@click.option("--working", "derive", is_flag=True, help=N_("Show how the two figures come about."))
@json_option
def command(prediction: tuple[str, ...], derive: bool, as_json: bool, **options: Any) -> None:
    result = odds(" ".join(prediction), **keywords(options))
    if as_json:
        echo_json(_json(result))
        return
    _echo(result)
    if derive:
        from wizardprob.exact.working import working

        click.echo(f"\n{working(result, 'hit').text}\n\n{working(result, 'points').text}")
