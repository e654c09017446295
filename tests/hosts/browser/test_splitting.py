"""Which archive of a site a file goes into."""

from wizardprob.hosts.browser.splitting import CORE, Trace, split_package, split_standard

TRACE = Trace(
    runtime=["wizardprob"],
    pages={
        "play": ["wizardprob.game", "wizardprob.views.kit", "wizardprob.views.table"],
        "lesson1": ["wizardprob.views.kit", "wizardprob.content.lesson1.lesson"],
    },
    standard_at_start=["json"],
    standard_in_use=["json", "pickle"],
)


def test_modules_go_together_if_the_same_pages_need_them_and_data_goes_with_its_reader():
    core = ["wizardprob/__init__.pyc", "wizardprob/content/lesson1/lesson.py", "wizardprob/coach/de.po"]
    only_play = ["wizardprob/game/__init__.pyc", "wizardprob/views/table.pyc"]
    both = ["wizardprob/views/kit.pyc"]
    only_lesson = ["wizardprob/content/lesson1/__pycache__/lesson.cpython-314.pyc"]
    bot = ["wizardprob/coach/model.pyc", "wizardprob/coach/two.bin"]
    groups = [core, only_play, both, only_lesson, bot]
    files = {name: b"" for group in groups for name in group} | {bot[0]: b"reads two.bin"}
    archives = split_package(files, TRACE)
    assert sorted(map(sorted, archives.values())) == sorted(map(sorted, groups))
    assert set(archives[CORE]) == set(core)


def test_python_s_own_modules_go_by_when_they_are_first_needed():
    archives = split_standard(dict.fromkeys(["json/decoder.pyc", "pickle.pyc", "pdb.pyc"], b""), TRACE)
    assert {name: list(files) for name, files in archives.items()} == {
        "standard": ["json/decoder.pyc"],
        "standard_later": ["pickle.pyc"],
        "standard_rest": ["pdb.pyc"],
    }
