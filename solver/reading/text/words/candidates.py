"""The ways to read a list, and the one score that picks among them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from solver.notes import routine
from solver.reading.text.evidence import SAMPLE, Evidence, is_telling, sample
from solver.reading.text.lines import fields, has_letters
from solver.reading.text.words.non_words import BARE_LABEL, CLUE

_BULLETS = "•◦▪‣·□☐☑✓✔○●■►❑❏➢➤→★\uf0a7\uf0b7"  # the last two are Word's
_MARKER = re.compile(rf"^(?:\(?\d{{1,7}}[.):、](?!\d)|\(?[a-z][.)]\s|[{_BULLETS}+>–—-]|\*(?!\*)|\[[ xX]?\]|_ |__+)\s*")
_INNER_MARKER = re.compile(rf"(?<=\s)(?=\(?\d{{1,7}}[.)] |[{_BULLETS}]|\[[ xX]?\])")
_WRAPPED = re.compile(r"""\[?(["']|\*\*)(?P<quoted>[^"*]+)\1\]?|(?P<before_blank>.*?\w)[ \t]*+_{2,}+""")
_COLUMN = re.compile(r"[^\s]++(?: {1,2}+[^\s]++)*+")
_LAST_AND = re.compile(r"(, )and (?=[^,]*+$)")
_ENTRIES_TRIED = 10 * SAMPLE


class Way(NamedTuple):
    """One way to read the lines of a list."""

    note: str
    entries: Callable[[str], Iterable[str]]  # of one line
    least_share: float = 0  # of its entries that must be in the grid
    usual_count: float = 0  # with this many entries a line, it is the default when nothing is found
    weight: float = 1


def _columns(text: str) -> Iterator[str]:
    """Yield the parts that are apart in any reading, as in `1. CAT  2. DOG` and `CAT<tab>DOG`."""
    return (part for match in _COLUMN.finditer(text) for part in _INNER_MARKER.split(match[0]))


def _split(pattern: str, text: str) -> Iterator[str]:
    return (part[0] for column in _columns(text) for part in re.finditer(pattern, column))


def _delimited(marks: str, text: str) -> Iterator[str]:
    text = _LAST_AND.sub(r"\1", text.removesuffix("."))
    if '"' in text:
        return chain.from_iterable(map(_columns, fields(text, marks[0])))
    return _split(f"[^{marks}]+", text)


def _table_column(index: int, text: str) -> list[str]:
    mark = next(filter(text.__contains__, "\t;,|"), "\t")
    return list(filter(str.strip, fields(text[:9999], mark)))[index : index + 1]


def _before_clue(text: str) -> list[str]:
    return CLUE.split(text[:999])[:1]


def _after_clue(text: str) -> list[str]:
    return CLUE.split(text[:999])[-1:]


_LINES = Way("", _columns)
_NARROW_COLUMNS = Way(
    routine("The word list was split into columns."), partial(_split, r"\S+(?: \S+)*+"), usual_count=1.5
)
_SPLITS = [
    _NARROW_COLUMNS,
    Way(routine("The word list was split at semicolons."), partial(_delimited, ";；؛"), usual_count=3),
    Way(routine("The word list was split at commas."), partial(_delimited, ",，、،"), usual_count=3),
    Way(routine("The word list was split at bars, slashes or dots."), partial(_split, "[^|/•·・]+"), usual_count=3),
    Way(routine("The word list was split at dashes."), partial(_split, r"(?:(?!\s[-–—*]\s).)++"), least_share=0.6),
]
# Half of a missing phrase is often in the grid, as BEAR is without PANDA BEAR, so this way must win by far.
_SPACES = Way(
    "The word list was split at spaces, so it holds no phrases.",
    partial(_split, r"\S+"),
    least_share=0.6,
    usual_count=12,
    weight=0.3,
)
# These leave out a part of each line.
_NO_NUMBERS = Way(
    routine("The numbers in the word list were left out."), partial(_split, r"(?<![^\s,;])[^\W\d][^,;]*"), 0.5
)
_TRIMS = [
    _NO_NUMBERS,
    Way("What follows each word was taken for a clue and left out.", _before_clue, least_share=0.5),
    Way("What stands before each word was taken for a clue and left out.", _after_clue, least_share=0.5),
    *(Way(f"The list is a table, and only column {n + 1} was read.", partial(_table_column, n), 0.5) for n in range(5)),
]
_KEPT_WHOLE = "Some entries could also be split, and were kept whole. If so, put one word on a line."


def read_entries(texts: Sequence[str], evidence: Evidence) -> tuple[Iterator[str], tuple[str, ...]]:
    """Return the entries by the way that scores best on a sample of the lines, and notes on it."""
    tried = [text[:9999] for text in sample(texts)]
    whole = evidence.found(islice(_entries(_LINES, tried, set()), _ENTRIES_TRIED))
    readings = _distinct_readings(tried, whole)
    found = whole | evidence.found(filter(is_telling, chain.from_iterable(readings.values())))
    scores = {way: _score(way, entries, len(set(tried)), found) for way, entries in readings.items()}
    is_proved = any(scores.values())
    way = max(scores, key=scores.__getitem__) if is_proved else _usual_way(readings, len(tried))
    entries = _entries(way, texts, whole)
    if way is _NARROW_COLUMNS:
        entries = _with_full_columns_parted(entries, readings[way], found)
    if way.note:
        return entries, (way.note,)
    if not is_proved and len(readings.get(_SPACES, ())) > 1.5 * len(tried):
        return entries, (_KEPT_WHOLE,)
    return entries, ()


def _distinct_readings(texts: Sequence[str], whole: set[str]) -> dict[Way, list[str]]:
    """Return the entries by one a line, and by each way that gives others."""
    trims = _TRIMS if len(texts) > 1 else [_NO_NUMBERS]
    readings: dict[Way, list[str]] = {}
    for way in (_LINES, *_SPLITS, *trims, _SPACES):
        entries = list(dict.fromkeys(islice(_entries(way, texts, whole), _ENTRIES_TRIED)))
        if entries != readings.get(_LINES):
            readings[way] = entries
    return readings


def _score(way: Way, entries: Sequence[str], lines: int, found: set[str]) -> float:
    """Return how many entries are in the grid, weighed by their share of all: a needless split only dilutes."""
    hits, total = len(found.intersection(entries)), max(1, len(entries))
    if way in _TRIMS:  # a line that it leaves out whole counts against it
        total = max(total, lines)
    share = hits / total
    return way.weight * hits * share if share >= way.least_share else 0


def _usual_way(readings: dict[Way, list[str]], lines: int) -> Way:
    """Return the way that the list's looks suggest."""
    for way, entries in readings.items():
        if way.usual_count and len(entries) >= way.usual_count * lines:
            return way
    return _LINES


def _with_full_columns_parted(entries: Iterator[str], tried: list[str], found: set[str]) -> Iterator[str]:
    """Yield the entries, but part two words that had one space between them because the first filled its column."""
    joined = {entry for entry in tried if entry not in found and found.issuperset(entry.split())}
    for entry in entries:
        yield from entry.split() if entry in joined else [entry]


def _entries(way: Way, texts: Sequence[str], whole: set[str]) -> Iterator[str]:
    """Yield the entries without numbers, bullets or quotes. `whole` are those that are in the grid as they stand."""
    for index, text in enumerate(texts):
        if text.isalnum() and way not in _TRIMS:
            yield text
            continue
        for entry in map(_bare, _parts(way, text, whole)):
            if has_letters(entry) and (entry == text or not _is_label(entry, whole, is_first_line=index == 0)):
                yield entry


def _parts(way: Way, text: str, whole: set[str]) -> Iterable[str]:
    """Return a line's parts by this way, except that a phrase which is in the grid is not split."""
    if way is _SPACES or way is _NARROW_COLUMNS:
        return chain.from_iterable([part] if _bare(part) in whole else way.entries(part) for part in _columns(text))
    if text in whole and "," in text:
        return _columns(text)
    return way.entries(text)


def _is_label(part: str, whole: set[str], is_first_line: bool) -> bool:
    """Return whether a part of a line is a bullet, an entry's number, or the heading of a table's column."""
    if part == "o":  # Word's hollow bullet
        return True
    if part in whole:
        return False
    is_number = part.isdigit() and len(part) < 3
    return is_number or (is_first_line and bool(BARE_LABEL.fullmatch(part)))


def _bare(entry: str) -> str:
    """Return `CAT` for each of `1. CAT`, `• CAT`, `"CAT"` and `CAT ___`."""
    if entry.isalnum():
        return entry
    entry = _MARKER.sub("", entry.strip(" \t,;|"), count=1)
    if entry.endswith(('"', "'", "*", "]", "_")) and len(entry) < 999 and (match := _WRAPPED.fullmatch(entry)):
        return match["quoted"] or match["before_blank"]
    return entry
