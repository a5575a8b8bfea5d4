"""Picks the word list out of a page's text. The grid proves some columns, and their neighbours come along."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from solver.model import Doubts, Patch
from solver.reading.page.columns import Caption, Column, as_lines, columns_of, height_of, joined_phrases
from solver.reading.page.spelling import Entry, respelt, without_ticks
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence, is_telling
from solver.reading.text.lines import as_title, has_letters, skipped_note
from solver.reading.text.words import checked, read_list
from solver.reading.text.words.non_words import is_prose

_PUZZLE_NAME = re.compile(r"word ?search", re.IGNORECASE)
_LINKED_CLUE = re.compile(r"([\w ]{3,}): +(?:https?://|www\.)", re.IGNORECASE)
_SPECK = re.compile(r"^([^.]+\w)[.,_]$")
_WORDS_A_HIT = 3  # a column is part of the list if at least one in so many of its words is in the grid
_SMALLER, _LARGER = 0.7, 1.4  # how much the type may differ between the columns of a list
_AS_LARGE = 0.85  # of the tallest line above the grid, for another to be the title
_TITLE_WORDS = 8


class ReadColumn(NamedTuple):
    """A column, read as if it were the whole list."""

    captions: Column
    words: tuple[str, ...]
    notes: tuple[str, ...]
    hits: int  # how many of the words are in the grid

    def draws_on(self, line: Caption) -> bool:
        """Return whether one of the words came from this line."""
        return line in self.captions and any(word in line.text for word in self.words)


def word_bank(
    captions: Sequence[Caption], grid_top: float | None, evidence: Evidence, is_recognised: bool = True
) -> WordList:
    """Return the list among the captions. `grid_top` is how far down the grid starts, if it is on this page.

    Recognised text may be respelt, and gets doubts. A PDF's own text is spelled as it stands, and gets notes on what
    was skipped.
    """
    lines = dict(without_ticks(joined_phrases(captions), evidence)) if is_recognised else dict.fromkeys(captions, False)
    stacks = columns_of([line for line in lines if not _PUZZLE_NAME.search(line.text)])
    columns = [_read(stack, evidence) for stack in stacks]
    listed = _with_neighbours(_proved(columns, fewest_hits=1 if grid_top is None else 2), columns)
    entries = _entries(listed, lines)
    if is_recognised:
        entries = [entry for read in entries for entry in respelt(read, evidence)]
    others = [line for line in lines if not any(column.draws_on(line) for column in listed)]
    title = _title(others, grid_top or 0)
    places = _places(entries)
    return WordList(
        words=checked(places),
        title=as_title(title.text) if title else "",
        notes=() if is_recognised else _notes(listed, others, title),
        doubts=_doubts(entries, listed, columns, evidence),
        places=tuple(places.items()),
    )


def _read(captions: Column, evidence: Evidence) -> ReadColumn:
    lines = [line._replace(text=_without_link(line.text, evidence)) for line in as_lines(captions)]
    listed = read_list(lines, evidence)
    words = tuple(_SPECK.sub(r"\1", word) for word in listed.words)
    return ReadColumn(captions, words, listed.notes, len(evidence.found(filter(is_telling, words))))


def _without_link(text: str, evidence: Evidence) -> str:
    """Return just the word of `HERON: https://…`, if it is in the grid. Any other web address marks a footer."""
    match = _LINKED_CLUE.match(text)
    return match[1] if match and evidence.found([match[1]]) else text


def _proved(columns: list[ReadColumn], fewest_hits: int) -> list[ReadColumn]:
    """Return the columns that the grid bears out. If it holds no more than a title, only looks are left to go by."""
    proved = [column for column in columns if column.hits and column.hits >= len(column.words) / _WORDS_A_HIT]
    if sum(column.hits for column in proved) >= fewest_hits:
        return proved
    return [column for column in columns if _looks_like_list(column.words)]


def _looks_like_list(words: Sequence[str]) -> bool:
    return len(words) > 2 and all(word.count(" ") < 3 for word in words)


def _with_neighbours(proved: list[ReadColumn], columns: list[ReadColumn]) -> list[ReadColumn]:
    """Return the list's columns in reading order: the proved ones, and those level with them in type of their size."""
    if not proved:
        return []
    height = height_of([caption for column in proved for caption in column.captions])
    alike = [column for column in columns if _SMALLER < height_of(column.captions) / height < _LARGER]
    core = [column for column in proved if column in alike or column.hits > 1] or proved
    level = _level_with(core, alike, height)
    chosen = [column for column in columns if column in core or column in level]
    return sorted(chosen, key=lambda column: (column.captions[0].left // (3 * height), column.captions[0].middle))


def _level_with(core: list[ReadColumn], columns: list[ReadColumn], height: float) -> list[ReadColumn]:
    middles = [caption.middle for column in core for caption in column.captions]
    top, bottom = min(middles) - height, max(middles) + height
    return [column for column in columns if top < median(caption.middle for caption in column.captions) < bottom]


def _entries(listed: list[ReadColumn], in_doubt: dict[Caption, bool]) -> list[Entry]:
    return [_entry(word, column.captions, in_doubt) for column in listed for word in column.words]


def _entry(word: str, lines: Column, in_doubt: dict[Caption, bool]) -> Entry:
    """Return the word as the part of the line that it came from."""
    whole = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
    matches = [(line, match) for line in lines if (match := whole.search(line.text))]
    if not matches:  # the reader tidied it beyond recognition
        return Entry(lines[0]._replace(text=word, unsure=frozenset()))
    line, match = min(matches, key=lambda pair: (pair[1].start() > 0, len(pair[0].text)))
    return Entry(line.part(*match.span()), in_doubt[line])


def _places(entries: list[Entry]) -> dict[str, Patch]:
    """Return each word once, with where it first stands."""
    places: dict[str, Patch] = {}
    for word, _ in entries:
        places.setdefault(
            word.text, Patch((word.left + word.right) / 2, word.middle, word.right - word.left, word.height)
        )
    return places


def _doubts(entries: list[Entry], listed: list[ReadColumn], columns: list[ReadColumn], evidence: Evidence) -> Doubts:
    words = {word.text for word, _ in entries}
    doubtful = tuple(dict.fromkeys(word.text for word, is_doubtful in entries if is_doubtful))
    is_blurred = len(doubtful) - len(evidence.found(doubtful)) > max(1, len(words) // 10)
    is_partly_unread = any(
        _has_unread_line(column) if column in listed else _is_illegible(column) for column in columns
    )
    return Doubts(words=doubtful, list=is_blurred or is_partly_unread)


def _has_unread_line(column: ReadColumn) -> bool:
    """Return whether a line of the list gave no word for being unclear."""
    unclear = [line for line in column.captions if not line.text or (line.unsure and line.text.isalnum())]
    return len(column.captions) > 1 and not all(map(column.draws_on, unclear))


def _is_illegible(column: ReadColumn) -> bool:
    return sum(not line.text for line in column.captions) > max(2, len(column.captions) / 2)


def _notes(listed: list[ReadColumn], others: list[Caption], title: Caption | None) -> tuple[str, ...]:
    """Return the notes on the list's own columns, and one on the page's other text."""
    in_list = {line for column in listed for line in column.captions}
    skipped = [line for line in others if line not in in_list and line != title and has_letters(line.text)]
    notes = [note for column in listed for note in column.notes]
    return (*notes, *skipped_note(as_lines(skipped), "other text on the page", "routine"))


def _title(captions: Sequence[Caption], grid_top: float) -> Caption | None:
    """Return the first of the largest short lines above the grid."""
    headings = [line for line in captions if line.middle < grid_top and _could_be_title(line.text)]
    if not headings:
        return None
    tallest = max(line.height for line in headings)
    return min((line for line in headings if line.height > _AS_LARGE * tallest), key=lambda line: line.middle)


def _could_be_title(text: str) -> bool:
    return 0 < len(text.split()) <= _TITLE_WORDS and not is_prose(text)
