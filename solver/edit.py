"""Puzzle -> Puzzle: corrections to what is already read. Nothing here is guessed: a line is a row or a word."""

from dataclasses import replace

from solver.cells import CONTROL, EMPTY, check_marks, count_cells, each_cell, is_cell, joined, may_be_cell
from solver.errors import PuzzleError, quoted
from solver.model import Grid, Puzzle
from solver.notes import EditNote, Routine, with_doubt_note
from solver.reading.source import plain_text
from solver.reading.text.grid import exact_grid
from solver.reading.text.lines import as_title
from solver.reading.text.plain import split_lines
from solver.reading.text.words import checked, typed_word

DOT = "."  # stands for an empty cell, which could not be seen


def grid_text(puzzle: Puzzle) -> str:
    """Return the grid as `with_grid` reads it."""
    if puzzle.grid.has_long_cells:
        return "\n".join(" ".join(cell.replace(EMPTY, DOT) for cell in row) for row in puzzle.grid.cells())
    return "\n".join(puzzle.grid.lines()).replace(EMPTY, DOT)


def words_text(puzzle: Puzzle) -> str:
    """Return the list as `with_words` reads it."""
    return "\n".join(dict.fromkeys(puzzle.words + puzzle.added_words) if puzzle.words else ())


def with_grid(puzzle: Puzzle, text: str) -> Puzzle:
    if not (lines := split_lines(plain_text(text))):
        raise PuzzleError("the grid needs at least one row.")
    old, new = puzzle.grid, exact_grid(lines)
    if (old.rows, old.cols) != (new.rows, new.cols):
        puzzle = replace(puzzle, doubts=(), places=None)
    doubts = tuple(cell for cell in puzzle.doubts if old[cell].replace(EMPTY, DOT) == new[cell])
    return with_doubt_note(replace(puzzle, grid=new, notes=_noted(puzzle, "The grid", " was edited."), doubts=doubts))


def with_words(puzzle: Puzzle, text: str) -> Puzzle:
    words = checked(line.text.strip() for line in split_lines(plain_text(text)))
    is_longer = len(words) > len(puzzle.words + puzzle.added_words)  # the unread part was typed in
    doubts = tuple(word for word in puzzle.doubtful_words if word in words)
    puzzle = replace(puzzle, doubtful_words=doubts, doubtful_list=puzzle.doubtful_list and not is_longer)
    return with_doubt_note(
        replace(puzzle, words=words, added_words=(), notes=_noted(puzzle, "The word list", " was edited."))
    )


def with_title(puzzle: Puzzle, text: str) -> Puzzle:
    return replace(puzzle, title=as_title("".join(filter(str.isprintable, text))))


def with_cell(puzzle: Puzzle, row: int, col: int, typed: str) -> Puzzle:
    """Return the puzzle with one cell changed, or confirmed. The new letter takes the case of its row."""
    letter, lines = typed.strip(), list(puzzle.grid.joined_lines())
    if not letter:
        raise PuzzleError("type the cell's letter, or a dot to empty it.")
    # Elsewhere two letters are a slip of the finger. A picture's cell may have been read as one of them.
    fits = may_be_cell if puzzle.grid.has_long_cells or (row, col) in puzzle.doubts else is_cell
    if not fits(letter) or CONTROL.search(letter):
        raise PuzzleError(f"a cell holds one letter, not {quoted(letter)}.")
    cased = letter.upper() if lines[row].isupper() else letter.lower() if lines[row].islower() else letter
    cells = list(each_cell(lines[row]))
    check_marks(new := cased if count_cells(cased) == count_cells(letter) else letter)
    if joined(new) == cells[col].replace(EMPTY, DOT):
        outcome = f"confirmed as {quoted(new)}"
    else:
        cells[col], outcome = joined(new), f"corrected to {quoted(new)}"
    lines[row] = "".join(cells)
    place = f"Row {row + puzzle.origin}, column {col + puzzle.origin}{puzzle.origin_remark} "
    notes = _noted(puzzle, place, f"was {outcome}.")
    doubts = tuple(cell for cell in puzzle.doubts if cell != (row, col))
    return with_doubt_note(replace(puzzle, grid=Grid._restored(lines), notes=notes, doubts=doubts))


def with_word(puzzle: Puzzle, typed: str) -> Puzzle:
    return replace(puzzle, added_words=(*puzzle.added_words, typed_word(typed)))


def with_spelling(puzzle: Puzzle, word: str, typed: str) -> Puzzle:
    """Return the puzzle with one of its words spelled anew, in the same place in the list."""
    new = typed_word(typed)
    return _with_replaced(puzzle, word, (new,), f"{quoted(word)} was respelled as {quoted(new)}.")


def without_word(puzzle: Puzzle, word: str) -> Puzzle:
    if puzzle.words == (word,):  # or the dictionary would be searched unasked
        raise PuzzleError("the list's only word cannot be removed. To search the dictionary, empty the list in Edit.")
    return _with_replaced(puzzle, word, (), f"{quoted(word)} was removed from the list.")


def _noted(puzzle: Puzzle, subject: str, news: str) -> tuple[str, ...]:
    """Return the notes, with this one in place of any earlier edit of the same subject."""
    kept = (note for note in puzzle.notes if not (isinstance(note, EditNote) and note.startswith(subject)))
    return (*kept, EditNote(subject + news))


def _with_replaced(puzzle: Puzzle, word: str, new: tuple[str, ...], note: str) -> Puzzle:
    def replaced(words: tuple[str, ...]) -> tuple[str, ...]:
        return checked(entry for old in words for entry in (new if old == word else (old,)))

    if word not in puzzle.words + puzzle.added_words:
        raise PuzzleError(f"{quoted(word)} is not in the list.")
    notes = puzzle.notes if new == (word,) else (*puzzle.notes, Routine(note))
    puzzle = replace(puzzle, words=replaced(puzzle.words), added_words=replaced(puzzle.added_words), notes=notes)
    if places := puzzle.places:
        patches = tuple((name, patch) for old, patch in places.words for name in replaced((old,)))
        puzzle = replace(puzzle, places=places._replace(words=patches))
    return with_doubt_note(replace(puzzle, doubtful_words=tuple(old for old in puzzle.doubtful_words if old != word)))
