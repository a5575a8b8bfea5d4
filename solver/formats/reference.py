"""The two reference formats, whose bytes never change."""

from collections.abc import Iterator

from solver.formats.lines import batched, hit_lines
from solver.solution import Solution


def listing(solution: Solution, _noun: str) -> Iterator[bytes]:
    return hit_lines(solution.hits_by_word, "$word $row $col $direction\n", origin=0)


def report(solution: Solution, noun: str) -> Iterator[bytes]:
    grid = solution.puzzle.grid
    yield f"Nbr Rows: {grid.rows}; Nbr Cols: {grid.cols}\n".encode()
    yield from batched(f"{line}\n" for line in grid.lines())
    yield from findings(solution, noun)


def findings(solution: Solution, noun: str) -> Iterator[bytes]:
    """Yield the report without its grid."""
    yield from hit_lines(solution.hits_by_list, "$word found at $row, $col: (direction = $direction)\n", origin=1)
    if solution.not_found:
        yield f"Couldn't find these {noun}:\n".encode(errors="replace")
        yield from batched(f"{word}\n" for word in solution.not_found)
