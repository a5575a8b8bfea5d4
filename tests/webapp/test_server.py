import subprocess
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest

from tests.server import COMMAND, serving


def test_a_puzzle_survives_a_killed_server(tmp_path):
    with serving(tmp_path) as server:
        assert server.url.startswith("http://127.0.0.1:")
        path = urlopen(f"{server.url}/puzzles", b"example=one-file").url.removeprefix(server.url)
        psutil.Process(server.pid).kill()
    with serving(tmp_path) as server:
        assert b"The night sky" in urlopen(server.url + path).read()


def test_two_servers_share_a_data_folder(tmp_path):
    with serving(tmp_path) as one, serving(tmp_path) as other:
        address = urlopen(f"{one.url}/puzzles", b"example=one-file").url
        assert urlopen(address.replace(one.url, other.url)).status == 200
        urlopen(address.replace(one.url, other.url) + "/delete", b"")
        with pytest.raises(HTTPError, match="404"):
            urlopen(address)


def test_a_taken_port(tmp_path):
    with serving(tmp_path) as server:
        port = server.url.rsplit(":", 1)[1]
        done = subprocess.run([*COMMAND, "--port", port, "--data-dir", tmp_path], capture_output=True, text=True)
    assert (done.returncode, f"port {port} is already in use" in done.stderr) == (2, True)


def test_an_unusable_data_folder(tmp_path):
    (tmp_path / "file").touch()
    done = subprocess.run([*COMMAND, "--data-dir", tmp_path / "file"], capture_output=True, text=True)
    assert (done.returncode, "data folder cannot be made" in done.stderr) == (2, True)
