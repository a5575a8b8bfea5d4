"""The roles and the entries of a list from which a grid is yet to be made. Only looks can say what is a word."""

import re
from collections.abc import Iterator, Sequence

from solver.notes import Note
from solver.reading.assemble.blocks import EDGE
from solver.reading.assemble.candidates import Entries
from solver.reading.assemble.entries import bare, cells, is_marked
from solver.reading.assemble.labels import BARE_LABEL, ends_in_colon, is_prose
from solver.reading.assemble.looks import is_sentence
from solver.reading.assemble.roles import Roles
from solver.reading.assemble.title import as_title, could_be_title, is_larger, title_above
from solver.reading.lines import Line, casing, has_letters
from solver.reading.page import Block

_SEPARATOR = re.compile("[,，、،;；؛]")
_LAST_AND = re.compile(r",? (?:and|&) (?=[^,]*$)")
_LABELLED = re.compile(r"[^:：,]+[:：](?=.*,)")  # as in `Pets: cat, dog`
_CLUE = re.compile(r"\s*[:=(]|\s[-–—]\s")
_COLUMN_HEADING = re.compile(r"spellings?|terms?|vocab", re.IGNORECASE)
_NUMBERED_HEADING = re.compile(r"(?:group|set|list|week|unit|level|part) \w{1,2}", re.IGNORECASE)
_LONGEST_PHRASE = 3  # words
_CLUES = Note("What stands beside each word was taken for a clue and left out.")


def by_looks(blocks: Sequence[Block]) -> tuple[Roles, Entries]:
    lines = [line for block in blocks for line in block.lines]
    title = _title(lines)
    taken = {line.number for line in title}
    lines, labels, rests = _word_column([line for line in lines if line.number not in taken])
    listed = list[Line]()
    for line in lines:
        is_label = line.is_comment or _is_heading(line.text) or is_sentence(line.text) or not has_letters(line.text)
        (labels if is_label else listed).append(line)
    words = []
    for part in _parts([line.text for line in listed]):
        entry, *clues = _CLUE.split(part, maxsplit=1)
        words.append(bare(entry))
        rests += [clue.strip(" )") for clue in clues]
    rests = list(filter(has_letters, rests))
    return Roles(listed, title, {}, labels), Entries(filter(has_letters, words), (_CLUES,) if rests else (), rests)


def _title(lines: Sequence[Line]) -> list[Line]:
    """Return the title in larger type, or else the first line if it is set apart."""
    title = title_above(sorted(lines[:EDGE], key=lambda line: line.position))
    if title and is_larger(title[0], lines):
        return title
    if not _starts_with_title(lines) or _heads_columns(lines[0]):
        return []
    return [lines[0].with_text(lines[0].text.rstrip(":"))]


def _starts_with_title(lines: Sequence[Line]) -> bool:
    """Return whether the first line is set apart from the next ones: by its style, a gap, or its wording."""
    if len(lines) < 2 or not could_be_title(as_title(lines[0].text).rstrip(":")) or len(cells(lines[0].text)) > 1:
        return False
    first, second = lines[:2]
    has_own_style = bool({"heading", "bold", "emphasis"}.intersection(first.styles).difference(second.styles))
    if first.is_comment or ends_in_colon(first.text) or has_own_style:
        return True
    if casing(first.text) == "lower" or is_marked(first.text) or _SEPARATOR.search(first.text):
        return False
    return _is_unlike(first, lines[1:])


def _is_unlike(first: Line, others: Sequence[Line]) -> bool:
    second, later = others[0], others[1:3]
    has_own_gap = second.gap > max((line.gap for line in later), default=second.gap)
    is_only_capitalised = " " in first.text.strip() and all(casing(line.text) == "lower" for line in others)
    is_only_plain = is_marked(second.text) or bool(_SEPARATOR.search(second.text))
    return has_own_gap or is_only_capitalised or is_only_plain


def _word_column(lines: Sequence[Line]) -> tuple[list[Line], list[Line], list[str]]:
    """If a table's heading names its column of words, keep only that. Return also the heading and the other cells."""
    for index, line in enumerate(lines[:-1]):
        column = _word_field(line)
        if column is not None and lines[index + 1].delimiter == line.delimiter:
            kept, rests = list(lines[:index]), []
            for row in lines[index + 1 :]:
                values = list(row.fields_at(line.delimiter))
                kept.append(row.with_text(values.pop(column)) if len(values) > column else row)
                rests += [value for value in values if value != kept[-1].text and not value.isdigit()]
            return kept, [line], rests
    return list(lines), [], []


def _word_field(line: Line) -> int | None:
    """Return which field heads the column of words, if the line is like `No.,Word,Clue`."""
    named = [column for column, text in enumerate(line.fields) if _names_words(text)]
    return named[0] if len(named) == 1 and len(line.fields) > 1 else None


def _heads_columns(line: Line) -> bool:
    return _word_field(line) is not None and sum(map(has_letters, line.fields)) > 1


def _names_words(heading: str) -> bool:
    return bool(BARE_LABEL.fullmatch(heading) or _COLUMN_HEADING.fullmatch(heading.strip()))


def _is_heading(text: str) -> bool:
    return is_prose(text) or bool(_NUMBERED_HEADING.fullmatch(text.strip()))


def _parts(texts: Sequence[str]) -> Iterator[str]:
    """Yield each entry with its clue, if it has one. A lone line that is too long for a phrase is split at spaces."""
    for text in texts:
        if label := _LABELLED.match(text):
            text = text[label.end() :]
        if _SEPARATOR.search(text) and not _CLUE.search(text):
            yield from cells("\t".join(_SEPARATOR.split(_LAST_AND.sub(", ", text.removesuffix(".")))))
        elif len(texts) == 1 and len(cells(text)) == 1 and len(text.split()) > _LONGEST_PHRASE:
            yield from text.split()
        else:
            yield from cells(text)
