"""Reads a list from which a new grid is to be made. No grid can say what is a word, so only looks decide."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.reading.assemble.entries import bare, cells, is_marked
from solver.reading.assemble.labels import BARE_LABEL, ends_in_colon, is_prose
from solver.reading.assemble.looks import is_sentence
from solver.reading.assemble.title import as_title, could_be_title
from solver.reading.lines import Line, casing, fields, has_letters

_SEPARATOR = re.compile("[,，、،;；؛]")
_LAST_AND = re.compile(r",? (?:and|&) (?=[^,]*$)")
_LABELLED = re.compile(r"[^:：,]+[:：](?=.*,)")  # as in `Pets: cat, dog`
_CLUE = re.compile(r"\s*[:=(]|\s[-–—]\s")
_COLUMN_HEADING = re.compile(r"spellings?|terms?|vocab", re.IGNORECASE)
_NUMBERED_HEADING = re.compile(r"(?:group|set|list|week|unit|level|part) \w{1,2}", re.IGNORECASE)
_LONGEST_PHRASE = 3  # words


class Unwitnessed(NamedTuple):
    entries: list[str]
    title: Line | None
    skipped: list[Line]  # whole lines
    rests: list[str]  # what else the entries' lines hold, such as clues


def read_unwitnessed(lines: Sequence[Line]) -> Unwitnessed:
    title = lines[0] if _starts_with_title(lines) else None
    lines, skipped, rests = _word_column(lines[1:] if title else lines)
    texts = []
    for line in lines:
        if line.is_comment or _is_heading(line.text) or is_sentence(line.text) or not has_letters(line.text):
            skipped.append(line)
        else:
            texts.append(line.text)
    entries = []
    for part in _parts(texts):
        entry, *clues = _CLUE.split(part, maxsplit=1)
        entries.append(bare(entry))
        rests += [clue.strip(" )") for clue in clues]
    return Unwitnessed(list(filter(has_letters, entries)), title, skipped, list(filter(has_letters, rests)))


def _starts_with_title(lines: Sequence[Line]) -> bool:
    """Return whether the first line is set apart from the next ones: by its style, a gap, or its wording."""
    if len(lines) < 2 or not could_be_title(as_title(lines[0].text).rstrip(":")) or len(cells(lines[0].text)) > 1:
        return False
    first, second = lines[:2]
    has_own_style = any(style in first.styles and style not in second.styles for style in ("heading", "bold"))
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
        delimiter = "\t" if "\t" in line.text else ","
        headings = fields(line.text, delimiter)
        named = [column for column, text in enumerate(headings) if _names_words(text)]
        is_table = len(headings) > 1 and delimiter in lines[index + 1].text
        if is_table and len(named) == 1:
            kept, rests = list(lines[:index]), []
            for row in lines[index + 1 :]:
                values = fields(row.text, delimiter)
                kept.append(row._replace(text=values.pop(named[0])) if len(values) > named[0] else row)
                rests += [value for value in values if value != kept[-1].text and not value.isdigit()]
            return kept, [line], rests
    return list(lines), [], []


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
