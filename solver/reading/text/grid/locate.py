"""Which lines could be grids. `maybe_words` are texts that may be words, from the file itself or a separate list."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from solver.cells import packed
from solver.reading.evidence import tokens
from solver.reading.gaps import split_when
from solver.reading.lines import Line, casing, has_letters
from solver.reading.text.grid.damage import no_width
from solver.reading.text.grid.rows import SOLID, Row
from solver.reading.text.grid.shape import Rows, shape_drawn_with_spaces, witness

WIDER_THAN_WORDS = 30
_UNLIKELY_WORDS = 8  # several words of just this length, none in the grid, are rows
_CLOSE_LOOKS = 60  # in one run of lines; each costs a search
_RUNS_LOOKED_AT = 2_000  # the heaviest; in the others, looks alone decide where a grid ends
_SMALL = 10_000  # cells
_FURTHEST = 200  # touching lines that are looked at on each side of a block
_PROSE = re.compile(r".*:|\S{3,}(?: \S{3,})+")


def find_blocks(rows: Sequence[Row], maybe_words: Sequence[str]) -> list[Rows]:
    """Return the blocks of lines that could be a grid, the heaviest first. They may overlap."""
    # Separated cells show a row by themselves; run-together rows show only by their equal width.
    runs = [list(run) for _, run in groupby(rows, lambda row: row.style or row.width)]
    blocks = _plain_blocks(runs, len(rows))
    blocks += filter(None, map(shape_drawn_with_spaces, _paragraphs(rows, 0)))
    heaviest = max(map(weight, blocks), default=0)
    blocks += [_folded_by_words(run, maybe_words) for run in runs if _is_letter_a_line(run) and len(run) > heaviest]
    return sorted(blocks, key=weight, reverse=True)


def _plain_blocks(runs: list[Rows], lines: int) -> list[Rows]:
    """Return the pieces of these runs of like rows that could be grids. `lines` is how many the file has."""
    heaviest_first = sorted((run for run in runs if _is_candidate(run, lines)), key=weight, reverse=True)
    pieces = (piece for rank, run in enumerate(heaviest_first) for piece in _pieces(run, rank < _RUNS_LOOKED_AT))
    return [piece for piece in map(_trimmed, pieces) if _is_candidate(piece, lines)]


def _is_letter_a_line(run: Rows) -> bool:
    return 9 <= len(run) <= _SMALL and run[0].shape == (SOLID, 1)


def weight(block: Rows) -> int:
    """Return how much speaks for the block: its letters, and far more if they are set apart."""
    letters = sum(row.width - sum(map(row.cells.count, " .-*_")) for row in block)
    is_separated = block[0].style != SOLID and len(block) > 1
    return 10 * letters if is_separated else letters


def position(rows: Sequence[Row], line: Line) -> int:
    return bisect_left(rows, line.number, key=lambda row: row.line.number)


def touching(block: Rows, rows: Sequence[Row]) -> tuple[Rows, Rows]:
    """Return the lines above and below that no wider gap sets apart from the block, nearest first."""
    first, last = position(rows, block[0].line), position(rows, block[-1].line)
    usual = min((row.line.gap for row in block[1:]), default=0)
    upwards = range(first - 1, max(-1, first - _FURTHEST), -1)
    above = takewhile(lambda index: rows[index + 1].line.gap <= usual, upwards)
    below = takewhile(lambda row: row.line.gap <= usual, rows[last + 1 : last + 1 + _FURTHEST])
    return [rows[index] for index in above], list(below)


def line_numbers(block: Rows) -> range:
    return range(block[0].line.number, block[-1].line.number + 1)


def without_words(block: Rows, stop_at: int) -> Rows:
    """Return the block without the words at its end: COW is one below CAT, OXX and WXX. Keep `stop_at` rows."""
    if block[0].style == SOLID and block[0].width > 2 and len(block) * block[0].width <= _SMALL:
        for cut in range(max(2, stop_at, len(block) - _CLOSE_LOOKS), len(block)):
            if _holds(block[:cut], block[cut : cut + 1]) and _holds(block[:cut], block[cut:]):
                return block[:cut]
    return block


def folded(run: Rows, width: int) -> Rows:
    """Return a run of letters, given one a line or all on one, as rows of this width."""
    cells = [cell for row in run for cell in row.cells]
    lines = [row.line for row in run for _ in row.cells]
    rows: Rows = []
    for start in range(0, len(cells), width):
        part = cells[start : start + width]
        # The first row gets the run's first line and the last row its last, so that the block spans them all.
        line = lines[start + len(part) - 1] if rows else lines[0]
        rows.append(Row(line.with_text("".join(part)), SOLID, packed(part)))
    return rows


def _folded_by_words(run: Rows, maybe_words: Sequence[str]) -> Rows:
    """Fold a column of letters into rows, at the width where most words are found. In a tie, the squarest wins."""
    count = len(run)
    widths = [width for width in range(2, count // 2 + 1) if not count % width]
    found = {width: len(witness(folded(run, width)).found(maybe_words)) for width in widths}
    best = max(widths, key=lambda width: (found[width], -abs(width - count // width)), default=0)
    if not best or not (found[best] or best * best == count):
        raise no_width(run)
    return folded(run, best)


def _is_candidate(block: Rows, lines: int) -> bool:
    if not any(has_letters(row.text) for row in block):
        return False
    if block[0].style != SOLID:
        return len(block) > 1 or not block[0].beside
    with_spaces = sum(" " in row.cells for row in block)  # as phrases have
    fewest = 2 if block[0].beside else min(2, lines)
    return len(block) >= max(fewest, 2 * with_spaces) and block[0].width > 1


def _paragraphs(rows: Sequence[Row], usual_gap: int) -> list[Rows]:
    return split_when(rows, lambda _, row: row.line.gap > usual_gap)


def _pieces(run: Rows, look: bool) -> Iterator[Rows]:
    """Yield the run cut at its wider gaps, except where the same grid goes on. With `look`, words are searched for."""
    piece, *paragraphs = _paragraphs(run, min((row.line.gap for row in run[1:]), default=0))
    for index, paragraph in enumerate(paragraphs):
        if _goes_on(piece, paragraph, look=look and index < _CLOSE_LOOKS):
            piece += paragraph
        else:
            yield piece
            piece = paragraph
    yield piece


def _goes_on(above: Rows, below: Rows, look: bool) -> bool:
    """Return whether the gap is a stray blank line, and not the start of a second grid or of the words."""
    width = len(above[-1].initials.strip())
    are_two_grids = len(below) == len(above) and len(above) + len(below) > 1.5 * width
    is_title = len(above) == 1 and len(below) >= width  # such as `W O R D S`
    if below[0].width != above[-1].width or are_two_grids or is_title:
        return False
    if above[0].style != SOLID or width >= WIDER_THAN_WORDS or not look:
        return True
    return _are_both_rows(above, below, width)


def _are_both_rows(above: Rows, below: Rows, width: int) -> bool:
    """Return whether run-together lines of one width are rows on both sides of a gap, and not words on one."""
    if (len(above) + len(below)) * width <= _SMALL and (_holds(above, below) or _holds(below, above)):
        return False
    is_title = len(above) == 1 and len(below) > 1
    if is_title or casing(above[-1].text) != casing(below[0].text):
        return False
    is_short_of_square = len(above) < width
    return is_short_of_square or (width >= _UNLIKELY_WORDS and len(below) > 1)


def _holds(grid: Rows, words: Rows) -> bool:
    """Return whether these lines are that grid's words, of which some may be missing."""
    texts = tokens([row.text for row in words if len(set(row.cells)) > 1 and row.text.isalnum()])
    return len(grid) > 1 and witness(grid).holds_some(texts)


def _trimmed(block: Rows) -> Rows:
    """Return the block without a title or label at its ends that happens to be as wide, as `Pet` above `CAT`."""
    if block[0].style != SOLID or len(block) < 3:
        return block
    kept = [index for index, row in enumerate(block) if not _is_title_or_label(row.text)]
    if len(kept) < 2:
        return block
    middle = block[kept[0] : kept[-1] + 1]
    return middle if len(middle) == len(kept) else block


def _is_title_or_label(text: str) -> bool:
    """To Python, the tip of a shape, `..P..`, is in title case too."""
    return (text.istitle() and not text.isupper()) or bool(_PROSE.fullmatch(text[:999]))
