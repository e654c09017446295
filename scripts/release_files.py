"""Write what a release offers to teachers who use no terminal. It needs Node.js with npm, and Chromium.

python scripts/release_files.py FOLDER [LESSON...]   by default for all lessons

FOLDER gets the site as a zip file, and for each language a SCORM package and a Moodle quiz of each lesson,
and a zip file of PDFs. It gets no class test, since anyone can download a release.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.cli import main as wizardprob
from wizardprob.support.language import LANGUAGES, language

BROWSERS = ("google-chrome", "chromium", "chromium-browser")


def run(*arguments: object) -> None:
    if status := wizardprob([str(argument) for argument in arguments]):
        sys.exit(status)


def find_browser() -> str:
    names = filter(None, [os.environ.get("WIZARDPROB_CHROMIUM"), *BROWSERS])
    return next(filter(None, map(shutil.which, names)), None) or sys.exit("The PDFs need Chromium or Chrome.")


def print_to_pdf(browser: str, page: Path, pdf: Path) -> None:
    """The pages are our own, and in a container Chromium does not start with its sandbox."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", "--disable-background-networking"]
        command = [browser, *options, f"--user-data-dir={profile}", f"--print-to-pdf={pdf}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True)
    if not pdf.exists():
        sys.exit(f"{page.name} was not printed.")


def write_site(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as site:
        run("site", site)
        shutil.make_archive(str(folder / "wizardprob-site"), "zip", site)


def write_pdfs(folder: Path, lessons: list[int], lang: str, browser: str) -> None:
    with tempfile.TemporaryDirectory() as pages, tempfile.TemporaryDirectory() as pdfs:
        for options in (["--tally"], ["--text", "--ideas"]):
            run("worksheet", *lessons, *options, "--out", pages, "--lang", lang)
        for page in Path(pages).glob("*.html"):
            print_to_pdf(browser, page, Path(pdfs, f"{page.stem}.pdf"))
        shutil.make_archive(str(folder / f"{lang}-pdf"), "zip", pdfs)


def write_for_platforms(folder: Path, lesson: int, lang: str) -> None:
    with language(lang):
        name = f"{lang}-{find_lesson(lesson).file_name}"
    run("quiz", lesson, "--out", folder / f"{name}-moodle.xml", "--lang", lang)
    run("scorm", lesson, "--out", folder / f"{name}-scorm.zip", "--lang", lang)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("lessons", type=int, nargs="*", default=list(LESSONS))
    arguments = parser.parse_args()
    folder, browser = arguments.folder.resolve(), find_browser()
    folder.mkdir(parents=True, exist_ok=True)
    write_site(folder)
    for lang in LANGUAGES:
        write_pdfs(folder, arguments.lessons, lang, browser)
        for lesson in arguments.lessons:
            write_for_platforms(folder, lesson, lang)


if __name__ == "__main__":
    main()
