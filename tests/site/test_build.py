import re
from dataclasses import replace
from posixpath import dirname, join, normpath

import pytest

from wizardprob.classroom.pages import page_names
from wizardprob.hosts.browser import downloads
from wizardprob.hosts.browser.folder import write_site
from wizardprob.support.language import LANGUAGES, InputError


def test_every_page_is_there_and_every_link_stays_in_the_site(files):
    assert {f"{lang}/{name}.html" for lang in LANGUAGES for name in page_names()} <= set(files)
    for path in (path for path in files if path.endswith(".html")):
        for link in re.findall(r'<\w[^<>]* (?:href|src|data-src)="([^"#?]+)', files[path].decode()):
            assert link.startswith("data:") or normpath(join(dirname(path), link)) in files, (path, link)


def test_the_whole_site_stays_within_its_size(files):
    assert sum(map(len, files.values())) < 60e6


def test_the_licences_name_every_library(files):
    text = files["licences.txt"].decode()
    for name in (
        "wizardprob",
        "Pyodide",
        "Python",
        "plotly.js",
        "numpy",
        "sympy",
        "mpmath",
        "openpyxl",
        "xz-decompress",
    ):
        assert re.search(f"^{name}[ ,]", text, re.MULTILINE), name


def test_a_site_for_pupils_replaces_a_full_one_and_leaves_the_owner_s_files(files, cli, tmp_path):
    write_site(tmp_path, files)
    (tmp_path / "CNAME").write_text("mine")
    assert cli("site", tmp_path, "--pupils").status == 0
    names = {path.name for path in tmp_path.rglob("*")}
    assert {"CNAME", "lesson1.html"} <= names and not {
        "teacher.html",
        "home.html",
        "lesson1-solutions.html",
    } & names
    assert "teacher.html" not in (tmp_path / "de" / "start.html").read_text("utf-8")


def test_somebody_else_s_site_is_not_overwritten(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds something else" in cli("site", tmp_path).err
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_missing_program_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads.shutil, "which", lambda name: name != "npm" and name)
    assert "needs npm" in cli("site", tmp_path).err


def test_a_download_is_checked_and_then_comes_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path)
    with pytest.raises(InputError, match="not the expected file"):
        downloads.fetch(replace(downloads.PLOTLY, sha256="0" * 64))
    assert list(tmp_path.iterdir()) == []
    path = downloads.fetch(downloads.PLOTLY)
    monkeypatch.setenv("PATH", "")
    assert downloads.fetch(downloads.PLOTLY) == path
