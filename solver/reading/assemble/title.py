"""Picks a sheet's title among the lines that are not in its list."""

import re
from collections.abc import Mapping, Sequence

from solver import limits
from solver.cells import FORBIDDEN_PATTERN, INVISIBLE
from solver.reading.assemble.blocks import EDGE, WordsPerLine
from solver.reading.assemble.labels import ANSWERS, DATE, is_prose
from solver.reading.assemble.looks import is_sentence
from solver.reading.lines import Line, has_letters

TITLE_LINES = 4  # a title in ordinary type is among the first so many
_CRY_WORDS = 8  # a longer exclamation or question is an instruction
_AS_LARGE = 0.85  # of the largest type, for a line to be set in that
# Signs that a title's own words may end in, as in `C#`, are decoration only after a space, or if it starts so too.
_DECORATION = re.compile(
    r"""^(?:[\s*=_~,;"|-]|#(?!\d))*+(?:title\s*:)?|(?:(?<=\s)[*=_~#-]++|[\s,;|])++$""", re.IGNORECASE
)


def title_above(lines: Sequence[Line | None]) -> list[Line]:
    """Return the first possible title in the largest type, or rather the first heading, with the lines it wraps onto.

    None stands for a line that has another role.
    """
    possible = {line: index for index, line in enumerate(lines) if line and could_be_title(as_title(line.text))}
    largest = max((line.size for line in possible), default=0)
    large = [line for line in possible if line.size > _AS_LARGE * largest]
    stands_out = bool(large) and is_larger(large[0], list(filter(None, lines)))
    early = [line for line in large if stands_out or possible[line] < TITLE_LINES]
    title = sorted(early, key=lambda line: "heading" not in line.styles)[:1]
    for line in large if stands_out else ():
        if line.number == title[-1].number + 1:
            title.append(line)
    return title


def is_larger(line: Line, others: Sequence[Line]) -> bool:
    """Return whether the line is in larger type than one of the first of the others."""
    return any(other.size < _AS_LARGE * line.size for other in others[:EDGE])


def heading_of(listed: Sequence[Line], others: Mapping[Line, bool], words_in: WordsPerLine) -> list[Line]:
    """Return the list's own heading. `others` are the lines not listed, each with whether it looks like the entries.

    A line that touches the list may as well be a word, if it looks so or is in the grid.
    """
    if not listed:
        return []
    first = listed[0]
    before = [
        line for line in list(others)[:TITLE_LINES] if line.number < first.number and line.position < first.position
    ]
    touching = [line for line in before if line.number + 1 == first.number]
    doubtful = {line for line in touching if others[line] or words_in.is_proved(line)}
    return title_above([line for line in before if line not in doubtful])


def comment_headings(lines: Sequence[Line]) -> list[Line]:
    """Return the comments that stand alone and could be titles, in order."""
    comments = {line.number: line for line in lines if line.is_comment and has_letters(line.text)}
    alone = (comments[number] for number in comments if comments.keys().isdisjoint((number - 1, number + 1)))
    return sorted((line for line in alone if could_be_title(as_title(line.text))), key=lambda line: line.position)


def could_be_title(text: str) -> bool:
    if not has_letters(text) or len(text) > limits.PRINTED_TITLE.most:
        return False
    stops = (".", "。", "!", "?") if len(text.split()) > _CRY_WORDS else (".", "。")
    is_instruction = is_prose(text) or (is_sentence(text) and text.endswith(stops))
    return not (is_instruction or "___" in text or ANSWERS.match(text) or DATE.fullmatch(text))


def as_title(line: str) -> str:
    """Return a line's first field, without decoration or a label such as `Title:`."""
    line = line[: 2 * limits.PRINTED_TITLE.most]  # the rest of so long a line is padding, or it is no title
    signs = "".join(set(re.split(r"\w", line, maxsplit=1)[0]) & set('*=_~#-"'))
    first = re.split(r"\t|[,;]{2}", _DECORATION.sub("", line))[0]
    is_hash_heading = line.lstrip().startswith("# ")
    return " ".join(_DECORATION.sub("", first if is_hash_heading else first.rstrip(signs)).split())


def given_title(text: str) -> str:
    """Return a title that was given as one. Nothing in it is guessed at."""
    limits.TITLE.check(len(text), "the title has", "Shorten it.")
    words = (FORBIDDEN_PATTERN.sub("", word) for word in re.sub(f"[{INVISIBLE}]", "", text).split())
    return " ".join(filter(None, words))
