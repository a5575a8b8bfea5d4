import json
from collections import Counter
from itertools import product, zip_longest

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import PuzzleError, export, read_puzzle, solve
from solver.formats import FORMATS
from tests import documents
from tests.helpers import hide

WORDS = ["OTTER", "HERON", "BADGER", "NEWT", "VOLE", "KESTREL", "TOAD", "PIKE", "EEL", "MALLARD", "DUCKLING"]
PHRASES = ["ALL OF ME", "X-RAY", "ICE AGE"]
LIST_STYLES = {
    "lines": "\n".join,
    "commas": ", ".join,
    "semicolons": ";".join,
    "spaces": " ".join,
    "numbered": lambda words: "\n".join(f"{n}. {word}" for n, word in enumerate(words, 1)),
    "bulleted": lambda words: "\n".join(f"• {word}" for word in words),
    "columns": lambda words: "\n".join("".join(f"{w:14}" for w in words[n : n + 3]) for n in range(0, len(words), 3)),
}


@st.composite
def saved_puzzles(draw):
    """Return rows, words, and the one or two files that someone might save them as."""

    def pick(*choices):
        return draw(st.sampled_from(choices))

    style = pick(*LIST_STYLES)
    words = draw(st.lists(st.sampled_from(WORDS + PHRASES * (style != "spaces")), min_size=6, max_size=8, unique=True))
    rows = hide(words, draw(st.integers(11, 13)), draw(st.integers(10, 13)), draw(st.integers(0, 999)))
    case = pick(str.upper, str.lower)
    rows, words = [case(row) for row in rows], [pick(case, str.title)(word) for word in words]
    height, width = len(rows), len(rows[0])
    size = pick("", f"{height} {width}\n", f"{height}x{width}\n", f"{height}\n" * (height == width))
    separator, indent = pick("", " ", "  ", "\t", ",", ", ", ";"), pick("", "    ")
    grid = size + pick("\n", "\n\n").join(indent + separator.join(row) for row in rows)
    # Beside a reference grid, a line is an entry as it stands.
    assume(separator or indent or " " not in size or style in ("lines", "numbered"))
    listed = pick("", "Words to find:\n", "Word list:\n\n") + LIST_STYLES[style](words)
    title, key = pick("", "River life\n\n"), pick("", "\n\nAnswer key:\nOTTER E @ (1, 2)")
    texts = pick(
        [f"{title}{grid}\n\n{listed}{key}"],
        [f"{listed}\n\n{grid}"],
        [title + grid, listed + key],
        [json.dumps({"grid": [list(row) for row in rows], "words": words})],
    )
    encoding, end = pick("utf-8", "utf-8-sig", "utf-16", "cp1252"), pick("\n", "\r\n", "\r")
    return rows, words, [text.replace("\n", end).encode(encoding) for text in texts]


@st.composite
def laid_out_puzzles(draw):
    """Return rows, words, and a document, a sheet or a text with the list somewhere around the grid."""

    def pick(*choices):
        return draw(st.sampled_from(choices))

    words = draw(st.lists(st.sampled_from(WORDS + PHRASES), min_size=6, max_size=8, unique=True))
    rows = hide(words, draw(st.integers(11, 13)), draw(st.integers(10, 13)), draw(st.integers(0, 999)))
    cells = [pick(list, lambda row: [row], lambda row: [" ".join(row)])] * len(rows)
    grid, column = [as_cells(row) for as_cells, row in zip(cells, rows, strict=True)], [[word] for word in words]
    spacer, pairs = pick([], [""]), list(zip_longest(grid, column, fillvalue=[""]))
    beside = pick([[*row, *spacer, *word] for row, word in pairs], [[*word, *spacer, *row] for row, word in pairs])
    indent, title = [""] * pick(0, 2), pick([], [["River life"], []])
    sheets = pick([title + beside], [title + grid + [[]] + column], [title + grid, [["Words"], *column]])
    sheets = [[indent + row for row in sheet] for sheet in sheets]
    listed = pick(words, [column], [", ".join(words)])
    blocks = ["River life", *pick([grid, "Words to find:", *listed], [*listed, grid], [beside])]
    files = pick(
        lambda: [pick(documents.xlsx, documents.ods, documents.xls)(sheets)],
        lambda: [pick(documents.docx, documents.odt, documents.html)(blocks)],
        lambda: ["\n".join(rows), pick(documents.docx, documents.odt, documents.html)(listed)],
        lambda: ["\n".join(map(pick("\t", ",", ";").join, beside))],
        lambda: ["\n".join(f"{word[0]:14}{' '.join(row)}" for row, word in pairs)],
        lambda: ["\n".join([*"".join(rows), *words])],
    )()
    return rows, words, files


@given(saved_puzzles() | laid_out_puzzles())
@settings(max_examples=400)
def test_every_layout_reads_back(saved):
    rows, words, files = saved
    puzzle = read_puzzle(*files)
    assert (list(puzzle.grid.lines()), list(puzzle.words)) == (rows, words)


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("size", ["", "10 10\n"])
def test_a_mistyped_row_is_refused_by_its_line(separator, size):
    for seed, (index, too_long) in enumerate(product(range(10), [True, False])):
        rows = hide(WORDS[:6], 10, 10, seed)
        rows[index] = rows[index] + "Q" if too_long else rows[index][1:]
        with pytest.raises(PuzzleError) as caught:
            read_puzzle(size + "\n".join(map(separator.join, rows)) + "\n\n" + "\n".join(WORDS[:6]))
        assert caught.value.line == index + 1 + bool(size)


def outcome_of(*files):
    """Return "refused", or "read" for a puzzle that can also be solved and written in every text format."""
    try:
        puzzle = read_puzzle(*files)
    except PuzzleError:
        return "refused"
    solution = solve(puzzle)
    outputs = {name: b"".join(export(solution, name)).decode() for name in FORMATS if name != "pdf"}
    grid = json.loads(outputs["json"])["grid"]
    assert {len(row) for row in grid} == {puzzle.grid.cols}
    assert outputs["listing"].count("\n") == len(solution.hits)
    return "read"


SCRAPS = [*'AB12 \n\n\n,;\t|.-#:"[]{}x\u0301ß😀', "AB\n", "2 2\n", "A B\n", "Words:", '{"grid":', '"A"', '"\\ud800"']
scraps = st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join)
arbitrary = st.binary(max_size=60) | scraps


def test_arbitrary_input_gives_a_puzzle_or_a_refusal():
    outcomes = Counter()

    @given(arbitrary | scraps.map(lambda text: f"2 2\nAB\nBA\n{text}"), st.none() | arbitrary)
    def try_one(puzzle, words):
        outcomes[outcome_of(puzzle, words)] += 1

    try_one()
    assert min(outcomes["read"], outcomes["refused"]) >= 20, outcomes


def test_a_damaged_file_gives_a_puzzle_or_a_refusal():
    outcomes = Counter()

    @given(saved_puzzles(), st.integers(0, 400), st.integers(0, 30), st.binary(max_size=3))
    def try_one(saved, start, length, patch):
        first, *rest = saved[2]
        outcomes[outcome_of(first[:start] + patch + first[start + length :], *rest)] += 1

    try_one()
    assert min(outcomes["read"], outcomes["refused"]) >= 20, outcomes
