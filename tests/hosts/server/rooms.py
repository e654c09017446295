"""Rooms as the tests set them up."""

from tests.hosts.server.client import Device


class Class:
    """A room with its teacher's page open."""

    def __init__(self, server, activity=None, lang="en"):
        self.server, self.device = server, Device(server.base)
        self.code = self.device.open_room(server.token, lang=lang)
        self.teacher = self.device.open(f"room/{self.code}")
        if activity:
            self.teacher.act("activity", activity)

    def pupil(self, name, lang="en"):
        return Device(self.server.base).join(self.code, name, lang)

    def projector(self, tab):
        projector = self.device.open(f"room/{self.code}/en/projector.html")
        projector.act("tab", tab)
        return projector


def check(pupil, number, text):
    """Have the answer to an exercise, counted from 0, marked."""
    name = f"answer{number}"
    place = next(place for place, picture in enumerate(pupil.pictures) if f'name="{name}' in picture["html"])
    return pupil.act("check", str(number), place, fields={name: text})


def seated(server, names, bots=(), dice="screen"):
    """The phones at a table whose game has begun, the host's first."""
    devices = [Device(server.base) for _name in names]
    code = devices[0].open_room(server.token, "table")
    phones = [device.join(code, name) for device, name in zip(devices, names, strict=True)]
    for bot in bots:
        phones[0].act("add_bot", bot)
    phones[0].act("dice", dice)
    phones[0].tap("start")
    return [phone.sync() for phone in phones]


def play_until(phones, is_reached):
    """Whoever has something to do presses their main button."""
    while not is_reached():
        phone = next(phone for phone in phones if phone.sync().main_button)
        phone.press(phone.main_button)
        assert not phone.has_failed, phone.text
        phones[0].sync()
