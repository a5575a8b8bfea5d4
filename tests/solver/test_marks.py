"""Each drawing marks the letters of the word, as its pixels show. The SVG is in tests/browser/test_marks.py."""

import io
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
import typst
from PIL import Image

from solver import read_puzzle, solve
from solver.formats.drawing import Highlight
from solver.formats.marked_photo import marked_photo
from solver.formats.photo import PhotoView
from solver.grid import Grid
from solver.paper import typesetting
from solver.paper.choices import Printing
from solver.paper.content import content_of
from tests.helpers import solved
from tests.marked import CASES, assert_marks, photographed, spots, straight, tinted

shapes = pytest.mark.parametrize("shape", CASES)


@pytest.fixture(autouse=True)
def only_typsts_own_fonts(monkeypatch):
    monkeypatch.setattr(typesetting, "_fonts", lambda: typst.Fonts(include_system_fonts=False))


@pytest.fixture(autouse=True)
def smaller_pictures(monkeypatch):
    monkeypatch.setattr("solver.formats.marked_photo._LONG_SIDE", 900)


def keys(solutions, per_page=1, jpeg=None):
    printing = Printing(pages="keys", per_page=per_page)
    contents = [content_of(solution, printing, jpeg=jpeg) for solution in solutions]
    # Then the grid is the only place for a word's letters.
    bare = [one._replace(title="-", key=one.key._replace(words=[], remarks=[])) for one in contents]
    return pypdfium2.PdfDocument(typesetting.typeset(bare, printing))


def printed_letters(page, scale):
    """Yield each character below the page's heading, with the middle of its ink."""
    text = page.get_textpage()
    for index in range(len("Answer key"), text.count_chars()):
        left, bottom, right, top = text.get_charbox(index)
        yield text.get_text_range(index, 1), scale * complex((left + right) / 2, page.get_height() - (bottom + top) / 2)


@shapes
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_a_key_outlines_the_word(shape, per_page):
    cases, scale = CASES[shape], 1 if per_page == 1 and shape != "very wide" else 2
    pages = keys([solved(case.text, bends=case.is_bent) for case in cases], per_page)
    for number, page in enumerate(pages):
        on_page = cases[number * per_page :][:per_page]
        letters = [(letter, point) for letter, point in printed_letters(page, scale) if letter.isalnum()]
        marks, judged = tinted(page.render(scale=scale).to_numpy()), 0
        for case in on_page:
            size = len(case.rows) * len(case.rows[0])
            own, letters = letters[:size], letters[size:]
            points = np.array([point for _, point in own])
            reach = np.sort(abs(points - points[0]))[1]
            word = [dict(own)[letter] for letter in case.word]
            near = marks[abs(marks[:, None] - word).min(axis=1) < reach]
            assert_marks(near, word, case.name)
            judged += len(near)
        assert (judged, letters) == (len(marks), [])
    assert len(pages) == -(-len(cases) // per_page)


def test_the_very_wide_keys_are_on_a_sideways_page():
    (page,) = keys([solved(CASES["very wide"][0].text)])
    assert page.get_width() > page.get_height()


def test_the_far_corner_of_the_largest_key_is_in_line():
    case = next(case for case in straight(68, 58) if case.name.endswith("NW"))
    (page,) = keys([solved(case.text)])
    letters = dict(printed_letters(page, 3))
    assert_marks(tinted(page.render(scale=3).to_numpy()), [letters[letter] for letter in case.word], case.name)


def test_a_row_with_no_letters_keeps_its_height_and_a_long_cell_its_width():
    puzzle = read_puzzle("5 5\nXXXXX\nXXXXX\nAXXXX\nXBXXX\nXXCXX\nabc")
    rows = [("IJ", "X", "SCH", "X", "X"), ".....", *list(puzzle.grid.cells())[2:]]
    (page,) = keys([solve(replace(puzzle, grid=Grid(rows)))])
    letters = dict(printed_letters(page, 1))
    assert_marks(tinted(page.render().to_numpy()), [letters[letter] for letter in "ABC"], "shaped")


@shapes
def test_the_marked_picture_marks_the_word(shape):
    for case in CASES[shape]:
        jpeg, solution = photographed(case)
        view = PhotoView(solution.puzzle.places, solution.puzzle.grid.cols)
        plain, marked = (
            Image.open(io.BytesIO(marked_photo(jpeg, view, highlights)))
            for highlights in ([], [Highlight(hit, 0) for hit in solution.hits])
        )
        assert_marks(tinted(marked), spots(plain, case), case.name)


@shapes
def test_a_key_on_a_photo_marks_the_word(shape):
    for case in CASES[shape]:
        jpeg, solution = photographed(case)
        unmarked = solve(replace(solution.puzzle, words=("QQ",)))
        plain, marked = (page.render(scale=1.5).to_pil() for page in keys([unmarked, solution], jpeg=jpeg))
        assert_marks(tinted(marked), spots(plain, case), case.name)
