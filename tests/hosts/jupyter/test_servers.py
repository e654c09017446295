"""Real servers on loopback: who may do what, and what becomes of their kernels."""

import gzip
import json
import re
import signal
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from websockets.sync.client import connect

from tests.browser.harness import PATIENCE, Server, is_alive, wait_until
from tests.browser.wire import message
from wizardprob.classroom.links import link, qr_text
from wizardprob.hosts.jupyter.assets import PREFIX

OPEN_TO_ALL = {"ServerApp": {"ip": "127.0.0.2", "token": ""}, "IdentityProvider": {"token": ""}}


def started(kind, tmp_path_factory):
    """A server whose user has configured Jupyter for another address, and for no token."""
    server = Server(kind, tmp_path_factory.mktemp(kind))
    (server.home / "jupyter/config").mkdir(parents=True)
    (server.home / "jupyter/config/jupyter_server_config.json").write_text(json.dumps(OPEN_TO_ALL))
    with server:
        yield server


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    yield from started("lab", tmp_path_factory)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    yield from started("folder", tmp_path_factory)


@pytest.fixture(params=["lab", "folder"])
def server(request):
    return request.getfixturevalue(request.param)


def status(server, path, method="GET", **options):
    try:
        with server.fetch(path, method, **options) as response:
            return response.status
    except HTTPError as error:
        return error.code


def show(server, *code):
    """Run a notebook as a page, and return its HTML and its kernel."""
    with server.fetch(f"voila/render/{server.notebook(*code)}") as response:
        html = response.read().decode()
    return html, re.search(r'"kernelId": "([\w-]+)"', html)[1]


def talk(server, kernel, *messages):
    """Send messages to a kernel, and return all that comes back up to the reply to the last."""
    address = f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?token={server.token}"
    with connect(address, proxy=None, open_timeout=PATIENCE) as connection:
        for each in messages:
            connection.send(json.dumps(each))
        answers = []
        while not any(
            a["channel"] == "shell" and a["parent_header"]["msg_id"] == each["header"]["msg_id"]
            for a in answers
        ):
            answers.append(json.loads(connection.recv(PATIENCE)))
    return answers


def execute(code):
    return message("execute_request", {"code": code, "silent": False})


@pytest.mark.slow
def test_server_and_kernels_listen_on_loopback_only(server):
    show(server, "1")
    processes = [psutil.Process(server.process.pid), *server.kernel_processes()]
    assert len(processes) > 1
    listening = {
        c.laddr.ip for process in processes for c in process.net_connections() if c.status == "LISTEN"
    }
    assert listening == {"127.0.0.1"}


@pytest.mark.slow
def test_a_start_prints_no_warning(server):
    assert "Warning" not in server.log.read_text().split("?token=")[0]


@pytest.mark.slow
def test_nothing_runs_without_the_token(server):
    server.shut_down_kernels()
    assert status(server, "api/kernelspecs") == 200
    assert status(server, "api/kernelspecs", token=False) == 403
    assert status(server, "api/kernelspecs?token=wrong", token=False) == 403
    for path in ("", "voila/render/en/start.ipynb", "voila/render/en/play.ipynb"):
        with server.fetch(path, token=False) as response:
            assert "/login" in response.url
    assert server.kernels() == []


def test_the_app_hands_out_no_files_and_takes_none(folder):
    assert status(folder, "api/contents/en/start.ipynb") == 403
    assert status(folder, "api/contents/new.txt", "PUT", data=b'{"type": "file"}') == 403
    assert status(folder, "files/en/start.ipynb") == 403
    assert status(folder, "api/terminals", "POST") == status(folder, "lab") == 404


@pytest.mark.slow
def test_the_app_tells_nobody_of_the_kernels_of_others(folder):
    _html, kernel = show(folder, "1")
    assert status(folder, f"api/kernels/{kernel}") == 200
    assert (
        status(folder, "api/kernels")
        == status(folder, "api/kernels", "POST")
        == status(folder, "api/sessions")
        == 403
    )


@pytest.mark.slow
def test_a_browser_runs_code_in_lab_but_not_in_the_app(server):
    _html, kernel = show(server, "1")
    talk(server, kernel, execute("open('ran', 'w').close()"), message("kernel_info_request", {}))
    assert (server.folder / "ran").exists() == (server.kind == "lab")


def test_a_failing_cell_is_reported_without_its_code(folder):
    html, _kernel = show(folder, "secret = 1 / 0")
    assert "could not be shown" in html
    assert "secret" not in html


def test_the_start_page_needs_no_kernel(folder):
    folder.shut_down_kernels()
    with folder.fetch("voila/render/de/start.ipynb") as response:
        assert '<a href="round.ipynb">' in response.read().decode()
    assert folder.kernels() == []


def test_libraries_come_compressed_and_nothing_else_comes_their_way(folder):
    request = Request(f"{folder.base}{PREFIX}/plotly.min.js", headers={"Accept-Encoding": "gzip"})
    with (
        build_opener(ProxyHandler({})).open(request) as packed,
        folder.fetch(f"{PREFIX}/plotly.min.js") as plain,
    ):
        assert gzip.decompress(packed.read()) == plain.read()
        assert "immutable" in packed.headers["Cache-Control"]
    assert status(folder, f"{PREFIX}/app/../../../en/start.ipynb") == 404


@pytest.mark.slow
def test_a_kernel_can_be_interrupted_and_restarted(lab):
    kernel = lab.api("kernels", "POST")["id"]
    address = f"ws://127.0.0.1:{lab.port}/api/kernels/{kernel}/channels?token={lab.token}"
    with connect(address, proxy=None, open_timeout=PATIENCE) as connection:
        connection.send(json.dumps(execute("import time; kept = 1; open('asleep', 'w'); time.sleep(600)")))
        wait_until((lab.home / "asleep").exists, "the cell to run")
        lab.api(f"kernels/{kernel}/interrupt", "POST")
        assert talk(lab, kernel, execute("kept"))[-1]["content"]["status"] in ("ok", "aborted")
    assert talk(lab, kernel, execute("kept"))[-1]["content"]["status"] == "ok"
    lab.api(f"kernels/{kernel}/restart", "POST")
    assert talk(lab, kernel, execute("kept"))[-1]["content"]["ename"] == "NameError"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_kernels_end_with_their_server(tmp_path, how):
    with Server("folder", tmp_path) as server:
        show(server, "1")
        descendants = psutil.Process(server.process.pid).children(recursive=True)
        assert descendants
        server.process.send_signal(getattr(signal, how))
        server.process.wait(PATIENCE)
        wait_until(lambda: not any(map(is_alive, descendants)), "the kernels to end")
        assert "Traceback" not in server.log.read_text()


@pytest.mark.slow
def test_a_kernel_whose_browser_vanished_is_culled(tmp_path):
    soon = ["--MappingKernelManager.cull_idle_timeout=2", "--MappingKernelManager.cull_interval=1"]
    with Server("extension", tmp_path, options=soon) as server:
        show(server, "1")
        wait_until(lambda: not server.kernels() and not server.kernel_processes(), "the kernel to be culled")


SHARING_ON_LOOPBACK = """
import sys, wizardprob.cli, wizardprob.hosts.network as network
network.network_address = lambda wanted: "127.0.0.2"
wizardprob.cli.main(sys.argv[1:])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address by default")
def test_a_shared_app_answers_at_the_address_in_its_qr_code(tmp_path):
    (tmp_path / "wizardprob_shared.py").write_text(SHARING_ON_LOOPBACK)

    class Shared(Server):
        def command(self):
            return ["wizardprob_shared", *super().command()[1:], "--share"]

    server = Shared("folder", tmp_path, env={"PYTHONUTF8": "1"})
    server.base = f"http://127.0.0.2:{server.port}/"
    with server:
        code = qr_text(link(server.url("en/start")))
        wait_until(lambda: code in server.log.read_text("utf-8"), "the QR code")
        assert "42" in show(server, "print(6 * 7)")[0].split("<pre>")[1]
        assert status(server, "api/kernelspecs", token=False) == 403
