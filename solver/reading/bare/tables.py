"""Bare lists in a table: words beside their clues, or a list under each heading."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from solver.reading.assemble.entries import bare
from solver.reading.assemble.labels import BARE_LABEL
from solver.reading.bare.entries import Entry, entries_in
from solver.reading.lines import Line, casing, has_letters

_WORD_HEADING = re.compile(
    r"spellings?|first name|terms?|vocab|answers?|palabra|palavra|parola|mot|wort|woord|слово", re.IGNORECASE
)
_CLUE_HEADING = re.compile(r"clues?|hints?|meanings?|definitions?|questions?", re.IGNORECASE)
_MARKS = ("heading", "bold", "emphasis")

Column = tuple[str, list[Entry]]  # its heading, and its entries


def table_in(lines: Sequence[Line]) -> list[Column]:
    """Return the lists if the lines are such a table, or else none."""
    rows = _rows(lines)
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column) and not _is_numbering(column)]
    if len(columns) < 2:
        return []
    above = entries_in(lines[: len(lines) - len(rows)])
    if named := _named_columns(columns):
        return [("", above + _entries(*named))]
    if not above and _is_header(lines[0], lines[1], columns):
        return [(column[0].strip("#: "), _entries(column[1:], ())) for column in columns]
    return [("", above + _entries(*columns))] if len(columns) == 2 and _may_be_clues(lines[-1], columns[1]) else []


def _named_columns(columns: Sequence[Sequence[str]]) -> tuple[Sequence[str], Sequence[str]] | None:
    """Return the words and their clues, if a heading says which column has the words."""
    named = [column for column in columns if BARE_LABEL.fullmatch(column[0]) or _WORD_HEADING.fullmatch(column[0])]
    others = [column for column in columns if column not in named]
    if len(named) != 1 or all(_is_phrase(column[0]) and not _CLUE_HEADING.match(column[0]) for column in others):
        return None
    return named[0][1:], next((column for column in others if _CLUE_HEADING.fullmatch(column[0])), others[0])[1:]


def _rows(lines: Sequence[Line]) -> list[list[str]]:
    """Return the fields of the lines from the first that has the usual delimiter, if two or more have it."""
    delimiters = Counter(line.delimiter for line in lines if line.delimiter)
    delimiter = "\t" if "\t" in delimiters else max(delimiters, key=delimiters.__getitem__, default="")
    if delimiters[delimiter] < 2:
        return []
    start = next(index for index, line in enumerate(lines) if line.delimiter == delimiter)
    rows = [[" ".join(field.split()) for field in line.fields_at(delimiter)] for line in lines[start:]]
    is_even = len({len(row) for row in rows}) == 1 and not any(re.search(r"[:=]\s", row[0]) for row in rows)
    return rows if delimiter in "\t|" or is_even else []


def _is_numbering(column: Sequence[str]) -> bool:
    return all(re.fullmatch(r"\d{0,3}[.)]?", cell) for cell in column[1:]) and any(column[1:])


def _is_header(first: Line, second: Line, columns: Sequence[Sequence[str]]) -> bool:
    """Return whether the first row is marked: by its style, by signs, or by capitals above rows that have none."""
    if not all(column[0] for column in columns):
        return False
    if set(_MARKS).intersection(first.styles).difference(second.styles):
        return True
    if all(column[0].startswith("#") or column[0].endswith(":") for column in columns):
        return True
    below = " ".join(cell for column in columns for cell in column[1:])
    return casing(below) == "lower" and all(column[0][:1].isupper() for column in columns)


def _may_be_clues(line: Line, column: Sequence[str]) -> bool:
    """Return whether this second column is one, and not `dog` in a typed `cat, dog`."""
    is_typed = line.delimiter in ",;" and f"{line.delimiter} " in line.text
    return not is_typed or 2 * sum(map(_is_phrase, column)) > len(column)


def _is_phrase(cell: str) -> bool:
    return len(cell.split()) > 2


def _entries(words: Sequence[str], clues: Sequence[str]) -> list[Entry]:
    return [Entry(bare(word), clue) for word, clue in zip_longest(words, clues, fillvalue="") if has_letters(word)]
