"""What stands around an entry on its line: other columns, a number or bullet, quotes, a clue."""

import re
from collections.abc import Iterator

from solver.reading.lines import has_letters

_BULLETS = "•◦▪‣□☐☑☒✓✔○●■►❑❏➢➤★\uf0a7\uf0b7"  # the last two are Word's
_SIGNS = "·→①-⑳■-➿⬀-⯿\ue000-\uf8ff\U0001f300-\U0001faff"  # with shapes, dingbats, symbol fonts and emoji
_MARKER = re.compile(
    r"\(?\d{1,7}[.):、](?!\d)\s*|\(?[a-z][.)]\s+|"
    rf"(?:[{_BULLETS}{_SIGNS}][\ufe0f\u200d]*+)++\s*|(?:[+>–—-]|\*(?!\*)|\[[ xX]?\]|_ |__+)\s*"
)
_BARE_MARKER = re.compile(r"(?:\d{1,3}|o)[\s,;]+")  # these may also begin an entry; `o` is Word's hollow bullet
_INNER_MARKER = re.compile(rf"(?<=\s)(?=\(?\d{{1,7}}[.)] |[·→]|\[[ xX]?\])|(?=[{_BULLETS}])")
_WRAPPED = re.compile(r"""\[?(["']|\*\*)(?P<quoted>[^"*]+)\1\]?|(?P<before_blank>.*?\w)[ \t]*+_{2,}+""")
_COLUMN = re.compile(r"[^\s]++(?: {1,2}+[^\s]++)*+")
CLUE = re.compile(r"\s*+[:=(]|\t|\s[-–—]\s|\s\d+, ?\d")
_ANY_SEPARATOR = re.compile(rf"[,，、،;；؛|/・]|  |{CLUE.pattern}")
LONGEST_LINE = 9_999  # characters that are looked at to judge a line


def columns(text: str) -> Iterator[str]:
    """Yield the parts that are apart in any reading, as in `1. CAT  2. DOG` and `CAT<tab>DOG`."""
    return (part for match in _COLUMN.finditer(text) for part in _INNER_MARKER.split(match[0]) if part)


def cells(text: str) -> list[str]:
    """Return the line's columns that say something, without their markers."""
    return [cell for cell in map(bare, columns(text[:LONGEST_LINE])) if _says_something(cell)]


def parts(text: str) -> list[str]:
    """Return the line cut wherever an entry could end, short of a single space."""
    pieces = (piece for cell in cells(text) for piece in _ANY_SEPARATOR.split(cell))
    return [part for part in map(bare, pieces) if _says_something(part)]


def is_marked(text: str) -> bool:
    """Return whether the line starts with a number, a bullet or a tick box."""
    text = text.lstrip(" \t,;|")
    return bool(_MARKER.match(text) or _BARE_MARKER.match(text))


def unnumbered(text: str) -> str:
    """Return `CAT` for `1 CAT`. Only the grid can tell that from `101 DALMATIANS`."""
    marker = _BARE_MARKER.match(text)
    return text[marker.end() :] if marker else text


def is_bare_word(text: str) -> bool:
    return text.isalnum() and not "①" <= text[0] <= "⑳"  # to Python those are digits


def bare(entry: str) -> str:
    """Return `CAT` for each of `1. CAT`, `• CAT`, `"CAT"` and `CAT ___`."""
    if is_bare_word(entry):
        return entry
    entry = entry.strip(" \t,;|")
    if marker := _MARKER.match(entry):
        entry = entry[marker.end() :]
    if entry.endswith(('"', "'", "*", "]", "_")) and len(entry) < 999 and (match := _WRAPPED.fullmatch(entry)):
        return match["quoted"] or match["before_blank"]
    return entry


def is_marker(part: str) -> bool:
    """Return whether a part of a line is only an entry's number, or Word's hollow bullet."""
    return part == "o" or (part.isdigit() and len(part) < 3)


def _says_something(part: str) -> bool:
    return has_letters(part) and not is_marker(part)
