"""The ways to read a list, and the one score that picks among them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from solver.notes import Note, routine
from solver.reading.assemble.entries import (
    CLUE,
    LONGEST_LINE,
    bare,
    cells,
    columns,
    is_bare_word,
    is_marker,
    unnumbered,
)
from solver.reading.assemble.labels import BARE_LABEL
from solver.reading.assemble.roles import log
from solver.reading.evidence import SAMPLE, Evidence, is_telling, sample
from solver.reading.lines import fields, has_letters

_LAST_AND = re.compile(r"(, )and (?=[^,]*+$)")
_AND = re.compile(r",? (?:and|&|und|et|en|y|e|i|a|og|och|ja|ve|и|και) (?=[^,]*+$)")
_ENTRIES_TRIED = 10 * SAMPLE
_ENTRY_WORDS, _ROW_SPACES = 4, 12  # at most, in an entry and in a row whose columns have run together
_LOST_WORD = 2  # found words that it costs to take a word of the grid for a clue


class Way(NamedTuple):
    """One way to read the lines of a list."""

    note: Note | None
    entries: Callable[[str], Iterable[str]]  # of one line
    least_share: float = 0  # of its entries that must be in the grid
    usual_count: float = 0  # with this many entries a line, it is the default when nothing is found
    weight: float = 1
    first_cut: Callable[[str], Iterable[str]] | None = None  # a part of this that is in the grid is split no further

    def __str__(self) -> str:
        return repr(self.note.text) if self.note else "one entry a line or column"


def _split(pattern: str, text: str) -> Iterator[str]:
    return (part[0] for column in columns(text) for part in re.finditer(pattern, column))


def _delimited(marks: str, text: str) -> Iterator[str]:
    text = _LAST_AND.sub(r"\1", text.removesuffix("."))
    if '"' in text:
        return chain.from_iterable(map(columns, fields(text, marks[0])))
    return _split(f"[^{marks}]+", text)


def _commas(text: str) -> Iterator[str]:
    return _delimited(",", text)


def _commas_and_stops(text: str) -> Iterator[str]:
    return _commas(re.sub(r"(?<=[^\W\d]{2})\. ", ", ", text))


def _commas_and_conjunction(text: str) -> Iterator[str]:
    if "," in text and len(text) <= LONGEST_LINE:
        text = _AND.sub(", ", text, count=1)
    return _commas(text)


def _table_column(index: int, text: str) -> list[str]:
    mark = next(filter(text.__contains__, "\t;,|"), "\t")
    return list(filter(str.strip, fields(text[:LONGEST_LINE], mark)))[index : index + 1]


def _before_clue(text: str) -> list[str]:
    return CLUE.split(text[:999])[:1]


def _between_number_and_clue(text: str) -> list[str]:
    return _before_clue(unnumbered(text))


def _after_article(text: str) -> Iterator[str]:
    return (bare(column).split(maxsplit=1)[-1] for column in _commas(text) if has_letters(bare(column)))


def _after_clue(text: str) -> list[str]:
    return CLUE.split(text[:999])[-1:]


_LINES = Way(None, columns)
_NARROW_COLUMNS = Way(
    routine("The word list was split into columns."),
    partial(_split, r"\S+(?: \S+)*+"),
    usual_count=1.5,
    first_cut=columns,
)
_SPLITS = [
    _NARROW_COLUMNS,
    Way(routine("The word list was split at semicolons."), partial(_delimited, ";；؛"), usual_count=3),
    Way(routine("The word list was split at commas."), partial(_delimited, ",，、،"), usual_count=3),
    Way(routine("The word list was split at commas and before its last word."), _commas_and_conjunction, 0.6),
    Way(routine("The word list was split at commas and full stops."), _commas_and_stops, 0.6, first_cut=_commas),
    Way(routine("The word list was split at bars, slashes or dots."), partial(_split, "[^|/•·・]+"), usual_count=3),
    Way(routine("The word list was split at dashes."), partial(_split, r"(?:(?!\s[-–—*]\s).)++"), least_share=0.6),
]
# Half of a missing phrase is often in the grid, as BEAR is without PANDA BEAR, so this way must win by far.
_SPACES = Way(
    Note("The word list was split at spaces, so it holds no phrases."),
    partial(_split, r"\S+"),
    least_share=0.6,
    usual_count=12,
    weight=0.3,
    first_cut=columns,
)
# These leave out a part of each line.
_NO_NUMBERS = Way(
    routine("The numbers in the word list were left out."), partial(_split, r"(?<![^\s,;])[^\W\d][^,;]*"), 0.5
)
_NO_NUMBER_OR_CLUE = Way(
    Note("The number before each word and the clue after it were left out."), _between_number_and_clue, 0.5
)
_NO_ARTICLE = Way(
    Note("The first word of each entry was taken for an article and left out."), _after_article, 0.6, weight=0.3
)
_TRIMS = [
    _NO_NUMBERS,
    Way(Note("What follows each word was taken for a clue and left out."), _before_clue, least_share=0.5),
    _NO_NUMBER_OR_CLUE,
    Way(Note("What stands before each word was taken for a clue and left out."), _after_clue, least_share=0.5),
    *(
        Way(Note(f"The list is a table, and only column {n + 1} was read."), partial(_table_column, n), 0.5)
        for n in range(5)
    ),
    _NO_ARTICLE,
]
# Only these can part a line of letters and single spaces. The `o` of a hollow bullet counts as a number.
_AT_SPACES = [_NO_NUMBER_OR_CLUE, _NO_ARTICLE, _SPACES]
_KEPT_WHOLE = Note("Some entries could also be split, and were kept whole. If so, put one word on a line.")


class Entries(NamedTuple):
    words: Iterator[str]
    notes: tuple[Note, ...] = ()
    rests: Sequence[str] = ()  # what else the first lines hold, such as clues


def read_entries(texts: Sequence[str], evidence: Evidence, has_columns: bool = False) -> Entries:
    """Return the entries by the way that scores best on a sample of the lines.

    `has_columns` says that the lines were taken from columns that stand side by side.
    """
    tried = [text[:LONGEST_LINE] for text in sample(texts)]
    whole = _whole_entries(tried, evidence)
    readings = _distinct_readings(tried, whole)
    parted = _part_full_columns(readings, evidence, has_columns or _stand_in_columns(tried))
    found = whole | evidence.found(filter(is_telling, chain.from_iterable(readings.values())))
    scores = {way: _score(way, entries, len(set(tried)), found, whole) for way, entries in readings.items()}
    is_proved = any(scores.values())
    way = max(scores, key=scores.__getitem__) if is_proved else _usual_way(readings, len(tried))
    _explain(scores, way)
    entries = _entries(way, texts, whole)
    if parted.get(way):
        entries = _replaced(entries, parted[way])
    if way.note:
        rests = [rest for text in texts[:SAMPLE] for rest in _rests(way, text)] if way in _TRIMS else []
        return Entries(entries, (way.note,), rests)
    if not is_proved and len(readings.get(_SPACES, ())) > 1.5 * len(tried):
        return Entries(entries, (_KEPT_WHOLE,))
    return Entries(entries)


def _whole_entries(texts: Sequence[str], evidence: Evidence) -> set[str]:
    """Return what is in the grid as it stands: lines, columns, and entries such as `Mrs. Fox` between commas."""
    with_stops = (bare(part) for text in texts if ". " in text for part in _commas(text) if ". " in part)
    return evidence.found([*islice(_entries(_LINES, texts, set()), _ENTRIES_TRIED), *islice(with_stops, SAMPLE)])


def _explain(scores: dict[Way, float], best: Way) -> None:
    for way, score in scores.items():
        log.debug("       %-9s %.1f, by %s  <- candidates._score", "split" if way is best else "not split", score, way)


def _rests(way: Way, text: str) -> list[str]:
    """Return `it purrs` for `CAT - it purrs`, if the way takes only `CAT`."""
    text = text[:LONGEST_LINE]
    for entry in islice(way.entries(text), SAMPLE):
        text = text.replace(entry, "\t", 1)
    rests = (rest.strip(' ,;|:=()"-–—') for rest in columns(text))
    return [rest for rest in rests if any(map(str.isalpha, rest))]


def _distinct_readings(texts: Sequence[str], whole: set[str]) -> dict[Way, list[str]]:
    """Return the entries by one a line, and by each way that gives others."""
    trims = _TRIMS if len(texts) > 1 else [_NO_NUMBERS]
    ways = [*_SPLITS, *trims, _SPACES]
    if all(word.isalpha() for text in texts for word in text.split(" ")):
        ways = [way for way in ways if way in _AT_SPACES]
    readings: dict[Way, list[str]] = {}
    for way in (_LINES, *ways):
        entries = list(dict.fromkeys(islice(_entries(way, texts, whole), _ENTRIES_TRIED)))
        if entries != readings.get(_LINES):
            readings[way] = entries
    return readings


def _score(way: Way, entries: Sequence[str], lines: int, found: set[str], whole: set[str]) -> float:
    """Return how many entries are in the grid, weighed by their share of all: a needless split only dilutes."""
    hits, total = len(found.intersection(entries)), max(1, len(entries))
    lost = 0
    if way in _TRIMS:  # a line that it leaves out counts against it, and so does a word of the grid
        total = max(total, lines)
        lost = sum(map(is_telling, whole.difference(entries)))
    share = hits / total
    return way.weight * max(0, hits - _LOST_WORD * lost) * share if share >= way.least_share else 0


def _usual_way(readings: dict[Way, list[str]], lines: int) -> Way:
    """Return the way that the list's looks suggest."""
    for way, entries in readings.items():
        if way.usual_count and len(entries) >= way.usual_count * lines:
            return way
    return _LINES


def _stand_in_columns(texts: Sequence[str]) -> bool:
    """Return whether spaces set most of the lines in columns. A table's cells cannot run together."""
    return 2 * sum("\t" not in text and len(cells(text)) > 1 for text in texts) >= len(texts)


def _part_full_columns(
    readings: dict[Way, list[str]], evidence: Evidence, has_columns: bool
) -> dict[Way, dict[str, list[str]]]:
    """Part the entries that ran together in the readings by columns, and return their parts for each way."""
    ways = readings.keys() & ({_NARROW_COLUMNS, _LINES} if has_columns else {_NARROW_COLUMNS})
    parted = {way: _run_together(readings[way], evidence) for way in ways}
    readings |= {way: list(_replaced(readings[way], parts)) for way, parts in parted.items()}
    return parted


def _run_together(entries: list[str], evidence: Evidence) -> dict[str, list[str]]:
    """Return the parts of each entry that is really several, with a mere space after those that filled their column."""
    whole = evidence.found(entries)
    longest = max(map(len, whole), default=0)
    missing = [entry for entry in set(entries) - whole if len(entry) > longest and 0 < entry.count(" ") < _ROW_SPACES]
    rests = (entry[word.start() :] for entry in missing for word in re.finditer(r"\S+", entry))
    found = evidence.found(chain.from_iterable(map(_first_phrases, rests)))
    return {entry: parts for entry in missing if (parts := _found_parts(entry, found))}


def _first_phrases(text: str) -> list[str]:
    """Return what may be the first entry in the text, the longest first."""
    return [text[: word.end()] for word in islice(re.finditer(r"\S+", text), _ENTRY_WORDS)][::-1]


def _found_parts(text: str, found: set[str]) -> list[str]:
    """Return the text cut at spaces into parts that are all in the grid, or none if that cannot be done."""
    parts = []
    while part := next(filter(found.__contains__, _first_phrases(text)), ""):
        parts.append(part)
        text = text[len(part) :].lstrip()
    return [] if text else parts


def _replaced(entries: Iterable[str], parts: dict[str, list[str]]) -> Iterator[str]:
    return chain.from_iterable(parts.get(entry, [entry]) for entry in entries)


def _entries(way: Way, texts: Sequence[str], whole: set[str]) -> Iterator[str]:
    """Yield the entries without numbers, bullets or quotes. `whole` are those that are in the grid as they stand."""
    for index, text in enumerate(texts):
        if is_bare_word(text) and way not in _TRIMS:
            yield text
            continue
        for entry in map(bare, _parts(way, text, whole)):
            if has_letters(entry) and (entry == text or not _is_label(entry, whole, is_first_line=index == 0)):
                yield entry


def _parts(way: Way, text: str, whole: set[str]) -> Iterable[str]:
    """Return a line's parts by this way, except that a phrase which is in the grid is not split."""
    if way.first_cut:
        parts = way.first_cut(text)
        return chain.from_iterable([part] if bare(part) in whole else way.entries(part) for part in parts)
    if text in whole and "," in text:
        return columns(text)
    return way.entries(text)


def _is_label(part: str, whole: set[str], is_first_line: bool) -> bool:
    """Return whether a part of a line is a bullet, an entry's number, or the heading of a table's column."""
    if part in whole:
        return False
    return is_marker(part) or (is_first_line and bool(BARE_LABEL.fullmatch(part)))
