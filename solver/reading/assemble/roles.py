"""Gives each line round a grid its one role, and logs the rule that gave it."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from solver.reading.assemble import left_out
from solver.reading.assemble.blocks import EDGE, Block, TextBlock, WordsPerLine, blocks_of
from solver.reading.assemble.choice import Choice, choose
from solver.reading.assemble.evidence import Evidence
from solver.reading.assemble.labels import without_labels, wording_of
from solver.reading.assemble.title import heading_of, is_larger, title_above
from solver.reading.lines import Line, fields

log = logging.getLogger("solver.reading")
_PADDED = re.compile(r"^[,;]|[,;]{2}$")  # as a spreadsheet writes a row that is not full


class Roles(NamedTuple):
    listed: list[Line]
    title: list[Line]  # several, if it wraps
    others: dict[Line, bool]  # each with whether it looks like the entries
    labels: list[Line]
    answers: list[Line]
    comments: list[Line]
    has_clues: bool
    has_columns: bool  # the listed lines come from blocks that stand side by side
    is_title_sure: bool  # its style or its size sets it apart, so it is no stray entry


def roles_of(texts: Sequence[Block], evidence: Evidence, is_given: bool = False, grid_top: float = -inf) -> Roles:
    """Return the roles. Text that `is_given` as the list is taken even if it looks like clues.

    On a page, `grid_top` is how far down the grid starts.
    """
    tidied = [text._replace(lines=_tidied(text.lines)) for text in texts]
    worded = [without_labels(text.lines, evidence) for text in tidied]
    words_in = WordsPerLine([text.kept for text in worded], evidence)
    pairs = zip(tidied, worded, strict=True)
    blocks = [block for text, own in pairs for block in blocks_of(text._replace(lines=own.kept), words_in)]
    choice = choose(blocks, words_in, is_given)
    listed, others = [line for lines in choice.lines for line in lines], dict(left_out.unchosen(blocks, choice))
    labels = [line for text in worded for line in text.labels]
    above = _unused_above(tidied, grid_top, {*others, *labels})
    title = title_above(above) or heading_of(listed, others, words_in)
    roles = Roles(
        listed,
        title,
        {line: is_alike for line, is_alike in others.items() if line not in title},
        [line for line in labels if line not in title],
        answers=[line for text in worded for line in text.answers],
        comments=[line for text in texts for line in text.lines if line.is_comment],
        has_clues=choice.has_clues,
        has_columns=_stand_abreast([block for block, lines in zip(blocks, choice.lines, strict=True) if lines]),
        is_title_sure=any("heading" in line.styles or is_larger(line, listed) for line in title),
    )
    if log.isEnabledFor(logging.DEBUG):
        for line, role, rule in sorted(_explained(roles, blocks, choice, words_in), key=lambda told: told[0].number):
            explain(line, role, rule)
    return roles


def explain(line: Line, role: str, rule: str) -> None:
    styles = "".join(f" [{style}]" for style in dict.fromkeys(line.styles) if style != "plain")
    log.debug("%5d  %-9s %r%s  <- %s", line.number, role, line.text[:200], styles, rule)


def _tidied(lines: Sequence[Line]) -> list[Line]:
    """Return the lines that are no comments, with a spreadsheet's `,CAT,"I, ROBOT",,` as cells between tabs."""
    tidied = []
    for line in lines:
        if line.y is None and not line.text.isalnum() and (padding := _PADDED.search(line.text)):
            line = line._replace(text="\t".join(fields(line.text, padding[0][0])))
        if not line.is_comment:
            tidied.append(line)
    return tidied


def _unused_above(texts: Sequence[Block], grid_top: float, unused: set[Line]) -> list[Line | None]:
    """Return the first lines above the grid, from the top, with None for each that has a role already."""
    lines = [line for text in texts for line in text.lines[:EDGE] if text.side == "above" or line.position < grid_top]
    return [line if line in unused else None for line in sorted(lines, key=lambda line: line.position)]


def _stand_abreast(blocks: Sequence[TextBlock]) -> bool:
    return any(one.is_level_with(other) for one, other in combinations(blocks[:EDGE], 2))


def _explained(
    roles: Roles, blocks: Sequence[TextBlock], choice: Choice, words_in: WordsPerLine
) -> Iterator[tuple[Line, str, str]]:
    """Yield each line with its role, and the rule by its file and function."""
    yield from ((line, "title", "title.title_above, or else heading_of") for line in roles.title)
    yield from ((line, "label", f"labels.{wording_of(line.text)}") for line in roles.labels)
    yield from ((line, "answers", "labels._starts_answers") for line in roles.answers)
    yield from ((line, "comment", "it starts with #") for line in roles.comments)
    for number, (block, chosen, rule) in enumerate(zip(blocks, choice.lines, choice.rules, strict=True), 1):
        taken = set(chosen)
        for line in block.lines:
            odd = sorted(choice.pattern.odd_traits(line, block)) if choice.pattern else []
            where = "in the grid" if words_in.is_proved(line) else "not in the grid"
            facts = f"block {number}, {block.side}; {where}; odd traits {odd}"
            if line in taken:
                yield line, "list", f"choice.{rule} took its block, and Pattern.lines_of kept it ({facts})"
            elif line not in roles.title:
                cause = "Pattern.lines_of cut it from its block" if rule else "no rule of choice.choose took its block"
                yield line, "left out", f"{cause} ({facts})"
