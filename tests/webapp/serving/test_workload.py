import io
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from threading import Thread
from urllib.request import urlopen

import pytest
from PIL import Image
from werkzeug.exceptions import ServiceUnavailable

from solver import PuzzleError, limits
from solver.formats import FORMATS
from solver.reading.run import Job
from solver.search import alphabet
from solver.workers import Worker
from tests import documents
from tests.drawing import encoded
from tests.helpers import random_rows, sized, spin, until
from tests.photos import pictured, stored
from webapp import create_app, puzzles
from webapp.result.solved import solve_for_page
from webapp.serving import listening, workload
from webapp.serving.brief import NotBrief, briefly

BIG = {"puzzle_text": sized(random_rows(600, 600)), "words_text": "ZEBRA"}
SMALL = {"puzzle_text": "1 3\nCAT\ncat"}
MANY_HITS = sized(["A" * 200] * 200), "A\nAA"
TWO_PUZZLES = "2 5\nTIGOR\nOWLWO\ntiger\nowl\n2 4\nCRAP\nKASE\nKäse"


@pytest.fixture
def load(app):
    return app.extensions["workload"]


@pytest.fixture
def solves(monkeypatch):
    """A list that grows with each solve for a page."""
    calls, solve = [], puzzles.Puzzles.solve
    monkeypatch.setattr(puzzles.Puzzles, "solve", lambda *args, **options: calls.append(1) or solve(*args, **options))
    return calls


def test_no_request_reads_searches_or_checks_in_the_servers_own_process(client, upload, monkeypatch):
    def forbidden(*_):
        raise AssertionError("this belongs in a worker")

    # Every search spells its words first. The workers have their own copy of the class.
    for method in ("spell", "ways", "other_spellings"):
        monkeypatch.setattr(alphabet.Alphabet, method, forbidden)
    address = upload(TWO_PUZZLES)
    paths = ["", "~2?check=1&finding=1", "?word=tiger", "?q=emu", "/overview", "/print", "/book/pdf", "/edit", "/make"]
    for path in (*paths, *(f"/export/{name}" for name in FORMATS)):
        assert client.get(address + path, buffered=True).status_code == 200, path
    for query in ("check=1", "puzzle=all", "format=svg"):
        assert client.post(f"/api/solve?{query}", data={"puzzle_text": TWO_PUZZLES}, buffered=True).status_code == 200
    for fields in ({"mend": "1"}, {"make": "easy"}):
        for route in ("/api/solve", "/puzzles", f"{address}/mend" if "mend" in fields else "/make"):
            assert client.post(route, data={"puzzle_text": TWO_PUZZLES, **fields}, buffered=True).status_code < 400
    for action in ("preview", "pdf", "open"):
        assert (
            client.post("/make", data={"make": "easy", "words_text": "owl", "do": action}, buffered=True).status_code
            < 400
        )
    assert client.post(f"{address}/words", data={"word": "wo"}).status_code == 303


def test_big_jobs_wait_their_turn_and_small_ones_do_not(app, client, load):
    line = load.lines["text"]
    line.most = 3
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


def test_a_small_job_that_proves_slow_joins_the_slow_ones_and_others_pass_it(client, load):
    line = load.lines["text"]
    with ThreadPoolExecutor() as pool:
        with line.place(wait=True):
            slow = pool.submit(load.run, partial(spin, 1.5 * limits.BRIEF_SECONDS), size=1)
            until(lambda: len(line) == 2)
            assert client.post("/puzzles", data=SMALL).status_code == 303
            assert not slow.done()
        assert slow.result() == "done"


def test_a_small_pdf_and_a_marked_picture_pass_slow_work(tmp_path, client, load):
    address = stored(tmp_path, pictured("3 5\nTIGER\nHERON\nQQQQQ\ntiger"))
    load.lines["text"].most = 0  # whatever came to the slow line would be refused
    for path in ("/print", "/print/pdf", "/print/pdf?photo=1", "/export/pdf", "/marked-picture"):
        assert client.get(address + path).status_code == 200, path
    assert client.post("/api/solve?format=pdf", data=SMALL).data.startswith(b"%PDF")


def test_a_large_drawing_and_one_that_proves_slow_wait_with_the_slow_work(load, monkeypatch):
    monkeypatch.setattr(workload, "DRAWING_SECONDS", 0.01)
    load.lines["text"].most = 0
    large, photos = workload.SMALL_DRAWING_BYTES + 1, [b"jpeg"] * (workload.SMALL_DRAWING_PHOTOS + 1)
    for job, size, jpegs in [(partial(spin, 60), 1, []), (os.getpid, large, []), (os.getpid, 1, photos)]:
        with pytest.raises(ServiceUnavailable):
            load.draw(job, size, jpegs, limits.PRINTING)


def spin_and_catch_errors():
    with suppress(Exception):
        spin(60)


def test_a_job_is_given_up_wherever_it_is_and_its_worker_stays_warm():
    worker, process = workload._WORKERS["brief"], partial(briefly, os.getpid, 60)
    before = worker.run(process, limits.SEARCHING)
    with pytest.raises(NotBrief):
        worker.run(partial(briefly, spin_and_catch_errors, 0.01), limits.SEARCHING)
    assert worker.run(process, limits.SEARCHING) == before


@pytest.fixture
def searches_pass_their_caps(monkeypatch):
    """Return a function after which any job but reading a file or a record is stopped."""

    def run(worker, job, caps, run=Worker.run):
        work = job.args[0] if job.func is briefly else job
        if not isinstance(work, Job) and work.func.__name__ not in ("decode", "file_name_in"):
            caps.check(seconds=10**6, megabytes=0)
        return run(worker, job, caps)

    return lambda: monkeypatch.setattr(Worker, "run", run)


def test_the_check_the_overview_and_all_puzzles_are_under_the_caps(client, upload, searches_pass_their_caps):
    address, refusal = upload(TWO_PUZZLES), "seconds of processor time; the limit is 180"
    searches_pass_their_caps()
    for path, count in [("?check=1", 1), ("/overview", 2)]:
        page = client.get(address + path)
        assert (page.status_code, page.text.count(refusal)) == (200, count)
    assert refusal in client.post("/api/solve?puzzle=all", data={"puzzle_text": TWO_PUZZLES}).json["error"]


def test_all_puzzles_are_solved_as_they_are_sent(client, load, monkeypatch):
    reply = client.post("/api/solve?puzzle=all", data={"puzzle_text": TWO_PUZZLES})
    jobs, run = [], load.run
    monkeypatch.setattr(load, "run", lambda *args, **options: jobs.append(1) or run(*args, **options))
    monkeypatch.setattr(workload, "TRIED_BYTES", 0)
    load.lines["text"].most = 0  # a reply that has begun is finished all the same
    assert [len(jobs) for chunk in reply.response if b'"title"' in chunk] == [1, 2]


def test_a_refusal_of_a_later_puzzle_comes_before_any_output(client):
    too_many = sized(["A" * 400] * 400) + "A"
    reply = client.post("/api/solve?puzzle=all&check=1", data={"puzzle_text": f"1 3\nCAT\ncat\n{too_many}"})
    assert (reply.status_code, "the hits to check have" in json.loads(reply.text)["error"]) == (400, True)


def test_the_caps_scale_and_a_document_past_them_costs_only_itself(tmp_path, client, monkeypatch):
    def post(client):
        return client.post("/api/solve", data={"puzzle": (io.BytesIO(documents.docx(["C A T"] * 900)), "a.docx")})

    monkeypatch.setattr(workload, "TRIED_BYTES", 0)
    monkeypatch.setattr(limits, "READING", limits.READING._replace(memory=limits.READING.memory._replace(most=1)))
    assert "MB; the limit is 1." in post(client).json["error"]
    assert post(create_app(tmp_path, scale_caps=1000).test_client()).json["rows"] == 900


def test_choosing_a_picture_starts_its_worker_once(client, monkeypatch):
    started = []

    class Unstarted:
        @property
        def is_started(self):
            return bool(started)

        def run(self, *_):
            started.append(1)

    monkeypatch.setitem(workload._WORKERS, "pictures", Unstarted())
    for _ in range(3):
        assert client.post("/warm").status_code == 204
        until(lambda: started)
    assert started == [1]


def test_a_stored_puzzle_is_solved_once_and_only_when_needed(tmp_path, upload, solves):
    address, app = upload(BIG["puzzle_text"], "ZEBRA"), create_app(tmp_path)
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


def test_a_word_that_the_short_search_missed_gets_its_own(client, upload, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "NEAR_MISS_STEPS", limits.Limit(8, "steps"))
        patch.setattr(puzzles.Puzzles, "solve", lambda _, record: solve_for_page(record))
        address = upload("1 5\nTIGOR\ntiger")
    assert "was cut short" in client.get(address).text
    assert "Change the cell to E" in client.get(f"{address}?word=tiger").text
    assert [miss["reads"] for miss in client.get(f"{address}/export/json").json["near_misses"]] == ["TIGOR"]


def test_a_page_of_very_long_words_shows_fewer_of_them(client, upload):
    word = "A" + "!" * 9990
    page = client.get(upload(sized(["A" * 19] * 19) + word), query_string={"key": 1, "word": word}).text
    assert (page.count("<tr data-"), "At most 30 are drawn." in page) == (30, True)


@pytest.mark.parametrize("field", ["word", "directions"])
def test_a_huge_field_is_refused_before_it_is_worked_on(client, upload, field):
    for path in ("/puzzles", f"{upload(SMALL['puzzle_text'])}/words"):
        reply = client.post(path, data={**SMALL, field: "E," * 50_001})
        assert (reply.status_code, "the limit is 100,000" in reply.text) == (400, True)


@pytest.mark.parametrize("name", ["sort", "q", "word", "hit", "near"])
def test_state_from_the_address_is_bounded(client, upload, name):
    address = upload(SMALL["puzzle_text"])
    assert client.get(f"{address}?{name}={'x' * 250_000}").text == client.get(address).text


def test_unread_downloads_hold_up_nobody_and_are_dropped(app, upload, load, monkeypatch):
    monkeypatch.setattr(listening, "THREADS", 16)
    address, listener, line = upload(*MANY_HITS), socket.create_server(("127.0.0.1", 0)), load.lines["downloads"]
    monkeypatch.setattr(listening, "STALL_SECONDS", 3600)
    Thread(target=listening.Listener(app, listener).run, daemon=True).start()
    with ExitStack() as stack:
        readers = [stack.enter_context(socket.create_connection(listener.getsockname())) for _ in range(4)]
        for reader in readers:
            reader.sendall(f"GET {address}/export/svg HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        until(lambda: len(line) == len(readers))
        assert urlopen(f"http://127.0.0.1:{listener.getsockname()[1]}/").status == 200
        monkeypatch.setattr(listening, "STALL_SECONDS", 0.2)
        until(lambda: not len(line))
        for reader in readers:
            received = received_by(reader)
            assert b"<svg" in received and b"</svg>" not in received


def received_by(reader):
    chunks = []
    with suppress(ConnectionError):
        while chunk := reader.recv(2**20):
            chunks.append(chunk)
    return b"".join(chunks)


def test_a_documents_picture_goes_to_the_worker_for_pictures(client, monkeypatch):
    class Refusing:
        def run(self, _job, _caps):
            raise PuzzleError("the worker for pictures was asked.")

    monkeypatch.setitem(workload._WORKERS, "pictures", Refusing())
    document = documents.docx([encoded(Image.radial_gradient("L"), "PNG")])
    reply = client.post("/api/solve", data={"puzzle": (io.BytesIO(document), "sheet.docx")})
    assert "the worker for pictures was asked" in reply.json["error"]
