"""Every kind of file goes through one back end, so a sheet reads the same in each."""

import json
import subprocess
import sys

import pytest

from solver import PuzzleError, read_puzzle, read_puzzles
from solver.reading import Request, as_source, read_whole
from tests.helpers import ROOT, hide
from tests.worksheets import WRITERS, worksheet

KINDS = {"text": "tabs", "Word": "docx", "spreadsheet": "xlsx", "web page": "html", "PDF": "pdf"}
WORDS = ["OTTER", "HERON", "BADGER", "PIKE", "WILLOW", "REED"]
ROWS = hide([*WORDS, "NEWT"], 11, 12, seed=5)
GRID = [list(row) for row in ROWS]

every_kind = pytest.mark.parametrize("write", [WRITERS[kind] for kind in KINDS.values()], ids=KINDS)


def column(words):
    return [[word] for word in words]


def reading(data):
    puzzle = read_puzzle(data)
    left_out = sorted(" ".join(piece.text.split()) for piece in puzzle.as_read.left_out)
    return {"rows": list(puzzle.grid.lines()), "words": sorted(puzzle.words), "title": puzzle.title, "rest": left_out}


@pytest.mark.parametrize("seed", range(40))
def test_a_sheet_reads_the_same_in_five_kinds_of_file(seed):
    sheet = worksheet(seed)
    readings = {name: reading(WRITERS[kind](sheet.blocks)) for name, kind in KINDS.items()}
    text = readings["text"]
    assert readings == dict.fromkeys(KINDS, text)
    assert (text["rows"], text["words"]) == (sheet.rows, sorted(sheet.words))


@pytest.mark.parametrize(
    "title",
    [
        "River Word Search",
        "Word Search 3: River Life",
        "Learn C#",
        "#7 River Life",
        "Creatures that live in, on and beside the slow rivers of the southern lowlands",
    ],
)
@every_kind
def test_a_title_stays_whole(write, title):
    assert read_puzzle(write([title, GRID, column(WORDS)])).title == title


@pytest.mark.parametrize("above", ["12/03/2024", "3 March 2024", "Look closely, and ring each word that you see."])
@every_kind
def test_a_date_or_a_sentence_is_no_title(write, above):
    puzzle = read_puzzle(write([above, GRID, column(WORDS)]))
    assert (puzzle.title, list(puzzle.words)) == ("", WORDS)


@every_kind
def test_a_line_that_says_word_search_keeps_its_list(write):
    assert list(read_puzzle(write([GRID, f"In this word search: {', '.join(WORDS)}"])).words) == WORDS


@every_kind
def test_an_entry_keeps_its_full_stop(write):
    words = ["Otter", "Mrs.", "Heron", "Badger", "Pike", "Dr."]
    grid = [list(row) for row in hide([*WORDS, "MRS", "DR"], 11, 12)]
    assert list(read_puzzle(write([grid, column(words)])).words) == words


@pytest.mark.parametrize("is_one_line", [False, True])
@every_kind
def test_an_entry_is_not_split_at_its_own_stop(write, is_one_line):
    words = ["Mrs. Fox", "Otter", "St. Bernard", "Heron"]
    grid = [list(row) for row in hide(["MRSFOX", "OTTER", "STBERNARD", "HERON"], 11, 12)]
    assert list(read_puzzle(write([grid, ", ".join(words) if is_one_line else column(words)])).words) == words


@every_kind
def test_a_missing_name_that_ends_in_an_abbreviation_is_no_sentence(write):
    words = ["Otter", "Heron", "Badger", "Pike", "Toad Of Toad Hall Jr."]
    assert list(read_puzzle(write([GRID, column(words)])).words) == words


@pytest.mark.parametrize("above", ["Time: 00:00", "Found: 0 of 6", "WORDS (0/6)"])
@every_kind
def test_a_counter_above_the_list_is_no_word(write, above):
    assert list(read_puzzle(write([GRID, column([above, *WORDS])])).words) == WORDS


@pytest.mark.parametrize(
    "labels", ["Task: Find these words:", "Task: Try to do it all with these words:", "Word Bank: Animals:"]
)
@every_kind
def test_a_second_label_does_not_stick_to_the_first_word(write, labels):
    assert list(read_puzzle(write([GRID, f"{labels} {', '.join(WORDS)}"])).words) == WORDS


@every_kind
def test_a_print_header_and_footer_are_no_list(write):
    assert read_puzzle(write(["3/14/24, 9:41 AM", "River Life", GRID, "file:///sheets/river.html 1/1"])).words == ()


def test_columns_that_touch_at_the_widest_entry_are_parted():
    lines = [*map(" ".join, ROWS), "", "OTTER  PIKE", "BADGER WILLOW", "HERON  REED"]
    assert sorted(read_puzzle("\n".join(lines)).words) == sorted(WORDS)


def test_a_row_whose_columns_all_touch_is_parted():
    words = ["OTTER", "PIKE", "REED", "HERON", "NEWT", "EEL", "SEA TROUT", "WATER RAT", "WILLOW"]
    rows = hide([word.replace(" ", "") for word in words], 12, 12)
    listed = ["OTTER     PIKE      REED", "HERON     NEWT      EEL", "SEA TROUT WATER RAT WILLOW"]
    assert list(read_puzzle("\n".join([*map(" ".join, rows), "", *listed])).words) == words


def test_the_tip_of_a_shape_is_a_row():
    rows = ["....P....", "...PIK...", "..OTTER..", ".XHERONX.", "QXBADGERZ", "...ELM..."]
    puzzle = read_puzzle("\n".join([*rows, "", "OTTER", "HERON", "BADGER"]))
    assert (puzzle.title, puzzle.grid.rows) == ("", len(rows))


def book(kind, sheets):
    """Return a file of several sheets, each on a page of its own if it has pages."""
    return WRITERS[kind](*sheets) if kind == "pdf" else WRITERS[kind]([block for sheet in sheets for block in sheet])


@pytest.mark.parametrize("other", [[*WORDS[:-1], "NEWT"], WORDS[:4]], ids=["one other word", "fewer words"])
@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_version_with_another_list_is_no_answer_key(kind, other):
    sheets = [["Version A", GRID, column(WORDS)], ["Version B", GRID, column(other)]]
    puzzles = read_puzzles(book(kind, sheets))
    assert [(puzzle.title, list(puzzle.words)) for puzzle in puzzles] == [("Version A", WORDS), ("Version B", other)]


@pytest.mark.parametrize("titles", [("Otter (Easy)", "Otter (Hard)"), ("River Quiz A", "River Quiz B")])
@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_second_version_keeps_its_title(kind, titles):
    lists = [["Heron", "Badger", "Pike", "Wil Low"], ["Reed", "Newt", "Heron", "Pike"]]
    sheets = [[title, "Name: ______", GRID, column(words)] for title, words in zip(titles, lists, strict=True)]
    puzzles = read_puzzles(book(kind, sheets))
    assert [(puzzle.title, list(puzzle.words)) for puzzle in puzzles] == list(zip(titles, lists, strict=True))


@pytest.mark.parametrize("listed", [WORDS, WORDS[:3], []], ids=["whole list", "part of it", "no list"])
@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_same_grid_with_no_other_word_is_its_key(kind, listed):
    sheets = [["River Life", GRID, column(WORDS)], [GRID, *([column(listed)] if listed else [])]]
    assert [list(puzzle.words) for puzzle in read_puzzles(book(kind, sheets))] == [WORDS]


@pytest.mark.parametrize("heading", ["Answer Key", "River Life (Solution)"])
@pytest.mark.parametrize("is_list_above", [False, True])
@pytest.mark.parametrize("has_key_list", [False, True])
@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_key_after_each_puzzle_takes_nothing_from_the_next(kind, has_key_list, is_list_above, heading):
    lists = {"River Life": WORDS, "Orchard": ["APPLE", "CHERRY", "PLUM", "QUINCE", "MEDLAR"]}
    sheets = []
    for title, words in lists.items():
        grid = [list(row) for row in hide(words, 11, 12, seed=len(title))]
        sheets.append([title, column(words), grid] if is_list_above else [title, grid, column(words)])
        sheets.append([heading, grid, *([column(words)] if has_key_list else [])])
    puzzles = read_puzzles(book(kind, sheets))
    assert {puzzle.title: list(puzzle.words) for puzzle in puzzles} == lists
    assert [note.text for puzzle in puzzles for note in puzzle.all_notes if note.kind == "warning"] == []


def test_a_key_with_dots_for_filler_is_no_stray_row():
    key = [[letter if letter in "AEIOU" else "." for letter in row] for row in ROWS]
    puzzle = read_puzzle(book("pdf", [[GRID, column(WORDS)], ["Answer Key", key]]))
    assert not any("may be a row" in note for note in puzzle.notes)


@every_kind
def test_a_year_above_the_grid_is_no_size(write):
    assert list(read_puzzle(write(["2027", GRID, column(WORDS)])).grid.lines()) == ROWS


def test_a_version_whose_list_is_overleaf_is_no_answer_key():
    other = [*WORDS[:-1], "NEWT"]
    puzzles = read_puzzles(book("pdf", [["Version A", GRID], [column(WORDS)], ["Version B", GRID], [column(other)]]))
    assert [list(puzzle.words) for puzzle in puzzles] == [WORDS, other]


def test_a_last_entry_that_runs_over_the_page_is_named():
    entries = [f"{word}: seen by the river" for word in WORDS]
    puzzle = read_puzzle(book("pdf", [[GRID, column(entries)], ["NEWT: seen by the river"]]))
    assert (list(puzzle.words), puzzle.possible_words) == (WORDS, ["NEWT"])


@every_kind
def test_a_list_with_no_grid_has_its_title(write):
    data = write(["Week 3:", column(["otter", "heron", "badger", "pike"]), "Page 1"])
    [listed] = read_whole(Request(as_source(data), may_be_list=True)).lists
    assert (listed.title, listed.words) == ("Week 3", ("otter", "heron", "badger", "pike"))


def test_a_given_title_is_not_guessed_at_or_cut():
    def titled(title):
        return read_puzzle(json.dumps({"title": title, "grid": ROWS, "words": WORDS})).title

    assert [titled(title) for title in ("Learn C#", "** 12/03/2024 **")] == ["Learn C#", "** 12/03/2024 **"]
    assert titled("👩\u200d🏫 می\u200cخواهم\0") == "👩\u200d🏫 می\u200cخواهم"
    assert titled("long " * 60 + "end").endswith("long end")
    with pytest.raises(PuzzleError, match="the title has 5,000"):
        titled("x" * 5_000)


@pytest.mark.parametrize("kind", ["tabs", "docx", "pdf"])
def test_the_dump_gives_each_line_its_role_and_rule(tmp_path, kind):
    path = tmp_path / "sheet"
    path.write_bytes(WRITERS[kind](["River Life", GRID, "Words to find:", column(WORDS), "Page 1"]))
    dump = subprocess.run([sys.executable, "-m", "solver.reading", path], cwd=ROOT, capture_output=True, text=True)

    def told(text):
        (line,) = [line for line in dump.stdout.splitlines() if f"'{text}" in line and " <- " in line]
        return line.split()[1], line.split(" <- ")[1].split()[0].strip(",")

    assert [told(text) for text in ("River Life", "Words to find", "HERON", "Page 1")] == [
        ("title", "title.title_above"),
        ("label", "labels.BARE_LABEL"),
        ("list", "choice._proved_block"),
        ("label", "labels._INSTRUCTION"),
    ]
