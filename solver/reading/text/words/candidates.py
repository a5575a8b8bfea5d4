"""The ways to read a list, and the one score that picks among them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from solver.notes import Routine
from solver.reading.text.evidence import SAMPLE, Evidence, is_telling, sample
from solver.reading.text.lines import fields, has_letters
from solver.reading.text.words.non_words import BARE_LABEL, CLUE

_BULLETS = "•◦▪‣·□☐☑✓✔○●■►❑❏➢➤→★\uf0a7\uf0b7"  # the last two are Word's
_MARKER = re.compile(rf"^(?:\(?\d{{1,7}}[.):、](?!\d)|\(?[a-z][.)]\s|[{_BULLETS}+>–—-]|\*(?!\*)|\[[ xX]?\]|_ |__+)\s*")
_INNER_MARKER = re.compile(rf"(?<=\s)(?=\(?\d{{1,7}}[.)] |[{_BULLETS}]|\[[ xX]?\])")
_WRAPPED = re.compile(r"""\[?(["']|\*\*)([^"*]+)\1\]?|(.*?\w)[ \t]*+_{2,}+""")
_COLUMN = re.compile(r"[^\s]++(?: {1,2}+[^\s]++)*+")
_LAST_AND = re.compile(r"(, )and (?=[^,]*+$)")
_ENTRIES_TRIED = 10 * SAMPLE


class Way(NamedTuple):
    note: str
    entries: Callable[[str], Iterable[str]]  # of one line
    least_share: float = 0  # of its entries that must be in the grid
    usual_count: float = 0  # with this many entries a line, it is the default when nothing is found
    weight: float = 1


def _columns(text: str) -> Iterator[str]:
    """`1. CAT  2. DOG` and `CAT<tab>DOG` are two entries in any reading."""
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


_LINES = Way("", _columns)
_NARROW_COLUMNS = Way(Routine("The word list was split into columns."), partial(_split, r"\S+(?: \S+)*+"), 0, 1.5)
_SPLITS = [
    _NARROW_COLUMNS,
    Way(Routine("The word list was split at semicolons."), partial(_delimited, ";；؛"), usual_count=3),
    Way(Routine("The word list was split at commas."), partial(_delimited, ",，、،"), usual_count=3),
    Way(Routine("The word list was split at bars, slashes or dots."), partial(_split, "[^|/•·・]+"), usual_count=3),
    Way(Routine("The word list was split at dashes."), partial(_split, r"(?:(?!\s[-–—*]\s).)++"), 0.6),
]
# Half of a missing phrase is often in the grid, as BEAR is without PANDA BEAR, so this way must win by far.
_SPACES = Way("The word list was split at spaces, so it holds no phrases.", partial(_split, r"\S+"), 0.6, 12, 0.3)
_TRIMS = [
    Way(Routine("The numbers in the word list were left out."), partial(_split, r"(?<![^\s,;])[^\W\d][^,;]*"), 0.5),
    Way("What follows each word was taken for a clue and left out.", lambda text: CLUE.split(text[:999])[:1], 0.5),
    Way("What stands before each word was taken for a clue and left out.", lambda t: CLUE.split(t[:999])[-1:], 0.5),
    *(Way(f"The list is a table, and only column {n + 1} was read.", partial(_table_column, n), 0.5) for n in range(5)),
]


def read_entries(texts: Sequence[str], evidence: Evidence) -> tuple[Iterator[str], tuple[str, ...]]:
    """Return the entries by the way that scores best, and notes on it."""
    tried = [text[:9999] for text in sample(texts)]
    whole = evidence.found(islice(_entries(_LINES, tried, set()), _ENTRIES_TRIED))
    ways = (_LINES, *_SPLITS, *(_TRIMS if len(texts) > 1 else _TRIMS[:1]), _SPACES)
    readings = {way: list(dict.fromkeys(islice(_entries(way, tried, whole), _ENTRIES_TRIED))) for way in ways}
    readings = {way: entries for way, entries in readings.items() if way is _LINES or entries != readings[_LINES]}
    found = whole | evidence.found(filter(is_telling, chain.from_iterable(readings.values())))
    scores = {way: _score(way, entries, len(set(tried)), found) for way, entries in readings.items()}
    way = max(scores, key=scores.__getitem__)
    if not scores[way]:
        usual = (way for way, entries in readings.items() if 0 < way.usual_count * len(tried) <= len(entries))
        way = next(usual, _LINES)
    entries, notes = _entries(way, texts, whole), (way.note,) if way.note else ()
    if way is _LINES and not scores[way] and len(readings.get(_SPACES, ())) > 1.5 * len(tried):
        notes = ("Some entries could also be split, and were kept whole. If so, put one word on a line.",)
    if way is _NARROW_COLUMNS:  # a word that fills its column leaves one space before the next
        joined = {entry for entry in readings[way] if entry not in found and found.issuperset(entry.split())}
        entries = (part for entry in entries for part in (entry.split() if entry in joined else [entry]))
    return entries, notes


def _score(way: Way, entries: Sequence[str], lines: int, found: set[str]) -> float:
    """Return how many entries are in the grid, weighed by their share of all: a needless split only dilutes."""
    hits = len(found.intersection(entries))
    share = hits / max(1, len(entries), lines * (way in _TRIMS))
    return way.weight * hits * share if share >= way.least_share else 0


def _entries(way: Way, texts: Sequence[str], whole: set[str]) -> Iterator[str]:
    """Yield the entries without numbers, bullets or quotes. A phrase that is in the grid stays `whole`."""
    for index, text in enumerate(texts):
        if text.isalnum() and way not in _TRIMS:
            yield text
            continue
        if way is _SPACES or way is _NARROW_COLUMNS:
            split = [[part] if _bare(part) in whole else way.entries(part) for part in _columns(text)]
        else:
            split = [_columns(text) if text in whole and "," in text else way.entries(text)]
        for entry in map(_bare, chain.from_iterable(split)):
            is_header = not index and entry not in whole and BARE_LABEL.fullmatch(entry) and entry != text
            is_marker = text != entry and (entry == "o" or (entry.isdigit() and len(entry) < 3 and entry not in whole))
            if has_letters(entry) and not is_header and not is_marker:
                yield entry


def _bare(entry: str) -> str:
    """`1. CAT`, `• CAT`, `"CAT"` and `CAT ___` are all `CAT`."""
    if entry.isalnum():
        return entry
    entry = _MARKER.sub("", entry.strip(" \t,;|"), count=1)
    match = _WRAPPED.fullmatch(entry) if entry[-1:] in "\"'*]_" and len(entry) < 999 else None
    return match[2] or match[3] if match else entry
