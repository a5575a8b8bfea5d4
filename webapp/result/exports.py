"""What a worker prepares for a download."""

from collections.abc import Mapping

from solver import Solution, solve
from solver.formats import FORMATS
from solver.formats.faults import faults_csv
from solver.formats.naming import naming_puzzle
from solver.paper.choices import Printing
from solver.paper.content import content_of
from solver.paper.typesetting import preview, typeset
from webapp.result.sizes import bytes_of
from webapp.result.solved import solve_whole
from webapp.storage.record import DamagedRecordError, Record, UnreadPuzzleError

Records = Mapping[int, Record]  # by their numbers in the file


def solve_for_export(record: Record, format: str) -> Solution:
    """Return the solution with all worked out that the format would ask it for."""
    solution = solve_whole(record)
    if FORMATS[format].has_near_misses:
        _ = solution.near_miss_search, solution.unused
    return solution


def weigh_for_export(record: Record, format: str) -> int:
    """Return how many bytes the solution takes, or refuse it as `solve_for_export` would."""
    return bytes_of(solve_for_export(record, format))


def decoded(stored: Mapping[int, bytes]) -> tuple[Records, dict[int, str]]:
    """Return the records that can be read, and why the others cannot."""
    records, unread = {}, {}
    for number, data in stored.items():
        try:
            records[number] = Record.decode(data)
        except UnreadPuzzleError as error:
            unread[number] = error.cause
        except DamagedRecordError as error:
            unread[number] = str(error)
    return records, unread


def write_pdf(records: Records, printing: Printing, photos: Mapping[int, bytes]) -> bytes:
    """Return the PDF. A puzzle that has one of the photos gets its key on that."""
    is_book = len(records) > 1
    contents = (
        content_of(_solved(records, number), printing, number if is_book else None, photos.get(number))
        for number in records
    )
    return typeset(contents, printing)


def write_preview(record: Record, printing: Printing, number: int | None, photo: bytes | None) -> str:
    return preview(content_of(solve(record.puzzle, record.options), printing, number, photo), printing)


def write_faults(records: Records, unread: Mapping[int, str]) -> bytes:
    return faults_csv(((number, _solved(records, number)) for number in records), unread, is_book=len(records) > 1)


def _solved(records: Records, number: int) -> Solution:
    with naming_puzzle(number if len(records) > 1 else None):
        return solve(records[number].puzzle, records[number].options)
