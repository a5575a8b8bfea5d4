import json
import sqlite3
import time
import zlib
from contextlib import closing
from dataclasses import replace

import pytest

from solver import Options, edit, read_puzzle
from solver.doubts import Doubts
from solver.notes import Note, routine
from tests.drawing import ROWS, encoded, picture
from tests.helpers import random_rows, sized
from tests.webapp.stores import CAT, fill_disk, restore, row_counts, sql, titled
from webapp import create_app
from webapp.storage.record import Record
from webapp.storage.store import ParentDeletedError, Store, StoreError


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
    store, record = Store(tmp_path), Record(read_puzzle(CAT), Options(), picture_key="photo", pages=1)
    original, edited = store.add([record], {1: b"the pixels"}), store.add([record])
    store.delete(original)
    assert (store.picture(original, 1), store.picture(edited, 1)) == (None, b"the pixels")
    store.delete(edited)
    assert b"the pixels" not in store.path.read_bytes()


def test_an_edit_shares_the_other_records_until_the_last_version_goes(tmp_path):
    store = Store(tmp_path)
    book = store.add([titled("two")], parent=store.add([titled("one")], maker="me"), number=2)
    edited = store.add([titled("TWO")], parent=book, number=2, maker="me")
    sql(tmp_path, "INSERT INTO progress VALUES (?, 2, 80, NULL)", store.version(book, None).family)
    assert [Record.decode(store.record(edited, number)).title for number in (1, 2)] == ["one", "TWO"]
    assert row_counts(tmp_path) == [3, 5, 3, 0, 1]
    store.delete(book)
    assert row_counts(tmp_path) == [2, 3, 2, 0, 1]
    store.delete(edited, earlier_by="me")
    assert row_counts(tmp_path) == [0] * 5
    with pytest.raises(ParentDeletedError):
        store.add([titled("late")], parent=edited)


def test_every_connection_overwrites_what_it_frees(tmp_path, monkeypatch):
    connect, settings = sqlite3.connect, []

    class Watched(sqlite3.Connection):
        def close(self):
            settings.append(self.execute("PRAGMA secure_delete").fetchone()[0])
            super().close()

    def connect_as_most_builds_do(*args, **kwargs):
        return connect(*args, **kwargs, factory=Watched).execute("PRAGMA secure_delete = OFF").connection

    monkeypatch.setattr(sqlite3, "connect", connect_as_most_builds_do)
    store = Store(tmp_path)
    store.delete(store.add([titled("secret")]))
    assert settings == [1, 1, 1]


def test_notes_keep_their_types():
    notes = (Note("1 cell may be misread, says a warning."), routine("As usual."), Note("Look again.", "temporary"))
    decoded = Record.decode(Record(replace(read_puzzle(CAT), noted=notes), Options()).encode()).puzzle.noted
    assert (decoded, [note.kind for note in decoded]) == (notes, ["warning", "routine", "temporary"])


def test_a_second_edit_replaces_the_stored_note_of_the_first():
    puzzle = Record.decode(Record(edit.with_cell(read_puzzle(CAT), 0, 0, "b"), Options()).encode()).puzzle
    assert edit.with_cell(puzzle, 0, 0, "h").notes == ('Row 1, column 1 was corrected to "H".',)


def test_doubts_are_stored_as_data_alone():
    puzzle = read_puzzle(CAT).read_with(doubts=Doubts(cells=((0, 1),), list=True))
    data = Record(puzzle, Options()).encode()
    assert json.loads(zlib.decompress(data))["notes"] == []
    assert Record.decode(data).puzzle == puzzle


def test_long_cells_come_back_from_the_store():
    puzzle = read_puzzle("IJ S क्षी\nA e\u0301 CH\n\nijs")
    assert Record.decode(Record(puzzle, Options()).encode()).puzzle.grid.row(0) == ["IJ", "S", "क्षी"]


@pytest.mark.parametrize("by_age", [True, False])
def test_a_full_disk_can_be_read_and_freed(tmp_path, monkeypatch, by_age):
    restore("store-1", tmp_path)
    Store(tmp_path)
    with monkeypatch.context() as patch:
        fill_disk(patch, tmp_path)
        client = create_app(tmp_path).test_client()
        assert "Our pets" in client.get("/puzzles/pets").text
        assert client.get("/puzzles/pets/picture/1").data == b"\xff\xd8\xff"
        refusal = client.post("/puzzles", data={"puzzle_text": CAT})
        assert (refusal.status_code, "disk is full" in refusal.text) == (507, True)
        if by_age:
            patch.setattr(time, "time", lambda: 1e10)
            create_app(tmp_path, keep_days=1)
        else:
            assert client.post("/puzzles/pets/delete").status_code == 303
        assert client.get("/puzzles/pets").status_code == 404
    assert client.post("/puzzles", data={"puzzle_text": CAT}).status_code == 303
    assert row_counts(tmp_path) == [1, 1, 1, 0, 0]


def test_a_locked_store_says_so(tmp_path, client, upload, monkeypatch):
    address = upload(CAT)
    monkeypatch.setattr("webapp.storage.store.LOCK_SECONDS", 0)
    with closing(sqlite3.connect(tmp_path / "puzzles.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        replies = (
            client.get(address),
            client.post(f"{address}/delete"),
            client.post("/puzzles", data={"puzzle_text": CAT}),
        )
    assert [(reply.status_code, "is locked" in reply.text) for reply in replies] == [(507, True)] * 3
    assert client.get(address).status_code == 200


def test_a_damaged_file_says_so(tmp_path):
    (tmp_path / "puzzles.sqlite3").write_bytes(b"nonsense" * 200)
    with pytest.raises(StoreError, match="file is damaged"):
        Store(tmp_path)


@pytest.mark.parametrize(
    "damage", [b"", b"nonsense", "text", 7, titled("cut").encode()[:-9], *map(zlib.compress, [b"{}", b"[]", b"\xff"])]
)
def test_a_damaged_record_says_so_and_can_be_deleted(tmp_path, client, upload, damage):
    key = Store(tmp_path).add([titled("damaged")])
    sql(tmp_path, "UPDATE puzzles SET record = ?", damage)
    address, other = f"/puzzles/{key}", upload(CAT)
    for path in ("", "/edit", "/export/csv"):
        reply = client.get(address + path)
        assert (reply.status_code, "is damaged" in reply.text) == (422, True)
        assert f'action="{address}/delete"' in reply.text
    assert client.post(f"{address}/delete").status_code == 303
    assert (client.get(address).status_code, client.get(other).status_code) == (404, 200)


def test_a_cell_stored_before_its_limit_still_opens(tmp_path, client):
    key, saved = Store(tmp_path).add([titled("old")]), json.loads(zlib.decompress(titled("old").encode()))
    word = "C" + "\u0301\u0316" * 50 + "AT"
    sql(
        tmp_path,
        "UPDATE puzzles SET record = ?",
        zlib.compress(json.dumps(saved | {"rows": [word], "words": [word]}).encode()),
    )
    assert client.get(f"/puzzles/{key}").status_code == 200
    assert client.get(f"/puzzles/{key}/export/listing").text == f"{word} 0 0 E\n"


def test_a_pdf_that_was_stored_page_by_page_still_turns_its_pages(tmp_path):
    record = replace(titled("old"), picture_key="pdf", pages=2)
    key, client = Store(tmp_path).add([record], {1: b"", 2: encoded(picture())}), create_app(tmp_path).test_client()
    assert "Read this page" in client.get(f"/puzzles/{key}").text
    address = client.post(f"/puzzles/{key}/page", data={"page": 2}).location
    assert client.get(f"{address}/export/json").json["grid"] == list(map(list, ROWS))


def test_a_records_own_key_is_no_address(tmp_path, client, upload):
    upload(CAT)
    ((key,),) = sql(tmp_path, "SELECT id FROM puzzles")
    assert client.get(f"/puzzles/{key}").status_code == 404
