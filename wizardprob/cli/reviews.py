"""`wizardprob review` for several games: what each player's decisions cost, game by game."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click

from wizardprob.cli.common import echo_json, echo_table, progress_bar
from wizardprob.coach.costs import Goal, cost_figure, goal_for
from wizardprob.game.game import Game
from wizardprob.game.saving import load_game
from wizardprob.support.language import InputError, _, quoted


class Played(NamedTuple):
    """One player's part in one game."""

    file: str
    score: int
    won: bool
    costs: dict[str, list[float]]  # of each decision, by kind


def _every_cost(games: Sequence[Played]) -> list[float]:
    return [cost for game in games for costs in game.costs.values() for cost in costs]


def _summary(games: Sequence[Played]) -> dict[str, object]:
    costs, kinds = _every_cost(games), dict.fromkeys(kind for game in games for kind in game.costs)
    by_kind = {kind: fmean(cost for game in games for cost in game.costs.get(kind, ())) for kind in kinds}
    return {"decisions": len(costs), "cost_per_decision": fmean(costs or [0]), "by_kind": by_kind}


def _load(paths: Sequence[str]) -> tuple[dict[str, Game], dict[str, str]]:
    """The games by their files, and why other files are left out. A file that is named must be a game."""
    games, skipped = {}, {}
    for path in map(Path, paths):
        for file in sorted(path.glob("*.[jJ][sS][oO][nN]")) if path.is_dir() else [path]:
            try:
                games[str(file)] = load_game(file)
            except (InputError, IsADirectoryError) as error:
                if file is path:
                    raise InputError(f"{quoted(str(file))}: {error}") from None
                skipped[str(file)] = str(error)
    return games, skipped


def _by_player(games: dict[str, Game], goal: Goal) -> dict[str, list[Played]]:
    from wizardprob.coach.review import review_game

    players: dict[str, list[Played]] = defaultdict(list)
    with progress_bar(_("Reviewing")) as progress:
        for number, (file, game) in enumerate(games.items(), 1):
            for seat, account in enumerate(review_game(game, goal=goal).players):
                costs = defaultdict(list)
                for decision in account.decisions:
                    costs[decision.kind].append(decision.cost)
                players[account.name].append(Played(file, account.score, seat in game.winners, dict(costs)))
            progress(number / len(games))
    return players


def _echo_player(name: str, games: Sequence[Played], goal: Goal) -> None:
    def costs(some: Sequence[Played]) -> list[str]:
        every = _every_cost(some)
        return [str(len(every)), cost_figure(fmean(every or [0]), goal)]

    head = [name, _("score"), _("Decisions"), _("Cost per decision")]
    rows = [[Path(game.file).name, str(game.score), *costs([game])] for game in games]
    echo_table([head, *rows, [_("All games"), "", *costs(games)]])
    click.echo()


def _json(players: dict[str, list[Played]]) -> dict[str, object]:
    return {
        name: {
            **_summary(played),
            "games": [
                {"file": game.file, "score": game.score, "won": game.won, **_summary([game])}
                for game in played
            ],
        }
        for name, played in players.items()
    }


def review_several(paths: Sequence[str], given_goal: str, as_json: bool) -> None:
    """Review the games in some files and folders. Those played alone always go by points."""
    games, skipped = _load(paths)
    for file, why in skipped.items():
        click.echo(_("Left out {name}: {why}", name=file, why=why), err=True)
    if not games:
        raise InputError(_("There is no saved game to review in {name}.", name=", ".join(paths)))
    by_goal: dict[Goal, dict[str, Game]] = defaultdict(dict)
    for file, game in games.items():
        by_goal[goal_for(given_goal, len(game.sheets))][file] = game
    reviewed = {goal: _by_player(by_goal[goal], goal) for goal in (Goal.WIN, Goal.LEAD) if goal in by_goal}
    if as_json:
        (goal, players), *apart = reviewed.items()
        alone = _json(apart[0][1]) if apart else {}
        echo_json({"goal": goal, "players": _json(players), "alone": alone, "skipped": list(skipped)})
        return
    for goal, players in reviewed.items():
        for name, played in players.items():
            _echo_player(name, played, goal)
        by_win = goal is Goal.WIN
        click.echo(
            _("Costs are in percentage points of the chance to win.") if by_win else _("Costs are in points.")
        )
