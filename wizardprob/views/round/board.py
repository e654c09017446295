"""What the single round and the whole game share: each tap becomes a command for the table."""

from collections.abc import Callable

from wizardprob.coach.calibration import parse_percent
from wizardprob.exact.strategies import parse_policy
from wizardprob.faces import parse_colour
from wizardprob.state.table.table import GameTable
from wizardprob.views.kit.panel import Event, Panel
from wizardprob.views.kit.scripts import static
from wizardprob.views.round.viewer import Viewer


def _command(name: str) -> Callable[["Board", Event], None]:
    def do(board: "Board", event: Event) -> None:
        board.table.apply(*board.viewer.commands(name, event.value))
        board.changed()

    return do


class Board(Panel):
    """A panel that shows a table through a `Viewer`."""

    css = static("table.css") + static("coach.css") + static("play.css")
    viewer: Viewer
    shows_wins = True

    @property
    def table(self) -> GameTable:
        """The game in progress."""
        return self.viewer.table

    @property
    def phase(self) -> str:
        """What the screen is about."""
        table = self.table
        return "over" if table.game.over else "result" if table.moment.paused else table.round.phase

    def changed(self) -> None:
        """Called after each change of the table."""

    do_cell = _command("cell")
    do_predict = _command("predict")
    do_joker = _command("joker")
    do_throw = _command("throw")
    do_enter = _command("enter")
    do_stay = _command("stay")
    do_score = _command("score")
    do_fool = _command("fool")
    do_die = _command("die")
    do_select = _command("select")
    do_rethrow = _command("rethrow")
    do_turning = _command("turning")
    do_turn_to = _command("turn_to")
    do_turn = _command("turn")
    do_skip_dice = _command("skip_dice")
    do_record = _command("record")
    do_correct = _command("correct")
    do_correct_joker = _command("correct_joker")
    do_predict_again = _command("predict_again")
    do_next = _command("next")

    def do_undo(self, event: Event) -> None:
        self.table.undo(self.viewer.commands("undo", event.value)[0])
        self.changed()

    def do_hint(self, event: Event) -> None:
        asking = frozenset((each.seat, each.moment) for each in self.viewer.commands("hint", event.value))
        self.viewer.asked = frozenset() if asking <= self.viewer.asked else asking

    def do_guess(self, event: Event) -> None:
        seat, stamp, _name, _value = self.viewer.commands("guess", event.value)[0]
        if stamp == self.table.stamp:
            self.table.help.guess(self.table.moment, seat, parse_percent(event.fields[f"guess{seat}"]))
            self.changed()

    def do_wins(self, event: Event) -> None:
        self.shows_wins = bool(event.value)

    def do_policy(self, event: Event) -> None:
        self.table.help.policy = str(parse_policy(event.value))
        self.changed()

    def do_assume_joker(self, event: Event) -> None:
        self.table.help.assumed_joker = parse_colour(event.value) if event.value else None
        self.changed()
