"""The pdf format."""

import os
import re
import sys
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from itertools import repeat

import numpy as np
import psutil
import pypdfium2
import pytest
import typst

from solver import Options, Puzzle, PuzzleError, Source, cli, export, limits, read_puzzle, solve
from solver.doubts import Doubts
from solver.grid import Grid
from solver.model import Piece
from solver.paper import cost, typesetting
from solver.paper.choices import Printing
from solver.paper.content import content_of
from solver.workers import Worker
from tests.helpers import BOOK, book_text, hide, random_rows, sized, solved

WORDS = ("OTTER", "HERON", "SEA TROUT", "WILLOW", "KINGFISHER")
RIVER = Puzzle(Grid(hide(WORDS, 12, 12)), WORDS, "River Life")
A4, LETTER = (595, 842), (612, 792)


@pytest.fixture(autouse=True)
def only_typsts_own_fonts(monkeypatch):
    monkeypatch.setattr(typesetting, "_fonts", cache(lambda: typst.Fonts(include_system_fonts=False)))


def pdf_of(solution, **choices):
    printing = Printing(**choices)
    return typesetting.typeset([content_of(solution, printing)], printing)


def texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def sizes(pdf):
    return [tuple(map(round, page.get_size())) for page in pypdfium2.PdfDocument(pdf)]


def listed(rows, cols, count, seed=1):
    grid = random_rows(rows, cols, seed)
    words = [row[start : start + 9] for start in range(cols - 8) for row in grid][:count]
    return solved(sized(grid), "\n".join(words))


def test_the_default_is_a_sheet_and_its_key_and_never_varies():
    pdf = b"".join(export(solve(RIVER), "pdf"))
    sheet, key = texts(pdf)
    assert "Name:" in sheet and "Answer key" in key and "Answer key" not in sheet
    assert all(text in page for text in ("River Life", *WORDS) for page in (sheet, key))
    assert pdf == pdf_of(solve(RIVER)) and b"CreationDate" not in pdf


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
@pytest.mark.parametrize("shape", [(26, 20, 24), (22, 22, 90), (40, 40, 200), (1, 9, 1)])
def test_each_takes_one_page(paper, size, shape):
    assert sizes(pdf_of(listed(*shape), paper=paper)) == [size, size]


def test_a_wide_grid_turns_the_page():
    assert sizes(pdf_of(listed(12, 60, 20))) == [A4[::-1]] * 2


@pytest.mark.parametrize(
    "puzzle",
    [
        RIVER,
        replace(RIVER, words=(*WORDS, "ZEBRA", "NEWT")),
        replace(RIVER, grid=Grid([tuple("IJ" if cell == "I" else cell for cell in row) for row in RIVER.grid.cells()])),
    ],
    ids=["plain", "missing words", "long cells"],
)
def test_a_sheet_reads_back(puzzle):
    again = read_puzzle(Source("sheet.pdf", pdf_of(solve(puzzle), pages="puzzles")))
    assert (again.grid, again.words, again.title) == (puzzle.grid, puzzle.words, puzzle.title)
    assert again.possible_words == []
    assert puzzle.grid.has_long_cells or all(note.is_routine for note in again.all_notes)


def test_a_sheet_gives_nothing_away():
    def drawn(puzzle):
        return pypdfium2.PdfDocument(pdf_of(solve(puzzle), pages="puzzles"))[0].render().to_numpy()

    assert np.ptp(drawn(RIVER), axis=2).max() == 0  # no colour
    sheet, key = texts(pdf_of(solve(replace(RIVER, words=()))))
    assert "otter" not in sheet and "otter" in key and "no word list" in key


def test_a_right_to_left_grid_is_mirrored_with_its_marks():
    solution = solved("2 4\nשועל\nאבגד\nשוע")
    content = content_of(solution, Printing())
    assert content.cells[0] == list("לעוש") and content.key.used[0] == [False, True, True, True]
    assert [mark["points"] for mark in content.key.marks] == [[(3, 0), (1, 0)]]
    assert len(texts(pdf_of(solution))) == 2


def test_bent_words_are_drawn_through_every_cell_and_announced():
    solution = solved("2 3\nCAQ\nQQT\ncat", bends=True)
    assert content_of(solution, Printing()).key.marks[0]["points"] == [(0, 0), (1, 0), (2, 1)]
    assert "Words may bend" in texts(pdf_of(solution))[0]


def test_a_palindrome_and_a_single_letter_are_marked_once():
    assert len(content_of(solved("1 4\nEYEQ\neye\nq"), Printing()).key.marks) == 2


@pytest.mark.parametrize("per_page", [1, 6])
def test_a_key_claims_no_more_than_is_so(per_page):
    puzzle = replace(RIVER, words=(*WORDS, "ZEBRA")).read_with(
        doubts=Doubts(grid=("right",)), left_out=(Piece("EMU", True),)
    )
    (key,) = texts(pdf_of(solve(puzzle, Options(first=True)), pages="keys", per_page=per_page))
    for remark in ("Not found in the part that was read", "ZEBRA", "missing at the right", "EMU", "only once"):
        assert remark in key


def test_only_few_leftovers_are_taken_for_a_message():
    sheet, key = texts(pdf_of(solved("3 6\nBADGER\nHERONH\nOTTERI\nbadger\nheron\notter")))
    assert "Leftover letters: HI" in key and "Leftover" not in sheet
    assert "Leftover" not in texts(pdf_of(solve(RIVER)))[1]


def test_text_is_never_markup():
    title = '#panic("x") *a* $b$ \\ <c>'
    assert title in texts(pdf_of(solve(replace(RIVER, title=title))))[0]


def test_long_text_stays_on_the_page():
    pdf = pdf_of(solve(replace(RIVER, title="W" * 300, words=(*WORDS, "M" * 200, "a long clue " * 30))))
    for page in (document := pypdfium2.PdfDocument(pdf)):
        text = page.get_textpage()
        assert all(0 < text.get_charbox(index)[2] < A4[0] - 30 for index in range(text.count_chars()))
    assert len(document) == 2


@pytest.mark.parametrize("change", [{"title": "漢字"}, {"words": ("漢",)}, {"grid": Grid(["漢A"])}])
def test_a_letter_that_no_font_has_is_named(change):
    with pytest.raises(PuzzleError, match=r'no font has "[漢字]".*Install a font'):
        pdf_of(solve(replace(RIVER, **change)))


@pytest.mark.parametrize(
    ("shape", "choices", "message"),
    [
        ((200, 200, 1), {}, "200 cells on a side.*svg"),
        ((70, 70, 1), {}, "too large for one page.*svg"),
        ((50, 50, 900), {}, "words do not fit.*Shorten"),
        ((50, 50, 1), {"per_page": 6}, "6 to a page.*fewer"),
    ],
)
def test_what_is_too_large_is_refused_with_advice(shape, choices, message):
    with pytest.raises(PuzzleError, match=message):
        pdf_of(listed(*shape), **choices)


def test_a_smear_of_hits_is_refused_only_on_a_key():
    solution = solved(sized(["A" * 30] * 30), "AA")
    assert len(texts(pdf_of(solution, pages="puzzles"))) == 1
    with pytest.raises(PuzzleError, match="--first"):
        pdf_of(solution)


def fitting(solution, **choices):
    """Return how many copies of the puzzle one PDF takes."""
    printing = Printing(**choices)
    with pytest.raises(PuzzleError, match=r"at least [\d,]+ units of layout; the limit is 850,000") as refusal:
        cost.within_limit(repeat(content_of(solution, printing)), printing)
    return int(re.search(r"room for ([\d,]+) puzzles", str(refusal.value))[1].replace(",", ""))


def test_all_that_takes_memory_counts_towards_the_limit_of_a_book():
    usual = listed(15, 15, 20)
    assert 555 < fitting(usual) < fitting(usual, pages="keys") < fitting(usual, pages="puzzles")
    assert fitting(solved("1 3\nCAT\ncat")) < 2000
    clued = solve(replace(usual.puzzle, words=(*usual.words, "a long clue " * 9)))
    for costly in (listed(40, 40, 20), listed(15, 15, 100), solved(sized(["A" * 15] * 15), "AA"), clued):
        assert fitting(costly) < 300


def test_a_book_past_the_limit_is_refused_before_any_layout_or_photo(monkeypatch):
    done = []
    monkeypatch.setattr(typesetting, "_compiled", lambda *args, **_: done.append("layout"))
    content = content_of(solve(RIVER), Printing())._replace(photo=lambda: done.append("photo"))
    with pytest.raises(PuzzleError, match="units of layout"):
        typesetting.typeset([content] * 100, Printing())
    assert done == []


@pytest.fixture
def command(tmp_path, capsysbinary):
    def run(text, *args):
        (path := tmp_path / "puzzle.txt").write_text(text)
        status = cli.main([str(path), "--format", "pdf", *args])
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run


def test_a_book_gets_its_sheets_and_then_its_keys(command):
    _, pdf, _ = command(book_text(), "--puzzle", "all", "--per-page", "2", "--paper", "letter")
    *sheets, first_keys, last_keys = texts(pdf)
    assert all(title in sheet for title, sheet in zip(BOOK, sheets, strict=True))
    assert "1. River" in first_keys and "2. Farm" in first_keys and "3. Sky" in last_keys
    assert set(sizes(pdf)) == {LETTER}


def test_the_command_warns_of_a_sheet_that_cannot_be_solved(command):
    assert 'asks for 1 word that cannot be found: "emu"' in command("1 3\nCAT\ncat\nemu")[2]


def test_the_command_refuses_a_terminal_and_a_dialogue(command, monkeypatch):
    assert command("1 3\nCAT\ncat", "--ask")[:2] == (2, b"")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, out, err = command("1 3\nCAT\ncat")
    assert (status, out) == (2, b"") and "--output puzzle.pdf" in err


def test_the_command_makes_it_under_the_caps(command, monkeypatch):
    monkeypatch.setattr(limits, "PRINTING", limits.PRINTING._replace(memory=limits.PRINTING.memory._replace(most=1)))
    status, out, err = command(sized(random_rows(55, 55)) + "cat")
    assert (status, out) == (2, b"") and "making the PDF needs at least" in err


@pytest.mark.parametrize("shape", [(15, 15, 20), (2, 9, 1)], ids=["usual", "tiny"])
def test_a_book_at_the_limit_prints_under_the_caps(shape):
    """A fifth of the limit must take a fifth of the cap, beside what any PDF takes."""
    solutions = (listed(*shape, seed=seed) for seed in range(fitting(listed(*shape)) // 5))
    contents = [content_of(solution, Printing(), number) for number, solution in enumerate(solutions, 1)]
    with closing(Worker()) as worker:
        worker.run(partial(typesetting.typeset, contents[:1], Printing()), limits.PRINTING)
        idle = psutil.Process(worker.run(os.getpid, limits.PRINTING)).memory_info().rss // 10**6
        memory = idle + limits.PRINTING.memory.most // 5
        caps = limits.PRINTING._replace(memory=limits.PRINTING.memory._replace(most=memory))
        pdf = worker.run(partial(typesetting.typeset, contents, Printing()), caps)
    assert len(pypdfium2.PdfDocument(pdf)) == 2 * len(contents)
