import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from reportlab.lib.utils import ImageReader

from solver import PuzzleError, read_puzzle
from solver.doubts import Doubts
from solver.grid import Grid
from solver.model import AsRead, Picture, Places, Puzzle
from solver.reading.assemble.answers import SeenGrids
from solver.reading.evidence import Evidence
from solver.reading.page import Box, FoundGrid
from solver.reading.placed import PlacedPage
from solver.reading.placed.columns import Caption
from tests.drawing import HIDDEN, ROWS, WORDS, draw_lines, draw_sheet, encoded, pdf, photographed, picture
from tests.helpers import hide

GRID_TEXT = "\n".join(" ".join(row) for row in ROWS)
FIRST_COLUMN = (150, 930, 330, 1095)  # of the list, on a sheet drawn at scale 2


def column(texts, left=0, top=500, unsure=()):
    return [
        Caption(text, left, left + 12 * (len(text) or 6), top + 30 * n, 20, frozenset(unsure))
        for n, text in enumerate(texts)
    ]


def bank(*columns, missing=()):
    puzzle = Puzzle(Grid(ROWS), as_read=AsRead(Doubts(grid=missing), picture=Picture(places=Places(500, 900, ()))))
    found = FoundGrid(puzzle, Evidence(puzzle.grid), Box(0, 100, 400, 450))
    return next(PlacedPage([found], [caption for one in columns for caption in one]).puzzles(SeenGrids()))


def test_a_clear_list_has_no_doubts_and_keeps_its_missing_word():
    listed = bank(column(["River Life"], top=50), column(WORDS[:5]), column(WORDS[5:], left=300))
    assert (list(listed.words), listed.title) == (WORDS, "River Life")
    assert (listed.as_read.doubts.words, listed.as_read.doubts.list) == ((), False)


@pytest.mark.parametrize("seen", ["CPIKE", "C PIKE", "OPIKE", "PlKE", "P1KE"])
def test_the_grid_settles_a_tick_or_a_look_alike_with_a_doubt(seen):
    listed = bank(column(["OTTER", "HERON", seen]))
    assert (listed.words, listed.as_read.doubts.words) == (("OTTER", "HERON", "PIKE"), ("PIKE",))


@pytest.mark.parametrize(
    ("seen", "unsure", "word", "doubts"),
    [
        ("BADGAR", [], "BADGAR", ()),  # a misprint
        ("BADGAR", [4], "BADGER", ("BADGER",)),
        ("BADGAR", [0], "BADGAR", ("BADGAR",)),
        ("BADGÉR", [], "BADGÉR", ()),
        ("BADGÉR", [4], "BADGER", ("BADGER",)),
    ],
)
def test_only_a_letter_that_was_unclear_gives_way(seen, unsure, word, doubts):
    listed = bank(column(["OTTER", "HERON"]), column([seen], top=560, unsure=unsure))
    assert (listed.words[-1], listed.as_read.doubts.words) == (word, doubts)


@pytest.mark.parametrize("seen", ["PKE", "P KE"])
def test_the_grid_gives_back_a_narrow_letter_with_a_doubt(seen):
    listed = bank(column(["OTTER", "HERON", seen]))
    assert (listed.words, listed.as_read.doubts.words) == (("OTTER", "HERON", "PIKE"), ("PIKE",))


@pytest.mark.parametrize("form", ["{} -{}", "{}-{}", "{}- {}"])
def test_a_number_and_a_dash_are_no_part_of_a_word(form):
    assert list(bank(column([form.format(n, word) for n, word in enumerate(WORDS, 1)])).words) == WORDS


@pytest.mark.parametrize(
    "other",
    [column(["18"], top=590), column(["- 7 -"], left=300), column(["Find the", "hidden", "words"], left=300)],
    ids=["a page number below", "one beside", "an instruction in a box"],
)
def test_what_is_printed_near_the_list_stays_out(other):
    assert list(bank(column(HIDDEN[:3]), other).words) == HIDDEN[:3]


def test_a_short_column_that_starts_with_a_phrase_is_no_instruction():
    listed = bank(column(["otter", "heron", "toad"]), column(["Water vole", "walrus"], left=300))
    assert listed.words[3:] == ("Water vole", "walrus")


def cut(captions, where):
    return [caption._replace(cut=where) for caption in captions]


def test_the_stubs_of_a_cut_off_column_are_unread():
    listed = bank(column(HIDDEN[:3]), cut(column(["KEST", "TO", "MALL"], left=300), "end"))
    assert (list(listed.words), listed.as_read.doubts.list) == (HIDDEN[:3], True)


def test_a_cut_line_keeps_its_whole_entries():
    listed = bank(cut(column(["OTTER, HERON, BADG"]), "end"), column(["TOAD, PIKE, MALLARD"], top=530))
    assert (listed.words, listed.as_read.doubts.list) == (("OTTER", "HERON", "TOAD", "PIKE", "MALLARD"), True)


def test_a_column_of_whole_words_that_touch_the_edge_is_doubtful():
    listed = bank(cut(column(HIDDEN[:3]), "start"), column(HIDDEN[5:], left=300))
    assert (list(listed.words), list(listed.as_read.doubts.words)) == (HIDDEN[:3] + HIDDEN[5:], HIDDEN[:3])


def test_a_last_column_of_missing_words_is_listed():
    found = [row[:5] for row in ROWS]
    missing = ["WALRUS", "BEAVER", "SALMON", "DIPPER"]
    assert list(bank(column(found[:6]), column(found[6:], left=200), column(missing, left=400)).words[11:]) == missing


def test_small_print_in_two_lines_is_read():
    def draw(canvas):
        draw_sheet(canvas, words=[])
        canvas.setFont("Helvetica", 6)
        for index, word in enumerate(WORDS):
            canvas.drawString(80 + 90 * (index // 2), 300 - 8 * (index % 2), word.lower())

    assert set(read_puzzle(encoded(picture(draw, scale=2.5))).words) == set(map(str.lower, WORDS))


def test_a_list_that_is_flush_with_the_edge_is_kept():
    assert list(bank(cut(column(WORDS), "start")).words) == WORDS


def test_the_edge_of_a_picture_makes_stubs():
    puzzle = read_puzzle(encoded(picture(draw_sheet, hide(HIDDEN, 11, 11), HIDDEN, scale=2).crop((0, 0, 806, 1584))))
    assert (list(puzzle.words), puzzle.as_read.doubts.list) == (HIDDEN[:6], True)


def test_two_found_words_are_not_one_missing_phrase():
    listed = bank(column(["OTTER", "WATER VOLE", "HERON BADGER", "POLAR BEAR"]))
    assert listed.words == ("OTTER", "WATER VOLE", "HERON", "BADGER", "POLAR BEAR")
    assert dict(listed.places.words)["BADGER"] == (108, 560, 72, 20)


def test_a_link_may_be_a_clue():
    lines = ["OTTER: it swims", "HERON: https://example.com/heron", "TOAD: it hops", "PIKE: a fish"]
    assert bank(column(lines)).words == ("OTTER", "HERON", "TOAD", "PIKE")


@pytest.mark.parametrize(
    ("unread", "is_doubtful"),
    [
        (column([""], top=590), True),
        (column([""] * 3, left=300), True),
        (column([""], top=900), False),
        (column([""] * 6, left=700, top=115), False),
    ],
    ids=["a line", "a column", "a logo", "the grain of a table"],
)
def test_unread_text_makes_the_list_doubtful(unread, is_doubtful):
    assert bank(column(HIDDEN[:3]), unread).as_read.doubts.list is is_doubtful


def spoilt(change):
    image = picture(scale=2)
    image.paste(change(image.crop(FIRST_COLUMN)), FIRST_COLUMN)
    return read_puzzle(encoded(image))


def test_a_soft_faint_column_is_read():
    puzzle = spoilt(lambda part: part.filter(ImageFilter.GaussianBlur(2)).point(lambda value: 150 + value * 105 // 255))
    assert set(puzzle.words) == set(WORDS)


def test_a_column_too_blurred_to_read_is_reported():
    assert spoilt(lambda part: part.filter(ImageFilter.GaussianBlur(5))).as_read.doubts.list


def test_small_print_gets_a_closer_look():
    def draw(canvas):
        draw_sheet(canvas, words=[])
        canvas.setFont("Helvetica", 5)
        for index, word in enumerate(WORDS):
            canvas.drawString(80, 300 - 7 * index, word)

    assert list(read_puzzle(pdf(draw)).words) == WORDS


@pytest.mark.parametrize("colour", ["gold", "silver"])
def test_pale_print_below_a_bold_title_is_read(colour):
    def draw(canvas):
        draw_sheet(canvas, words=[], font="Helvetica-Bold")
        canvas.setFillColor(colour)
        canvas.setFont("Helvetica", 9)
        for index, word in enumerate(WORDS):
            canvas.drawString(80 + 200 * (index // 3), 300 - 14 * (index % 3), word)

    assert list(read_puzzle(encoded(picture(draw), "PNG")).words) == WORDS


def test_words_are_placed_on_a_small_picture_that_lies_on_its_side():
    image = picture(scale=1.3).transpose(Image.Transpose.ROTATE_90)
    puzzle = read_puzzle(encoded(image, "PNG"))
    assert [word for word, _ in puzzle.places.words] == list(puzzle.words)
    patch = dict(puzzle.places.words)["OTTER"]  # 44 points wide, from x = 80, with its baseline 472 from the top
    assert np.allclose(patch[:2], [467 * 1.3, (612 - 102) * 1.3], atol=5)
    assert 44 * 1.3 < patch.width < 65 * 1.3
    assert patch.height < patch.width / 2
    assert [note.kind for note in puzzle.all_notes] == ["routine"]


@pytest.mark.parametrize("turn", [90, 180, 262])  # an upright one is read in the wrong order, below
def test_a_picture_of_the_list_goes_with_a_text_grid(turn):
    words = picture(draw_lines, WORDS).rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    puzzle = read_puzzle(GRID_TEXT, encoded(words))
    assert (list(puzzle.words), puzzle.as_read.doubts.words, puzzle.as_read.doubts.list) == (WORDS, (), False)


def test_a_list_on_two_pages_given_first_keeps_its_doubts():
    scan = ImageReader(picture(draw_lines, ["P1KE", "TOAD"]))
    words = pdf(lambda canvas: draw_lines(canvas, WORDS[:4]), lambda canvas: canvas.drawImage(scan, 0, 0, 612, 792))
    puzzle = read_puzzle(words, encoded(picture(draw_sheet, words=[])))
    assert (list(puzzle.grid.lines()), "were swapped" in puzzle.notes[0]) == (ROWS, True)
    assert (list(puzzle.words), puzzle.as_read.doubts.words) == ([*WORDS[:4], "PIKE", "TOAD"], ("PIKE",))
    assert puzzle.places.words == ()


@pytest.mark.parametrize("grid_is_text", [True, False])
def test_a_picture_and_a_text_in_the_wrong_order(grid_is_text):
    words = encoded(picture(draw_lines, WORDS)) if grid_is_text else "\n".join(WORDS)
    puzzle = read_puzzle(words, GRID_TEXT if grid_is_text else encoded(picture(draw_sheet, words=[])))
    assert (list(puzzle.grid.lines()), list(puzzle.words), "were swapped" in puzzle.notes[0]) == (ROWS, WORDS, True)
    assert (puzzle.as_read.doubts.words, puzzle.as_read.doubts.list) == ((), False)


def test_a_blurred_list_gets_advice():
    with pytest.raises(PuzzleError, match=r"word list is too blurred to be read\. Take the photo again"):
        read_puzzle(GRID_TEXT, encoded(photographed(picture(draw_lines, WORDS), blur=6)))
    puzzle = read_puzzle(GRID_TEXT, encoded(photographed(picture(draw_lines, WORDS), blur=3.5)))
    assert puzzle.as_read.doubts.list
    assert any("The photo is blurred. Take the photo again" in note for note in puzzle.notes)


def test_a_blank_picture_is_no_list():
    with pytest.raises(PuzzleError, match="holds no words"):
        read_puzzle(GRID_TEXT, encoded(Image.new("RGB", (300, 200), "white")))


@pytest.mark.parametrize("seen", ["OTTERHERON", "OPIKE", "PKE"])
def test_a_grid_that_may_be_cut_off_repairs_no_word(seen):
    assert bank(column([*HIDDEN[4:], seen]), missing=("bottom",)).words[-1] == seen
    assert seen not in bank(column([*HIDDEN[4:], seen])).words


@pytest.mark.parametrize(("bottom", "is_doubtful"), [(1012, True), (1120, False)])
def test_a_list_that_ends_with_the_picture_may_go_on(bottom, is_doubtful):
    puzzle = read_puzzle(encoded(picture(scale=2).crop((0, 0, 1224, bottom))))
    assert (len(puzzle.words), puzzle.as_read.doubts.list) == (6 if is_doubtful else 9, is_doubtful)


def test_a_list_below_a_grid_that_is_cut_at_its_side_may_lack_a_column():
    puzzle = read_puzzle(encoded(picture(scale=2).crop((0, 0, 690, 1584))))
    assert (list(puzzle.words), puzzle.as_read.doubts.list) == (WORDS[:6], True)


def test_a_screenshot_that_is_trimmed_to_its_list_is_whole():
    words = picture(draw_lines, WORDS)
    left, top, right, bottom = ImageOps.invert(words).getbbox()
    puzzle = read_puzzle(GRID_TEXT, encoded(words.crop((left - 12, top - 12, right + 12, bottom + 12)), "PNG"))
    assert (list(puzzle.words), puzzle.as_read.doubts.list) == (WORDS, False)


@pytest.mark.parametrize("top", [0, 535, 684, 775, 804], ids=["whole", "5½ rows", "3 rows", "1½ rows", "1 row"])
def test_rows_of_the_grid_in_the_lists_photo_are_no_words(top):
    puzzle = read_puzzle(GRID_TEXT, encoded(picture(scale=2).crop((0, top, 1224, 1250))))
    assert (list(puzzle.words), puzzle.as_read.doubts.list) == (WORDS, False)


def test_words_that_fill_rows_stay_in_the_list():
    rows, words = ["MONKEY", "RABBIT", "QCATZX", "DOGJVW"], ["CAT", "MONKEY", "RABBIT", "DOG"]
    assert list(read_puzzle("\n".join(map(" ".join, rows)), encoded(picture(draw_lines, words))).words) == words


def test_a_photo_of_the_middle_of_a_list_is_doubtful():
    middle = photographed(picture(draw_lines, WORDS, scale=2)).crop((0, 204, 600, 444))
    assert read_puzzle(GRID_TEXT, encoded(middle)).as_read.doubts.list


def test_a_mirrored_list_is_refused_as_that():
    with pytest.raises(PuzzleError, match="word list is a mirror image"):
        read_puzzle(GRID_TEXT, encoded(ImageOps.mirror(picture(draw_lines, WORDS))))


@pytest.mark.parametrize(
    ("box", "colour", "words"),
    [
        ((790, 965, 1400, 1060), (190, 135, 105), WORDS[:7]),
        ((740, 1010, 900, 1700), (190, 135, 105), WORDS[:8]),
        ((730, 1008, 930, 1100), "white", WORDS[:8]),
    ],
    ids=["a thumb from the side", "one from below", "glare"],
)
def test_something_that_covers_part_of_the_list(box, colour, words):
    image = picture(scale=2, paper="lightgrey")
    ImageDraw.Draw(image).rounded_rectangle(box, 15, colour)
    puzzle = read_puzzle(encoded(image))
    assert (list(puzzle.words), puzzle.as_read.doubts.list) == (words, True)


def test_a_drawing_where_a_column_ends_covers_nothing():
    image = picture(draw_sheet, words=HIDDEN, scale=2)
    ImageDraw.Draw(image).ellipse((740, 1010, 900, 1150), "brown")
    puzzle = read_puzzle(encoded(image))
    assert (list(puzzle.words), puzzle.as_read.doubts.list) == (HIDDEN, False)
