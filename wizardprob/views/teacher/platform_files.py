"""The part of the teacher's page that makes the files for a learning platform."""

from functools import partial

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.sources import key_of
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.support import site_files
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import Event, Panel

VARIANT_COUNTS = (1, 5, 10, 20, 40, 60)
_AT_FIRST = 10


class PlatformFiles(Panel):
    """A button's value says what it is for: the 'assignment' or the whole 'lesson'."""

    def platform_assignment(self) -> Assignment:
        """The assignment that is being prepared."""
        raise NotImplementedError

    def platform_lesson(self) -> LessonFolder | None:
        """The lesson that is chosen, if any."""
        raise NotImplementedError

    def platform_files(self) -> Markup:
        """The buttons, and what each file is good for."""
        assignment, lesson = self.platform_assignment(), self.platform_lesson()

        def buttons(do: str, *, is_possible: bool) -> list[Markup | None]:
            own = c.button(_("This assignment"), do, "assignment", once=True, disabled=not is_possible)
            return [own, lesson and c.button(lesson.title, do, "lesson", once=True)]

        counts = {count: count for count in VARIANT_COUNTS}
        variants = c.select(_("Variants of each exercise"), "quiz_variants", counts, _AT_FIRST)
        return c.stack(
            h("h4", _("Questions for a Moodle quiz")),
            c.fine_print(
                _(
                    "Import the file into the question bank as Moodle XML. Then give the quiz one random "
                    "question from each category. The solutions stay on the server."
                )
            ),
            c.row(variants, buttons("quiz", is_possible=bool(assignment.items))),
            h("h4", _("A SCORM package for Moodle, ILIAS and others")),
            c.fine_print(
                _(
                    "Upload the zip file as it is. Pupils work as they do here, and the platform keeps their "
                    "answers and their score. A package holds its solutions, so it is not for tests."
                )
            ),
            c.row(buttons("scorm", is_possible=bool(assignment.items) and not assignment.is_exam)),
        )

    def do_quiz(self, event: Event) -> None:
        from wizardprob.views.print.moodle.file import all_exercises, quiz

        lesson = self._lesson_meant(event)
        assignment = all_exercises(lesson) if lesson else self.platform_assignment()
        count = {str(n): n for n in VARIANT_COUNTS}.get(event.fields.get("quiz_variants", ""), _AT_FIRST)
        made = run_slow(
            quiz, [assignment], count, progress=partial(self.progress, _("Writing the questions …"))
        )
        self.download(f"{(lesson or assignment).file_name}-moodle.xml", made.xml, "application/xml")
        self.say(
            [h("p", made.extent), h("ul", [h("li", note) for note in made.notes]) if made.notes else None]
        )

    def do_scorm(self, event: Event) -> None:
        from wizardprob.views.print.scorm import package

        lesson = self._lesson_meant(event)
        subject = key_of(lesson) if lesson else self.platform_assignment()
        report = partial(self.progress, _("Putting the package together. The first one may take minutes …"))
        report(None)
        self.download(*run_slow(package, subject, site_files.open_site, progress=report), "application/zip")

    def _lesson_meant(self, event: Event) -> LessonFolder | None:
        if event.value == "lesson" and not self.platform_lesson():
            raise InputError(_("{given} is not possible here.", given=quoted(event.value)))
        return self.platform_lesson() if event.value == "lesson" else None
