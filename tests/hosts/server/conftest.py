import pytest

from tests.browser.harness import Server


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with Server("app", tmp_path_factory.mktemp("app")) as server:
        yield server
        assert "Traceback" not in server.log.read_text()
