"""Takes off the numbers or letters that name a grid's rows and columns."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from string import ascii_uppercase

from solver.notes import Routine
from solver.reading.text.grid.rows import SOLID, as_row
from solver.reading.text.lines import Line, has_letters

_NUMBER = re.compile(r"([\s,;|]*+)(\d{1,4})(?!\d)[.):]?(?: *+\|)?")
_LETTER = re.compile(r"([\s,;|]*+)([A-Z])\b[.):]?(?: *+\|)?")


def without_numbering(lines: list[Line]) -> tuple[list[Line], tuple[str, ...]]:
    """Return the lines, and a note if any labels were taken off."""
    bare = _unlabelled(lines, _NUMBER)
    if not bare and any(counts_up(_labels(line)) for line in lines if _NUMBER.match(line.text)):
        bare = _unlabelled(lines, _LETTER)  # rows A, B, C come only with columns 1, 2, 3
    result = [bare.get(line.number, line) for line in lines]
    pairs = pairwise(line for line in result if has_letters(line.text))
    headers = {above.number for above, below in pairs if _heads(above, below, below.number in bare)}
    note = Routine("The labels of the grid's rows and columns were left out.")
    return [line for line in result if line.number not in headers], (note,) if bare or headers else ()


def _unlabelled(lines: Sequence[Line], label: re.Pattern[str]) -> dict[int, Line]:
    """Return the rows whose labels count up, as in `1 C A T`, without them."""
    rows: dict[int, Line] = {}
    for _, group in groupby(lines, lambda line: bool(label.match(line.text)) and not counts_up(_labels(line))):
        run = [(line, match) for line in group if (match := label.match(line.text))]
        if counts_up([match[2] for _, match in run], may_be_letters=True):
            bare = {line.number: line._replace(text=match[1] + line.text[match.end() :]) for line, match in run}
            widths = {len(text) if (text := line.text.strip()).isalpha() else 0 for line in bare.values()}
            is_solid = len(widths) == 1 and min(*widths, len(bare)) > 6  # a list's words differ in length
            rows |= bare if is_solid or all(map(_lettered_width, bare.values())) else {}
    return rows


def _heads(above: Line, below: Line, is_labelled: bool) -> bool:
    """Return whether the line above names the columns of the row below."""
    if not is_labelled and not _NUMBER.match(above.text):
        return False
    width = _lettered_width(below)
    labels = _labels(above)[: width + 1]
    labels = labels[:-1] if labels[width:] and labels[-1].isalpha() and len(labels[-1]) > 1 else labels
    return len(labels) == width and counts_up(labels, may_be_letters=is_labelled)


def _labels(line: Line) -> list[str]:
    return re.findall(r"\w+", line.text[:9999])


def counts_up(labels: Sequence[str], may_be_letters: bool = False) -> bool:
    """`0 1 2` and `A B C` do. Numbers may start again at 0 after 9."""
    counts = (all(n.lstrip("0") in (str(i or ""), str(i % 10 or "")) for i, n in enumerate(labels, k)) for k in (0, 1))
    is_alphabet = may_be_letters and "".join(labels[:26]).upper() == ascii_uppercase[: len(labels)]
    return len(labels) > 2 and (is_alphabet or any(counts))


def _lettered_width(line: Line) -> int:
    """Return how many cells a row of separated letters fills, or 0 for any other line."""
    row = as_row(line)
    return 0 if row.style == SOLID or row.cells.lstrip()[:2].isdigit() else row.width - row.cells.count(" ")
