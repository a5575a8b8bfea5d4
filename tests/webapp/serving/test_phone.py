import re
import signal
import socket
import subprocess
from itertools import takewhile
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, build_opener, urlopen

import lxml.html
import psutil
import pytest
from werkzeug.test import Client

from tests.server import COMMAND
from webapp.serving.phone import Gate, NoNetworkError, local_addresses
from webapp.serving.server import _phone_address, main


@pytest.fixture
def gate(app):
    return Gate(app, "127.0.0.2", 8000)


@pytest.fixture
def phone(gate):
    phone = Client(gate)
    phone.get(gate.url)
    return phone


@pytest.fixture
def interfaces(monkeypatch):
    """Return a function that makes up this computer's interfaces. The one called "down" is down."""

    def make_up(addresses, routes=""):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET6 if ":" in address else socket.AF_INET, address=address)]
            for name, address in {"lo": "127.0.0.1", **addresses}.items()
        }
        monkeypatch.setattr("webapp.serving.phone._routing_table", lambda: routes)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in entries})

    return make_up


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "tun0": "10.8.0.2", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"utun3": "10.2.0.2", "en5": "169.254.3.4", "en1": "fe80::1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"vEthernet (WSL)": "192.168.80.1", "down": "192.168.0.2", "Wi-Fi": "192.168.1.20"}, "192.168.1.20"),
        ({"office": "10.9.0.4", "eth0": "192.168.1.20"}, "192.168.1.20"),
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "192.168.1.20"}, "192.168.1.20"),
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
    ],
)
def test_the_real_network_is_chosen(interfaces, addresses, chosen):
    interfaces(addresses)
    assert str(next(iter(local_addresses()))) == chosen


@pytest.mark.parametrize(
    "routes",
    [
        "en1 0001A8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0\nen0 00000000 0100000A 0003 0 0 600 00000000 0 0 0",
        "Destination Gateway Flags Netif\ndefault 10.0.0.1 UGScg en0\n192.168.1 link#5 UCS en1",
        "\n 0.0.0.0 0.0.0.0 10.0.0.1 10.0.0.7 35\n 192.168.1.0 255.255.255.0 On-link 192.168.1.20 281",
    ],
    ids=["Linux", "macOS", "Windows"],
)
def test_the_default_route_decides_and_the_others_are_named(interfaces, routes, app, client):
    interfaces({"en2": "192.168.56.1", "en1": "192.168.1.20", "en0": "10.0.0.7"}, routes)
    address, alternatives = _phone_address(True)
    assert (str(address), alternatives) == ("10.0.0.7", "192.168.1.20 (en1), 192.168.56.1 (en2)")
    Gate(app, str(address), 8000, alternatives)
    assert alternatives in client.get("/").text


def test_other_addresses_are_named_but_not_chosen(interfaces):
    interfaces({"docker0": "172.17.0.1"})
    with pytest.raises(NoNetworkError, match=r"no local network.* 172\.17\.0\.1 \(docker0\)"):
        local_addresses()


def test_no_network(interfaces, tmp_path, capsys):
    interfaces({})
    assert main(["--phone", "--data-dir", str(tmp_path)]) == 2
    assert "on no local network" in capsys.readouterr().err


@pytest.mark.parametrize("flags", [["--host", "192.0.2.1"], ["--allow-host", "puzzles.example.org"]])
def test_no_way_round_the_secret_is_left_open(flags, tmp_path, capsys):
    assert main(["--phone", "127.0.0.2", "--data-dir", str(tmp_path), *flags]) == 2
    assert "without the secret" in capsys.readouterr().err


def test_a_stranger_gets_nothing_on_any_route(app, gate, upload):
    paths = [upload("CAT\nDOG", "cat"), "/static/main.js", "/?key=", "/?key=é", *map(str, app.url_map.iter_rules())]
    headers = {"Host": "localhost", "X-Forwarded-For": "127.0.0.1", "Cookie": "phone-8000=wrong"}
    stranger = Client(gate, use_cookies=False)
    for method in ("GET", "POST", "OPTIONS"):
        replies = [stranger.open(path, method=method, headers=headers) for path in paths]
        assert {(reply.status_code, reply.text) for reply in replies} == {(403, replies[0].text)}


def test_the_refusal_is_a_page_for_a_phone_that_needs_no_other_file(gate):
    reply = Client(gate).get("/")
    page = lxml.html.fromstring(reply.text)
    assert (reply.mimetype, page.findtext(".//h1")) == ("text/html", "Scan the QR code")
    assert page.xpath("//meta[@name='viewport']") and not page.xpath("//@href | //@src")


def test_the_secret_is_swapped_for_a_cookie(gate):
    reply = Client(gate).get(gate.url)
    assert (reply.status_code, reply.location) == (303, "/")
    assert {"HttpOnly", "SameSite=Lax"} <= set(reply.headers["Set-Cookie"].split("; "))


def test_the_secret_of_another_start_is_refused(app, gate):
    assert Client(Gate(app, "127.0.0.2", 8000)).get(gate.url).status_code == 403


def test_the_phone_may_use_its_address_on_the_network(app):
    gate = Gate(app, "192.168.1.20", 8000)
    phone, home = Client(gate), "http://192.168.1.20:8000"
    phone.get(gate.url, home)
    for origin, status in ((home, 303), ("http://192.168.1.20:9000", 403)):
        reply = phone.post("/puzzles", home, data={"example": "one-file"}, headers={"Origin": origin})
        assert reply.status_code == status


def test_only_the_computer_shows_the_code(gate, phone, client):
    assert gate.url in client.get("/").text
    on_phone = phone.get("/")
    assert (on_phone.status_code, 'id="phone"' in on_phone.text) == (200, False)


def test_no_code_without_the_flag(client):
    assert 'id="phone"' not in client.get("/").text


def test_the_real_server(tmp_path):
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    command = [*COMMAND, "--port", "0", "--data-dir", tmp_path, "--phone", "127.0.0.2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
            own, shared = re.findall(r"http\S+", printed)
            assert len(printed.splitlines()) > 15  # the QR code
            assert shared in urlopen(own).read().decode()
            with pytest.raises(HTTPError, match="403"):
                urlopen(shared.partition("?")[0])
            assert b"Solve a word search" in build_opener(HTTPCookieProcessor).open(shared).read()
            server.send_signal(signal.SIGTERM)
            assert server.wait(30) == 0
        finally:
            server.kill()
