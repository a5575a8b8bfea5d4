import select
import socket
import sys
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest

from tests.server import MAIN, serving
from webapp.serving import listening
from webapp.serving import server as server_module
from webapp.serving.server import main

FORM = "application/x-www-form-urlencoded"


def test_a_puzzle_survives_a_killed_server_and_two_servers_share_a_data_folder(tmp_path, client):
    with serving(tmp_path) as server:
        assert server.url.startswith("http://127.0.0.1:")
        path = urlopen(f"{server.url}/puzzles", b"example=one-file").url.removeprefix(server.url)
        psutil.Process(server.pid).kill()
    with serving(tmp_path) as server:
        assert b"The night sky" in urlopen(server.url + path).read()
        assert client.get(path).status_code == 200
        path = client.post("/puzzles", data={"example": "one-file"}).location
        assert b"The night sky" in urlopen(server.url + path).read()
        client.post(f"{path}/delete")
        with pytest.raises(HTTPError, match="404"):
            urlopen(server.url + path)


def test_the_server_passes_on_a_proxys_scheme(tmp_path):
    with serving(tmp_path) as server:
        connection = HTTPConnection(server.url.removeprefix("http://"))
        connection.request("POST", "/puzzles/none/delete", headers={"X-Forwarded-Proto": "https"})
        assert "; Secure" in connection.getresponse().headers["Set-Cookie"]


def test_a_taken_port(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["--port", port, "--data-dir", str(tmp_path)]) == 2
    assert f"port {port} is already in use" in capsys.readouterr().err


def test_an_unusable_data_folder(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["--data-dir", str(tmp_path / "file")]) == 2
    assert "data folder cannot be made" in capsys.readouterr().err


@pytest.fixture
def opened(monkeypatch):
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    return addresses


def test_a_second_start_opens_the_app_that_is_running(tmp_path, opened, capsys, monkeypatch):
    with serving(tmp_path) as running, socket.create_server(("127.0.0.1", 0)) as other_program:
        port, folder = int(running.url.rpartition(":")[2]), ["--data-dir", str(tmp_path)]
        monkeypatch.setattr(server_module, "PORTS", [other_program.getsockname()[1], port])
        monkeypatch.setattr(server_module, "create_app", None)  # it would clear old puzzles
        assert (main(folder), opened) == (0, [f"{running.url}/"])
        assert main([*folder, "--port", str(port), "--keep-days", "3"]) == 2
        assert "Stop it first, to start it with --keep-days." in capsys.readouterr().err
        assert main(["--port", str(port), "--data-dir", str(tmp_path / "another")]) == 2
        assert "already in use" in capsys.readouterr().err


def test_only_a_start_for_a_browser_moves_on_from_a_taken_port(tmp_path, monkeypatch):
    served = []
    monkeypatch.setattr(server_module, "_serve", lambda app, listening, args: served.append(listening.getsockname()))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server_module, "PORTS", [taken.getsockname()[1], 0])
        flags = [[], ["--no-browser"], ["--allow-host", "puzzles.example.org"]]
        assert [main(["--data-dir", str(tmp_path), *each]) for each in flags] == [0, 2, 2]
        assert served[0] != taken.getsockname()


def test_uploads_wait_where_few_files_may_be_open_and_the_folders_name_cannot_be_printed(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    few_files = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (100, 128)); "

    def ask(connection):
        with closing(connection):
            return connection.getresponse().status

    with serving(tmp_path / "Łukasz", command=[sys.executable, "-c", few_files + MAIN, "--no-browser"]) as server:
        connections = [HTTPConnection(server.url.removeprefix("http://"), timeout=60) for _ in range(150)]
        for connection in connections:
            connection.connect()
        for connection in connections:
            connection.request("POST", "/puzzles", "example=one-file", {"Content-Type": FORM})
        with ThreadPoolExecutor(len(connections)) as pool:
            assert set(pool.map(ask, connections)) == {303}


def test_without_poll_no_more_connections_are_taken_than_select_can_watch(monkeypatch):
    monkeypatch.delattr(select, "poll", raising=False)
    assert 100 < listening._most_connections() <= 512
