"""The class's game: a pupil's table, and the board for the projector."""

from markupsafe import Markup

from wizardprob.state.room.class_game import DEAL, PupilGame, Ranking, board, results_of
from wizardprob.state.room.members import Member, members_of
from wizardprob.state.room.room import Room
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.figures import decimal
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.room.panel import RoomPanel
from wizardprob.views.round.step import actions
from wizardprob.views.round.viewer import Viewer
from wizardprob.views.table import game_screen
from wizardprob.views.table.game_board import GameBoard

_FEWEST_IN_A_COLUMN = 8


class _WithoutCoach(Viewer):
    @property
    def can_advise(self) -> bool:
        return False

    @property
    def may_undo(self) -> bool:
        return super().may_undo and not self.table.game.over


class ClassGamePanel(RoomPanel, GameBoard):
    """The odds are shown, but no advice, and no throw can be taken back."""

    css = GameBoard.css

    def __init__(self, visitor: Visitor, member: Member, lang: str) -> None:
        self.own = PupilGame(visitor.room, member)
        self.followed = [self.own.deal, self.own.document]
        super().__init__(visitor, lang)

    def take_news(self) -> None:
        if self.is_behind:
            self.own.read()
        self.viewer, self.reviewed = _WithoutCoach(self.own.table, frozenset({0})), None

    def changed(self) -> None:
        self.own.save()

    def title(self) -> str:
        return _("The class's game: round {n}", n=self.table.round.number)

    def render(self) -> Markup:
        task = _("Six cells are left on this sheet. Everybody gets the same dice. Make the most of them!")
        if self.own.has_own_dice:
            task = _(
                "Six cells are left on this sheet. You get dice of your own, because the class's dice have "
                "already been played on this device, or before you joined. "
                "The board ranks your skill, but not your score."
            )
        notes = None if self.table.game.events else c.note(task)
        winner = self.winner(self._cost(), actions(self.review_button()))
        playing = game_screen.playing(self.viewer, False, notes, winner)
        return h("div.wp-stack", playing, self.shown_review(None), data_phase=self.phase)

    def _cost(self) -> Markup | None:
        if not self.own.result:
            return None
        text = _(
            "On average, your decisions give away {cost} points. The board is on the projector.",
            cost=decimal(self.own.result.cost),
        )
        return c.note(text)


def _move(place: Ranking) -> str:
    if place.by_score is None:
        return "–"
    gained = place.by_score - place.by_skill
    return f"↑ {gained}" if gained > 0 else f"↓ {-gained}" if gained else "="


def board_piece(room: Room, *, by_skill: bool, with_names: bool) -> Markup:
    """Those who have finished, ranked by score. `by_skill` ranks them anew, and shows the gap."""
    places, count = board(results_of(room)), len(members_of(room))
    has_others = any(place.result.has_own_dice for place in places)
    finished = h(
        "p",
        _("Finished: {n} of {all}.", n=len(places), all=count),
        " ",
        _("* With other dice, so ranked by skill only.")
        if has_others
        else _("The dice are the same for everybody."),
    )
    if not places:
        return finished
    head: list[object] = [_("Rank"), *[_("Name")] * with_names, _("Score")]
    head += [_("Given away"), _("Up or down")] * by_skill
    rows: list[list[object]] = []
    for place in sorted(places, key=lambda place: place.by_skill) if by_skill else places:
        name = [h("bdi", place.name)] * with_names
        skill = [decimal(place.result.cost), _move(place)] * by_skill
        score = f"{place.result.score}*" if place.result.has_own_dice else place.result.score
        rows.append([place.by_skill if by_skill else place.by_score or "–", *name, score, *skill])
    size = max(_FEWEST_IN_A_COLUMN, (len(rows) + 1) // 2)
    columns = [
        c.data_table(_("The board"), head, rows[start : start + size]) for start in range(0, len(rows), size)
    ]
    table = h("div.wp-board", columns, data_with_names=with_names)
    return join(table, h("div.wp-below-board", _lesson(room, places, finished) if by_skill else finished))


def _lesson(room: Room, places: list[Ranking], finished: Markup) -> Markup:
    coach = room.documents[DEAL]["coach"]
    luckier = sum(place.result.score > coach for place in places if not place.result.has_own_dice)
    skill = _("Skill is giving few points away, on average over all dice that might have fallen.")
    best = _("The coach gives none away, and scores {score} with these dice.", score=coach)
    more = ngettext(
        "{n} of you was lucky, and scored more.", "{n} of you were lucky, and scored more.", luckier
    )
    return c.note(h("p", skill, " ", best, " ", more if luckier else None), finished)
