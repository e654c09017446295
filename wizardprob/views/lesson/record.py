"""The first and the last panel of a lesson: whose work is open, what the device holds, and handing in."""

import re
from collections.abc import Mapping

from markupsafe import Markup

from wizardprob.state.lesson.answers_file import LONGEST_NAME, answers_code, answers_text
from wizardprob.state.lesson.commands import Rename
from wizardprob.state.lesson.work import LONGEST_NICKNAME, Work
from wizardprob.state.store import DAYS_KEPT
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import MESSAGES, Event, Panel
from wizardprob.views.kit.saved import clear_device
from wizardprob.views.lesson.part import Part
from wizardprob.views.lesson.whose import load_button, progress


def _file_name(work: Work) -> str:
    if work.lesson.definition is not None:
        return _("{assignment}-answers.txt", assignment=work.lesson.file_name)
    return _("lesson-{number}-answers.txt", number=work.lesson.number or work.lesson.name)


def download_answers(panel: Panel, work: Work, name: str, *, with_models: bool = True) -> None:
    """Hand a pupil the file of their answers."""
    text = answers_text(work, name, with_models=with_models)
    panel.download(_file_name(work), text.encode("utf-8-sig"), "text/plain")


class Summary(Part):
    """A panel about the work as a whole."""

    is_summary = True

    def next_pupil(self) -> Markup:
        """The button that puts the work aside."""
        return c.button(_("Next pupil"), "next_pupil", once=True, disabled=not self.work)

    def on_this_device(self) -> Markup:
        """A fold with everybody's work, and the ways to load and to delete."""
        kept = _(
            "Work is kept in this browser for {days} days after its last change, unless the browser deletes "
            "it sooner. Whoever uses this device can open it. Download your answers to be safe.",
            days=DAYS_KEPT,
        )
        content = self.group.work_list.rows(), c.fine_print(kept), c.row(load_button()), clear_device()
        return c.details(_("Work on this device"), content, key="on-this-device")

    def download_form(self, *buttons: Markup) -> Markup:
        """The field for the pupil's name, and the button that makes the file."""
        name = c.field(_("Your name, for handing in only"), "name", maxlength=LONGEST_NAME, data_private=True)
        return c.row(c.form("download", name, submit=_("Download my answers")), buttons)

    def do_download(self, event: Event) -> None:
        if self.accepts(event.fields):
            download_answers(self, self.work, event.fields.get("name", ""))

    def teachers_copy(self) -> Markup:
        """What the panel says when all solutions are open."""
        return h("p", _("This is the teacher's copy: every answer is open, and nothing is stored."))


class WorkSummary(Summary):
    """The first panel. Its question whose work this is stays in sight however far the page is scrolled."""

    follows_typing = True

    def question(self) -> Markup:
        title = _("Whose work is this?")
        content = h("h2", title), MESSAGES, self.group.work_list.question(), clear_device()
        return h("div.wp-whose.wp-stack", content, role="dialog", aria_label=title)

    def content(self) -> object:
        if self.group.solutions:
            return self.teachers_copy()
        return self.nickname_row(), self.on_this_device()

    def nickname_row(self) -> Markup:
        """The field for a nickname, and the button for the next pupil."""
        label = _("Nickname, to find your work again (optional)")
        nickname = c.field(label, "nickname", self.work.nickname, maxlength=LONGEST_NICKNAME)
        return h("div.wp-record", nickname, self.next_pupil(), data_untouched=not self.work)

    def typed(self, fields: Mapping[str, str]) -> None:
        if self.accepts(fields) and "nickname" in fields:
            self.give(Rename(self.pupil(fields), fields["nickname"]), is_typing=True)


class HandIn(Summary):
    """Sums up the work, and offers it as a file or a code. The name goes into those and nowhere else."""

    follows_typing = True

    def reset(self) -> None:
        super().reset()
        self.signature = ""  # the pupil's name, once they have asked to hand in

    def kicker(self) -> str:
        return _("Your work")

    def content(self) -> object:
        if self.group.solutions:
            return self.teachers_copy()
        leaving = c.fine_print(_("Is this a shared tablet? Tap 'Next pupil' before you hand it on."))
        hand_in = c.button(_("Hand in …"), "hand_in", aria_expanded=bool(self.signature))
        return (
            h("p", progress(self.work)),
            self.download_form(hand_in),
            MESSAGES,
            self._ways() if self.signature else None,
            [leaving, c.row(self.next_pupil())] if self.work else None,
            self.on_this_device(),
        )

    def _ways(self) -> Markup:
        """The file and the code stand in the page, since a browser shares or copies only right at a tap."""
        text, code = answers_text(self.work, self.signature), answers_code(self.work, self.signature)
        name = "-".join([*re.findall(r"\w+", self.signature), _file_name(self.work)])
        share = c.share_button(_("Send the file …"), name, "\ufeff" + text)
        how = _("Send your teacher the file, or paste the code into a message. Each holds all your answers.")
        buttons = c.row(share, c.copy_button(_("Copy the code"), code))
        return h("div.wp-box.wp-stack", h("p", how), buttons, data_reveal=True)

    def typed(self, fields: Mapping[str, str]) -> None:
        if self.signature and self.accepts(fields):
            self.signature = self._name_in(fields)

    def do_hand_in(self, event: Event) -> None:
        if self.accepts(event.fields):
            self.signature = self._name_in(event.fields)
            if not self.signature:
                raise InputError(_("Type your name first, so that your teacher knows whose work this is."))

    def _name_in(self, fields: Mapping[str, str]) -> str:
        return fields.get("name", "").strip()[:LONGEST_NAME] or self.work.nickname.strip()
