from pathlib import Path

TESTS = Path(__file__).parent
END_TO_END = {"benchmarks", "browser", "deployment", "engines", "release", "site"}


def test_each_folder_of_tests_is_one_of_the_package_or_tries_all_of_it():
    folders = {path.parent.relative_to(TESTS).as_posix() for path in TESTS.rglob("test_*.py")} - END_TO_END
    assert "views/table" in folders
    assert [folder for folder in folders if not (TESTS.parent / "wizardprob" / folder).is_dir()] == []
