"""Picks the word list out of a page's text. The grid proves some columns, and their neighbours come along."""

import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from solver.model import Patch
from solver.reading.page.columns import Caption, Column, as_lines, columns_of, height_of, joined_phrases
from solver.reading.page.spelling import Entry, respelt, without_ticks
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence, is_telling
from solver.reading.text.lines import as_title
from solver.reading.text.words import checked, read_list
from solver.reading.text.words.non_words import is_prose

_PUZZLE_NAME = re.compile(r"word ?search", re.IGNORECASE)
_LINKED_CLUE = re.compile(r"([\w ]{3,}): +(?:https?://|www\.)", re.IGNORECASE)
_SPECK = re.compile(r"^([^.]+\w)[.,_]$")


class Block(NamedTuple):
    """A column, read as if it were the whole list."""

    column: Column
    words: tuple[str, ...]
    hits: int  # how many of them are in the grid

    def draws_on(self, line: Caption) -> bool:
        """Return whether one of the words came from this line."""
        return line in self.column and any(word in line.text for word in self.words)


def word_bank(
    captions: Sequence[Caption], grid_top: float | None, evidence: Evidence, is_recognised: bool = True
) -> WordList:
    """Return the list among the captions. `grid_top` is how far down the grid starts, if it is on this page.

    Text that was not recognised but read from a PDF is spelled as it stands.
    """
    lines = dict(without_ticks(joined_phrases(captions), evidence)) if is_recognised else dict.fromkeys(captions, False)
    columns = columns_of([line for line in lines if not _PUZZLE_NAME.search(line.text)])
    blocks = [_block(column, evidence) for column in columns]
    listed = _with_neighbours(_proved(blocks, 1 if grid_top is None else 2), blocks)
    entries = [entry for block in listed for entry in _entries(block, lines)]
    entries = [entry for read in entries for entry in respelt(read, evidence)] if is_recognised else entries
    places = {word.text: _patch(word) for word, _ in reversed(entries)}
    words = checked(word.text for word, _ in entries)
    doubtful = tuple(dict.fromkeys(word.text for word, is_doubtful in entries if is_doubtful))
    is_blurred = len(doubtful) - len(evidence.found(doubtful)) > max(1, len(words) // 10)
    others = [line for line in lines if not any(block.draws_on(line) for block in listed)]
    return WordList(
        words,
        _title(others, grid_top or 0),
        doubtful_words=doubtful,
        doubtful_list=is_blurred or any(_is_partly_unread(block, block in listed) for block in blocks),
        places=tuple((word, places[word]) for word in words),
    )


def _block(column: Column, evidence: Evidence) -> Block:
    lines = [line._replace(text=_without_link(line.text, evidence)) for line in as_lines(column)]
    words = tuple(_SPECK.sub(r"\1", word) for word in read_list(lines, evidence).words)
    return Block(column, words, len(evidence.found(filter(is_telling, words))))


def _without_link(text: str, evidence: Evidence) -> str:
    """A web address marks a footer, but not where it is the clue to a word of the grid."""
    match = _LINKED_CLUE.match(text)
    return match[1] if match and evidence.found([match[1]]) else text


def _proved(blocks: list[Block], fewest_hits: int) -> list[Block]:
    """Return the blocks that the grid bears out. If it holds no more than a title, only looks are left to go by."""
    proved = [block for block in blocks if block.hits and 3 * block.hits >= len(block.words)]
    if sum(block.hits for block in proved) >= fewest_hits:
        return proved
    return [block for block in blocks if len(block.words) > 2 and all(word.count(" ") < 3 for word in block.words)]


def _with_neighbours(proved: list[Block], blocks: list[Block]) -> list[Block]:
    """Return the list's blocks in reading order: the proved ones, and those level with them in type of their size."""
    if not proved:
        return []
    height = height_of([caption for block in proved for caption in block.column])
    alike = [block for block in blocks if 0.7 < height_of(block.column) / height < 1.4]
    core = [block for block in proved if block in alike or block.hits > 1] or proved
    middles = [caption.middle for block in core for caption in block.column]
    top, bottom = min(middles) - height, max(middles) + height
    level = [block for block in alike if top < median(caption.middle for caption in block.column) < bottom]
    chosen = [block for block in blocks if block in core or block in level]
    return sorted(chosen, key=lambda block: (block.column[0].left // (3 * height), block.column[0].middle))


def _entries(block: Block, in_doubt: dict[Caption, bool]) -> Iterator[Entry]:
    """Yield each word as the part of the line that it came from."""
    for word in block.words:
        whole = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
        matches = [(line, match) for line in block.column if (match := whole.search(line.text))]
        if not matches:  # the reader tidied it beyond recognition
            yield Entry(block.column[0]._replace(text=word, unsure=frozenset()))
            continue
        line, match = min(matches, key=lambda pair: (pair[1].start() > 0, len(pair[0].text)))
        yield Entry(line.part(*match.span()), in_doubt[line])


def _is_partly_unread(block: Block, is_listed: bool) -> bool:
    """Return whether a line of the list gave no word for being unclear, or a column elsewhere is illegible."""
    if not is_listed:
        return sum(not line.text for line in block.column) > max(2, len(block.column) / 2)
    unclear = [line for line in block.column if not line.text or (line.unsure and line.text.isalnum())]
    return len(block.column) > 1 and not all(map(block.draws_on, unclear))


def _title(captions: Sequence[Caption], grid_top: float) -> str:
    """Return the first of the largest short lines above the grid."""
    headings = [c for c in captions if c.middle < grid_top and 0 < len(c.text.split()) < 9 and not is_prose(c.text)]
    largest = [c for c in headings if c.height > 0.85 * max(other.height for other in headings)]
    return as_title(min(largest, key=lambda c: c.middle).text) if largest else ""


def _patch(word: Caption) -> Patch:
    return Patch((word.left + word.right) / 2, word.middle, word.right - word.left, word.height)
