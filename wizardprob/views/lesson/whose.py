"""The question whose work this is, and the list of everybody's work on the device."""

from markupsafe import Markup

from wizardprob.game.names import is_visible
from wizardprob.state.lesson.answers_file import LARGEST_FILE
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.lesson.work import Work, guess_text
from wizardprob.state.store import Entry
from wizardprob.support.figures import unbroken
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.saved import saved_list


def progress(work: Work) -> str:
    """How many exercises are solved."""
    return _("Exercises solved: {solved} of {all}.", solved=work.solved, all=len(work.exercises))


class WorkList:
    """Draws the lesson's entries. It marks the answers in an entry only when that has changed."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._details: dict[str, tuple[str, str]] = {}

    def rows(self) -> Markup | None:
        """Each pupil's work, to open or delete, and the deleted ones to bring back."""
        store = self.visit.store
        entries = [*self.visit.entries(), *filter(self.visit.belongs_here, store.deleted(self.visit.kind))]
        entries.sort(key=lambda entry: entry.time, reverse=True)
        return saved_list(store, entries, "resume", self.label, self.detail)

    def question(self) -> Markup:
        """The choice between carrying on with some work and beginning anew."""
        return c.stack(
            h("p", _("This device holds work on this lesson. If it is yours, tap it to carry on.")),
            self.rows(),
            c.row(c.button(_("I am someone else: start anew"), "next_pupil", once=True), load_button()),
        )

    def label(self, entry: Entry) -> str:
        """The nickname, if there is one."""
        return entry.name if is_visible(entry.name) else _("Work without a name")

    def detail(self, entry: Entry) -> str:
        """What else a pupil knows the work by."""
        revision, detail = self._details.get(entry.id, (None, ""))
        if revision != entry.revision:
            detail = self._described(entry)
            self._details[entry.id] = entry.revision, detail
        return detail

    def _described(self, entry: Entry) -> str:
        """The progress and the first guess, by which a pupil knows work that has no name."""
        try:
            work = self.visit.work_in(entry)
        except InputError as error:
            return str(error)
        facts = [_("{solved} of {all} solved", solved=work.solved, all=len(work.exercises))]
        for name, guess in work.lesson.guesses().items():
            if name in work.guesses:
                facts.append(_("first guess: {guess}", guess=guess_text(guess, work.guesses[name])))
                break
        return unbroken(" · ".join(facts))


def load_button() -> Markup:
    """The button that loads a downloaded file of answers."""
    return c.upload(_("Load my answers"), "load", limit=LARGEST_FILE)
