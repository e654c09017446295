"""CPU time for 300 hand-ins with three different attempts at every exercise, on the app's server.

python -m tests.benchmarks.hand_ins
"""

from random import Random

from tests.benchmarks.serving import family, scratch
from tests.browser.harness import Server
from tests.hosts.server.client import Device
from wizardprob.classroom.course import find_lesson
from wizardprob.state.lesson.answers_file import answers_code
from wizardprob.state.lesson.work import Work
from wizardprob.support.display import columns

PUPILS = 300


def codes():
    lesson, luck = find_lesson(2), Random(1)
    for n in range(PUPILS):
        attempts = {
            name: [f"{luck.randrange(1, 500)}/{luck.randrange(500, 1000)}" for _attempt in range(3)]
            for name in lesson.on_page
        }
        yield answers_code(Work(lesson, f"{n:012x}", attempts=attempts), f"Pupil {n}")


def cpu_seconds(server):
    """Of the server's own process, and of those below it."""
    own, *others = (sum(process.cpu_times()[:2]) for process in family(server))
    return own, sum(others)


def main():
    with scratch() as folder, Server("app", folder) as server:
        tab = Device(server.base).open(f"en/teacher.html?token={server.token}")
        tab.act("tab", "hand-ins")
        steps = {
            "Read and mark": ("codes", "", {"codes": " ".join(codes())}),
            "Anonymous": ("display", "anonymous", {}),
            "With names": ("display", "names", {}),
            "Name the class": ("name_hand_ins", "", {"handed_by": "9b"}),
            "Download CSV": ("download_work", "csv", {}),
        }
        table = [["CPU seconds", "server", "workers"]]
        for label, (do, value, fields) in steps.items():
            before = cpu_seconds(server)
            stored = max([0, *(change["number"] for change in tab.pictures[0]["keep"]["changes"])])
            tab.act(do, value, place=0, fields=fields, stored=stored)
            assert not tab.has_failed and "Pupil 299" in tab.html, tab.text[:1000]
            spent = (after - start for after, start in zip(cpu_seconds(server), before, strict=True))
            table.append([label, *(f"{seconds:.2f}" for seconds in spent)])
        print(columns(table))


if __name__ == "__main__":
    main()
