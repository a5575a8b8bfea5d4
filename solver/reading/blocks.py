"""Which lines are the grid, when no size line says so."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from solver.errors import PuzzleError
from solver.model import Grid
from solver.reading.evidence import Evidence, sample
from solver.reading.lines import has_letters
from solver.reading.rows import SOLID, Row

Block = list[Row]
MOST_RIVALS = 4
WIDER_THAN_WORDS = 30
_UNLIKELY_WORDS = 8  # several words of just this length, none in the grid, are rows
_MOST_CLOSE_LOOKS = 60  # each costs a search
_SMALL = 10_000  # cells
_PHRASE = re.compile(r"\S{3,}(?: \S{3,})+")


def find_blocks(rows: Sequence[Row]) -> list[Block]:
    """Return the blocks of lines that could be the grid, the likeliest first."""
    runs = (list(run) for _, run in groupby(rows, _kind))
    largest = sorted((run for run in runs if _is_candidate(run, rows)), key=_weight, reverse=True)
    pieces = [_trimmed(piece) for run in largest[:MOST_RIVALS] for piece in _pieces(run)]
    blocks = sorted((b for b in pieces if _is_candidate(b, rows)), key=_weight, reverse=True)[:MOST_RIVALS]
    if not blocks:
        raise PuzzleError("no grid was found. A grid is two or more lines with the same number of letters.")
    if len(blocks) > 1 and blocks[0][0].width < WIDER_THAN_WORDS:
        blocks.sort(key=lambda block: _words_held(block, rows), reverse=True)
    return blocks


def witness(block: Sequence[Row]) -> Evidence:
    width = max(row.width for row in block)
    if width * len(block) > 4 * sum(row.width for row in block):  # too ragged to be worth padding
        block, width = block[:1], block[0].width
    return Evidence(Grid([row.cells + " " * (width - row.width) for row in block]))


def casing(text: str) -> tuple[bool, bool]:
    return text.isupper(), text.islower()


def _kind(row: Row) -> tuple[str, int]:
    """Separated cells show a row by themselves; run-together rows show only by their equal width."""
    return row.style, row.width if row.style == SOLID else 0


def _is_candidate(block: Block, rows: Sequence[Row]) -> bool:
    if not any(has_letters(row.cells) for row in block):
        return False
    if block[0].style != SOLID:
        return True
    spaced_out = sum(" " in row.cells for row in block)
    return len(block) >= min(2, len(rows)) and spaced_out * 2 <= len(block) and block[0].width > 1


def _weight(block: Block) -> int:
    letters = sum(len(row.cells) - sum(map(row.cells.count, " .-*_")) for row in block)
    return letters * (10 if block[0].style != SOLID and len(block) > 1 else 1)


def _words_held(block: Block, rows: Sequence[Row]) -> int:
    """Return how many words from the rest of the file are in this block."""
    first, last = block[0].line.number, block[-1].line.number
    others = sample([row.line.text[:999] for row in rows if not first <= row.line.number <= last])
    return len(witness(block).found(word for text in others for word in re.findall(r"\w{3,}", text)))


def _pieces(run: Block) -> Iterator[Block]:
    """Yield the run cut at its wider gaps, except where the same grid goes on below the gap."""
    usual = min((row.line.gap for row in run[1:]), default=0)
    paragraphs: list[Block] = []
    for row in run:
        if row.line.gap > usual or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(row)
    piece = paragraphs[0]
    for index, paragraph in enumerate(paragraphs[1:]):
        if _goes_on(piece, paragraph, look=index < _MOST_CLOSE_LOOKS):
            piece += paragraph
        else:
            yield piece
            piece = paragraph
    yield piece


def _goes_on(above: Block, below: Block, look: bool) -> bool:
    width, complete = above[-1].width, len(above) >= above[-1].width
    if below[0].width != width or (complete and len(below) == len(above)):
        return False
    if above[0].style != SOLID or width >= WIDER_THAN_WORDS or not look:
        return True
    if (len(above) + len(below)) * width <= _SMALL and (_holds(above, below) or _holds(below, above)):
        return False
    if len(above) == 1 < len(below):  # a title
        return False
    same_case = casing(above[-1].cells) == casing(below[0].cells)
    return same_case and (not complete or (width >= _UNLIKELY_WORDS and len(below) > 1))


def _holds(grid: Block, words: Block) -> bool:
    """Return whether at least half of these lines are words of that grid."""
    texts = [row.cells for row in words if len(set(row.cells)) > 1]
    return len(grid) > 1 and 2 * witness(grid).share(texts) * len(texts) >= len(words)


def _trimmed(block: Block) -> Block:
    """Return the block without a title, a label or words at its ends that happen to be as wide as the grid."""
    if block[0].style != SOLID or len(block) < 3:
        return block
    start = len(list(takewhile(_is_prose, block)))
    stop = len(block) - len(list(takewhile(_is_prose, reversed(block))))
    rows = block[start:stop]
    return rows if len(rows) > 1 and not any(map(_is_prose, rows)) else block


def _is_prose(row: Row) -> bool:
    text = row.cells
    return (
        text.endswith(":")
        or (not text.isupper() and text[:1].isupper() and text.title() == text)
        or bool(_PHRASE.fullmatch(text))
    )


def without_words(block: Block, stop_at: int) -> Block:
    """Return a run-together block without its last lines, if those are words of the lines above.

    At least `stop_at` rows stay.
    """
    if block[0].style == SOLID and block[0].width > 2 and len(block) * block[0].width <= _SMALL:
        for cut in range(max(2, stop_at, len(block) - _MOST_CLOSE_LOOKS), len(block)):
            if _holds(block[:cut], block[cut : cut + 1]) and _holds(block[:cut], block[cut:]):
                return block[:cut]
    return block
