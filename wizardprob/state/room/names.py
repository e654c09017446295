"""What members are called: a nickname of their own, or an animal's name that they are given."""

import secrets
import unicodedata
from collections.abc import Collection

from wizardprob.game.names import check_name, look_alike
from wizardprob.state.lesson.work import LONGEST_NICKNAME
from wizardprob.support.direction import without_controls
from wizardprob.support.language import N_, InputError, _, quoted

ANIMALS = (
    *(N_("Badger"), N_("Beaver"), N_("Bison"), N_("Moose"), N_("Cheetah"), N_("Crane")),
    *(N_("Dolphin"), N_("Eagle"), N_("Falcon"), N_("Flamingo"), N_("Fox"), N_("Gecko")),
    *(N_("Hedgehog"), N_("Heron"), N_("Kangaroo"), N_("Koala"), N_("Lion"), N_("Llama")),
    *(N_("Lynx"), N_("Marmot"), N_("Otter"), N_("Owl"), N_("Panda"), N_("Penguin")),
    *(N_("Raven"), N_("Seal"), N_("Squirrel"), N_("Tiger"), N_("Wolf"), N_("Zebra")),
)


def is_taken(name: str, taken: Collection[str]) -> bool:
    """Whether a name differs from one of the others in nothing that is seen at a glance."""
    return any(look_alike(name, other) for other in taken)


def nickname(typed: str) -> str:
    """A typed name on one line, if it is short and can be seen."""
    letters = unicodedata.normalize("NFC", without_controls(typed))
    name = " ".join("".join(" " if unicodedata.category(char) == "Cc" else char for char in letters).split())
    if len(name) > LONGEST_NICKNAME:
        raise InputError(_("A nickname has at most {limit} characters.", limit=LONGEST_NICKNAME))
    if not name:
        raise InputError(_("Type a nickname first."))
    check_name(name)
    return name


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, unless it could be taken for somebody else's."""
    if is_taken(name, taken):
        raise InputError(
            _(
                "The name {name} is taken. Choose another. If it is yours, ask whoever opened the room to "
                "release it for this device.",
                name=quoted(name),
            )
        )
    return name


def given_name(taken: Collection[str]) -> str:
    """An animal that nobody is called yet. Once all are, it gets a number."""
    free: list[str] = []
    turn = 0
    while not free:
        turn += 1
        names = [f"{_(animal)} {turn}" if turn > 1 else _(animal) for animal in ANIMALS]
        free = [name for name in names if not is_taken(name, taken)]
    return secrets.choice(free)
