import sqlite3
import time
import zlib
from contextlib import closing

import pytest

from solver import Options, read_puzzle
from tests.helpers import ROOT, random_rows, sized
from webapp import create_app
from webapp.record import Record
from webapp.store import Store, StoreError

CAT = "1 3\nCAT\ncat"


def test_a_store_of_version_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "puzzles.sqlite3")) as db:
        db.create_function("compress", 1, lambda text: zlib.compress(text.encode()))
        db.executescript((ROOT / "tests/data/store-1.sql").read_text("utf-8"))
    client = create_app(tmp_path).test_client()
    assert client.get("/puzzles/pets/export/report").text == (
        "Nbr Rows: 2; Nbr Cols: 3\nCAT\nÉ G\nCAT found at 1, 1: (direction = E)\n"
        "AT found at 1, 2: (direction = E)\nCouldn't find these pets:\ncat\n"
    )
    page = client.get("/puzzles/pets").text
    assert all(part in page for part in ("Our pets", "A note.", "Show all answers", 'data-doubt="1,2"'))
    assert client.get("/puzzles/pets/picture/1").data == b"\xff\xd8\xff"


def test_a_newer_store_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "puzzles.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer"):
        Store(tmp_path)


def test_a_full_store_refuses_and_keeps_what_it_has(tmp_path):
    client = create_app(tmp_path, store_mb=1).test_client()
    address = client.post("/puzzles", data={"puzzle_text": CAT}).location
    response = client.post("/puzzles", data={"puzzle_text": sized(random_rows(1400, 1400)), "words_text": "ZEBRAS"})
    assert response.status_code == 507
    assert "store is full" in response.text and "ZEBRAS</textarea>" in response.text
    assert client.get(address).status_code == 200


@pytest.mark.parametrize(("pragma", "cause"), [("query_only = ON", "readonly"), ("max_page_count = 1", "disk is full")])
def test_a_full_or_unwritable_disk(tmp_path, client, upload, monkeypatch, pragma, cause):
    address, connect = upload(CAT), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k).execute(f"PRAGMA {pragma}").connection)
    response = client.post("/puzzles", data={"puzzle_text": sized(random_rows(200, 200)), "words_text": "cat"})
    assert (response.status_code, cause in response.text) == (507, True)
    assert create_app(tmp_path).test_client().get(f"{address}/export/listing").text == "cat 0 0 E\n"


@pytest.mark.parametrize(("keep_days", "status"), [(None, 200), (4, 200), (2, 404)])
def test_keep_days(tmp_path, client, upload, monkeypatch, keep_days, status):
    address, later = upload(CAT), time.time() + 3 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    Store(tmp_path, keep_days=keep_days).clear_old()
    assert client.get(address).status_code == status


def test_a_picture_goes_with_the_last_puzzle_that_shows_it(tmp_path):
    store, record = Store(tmp_path), Record(read_puzzle(CAT), Options(), picture="photo", pages=1)
    original, edited = store.add(record, [b"the pixels"]), store.add(record)
    store.delete(original)
    assert (store.picture(original, 1), store.picture(edited, 1)) == (None, b"the pixels")
    store.delete(edited)
    assert b"the pixels" not in store.path.read_bytes()
