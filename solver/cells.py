"""What counts as one cell: a character with its combining marks, or a few that the puzzle puts together."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal

from solver import limits

if TYPE_CHECKING:
    import regex

# A row's cells. It is a string only if each cell is one character, so `len`, indexes and slices always count cells.
Cells = str | tuple[str, ...]

EMPTY = " "
# No cell, word or title may hold these: XML has no place for most of them. Readers take line ends and tabs out first.
FORBIDDEN = "".join(map(chr, [*range(0x20), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF]))
FORBIDDEN_PATTERN = re.compile(f"[{FORBIDDEN}\ud800-\udfff]")  # with the halves of pairs that only escapes can write
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\xad"  # these show nothing, and readers drop them
# Pairs that are one letter in some alphabet.
DIGRAPHS = {*"ch cs dd dz ff gy ij lj ll ly ng nj ny ph qu rh rr sz th ty zs".split()}  # noqa: SIM905

# The vowels and finals of decomposed Hangul are letters to Unicode, but they join a syllable as marks do.
_MARK = r"[\p{M}\u1160-\u11ff]"
_CELL = rf"\n|.{_MARK}*"
_PAIR = (
    r"(?i)(?:[\p{Latin}\p{Cyrillic}\p{Greek}]\p{M}*){2}|dzs|ngh|sch|l·l|c'h|[\p{Hiragana}\p{Katakana}][ゃゅょャュョ]"
)
_SYLLABLE = r"(?:\p{L}\p{M}*?\p{ccc=Virama}\p{Cf}?)+\p{L}\p{M}*|[เ-ไເ-ໄ]?(?:[ก-ฮກ-ຮ]\p{M}*){1,2}[ะาำະາຳ]{0,2}"
_LETTERS_A_CELL = 4  # of a cell that is plainly given as one
_LONGEST = limits.CELL_CODE_POINTS.most


def has_marks(text: str) -> bool:
    return not text.isascii() and bool(_pattern(_MARK).search(text))


def starts_with_mark(text: str) -> bool:
    return has_marks(text[:1])


def without_marks(text: str) -> str:
    """Return one character for each cell. A mark with no letter to sit on becomes two, so that it is no cell."""
    if not has_marks(text):
        return text
    return _pattern(_MARK).sub("", _pattern(rf"""(?<![^\s,;|"']){_MARK}""").sub("??", text))


def each_cell(text: str) -> Iterator[str]:
    if not has_marks(text):
        return iter(text)
    return (cell[0] for cell in _pattern(_CELL).finditer(text))


def replace_cells(text: str, replacement: Callable[[str], str]) -> str:
    return _pattern(_CELL).sub(lambda cell: replacement(cell[0]), text)


def count_cells(text: str) -> int:
    if not has_marks(text):
        return len(text)
    return 1 + len(_pattern(_MARK).sub("", text[1:]))


def is_cell(text: str) -> bool:
    """Return whether the text is exactly one cell, and stays one when it follows another."""
    return count_cells(text) == 1 and not starts_with_mark(text)


def is_long_cell(text: str) -> bool:
    """Return whether a field looks like one cell of several letters: `IJ`, `CH`, or a syllable such as `क्षी`."""
    if text.isascii() and len(text) > 3:
        return False
    if len(text) > _LONGEST or is_cell(text):
        return False
    return is_syllable(text) or bool(_pattern(_PAIR).fullmatch(text))


def is_syllable(text: str) -> bool:
    return not text.isascii() and bool(_pattern(_SYLLABLE).fullmatch(text))


def may_be_cell(text: str) -> bool:
    """Return whether a text that is given as a cell can be one."""
    if is_cell(text) or is_long_cell(text):
        return True
    return is_letter(text) and count_cells(text) <= _LETTERS_A_CELL and " " not in text


def split_cells(text: str) -> Cells:
    """Return the cells of a row that is written with nothing between them."""
    if not has_marks(text):
        return text
    return tuple(map(sys.intern, each_cell(text)))  # a large grid repeats few cells very often


def packed(cells: Sequence[str]) -> Cells:
    """Return separate cells as a row."""
    text = "".join(cells)
    return text if len(text) == len(cells) else tuple(cells)


def as_text(cells: Cells) -> str:
    """Return the cells run together."""
    return cells if isinstance(cells, str) else "".join(cells)


def is_letter(cell: str) -> bool:
    """Return whether words can run through the cell. Digits count as letters."""
    return cell[:1].isalnum()


def is_right_to_left(texts: Iterable[str]) -> bool:
    """Return whether more of the texts start with a letter that is written leftwards than with one that is not."""
    ways = Counter(unicodedata.bidirectional(text[0]) for text in texts if text)
    return ways["R"] + ways["AL"] > ways["L"]


def check_marks(text: str) -> None:
    """Refuse the text if a character and its marks are too long for a cell."""
    if not text.isascii() and (marks := _pattern(rf"{_MARK}{{{_LONGEST},}}").search(text)):
        limits.CELL_CODE_POINTS.check(1 + len(marks[0]), "a letter with its combining marks has")


def normalized(form: Literal["NFC", "NFKD"], cell: str) -> str:
    """Return the cell in this form. The cost is quadratic, so marks past the limit stay as they are."""
    return unicodedata.normalize(form, cell[:_LONGEST]) + cell[_LONGEST:]


@cache
def _pattern(source: str) -> "regex.Pattern[str]":
    import regex  # slow to import, and ASCII puzzles never need it

    return regex.compile(source)


def as_one_line(text: str) -> str:
    """Return typed text with a single space for each run of spaces and control characters."""
    return " ".join(FORBIDDEN_PATTERN.sub(" ", text).split())
