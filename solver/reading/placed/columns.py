"""Stacks the pieces of a page's text into columns of Lines, by their places alone."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from statistics import fmean, median, median_low
from typing import Literal, NamedTuple

from solver.reading.evidence import Evidence
from solver.reading.gaps import split_when
from solver.reading.lines import Line, Style
from solver.reading.page import Block

# In heights of a line:
_IN_LINE = 0.9  # how far the left edges, middles or right edges of a column's lines may differ
_LEVEL = 0.35  # how far the middles of two words on one line may differ
_SPACE = 0.2  # the widest gap between two boxes of one phrase; the boxes have margins
# In usual steps from one line of a column to the next:
_APART = 1.5  # a longer step is like a blank line
_REACH = 2.2  # a column goes on past one missed line
_GAP = 2.3  # and is cut at a wider gap than this
_SMALLER, _LARGER = 0.6, 1.6  # how much the type may differ within a column
_HEADING = 1.15  # times the height of a column's lines, where the type's size is known exactly
_PAGE_NUMBER = re.compile(r"\W*\d{1,3}\W*")

Cut = Literal["start", "end", "along"]


class Caption(NamedTuple):
    """A piece of text, placed on the upright page. It has no `text` if it was seen but could not be read."""

    text: str
    left: float
    right: float
    middle: float
    height: float
    unsure: frozenset[int] = frozenset()  # the characters that may be misread
    is_bold: bool = False  # a PDF's text says so
    cut: Cut | None = None  # where the picture's edge or a thumb runs through it
    may_go_on: bool = False  # the picture may end before its list does
    is_doubtful: bool = False  # it is not as the recogniser read it, or may not be whole

    def part(self, start: int, stop: int) -> "Caption":
        """Return these characters, with their share of the width."""
        step = (self.right - self.left) / len(self.text)
        unsure = frozenset(index - start for index in self.unsure if start <= index < stop)
        return self._replace(
            text=self.text[start:stop], left=self.left + start * step, right=self.left + stop * step, unsure=unsure
        )


Column = list[Caption]


class Columns:
    """A page's captions as blocks in reading order, without its page number."""

    def __init__(self, captions: Sequence[Caption], evidence: Evidence, has_exact_sizes: bool) -> None:
        if not any(map(str.isdigit, evidence.grid.symbols)):
            captions = [caption for caption in captions if not _PAGE_NUMBER.fullmatch(caption.text)]
        height = height_of(captions) if captions else 1
        self.every = sorted(columns_of(captions), key=lambda column: (column[0].left // (3 * height), column[0].middle))
        self.blocks: list[Block] = []
        self._captions: dict[int, Caption] = {}  # by the number of its line
        for column in self.every:
            first = self.blocks[-1].lines[-1].number + 2 if self.blocks else 2
            if lines := _as_lines(column, _HEADING * height_of(column) if has_exact_sizes else inf, first):
                self.blocks.append(Block(list(lines), fmean((each.left + each.right) / 2 for each in column)))
                self._captions |= {line.number: caption for line, caption in lines.items()}

    def captions_of(self, lines: Sequence[Line]) -> list[Caption]:
        return [self._captions[line.number] for line in lines]


def columns_of(captions: Sequence[Caption]) -> list[Column]:
    """Return the captions stacked: each goes under the one above that it lines up with."""
    columns: list[Column] = []
    for caption in sorted(captions, key=lambda caption: caption.middle):
        if column := next((column for column in reversed(columns) if _continues(column, caption)), None):
            column.append(caption)
        else:
            columns.append([caption])
    return [piece for column in columns for piece in _split_at_gaps(column)]


def _as_lines(column: Column, heading_height: float, first: int) -> dict[Line, Caption]:
    """Return the legible captions as the lines of a text. Those of `heading_height` or more are set as headings."""
    lines: dict[Line, Caption] = {}
    steps = [0, *(below.middle - above.middle for above, below in pairwise(column))]
    usual_step, number = median_low(steps[1:] or steps), first
    for caption, step in zip(column, steps, strict=False):
        style: Style = "bold" if caption.is_bold else "plain"
        if caption.height >= heading_height:
            style = "heading"
        if caption.text:
            gap = int(step > _APART * usual_step)
            lines[Line(number + gap, caption.text, gap, (style,), y=caption.middle, size=caption.height)] = caption
            number += gap + 1
    return lines


def height_of(column: Sequence[Caption]) -> float:
    """Return the usual height of its lines."""
    return median(caption.height for caption in column)


def joined_phrases(captions: Sequence[Caption]) -> list[Caption]:
    """Return the captions with those joined that only a space parts."""
    joined: list[Caption] = []
    for caption in sorted(captions, key=lambda caption: caption.left):
        for index, before in enumerate(joined):
            if before.text and caption.text and _follows(before, caption):
                unsure = before.unsure | {len(before.text) + 1 + place for place in caption.unsure}
                joined[index] = before._replace(
                    text=f"{before.text} {caption.text}", right=caption.right, unsure=unsure
                )
                break
        else:
            joined.append(caption)
    return joined


def _follows(before: Caption, after: Caption) -> bool:
    height = min(before.height, after.height)
    is_level = abs(before.middle - after.middle) < _LEVEL * height
    return is_level and -height < after.left - before.right < _SPACE * height


def _continues(column: Column, below: Caption) -> bool:
    above, height = column[-1], height_of(column)
    left, right = below.left - above.left, below.right - above.right
    lines_up = min(abs(left), abs(left + right) / 2, abs(right)) < _IN_LINE * height
    usual_step = (above.middle - column[0].middle) / (len(column) - 1) if len(column) > 1 else 2 * height
    is_next = 0.4 * height < below.middle - above.middle < _REACH * usual_step
    return lines_up and is_next and _SMALLER < below.height / height < _LARGER


def _split_at_gaps(column: Column) -> list[Column]:
    """Return the column cut where a gap is too wide for one missed line, as below a title."""
    gaps = [below.middle - above.middle for above, below in pairwise(column)]
    widest = _GAP * median_low(gaps or [0])
    return split_when(column, lambda above, below: below.middle - above.middle > widest)
