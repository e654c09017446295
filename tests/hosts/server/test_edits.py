"""A teacher edits her own lesson while the server runs."""

import pytest

from tests.browser.harness import Server
from tests.cli.test_own_lessons import edit
from tests.hosts.server.client import Device
from wizardprob.classroom.tokens import pupils_token

pytestmark = pytest.mark.slow


def test_an_edit_shows_on_a_reload_and_a_broken_one_spares_the_pupils(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("lesson", "new", "coins")
    with Server("app", tmp_path / "home", options=["--lesson", tmp_path / "coins"]) as app:
        teacher, pupil = Device(app.base), Device(app.base)
        page = f"en/coins.html?token={app.token}"
        open_tab = pupil.open(f"en/coins.html?token={pupils_token(app.token)}")
        assert "You toss 3 coins" in teacher.get(page).html

        edit(tmp_path / "coins/lesson.py", "You toss {n} coins", "Ada tosses {n} coins")
        edit(tmp_path / "coins/en.md", "Now let the computer toss.", "Toss away!")
        assert all(words in teacher.get(page).html for words in ("Ada tosses 3 coins", "Toss away!"))
        open_tab.send(open_tab.envelope(0, "_ping"))
        assert "Toss away!" in open_tab.follow().answer.html

        line = edit(tmp_path / "coins/en.md", "::: experiment toss", "::: experiment tos")
        assert f"en.md:{line}: " in teacher.get(page).html
        assert "Toss away!" in pupil.get("en/coins.html").html
        assert teacher.get("en/start.html").status == 200

        edit(tmp_path / "coins/en.md", "::: experiment tos", "Mended.\n\n::: experiment toss")
        assert "Mended." in teacher.get(page).html
        assert "Traceback" not in app.log.read_text()
