"""What a worker prepares for a download that is not stored."""

from solver import Solution
from solver.formats import FORMATS
from webapp.result.sizes import bytes_of
from webapp.result.solved import solve_whole
from webapp.storage.record import Record


def solve_for_export(record: Record, format: str) -> Solution:
    """Return the solution with all worked out that the format would ask it for."""
    solution = solve_whole(record)
    if FORMATS[format].has_near_misses:
        _ = solution.near_miss_search, solution.unused
    return solution


def weigh_for_export(record: Record, format: str) -> int:
    """Return how many bytes the solution takes, or refuse it as `solve_for_export` would."""
    return bytes_of(solve_for_export(record, format))
