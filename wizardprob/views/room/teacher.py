"""The teacher's page of a room: the way in, and what the class does."""

from markupsafe import Markup

from wizardprob.classroom.assignments import saving
from wizardprob.classroom.lessons.assigned import AssignedLesson, assigned_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.text import PanelCall
from wizardprob.state.own_assignments import own_assignments
from wizardprob.state.room.assignments import bring_in
from wizardprob.state.room.class_game import DEAL, STARTS, call_to_game, deal, with_own_dice
from wizardprob.state.room.members import MEMBERS
from wizardprob.state.room.room import Followed
from wizardprob.state.room.settings import (
    CLASS_GAME,
    SETTINGS,
    THROWS,
    WAITING,
    activity_of,
    change_settings,
    hold,
    settings_of,
)
from wizardprob.state.room.throws import clear_throws
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import N_, InputError, _, one_of
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.room.invitation import asking_first, qr_picture, way_in, who_has_joined
from wizardprob.views.room.panel import RoomPanel
from wizardprob.views.steps import step_names

_SOLUTIONS = {"shut": N_("Shut"), "earned": N_("After trying"), "open": N_("Open to all")}


class Controls(RoomPanel):
    """The way in, and the teacher's choices. She can choose the assignments that her browser keeps, too."""

    kinds = (saving.KIND,)
    draws_on_greeting = True
    upload_limit = saving.LARGEST_FILE

    def __init__(self, visitor: Visitor, lang: str) -> None:
        self.followed = [Followed(visitor.room, name) for name in (SETTINGS, MEMBERS, DEAL, STARTS)]
        super().__init__(visitor, lang)

    def title(self) -> str:
        return _("Your class's room")

    def render(self) -> Markup:
        settings = settings_of(self.room)
        projector = c.link_button(_("Show on the projector"), "projector.html", target="_blank")
        joining = c.stack(
            h("div.wp-invitation", qr_picture(self.visitor), h("div", way_in(self.visitor))),
            c.row(projector, c.copy_button(_("Copy the link"), self.visitor.link)),
            who_has_joined(self.room),
            c.row(
                c.checkbox(_("Lock the room"), "locked", settings.is_locked, do="lock"),
                c.checkbox(
                    _("Give names, allow no nicknames"), "names", settings.gives_names, do="give_names"
                ),
            ),
        )
        activity = c.select(
            _("What the class does"), "activity", self._activities(), activity_of(self.room), do="activity"
        )
        holding = c.checkbox(
            _("Hold each new lesson at its first step"), "holds", settings.starts_held, do="starts_held"
        )
        file = c.row(c.upload(_("Open my assignment's file"), "assignment_file", limit=saving.LARGEST_FILE))
        about = self._about(activity_of(self.room))
        return c.columns(joining, c.stack(activity, holding, MESSAGES, about, file))

    def _activities(self) -> dict[str, str]:
        offered = self.visitor.lessons | own_assignments(self.store)
        lessons = {name: lesson.title for name, lesson in offered.items()}
        return {
            WAITING: _("Wait"),
            **lessons,
            THROWS: _("The class's throws"),
            CLASS_GAME: _("The whole class at one table"),
        }

    def _about(self, activity: str) -> object:
        if activity in self.visitor.lessons:
            return self._lesson_controls(self.visitor.lessons[activity])
        if activity == THROWS:
            return h("p", _("Pupils enter their throws, and the projector pools them.")), self._clearing()
        if activity == CLASS_GAME:
            question = _("End this game for everybody, and begin another with new dice?")
            again = self.room.documents[DEAL]["seed"][:6]
            return (
                h(
                    "p",
                    _("Everybody plays six rounds with the same dice. The projector shows the board."),
                ),
                self._other_dice(),
                asking_first(_("Begin anew"), question, _("Yes, new dice"), "deal", again),
            )
        return h("p", _("Let the class join, and then choose what it does. Every pupil's page follows."))

    def _other_dice(self) -> Markup | None:
        names = [h("bdi", member.name) for member in with_own_dice(self.room)]
        why = _("With other dice, as second on a device or because they joined after a game had ended:")
        return c.note(why, " ", Markup(", ").join(names)) if names else None

    def _clearing(self) -> Markup:
        question = _("Delete all throws that the pupils have entered?")
        return asking_first(_("Collect throws anew"), question, _("Yes, delete the throws"), "clear_throws")

    def _lesson_controls(self, lesson: LessonFolder) -> Markup:
        if lesson.is_test:
            rules = _(
                "Pupils get version A or B by lot, and see neither verdicts, hints nor solutions. Ending the "
                "test takes it off their screens, and choosing it again lets them go on."
            )
            return join(h("p", rules), c.row(c.button(_("End the test"), "activity", WAITING, once=True)))
        if isinstance(lesson, AssignedLesson):
            return self._solutions_choice(lesson)
        names, settings = step_names(lesson.path, self.lang), settings_of(self.room)
        titles = [name.title for name in names]
        open_steps = sum(settings.is_open(lesson.name, name.section, name.part) for name in names)
        held = open_steps if settings.held.get(lesson.name) else 0
        steps = {n: _("Up to step {n}: {title}", n=n, title=title) for n, title in enumerate(titles, 1)}
        onward = 0 < held < len(titles) and c.button(
            _("Open the next step: {title}", title=titles[held]), "hold", held + 1, kind="primary", once=True
        )
        return join(
            c.select(_("How far pupils can go"), "held", {0: _("Let it run"), **steps}, held, do="hold"),
            onward and c.row(onward),
            self._solutions_choice(lesson),
            any(isinstance(block, PanelCall) and block.kind == "class-data" for block in lesson.blocks())
            and self._clearing(),
        )

    def _solutions_choice(self, lesson: LessonFolder) -> Markup:
        solutions = settings_of(self.room).solutions_of(lesson.name)
        explained = {
            "shut": _("Pupils are told what is right, and get hints, but no solutions."),
            "earned": _("A pupil sees a solution after solving the exercise, or after trying in earnest."),
            "open": _("Every pupil sees the solution below each exercise."),
        }
        names = {key: _(text) for key, text in _SOLUTIONS.items()}
        return join(
            c.choice(_("Solutions"), "solutions", names, solutions), c.fine_print(explained[solutions])
        )

    def do_activity(self, event: Event) -> None:
        activity = one_of(self._activities(), event.value)
        if own := own_assignments(self.store).get(activity):
            bring_in(self.room, own)
        if activity == CLASS_GAME:
            call_to_game(self.room)
        if activity in self.visitor.lessons:
            settings = settings_of(self.room)
            if activity not in settings.held:
                first = int(settings.starts_held)
                hold(self.room, activity, first, first)
            change_settings(self.room, activity=activity, lesson=activity)
        else:
            change_settings(self.room, activity=activity)

    def do_assignment_file(self, event: Event) -> None:
        for file in event.files[:1]:
            lesson = assigned_lesson(saving.read_assignment(file.content))
            bring_in(self.room, lesson)
            self.say(_("You can now choose {title} under 'What the class does'.", title=lesson.title), "good")

    def do_starts_held(self, event: Event) -> None:
        change_settings(self.room, starts_held=bool(event.value))

    def do_hold(self, event: Event) -> None:
        settings = settings_of(self.room)
        lessons = {name: each for name, each in self.visitor.lessons.items() if each.definition is None}
        lesson = lessons[one_of(lessons, settings.lesson)]
        places = [(0, 0), *((name.section, name.part) for name in step_names(lesson.path, self.lang))]
        hold(self.room, lesson.name, *places[one_of(range(len(places)), event.value)])

    def do_solutions(self, event: Event) -> None:
        settings, chosen = settings_of(self.room), one_of(_SOLUTIONS, event.value)
        if (lesson := self.visitor.lessons.get(settings.lesson)) and lesson.is_test:
            raise InputError(_("A test has neither hints nor solutions."))
        change_settings(self.room, solutions={**settings.solutions, settings.lesson: chosen})

    def do_lock(self, event: Event) -> None:
        change_settings(self.room, is_locked=bool(event.value))

    def do_give_names(self, event: Event) -> None:
        change_settings(self.room, gives_names=bool(event.value))

    def do_clear_throws(self, event: Event) -> None:
        clear_throws(self.room)
        self.clear_fields()
        self.say(_("The throws are deleted."), "good")

    def do_deal(self, event: Event) -> None:
        if self.room.documents.get(DEAL, {}).get("seed", "")[:6] == event.value:
            deal(self.room)
            self.say(_("A new game has begun."), "good")
