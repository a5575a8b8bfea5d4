"""What counts as one cell: a character with its combining marks, or a few that the puzzle puts together."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal

from solver import limits

if TYPE_CHECKING:
    import regex

EMPTY = " "
CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# The vowels and finals of decomposed Hangul are letters to Unicode, but they join a syllable as marks do.
_MARK = r"[\p{M}\u1160-\u11ff]"
# In a row whose cells are run together, this ties a letter to the one before. No input may hold it.
JOINER = "\uffff"
_TAIL = rf"(?:{JOINER}.|{_MARK})"
_CELL = rf"\n|.{_TAIL}*"
_PAIR = (
    r"(?i)(?:[\p{Latin}\p{Cyrillic}\p{Greek}]\p{M}*){2}|dzs|ngh|sch|l·l|c'h|[\p{Hiragana}\p{Katakana}][ゃゅょャュョ]"
)
_SYLLABLE = r"(?:\p{L}\p{M}*?\p{ccc=Virama}\p{Cf}?)+\p{L}\p{M}*|[เ-ไເ-ໄ]?(?:[ก-ฮກ-ຮ]\p{M}*){1,2}[ะาำະາຳ]{0,2}"
_LETTERS_A_CELL = 4  # of a cell that is plainly given as one
_LONGEST = limits.CELL_CODE_POINTS.most


def has_marks(text: str) -> bool:
    return not text.isascii() and bool(_pattern(_TAIL).search(text))


def starts_with_mark(text: str) -> bool:
    return has_marks(text[:1])


def without_marks(text: str) -> str:
    """Return one character for each cell. A mark with no letter to sit on becomes two, so that it is no cell."""
    if not has_marks(text):
        return text
    return _pattern(_TAIL).sub("", _pattern(rf"""(?<![^\s,;|"']){_MARK}""").sub("??", text))


def each_cell(text: str) -> Iterator[str]:
    return (cell[0] for cell in _pattern(_CELL).finditer(text)) if has_marks(text) else iter(text)


def replace_cells(text: str, replacement: Callable[[str], str]) -> str:
    return _pattern(_CELL).sub(lambda cell: replacement(cell[0]), text)


def count_cells(text: str) -> int:
    return 1 + len(_pattern(_TAIL).sub("", text[1:])) if has_marks(text) else len(text)


def is_cell(text: str) -> bool:
    """Return whether the text is exactly one cell, and stays one when it follows another."""
    return count_cells(text) == 1 and not starts_with_mark(text)


def is_long_cell(text: str) -> bool:
    """Return whether a field looks like one cell of several letters: `IJ`, `CH`, or a syllable such as `क्षी`."""
    if text.isascii() and len(text) > 3:
        return False
    return len(text) <= _LONGEST and not is_cell(text) and bool(is_syllable(text) or _pattern(_PAIR).fullmatch(text))


def is_syllable(text: str) -> bool:
    return not text.isascii() and bool(_pattern(_SYLLABLE).fullmatch(text))


def may_be_cell(text: str) -> bool:
    """Return whether a text that is given as a cell can be one."""
    return (
        is_cell(text)
        or is_long_cell(text)
        or (is_letter(text) and count_cells(text) <= _LETTERS_A_CELL and " " not in text)
    )


def joined(cell: str) -> str:
    """Return the cell as it is written in a run-together row."""
    return JOINER.join(each_cell(cell))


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
