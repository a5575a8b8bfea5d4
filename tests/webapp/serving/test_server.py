import socket
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest

from tests.server import serving
from webapp.serving.server import main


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
