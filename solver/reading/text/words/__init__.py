"""Lines -> a WordList. Every line ends as entries, as the title, or left out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from solver import limits
from solver.cells import FORBIDDEN_PATTERN, check_marks
from solver.errors import PuzzleError, quoted
from solver.model import Piece, first_pieces
from solver.notes import routine
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence
from solver.reading.text.lines import Line, as_title, fields, has_letters, skipped_note, span
from solver.reading.text.words import left_out
from solver.reading.text.words.blocks import Proof, Side, TextBlock, blocks_of
from solver.reading.text.words.candidates import read_entries
from solver.reading.text.words.choice import choose
from solver.reading.text.words.labels import without_labels
from solver.reading.text.words.title import TITLE_LINES, first_title, heading_of
from solver.reading.text.words.unwitnessed import read_unwitnessed

Texts = Sequence[tuple[Side, Sequence[Line]]]
_PADDED = re.compile(r"^[,;]|[,;]{2}$")  # as a spreadsheet writes a row that is not full


class _Roles(NamedTuple):
    """The lines around a grid, each under its one role."""

    listed: list[Line]
    title: Line | None
    others: dict[Line, bool]  # each with whether it looks like the entries
    labels: list[Line]
    answers: list[Line]
    has_clues: bool


def read_list(lines: Sequence[Line], evidence: Evidence) -> WordList:
    """Return the list in a file of its own."""
    if evidence.grid.is_blank:
        return _list_without_grid(lines)
    return read_around([("below", lines)], evidence, is_given=True)


def _list_without_grid(lines: Sequence[Line]) -> WordList:
    entries, title, skipped, rests = read_unwitnessed(lines)
    notes = [*skipped_note([title] if title else [], "the title", "routine")]
    notes += skipped_note(skipped, "no part of the list", "routine")
    if rests:
        notes.append("What stands beside each word was taken for a clue and left out.")
    pieces = first_pieces([*left_out.plain(skipped), *map(Piece, rests)])
    title_text = as_title(title.text).rstrip(":") if title else ""
    return list_of(entries)._replace(title=title_text, notes=tuple(notes), left_out=pieces)


def read_around(texts: Texts, evidence: Evidence, is_given: bool = False) -> WordList:
    """Return the list among the texts on each side of a grid, with the title and what was left out."""
    roles = _roles(texts, evidence, is_given)
    comments = [line for _, lines in texts for line in lines if line.is_comment]
    entries = read_entries([line.text.strip() for line in roles.listed], evidence)
    listed = list_of(entries.words)
    words = listed.words
    unused = [(line.text, is_alike) for line, is_alike in roles.others.items()]
    unused += [(rest, False) for rest in entries.rests]
    pieces = left_out.judged(unused, words, evidence) + left_out.plain([*roles.labels, *roles.answers, *comments])
    title = as_title(roles.title.text) if roles.title else ""
    if roles.title and "heading" not in roles.title.styles:
        pieces += left_out.title_as_word(title, words, evidence)
    return listed._replace(
        title=title,
        notes=(*entries.notes, *_skipped_notes(roles), *skipped_note(comments, "a comment", "routine")),
        left_out=first_pieces(pieces),
        has_clues=roles.has_clues,
    )


def _roles(texts: Texts, evidence: Evidence, is_given: bool) -> _Roles:
    worded = [without_labels(_tidied(lines), evidence) for _, lines in texts]
    proof = Proof([text.kept for text in worded], evidence)
    blocks, labels, answers = list[TextBlock](), list[Line](), list[Line]()
    for (side, _), text in zip(texts, worded, strict=True):
        blocks += blocks_of(text.kept, side, proof)
        labels += text.labels
        answers += text.answers
    choice = choose(blocks, proof, is_given)
    listed = [line for lines in choice.lines for line in lines]
    others = dict(left_out.unchosen(blocks, choice))
    title = _title_above(texts, {*others, *labels}) or heading_of(listed, others, proof)
    if title in others:
        del others[title]
    elif title:
        labels.remove(title)
    return _Roles(listed, title, others, labels, answers, choice.has_clues)


def _title_above(texts: Texts, unused: set[Line]) -> Line | None:
    opening = [line for side, lines in texts if side == "above" for line in _tidied(lines[:TITLE_LINES])]
    return first_title([line for line in opening if line in unused])


def _skipped_notes(roles: _Roles) -> list[str]:
    unused = sorted([*roles.labels, *roles.others], key=lambda line: line.number)
    notes = [*skipped_note([roles.title], "the title", "routine")] if roles.title else []
    notes += skipped_note(unused, "no part of the list", "routine")
    if roles.answers:
        notes.append(routine(f"Skipped the answer key on {span(roles.answers)}."))
    return notes


def _tidied(lines: Sequence[Line]) -> list[Line]:
    """Return the lines that are no comments, with a spreadsheet's `,CAT,"I, ROBOT",,` as cells between tabs."""
    tidied = []
    for line in lines:
        if not line.text.isalnum() and (padding := _PADDED.search(line.text)):
            line = line._replace(text="\t".join(fields(line.text, padding[0][0])))
        if not line.is_comment:
            tidied.append(line)
    return tidied


def checked(entries: Iterable[str]) -> tuple[str, ...]:
    return list_of(entries).words


def list_of(entries: Iterable[str]) -> WordList:
    """Return a list that has each entry once, or refuse the entries if they pass a limit."""
    room = 2 * limits.WORDS.most  # repeats count once, but reading them must end somewhere
    listed = list(islice(entries, room + 1))
    if len(listed) > room:
        limits.WORDS.check(len(listed), "the list has at least")
    words = tuple(dict.fromkeys(listed))
    limits.WORDS.check(len(words), "the list has")
    check_marks("\n".join(words))
    if max(map(len, words), default=0) > limits.WORD_LETTERS.most:
        for word in words:
            limits.WORD_CHARACTERS.check(len(word), f"the word {quoted(word)} has")
            limits.WORD_LETTERS.check(sum(map(str.isalnum, word)), f"the word {quoted(word)} has")
    return WordList(words, twice=repeated(listed) if len(words) < len(listed) else ())


def repeated(entries: Iterable[str]) -> tuple[str, ...]:
    """Return the first few entries that occur more than once."""
    again = (entry for entry, count in Counter(entries).items() if count > 1)
    return tuple(islice(again, limits.LISTED_FINDINGS.most))


def typed_word(text: str) -> str:
    """Return a single word or phrase that someone typed, checked like one from a list."""
    word = " ".join(text.split())
    if not has_letters(word) or FORBIDDEN_PATTERN.search(word):
        raise PuzzleError("type a word of letters or digits.")
    return checked([word])[0]
