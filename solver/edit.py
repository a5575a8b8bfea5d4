"""Puzzle -> Puzzle: corrections to what is already read. Nothing here is guessed: a line is a row or a word."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from solver import limits
from solver.cells import EMPTY, FORBIDDEN_PATTERN, check_marks, is_cell, may_be_cell, packed
from solver.doubts import Part
from solver.errors import PuzzleError, quoted
from solver.grid import Grid
from solver.long_cells import is_meant_as_one
from solver.manner import DOT, cell_in_manner, grid_in_manner, has_accent, without_harmful_accents
from solver.model import Framing, Hit, Options, Piece, Puzzle, WordPlaces, first_pieces
from solver.notes import CLUES, MENDED, UNREAD_LIST, Note, notes_on, routine, without_notes_on
from solver.reading import (
    exact_grid,
    given_title,
    list_of,
    parts_by_list,
    plain_text,
    split_lines,
    typed_word,
    unique_words,
)
from solver.search.alphabet import simplified

_GRID = "The grid"  # the subject of the note that it was edited
_USUAL = Options()


def grid_text(puzzle: Puzzle) -> str:
    """Return the grid as `with_grid` reads it."""
    if puzzle.grid.has_long_cells:
        return "\n".join(" ".join(cell.replace(EMPTY, DOT) for cell in row) for row in puzzle.grid.cells())
    return "\n".join(puzzle.grid.lines()).replace(EMPTY, DOT)


def words_text(puzzle: Puzzle) -> str:
    """Return the list as `with_words` reads it. An empty text stands for the dictionary."""
    if not puzzle.words:
        return ""
    return "\n".join(dict.fromkeys(puzzle.words + puzzle.added_words))


def differs_from_picture(puzzle: Puzzle) -> bool:
    """Return whether the grid has been changed since it was read from a picture."""
    if not puzzle.as_read.picture:
        return False
    return bool(puzzle.as_read.picture.corrected or notes_on(_GRID, puzzle.noted))


def with_grid(puzzle: Puzzle, text: str, options: Options = _USUAL) -> Puzzle:
    """Return the puzzle with this grid. A doubtful cell that was left as it was stays doubtful."""
    lines = split_lines(plain_text(text))
    if not lines:
        raise PuzzleError("the grid needs at least one row.")
    old = puzzle.grid
    new, made_plain = without_harmful_accents(puzzle, grid_in_manner(old, exact_grid(lines), options), options)
    if (old.rows, old.cols) == (new.rows, new.cols):
        doubtful = tuple(cell for cell in puzzle.as_read.doubts.cells if _as_typed(old, cell) == _as_typed(new, cell))
        if puzzle.places:
            cells = product(range(new.rows), range(new.cols))
            puzzle = _corrected(puzzle, [cell for cell in cells if _as_typed(old, cell) != _as_typed(new, cell)])
    else:
        puzzle, doubtful = puzzle.with_places(None), ()
    puzzle = replace(_unmarked(puzzle), grid=_drawn_like(old, new)).with_doubts(cells=doubtful)
    puzzle = puzzle.with_doubts(grid=_still_missing(puzzle, old))
    return _edited(puzzle, _GRID, f"edited{_plain_remark(made_plain)}")


def with_changed_cells(puzzle: Puzzle, grid: Grid, cells: Sequence[tuple[int, int]]) -> Puzzle:
    """Return the puzzle with a grid that differs from its own in just these cells."""
    doubtful = tuple(cell for cell in puzzle.as_read.doubts.cells if cell not in cells)
    return _changed(replace(_corrected(puzzle, cells), grid=_drawn_like(puzzle.grid, grid)).with_doubts(cells=doubtful))


def with_whole_grid(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle without the doubt that part of its grid is missing."""
    return _edited(puzzle.with_doubts(grid=()), "The whole grid", "confirmed to be in the picture")


def with_direction(puzzle: Puzzle, right_to_left: bool) -> Puzzle:
    """Return the puzzle with its grid drawn this way. Its rows, columns and hits stay as they are."""
    return replace(puzzle, grid=puzzle.grid.drawn(right_to_left))


def with_words(puzzle: Puzzle, text: str) -> Puzzle:
    """Return the puzzle with this list. If it is longer than the old one, the unread part has been typed in."""
    listed = list_of(line.text.strip() for line in split_lines(plain_text(text)))
    words = listed.words
    is_longer = len(words) > len(puzzle.words + puzzle.added_words)
    doubtful = tuple(word for word in puzzle.as_read.doubts.words if word in words)
    kept, alike = set(words), {simplified(word): word for word in words}
    puzzle = _renamed(puzzle, lambda old: (old if old in kept else alike.get(simplified(old), old),))
    puzzle = puzzle.with_doubts(words=doubtful, list=puzzle.as_read.doubts.list and not is_longer)
    puzzle = _taken_in(replace(puzzle, words=words, added_words=()).read_with(listed_twice=listed.twice), words)
    return _edited(puzzle, "The word list", "edited")


def with_title(puzzle: Puzzle, text: str) -> Puzzle:
    return replace(puzzle, title=given_title(text))


def with_cell(puzzle: Puzzle, row: int, col: int, typed: str, options: Options = _USUAL) -> Puzzle:
    """Return the puzzle with one cell changed, or confirmed. The letter is written in the grid's own manner."""
    old, typed = puzzle.grid, _typed_cell(puzzle, row, col, typed)
    rows, cells = old.as_rows(), old.row(row)
    if typed != _as_typed(old, (row, col)):
        cells[col] = cell_in_manner(old, row, col, typed, options)
    check_marks(cells[col])
    rows[row] = packed(cells)
    new, _ = without_harmful_accents(puzzle, Grid.restored(rows), options)
    letter = _as_typed(new, (row, col))
    if new[row, col] == old[row, col]:
        outcome = f"confirmed as {quoted(letter)}"
    else:
        outcome = f"corrected to {quoted(letter)}"
        puzzle = _corrected(_unmarked(puzzle), [(row, col)])
    outcome += _plain_remark([typed] if has_accent(typed) and not has_accent(letter) else [])
    doubtful = tuple(cell for cell in puzzle.as_read.doubts.cells if cell != (row, col))
    place = f"Row {row + puzzle.as_shown.origin}, column {col + puzzle.as_shown.origin}{puzzle.origin_remark}"
    return _edited(replace(puzzle, grid=_drawn_like(old, new)).with_doubts(cells=doubtful), place, outcome)


def ignoring(puzzle: Puzzle, hits: Sequence[Hit]) -> Puzzle:
    """Return the puzzle with just these straight hits ignored."""
    return replace(puzzle, ignored=tuple(hits))


def with_word(puzzle: Puzzle, typed: str) -> Puzzle:
    word = typed_word(typed)
    return _changed(_taken_in(replace(puzzle, added_words=(*puzzle.added_words, word)), [word]))


def with_spelling(puzzle: Puzzle, word: str, typed: str) -> Puzzle:
    """Return the puzzle with one of its words spelled anew, in the same place in the list."""
    new = typed_word(typed)
    puzzle = _taken_in(_with_replaced(puzzle, word, (new,)), [new])
    if new != word:
        puzzle = puzzle.with_notes(routine(f"{quoted(word)} was respelled as {quoted(new)}."))
    return _changed(puzzle)


def without_word(puzzle: Puzzle, word: str) -> Puzzle:
    """Return the puzzle with this entry left out. Without its last one, the dictionary is searched."""
    if word in puzzle.as_read.listed_twice:
        twice = tuple(old for old in puzzle.as_read.listed_twice if old != word)
        return _edited(puzzle.read_with(listed_twice=twice), f"The second {quoted(word)}", "removed from the list")
    return _edited(_left_out(_with_replaced(puzzle, word, ()), [word]), quoted(word), "removed from the list")


def without_list(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with its whole list left out, so that the dictionary is searched."""
    emptied = replace(_without_notes_on_list(puzzle), words=()).with_doubts(words=(), list=False)
    return _edited(_left_out(emptied, puzzle.words), "The word list", "left out")


def with_piece(puzzle: Puzzle, text: str) -> Puzzle:
    """Return the puzzle with a piece that was left out at the end of its list. If there is none, this starts one."""
    word = typed_word(text)
    if _plain(word) not in (_plain(piece.text) for piece in puzzle.as_read.left_out):
        raise PuzzleError(f"{quoted(word)} is not in the text that was left out.")
    puzzle = _taken_in(replace(puzzle, words=unique_words([*puzzle.words, word])), [word])
    return _edited(puzzle, quoted(word), "added to the list")


def with_possible_words(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with every piece that may be a word in its list."""
    words = list(map(typed_word, puzzle.possible_words))
    puzzle = _taken_in(replace(puzzle, words=unique_words([*puzzle.words, *words])), words)
    return _edited(puzzle, "Text that had been left out", "added to the list")


def without_possible_words(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with the same pieces left out, none of which may be a word any more."""
    return _changed(puzzle.read_with(left_out=tuple(Piece(piece.text) for piece in puzzle.as_read.left_out)))


def _taken_in(puzzle: Puzzle, words: Sequence[str]) -> Puzzle:
    """Return a puzzle that has just got these words, without what still says that they are not in its list."""
    taken = set(map(_plain, words))
    puzzle = puzzle.read_with(
        left_out=tuple(piece for piece in puzzle.as_read.left_out if _plain(piece.text) not in taken)
    )
    return _without_notes_on_list(puzzle) if puzzle.words else puzzle


def _without_notes_on_list(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, noted=without_notes_on(UNREAD_LIST, without_notes_on(CLUES, puzzle.noted)))


def _left_out(puzzle: Puzzle, words: Sequence[str]) -> Puzzle:
    """Return the puzzle with these first among its pieces. Past the limit, possible words are the last to go."""
    removed = words[: limits.LEFT_OUT.most]
    others = [piece for piece in puzzle.as_read.left_out if piece.text not in removed]
    return puzzle.read_with(left_out=first_pieces([*map(Piece, removed), *others]))


def _plain(text: str) -> str:
    """Return what a piece and the word that is typed for it have in common."""
    return " ".join(text.casefold().split())


def _as_typed(grid: Grid, cell: tuple[int, int]) -> str:
    return grid[cell].replace(EMPTY, DOT)


def _corrected(puzzle: Puzzle, cells: Sequence[tuple[int, int]]) -> Puzzle:
    """Return the puzzle with these among the cells that its picture no longer shows as they are."""
    if not puzzle.as_read.picture:
        return puzzle
    corrected = tuple(sorted({*puzzle.as_read.picture.corrected, *cells}))
    return puzzle.read_with(picture=puzzle.as_read.picture._replace(corrected=corrected))


def _unmarked(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle without the account of its last mending, which another change of its grid may belie."""
    return replace(puzzle, noted=without_notes_on(MENDED, puzzle.noted)).shown_with(mended=())


def _still_missing(puzzle: Puzzle, old: Grid) -> tuple[Part, ...]:
    """Return the parts that may be missing yet. Nobody knows how many lines a side lacks, so the list must fit too."""
    parts = puzzle.as_read.doubts.grid
    typed = tuple(part for part in parts if _is_typed_in(part, old, puzzle.grid))
    sides = tuple(part for part in typed if part != "middle")
    unsettled = set(parts_by_list(puzzle.with_doubts(list=False), puzzle.words, Framing(sides))) if sides else ()
    return tuple(part for part in parts if part not in typed or (part in sides and part in unsettled))


def _is_typed_in(part: Part, old: Grid, new: Grid) -> bool:
    """Return whether the new grid has no hole left in the middle, or a further line on this side."""
    if part == "middle":
        return not any(cell in (EMPTY, DOT) for cell in new.symbols)
    has_grown = new.rows > old.rows if part in ("top", "bottom") else new.cols > old.cols
    return has_grown and _outer_line(old, part) not in _outer_line(new, part)


def _outer_line(grid: Grid, side: Part) -> str:
    if side in ("top", "bottom"):
        return "".join(grid.row(0 if side == "top" else grid.rows - 1))
    return "".join(row[0 if (side == "left") != grid.is_right_to_left else -1] for row in grid.cells())


def _drawn_like(old: Grid, new: Grid) -> Grid:
    """Return the new grid in the old one's direction if that was chosen, and otherwise in that of its own script."""
    return new.drawn(old.is_right_to_left) if old.is_flipped else new


def _typed_cell(puzzle: Puzzle, row: int, col: int, typed: str) -> str:
    """Return what was typed for this cell, or refuse it."""
    letter = typed.strip()
    if not letter:
        raise PuzzleError("type the cell's letter, or a dot to empty it.")
    # In a grid of single letters, two are a typing error. But a picture's cell may have lost one of its two.
    may_be_long = (
        puzzle.grid.has_long_cells or (row, col) in puzzle.as_read.doubts.cells or is_meant_as_one(letter, puzzle)
    )
    fits = may_be_cell(letter) if may_be_long else is_cell(letter)
    if not fits or FORBIDDEN_PATTERN.search(letter):
        raise PuzzleError(f"a cell holds one letter, not {quoted(letter)}.")
    return letter


def _plain_remark(letters: Sequence[str]) -> str:
    """Return what a note adds if these typed letters were written in their plain spelling."""
    return f", with {', '.join(map(quoted, letters))} made plain like the rest of the grid" if letters else ""


def _changed(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle without the warnings that hold only until its next correction."""
    return replace(puzzle, noted=tuple(note for note in puzzle.noted if note.kind != "temporary"))


def _edited(puzzle: Puzzle, subject: str, outcome: str) -> Puzzle:
    """Return the puzzle with a note on this edit, in place of any note on an earlier edit of the same subject."""
    kept = without_notes_on(subject, puzzle.noted)
    return _changed(replace(puzzle, noted=(*kept, Note(f"{subject} was {outcome}.", "edit", subject))))


def _with_replaced(puzzle: Puzzle, word: str, new: tuple[str, ...]) -> Puzzle:
    """Return the puzzle with the `new` entries, one or none, wherever the word was."""

    def replaced(words: tuple[str, ...]) -> tuple[str, ...]:
        return unique_words(entry for old in words for entry in (new if old == word else (old,)))

    if word not in puzzle.words + puzzle.added_words:
        raise PuzzleError(f"{quoted(word)} is not in the list.")
    puzzle = puzzle.with_doubts(words=tuple(old for old in puzzle.as_read.doubts.words if old != word))
    words, added_words = replaced(puzzle.words), replaced(puzzle.added_words)
    twice = tuple(old for old in puzzle.as_read.listed_twice if old != word)
    puzzle = _renamed(puzzle, lambda old: replaced((old,)))
    return replace(puzzle, words=words, added_words=added_words).read_with(listed_twice=twice)


def _renamed(puzzle: Puzzle, names: Callable[[str], Sequence[str]]) -> Puzzle:
    """Return the puzzle with what it knows of each entry under that entry's new name, or without it if it has none."""

    def renamed(patches: WordPlaces) -> WordPlaces:
        return tuple((name, patch) for old, patch in patches for name in names(old))

    if places := puzzle.places:
        puzzle = puzzle.with_places(places._replace(words=renamed(places.words)))
    if photo := puzzle.as_read.list_picture:
        puzzle = puzzle.read_with(list_picture=photo._replace(words=renamed(photo.words)))
    clues = tuple((name, clue) for old, clue in puzzle.as_made.clues for name in names(old))
    return ignoring(
        puzzle.made_with(clues=clues), [replace(hit, word=name) for hit in puzzle.ignored for name in names(hit.word)]
    )
