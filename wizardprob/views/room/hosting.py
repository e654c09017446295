"""What the host of any room can do: see to the members, and delete the room."""

from markupsafe import Markup

from wizardprob.state.room import members
from wizardprob.state.room.members import Member
from wizardprob.state.room.room import Followed
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.room.invitation import asking_first, keeping, traces_note
from wizardprob.views.room.panel import RoomPanel


class HostActions(RoomPanel):
    """A panel with the host's buttons."""

    def release_button(self, member: Member) -> Markup:
        """For a member who has lost their device, or whose browser has forgotten them."""
        if not member.token:
            return c.fine_print(_("The name is released: it can be chosen on the page for joining."))
        return c.button(_("Release for another device"), "release", member.id, once=True)

    def do_release(self, event: Event) -> None:
        self.check_host()
        members.release(self.room, event.value.split())

    def do_remove(self, event: Event) -> None:
        self.check_host()
        members.remove(self.room, event.value)
        if self.room.storage.has_traces:
            self.say(join(_("The name and the work are deleted."), " ", traces_note()), "warn")

    def do_delete_room(self, event: Event) -> None:
        self.check_host()
        self.room.delete()


class PupilList(HostActions):
    """The teacher's list of pupils."""

    def __init__(self, visitor: Visitor, lang: str) -> None:
        self.followed = [Followed(visitor.room, members.MEMBERS)]
        super().__init__(visitor, lang)

    def render(self) -> Markup:
        pupils = sorted(members.members_of(self.room), key=lambda member: member.name.casefold())
        how = _("Open a name to remove that pupil, or to let them go on with their work on another device.")
        listed = h("div.wp-pupils", map(self._pupil, pupils))
        fold = c.details(_("Pupils ({n})", n=len(pupils)), c.fine_print(how), listed, key="pupils")
        question = _(
            "Everybody then joins again and picks their own name, with their work. Until they have, "
            "anybody with "
            "the code can pick it."
        )
        everybody = " ".join(member.id for member in pupils if member.token)
        new_devices = asking_first(
            _("The class has other devices today"), question, _("Release all names"), "release", everybody
        )
        return join(self._damage(pupils), fold, new_devices if everybody else None, keeping(self.visitor))

    def _damage(self, pupils: list[Member]) -> Markup | None:
        if not self.room.damaged:
            return None
        ids = {name.partition("/")[0] for name in self.room.damaged}
        names = [h("bdi", member.name) for member in pupils if member.id in ids]
        text = _("A part of this room is damaged in the file, and is left out. What remains of it is kept.")
        whose = join(" ", _("It concerns the work of:"), " ", Markup(", ").join(names)) if names else None
        return c.note(text, whose, kind="warn")

    def _pupil(self, member: Member) -> Markup:
        question = _("Put {name} out of the room, and delete all their work?", name=member.name)
        remove = asking_first(_("Remove"), question, _("Remove, and delete the work"), "remove", member.id)
        return c.details(h("bdi", member.name), c.row(self.release_button(member)), remove, key=member.id)
