"""Reads a file of pages, a part at a time."""

from typing import NamedTuple

from solver.reading.results import Reading


class Bookmark(NamedTuple):
    """How far a file has been read, in pages."""

    done: int
    total: int


def read_pages(
    data: bytes, kind: str, page: int | None, with_lists: bool, bookmark: Bookmark | None = None
) -> tuple[list[Reading], Bookmark | None]:
    """Return the next puzzles, and where to go on from unless the file is finished."""
    from solver.reading.pictures import read_picture

    return [read_picture(data, kind, page, with_lists)], None
