"""Picks the word list out of a page's text. Each column is a block, and the list is chosen as in any text."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from solver.model import Doubts, Patch, Piece, first_pieces
from solver.reading.page.columns import Caption, Column, as_lines, columns_of, height_of, joined_phrases
from solver.reading.page.greek import in_script_of_grid, is_greek
from solver.reading.page.spelling import Entry, respelt, without_numbers, without_ticks
from solver.reading.page.stubs import without_stubs
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence
from solver.reading.text.lines import Line, as_title, has_letters, skipped_note
from solver.reading.text.words import checked, left_out, list_of, repeated
from solver.reading.text.words.blocks import Proof, Side, TextBlock
from solver.reading.text.words.candidates import read_entries
from solver.reading.text.words.choice import choose
from solver.reading.text.words.labels import is_prose, without_labels
from solver.reading.text.words.title import could_be_title

_PUZZLE_NAME = re.compile(r"word ?search", re.IGNORECASE)
_LINKED_CLUE = re.compile(r"([\w ]{3,}): +(?:https?://|www\.)", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"\W*\d{1,3}\W*")
_PLAIN_WORDS = re.compile(r"[\w ]+[.!:]?")
_SPECK = re.compile(r"^([^.]+\w)[.,_]$")
_HEADING = 1.15  # times the height of a column's lines, where the type's size is known exactly
_AS_LARGE = 0.85  # of the tallest line above the grid, for another to be the title
_TITLE_WORDS = 8
_WRAPPED_LINES = 4
_FEWEST_ENTRIES = 3  # of a column that is taken for the list by its looks alone


class ReadColumn(NamedTuple):
    """A column with the words that it gives to the list, if any."""

    captions: Column
    words: tuple[str, ...]
    notes: tuple[str, ...]
    rests: Sequence[str]
    twice: tuple[str, ...] = ()

    def draws_on(self, line: Caption) -> bool:
        """Return whether one of the words came from this line."""
        return line in self.captions and any(word in line.text for word in self.words)


class _Chosen(NamedTuple):
    columns: list[ReadColumn]
    is_alike: dict[str, bool]  # for each text that is neither in the list nor a label: does it look like the entries?
    has_clues: bool


def word_bank(
    captions: Sequence[Caption], grid_top: float | None, evidence: Evidence, is_recognised: bool = True
) -> WordList:
    """Return the list among the captions. `grid_top` is how far down the grid starts, if it is on this page.

    Recognised text may be respelt, and gets doubts. A PDF's own text is spelled as it stands, and gets notes on what
    was skipped.
    """
    lines = _as_printed(captions, evidence) if is_recognised else dict.fromkeys(captions, False)
    columns, is_alike, has_clues = _chosen(list(lines), grid_top, evidence, is_recognised)
    listed = _in_reading_order([column for column in columns if column.words])
    entries = _entries(listed, lines)
    if is_recognised:
        entries = [entry for read in entries for entry in respelt(read, evidence)]
    places = _places(entries)
    others = _unlisted(list(lines), listed)
    title = _title(others, grid_top or 0)
    if title:
        others.remove(title)
    doubts = _doubts(entries, listed, columns, evidence)
    if is_recognised and entries and is_greek(evidence.grid):  # the recogniser drops some Greek capitals from a line
        doubts = doubts._replace(list=True)
    return WordList(
        words=checked(places),
        twice=_listed_twice(entries, listed),
        title=as_title(title.text) if title else "",
        notes=() if is_recognised else _notes(listed, others),
        doubts=doubts,
        places=tuple(places.items()),
        left_out=_left_out(others, is_alike, listed, list(places), evidence),
        has_clues=has_clues,
    )


def _as_printed(captions: Sequence[Caption], evidence: Evidence) -> dict[Caption, bool]:
    """Return recognised text without what the recogniser adds or mistakes, each line with whether that is in doubt."""
    whole = without_numbers(joined_phrases(without_stubs(captions, evidence)))
    entries = without_ticks(in_script_of_grid(whole, evidence), evidence)
    return {line: is_doubtful or line.cut in ("start", "end") for line, is_doubtful in entries}


def _chosen(captions: list[Caption], grid_top: float | None, evidence: Evidence, is_recognised: bool) -> _Chosen:
    stacks = columns_of([line for line in captions if not _PUZZLE_NAME.search(line.text)])
    texts = [_lines_of(stack, evidence, is_recognised) for stack in stacks]
    blocks = [_block(stack, text, grid_top) for stack, text in zip(stacks, texts, strict=True)]
    choice = choose(blocks, Proof(texts, evidence), is_given=grid_top is None)
    columns = [_read(stack, lines, evidence) for stack, lines in zip(stacks, choice.lines, strict=True)]
    is_alike = {line.text: fits for line, fits in left_out.unchosen(blocks, choice)}
    return _Chosen(columns, is_alike, choice.has_clues)


def _unlisted(captions: list[Caption], listed: list[ReadColumn]) -> list[Caption]:
    """Return the text that gave no word. A page's number is worth no mention, unless it stands in the list."""
    in_list = {line for column in listed for line in column.captions}
    lines = [line for line in captions if line in in_list or not _PAGE_NUMBER.fullmatch(line.text)]
    return [line for line in lines if has_letters(line.text) and not any(one.draws_on(line) for one in listed)]


def _notes(listed: list[ReadColumn], others: list[Caption]) -> tuple[str, ...]:
    notes = [note for column in listed for note in column.notes]
    return (*notes, *skipped_note(as_lines(others), "no part of the list", "routine"))


def _left_out(
    others: list[Caption], is_alike: dict[str, bool], listed: list[ReadColumn], words: list[str], evidence: Evidence
) -> tuple[Piece, ...]:
    unused = [(line.text, is_alike[line.text]) for line in others if line.text in is_alike]
    unused += [(rest, False) for column in listed for rest in column.rests]
    labels = as_lines([line for line in others if line.text not in is_alike])
    return first_pieces(left_out.judged(unused, words, evidence) + left_out.plain(labels))


def _lines_of(stack: Column, evidence: Evidence, is_recognised: bool) -> list[Line]:
    """Return the column's lines that may hold words."""
    lines = as_lines(stack, inf if is_recognised else _HEADING * height_of(stack))
    if _is_wrapped_instruction([line.text for line in lines], evidence):
        return []
    lines = [line._replace(text=_without_link(line.text, evidence)) for line in lines]
    return without_labels([line for line in lines if not _is_page_number(line.text, evidence)], evidence).kept


def _is_wrapped_instruction(texts: list[str], evidence: Evidence) -> bool:
    """Return whether these lines make an instruction only together, as in a narrow box."""
    sentence = " ".join(texts)
    if not 1 < len(texts) <= _WRAPPED_LINES or not _PLAIN_WORDS.fullmatch(sentence):
        return False
    return is_prose(sentence) and not is_prose(texts[0]) and not evidence.found(texts)


def _is_page_number(text: str, evidence: Evidence) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(text)) and not any(map(str.isdigit, evidence.grid.symbols))


def _block(stack: Column, lines: list[Line], grid_top: float | None) -> TextBlock:
    height = height_of(stack)
    side: Side = "above" if grid_top is not None and stack[-1].middle < grid_top - height else "below"
    top, bottom = stack[0].middle - height, stack[-1].middle + height
    return TextBlock(lines, side, top, bottom, size=height, fewest=_FEWEST_ENTRIES)


def _read(stack: Column, chosen: list[Line], evidence: Evidence) -> ReadColumn:
    if not chosen:
        return ReadColumn(stack, (), (), ())
    entries = read_entries([line.text.strip() for line in chosen], evidence)
    listed = list_of(entries.words)
    words = tuple(_SPECK.sub(r"\1", word) for word in listed.words)
    return ReadColumn(stack, words, entries.notes, entries.rests, listed.twice)


def _without_link(text: str, evidence: Evidence) -> str:
    """Return just the word of `HERON: https://…`, if it is in the grid. Any other web address marks a footer."""
    match = _LINKED_CLUE.match(text)
    return match[1] if match and evidence.found([match[1]]) else text


def _in_reading_order(listed: list[ReadColumn]) -> list[ReadColumn]:
    if not listed:
        return []
    height = height_of([caption for column in listed for caption in column.captions])
    return sorted(listed, key=lambda column: (column.captions[0].left // (3 * height), column.captions[0].middle))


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


def _listed_twice(entries: list[Entry], listed: list[ReadColumn]) -> tuple[str, ...]:
    """Return the words that stand twice in one column, or in two columns."""
    return (*(word for column in listed for word in column.twice), *repeated(word.text for word, _ in entries))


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
    return Doubts(words=doubtful, list=is_blurred or is_partly_unread or _is_cut(listed, columns))


def _has_unread_line(column: ReadColumn) -> bool:
    """Return whether a line of the list gave no word for being unclear."""
    unclear = [line for line in column.captions if not line.text or (line.unsure and line.text.isalnum())]
    return len(column.captions) > 1 and not all(map(column.draws_on, unclear))


def _is_cut(listed: list[ReadColumn], columns: list[ReadColumn]) -> bool:
    """Return whether the picture's edge runs through text that is level with the list."""
    own = [line for column in listed for line in column.captions]
    cut = [line for column in columns for line in column.captions if line.cut]
    return any(abs(line.middle - other.middle) < other.height for line in cut for other in own)


def _is_illegible(column: ReadColumn) -> bool:
    return sum(not line.text for line in column.captions) > max(2, len(column.captions) / 2)


def _title(captions: Sequence[Caption], grid_top: float) -> Caption | None:
    """Return the first of the largest short lines above the grid."""
    headings = [line for line in captions if line.middle < grid_top and _could_be_title(line.text)]
    if not headings:
        return None
    tallest = max(line.height for line in headings)
    return min((line for line in headings if line.height > _AS_LARGE * tallest), key=lambda line: line.middle)


def _could_be_title(text: str) -> bool:
    return 0 < len(text.split()) <= _TITLE_WORDS and could_be_title(text)
