"""Files that hold several puzzles, and PDFs that are read from their text."""

import json
from functools import partial
from itertools import zip_longest

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from solver import PuzzleError, read_puzzle, read_puzzles
from solver.reading.pdf import text_pages
from solver.reading.pictures import recognise
from tests import documents
from tests.drawing import ROWS, WORDS, draw_lines, draw_sheet, encoded, pdf, picture
from tests.helpers import BOOK, hide

PUZZLES = [(title, hide(words, 9, 10, len(title)), words) for title, words in BOOK.items()]
RIVER, FARM, SKY = PUZZLES


def as_read(data, **options):
    return [
        (one.title, list(one.grid.lines()), tuple(sorted(one.words, key=ORDER)))
        for one in read_puzzles(data, **options)
    ]


ORDER = [word for words in BOOK.values() for word in words].index


def cells(title, rows, words):
    return [[title], *map(list, rows), [], *([word] for word in words)]


def abreast(left, right):
    return [[*one, *[""] * (12 - len(one)), *other] for one, other in zip_longest(left, right, fillvalue=[])]


def answers(rows):
    return [list(rows[0]), *(["-"] * 9 + [row[-1]] for row in rows[1:])]


DOCUMENTS = {
    "side by side on a sheet": lambda: documents.xlsx([abreast(cells(*RIVER), cells(*FARM)), cells(*SKY)]),
    "answers beside each": lambda: documents.ods(
        [abreast(cells(*one), [["Answers"], *answers(one[1])]) for one in PUZZLES]
    ),
    "side by side in text": lambda: "\n".join(
        "".join(f"{' '.join(part):24}" for part in parts)
        for parts in zip(*(cells(*one) for one in PUZZLES), strict=True)
    ),
    "Word, with the answers last": lambda: documents.docx(
        [
            *(block for title, rows, words in PUZZLES for block in (title, list(map(list, rows)), *words)),
            "Answers",
            answers(RIVER[1]),
        ]
    ),
    "JSON": lambda: json.dumps([{"title": title, "grid": rows, "words": words} for title, rows, words in PUZZLES]),
}


@pytest.mark.parametrize("make", DOCUMENTS.values(), ids=DOCUMENTS)
def test_documents(make):
    assert as_read(make()) == PUZZLES


def draw(canvas, puzzle, left=60, top=740, listed=True, labels=False):
    title, rows, words = puzzle
    canvas.setFont("Helvetica-Bold", 18)
    canvas.drawString(left, top, title)
    canvas.setFont("Helvetica", 12)
    table = [["", *"ABCDEFGHIJ"], *([str(n), *row] for n, row in enumerate(rows, 1))] if labels else rows
    for r, row in enumerate(table):
        for c, letter in enumerate(row):
            canvas.drawCentredString(left + 10 + 20 * c, top - 30 - 20 * r, letter)
    for n, word in enumerate(words if listed else ()):
        canvas.drawString(left, top - 250 - 15 * n, word)


def page_of(*placed):
    return lambda canvas: [draw(canvas, puzzle, **place) for puzzle, place in placed]


def answers_alone(canvas):
    title, rows, _ = RIVER
    kept = [row[1 : 3 + r] for r, row in enumerate(rows[1:])]
    draw(canvas, (title, kept, ()))


def two_lists(canvas):
    for left, (_, _, words) in ((60, RIVER), (330, FARM)):
        draw(canvas, ("", [], words), left)


SUDOKU = [("534678912" * 2)[shift : shift + 9] for shift in (0, 3, 6, 1, 4, 7, 2, 5, 8)]
PDFS = {
    "answers without their filler, and a solved sudoku": [
        *(page_of((one, {})) for one in PUZZLES),
        answers_alone,
        page_of((("Sudoku", SUDOKU, ()), {})),
    ],
    "two lists abreast on the facing page": [
        page_of((RIVER, {"listed": False}), (FARM, {"listed": False, "top": 380})),
        two_lists,
        page_of((SKY, {})),
    ],
    "a list above the next grid": [
        page_of((RIVER, {"listed": False})),
        page_of((("", [], RIVER[2]), {"top": 1000}), (FARM, {"top": 600})),
        page_of((SKY, {})),
    ],
    "a cover, labels and answers": [
        partial(draw_lines, lines=["Three word searches"]),
        *(page_of((one, {"labels": True})) for one in PUZZLES),
        page_of((RIVER, {"listed": False}), (FARM, {"listed": False, "left": 330})),
    ],
    "a list that runs on, and a sudoku": [
        page_of((RIVER, {})),
        page_of((("Sudoku", ["5 3 7  1 ", " 6 19 5 4", "98 2 6 3 "] * 2, ()), {})),
        page_of((FARM, {})),
        page_of((("Sky", SKY[1], SKY[2][:1]), {})),
        partial(draw_lines, lines=SKY[2]),
    ],
    "side by side, and stacked": [page_of((RIVER, {}), (FARM, {"left": 330}), (SKY, {"top": 380}))],
    "lists on the next and the facing page": [
        page_of((RIVER, {"listed": False})),
        partial(draw_lines, lines=RIVER[2]),
        partial(draw_lines, lines=FARM[2]),
        page_of((FARM, {"listed": False})),
        page_of((SKY, {})),
    ],
}


@pytest.fixture
def checks(monkeypatch):
    """The fonts' checks, in a list. No page may be recognised."""
    done, check = [], text_pages.tells_truth
    monkeypatch.setattr(text_pages, "tells_truth", lambda *args: done.append(1) or check(*args))
    monkeypatch.setattr(recognise, "recognise_grids", None)
    return done


@pytest.mark.parametrize("pages", PDFS.values(), ids=PDFS)
def test_text_pdfs_need_one_check_of_each_font_and_no_recognition(pages, checks):
    assert (as_read(b"junk before\n" + pdf(*pages)), len(checks)) == (PUZZLES, 1)


def test_a_page_gives_its_own_puzzles(checks):
    assert as_read(pdf(*PDFS["lists on the next and the facing page"]), page=4) == [FARM]


UNLISTED = {"listed": False}
INTO_ANSWERS = [page_of((RIVER, {})), page_of((FARM, {})), page_of((RIVER, UNLISTED))]


def test_later_pages_of_answers_are_passed_over():
    both = page_of((FARM, UNLISTED), (RIVER, {**UNLISTED, "left": 330}))
    assert as_read(pdf(*INTO_ANSWERS, both, both)) == [RIVER, FARM]


def test_a_new_grid_among_the_answers_is_read():
    mixed = page_of((FARM, UNLISTED), (SKY, {**UNLISTED, "left": 330}))
    assert [rows for _, rows, _ in as_read(pdf(*INTO_ANSWERS, mixed))] == [RIVER[1], FARM[1], SKY[1]]


@pytest.mark.parametrize("is_typed_in", [False, True])
def test_an_earlier_grid_with_another_list_among_the_answers_is_read(is_typed_in):
    words = [row[:5] for row in FARM[1][:3]]

    def again(canvas):
        draw(canvas, (*FARM[:2], () if is_typed_in else words))
        if is_typed_in:
            canvas.freeTextAnnotation("\n".join(words), "/Helv 12 Tf", Rect=(60, 400, 200, 490))

    assert [one.words for one in read_puzzles(pdf(*INTO_ANSWERS, again))][2:] == [tuple(words)]


SHAPE = ["  QCATZ  ", " XOXENJV ", "KWWHENQZX", "JQZVKXWQJ", " VZQJKXW ", "  ZQXJK  "]


@pytest.mark.parametrize(
    ("page", "rows"),
    [
        (partial(draw_lines, lines=ROWS, font="Courier"), ROWS),
        (partial(draw_lines, lines=list(map(" ".join, ROWS))), ROWS),
        (partial(draw_sheet, rows=SHAPE, words=["CAT", "OXEN"]), SHAPE),
        (partial(draw_sheet, rows=hide(["NIÑO", "MÁS"], 6, 7), place="beside"), hide(["NIÑO", "MÁS"], 6, 7)),
    ],
    ids=["run together", "proportional", "a shape", "accents"],
)
def test_grids_in_a_text_layer(page, rows, checks):
    assert list(read_puzzle(pdf(page)).grid.lines()) == rows


def test_letters_that_touch_and_bullets_beside_the_grid(checks):
    def tight(canvas):
        canvas.setFont("Times-Bold", 12)
        for r, row in enumerate(ROWS):
            for c, letter in enumerate(row):
                canvas.drawCentredString(60 + 11.5 * c, 700 - 12 * r, letter)
        for n, word in enumerate(WORDS):
            canvas.drawString(204, 700 - 15 * n, f"• {word}")

    puzzle = read_puzzle(pdf(tight))
    assert (list(puzzle.grid.lines()), puzzle.words) == (ROWS, tuple(WORDS))


def test_two_fonts_make_one_grid(checks):
    def mixed(canvas):
        for r, row in enumerate(RIVER[1]):
            for c, letter in enumerate(row):
                canvas.setFont(*(("Times-Bold", 16) if 1 < r < 7 and 2 < c < 7 else ("Helvetica", 14)))
                canvas.drawCentredString(60 + 22 * c, 700 - 22 * r, letter)

    assert [list(one.grid.lines()) for one in read_puzzles(pdf(mixed))] == [RIVER[1]]


def test_text_on_its_side_is_left_to_the_recogniser():
    def sideways(canvas):
        canvas.translate(792, 0)
        canvas.rotate(90)
        draw_sheet(canvas)

    assert list(read_puzzle(pdf(sideways), "otter").grid.lines()) == ROWS


def test_form_fields(checks):
    def form(canvas):
        for r, row in enumerate(RIVER[1]):
            for c, letter in enumerate(row):
                canvas.acroForm.textfield(letter, name=f"{r}-{c}", x=60 + 24 * c, y=700 - 24 * r, width=22, height=22)

    assert list(read_puzzle(pdf(form)).grid.lines()) == RIVER[1]


def test_a_font_that_lies_gives_way_to_what_is_drawn():
    honest = pdf(
        partial(draw_sheet, rows=[row.translate(str.maketrans("EK", "KE")) for row in ROWS], font="Vera"),
        pageCompression=0,
    )
    lying = honest.replace(b"<45> <0045>", b"<45> <004B>").replace(b"<4B> <004B>", b"<4B> <0045>")
    assert lying != honest
    assert list(read_puzzle(lying, "otter").grid.lines()) == list(read_puzzle(honest).grid.lines()) != ROWS


def test_a_photo_of_two_pages():
    spread = Image.new("RGB", (2 * 820, 1100), "white")
    spread.paste(picture(), (0, 0))
    spread.paste(picture(draw_sheet, FARM[1], FARM[2]), (820, 0))
    left, right = read_puzzles(encoded(spread, "PNG"))
    assert (list(left.grid.lines()), set(left.words)) == (ROWS, set(WORDS))
    assert (list(right.grid.lines()), right.words) == FARM[1:]


def test_a_scan_without_grids_is_given_up(monkeypatch):
    monkeypatch.setattr(recognise, "recognise_grids", lambda _image: [])
    scan = ImageReader(Image.new("L", (9, 9), "white"))
    with pytest.raises(PuzzleError, match=r"first 11 scanned pages; the limit is 10\. Name the page"):
        read_puzzle(pdf(*[lambda canvas: canvas.drawImage(scan, 0, 0, 612, 792)] * 99))
