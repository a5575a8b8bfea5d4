"""A page's text -> its word list. Its columns go to the back end as lines, and recognised text is repaired."""

import re
from collections.abc import Sequence
from math import inf

from solver.model import Doubts, Patch
from solver.reading.assemble import repeated, unique_words, word_list
from solver.reading.assemble.blocks import Block
from solver.reading.assemble.evidence import Evidence
from solver.reading.assemble.roles import roles_of
from solver.reading.placed.columns import Caption, Column, as_lines, columns_of, height_of, joined_phrases
from solver.reading.placed.greek import in_script_of_grid, is_greek
from solver.reading.placed.spelling import Entry, respelt, without_numbers, without_ticks
from solver.reading.placed.stubs import without_stubs
from solver.reading.results import WordList

_PAGE_NUMBER = re.compile(r"\W*\d{1,3}\W*")
_SPECK = re.compile(r"^([^.]+\w)[.,_]$")
_HEADING = 1.15  # times the height of a column's lines, where the type's size is known exactly
_FEWEST_ENTRIES = 3  # of a column that is taken for the list by its looks alone; a page has many stray ones


def word_bank(
    captions: Sequence[Caption], grid_top: float | None, evidence: Evidence, is_recognised: bool = True
) -> WordList:
    """Return the list among the captions. `grid_top` is how far down the grid starts, if it is on this page."""
    in_doubt = _as_printed(captions, evidence) if is_recognised else dict.fromkeys(captions, False)
    columns = _in_reading_order(columns_of([line for line in in_doubt if not _is_page_number(line.text, evidence)]))
    texts, caption_of = list[Block](), dict[int, Caption]()
    for column in columns:
        height = height_of(column)
        lines = as_lines(column, inf if is_recognised else _HEADING * height, first=max(caption_of, default=0) + 2)
        is_above = grid_top is not None and column[-1].middle < grid_top - height
        texts.append(Block("above" if is_above else "below", list(lines), _FEWEST_ENTRIES))
        caption_of |= {line.number: caption for line, caption in lines.items()}
    roles = roles_of(texts, evidence, is_given=grid_top is None, grid_top=-inf if grid_top is None else grid_top)
    listed, lines_listed = word_list(roles, evidence), [caption_of[line.number] for line in roles.listed]
    entries = [_entry(word, lines_listed, in_doubt) for word in listed.words]
    if not is_recognised:
        return listed._replace(places=_places(entries))
    entries = [entry for read in entries for entry in respelt(_without_speck(read), evidence)]
    words = [word.text for word, _ in entries]
    return listed._replace(
        words=unique_words(words),
        twice=(*listed.twice, *repeated(words)),
        notes=(),  # they would quote what may be misread
        doubts=_doubts(entries, set(lines_listed), columns, evidence),
        places=_places(entries),
    )


def _as_printed(captions: Sequence[Caption], evidence: Evidence) -> dict[Caption, bool]:
    """Return recognised text without what the recogniser adds or mistakes, each line with whether that is in doubt."""
    whole = without_numbers(joined_phrases(without_stubs(captions, evidence)))
    entries = without_ticks(in_script_of_grid(whole, evidence), evidence)
    return {line: is_doubtful or line.cut in ("start", "end") for line, is_doubtful in entries}


def _is_page_number(text: str, evidence: Evidence) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(text)) and not any(map(str.isdigit, evidence.grid.symbols))


def _in_reading_order(columns: list[Column]) -> list[Column]:
    height = height_of([caption for column in columns for caption in column]) if columns else 1
    return sorted(columns, key=lambda column: (column[0].left // (3 * height), column[0].middle))


def _entry(word: str, lines: Sequence[Caption], in_doubt: dict[Caption, bool]) -> Entry:
    """Return the word as the part of the line that it came from."""
    whole = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
    matches = [(line, match) for line in lines if word in line.text and (match := whole.search(line.text))]
    if not matches:  # the reader tidied it beyond recognition
        return Entry(lines[0]._replace(text=word, unsure=frozenset()))
    line, match = min(matches, key=lambda pair: (pair[1].start() > 0, len(pair[0].text)))
    return Entry(line.part(*match.span()), in_doubt[line])


def _without_speck(entry: Entry) -> Entry:
    word = entry.caption
    return entry._replace(caption=word.part(0, len(word.text) - 1)) if _SPECK.match(word.text) else entry


def _places(entries: list[Entry]) -> tuple[tuple[str, Patch], ...]:
    """Return each word once, with where it first stands."""
    places: dict[str, Patch] = {}
    for word, _ in entries:
        places.setdefault(
            word.text, Patch((word.left + word.right) / 2, word.middle, word.right - word.left, word.height)
        )
    return tuple(places.items())


def _doubts(entries: list[Entry], listed: set[Caption], columns: list[Column], evidence: Evidence) -> Doubts:
    """Return the doubts on recognised entries. `listed` are the lines that they came from."""
    doubtful = tuple(dict.fromkeys(word.text for word, is_doubtful in entries if is_doubtful))
    is_blurred = len(doubtful) - len(evidence.found(doubtful)) > max(1, len(entries) // 10)
    own = [column for column in columns if not listed.isdisjoint(column)]
    is_partly_unread = any(
        _has_unread_line(column, listed) if column in own else _is_illegible(column) for column in columns
    )
    is_unsure_script = bool(entries) and is_greek(evidence.grid)  # the recogniser drops some Greek capitals from a line
    return Doubts(words=doubtful, list=is_blurred or is_partly_unread or _is_cut(own, columns) or is_unsure_script)


def _has_unread_line(column: Column, listed: set[Caption]) -> bool:
    """Return whether a line of the list gave no word for being unclear."""
    unclear = [line for line in column if not line.text or (line.unsure and line.text.isalnum())]
    return len(column) > 1 and not listed.issuperset(unclear)


def _is_cut(listed: list[Column], columns: list[Column]) -> bool:
    """Return whether the picture's edge runs through text that is level with the list."""
    own = [line for column in listed for line in column]
    cut = [line for column in columns for line in column if line.cut]
    return any(abs(line.middle - other.middle) < other.height for line in cut for other in own)


def _is_illegible(column: Column) -> bool:
    return sum(not line.text for line in column) > max(2, len(column) / 2)
