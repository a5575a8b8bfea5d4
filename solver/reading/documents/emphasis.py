"""Underlining, shading and the like. Such a mark sets a heading apart, but only if few lines around it have it too."""

from collections import Counter
from collections.abc import Sequence

Marks = frozenset[str]  # such as "underline", or the colour of a shade. They are only compared with one another.

NO_MARKS = Marks()
HEADER = Marks(["header"])  # of the row that a table names as its header
_LINES_A_HEADING = 3  # at the least, with its own. What marks more lines is stripes, or the look of every entry.


def are_few(marked: int, lines: int) -> bool:
    """Return whether a mark on so many of the lines sets them apart."""
    return marked == 1 or marked * _LINES_A_HEADING <= lines


def rare_marks(lines: Sequence[Marks]) -> Marks:
    counts = Counter(mark for marks in lines for mark in marks)
    return Marks(mark for mark, marked in counts.items() if are_few(marked, len(lines)))
