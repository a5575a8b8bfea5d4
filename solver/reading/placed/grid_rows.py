"""Finds rows of the grid among the text of a list's photo. They would pass for words, and be found."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from solver.grid import Grid
from solver.reading.gaps import split_when
from solver.reading.placed.columns import Caption

_ALIKE = 0.75  # the share of a line's letters that stand in the row, in their order
_WHOLE_ROW = 0.9
_MANY = 24  # letters; listed words may fill a few short rows, one below another
_SPACED = 0.85  # heights of a line from one letter to the next; no word is set so widely
_LARGEST = 100  # rows or columns of a grid that a photo can show


def without_grid_rows(captions: Sequence[Caption], grid: Grid) -> list[Caption]:
    """Return the captions without lines that spell a row, and are widely spaced or go on with the next rows."""
    if max(grid.rows, grid.cols) > _LARGEST:
        return list(captions)
    lines = split_when(sorted(captions, key=lambda caption: caption.middle), _is_next_line)
    rows = _rows_among(lines, list(map(_letters, grid.lines())))
    # Half a row that the picture's edge cuts spells nothing.
    halves = {n for n, line in enumerate(lines) if rows & {n - 1, n + 1} and all(each.cut for each in line)}
    return [caption for n, line in enumerate(lines) if n not in rows | halves for caption in line]


def _rows_among(lines: Sequence[Sequence[Caption]], rows: list[str]) -> set[int]:
    spaced = {n for n, line in enumerate(lines) if _is_spaced(line)}
    is_list_spaced = 2 * len(spaced) > len(lines)
    # Of widely spaced letters, the detector may give only a few.
    found = {n for n in spaced if _rows_like(lines[n], rows, _WHOLE_ROW if is_list_spaced else 0)}
    spelled = {n: rows_like for n, line in enumerate(lines) if (rows_like := _rows_like(line, rows, _WHOLE_ROW))}
    for run in split_when(
        list(spelled), lambda a, b: b > a + 1 or all(row + 1 not in spelled[b] for row in spelled[a])
    ):
        if len(run) > 1 and len(run) * len(rows[0]) >= _MANY:
            found.update(run)
    return found


def _is_next_line(above: Caption, below: Caption) -> bool:
    return below.middle - above.middle > above.height / 2


def _rows_like(line: Sequence[Caption], rows: list[str], share: float) -> set[int]:
    """Return the rows of which the line spells at least this share."""
    text = "".join(_letters(caption.text) for caption in sorted(line, key=lambda caption: caption.left))
    shared = (sum(block.size for block in SequenceMatcher(None, text, row).get_matching_blocks()) for row in rows)
    return {n for n, count in enumerate(shared) if count >= max(1, _ALIKE * len(text), share * len(rows[n]))}


def _is_spaced(line: Sequence[Caption]) -> bool:
    width = sum((caption.right - caption.left) / caption.height for caption in line if caption.text)
    return width > _SPACED * sum(len(_letters(caption.text)) for caption in line)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
