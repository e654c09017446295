from urllib.parse import parse_qs, urlsplit

import pytest

from tests.views.assignments import EXAM, HOMEWORK
from wizardprob.classroom.assignments.saving import read_code
from wizardprob.classroom.links import fits_qr_code, link, qr_code, qr_image
from wizardprob.classroom.tokens import pupils_token
from wizardprob.support.language import InputError, language


@pytest.mark.parametrize(
    ("given", "spec"),
    [
        ("OWNER/REPO", "gh/OWNER/REPO/HEAD"),
        (" https://github.com/OWNER/REPO.git/ ", "gh/OWNER/REPO/HEAD"),
        ("www.github.com/OWNER/REPO?tab=readme#top", "gh/OWNER/REPO/HEAD"),
        ("git@github.com:OWNER/my.repo.git", "gh/OWNER/my.repo/HEAD"),
        ("https://github.com/OWNER/REPO/blob/v1.0/README.md", "gh/OWNER/REPO/v1.0"),
        ("https://gitlab.com/GROUP/SUB/REPO/-/tree/main", "gl/GROUP%2FSUB%2FREPO/main"),
        ("https://example.org/OWNER/REPO.git", "git/https%3A%2F%2Fexample.org%2FOWNER%2FREPO.git/HEAD"),
        ("github.com/OWNER/REPO/tree/klasse/9b", "gh/OWNER/REPO/klasse/9b"),
        ("github.com/OWNER/REPO/tree/klasse%2F9b/notebooks/de", "gh/OWNER/REPO/klasse/9b"),
        ("github.com/OWNER/REPO/blob/klasse/9b/Notizen.txt", "gh/OWNER/REPO/klasse/9b"),
        ("github.com/OWNER/REPO/tree/main/material", "gh/OWNER/REPO/main"),
        ("github.com/OWNER/REPO/tree/refs/heads/Pr%C3%BCfung", "gh/OWNER/REPO/Pr%C3%BCfung"),
        ("github.com/OWNER/REPO/releases/tag/v1.0", "gh/OWNER/REPO/v1.0"),
        ("github.com/OWNER/REPO/commit/2c73893", "gh/OWNER/REPO/2c73893"),
        ("github.com/OWNER/REPO/issues/3", "gh/OWNER/REPO/HEAD"),
        ("github.com/OWNER/OWNER.github.io", "gh/OWNER/OWNER.github.io/HEAD"),
        ("gitlab.com/A/B/-/tree/klasse/9b?ref_type=heads", "gl/A%2FB/klasse/9b"),
        ("codeberg.org/A/B/src/branch/main", "git/https%3A%2F%2Fcodeberg.org%2FA%2FB/main"),
        (
            "codeberg.org/A/B/src/branch/klasse/9b/README.md",
            "git/https%3A%2F%2Fcodeberg.org%2FA%2FB/klasse/9b",
        ),
        ("codeberg.org/A/B/issues", "git/https%3A%2F%2Fcodeberg.org%2FA%2FB/HEAD"),
        ("www.codeberg.org/A/B/wiki", "git/https%3A%2F%2Fcodeberg.org%2FA%2FB/HEAD"),
        ("(https://github.com/OWNER/REPO).", "gh/OWNER/REPO/HEAD"),
        ("OWNER/REPO/tree/klasse/9b", "gh/OWNER/REPO/klasse/9b"),
        ("https://github.dev/OWNER/REPO", "gh/OWNER/REPO/HEAD"),
        ("github.com/OWNER/REPO/archive/refs/heads/klasse/9b.zip", "gh/OWNER/REPO/klasse/9b"),
        ("gitlab.com/A/B/-/archive/klasse/9b/B-klasse-9b.tar.gz", "gl/A%2FB/klasse/9b"),
        ("https://raw.githubusercontent.com/OWNER/REPO/klasse/9b/README.md", "gh/OWNER/REPO/klasse/9b"),
        ("ssh://git@example.org:2222/A/B.git", "git/https%3A%2F%2Fexample.org%2FA%2FB.git/HEAD"),
        ("example.org/A/B/issues", "git/https%3A%2F%2Fexample.org%2FA%2FB/HEAD"),
        ("example.org/A/B/raw/branch/main/README.md", "git/https%3A%2F%2Fexample.org%2FA%2FB/main"),
        ("bitbucket.org/A/B/src/main/", "git/https%3A%2F%2Fbitbucket.org%2FA%2FB/main"),
        ("example.org/git/A/B/src/tag/v1/docs/a.html", "git/https%3A%2F%2Fexample.org%2Fgit%2FA%2FB/v1"),
        ("example.org/A/B/C/-/blob/main/a.html", "git/https%3A%2F%2Fexample.org%2FA%2FB%2FC/main"),
        ("https://www.example.org/REPO", "git/https%3A%2F%2Fwww.example.org%2FREPO/HEAD"),
    ],
)
def test_every_form_of_address_and_our_own_links_are_understood(given, spec):
    url = link(given)
    assert url == f"https://mybinder.org/v2/{spec}?urlpath=voila%2Frender%2Fnotebooks%2Fen%2Fstart.ipynb"
    assert link(url) == url


@pytest.mark.parametrize("page", [3, "3", "Lesson 3", "lesson3.ipynb", "Lektion 03"])
def test_a_lesson_opens_in_the_current_language(page):
    with language("de"):
        url = link("OWNER/REPO", page, lab=True, ref="class/8b")
    assert url.endswith("/gh/OWNER/REPO/class/8b?urlpath=lab%2Ftree%2Fnotebooks%2Fde%2Flesson3.ipynb")


@pytest.mark.parametrize("hub", ["hub.example.org", "https://hub.example.org/hub/login"])
def test_a_hub_link_pulls_the_repository_and_opens_the_page_inside_it(hub):
    url = urlsplit(link("OWNER/REPO", "play", hub=hub, ref="main"))
    assert url[:3] == ("https", "hub.example.org", "/hub/user-redirect/git-pull")
    assert parse_qs(url.query) == {
        "repo": ["https://github.com/OWNER/REPO"],
        "urlpath": ["voila/render/REPO/notebooks/en/play.ipynb"],
        "branch": ["main"],
    }


@pytest.mark.parametrize(
    ("repository", "options", "message"),
    [
        ("wizardprob", {}, "OWNER/REPOSITORY"),
        ("https://github.com/OWNER", {}, "OWNER/REPOSITORY"),
        ("../folder", {}, "OWNER/REPOSITORY"),
        ("my class/dice", {}, "OWNER/REPOSITORY"),
        ("a/" + "b" * 5000, {}, "OWNER/REPOSITORY"),
        ("https://me:word@example.org/a/b", {}, "password"),
        ("http://192.168.1.5:8866/voila/render/de/teacher.ipynb", {}, "without its token"),
        ("https://hub.example.org/user/ada/lab", {}, "your own session"),
        ("https://hub.example.org/user/x/voila/render/de/teacher.ipynb?token=t", {}, "your own session"),
        ("https://example.org/", {"lab": True}, "only for a repository"),
        ("gitlab.com/a/b", {"site": True}, "copy its own address"),
        ("javascript:alert(1)", {"site": True}, "or a site"),
        ("file:///C:/site/index.html", {"site": True}, "or a site"),
        ("a/b", {"page": 99}, "from 1 to 10"),
        ("a/b", {"ref": "a b"}, "branch"),
        ("a/b", {"hub": "my hub"}, "JupyterHub"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_work_is_refused(repository, options, message):
    with pytest.raises(InputError, match=message):
        link(repository, **options)


def test_a_hub_link_can_be_pasted_to_make_another():
    options = {"hub": "https://example.org/jupyter", "ref": "klasse/9b"}
    assert link(link("OWNER/REPO", **options), 3) == link("OWNER/REPO", 3, **options)


@pytest.mark.parametrize(
    ("given", "site", "root"),
    [
        ("https://owner.github.io/dice/", False, "https://owner.github.io/dice"),
        ("dice-1a2b3c.gitlab.io", False, "https://dice-1a2b3c.gitlab.io"),
        ("www.example.org/a/b/index.html", False, "https://www.example.org/a/b"),
        ("https://example.org/de/~x/de/teacher.html?a=1#b", False, "https://example.org/de/~x"),
        ("192.168.1.5:8000", False, "http://192.168.1.5:8000"),
        ("https://example.org/würfel/", True, "https://example.org/w%C3%BCrfel"),
        ("https://example.org/my%20dice", True, "https://example.org/my%20dice"),
        ("Owner/Dice", True, "https://owner.github.io/Dice"),
        ("github.com/Owner/owner.github.io", True, "https://owner.github.io"),
    ],
)
def test_a_site_is_linked_below_any_path(given, site, root):
    url = link(given, 3, site=site)
    assert url == f"{root}/en/lesson3.html"
    assert link(url, 3) == url


@pytest.mark.parametrize(
    "given",
    [
        "http://192.168.1.5:8866/voila/render/de/teacher.ipynb",
        "http://192.168.1.5:8866/voila/render/de/solutions/lesson1.ipynb?token=old",
        "http://192.168.1.5:8866/lab/workspaces/auto-x/tree/de/teacher.ipynb",
        "192.168.1.5:8866",
    ],
)
def test_the_apps_own_address_gives_the_running_servers_link(given, monkeypatch):
    monkeypatch.setenv("WIZARDPROB_SERVER", "http://192.168.1.5:8866/voila/render/de/start.ipynb?token=new")
    assert (
        link(given, 3) == f"http://192.168.1.5:8866/voila/render/en/lesson3.ipynb?token={pupils_token('new')}"
    )


def test_our_token_is_never_put_in_a_link_to_another_computer(monkeypatch):
    monkeypatch.setenv("WIZARDPROB_SERVER", "http://192.168.1.5:8866/voila/render/de/start.ipynb?token=ours")
    other = "http://192.168.1.6:8866/voila/render/en/start.ipynb?token=theirs"
    assert link(other) == other.replace("theirs", pupils_token("theirs"))


def test_on_binder_the_sessions_address_gives_the_repositorys_link(monkeypatch):
    monkeypatch.setenv("BINDER_REPO_URL", "https://github.com/OWNER/REPO")
    assert link("https://example.org/user/x/voila/render/notebooks/de/teacher.ipynb") == link("OWNER/REPO")


def test_the_commands_make_links_for_a_site(cli, tmp_path):
    url = "https://example.org/dice/de/lesson2.html"
    assert cli("link", "--site", "example.org/dice", "--lesson", 2, "--lang", "de").out.startswith(url + "\n")
    cli("worksheet", 2, "--site", "example.org/dice", "--lang", "de", "--out", tmp_path)
    assert any(qr_image(url) in sheet.read_text("utf-8") for sheet in tmp_path.iterdir())
    assert "this computer only" in cli("link", "localhost:8000").err


def test_qr_codes_come_as_png_and_svg_only():
    assert qr_code(link("a/b"), ".PNG").startswith(b"\x89PNG")
    assert b"<svg" in qr_code(link("a/b"))
    with pytest.raises(InputError, match=r"\.png or \.svg"):
        qr_code(link("a/b"), "gif")


@pytest.mark.parametrize("given", ["localhost:8866/voila/render/de/teacher.ipynb", "http://127.0.0.1:8866/"])
def test_a_shared_app_s_local_address_gives_the_link_for_the_class(given, monkeypatch):
    monkeypatch.setenv("WIZARDPROB_SERVER", "http://192.0.2.5:8866/voila/render/de/start.ipynb?token=abc")
    assert (
        link(given, 3) == f"http://192.0.2.5:8866/voila/render/en/lesson3.ipynb?token={pupils_token('abc')}"
    )
    assert link("localhost:8000", 3) == "http://localhost:8000/en/lesson3.html"


@pytest.mark.parametrize(
    ("address", "options"),
    [
        ("https://example.org/dice/en/teacher.html", {}),
        ("http://192.168.1.5:8000/en/teacher.html?token=abc", {}),
        ("OWNER/REPOSITORY", {"lab": True}),
        ("OWNER/REPOSITORY", {"hub": "https://hub.example.org"}),
    ],
)
def test_an_assignment_arrives_in_the_fragment_of_the_page_that_opens_at_last(address, options):
    url = link(address, HOMEWORK, **options)
    opened = urlsplit(parse_qs(urlsplit(url).query).get("urlpath", [url])[0])
    assert "/en/assignment." in opened.path and not opened.path.startswith("lab/") and fits_qr_code(url)
    assert read_code(opened.fragment.removeprefix("assignment=")) == HOMEWORK
    with pytest.raises(InputError, match="never travels by link"):
        link(address, EXAM, **options)


def test_a_link_that_no_qr_code_holds_is_refused_in_words():
    assert not fits_qr_code("x" * 1201)
    with pytest.raises(InputError, match="too long for a QR code"):
        qr_code("x" * 3000)
