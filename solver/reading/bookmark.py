"""How far a PDF has been read. This is apart from `pdf/`, because the server holds it without loading PDFium."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solver.errors import PuzzleError
from solver.reading.assemble.answers import SeenGrids


@dataclass
class Memory:
    """What the pages so far have shown. A job adds to a copy of its own."""

    grids: SeenGrids = field(default_factory=SeenGrids)
    fonts: dict[str, bool] = field(default_factory=dict)  # by name, whether it tells the truth
    logos: set[bytes] = field(default_factory=set)  # the digests of small drawings that are no grids
    scans: int = 0  # pages that needed the recogniser
    has_puzzle: bool = False
    first_error: PuzzleError | None = None  # the file is refused with this if it has no puzzle


class Bookmark(NamedTuple):
    done: int  # pages
    total: int
    memory: Memory
    is_paused: bool = False  # the job ended in the middle of a batch
    is_careful: bool = False  # a job passed its caps, so each reads one page until the cause is found
    pages_past_caps: int = 0
