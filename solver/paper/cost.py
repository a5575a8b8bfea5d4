"""What a PDF costs to lay out, so that one which would pass the caps is refused before any of that work.

Typst keeps all that it lays out until the PDF is written. A unit is about a kilobyte of that, as measured.
"""

from collections.abc import Iterable, Sequence

from solver import limits
from solver.errors import counted
from solver.paper.choices import Printing
from solver.paper.content import Content

_SHEET_OR_KEY = 220  # and one for each cell
_MARK = 14
_BENT_MARK = 18  # and one for each of its cells
_SYMBOL = 50  # once for each different letter in the PDF's grids
_PHOTO = 10_000  # by the time that it takes to mark, which is more telling than its memory
_TEXT = 3  # and one for every two characters
_LONG_TEXT = 40  # characters; a longer text may wrap
_WRAPPING = 10  # times the cost: such a text, with the rest of its list, is laid out in several sizes


def within_limit(contents: Iterable[Content], printing: Printing) -> list[Content]:
    """Return the contents, or refuse them as soon as they cost too much."""
    puzzles, symbols, units = list[Content](), set[str](), 0
    for content in contents:
        symbols |= content.symbols
        units += _units(content, printing)
        advice = _advice(fitting=len(puzzles))
        limits.PRINTED_LAYOUT.check(units + _SYMBOL * len(symbols), "the PDF would have at least", advice)
        puzzles.append(content)
    return puzzles


def _advice(fitting: int) -> str:
    if not fitting:
        return "Shorten the list."
    return f"It has room for {counted(fitting, 'puzzle')} of these. Print sheets and keys apart, or split the file."


def _units(content: Content, printing: Printing) -> int:
    frame = _SHEET_OR_KEY + sum(map(len, content.cells)) + _units_of_texts([content.title])
    units = frame + _units_of_texts(content.words) + _units_of_sheet(content) if printing.has_sheets else 0
    if key := content.key:
        units += frame + _units_of_texts(key.words) + sum(map(len, key.remarks))
        units += sum(_BENT_MARK + len(mark["points"]) if mark["is_bent"] else _MARK for mark in key.marks)
        units += _PHOTO if content.photo else 0
    return units


def _units_of_sheet(content: Content) -> int:
    """Return those of the instruction, the blanks and the boxes beside the words."""
    return len(content.instruction) // 2 + len(content.words) + _TEXT * sum(map(len, content.blanks))


def _units_of_texts(texts: Sequence[str]) -> int:
    may_wrap = any(len(text) > _LONG_TEXT for text in texts)
    return sum(_TEXT + len(text) // 2 for text in texts) * (_WRAPPING if may_wrap else 1)
