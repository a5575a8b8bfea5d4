"""Takes off the numbers or letters that name a grid's rows and columns."""

import re
from collections.abc import Sequence
from itertools import count, groupby, pairwise
from string import ascii_uppercase

from solver.notes import Note, routine
from solver.reading.lines import Line, has_letters
from solver.reading.text.fields import split_fields
from solver.reading.text.grid.rows import SOLID, as_row

_NUMBER = re.compile(r"([\s,;|]*+)(\d{1,4})(?!\d)[.):]?(?: *+\|)?")
_LETTER = re.compile(r"([\s,;|]*+)([A-Z])\b[.):]?(?: *+\|)?")


def without_numbering(lines: list[Line]) -> tuple[list[Line], tuple[Note, ...]]:
    """Return the lines, and a note if any labels were taken off."""
    bare = _unlabelled(lines, _NUMBER)
    if not bare and any(counts_up(_labels(line)) for line in lines if _NUMBER.match(line.text)):
        bare = _unlabelled(lines, _LETTER)  # rows A, B, C come only with columns 1, 2, 3
    result = [bare.get(line.number, line) for line in lines]
    pairs = pairwise(line for line in result if has_letters(line.text))
    headers = {above.number for above, below in pairs if _heads(above, below, below.number in bare)}
    notes = (routine("The labels of the grid's rows and columns were left out."),) if bare or headers else ()
    return [line for line in result if line.number not in headers], notes


def counts_up(labels: Sequence[str], may_be_letters: bool = False) -> bool:
    """Return whether these are three or more labels in order: `0 1 2`, `1 2 3`, or perhaps `A B C`."""
    if len(labels) < 3:
        return False
    if may_be_letters and "".join(labels[:26]).upper() == ascii_uppercase[: len(labels)]:
        return True
    return any(all(map(_is_label_of, labels, count(first))) for first in (0, 1))


def _is_label_of(label: str, number: int) -> bool:
    """Return whether the label is the number, or only its last digit."""
    return label.lstrip("0") in (str(number).lstrip("0"), str(number % 10).lstrip("0"))


def _unlabelled(lines: Sequence[Line], label: re.Pattern[str]) -> dict[int, Line]:
    """Return, by their numbers, the rows whose labels count up, without the labels: `1 C A T` becomes `C A T`."""

    def kind_of(line: Line) -> tuple[bool, bool]:
        """Return whether it starts with a label, and whether separated letters follow, as they do not in a list."""
        match = label.match(line.text)
        if not match or counts_up(_labels(line)):
            return False, False
        return True, _lettered_width(_without_label(line, match)) > 2

    rows: dict[int, Line] = {}
    for _, group in groupby(lines, kind_of):
        run = [(line, match) for line in group if (match := label.match(line.text))]
        if counts_up([match[2] for _, match in run], may_be_letters=True):
            bare = [_without_label(line, match) for line, match in run]
            if _are_rows(bare):
                rows |= {line.number: line for line in bare}
    return rows


def _without_label(line: Line, label: re.Match[str]) -> Line:
    """Return the line with its label's field empty, or without that text if the label has no field of its own."""
    filled = [index for index, field in enumerate(line.fields) if field]
    if len(filled) > 2 and label.re.fullmatch(line.fields[filled[0]]):
        return line.with_fields([""] * (filled[0] + 1) + list(line.fields[filled[0] + 1 :]))
    return split_fields(line.with_text(label[1] + line.text[label.end() :]))


def _are_rows(lines: list[Line]) -> bool:
    """Return whether labelled lines are rows. They may be a numbered list, whose words would differ in length."""
    texts = [line.text.strip() for line in lines]
    is_rectangle = all(map(str.isalpha, texts)) and len(set(map(len, texts))) == 1
    if is_rectangle and min(len(texts), len(texts[0])) > 6:
        return True
    return all(map(_lettered_width, lines))


def _heads(above: Line, below: Line, is_labelled: bool) -> bool:
    """Return whether the line above names the columns of the row below. `is_labelled` says that the row had a label."""
    if not is_labelled and not _NUMBER.match(above.text):
        return False
    width = _lettered_width(below)
    labels = _labels(above)[: width + 1]
    if len(labels) > width and labels[-1].isalpha() and len(labels[-1]) > 1:  # a word beside the labels
        labels.pop()
    elif len(labels) > width and is_labelled and labels[0] == "0":  # in the corner
        labels.pop(0)
    return len(labels) == width and counts_up(labels, may_be_letters=is_labelled)


def _labels(line: Line) -> list[str]:
    return re.findall(r"\w+", line.text[:9999])


def _lettered_width(line: Line) -> int:
    """Return how many cells a row of separated letters fills, or 0 for any other line."""
    row = as_row(line)
    if row.style == SOLID or row.text.lstrip()[:2].isdigit():
        return 0
    return row.width - row.cells.count(" ")
