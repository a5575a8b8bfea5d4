import re
import signal
import stat
import subprocess
from ipaddress import IPv4Address
from itertools import takewhile
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, build_opener, urlopen

import lxml.html
import pytest
from werkzeug.test import Client

from tests.server import COMMAND, needs_second_address, serving
from webapp import create_app
from webapp.serving import networks
from webapp.serving.phones import Phones
from webapp.serving.server import main


@pytest.fixture
def gate(phones):
    return phones.gate


@pytest.fixture
def phone(phones):
    phone = Client(phones.gate)
    phone.get("/?" + phones.url_of("/").partition("?")[2])
    return phone


@pytest.fixture
def restarted(tmp_path):
    """Return a function that gives the phones of another server on the same data folder."""

    def start():
        phones = Phones(create_app(tmp_path), 80)
        phones.keep_up()
        return phones

    return start


def join(monkeypatch, *addresses):
    monkeypatch.setattr(networks, "local_addresses", lambda: {IPv4Address(one): "en0" for one in addresses})


def buttons(client, path="/", **request):
    page = lxml.html.fromstring(client.get(path, **request).text)
    return page.xpath("//form[@action='/phones']//button/text()")


@pytest.mark.parametrize("flags", [["--host", "192.0.2.1"], ["--allow-host", "puzzles.example.org"]])
def test_no_way_round_the_secret_is_left_open(flags, tmp_path, capsys):
    assert main(["--phone", "127.0.0.2", "--data-dir", str(tmp_path), *flags]) == 2
    assert "without the secret" in capsys.readouterr().err


def test_a_stranger_gets_nothing_on_any_route(app, gate, phones, upload):
    cookie = Client(gate).get(phones.url_of("/")).headers["Set-Cookie"].partition("=")[0]
    paths = [upload("CAT\nDOG", "cat"), "/static/main.js", "/?key=", "/?key=é", *map(str, app.url_map.iter_rules())]
    headers = {"Host": "localhost", "X-Forwarded-For": "127.0.0.1", "Cookie": f"{cookie}=wrong"}
    stranger = Client(gate, use_cookies=False)
    for method in ("GET", "POST", "OPTIONS"):
        replies = [stranger.open(path, method=method, headers=headers) for path in paths]
        assert {(reply.status_code, reply.text) for reply in replies} == {(403, replies[0].text)}


def test_the_refusal_is_a_page_for_a_phone_that_needs_no_other_file(gate):
    reply = Client(gate).get("/")
    page = lxml.html.fromstring(reply.text)
    assert (reply.mimetype, page.findtext(".//h1")) == ("text/html", "Scan the QR code")
    assert page.xpath("//meta[@name='viewport']") and not page.xpath("//@href | //@src")


def test_the_secret_is_swapped_for_a_cookie_that_outlasts_the_browser(phones):
    reply = Client(phones.gate).get(phones.url_of("/"))
    assert (reply.status_code, reply.location) == (303, "/")
    assert {"HttpOnly", "SameSite=Lax", "Max-Age=34560000"} <= set(reply.headers["Set-Cookie"].split("; "))


def test_the_phone_may_use_its_address_on_the_network(phones):
    phone, home = Client(phones.gate), "http://192.168.1.20:8000"
    phone.get("/?" + phones.url_of("/").partition("?")[2], home)
    for origin, status in ((home, 303), ("http://192.168.1.20:9000", 403)):
        reply = phone.post("/puzzles", home, data={"example": "one-file"}, headers={"Origin": origin})
        assert reply.status_code == status


def test_only_the_computer_has_the_code_and_the_buttons(phones, phone, client):
    assert phones.url_of("/") in client.get("/").text
    on_phone = phone.get("/")
    assert (on_phone.status_code, 'id="phone"' in on_phone.text) == (200, False)
    assert [phone.post(path).status_code for path in ("/phones", "/phones/forget")] == [403, 403]


@pytest.mark.parametrize(
    "relayed",
    [
        {"headers": {"X-Forwarded-For": "203.0.113.9"}},
        {"headers": {"X-Forwarded-Proto": "https"}},
        {"headers": {"Forwarded": "for=203.0.113.9"}},
        {"headers": {"Host": "localhost:8443"}},
        {"headers": {"Referer": "https://puzzles.example.org/make"}},
        {"headers": {"Origin": "https://puzzles.example.org", "Sec-Fetch-Site": "same-origin"}},
        {"environ_overrides": {"SERVER_PROTOCOL": "HTTP/1.0"}},
    ],
)
def test_nor_has_a_visitor_behind_a_proxy(phones, client, upload, relayed):
    secret = phones.url_of("/").partition("key=")[2]
    for path in ("/", client.post(upload("CAT\nDOG", "cat") + "/send").location):
        assert secret in client.get(path).text
        assert (secret in client.get(path, **relayed).text, buttons(client, path, **relayed)) == (False, [])
    assert [client.post(path, **relayed).status_code for path in ("/phones", "/phones/forget")] == [403, 403]


def test_another_site_cannot_open_the_gate(phones, client):
    phones.forget()
    assert client.post("/phones", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert phones.address is None


def test_an_app_under_another_server_offers_nothing(client):
    assert (buttons(client), client.post("/phones").status_code) == ([], 403)


def test_nor_does_a_hosted_one_whose_folder_has_phones(phones, client, tmp_path):
    client.post("/phones")
    with serving(tmp_path, "--allow-host", "puzzles.example.org") as server:
        assert b'id="phone"' not in urlopen(server.url).read()


def test_the_button_lasts_and_the_flag_keeps_only_the_secret(phones, client, restarted, tmp_path):
    code = phones.url_of("/")
    after_flag = restarted()
    assert (after_flag.address, after_flag.is_paired) == (None, True)
    client.post("/phones")
    assert restarted().url_of("/") == code
    assert stat.S_IMODE((tmp_path / "phones.json").stat().st_mode) == 0o600


def test_forgetting_shuts_out_every_phone_on_every_server(phones, phone, client, restarted):
    client.post("/phones")
    code, other = phones.url_of("/"), restarted()
    client.post("/phones/forget")
    assert (phone.get("/").status_code, Client(other.gate).get(code).status_code) == (403, 403)
    other.keep_up()
    assert (phones.address, other.address, restarted().address) == (None, None, None)
    assert buttons(client) == ["Use my phone"]
    client.post("/phones")
    assert (phone.get("/").status_code, Client(phones.gate).get(code).status_code) == (403, 403)
    assert buttons(client) == ["Forget phones"]


@pytest.mark.parametrize("damaged", ["", "[]", '{"secret": "", "home": "127.0.0.2"}', '{"secret": 1, "home": 2}'])
def test_a_damaged_file_lets_nobody_in(phones, phone, tmp_path, damaged):
    (tmp_path / "phones.json").write_text(damaged)
    assert [phone.get(path).status_code for path in ("/", "/?key=")] == [403, 403]


def test_the_gate_is_open_on_the_phones_network_and_on_no_other_unless_asked(phones, client, monkeypatch):
    join(monkeypatch, "192.168.1.20", "192.168.56.1")
    client.post("/phones")
    places = {"192.168.56.1": "None", "192.168.1.20": "192.168.1.20", "192.168.1.7": "192.168.1.7", "10.9.8.7": "None"}
    for own, opened in places.items():
        join(monkeypatch, own)
        phones.keep_up()
        assert str(phones.address) == opened
    assert "cannot reach this computer" in client.get("/").text
    assert "http://10.9.8.7:80/?key=" in client.post("/phones", follow_redirects=True).text


def test_with_no_network_the_button_says_so(phones, client, monkeypatch):
    join(monkeypatch)
    refused = client.post("/phones")
    assert (refused.status_code, "Join the Wi-Fi" in refused.text) == (409, True)


def test_another_of_the_computers_addresses_can_be_chosen_and_no_other(phones, client, monkeypatch, restarted):
    join(monkeypatch, "192.168.1.20", "10.0.0.7")
    client.post("/phones", data={"address": "0.0.0.0"})
    assert buttons(client) == ["Try 10.0.0.7 (en0)", "Forget phones"]
    client.post("/phones", data={"address": "10.0.0.7"})
    assert str(restarted().address) == "10.0.0.7"


def test_the_page_for_players_has_the_button_and_comes_back(phones, client, upload):
    phones.forget()
    page = client.post(upload("CAT\nDOG", "cat") + "/send").location
    assert buttons(client, page) == ["Use my phone"]
    assert "?key=" in client.post("/phones", headers={"Referer": f"http://localhost{page}"}, follow_redirects=True).text
    assert client.post("/phones", headers={"Referer": "http://localhost.example.org/"}).status_code == 403


@needs_second_address
def test_the_real_server(tmp_path):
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
