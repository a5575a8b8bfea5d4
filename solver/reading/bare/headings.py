"""What stands above and around a bare list: its title, an instruction, and a page's labels."""

import re
from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from solver.notes import Note, routine
from solver.reading.assemble.blocks import EDGE
from solver.reading.assemble.entries import cells, is_marked
from solver.reading.assemble.labels import ends_in_colon, is_prose
from solver.reading.assemble.looks import is_sentence
from solver.reading.assemble.title import as_title, could_be_title, is_larger, title_above
from solver.reading.bare.entries import entries_in
from solver.reading.lines import Line, casing, skipped_note

_COMMENT = re.compile(r"\s*#(?![\d,;\t])")
_NAME_LINE = re.compile(r"[^:]{1,30}:\s*__|(?:name|date|class)\s*__", re.IGNORECASE)
_WITH_CLUE = re.compile(r"(?:\S+ ){0,3}\S+ ?(?:[:=\t,;]|[-–—] )\s*[^\s_]")
_ARTICLE = re.compile(r"(?:the|los|las|el|la|les|le|der|die|das|de|het|il|gli|i|os|as) \w", re.IGNORECASE)
_TITLE_LABEL = re.compile(r"title\s*:", re.IGNORECASE)


class Headed(NamedTuple):
    lines: list[Line]  # of the entries
    title: str
    instruction: str
    skipped: list[Line]
    notes: tuple[Note, ...]


def is_heading(line: Line) -> bool:
    """Return whether the line is plainly marked as the start of a list. A row of several is a table's header."""
    is_one = len(cells(line.text)) < 2 and not re.search(r"[\t,;] *#", line.text)
    return is_one and (bool(_COMMENT.match(line.text)) or "heading" in line.styles)


def headed(block: Sequence[Line], may_guess: bool) -> Headed:
    headings, lines = list(filter(is_heading, block)), list(filterfalse(is_heading, block))
    guessed = _title(lines) if may_guess and not headings else []
    lines = _without(lines, guessed)
    labels = list(filter(_is_label, lines)) if may_guess and len(lines) > 1 else []
    sentences = [line for line in labels if is_sentence(line.text) and not ends_in_colon(line.text)]
    instruction = sentences[:1] if may_guess else headings[1:2]
    skipped = _without(headings[1:] + labels, instruction)
    notes = (
        *(routine(f"Taken as the title: {line.mention}.") for line in guessed),
        *(routine(f"Taken as the instruction: {line.mention}.") for line in instruction),
        *skipped_note(skipped, "no part of the list", "routine"),
    )
    title = as_title(_text(headings[:1] or guessed)).rstrip(":")
    return Headed(_without(lines, labels), title, " ".join(_text(instruction).lstrip(" #").split()), skipped, notes)


def _without(lines: Sequence[Line], others: Sequence[Line]) -> list[Line]:
    return list(filterfalse(set(others).__contains__, lines))


def _text(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines)


def _is_label(line: Line) -> bool:
    """Return whether the line is a label, an instruction or a footer. One word, or one with a clue, never is."""
    text = line.text.strip(" \t,;")
    if ends_in_colon(text) or _NAME_LINE.match(text):
        return True
    if _WITH_CLUE.match(text) or text.startswith('"') or not re.search("[ .]", text):
        return False
    return is_prose(text) or is_sentence(text)


def _title(lines: Sequence[Line]) -> list[Line]:
    """Return the title in larger type, or else the first line if it is set apart."""
    title = title_above(sorted(lines[:EDGE], key=lambda line: line.position))
    if title and is_larger(title[0], lines):
        return title
    return list(lines[:1]) if len(lines) > 1 and _is_set_apart(lines[0], lines[1:]) else []


def _is_set_apart(first: Line, others: Sequence[Line]) -> bool:
    """Return whether the first line is unlike the next ones: by its style, a gap, or its wording."""
    if not could_be_title(as_title(first.text).rstrip(":")) or len(cells(first.text)) > 1:
        return False
    has_own_style = bool({"bold", "emphasis"}.intersection(first.styles).difference(others[0].styles))
    if ends_in_colon(first.text) or has_own_style or (_TITLE_LABEL.match(first.text) and ":" not in others[-1].text):
        return True
    if casing(first.text) == "lower" or is_marked(first.text) or _WITH_CLUE.match(first.text.strip(" \t,;")):
        return False
    second, later = others[0], others[1:3]
    has_own_gap = second.gap > max((line.gap for line in later), default=second.gap)
    return has_own_gap or (_is_label(second) and len(others) > 2) or _is_unlike(first.text.strip(), others)


def _is_unlike(first: str, others: Sequence[Line]) -> bool:
    texts = [line.text.strip() for line in others]
    is_only_capitalised = " " in first and all(casing(text) == "lower" for text in texts)
    is_only_with_article = bool(_ARTICLE.match(first)) and not any(" " in entry.word for entry in entries_in(others))
    is_only_plain = all(is_marked(text) or _WITH_CLUE.match(text) for text in texts[:3])
    return is_only_capitalised or is_only_with_article or is_only_plain
