"""Splits a typed line into its fields. This is done once, and all later steps use `Line.fields`."""

import re
from collections.abc import Iterable, Iterator

from solver.cells import is_cell
from solver.reading.lines import Line, fields

DELIMITERS = "\t,;|"
LONGEST_WITH_TEXT = 9_999  # characters of a line that may have text beside its cells
_LOOK_ALIKES = str.maketrans("│║，、", "||,,")
_ANY_DELIMITER = re.compile(f"[{DELIMITERS}{''.join(map(chr, _LOOK_ALIKES))}]")
# `|A|B|`, `['A', 'B'],` or `"AB"`
_FRAME = re.compile(r'\s*+(?:\|(.*)\||[\[{]++(.*[^\]}])[\]}]++[,;]?|"([^"]++)")\s*+')
_EMPHASIS = re.compile(r"(?<![^\s|])(\*{1,2})(\w)\1(?![^\s|])")
_TWO_LETTERS = re.compile(r"\w\w")
_PADDING, _PADDING_AT_END = re.compile("[,;]"), re.compile(r'([,;])(?: "")?\1(?: "")?$')
_FIELD = r'(?:"(?:[^"]++|"")*+"|(?! )[^"{0}]*+)'  # as a program writes it
_CSV = {mark: re.compile(f"{_FIELD}(?:{mark}{_FIELD})++ *+".format(mark)) for mark in "\t,;"}


def each_split(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the lines with their fields. A table goes on with the delimiter that it began with."""
    usual = ""
    for line in lines:
        split = split_fields(line, usual)
        usual = split.delimiter
        yield split


def split_fields(line: Line, usual: str = "") -> Line:
    """Return the line with its fields, if it has a delimiter. `usual` is that of the line above.

    What a spreadsheet plainly wrote becomes a table's row. `I, ROBOT` may be one entry, so it keeps its text.
    """
    text = line.text
    if line.delimiter or not _ANY_DELIMITER.search(text):
        return line
    if is_plain_row(text):
        return line._replace(fields=text[::2], delimiter=text[1])
    marks = _sheet_marks(text)
    if not marks and is_long_text(text):
        return line
    mark, texts = (
        _best_split(text, ["\t", *marks]) if marks else _best_split(unframed(text), ["\t", usual, *DELIMITERS])
    )
    if mark in marks:
        return line._replace(text="\t".join(texts), fields=texts, delimiter=mark)
    return line._replace(fields=texts, delimiter=mark) if mark else line


def is_plain_row(text: str) -> bool:
    """Return whether the text is like `C,A,T` or `C A T`, with nothing else in it."""
    mark = text[1:2]
    if not mark or mark not in " ,;\t" or not len(text) % 2 or not text.isascii():
        return False
    return text[::2].isalnum() and not text[1::2].strip(mark)


def is_long_text(text: str) -> bool:
    """Return whether a very long line shows at its start that it is words, as `AB,CD,…` does."""
    return len(text) > LONGEST_WITH_TEXT and len(_TWO_LETTERS.findall(text, 0, LONGEST_WITH_TEXT)) > 999


def unframed(text: str) -> str:
    """Return `A|B` for `|A|B|`. Brackets, quotes and Markdown's stars go too, and `│` becomes `|`."""
    if "*" in text:
        text = _EMPHASIS.sub(r"\2", text)
    if not text.isascii():
        text = text.translate(_LOOK_ALIKES)
    frame = _FRAME.fullmatch(text)
    if not frame:
        return text
    in_bars, in_brackets, in_quotes = frame.groups("")
    return in_bars or in_quotes or in_brackets.replace("'", '"')


def _sheet_marks(text: str) -> list[str]:
    """Return the delimiters by which the line has empty fields at an end, or is CSV with quoted fields."""
    marks = [padding[0][0]] if (padding := _PADDING.match(text) or _PADDING_AT_END.search(text[-8:])) else []
    return marks + [mark for mark, record in _CSV.items() if record.fullmatch(text)] if '"' in text else marks


def _best_split(text: str, marks: list[str]) -> tuple[str, tuple[str, ...]]:
    """Return the mark that makes the text most like a grid's row, with the fields. The first wins a tie."""
    present = [mark for mark in dict.fromkeys(marks) if mark and mark in text]
    ways = [(mark, tuple(map(str.strip, fields(text, mark)))) for mark in present]
    if len(ways) < 2:
        return ways[0] if ways else ("", ())
    return max(ways, key=lambda way: 2 * sum(map(is_cell, way[1])) + way[1].count(""))
