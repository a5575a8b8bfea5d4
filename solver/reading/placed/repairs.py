"""Repairs to recognised text, before the back end and after it; and where each word of a list stands."""

import re
from collections.abc import Sequence

from solver.doubts import Doubts
from solver.model import Patch, WordPlaces
from solver.reading.assemble.word_list import repeated, unique_words
from solver.reading.evidence import Evidence
from solver.reading.placed.columns import Caption, Column, Columns, joined_phrases
from solver.reading.placed.greek import in_script_of_grid, is_greek
from solver.reading.placed.spelling import as_read, respelt, without_numbers, without_ticks
from solver.reading.placed.stubs import without_stubs
from solver.reading.results import WordList

_SPECK = re.compile(r"^([^.]+\w)[.,_]$")
_IN_STEP = 0.6  # the share of a column's lines


def as_printed(captions: Sequence[Caption], evidence: Evidence, is_grid_whole: bool) -> list[Caption]:
    """Return recognised text without what the recogniser adds or mistakes."""
    whole = without_numbers(joined_phrases(without_stubs(captions, evidence)))
    lines = without_ticks(in_script_of_grid(whole, evidence), evidence, is_grid_whole)
    return [line._replace(is_doubtful=True) if line.cut in ("start", "end") else line for line in lines]


def repaired(listed: WordList, evidence: Evidence, columns: Columns, is_grid_whole: bool) -> WordList:
    """Return a recognised list with its doubts and places. Only a whole grid respells it, as a part holds stubs."""
    entries = list(map(_without_speck, _entries(listed, columns)))
    if is_grid_whole:
        entries = [entry for read in entries for entry in respelt(read, evidence)]
    else:
        entries = [as_read(entry, evidence) for entry in entries]
    words = [entry.text for entry in entries]
    return listed._replace(
        words=unique_words(words),
        twice=(*listed.twice, *repeated(words)),
        notes=(),  # they would quote what may be misread
        doubts=_doubts(entries, set(columns.captions_of(listed.lines)), columns.every, evidence),
        places=_places(entries),
    )


def with_places(listed: WordList, columns: Columns) -> WordList:
    return listed._replace(places=_places(_entries(listed, columns)))


def _entries(listed: WordList, columns: Columns) -> list[Caption]:
    lines = columns.captions_of(listed.lines)
    return [_entry(word, lines) for word in listed.words]


def _entry(word: str, lines: Sequence[Caption]) -> Caption:
    """Return the word as the part of the line that it came from."""
    holding = [line for line in lines if word in line.text]
    if own := next((line for line in holding if line.text == word), None):
        return own
    whole = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
    matches = [(line, match) for line in holding if (match := whole.search(line.text))]
    if not matches:  # the reader tidied it beyond recognition
        return lines[0]._replace(text=word, unsure=frozenset(), is_doubtful=False)
    line, match = min(matches, key=lambda pair: (pair[1].start() > 0, len(pair[0].text)))
    return line.part(*match.span())


def _without_speck(word: Caption) -> Caption:
    return word.part(0, len(word.text) - 1) if _SPECK.match(word.text) else word


def _places(entries: list[Caption]) -> WordPlaces:
    """Return each word once, with where it first stands."""
    places: dict[str, Patch] = {}
    for word in entries:
        places.setdefault(
            word.text, Patch((word.left + word.right) / 2, word.middle, word.right - word.left, word.height)
        )
    return tuple(places.items())


def _doubts(entries: list[Caption], listed: set[Caption], columns: list[Column], evidence: Evidence) -> Doubts:
    """Return the doubts on recognised entries. `listed` are the lines that they came from."""
    doubtful = tuple(dict.fromkeys(word.text for word in entries if word.is_doubtful))
    is_blurred = len(doubtful) - len(evidence.found(doubtful)) > max(1, len(entries) // 10)
    own = [column for column in columns if not listed.isdisjoint(column)]
    is_partly_unread = any(
        _has_unread_line(column, listed) if column in own else _may_be_unread_part(column, own) for column in columns
    )
    is_cut = _is_cut(listed, columns) or any(line.may_go_on for line in listed)
    is_unsure_script = bool(entries) and is_greek(evidence.grid)  # the recogniser drops some Greek capitals from a line
    return Doubts(words=doubtful, list=is_blurred or is_partly_unread or is_cut or is_unsure_script)


def _has_unread_line(column: Column, listed: set[Caption]) -> bool:
    """Return whether a line of the list gave no word for being unclear."""
    unclear = [line for line in column if not line.text or (line.unsure and line.text.isalnum())]
    return len(column) > 1 and not listed.issuperset(unclear)


def _is_cut(listed: set[Caption], columns: list[Column]) -> bool:
    """Return whether the picture's edge runs through text that is level with the list."""
    cut = [line for column in columns for line in column if line.cut]
    return any(abs(line.middle - other.middle) < other.height for line in cut for other in listed)


def _may_be_unread_part(column: Column, listed: list[Column]) -> bool:
    """Return whether these are illegible lines, level with the list's if there is one. Wood or a drawing has none."""
    unread = [line for line in column if not line.text]
    if len(unread) <= max(2, len(column) / 2):
        return False
    own = [line for other in listed for line in other]
    in_step = sum(any(_is_like(line, other) for other in own) for line in unread)
    return not own or in_step > _IN_STEP * len(unread)


def _is_like(line: Caption, other: Caption) -> bool:
    return abs(line.middle - other.middle) < 0.3 * other.height and 0.7 < line.height / other.height < 1.4
