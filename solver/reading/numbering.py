"""Takes off the numbers that some grids have above and beside their letters."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from string import ascii_uppercase

from solver.reading.lines import Line
from solver.reading.rows import SOLID, as_row

_ROW_NUMBER = re.compile(r"\s*+(\d{1,4})(?!\d)[.):]?\s*+[,;|]?")


def without_numbering(lines: list[Line]) -> tuple[list[Line], tuple[str, ...]]:
    """Return the lines, and a note if any numbers were taken off."""
    bare = {line.number: line for line in _unnumbered_rows(lines)}
    result = [bare.get(line.number, line) for line in lines]
    headers = {above.number for above, below in pairwise(result) if _heads(above, below, below.number in bare)}
    note = "The numbers of the grid's rows and columns were left out."
    return [line for line in result if line.number not in headers], (note,) if bare or headers else ()


def _unnumbered_rows(lines: Sequence[Line]) -> list[Line]:
    """Return the rows whose numbers count up, without them."""
    rows = []
    for numbered, group in groupby(lines, lambda line: bool(_ROW_NUMBER.match(line.text))):
        run = [line for line in group if numbered and not _counts_up(_labels(line))]
        parts = [_ROW_NUMBER.split(line.text, maxsplit=1)[1:] for line in run]
        if _counts_up([number for number, _ in parts]):
            bare = [line._replace(text=rest) for line, (_, rest) in zip(run, parts, strict=True)]
            rows += bare if all(map(_lettered_width, bare)) else []
    return rows


def _heads(above: Line, below: Line, is_numbered: bool) -> bool:
    """Return whether the line above names the columns of the row below."""
    if not is_numbered and not _ROW_NUMBER.match(above.text.lstrip(",;|")):
        return False
    labels = _labels(above)
    is_alphabet = is_numbered and "".join(labels).upper() == ascii_uppercase[: len(labels)] and len(labels) > 2
    fits = len(labels) > 2 and len(labels) == _lettered_width(below)
    return fits and (_counts_up(labels) or (is_alphabet and above.text[0] in " \t,;|"))


def _labels(line: Line) -> list[str]:
    return re.findall(r"\w+", line.text[:9999])


def _counts_up(numbers: Sequence[str]) -> bool:
    counts = (all(n.lstrip("0") == str(i or "") for i, n in enumerate(numbers, first)) for first in (0, 1))
    return len(numbers) > 2 and any(counts)


def _lettered_width(line: Line) -> int:
    """Return the width of a row of separated letters, or 0 for any other line."""
    row = as_row(line)
    return 0 if row.style == SOLID or any(map(str.isdigit, row.cells)) else row.width
