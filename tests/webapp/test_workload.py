from tests.helpers import random_rows, sized
from webapp import puzzles, workload

BIG = {"puzzle_text": sized(random_rows(600, 600)), "words_text": "ZEBRA"}
SMALL = {"puzzle_text": "1 3\nCAT\ncat"}


def test_big_jobs_wait_their_turn_and_ordinary_ones_do_not(client):
    streaming = [client.post("/api/solve", data=BIG) for _ in range(workload.BIG_JOBS)]
    busy = client.post("/puzzles", data=BIG)
    assert (busy.status_code, busy.headers["Retry-After"]) == (503, "5")
    assert "ZEBRA</textarea>" in busy.text
    assert client.post("/puzzles", data=SMALL).status_code == 303
    streaming[0].close()
    assert [client.post("/puzzles", data=BIG).status_code for _ in range(3)] == [303] * 3


def test_a_small_file_with_a_long_search_is_a_big_job(app, client, monkeypatch):
    monkeypatch.setattr(workload, "BIG_CPU_SECONDS", -1)
    for _ in range(workload.BIG_JOBS):
        app.extensions["big_jobs"].acquire()
    assert client.post("/api/solve", data={"puzzle_text": "1 6\nZEBRAS\nZEBRAS"}).status_code == 503


def test_solutions_are_reused_until_the_cache_is_full(client, upload, monkeypatch):
    solves, solve = [], workload.solve
    monkeypatch.setattr(workload, "solve", lambda *args, **options: solves.append(1) or solve(*args, **options))
    first = upload(SMALL["puzzle_text"])
    client.get(f"{first}?sort=row")
    assert len(solves) == 1
    monkeypatch.setattr(puzzles, "CACHE_BYTES", 1)
    upload(SMALL["puzzle_text"])
    assert (client.get(first).status_code, len(solves)) == (200, 3)
