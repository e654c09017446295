from urllib.parse import parse_qs, urlsplit

import pytest

from wizardprob.classroom.links import link, qr_code
from wizardprob.language import InputError, language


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
        ("a/b", {"page": 9}, "from 1 to 8"),
        ("a/b", {"ref": "a b"}, "branch"),
        ("a/b", {"hub": "my hub"}, "JupyterHub"),
    ],
    ids=range(9),
)
def test_what_cannot_work_is_refused(repository, options, message):
    with pytest.raises(InputError, match=message):
        link(repository, **options)


def test_qr_codes_come_as_png_and_svg_only():
    assert qr_code(link("a/b"), ".PNG").startswith(b"\x89PNG")
    assert b"<svg" in qr_code(link("a/b"))
    with pytest.raises(InputError, match=r"\.png or \.svg"):
        qr_code(link("a/b"), "gif")
