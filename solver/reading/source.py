"""An input, and what was read from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple

from solver import limits
from solver.errors import PuzzleError
from solver.model import Grid


class Source(NamedTuple):
    """The content of a file, with the name that messages give it."""

    name: str
    data: bytes


Input = Source | PathLike[str] | bytes | str


@dataclass(frozen=True)
class Reading:
    """What one file holds. A word list has no grid, so it is a `WordList` instead."""

    grid: Grid
    words: tuple[str, ...] = ()
    title: str = ""
    notes: tuple[str, ...] = ()
    could_be_list: bool = False  # run-together rows with no size line look like words of one length
    doubts: tuple[tuple[int, int], ...] = ()
    page: int = 1


class WordList(NamedTuple):
    words: tuple[str, ...] = ()
    title: str = ""
    notes: tuple[str, ...] = ()


def as_source(given: Input) -> Source:
    """Return the input as a Source: a path is read, and a string is the text itself."""
    if isinstance(given, Source):
        return given
    if isinstance(given, str):
        return Source("", given.encode(errors="replace"))
    if isinstance(given, bytes):
        return Source("", given)
    path, name = Path(given), fspath(given).encode(errors="replace").decode()
    with path.open("rb") as file, blaming(name):
        limits.FILE_BYTES.check(path.stat().st_size, "the file has")
        return Source(name, file.read(limits.FILE_BYTES.most + 1))


@contextmanager
def blaming(name: str, part: str = "puzzle") -> Iterator[None]:
    """Put the file's name into any PuzzleError raised inside."""
    try:
        yield
    except PuzzleError as error:
        error.file, error.part = name or None, part
        raise
