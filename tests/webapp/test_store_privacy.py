"""The store's files are private, whoever made their folder."""

import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from webapp import create_app
from webapp.storage.claims import Claims
from webapp.storage.store import Store

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
CAT = {"puzzle_text": "1 3\nCAT\ncat"}


@pytest.fixture
def folder(tmp_path):
    """A folder that everyone can read, in which new files would be open to all too."""
    tmp_path.chmod(0o755)
    before = os.umask(0)
    yield tmp_path
    os.umask(before)


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}


def test_new_files_are_private_from_the_start(folder, monkeypatch):
    monkeypatch.setattr("webapp.storage.store.make_private", lambda _: None)
    with closing(sqlite3.connect(Store(folder).path)) as db, Claims(folder).held("book"):
        db.execute("INSERT INTO progress VALUES ('book', 1, 2, NULL)")
        names = ("puzzles.sqlite3", "puzzles.sqlite3-journal", "reading-book.lock")
        assert modes(folder) == dict.fromkeys(names, 0o600)


def test_an_earlier_releases_files_become_private_and_nothing_else_changes(folder):
    Store(folder).path.chmod(0o444)
    for name in ("puzzles.sqlite3-journal", "notes.txt"):
        (folder / name).touch(0o644)
    (folder / "puzzles.sqlite3-shm").symlink_to(folder / "notes.txt")
    create_app(folder)
    assert modes(folder) == {
        "puzzles.sqlite3": 0o400,
        "puzzles.sqlite3-journal": 0o600,
        "notes.txt": 0o644,
        "puzzles.sqlite3-shm": 0o644,
    }
    assert stat.S_IMODE(folder.stat().st_mode) == 0o755


def test_a_store_whose_mode_cannot_be_changed_still_opens(folder, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    address = create_app(folder).test_client().post("/puzzles", data=CAT).location
    (folder / "puzzles.sqlite3").chmod(0o644)
    monkeypatch.setattr(Path, "chmod", refuse)
    monkeypatch.setattr(Path, "touch", refuse)
    assert create_app(folder).test_client().get(f"{address}/export/listing").text == "cat 0 0 E\n"
