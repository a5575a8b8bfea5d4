"""Picks a sheet's title among the lines that are not in its list."""

from collections.abc import Mapping, Sequence

from solver.reading.text.lines import Line, as_title, has_letters
from solver.reading.text.words.blocks import Proof
from solver.reading.text.words.labels import ANSWERS, is_prose
from solver.reading.text.words.looks import is_sentence

TITLE_LINES = 4  # a title is among the first so many


def first_title(lines: Sequence[Line]) -> Line | None:
    """Return the first of these lines that could be a title, or rather the first that the file sets as one."""
    possible = [line for line in lines if could_be_title(as_title(line.text))]
    return min(possible, key=lambda line: "heading" not in line.styles, default=None)


def heading_of(listed: Sequence[Line], others: Mapping[Line, bool], proof: Proof) -> Line | None:
    """Return the list's own heading. `others` are the lines not listed, each with whether it looks like the entries.

    A line that touches the list may as well be a word, if it looks so or is in the grid.
    """
    if not listed:
        return None
    first = listed[0].number
    before = [line for line in list(others)[:TITLE_LINES] if line.number < first]
    doubtful = {line for line in before if line.number + 1 == first and (others[line] or proof.is_proved(line))}
    return first_title([line for line in before if line not in doubtful])


def could_be_title(text: str) -> bool:
    is_instruction = is_prose(text) or (is_sentence(text) and text.endswith((".", "。")))
    return has_letters(text) and not is_instruction and "___" not in text and not ANSWERS.match(text)
