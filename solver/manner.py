"""Writes a correction in the grid's own manner.

A letter matches its plain spelling only while the grid lacks it. So one `É` in a grid without accents would lose
every other word that has an `é`.
"""

from collections.abc import Sequence
from dataclasses import replace

from solver.cells import EMPTY, count_cells, is_letter
from solver.errors import PuzzleError, quoted
from solver.grid import Grid
from solver.model import Options, Puzzle
from solver.search.alphabet import Alphabet, simplified
from solver.solution import solve

DOT = "."  # is typed for an empty cell, which could not be seen
_OWN_LETTERS = "ñ"  # a grid without accents has these all the same


def cell_in_manner(grid: Grid, row: int, col: int, typed: str, options: Options) -> str:
    """Return the letter in the case of its row, and plain if the grid has no accents and the cell needs another."""
    if typed == DOT:
        return _blank_of(grid)
    is_only_accent_new = simplified(typed) == simplified(grid[row, col])
    is_grid_plain = not any(map(has_accent, grid.symbols))
    if is_grid_plain and not (options.exact or is_only_accent_new or typed.lower() in _OWN_LETTERS):
        typed = plain_cell(typed) if count_cells(plain_cell(typed)) == count_cells(typed) else typed
    return _in_case_of("".join(grid.row(row)), typed, Alphabet(grid.symbols, options.exact))


def grid_in_manner(old: Grid, typed: Grid, options: Options) -> Grid:
    """Return the typed grid with empty cells as the old one has them, and in its case, unless most is in another."""
    alphabet, letters = Alphabet(old.symbols, options.exact), "".join(old.symbols)
    cased = [_in_case_of(letters, cell, alphabet) for cell in typed.symbols]
    is_case_kept = not options.exact and (typed.symbols == cased)[typed.codes].mean() > 0.5
    written = dict(zip(typed.symbols, cased if is_case_kept else typed.symbols, strict=True)) | {DOT: _blank_of(old)}
    return typed.respelled(written.__getitem__)


def _in_case_of(others: str, cell: str, alphabet: Alphabet) -> str:
    if others.isupper():
        return alphabet.capital(cell)
    return cell.lower() if others.islower() and len(cell.lower()) == len(cell) else cell


def _blank_of(grid: Grid) -> str:
    """Return what the grid has in an empty cell. Some files draw theirs as dots."""
    return DOT if DOT in grid.symbols and EMPTY not in grid.symbols else EMPTY


def without_harmful_accents(puzzle: Puzzle, new: Grid, options: Options) -> tuple[Grid, list[str]]:
    """Return the new grid with those letters plain that the old one lacks and that would lose words; and those."""
    old = Alphabet(puzzle.grid.symbols, exact=False)
    added = [] if options.exact else [cell for cell in new.symbols if has_accent(cell) and not old.holds(cell)]
    if not added:
        return new, []
    lost = _found(puzzle, with_plain(new, added), options) - _found(puzzle, new, options)
    lost &= _found(puzzle, puzzle.grid, options)
    letters = {letter for word in lost for letter in Alphabet(new.symbols, exact=False).letters(word)}
    harmful = [cell for cell in added if letters.issuperset(Alphabet([cell], exact=False).letters(cell))]
    harmful = harmful or (added if lost else [])  # `İ` changes what every `i` and `I` match
    for cell in harmful:
        if count_cells(plain_cell(cell)) > count_cells(cell):
            spelt = f"this grid spells {quoted(cell)} as {quoted(plain_cell(cell))}, as in {quoted(min(lost))}"
            raise PuzzleError(f"{spelt}. Give each of those letters a cell of its own.")
    return with_plain(new, harmful), harmful


def has_accent(cell: str) -> bool:
    """Return whether the cell has a plainer spelling, as `ß` and a Hebrew final letter have too."""
    return is_letter(cell) and simplified(cell) not in (cell.lower(), "")


def plain_cell(cell: str) -> str:
    if not has_accent(cell):
        return cell
    return simplified(cell).upper() if cell.isupper() else simplified(cell)


def with_plain(grid: Grid, cells: Sequence[str]) -> Grid:
    return grid.respelled(lambda cell: plain_cell(cell) if cell in cells else cell)


def _found(puzzle: Puzzle, grid: Grid, options: Options) -> set[str]:
    solution = solve(replace(puzzle, grid=grid), replace(options, first=True, check=False, apart=False))
    return set(solution.words).difference(solution.not_found)
