"""What a host sees: the health check, the log, and cookies behind a proxy."""

import io
import logging
import os
import re

import pytest

from solver import limits
from solver.formats import FORMATS
from solver.workers import Worker
from webapp import puzzles
from webapp.serving import log, workload

FORMAT_NAMES = f"{', '.join(FORMATS)}."
SECRET = "1 6\nSECRET\nsecret"


def test_health_follows_the_store_and_needs_no_host_name(tmp_path, client):
    assert client.get("/healthz", headers={"Host": "monitor.example"}).status_code == 200
    (tmp_path / "puzzles.sqlite3").write_bytes(b"nonsense" * 200)
    reply = client.get("/healthz")
    assert (reply.status_code, "damaged" in reply.text) == (503, True)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookies_are_secure_behind_a_tls_proxy(client, scheme):
    headers = {"X-Forwarded-Proto": scheme}
    made = client.post("/puzzles", data={"puzzle_text": SECRET}, headers=headers)
    deleted = client.post(f"{made.location}/delete", headers=headers)
    assert ["; Secure" in reply.headers["Set-Cookie"] for reply in (made, deleted)] == [scheme == "https"] * 2


def test_each_refusal_is_one_line_with_neither_address_nor_text(client, upload, caplog, monkeypatch):
    monkeypatch.setattr(log, "SLOW_SECONDS", 3600)
    address = upload(SECRET)
    client.get(address)
    client.post("/puzzles", data={"puzzle": (io.BytesIO(b"2 3\nA B SECRET\nD E F"), "secret.txt")})
    client.post("/api/solve", data={"puzzle_text": SECRET, "noun": "secret" * limits.NOUN.most})
    client.post(f"{address}/removal", data={"word": "secrets"})
    client.get(f"{address}/export/secret")
    client.get(f"{address}/secret")
    client.get(address, headers={"Host": "secret.example"})
    assert [re.sub(r"\S*[/\\](\w+\.py):\d+", r"\1", line) for line in caplog.messages] == [
        "refusal: POST /puzzles: DamagedGrid from damage.py",
        "refusal: POST /api/solve: past the limit of 200 characters",
        "refusal: POST /puzzles/<key>/removal: PuzzleError from edit.py",
        "refusal: GET /puzzles/<key>/export/<name>: 404 There is no such format. Choose from " + FORMAT_NAMES,
        "refusal: no route: 404 Not Found",
        "refusal: GET /puzzles/<key>: 400 This server does not answer to that host name. "
        "Whoever runs it can add the name.",
    ]


def test_a_job_that_a_stop_ends_is_no_crash(client, caplog, monkeypatch):
    monkeypatch.setitem(workload._WORKERS, "brief", worker := Worker())
    worker.close()
    reply = client.post("/api/solve", data={"puzzle_text": SECRET})
    assert (reply.status_code, reply.json["error"]) == (503, "the server was stopped. Try again when it is back.")
    assert caplog.messages == ["refusal: POST /api/solve: the server was stopped."]


@pytest.mark.parametrize(
    ("solve", "cause"),
    [
        (lambda record: puzzles.split_key(record), r"TypeError from webapp.puzzles\.py:\d+ from .*"),
        (lambda record: int(record.puzzle.words[0]), r"ValueError from .*"),
        (lambda _record: os._exit(1), "the work on it broke off: .*"),
    ],
    ids=["where it arose", "not its message", "a lost worker"],
)
def test_a_crash_is_one_line(client, upload, caplog, monkeypatch, solve, cause):
    monkeypatch.setattr(log, "SLOW_SECONDS", 3600)
    address = upload(SECRET)
    monkeypatch.setattr(puzzles, "solve_for_page", solve)
    assert client.post(f"{address}/bends").status_code == 500
    (line,) = caplog.messages
    assert re.fullmatch(f"crash: POST /puzzles/<key>/bends: {cause}", line)
    assert "secret" not in caplog.text


def test_a_reply_that_fails_while_it_is_sent_is_logged_without_its_path():
    error = KeyError("secret")
    record = logging.LogRecord("waitress", logging.ERROR, "", 0, "While serving /secret", (), (KeyError, error, None))
    assert log.without_address(record)
    assert logging.Formatter().format(record) == "crash: sending a reply: KeyError"


def test_a_slow_job_is_one_line(client, upload, caplog, monkeypatch):
    address = upload(SECRET)
    monkeypatch.setattr(log, "SLOW_SECONDS", 0)
    client.get(f"{address}?check=1")
    pattern = r"slow job: GET /puzzles/<key>: \w+ line, 12 bytes, ran [\d.]+ s after waiting [\d.]+ s"
    assert re.fullmatch(pattern, caplog.messages[-1])
