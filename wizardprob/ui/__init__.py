"""The panels as widgets with traits. Each loads its code when it is asked for, so a notebook starts quickly.

A trait's text is English in every language, so that panels can be linked. Any language can be set.
Each panel has the trait `lang`. A bad value raises an error that is both an `InputError` and a `TraitError`,
and changes nothing. A panel fits into any container of ipywidgets, and follows its `layout`.
"""

from contextlib import suppress
from typing import Any

from wizardprob.cards import Card
from wizardprob.exact.question import PredictionLike
from wizardprob.exact.strategies import Policy
from wizardprob.game.game import Game
from wizardprob.hosts.jupyter.traits import PanelTrait, WidgetWithTraits, action
from wizardprob.support.language import InputError, _, language, not_possible

__all__ = [
    "advisor",
    "check_odds",
    "class_data",
    "explore_odds",
    "page_panel",
    "play_game",
    "play_round",
    "teacher_page",
]

_PREDICTION = "The player's prediction, such as 'red 3'."
_ODDS = "The exact odds of that prediction, as `wizardprob.odds` gives them."


def __dir__() -> list[str]:
    return __all__


def _set_game(panel: Any, game: object) -> None:
    if game is None:
        action("leave")(panel, None)
    elif isinstance(game, Game):
        panel.take_game(game)
    else:
        raise not_possible(game)


def _predict_in_round(panel: Any, cell: object) -> None:
    if not panel.choosing:
        raise InputError(_("The dice have fallen. The prediction can be changed in the next round."))
    action("choose")(panel, cell)


def _explored_odds(panel: Any) -> object:
    """A card may forbid what the user's function does. The panel then says so, and has no odds."""
    with suppress(InputError):
        return panel.odds
    return None


def _in_english(thing: object) -> str:
    with language("en"):
        return str(thing)


class FollowedWidget(WidgetWithTraits):
    """A panel that holds no answers and no links, so that a saved notebook keeps its last screen."""

    def _screen_to_save(self) -> str:
        return self.html


class RoundWidget(FollowedWidget):
    """A single round."""

    prediction = PanelTrait(_PREDICTION, lambda panel: panel.choices.cell.key, _predict_in_round)
    game = PanelTrait("The round so far, as a `Game`.", lambda panel: panel.table.game)


class GameWidget(FollowedWidget):
    """The table."""

    game = PanelTrait("The `Game` on the table; None during the set-up.", lambda panel: panel.game, _set_game)


class CompanionWidget(FollowedWidget):
    """The companion."""

    sheet = PanelTrait(
        "The player's sheet, such as 'red 5 X, blue 4 -1'.",
        lambda panel: _in_english(panel.sheet),
        action("sheet"),
    )
    prediction = PanelTrait(
        _PREDICTION, lambda panel: panel.prediction and panel.prediction.key, action("own_prediction")
    )
    odds = PanelTrait(_ODDS, lambda panel: panel.odds)
    players = PanelTrait(
        "How many play; None until that is told.", lambda panel: panel.players, action("company")
    )
    advice = PanelTrait(
        "The coach's `Advice` on the open decision; for a game alone until `players` is told.",
        lambda panel: panel.advice,
    )


class OddsWidget(FollowedWidget):
    """The explorer."""

    prediction = PanelTrait(_PREDICTION, lambda panel: panel.choices.cell.key, action("prediction"))
    seer = PanelTrait(
        "The Seer's prediction; None if the player is the Seer.",
        lambda panel: panel.choices.seer_cell.key if panel.choices.rider else None,
        action("seer"),
    )
    joker = PanelTrait(
        "The joker colour; None for the Seer's best.",
        lambda panel: panel.choices.joker and panel.choices.joker.value,
        action("joker"),
    )
    policy = PanelTrait(
        "The Seer's policy: its name, or a function of the dice and the throws left.",
        lambda panel: panel.choices.policy,
        lambda panel, policy: panel.take_policy(policy),
    )
    card = PanelTrait(
        "The expert card's name.",
        lambda panel: panel.choices.card and panel.choices.card.name,
        action("card"),
    )
    odds = PanelTrait(_ODDS, _explored_odds)


class ClassDataWidget(FollowedWidget):
    """A class's throws."""

    data = PanelTrait("All throws so far, as `ClassData`.", lambda panel: panel.throws.pooled())
    face = PanelTrait("The face that is looked at.", lambda panel: panel.face.value, action("face"))


class TeacherWidget(ClassDataWidget):
    """The teacher's page."""

    lesson = PanelTrait("The number of the lesson.", lambda panel: panel.lesson, action("lesson"))

    def _screen_to_save(self) -> str:
        return ""


def play_round(
    lang: str | None = None, *, seed: int | str | None = None, policy: Policy | None = None
) -> RoundWidget:
    """One round as the Seer or as another player. With a seed, the same dice fall every time.

    `policy` says how the Seer plays: a name, or a function of the dice and the throws left that returns the
    dice to keep. The trait `prediction` can be set until the dice fall, and `game` is read only.
    """
    from wizardprob.views.table.round import SingleRound

    return RoundWidget(SingleRound(lang, seed, policy=policy))


def play_game(lang: str | None = None, *, game: Game | None = None) -> GameWidget:
    """The table. Given a game, it skips the set-up and goes on with that.

    The trait `game` can be read and set. It is None during the set-up.
    """
    from wizardprob.hosts.jupyter.game_files import is_users_own, write_game
    from wizardprob.views.table.game import GamePanel

    return GameWidget(GamePanel(lang, game, write_file=write_game if is_users_own() else None))


def check_odds(
    lang: str | None = None,
    *,
    sheet: str | None = None,
    prediction: PredictionLike | None = None,
    players: int | None = None,
) -> CompanionWidget:
    """*At my table*, the companion for a game on paper. Unless `players` says so, it asks how many play.

    The traits `sheet`, `prediction` and `players` can be read and set. `odds` and `advice` are read only.
    """
    from wizardprob.views.companion.panel import Companion

    return CompanionWidget(Companion(lang), players=players, sheet=sheet, prediction=prediction)


def advisor(
    lang: str | None = None,
    *,
    sheet: str | None = None,
    prediction: PredictionLike | None = None,
    players: int | None = None,
) -> CompanionWidget:
    """Another name for `check_odds`."""
    return check_odds(lang, sheet=sheet, prediction=prediction, players=players)


def explore_odds(
    lang: str | None = None,
    *,
    prediction: PredictionLike | None = None,
    seer: PredictionLike | None = None,
    joker: str | None = None,
    policy: Policy | None = None,
    card: str | Card | None = None,
) -> OddsWidget:
    """The odds of every prediction, throw by throw, under any policy or card.

    Each keyword is also a trait that can be read and set, and the trait `odds` is read only. `policy` is a
    name, or a function of the dice and the throws left that returns the dice to keep. The browser never
    stores a function.

    >>> panel = explore_odds(prediction="red 3", seer="blue 4")
    >>> panel.seer = None
    >>> panel.odds.prediction.number
    3
    """
    from wizardprob.views.odds.explorer import OddsPage

    return OddsWidget(OddsPage(lang), seer=seer, prediction=prediction, joker=joker, card=card, policy=policy)


def class_data(lang: str | None = None, *, tests: bool = True) -> ClassDataWidget:
    """Collect a class's throws and compare them with fair dice. `tests=False` leaves out the tests.

    The trait `face` can be read and set, and `data` is read only.
    """
    from wizardprob.views.teacher.classdata import ClassDataPanel

    return ClassDataWidget(ClassDataPanel(lang, tests=tests))


def teacher_page(lang: str | None = None) -> TeacherWidget:
    """All that a teacher needs to prepare and start a lesson.

    The traits `lesson` and `face` can be read and set, and `data` is read only.
    """
    from wizardprob.views.teacher.page import TeacherPanel

    return TeacherWidget(TeacherPanel(lang))


def page_panel(name: str, lang: str | None = None) -> WidgetWithTraits:
    """The panel of any page that consists of one, by the page's name."""
    from wizardprob.classroom.pages import panel_page
    from wizardprob.views.pages import panel_class

    page = panel_page(name)
    makers = (advisor, check_odds, explore_odds, play_game, play_round, teacher_page)
    for make in makers:
        if make.__name__ == page.function:
            return make(lang)
    widget = FollowedWidget if page.name == "significance" else WidgetWithTraits  # The others set tasks.
    return widget(panel_class(page.panel)(lang))
