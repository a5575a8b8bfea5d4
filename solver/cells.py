"""What counts as one cell: a character with its combining marks."""

import regex

# The vowels and finals of decomposed Hangul are letters to Unicode, but they join a syllable as marks do.
_MARK = r"[\p{M}\u1160-\u11ff]"
MARK = regex.compile(_MARK)
CELL = regex.compile(rf"\n|.{_MARK}*")
CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\ufffe\uffff]")
EMPTY = " "


def has_marks(text: str) -> bool:
    return not text.isascii() and MARK.search(text) is not None


def split_cells(text: str) -> list[str]:
    return CELL.findall(text) if has_marks(text) else list(text)


def count_cells(text: str) -> int:
    return len(text) if text.isascii() else 1 + len(MARK.sub("", text[1:]))


def is_cell(text: str) -> bool:
    """Return whether the text is exactly one cell, and stays one when it follows another."""
    return len(text) == 1 if text.isascii() else not MARK.match(text) and count_cells(text) == 1


def is_letter(cell: str) -> bool:
    """Return whether words can run through the cell. Digits count as letters."""
    return cell[:1].isalnum()
