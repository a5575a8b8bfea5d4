"""Stores of earlier formats. Beside a release's dump is what that release showed at each of its addresses."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from solver import edit
from tests.helpers import ROOT, random_rows
from tests.webapp.stores import STORES, fill_disk, restore, row_counts, sql, titled
from webapp import create_app
from webapp.serving.server import main
from webapp.storage.record import Record
from webapp.storage.schema import FORMAT
from webapp.storage.store import DiskFullError, Store, StoreError

RELEASES = sorted(path.stem for path in STORES.glob("*.json"))
# Doubts are worded from their data. Format 1 dropped the note on them at a correction, and always counted from 1.
REWORDED = {
    ("ade535a", "photo corrected"): "1 cell may be misread: row 7, column 9 (E).",
    ("ade535a", "cut"): "8 cells may be misread (counted from 0): row 0, column 9 (I);",
}


def shown_by(release):
    return json.loads((STORES / f"{release}.json").read_text("utf-8"))


def migrated_record(release, name, folder):
    restore(release, folder)
    key, _, number = shown_by(release)[name]["address"].removeprefix("/puzzles/").partition("~")
    return Record.decode(Store(folder).record(key, int(number or 1)))


def add_large_records(folder, count):
    """Add records of 0.1 MB each to the small store of format 2."""
    restore("store-2", folder)
    ((data,),) = sql(folder, "SELECT record FROM puzzles WHERE id = 'record 2'")
    document = json.loads(zlib.decompress(data)) | {"grid": "\n".join(random_rows(400, 400))}
    large = zlib.compress(json.dumps(document).encode())
    with closing(sqlite3.connect(folder / "puzzles.sqlite3")) as db, db:
        for number in range(3, 3 + count):
            db.execute("INSERT INTO puzzles VALUES (?, 0, NULL, ?)", (f"record {number}", large))
            db.execute("INSERT INTO contents VALUES ('book', ?, ?)", (number, f"record {number}"))


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_store_shows_what_it_showed(tmp_path, release):
    restore(release, tmp_path)
    client = create_app(tmp_path).test_client()
    for name, old in shown_by(release).items():
        address = old.pop("address")
        new, page = client.get(f"{address}/export/json").json, client.get(f"{address}?answers=1").text
        new["report"] = client.get(f"{address}/export/report").text
        new["marked"] = sorted(set(re.findall('data-doubt="(.*?)"', page)))
        if "doubts" in old:
            new["doubts"] = {part: new["doubts"][part] for part in old["doubts"]}
        if start := REWORDED.get((release, name)):
            assert new["notes"].pop().startswith(start)
            old["notes"] = [note for note in old["notes"] if "misread" not in note]
        assert {part: new[part] for part in old} == old, name


@pytest.mark.parametrize("release", RELEASES)
def test_only_the_records_change_and_each_keeps_its_place(tmp_path, release):
    restore(release, tmp_path)
    queries = ["SELECT rowid, id, created, picture FROM puzzles", "SELECT * FROM pictures"]
    if sql(tmp_path, "PRAGMA user_version") == [(2,)]:
        queries += ["SELECT rowid, id, created, family, maker FROM versions", "SELECT * FROM contents"]
    before = [sql(tmp_path, query) for query in queries]
    Store(tmp_path)
    assert [sql(tmp_path, query) for query in queries] == before


@pytest.mark.parametrize("release", RELEASES)
def test_a_converted_record_has_the_keys_of_a_new_one(tmp_path, release):
    restore(release, tmp_path)
    Store(tmp_path).add([titled("new")])
    documents = [json.loads(zlib.decompress(data)) for (data,) in sql(tmp_path, "SELECT record FROM puzzles")]
    assert len({frozenset(document) for document in documents if "problem" not in document}) == 1


@pytest.mark.parametrize("release", ["ade535a", "042e3fe", "cff5f03", "a7e7727"])
def test_a_photo_keeps_its_picture_and_its_corrected_cell(tmp_path, release):
    record = migrated_record(release, "photo corrected", tmp_path)
    assert Store(tmp_path).picture_of(record) == f"{record.picture_key} 1".encode()
    assert record.puzzle.as_read.picture.corrected == ((2, 3),)
    notes = edit.with_cell(record.puzzle, 2, 3, "v").notes
    assert [note for note in notes if "corrected" in note] == ['Row 3, column 4 was corrected to "V".']


@pytest.mark.parametrize("release", RELEASES)
def test_two_files_keep_their_counting_and_their_options(tmp_path, release):
    record = migrated_record(release, "two files", tmp_path)
    assert (record.puzzle.as_shown.origin, record.options.exact, record.options.first) == (0, True, False)
    key = shown_by(release)["two files"]["address"].removeprefix("/puzzles/")
    assert Store(tmp_path).version(key, None).is_hidden


@pytest.mark.parametrize("release", ["cff5f03", "a7e7727"])
def test_tied_letters_become_cells(tmp_path, release):
    grid = migrated_record(release, "long cells", tmp_path).puzzle.grid
    assert list(grid.cells()) == [["IJ", "S", "क्षी", "X"], ["A", "e\u0301", "CH", "Y"], ["B", "q\u0301", "D", "Z"]]


def test_a_mendings_warning_stays_until_the_next_correction(tmp_path):
    puzzle = migrated_record("a7e7727", "twice mended", tmp_path).puzzle
    assert any(note.startswith("Not mended") for note in puzzle.notes)
    assert not any(note.startswith("Not mended") for note in edit.with_word(puzzle, "do").notes)


def test_a_book_keeps_its_unread_puzzle_and_its_later_corrections(tmp_path):
    restore("a7e7727", tmp_path)
    address, client = shown_by("a7e7727")["damaged book"]["address"], create_app(tmp_path).test_client()
    assert "this row has 8 cells" in client.get(f"{address}~2").text
    key = address.removeprefix("/puzzles/")
    ((maker,),) = sql(tmp_path, "SELECT maker FROM versions WHERE id = ?", key)
    assert Store(tmp_path).version(key, maker).history.corrected == (1, 3)


def test_a_store_of_format_1_opens_whole(tmp_path):
    restore("store-1", tmp_path)
    client = create_app(tmp_path).test_client()
    assert client.get("/puzzles/pets/export/report").text == (
        "Nbr Rows: 2; Nbr Cols: 3\nCAT\nÉ G\nCAT found at 1, 1: (direction = E)\n"
        "AT found at 1, 2: (direction = E)\nCouldn't find these pets:\ncat\n"
    )
    page = client.get("/puzzles/pets?peek=1").text
    assert all(part in page for part in ("Our pets", "A note.", "Show all answers", 'data-doubt="1,2"'))
    assert client.get("/puzzles/pets/picture/1").data == b"\xff\xd8\xff"


def test_a_store_of_format_2_opens_whole(tmp_path):
    restore("store-2", tmp_path)
    client = create_app(tmp_path).test_client()
    first = client.get("/puzzles/book/export/json").json
    assert (first["grid"], [hit["direction"] for hit in first["hits"]]) == ([["IJ", "S"], ["A", "X"]], ["N-SE", "E"])
    assert (first["doubts"], first["checks"]) == (
        {"cells": [[1, 1]], "words": ["ijs"], "list": True, "grid": False},
        [],
    )
    page = client.get("/puzzles/book?word=ijs").text
    assert all(part in page for part in ('id="photo"', "close-up", "2 notes on how", "Only 2 of 9 pages were read"))
    assert client.get("/puzzles/book~2/export/listing").text == "cat 0 0 E\n"


def test_a_book_of_format_3_with_one_hidden_puzzle_is_hidden_whole(tmp_path):
    restore("store-3", tmp_path)
    client = create_app(tmp_path).test_client()
    shown, hidden = (f"/puzzles/{key}" for (key,) in sql(tmp_path, "SELECT id FROM versions ORDER BY rowid"))
    for end, word in [("", "cat"), ("~2", "hare")]:
        assert ["data-hit" in client.get(version + end).text for version in (shown, hidden)] == [True, False]
        assert client.get(f"{hidden}{end}/export/listing").text.startswith(f"{word} 0 0 E\n")


def test_a_newer_store_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "puzzles.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer"):
        Store(tmp_path)


@pytest.mark.parametrize("is_old", [True, False])
def test_several_servers_may_open_a_store_at_once(tmp_path, is_old):
    if is_old:
        restore("store-1", tmp_path)
    start = Barrier(6)

    def open_and_add(_):
        start.wait()
        Store(tmp_path).add([titled("new")])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(open_and_add, range(6)))
    assert row_counts(tmp_path) == [6 + is_old] * 3 + [is_old, 0]
    assert sql(tmp_path, "PRAGMA user_version") == [(FORMAT,)]


def test_a_migration_that_fails_changes_nothing(tmp_path):
    restore("store-1", tmp_path)
    sql(tmp_path, "CREATE TABLE progress (in_the_way)")
    before = (tmp_path / "puzzles.sqlite3").read_bytes()
    with pytest.raises(StoreError):
        Store(tmp_path)
    assert (tmp_path / "puzzles.sqlite3").read_bytes() == before


def test_a_migrated_puzzle_is_deleted_whole(tmp_path):
    restore("store-1", tmp_path)
    store = Store(tmp_path)
    assert store.version("pets", None).family != "pets"
    assert store.delete("pets") == ["pets"]
    assert row_counts(tmp_path) == [0] * 5


@pytest.mark.parametrize(
    "damage", [b"", b"nonsense", "text", 7, *map(zlib.compress, [b"{}", b"[]", b"7", b"\xff", b'{"grid": 1}'])]
)
def test_a_damaged_record_is_left_as_it_is(tmp_path, damage):
    restore("store-2", tmp_path)
    sql(tmp_path, "UPDATE puzzles SET record = ? WHERE id = 'record 1'", damage)
    client = create_app(tmp_path).test_client()
    assert sql(tmp_path, "SELECT record FROM puzzles WHERE id = 'record 1'") == [(damage,)]
    assert [client.get(f"/puzzles/{key}").status_code for key in ("book", "book~2")] == [422, 200]


def test_what_a_server_of_format_1_did_in_a_store_of_format_2_is_settled(tmp_path):
    restore("store-2", tmp_path)
    sql(tmp_path, "INSERT INTO puzzles SELECT 'added', created, NULL, record FROM puzzles WHERE id = 'record 2'")
    sql(tmp_path, "INSERT INTO versions VALUES ('deleted', 0, 'other family', NULL)")
    sql(tmp_path, "INSERT INTO contents VALUES ('deleted', 1, 'deleted')")
    assert create_app(tmp_path).test_client().get("/puzzles/added/export/listing").text == "cat 0 0 E\n"
    assert sql(tmp_path, "SELECT id FROM versions ORDER BY id") == [("added",), ("book",)]


def test_a_kill_in_mid_migration_loses_nothing(tmp_path):
    add_large_records(tmp_path, 60)
    path = tmp_path / "puzzles.sqlite3"
    before = path.read_bytes()
    stalling = """
import itertools, pathlib, sys
from webapp.storage import schema, store

def stall_at_the_fiftieth(data, convert=schema.as_format_3, count=itertools.count(1)):
    if next(count) == 50:
        print("stalled", flush=True)
        sys.stdin.read()
    return convert(data)

schema.as_format_3 = stall_at_the_fiftieth
store.Store(pathlib.Path(sys.argv[1]))
"""
    command = [sys.executable, "-c", stalling, tmp_path]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "stalled\n"
        child.kill()
    assert path.read_bytes() != before  # some converted records had reached the file
    assert sql(tmp_path, "PRAGMA user_version") == [(2,)]
    assert path.read_bytes() == before
    store = Store(tmp_path)
    heights = [Record.decode(store.record("book", number)).puzzle.grid.rows for number in range(1, 63)]
    assert heights == [2, 1, *[400] * 60]


def test_records_are_converted_one_at_a_time(tmp_path):
    add_large_records(tmp_path, 60)
    tracemalloc.start()
    Store(tmp_path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < (tmp_path / "puzzles.sqlite3").stat().st_size / 2


@pytest.mark.parametrize("name", ["store-1", "a7e7727"])
def test_on_a_full_disk_the_server_says_to_free_space(tmp_path, monkeypatch, capsys, name):
    restore(name, tmp_path)
    before = (tmp_path / "puzzles.sqlite3").read_bytes()
    with monkeypatch.context() as patch:
        fill_disk(patch, tmp_path)
        with pytest.raises(DiskFullError):
            Store(tmp_path)
        assert main(["--data-dir", str(tmp_path)]) == 2
    assert capsys.readouterr().err.endswith("Free some space on it, about 1 MB, and start again.\n")
    assert (tmp_path / "puzzles.sqlite3").read_bytes() == before
    Store(tmp_path)
    assert sql(tmp_path, "PRAGMA user_version") == [(FORMAT,)]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot limit a process's files")
def test_a_journal_that_runs_out_of_room_half_way_loses_nothing(tmp_path):
    add_large_records(tmp_path, 60)
    before = sql(tmp_path, "SELECT rowid, * FROM puzzles")
    limited = """
import pathlib, resource, sys
from webapp.storage.store import Store

resource.setrlimit(resource.RLIMIT_FSIZE, (2**22, 2**22))
Store(pathlib.Path(sys.argv[1]))
"""
    done = subprocess.run([sys.executable, "-c", limited, tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert re.search(r"Free some space on it, about 1\d MB", done.stderr)
    assert sql(tmp_path, "SELECT rowid, * FROM puzzles") == before


def test_an_unfinished_book_keeps_its_progress_until_it_is_deleted(tmp_path):
    restore("store-2", tmp_path)
    store = Store(tmp_path)
    assert store.version("book", None).progress == (2, 9, "page 3 is damaged.")
    store.delete("book")
    assert row_counts(tmp_path) == [0] * 5
