import io
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Thread
from urllib.request import urlopen

import pytest

from solver import limits
from tests import documents
from tests.helpers import random_rows, sized
from webapp import create_app, listening, puzzles, workload

BIG = {"puzzle_text": sized(random_rows(300, 300)), "words_text": "ZEBRA"}
SMALL = {"puzzle_text": "1 3\nCAT\ncat"}
MANY_HITS = sized(["A" * 200] * 200), "A\nAA"


@pytest.fixture
def solves(monkeypatch):
    """A list that grows with each solve."""
    calls, solved = [], workload.solved
    monkeypatch.setattr(workload, "solved", lambda *args: calls.append(1) or solved(*args))
    return calls


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def test_big_jobs_wait_their_turn_and_small_ones_do_not(app, client, monkeypatch):
    line = workload.LINES["text"]
    monkeypatch.setattr(line, "most", 3)
    with ThreadPoolExecutor() as pool:
        with line.place(wait=True):
            waiting = []
            for ticket in "ab":
                waiting.append(pool.submit(app.test_client().post, "/puzzles", data=BIG, headers={"X-Ticket": ticket}))
                until(lambda ticket=ticket: client.get(f"/line/{ticket}").json["ahead"] == len(waiting))
            assert client.post("/puzzles", data=SMALL).status_code == 303
            full = client.post("/puzzles", data=BIG)
            assert (full.status_code, full.headers["Retry-After"], "ZEBRA</textarea>" in full.text) == (503, "10", True)
        assert [answer.result().status_code for answer in waiting] == [303, 303]


def test_a_small_file_with_a_long_search_moves_to_a_worker(client, monkeypatch):
    monkeypatch.setattr(workload, "SMALL_CPU_SECONDS", -1)
    puzzle = {"puzzle_text": "1 6\nZEBRAS\nZEBRAS"}
    assert client.post("/api/solve?format=listing", data=puzzle).text == "ZEBRAS 0 0 E\n"
    monkeypatch.setattr(workload.LINES["text"], "most", 0)
    assert client.post("/api/solve", data=puzzle).status_code == 503


def test_a_document_past_its_caps_is_refused_and_the_next_is_read(client, monkeypatch):
    def post():
        return client.post("/api/solve", data={"puzzle": (io.BytesIO(documents.docx(["C A T"] * 900)), "a.docx")})

    with monkeypatch.context() as patch:
        patch.setattr(limits, "READING", limits.READING._replace(megabytes=limits.Limit(1, "MB")))
        assert "MB; the limit is 1." in post().json["error"]
    assert post().json["rows"] == 900


def test_a_stored_puzzle_is_solved_once_and_only_when_needed(tmp_path, upload, solves):
    address, app = upload(**{"puzzle": BIG["puzzle_text"], "words": "ZEBRA"}), create_app(tmp_path)
    with ThreadPoolExecutor(6) as pool:
        for path, count in [("/edit", 1), ("", 2)]:
            statuses = pool.map(lambda _, path=path: app.test_client().get(address + path).status_code, range(6))
            assert (set(statuses), len(solves)) == ({200}, count)


def test_the_cache_keeps_at_least_the_latest_solution(tmp_path, monkeypatch, solves):
    monkeypatch.setattr(puzzles, "CACHE_BYTES", 1)
    client = create_app(tmp_path).test_client()
    first, second = (client.post("/puzzles", data=SMALL).location for _ in range(2))
    assert (client.get(second).status_code, len(solves)) == (200, 2)
    assert (client.get(first).status_code, len(solves)) == (200, 3)


@pytest.mark.parametrize("name", ["sort", "q", "word", "hit", "near"])
def test_state_from_the_address_is_bounded(client, upload, name):
    address = upload(SMALL["puzzle_text"])
    assert client.get(f"{address}?{name}={'x' * 250_000}").text == client.get(address).text


def test_unread_downloads_hold_up_nobody_and_are_dropped(app, upload, monkeypatch):
    monkeypatch.setattr(listening, "STALL_SECONDS", 2)
    monkeypatch.setattr(listening, "THREADS", 16)
    address, listener, line = upload(*MANY_HITS), socket.create_server(("127.0.0.1", 0)), workload.LINES["downloads"]
    Thread(target=listening.serve, args=[{listener: app}], daemon=True).start()
    with ExitStack() as stack:
        for _ in range(12):
            reader = stack.enter_context(socket.create_connection(listener.getsockname()))
            reader.sendall(f"GET {address}/export/svg HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        until(lambda: len(line))
        assert urlopen(f"http://127.0.0.1:{listener.getsockname()[1]}/").status == 200
        until(lambda: not len(line))
        received = b""
        with suppress(ConnectionError):
            while chunk := reader.recv(2**20):
                received = received[-99:] + chunk
        assert b"</svg>" not in received
