"""Lines -> a WordList. Every line ends as entries, as the title, or left out."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from solver import limits
from solver.cells import FORBIDDEN_PATTERN, check_marks
from solver.errors import PuzzleError, quoted
from solver.notes import routine
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence
from solver.reading.text.lines import Line, as_title, fields, has_letters, skipped_note, span
from solver.reading.text.words import left_out
from solver.reading.text.words.blocks import Proof, Side, blocks_of
from solver.reading.text.words.candidates import read_entries
from solver.reading.text.words.choice import choose
from solver.reading.text.words.labels import ANSWERS, is_prose, without_labels
from solver.reading.text.words.looks import is_sentence

_PADDED = re.compile(r"^[,;]|[,;]{2}$")  # as a spreadsheet writes a row that is not full
_TITLE_LINES = 4  # a title is among the first so many


def read_list(lines: Sequence[Line], evidence: Evidence) -> WordList:
    """Return the list in a file of its own."""
    return read_around([("below", lines)], evidence)


def read_around(texts: Sequence[tuple[Side, Sequence[Line]]], evidence: Evidence) -> WordList:
    """Return the list among the texts on each side of a grid, with the title and what was left out."""
    comments = [line for _, lines in texts for line in lines if line.is_comment]
    sides = [(side, without_labels(_tidied(lines), evidence)) for side, lines in texts]
    proof = Proof([text.kept for _, text in sides], evidence)
    blocks = [block for side, text in sides for block in blocks_of(text.kept, side, proof)]
    choice = choose(blocks, proof)
    listed = [line for lines in choice.lines for line in lines]
    entries = read_entries([line.text.strip() for line in listed], evidence)
    words = checked(entries.words)

    labels = [line for _, text in sides for line in text.labels]
    answers = [line for _, text in sides for line in text.answers]
    others = dict(left_out.unchosen(blocks, choice))
    above = [line for side, lines in texts if side == "above" for line in _tidied(lines[:_TITLE_LINES])]
    title = _title([line for line in above if line in others or line in labels]) or _own_title(
        list(others), listed, proof
    )
    if title:
        others.pop(title, None)
        labels = [line for line in labels if line != title]
    unused = [(line.text, is_alike) for line, is_alike in others.items()] + [(rest, False) for rest in entries.rests]
    pieces = left_out.judged(unused, words, evidence) + left_out.plain([*labels, *answers, *comments])
    notes = (
        *entries.notes,
        *skipped_note([title] if title else [], "the title", "routine"),
        *skipped_note(sorted([*labels, *others], key=lambda line: line.number), "no part of the list", "routine"),
        *([routine(f"Skipped the answer key on {span(answers)}.")] if answers else []),
        *skipped_note(comments, "a comment", "routine"),
    )
    title_text = as_title(title.text) if title else ""
    return WordList(words, title_text, notes, left_out=left_out.first_pieces(pieces), has_clues=choice.has_clues)


def _tidied(lines: Sequence[Line]) -> list[Line]:
    """Return the lines that are no comments, with a spreadsheet's `,CAT,"I, ROBOT",,` as cells between tabs."""
    tidied = []
    for line in lines:
        if not line.text.isalnum() and (padding := _PADDED.search(line.text)):
            line = line._replace(text="\t".join(fields(line.text, padding[0][0])))
        if not line.is_comment:
            tidied.append(line)
    return tidied


def _title(lines: list[Line]) -> Line | None:
    """Return the first of these lines that could be a title, or rather the first that the file sets as one."""
    possible = [line for line in lines if could_be_title(as_title(line.text))]
    return min(possible, key=lambda line: "heading" not in line.styles, default=None)


def _own_title(others: list[Line], listed: list[Line], proof: Proof) -> Line | None:
    """Return the list's own heading. If that is in the grid and touches the list, it may as well be a word."""
    if not listed:
        return None
    first = listed[0]
    before = [line for line in others[:_TITLE_LINES] if line.number < first.number]
    return _title([line for line in before if line.number + 1 < first.number or not proof.is_proved(line)])


def could_be_title(text: str) -> bool:
    is_instruction = is_prose(text) or (is_sentence(text) and text.endswith((".", "。")))
    return has_letters(text) and not is_instruction and "___" not in text and not ANSWERS.match(text)


def checked(entries: Iterable[str]) -> tuple[str, ...]:
    """Return the entries without repeats, or refuse them if they pass a limit."""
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
    return words


def typed_word(text: str) -> str:
    """Return a single word or phrase that someone typed, checked like one from a list."""
    word = " ".join(text.split())
    if not has_letters(word) or FORBIDDEN_PATTERN.search(word):
        raise PuzzleError("type a word of letters or digits.")
    return checked([word])[0]
