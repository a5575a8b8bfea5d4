"""A line that touches the grid is a word, a title, or a damaged row. A damaged row is refused."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from solver.cells import is_cell
from solver.errors import PuzzleError, counted, quoted
from solver.reading.blocks import casing
from solver.reading.evidence import SAMPLE, Evidence
from solver.reading.lines import has_letters
from solver.reading.rows import SOLID, Row, as_row

_NEAR = 2  # a row is seldom mistyped by more letters than this


def touching(block: Sequence[Row], rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Return the lines above and below that no wider gap sets apart from the block, nearest first."""
    usual = min((row.line.gap for row in block[1:]), default=0)
    first, last = rows.index(block[0]), rows.index(block[-1])
    above = takewhile(lambda index: rows[index + 1].line.gap <= usual, range(first - 1, -1, -1))
    below = takewhile(lambda row: row.line.gap <= usual, rows[last + 1 : last + 1 + SAMPLE])
    return [rows[index] for index in islice(above, SAMPLE)], list(below)


def check_edges(block: Sequence[Row], rows: Sequence[Row], evidence: Evidence) -> None:
    for edge, side in zip((block[0], block[-1]), touching(block, rows), strict=True):
        if not side or side[0].cells.endswith(":"):
            continue
        if _has_words_beside(side[0], edge, evidence):
            raise PuzzleError("words beside the grid cannot be read. Move them below it.", side[0].line.number)
        if edge.style != SOLID:
            _check_separated(edge, side, evidence)
        elif _is_damaged(block, edge, side, evidence):
            raise PuzzleError(
                f"this row has {counted(side[0].width, 'cell')}, but the rows beside it have {edge.width:,}. "
                "If it is not a row, set it apart from the grid with a blank line.",
                side[0].line.number,
            )


def long_cell(row: Row) -> PuzzleError:
    tokens = _tokens(row)
    token = next((token for token in tokens if not is_cell(token)), None)
    if token is None:
        return PuzzleError("this row's cells are not separated like those of the other rows.", row.line.number)
    return PuzzleError(f"{quoted(token)} stands where the grid needs a cell of one letter.", row.line.number)


def _has_words_beside(row: Row, edge: Row, evidence: Evidence) -> bool:
    start, *rest = re.split(r"\s{2,}|\t", row.line.text.strip()[:9999], maxsplit=1)
    is_row = bool(rest) and as_row(row.line._replace(text=start)).shape == edge.shape
    return is_row and not evidence.found([start]) and edge.width > 3


def _check_separated(edge: Row, side: Sequence[Row], evidence: Evidence) -> None:
    tokens = _tokens(side[0])
    singles = sum(map(is_cell, tokens))
    grid_resumes = len(side) > 1 and side[1].shape == edge.shape and has_letters(side[1].cells)
    slipped = len(tokens) >= max(2, edge.width - 1) and singles and len("".join(tokens)) <= edge.width + 1
    if (grid_resumes or slipped or singles > max(1, edge.width // 2)) and not evidence.found([side[0].cells]):
        raise long_cell(side[0])


def _is_damaged(block: Sequence[Row], edge: Row, side: Sequence[Row], evidence: Evidence) -> bool:
    line = side[0]
    texts = [row.line.text for row in side]
    parts = re.findall(r"\w{3,}", line.line.text[:999])
    found = evidence.found([*texts, *parts])
    if line.width == edge.width or texts[0] in found or (len(parts) > 1 and found.intersection(parts)):
        return False
    near = abs(line.width - edge.width) <= _NEAR
    grid_resumes = len(side) > 1 and side[1].shape == edge.shape and texts[1] not in found
    words_follow = 3 * len(found.intersection(texts)) >= len(texts)
    if len(block) + 1 == edge.width > 2 * _NEAR and line.cells.isalnum() and casing(line.cells) == casing(edge.cells):
        return True  # just the row that a square grid lacks
    if grid_resumes and ((near and edge.width > 2 * _NEAR) or not words_follow):
        return True
    if words_follow or (line.cells.istitle() and not edge.cells.istitle()) or not _same_case(line, edge):
        return False
    is_below = line.line.number > edge.line.number
    return near or (is_below and line.cells.isalnum())


def _same_case(one: Row, other: Row) -> bool:
    return not any(a and b for a, b in zip(casing(one.cells), casing(other.cells)[::-1], strict=True))


def _tokens(row: Row) -> list[str]:
    return re.findall(r"""[^\s,;|"']+""", row.line.text[:99_999])
