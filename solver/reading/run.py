"""Reads a request job by job, as far as the caller needs, and picks the puzzle that is asked for.

Any file is read as a book of puzzles, a batch at a time. Only a long or scanned PDF takes more than one batch.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

from solver import limits
from solver.errors import PastCaps, PuzzleError, RecogniserNeeded, UnreadPage, WorkerClosed, WorkerLost, counted
from solver.long_cells import long_cell_note
from solver.model import Puzzle
from solver.notes import Note
from solver.reading.cut_off import with_cut_off_judged
from solver.reading.lone_file import puzzles_or_lists
from solver.reading.pairing import Pair, settled
from solver.reading.readers import File
from solver.reading.request import Batch, Cursor, Request, pictured_pages
from solver.reading.results import Reading
from solver.reading.source import check_encoding

_START = Cursor()


@dataclass(frozen=True)
class Job:
    """Reads the puzzles that follow the cursor, in any process. Its request tells which worker it needs."""

    request: Request
    cursor: Cursor

    def __call__(self) -> Batch:
        request, pair = self.request, self._files()
        if self.cursor.page:  # the first job has settled which file has the grids
            pair = pair.swapped() if self.cursor.is_swapped else pair
            outcomes = pair.read(self._list_index)
        elif request.may_be_list and not pair.list_file:
            outcomes, lists = puzzles_or_lists(pair.grid_file)
            if lists:
                return Batch([], {}, _START, lists)
        else:
            pair, outcomes = settled(pair, self._list_index)
        finished = [_finished(outcome.puzzle) if isinstance(outcome, Reading) else outcome for outcome in outcomes]
        pages = pictured_pages(finished) if request.keep_pictures else set()
        pictures = {page: jpeg for page in pages if (jpeg := pair.picture(page))}
        return Batch(finished, pictures, replace(pair.grid_file.cursor, is_swapped=pair.is_swapped).after(finished))

    def _files(self) -> Pair:
        request = self.request
        if request.encoding:
            check_encoding(request.encoding)
        grid_file, *others = (File(source, request, self.cursor) for source in request.sources)
        return Pair(grid_file, others[0] if others else None)

    @property
    def _list_index(self) -> int | None:
        """Which of the next puzzles gets a separate list even if it has one of its own: the chosen, or the first."""
        if chosen := self.request.chosen:
            return chosen - 1 - self.cursor.count if chosen > self.cursor.count else None
        return None if self.cursor.has_puzzle else 0


Runner = Callable[[Job], Batch]  # does a job: here, or in a worker under the caps


def run_here(job: Job) -> Batch:
    return job()


def batches(request: Request, run: Runner = run_here, cursor: Cursor = _START) -> Iterator[Batch]:
    """Yield the batches that follow the cursor."""
    while True:
        batch = _whole_batch(request, cursor, run)
        yield batch
        cursor = batch.cursor
        if not cursor.is_unfinished:
            return


def read_opening(request: Request, run: Runner = run_here) -> Batch:
    """Read until the chosen puzzle is reached, or with no choice the first readable one. Return all that was read."""
    opening = Batch([], {}, _START)
    for batch in batches(request, run):
        opening = opening.followed_by(batch)
        if opening.lists:
            return opening
        if number := shown_number(request, opening):
            outcome = opening.outcomes[number - 1]
            if isinstance(outcome, PuzzleError):
                raise _refusal(outcome.cause, request, opening.cursor, outcome)
            return opening
    cause = f"there is no puzzle {request.chosen}: the file holds {counted(len(opening.outcomes), 'puzzle')}."
    raise _refusal(cause, request, opening.cursor)


def shown_number(request: Request, opening: Batch) -> int | None:
    """Return the number of the chosen puzzle, or else of the first readable one, if that has been reached."""
    if request.chosen:
        return request.chosen if request.chosen <= len(opening.outcomes) else None
    return next((number for number, outcome in enumerate(opening.outcomes, 1) if isinstance(outcome, Puzzle)), None)


def chosen_puzzle(request: Request, opening: Batch) -> Puzzle:
    """Return the chosen puzzle; or the first, with a note if there may be others.

    A damaged first puzzle is refused, since the next would be another's result. An unread page may have held none.
    """
    puzzles = readable(opening)
    if request.chosen:
        return puzzles[request.chosen]
    number, puzzle = next(iter(puzzles.items()))
    for outcome in opening.outcomes[: number - 1]:
        if isinstance(outcome, PuzzleError) and not isinstance(outcome, UnreadPage):
            advice = f"Puzzle {number} of the file can be read: choose it with --puzzle {number}."
            raise _refusal(f"{outcome.cause} {advice}", request, opening.cursor, outcome)
    if opening.cursor.is_unfinished:
        holds = "may hold more puzzles on its other pages"
    elif len(opening.outcomes) > 1:
        holds = f"holds {len(opening.outcomes):,} puzzles"
    else:
        return puzzle
    this = "the first" if number == 1 else f"number {number}"
    note = f"The file {holds}, and this is {this}. Choose with --puzzle N, or take --puzzle all."
    return replace(puzzle, noted=(Note(note), *puzzle.noted))


def chosen_puzzles(request: Request, batch: Batch, takes_all: bool) -> dict[int, Puzzle]:
    """Return by number all the puzzles that could be read, or only the chosen one."""
    return readable(batch) if takes_all else {shown_number(request, batch) or 1: chosen_puzzle(request, batch)}


def read_one(request: Request, run: Runner = run_here) -> Puzzle:
    return chosen_puzzle(request, read_opening(request, run))


def read_whole(request: Request, run: Runner = run_here) -> Batch:
    return reduce(Batch.followed_by, batches(request, run))


def readable(opening: Batch) -> dict[int, Puzzle]:
    """Return, by number, the puzzles that could be read from the start of a file."""
    return {number: outcome for number, outcome in enumerate(opening.noted(), 1) if isinstance(outcome, Puzzle)}


def _refusal(cause: str, request: Request, cursor: Cursor, outcome: PuzzleError | None = None) -> PuzzleError:
    """Return an error that names the file with the grids, and the place of the puzzle that could not be read."""
    error = PuzzleError(cause)
    if outcome:
        error.line, error.text = outcome.line, outcome.text
    if cursor.is_swapped and request.words:
        error.file, error.part = request.words.name or None, "words"
    else:
        error.file = request.puzzle.name or None
    return error


def _whole_batch(request: Request, cursor: Cursor, run: Runner) -> Batch:
    """Return the next batch, which is the same however many jobs a slow computer needs for it."""
    batch = _next_job(request, cursor, run)
    while batch.cursor.is_paused:
        batch = batch.followed_by(_next_job(request, batch.cursor, run))
    pages = pictured_pages(batch.outcomes)
    return batch._replace(pictures={page: jpeg for page, jpeg in batch.pictures.items() if page in pages})


def _next_job(request: Request, cursor: Cursor, run: Runner) -> Batch:
    """Return what the next job reads. Once there is a puzzle, a job that passes its caps or crashes loses one page."""
    try:
        return run(Job(request, cursor))
    except RecogniserNeeded:
        return run(Job(replace(request, has_inner_picture=True), cursor))
    except (PastCaps, WorkerLost) as error:
        if not cursor.has_puzzle or isinstance(error, WorkerClosed):
            raise
        if not cursor.is_careful:  # the job may have read several pages, so they are tried one by one
            return _next_job(request, replace(cursor, is_careful=True), run)
        return _without_page(cursor, error)


def _without_page(cursor: Cursor, error: PuzzleError) -> Batch:
    """Return a batch that passes over the next page. A file with many such pages is given up."""
    page, lost = cursor.page + 1, cursor.pages_past_caps + 1
    limits.PAGES_PAST_CAPS.check(lost, "the PDF has at least", f"The last is page {page}: {error.cause}")
    unread = UnreadPage(f"on page {page}, {error.cause}")
    past = replace(cursor, page=page, pages_past_caps=lost, is_paused=False, is_careful=False)
    return Batch([unread], {}, past.after([unread]))


def _finished(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with each note once, and with those that any reader's puzzle needs."""
    puzzle = with_cut_off_judged(puzzle)
    return replace(puzzle, noted=(*dict.fromkeys(puzzle.noted), *long_cell_note(puzzle)))
