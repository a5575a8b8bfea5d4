"""A PDF that is read on after its first puzzle is shown. Its pages are made up, and come when a test lets them."""

import io
import subprocess
import sys
from dataclasses import replace
from queue import Queue

import pytest

from solver import PuzzleError, read_puzzle
from solver.errors import PastCaps, UnreadPage, WorkerClosed
from solver.reading.request import Batch
from tests.helpers import ROOT, until
from webapp import create_app
from webapp.serving import workload
from webapp.storage.store import DiskFullError, ReadingProgress, Store

PUZZLE = read_puzzle("1 3\nCAT\ncat")
PAGES = 3


class Scanner:
    """Stands in for the worker that reads pictures. Each page is a puzzle, or the error that the test puts in."""

    def __init__(self):
        self.outcomes = Queue()

    def run(self, job, _caps):
        cursor = job.cursor
        outcome = self.outcomes.get(timeout=120)
        if isinstance(outcome, Exception) and not isinstance(outcome, UnreadPage):
            raise outcome
        cursor = replace(cursor, page=cursor.page + 1, last_page=PAGES, has_puzzle=True)
        return Batch([outcome], {}, cursor.after([outcome]))


@pytest.fixture
def scanner(monkeypatch):
    monkeypatch.setitem(workload._WORKERS, "pictures", stand_in := Scanner())
    return stand_in


@pytest.fixture
def address(client, scanner):
    """The address of a scan, of which one page has been read."""
    scanner.outcomes.put(PUZZLE)
    address = client.post("/puzzles", data={"puzzle": (io.BytesIO(b"%PDF-1.4"), "scan.pdf")}).location
    assert "1 of 3 pages read" in client.get(address).text
    yield address
    scanner.outcomes.put(WorkerClosed(""))


def when_reading_ends(client, address):
    until(lambda: "data-unfinished" not in client.get(address).text)
    return client.get(address).text


def test_later_puzzles_reach_a_corrected_version(tmp_path, client, scanner, address):
    corrected = client.post(f"{address}/cell", data={"row": 1, "col": 1, "letter": "b"}).location
    scanner.outcomes.put(PUZZLE)
    until(lambda: "2 of 3 pages read" in client.get(corrected).text)
    assert "Puzzle 1 of 2 so far" in create_app(tmp_path).test_client().get(corrected).text
    scanner.outcomes.put(PUZZLE)
    assert "Puzzle 1 of 3</a>" in when_reading_ends(client, corrected)
    until(lambda: [path.name for path in tmp_path.iterdir()] == ["puzzles.sqlite3"])


def test_the_whole_book_can_be_changed_only_when_no_more_of_it_will_come(client, scanner, address):
    assert "Apply to every puzzle" not in client.get(f"{address}/overview").text
    assert {client.post(f"{address}/book/{change}").status_code for change in ("options", "bends", "mend")} == {409}
    scanner.outcomes.put(PuzzleError("page 2 is damaged."))
    assert "Apply to every puzzle" in when_reading_ends(client, f"{address}/overview")
    assert client.post(f"{address}/book/bends").status_code == 303


def test_a_page_that_finds_the_line_full_is_still_read(app, client, scanner, address):
    app.extensions["workload"].lines["pictures"].most = 0
    for _ in range(2):
        scanner.outcomes.put(PUZZLE)
    assert "Puzzle 1 of 3</a>" in when_reading_ends(client, address)


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (PuzzleError("page 2 is damaged."), "page 2 is damaged."),
        (WorkerClosed(""), "the server was stopped."),
        (KeyError(), "the server met a fault of its own"),
    ],
)
def test_a_reading_that_fails_says_why_on_every_server(tmp_path, scanner, address, error, said):
    scanner.outcomes.put(error)
    other = create_app(tmp_path).test_client()
    assert f"Only 1 of 3 pages were read: {said}" in when_reading_ends(other, f"{address}/overview")


def test_a_full_disk_is_named_although_it_cannot_be_written_to(client, scanner, address, monkeypatch):
    def refuse(_store):
        raise DiskFullError("The server's disk is full.")

    monkeypatch.setattr(Store, "writing", refuse)
    scanner.outcomes.put(PUZZLE)
    assert "disk is full" in when_reading_ends(client, address)


CLAIMANT = """
import pathlib, sys
from webapp.storage.claims import Claims

with Claims(pathlib.Path(sys.argv[1])).held(sys.argv[2]):
    print(flush=True)
    input()
"""


def test_a_killed_server_is_noticed_at_once(tmp_path, client, upload):
    address, store = upload("1 3\nCAT\ncat"), Store(tmp_path)
    family = store.version(address.rsplit("/")[-1], None).family
    store.extend(family, [], {}, ReadingProgress(1, 6))
    command = [sys.executable, "-c", CLAIMANT, tmp_path, family]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as reader:
        reader.stdout.readline()
        assert "1 of 6 pages read" in client.get(address).text
        reader.kill()
    assert "Only 1 of 6 pages were read: the server was stopped." in client.get(address).text
    assert [path.name for path in tmp_path.iterdir()] == ["puzzles.sqlite3"]


@pytest.mark.parametrize(
    ("outcomes", "said"),
    [
        ([UnreadPage("page 2 is unclear.")], "page 2 is unclear."),
        ([PastCaps("reading it takes long.")] * 2, "on page 2, reading it takes long."),
    ],
    ids=["unclear", "past the caps"],
)
def test_a_page_that_cannot_be_read_costs_only_itself(client, scanner, address, outcomes, said):
    for outcome in (*outcomes, PUZZLE):
        scanner.outcomes.put(outcome)
    assert "Puzzle 1 of 3</a>" in when_reading_ends(client, address)
    assert said in client.get(f"{address}/overview").text
    assert client.get(f"{address}~3/export/json").json["notes"] == [f"Puzzle 2 could not be read: {said}"]
