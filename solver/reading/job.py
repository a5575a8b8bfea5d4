"""One job of reading. It takes a request and a cursor and returns a batch, so it can run in any process."""

from dataclasses import dataclass, replace

from solver.model import Puzzle
from solver.notes import long_cell_note, with_doubt_notes
from solver.reading.book import Batch, Cursor, Request, pictured_pages
from solver.reading.cut_off import with_cut_off_judged
from solver.reading.lone_list import puzzles_or_list
from solver.reading.pairing import Pair, settled
from solver.reading.readers import File, OpenOptions
from solver.reading.results import Reading, Task
from solver.reading.source import check_encoding


@dataclass(frozen=True)
class Job:
    """Whoever runs it can tell from its request which worker it needs."""

    request: Request
    cursor: Cursor
    has_recogniser: bool = True  # if not, it raises RecogniserNeeded where it would load the recogniser

    def __call__(self) -> Batch:
        return read_batch(self.request, self.cursor, self.has_recogniser)


def read_batch(request: Request, cursor: Cursor, has_recogniser: bool = True) -> Batch:
    """Return the puzzles that follow the cursor. The first job settles which file has the grids."""
    pair = _files(request, has_recogniser)
    task, list_index = Task(request.page, cursor.bookmark), _list_index(request, cursor)
    if cursor.bookmark:
        pair = pair.swapped() if cursor.is_swapped else pair
        readings = pair.read(task, list_index)
    elif request.may_be_list and not pair.list_file:
        readings = puzzles_or_list(pair.grid_file, task)
    else:
        pair, readings = settled(pair, task, list_index)
    slots = [_finished(outcome.puzzle) if isinstance(outcome, Reading) else outcome for outcome in readings.outcomes]
    pages = pictured_pages(slots) if request.keep_pictures else set()
    pictures = {page: jpeg for page in pages if (jpeg := pair.picture(page))}
    return Batch(slots, pictures, cursor._replace(is_swapped=pair.is_swapped).after(slots, readings.bookmark))


def _files(request: Request, has_recogniser: bool) -> Pair:
    if request.encoding:
        check_encoding(request.encoding)
    opening = OpenOptions(request.encoding, has_recogniser=has_recogniser and request.has_picture)
    return Pair(File(request.puzzle, opening), File(request.words, opening) if request.words else None)


def _list_index(request: Request, cursor: Cursor) -> int | None:
    """Return which of the next slots gets a separate list even if it has one of its own: the chosen, or the first."""
    if request.chosen:
        return request.chosen - 1 - cursor.slots if request.chosen > cursor.slots else None
    return None if cursor.bookmark and cursor.bookmark.memory.has_puzzle else 0


def _finished(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with each note once, and with those that any reader's puzzle needs."""
    puzzle = with_cut_off_judged(puzzle)
    return with_doubt_notes(replace(puzzle, notes=(*dict.fromkeys(puzzle.notes), *long_cell_note(puzzle))))
