"""What `lab` and `play` print and refuse, without a real server."""

import socket
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from wizardprob.classroom.links import qr_text
from wizardprob.classroom.tokens import pupils_token
from wizardprob.hosts.jupyter import server


@pytest.fixture
def served(monkeypatch, tmp_path):
    """What a command asked to be served, on a computer where port 8866 is taken."""
    asked = SimpleNamespace()

    def serve(kind, folder, page, announce, **options):
        vars(asked).update(options, kind=kind, folder=folder, page=page)
        announce(f"http://{options['host']}/en/{page}.html?token=t")

    def bind(_socket, address):
        if address[1] == 8866:
            raise OSError("Address already in use")

    monkeypatch.setattr(server, "serve", serve)
    monkeypatch.setattr("wizardprob.hosts.server.app.serve", partial(serve, None, None))
    monkeypatch.setattr(socket.socket, "bind", bind)
    monkeypatch.chdir(tmp_path)
    return asked


def pretend_network(monkeypatch, **addresses):
    """Adapters by name. Each has an IP address, and after a space perhaps that of its hardware."""
    entries = {
        name: [
            SimpleNamespace(family=family, address=address)
            for family, address in zip((socket.AF_INET, psutil.AF_LINK), both.split(), strict=False)
        ]
        for name, both in addresses.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def test_lab_opens_the_start_page_in_a_working_folder(cli, served, tmp_path):
    run = cli("lab", "--lang", "de")
    assert (served.kind, served.page, served.host, served.port) == (
        server.Lab,
        "de/start.ipynb",
        "127.0.0.1",
        8867,
    )
    assert (tmp_path / "wizardprob-notebooks" / served.page).is_file()
    assert "Deine Notebooks liegen in" in run.out
    assert served.browser


def test_play_is_not_shared_unless_asked(cli, served):
    run = cli("play", "Check", "--no-browser")
    assert (served.kind, served.page, served.host) == (None, "check", "127.0.0.1")
    assert not served.browser
    assert "█" not in run.out


def test_sharing_prints_a_qr_code_for_the_real_network(cli, served, monkeypatch):
    pretend_network(
        monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", unplugged="10.0.0.2", wlan="192.168.1.5"
    )
    run = cli("play", "--share")
    assert served.host == "192.168.1.5"
    assert qr_text(f"http://192.168.1.5/en/start.html?token={pupils_token('t')}") in run.out
    assert "not encrypted" in run.out


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("VirtualBox Host-Only Network", "192.168.56.2"),
        ("VMware Network Adapter VMnet8", "192.168.80.2"),
        ("vEthernet (WSL)", "172.20.0.2"),
        ("OpenVPN Wintun", "10.8.0.6"),
        ("Ethernet 2", "192.168.56.2 0A-00-27-00-00-0C"),
        ("Ethernet 3", "10.8.0.6 00-FF-12-34-56-78"),
        ("LAN-Verbindung* 10", "192.168.137.1"),
        ("wg0", "10.0.0.2"),
    ],
)
def test_sharing_passes_over_a_virtual_adapter_but_names_it(cli, served, monkeypatch, name, address):
    pretend_network(monkeypatch, **{name: address, "WLAN": "192.168.178.25 3C-22-FB-00-00-01"})
    run = cli("play", "--share")
    assert served.host == "192.168.178.25"
    assert f"--address: {address.split()[0]} ({name})." in run.out


@pytest.mark.parametrize("wanted", ["10.8.0.6", "TUN0"])
def test_the_address_to_share_at_can_be_chosen(cli, served, monkeypatch, wanted):
    pretend_network(monkeypatch, wlan="192.168.1.5", tun0="10.8.0.6")
    assert "not encrypted" in cli("play", "--address", wanted).out
    assert served.host == "10.8.0.6"


@pytest.mark.parametrize("wanted", ["0.0.0.0", "", "192.168.1.6", "127.0.0.1"])
def test_an_address_that_phones_cannot_reach_here_is_refused(cli, served, monkeypatch, wanted):
    pretend_network(monkeypatch, lo="127.0.0.1", wlan="192.168.1.5")
    run = cli("play", "--address", wanted)
    assert (run.status, vars(served)) == (2, {})
    assert "Use one of: 192.168.1.5 (wlan)." in run.err


def test_sharing_needs_a_private_network(cli, served, monkeypatch):
    pretend_network(monkeypatch, lo="127.0.0.1", cable="169.254.3.4", internet="11.0.0.1")
    run = cli("play", "--share")
    assert (run.status, vars(served)) == (2, {})
    assert "no home or school network" in run.err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["play", "chess"], "'chess' is not a page. Use advice, assignment, check,"),
        (["lab", "../en/start"], "is not a page"),
        (["play", "--folder", "nowhere"], "nowhere holds no en/start.ipynb"),
        (["play", "--folder", "nowhere", "--rooms", "file"], "neither --url nor --rooms"),
        (["lab", "--port", "0"], "from 1 to 65535"),
        (["lab", "--folder", "a-file"], "Cannot use a-file"),
    ],
)
def test_bad_input_is_explained(cli, served, tmp_path, args, message):
    (tmp_path / "a-file").touch()
    run = cli(*args)
    assert (run.status, vars(served)) == (2, {})
    assert message in run.err


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("play", "--port", port)
    assert (run.status, run.err) == (2, f"Port {port} is not free. Choose another with --port.\n")


@pytest.mark.parametrize(
    ("page", "for_others"), [("lesson3", "lesson3"), ("teacher", "start"), ("rooms", "start")]
)
def test_the_shared_code_is_never_the_teachers(page, for_others, cli, served, monkeypatch):
    pretend_network(monkeypatch, wlan0="192.168.1.5")
    own, _code, others = cli("play", page, "--share").out.partition(
        qr_text(shared := f"http://192.168.1.5/en/{for_others}.html?token={pupils_token('t')}")
    )
    assert f"/en/{page}.html?token=t\n" in own and "Keep that link to yourself" in own
    assert shared in others and "token=t" not in others
