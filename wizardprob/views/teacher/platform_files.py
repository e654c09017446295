"""The part of the teacher's page that makes the files for a learning platform."""

from functools import partial

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.sources import key_of
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.support import site_source
from wizardprob.support.language import _
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import Event, Panel

VARIANT_COUNTS = (1, 5, 10, 20, 40, 60)
_AT_FIRST = 10


class PlatformFiles(Panel):
    """They are of a whole lesson, or else of the assignment."""

    def platform_assignment(self) -> Assignment:
        """The assignment that is being prepared."""
        raise NotImplementedError

    def platform_lesson(self) -> LessonFolder | None:
        """The lesson, where the files are to be of all of it."""
        raise NotImplementedError

    def platform_files(self) -> Markup:
        """The buttons, and what each file is good for."""
        assignment, is_lesson = self.platform_assignment(), self.platform_lesson() is not None
        can_ask = is_lesson or bool(assignment.items)
        can_pack = is_lesson or (can_ask and not assignment.is_exam)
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
            c.row(variants, c.button(_("Download Moodle XML"), "quiz", once=True, disabled=not can_ask)),
            h("h4", _("A SCORM package for Moodle, ILIAS and others")),
            c.fine_print(
                _(
                    "Upload the zip file as it is. Pupils work as they do here, and the platform keeps their "
                    "answers and their score. A package holds its solutions, so it is not for tests."
                )
            ),
            c.row(c.button(_("Download a SCORM package"), "scorm", once=True, disabled=not can_pack)),
        )

    def do_quiz(self, event: Event) -> None:
        from wizardprob.views.print.moodle.file import quiz, text_exercises

        lesson = self.platform_lesson()
        assignment = text_exercises(lesson) if lesson else self.platform_assignment()
        count = {str(n): n for n in VARIANT_COUNTS}.get(event.fields.get("quiz_variants", ""), _AT_FIRST)
        report = partial(self.progress, _("Writing the questions …"))
        made = run_slow(quiz, [assignment], count, progress=report)
        name = f"{(lesson or assignment).file_name}-moodle.xml"
        self.download(name, made.xml, "application/xml")
        there = _("{name} is in your downloads.", name=name)
        self.say([h("p", line) for line in (there, made.extent, *made.notes)])

    def do_scorm(self, _event: Event) -> None:
        from wizardprob.views.print.scorm import package

        lesson = self.platform_lesson()
        subject = key_of(lesson) if lesson else self.platform_assignment()
        report = partial(self.progress, _("Putting the package together. The first one may take minutes …"))
        report(None)
        name, content = run_slow(package, subject, site_source.open_site, progress=report)
        self.download(name, content, "application/zip")
        self.say(_("{name} is in your downloads.", name=name), "good")
