"""`lab` copies the notebooks, and never overwrites a changed one."""

import pytest

from wizardprob.hosts.jupyter.notebooks import RECORD, copy_notebooks


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Packaged notebooks that a test can upgrade."""
    for module in ("wizardprob.support.packaged", "wizardprob.hosts.jupyter.notebooks"):
        monkeypatch.setattr(f"{module}.PACKAGED", tmp_path / "package")
    for name in ("de/play", "en/play", "en/solutions/lesson1", "en/.ipynb_checkpoints/play", "src/play"):
        path = tmp_path / "package" / f"{name}.ipynb"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("old")
    return tmp_path / "package"


@pytest.fixture
def folder(package, tmp_path):
    assert copy_notebooks(tmp_path / "my work") == []
    return tmp_path / "my work"


def test_both_languages_and_the_solutions_are_copied(folder):
    copied = {path.relative_to(folder).as_posix() for path in folder.rglob("*.ipynb")}
    assert copied == {"de/play.ipynb", "en/play.ipynb", "en/solutions/lesson1.ipynb"}


def test_a_changed_copy_is_kept_without_a_word_while_there_is_nothing_newer(folder):
    (folder / "en/play.ipynb").write_text("mine")
    assert copy_notebooks(folder) == []
    assert (folder / "en/play.ipynb").read_text() == "mine"


def test_an_upgrade_renews_unchanged_copies_and_names_the_others(package, folder):
    (folder / "en/play.ipynb").write_text("mine")
    for name in ("de/play.ipynb", "en/play.ipynb"):
        (package / name).write_text("new")
    for _start in range(2):
        assert copy_notebooks(folder) == ["en/play.ipynb"]
        assert (folder / "en/play.ipynb").read_text() == "mine"
        assert (folder / "de/play.ipynb").read_text() == "new"


def test_a_renamed_copy_comes_back(folder):
    (folder / "en/play.ipynb").rename(folder / "en/mine.ipynb")
    copy_notebooks(folder)
    assert (folder / "en/play.ipynb").read_text() == (folder / "en/mine.ipynb").read_text() == "old"


@pytest.mark.parametrize("record", [b"", b"[1]", b"\xff\xfe{", b'{"en/play.ipynb": [null]}'])
def test_a_damaged_record_overwrites_nothing(folder, record):
    (folder / "en/play.ipynb").write_text("mine")
    (folder / RECORD).write_bytes(record)
    assert copy_notebooks(folder) == ["en/play.ipynb"]
    assert (folder / "en/play.ipynb").read_text() == "mine"
