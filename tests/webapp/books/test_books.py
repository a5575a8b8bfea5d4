import io
import json
import subprocess

import pytest

from solver import read_puzzles
from tests.benchmarks.measure import WORDSEARCH
from tests.helpers import BOOK, book_text
from tests.webapp.visitor import Visitor


def command(tmp_path, *args):
    (tmp_path / "book.txt").write_text(book_text())
    return subprocess.run([WORDSEARCH, tmp_path / "book.txt", *args], capture_output=True, text=True)


@pytest.mark.parametrize("name", ["listing", "report", "json"])
def test_all_puzzles_by_the_command_the_api_and_the_page(client, upload, tmp_path, name):
    address = upload(book_text())
    each = [client.get(f"{address}{end}/export/{name}").text for end in ("", "~2", "~3")]
    assert command(tmp_path, "--puzzle", "2", "--format", name).stdout == each[1]
    whole = command(tmp_path, "--puzzle", "all", "--format", name).stdout
    fields = {"puzzle": (io.BytesIO(book_text().encode()), "book.txt")}
    assert client.post(f"/api/solve?format={name}&puzzle=all", data=fields).text == whole
    assert json.loads(whole) == list(map(json.loads, each)) if name == "json" else whole == "\n".join(each)


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        ([], 0, "holds 3 puzzles"),
        (["--puzzle", "4"], 2, "no puzzle 4: the file holds 3"),
        (["--puzzle", "0"], 2, "from 1 up"),
        (["--puzzle", "all", "--format", "csv"], 2, "csv holds one puzzle"),
    ],
)
def test_choosing_a_puzzle(tmp_path, args, status, message):
    done = command(tmp_path, *args)
    assert (done.returncode, message in done.stderr) == (status, True)


def test_a_separate_list_does_not_follow_to_a_puzzle_with_its_own():
    first, second, _ = read_puzzles(book_text(), "otter")
    assert (first.words, second.words) == (("otter",), BOOK["Farm"])
    assert "a word list of its own" in second.notes[-1]


def test_a_book_is_deleted_as_one(client, upload):
    address = upload(book_text())
    assert client.get(f"{address}~4").status_code == 404
    client.post(f"{address}~2/delete")
    assert {client.get(address + end).status_code for end in ("", "~3", "/overview")} == {404}


def damaged_book(title):
    lines = book_text().split("\n")
    lines[lines.index(title) + 4] = lines[lines.index(title) + 4][2:]
    return "\n".join(lines)


def test_a_damaged_puzzle_keeps_its_place_in_the_pages(client, upload):
    address = upload(damaged_book("Farm"))
    for page in ("", "~2", "~3", "/overview"):
        assert ": this row has 8 cells" in client.get(address + page).text
    assert "Puzzle 2 of 3" in client.get(f"{address}~2").text
    assert client.get(f"{address}~2/export/report").status_code == 422
    assert client.get(f"{address}~3/export/json").json["title"] == "Sky"


def test_a_book_whose_first_puzzle_is_damaged_opens_at_the_next(client, upload):
    address = upload(damaged_book("River"))
    assert address.endswith("~2")
    assert "Puzzle 1 could not be read" in client.get(address).text
    assert "could not be read" in client.get(address.removesuffix("~2") + "/overview").text
    assert client.post("/api/solve", data={"puzzle_text": damaged_book("River")}).status_code == 400
    client.post(f"{address}/delete")
    assert client.get(address.removesuffix("~2")).status_code == 404


def test_the_commands_notes_keep_the_numbers(tmp_path):
    (tmp_path / "damaged.txt").write_text(damaged_book("Farm"))
    done = subprocess.run([WORDSEARCH, tmp_path / "damaged.txt", "--puzzle", "all"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("Nbr Rows")) == (0, 2)
    assert "Note on puzzle 3: Puzzle 2 could not be read" in done.stderr


def test_next_keeps_the_check_open(client, upload):
    visitor = Visitor(client)
    visitor.go(upload(damaged_book("Farm")) + "?check=1")
    for _ in range(2):
        visitor.follow("Next puzzle")
    assert (visitor.text("//h1"), len(visitor.texts("//*[@id='check-title']"))) == ("Sky", 1)
