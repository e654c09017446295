"""What the teacher decides about the rows of hand-ins: whose they are, and which version counts."""

from collections.abc import Mapping
from functools import partial

from markupsafe import Markup

from wizardprob.classroom.assignments.saving import LARGEST_FILE
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.class_work import Row, differences
from wizardprob.state.hand_ins.collection import HandIns
from wizardprob.state.hand_ins.pupils import Pupil, name_giver, namesakes
from wizardprob.state.hand_ins.version import Version
from wizardprob.state.lesson.answers_file import LONGEST_NAME
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join

_MOST_QUESTIONS = 3  # that are asked at a time


class AboutRows:
    """Draws that for one lesson. The buttons are answered by `HandInsTab`."""

    def __init__(self, hand_ins: HandIns, lesson: LessonFolder, marked: Mapping[Version, Row]) -> None:
        self.lesson, self.marked = lesson, marked
        self.pupils, self.removed = hand_ins.pupils(lesson), hand_ins.pupils(lesson, removed=True)

    def questions(self) -> Markup:
        """The versions between which the teacher has to choose."""
        undecided = [pupil for pupil in self.pupils if pupil.is_undecided]
        more = len(undecided[_MOST_QUESTIONS:])
        waiting = ngettext("{n} more choice follows.", "{n} more choices follow.", more)
        return join(map(self._question, undecided[:_MOST_QUESTIONS]), c.fine_print(waiting) if more else None)

    def below_table(self, edited: int) -> Markup:
        """Who has handed in twice, the row with the version `edited` to be changed, and the removed rows."""
        names = {pupil.number: self._listed(pupil) for pupil in self.pupils}
        pupil = next((each for each in self.pupils if edited in (v.number for v in each.versions)), None)
        label = _("See a row's versions, or rename, merge or remove it")
        chosen = pupil.number if pupil else 0
        choice = c.select(label, "edited_row", {0: "–", **names}, chosen, do="edit_row")
        return c.stack(
            self._handed_in_again(), self._namesakes(), choice, pupil and self._editor(pupil), self._removed()
        )

    def removable(self) -> Markup:
        """The names alone, for hand-ins that are not marked."""
        remove = partial(c.button, _("Remove this row"), "remove_row", kind="quiet", once=True)
        items = [h("li", h("bdi", pupil.name), remove(pupil.number)) for pupil in self.pupils]
        listed = h("ul.wp-saved-list", items), self._removed()
        return c.details(ngettext("{n} pupil", "{n} pupils", len(items)), listed, key="unmarked")

    def _listed(self, pupil: Pupil) -> str:
        count = len(pupil.versions)
        return f"{pupil.name} · {_('{n} versions', n=count)}" if count > 1 else pupil.name

    def _question(self, pupil: Pupil) -> Markup:
        question = _(
            "It cannot be told which of these versions of {name}'s work is the later. Choose the one that "
            "counts. Until then the table shows each.",
            name=pupil.name,
        )
        return c.note(c.stack(h("p", question), self._versions(pupil, pupil.counting)), kind="warn")

    def _handed_in_again(self) -> Markup | None:
        buttons = [
            c.button(h("bdi", pupil.name), "edit_row", pupil.number, kind="quiet")
            for pupil in self.pupils
            if len(pupil.versions) > 1
        ]
        lead = _("Handed in more than once. Tap a name to compare the versions:")
        return h("div", c.fine_print(lead), c.row(buttons)) if buttons else None

    def _namesakes(self) -> Markup | None:
        names = "; ".join(", ".join(pupil.name for pupil in same) for same in namesakes(self.pupils))
        advice = _(
            "These rows have the same name: {names}. If they are one pupil's, merge them.", names=names
        )
        return c.fine_print(advice) if names else None

    def _editor(self, pupil: Pupil) -> Markup:
        number, given = pupil.number, name_giver(pupil.versions).given_name
        name = c.field(
            _("Another name (leave it empty for the one that was handed in)"),
            f"row_name{number}",
            given,
            maxlength=LONGEST_NAME,
            data_private=True,
        )
        others = {each.number: each.name for each in self.pupils if each is not pupil}
        target = c.select(_("The same pupil as"), f"merge_into{number}", {0: "–", **others}, 0)
        is_merged = any(version.merged_into for version in pupil.versions)
        return h(
            "div.wp-stack",
            h("h3", h("bdi", pupil.name)),
            self._versions(pupil, pupil.versions),
            c.form("rename_row", name, submit=_("Rename"), value=number),
            c.form("merge_rows", target, submit=_("Merge"), value=number) if others else None,
            c.row(
                is_merged and c.button(_("Undo the merge"), "unmerge_rows", number, once=True),
                c.button(_("Remove this row"), "remove_row", number, kind="quiet", once=True),
            ),
            data_key=f"row{number}",
        )

    def _versions(self, pupil: Pupil, versions: list[Version]) -> Markup:
        """Some versions side by side, each with the answers in which they differ."""
        differing = differences(self.lesson, [self.marked[version] for version in versions])
        boxes = [self._version(pupil, *each) for each in zip(versions, differing, strict=True)]
        are_alike = len(versions) > 1 and not any(differing)
        alike = c.fine_print(_("Their marks and answers are the same.")) if are_alike else None
        return join(h("div.wp-versions", boxes), alike)

    def _version(self, pupil: Pupil, version: Version, answers: list[tuple[str, str]]) -> Markup:
        counts, number = pupil.counting == [version], version.number
        title = _("Version {n}", n=pupil.versions.index(version) + 1)
        items = [h("li", h("b", subject), " ", h("bdi", answer)) for subject, answer in answers]
        buttons = c.row(
            None if counts else c.button(_("Let this one count"), "choose_version", number, once=True),
            c.button(_("This is somebody else's"), "set_version_apart", number, kind="quiet", once=True),
        )
        return h(
            "div.wp-box.wp-stack",
            h("p", h("b", title), f" · {_('counts')}" if counts else None),
            c.fine_print(Markup(" · ").join(h("bdi", fact) for fact in self._origin(pupil, version))),
            h("ul.wp-findings", items) if items else None,
            buttons if len(pupil.versions) > 1 else None,
        )

    def _origin(self, pupil: Pupil, version: Version) -> list[str]:
        """Its name and its file. What the clocks say is shown as a help in choosing, and decides nothing."""
        facts = [version.answers.name, version.source]
        others = [each.answers.work.changed for each in pupil.counting if each is not version]
        if pupil.is_undecided and all(0 < time < version.answers.work.changed for time in others):
            facts.append(_("changed last, if the devices' clocks are right"))
        return list(filter(None, facts))

    def _removed(self) -> Markup | None:
        items = [
            h(
                "li",
                h("span.wp-small", _("Removed: {name}", name=pupil.name)),
                c.button(_("Undo"), "bring_back_row", pupil.number, kind="quiet", once=True),
            )
            for pupil in self.removed
        ]
        return h("ul.wp-saved-list", items) if items else None


def strange_assignment(hand_ins: HandIns, lesson: LessonFolder, *, has_names: bool) -> Markup:
    """An assignment that only its hand-ins describe, laid out for the teacher to compare with her own."""
    why = _(
        "These hand-ins are for an assignment that is not on this device, so they are not marked. You may "
        "have changed it since, or a pupil has. Open your assignment's file, or check the exercises, "
        "answers and marks below."
    )
    items = [
        h(
            "li",
            h("b", f"{number} ({ngettext('{n} mark', '{n} marks', lesson.task(name).points)}): "),
            f"{lesson.context_of(name)} {lesson.task(name).question}",
            c.fine_print(_("The right answer: {answer}", answer=lesson.task(name).answer_text)),
        )
        for name, number in lesson.numbers.items()
    ]
    return c.stack(
        c.note(why, kind="warn"),
        AboutRows(hand_ins, lesson, {}).removable() if has_names else None,
        h("ul.wp-findings", items),
        c.row(
            c.upload(_("Open my assignment's file"), "own_assignment_file", limit=LARGEST_FILE),
            c.button(_("This is my assignment: mark them"), "accept_assignment", lesson.id, once=True),
        ),
    )


def about_strangers(hand_ins: HandIns) -> Markup | None:
    """Who is missing from every table because their assignment is not the teacher's."""
    strange = filter(hand_ins.is_strange, hand_ins.lessons)
    pupils = [pupil for lesson in strange for pupil in hand_ins.pupils(lesson)]
    lead = _("Not marked, since their exercises or marks are not those of an assignment of yours:")
    names = Markup(", ").join(h("bdi", pupil.name) for pupil in pupils)
    return c.note(lead, " ", names, kind="warn") if pupils else None
