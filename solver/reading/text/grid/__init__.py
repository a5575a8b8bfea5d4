"""Lines -> grids, and the lines that are left around them."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from solver import limits
from solver.cells import joined, may_be_cell
from solver.errors import PuzzleError, counted
from solver.model import Grid
from solver.notes import Routine
from solver.reading.repeats import SeenGrids
from solver.reading.text.evidence import Evidence, tokens
from solver.reading.text.grid import damage
from solver.reading.text.grid.locate import WIDER_THAN_WORDS, find_blocks, folded, position, touching, without_words
from solver.reading.text.grid.numbering import without_numbering
from solver.reading.text.grid.rows import SOLID, as_row, candidate_rows
from solver.reading.text.grid.shape import Block, as_typed, check_shape_size, in_columns, witness
from solver.reading.text.grid.size import Size, find_size, numbers_in
from solver.reading.text.lines import Line, skipped_note, span
from solver.reading.text.words.non_words import ANSWERS

_RIVALS = 4  # blocks that are tried as the main grid
_NAMED_ANSWERS = 4
_NEARBY = 30  # lines on each side of a block in which its words are looked for
_FEW_ROWS = 6  # fewer run-together rows may as well be words


class Found(NamedTuple):
    """A grid, and the block of lines that it was read from."""

    block: Block
    evidence: Evidence
    notes: tuple[str, ...]
    size: Size | None = None
    extra_row: PuzzleError | None = None

    @property
    def numbers(self) -> range:
        return _numbers(self.block)


def find_grids(lines: list[Line], listed: Sequence[str]) -> tuple[list[Found], list[Line]]:
    """Return the grids in order, and the other lines. `listed` is what may be words in a separate list."""
    lines, notes = without_numbering(lines)
    rows, asides = candidate_rows(lines)
    size = find_size(rows)
    main = _sized(rows, size) if size else _likeliest(rows, listed)
    others = [row for row in rows if row.line.number not in main.numbers]
    grids, repeats = _without_repeats([main, *_further(main, others, rows)])
    notes += _answers_notes(repeats)
    notes += skipped_note([line for line in asides if line.text.strip(' \t,;"')], "a rule or comment", Routine)
    taken = {number for found in grids + repeats for number in found.numbers}
    taken.update(line.number for found in grids if found.size for line in found.size.lines)
    rest = [row.line for row in others if row.line.number not in taken]
    answers = _answer_text(grids[-1], repeats, others, rest)
    notes += skipped_note(answers, "part of the answers")
    return [found._replace(notes=found.notes + notes) for found in grids], sorted(set(rest) - set(answers))


def _answers_notes(repeats: list[Found]) -> tuple[str, ...]:
    """Return a note for each grid of answers. Every puzzle of the file gets these, so many are only counted."""
    spans = [span([row.line for row in one.block]) for one in repeats]
    if len(spans) > _NAMED_ANSWERS:
        return (Routine(f"Skipped {len(spans):,} grids of answers, the first on {spans[0]}."),)
    return tuple(Routine(f"Skipped a grid of answers on {lines}.") for lines in spans)


def _answer_text(last: Found, repeats: list[Found], others: Block, text: list[Line]) -> list[Line]:
    """Return loose letters in cells, as `,,A,,T`, and all that follows a closing grid of answers."""
    loose = {row.line for row in others if row.style == last.block[0].style not in " " and not row.beside}
    start = min((one.numbers.start for one in repeats if one.numbers.start > last.numbers.start), default=inf)
    before = ([line.text for line in text if first < line.number < start] for first in (0, last.numbers.start))
    if repeats and max(last.evidence.share(tokens(texts)) for texts in before) < 0.4:
        start = inf  # the words are still to come
    heading = [line for line in text if line.number < start < inf][-1:]
    loose.update(line for line in heading if ANSWERS.match(line.text))
    return [line for line in text if line in loose or line.number > start]


def exact_grid(lines: Sequence[Line]) -> Grid:
    """Return the grid of which every line is a row."""
    spaced = [line.text.split(" ") for line in lines]
    if len(set(map(len, spaced))) == 1 < len(spaced[0]) and all(map(may_be_cell, set().union(*spaced))):
        return Grid(["".join(map(joined, cells)) for cells in spaced])
    rows = [as_typed(row) if row.beside else row for row in map(as_row, lines)]
    return damage.checked_grid(in_columns(rows, None), None)


def _sized(rows: Block, size: Size) -> Found:
    """Return the rows right below the size line, or else a block further down that has just that size."""
    below, cells = rows[position(rows, size.lines[-1]) + 1 :], size.rows * size.cols
    run = below[:cells] if below and below[0].width == 1 else below[:1]
    if min(size[:2]) > 1 and sum(row.width for row in run) == cells and len({row.shape for row in run}) == 1:
        return _checked(folded(run, size.cols), size)
    try:
        found = _checked(damage.first_rows(below, size), size)
    except PuzzleError:
        if lower := _below_words(below, size):
            return _checked(lower, size)
        raise
    extra, is_solid = touching(found.block, below)[1], found.block[-1].style == SOLID
    alike = [as_typed(row) for row in extra] if is_solid else [r for r in extra[:1] if r.style == below[0].style]
    error = damage.extra_row(alike, size, found.evidence)
    if error and (not is_solid or len(below) > size.rows + len(extra)):  # or else they may be the words
        raise error
    return found._replace(extra_row=error)


def _below_words(rows: Block, size: Size) -> Block | None:
    """Return a block of the right size, if what stands above it is a label or its words and no damaged grid."""
    for block in find_blocks(rows, ())[:_RIVALS]:
        above = [row.line.text for row in rows[: position(rows, block[0].line)]]
        words = tokens([text for text in above if not text.rstrip().endswith(":")])
        fits = len(block) == size.rows and all(row.width == size.cols for row in block)
        if above and fits and (not words or witness(block).share(words) > 0.5):
            return block
    return None


def _likeliest(rows: Block, listed: Sequence[str]) -> Found:
    """Return the block that holds most of the other lines' words, or else the heaviest."""
    clues = [*listed, *tokens([row.line.text for row in rows if row.width > 1])]
    if not (blocks := find_blocks(rows, clues)[:_RIVALS]):
        raise damage.NoGrid(damage.NoGrid.CAUSE)
    if len(blocks) > 1 and blocks[0][0].width < WIDER_THAN_WORDS:
        blocks.sort(key=lambda block: -len(witness(block).found(set(clues) - {row.cells for row in block})))
    return _unsized(blocks[0], rows, may_end_in_words=not listed)


def _unsized(block: Block, rows: Block, may_end_in_words: bool = True) -> Found:
    """Return the grid of a block without the words at its ends, unless a damaged row touches it."""
    above, below = touching(block, rows)
    if below or (may_end_in_words and not above and block[-1].line.number == rows[-1].line.number):
        block = without_words(block, stop_at=2 if below else block[0].width)
    block = without_words(block[::-1], stop_at=2)[::-1] if above else block
    found, sides = _checked(block, None), touching(block, rows)
    with damage.keeping(block, None):
        for edge, side in zip((block[0], block[-1]), sides, strict=True):
            damage.check_edge(block, edge, side, found.evidence)
    return found._replace(notes=(_size_note(found, [side[0] for side in sides if side]), *found.notes))


def _size_note(found: Found, neighbours: Block) -> str:
    """Return where the grid was read from, with advice if that is a guess."""
    grid, lines = found.evidence.grid, span([row.line for row in found.block])
    note = f"There is no size line; the grid was read from {lines} as {counted(grid.rows, 'row')} of {grid.cols:,}."
    texts = {row.cells for row in neighbours if row.cells.isalnum() and row.width > 1}
    if len(found.numbers) >= grid.rows * grid.cols:  # one letter a line
        return f"{note} If that is wrong, put a line ROWS COLS above it."
    if found.block[0].style == SOLID and texts - found.evidence.found(texts):
        return f"{note} Nothing sets it apart from the lines beside it: if that is wrong, put a blank line there."
    return Routine(note)


def _checked(block: Block, size: Size | None) -> Found:
    with damage.keeping(block, size):
        rows = in_columns(block, size)
        check_shape_size(rows)
        evidence = Evidence(damage.checked_grid(rows, size))
        damage.check_beside(rows, evidence)
    note = "The rows differ in length, so the gaps in them were read as empty cells."
    is_ragged = block[0].style in " " and len({len(row.line.text.rstrip()) for row in block}) > 1
    return Found(rows, evidence, damage.hole_note(rows) or (note,) * (is_ragged and " " in evidence.grid.symbols), size)


def _further(main: Found, others: Block, rows: Block) -> Iterator[Found]:
    """Yield the file's other grids."""
    taken, first = set(main.numbers), main.evidence.grid
    blocks = find_blocks([row for row in others if row.width > 1 or row.style != SOLID], ())
    count = 1 + len({block[0].line.number for block in blocks if _looks_like_grid(block)})
    limits.FREE_GRIDS.check(count, "the file has about", "Split it into several files.")
    for block in blocks:
        start, height, width = position(rows, block[0].line), len(block), len(block[0].cells)
        is_sized = start and numbers_in(rows[start - 1].line.text) in ([height, width], [height])
        size = Size(height, width, (rows[start - 1].line,)) if is_sized else None
        is_alike = (height, width) == (first.rows, first.cols)
        if height < max(2, min(3, first.rows)) or not taken.isdisjoint(_numbers(block)):
            continue
        nearby = rows[max(0, start - _NEARBY) : start] + rows[start + height : start + height + _NEARBY]
        if not _is_grid(block, main, is_alike, size, nearby):
            continue
        try:
            yield _checked(block, size) if size or is_alike else _unsized(block, rows)
            taken.update(_numbers(block))
        except PuzzleError:
            if height >= _FEW_ROWS:  # a few odd lines are only text
                raise


def _looks_like_grid(block: Block) -> bool:
    if block[0].style == SOLID:
        return min(len(block), block[0].width) >= _FEW_ROWS
    return len(block) > 1


def _is_grid(block: Block, main: Found, is_alike: bool, size: Size | None, nearby: Block) -> bool:
    """`CAT / COW / EMU` is no second grid: that takes a size, separators or many rows, and no word of the first."""
    texts, is_solid = [row.cells for row in block], block[0].style == SOLID
    if is_alike and not (is_solid and (" " in texts[-1] or texts[-1].isalnum())):  # or answers, as `O..`
        return True
    if not is_solid:
        is_likely = sum(map(str.isalpha, "".join(texts))) >= 12
    elif not (is_likely := bool(size)) and _looks_like_grid(block):
        is_likely = is_alike or witness(block).share(tokens([row.line.text for row in nearby])) > 0.15
    return is_likely and not main.evidence.share(texts)


def _without_repeats(grids: list[Found]) -> tuple[list[Found], list[Found]]:
    """Return the grids in order, and apart from them those that only show the answers of another."""
    if len(grids) == 1:
        return grids, []
    kept, repeats, seen = list[Found](), list[Found](), SeenGrids()
    # A grid of answers masks its filler with dashes or noughts, so the one with most letters is the puzzle.
    for found in sorted(
        grids, key=lambda one: (-sum(c.isalpha() for r in one.block for c in r.cells), one.numbers.start)
    ):
        if seen.is_repeated_by(found.evidence.grid):
            repeats.append(found)
        else:
            kept.append(found)
            seen.add(found.evidence.grid)
    return sorted(kept, key=lambda found: found.numbers.start), repeats


def _numbers(block: Block) -> range:
    return range(block[0].line.number, block[-1].line.number + 1)
